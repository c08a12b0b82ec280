//! Plays one channel's rows into events.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use cartwright_base::{Diagnostic, Diagnostics};

use super::file::{Cell, Module};
use super::order::Timeline;
use super::{code, instrument};
use crate::model::{Channel, Event, FRAMES_PER_SECOND, HIGHEST_NOISE, Setting, Sound, Step, Table, Track};

struct Part<'a> {
    module: &'a Module<'a>,
    channel: Channel,
    instruments: HashMap<usize, Sound>,
    events: Vec<Event>,
    /// The ticks of this row that have passed.
    tick: u32,
    sound: Sound,
    /// The last note written, once there has been one.
    note: Option<u8>,
    is_sounding: bool,
    /// Where slides have taken the pitch.
    period: i32,
    table: Option<Arc<Table>>,
    /// The table leaves the pitch wherever it happens to be when it stops.
    is_wobbling: bool,
}

pub fn track(module: &Module, timeline: &Timeline, channel: Channel, found: &mut Diagnostics) -> Track {
    let mut part = Part {
        module,
        channel,
        instruments: HashMap::new(),
        events: Vec::new(),
        tick: 0,
        sound: Sound::default(),
        note: None,
        is_sounding: false,
        period: 0,
        table: None,
        is_wobbling: false,
    };
    let mut reported = BTreeSet::new();
    let (intro, cycle) = timeline.moments.split_at(timeline.loop_start);
    let [intro, cycle] = [intro, cycle].map(|moments| {
        for moment in moments {
            let pattern = module.orders[moment.order][channel as usize];
            let cell = module.cell(pattern, moment.row);
            let is_noise_slide = channel == Channel::Noise && cell.effect <= code::VIBRATO && cell.value > 0;
            if (cell.effect == code::ROUTINE || is_noise_slide) && reported.insert((pattern, moment.row)) {
                found.push(unplayable(module, cell, pattern, moment.row));
            }
            part.row(cell, moment.ticks, found);
        }
        part.run(None);
        std::mem::take(&mut part.events)
    });
    let is_silent = intro.iter().chain(&cycle).all(|event| matches!(event, Event::Wait(_) | Event::Rest));
    if is_silent { Track::default() } else { Track { intro, cycle } }
}

fn unplayable(module: &Module, cell: Cell, pattern: u32, row: usize) -> Diagnostic {
    let (fault, remedy) = match cell.effect {
        code::ROUTINE => ("calls a routine, which a song cannot do here", "remove it"),
        _ => (
            "bends the pitch, which noise does not have",
            "remove it, or use notes in the instrument's subpattern",
        ),
    };
    module.error(format!("`{:X}{:02X}` {fault}", cell.effect, cell.value), pattern, row).help(remedy)
}

/// What NRx3 and NRx4 hold for a note.
fn period_of(note: u8) -> i32 {
    let hertz = 440.0 * ((f64::from(note) - 33.0) / 12.0).exp2();
    2048 - (131_072.0 / hertz).round() as i32
}

/// Before version 4, only the top four bits of a note's period reached the noise channel, as its shift.
fn old_noise(note: u8) -> u8 {
    match 15 - (period_of(note) >> 7) as u8 {
        shift @ ..3 => HIGHEST_NOISE - shift,
        shift => HIGHEST_NOISE - 4 * (shift - 2),
    }
}

fn looping(steps: Vec<Step>, loop_start: usize) -> Option<Arc<Table>> {
    Some(Arc::new(Table { steps, loop_start: Some(loop_start) }))
}

/// The pitch is raised in each tick whose count has none of the mask's bits.
fn vibrato(mask: u8, depth: i16) -> Option<Arc<Table>> {
    let ticks = (mask + 1).next_power_of_two();
    let is_up = |tick: u8| tick & mask == 0;
    let Some(first) = (0..ticks).find(|&tick| !is_up(tick)) else {
        return Some(Arc::new(Table { steps: vec![Step::Interval(0), Step::Bend(depth)], loop_start: None }));
    };
    let step = |tick| match (is_up(tick - 1), is_up(tick)) {
        (true, false) => Step::Interval(0),
        (false, true) => Step::Bend(depth),
        _ => Step::Wait(1),
    };
    looping((first..first + ticks).map(step).collect(), 0)
}

impl Part<'_> {
    fn wait_until(&mut self, tick: u32) {
        if tick > self.tick {
            self.events.push(Event::Wait(tick - self.tick));
            self.tick = tick;
        }
    }

    /// Leaves the table running if it already is.
    fn run(&mut self, table: Option<Arc<Table>>) {
        if table != self.table {
            self.start(table);
        }
    }

    fn start(&mut self, table: Option<Arc<Table>>) {
        self.events.push(Event::Table(table.clone()));
        self.table = table;
    }

    /// A slide pauses in the first tick of a row, so each row starts it again.
    fn slide(&mut self, amount: i32, ticks: u32) {
        self.period += amount * (ticks as i32 - 1);
        // Tables step once a frame, even in a song that a timer drives.
        let per_frame = f64::from(amount) * self.module.ticks_per_second / FRAMES_PER_SECOND;
        self.start(looping(
            vec![Step::Wait(1), Step::Bend(per_frame.round().clamp(-2047.0, 2047.0) as i16)],
            1,
        ));
    }

    fn instrument(&mut self, number: usize, found: &mut Diagnostics) -> Sound {
        let read = || found.absorb(instrument::sound(self.module, self.channel, number)).unwrap_or_default();
        self.instruments.entry(number).or_insert_with(read).clone()
    }

    fn row(&mut self, mut cell: Cell, ticks: u32, found: &mut Diagnostics) {
        self.tick = 0;
        let value = u32::from(cell.value);
        if cell.effect == code::DELAY && value >= ticks {
            cell.note = None;
        }
        if self.channel == Channel::Noise && self.module.version < 4 && cell.instrument.is_some() {
            cell.note = cell.note.map(old_noise);
        }
        self.note = cell.note.or(self.note);
        let new_sound = cell.note.and(cell.instrument).map(|number| self.instrument(number, found));
        let mut starts = new_sound.is_some();
        if let Some(sound) = new_sound {
            self.sound = sound;
        }

        match self.note {
            Some(note) if cell.effect == code::GLIDE && self.is_sounding => {
                self.glide(cell, note, starts, ticks)
            }
            _ => {
                if let Some(note) = cell.note {
                    self.period = period_of(note);
                }
                let settles = self.move_pitch(cell, ticks);
                let setting = instrument::setting(cell, self.module, self.channel, &self.sound);
                starts |= setting.is_some_and(|setting| self.apply(setting, starts));
                let cut = (cell.effect == code::CUT && value < ticks).then_some(value);
                if cell.effect == code::DELAY && cell.note.is_some() {
                    self.wait_until(value);
                }
                match self.note.filter(|_| cut != Some(0)) {
                    Some(note) if starts => {
                        self.events.push(Event::Note(note, self.sound.clone()));
                        self.is_sounding = true;
                    }
                    Some(note) if cell.note.is_some() || settles => self.events.push(Event::Slur(note)),
                    _ => {}
                }
                if let Some(tick) = cut {
                    self.wait_until(tick);
                    self.events.push(Event::Rest);
                    (self.is_sounding, self.sound.envelope) = (false, 0);
                }
            }
        }
        self.wait_until(ticks);
    }

    /// Starts or stops the row's table. Says whether the pitch must be put back on the note.
    fn move_pitch(&mut self, cell: Cell, ticks: u32) -> bool {
        let (high, low) = (cell.value >> 4, cell.value & 0x0F);
        let wobbles =
            cell.value > 0 && (cell.effect == code::ARPEGGIO || cell.effect == code::VIBRATO && high > 0);
        match cell.effect {
            _ if cell.value == 0 => self.run(None),
            code::ARPEGGIO => {
                self.run(looping([0, low, high].map(|it| Step::Interval(it as i8)).to_vec(), 0))
            }
            code::VIBRATO if high == 0 && cell.note.is_some() => self.start(vibrato(high, low.into())),
            code::VIBRATO => self.run(vibrato(high, low.into())),
            code::SLIDE_UP => self.slide(cell.value.into(), ticks),
            code::SLIDE_DOWN => self.slide(-i32::from(cell.value), ticks),
            _ => self.run(None),
        }
        std::mem::replace(&mut self.is_wobbling, wobbles) && !wobbles
    }

    /// Says whether the setting brings back a note that was cut.
    fn apply(&mut self, setting: Setting, starts: bool) -> bool {
        match setting {
            Setting::Wave(wave) => self.sound.wave = Some(wave),
            Setting::Shape(shape) => self.sound.shape = shape,
            Setting::Envelope(envelope) => self.sound.envelope = envelope,
            Setting::Mode(mode) => self.sound.mode = mode,
            Setting::MasterVolume(_) | Setting::Panning(_) => {
                self.events.push(Event::Set(setting));
                return false;
            }
        }
        let has_sound = self.note.is_some() && (self.channel != Channel::Wave || self.sound.wave.is_some());
        let revives = has_sound && !self.is_sounding && matches!(setting, Setting::Envelope(_));
        if !starts && !revives && has_sound {
            self.events.push(Event::Set(setting));
        }
        revives
    }

    /// The driver cannot compare periods, so the tick in which the slide arrives is found here.
    fn glide(&mut self, cell: Cell, note: u8, has_instrument: bool, ticks: u32) {
        self.is_wobbling = false;
        if has_instrument {
            let settings = [Setting::Shape(self.sound.shape), Setting::Envelope(self.sound.envelope)];
            self.events.extend(settings.map(Event::Set));
        }
        let distance = period_of(note) - self.period;
        let arrival = (cell.value > 0).then(|| distance.unsigned_abs().div_ceil(cell.value.into()));
        match arrival {
            Some(2..) => self.slide(distance.signum() * i32::from(cell.value), ticks),
            _ => self.run(None),
        }
        match arrival {
            Some(tick) if tick > 0 && tick < ticks => {
                self.wait_until(tick);
                self.run(None);
                self.events.push(Event::Slur(note));
                self.period = period_of(note);
            }
            _ => self.events.extend(cell.note.map(Event::Aim)),
        }
    }
}
