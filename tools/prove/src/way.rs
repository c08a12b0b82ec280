//! What a goal has the hero head for next, and how far away that is.

use std::collections::HashMap;

use crate::condition::{Condition, Score};
use crate::distance::{Distances, Target};
use crate::engine::Actor;
use crate::fight::Fight;
use crate::goals::Goal;
use crate::guide::Stage;
use crate::place::{Destination, Spot};
use crate::scene::Scene;
use crate::terrain::{CELL, Point};

/// Costs are in pixels of walking.
const TARGET_UNSEEN: i64 = 600;
const WRONG_AREA: i64 = 4000;
const PUSH_PIXEL: i32 = 8;
const MOST_CACHED_MAPS: usize = 512;

pub struct Wayfinder<'a> {
    goal: &'a Goal,
    distances: HashMap<(u64, Target), Distances>,
}

impl<'a> Wayfinder<'a> {
    pub fn new(goal: &'a Goal) -> Self {
        Self { goal, distances: HashMap::new() }
    }

    /// What to go for when no place is left to reach: the nearest foe or switch, and then the object
    /// that has the goal's flag, or else someone beside the last waypoint.
    fn quarry(&self, scene: &Scene, stage: Stage) -> Option<Actor> {
        let lowers = |foes: bool| {
            self.goal.scores.iter().any(|&(score, sign)| sign > 0 && matches!(score, Score::Foes) == foes)
        };
        let flag = self.goal.until.iter().find_map(|condition| match condition {
            Condition::Flag { number, .. } if !condition.holds(scene.player.console()) => Some(*number),
            _ => None,
        });
        // Foes first, since a switch may not stay on for long.
        scene
            .nearest(&|actor| lowers(true) && actor.health > 0)
            .or_else(|| scene.nearest(&|actor| lowers(false) && actor.awaits_hit))
            .or_else(|| scene.nearest(&|actor| Some(actor.flag) == flag))
            .or_else(|| {
                scene.nearest(&|actor| {
                    stage.passed > 0 && actor.talks && actor.at.steps_to(stage.anchor) < 3 * CELL
                })
            })
    }

    fn walk(&mut self, scene: &Scene, target: Target) -> Option<(i32, Point)> {
        if self.distances.len() == MOST_CACHED_MAPS {
            self.distances.clear();
        }
        let distances = self.distances.entry((scene.terrain_hash, target));
        distances.or_insert_with(|| Distances::new(&scene.terrain, target)).from(scene.player.sight.hero)
    }

    /// Leads the hero behind the thing, and then at it.
    fn way_to_push(&mut self, scene: &Scene, place: Destination) -> Option<(i64, Option<Point>)> {
        let (at, to) = scene.push_to(place)?;
        let behind =
            Point { x: at.cell().x - (to.x - at.x).signum(), y: at.cell().y - (to.y - at.y).signum() };
        let (distance, heading) = if scene.player.sight.hero.cell() == behind {
            (0, at)
        } else {
            self.walk(scene, Target::Spot(Spot::Cell(behind)))?
        };
        Some(((distance + PUSH_PIXEL * at.steps_to(to)).into(), Some(heading)))
    }

    /// The distance to whatever comes next, the pixel to head for, and the quarry.
    pub fn way(&mut self, scene: &Scene, stage: Stage) -> (i64, Option<Point>, Option<Actor>) {
        let (goal, sight) = (self.goal, &scene.player.sight);
        let waypoint = goal.via.get(stage.passed);
        if let Some(push) = waypoint.filter(|waypoint| waypoint.is_push) {
            let (distance, heading) = self.way_to_push(scene, push.place).unwrap_or((WRONG_AREA, None));
            return (distance, heading, None);
        }
        let place =
            waypoint.map(|waypoint| waypoint.place).or(goal.reach.filter(|place| !place.is_reached(sight)));
        let quarry = if place.is_none() { self.quarry(scene, stage) } else { None };
        let throws_at = |actor: &Actor| {
            !sight.side_view
                && Fight::new(actor, sight, &scene.player.arsenal).is_some_and(Fight::is_at_a_distance)
        };
        let target = match (place, quarry) {
            (Some(place), _) if place.area != sight.area => return (WRONG_AREA, None, None),
            (Some(place), _) => Target::Spot(place.spot),
            (_, Some(actor)) if throws_at(&actor) => Target::InRange(actor.at.cell()),
            // Nearer than this is no better, and often hurts.
            (_, Some(Actor { at, half, .. })) if at.steps_to(sight.hero) < CELL + CELL / 2 + half.x => {
                return (at.steps_to(sight.hero).max(CELL + half.x).into(), Some(at), quarry);
            }
            (_, Some(actor)) => Target::Spot(Spot::Cell(actor.at.cell())),
            _ if goal.reach.is_none() && goal.scores.is_empty() => {
                let astray = if sight.area == stage.room.0 {
                    i64::from(sight.hero.steps_to(stage.anchor)) / 4
                } else {
                    TARGET_UNSEEN
                };
                return (TARGET_UNSEEN + astray, None, None);
            }
            _ => return (0, None, None),
        };
        let found = self.walk(scene, target);
        let distance = found.map_or(TARGET_UNSEEN, |found| found.0.into());
        (distance, found.map(|found| found.1), quarry)
    }
}
