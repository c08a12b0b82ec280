//! What happens to a running game.

use cartwright_build::Project;
use cartwright_emu::{Buttons, Model, Rom, Suite, TestOptions};
use serde_json::{Value, json};

use crate::game::{Game, MANIFEST, MOVEMENT, csv, map, tiles};

#[test]
fn the_numbers_of_the_optional_moves_tune_live() {
    let numbers = "dash_speed dash_ticks dash_cooldown wall_slide_speed wall_jump_speed wall_jump_ticks drop_ticks \
        swim_speed swim_gravity sink_speed stroke_speed ice_acceleration conveyor_speed pointer_speed \
        pointer_acceleration scroll_speed dead_zone_width dead_zone_height look_ahead scripts_per_tick";
    let all_at = |value: u8| {
        numbers.split(' ').fold(MOVEMENT.to_owned(), |table, name| format!("{table}{name};{value}\r\n"))
    };
    let game = Game::start(&[("movement.csv", &all_at(2))]);
    let dash = || {
        let before = game.peek("wHeroX:2");
        game.play(1, Buttons::B);
        game.play(20, Buttons::NONE);
        (game.peek("wHeroX:2") - before) / 16
    };
    let short = dash();
    assert_eq!(game.save("movement.csv", &all_at(4))["arrival"], "kept_state");
    game.play(10, Buttons::NONE);
    let long = dash();
    assert!(short >= 2 * 2 && long >= short + 4 * 4 - 2 * 2, "{short}, then {long}");
}

#[test]
fn a_saved_table_changes_the_game_and_keeps_its_state() {
    let game = Game::start(&[]);
    game.play(20, Buttons::RIGHT);
    game.play(10, Buttons::NONE);
    game.client.ask(json!({ "do": "poke", "name": "coins", "value": "42" }));
    game.client.ask(json!({ "do": "poke", "name": "rich", "value": "1" }));
    let before = game.hero();
    assert_eq!(game.save("movement.csv", &MOVEMENT.replace("; 1", "; 2"))["arrival"], "kept_state");
    game.play(10, Buttons::NONE);
    assert_eq!((game.hero(), game.peek("coins"), game.peek("rich")), (before, 42, 1));
    game.play(15, Buttons::RIGHT);
    assert_eq!(game.peek("hero.vx"), 32);
}

#[test]
fn a_constant_changed_in_its_file_or_on_the_page_reaches_the_scripts() {
    let table = "name,value,note\n# Money\nWAGE,5,coins\n";
    let game = Game::start(&[
        ("cartwright.toml", &format!("{MANIFEST}constants = 'tuning.csv'")),
        ("tuning.csv", table),
        ("game.script", "counter coins\nscript on_select { coins += WAGE }"),
    ]);
    let earn = || {
        [Buttons::NONE, Buttons::SELECT, Buttons::NONE].into_iter().for_each(|held| game.play(6, held));
        game.peek("coins")
    };
    assert_eq!(earn(), 5);
    let cells = json!([{ "row": 0, "field": "value", "text": "20" }]);
    game.edit(json!({ "do": "edit_table", "table": "constants", "edition": 0, "cells": cells }));
    assert_eq!((game.read("tuning.csv"), earn()), (table.replace('5', "20"), 25));
    let project = game.save("tuning.csv", &table.replace('5', "200"));
    assert_eq!((&project["arrival"], earn()), (&json!("kept_state"), 225));
    let shown =
        project["game"]["tables"].as_array().unwrap().iter().find(|table| table["name"] == "constants");
    assert_eq!(shown.unwrap()["rows"][0][2][0], "coins");
}

#[test]
fn a_failed_build_is_shown_while_the_last_good_rom_plays_on() {
    let game = Game::start(&[]);
    let project = game.save("movement.csv", &MOVEMENT.replace("; 1", ";fast"));
    assert!(project["errors"].as_str().unwrap().contains("movement.csv, cell B4"), "{}", project["errors"]);
    game.play(15, Buttons::RIGHT);
    assert_eq!(game.peek("hero.vx"), 16);
    assert_eq!(game.save("movement.csv", MOVEMENT)["errors"], Value::Null);
}

#[test]
fn new_code_or_another_model_gets_the_input_so_far() {
    let game = Game::start(&[("more.asm", "SECTION \"game/more\", ROM0\n\tret\n")]);
    game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [4, 6] }));
    game.play(20, Buttons::RIGHT);
    game.play(10, Buttons::NONE);
    let before = game.hero();
    assert_eq!(before.0 >> 8, 5);
    let manifest = MANIFEST.replace("[game]", "build = { sources = ['more.asm'], keep = ['game/'] }\n[game]");
    assert_eq!(game.save("cartwright.toml", &manifest)["arrival"], "restarted");
    assert_eq!(game.hero(), before);
    game.client.ask(json!({ "do": "model", "name": "dmg" }));
    game.catch_up();
    assert_eq!((game.hero(), game.peek("hIsColour")), (before, 0));
}

#[test]
fn what_is_asked_while_input_is_played_again_waits_for_its_end() {
    let game = Game::start(&[]);
    game.play(30, Buttons::RIGHT);
    game.play(20, Buttons::NONE);
    let (hero, ticks) = (game.hero(), game.ticks());
    let play_again = || game.client.ask(json!({ "do": "model", "name": "dmg" }));

    play_again();
    assert_eq!(game.poke("rich", "1")["isQueued"], true);
    game.client.ask(json!({ "do": "record", "name": "all" }));
    assert!(game.read("tests/all.scenario").contains("30 right"), "{}", game.read("tests/all.scenario"));
    game.catch_up();
    assert_eq!((game.hero(), game.ticks(), game.peek("rich")), (hero, ticks, 1));

    play_again();
    game.client.ask(json!({ "do": "rewind" }));
    game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [7, 6] }));
    game.catch_up();
    // Entering takes four ticks.
    assert_eq!((game.ticks(), game.peek("hero.x"), game.peek("rich")), (ticks - 10 + 4, 7, 0));
}

/// Loops for as long as `coins` is 9.
const SPIN: &str = "Spin:\n\tld a, [wCounters + COUNTER_COINS]\n\tcp 9\n\tjr z, Spin";

fn tick_hook(body: &str) -> String {
    format!("INCLUDE \"engine.inc\"\nSECTION \"game/more\", ROM0\nHook_Tick::\n{body}\n\tret\n")
}

/// With `coins` just set to 9.
fn with_tick_hook(body: &str) -> Game {
    let manifest =
        MANIFEST.replace("[game]", "build = { sources = ['more.asm'], defines.HOOK_TICK = true }\n[game]");
    let game = Game::start(&[("cartwright.toml", &manifest), ("more.asm", &tick_hook(body))]);
    game.client.ask(json!({ "do": "pause", "on": false }));
    game.poke("coins", "9");
    game
}

#[test]
fn a_hang_is_reported_until_the_game_ticks_again() {
    let game = with_tick_hook(SPIN);
    game.play(170, Buttons::NONE);
    assert_eq!(game.status()["crash"], Value::Null);
    game.play(20, Buttons::NONE);
    let report = game.status()["crash"].to_string();
    assert!(report.contains("has not ticked") && report.contains("(Spin"), "{report}");
    game.poke("coins", "0");
    game.play(3, Buttons::NONE);
    assert_eq!(game.status()["crash"], Value::Null);
}

#[test]
fn sending_a_border_is_no_hang_and_repainting_it_keeps_the_play() {
    // As long as a large area takes to load.
    let slow_start = "ld c, 150\n.frame\ncall Frame_Wait\ndec c\njr nz, .frame";
    let game = Game::open(&[("more.asm", &tick_hook(slow_start).replace("Hook_Tick", "Hook_Boot"))]);
    let paint = |colour| {
        let png = cartwright_gfx::Picture::from_fn(256, 224, |_, _| colour).to_png();
        std::fs::write(game.folder.path().join("border.png"), png).unwrap();
    };
    // Otherwise the old ROM would play on during a slow build, and the new one would replay those ticks.
    game.client.ask(json!({ "do": "pause", "on": true }));
    game.client.ask(json!({ "do": "model", "name": "sgb" }));
    paint(cartwright_gfx::Rgba::BLACK);
    let manifest = MANIFEST
        .replace("[game]", "build = { sources = ['more.asm'], defines.HOOK_BOOT = true }\n[game]")
        .replace("title", "border = 'border.png', title");
    assert_eq!(game.save("cartwright.toml", &manifest)["errors"], Value::Null);
    game.client.ask(json!({ "do": "pause", "on": false }));
    game.play(190, Buttons::NONE);
    assert_eq!((game.ticks(), &game.status()["crash"]), (0, &Value::Null));
    while game.ticks() < 12 {
        game.play(1, Buttons::NONE);
    }
    assert_eq!(game.after(|| paint(cartwright_gfx::Rgba::WHITE))["arrival"], "kept_state");
}

#[test]
#[ignore = "waits out a hang of ten seconds: run by `cargo xtask soak tune`"]
fn code_that_hangs_costs_none_of_the_play() {
    let game = with_tick_hook("");
    game.play(20, Buttons::RIGHT);
    let hero = game.hero();
    game.save("more.asm", &tick_hook(SPIN));
    assert!(game.status()["crash"].to_string().contains("hangs"));
    game.save("more.asm", &tick_hook(""));
    assert_eq!((game.hero(), &game.status()["crash"]), (hero, &Value::Null));
}

#[test]
fn rewinding_goes_back_ten_ticks_exactly() {
    let game = Game::start(&[]);
    game.play(13, Buttons::RIGHT);
    game.save("movement.csv", &MOVEMENT.replace("; 1", "; 2"));
    game.play(4, Buttons::RIGHT);
    let before = (game.ticks(), game.hero());
    while game.ticks() < before.0 + 10 {
        game.play(1, Buttons::RIGHT);
    }
    game.client.ask(json!({ "do": "rewind" }));
    assert_eq!((game.ticks(), game.hero()), before);
}

#[test]
fn new_data_does_not_cut_a_cutscene_short() {
    let script = "counter coins\nscript on_boot { locked = true; wait 40; coins = 5; locked = false }\n";
    let game = Game::start(&[("game.script", script)]);
    game.save("game.script", &script.replace("= 5", "= 9"));
    game.play(50, Buttons::NONE);
    assert_eq!(game.peek("coins"), 9);
}

#[test]
fn a_map_is_taken_after_a_table_in_the_same_cutscene() {
    let game = Game::start(&[("game.script", "script on_select { locked = true; wait 40; locked = false }")]);
    game.play(5, Buttons::SELECT);
    game.save("movement.csv", &MOVEMENT.replace("; 1", "; 2"));
    let mut tiles = tiles();
    tiles[1] = tiles[79];
    game.save("yard.tmx", &map(&csv(&tiles)));
    let cells = ["wMap", "wMap + 1", "wMap + 79"].map(|cell| game.peek(cell));
    assert!(cells[0] != cells[1] && cells[1] == cells[2], "{cells:?}");
}

#[test]
fn rewinding_past_a_change_keeps_the_new_numbers() {
    let game = Game::start(&[]);
    let start = game.hero();
    game.play(15, Buttons::NONE);
    game.play(25, Buttons::RIGHT);
    game.save("movement.csv", &MOVEMENT.replace("; 1", "; 2"));
    (0..4).for_each(|_| drop(game.client.ask(json!({ "do": "rewind" }))));
    assert_eq!(game.hero(), start);
    game.play(25, Buttons::RIGHT);
    assert_eq!(game.peek("hero.vx"), 32);
}

#[test]
fn a_replay_has_the_old_and_the_new_path_of_a_jump() {
    let game = Game::start(&[]);
    assert!(game.client.try_ask(&json!({ "do": "replay", "on": true })).unwrap_err().contains("nothing"));
    game.play(25, Buttons::A | Buttons::RIGHT);
    game.play(30, Buttons::NONE);
    let landed = game.hero();
    game.client.ask(json!({ "do": "replay", "on": true }));
    let paths = game.status()["game"]["paths"].clone();
    assert_eq!(paths[0], paths[1]);
    game.save("movement.csv", &MOVEMENT.replace(";3", ";4"));
    let changed = game.status()["game"]["paths"].clone();
    let top = |path: &Value| path.as_array().unwrap().iter().map(|at| at["y"].as_f64().unwrap() as i32).min();
    assert_eq!(changed[0], paths[0]);
    assert!(top(&changed[1]).unwrap() + 15 < top(&changed[0]).unwrap(), "{changed}");
    game.client.ask(json!({ "do": "pause", "on": true }));
    game.client.ask(json!({ "do": "replay", "on": false }));
    assert_eq!(game.hero(), landed);
}

#[test]
fn recorded_play_passes_as_a_scenario_until_the_game_changes() {
    // A scenario reads `hl` and `e` as registers, and has no name for the flag of the post.
    let script = "counter coins\ncounter hl\nflag rich\nflag old\nflag e\nscript on_boot { coins = 3; hl = 4; old = false }";
    let game =
        Game::start(&[("game.script", script), ("objects.csv", "area,x,y,kind,once\nyard,6,1,post,yes\n")]);
    game.poke("rich", "1");
    game.poke("e", "1");
    game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [3, 6] }));
    game.client.ask(json!({ "do": "poke", "name": "hero.health", "value": "2" }));
    game.play(40, Buttons::RIGHT);
    let record = json!({ "do": "record", "name": "../A walk" });
    assert_eq!(game.client.ask(record.clone())["isFaithful"], true);
    assert!(game.client.try_ask(&record).unwrap_err().contains("exists already"));
    let text = game.read("tests/a-walk.scenario");
    for line in [
        "poke rich = 1",
        "expect [e] == 1",
        "expect rich",
        "expect not old",
        "expect coins == 3",
        "expect area == yard",
        "expect hero.health == 2",
    ] {
        assert!(text.lines().any(|other| other == line), "{line} is not in {text}");
    }
    let passes = || {
        let build = Project::open(game.folder.path()).unwrap().build().unwrap();
        let mut options = TestOptions::new(game.folder.path().join("failures"));
        options.models = Some(vec![Model::Dmg]);
        let file = game.folder.path().join("tests/a-walk.scenario");
        let suite = Suite::load(&Rom::new(&build.rom, &build.sym).unwrap(), file, options).unwrap();
        assert!(suite.warnings().is_empty(), "{}", suite.warnings());
        suite.run(|outcome| println!("{outcome}")).unwrap().passed()
    };
    assert!(passes(), "{text}");
    game.save("game.script", &script.replace("false", "true"));
    assert!(!passes());
    game.save("game.script", script);
    game.save("movement.csv", &MOVEMENT.replace("; 1", "; 2"));
    assert!(!passes());
}
