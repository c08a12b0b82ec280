//! What the symbols of a ROM over 32 KB say about its banks: which bytes are pointers, and which are assets.

use std::collections::HashMap;
use std::ops::Range;

use cartwright_interface::mapper::{BANKED_ENTRY_SIZE, MAPPER_BANK_SIZE};
use cartwright_interface::wide::PAGE_ENTRIES;
use cartwright_pack::DATA_LABELS;

use crate::Address;
use crate::symbols::Symbols;

pub const BANK_SIZE: usize = MAPPER_BANK_SIZE;
/// The addresses that show the mapped bank.
pub const SWITCHED: Range<u16> = BANK_SIZE as u16..2 * BANK_SIZE as u16;
/// The engine's routine behind `far_call`. A call to it is followed by an address and a bank, as two words.
pub const FAR_CALL: &str = "Bank_Call";

/// Marks a byte as the high byte of an address in one bank.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub bank: u16,
    pub kind: PointerKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointerKind {
    Label,
    /// A number that equals the address of a label, and may have nothing to do with it.
    Guess,
    Asset,
    Return,
    Interrupted,
}

#[derive(Debug, Default)]
pub struct Banking {
    /// By bank and offset. The list of a bank with no pointers is empty.
    pointers: Vec<Vec<Option<Pointer>>>,
    /// Where in the file each asset begins, in order, with its id. Pages of the directory have no id.
    assets: Vec<(usize, Option<usize>)>,
    /// The parts of the file that hold no code, in order.
    data: Vec<Range<usize>>,
    /// The banks that have a label at each address. Empty if the `.sym` file lists the pointers.
    labelled: HashMap<u16, Vec<u16>>,
}

impl Banking {
    /// `text` is the `.sym` file, to which Cartwright's build adds `; pointer` and `; data` comments.
    pub fn new(rom: &[u8], symbols: &Symbols, text: &str) -> Self {
        let mut banking = Self { pointers: vec![vec![]; rom.len().div_ceil(BANK_SIZE)], ..Self::default() };
        let mut lists_pointers = false;
        for comment in text.lines().filter_map(|line| line.strip_prefix("; ")) {
            lists_pointers |= comment.starts_with("pointer");
            match parse_comment(comment) {
                Some(("pointer", at, bank)) => banking.mark(at, Pointer { bank, kind: PointerKind::Label }),
                Some(("data", at, length)) => banking.data.push(at..at + usize::from(length)),
                _ => {}
            }
        }
        let number = |name| usize::try_from(symbols.get(name)?.number).ok();
        let [_, directory] = DATA_LABELS;
        if let Some(start) = number(directory).filter(|&start| start < BANK_SIZE) {
            if !banking.data.iter().any(|data| data.contains(&start)) {
                banking.data.push(start..BANK_SIZE);
            }
            banking.read_directory(rom, start, number("PACK_ENTRY_COUNT").unwrap_or(0));
        } else if !lists_pointers {
            // A round address, such as `$4000`, is as often written as a number.
            for label in symbols.addresses().filter(|label| label.offset % 0x1000 != 0) {
                if let (Some(bank @ 1..), true) = (label.bank, SWITCHED.contains(&label.offset)) {
                    let banks = banking.labelled.entry(label.offset).or_default();
                    banks.extend((!banks.contains(&bank)).then_some(bank));
                }
            }
        }
        banking.data.sort_by_key(|data| (data.start, data.end));
        banking.assets.sort_unstable();
        banking
    }

    /// The first page runs down from the end of bank 0 to `start`, and ends with an entry for each other page.
    fn read_directory(&mut self, rom: &[u8], start: usize, count: usize) {
        let mut entries =
            (1..=(BANK_SIZE - start) / BANKED_ENTRY_SIZE).map(|index| BANK_SIZE - BANKED_ENTRY_SIZE * index);
        for (id, entry) in (0..count.min(PAGE_ENTRIES)).zip(&mut entries) {
            self.read_entry(rom, entry, Some(id));
        }
        for (first, entry) in (PAGE_ENTRIES..count).step_by(PAGE_ENTRIES).zip(entries) {
            let Some(page) = self.read_entry(rom, entry, None) else { continue };
            for id in first..count.min(first + PAGE_ENTRIES) {
                self.read_entry(rom, page + BANKED_ENTRY_SIZE * (id - first), Some(id));
            }
        }
    }

    /// Returns where in the file the entry leads.
    fn read_entry(&mut self, rom: &[u8], entry: usize, id: Option<usize>) -> Option<usize> {
        let &[bank_high, bank_low, low, high] = rom.get(entry..)?.first_chunk()?;
        let (bank, offset) = (u16::from_be_bytes([bank_high, bank_low]), u16::from_le_bytes([low, high]));
        let at = Address { bank: Some(bank), offset }.in_rom()?;
        if SWITCHED.contains(&offset) {
            self.mark(entry + BANKED_ENTRY_SIZE - 1, Pointer { bank, kind: PointerKind::Asset });
            self.assets.push((at, id));
        }
        Some(at)
    }

    fn mark(&mut self, at: usize, pointer: Pointer) {
        if let Some(bank) = self.pointers.get_mut(at / BANK_SIZE) {
            bank.resize(BANK_SIZE, None);
            bank[at % BANK_SIZE] = Some(pointer);
        }
    }

    /// What the byte at an offset in the file points to.
    #[inline]
    pub fn pointer_at(&self, at: usize) -> Option<Pointer> {
        *self.pointers.get(at / BANK_SIZE)?.get(at % BANK_SIZE)?
    }

    /// The banks that a bare number may mean, where nothing better is known.
    pub fn banks_with_label_at(&self, address: u16) -> &[u16] {
        self.labelled.get(&address).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn is_data(&self, at: usize) -> bool {
        self.data[..self.data.partition_point(|data| data.start <= at)]
            .last()
            .is_some_and(|data| at < data.end)
    }

    /// The id of the asset that an offset in the file belongs to.
    pub fn asset_at(&self, at: usize) -> Option<usize> {
        self.assets[..self.assets.partition_point(|&(start, _)| start <= at)].last()?.1
    }
}

/// A word, a place in the file and a number, as in `pointer 00:1234 02`.
fn parse_comment(comment: &str) -> Option<(&str, usize, u16)> {
    let hex = |digits| u16::from_str_radix(digits, 16).ok();
    let mut words = comment.split_whitespace();
    let (word, (bank, offset)) = (words.next()?, words.next()?.split_once(':')?);
    let at = Address { bank: Some(hex(bank)?), offset: hex(offset)? }.in_rom()?;
    Some((word, at, hex(words.next()?)?))
}
