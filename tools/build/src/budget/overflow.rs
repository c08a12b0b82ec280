//! The errors for a game that does not fit.

use cartwright_base::Diagnostic;

use super::Budget;
use super::savings::Saving;
use super::text::{Align, amount, changes, few_of, number, table};
use crate::ROM_SIZE;

const MOST_LISTED: usize = 8;

/// `missing` bytes must go for the rest to fit in the ROM.
pub(crate) fn too_large(budget: &Budget, missing: usize, savings: &[Saving]) -> Diagnostic {
    let (over, used, size) = (amount(missing, "byte"), number(budget.used), number(ROM_SIZE));
    let mut error = Diagnostic::error(match budget.excess() {
        Some(_) => format!("the game is {over} too large: it needs {used}, and the ROM holds {size}"),
        None => format!("the game is at least {over} too large, as some of the free bytes lie in small gaps"),
    });
    let grown = || budget.changes.iter().filter(|change| change.growth > 0).take(MOST_LISTED);
    if budget.changes_are_new && grown().next().is_some() {
        error = error.note(format!("grown since the last good build:\n{}", changes(grown()).trim_end()));
    }
    let mut items: Vec<_> = budget.items.iter().collect();
    items.sort_by_key(|item| std::cmp::Reverse(item.bytes));
    let rows = items
        .iter()
        .take(MOST_LISTED)
        .map(|item| [number(item.bytes), item.name.clone(), few_of(&item.sources)]);
    let largest = table([Align::Right, Align::Left, Align::Left], rows);
    error = error.note(format!("the largest items:\n{}", largest.trim_end()));

    for saving in savings.iter().take(MOST_LISTED) {
        error = error.help(format!("to save about {}, {}", amount(saving.bytes, "byte"), saving.advice));
    }
    if savings.iter().take(MOST_LISTED).map(|saving| saving.bytes).sum::<usize>() < missing {
        error = error.help("remove or shrink one of the largest items");
    }
    error
}

pub(crate) fn ram_overflows(budget: &Budget) -> impl Iterator<Item = Diagnostic> {
    let memories = [
        ("WRAM", &budget.wram, "shrink a buffer, or let those never used together share a `SECTION UNION`"),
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
