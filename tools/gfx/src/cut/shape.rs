//! The pixels of one object.

use super::ObjectSize;
use crate::{Flip, Tile};

/// Each row's low and high bit plane, leftmost pixel in bit 7. An 8x8 object leaves the lower half empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shape(pub [[u8; 2]; 16]);

impl Shape {
    pub fn opaque(&self, row: usize) -> u8 {
        self.0[row][0] | self.0[row][1]
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    pub fn flips(self, size: ObjectSize) -> [(Flip, Self); 4] {
        let mirrored = Self(self.0.map(|planes| planes.map(u8::reverse_bits)));
        let upended = |mut shape: Self| {
            shape.0[..size.height() as usize].reverse();
            shape
        };
        [(Flip::NONE, self), (Flip::X, mirrored), (Flip::Y, upended(self)), (Flip::BOTH, upended(mirrored))]
    }

    /// The same value for all four flips.
    pub fn canonical(self, size: ObjectSize) -> Self {
        self.flips(size).into_iter().map(|(_, shape)| shape).min().unwrap_or(self)
    }

    pub fn tiles(&self, size: ObjectSize) -> impl Iterator<Item = Tile> {
        self.0.as_flattened().as_chunks().0.iter().take(size.height() as usize / 8).copied().map(Tile)
    }
}
