//! Orders of tiles and cell values that pack better.

use crate::asset::TILE_BYTES;

/// The indices of 2bpp tiles in an order that packs better: `order[new] == old`.
pub fn order_tiles(tiles: &[u8]) -> Vec<usize> {
    let tiles: Vec<&[u8]> = tiles.chunks_exact(TILE_BYTES).collect();
    let mut left: Vec<usize> = (0..tiles.len()).collect();
    let mut order = Vec::with_capacity(left.len());
    let mut last: &[u8] = &[0; TILE_BYTES];
    while let Some(nearest) = (0..left.len()).min_by_key(|&at| differing_pixels(last, tiles[left[at]])) {
        last = tiles[left[nearest]];
        order.push(left.remove(nearest));
    }
    order
}

pub(crate) fn differing_pixels(a: &[u8], b: &[u8]) -> u32 {
    let rows = a.chunks_exact(2).zip(b.chunks_exact(2));
    rows.map(|(a, b)| ((a[0] ^ b[0]) | (a[1] ^ b[1])).count_ones()).sum()
}

/// The values in maps that share one set of tiles or metatiles, in the numbering that packs best:
/// `order[new] == old`. Values that no map uses are left out.
pub fn order_cells<T: Copy + Ord>(maps: &[&[T]]) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    maps.iter().flat_map(|map| map.iter().copied()).filter(|&cell| seen.insert(cell)).collect()
}
