//! Random play from checkpoints all through the game, on every model.

use std::collections::BTreeMap;

use cartwright_emu::{Buttons, Console, Emulator, Frames, Input, Model, Setup, State, random_steps};
use fastrand::Rng;
use rayon::prelude::*;

use crate::game::{Game, Screen};
use crate::player::{Player, fastest_emulator};
use crate::playthrough::checkpoints;

/// How long a way out is searched for, before a place counts as a trap.
const TICKS_TO_ESCAPE: u32 = 240_000;
/// How many steps of random buttons the search plays from one state.
const STEPS_A_TRY: usize = 4;

/// Runs whose starts are spread over the playthrough. A run's number is its seed.
pub struct Runs {
    pub game: &'static Game,
    pub count: usize,
    pub frames_each: u32,
}

impl Runs {
    /// In SameBoy, with the hardware rules enforced.
    pub fn assert_no_breach(&self) {
        self.play(Emulator::SameBoy, |run, gb| {
            if gb.lag_frames() > 0 {
                println!("run {run} missed {} frames on {}", gb.lag_frames(), gb.model());
            }
        });
    }

    /// The search for a way out can take far longer than the run, so this plays the runs again in mGBA.
    pub fn assert_no_trap(&self) {
        self.play(fastest_emulator(), |run, gb| {
            let (screen, at) = (Screen::of_the_hero(gb), gb.hero_position());
            // The run's own seed would begin the search with the buttons that led here.
            let seed = (self.count + run) as u64;
            assert!(can_escape(gb, seed, TICKS_TO_ESCAPE), "run {run} is trapped at {at:?} of {screen:?}");
        });
    }

    fn play(&self, emulator: Emulator, afterwards: impl Fn(usize, &mut Console) + Sync) {
        let checkpoints = checkpoints(self.game);
        (0..self.count).into_par_iter().with_max_len(1).for_each(|run| {
            let start = checkpoints[run * checkpoints.len() / self.count];
            let model = Model::ALL[run % Model::ALL.len()];
            let mut gb = start.resume(self.game, Setup::new(model).emulator(emulator));
            let mut input = Input::new(Some("hTick"));
            for (ticks, buttons) in random_steps(run as u64, self.frames_each) {
                input.push(ticks, buttons);
            }
            if let Err(report) = gb.try_play(&input, Some(Frames(self.frames_each)), |_| {}) {
                panic!("run {run}, from {:?}:\n{report}", start.screen);
            }
            // The last frame may fall in the middle of loading an area.
            gb.run_ticks(2);
            afterwards(run, &mut gb);
        });
    }
}

/// Whether the hero can leave this screen without the pause menu's `Travel`. The search keeps a state for each place
/// and health that it finds, and moves on from the one that it has tried least. Halfway, it turns to those with
/// the least health, since a boss's room opens to a hero who has lost.
fn can_escape(gb: &mut Console, seed: u64, ticks: u32) -> bool {
    // Out of any menu first, so that what follows cannot travel.
    (0..3).for_each(|_| gb.press(Buttons::B));
    let (screen, began_at_the_title) = (Screen::of_the_hero(gb), gb.is_in("title"));
    let key = |gb: &Console| (gb.hero_position().0 / 8, gb.hero_position().1 / 8, gb.health());
    let mut kept: BTreeMap<_, (u32, State)> = BTreeMap::from([(key(gb), (0, gb.save_state()))]);
    let (steps, mut rng) = (random_steps(seed, ticks), Rng::with_seed(seed));
    for (attempt, moves) in steps.chunks(STEPS_A_TRY).enumerate() {
        let wants_to_lose = attempt * STEPS_A_TRY >= steps.len() / 2;
        let (_, (tries, state)) = (kept.iter_mut())
            .min_by_key(|((_, _, health), (tries, _))| (wants_to_lose.then_some(*health), *tries, rng.u8(..)))
            .unwrap();
        *tries += 1;
        gb.load_state(state);
        for &(ticks, buttons) in moves {
            gb.hold(Buttons::from_bits(buttons.bits() & !Buttons::START.bits()));
            gb.run_ticks(ticks);
            if gb.is_in("title") && !began_at_the_title {
                // Nor is giving up after a game over a way out.
                break;
            }
            if Screen::of_the_hero(gb) != screen {
                return true;
            }
            // The later state takes the place of an earlier one like it, so that scenes and speeches run on.
            let tries = kept.get(&key(gb)).map_or(0, |kept| kept.0);
            kept.insert(key(gb), (tries, gb.save_state()));
        }
    }
    false
}

pub fn assert_a_trap_is_noticed(game: &Game) {
    let mut gb = checkpoints(game)[1].resume(game, Setup::new(Model::Dmg).emulator(fastest_emulator()));
    let free = gb.save_state();
    assert!(can_escape(&mut gb, 0, 3000));
    gb.load_state(&free);
    gb.poke("wMetatileTerrain", &[1; 128]);
    assert!(!can_escape(&mut gb, 0, 3000));
}
