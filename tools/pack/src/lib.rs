//! Codecs and bank placement for Game Boy data.
//!
//! [`plan`] takes a game's assets, chooses a codec for each, and lays them out in fixed-size banks behind a
//! directory. The decoders are in the engine, under `unpack/`.

mod assembly;
mod asset;
mod choose;
mod codec;
mod directory;
mod engine;
mod expand;
mod file;
mod hurry;
mod layout;
mod links;
mod mapped;
mod order;
mod packed;
mod packing;
mod plan;
mod resident;

pub use assembly::{BANKS_FILE, DATA_LABELS, INCLUDE_FILE};
pub use asset::{Asset, Kind, LoadGroup};
pub use codec::Codec;
#[doc(hidden)]
pub use engine::{Engine, Format, Link};
pub use file::PackedFile;
#[doc(hidden)]
pub use mapped::MapperRoom;
pub use order::{order_cells, order_tiles, order_tiles_for};
#[doc(hidden)]
pub use packed::{Addressing, Packed};
pub use plan::{Bank, Cache, Options, Placed, Plan, plan};

/// M-cycles in one frame, for turning a load limit in frames into [`LoadGroup::cycle_limit`].
pub const CYCLES_PER_FRAME: u64 = 17_556;
