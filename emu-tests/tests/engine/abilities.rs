//! The dash, wall moves, dropping and swimming; upgrades; and an area's own numbers.

use cartwright_emu::{Buttons, Console, Frames};
use cartwright_interface::actor::{Field, HERO};

use crate::fixture::{Game, assert_says, on_dmg};
use crate::player::{Player, on_every_console};

const SHAFT: &str = "#........# #........# #........# #........# #........# #........# #.@......# ##########";

fn land(gb: &mut Console) {
    gb.run_until(Frames(200), |gb| gb.field(gb.hero(), "GROUNDED") != 0);
}

fn velocity(gb: &Console) -> (i8, i8) {
    (gb.field(gb.hero(), "VX") as i8, gb.field(gb.hero(), "VY") as i8)
}

#[test]
fn a_dash_follows_the_arithmetic_and_comes_once_in_a_jump() {
    let game = Game::side_view(SHAFT)
        .movement("dash_speed,4.5 dash_ticks,6 dash_cooldown,2 gravity,0.125 jump_speed,3");
    for game in [game.clone(), game.sized("64K")] {
        on_every_console(&game.rom(), |gb| {
            land(gb);
            gb.play_for(10, Buttons::A);
            let (x, y) = gb.exact_position(gb.hero());
            for tick in 1..=6 {
                gb.play_for(1, Buttons::B);
                assert_eq!(gb.exact_position(gb.hero()), (x + 72 * tick, y));
            }
            for tick in 1..=4 {
                gb.play_for(1, if tick == 4 { Buttons::B } else { Buttons::NONE });
                let expected = (24 - 3 * tick, 2 * tick);
                assert_eq!(velocity(gb), expected, "it slows from the running speed, and falls");
            }
            land(gb);
            gb.run_ticks(1);
            gb.play_for(1, Buttons::B | Buttons::LEFT);
            assert_eq!(velocity(gb), (-72, 0));
        });
    }
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_off_once_a_flag_allows() {
    let game = Game::side_view(SHAFT)
        .movement("wall_slide_speed,0.5 wall_jump_speed,2 wall_jump_ticks,8 gravity,0.25")
        .set("game", "upgrades = { wall_jump = 'has_claws' }")
        .script("flag has_claws\nscript on_select { has_claws = true }");
    let mut gb = on_dmg(&game);
    land(&mut gb);
    gb.play_for(26, Buttons::A | Buttons::LEFT);
    gb.play_for(1, Buttons::LEFT);
    gb.play_for(1, Buttons::LEFT | Buttons::A);
    assert_eq!(velocity(&gb), (0, 8));
    gb.play_for(2, Buttons::LEFT | Buttons::SELECT);
    for tick in 1..=9 {
        gb.play_for(1, Buttons::LEFT | Buttons::A);
        assert_eq!(velocity(&gb), (32, -64 + 4 * tick));
    }
    gb.play_for(1, Buttons::LEFT | Buttons::A);
    assert_eq!(velocity(&gb).0, 29, "the pad steers again");
}

#[test]
fn down_and_a_drop_through_one_platform_but_jump_from_solid_ground() {
    let map = format!("{} ..@....... ---------- .......... ##########", ".......... ".repeat(4));
    let mut gb = on_dmg(&Game::side_view(&map).movement("drop_ticks,4"));
    land(&mut gb);
    gb.play_for(3, Buttons::DOWN | Buttons::A);
    land(&mut gb);
    assert_eq!(gb.hero_position().1, 106);
    gb.run_ticks(1);
    gb.play_for(1, Buttons::DOWN | Buttons::A);
    assert!(velocity(&gb).1 < 0);
}

#[test]
fn the_hero_sinks_slowly_in_water_and_swims_up_in_strokes() {
    let map = format!("..@....... {} ##########", "~~~~~~~~~~ ".repeat(6));
    let mut gb = on_dmg(&Game::side_view(&map).movement("swim_speed,0.75 sink_speed,0.5 stroke_speed,1.25"));
    gb.play_for(60, Buttons::RIGHT);
    assert_eq!(velocity(&gb), (12, 8));
    gb.play_for(3, Buttons::A);
    assert_eq!(velocity(&gb).1, -20 + 3);
    assert_eq!(gb.byte(Field::Gravity.of(HERO)), 3, "scripts see the usual gravity");
}

#[test]
fn an_area_changes_only_the_numbers_that_its_own_table_has() {
    let game = Game::side_view(SHAFT)
        .movement("jump_speed,3 gravity,0.25")
        .area("moon", SHAFT, "view = 'side'\nmovement = 'moon.csv'")
        .file("moon.csv", "name,value\ngravity,0.0625")
        .script("script on_select { if area == moon { warp here.start } else { warp moon.start } }");
    for game in [game.clone(), game.with_wide_ids().sized("128K")] {
        let mut gb = on_dmg(&game);
        for gravity in [4, 1, 4] {
            land(&mut gb);
            gb.play_for(2, Buttons::A);
            assert_eq!(velocity(&gb).1, -48 + 2 * gravity);
            gb.tap(Buttons::SELECT);
            gb.run_ticks(2);
        }
    }
}

#[test]
fn numbers_and_upgrades_that_cannot_work_are_refused() {
    let refusal = |game: Game| game.try_build().err().unwrap().to_string();
    let upgraded = |upgrade: &str| {
        Game::side_view(SHAFT)
            .script("flag boots")
            .set("game", &format!("upgrades = {{ {upgrade} = 'boots' }}"))
    };
    assert_says(&refusal(upgraded("dahs")), &["no upgrade `dahs`", "`dash`"]);
    assert_says(&refusal(upgraded("dash")), &["would do nothing", "`dash_speed`"]);
    assert_says(&refusal(Game::top_down(SHAFT).movement("step_pixels,12")), &["movement.csv", "8 or 16"]);
    assert_says(
        &refusal(Game::side_view(SHAFT).movement("dash_speed,3").on_first_engine()),
        &["dash needs engine 2"],
    );
}
