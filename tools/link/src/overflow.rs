//! Saying by how much a section does not fit, and what takes the room.

use std::cmp::Reverse;

use cartwright_base::Diagnostic;
use cartwright_object::SectionType;

use crate::program::Program;
use crate::report::Report;
use crate::{LinkOptions, SectionSize};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overflow {
    pub kind: SectionType,
    /// By how much the sections exceed the room or, if it is gaps that are too small, the largest gap.
    pub missing: u32,
    /// Every section that competes for that room, largest first.
    pub sections: Vec<SectionSize>,
}

const MOST_LISTED: usize = 8;

pub fn report(
    program: &Program<'_>,
    index: usize,
    largest_gap: u32,
    options: &LinkOptions,
    report: &mut Report<'_>,
) {
    let group = &program.groups[index];
    let (kind, bank_size) = (group.kind, options.size_of(group.kind));
    let all_banks = options.banks_of(kind).count() as u64;
    let bank = group.bank.filter(|_| all_banks > 1);
    let mut sections: Vec<_> = (program.groups.iter())
        .filter(|other| other.kind == kind && (bank.is_none() || other.bank == bank))
        .map(|other| SectionSize { name: other.name.to_owned(), kind, size: other.size })
        .collect();
    sections.sort_by_key(|section| Reverse(section.size));
    let total: u64 = sections.iter().map(|section| u64::from(section.size)).sum();
    let room = u64::from(bank_size) * if bank.is_some() { 1 } else { all_banks };
    let place = bank.map_or(kind.to_string(), |bank| format!("{kind} bank {bank}"));
    let (missing, why) = if total > room {
        (
            (total - room).min(u32::MAX.into()) as u32,
            format!("{place} has {room} bytes, and its sections need {total}"),
        )
    } else if group.size > bank_size {
        (group.size - bank_size, format!("it needs {} bytes, and a bank has {bank_size}", group.size))
    } else {
        let why = format!(
            "it needs {} bytes {}; {} are free, but the largest gap has {largest_gap}",
            group.size,
            group.constraint,
            room - total + u64::from(group.size),
        );
        (group.size.saturating_sub(largest_gap).max(1), why)
    };
    let largest: String =
        sections.iter().take(MOST_LISTED).map(|it| format!("\n{:6}  {}", it.size, it.name)).collect();
    let error = Diagnostic::error(format!(
        "section \"{}\" does not fit in {place}: {missing} bytes are missing",
        group.name
    ))
    .note(why)
    .note(format!("the largest sections there, in bytes:{largest}"))
    .help("shrink, split or move one of them");
    report.add(error, Some(group.site));
    // A build's budget is about ROM, so that overflow outranks one of RAM.
    if report.overflow.as_ref().is_none_or(|earlier| kind.is_rom() && !earlier.kind.is_rom()) {
        report.overflow = Some(Overflow { kind, missing, sections });
    }
}
