//! The search for one goal.
//!
//! Of states that are alike it keeps one, and always moves on from the most promising. Every try makes a
//! state and its cell less promising, so the search runs straight at the goal while that works, and
//! spreads out from wherever it is stuck.

use std::collections::{BTreeSet, HashMap};

use cartwright_base::Diagnostic;
use cartwright_emu::Buttons;
use fastrand::Rng;

use crate::engine::Observation;
use crate::goals::Goal;
use crate::heuristic::{Evaluation, Heuristic};
use crate::map::Point;
use crate::moves;
use crate::player::{Player, Snapshot};
use crate::scene::hash;

/// A state takes up to about 100 KB.
const MOST_STATES: usize = 3000;
/// While stored input plays, a state is kept this often for a repair to start from.
const TICKS_BETWEEN_STATES: usize = 16;
/// What a try adds to the cost of its state, and of every state in its cell.
const STATE_TRY: i64 = 6;
const CELL_TRY: i64 = 2;
/// The squares of those tries are added too, divided by these, so that no state holds the search for long.
const STATE_TRIES_SQUARED: i64 = 2;
const CELL_TRIES_SQUARED: i64 = 32;
/// A state that has had more tries than this may give way to one like it, even if that is no better.
const FAIR_TRIES: u32 = 2;
/// A jump is mostly decided on the ground, so a try in the air counts as this many against its cell.
const TRIES_IN_THE_AIR: i64 = 3;
/// A state in the air from which the hero fell is probably past saving, however near it seems.
const TRIES_FOR_A_FALL: u32 = 12;
/// Nor is one promising in which the hero is about to be hurt.
const TRIES_FOR_A_BLOW: u32 = 1;

/// A move that was made. Moves form a tree, and outlive the states that they led to.
struct Step {
    after: Option<usize>,
    /// Ticks from the start of the leg to the start of this move.
    began: usize,
    buttons: Vec<Buttons>,
}

/// A state that the search may go on from.
struct Node {
    snapshot: Snapshot,
    step: Option<usize>,
    evaluation: Evaluation,
    cell: usize,
    tries: u32,
}

enum End {
    Met,
    /// The hero died, or a `keep` was broken.
    Lost,
    Open,
}

pub struct Search<'a> {
    goal: &'a Goal,
    player: &'a mut Player,
    pub heuristic: Heuristic<'a>,
    rng: Rng,
    steps: Vec<Step>,
    nodes: Vec<Node>,
    /// Indices into `nodes`, by `Evaluation::state_key`.
    by_key: HashMap<u64, usize>,
    /// Indices into `cell_tries`, by `Evaluation::cell_key`.
    cells: HashMap<u64, usize>,
    cell_tries: Vec<i64>,
    /// Every area and pixel at which the hero has been.
    pub reached: BTreeSet<(u16, Point)>,
    /// The cost, the last step and the observation of the state that came nearest, or that crashed.
    nearest: (i64, Option<usize>, Observation),
}

impl<'a> Search<'a> {
    pub fn new(goal: &'a Goal, player: &'a mut Player, seed: u64) -> Self {
        Self {
            goal,
            nearest: (i64::MAX, None, player.seen),
            player,
            heuristic: Heuristic::new(goal),
            rng: Rng::with_seed(seed),
            steps: vec![],
            nodes: vec![],
            by_key: HashMap::new(),
            cells: HashMap::new(),
            cell_tries: vec![],
            reached: BTreeSet::new(),
        }
    }

    pub fn frames(&self) -> u64 {
        self.player.frames
    }

    /// The buttons that came nearest, and where they lead.
    pub fn nearest(&self) -> (Vec<Buttons>, Observation) {
        (self.buttons_to(self.nearest.1), self.nearest.2)
    }

    /// Plays each stored leg from the present state, and returns as much of one as meets the goal.
    pub fn replay(&mut self, legs: &[&[Buttons]]) -> Result<Option<Vec<Buttons>>, Diagnostic> {
        if self.goal.is_met(self.player.console(), &self.player.seen) {
            return Ok(Some(vec![]));
        }
        let start = self.player.snapshot();
        let first = self.heuristic.evaluate(self.player, None);
        self.keep(None, first);
        for (index, &leg) in legs.iter().enumerate() {
            if index > 0 {
                self.player.restore(&start);
            }
            let (mut rest, mut step, mut evaluation) = (leg, None, first);
            while !rest.is_empty() {
                let end = self.play(step, &evaluation, &rest[..rest.len().min(TICKS_BETWEEN_STATES)])?;
                step = Some(self.steps.len() - 1);
                rest = &rest[self.last_move().len()..];
                match end {
                    End::Met => return Ok(Some(self.buttons_to(step))),
                    End::Lost => break,
                    End::Open => {}
                }
                // In the middle of a warp, the map and the hero belong to different areas.
                if !self.player.seen.warping {
                    evaluation =
                        self.heuristic.evaluate(self.player, Some((&evaluation, self.last_move().len())));
                    self.keep(step, evaluation);
                }
            }
        }
        Ok(None)
    }

    /// Tries one move, after [`replay`](Self::replay). Returns the whole leg if that meets the goal.
    pub fn advance(&mut self) -> Result<Option<Vec<Buttons>>, Diagnostic> {
        let best = (0..self.nodes.len()).min_by_key(|&index| self.weight(index)).expect("the start is kept");
        let from = &mut self.nodes[best];
        let buttons = moves::choose(
            &from.snapshot.seen,
            &from.evaluation,
            &self.goal.assumed,
            from.tries,
            &mut self.rng,
        );
        from.tries += 1;
        let is_in_the_air = from.snapshot.seen.side_view && !from.snapshot.seen.grounded;
        self.cell_tries[from.cell] += if is_in_the_air { TRIES_IN_THE_AIR } else { 1 };
        self.player.restore(&from.snapshot);
        let (step, before) = (from.step, from.evaluation);

        let mut end = self.play(step, &before, &buttons)?;
        if matches!(end, End::Open) && self.player.seen.warping {
            end = self.play(Some(self.steps.len() - 1), &before, &[Buttons::NONE])?;
        }
        let from = &mut self.nodes[best];
        if self.player.seen.fallen && is_in_the_air {
            from.tries += TRIES_FOR_A_FALL;
        }
        if self.player.seen.health < from.snapshot.seen.health {
            from.tries += TRIES_FOR_A_BLOW;
        }
        let step = Some(self.steps.len() - 1);
        match end {
            End::Met => return Ok(Some(self.buttons_to(step))),
            End::Lost => {}
            End::Open => {
                let mut evaluation =
                    self.heuristic.evaluate(self.player, Some((&before, self.last_move().len())));
                if self.player.seen.paused {
                    // Pages and cursors do not show in what is evaluated, so the last press stands for them.
                    evaluation.state_key = hash(&(evaluation.state_key, buttons.last()));
                }
                self.keep(step, evaluation);
            }
        }
        Ok(None)
    }

    fn ticks_to(&self, step: Option<usize>) -> usize {
        step.map_or(0, |step| self.steps[step].began + self.steps[step].buttons.len())
    }

    fn last_move(&self) -> &[Buttons] {
        self.steps.last().map_or(&[], |step| &step.buttons)
    }

    fn weight(&self, index: usize) -> i64 {
        let node = &self.nodes[index];
        let (tries, in_cell) = (i64::from(node.tries), self.cell_tries[node.cell]);
        node.evaluation.cost
            + STATE_TRY * tries
            + tries * tries / STATE_TRIES_SQUARED
            + CELL_TRY * in_cell
            + in_cell * in_cell / CELL_TRIES_SQUARED
    }

    /// Adds a step of one or more of these buttons: it ends early when there is something new to decide.
    fn play(
        &mut self,
        after: Option<usize>,
        from: &Evaluation,
        buttons: &[Buttons],
    ) -> Result<End, Diagnostic> {
        let (start, step) = (self.player.seen, self.steps.len());
        self.steps.push(Step { after, began: self.ticks_to(after), buttons: vec![] });
        for &held in buttons {
            self.steps[step].buttons.push(held);
            let was_falling = !self.player.seen.grounded && self.player.seen.velocity.1 > 0;
            self.player.tick(held).inspect_err(|_| self.nearest = (i64::MIN, Some(step), start))?;
            self.player.learn_weapons();
            let (console, seen) = (self.player.console(), &self.player.seen);
            if !seen.warping {
                self.reached.insert((seen.area, seen.hero));
            }
            if !self.goal.is_kept(console) {
                return Ok(End::Lost);
            }
            if self.goal.is_met(console, seen) {
                return Ok(End::Met);
            }
            if seen.health == 0 && start.health > 0 {
                return Ok(End::Lost);
            }
            // A landing ends a move, or the hero might run on over the edge.
            let has_landed = seen.side_view && seen.grounded && was_falling;
            if has_landed
                || seen.health < start.health
                || (seen.paused, seen.locked) != (start.paused, start.locked)
                || self.heuristic.is_at_waypoint(from.progress, seen)
            {
                break;
            }
        }
        Ok(End::Open)
    }

    fn keep(&mut self, step: Option<usize>, evaluation: Evaluation) {
        if evaluation.cost < self.nearest.0 {
            self.nearest = (evaluation.cost, step, self.player.seen);
        }
        let cell = *self.cells.entry(evaluation.cell_key).or_insert_with(|| {
            self.cell_tries.push(0);
            self.cell_tries.len() - 1
        });
        let mut node = Node { snapshot: self.player.snapshot(), step, evaluation, cell, tries: 0 };
        if let Some(&index) = self.by_key.get(&evaluation.state_key) {
            // States that look alike differ in timing, so one that has had its chances gives way.
            let old = &self.nodes[index];
            let is_better =
                (evaluation.cost, self.ticks_to(step)) < (old.evaluation.cost, self.ticks_to(old.step));
            if is_better || (old.tries > FAIR_TRIES && self.rng.bool()) {
                node.tries = old.tries;
                self.nodes[index] = node;
            }
        } else if self.nodes.len() < MOST_STATES {
            self.by_key.insert(evaluation.state_key, self.nodes.len());
            self.nodes.push(node);
        } else if let Some(worst) = (0..self.nodes.len()).max_by_key(|&index| self.weight(index)) {
            self.by_key.remove(&self.nodes[worst].evaluation.state_key);
            self.by_key.insert(evaluation.state_key, worst);
            self.nodes[worst] = node;
        }
    }

    fn buttons_to(&self, step: Option<usize>) -> Vec<Buttons> {
        let steps: Vec<_> = std::iter::successors(step, |&step| self.steps[step].after).collect();
        steps.iter().rev().flat_map(|&step| &self.steps[step].buttons).copied().collect()
    }
}
