//! Translates one channel's rows into events, with a table for each instrument and each effect on the pitch.
//!
//! The result is short and mostly right. `track` finds the stretches where it is not.

use std::collections::HashMap;
use std::sync::Arc;

use super::file::{Cell, Module};
use super::order::{Row, Score};
use super::pitch::{period_of, wrapped_noise};
use super::track::TimedEvent;
use super::vibrato::Vibrato;
use super::{code, instrument};
use crate::model::{Channel, Event, Setting, Sound, Step, Table};

struct Translator<'a> {
    module: &'a Module<'a>,
    channel: Channel,
    /// By their numbers and, for noise, their notes.
    instruments: HashMap<(usize, u8), Sound>,
    events: Vec<TimedEvent>,
    /// In ticks from the start of the song.
    row_start: u32,
    sound: Sound,
    /// NRx2 as the tracker would read it back.
    envelope: u8,
    /// The last note written, once there has been one.
    note: Option<u8>,
    is_sounding: bool,
    /// Where slides have taken the pitch.
    period: i32,
    table: Option<Arc<Table>>,
    /// The table leaves the pitch wherever it happens to be when it stops.
    is_wobbling: bool,
}

pub fn events(module: &Module, channel: Channel, score: &Score) -> Vec<TimedEvent> {
    let mut translator = Translator {
        module,
        channel,
        instruments: HashMap::new(),
        events: Vec::new(),
        row_start: 0,
        sound: Sound::default(),
        envelope: 0,
        note: None,
        is_sounding: false,
        period: 0,
        table: None,
        is_wobbling: false,
    };
    for (index, &row) in score.rows.iter().enumerate() {
        if index == score.loop_start {
            translator.table = None;
        }
        translator.row(row);
        translator.row_start += row.ticks;
    }
    translator.events
}

/// A slide pauses in the first tick of a row, so each row starts it again.
pub fn slide(amount: i16) -> Arc<Table> {
    Arc::new(Table { steps: vec![Step::Wait(1), Step::Bend(amount)], loop_start: Some(1) })
}

impl Translator<'_> {
    /// `tick` counts from the start of the row.
    fn push(&mut self, tick: u32, event: Event) {
        self.events.push((self.row_start + tick, event));
    }

    /// Leaves the table running if it already is.
    fn run(&mut self, tick: u32, table: Option<Arc<Table>>) {
        if table != self.table {
            self.push(tick, Event::Table(table.clone()));
            self.table = table;
        }
    }

    fn restart(&mut self, table: Arc<Table>) {
        self.table = None;
        self.run(0, Some(table));
    }

    fn slide(&mut self, amount: i16, ticks: u32) {
        self.period += i32::from(amount) * (ticks as i32 - 1);
        self.restart(slide(amount));
    }

    fn load_instrument(&mut self, number: usize, note: u8) {
        let (module, channel) = (self.module, self.channel);
        let key = (number, if channel == Channel::Noise { note } else { 0 });
        let read = || instrument::sound(module, channel, number, note);
        self.sound = self.instruments.entry(key).or_insert_with(read).clone();
        self.envelope = module.instrument(channel, number).envelope(channel);
    }

    fn row(&mut self, Row { mut cell, ticks }: Row) {
        let value = u32::from(cell.value);
        if cell.effect == code::DELAY && !(1..ticks).contains(&value) {
            cell.note = None;
        }
        let has_instrument = cell.note.and(cell.instrument).is_some();
        if let Some((note, number)) = cell.note.zip(cell.instrument) {
            self.load_instrument(number, note);
        }
        if self.channel == Channel::Noise {
            cell.note = cell.note.map(wrapped_noise);
        }
        self.note = cell.note.or(self.note);
        if let Some(note) = self.note.filter(|_| cell.effect == code::GLIDE && self.is_sounding) {
            return self.glide(cell, note, has_instrument, ticks);
        }

        if let Some(note) = cell.note {
            self.period = period_of(note).into();
        }
        let settles = self.move_pitch(cell, ticks);
        let setting =
            instrument::setting(cell, self.module, self.channel, self.sound.mode, &mut self.envelope);
        let revives = setting.is_some_and(|setting| self.apply(setting, has_instrument));
        let cut = (cell.effect == code::CUT && value < ticks).then_some(value);
        let delay = if cell.effect == code::DELAY && cell.note.is_some() { value } else { 0 };
        match self.note.filter(|_| cut != Some(0)) {
            Some(note) if has_instrument || revives => {
                self.push(delay, Event::Note(note, self.sound.clone()));
                self.is_sounding = true;
            }
            Some(note) if cell.note.is_some() || settles => self.push(delay, Event::Slur(note)),
            _ => {}
        }
        if let Some(tick) = cut {
            self.push(tick, Event::Rest);
            (self.is_sounding, self.envelope) = (false, 0);
        }
    }

    /// Starts or stops the row's table. Says whether the pitch must be put back on the note.
    fn move_pitch(&mut self, cell: Cell, ticks: u32) -> bool {
        match cell.effect {
            _ if cell.value == 0 => self.run(0, None),
            code::ARPEGGIO => {
                let steps = cell.chord().map(|semitones| Step::Interval(semitones.cast_signed())).to_vec();
                self.run(0, Some(Arc::new(Table { steps, loop_start: Some(0) })));
            }
            code::VIBRATO if cell.note.is_some() && !cell.wobbles() => {
                self.restart(Vibrato::of(cell).table().into())
            }
            code::VIBRATO => self.run(0, Some(Vibrato::of(cell).table().into())),
            code::SLIDE_UP => self.slide(cell.value.into(), ticks),
            code::SLIDE_DOWN => self.slide(-i16::from(cell.value), ticks),
            _ => self.run(0, None),
        }
        std::mem::replace(&mut self.is_wobbling, cell.wobbles()) && !cell.wobbles()
    }

    /// Says whether the setting brings back a note that was cut.
    fn apply(&mut self, setting: Setting, starts: bool) -> bool {
        match setting {
            Setting::Wave(wave) => self.sound.wave = Some(wave),
            Setting::Shape(shape) => self.sound.shape = shape,
            Setting::Envelope(envelope) => self.sound.envelope = envelope,
            Setting::Mode(mode) => self.sound.mode = mode,
            Setting::MasterVolume(_) | Setting::Panning(_) => {
                self.push(0, Event::Set(setting));
                return false;
            }
        }
        let has_sound = self.note.is_some() && (self.channel != Channel::Wave || self.sound.wave.is_some());
        let revives = has_sound && !self.is_sounding && matches!(setting, Setting::Envelope(_));
        if !starts && !revives && has_sound {
            self.push(0, Event::Set(setting));
        }
        revives
    }

    /// The driver cannot compare periods, so the tick in which the slide arrives is found here.
    fn glide(&mut self, cell: Cell, note: u8, has_instrument: bool, ticks: u32) {
        self.is_wobbling = false;
        let distance = i32::from(period_of(note)) - self.period;
        let steps = (cell.value > 0).then(|| distance.unsigned_abs().div_ceil(cell.value.into()));
        let arrival = steps.filter(|tick| (1..ticks).contains(tick));
        match steps {
            Some(2..) => self.slide(distance.signum() as i16 * i16::from(cell.value), ticks),
            _ => self.run(0, None),
        }
        if cell.note.is_some() && arrival.is_none() {
            self.push(0, Event::Aim(note));
        }
        if has_instrument {
            self.glide_instrument(steps.is_some() && ticks > 1);
        }
        if let Some(tick) = arrival {
            self.run(tick, None);
            self.push(tick, Event::Slur(note));
            self.period = period_of(note).into();
        }
    }

    /// The instrument is loaded at once, but the channel is triggered by the slide's first step.
    fn glide_instrument(&mut self, slides: bool) {
        let Sound { wave, shape, envelope, .. } = self.sound;
        self.push(0, Event::Set(Setting::Shape(shape)));
        let is_silent = envelope == self.channel.envelope(0, 0);
        if wave.is_some() || is_silent {
            self.push(0, Event::Set(Setting::Envelope(envelope)));
        }
        if slides && !is_silent {
            self.push(1, Event::Set(wave.map_or(Setting::Envelope(envelope), Setting::Wave)));
        }
    }
}
