//! What a goal has the hero head for next, and how far away that is. Costs are in pixels of walking.

use std::collections::HashMap;

use crate::condition::{Condition, Score};
use crate::distance::{Distances, PathEnd};
use crate::engine::Actor;
use crate::fight::Fight;
use crate::goals::{Better, Goal};
use crate::heuristic::GoalProgress;
use crate::map::{CELL, Point};
use crate::place::{Location, Region};
use crate::scene::Scene;

/// More than a walk across a screen, so that any state with a target in view is better.
const TARGET_UNSEEN: i64 = 600;
/// More than a walk across most areas.
const WRONG_AREA: i64 = 4000;
/// Each pixel that something must still be pushed: enough to pay for walking round it.
const PUSH_PIXEL: i32 = 8;
/// With nothing to head for, straying this many pixels from the last waypoint costs one.
const STRAY_PIXELS: i64 = 4;
/// Someone this near to the last waypoint is the one to talk to.
const BESIDE_WAYPOINT: i32 = 3 * CELL;
/// From this near to an actor's edge, the hero heads straight for it.
const CLOSE_RANGE: i32 = CELL + CELL / 2;
const MOST_CACHED_MAPS: usize = 512;

#[derive(Clone, Copy)]
pub struct Path {
    pub distance: i64,
    /// The pixel to head for.
    pub heading: Option<Point>,
    /// The actor to hit, touch or talk to.
    pub target: Option<Actor>,
}

impl Path {
    fn unknown(distance: i64) -> Self {
        Self { distance, heading: None, target: None }
    }
}

pub struct Pathfinder<'a> {
    goal: &'a Goal,
    distances: HashMap<(u64, PathEnd), Distances>,
}

impl<'a> Pathfinder<'a> {
    pub fn new(goal: &'a Goal) -> Self {
        Self { goal, distances: HashMap::new() }
    }

    /// What to go for when no place is left to reach: the nearest foe or switch, and then the object
    /// that has the goal's flag, or else someone beside the last waypoint.
    fn target(&self, scene: &Scene, progress: GoalProgress) -> Option<Actor> {
        let lowered = || self.goal.scores.iter().filter(|(_, better)| matches!(better, Better::Lower));
        let lowers_foes = lowered().any(|(score, _)| matches!(score, Score::Foes));
        let lowers_memory = lowered().any(|(score, _)| matches!(score, Score::Memory { .. }));
        let flag = self.goal.until.iter().find_map(|condition| match condition {
            Condition::Flag { number, .. } if !condition.holds(scene.player.console()) => Some(*number),
            _ => None,
        });
        let is_beside_waypoint = |actor: &Actor| {
            progress.passed > 0 && actor.at.manhattan_to(progress.last_waypoint) < BESIDE_WAYPOINT
        };
        // Foes first, since a switch may not stay on for long.
        scene
            .nearest(&|actor| lowers_foes && scene.assumed.is_foe(actor))
            .or_else(|| scene.nearest(&|actor| lowers_memory && scene.awaits_hit(actor)))
            .or_else(|| scene.nearest(&|actor| Some(actor.flag) == flag))
            .or_else(|| scene.nearest(&|actor| actor.talks && is_beside_waypoint(actor)))
    }

    fn walk(&mut self, scene: &Scene, end: PathEnd) -> Option<(i32, Point)> {
        if self.distances.len() == MOST_CACHED_MAPS {
            self.distances.clear();
        }
        let distances = self.distances.entry((scene.map_hash, end));
        let distances = distances.or_insert_with(|| Distances::new(&scene.map, end, scene.assumed));
        distances.from(scene.player.seen.hero)
    }

    /// Leads the hero behind the thing, and then at it.
    fn path_to_push(&mut self, scene: &Scene, place: Location) -> Option<Path> {
        let (at, to) = scene.push_to(place)?;
        let behind =
            Point { x: at.cell().x - (to.x - at.x).signum(), y: at.cell().y - (to.y - at.y).signum() };
        let (distance, heading) = if scene.player.seen.hero.cell() == behind {
            (0, at)
        } else {
            self.walk(scene, PathEnd::Region(Region::Cell(behind)))?
        };
        let distance = (distance + PUSH_PIXEL * at.manhattan_to(to)).into();
        Some(Path { distance, heading: Some(heading), target: None })
    }

    pub fn path(&mut self, scene: &Scene, progress: GoalProgress) -> Path {
        let (goal, seen) = (self.goal, &scene.player.seen);
        let waypoint = goal.via.get(progress.passed);
        if let Some(push) = waypoint.filter(|waypoint| waypoint.is_push) {
            return self.path_to_push(scene, push.place).unwrap_or(Path::unknown(WRONG_AREA));
        }
        let place =
            waypoint.map(|waypoint| waypoint.place).or(goal.reach.filter(|place| !place.is_reached(seen)));
        let target = if place.is_none() { self.target(scene, progress) } else { None };
        if seen.is_shooter && place.is_none() {
            // Staying alive is the way on, and what is to be shot need only be in line.
            return Path { distance: (-seen.scrolled).into(), heading: target.map(|actor| actor.at), target };
        }
        if let Some(Actor { at, .. }) = target.filter(|_| seen.is_pointer) {
            return Path { distance: at.manhattan_to(seen.hero).into(), heading: Some(at), target };
        }
        let shoots_at =
            |actor: &Actor| !seen.side_view && scene.fight(actor).is_some_and(Fight::is_at_a_distance);
        let end = match (place, target) {
            (Some(place), _) if place.area != seen.area => return Path::unknown(WRONG_AREA),
            (Some(place), _) => PathEnd::Region(place.region),
            (_, Some(actor)) if shoots_at(&actor) => PathEnd::InRange(actor.at.cell()),
            (_, Some(Actor { at, half_size, .. }))
                if at.manhattan_to(seen.hero) < CLOSE_RANGE + half_size.x =>
            {
                // Nearer than a cell is no better, and often hurts.
                let distance = at.manhattan_to(seen.hero).max(CELL + half_size.x).into();
                return Path { distance, heading: Some(at), target };
            }
            (_, Some(actor)) => PathEnd::Region(Region::Cell(actor.at.cell())),
            _ if goal.reach.is_none() && goal.scores.is_empty() => {
                let astray = if seen.area == progress.room.area {
                    i64::from(seen.hero.manhattan_to(progress.last_waypoint)) / STRAY_PIXELS
                } else {
                    TARGET_UNSEEN
                };
                return Path::unknown(TARGET_UNSEEN + astray);
            }
            _ => return Path::unknown(0),
        };
        let (distance, heading) = self.walk(scene, end).unzip();
        Path { distance: distance.map_or(TARGET_UNSEEN, i64::from), heading, target }
    }
}
