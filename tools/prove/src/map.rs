//! An area's grid of cells, and positions on it.

use cartwright_interface::Terrain;
use cartwright_interface::limits::{CELL_PIXELS, SCREEN_COLUMNS, SCREEN_ROWS};

/// In pixels.
pub const CELL: i32 = CELL_PIXELS as i32;
/// In cells.
pub const SCREEN: Point = Point { x: SCREEN_COLUMNS as i32, y: SCREEN_ROWS as i32 };

/// Pixels or cells from an area's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn cell(self) -> Self {
        Self { x: self.x / CELL, y: self.y / CELL }
    }

    /// The middle pixel of this cell.
    pub fn centre(self) -> Self {
        Self { x: self.x * CELL + CELL / 2, y: self.y * CELL + CELL / 2 }
    }

    /// The screen that this cell is on.
    pub fn screen(self) -> Self {
        Self { x: self.x / SCREEN.x, y: self.y / SCREEN.y }
    }

    pub fn offset_to(self, other: Self) -> Self {
        Self { x: other.x - self.x, y: other.y - self.y }
    }

    pub fn manhattan_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    /// A bit for each `Terrain`.
    pub terrain: u8,
    pub is_partly_open: bool,
    pub can_change: bool,
}

impl Cell {
    pub fn is(self, terrain: Terrain) -> bool {
        terrain.is_in(self.terrain)
    }

    pub fn is_dangerous(self) -> bool {
        self.is(Terrain::Hazard) || self.is(Terrain::Pit)
    }

    /// From the side, the hero can stand on it.
    pub fn is_footing(self) -> bool {
        self.is(Terrain::Solid) || self.terrain & Terrain::FLOORS != 0
    }
}

/// The area as it is now, with whatever has been cut or opened.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    pub size: Point,
    pub cells: Vec<Cell>,
    /// The terrain that stops the hero.
    pub blocked_by: u8,
    pub side_view: bool,
}

impl Map {
    pub fn index(&self, cell: Point) -> Option<usize> {
        ((0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y))
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn get(&self, cell: Point) -> Option<Cell> {
        self.cells.get(self.index(cell)?).copied()
    }

    pub fn blocks_hero(&self, cell: Cell) -> bool {
        cell.terrain & self.blocked_by != 0
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Point { x, y }))
    }
}
