//! The bytes that the sound driver reads. `docs/sound-driver.md` explains them.

use crate::declare::constants;

constants! {
    define {
        /// A song, or the asset that holds all the effects, starts with its common lengths, its rate and its directory.
        SOUND_LENGTHS: usize = 0;
        SOUND_RATE: usize = COMMON_LENGTHS;
        SOUND_DIRECTORY: usize = SOUND_RATE + 2;
        /// The driver's clock counts a tick as this many parts.
        SOUND_TICK: u16 = 0x4000;

        /// A track's bytes. Below [`TRACK_INSTRUMENT`], three bits choose a length and five a step.
        STEP_REST: u8 = 0;
        STEP_HOLD: u8 = 1;
        STEP_SAME_NOTE: u8 = 17;
        TRACK_OWN_LENGTH: u8 = (COMMON_LENGTHS as u8) << 5;
        TRACK_INSTRUMENT: u8 = 0xE0;
        /// These hold the high bits of a negative distance.
        TRACK_REPEAT: u8 = 0xEC;
        TRACK_SET: u8 = 0xF4;
        TRACK_MIXER: u8 = 0xFA;
        TRACK_TABLE: u8 = 0xFC;
        TRACK_SLUR: u8 = 0xFD;
        TRACK_LOOP: u8 = 0xFE;
        TRACK_STOP: u8 = 0xFF;

        /// A table's bytes. It shares [`TRACK_SET`], [`TRACK_MIXER`] and [`TRACK_STOP`].
        TABLE_SAME_NOTE: u8 = 0x30;
        TABLE_BEND: u8 = 0x60;
        TABLE_NO_BEND: u8 = 0x90;
        TABLE_WAIT: u8 = 0xC0;
        TABLE_WIDE_BEND: u8 = 0xFC;
        TABLE_PASSING_NOTE: u8 = 0xFD;
        TABLE_LOOP: u8 = TRACK_LOOP;

        /// The bytes of a repeat, and how many repeats the driver can be inside at once.
        REPEAT_SIZE: usize = 3;
        REPEAT_DEPTH: usize = 3;
    }
}

/// The lengths of notes that need no byte of their own.
pub const COMMON_LENGTHS: usize = 6;

/// The engine plays a game's effects that have these names.
pub const ENGINE_EFFECTS: [&str; 5] = ["hit", "hurt", "jump", "text", "cursor"];
