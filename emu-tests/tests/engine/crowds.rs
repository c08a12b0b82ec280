//! More actors than there are slots, or than a line of the screen shows.

use cartwright_emu::{Buttons, Console, Frames, Model, Rule, Setup};

use crate::fixture::{Game, ROOM, assert_says, grey, png};
use crate::player::{Player, start};

fn crowded(game: &Game, model: Model) -> Console {
    start(&game.rom(), Setup::new(model).allow(Rule::ObjectsPerLine))
}

/// A gun in the corner fills every free slot, on every tick, with actors that stay.
fn under_fire(shot: &str, scripts: &str) -> Game {
    Game::top_down(&ROOM.replace("@.", "@^"))
        .script(&format!("counter starts \n counter selects \n counter falls \n {scripts}"))
        .kind(&format!("name=shot{shot}"))
        .kind("name=gun, script=loop { repeat 3 { spawn shot } }")
        .object("gun", 1, 1)
}

#[test]
fn hooks_run_with_every_slot_taken() {
    let hooks = "script on_start { starts += 1 } \n script on_select { selects += 1; wait 200 } \n\
                 script on_hazard { falls += 1; retry }";
    for shot in ["", ", damage=1"] {
        let mut gb = crowded(&under_fire(shot, hooks), Model::Dmg);
        gb.run_ticks(10);
        assert_eq!(gb.others().len(), 19);
        for button in [Buttons::SELECT, Buttons::START, Buttons::START] {
            gb.tap(button);
        }
        gb.play_for(10, Buttons::RIGHT);
        assert_eq!(["starts", "selects", "falls"].map(|name| gb.counter(name)), [2, 1, 1], "{shot}");
    }
}

#[test]
fn tools_drops_pickups_and_started_scripts_take_the_place_of_shots() {
    let scripts = "script on_boot { tool_b = sword } \n script later { starts += 1 } \n\
                   script on_select { nudge 0, -32; spawn prize; start later }";
    let game = under_fire(", damage=1", scripts)
        .kind("name=sword, traits=weapon|attached, damage=1, speed=1, script=wait 4; vanish")
        .kind("name=rat, health=1, drop=key")
        .kind("name=key, trigger=talk")
        .kind("name=prize, event=vanish");
    let mut gb = crowded(&game.object("rat", 5, 4), Model::Dmg);
    gb.run_ticks(10);
    for button in [Buttons::B, Buttons::SELECT] {
        assert_eq!(gb.others().len(), 19);
        gb.tap(button);
        gb.run_ticks(6);
    }
    assert_eq!(["rat", "key", "prize", "gun"].map(|kind| gb.actors(kind).len()), [0, 1, 1, 1]);
    assert_eq!(gb.counter("starts"), 1);
}

/// How many of 32 frames show both halves of the actor in each of these cells.
fn frames_shown(game: &Game, cells: &[(u8, u8)]) -> Vec<usize> {
    let mut gb = crowded(game, Model::Dmg);
    gb.run_ticks(12);
    let mut shown = vec![0; cells.len()];
    for _ in 0..32 {
        gb.run(Frames(1));
        let screen = gb.screen();
        for (count, &(x, y)) in shown.iter_mut().zip(cells) {
            let is_dark = |across| screen.shade(16 * usize::from(x) + across, 16 * usize::from(y) + 8) == 3;
            *count += usize::from(is_dark(4) && is_dark(12));
        }
    }
    shown
}

#[test]
fn the_actors_on_a_full_line_take_equal_turns() {
    let line = [1, 2, 3, 5, 6, 7, 8].map(|x| (x, 4));
    let with = |cells: &[(u8, u8)]| {
        let game = Game::top_down(ROOM).kind("name=post, sprite=block, trigger=talk");
        cells.iter().fold(game, |game, &(x, y)| game.object("post", x, y))
    };
    let elsewhere = [(1, 1), (2, 1), (3, 1), (4, 1)];
    for others in [&[][..], &elsewhere, &[(4, 3)], &[(2, 3), (7, 5)]] {
        let cells = [&line[..3], others, &line[3..], &[(4, 4)]].concat();
        let game = with(&cells[..cells.len() - 1]);
        for (&(x, y), shown) in cells.iter().zip(frames_shown(&game, &cells)) {
            let share = if y == 4 && x != 4 { 17..=19 } else { 32..=32 };
            assert!(share.contains(&shown), "({x}, {y}) shows in {shown} frames");
        }
    }
    let two_lines = [line, line.map(|(x, _)| (x, 1))].concat();
    assert!(frames_shown(&with(&two_lines), &two_lines).iter().all(|&shown| shown >= 14));
}

#[test]
fn a_sprite_that_no_line_can_show_is_pointed_out() {
    let wall = |width| {
        let game = Game::top_down(ROOM).file("wall.png", png(width, 16, |_, _| grey(3)));
        game.set("sprites.wall", "image = 'wall.png'").kind("name=wall").object("wall", 4, 1)
    };
    assert_eq!(wall(80).warnings(), "");
    assert_says(&wall(88).warnings(), &["`wall` has 11 objects on one line", "shows only 10"]);
    // It comes first for ever unless the others are given their turn.
    let game = wall(88).kind("name=post, sprite=block, trigger=talk").object("post", 8, 1);
    assert!(frames_shown(&game, &[(8, 1)])[0] >= 14);
}

#[test]
fn an_actor_with_the_trait_front_is_drawn_over_its_parent() {
    for (traits, shade) in [("attached", 3), ("attached|front", 1)] {
        let game = Game::top_down(ROOM)
            .file("shield.png", png(16, 16, |_, _| grey(1)))
            .set("sprites.shield", "image = 'shield.png'")
            .kind(&format!("name=shield, traits={traits}"))
            .kind("name=knight, sprite=block, script=spawn shield")
            .script("script on_screen { spawn shield }");
        for model in [Model::Dmg, Model::Cgb] {
            let mut gb = crowded(&game.clone().object("knight", 2, 2), model);
            gb.run_ticks(4);
            assert_eq!(
                [(72, 72), (40, 40)].map(|(x, y)| gb.screen().shade(x, y)),
                [shade; 2],
                "{traits} on {model}"
            );
        }
    }
}
