use cartwright_emu::{Buttons, Console, Frames};

use crate::fixture::Game;
use crate::player::{Player, on_every_console};

const FLAT: &str = ".......... .......... .......... .......... .......... .......... ...@...... ##########";
const LEDGE: &str = ".......... .......... .......... .......... ..@....... ###....... ###....... ##########";
const MOVEMENT: &str = "gravity,0.25 jump_speed,4 release_speed,1 fall_speed,3 ledge_ticks,4 buffer_ticks,4";
/// The hero's centre, standing on the bottom row.
const ON_FLOOR: i32 = 106;

fn land(gb: &mut Console) {
    gb.run_until(Frames(90), |gb| gb.field(gb.hero(), "GROUNDED") != 0);
}

fn is_rising(gb: &Console) -> bool {
    (gb.field(gb.hero(), "VY") as i8) < 0
}

#[test]
fn a_jump_follows_the_arithmetic_tick_by_tick_however_long_a_is_held() {
    on_every_console(&Game::side_view(FLAT).movement(MOVEMENT).rom(), |gb| {
        land(gb);
        for held in [1, 6, 30] {
            let (mut y, mut velocity) = (ON_FLOOR * 16, -64);
            for tick in 0..38 {
                gb.play_for(1, if tick < held { Buttons::A } else { Buttons::NONE });
                velocity = (if tick < held { velocity } else { velocity.max(-16) } + 4).min(48);
                y = (y + velocity).min(ON_FLOOR * 16);
                assert_eq!(gb.exact_position(gb.hero()).1, y, "held for {held}, tick {tick}");
            }
        }
    });
}

#[test]
fn running_accelerates_more_slowly_in_the_air() {
    on_every_console(
        &Game::side_view(FLAT).movement("run_acceleration,0.5 air_acceleration,0.125").rom(),
        |gb| {
            land(gb);
            gb.play_for(2, Buttons::RIGHT);
            assert_eq!(gb.field(gb.hero(), "VX"), 16);
            gb.play_for(1, Buttons::A);
            gb.play_for(2, Buttons::A | Buttons::RIGHT);
            assert_eq!(gb.field(gb.hero(), "VX"), 8 + 2 * 2);
        },
    );
}

#[test]
fn a_jump_is_allowed_for_exactly_the_grace_after_a_ledge() {
    let rom = Game::side_view(LEDGE).movement(MOVEMENT).rom();
    for (late, allowed) in [(4, true), (5, false)] {
        on_every_console(&rom, |gb| {
            land(gb);
            gb.hold(Buttons::RIGHT);
            gb.run_until(Frames(60), |gb| gb.field(gb.hero(), "GROUNDED") == 0);
            gb.run_ticks(late - 1);
            gb.play_for(1, Buttons::A);
            assert_eq!(is_rising(gb), allowed, "{late} ticks late");
        });
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    on_every_console(&Game::side_view(FLAT).movement(MOVEMENT).rom(), |gb| {
        land(gb);
        gb.play_for(1, Buttons::A);
        let began = gb.frame();
        land(gb);
        let in_the_air = gb.frame() - began;
        for (early, kept) in [(5, false), (4, true)] {
            gb.play_for(1, Buttons::A);
            gb.run_ticks(in_the_air - early);
            gb.play_for(early + 1, Buttons::A);
            assert_eq!(is_rising(gb), kept, "{early} ticks early");
            gb.run_ticks(1);
        }
    });
}

#[test]
fn air_jumps_are_counted() {
    on_every_console(
        &Game::side_view(FLAT).movement(MOVEMENT).script("script on_boot { air_jumps = 1 }").rom(),
        |gb| {
            land(gb);
            for rises in [true, true, false] {
                gb.play_for(8, Buttons::A);
                assert_eq!(is_rising(gb), rises);
                gb.run_ticks(5);
            }
        },
    );
}

#[test]
fn a_platform_is_passed_from_below_and_stood_on() {
    let map = ".......... .......... .......... .......... .......... ..---..... ...@...... ##########";
    on_every_console(
        &Game::side_view(map).movement("jump_speed,4.5 gravity,0.25 fall_speed,7.9375").rom(),
        |gb| {
            land(gb);
            gb.play_for(40, Buttons::A);
            assert_eq!((gb.hero_position().1, gb.field(gb.hero(), "GROUNDED")), (80 - 6, 1));
        },
    );
}

#[test]
fn a_ladder_is_climbed_to_its_top_and_down_again() {
    let map = ".......... .......... .......... .......... ####H##### ....H..... ...@H..... ##########";
    on_every_console(&Game::side_view(map).movement("climb_speed,2").rom(), |gb| {
        land(gb);
        gb.play_for(9, Buttons::RIGHT);
        gb.play_for(8, Buttons::UP);
        gb.run_ticks(5);
        assert_eq!(gb.hero_position(), (72, ON_FLOOR - 16), "it hangs in the ladder's middle");
        gb.play_for(24, Buttons::UP);
        assert_eq!((gb.hero_position(), gb.field(gb.hero(), "GROUNDED")), ((72, 64 - 6), 1));
        gb.play_for(30, Buttons::DOWN);
        assert_eq!((gb.hero_position(), gb.field(gb.hero(), "GROUNDED")), ((72, ON_FLOOR), 1));
    });
}

#[test]
fn a_moving_platform_carries_the_hero_every_way() {
    let map = ".......... .......... ...@...... .......... .......... .......... .......... ##########";
    let tour = "wait 14; repeat 4 { walk 10; dir += 4 }";
    let game = Game::side_view(map)
        .kind(&format!("name=raft, sprite=block, speed=1.5, traits=platform, script={tour}"));
    on_every_console(&game.object("raft", 3, 3).rom(), |gb| {
        land(gb);
        let mut places = Vec::new();
        for _ in 0..50 {
            gb.run_ticks(1);
            let (x, y) = gb.position(gb.only("raft"));
            assert_eq!((gb.hero_position(), gb.field(gb.hero(), "GROUNDED")), ((x, y - 14), 1));
            places.push((x, y));
        }
        assert!(places.contains(&(56 + 15, 56 + 15)), "{places:?}");
    });
}

#[test]
fn a_hazard_returns_the_hero_to_the_checkpoint_without_unpacking() {
    let map = ".......... .......... .......... .......... .......... .......... .@...^.... ##########";
    let game = Game::side_view(map)
        .script("counter falls \n script on_hazard { falls += 1; retry }")
        .kind("name=post, event=checkpoint")
        .object("post", 3, 6);
    on_every_console(&game.rom(), |gb| {
        // A mark that unpacking the map again would wipe.
        let solid = gb.byte("wMap + 70");
        gb.poke("wMap", &[solid]);
        gb.hold(Buttons::RIGHT);
        gb.run_until(Frames(90), |gb| gb.counter("falls") == 1);
        let fell = gb.frame();
        gb.release();
        gb.run_ticks(1);
        assert!(
            gb.frame() - fell <= 20,
            "both fades take 16 frames, and the retry took {}",
            gb.frame() - fell
        );
        assert_eq!((gb.hero_position().0, gb.byte("wMap")), (56, solid));
    });
}

#[test]
fn a_walker_turns_at_walls_and_ledges() {
    let map = ".......... .......... .....#.... ..####.... .......... .......... ........@. ##########";
    let game = Game::side_view(map)
        .kind("name=rat, sprite=block, width=12, height=12, speed=1, gravity=0.25, traits=bounce");
    on_every_console(&game.object("rat", 4, 2).rom(), |gb| {
        let mut path = Vec::new();
        for _ in 0..60 {
            gb.run_ticks(1);
            path.push(gb.position(gb.only("rat")));
        }
        let (left, right) = (path.iter().min().unwrap().0, path.iter().max().unwrap().0);
        assert!((34..40).contains(&left) && right == 74 && path[59].0 > left && path[59].1 == 42, "{path:?}");
    });
}

#[test]
fn a_hero_taller_than_a_cell_starts_on_the_floor_rather_than_in_it() {
    on_every_console(&Game::side_view(FLAT).kind("name=hero, height=30").rom(), |gb| {
        gb.play_for(12, Buttons::RIGHT);
        assert!(gb.hero_position().0 > 64 && gb.hero_position().1 == 112 - 15, "{:?}", gb.hero_position());
    });
}
