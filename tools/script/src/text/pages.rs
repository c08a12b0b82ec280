//! Pages of texts, for a game that has more than a byte can number or a bank can hold. Each is packed alone.

use cartwright_interface::mapper::LARGEST_MAPPED_ASSET;
use cartwright_interface::wide::PAGE_ENTRIES;

use super::order;
use crate::Scale;

/// In one page.
pub(super) const MOST_LINES: usize = PAGE_ENTRIES;
pub(super) const MOST_PAGES: usize = 256;
/// The rest of a bank is for the codec's table, and for the empty texts that reordering may add.
const PAGE_BYTES: usize = LARGEST_MAPPED_ASSET - 3 * MOST_LINES;
pub(super) const LONGEST_LINE: usize = PAGE_BYTES - 1;

/// `lengths` are those of the texts.
pub(super) fn are_needed(lengths: impl ExactSizeIterator<Item = usize>, scale: Scale) -> bool {
    lengths.len() > MOST_LINES || (scale.is_banked && starts(lengths).count() > 1)
}

/// The index of the first text of each page.
pub(super) fn starts(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let (mut lines, mut bytes) = (MOST_LINES, 0);
    lengths.enumerate().filter_map(move |(index, length)| {
        let is_first = lines == MOST_LINES || bytes + length + 1 > PAGE_BYTES;
        (lines, bytes) = if is_first { (1, length + 1) } else { (lines + 1, bytes + length + 1) };
        is_first.then_some(index)
    })
}

pub(super) fn fill<T: Clone>(mut lines: Vec<Vec<T>>) -> Vec<Vec<Vec<T>>> {
    let starts: Vec<_> = starts(lines.iter().map(Vec::len)).collect();
    let mut pages: Vec<_> = starts.iter().rev().map(|&start| lines.split_off(start)).collect();
    pages.reverse();
    pages.into_iter().map(|page| order::quick_to_open(&page).unwrap_or(page)).collect()
}
