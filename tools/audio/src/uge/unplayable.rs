//! Finds the effects that a song cannot have here.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Diagnostics};

use super::code;
use super::file::{Cell, Module};
use super::order::Timeline;
use crate::model::Channel;

/// Reports each cell that is played once, however often it is played.
pub fn find(module: &Module, timeline: &Timeline) -> Diagnostics {
    let (mut found, mut cells, mut instruments) = (Diagnostics::new(), BTreeSet::new(), BTreeSet::new());
    for channel in Channel::ALL {
        for moment in &timeline.moments {
            let pattern = module.orders[moment.order][channel as usize];
            let cell = module.cell(pattern, moment.row);
            if let Some((fault, remedy)) = in_a_pattern(cell, channel)
                && cells.insert((pattern, moment.row))
            {
                found.push(module.error(format!("`{cell}` {fault}"), pattern, moment.row).help(remedy));
            }
            let sort = ["pulse", "pulse", "wave", "noise"][channel as usize];
            let is_skipped = cell.effect == code::DELAY && u32::from(cell.value) >= moment.ticks;
            let played = cell.note.and(cell.instrument).filter(|_| !is_skipped);
            let Some(number) = played.filter(|&number| instruments.insert((sort, number))) else { continue };
            let instrument = module.instrument(channel, number);
            for row in instrument.subpattern_order().0 {
                let cell = instrument.subpattern[row];
                if let Some(remedy) = in_a_subpattern(cell, channel) {
                    let error = Diagnostic::error(format!("`{cell}` cannot be played in this subpattern"));
                    let place = module.file.part(format!("{sort} instrument {number}, row {row}"));
                    found.push(error.at(place).help(remedy));
                }
            }
        }
    }
    found
}

/// The fault and its remedy.
fn in_a_pattern(cell: Cell, channel: Channel) -> Option<(&'static str, &'static str)> {
    match cell.effect {
        code::ROUTINE => Some(("calls a routine, which a song cannot do here", "remove it")),
        ..=code::VIBRATO if channel == Channel::Noise && cell.value > 0 => Some((
            "bends the pitch, which noise does not have",
            "remove it, or use notes in the instrument's subpattern",
        )),
        _ => None,
    }
}

/// The remedy.
fn in_a_subpattern(cell: Cell, channel: Channel) -> Option<&'static str> {
    Some(match cell.effect {
        code::ARPEGGIO if cell.value == 0 => return None,
        ..=code::VIBRATO if channel == Channel::Noise => "use the offset column: noise has no period to bend",
        code::GLIDE => "use `1xx` or `2xx`",
        code::ROUTINE => "remove it: a song cannot call routines here",
        code::JUMP | code::BREAK => "use the jump column",
        code::CUT => "use `C00`",
        code::SPEED => "move it to a pattern",
        _ => return None,
    })
}
