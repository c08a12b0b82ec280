//! Games with a larger cartridge, wide ids or borrowed bytes, made from the top-down template.

use std::fs;
use std::path::Path;

use cartwright_build::Project;
use cartwright_emu::{Buttons, Model, Rom, Suite, TestOptions};
use cartwright_interface::mapper::{BANKED_ENTRY_SIZE, MAPPER_BANK_SIZE};
use serde_json::{Value, json};

use crate::game::Game;
use crate::wide_lock::wide_lock;

const STORY: &str = "assets/scripts/story.script";
const BALLAST_ROW: usize = 16;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// A table that does nothing but take this many bytes.
fn ballast(bytes: usize) -> String {
    format!("a,b,c,d,e,f,g,h\n{}", "1,2,3,4,5,6,7,8\n".repeat(bytes / BALLAST_ROW))
}

/// Paused in the meadow. Select shows a text, and then pays a coin. `ballasts` are the sizes of `0.csv`, `1.csv` and so on.
fn meadow(size: &str, ballasts: &[usize], lock: Option<String>) -> Game {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/templates/top-down"), folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let put = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    let mut manifest =
        read("cartwright.toml").replace("[cartridge]", &format!("[cartridge]\nsize = '{size}'"));
    for (number, &bytes) in ballasts.iter().enumerate() {
        let fields = "a:u16, b:u16, c:u16, d:u16, e:u16, f:u16, g:u16, h:u16";
        manifest += &format!("[tables.ballast_{number}]\nfile = '{number}.csv'\nfields = '{fields}'\n");
        put(&format!("{number}.csv"), ballast(bytes));
    }
    put("cartwright.toml", manifest);
    put(STORY, read(STORY) + "script on_select { say \"Hi\"; coins += 1 }\n");
    lock.into_iter().for_each(|lock| put("cartwright.lock", lock));
    Game::serve(folder).started()
}

#[track_caller]
fn takes_live(game: &Game, name: &str, text: &str) -> Value {
    let project = game.save(name, text);
    assert_eq!((&project["errors"], &project["arrival"]), (&Value::Null, &json!("kept_state")), "{name}");
    project
}

/// Changes a table's cell, a map's cell, a script and a text, and sees each take effect.
fn takes_every_sort_of_change(game: &Game) {
    // While the manifest is empty, nothing is built, so one build has them all.
    let manifest = game.read("cartwright.toml");
    game.save("cartwright.toml", "");
    for (name, old, new) in [
        ("assets/movement.csv", "walk_speed,1.25", "walk_speed,2"),
        // A tree, two cells to the right of the hero.
        ("assets/maps/meadow.tmx", "5,1,1,25,33,33,33,33,", "5,1,1,25,33,33,33,5,"),
        (STORY, "\"Hi\"; coins += 1", "\"O\\pK\"; coins += 5"),
    ] {
        fs::write(game.folder.path().join(name), game.read(name).replace(old, new)).unwrap();
    }
    takes_live(game, "cartwright.toml", &manifest);
    game.play(4, Buttons::RIGHT);
    assert_eq!(game.peek("hero.vx"), 32);
    game.play(14, Buttons::RIGHT);
    assert_eq!(game.peek("hero.x"), 6);

    let coins = game.peek("coins");
    let press = |button| {
        game.play(2, button);
        game.play(16, Buttons::NONE);
        game.peek("coins") - coins
    };
    assert_eq!([Buttons::SELECT, Buttons::A, Buttons::A].map(press), [0, 0, 5]);
    assert_eq!(game.client.ask(json!({ "do": "breaches" })), json!([]));
}

/// Of the first assets.
fn banks(game: &Game) -> Vec<i64> {
    (1..=16).map(|entry| game.peek(&(MAPPER_BANK_SIZE - entry * BANKED_ENTRY_SIZE + 1).to_string())).collect()
}

fn takes_changes_that_move_its_assets_to_other_banks(size: &str) {
    let game = meadow(size, &[16, 12_000, 12_000], None);
    let before = banks(&game);
    game.poke("coins", "42");
    takes_live(&game, "0.csv", &ballast(12_000));
    assert_ne!(banks(&game), before);
    assert_eq!(game.peek("coins"), 42);
    takes_every_sort_of_change(&game);
}

#[test]
fn a_game_of_automatic_size_takes_changes_in_any_bank() {
    takes_changes_that_move_its_assets_to_other_banks("auto");
}

#[test]
#[ignore = "takes three seconds: run by `cargo xtask soak tune`"]
fn a_game_of_fixed_size_takes_changes_in_any_bank() {
    takes_changes_that_move_its_assets_to_other_banks("256K");
}

#[test]
#[ignore = "takes three seconds: run by `cargo xtask soak tune`"]
fn a_small_game_takes_changes_to_what_it_borrows() {
    let game = meadow("32K", &[16, 6_000], None);
    let budget =
        |project: Value| ["free", "borrowed"].map(|key| project["game"][key].as_u64().unwrap() as usize);
    let [free, borrowed] = budget(game.project());
    let [_, still_borrowed] = budget(takes_live(&game, "0.csv", &ballast(free - borrowed * 3 / 4)));
    assert!(0 < still_borrowed && still_borrowed < borrowed, "{still_borrowed} of {borrowed}");
    takes_every_sort_of_change(&game);
}

#[test]
fn wide_ids_are_shown_poked_and_recorded() {
    let game = meadow("64K", &[], Some(wide_lock()));
    game.poke("has_key", "1");
    // A scenario has no name for the flag of a coin.
    let flags = game.project()["game"]["flags"].take();
    let mut names = flags.as_array().unwrap().iter().filter_map(Value::as_str);
    game.poke(names.find(|name| name.contains('.')).unwrap(), "1");
    game.client.ask(json!({ "do": "enter", "area": "house", "cell": [4, 5] }));
    game.play(4, Buttons::NONE);

    let (project, status) =
        (game.project()["game"].take(), game.client.frame(&["area", "has_key", "thanked"])["game"].take());
    let house =
        &project["areas"].as_array().unwrap().iter().find(|area| area["name"] == "house").unwrap()["id"];
    let gran = &project["kinds"]["gran"];
    assert!([house, gran].iter().all(|id| id.as_u64().unwrap() > 255));
    assert_eq!((&status["watched"], &status["scene"]["camera"]["area"]), (&json!([house, 1, 0]), house));
    assert_eq!(&game.client.ask(json!({ "do": "area", "name": "house" }))["id"], house);
    assert!(status["actors"].as_array().unwrap().iter().any(|actor| &actor["kind"] == gran));

    assert_eq!(game.client.ask(json!({ "do": "record", "name": "wide" }))["isFaithful"], true);
    let text = game.read("tests/wide.scenario");
    for line in ["poke has_key = 1", "expect area == house", "expect has_key", "expect not thanked"] {
        assert!(text.lines().any(|other| other == line), "{line} is not in {text}");
    }
    let build = Project::open(game.folder.path()).unwrap().build().unwrap();
    let mut options = TestOptions::new(game.folder.path().join("failures"));
    options.models = Some(vec![Model::Dmg]);
    let file = game.folder.path().join("tests/wide.scenario");
    let suite = Suite::load(&Rom::new(&build.rom, &build.sym).unwrap(), file, options).unwrap();
    assert!(suite.warnings().is_empty(), "{}", suite.warnings());
    assert!(suite.run(|outcome| println!("{outcome}")).unwrap().passed(), "{text}");
}
