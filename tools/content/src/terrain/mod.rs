//! The areas' pictures as tile sets, metatile tables and maps that share whatever they have in common.

mod metatiles;
mod screens;
mod tiles;

use cartwright_cache::Cache;
pub use cartwright_interface::limits::MOST_METATILES;
use cartwright_interface::{Terrain, layout, limits};
pub use screens::{Screen, distinct_screens};
use serde::{Deserialize, Serialize};

use crate::vram::{AreaSet, Links};

pub const TERRAIN_NAMES: [&str; Terrain::NAMES.len()] = Terrain::NAMES;
pub const MOST_TILES: usize = layout::TERRAIN_TILE_COUNT;
pub const MOST_PALETTES: usize = layout::INTERFACE_PALETTE;
/// In cells.
pub const SCREEN_WIDTH: usize = limits::SCREEN_COLUMNS;
pub const SCREEN_HEIGHT: usize = limits::SCREEN_ROWS;

pub type TileBytes = [u8; 16];

/// An 8x8 square over time: one tile, or one for each frame of the area's animation.
pub type Pattern = Vec<TileBytes>;

/// One area's terrain, before anything is shared.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Art {
    pub width: usize,
    pub height: usize,
    /// Indices into `cells`, row by row.
    pub map: Vec<usize>,
    pub cells: Vec<Cell>,
    pub patterns: Vec<Pattern>,
    /// Four RGB555 words each.
    pub palettes: Vec<[u8; 8]>,
    /// Between frames of the animation, or 0 if there is none.
    pub ticks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Indices into `patterns`: top left, top right, bottom left, bottom right.
    pub quarters: [usize; 4],
    pub palette: u8,
    pub terrain: u8,
    /// A bit for each quarter that has no terrain.
    pub open: u8,
    /// An index into `cells`: its own, if it never changes.
    pub becomes: usize,
}

impl Cell {
    /// The terrain of one quarter, picked by the lowest bits of a column and a row of 8x8 squares.
    pub fn terrain_at(&self, column: usize, row: usize) -> u8 {
        if self.open >> (row % 2 * 2 + column % 2) & 1 == 0 { self.terrain } else { 0 }
    }
}

impl Art {
    pub fn is_animated(&self) -> bool {
        self.patterns.iter().any(|pattern| pattern.len() > 1)
    }

    /// How many times the map shows each pattern.
    pub fn pattern_uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.patterns.len()];
        self.map.iter().flat_map(|&cell| self.cells[cell].quarters).for_each(|pattern| uses[pattern] += 1);
        uses
    }

    pub fn cell(&self, x: usize, y: usize) -> &Cell {
        &self.cells[self.map[y * self.width + x]]
    }

    /// The tiles of VRAM that it takes. An animated square has one that is shown, and one for each frame.
    pub fn tile_count(&self) -> usize {
        self.patterns.iter().map(|pattern| if pattern.len() == 1 { 1 } else { pattern.len() + 1 }).sum()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Layout {
    pub sets: Vec<TileSet>,
    pub tables: Vec<Vec<u8>>,
    pub areas: Vec<AreaLayout>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct TileSet {
    /// An even number of them.
    pub tiles: Vec<TileBytes>,
    pub users: AreaSet,
    /// Counted from the first terrain tile.
    pub first_pair: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AreaLayout {
    /// An index into `tables`.
    pub table: usize,
    /// The metatile number of each of the art's cells.
    pub numbers: Vec<u8>,
    pub palettes: Vec<u8>,
    /// The first animated tile, how many there are, and their frames.
    pub animated: [u8; 3],
    /// Whether the terrain of some metatile in its table covers only part of it.
    pub has_quarters: bool,
}

/// Each area must be within the limits on tiles, metatiles and palettes.
pub fn lay_out(arts: &[&Art], links: &Links, cache: &Cache) -> Layout {
    let (sets, numberings) = tiles::share(arts, links, cache);
    let (tables, areas) = metatiles::share(arts, &numberings, links);
    Layout { sets, tables, areas }
}
