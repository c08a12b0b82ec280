//! The edges of the map.

use cartwright_emu::{Buttons, Frames};

use crate::fixture::{Game, ROOM, assert_says, cell_shade, on_dmg, rows};
use crate::player::Player;
use crate::world::field;

#[test]
fn no_script_puts_the_hero_off_the_map() {
    for statement in
        ["hero.nudge 96, 0", "hero.nudge -127, -127", "hero.x = 10", "hero.y -= 6", "hero.x = 254"]
    {
        let game = Game::top_down(ROOM).script(&format!("script on_select {{ {statement} }}"));
        let mut gb = on_dmg(&game);
        gb.tap(Buttons::SELECT);
        gb.play_for(8, Buttons::LEFT);
        assert_eq!(gb.hero_position(), (62, 72), "{statement}");
    }
}

#[test]
fn a_hero_who_is_nudged_over_an_open_edge_cannot_walk_out() {
    for statement in ["hero.nudge 86, 0", "loop { hero.nudge 2, 0 }"] {
        let game = Game::top_down(&field(10, 8, (4, 4))).script(&format!(
            "counter screens \n script on_screen {{ screens += 1 }} \n script on_select {{ {statement} }}"
        ));
        let mut gb = on_dmg(&game);
        gb.tap(Buttons::SELECT);
        gb.play_for(45, Buttons::RIGHT);
        assert!(gb.hero_position().0 < 160 && gb.counter("screens") == 1, "{statement}");
    }
}

#[test]
fn an_actor_that_moves_off_the_map_breaks_no_rule() {
    let game = Game::new(&field(12, 10, (1, 1)), "camera = 'scroll'")
        .script("script stray { nudge -40, -40; loop { dir += 4; walk 20 } }")
        .kind("name=bat, speed=1, script=stray");
    let mut gb = on_dmg(&game.object("bat", 0, 0));
    gb.run_ticks(90);
    assert_eq!(gb.field(gb.only("bat"), "Y").cast_signed(), -2);
}

#[test]
fn with_the_status_bar_hidden_a_scrolling_area_fills_the_screen() {
    for height in [9, 20] {
        let map = field(10, height, (4, 0));
        let game =
            Game::new(&map, "camera = 'scroll'").kind("name=hero, sprite=none").movement("walk_speed,6");
        let (mut gb, cells) = (on_dmg(&game.script("script on_screen { show_status = false }")), rows(&map));
        gb.run_ticks(2);
        gb.hold(Buttons::DOWN);
        let mut top = 0;
        for _ in 0..60 {
            gb.run(Frames(1));
            top = usize::from(gb.byte(0xFF42).wrapping_sub(top as u8)) + top;
            let screen = gb.screen();
            for (x, &cell) in cells[(top + 143) / 16][..10].iter().enumerate() {
                assert_eq!(screen.shade(16 * x, 143), cell_shade(cell), "at {top}");
            }
        }
        assert_eq!(top + 144, 16 * height);
    }
}

#[test]
fn the_bottom_edge_is_a_floor_unless_it_is_made_a_hazard() {
    let map = ".......... ".repeat(5) + "..@....... ###...#### ###...####";
    for (bottom, falls, rats) in [("floor", 0, 1), ("hazard", 1, 0)] {
        let game = Game::new(&map, &format!("view = 'side'\nbottom = '{bottom}'"))
            .script("counter falls \n script on_hazard { falls += 1 }")
            .kind("name=rat, gravity=0.25");
        let mut gb = on_dmg(&game.object("rat", 5, 4));
        gb.run_ticks(4);
        gb.play_for(16, Buttons::RIGHT);
        gb.run_ticks(30);
        assert_eq!((gb.counter("falls"), gb.actors("rat").len()), (falls, rats));
    }
    let from_above = Game::new(ROOM, "bottom = 'hazard'").try_build().unwrap_err().to_string();
    assert_says(&from_above, &["nothing falls", "view = \"side\""]);
}
