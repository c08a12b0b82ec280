//! Placing data in the 16 KB banks of a mapper.
//!
//! In each, data runs down from the end as it does in a ROM of 32 KB, and code runs up from the start.

use std::cmp::Reverse;

use cartwright_base::Diagnostic;
use cartwright_interface::mapper::{
    HOME_BANK, LARGEST_MAPPED_ASSET, LOW_BANKS, MAPPED_BANK_NUMBER, MAPPER_BANK_SIZE, UNUSED_BANK,
};

use crate::layout::Piece;

/// A stream that is longer than a bank fills each up to its number.
pub(crate) const STREAM_BYTES_IN_A_BANK: usize = MAPPED_BANK_NUMBER - MAPPER_BANK_SIZE;

/// What a cartridge with a mapper has room for, and what should lie where.
#[derive(Clone, Debug, Default)]
pub struct MapperRoom {
    /// For each of the first banks, the bytes at its start that code takes.
    pub code: Vec<usize>,
    /// The assets that go in the home bank or bank 0 for as long as they fit, the most deserving first.
    pub near: Vec<usize>,
    /// The assets whose bank's number must fit a byte.
    pub low: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Bank {
    /// The bytes that are taken at its start, and at its end.
    floor: usize,
    depth: usize,
}

impl Bank {
    const EMPTY: Self = Self { floor: 0, depth: MAPPER_BANK_SIZE - LARGEST_MAPPED_ASSET };

    const FULL: Self = Self { floor: MAPPER_BANK_SIZE, ..Self::EMPTY };

    /// The piece's offset in the bank, if there is room.
    fn take(&mut self, piece: &Piece, bank_size: usize) -> Option<usize> {
        let fits = |depth: &usize| self.floor + depth <= MAPPER_BANK_SIZE;
        let least = Some(self.depth + piece.length).filter(fits)?;
        self.depth = Some(least + piece.gap(self.depth, bank_size)?).filter(fits)?;
        Some(MAPPER_BANK_SIZE - self.depth)
    }
}

/// The offset in the ROM of each piece, in as many banks as that takes. `directory` bytes end bank 0.
pub(crate) fn place(
    pieces: &[Piece],
    directory: usize,
    bank_size: usize,
    room: &MapperRoom,
) -> Result<Vec<usize>, Diagnostic> {
    let mut banks = vec![Bank::EMPTY; room.code.len().max(HOME_BANK + 1)];
    banks.iter_mut().zip(&room.code).for_each(|(bank, &code)| bank.floor = code);
    banks[0].depth = directory;
    banks.get_mut(UNUSED_BANK).into_iter().for_each(|bank| *bank = Bank::FULL);

    let mut offsets = vec![None; pieces.len()];
    for &index in &room.near {
        offsets[index] = [HOME_BANK, 0]
            .into_iter()
            .find_map(|bank| Some(bank * MAPPER_BANK_SIZE + banks[bank].take(&pieces[index], bank_size)?));
    }
    let mut is_low = vec![false; pieces.len()];
    room.low.iter().for_each(|&index| is_low[index] = true);
    let mut waiting: Vec<_> = (0..pieces.len()).filter(|&index| offsets[index].is_none()).collect();
    waiting.sort_by_key(|&index| Reverse((is_low[index], pieces[index].length)));
    for index in waiting {
        let offset = first_fit(&mut banks, &pieces[index], bank_size)?;
        if is_low[index] && offset >= LOW_BANKS * MAPPER_BANK_SIZE {
            return Err(Diagnostic::error("the scripts must lie in the first 4 MB, but that is full")
                .help("let the build choose the banks of your `ROMX` sections, or make them smaller"));
        }
        offsets[index] = Some(offset);
    }
    Ok(offsets.into_iter().flatten().collect())
}

fn first_fit(banks: &mut Vec<Bank>, piece: &Piece, bank_size: usize) -> Result<usize, Diagnostic> {
    if piece.length > LARGEST_MAPPED_ASSET {
        let start = make_way(banks, piece.length.div_ceil(STREAM_BYTES_IN_A_BANK));
        let parts = (0..piece.length).step_by(STREAM_BYTES_IN_A_BANK);
        let floors = parts.map(|start| (piece.length - start).min(STREAM_BYTES_IN_A_BANK));
        banks.extend(floors.map(|floor| Bank { floor, ..Bank::EMPTY }));
        return Ok(start);
    }
    let mut starts = banks.iter_mut().zip((0..).step_by(MAPPER_BANK_SIZE));
    if let Some(offset) = starts.find_map(|(bank, start)| Some(start + bank.take(piece, bank_size)?)) {
        return Ok(offset);
    }
    let mut bank = Bank::EMPTY;
    let offset = bank.take(piece, bank_size).ok_or_else(|| {
        Diagnostic::error(format!("the records of `{}` cannot be laid out in one 16 KB bank", piece.name))
            .help("split the table, or change `bank_size`")
    })?;
    let start = make_way(banks, 1);
    banks.push(bank);
    Ok(start + offset)
}

/// Sees that this many new banks can follow each other, and returns the offset at which they start.
fn make_way(banks: &mut Vec<Bank>, count: usize) -> usize {
    if (banks.len()..banks.len() + count).contains(&UNUSED_BANK) {
        banks.resize(UNUSED_BANK, Bank::EMPTY);
        banks.push(Bank::FULL);
    }
    banks.len() * MAPPER_BANK_SIZE
}
