//! A set of the areas that are in the ROM.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

const WORD_BITS: usize = u128::BITS as usize;

/// A bit for each area. Most games need only the first word, and so allocate nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AreaSet {
    first: u128,
    /// Never ends with 0.
    rest: Vec<u128>,
}

impl AreaSet {
    pub fn only(area: usize) -> Self {
        Self::from_iter([area])
    }

    pub fn insert(&mut self, area: usize) {
        let word = match (area / WORD_BITS).checked_sub(1) {
            None => &mut self.first,
            Some(index) => {
                self.rest.resize(self.rest.len().max(index + 1), 0);
                &mut self.rest[index]
            }
        };
        *word |= 1 << (area % WORD_BITS);
    }

    pub fn contains(&self, area: usize) -> bool {
        self.word(area / WORD_BITS) >> (area % WORD_BITS) & 1 == 1
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.first & other.first != 0 || self.rest.iter().zip(&other.rest).any(|(a, b)| a & b != 0)
    }

    pub fn len(&self) -> usize {
        self.rest.iter().fold(self.first.count_ones(), |count, word| count + word.count_ones()) as usize
    }

    pub fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..=self.rest.len()).flat_map(|index| {
            let mut word = self.word(index);
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
                word &= word - 1;
                Some(index * WORD_BITS + bit)
            })
        })
    }

    fn word(&self, index: usize) -> u128 {
        index.checked_sub(1).map_or(self.first, |index| self.rest.get(index).copied().unwrap_or(0))
    }

    fn combine(&self, other: &Self, how: fn(u128, u128) -> u128) -> Self {
        let words = 1..=self.rest.len().max(other.rest.len());
        let mut rest: Vec<_> = words.map(|index| how(self.word(index), other.word(index))).collect();
        while rest.pop_if(|word| *word == 0).is_some() {}
        Self { first: how(self.first, other.first), rest }
    }
}

impl FromIterator<usize> for AreaSet {
    fn from_iter<I: IntoIterator<Item = usize>>(areas: I) -> Self {
        let mut set = Self::default();
        areas.into_iter().for_each(|area| set.insert(area));
        set
    }
}

impl BitOr for &AreaSet {
    type Output = AreaSet;

    fn bitor(self, other: Self) -> AreaSet {
        self.combine(other, |a, b| a | b)
    }
}

impl BitOrAssign<&Self> for AreaSet {
    fn bitor_assign(&mut self, other: &Self) {
        *self = &*self | other;
    }
}

impl BitAnd for &AreaSet {
    type Output = AreaSet;

    fn bitand(self, other: Self) -> AreaSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for &AreaSet {
    type Output = AreaSet;

    fn sub(self, other: Self) -> AreaSet {
        self.combine(other, |a, b| a & !b)
    }
}

#[cfg(test)]
mod tests {
    use super::AreaSet;

    #[test]
    fn sets_of_many_areas_combine_and_compare() {
        let (a, b) = (AreaSet::from_iter([3, 127, 128, 900]), AreaSet::from_iter([128, 900, 3000]));
        assert_eq!(Vec::from_iter((&a & &b).iter()), [128, 900]);
        assert_eq!((&a | &b).len(), 5);
        assert_eq!(&a - &b, AreaSet::from_iter([3, 127]));
        assert!(a.meets(&b) && b.contains(3000) && !a.contains(3000) && (&b - &b).is_empty());
    }
}
