//! The errors for a game that does not fit.

use std::cmp::Reverse;

use cartwright_base::Diagnostic;
use cartwright_interface::mapper::MAPPER_BANK_SIZE;
use cartwright_object::SectionType;

use super::Budget;
use super::savings::Saving;
use super::text::{Align, amount, changes, few_of, number, table};
use crate::manifest::RomSize;
use crate::stages::Layout;

const MOST_LISTED: usize = 8;
/// About what the code and the directory for banks take.
const MAPPING_BYTES: usize = 1024;

/// `missing` bytes must go for the rest to fit in the ROM.
pub(crate) fn too_large(budget: &Budget, missing: usize, savings: &[Saving]) -> Diagnostic {
    let (over, used, size) = (amount(missing, "byte"), number(budget.used), number(budget.size.bytes()));
    let mut error = Diagnostic::error(match budget.used > budget.size.bytes() {
        true => format!("the game is {over} too large: it needs {used}, and the ROM holds {size}"),
        false => format!(
            "the game is at least {over} too large, as some of the free bytes lie in small gaps: it has {used}, and the ROM holds {size}"
        ),
    });
    let grown = || budget.changes.iter().filter(|change| change.growth > 0).take(MOST_LISTED);
    if budget.changes_are_new && grown().next().is_some() {
        error = error.note(format!("grown since the last good build:\n{}", changes(grown()).trim_end()));
    }
    let mut items: Vec<_> = budget.items.iter().collect();
    items.sort_by_key(|item| Reverse(item.bytes));
    let rows = items
        .iter()
        .take(MOST_LISTED)
        .map(|item| [number(item.bytes), item.name.clone(), few_of(&item.sources)]);
    let largest = table([Align::Right, Align::Left, Align::Left], rows);
    error = error.note(format!("the largest items:\n{}", largest.trim_end()));

    error = match budget.size.doubled() {
        Some(next) => {
            let size =
                RomSize::holding(budget.used + MAPPING_BYTES).map_or(RomSize::LARGEST, |size| size.max(next));
            error.help(format!(
                "to use a larger cartridge, set `size = \"{size}\"` under `[cartridge]`, or `size = \"auto\"`"
            ))
        }
        None => error.note("8 MB is the limit: no Game Boy mapper can address more"),
    };
    for saving in savings.iter().take(MOST_LISTED) {
        error = error.help(format!("to save about {}, {}", amount(saving.bytes, "byte"), saving.advice));
    }
    if savings.iter().take(MOST_LISTED).map(|saving| saving.bytes).sum::<usize>() < missing {
        error = error.help("remove or shrink one of the largest items");
    }
    error
}

/// `directory` bytes of data end bank 0, and all other data can go elsewhere.
pub(crate) fn bank_0_overflow(layout: &Layout, directory: usize, size: RomSize) -> Option<Diagnostic> {
    let needed = layout.code.banks[0].bytes + directory;
    let over = needed.checked_sub(MAPPER_BANK_SIZE).filter(|&over| over > 0 && size.is_banked())?;
    let sections = layout.code.objects.iter().flat_map(|object| &object.sections);
    let mut own: Vec<_> = sections
        .filter(|section| section.kind == SectionType::Rom0 && !section.name.starts_with("engine/"))
        .collect();
    own.sort_by_key(|section| Reverse(section.size));
    let rows =
        own.iter().take(MOST_LISTED).map(|section| [number(section.size as usize), section.name.clone()]);
    let (over, limit) = (amount(over, "byte"), number(MAPPER_BANK_SIZE));
    Some(
        Diagnostic::error(format!("`ROM0` is {over} over its limit, which is {limit} in a larger cartridge"))
            .note(format!("your largest sections there:\n{}", table([Align::Right, Align::Left], rows).trim_end()))
            .help("change `ROM0` to `ROMX` for some of them. Scripts and hooks still reach those; your own code needs `far_call` and `far_read`"),
    )
}

pub(crate) fn ram_overflows<'a>(
    budget: &'a Budget,
    remedy_in_scripts: Option<&'a str>,
) -> impl Iterator<Item = Diagnostic> + 'a {
    let in_assembly = "shrink a buffer, or let those never used together share a `SECTION UNION`";
    let memories = [
        ("WRAM", &budget.wram, remedy_in_scripts.unwrap_or(in_assembly)),
        ("HRAM", &budget.hram, "move some variables to `WRAM0`"),
        ("SRAM", &budget.sram, "save less"),
    ];
    memories.into_iter().filter(|(_, memory, _)| memory.used > memory.size).map(|(name, memory, remedy)| {
        let (over, used, size) =
            (amount(memory.used - memory.size, "byte"), number(memory.used), number(memory.size));
        let rows = memory.items.iter().take(MOST_LISTED).map(|part| [number(part.bytes), part.name.clone()]);
        Diagnostic::error(format!(
            "{name} is {over} over its limit: the game needs {used}, and there are {size}"
        ))
        .note(format!("the largest users:\n{}", table([Align::Right, Align::Left], rows).trim_end()))
        .help(remedy)
    })
}
