//! The search for one goal.
//!
//! It keeps one state of each likeness, and always moves on from the most promising. Every try makes a
//! state and its cell less promising, so the search runs straight at the goal while that works, and
//! spreads out from wherever it is stuck.

use std::collections::{BTreeSet, HashMap};

use cartwright_base::Diagnostic;
use cartwright_emu::Buttons;
use fastrand::Rng;

use crate::engine::Sight;
use crate::goals::Goal;
use crate::guide::{Guide, Judgement};
use crate::moves;
use crate::player::{Moment, Player};
use crate::scene::hash;
use crate::terrain::Point;

/// A state takes up to about 100 KB.
const MOST_STATES: usize = 3000;
/// While stored input plays, a state is kept this often for a repair to start from.
const TICKS_BETWEEN_STATES: usize = 16;
/// What a try adds to the cost of its state, and of every state in its cell.
const STATE_TRY: i64 = 6;
const PLACE_TRY: i64 = 2;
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

struct Kept {
    moment: Moment,
    step: Option<usize>,
    judgement: Judgement,
    place: usize,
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
    pub guide: Guide<'a>,
    rng: Rng,
    steps: Vec<Step>,
    kept: Vec<Kept>,
    by_likeness: HashMap<u64, usize>,
    places: HashMap<u64, usize>,
    place_tries: Vec<i64>,
    /// Every area and pixel at which the hero has been.
    pub reached: BTreeSet<(u8, Point)>,
    /// The cost, the last step and the sight of the state that came nearest, or that crashed.
    nearest: (i64, Option<usize>, Sight),
}

impl<'a> Search<'a> {
    pub fn new(goal: &'a Goal, player: &'a mut Player, seed: u64) -> Self {
        Self {
            goal,
            nearest: (i64::MAX, None, player.sight),
            player,
            guide: Guide::new(goal),
            rng: Rng::with_seed(seed),
            steps: vec![],
            kept: vec![],
            by_likeness: HashMap::new(),
            places: HashMap::new(),
            place_tries: vec![],
            reached: BTreeSet::new(),
        }
    }

    pub fn frames(&self) -> u64 {
        self.player.frames
    }

    /// The buttons that came nearest, and where they lead.
    pub fn nearest(&self) -> (Vec<Buttons>, Sight) {
        (self.buttons_to(self.nearest.1), self.nearest.2)
    }

    /// Plays each stored leg from the present state, and returns as much of one as meets the goal.
    pub fn replay(&mut self, legs: &[&[Buttons]]) -> Result<Option<Vec<Buttons>>, Diagnostic> {
        if self.goal.is_met(self.player.console(), &self.player.sight) {
            return Ok(Some(vec![]));
        }
        let start = self.player.moment();
        let first = self.guide.judge(self.player, None);
        self.keep(None, first);
        for (index, &leg) in legs.iter().enumerate() {
            if index > 0 {
                self.player.go_back(&start);
            }
            let (mut rest, mut step, mut judgement) = (leg, None, first);
            while !rest.is_empty() {
                let end = self.play(step, &judgement, &rest[..rest.len().min(TICKS_BETWEEN_STATES)])?;
                step = Some(self.steps.len() - 1);
                rest = &rest[self.last_move().len()..];
                match end {
                    End::Met => return Ok(Some(self.buttons_to(step))),
                    End::Lost => break,
                    End::Open => {}
                }
                // In the middle of a warp, the map and the hero belong to different areas.
                if !self.player.sight.warping {
                    judgement = self.guide.judge(self.player, Some((&judgement, self.last_move().len())));
                    self.keep(step, judgement);
                }
            }
        }
        Ok(None)
    }

    /// Tries one move, after [`replay`](Self::replay). Returns the whole leg if that meets the goal.
    pub fn advance(&mut self) -> Result<Option<Vec<Buttons>>, Diagnostic> {
        let best = (0..self.kept.len()).min_by_key(|&index| self.weight(index)).expect("the start is kept");
        let from = &mut self.kept[best];
        let buttons = moves::choose(&from.moment.sight, &from.judgement, from.tries, &mut self.rng);
        from.tries += 1;
        let is_in_the_air = from.moment.sight.side_view && !from.moment.sight.grounded;
        self.place_tries[from.place] += if is_in_the_air { TRIES_IN_THE_AIR } else { 1 };
        self.player.go_back(&from.moment);
        let (step, before) = (from.step, from.judgement);

        let mut end = self.play(step, &before, &buttons)?;
        if matches!(end, End::Open) && self.player.sight.warping {
            end = self.play(Some(self.steps.len() - 1), &before, &[Buttons::NONE])?;
        }
        let from = &mut self.kept[best];
        if self.player.sight.fallen && is_in_the_air {
            from.tries += TRIES_FOR_A_FALL;
        }
        if self.player.sight.health < from.moment.sight.health {
            from.tries += TRIES_FOR_A_BLOW;
        }
        let step = Some(self.steps.len() - 1);
        match end {
            End::Met => return Ok(Some(self.buttons_to(step))),
            End::Lost => {}
            End::Open => {
                let mut judgement = self.guide.judge(self.player, Some((&before, self.last_move().len())));
                if self.player.sight.paused {
                    // Pages and cursors do not show in what is judged, so the last press stands for them.
                    judgement.likeness = hash(&(judgement.likeness, buttons.last()));
                }
                self.keep(step, judgement);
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
        let kept = &self.kept[index];
        let (tries, in_place) = (i64::from(kept.tries), self.place_tries[kept.place]);
        kept.judgement.cost
            + STATE_TRY * tries
            + tries * tries / 2
            + PLACE_TRY * in_place
            + in_place * in_place / 32
    }

    /// Adds a step of one or more of these buttons: it ends early when there is something new to decide.
    fn play(
        &mut self,
        after: Option<usize>,
        from: &Judgement,
        buttons: &[Buttons],
    ) -> Result<End, Diagnostic> {
        let (start, step) = (self.player.sight, self.steps.len());
        self.steps.push(Step { after, began: self.ticks_to(after), buttons: vec![] });
        for &held in buttons {
            self.steps[step].buttons.push(held);
            let was_falling = !self.player.sight.grounded && self.player.sight.velocity.1 > 0;
            self.player.tick(held).inspect_err(|_| self.nearest = (i64::MIN, Some(step), start))?;
            let (console, sight) = (self.player.console(), &self.player.sight);
            if !sight.warping {
                self.reached.insert((sight.area, sight.hero));
            }
            if !self.goal.is_kept(console) {
                return Ok(End::Lost);
            }
            if self.goal.is_met(console, sight) {
                return Ok(End::Met);
            }
            if sight.health == 0 && start.health > 0 {
                return Ok(End::Lost);
            }
            // A landing ends a move, or the hero might run on over the edge.
            let has_landed = sight.side_view && sight.grounded && was_falling;
            if has_landed
                || sight.health < start.health
                || (sight.paused, sight.locked) != (start.paused, start.locked)
                || self.guide.is_at_waypoint(from.stage, sight)
            {
                break;
            }
        }
        Ok(End::Open)
    }

    fn keep(&mut self, step: Option<usize>, judgement: Judgement) {
        if judgement.cost < self.nearest.0 {
            self.nearest = (judgement.cost, step, self.player.sight);
        }
        let place = *self.places.entry(judgement.place).or_insert_with(|| {
            self.place_tries.push(0);
            self.place_tries.len() - 1
        });
        let mut kept = Kept { moment: self.player.moment(), step, judgement, place, tries: 0 };
        if let Some(&index) = self.by_likeness.get(&judgement.likeness) {
            // States that look alike differ in timing, so one that has had its chances gives way.
            let old = &self.kept[index];
            let is_better =
                (judgement.cost, self.ticks_to(step)) < (old.judgement.cost, self.ticks_to(old.step));
            if is_better || (old.tries > 2 && self.rng.bool()) {
                kept.tries = old.tries;
                self.kept[index] = kept;
            }
        } else if self.kept.len() < MOST_STATES {
            self.by_likeness.insert(judgement.likeness, self.kept.len());
            self.kept.push(kept);
        } else if let Some(worst) = (0..self.kept.len()).max_by_key(|&index| self.weight(index)) {
            self.by_likeness.remove(&self.kept[worst].judgement.likeness);
            self.by_likeness.insert(judgement.likeness, worst);
            self.kept[worst] = kept;
        }
    }

    fn buttons_to(&self, step: Option<usize>) -> Vec<Buttons> {
        let steps: Vec<_> = std::iter::successors(step, |&step| self.steps[step].after).collect();
        steps.iter().rev().flat_map(|&step| &self.steps[step].buttons).copied().collect()
    }
}
