//! An area's grid of cells, and positions on it.

pub const CELL: i32 = 16;
/// In cells.
pub const SCREEN: Point = Point { x: 10, y: 8 };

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

    pub fn way_to(self, other: Self) -> Self {
        Self { x: other.x - self.x, y: other.y - self.y }
    }

    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub terrain: u8,
    pub is_partly_open: bool,
    pub can_change: bool,
}

impl Cell {
    pub const SOLID: u8 = 0x01;
    pub const WATER: u8 = 0x02;
    pub const HAZARD: u8 = 0x04;
    pub const LADDER: u8 = 0x08;
    pub const PLATFORM: u8 = 0x10;
    pub const PIT: u8 = 0x20;

    pub fn has(self, terrain: u8) -> bool {
        self.terrain & terrain != 0
    }
}

/// The area as it is now, with whatever has been cut or opened.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Terrain {
    pub size: Point,
    pub cells: Vec<Cell>,
    pub blocked_by: u8,
    pub side_view: bool,
}

impl Terrain {
    pub fn index(&self, cell: Point) -> Option<usize> {
        ((0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y))
            .then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn get(&self, cell: Point) -> Option<Cell> {
        self.cells.get(self.index(cell)?).copied()
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Point { x, y }))
    }
}
