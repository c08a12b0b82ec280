//! The room that code takes in each bank, and so what it leaves for data.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cartwright_base::Diagnostic;
use cartwright_interface::mapper::{HOME_BANK, MAPPED_BANK_NUMBER, MAPPER_BANK_SIZE, UNUSED_BANK};
use cartwright_object::{Object, Section, SectionType};

use crate::manifest::RomSize;

/// What a bank has for code, before its number.
const ROMX_ROOM: usize = MAPPED_BANK_NUMBER - MAPPER_BANK_SIZE;

/// Some sections of ROM. The linker fills a bank from its start, so they end by [`end`](Self::end).
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub bytes: usize,
    /// Counted from the start of the bank.
    fixed_end: usize,
    /// With the most that alignment can skip.
    floating: usize,
}

impl Extent {
    fn of(section: &Section, is_banked: bool) -> Self {
        let start = if is_banked && section.kind == SectionType::Romx { MAPPER_BANK_SIZE } else { 0 };
        let (bytes, skipped) = (section.size as usize, (1_usize << section.align_bits.min(14)) - 1);
        match section.address {
            Some(address) => {
                Self { bytes, fixed_end: (address as usize + bytes).saturating_sub(start), floating: 0 }
            }
            None => Self { bytes, fixed_end: 0, floating: bytes + skipped },
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            bytes: self.bytes + other.bytes,
            fixed_end: self.fixed_end.max(other.fixed_end),
            floating: self.floating + other.floating,
        }
    }

    pub fn end(self) -> usize {
        self.fixed_end + self.floating
    }
}

/// Gives a bank to each `ROMX` section that names none, and returns the code of each of the first banks. All of a ROM of
/// 32 KB counts as one bank.
///
/// The home bank is taken last, so that the game's tables find room there. Sections that do not fit get banks that the
/// cartridge lacks, for saying by how much.
pub(crate) fn give_banks(objects: &mut [Object], size: RomSize) -> Result<Vec<Extent>, Diagnostic> {
    let is_banked = size.is_banked();
    let is_far = |section: &Section| is_banked && section.kind == SectionType::Romx;
    // The fragments of a section go together.
    let (mut banks, mut far) = (vec![Extent::default()], BTreeMap::<String, (Extent, Option<usize>)>::new());
    for section in objects.iter().flat_map(|object| &object.sections).filter(|section| section.kind.is_rom())
    {
        if is_far(section) {
            let (extent, bank) = far.entry(section.name.clone()).or_default();
            (*extent, *bank) =
                (extent.and(Extent::of(section, true)), bank.or(section.bank.map(|bank| bank as usize)));
        } else {
            banks[0] = banks[0].and(Extent::of(section, is_banked));
        }
    }

    let mut waiting: Vec<_> = far.iter_mut().collect();
    waiting.sort_by_key(|(_, (extent, bank))| Reverse((bank.is_some(), extent.fixed_end > 0, extent.bytes)));
    for (name, (extent, bank)) in waiting {
        check(name, *extent, *bank, size)?;
        let has_room = |&bank: &usize| {
            let others = banks.get(bank).filter(|others| others.bytes > 0);
            bank != UNUSED_BANK
                && others.is_none_or(|others| extent.fixed_end == 0 && others.and(*extent).end() <= ROMX_ROOM)
        };
        let in_turn = (HOME_BANK + 1..size.mapper_banks()).chain([HOME_BANK]).chain(size.mapper_banks()..);
        let chosen =
            *bank.get_or_insert_with(|| in_turn.into_iter().find(has_room).expect("some bank is empty"));
        banks.resize(banks.len().max(chosen + 1), Extent::default());
        banks[chosen] = banks[chosen].and(*extent);
    }
    for section in
        objects.iter_mut().flat_map(|object| &mut object.sections).filter(|section| is_far(section))
    {
        section.bank = section.bank.or(far[&section.name].1.map(|bank| bank as u32));
    }
    Ok(banks)
}

fn check(name: &str, extent: Extent, bank: Option<usize>, size: RomSize) -> Result<(), Diagnostic> {
    // With `auto`, 4 MB is tried first, and its failure must lead on to 8 MB.
    if let Some(bank) = bank.filter(|&bank| bank >= size.mapper_banks() && size != RomSize::FOUR_MEGABYTES) {
        let last = size.mapper_banks() - 1;
        let message =
            format!("section \"{name}\" asks for bank {bank}, but the last of a {size} cartridge is {last}");
        return Err(Diagnostic::error(message).help("remove `BANK[...]`, and the build chooses one"));
    }
    if extent.bytes.max(extent.fixed_end) > ROMX_ROOM {
        let message = format!("section \"{name}\" does not fit the {ROMX_ROOM} bytes that a bank has for it");
        return Err(Diagnostic::error(message)
            .note("the last two bytes of each bank hold its number")
            .help("split the section in two"));
    }
    if bank == Some(UNUSED_BANK) {
        let message =
            format!("section \"{name}\" asks for bank {UNUSED_BANK}, which an interrupt cannot safely leave");
        return Err(Diagnostic::error(message).help("remove `BANK[...]`, and the build chooses one"));
    }
    Ok(())
}
