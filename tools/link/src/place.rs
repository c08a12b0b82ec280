//! Giving each section a bank and an address: first fit, in the order that rgblink uses.

use std::cmp::Reverse;
use std::ops::Range;

use cartwright_base::Diagnostic;
use cartwright_object::SectionType;

use crate::program::{Group, Program};
use crate::report::Report;
use crate::{LinkOptions, overflow};

#[derive(Clone)]
struct Bank {
    /// In order of address.
    gaps: Vec<Range<u32>>,
    /// No gap is larger, so most full banks are passed over at a glance.
    largest: u32,
}

impl Bank {
    fn take(&mut self, group: &Group<'_>) -> Option<u32> {
        if group.size > self.largest {
            return None;
        }
        let constraint = group.constraint;
        let found = self.gaps.iter().enumerate().find_map(|(index, gap)| {
            let aligned = gap.start + (constraint.align_offset.wrapping_sub(gap.start) & constraint.mask());
            let start = constraint.address.unwrap_or(aligned);
            (gap.start <= start && start + group.size <= gap.end).then_some((index, start))
        });
        let Some((index, start)) = found else {
            self.largest = self.largest_gap();
            return None;
        };
        let gap = self.gaps[index].clone();
        let around = [gap.start..start, start + group.size..gap.end];
        self.gaps.splice(index..=index, around.into_iter().filter(|gap| !gap.is_empty()));
        Some(start)
    }

    fn largest_gap(&self) -> u32 {
        self.gaps.iter().map(|gap| gap.end - gap.start).max().unwrap_or(0)
    }
}

/// The banks of one type, made as they are reached.
struct Region {
    banks: Vec<Bank>,
    empty: Bank,
    first: u32,
    last: u32,
    scrambled: u32,
    scramble_turn: u32,
}

impl Region {
    fn new(kind: SectionType, options: &LinkOptions) -> Self {
        let (first, last) = options.banks_of(kind).into_inner();
        let whole = kind.start()..options.end_of(kind);
        let empty = Bank { gaps: vec![whole], largest: options.size_of(kind) };
        let scrambled = options.scrambled_banks[kind as usize].min(last);
        Self { banks: Vec::new(), empty, first, last, scrambled, scramble_turn: 0 }
    }

    fn bank(&mut self, number: u32) -> &mut Bank {
        let index = (number - self.first) as usize;
        if self.banks.len() <= index {
            self.banks.resize(index + 1, self.empty.clone());
        }
        &mut self.banks[index]
    }

    /// The bank and address.
    fn take(&mut self, group: &Group<'_>) -> Option<(u32, u32)> {
        let (downwards, upwards) = match group.bank {
            Some(bank) => (0..0, bank..=bank),
            None if self.scrambled == 0 => (0..0, self.first..=self.last),
            None => {
                self.scramble_turn = (self.scramble_turn + self.scrambled - 1) % self.scrambled;
                (self.first..self.first + self.scramble_turn + 1, self.scrambled + 1..=self.last)
            }
        };
        downwards.rev().chain(upwards).find_map(|number| Some((number, self.bank(number).take(group)?)))
    }
}

/// Returns the groups in the order they were placed.
pub fn place(program: &mut Program<'_>, options: &LinkOptions, report: &mut Report<'_>) -> Vec<usize> {
    let mut order: Vec<usize> = (0..program.groups.len()).collect();
    // The most constrained go first, then the largest, and of two equals the later.
    order.sort_by_cached_key(|&index| {
        let Group { bank, constraint, size, .. } = program.groups[index];
        Reverse((bank.is_some(), constraint.address.is_some(), constraint.align_bits > 0, size, index))
    });
    let mut regions = SectionType::ALL.map(|kind| Region::new(kind, options));
    let mut overflowed = Vec::new();
    for (done, &index) in order.iter().enumerate() {
        let group = &program.groups[index];
        let is_fixed = group.bank.is_some() && group.constraint.address.is_some();
        if options.overlay.is_some() && !is_fixed {
            let message = format!("section \"{}\" has no fixed place, which an overlay needs", group.name);
            report.error(group.site, message, "give it both a bank and an address");
        }
        let region = &mut regions[group.kind as usize];
        let found = if group.size == 0 { Some((group.bank(), group.address())) } else { region.take(group) };
        if let Some((bank, address)) = found {
            let group = &mut program.groups[index];
            (group.bank, group.constraint.address) = (Some(bank), Some(address));
        } else if is_fixed {
            report_overlap(program, &order[..done], group, report);
        } else if !overflowed.contains(&(group.kind, group.bank)) {
            overflowed.push((group.kind, group.bank));
            let largest_gap = match group.bank {
                Some(bank) => region.bank(bank).largest_gap(),
                None => region.banks.iter().map(Bank::largest_gap).max().unwrap_or(0),
            };
            overflow::report(program, index, largest_gap, options, report);
        }
        const MOST_FAILURES: usize = 20;
        if report.errors() >= MOST_FAILURES {
            break;
        }
    }
    order
}

fn report_overlap(program: &Program<'_>, placed: &[usize], group: &Group<'_>, report: &mut Report<'_>) {
    let end = |group: &Group<'_>| group.address() + group.size;
    let shared =
        |other: &Group<'_>| end(group).min(end(other)).saturating_sub(group.address().max(other.address()));
    let mut others = placed.iter().map(|&index| &program.groups[index]);
    let other =
        others.find(|other| (other.kind, other.bank) == (group.kind, group.bank) && shared(other) > 0);
    let other = other.unwrap_or(group);
    let range = |group: &Group<'_>| {
        format!("\"{}\" (${:04X} to ${:04X})", group.name, group.address(), end(group) - 1)
    };
    let message =
        format!("sections {} and {} overlap by {} bytes", range(group), range(other), shared(other));
    let error =
        Diagnostic::error(message).help("move or shrink one of them, or let the linker choose its address");
    report.conflict(error, group.site, "the other is here", other.site);
}
