//! Images to Game Boy tiles, sprites, palettes, fonts and atlases.
//!
//! Importers take bytes and return models; nothing here touches the disk.

mod background;
mod colour;
mod crowded;
mod marks;
mod options;
mod palette;
mod picture;
mod png_file;
mod reduce;
mod solve;
mod tile;

pub use background::{Background, CellSize};
pub use colour::Rgba;
pub use marks::marked_copies;
pub use options::{ImageOptions, Reduce, Scale};
pub use palette::{GivenPalettes, MOST_PALETTES, Palette};
pub use picture::{Flip, Picture};
pub use tile::{Tile, TileSet};
