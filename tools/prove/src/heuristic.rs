//! Estimates how far a state is from a goal, and says which states are alike. Costs are in pixels of walking.

use std::collections::BTreeMap;

use crate::condition::Score;
use crate::engine::{Actor, Observation, Room};
use crate::fight::Fight;
use crate::goals::{Better, Goal};
use crate::map::{CELL, Map, Point};
use crate::path::{Path, Pathfinder};
use crate::player::Player;
use crate::scene::{Scene, hash};

/// What passing a waypoint earns.
const WAYPOINT: i64 = 48;
/// Staying alive in a fight for this many ticks earns a pixel.
const FIGHT_TICKS_FOR_A_PIXEL: i64 = 2;
/// Sitting through a cutscene earns this much for each of its first moves.
const CUTSCENE_MOVE: i64 = 16;
const MOST_CUTSCENE_MOVES: u8 = 32;
/// Another room's foes and signals say nothing about this one's, and leaving must not look like winning.
const WRONG_ROOM: i64 = 1 << 40;
/// Something pushed has reached a cell when it is nearer to the middle than this.
const PUSH_SLACK: i32 = 3;

/// States are alike while their numbers are the same when divided by these.
const ALIKE_PIXELS: i32 = CELL / 2;
/// In sixteenths of a pixel a tick.
const ALIKE_FALL_SPEED: i8 = 24;
const ALIKE_FIGHT_TICKS: i64 = 12;
const ALIKE_COOLDOWN: u8 = 16;

/// How far along its waypoints a line of play is.
#[derive(Clone, Copy)]
pub struct GoalProgress {
    pub passed: usize,
    /// Added to the distance, so that the cost does not leap when the next waypoint is far away.
    offset: i64,
    /// Where the last waypoint was passed: scores count only there.
    pub room: Room,
    /// Where in that room. With nothing to head for, the search spreads out from here.
    pub last_waypoint: Point,
    /// The lowest score so far, and the ticks of fighting since then.
    best_score: i64,
    fight_ticks: i64,
    /// Moves made since a script took the buttons away.
    cutscene_moves: u8,
}

impl GoalProgress {
    fn start(seen: &Observation) -> Self {
        Self {
            passed: 0,
            offset: 0,
            room: seen.room(),
            last_waypoint: seen.hero,
            best_score: i64::MAX,
            fight_ticks: 0,
            cutscene_moves: 0,
        }
    }

    fn earned_by_fighting(self) -> i64 {
        self.fight_ticks / FIGHT_TICKS_FOR_A_PIXEL
    }

    fn count_cutscene(&mut self, seen: &Observation) {
        if !seen.locked || seen.fallen {
            self.cutscene_moves = 0;
        } else if self.cutscene_moves < MOST_CUTSCENE_MOVES {
            self.cutscene_moves += 1;
            self.offset -= CUTSCENE_MOVE;
        }
    }
}

#[derive(Clone, Copy)]
pub struct Evaluation {
    pub cost: i64,
    distance: i64,
    pub progress: GoalProgress,
    /// The pixel to head for.
    pub heading: Option<Point>,
    /// Where the actor to hit, touch or talk to is.
    pub target: Option<Point>,
    /// The cell to head for is one that a tool may open or cross.
    pub needs_tool: bool,
    pub fight: Option<Fight>,
    /// Where the nearest thing that harms the hero is.
    pub threat: Option<Point>,
    /// Something to push stands in the cell to head for.
    pub must_push: bool,
    /// The same for states in one cell that have achieved the same.
    pub cell_key: u64,
    /// The same for states so alike that only one is worth keeping.
    pub state_key: u64,
}

pub struct Heuristic<'a> {
    goal: &'a Goal,
    pathfinder: Pathfinder<'a>,
    /// Each area as it was last seen.
    pub maps: BTreeMap<u16, Map>,
}

impl<'a> Heuristic<'a> {
    pub fn new(goal: &'a Goal) -> Self {
        Self { goal, pathfinder: Pathfinder::new(goal), maps: BTreeMap::new() }
    }

    pub fn is_at_waypoint(&self, progress: GoalProgress, seen: &Observation) -> bool {
        self.goal.via.get(progress.passed).is_some_and(|next| !next.is_push && next.place.is_reached(seen))
    }

    /// `before` is the evaluation of the state that this one came from, and how many ticks ago that was.
    pub fn evaluate(&mut self, player: &Player, before: Option<(&Evaluation, usize)>) -> Evaluation {
        let (seen, assumed) = (&player.seen, &*self.goal.assumed);
        let (before, ticks) = (before.map(|(before, _)| before), before.map_or(0, |(_, ticks)| ticks as i64));
        let mut progress = before.map_or_else(|| GoalProgress::start(seen), |before| before.progress);
        let scene = Scene::of(player, assumed);
        let passed = self.waypoints_passed(progress, &scene);
        let has_advanced = passed > progress.passed;
        if has_advanced {
            (progress.passed, progress.room, progress.last_waypoint) = (passed, seen.room(), seen.hero);
        }
        let score = if passed == self.goal.via.len() { self.score(&scene, progress) } else { 0 };
        let Path { distance, heading, target } = self.pathfinder.path(&scene, progress);
        let health: i64 = (1..=i64::from(seen.health)).map(|point| assumed.prices.health / point).sum();
        if has_advanced {
            progress.offset = before.map_or(0, |before| before.cost + health) - WAYPOINT - distance - score;
        }
        if score < progress.best_score || has_advanced {
            // The way to the next target must not cost more than the last one earned.
            let further =
                before.filter(|_| !has_advanced).map_or(0, |before| (distance - before.distance).max(0));
            progress.offset -= further + progress.earned_by_fighting();
            (progress.best_score, progress.fight_ticks) = (score, 0);
        } else if target.is_some_and(|target| assumed.is_foe(&target)) && !seen.paused {
            progress.fight_ticks = (progress.fight_ticks + ticks).min(assumed.fight_ticks as i64);
        }
        progress.count_cutscene(seen);
        let harm = i64::from(seen.fallen) * assumed.prices.fall - health;

        let cell_key =
            hash(&(seen.area, seen.hero.cell(), seen.scrolled / CELL, passed, score, scene.map_hash));
        let evaluation = Evaluation {
            cost: progress.offset + distance + score + harm - progress.earned_by_fighting(),
            distance,
            progress,
            heading,
            needs_tool: heading.is_some_and(|at| scene.needs_tool_at(at)),
            target: target.map(|target| target.at),
            fight: target.and_then(|target| scene.fight(&target)),
            threat: scene.nearest(&Actor::is_threat).map(|actor| actor.at),
            must_push: heading.is_some_and(|at| scene.has_pushable_at(at)),
            cell_key,
            state_key: state_key(cell_key, &scene, progress),
        };
        if !seen.warping {
            self.maps.insert(seen.area, scene.map);
        }
        evaluation
    }

    /// A door takes the hero away before it stands in the door's cell, so coming out in the area of the
    /// following place passes a waypoint too.
    fn waypoints_passed(&self, progress: GoalProgress, scene: &Scene) -> usize {
        let (mut passed, seen) = (progress.passed, &scene.player.seen);
        while let Some(next) = self.goal.via.get(passed) {
            let following =
                self.goal.via.get(passed + 1).map(|then| &then.place).or(self.goal.reach.as_ref());
            let is_through =
                seen.area != next.place.area && following.is_some_and(|then| then.area == seen.area);
            let is_reached = if next.is_push {
                scene.push_to(next.place).is_some_and(|(at, to)| at.manhattan_to(to) < PUSH_SLACK)
            } else {
                next.place.is_reached(seen)
            };
            if !(is_reached || (is_through && seen.area != progress.room.area)) {
                break;
            }
            passed += 1;
        }
        passed
    }

    fn score(&self, scene: &Scene, progress: GoalProgress) -> i64 {
        let (goal, prices) = (self.goal, scene.assumed.prices);
        if !goal.scores.is_empty() && goal.reach.is_none() && scene.player.seen.room() != progress.room {
            return WRONG_ROOM;
        }
        let value = |score: Score| match score {
            Score::Foes => {
                let foes = scene.actors.iter().filter(|actor| scene.assumed.is_foe(actor));
                foes.map(|foe| prices.foe + prices.damage * i64::from(foe.health)).sum()
            }
            Score::Memory { at, width } => {
                let bytes = scene.player.console().peek(at, width.into());
                prices.score * bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
            }
        };
        let cost = |&(score, better): &(Score, Better)| match better {
            Better::Lower => value(score),
            Better::Higher => -value(score),
        };
        goal.scores.iter().map(cost).sum()
    }
}

fn state_key(cell_key: u64, scene: &Scene, progress: GoalProgress) -> u64 {
    let (player, seen) = (scene.player, &scene.player.seen);
    let (run, fall) = seen.velocity;
    hash(&(
        cell_key,
        (seen.hero.x / ALIKE_PIXELS, seen.hero.y / ALIKE_PIXELS),
        seen.side_view.then(|| (seen.grounded, run.signum(), fall / ALIKE_FALL_SPEED)),
        (seen.health, seen.locked, seen.paused, seen.cooldown / ALIKE_COOLDOWN),
        (scene.neighbours(), seen.scrolled / ALIKE_PIXELS),
        (progress.fight_ticks / ALIKE_FIGHT_TICKS, progress.cutscene_moves),
        player.engine.saved_state(player.console()),
    ))
}
