//! Random play from points all through the game, on every model, with the hardware rules enforced.

use std::collections::BTreeMap;

use cartwright_emu::{Buttons, Console, Model, Setup, State};
use fastrand::Rng;
use rayon::prelude::*;

use crate::playthrough::points;
use crate::{ROM, Screen, hero_position};

/// How long a way out is searched for, before a place counts as a trap.
const FRAMES_TO_ESCAPE: u32 = 120_000;

fn random_buttons(rng: &mut Rng, uses_menus: bool) -> Buttons {
    let across = [Buttons::LEFT, Buttons::RIGHT, Buttons::NONE][rng.usize(..3)];
    let down = [Buttons::UP, Buttons::DOWN, Buttons::NONE, Buttons::NONE][rng.usize(..4)];
    let mut buttons = across | down;
    for (button, one_in) in [(Buttons::A, 3), (Buttons::B, 4), (Buttons::SELECT, 16), (Buttons::START, 30)] {
        if rng.u8(..one_in) == 0 && (uses_menus || button != Buttons::START) {
            buttons = buttons | button;
        }
    }
    buttons
}

/// Whether the hero can leave this screen without the pause menu's `Travel`. The search keeps a state for each place
/// and health that it finds, and moves on from the one that it has tried least. Halfway, it turns to those with
/// the least health, since a boss's room opens to a hero who has lost.
fn can_escape(gb: &mut Console, rng: &mut Rng, frames: u32) -> bool {
    // Out of any menu first, so that what follows cannot travel.
    (0..3).for_each(|_| gb.press(Buttons::B));
    let screen = Screen::of_the_hero(gb);
    let likeness = |gb: &Console| (hero_position(gb).0 / 8, hero_position(gb).1 / 8, gb.byte("wHeroHealth"));
    let mut kept: BTreeMap<_, (u32, State)> = BTreeMap::from([(likeness(gb), (0, gb.save_state()))]);
    let mut frames_left = frames;
    while frames_left > 0 {
        let wants_to_lose = frames_left <= frames / 2;
        let (_, (tries, state)) = (kept.iter_mut())
            .min_by_key(|((_, _, health), (tries, _))| {
                (wants_to_lose.then_some(*health), tries * 256 + rng.u32(..256))
            })
            .unwrap();
        *tries += 1;
        gb.load_state(state);
        let began = gb.frame();
        for _ in 0..4 {
            gb.hold(random_buttons(rng, false));
            gb.run_ticks(rng.u32(2..32));
            if gb.byte("wArea") == ROM.constant("AREA_ID_TITLE") as u8 && gb.byte("wArea") != screen.area {
                // Nor is giving up after a game over a way out.
                break;
            }
            if Screen::of_the_hero(gb) != screen {
                return true;
            }
            // The later state takes the place of an earlier one like it, so that scenes and speeches run on.
            let tries = kept.get(&likeness(gb)).map_or(0, |kept| kept.0);
            kept.insert(likeness(gb), (tries, gb.save_state()));
        }
        frames_left = frames_left.saturating_sub(gb.frame() - began);
    }
    false
}

/// One of several runs, whose starts are spread over the playthrough.
fn play_at_random(run: usize, runs: usize, frames_each: u32) {
    let points = points();
    let (point, model) = (points[run * points.len() / runs], Model::ALL[run % Model::ALL.len()]);
    let (mut gb, mut rng) = (point.resume(Setup::new(model)), Rng::with_seed(run as u64));
    let end = gb.frame() + frames_each;
    while gb.frame() < end {
        gb.hold(random_buttons(&mut rng, true));
        let longest = if rng.u8(..4) == 0 { 64 } else { 12 };
        gb.run_ticks(rng.u32(1..longest));
    }
    let (missed, screen, at) = (gb.lag_frames(), Screen::of_the_hero(&gb), hero_position(&gb));
    assert!(can_escape(&mut gb, &mut rng, FRAMES_TO_ESCAPE), "run {run} is trapped at {at:?} of {screen:?}");
    if missed > 0 {
        println!("run {run} missed {missed} frames on {model}, from {:?}", point.screen());
    }
}

#[test]
fn random_play_finds_no_crash_hang_breach_or_trap() {
    (0..10).for_each(|run| play_at_random(run, 10, 2000));
}

#[test]
#[ignore = "long: run by `cargo xtask soak`"]
fn long_random_play_finds_no_crash_hang_breach_or_trap() {
    // Played out here: a worker that waited for the playthrough could block the build that it needs.
    points();
    (0..200).into_par_iter().for_each(|run| play_at_random(run, 200, 2500));
}

#[test]
fn a_hero_that_nothing_lets_through_counts_as_trapped() {
    let mut gb = points()[1].resume(Setup::new(Model::Dmg));
    let free = gb.save_state();
    assert!(can_escape(&mut gb, &mut Rng::with_seed(0), 2000));
    gb.load_state(&free);
    gb.poke(ROM.constant("wMetatileTerrain"), &[1; 128]);
    assert!(!can_escape(&mut gb, &mut Rng::with_seed(0), 2000));
}
