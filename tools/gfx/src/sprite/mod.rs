//! Sprites, from every source that artists use.

mod aseprite;
pub(crate) mod colour_key;
mod frame_list;
mod grid;
mod import;
mod model;
mod options;
mod sheet;
mod timeline;

pub(crate) use grid::read_grid;
pub(crate) use model::Source;
pub use model::{Animation, Frame, Point, Rect, Sprite, Step};
pub use options::{AnimationOptions, FrameName, PerFrame, SpriteOptions, Subframe};
pub(crate) use timeline::{DEFAULT_DELAY, Timeline, check_frames};
