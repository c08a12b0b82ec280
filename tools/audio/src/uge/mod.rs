//! hUGETracker modules. Speeds, jumps, delays and cuts are worked out here, so the driver never sees a row.

mod file;
mod instrument;
mod order;
mod output;
mod pitch;
mod rows;
mod ticks;
mod track;
mod tracker;
mod unplayable;
mod vibrato;
mod voice;

use cartwright_base::{Diagnostics, SourceFile};

use self::file::Module;
pub use self::file::highest_timer_divider;
use self::order::Timeline;
use crate::Song;
use crate::model::Channel;

/// The effect column's first digit.
mod code {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const GLIDE: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const MASTER_VOLUME: u8 = 0x5;
    pub const ROUTINE: u8 = 0x6;
    pub const DELAY: u8 = 0x7;
    pub const PANNING: u8 = 0x8;
    pub const TIMBRE: u8 = 0x9;
    pub const VOLUME_STEP: u8 = 0xA;
    pub const JUMP: u8 = 0xB;
    pub const VOLUME: u8 = 0xC;
    pub const BREAK: u8 = 0xD;
    pub const CUT: u8 = 0xE;
    pub const SPEED: u8 = 0xF;
}

pub fn song(file: &SourceFile) -> Result<Song, Diagnostics> {
    let module = Module::read(file)?;
    let timeline = Timeline::follow(&module)?;
    let mut found = unplayable::find(&module, &timeline).into_result()?;
    let tracks = Channel::ALL.map(|channel| {
        found.absorb(track::track(&module, channel, timeline.score(&module, channel))).unwrap_or_default()
    });
    found.into_result()?;
    let (ticks_per_second, has_timer) = (module.ticks_per_second(), module.timer_divider.is_some());
    Ok(Song { place: file.whole(), ticks_per_second, has_timer, tracks })
}
