//! Whether each section, taken alone, could be placed.

use cartwright_object::Constraint;

use crate::program::{Group, Program};
use crate::report::Report;
use crate::{LinkOptions, overflow};

pub fn check(program: &mut Program<'_>, options: &LinkOptions, report: &mut Report<'_>) {
    for group in &mut program.groups {
        group.kind = options.home_of(group.kind);
    }
    for index in 0..program.groups.len() {
        let group = &mut program.groups[index];
        if group.size > options.size_of(group.kind) {
            overflow::report(program, index, 0, options, report);
        } else if let Err((fault, remedy)) = settle(group, options) {
            report.error(group.site, format!("section \"{}\" {fault}", group.name), &remedy);
        }
    }
}

/// Fixes whatever has only one possible value.
fn settle(group: &mut Group<'_>, options: &LinkOptions) -> Result<(), (String, String)> {
    let Group { kind, constraint, size, .. } = *group;
    let (first, last) = options.banks_of(kind).into_inner();
    if let Some(bank) = group.bank.filter(|bank| !(first..=last).contains(bank)) {
        let remedy = match first == last {
            true => "remove its `BANK[...]`, or link without `-t`, `-w` or `-d`".to_owned(),
            false => format!("choose a bank from {first} to {last}"),
        };
        return Err((format!("is in bank {bank}, which {kind} does not have"), remedy));
    }
    if first == last {
        group.bank = Some(first);
    }
    let (start, end) = (kind.start(), options.end_of(kind));
    if start & constraint.mask() != 0 {
        let remedy = format!("align it to {} bits at the most", start.trailing_zeros());
        return Err((format!("has an alignment that nothing in {kind} has"), remedy));
    }
    let Some(address) =
        constraint.address.or((constraint.align_bits == 16).then_some(constraint.align_offset))
    else {
        return Ok(());
    };
    let range = format!("{kind} runs from ${start:04X} to ${:04X}", end - 1);
    if !constraint.allows(address) {
        return Err((
            format!("is at ${address:04X}, which breaks its alignment"),
            "give only one of the two".into(),
        ));
    } else if !(start..end).contains(&address) {
        return Err((format!("is at ${address:04X}, outside {kind}"), format!("move it: {range}")));
    } else if address + size > end {
        let excess = address + size - end;
        return Err((
            format!("runs {excess} bytes past the end of {kind}"),
            format!("move or shrink it: {range}"),
        ));
    }
    group.constraint = Constraint { address: Some(address), ..Constraint::default() };
    Ok(())
}
