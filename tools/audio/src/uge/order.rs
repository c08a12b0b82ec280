//! Follows the orders, jumps and speeds until the song comes round again.

use std::collections::HashMap;

use cartwright_base::Diagnostic;

use super::code;
use super::file::{Module, ROWS};

/// Twice the 128 orders that hUGEDriver can play.
const MOST_ROWS: usize = 256 * ROWS;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moment {
    pub order: usize,
    pub row: usize,
    pub ticks: u32,
}

pub struct Timeline {
    pub moments: Vec<Moment>,
    pub loop_start: usize,
}

impl Timeline {
    pub fn follow(module: &Module) -> Result<Self, Diagnostic> {
        let (mut moments, mut seen) = (Vec::new(), HashMap::new());
        let (mut order, mut row, mut speed) = (0, 0, module.speed);
        while moments.len() <= MOST_ROWS {
            let (mut next_order, mut next_row) = (None, None);
            for pattern in module.orders[order] {
                let cell = module.cell(pattern, row);
                // Both of these count from 1.
                let target = usize::from(cell.value).checked_sub(1);
                let beyond = |what: &str, count: usize| {
                    let fault = format!(
                        "`{:X}{:02X}` goes to {what} {}, but there are {count}",
                        cell.effect, cell.value, cell.value
                    );
                    Err(module
                        .error(fault, pattern, row)
                        .help(format!("give a number from 1 to {count}, in hexadecimal")))
                };
                match cell.effect {
                    code::SPEED => speed = cell.value,
                    code::JUMP if target >= Some(module.orders.len()) => {
                        return beyond("order", module.orders.len());
                    }
                    code::JUMP => (next_order, next_row) = (target, next_row.or(Some(0))),
                    code::BREAK if target >= Some(ROWS) => return beyond("row", ROWS),
                    code::BREAK => next_row = target,
                    _ => {}
                }
            }
            let moment = Moment { order, row, ticks: if speed == 0 { 256 } else { speed.into() } };
            if let Some(loop_start) = seen.insert(moment, moments.len()) {
                return Ok(Self { moments, loop_start });
            }
            moments.push(moment);
            (order, row) = match next_row.or((row + 1 == ROWS).then_some(0)) {
                Some(row) => (next_order.unwrap_or((order + 1) % module.orders.len()), row),
                None => (order, row + 1),
            };
        }
        Err(Diagnostic::error(format!("this song plays more than {MOST_ROWS} rows before it loops"))
            .at(module.file.whole())
            .help("shorten it"))
    }
}
