use cartwright_emu::{Buttons, Model, Setup};

use crate::fixture::{Game, ROOM};
use crate::player::{Player, on_every_console, start};

#[test]
fn the_hero_walks_in_eight_directions_at_the_tables_speed() {
    on_every_console(&Game::top_down(ROOM).movement("walk_speed,2").rom(), |gb| {
        // A diagonal step is 32 × 181 / 256 sixteenths of a pixel along each axis.
        for (buttons, step) in [
            (Buttons::RIGHT, (32, 0)),
            (Buttons::LEFT, (-32, 0)),
            (Buttons::UP, (0, -32)),
            (Buttons::DOWN, (0, 32)),
            (Buttons::RIGHT | Buttons::DOWN, (22, 22)),
            (Buttons::LEFT | Buttons::UP, (-22, -22)),
            (Buttons::LEFT | Buttons::DOWN, (-22, 22)),
            (Buttons::RIGHT | Buttons::UP, (22, -22)),
        ] {
            let (x, y) = gb.exact_position(gb.hero());
            gb.play_for(3, buttons);
            assert_eq!(gb.exact_position(gb.hero()), (x + 3 * step.0, y + 3 * step.1), "{buttons:?}");
        }
    });
}

#[test]
fn acceleration_eases_the_start_and_the_stop() {
    on_every_console(&Game::top_down(ROOM).movement("walk_speed,1 walk_acceleration,0.375").rom(), |gb| {
        let speeds = [Buttons::LEFT; 4].into_iter().chain([Buttons::NONE; 4]).map(|buttons| {
            gb.play_for(1, buttons);
            gb.field(gb.hero(), "VX") as i8
        });
        assert_eq!(speeds.collect::<Vec<_>>(), [-6, -12, -16, -16, -10, -4, 0, 0]);
    });
}

#[test]
fn walls_stop_the_hero_flush_at_the_highest_speed() {
    let map = "########## #........# #....#...# #........# #.#..@.#.# #........# #...._...# ##########";
    on_every_console(&Game::top_down(map).movement("walk_speed,7.9375").rom(), |gb| {
        gb.play_for(8, Buttons::UP);
        assert_eq!(gb.exact_position(gb.hero()), (88 * 16, 54 * 16));
        // Only the lower half of this cell is solid.
        gb.play_for(10, Buttons::DOWN);
        assert_eq!(gb.exact_position(gb.hero()), (88 * 16, 98 * 16));
        gb.play_for(3, Buttons::UP);
        gb.play_for(8, Buttons::LEFT);
        assert_eq!(gb.hero_position().0, 54);
        gb.play_for(12, Buttons::RIGHT);
        assert_eq!(gb.hero_position().0, 106);
    });
}

#[test]
fn no_speed_or_size_gets_into_a_wall() {
    let map = "########## #..#.....# #....#.#.# #........# #...@..#.# #.#......# #....#...# ##########";
    let cells = crate::fixture::rows(map);
    let ways = [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::NONE];
    for (speed, size) in [("0.6875", 2), ("3.3125", 10), ("7.9375", 16), ("7.9375", 2), ("5.5", 18)] {
        let game = Game::top_down(map).kind(&format!("name=hero, width={size}, height={size}"));
        let mut gb =
            start(&game.movement(&format!("walk_speed,{speed}")).rom(), Setup::new(Model::Dmg).video(false));
        let mut seed = 7_usize;
        for tick in 0..240 {
            if tick % 6 == 0 {
                seed = (seed * 1103 + 12345) % 65_521;
                gb.hold(ways[seed % 5] | ways[seed / 5 % 5]);
            }
            gb.run_ticks(1);
            let ((x, y), half) = (gb.exact_position(gb.hero()), size * 8);
            let touched = |centre: i32| (centre - half) as usize / 256..=(centre + half - 1) as usize / 256;
            let inside = touched(y).any(|row| touched(x).any(|column| cells[row][column] == '#'));
            assert!(!inside, "speed {speed}, size {size}, tick {tick}: at ({x}, {y})");
        }
    }
}

#[test]
fn the_hero_slides_round_a_corner_but_not_along_a_wall() {
    let map = "########## #........# #........# ####.##### #...@....# #........# #........# ##########";
    on_every_console(&Game::top_down(map).movement("walk_speed,2").rom(), |gb| {
        gb.play_for(12, Buttons::RIGHT);
        gb.play_for(8, Buttons::UP);
        assert_eq!(gb.hero_position(), (96, 70));
        gb.play_for(8, Buttons::LEFT);
        gb.play_for(20, Buttons::UP);
        assert_eq!(gb.hero_position(), (74, 42));
    });
}

#[test]
fn a_block_is_solid_until_it_has_been_pushed_for_long_enough() {
    let game = Game::top_down(ROOM)
        .kind("name=crate, sprite=block, speed=2, traits=solid, trigger=push, event=walk 8")
        .object("crate", 5, 4)
        .movement("walk_speed,1 push_ticks,10");
    on_every_console(&game.rom(), |gb| {
        gb.play_for(8, Buttons::RIGHT);
        gb.run_ticks(2);
        assert_eq!((gb.hero_position(), gb.position(gb.only("crate"))), ((74, 72), (88, 72)));
        gb.play_for(13, Buttons::RIGHT);
        gb.run_ticks(12);
        assert_eq!(gb.position(gb.only("crate")), (104, 72));
    });
}

#[test]
fn a_talks_to_what_is_ahead_and_otherwise_uses_a_tool() {
    let game = Game::top_down(ROOM)
        .script("counter talks, swings \n script on_boot { tool_a = stick }")
        .kind("name=friend, sprite=block, traits=solid, trigger=talk, event=talks += 1")
        .kind("name=stick, script=swings += 1; vanish")
        .object("friend", 4, 3);
    on_every_console(&game.rom(), |gb| {
        gb.play_for(4, Buttons::UP);
        gb.tap(Buttons::A);
        assert_eq!((gb.counter("talks"), gb.counter("swings")), (1, 0));
        gb.play_for(1, Buttons::DOWN);
        gb.tap(Buttons::A);
        assert_eq!((gb.counter("talks"), gb.counter("swings")), (1, 1));
    });
}
