//! The short runs of buttons that the search chooses between.
//!
//! The first try from a state is the obvious move, and later ones are left ever more to chance. A weight is a
//! move's share of the chances in its table. Lengths are in ticks, and a range is a length picked at random.

mod menu;
mod pointer;
mod shooter;
mod side_view;
mod top_down;

use cartwright_emu::Buttons;
use fastrand::Rng;

use crate::assumptions::Assumptions;
use crate::engine::Observation;
use crate::heuristic::Evaluation;
use crate::map::{CELL, Point};
use crate::steering::{Axis, held, tap, turn_and_press};

const NONE: Buttons = Buttons::NONE;

/// The obvious move goes straight on for this long.
const STRIDE_TICKS: usize = 8;
/// Something harmful is worth reacting to within this many pixels, along both axes.
const THREAT_RANGE: i32 = 3 * CELL;
/// Someone is worth trying to talk to within this many pixels.
const TALK_RANGE: i32 = 2 * CELL;
/// After a trial shot, the hero waits this long, and then for its flight at `FAST_SHOT` pixels a tick.
const TRIAL_SHOT_TICKS: usize = 14;
const FAST_SHOT: usize = 4;

/// So many times in so many.
#[derive(Clone, Copy)]
struct Odds(u8, u8);

const TRY_A_MENU: Odds = Odds(1, 32);
const DODGE: Odds = Odds(1, 3);
/// From the third try on, the search mostly ignores where the path leads.
const FOLLOW_THE_PATH: Odds = Odds(2, 5);

/// What the chooser of one move knows.
struct Chooser<'a> {
    seen: &'a Observation,
    assumed: &'a Assumptions,
    /// The moves that have already been tried from this state.
    tries: u32,
    rng: &'a mut Rng,
}

/// The buttons for each tick of the next move to try from a state.
pub fn choose(
    seen: &Observation,
    evaluation: &Evaluation,
    assumed: &Assumptions,
    tries: u32,
    rng: &mut Rng,
) -> Vec<Buttons> {
    let mut chooser = Chooser { seen, assumed, tries, rng };
    if seen.pictured {
        return chooser.leave_picture();
    }
    if seen.paused {
        return chooser.answer();
    }
    if seen.locked {
        return chooser.sit_through();
    }
    if tries > 0
        && chooser.happens(TRY_A_MENU)
        && let Some(buttons) = chooser.open_menu()
    {
        return buttons;
    }
    let buttons = chooser.play(evaluation);
    chooser.with_running(buttons)
}

/// None if the game has no button for it.
pub fn next_tool(assumed: &Assumptions) -> Option<Vec<Buttons>> {
    (assumed.controls.next_tool != NONE).then(|| tap(assumed.controls.next_tool))
}

impl Chooser<'_> {
    fn happens(&mut self, Odds(times, out_of): Odds) -> bool {
        self.rng.u8(..out_of) < times
    }

    /// One of a table's moves, by their weights.
    fn pick<T: Copy>(&mut self, table: &[(T, u8)]) -> T {
        let lot = self.rng.u8(..table.iter().map(|(_, weight)| weight).sum::<u8>());
        let mut lots = table.iter().flat_map(|&(choice, weight)| std::iter::repeat_n(choice, weight.into()));
        lots.nth(lot.into()).expect("the lot is below the sum of the weights")
    }

    /// No button if the list is empty.
    fn any_of(&mut self, buttons: &[Buttons]) -> Buttons {
        match buttons {
            [] => NONE,
            [only] => *only,
            _ => buttons[self.rng.usize(..buttons.len())],
        }
    }

    /// The obvious move runs wherever it walks, and so do half of the others.
    fn with_running(&mut self, mut buttons: Vec<Buttons>) -> Vec<Buttons> {
        let run = self.assumed.controls.run;
        if run != NONE && (self.tries == 0 || self.rng.bool()) {
            let walks = |held: &&mut Buttons| top_down::DIRECTIONS.iter().any(|&way| held.contains(way));
            buttons.iter_mut().filter(walks).for_each(|held| *held = *held | run);
        }
        buttons
    }

    /// A move for a hero that the buttons steer.
    fn play(&mut self, evaluation: &Evaluation) -> Vec<Buttons> {
        let (seen, tries) = (self.seen, self.tries);
        let from_hero = |to: Option<Point>| to.map(|to| seen.hero.offset_to(to));
        let (path, target) = (from_hero(evaluation.heading), from_hero(evaluation.target));
        let threat = from_hero(evaluation.threat).filter(|&at| Axis::longer(at).length(at) < THREAT_RANGE);

        if seen.is_shooter {
            return self.fly(path);
        } else if seen.is_pointer {
            return self.point(path, target);
        }
        if tries == 0 {
            // With nowhere to go, the goal may be a choice of tool.
            let change = next_tool(self.assumed).filter(|_| path.is_none() && seen.tools[1] != 0);
            let strike = || evaluation.fight?.obvious_move(seen, threat, self.assumed);
            if let Some(buttons) = change.or_else(strike) {
                return buttons;
            }
        }
        if let Some(threat) = threat.filter(|_| tries > 0 && !seen.side_view && self.happens(DODGE)) {
            return self.dodge(threat);
        }
        if let Some(buttons) = target.filter(|_| tries == 1).and_then(|target| self.trial_shot(target)) {
            return buttons;
        }
        if let Some(path) = path {
            if evaluation.must_push && (tries == 0 || self.rng.bool()) {
                return self.push(path);
            }
            if evaluation.needs_tool && !seen.side_view && tries > 0 && self.rng.bool() {
                return self.use_any_tool(path);
            }
        }
        let is_at_hand = evaluation.fight.is_none()
            && target.is_some_and(|target| Point::default().manhattan_to(target) < TALK_RANGE);
        let path = path.filter(|_| tries < 2 || self.happens(FOLLOW_THE_PATH));
        if seen.side_view { self.side_view(path, is_at_hand) } else { self.top_down(path, is_at_hand) }
    }

    /// Uses the second tool on a target that is in line with the hero, however far away it is.
    fn trial_shot(&self, target: Point) -> Option<Vec<Buttons>> {
        let axis = Axis::longer(target);
        let flight = (target.x + target.y).unsigned_abs() as usize / FAST_SHOT;
        let press = turn_and_press(axis.towards(target, CELL / 2), self.assumed.controls.tool);
        let is_in_line = axis.other().length(target) < CELL / 2;
        is_in_line.then(|| [press, held(&[(NONE, TRIAL_SHOT_TICKS + flight)])].concat())
    }
}
