//! Scripts that name other objects, send actors round walls, pan the camera, and can be skipped.

use cartwright_emu::{Buttons, Console, Frames};

use crate::fixture::{Game, ROOM, assert_says, on_dmg, rows};
use crate::player::{Actor, Player, on_every_console};

/// Three screens wide. The way from the left to the right goes down, up and down again.
const MAZE: &str = "
    ##############################
    #....#.......................#
    #.@..#..#####................#
    #....#..#...#................#
    #....#..#.#.#~~~~~~..........#
    #....#..#.#.#...........###..#
    #.........#.............#.#..#
    ##############################";

fn game(camera: &str, script: &str) -> Game {
    Game::new(MAZE, &format!("camera = '{camera}'"))
        .kind("name=miller, sprite=block, width=12, height=12, speed=2, health=3, traits=solid, trigger=talk, blocked_by=solid|water")
        .script(&format!("flag over\n{script}"))
}

fn cell(gb: &Console, actor: Actor) -> (u8, u8) {
    (gb.field(actor, "X"), gb.field(actor, "Y"))
}

fn finish(gb: &mut Console) {
    gb.run_until(Frames(1500), |gb| gb.flag("over"));
}

#[test]
fn an_object_far_from_the_screen_walks_round_walls_and_stops_beside_the_hero() {
    for camera in ["scroll", "slide"] {
        let game = game(camera, "script on_start { locked = true; move miller to hero; over = true }")
            .named("miller", "miller", 22, 6);
        let map = rows(MAZE);
        on_every_console(&game.rom(), |gb| {
            gb.tap(Buttons::START);
            let (miller, mut visited) = (gb.only("miller"), std::collections::BTreeSet::new());
            gb.run_until(Frames(1500), |gb| {
                visited.insert(cell(gb, miller));
                gb.flag("over")
            });
            assert!(visited.iter().all(|&(x, y)| map[usize::from(y)][usize::from(x)] == '.'), "{visited:?}");
            let (x, y) = cell(gb, miller);
            assert_eq!(
                (x.abs_diff(2) + y.abs_diff(2), gb.position(miller).0 % 16, gb.position(miller).1 % 16),
                (1, 8, 8)
            );
        });
    }
}

#[test]
fn the_hero_is_sent_without_waiting_and_a_walk_with_no_way_ends_at_the_nearest_cell() {
    let script = "counter ticks
        script on_start { send hero to 9, 3; while hero.moving { ticks += 1 }; locked = true; move miller to 25, 6; over = true }";
    let mut gb = on_dmg(&game("scroll", script).named("miller", "miller", 22, 6));
    gb.tap(Buttons::START);
    gb.hold(Buttons::LEFT);
    gb.run_until(Frames(600), |gb| cell(gb, gb.hero()) == (9, 3));
    gb.release();
    finish(&mut gb);
    assert!(gb.counter("ticks") > 100);
    assert_eq!(cell(&gb, gb.only("miller")), (23, 6));
}

#[test]
fn in_side_view_a_walk_keeps_to_the_ground_and_ends_at_a_wall() {
    let script = "flag over; counter first\nscript on_start { move hero to 7, 1; first = hero.x; move hero to 30, 6; over = true }";
    let mut gb = on_dmg(&Game::side_view(ROOM).script(script));
    gb.tap(Buttons::START);
    finish(&mut gb);
    assert_eq!((gb.counter("first"), cell(&gb, gb.hero())), (7, (8, 6)));
}

#[test]
fn a_script_reads_sets_hides_and_commands_an_object_and_one_that_is_gone_is_passed_over() {
    let script = "counter seen, gone
        script on_start { miller.health += 300; miller.dir = left; miller.face; seen = miller.x + miller.dir; hide miller }
        script on_select {
            show miller; wait 10; miller.vanish
            miller.health = 9; miller.go; move miller to 1, 1; gone = miller.health + 1; over = true
        }";
    on_every_console(&game("scroll", script).named("miller", "miller", 3, 2).rom(), |gb| {
        let (miller, shade) = (gb.only("miller"), |gb: &Console| gb.screen().shade(60, 40));
        gb.tap(Buttons::START);
        gb.run_ticks(2);
        assert_eq!(
            (gb.counter("seen"), gb.field(miller, "HEALTH"), gb.field(miller, "FACE"), shade(gb)),
            (11, 255, 2, 0)
        );
        gb.play_for(30, Buttons::RIGHT);
        assert_eq!(cell(gb, gb.hero()), (4, 2), "a hidden actor is not solid");
        gb.play_for(30, Buttons::DOWN);
        gb.tap(Buttons::SELECT);
        gb.run_ticks(2);
        assert_eq!(shade(gb), 3);
        finish(gb);
        assert_eq!((gb.counter("gone"), gb.actors("miller").len()), (1, 0));
    });
}

#[test]
fn the_camera_pans_over_the_right_cells_and_comes_back() {
    let script = "counter stage
        script on_start { locked = true; camera to 20, 4 at 4; stage = 1; wait 20; camera to hero at 8; over = true }";
    for camera in ["scroll", "slide"] {
        on_every_console(&game(camera, script).object("miller", 22, 2).rom(), |gb| {
            gb.run_ticks(2);
            let before = gb.screen();
            gb.tap(Buttons::START);
            gb.run_until(Frames(200), |gb| gb.counter("stage") == 1);
            gb.run_ticks(4);
            // The middle of column 20 is in the middle of the screen.
            let shade = |x: usize, y: usize| gb.screen().shade(16 * x + 8 - 248, 16 * y + 8);
            assert_eq!([shade(18, 4), shade(19, 4), shade(24, 5), shade(22, 2)], [2, 0, 3, 3]);
            finish(gb);
            gb.run_ticks(2);
            assert!(gb.screen() == before);
        });
    }
}

#[test]
fn a_skipped_scene_ends_as_a_watched_one_does_and_still_asks() {
    for say in ["say", "say top"] {
        let script = format!(
            r#"counter coins, answer
            script on_select {{
                scene {{
                    {say} "Hello there"; move miller to 4, 6; wait 200; coins += 5; float "Hm"
                    camera to 20, 4; camera to hero; hero.dir = down; hero.go; wait 16; hero.stop
                    choose {{ "No" {{ answer = 1 }}; "Yes" {{ answer = 2 }} }}
                }}
                over = true; {say} "After"
            }}"#
        );
        let game = game("scroll", &script).with_text().named("miller", "miller", 1, 1);
        let play = |button: Buttons| {
            let mut gb = on_dmg(&game);
            gb.tap(Buttons::SELECT);
            let mut taps = 0;
            while gb.hero_position().1 < 50 {
                gb.tap(button);
                taps += 1;
                assert!(taps < 1000);
            }
            gb.run_ticks(30);
            assert!(!gb.flag("over"), "the menu waits");
            [Buttons::DOWN, Buttons::A].into_iter().for_each(|button| gb.tap(button));
            gb.run_ticks(20);
            assert!(gb.flag("over") && gb.byte("wLocked") == 0);
            (
                taps,
                (
                    gb.counter("coins"),
                    gb.counter("answer"),
                    gb.hero_position(),
                    gb.position(gb.only("miller")),
                    gb.screen(),
                ),
            )
        };
        let (watched, skipped) = (play(Buttons::A), play(Buttons::START));
        assert!(watched.1 == skipped.1 && (skipped.1.0, skipped.1.1) == (5, 2));
        assert!(4 * skipped.0 < watched.0, "{} and {}", skipped.0, watched.0);
    }
}

#[test]
fn a_script_goes_on_after_a_pan_or_a_walk_that_leaves_it_far_behind() {
    let picture = crate::fixture::png(160, 144, |_, _| crate::fixture::grey(1));
    for (camera, statements, hero) in [
        ("scroll", "camera to 25, 4 at 8; wait 30; camera to hero at 8", (2, 2)),
        ("scroll", "move to 22, 2", (2, 2)),
        ("scroll", "move hero to 22, 2", (22, 2)),
        ("slide", "scene { move hero to 22, 2; wait 30 }", (22, 2)),
        ("slide", "picture p; move hero to 4, 5; camera to 25, 4; camera to hero; picture none", (4, 5)),
    ] {
        let game = game(camera, &format!("script errand {{ {statements}; over = true }}"));
        let game = game.movement("walk_speed,4").file("p.png", &picture).set("pictures.p", "image = 'p.png'");
        let mut gb = on_dmg(&game.scripted("miller", 3, 2, "errand", ""));
        gb.play_for(3, Buttons::RIGHT);
        gb.tap(Buttons::A);
        finish(&mut gb);
        assert_eq!(cell(&gb, gb.hero()), hero, "{statements}");
        assert!(gb.field(gb.hero(), "ASLEEP") == 0, "the camera is with the hero after `{statements}`");
    }
}

#[test]
fn a_scene_that_another_calls_is_a_part_of_it() {
    let script = "counter still_locked\nscript inner { scene { wait 10 } }
        script on_select { scene { inner; if locked { still_locked = 1 }; wait 200 }; over = true }";
    let mut gb = on_dmg(&game("scroll", script));
    [Buttons::SELECT, Buttons::START].into_iter().for_each(|button| gb.tap(button));
    gb.run_ticks(4);
    assert_eq!((gb.flag("over"), gb.counter("still_locked"), gb.byte("wLocked")), (true, 1, 0));
}

#[test]
fn a_name_that_is_unknown_or_not_alone_in_its_area_is_refused() {
    let with = |statement: &str| {
        game("scroll", &format!("script on_start {{ {statement} }}")).named("miller", "miller", 3, 3)
    };
    assert_says(&with("hide milner").errors(), &["no object called `milner`", "`miller`", "main.script:2"]);
    assert_says(&with("move hero to wel").errors(), &["no place or object called `wel`"]);
    assert_says(&with("miller.screen_x = 1").errors(), &["cannot be changed"]);
    assert_says(
        &with("hide miller").named("miller", "miller", 1, 1).errors(),
        &["two objects of that name", "objects.csv"],
    );
    assert_says(&with("camera to start at 9").errors(), &["1 to 8"]);
}
