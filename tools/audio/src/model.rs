//! Music as the hardware understands it, with repeats written out and nothing yet encoded.

use std::sync::Arc;

pub const FRAMES_PER_SECOND: f64 = 4_194_304.0 / 70_224.0;
/// Notes count semitones from C2, which the wave channel plays an octave lower.
pub const HIGHEST_NOTE: u8 = 83;
pub const HIGHEST_NOISE: u8 = 63;
/// In `Sound::mode`: the hardware's length timer ends the note.
pub const TIMED: u8 = 0x40;
/// In `Sound::mode`: noise with a short cycle.
pub const METALLIC: u8 = 0x08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Pulse1,
    Pulse2,
    Wave,
    Noise,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::Pulse1, Self::Pulse2, Self::Wave, Self::Noise];

    pub fn name(self) -> &'static str {
        ["pulse1", "pulse2", "wave", "noise"][self as usize]
    }

    /// NRx2 for a volume from 0 to 15. `slope` is the register's low half, which the wave channel lacks.
    pub fn envelope(self, volume: u8, slope: u8) -> u8 {
        match (self, volume) {
            (Self::Wave, 0) => 0,
            (Self::Wave, 1..=4) => 0x60,
            (Self::Wave, 5..=9) => 0x40,
            (Self::Wave, _) => 0x20,
            // Zero would switch the channel's converter off, with a click.
            (_, 0) if slope < 8 => 0x08,
            _ => volume << 4 | slope,
        }
    }

    /// The envelope that sounds as this value of NRx2 does.
    pub fn envelope_from_register(self, register: u8) -> u8 {
        if self == Self::Wave { register } else { self.envelope(register >> 4, register & 0x0F) }
    }
}

/// 32 samples, two to a byte.
pub type Wave = [u8; 16];

pub fn pack_wave(sample: impl Fn(usize) -> u8) -> Wave {
    std::array::from_fn(|pair| sample(2 * pair) << 4 | sample(2 * pair + 1) & 0x0F)
}

/// A change that takes no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    Wave(Wave),
    /// NRx1
    Shape(u8),
    /// NRx2. It starts any channel but the wave channel again.
    Envelope(u8),
    Mode(u8),
    /// NR50
    MasterVolume(u8),
    /// NR51
    Panning(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Plays the note this many semitones from the written one, for a frame.
    Interval(i8),
    /// Adds to the period, and lasts a frame.
    Bend(i16),
    /// An interval, then a bend, in one frame.
    BentInterval(i8, i16),
    Wait(u8),
    Set(Setting),
}

impl Step {
    pub const INTERVALS: std::ops::RangeInclusive<i8> = -48..=47;
}

/// What happens to a note frame by frame. The steps from `loop_start` on must take time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub steps: Vec<Step>,
    pub loop_start: Option<usize>,
}

impl Table {
    /// For a table that ends by bending the same way in every frame, that bend.
    pub fn slide(&self) -> Option<i16> {
        if let [Step::Bend(amount)] = self.steps[self.loop_start?..] { Some(amount) } else { None }
    }
}

/// All that a note needs besides its pitch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sound {
    /// NR10
    pub sweep: u8,
    pub wave: Option<Wave>,
    pub shape: u8,
    pub envelope: u8,
    pub mode: u8,
    pub table: Option<Arc<Table>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Note(u8, Sound),
    /// A new pitch for the note that is sounding.
    Slur(u8),
    /// Makes this the written note, without a change of pitch yet.
    Aim(u8),
    Rest,
    Wait(u32),
    Set(Setting),
    /// A table that runs beside the instrument's, through any number of notes.
    Table(Option<Arc<Table>>),
}

#[derive(Clone, Debug, Default)]
pub struct Track {
    pub intro: Vec<Event>,
    /// Played for ever. If it is empty, the track ends in silence.
    pub cycle: Vec<Event>,
}
