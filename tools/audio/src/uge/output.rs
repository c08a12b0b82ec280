//! What one channel does in one tick: the terms in which the tracker and our driver are compared.

use crate::model::{Channel, Setting, Sound, Wave};

/// The fields of a [`Sound`], and the pitch.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Registers {
    pub sweep: u8,
    pub wave: Option<Wave>,
    pub shape: u8,
    pub envelope: u8,
    pub mode: u8,
    /// The period or, for noise, the note.
    pub pitch: u16,
}

impl Registers {
    pub fn sound(self) -> Sound {
        let Self { sweep, wave, shape, envelope, mode, .. } = self;
        Sound { sweep, wave, shape, envelope, mode, table: None }
    }

    pub fn is_silent(&self, channel: Channel) -> bool {
        self.envelope == channel.envelope(0, 0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Output {
    pub registers: Registers,
    /// The note starts, or starts again.
    pub triggers: bool,
    /// What is written to NR50 and NR51.
    pub master_volume: Option<u8>,
    pub panning: Option<u8>,
}

impl Output {
    pub fn mixer_settings(&self) -> impl Iterator<Item = Setting> {
        self.master_volume.map(Setting::MasterVolume).into_iter().chain(self.panning.map(Setting::Panning))
    }

    pub fn sounds_like(&self, other: &Self, channel: Channel) -> bool {
        let are_silent = self.registers.is_silent(channel) && other.registers.is_silent(channel);
        (self.master_volume, self.panning) == (other.master_volume, other.panning)
            && (are_silent || (self.triggers == other.triggers && self.registers == other.registers))
    }
}
