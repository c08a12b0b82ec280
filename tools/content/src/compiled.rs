//! What the build gets back.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cartwright_base::{Diagnostics, Place, SourceFile};
use cartwright_pack::{Asset, LoadGroup};

use crate::Outline;

#[derive(Debug, Default)]
pub struct Content {
    /// An asset's index is its id.
    pub assets: Vec<SourcedAsset>,
    pub load_groups: Vec<LoadGroup>,
    /// Each entry, such as `TEXT`, becomes `DEF USE_TEXT EQU 0` or `1` near the top of `game.inc`.
    pub modules: BTreeMap<&'static str, bool>,
    /// The rest of `game.inc`. It may use the `ASSET_*` and `USE_*` constants.
    pub include: String,
    /// More files for the generated folder, by name. Those named `*.asm` are assembled.
    pub generated: BTreeMap<String, Vec<u8>>,
    /// The number of distinct screens.
    pub screens: usize,
    pub vram: Vec<VramUse>,
    /// What the project declares but nothing refers to, such as ``sprite `bat` ``.
    pub left_out: Vec<String>,
    /// Files of the project, such as the lock file, to write back if the build succeeds.
    pub updated_sources: Vec<SourceFile>,
    pub outline: Outline,
    pub warnings: Diagnostics,
}

/// An asset, and what the budget needs to explain its cost.
#[derive(Debug)]
pub struct SourcedAsset {
    pub asset: Asset,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// For tiles: an entry for each, in the asset's order. May be empty.
    pub tiles: Vec<TileOrigin>,
    /// For a map: the width and height of one screen, in cells.
    pub screen: Option<(usize, usize)>,
}

impl SourcedAsset {
    pub fn new(asset: Asset, sources: Vec<PathBuf>) -> Self {
        Self { asset, sources, tiles: Vec::new(), screen: None }
    }
}

#[derive(Clone, Debug)]
pub struct TileOrigin {
    /// Where an artist finds it.
    pub place: Place,
    /// How many times maps or frames show it.
    pub uses: usize,
}

/// The tiles that are in VRAM at once, as in one area.
#[derive(Clone, Debug)]
pub struct VramUse {
    pub name: String,
    pub tiles: usize,
}
