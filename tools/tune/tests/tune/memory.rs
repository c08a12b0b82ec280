//! Watching and poking by name.

use cartwright_emu::Buttons;
use serde_json::json;

use crate::game::{Game, csv, map};

#[test]
fn a_name_must_be_a_variable_and_a_poke_must_fit_it() {
    let game = Game::start(&[]);
    for (command, name, value, reason) in [
        ("poke", "coins", "256", "-128 to 255"),
        ("poke", "rich", "2", "0 to 1"),
        ("poke", "coins", "lots", "`lots` is not a number"),
        ("poke", "$100", "0", "not all in RAM"),
        ("poke", "$FFFF:2", "0", "not all in RAM"),
        ("poke", "hero.helth", "1", "did you mean `hero.health`?"),
        ("peek", "actor2.helth", "", "did you mean `actor2.health`?"),
        ("peek", "coisn", "", "did you mean `coins`?"),
        ("peek", "max_helth", "", "did you mean `max_health`?"),
        ("peek", "hCamerX", "", "did you mean `hCameraX`?"),
        ("peek", "actor99.x", "", "`actor1` to `actor19`"),
        ("peek", "actor20.x", "", "`actor1` to `actor19`"),
        ("peek", "COUNTER_COINS", "", "did you mean `coins`?"),
        ("peek", "FLAG_RICH", "", "did you mean `rich`?"),
        ("peek", "wFlags + FLAG_RICH", "", "did you mean `rich`?"),
        ("peek", "ACTOR_HEALTH:2", "", "is a constant"),
    ] {
        let refusal =
            game.client.try_ask(&json!({ "do": command, "name": name, "value": value })).unwrap_err();
        assert!(refusal.contains(reason), "{name}: {refusal}");
    }
    game.poke("rich", "true");
    let values = ["rich", "wCounters + COUNTER_COINS", "max_health", "$134"].map(|name| game.peek(name));
    assert_eq!(values, [1, 3, 6, b'T'.into()]);
}

#[test]
fn a_poked_flag_leaves_its_neighbours_to_the_game_when_it_is_played_again() {
    let script = |is_old: bool| format!("flag rich\nflag old\nscript on_boot {{ old = {is_old} }}\n");
    let game = Game::start(&[("game.script", &script(false))]);
    game.poke("rich", "1");
    game.save("game.script", &script(true));
    game.client.ask(json!({ "do": "model", "name": "dmg" }));
    game.catch_up();
    assert_eq!((game.peek("rich"), game.peek("old")), (1, 1));
}

#[test]
fn a_paused_hero_who_is_moved_to_another_screen_meets_its_actors_with_their_own_values() {
    let tiles: Vec<_> = (0..160).map(|cell| if cell < 140 { 1 } else { 2 }).collect();
    let game = Game::start(&[
        ("yard.tmx", &map(&csv(&tiles)).replace("width=\"10\"", "width=\"20\"")),
        ("kinds.csv", "name,sprite,health\nhero,,6\npost,hero,2\nowl,hero,9\n"),
        ("objects.csv", "area,x,y,kind\nyard,16,1,owl\n"),
    ]);
    game.play(1, Buttons::NONE);
    game.poke("hero.x", "12");
    let status = game.client.frame(&["actor1.x", "actor1.health"])["game"].take();
    let owl = &game.project()["game"]["kinds"]["owl"];
    assert_eq!([&status["scene"]["actors"][1]["kind"], &status["actors"][1]["kind"]], [owl; 2]);
    assert_eq!(status["watched"], json!([16, 9]));
}
