//! How much of each thing the engine has room for.

use crate::declare::constants;

constants! {
    define {
        CELL_PIXELS: usize = 16;
        /// The cells of a screen, above the status bar.
        SCREEN_COLUMNS: usize = 10;
        SCREEN_ROWS: usize = 8;
        /// Actors stay awake this many cells beyond the screen.
        REACH_MARGIN: usize = 2;
        REACH_COLUMNS: usize = SCREEN_COLUMNS + 1 + 2 * REACH_MARGIN;
        REACH_ROWS: usize = SCREEN_ROWS + 1 + 2 * REACH_MARGIN;
        /// Added to a position on the screen, so that it is positive wherever an actor is awake.
        SCREEN_BIAS: u8 = ((REACH_MARGIN + 1) * CELL_PIXELS) as u8;

        /// In one area.
        MOST_CELLS: usize = 2048;
        MOST_METATILES: usize = 128;
        MOST_OBJECTS: usize = 160;
        /// In one menu.
        MOST_OPTIONS: usize = 6;
    }
}

/// Of an area, in cells.
pub const MOST_COLUMNS: usize = 250;
pub const MOST_ROWS: usize = 120;
/// Since engine 2, and of one area. The squares are of 8x8 pixels.
pub const MOST_LARGE_ROWS: usize = 128;
pub const MOST_TRIGGERS: usize = 64;
pub const MOST_SQUARES: usize = 16_384;
/// The objects that may be awake at once. The other slots are left for what scripts spawn.
pub const MOST_IN_REACH: usize = 14;
/// The same in an area that sets `scripts_per_tick`: every slot but the hero's.
pub const MOST_IN_A_CROWD: usize = (crate::actor::HERO - crate::actor::FIRST_ACTOR) as usize;
/// Flags and kinds are numbered from 1. A game with more than this is [wide](crate::wide).
pub const MOST_FLAGS: usize = 255;
pub const MOST_KINDS: usize = 127;
pub const MOST_AREAS: usize = 255;
pub const MOST_ASSETS: usize = 255;
pub const MOST_COUNTERS: usize = 64;
pub const MOST_POSES: usize = 63;
/// Packed texts are found in groups of this many.
pub const TEXTS_IN_A_GROUP: usize = 4;
pub const DEEPEST_CALLS: u8 = 3;
pub const DEEPEST_REPEATS: u8 = 2;
