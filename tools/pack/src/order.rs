//! Orders of tiles and cell values that pack better.

use crate::asset::{Tile, differing_pixels};
use crate::{Codec, Kind};

/// The indices of 2bpp tiles in an order that packs no worse than the given one: `order[new] == old`.
pub fn order_tiles(tiles: &[u8]) -> Vec<usize> {
    let tiles: &[Tile] = tiles.as_chunks().0;
    let given = (0..tiles.len()).collect();
    let chains = [(1, 0), (1, 4), (1, 16), (0, 1)].map(|(likeness, seam)| {
        chain(tiles, |last, next| likeness * differing_pixels(last, next) + seam * seam_breaks(last, next))
    });
    let packed_size = |order: &Vec<usize>| {
        let bytes: Vec<u8> = order.iter().flat_map(|&index| tiles[index]).collect();
        Codec::Tiles.encode(Kind::Tiles, &bytes, None).map(|stream| stream.len())
    };
    [given].into_iter().chain(chains).min_by_key(packed_size).unwrap_or_default()
}

/// The order in which each tile is the nearest of those left to the one before.
fn chain(tiles: &[Tile], distance: impl Fn(&Tile, &Tile) -> u32) -> Vec<usize> {
    let mut left: Vec<usize> = (0..tiles.len()).collect();
    let mut order = Vec::with_capacity(left.len());
    let mut last = &Tile::default();
    while let Some(nearest) = (0..left.len()).min_by_key(|&at| distance(last, &tiles[left[at]])) {
        last = &tiles[left[nearest]];
        order.push(left.remove(nearest));
    }
    order
}

/// In how many rows the colour changes where one tile meets the next, which the model reads across.
fn seam_breaks(left: &Tile, right: &Tile) -> u32 {
    differing_pixels(&left.map(|byte| byte & 1), &right.map(|byte| byte >> 7))
}

/// The values in maps that share one set of tiles or metatiles, in the numbering that packs best:
/// `order[new] == old`. Values that no map uses are left out.
pub fn order_cells<T: Copy + Ord>(maps: &[&[T]]) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    maps.iter().flat_map(|map| map.iter().copied()).filter(|&cell| seen.insert(cell)).collect()
}
