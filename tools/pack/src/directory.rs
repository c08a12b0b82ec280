//! The directory, which runs down from the end of `ROM0` and gives each asset's place.
//!
//! It has an entry for each id below 256, and then one for each further page of ids. A page is placed as an asset is,
//! and its entries run upwards.

use cartwright_interface::mapper::{BANKED_ENTRY_SIZE, HOME_BANK, MAPPER_BANK_SIZE};
use cartwright_interface::wide::PAGE_ENTRIES;

pub(crate) const FLAT_ENTRY_SIZE: usize = 2;
/// As many pages as a byte can number.
pub(crate) const MOST_ENTRIES: usize = PAGE_ENTRIES * PAGE_ENTRIES;

#[derive(Clone, Copy)]
pub(crate) struct Directory {
    pub entries: usize,
    pub is_banked: bool,
}

impl Directory {
    fn entry_size(self) -> usize {
        if self.is_banked { BANKED_ENTRY_SIZE } else { FLAT_ENTRY_SIZE }
    }

    pub fn has_pages(self) -> bool {
        self.entries > PAGE_ENTRIES
    }

    /// The bytes of each page.
    pub fn page_sizes(self) -> impl Iterator<Item = usize> {
        let firsts = (PAGE_ENTRIES..self.entries).step_by(PAGE_ENTRIES);
        firsts.map(move |first| (self.entries - first).min(PAGE_ENTRIES) * self.entry_size())
    }

    /// Of the part at the end of `ROM0`.
    pub fn fixed_size(self) -> usize {
        (self.entries.min(PAGE_ENTRIES) + self.page_sizes().count()) * self.entry_size()
    }

    pub fn size(self) -> usize {
        self.fixed_size() + self.page_sizes().sum::<usize>()
    }

    /// The fixed part and the pages, from the offsets in the ROM of the assets and then of the pages.
    pub fn encode(self, offsets: &[usize]) -> (Vec<u8>, Vec<Vec<u8>>) {
        let entry = |&offset: &usize| {
            let (bank, within) = (offset / MAPPER_BANK_SIZE, offset % MAPPER_BANK_SIZE);
            match (self.is_banked, bank) {
                (false, _) => (offset as u16).to_le_bytes().to_vec(),
                (true, 0) => [(HOME_BANK as u16).to_be_bytes(), (within as u16).to_le_bytes()].concat(),
                _ => {
                    [(bank as u16).to_be_bytes(), ((MAPPER_BANK_SIZE + within) as u16).to_le_bytes()].concat()
                }
            }
        };
        let (assets, pages) = offsets.split_at(self.entries);
        let (narrow, wide) = assets.split_at(self.entries.min(PAGE_ENTRIES));
        let fixed = narrow.iter().chain(pages).rev().flat_map(entry).collect();
        (fixed, wide.chunks(PAGE_ENTRIES).map(|page| page.iter().flat_map(entry).collect()).collect())
    }
}
