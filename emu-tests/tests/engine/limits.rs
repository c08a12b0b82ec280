//! What the engine costs, in bytes and in frames.

use cartwright_build::Build;
use cartwright_emu::{Buttons, Frames, Model, Rule, Setup};

use crate::fixture::{Game, ROOM};
use crate::player::{Player, start};
use crate::world::field;

fn engine_bytes(build: &Build, module: &str) -> usize {
    build
        .budget
        .items
        .iter()
        .filter(|item| item.name.starts_with(&format!("engine/{module}")))
        .map(|item| item.bytes)
        .sum()
}

#[test]
fn a_game_pays_only_for_the_modules_that_it_uses() {
    for (game, other_view) in [(Game::top_down(ROOM), "sideview"), (Game::side_view(ROOM), "topdown")] {
        let build = game.try_build().unwrap();
        println!("without {other_view}: {} bytes", engine_bytes(&build, ""));
        assert!((1..=7500).contains(&engine_bytes(&build, "")));
        for module in [other_view, "script", "text", "sound", "save"] {
            assert_eq!(engine_bytes(&build, module), 0, "{module}");
        }
    }
}

#[test]
fn twelve_actors_and_scrolling_miss_no_frame_on_a_dmg() {
    let map = field(40, 32, (3, 3));
    let mut game = Game::new(&map, "camera = 'scroll'")
        .script("script on_screen { repeat 12 { spawn wasp; dir += 3; a += 1 } }")
        .kind("name=wasp, sprite=block, width=12, height=12, speed=1.5, damage=1, health=1")
        .kind("name=wasp, script=wait a; loop { go; wait 10; aim; go; wait 30; dir = random(16) }");
    game = game.kind("name=hero, health=255, traits=heavy").movement("walk_speed,1");
    let mut gb = start(&game.rom(), Setup::new(Model::Dmg).allow(Rule::ObjectsPerLine));
    for buttons in
        [Buttons::RIGHT | Buttons::DOWN, Buttons::RIGHT | Buttons::DOWN, Buttons::LEFT | Buttons::UP]
    {
        gb.hold(buttons);
        gb.run(Frames(150));
    }
    println!("{:?}", gb.timing());
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (12, 0));
}
