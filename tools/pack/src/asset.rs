//! What the packer is given.

use cartwright_base::Diagnostic;

pub(crate) const TILE_BYTES: usize = 16;
pub(crate) const WIDEST_MAP: usize = 256;
/// Enough for a map of 256 by 256 cells.
pub(crate) const LARGEST_ASSET: usize = 65_536;

pub(crate) type Tile = [u8; TILE_BYTES];

pub(crate) fn differing_pixels(a: &Tile, b: &Tile) -> u32 {
    const LOW_PLANE: u128 = u128::MAX / 0xFFFF * 0xFF;
    let differences = u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b);
    ((differences | differences >> 8) & LOW_PLANE).count_ones()
}

/// What an asset's bytes mean, and so how the engine reaches them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// 2bpp tiles, for `Asset_Unpack`.
    Tiles,
    /// One byte a cell, row after row, for `Asset_Unpack`.
    Map { width: usize },
    /// Anything else for `Asset_Unpack`.
    Bytes,
    /// A table that is read in place through `Asset_Find`. No record straddles two banks.
    Records { size: usize },
    /// Bytes that are read in place through `Asset_Find`, such as bytecode or a song.
    Stream,
    /// Lines of glyph codes, each ended by a 0, for `Line_Open`. A game has at most one such asset.
    Lines,
}

impl Kind {
    /// Whether `Asset_Unpack` reads it.
    pub fn is_unpacked(self) -> bool {
        matches!(self, Self::Tiles | Self::Map { .. } | Self::Bytes)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// `cave/tiles` gets the constant `ASSET_CAVE_TILES`.
    pub name: String,
    pub kind: Kind,
    pub bytes: Vec<u8>,
}

/// Assets that are unpacked together, as on entering an area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadGroup {
    pub name: String,
    /// Indices into the list of assets.
    pub assets: Vec<usize>,
    pub cycle_limit: u64,
}

impl Asset {
    pub fn new(name: impl Into<String>, kind: Kind, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), kind, bytes: bytes.into() }
    }

    /// The name of the constant that holds this asset's id.
    pub fn constant(&self) -> String {
        let letter = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '_' };
        "ASSET_".chars().chain(self.name.chars().map(letter)).collect()
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let length = self.bytes.len();
        let (fault, remedy) = match self.kind {
            _ if length > LARGEST_ASSET => {
                (format!("has {length} bytes, but an asset holds at most {LARGEST_ASSET}"), "split it in two")
            }
            Kind::Tiles if !length.is_multiple_of(TILE_BYTES) => (
                format!("has {length} bytes, which is not a whole number of {TILE_BYTES}-byte tiles"),
                "give 2bpp tiles, or pack it as bytes",
            ),
            Kind::Map { width } if !(1..=WIDEST_MAP).contains(&width) => (
                format!("is {width} cells wide, but a map is 1 to {WIDEST_MAP} wide"),
                "correct the width, or split the map",
            ),
            Kind::Map { width } if !length.is_multiple_of(width) => (
                format!("has {length} cells, which is not a whole number of rows of {width}"),
                "correct the width",
            ),
            Kind::Records { size } if !length.is_multiple_of(size) => (
                format!("has {length} bytes, which is not a whole number of {size}-byte records"),
                "correct the record size",
            ),
            Kind::Lines if self.bytes.last().is_some_and(|&last| last != 0) => {
                ("has a last line with no end".to_owned(), "end every line with a 0")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::error(format!("`{}` {fault}", self.name)).help(remedy))
    }
}
