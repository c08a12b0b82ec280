//! Judges how near a state is to a goal, and which states are alike.

use std::collections::BTreeMap;

use crate::condition::Score;
use crate::engine::{Actor, Sight};
use crate::fight::Fight;
use crate::goals::Goal;
use crate::player::Player;
use crate::scene::{Scene, hash};
use crate::terrain::{Point, Terrain};
use crate::way::Wayfinder;

/// Costs are in pixels of walking.
const WAYPOINT: i64 = 48;
const SCORE_POINT: i64 = 160;
const FOE: i64 = 160;
const FOE_HEALTH: i64 = 32;
/// What the hero's last point of health is worth. The second is worth half of that, the third a third, and so on.
const LAST_HEALTH: i64 = 800;
const FALL: i64 = 600;
/// In a fight, staying alive counts as progress for this many ticks after each blow, since a foe may have to be
/// waited out.
const MOST_PATIENCE: i64 = 1000;
const TICKS_FOR_A_PIXEL: i64 = 2;
/// Sitting through a cutscene is progress too, for this many moves.
const LONGEST_CUTSCENE: u8 = 32;
const CUTSCENE_MOVE: i64 = 16;
/// Another room's foes and signals say nothing about this one's, and leaving must not look like winning.
const WRONG_ROOM: i64 = 1 << 40;

/// How far along its waypoints a line of play is.
#[derive(Clone, Copy)]
pub struct Stage {
    pub passed: usize,
    /// Added to the distance, so that the cost does not leap when the next waypoint is far away.
    offset: i64,
    /// Where the last waypoint was passed: scores count only there.
    pub room: (u8, Option<Point>),
    /// Where in that room. With nothing to head for, the search spreads out from here.
    pub anchor: Point,
    /// The lowest score so far, and the ticks of fighting since then.
    best_score: i64,
    patience: i64,
    /// Moves made since a script took the buttons away.
    cutscene: u8,
}

#[derive(Clone, Copy)]
pub struct Judgement {
    pub cost: i64,
    distance: i64,
    pub stage: Stage,
    /// The pixel to head for.
    pub heading: Option<Point>,
    /// Where the actor to hit, touch or talk to is.
    pub quarry: Option<Point>,
    /// The cell to head for is a pit, or a wall that can change.
    pub needs_tool: bool,
    pub fight: Option<Fight>,
    /// Where the nearest thing that harms the hero is.
    pub threat: Option<Point>,
    /// Something to push stands in the cell to head for.
    pub must_push: bool,
    /// The same for states in one cell that have achieved the same.
    pub place: u64,
    /// The same for states so alike that only one is worth keeping.
    pub likeness: u64,
}

pub struct Guide<'a> {
    goal: &'a Goal,
    ways: Wayfinder<'a>,
    /// Each area as it was last seen.
    pub maps: BTreeMap<u8, Terrain>,
}

impl<'a> Guide<'a> {
    pub fn new(goal: &'a Goal) -> Self {
        Self { goal, ways: Wayfinder::new(goal), maps: BTreeMap::new() }
    }

    fn first_stage(sight: &Sight) -> Stage {
        Stage {
            passed: 0,
            offset: 0,
            room: sight.room(),
            anchor: sight.hero,
            best_score: i64::MAX,
            patience: 0,
            cutscene: 0,
        }
    }

    pub fn is_at_waypoint(&self, stage: Stage, sight: &Sight) -> bool {
        self.goal.via.get(stage.passed).is_some_and(|next| !next.is_push && next.place.is_reached(sight))
    }

    /// `before` is the judgement of the state that this one came from, and how many ticks ago that was.
    pub fn judge(&mut self, player: &Player, before: Option<(&Judgement, usize)>) -> Judgement {
        let (console, sight) = (player.console(), &player.sight);
        let mut stage = before.map_or_else(|| Self::first_stage(sight), |before| before.0.stage);
        let scene = Scene::of(player);
        let passed = self.waypoints_passed(stage, &scene);
        let has_advanced = passed > stage.passed;
        if has_advanced {
            (stage.passed, stage.room, stage.anchor) = (passed, sight.room(), sight.hero);
        }
        let score = if passed == self.goal.via.len() { self.score(&scene, stage) } else { 0 };
        let (distance, heading, quarry) = self.ways.way(&scene, stage);
        if has_advanced {
            let so_far = before.map_or(0, |before| before.0.cost + worth_of_health(sight));
            stage.offset = so_far - WAYPOINT - distance - score;
        }
        let fight = quarry.and_then(|quarry| Fight::new(&quarry, sight, &player.arsenal));
        if score < stage.best_score || has_advanced {
            // The way to the next quarry must not cost more than the last one earned.
            let further =
                before.filter(|_| !has_advanced).map_or(0, |before| (distance - before.0.distance).max(0));
            stage.offset -= further + stage.patience / TICKS_FOR_A_PIXEL;
            (stage.best_score, stage.patience) = (score, 0);
        } else if quarry.is_some_and(|quarry| quarry.health > 0) && !sight.paused {
            stage.patience = MOST_PATIENCE.min(stage.patience + before.map_or(0, |before| before.1 as i64));
        }
        if !sight.locked || sight.fallen {
            stage.cutscene = 0;
        } else if stage.cutscene < LONGEST_CUTSCENE {
            (stage.cutscene, stage.offset) = (stage.cutscene + 1, stage.offset - CUTSCENE_MOVE);
        }
        let harm = i64::from(sight.fallen) * FALL - worth_of_health(sight);

        let place = hash(&(sight.area, sight.hero.cell(), passed, score, scene.terrain_hash));
        let motion =
            sight.side_view.then(|| (sight.grounded, sight.velocity.0.signum(), sight.velocity.1 / 24));
        let hero = (sight.hero.x / 8, sight.hero.y / 8, motion, sight.health, sight.locked, sight.paused);
        let likeness = hash(&(
            place,
            hero,
            scene.neighbours(),
            stage.patience / 12,
            stage.cutscene,
            sight.cooldown / 16,
            player.engine.belongings(console),
        ));

        let judgement = Judgement {
            cost: stage.offset + distance + score + harm - stage.patience / TICKS_FOR_A_PIXEL,
            distance,
            stage,
            heading,
            needs_tool: heading.is_some_and(|at| scene.needs_tool_at(at)),
            quarry: quarry.map(|quarry| quarry.at),
            fight,
            threat: scene.nearest(&Actor::is_threat).map(|actor| actor.at),
            must_push: heading.is_some_and(|at| scene.has_pushable_at(at)),
            place,
            likeness,
        };
        if !sight.warping {
            self.maps.insert(sight.area, scene.terrain);
        }
        judgement
    }

    /// A door takes the hero away before it stands in the door's cell, so coming out in the area of the
    /// following place passes a waypoint too.
    fn waypoints_passed(&self, stage: Stage, scene: &Scene) -> usize {
        let (mut passed, sight) = (stage.passed, &scene.player.sight);
        while let Some(next) = self.goal.via.get(passed) {
            let following =
                self.goal.via.get(passed + 1).map(|then| &then.place).or(self.goal.reach.as_ref());
            let is_through =
                sight.area != next.place.area && following.is_some_and(|then| then.area == sight.area);
            let is_reached = if next.is_push {
                scene.push_to(next.place).is_some_and(|(at, to)| at.steps_to(to) < 3)
            } else {
                next.place.is_reached(sight)
            };
            if !(is_reached || (is_through && sight.area != stage.room.0)) {
                break;
            }
            passed += 1;
        }
        passed
    }

    fn score(&self, scene: &Scene, stage: Stage) -> i64 {
        if !self.goal.scores.is_empty()
            && self.goal.reach.is_none()
            && scene.player.sight.room() != stage.room
        {
            return WRONG_ROOM;
        }
        let value = |score: Score| match score {
            Score::Foes => {
                let foes = scene.actors.iter().filter(|actor| actor.health > 0);
                foes.map(|foe| FOE + FOE_HEALTH * i64::from(foe.health)).sum()
            }
            Score::Memory { at, width } => {
                let bytes = scene.player.console().peek(at, width.into());
                SCORE_POINT * bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
            }
        };
        self.goal.scores.iter().map(|&(score, sign)| sign * value(score)).sum()
    }
}

fn worth_of_health(sight: &Sight) -> i64 {
    (1..=i64::from(sight.health)).map(|point| LAST_HEALTH / point).sum()
}
