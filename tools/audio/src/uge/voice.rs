//! What our driver plays for a track's events, as `rom/engine/sound` does with a song that ticks once a frame.

use std::sync::Arc;

use super::output::{Output, Registers};
use super::pitch::{PERIOD_MASK, period_of};
use crate::model::{Channel, Event, HIGHEST_NOISE, Setting, Sound, Step, Table};

/// A table, and the place in it.
#[derive(Clone)]
struct Cursor {
    table: Arc<Table>,
    next: usize,
    frames_to_wait: u8,
}

impl Cursor {
    fn start(table: &Option<Arc<Table>>) -> Option<Self> {
        table.clone().map(|table| Self { table, next: 0, frames_to_wait: 0 })
    }
}

#[derive(Clone)]
pub struct Voice {
    channel: Channel,
    note: u8,
    /// Its pitch may be out of range, and the hardware hears of a change only once `is_changed` is set.
    fields: Registers,
    is_changed: bool,
    is_resting: bool,
    track_table: Option<Cursor>,
    instrument_table: Option<Cursor>,
    output: Output,
}

impl Voice {
    pub fn new(channel: Channel) -> Self {
        Self {
            channel,
            note: 0,
            fields: Registers::default(),
            is_changed: true,
            is_resting: true,
            track_table: None,
            instrument_table: None,
            output: Output::default(),
        }
    }

    /// As the last tick left them.
    pub fn registers(&self) -> Registers {
        self.output.registers
    }

    pub fn is_resting(&self) -> bool {
        self.is_resting
    }

    /// The table that the track started, if it still runs.
    pub fn track_table(&self) -> Option<&Arc<Table>> {
        self.track_table.as_ref().map(|cursor| &cursor.table)
    }

    pub fn stop_track_table(&mut self) {
        self.track_table = None;
    }

    /// Obeys the events of one tick, and then plays a frame of both tables.
    pub fn tick<'a>(&mut self, events: impl IntoIterator<Item = &'a Event>) -> Output {
        self.output = Output { registers: self.output.registers, ..Output::default() };
        events.into_iter().for_each(|event| self.obey(event));
        self.track_table = self.track_table.take().and_then(|cursor| self.play_frame(cursor));
        self.instrument_table = self.instrument_table.take().and_then(|cursor| self.play_frame(cursor));
        if std::mem::take(&mut self.is_changed) {
            let pitch = match self.channel {
                Channel::Noise => {
                    self.fields.pitch.cast_signed().clamp(0, HIGHEST_NOISE.into()).cast_unsigned()
                }
                _ => self.fields.pitch & PERIOD_MASK,
            };
            let envelope = if self.is_resting { self.channel.envelope(0, 0) } else { self.fields.envelope };
            self.output.registers = Registers { pitch, envelope, ..self.fields };
        }
        self.output
    }

    fn obey(&mut self, event: &Event) {
        match *event {
            Event::Note(note, Sound { sweep, wave, shape, envelope, mode, ref table }) => {
                self.fields = Registers { sweep, wave, shape, envelope, mode, pitch: 0 };
                (self.note, self.is_resting, self.output.triggers) = (note, false, true);
                self.instrument_table = Cursor::start(table);
                self.tune(0);
            }
            Event::Slur(note) => {
                self.note = note;
                self.tune(0);
            }
            Event::Aim(note) => self.note = note,
            Event::Rest => (self.is_resting, self.is_changed) = (true, true),
            Event::Set(setting) => self.set(setting),
            Event::Table(ref table) => self.track_table = Cursor::start(table),
            Event::Wait(_) => {}
        }
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Wave(wave) => {
                (self.fields.wave, self.is_changed, self.output.triggers) = (Some(wave), true, true);
            }
            Setting::Shape(shape) => (self.fields.shape, self.is_changed) = (shape, true),
            Setting::Envelope(envelope) => {
                (self.fields.envelope, self.is_changed) = (envelope, true);
                self.output.triggers |= self.channel != Channel::Wave;
            }
            Setting::Mode(mode) => self.fields.mode = mode,
            Setting::MasterVolume(value) => self.output.master_volume = Some(value),
            Setting::Panning(value) => self.output.panning = Some(value),
        }
    }

    fn tune(&mut self, semitones: i8) {
        let note = self.note.wrapping_add_signed(semitones);
        self.fields.pitch = match self.channel {
            Channel::Noise => i16::from(note.cast_signed()).cast_unsigned(),
            _ => period_of(note),
        };
        self.is_changed = true;
    }

    fn bend(&mut self, amount: i16) {
        (self.fields.pitch, self.is_changed) = (self.fields.pitch.wrapping_add_signed(amount), true);
    }

    /// None once the table has ended.
    fn play_frame(&mut self, mut cursor: Cursor) -> Option<Cursor> {
        while cursor.frames_to_wait == 0 {
            let step = *cursor.table.steps.get(cursor.next)?;
            cursor.next += 1;
            if cursor.next == cursor.table.steps.len() {
                cursor.next = cursor.table.loop_start.unwrap_or(cursor.next);
            }
            cursor.frames_to_wait = 1;
            match step {
                Step::Interval(semitones) => self.tune(semitones),
                Step::Bend(amount) => self.bend(amount),
                Step::BentInterval(semitones, amount) => {
                    self.tune(semitones);
                    self.bend(amount);
                }
                Step::Wait(frames) => cursor.frames_to_wait = frames,
                Step::Set(setting) => {
                    self.set(setting);
                    cursor.frames_to_wait = 0;
                }
            }
        }
        cursor.frames_to_wait -= 1;
        (cursor.frames_to_wait > 0 || cursor.next < cursor.table.steps.len()).then_some(cursor)
    }
}
