//! No boss can be beaten by standing still and attacking.

use cartwright_emu::{Buttons, Console, Model, Setup};

use crate::playthrough::{bosses, points};
use crate::{ROM, Screen, fastest_emulator, hero_position, position};

/// Two minutes.
const LONGEST_FIGHT: u32 = 7200;
/// Pixels to walk in: to just inside the door, and to the middle of the room.
const WALKS: [u32; 2] = [28, 68];
/// By `ACTOR_FACE`.
const FACES: [Buttons; 4] = [Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP];

fn counter(name: &str) -> u16 {
    ROM.constant("wCounters") + ROM.constant(&format!("COUNTER_{name}"))
}

fn health(gb: &Console, actor: u16) -> u8 {
    gb.byte(actor << 8 | ROM.constant("ACTOR_HEALTH"))
}

/// Turns to the boss before each blow, as a player would, and strikes as often as the tool allows.
fn stand_and_attack(gb: &mut Console, boss: u16) {
    for _ in (0..LONGEST_FIGHT).step_by(2) {
        if gb.byte("wHeroHealth") == 0 || health(gb, boss) == 0 {
            return;
        }
        let (hero, at) = (hero_position(gb), position(gb, boss));
        let (x, y) = (at.0 - hero.0, at.1 - hero.1);
        let turn = match (x.abs() > y.abs() || gb.byte("wSideView") != 0, x < 0, y < 0) {
            (true, true, _) => Buttons::LEFT,
            (true, false, _) => Buttons::RIGHT,
            (false, _, true) => Buttons::UP,
            (false, _, false) => Buttons::DOWN,
        };
        let is_facing =
            FACES[usize::from(gb.byte(ROM.constant("wHero") + ROM.constant("ACTOR_FACE")))] == turn;
        for buttons in [if is_facing { Buttons::NONE } else { turn }, Buttons::B] {
            gb.hold(buttons);
            gb.run_ticks(1);
        }
    }
}

#[test]
fn each_boss_beats_a_player_who_only_stands_and_attacks() {
    let points = points();
    for flag in &bosses() {
        let point = points.iter().rfind(|point| !point.has_flag(flag)).unwrap();
        let mut gb = point.resume(Setup::new(Model::Dmg).emulator(fastest_emulator()));
        let actors = ROM.constant("FIRST_ACTOR")..ROM.constant("HERO");
        let is_there = |&actor: &u16| gb.byte(actor << 8 | ROM.constant("ACTOR_KIND")) != 0;
        let boss = actors.filter(is_there).max_by_key(|&actor| health(&gb, actor)).unwrap();
        let inwards =
            if gb.byte("wHeroColumn") % Screen::COLUMNS < 5 { Buttons::RIGHT } else { Buttons::LEFT };
        let tools = gb.byte(counter("TOOLS"));
        // The route buys nothing, so the hero is given the shop's heart and the smith's temper.
        gb.poke("wHeroHealth", &[gb.byte("wHeroHealth") + 2]);
        gb.poke(counter("MIGHT"), &[gb.byte(counter("MIGHT")) + 1]);
        let at_the_door = gb.save_state();
        for (tool, walk) in (0..tools).flat_map(|tool| WALKS.map(|walk| (tool, walk))) {
            gb.load_state(&at_the_door);
            (0..tool).for_each(|_| gb.press(Buttons::SELECT));
            let (start, mut ticks) = (hero_position(&gb).0, 0);
            while (hero_position(&gb).0 - start).unsigned_abs() < walk {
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
                health(&gb, boss)
            );
            println!("{outcome}");
            assert!(gb.byte("wHeroHealth") == 0 && health(&gb, boss) > 0, "{outcome}");
        }
    }
}
