//! The terrain and the actors round the hero, read once for each state that is judged.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engine::Actor;
use crate::place::{Destination, Spot};
use crate::player::Player;
use crate::terrain::{CELL, Cell, Point, Terrain};

pub struct Scene<'a> {
    pub player: &'a Player,
    pub terrain: Terrain,
    pub terrain_hash: u64,
    pub actors: Vec<Actor>,
}

impl<'a> Scene<'a> {
    /// From above, things to push count as walls.
    pub fn of(player: &'a Player) -> Self {
        let (console, sight) = (player.console(), &player.sight);
        let (mut terrain, actors) = (player.engine.terrain(console), player.engine.actors(console));
        for actor in actors.iter().filter(|actor| actor.is_scenery && !sight.side_view) {
            if let Some(index) = terrain.index(actor.at.cell()) {
                terrain.cells[index].terrain |= Cell::SOLID;
            }
        }
        Self { player, terrain_hash: hash(&terrain), terrain, actors }
    }

    pub fn nearest(&self, wanted: &dyn Fn(&Actor) -> bool) -> Option<Actor> {
        self.actors
            .iter()
            .copied()
            .filter(wanted)
            .min_by_key(|actor| actor.at.steps_to(self.player.sight.hero))
    }

    /// The cells of the actors that decide where the hero can go next.
    pub fn neighbours(&self) -> Vec<Point> {
        let is_near = |actor: &Actor| actor.at.steps_to(self.player.sight.hero) < 3 * CELL;
        let matters =
            |actor: &&Actor| actor.is_scenery || (actor.health > 0 || actor.is_threat()) && is_near(actor);
        self.actors.iter().filter(matters).map(|actor| actor.at.cell()).collect()
    }

    pub fn has_pushable_at(&self, pixel: Point) -> bool {
        !self.player.sight.side_view
            && self.actors.iter().any(|actor| actor.is_scenery && actor.at.cell() == pixel.cell())
    }

    pub fn needs_tool_at(&self, pixel: Point) -> bool {
        let cell = self.terrain.get(pixel.cell());
        cell.is_some_and(|cell| cell.has(Cell::PIT) || cell.has(self.terrain.blocked_by) && cell.can_change)
    }

    /// The pixels of the nearest thing that can be pushed straight to a cell, and of that cell.
    pub fn push_to(&self, place: Destination) -> Option<(Point, Point)> {
        let Spot::Cell(cell) = place.spot else { return None };
        let things =
            self.actors.iter().filter(|actor| actor.is_scenery && self.player.sight.area == place.area);
        let in_line =
            things.map(|actor| actor.at).filter(|at| at.cell().x == cell.x || at.cell().y == cell.y);
        in_line.map(|at| (at, cell.centre())).min_by_key(|&(at, to)| at.steps_to(to))
    }
}

pub fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
