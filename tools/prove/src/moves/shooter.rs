//! Moves for an area in which the hero flies and shoots.

use std::ops::Range;

use cartwright_emu::Buttons;

use super::top_down::DIRECTIONS;
use super::{Chooser, NONE};
use crate::map::Point;
use crate::steering::{Axis, held};

/// The pixels by which a target may be out of line.
const IN_LINE: i32 = 6;
const HOLDING_COURSE: usize = 12;
const DODGING: Range<usize> = 6..28;

impl Chooser<'_> {
    /// `path` leads from the hero to the pixel to head for. Every move fires, whether that takes a press or a held button.
    pub(super) fn fly(&mut self, path: Option<Point>) -> Vec<Buttons> {
        let controls = &self.assumed.controls;
        let (way, ticks) = if self.tries == 0 {
            let across = |path| Axis::longer(path).other().towards(path, IN_LINE);
            (path.map_or(NONE, across), HOLDING_COURSE)
        } else {
            (self.any_of(&DIRECTIONS) | self.any_of(&DIRECTIONS), self.rng.usize(DODGING))
        };
        let fire =
            if self.tries > 0 && self.rng.bool() { controls.action | controls.tool } else { controls.action };
        held(&[(way, 1), (way | fire, ticks)])
    }
}
