//! Writes hUGETracker modules in the tracker's newest format.

use cartwright_emu::Rom;

use crate::build;

pub const NO_NOTE: u32 = 90;
/// Instruments are at full volume, and differ in their waves. This one also has its length switched on.
pub const TIMED: u32 = 3;
/// This one has a duty of 12.5%, or noise with a short cycle.
pub const THIN: u32 = 4;

/// Row, note, instrument (in a subpattern, the jump) and effect.
pub type Cell = (usize, u32, u32, u32);

#[derive(Default)]
pub struct Module<'a> {
    pub speed: u32,
    pub timer_divider: Option<u32>,
    /// Of each channel's second instrument.
    pub subpattern: &'a [Cell],
    /// Played in turn on `channel`, and numbered from 10.
    pub patterns: &'a [&'a [Cell]],
    pub channel: usize,
    /// All patterns are saved as number 10, and the orders give the later ones by position.
    pub repeats_key: bool,
}

fn numbers(bytes: &mut Vec<u8>, values: &[u32]) {
    bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
}

fn pattern(bytes: &mut Vec<u8>, cells: &[Cell]) {
    for row in 0..64 {
        let &(_, note, number, effect) =
            cells.iter().find(|cell| cell.0 == row).unwrap_or(&(0, NO_NOTE, 0, 0));
        numbers(bytes, &[note, number, number, effect >> 8]);
        bytes.push(effect as u8);
    }
}

impl Module<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; 4 + 3 * 256];
        bytes[0] = 6;
        for index in 0..45 {
            numbers(&mut bytes, &[index / 15]);
            bytes.extend([0; 256 + 4]);
            bytes.push(u8::from(index % 15 + 1 == TIMED));
            bytes.extend([15, 1, 0, 0, 0, 0]);
            numbers(&mut bytes, &[0, 1, 0]);
            bytes.push(if index + 1 == THIN { 0 } else { 2 });
            numbers(&mut bytes, &[1, index % 15, u32::from(index % 15 + 1 == THIN)]);
            bytes.push(u8::from(index % 15 == 1));
            pattern(&mut bytes, self.subpattern);
        }
        // Wave n is a square with n + 1 cycles.
        bytes.extend((0..16 * 32_usize).map(|at| if at % 32 * (at / 32 + 1) % 32 < 16 { 15 } else { 0 }));
        numbers(&mut bytes, &[self.speed]);
        bytes.push(self.timer_divider.is_some().into());
        let count = self.patterns.len() as u32;
        numbers(&mut bytes, &[self.timer_divider.unwrap_or(0), count]);
        let key = |index: u32| if self.repeats_key && index > 0 { index } else { 10 + index };
        for (index, cells) in (0..).zip(self.patterns) {
            numbers(&mut bytes, &[key(if self.repeats_key { 0 } else { index })]);
            pattern(&mut bytes, cells);
        }
        for channel in 0..4 {
            let keys = (0..count).map(|index| if channel == self.channel { key(index) } else { 0 });
            numbers(&mut bytes, &[count + 1].into_iter().chain(keys).chain([0]).collect::<Vec<_>>());
        }
        numbers(&mut bytes, &[0; 16]);
        bytes
    }

    pub fn rom(&self) -> Rom {
        build(&[("tune.uge", &self.bytes())])
    }
}
