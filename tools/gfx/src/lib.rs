//! Images to Game Boy tiles, sprites, palettes, fonts and atlases.
//!
//! Importers take bytes and return models; nothing here touches the disk.

mod atlas;
mod background;
mod border;
mod border_palettes;
mod colour;
mod colour_limits;
mod cut;
mod font;
mod marks;
mod options;
mod palette;
mod picture;
mod png_file;
mod reduce;
mod sequence;
mod solve;
mod sprite;
mod tile;
mod typeface;

pub use atlas::{Atlas, AtlasOptions};
pub use background::{Background, CellSize};
#[doc(hidden)]
pub use border::Border;
pub use colour::Rgba;
pub use cut::{Fewest, Metasprites, Object, ObjectSize, Painted, PaintedFrame};
pub use font::{Font, FontOptions, Glyph};
pub use marks::marked_copies;
pub use options::{ImageOptions, Reduce, Scale};
pub use palette::{GivenPalettes, MOST_PALETTES, Palette};
pub use picture::{Flip, Picture};
pub use sequence::{AngleSheet, Sequence};
pub use sprite::{
    Animation, AnimationOptions, Frame, FrameName, PerFrame, Point, Rect, Sprite, SpriteOptions, Step,
    Subframe,
};
pub use tile::{Tile, TileSet};
#[doc(hidden)]
pub use typeface::Typeface;
