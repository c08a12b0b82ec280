//! Sharing a border's colours out among its three palettes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::Rgba;

pub(crate) const PALETTES: usize = 3;
/// Besides the transparent one.
pub(crate) const PALETTE_COLOURS: usize = 15;
/// Steps of the search, which is exhaustive for all but contrived art.
const STEPS: u32 = 20_000;

/// One bit for each of a border's colours.
type Set = u64;
type Bins = [Set; PALETTES];

/// Palettes in which each tile finds all of its colours, if there are such. If not, they serve as many tiles as a
/// single pass can. `colours` are those of all the tiles, no more than the palettes hold, and keep their order.
pub(crate) fn choose(colours: &[Rgba], tiles: &[Vec<Rgba>]) -> [Vec<Rgba>; PALETTES] {
    let numbered = || colours.iter().zip(0..);
    let set_of = |tile: &Vec<Rgba>| {
        numbered().filter(|(colour, _)| tile.contains(colour)).fold(0, |set, (_, bit)| set | 1 << bit)
    };
    let used: Vec<Set> = tiles.iter().map(set_of).collect();
    let mut sets = Vec::from_iter(BTreeSet::from_iter(used.iter().copied()));
    let bins = search(&sets, [0; PALETTES], &mut { STEPS }).unwrap_or_else(|| {
        // The commonest go first, so that the errors point at the strays.
        sets.sort_by_cached_key(|&set| Reverse(used.iter().filter(|&&tile| tile == set).count()));
        sets.iter().fold([0; PALETTES], |bins, &set| ways_to_add(set, bins).first().copied().unwrap_or(bins))
    });
    bins.map(|bin| numbered().filter(|(_, bit)| bin >> bit & 1 == 1).map(|(&colour, _)| colour).collect())
}

/// Depth-first, always on the set that has the fewest ways left.
fn search(sets: &[Set], bins: Bins, steps: &mut u32) -> Option<Bins> {
    let left: Vec<_> = sets.iter().copied().filter(|set| bins.iter().all(|bin| set & !bin != 0)).collect();
    let urgency =
        |&&set: &&Set| (bins.iter().filter(|&&bin| fits(bin | set)).count(), Reverse(set.count_ones()));
    let Some(&next) = left.iter().min_by_key(urgency) else { return Some(bins) };
    *steps = steps.checked_sub(1)?;
    ways_to_add(next, bins).into_iter().find_map(|bins| search(&left, bins, steps))
}

fn fits(set: Set) -> bool {
    set.count_ones() as usize <= PALETTE_COLOURS
}

/// The way that adds the fewest colours is first.
fn ways_to_add(set: Set, bins: Bins) -> Vec<Bins> {
    let is_new = |index: usize| !bins[..index].contains(&bins[index]);
    let mut roomy: Vec<_> = (0..PALETTES).filter(|&index| is_new(index) && fits(bins[index] | set)).collect();
    roomy.sort_by_key(|&index| (set & !bins[index]).count_ones());
    let add = |index: usize| {
        let mut bins = bins;
        bins[index] |= set;
        bins
    };
    roomy.into_iter().map(add).collect()
}
