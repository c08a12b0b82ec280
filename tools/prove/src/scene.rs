//! The terrain and the actors round the hero, read once for each state that is evaluated.

use std::hash::{DefaultHasher, Hash, Hasher};

use cartwright_interface::Terrain;

use crate::assumptions::Assumptions;
use crate::engine::Actor;
use crate::fight::Fight;
use crate::map::{CELL, Map, Point};
use crate::place::{Location, Region};
use crate::player::Player;

/// A foe nearer than this has a say in where the hero can go next.
const NEAR: i32 = 3 * CELL;

pub struct Scene<'a> {
    pub player: &'a Player,
    pub assumed: &'a Assumptions,
    pub map: Map,
    pub map_hash: u64,
    pub actors: Vec<Actor>,
}

impl<'a> Scene<'a> {
    /// From above, things to push count as walls.
    pub fn of(player: &'a Player, assumed: &'a Assumptions) -> Self {
        let (console, seen) = (player.console(), &player.seen);
        let (mut map, actors) = (player.engine.map(console), player.engine.actors(console, |_| true));
        for actor in actors.iter().filter(|actor| actor.is_platform_or_pushable && !seen.side_view) {
            if let Some(index) = map.index(actor.at.cell()) {
                map.cells[index].terrain |= Terrain::Solid.mask();
            }
        }
        Self { player, assumed, map_hash: hash(&map), map, actors }
    }

    pub fn nearest(&self, wanted: &dyn Fn(&Actor) -> bool) -> Option<Actor> {
        self.actors
            .iter()
            .copied()
            .filter(wanted)
            .min_by_key(|actor| actor.at.manhattan_to(self.player.seen.hero))
    }

    /// The cells of the actors that decide where the hero can go next.
    pub fn neighbours(&self) -> Vec<Point> {
        let is_near = |actor: &Actor| actor.at.manhattan_to(self.player.seen.hero) < NEAR;
        let matters = |actor: &&Actor| {
            actor.is_platform_or_pushable
                || (self.assumed.is_foe(actor) || actor.is_threat()) && is_near(actor)
        };
        self.actors.iter().filter(matters).map(|actor| actor.at.cell()).collect()
    }

    pub fn has_pushable_at(&self, pixel: Point) -> bool {
        !self.player.seen.side_view
            && self
                .actors
                .iter()
                .any(|actor| actor.is_platform_or_pushable && actor.at.cell() == pixel.cell())
    }

    pub fn needs_tool_at(&self, pixel: Point) -> bool {
        let cell = self.map.get(pixel.cell());
        cell.is_some_and(|cell| {
            (cell.is(Terrain::Pit) && self.assumed.tools_cross_pits)
                || (self.map.blocks_hero(cell) && cell.can_change)
        })
    }

    /// It is a switch, and its script has noted no hit.
    pub fn awaits_hit(&self, actor: &Actor) -> bool {
        actor.is_switch
            && self.assumed.switch_field.is_none_or(|field| actor.field(self.player.console(), field) == 0)
    }

    /// None if the actor is not one to be hit.
    pub fn fight(&self, target: &Actor) -> Option<Fight> {
        let can_be_hit = target.health > 0 || self.awaits_hit(target);
        can_be_hit.then(|| Fight::new(target, &self.player.seen, &self.player.weapons, self.assumed))
    }

    /// The pixels of the nearest thing that can be pushed straight to a cell, and of that cell.
    pub fn push_to(&self, place: Location) -> Option<(Point, Point)> {
        let Region::Cell(cell) = place.region else { return None };
        let things = self
            .actors
            .iter()
            .filter(|actor| actor.is_platform_or_pushable && self.player.seen.area == place.area);
        let in_line =
            things.map(|actor| actor.at).filter(|at| at.cell().x == cell.x || at.cell().y == cell.y);
        in_line.map(|at| (at, cell.centre())).min_by_key(|&(at, to)| at.manhattan_to(to))
    }
}

pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
