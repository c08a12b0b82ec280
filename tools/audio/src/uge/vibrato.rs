//! The effect `4xy`, which raises the pitch by y in each tick whose count has none of x's bits.

use super::file::Cell;
use crate::model::{Step, Table};

#[derive(Clone, Copy)]
pub struct Vibrato {
    mask: u32,
    pub depth: u8,
}

impl Vibrato {
    pub fn of(cell: Cell) -> Self {
        let (mask, depth) = cell.digits();
        Self { mask: mask.into(), depth }
    }

    pub fn is_raised(self, count: u32) -> bool {
        count & self.mask == 0
    }

    /// Whether the pitch goes up or back down this many ticks after the effect begins. None if it stays.
    pub fn turn(self, ticks: u32) -> Option<bool> {
        if self.mask == 0 {
            return [false, true].get(ticks as usize).copied();
        }
        // It begins at the first count at which the pitch is down.
        let count = (1 << self.mask.trailing_zeros()) + ticks;
        Some(self.is_raised(count)).filter(|&is_raised| is_raised != self.is_raised(count - 1))
    }

    pub fn table(self) -> Table {
        let step = |ticks| match self.turn(ticks) {
            Some(false) => Step::Interval(0),
            Some(true) => Step::Bend(self.depth.into()),
            None => Step::Wait(1),
        };
        let ticks = (self.mask + 1).next_power_of_two().max(2);
        Table { steps: (0..ticks).map(step).collect(), loop_start: (self.mask > 0).then_some(0) }
    }
}
