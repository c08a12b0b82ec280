//! What hUGEDriver plays on one channel, tick by tick. This is the measure of a converted track.
//!
//! It departs from hUGEDriver only where our driver cannot follow, and docs/sound.md lists those places:
//! - Arpeggios and vibratos count from their own start, not from the song's, and end on the note.
//! - `Cxy` always starts a sounding note again. Left unstarted, a new volume differs from console to console.
//! - The wave channel plays on through a new pitch or wave, as it does in the tracker's editor.

use super::code;
use super::file::{Cell, Module};
use super::instrument::{self, SubpatternPitch};
use super::order::Score;
use super::output::Output;
use super::pitch::{PERIOD_MASK, noise_note, noise_register, period_of};
use super::vibrato::Vibrato;
use crate::model::{Channel, METALLIC, Sound, TIMED};

/// A slide past the lowest period spills into these bits of NRx4.
const SPILLS_INTO_TRIGGER: u16 = 0x8000;
const SPILLS_INTO_TIMED: u16 = 0x4000;
/// With none of these bits in NRx2, the channel is off until it is triggered with one.
const CONVERTER_BITS: u8 = 0xF8;

/// An endless iterator over the ticks of a score.
#[derive(Clone)]
pub struct Tracker<'a> {
    module: &'a Module<'a>,
    channel: Channel,
    score: &'a Score,
    row: usize,
    tick: u32,
    /// The last note written.
    note: u8,
    /// What playing the note again would write: the period, or NR43.
    period: u16,
    /// The last instrument's.
    sweep: u8,
    mode: u8,
    /// The last note came with an instrument, so playing it again triggers the channel.
    is_struck: bool,
    subpattern: &'a [Cell],
    subpattern_row: usize,
    /// The arpeggio or vibrato of the last row, and the ticks since it began.
    wobble: Option<(u8, u8)>,
    wobble_ticks: u32,
    is_raised: bool,
    /// NRx2 as it reads back. Except on the wave channel, it is heard from the next trigger.
    envelope: u8,
    /// NR43 as it reads back.
    noise: u8,
    is_on: bool,
    output: Output,
}

impl Iterator for Tracker<'_> {
    type Item = Output;

    fn next(&mut self) -> Option<Output> {
        let (cell, ticks) = (self.score.rows[self.row].cell, self.score.rows[self.row].ticks);
        self.output = Output { registers: self.output.registers, ..Output::default() };
        if self.tick == 0 {
            self.begin_row(cell);
        }
        self.row_effect(cell);
        if self.tick == 0 && cell.note.is_some() && !matches!(cell.effect, code::GLIDE | code::DELAY) {
            self.play_note();
        }
        self.play_subpattern();

        self.tick = (self.tick + 1) % ticks;
        if self.tick == 0 {
            self.row =
                if self.row + 1 == self.score.rows.len() { self.score.loop_start } else { self.row + 1 };
        }
        if !self.is_on {
            self.output.registers.envelope = self.channel.envelope(0, 0);
        }
        Some(self.output)
    }
}

impl<'a> Tracker<'a> {
    pub fn new(module: &'a Module, channel: Channel, score: &'a Score) -> Self {
        Self {
            module,
            channel,
            score,
            row: 0,
            tick: 0,
            note: 0,
            period: 0,
            sweep: 0,
            mode: 0,
            is_struck: false,
            subpattern: &[],
            subpattern_row: 0,
            wobble: None,
            wobble_ticks: 0,
            is_raised: false,
            envelope: 0,
            noise: 0,
            is_on: false,
            output: Output::default(),
        }
    }

    fn begin_row(&mut self, cell: Cell) {
        self.follow_wobble(cell);
        let Some(note) = cell.note else { return };
        (self.note, self.is_struck) = (note, cell.instrument.is_some());
        if let Some(number) = cell.instrument {
            self.load_instrument(number);
        }
        if self.channel == Channel::Noise {
            // A note without an instrument loses the short cycle.
            let metallic = if self.is_struck { self.mode & METALLIC } else { 0 };
            self.period = (noise_register(note) | metallic).into();
        } else if cell.effect != code::GLIDE {
            self.period = period_of(note);
        }
    }

    fn load_instrument(&mut self, number: usize) {
        let Sound { sweep, wave, shape, mode, .. } =
            instrument::plain_sound(self.module, self.channel, number);
        let instrument = self.module.instrument(self.channel, number);
        (self.sweep, self.mode, self.output.registers.shape) = (sweep, mode, shape);
        (self.subpattern, self.subpattern_row) = (&instrument.subpattern, 0);
        self.write_envelope(instrument.envelope(self.channel));
        if wave != self.output.registers.wave {
            (self.output.registers.wave, self.output.triggers) = (wave, true);
        }
    }

    fn follow_wobble(&mut self, cell: Cell) {
        let is_wobble = cell.value > 0 && matches!(cell.effect, code::ARPEGGIO | code::VIBRATO);
        let last = std::mem::replace(&mut self.wobble, is_wobble.then_some((cell.effect, cell.value)));
        let is_detuned_note = cell.note.is_some() && !cell.wobbles();
        if last != self.wobble || self.row == self.score.loop_start || is_detuned_note {
            self.wobble_ticks = 0;
        }
        self.is_raised &= cell.note.is_none() && self.wobble_ticks > 0;
        let wobbled = last.is_some_and(|(effect, value)| Cell { effect, value, ..cell }.wobbles());
        if wobbled && !cell.wobbles() && cell.note.is_none() && cell.effect != code::GLIDE {
            self.write_period(period_of(self.note), self.output.registers.mode, false);
        }
    }

    fn row_effect(&mut self, cell: Cell) {
        let (tick, value) = (self.tick, u32::from(cell.value));
        match cell.effect {
            code::ARPEGGIO | code::VIBRATO if value > 0 => self.play_wobble(cell),
            code::SLIDE_UP | code::SLIDE_DOWN | code::DELAY if tick > 0 && value > 0 => self.effect(cell),
            code::GLIDE if tick > 0 && value > 0 => self.glide(cell.value.into()),
            code::CUT if tick == value => self.write_envelope(0),
            code::SLIDE_UP | code::SLIDE_DOWN | code::DELAY => {}
            _ if tick == 0 => self.effect(cell),
            _ => {}
        }
    }

    fn play_wobble(&mut self, cell: Cell) {
        let period = if cell.effect == code::ARPEGGIO {
            let chord = cell.chord();
            period_of(self.note + chord[self.wobble_ticks as usize % chord.len()])
        } else {
            let vibrato = Vibrato::of(cell);
            self.is_raised = vibrato.turn(self.wobble_ticks).unwrap_or(self.is_raised);
            period_of(self.note) + if self.is_raised { vibrato.depth.into() } else { 0 }
        };
        self.wobble_ticks += 1;
        // A vibrato does not touch the length timer in the first tick of a row.
        let mode =
            if cell.effect == code::VIBRATO && self.tick == 0 { self.output.registers.mode } else { 0 };
        self.write_period(period, mode, false);
    }

    fn glide(&mut self, step: i16) {
        let (period, target) = (self.period.cast_signed(), period_of(self.note).cast_signed());
        let next = if period < 0 { target } else { period + (target - period).clamp(-step, step) };
        let triggers = std::mem::take(&mut self.is_struck);
        self.write_period(next.cast_unsigned(), self.mode, triggers);
    }

    fn play_subpattern(&mut self) {
        let Some(&cell) = self.subpattern.get(self.subpattern_row) else { return };
        if let Some(SubpatternPitch { semitones, bend, keeps_length }) =
            SubpatternPitch::of(cell, self.subpattern_row)
        {
            let note = self.note.wrapping_add_signed(semitones);
            if self.channel == Channel::Noise {
                self.write_noise(noise_register(note) | self.mode & METALLIC, self.mode);
            } else {
                let mode = if keeps_length { self.mode } else { 0 };
                self.write_period(period_of(note) + u16::from(bend), mode, false);
            }
        }
        self.effect(cell);
        self.subpattern_row = cell.jump.unwrap_or((self.subpattern_row + 1) % self.subpattern.len());
    }

    /// One tick's worth of an effect that a row and a subpattern can both have.
    fn effect(&mut self, cell: Cell) {
        let value = cell.value;
        match (cell.effect, self.channel) {
            // A slide switches the length timer off.
            (code::SLIDE_UP, _) => self.write_period(self.period.wrapping_add(value.into()), 0, false),
            (code::SLIDE_DOWN, _) => self.write_period(self.period.wrapping_sub(value.into()), 0, false),
            (code::MASTER_VOLUME, _) => self.output.master_volume = Some(value),
            (code::PANNING, _) => self.output.panning = Some(value),
            (code::DELAY, _) if self.tick == u32::from(value) => self.play_note(),
            (code::TIMBRE, Channel::Wave) => {
                (self.output.registers.wave, self.output.triggers) = (Some(self.module.wave(value)), true);
                self.play_note();
            }
            (code::TIMBRE, Channel::Noise) => {
                self.write_noise(self.noise & !METALLIC | value, self.output.registers.mode);
            }
            (code::TIMBRE, _) => self.output.registers.shape = value,
            _ => self.change_volume(cell),
        }
    }

    fn change_volume(&mut self, cell: Cell) {
        let Some(envelope) = instrument::envelope_after(cell, self.channel, self.envelope) else { return };
        self.write_envelope(envelope);
        if cell.effect == code::VOLUME && self.channel == Channel::Wave {
            return;
        }
        if cell.effect == code::VOLUME_STEP || self.is_on {
            self.trigger();
        }
        self.play_note();
    }

    fn play_note(&mut self) {
        if self.channel != Channel::Noise {
            return self.write_period(self.period, self.mode, self.is_struck);
        }
        self.write_noise(self.period as u8, self.mode);
        if self.is_struck {
            self.trigger();
        }
    }

    fn write_envelope(&mut self, envelope: u8) {
        self.envelope = envelope;
        if self.channel == Channel::Wave {
            self.output.registers.envelope = envelope;
        } else {
            self.is_on &= envelope & CONVERTER_BITS != 0;
        }
    }

    fn write_period(&mut self, period: u16, mode: u8, triggers: bool) {
        self.period = period;
        self.output.registers.pitch = period & PERIOD_MASK;
        self.output.registers.mode = if period & SPILLS_INTO_TIMED == 0 { mode } else { TIMED };
        if triggers || period & SPILLS_INTO_TRIGGER != 0 {
            self.trigger();
        }
    }

    fn write_noise(&mut self, register: u8, mode: u8) {
        self.noise = register;
        self.output.registers.pitch = noise_note(register).into();
        self.output.registers.mode = mode & TIMED | register & METALLIC;
    }

    fn trigger(&mut self) {
        self.is_on = match self.channel {
            Channel::Wave => self.output.registers.wave.is_some(),
            _ => self.envelope & CONVERTER_BITS != 0,
        };
        self.output.triggers = true;
        self.output.registers.sweep = self.sweep;
        self.output.registers.envelope = self.channel.envelope_from_register(self.envelope);
    }
}
