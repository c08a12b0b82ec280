//! Follows the orders, jumps and speeds until the song comes round again.

use std::collections::HashMap;

use cartwright_base::Diagnostic;

use super::code;
use super::file::{Cell, Module, ROWS};
use super::pitch::old_noise;
use crate::model::Channel;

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
                    let fault = format!("`{cell}` goes to {what} {}, but there are {count}", cell.value);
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

    pub fn score(&self, module: &Module, channel: Channel) -> Score {
        let row = |moment: &Moment| {
            let mut cell = module.cell(module.orders[moment.order][channel as usize], moment.row);
            if channel == Channel::Noise && module.version < 4 && cell.instrument.is_some() {
                cell.note = cell.note.map(old_noise);
            }
            Row { cell, ticks: moment.ticks }
        };
        Score { rows: self.moments.iter().map(row).collect(), loop_start: self.loop_start }
    }
}

#[derive(Clone, Copy)]
pub struct Row {
    pub cell: Cell,
    pub ticks: u32,
}

impl Row {
    /// The tick of this row in which a note starts afresh with its instrument.
    fn struck_tick(self) -> Option<u32> {
        let value = u32::from(self.cell.value);
        self.cell.note.and(self.cell.instrument).and(match self.cell.effect {
            code::GLIDE => None,
            code::CUT if value == 0 => None,
            code::DELAY => (1..self.ticks).contains(&value).then_some(value),
            _ => Some(0),
        })
    }
}

/// One channel's rows, in the order in which they are played.
pub struct Score {
    pub rows: Vec<Row>,
    pub loop_start: usize,
}

impl Score {
    pub fn ticks(&self) -> u32 {
        self.rows.iter().map(|row| row.ticks).sum()
    }

    pub fn loop_tick(&self) -> u32 {
        self.rows[..self.loop_start].iter().map(|row| row.ticks).sum()
    }

    /// The ticks from which a channel's past no longer matters, in order.
    pub fn struck_ticks(&self) -> Vec<u32> {
        let mut end = 0;
        let struck = |row: &Row| {
            end += row.ticks;
            Some(end - row.ticks + row.struck_tick()?)
        };
        self.rows.iter().filter_map(struck).collect()
    }

    /// Plays the same rows, but moves the loop on to where it no longer matters what came before. Without such
    /// a place, it writes out the first time round.
    pub fn loop_at_a_struck_note(&mut self) {
        let cycle = &self.rows[self.loop_start..];
        let lead_in = cycle.iter().position(|row| row.struck_tick() == Some(0)).unwrap_or(cycle.len());
        self.rows.extend_from_within(self.loop_start..self.loop_start + lead_in);
        self.loop_start += lead_in;
    }
}
