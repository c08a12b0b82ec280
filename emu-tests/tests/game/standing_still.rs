//! No boss can be beaten by standing still and attacking.

use cartwright_emu::{Buttons, Console, Model, Setup};

use crate::game::{Game, Screen};
use crate::player::{Actor, Player, fastest_emulator};
use crate::playthrough::checkpoints;

/// Two minutes.
const LONGEST_FIGHT: u32 = 7200;
/// Pixels to walk in: to just inside the door, and to the middle of the room.
const WALKS: [u32; 2] = [28, 68];
/// By `ACTOR_FACE`.
const FACES: [Buttons; 4] = [Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP];

/// Turns to the boss before each blow, as a player would, and strikes as often as the tool allows.
fn stand_and_attack(gb: &mut Console, boss: Actor) {
    for _ in (0..LONGEST_FIGHT).step_by(2) {
        if gb.health() == 0 || gb.field(boss, "HEALTH") == 0 {
            return;
        }
        let (hero, at) = (gb.hero_position(), gb.position(boss));
        let (x, y) = (at.0 - hero.0, at.1 - hero.1);
        let turn = match (x.abs() > y.abs() || gb.byte("wSideView") != 0, x < 0, y < 0) {
            (true, true, _) => Buttons::LEFT,
            (true, false, _) => Buttons::RIGHT,
            (false, _, true) => Buttons::UP,
            (false, _, false) => Buttons::DOWN,
        };
        let is_facing = FACES[usize::from(gb.field(gb.hero(), "FACE"))] == turn;
        for buttons in [if is_facing { Buttons::NONE } else { turn }, Buttons::B] {
            gb.hold(buttons);
            gb.run_ticks(1);
        }
    }
}

pub fn assert_bosses_win(game: &Game) {
    let checkpoints = checkpoints(game);
    for flag in &game.bosses() {
        let start = checkpoints.iter().rfind(|point| !point.bosses_beaten.contains(flag)).unwrap();
        let mut gb = start.resume(game, Setup::new(Model::Dmg).emulator(fastest_emulator()));
        let boss = gb.others().into_iter().rev().max_by_key(|&actor| gb.field(actor, "HEALTH")).unwrap();
        let inwards =
            if gb.byte("wHeroColumn") % Screen::COLUMNS < 5 { Buttons::RIGHT } else { Buttons::LEFT };
        let tools = gb.counter("tools");
        // The route buys nothing, so the hero is given the shop's heart and the smith's temper.
        gb.poke("wHeroHealth", &[gb.health() + 2]);
        gb.set_counter("might", gb.counter("might") + 1);
        let at_the_door = gb.save_state();
        for (tool, walk) in (0..tools).flat_map(|tool| WALKS.map(|walk| (tool, walk))) {
            gb.load_state(&at_the_door);
            (0..tool).for_each(|_| gb.press(Buttons::SELECT));
            let (start, mut ticks) = (gb.hero_position().0, 0);
            while (gb.hero_position().0 - start).unsigned_abs() < walk {
                // B also passes the boss's greeting.
                gb.hold(if gb.byte("hWindowY") < 128 && ticks % 2 == 0 { Buttons::B } else { inwards });
                gb.run_ticks(1);
                ticks += 1;
                assert!(ticks < 600, "the way into the room of {flag} is shut");
            }
            stand_and_attack(&mut gb, boss);
            let outcome = format!(
                "{flag}, tool {}, {walk} pixels in: the boss has {}",
                gb.byte("wToolB"),
                gb.field(boss, "HEALTH")
            );
            println!("{outcome}");
            assert!(gb.health() == 0 && gb.field(boss, "HEALTH") > 0, "{outcome}");
        }
    }
}
