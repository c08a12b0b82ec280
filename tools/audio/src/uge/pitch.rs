//! Notes, and the register values that they stand for.

use std::sync::LazyLock;

use crate::model::{Channel, HIGHEST_NOISE, HIGHEST_NOTE};

/// The bits of a period that the hardware has.
pub const PERIOD_MASK: u16 = 0x7FF;
const A4: f64 = 33.0;
/// NR43 has a shift in its high half, and a divider in these bits.
const DIVIDER_MASK: u8 = 7;
const NOISE_OCTAVE: u8 = 4;

static PERIODS: LazyLock<[u16; 256]> = LazyLock::new(|| {
    let hertz = |note: usize| 440.0 * ((note as f64 - A4) / 12.0).exp2();
    std::array::from_fn(|note| 2048 - (131_072.0 / hertz(note)).round() as u16)
});

/// What NRx3 and NRx4 hold for a note.
pub fn period_of(note: u8) -> u16 {
    PERIODS[usize::from(note)]
}

/// The note that comes nearest to a `Registers::pitch`, and the bend from that note to the pitch.
pub fn nearest_note(channel: Channel, pitch: u16) -> (u8, i16) {
    if channel == Channel::Noise {
        return (pitch as u8, 0);
    }
    let bend = |note| pitch.cast_signed() - period_of(note).cast_signed();
    let above = PERIODS[..HIGHEST_NOTE.into()].partition_point(|&period| period < pitch) as u8;
    let note = std::cmp::min_by_key(above.saturating_sub(1), above, |&note| bend(note).abs());
    (note, bend(note))
}

/// The tracker's NR43 for a noise note. Past either end of the scale, the shift wraps round and spills into
/// the divider.
pub fn noise_register(note: u8) -> u8 {
    match HIGHEST_NOISE.wrapping_sub(note) {
        divider @ ..=DIVIDER_MASK => divider,
        depth => (depth / NOISE_OCTAVE - 1).rotate_left(4) | (NOISE_OCTAVE + depth % NOISE_OCTAVE),
    }
}

/// The note at which our driver's noise has the frequency of this NR43. The two highest shifts both stop the
/// noise, and the lowest note stands for the one that the driver lacks.
pub fn noise_note(register: u8) -> u8 {
    let (mut shift, mut divider) = (register >> 4, register & DIVIDER_MASK);
    while divider < NOISE_OCTAVE && shift > 0 {
        // A divider of 0 counts as a half.
        (shift, divider) = (shift - 1, (2 * divider).max(1));
    }
    HIGHEST_NOISE.saturating_sub(NOISE_OCTAVE * shift + divider)
}

/// The note within the scale that sounds as this one does in the tracker.
pub fn wrapped_noise(note: u8) -> u8 {
    noise_note(noise_register(note))
}

/// Before version 4, only the top four bits of a note's period reached the noise channel, as its shift.
pub fn old_noise(note: u8) -> u8 {
    noise_note((15 - (period_of(note) >> 7) as u8) << 4)
}
