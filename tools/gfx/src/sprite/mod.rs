//! Sprites, from every source that artists use.

mod aseprite;
mod frame_list;
mod grid;
mod import;
mod model;
mod options;
mod reel;
mod sheet;

pub(crate) use grid::read_grid;
pub(crate) use model::Source;
pub use model::{Animation, Frame, Point, Rect, Sprite, Step};
pub use options::{AnimationOptions, FrameName, PerFrame, SpriteOptions, Subframe};
pub(crate) use reel::{DEFAULT_DELAY, Reel, check_frames};
