//! How deeply calls and `repeat` nest. An actor has room for only so many return addresses and counts.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::limits::{DEEPEST_CALLS, DEEPEST_REPEATS};

use super::{Lowered, Scope};
use crate::Entry;
use crate::syntax::{Block, Statement};

/// The most that a block needs at once, what it calls included.
#[derive(Clone, Copy, Default)]
pub(crate) struct Depths {
    calls: u8,
    pub repeats: u8,
}

impl Depths {
    /// Depths only grow from round to round and are bounded, so this settles or fails within a few rounds,
    /// and a script that calls itself is simply too deep.
    pub fn of_all(bodies: &[Block], scripts: &BTreeMap<String, Entry>) -> Lowered<Vec<Self>> {
        let mut depths = vec![Self::default(); bodies.len()];
        for _ in 0..=DEEPEST_CALLS {
            depths = bodies.iter().map(|body| measure(body, scripts, &depths)).collect::<Lowered<_>>()?;
        }
        Ok(depths)
    }
}

impl Scope {
    pub(super) fn depths_of(&self, block: &Block) -> Lowered<Depths> {
        measure(block, &self.scripts, &self.depths)
    }
}

fn measure(block: &Block, scripts: &BTreeMap<String, Entry>, known: &[Depths]) -> Lowered<Depths> {
    let mut deepest = Depths::default();
    let mut note = |found: Depths| {
        deepest =
            Depths { calls: deepest.calls.max(found.calls), repeats: deepest.repeats.max(found.repeats) };
    };
    for statement in block {
        let inner: Vec<&Block> = match statement {
            Statement::If(branches, otherwise) => {
                branches.iter().map(|branch| &branch.1).chain([otherwise]).collect()
            }
            Statement::Loop(_, body) => vec![body],
            Statement::Choose(menu) => {
                menu.choices.iter().map(|choice| &choice.body).chain([&menu.cancelled]).collect()
            }
            Statement::Repeat(count, body) => {
                let found = measure(body, scripts, known)?;
                let help = "count the outer rounds in `a` or `b`, with `while`";
                note(Depths {
                    repeats: deepen(found.repeats, DEEPEST_REPEATS, "repeats", &count.place, help)?,
                    ..found
                });
                continue;
            }
            Statement::Command(name, arguments) if arguments.is_empty() => {
                if let Some(found) = scripts.get(&name.text).map(|entry| known[entry.0]) {
                    let help =
                        "a script cannot call itself; use `goto` where the caller has nothing left to do";
                    note(Depths {
                        calls: deepen(found.calls, DEEPEST_CALLS, "calls", &name.place, help)?,
                        ..found
                    });
                }
                continue;
            }
            _ => continue,
        };
        for block in inner {
            note(measure(block, scripts, known)?);
        }
    }
    Ok(deepest)
}

fn deepen(depth: u8, limit: u8, what: &str, place: &Place, help: &str) -> Lowered<u8> {
    if depth < limit {
        return Ok(depth + 1);
    }
    Err(Diagnostic::error(format!("{what} nest deeper than the limit of {limit} here"))
        .at(place.clone())
        .help(help))
}
