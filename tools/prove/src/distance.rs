//! A guess, from the map alone, at how far each cell is from a target.
//!
//! Nothing counts as impassable, only as dear: a tool may open it, and the guess must never be what
//! stops the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::place::Spot;
use crate::terrain::{CELL, Cell, Point, Terrain};

/// What it costs to enter a cell, in pixels of plain walking.
const WALL: i32 = 100 * CELL;
const DANGER: i32 = 12 * CELL;
const BREAKABLE: i32 = 8 * CELL;
const PARTLY_OPEN: i32 = 3 * CELL;
/// How many cells something thrown is taken to fly.
pub const THROW: i32 = 4;
/// What a usual jump covers, in cells.
const JUMP: Point = Point { x: 3, y: 2 };

pub struct Distances {
    width: i32,
    /// For each cell, its distance and the next cell on the way.
    cells: Vec<(i32, Point)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Spot(Spot),
    /// Any safe cell from which something thrown straight would reach this one.
    InRange(Point),
}

impl Target {
    fn cells(self, terrain: &Terrain) -> Vec<Point> {
        match self {
            Self::Spot(spot) => terrain.points().filter(|&cell| spot.contains(cell)).collect(),
            Self::InRange(at) => {
                let lacks =
                    |kinds| move |&cell: &Point| terrain.get(cell).is_some_and(|cell| !cell.has(kinds));
                let ray = |(x, y): (i32, i32)| {
                    (1..=THROW)
                        .map(move |n| Point { x: at.x + n * x, y: at.y + n * y })
                        .take_while(lacks(Cell::SOLID))
                };
                let rays = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().flat_map(ray);
                let is_safe = lacks(terrain.blocked_by | Cell::HAZARD | Cell::PIT);
                rays.filter(|cell| is_safe(cell) && cell.screen() == at.screen()).chain([at]).collect()
            }
        }
    }
}

impl Distances {
    pub fn new(terrain: &Terrain, target: Target) -> Self {
        let mut cells = vec![(i32::MAX, Point::default()); terrain.cells.len()];

        let ends = target.cells(terrain).into_iter();
        let mut open: BinaryHeap<_> = ends.map(|cell| Reverse((0, cell, cell))).collect();
        while let Some(Reverse((distance, cell, next))) = open.pop() {
            let Some(index) = terrain.index(cell).filter(|&index| distance < cells[index].0) else {
                continue;
            };
            cells[index] = (distance, next);
            let is_the_end = target == Target::Spot(Spot::Cell(cell));
            let entry = if is_the_end { CELL } else { entry_cost(terrain, terrain.cells[index]) };
            let too_high = if terrain.side_view { (height(terrain, cell) - JUMP.y).clamp(0, 4) } else { 0 };
            for (dx, dy, per_cell_too_high) in
                [(-1, 0, CELL / 2), (1, 0, CELL / 2), (0, -1, 0), (0, 1, 4 * CELL)]
            {
                let from = Point { x: cell.x + dx, y: cell.y + dy };
                open.push(Reverse((distance + entry + too_high * per_cell_too_high, from, cell)));
            }
        }
        Self { width: terrain.size.x, cells }
    }

    /// The distance from a pixel, and the pixel to head for. None if either end is off the map.
    pub fn from(&self, pixel: Point) -> Option<(i32, Point)> {
        let cell = pixel.cell();
        let index = (cell.x < self.width).then_some((cell.y * self.width + cell.x) as usize)?;
        let &(distance, next) = self.cells.get(index).filter(|found| found.0 != i32::MAX)?;
        Some(((distance - CELL).max(0) + pixel.steps_to(next.centre()), next.centre()))
    }
}

fn entry_cost(terrain: &Terrain, cell: Cell) -> i32 {
    match (cell.has(terrain.blocked_by), cell.has(Cell::HAZARD | Cell::PIT)) {
        (true, _) if cell.can_change => BREAKABLE,
        (true, _) | (_, true) if cell.is_partly_open => PARTLY_OPEN,
        (true, _) => WALL,
        (_, true) => DANGER,
        _ => CELL,
    }
}

/// How many cells this one is above the best footing within a jump to either side.
fn height(terrain: &Terrain, cell: Point) -> i32 {
    let has = |x, y, kinds| terrain.get(Point { x, y }).is_some_and(|cell| cell.has(kinds));
    let above_footing = |x| {
        let stands = |&drop: &i32| {
            let y = cell.y + drop;
            has(x, y, Cell::LADDER)
                || (has(x, y + 1, Cell::SOLID | Cell::PLATFORM | Cell::LADDER) && !has(x, y, Cell::HAZARD))
        };
        (0..8).take_while(|drop| !has(x, cell.y + drop, Cell::SOLID)).find(stands)
    };
    let side = |step: i32| {
        (0..=JUMP.x).map(move |n| cell.x + n * step).take_while(move |&x| !has(x, cell.y, Cell::SOLID))
    };
    side(-1).chain(side(1)).filter_map(above_footing).min().unwrap_or(8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_step(map: &str, side_view: bool, from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
        let rows: Vec<_> = map.split_whitespace().collect();
        let cell = |letter| Cell {
            terrain: match letter {
                '#' => Cell::SOLID,
                'H' => Cell::LADDER,
                _ => 0,
            },
            is_partly_open: false,
            can_change: false,
        };
        let terrain = Terrain {
            size: Point { x: rows[0].len() as i32, y: rows.len() as i32 },
            cells: rows.concat().chars().map(cell).collect(),
            blocked_by: Cell::SOLID,
            side_view,
        };
        let distances = Distances::new(&terrain, Target::Spot(Spot::Cell(Point { x: to.0, y: to.1 })));
        let next = distances.from(Point { x: from.0, y: from.1 }.centre()).unwrap().1.cell();
        (next.x, next.y)
    }

    #[test]
    fn the_way_leads_round_a_wall() {
        assert_eq!(first_step(".#. .#. ...", false, (0, 0), (2, 0)), (0, 1));
    }

    #[test]
    fn from_the_side_a_ladder_is_nearer_than_thin_air() {
        let map = format!("......... .#######H {} #########", ".......#H ".repeat(4) + "........H");
        assert_eq!(first_step(&map, false, (0, 6), (1, 0)), (0, 5));
        let distances_lead_to = first_step(&map, true, (5, 6), (3, 0));
        assert_eq!(distances_lead_to, (6, 6));
    }
}
