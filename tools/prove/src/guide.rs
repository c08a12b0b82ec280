//! Judges how near a state is to a goal, and which states are alike.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::condition::{Condition, Score};
use crate::distance::Distances;
use crate::engine::{Actor, CELL, Cell, Point, Sight, Terrain};
use crate::fight::Fight;
use crate::goals::Goal;
use crate::place::{Destination, Spot};
use crate::player::Player;

/// Costs are in pixels of walking.
const WAYPOINT: i64 = 48;
const SCORE_POINT: i64 = 160;
const FOE: i64 = 160;
const FOE_HEALTH: i64 = 32;
const PUSH_PIXEL: i32 = 8;
const HERO_HEALTH: i64 = 200;
const FALL: i64 = 600;
/// In a fight, staying alive counts as progress for this many ticks after each blow, since a foe may have to be
/// waited out.
const MOST_PATIENCE: i64 = 400;
const TICKS_FOR_A_PIXEL: i64 = 2;
const TARGET_UNSEEN: i64 = 600;
const WRONG_AREA: i64 = 4000;
/// Another room's foes and signals say nothing about this one's, and leaving must not look like winning.
const WRONG_ROOM: i64 = 1 << 40;
const MOST_CACHED_MAPS: usize = 512;

/// How far along its waypoints a line of play is.
#[derive(Clone, Copy)]
pub struct Stage {
    passed: usize,
    /// Added to the distance, so that the cost does not leap when the next waypoint is far away.
    offset: i64,
    /// Where the last waypoint was passed: scores count only there.
    room: (u8, Option<Point>),
    /// Where in that room. With nothing to head for, the search spreads out from here.
    anchor: Point,
    /// The lowest score so far, and the ticks of fighting since then.
    best_score: i64,
    patience: i64,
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
    distances: HashMap<(u64, Spot), Distances>,
    /// Each area as it was last seen.
    pub maps: BTreeMap<u8, Terrain>,
}

/// What the guide reads of the present state.
struct Scene<'a> {
    player: &'a Player,
    terrain: Terrain,
    terrain_hash: u64,
    actors: Vec<Actor>,
}

impl Scene<'_> {
    /// The pixels of the nearest thing that can be pushed straight to a cell, and of that cell.
    fn push_to(&self, place: Destination) -> Option<(Point, Point)> {
        let Spot::Cell(cell) = place.spot else { return None };
        let things =
            self.actors.iter().filter(|actor| actor.is_scenery && self.player.sight.area == place.area);
        let in_line =
            things.map(|actor| actor.at).filter(|at| at.cell().x == cell.x || at.cell().y == cell.y);
        in_line.map(|at| (at, cell.centre())).min_by_key(|&(at, to)| at.steps_to(to))
    }
}

impl<'a> Guide<'a> {
    pub fn new(goal: &'a Goal) -> Self {
        Self { goal, distances: HashMap::new(), maps: BTreeMap::new() }
    }

    fn first_stage(sight: &Sight) -> Stage {
        Stage {
            passed: 0,
            offset: 0,
            room: sight.room(),
            anchor: sight.hero,
            best_score: i64::MAX,
            patience: 0,
        }
    }

    pub fn is_at_waypoint(&self, stage: Stage, sight: &Sight) -> bool {
        self.goal.via.get(stage.passed).is_some_and(|next| !next.is_push && next.place.is_reached(sight))
    }

    /// `before` is the judgement of the state that this one came from, and how many ticks ago that was.
    pub fn judge(&mut self, player: &Player, before: Option<(&Judgement, usize)>) -> Judgement {
        let (console, sight) = (player.console(), &player.sight);
        let mut stage = before.map_or_else(|| Self::first_stage(sight), |before| before.0.stage);
        let (mut terrain, actors) = (player.engine.terrain(console), player.engine.actors(console));
        for actor in actors.iter().filter(|actor| actor.is_scenery && !sight.side_view) {
            if let Some(index) = terrain.index(actor.at.cell()) {
                terrain.cells[index].terrain |= Cell::SOLID;
            }
        }
        let scene = Scene { player, terrain_hash: hash(&terrain), terrain, actors };

        let passed = self.waypoints_passed(stage, &scene);
        let has_advanced = passed > stage.passed;
        if has_advanced {
            (stage.passed, stage.room, stage.anchor) = (passed, sight.room(), sight.hero);
        }
        let score = if passed == self.goal.via.len() { self.score(&scene, stage) } else { 0 };
        let (distance, heading, quarry) = self.way(&scene, stage);
        if has_advanced {
            let so_far = before.map_or(0, |before| before.0.cost + HERO_HEALTH * i64::from(sight.health));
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
        let threats = scene.actors.iter().filter(|actor| actor.is_threat).map(|actor| actor.at);
        let threat = threats.min_by_key(|at| at.steps_to(sight.hero));
        let harm = i64::from(sight.fallen) * FALL - HERO_HEALTH * i64::from(sight.health);

        let place = hash(&(sight.area, sight.hero.cell(), passed, score, scene.terrain_hash));
        let must_push = !sight.side_view
            && scene
                .actors
                .iter()
                .any(|actor| actor.is_scenery && Some(actor.at.cell()) == heading.map(Point::cell));
        let ahead = heading.and_then(|at| scene.terrain.get(at.cell()));
        let needs_tool = ahead
            .is_some_and(|cell| cell.has(Cell::PIT) || cell.has(scene.terrain.blocked_by) && cell.can_change);
        let near = |actor: &&Actor| actor.at.steps_to(sight.hero) < 3 * CELL;
        let scenery = scene.actors.iter().filter(|actor| actor.is_scenery);
        let foes = scene.actors.iter().filter(|actor| actor.health > 0).filter(near);
        let others: Vec<_> = scenery.chain(foes).map(|actor| actor.at.cell()).collect();
        let motion =
            sight.side_view.then(|| (sight.grounded, sight.velocity.0.signum(), sight.velocity.1 / 24));
        let hero = (sight.hero.x / 8, sight.hero.y / 8, motion, sight.health, sight.locked, sight.paused);
        let likeness = hash(&(place, hero, others, stage.patience / 12, player.engine.belongings(console)));

        if !sight.warping {
            self.maps.insert(sight.area, scene.terrain);
        }
        Judgement {
            cost: stage.offset + distance + score + harm - stage.patience / TICKS_FOR_A_PIXEL,
            distance,
            stage,
            heading,
            needs_tool,
            quarry: quarry.map(|quarry| quarry.at),
            fight,
            threat,
            must_push,
            place,
            likeness,
        }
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

    /// What to go for when no place is left to reach: the nearest foe or switch, and then the object
    /// that has the goal's flag, or else someone beside the last waypoint.
    fn quarry(&self, scene: &Scene, stage: Stage) -> Option<Actor> {
        let lowers = |foes: bool| {
            self.goal.scores.iter().any(|&(score, sign)| sign > 0 && matches!(score, Score::Foes) == foes)
        };
        let nearest = |wanted: &dyn Fn(&Actor) -> bool| {
            let actors = scene.actors.iter().copied().filter(wanted);
            actors.min_by_key(|actor| actor.at.steps_to(scene.player.sight.hero))
        };
        let flag = self.goal.until.iter().find_map(|condition| match condition {
            Condition::Flag { number, .. } if !condition.holds(scene.player.console()) => Some(*number),
            _ => None,
        });
        // Foes first, since a switch may not stay on for long.
        nearest(&|actor| lowers(true) && actor.health > 0)
            .or_else(|| nearest(&|actor| lowers(false) && actor.awaits_hit))
            .or_else(|| nearest(&|actor| Some(actor.flag) == flag))
            .or_else(|| {
                nearest(&|actor| {
                    stage.passed > 0 && actor.talks && actor.at.steps_to(stage.anchor) < 3 * CELL
                })
            })
    }

    fn walk(&mut self, scene: &Scene, spot: Spot) -> Option<(i32, Point)> {
        if self.distances.len() == MOST_CACHED_MAPS {
            self.distances.clear();
        }
        let distances = self.distances.entry((scene.terrain_hash, spot));
        distances.or_insert_with(|| Distances::new(&scene.terrain, spot)).from(scene.player.sight.hero)
    }

    /// Leads the hero behind the thing, and then at it.
    fn way_to_push(&mut self, scene: &Scene, place: Destination) -> Option<(i64, Option<Point>)> {
        let (at, to) = scene.push_to(place)?;
        let behind =
            Point { x: at.cell().x - (to.x - at.x).signum(), y: at.cell().y - (to.y - at.y).signum() };
        let (distance, heading) = if scene.player.sight.hero.cell() == behind {
            (0, at)
        } else {
            self.walk(scene, Spot::Cell(behind))?
        };
        Some(((distance + PUSH_PIXEL * at.steps_to(to)).into(), Some(heading)))
    }

    /// The distance to whatever comes next, the pixel to head for, and the quarry.
    fn way(&mut self, scene: &Scene, stage: Stage) -> (i64, Option<Point>, Option<Actor>) {
        let (goal, sight) = (self.goal, &scene.player.sight);
        let waypoint = goal.via.get(stage.passed);
        if let Some(push) = waypoint.filter(|waypoint| waypoint.is_push) {
            let (distance, heading) = self.way_to_push(scene, push.place).unwrap_or((WRONG_AREA, None));
            return (distance, heading, None);
        }
        let place =
            waypoint.map(|waypoint| waypoint.place).or(goal.reach.filter(|place| !place.is_reached(sight)));
        let quarry = if place.is_none() { self.quarry(scene, stage) } else { None };
        let spot = match (place, quarry) {
            (Some(place), _) if place.area != sight.area => return (WRONG_AREA, None, None),
            (Some(place), _) => place.spot,
            // Nearer than this is no better, and often hurts.
            (_, Some(Actor { at, half, .. })) if at.steps_to(sight.hero) < CELL + CELL / 2 + half.x => {
                return (at.steps_to(sight.hero).max(CELL + half.x).into(), Some(at), quarry);
            }
            (_, Some(actor)) => Spot::Cell(actor.at.cell()),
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
        let found = self.walk(scene, spot);
        let distance = found.map_or(TARGET_UNSEEN, |found| found.0.into());
        (distance, found.map(|found| found.1), quarry)
    }
}

pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
