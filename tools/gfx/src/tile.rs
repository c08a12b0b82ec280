//! 8x8 tiles in the console's 2bpp form.

use rustc_hash::FxHashMap;

use crate::Flip;

/// Eight rows of two bytes: the low bit of each pixel, then the high bit, leftmost pixel in bit 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile(pub [u8; 16]);

impl Tile {
    /// In how many pixels two tiles differ.
    #[doc(hidden)]
    pub fn pixels_apart(self, other: Self) -> u32 {
        const LOW_PLANES: u128 = u128::MAX / 0xFFFF * 0xFF;
        let differing = u128::from_le_bytes(self.0) ^ u128::from_le_bytes(other.0);
        ((differing | differing >> 8) & LOW_PLANES).count_ones()
    }

    /// `pixel` gives a colour number from 0 to 3.
    pub fn from_fn(mut pixel: impl FnMut(u32, u32) -> u8) -> Self {
        let mut bytes = [0; 16];
        for (y, [low, high]) in (0..).zip(bytes.as_chunks_mut().0) {
            for x in 0..8 {
                let number = pixel(x, y);
                *low = *low << 1 | number & 1;
                *high = *high << 1 | number >> 1 & 1;
            }
        }
        Self(bytes)
    }

    /// The colour number, from 0 to 3, of a pixel.
    pub fn get(&self, x: u32, y: u32) -> u8 {
        let bit = |plane: u32| self.0[(2 * y + plane) as usize] >> (7 - x) & 1;
        bit(0) | bit(1) << 1
    }

    #[must_use]
    pub fn flipped(mut self, flip: Flip) -> Self {
        if flip.x {
            self.0 = self.0.map(u8::reverse_bits);
        }
        if flip.y {
            self.0.as_chunks_mut::<2>().0.reverse();
        }
        self
    }
}

/// Tiles without duplicates, in the order of their first use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    numbers: FxHashMap<Tile, usize>,
}

impl TileSet {
    pub fn new() -> Self {
        Self::default()
    }

    /// The tile's number, after adding it if it is new.
    pub fn insert(&mut self, tile: Tile) -> usize {
        *self.numbers.entry(tile).or_insert_with(|| {
            self.tiles.push(tile);
            self.tiles.len() - 1
        })
    }

    /// 16 bytes a tile, as VRAM holds them.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.tiles.iter().flat_map(|tile| tile.0).collect()
    }
}

impl std::ops::Deref for TileSet {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        &self.tiles
    }
}
