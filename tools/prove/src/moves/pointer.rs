//! Moves for an area in which the pad steers a pointer.

use std::ops::Range;

use cartwright_emu::Buttons;

use super::top_down::DIRECTIONS;
use super::{Chooser, NONE, STRIDE_TICKS};
use crate::map::Point;
use crate::steering::{Axis, held};

/// A pointer this many pixels from something's middle is probably over it.
const OVER: i32 = 5;
const WANDERING: Range<usize> = 2..16;
/// For the pointer to come to rest, and for a script to answer.
const AROUND_A_PICK: usize = 8;

impl Chooser<'_> {
    /// `path` and `target` lead from the pointer to the pixel to head for, and to the thing to pick.
    pub(super) fn point(&mut self, path: Option<Point>, target: Option<Point>) -> Vec<Buttons> {
        let towards = |offset| Axis::X.towards(offset, OVER) | Axis::Y.towards(offset, OVER);
        let pick = held(&[(NONE, 1), (self.assumed.controls.action, 1), (NONE, AROUND_A_PICK)]);
        match path.filter(|_| self.tries == 0) {
            Some(_) if target.is_some_and(|target| towards(target) == NONE) => pick,
            Some(path) => held(&[(towards(path), STRIDE_TICKS / 2)]),
            None if self.rng.bool() => pick,
            None => {
                let way = self.any_of(&DIRECTIONS) | self.any_of(&DIRECTIONS);
                held(&[(way, self.rng.usize(WANDERING))])
            }
        }
    }
}
