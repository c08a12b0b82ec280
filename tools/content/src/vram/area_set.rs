//! A set of the areas that are in the ROM.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AreaSet(u128);

impl AreaSet {
    /// Each area takes at least two of the 255 assets, so the directory is full before this set is.
    pub const CAPACITY: usize = 128;

    pub fn only(area: usize) -> Self {
        Self(1 << area)
    }

    pub fn contains(self, area: usize) -> bool {
        self.0 >> area & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let area = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(area)
        })
    }
}

impl FromIterator<usize> for AreaSet {
    fn from_iter<I: IntoIterator<Item = usize>>(areas: I) -> Self {
        areas.into_iter().map(Self::only).fold(Self(0), BitOr::bitor)
    }
}

impl BitOr for AreaSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for AreaSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for AreaSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for AreaSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
