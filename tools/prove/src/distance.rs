//! A guess, from the map alone, at how far each cell is from a target.
//!
//! Nothing counts as impassable, only as dear: a tool may open it, and the guess must never be what
//! stops the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cartwright_interface::Terrain;

use crate::assumptions::Assumptions;
use crate::map::{CELL, Cell, Map, Point};
use crate::place::Region;

/// What it costs to enter a cell, in pixels of plain walking.
const WALL: i32 = 100 * CELL;
const DANGER: i32 = 12 * CELL;
const BREAKABLE: i32 = 8 * CELL;
const PARTLY_OPEN: i32 = 3 * CELL;
/// From the side, entering a cell that is higher than a jump costs this for each cell too many.
const TOO_HIGH_SIDEWAYS: i32 = CELL / 2;
const TOO_HIGH_UPWARDS: i32 = 4 * CELL;
/// Heights count up to this many cells above a jump.
const MOST_TOO_HIGH: i32 = 4;

pub struct Distances {
    width: i32,
    /// For each cell, its distance and the next cell on the way.
    cells: Vec<(i32, Point)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum PathEnd {
    Region(Region),
    /// Any safe cell from which a straight shot would reach this one.
    InRange(Point),
}

impl PathEnd {
    fn cells(self, map: &Map, shot_range: i32) -> Vec<Point> {
        match self {
            Self::Region(region) => map.points().filter(|&cell| region.contains(cell)).collect(),
            Self::InRange(at) => {
                let is_open = |&cell: &Point| map.get(cell).is_some_and(|cell| !cell.is(Terrain::Solid));
                let ray = |(x, y): (i32, i32)| {
                    (1..=shot_range)
                        .map(move |n| Point { x: at.x + n * x, y: at.y + n * y })
                        .take_while(is_open)
                };
                let rays = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().flat_map(ray);
                let is_safe = |&cell: &Point| {
                    map.get(cell).is_some_and(|cell| !map.blocks_hero(cell) && !cell.is_dangerous())
                };
                rays.filter(|cell| is_safe(cell) && cell.screen() == at.screen()).chain([at]).collect()
            }
        }
    }
}

impl Distances {
    pub fn new(map: &Map, end: PathEnd, assumed: &Assumptions) -> Self {
        let mut cells = vec![(i32::MAX, Point::default()); map.cells.len()];

        let ends = end.cells(map, assumed.shot_range).into_iter();
        let mut open: BinaryHeap<_> = ends.map(|cell| Reverse((0, cell, cell))).collect();
        while let Some(Reverse((distance, cell, next))) = open.pop() {
            let Some(index) = map.index(cell).filter(|&index| distance < cells[index].0) else {
                continue;
            };
            cells[index] = (distance, next);
            let is_the_end = end == PathEnd::Region(Region::Cell(cell));
            let entry = if is_the_end { CELL } else { entry_cost(map, map.cells[index]) };
            let too_high = if map.side_view { cells_too_high(map, cell, assumed.jump) } else { 0 };
            for (dx, dy, per_cell_too_high) in
                [(-1, 0, TOO_HIGH_SIDEWAYS), (1, 0, TOO_HIGH_SIDEWAYS), (0, -1, 0), (0, 1, TOO_HIGH_UPWARDS)]
            {
                let from = Point { x: cell.x + dx, y: cell.y + dy };
                open.push(Reverse((distance + entry + too_high * per_cell_too_high, from, cell)));
            }
        }
        Self { width: map.size.x, cells }
    }

    /// The distance from a pixel, and the pixel to head for. None if either end is off the map.
    pub fn from(&self, pixel: Point) -> Option<(i32, Point)> {
        let cell = pixel.cell();
        let index = (cell.x < self.width).then_some((cell.y * self.width + cell.x) as usize)?;
        let &(distance, next) = self.cells.get(index).filter(|found| found.0 != i32::MAX)?;
        Some(((distance - CELL).max(0) + pixel.manhattan_to(next.centre()), next.centre()))
    }
}

fn entry_cost(map: &Map, cell: Cell) -> i32 {
    match (map.blocks_hero(cell), cell.is_dangerous()) {
        (true, _) if cell.can_change => BREAKABLE,
        (true, _) | (_, true) if cell.is_partly_open => PARTLY_OPEN,
        (true, _) => WALL,
        (_, true) => DANGER,
        _ => CELL,
    }
}

/// How far this cell is above the top of a jump from the best footing to either side.
fn cells_too_high(map: &Map, cell: Point, jump: Point) -> i32 {
    let has = |x, y, terrain| map.get(Point { x, y }).is_some_and(|cell| cell.is(terrain));
    let above_footing = |x| {
        let stands = |&drop: &i32| {
            let y = cell.y + drop;
            has(x, y, Terrain::Ladder)
                || (map.get(Point { x, y: y + 1 }).is_some_and(Cell::is_footing)
                    && !has(x, y, Terrain::Hazard))
        };
        (0..jump.y + MOST_TOO_HIGH).take_while(|drop| !has(x, cell.y + drop, Terrain::Solid)).find(stands)
    };
    let side = |step: i32| {
        (0..=jump.x).map(move |n| cell.x + n * step).take_while(move |&x| !has(x, cell.y, Terrain::Solid))
    };
    side(-1)
        .chain(side(1))
        .filter_map(above_footing)
        .min()
        .map_or(MOST_TOO_HIGH, |height| (height - jump.y).max(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_step(drawing: &str, side_view: bool, from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
        let rows: Vec<_> = drawing.split_whitespace().collect();
        let cell = |letter| Cell {
            terrain: match letter {
                '#' => Terrain::Solid.mask(),
                'H' => Terrain::Ladder.mask(),
                _ => 0,
            },
            is_partly_open: false,
            can_change: false,
        };
        let map = Map {
            size: Point { x: rows[0].len() as i32, y: rows.len() as i32 },
            cells: rows.concat().chars().map(cell).collect(),
            blocked_by: Terrain::Solid.mask(),
            side_view,
        };
        let end = PathEnd::Region(Region::Cell(Point { x: to.0, y: to.1 }));
        let distances = Distances::new(&map, end, &Assumptions::version_2());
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
