//! Waves and tables, each stored once and known by its entry in the asset's directory.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright_interface::sound::{
    TABLE_BEND, TABLE_LOOP, TABLE_NO_BEND, TABLE_PASSING_NOTE, TABLE_SAME_NOTE, TABLE_WAIT, TABLE_WIDE_BEND,
    TRACK_MIXER, TRACK_SET, TRACK_STOP,
};

use super::commands::Field;
use super::{Feature, Features};
use crate::model::{Setting, Step, Table, Wave};

const SAME_NOTE: i8 = TABLE_SAME_NOTE as i8;
const NO_BEND: i16 = TABLE_NO_BEND as i16;
const SMALL_BENDS: std::ops::Range<i16> = TABLE_BEND as i16 - NO_BEND..TABLE_WAIT as i16 - NO_BEND;
const LONGEST_WAIT: u8 = TRACK_SET - TABLE_WAIT;

pub struct Resources {
    first_entry: usize,
    pub all: Vec<Vec<u8>>,
    entries: HashMap<Vec<u8>, u8>,
    tables: HashMap<Arc<Table>, u8>,
    pub features: Features,
}

impl Resources {
    pub fn new(first_entry: usize) -> Self {
        let (entries, tables) = Default::default();
        Self { first_entry, all: Vec::new(), entries, tables, features: Features::default() }
    }

    /// An asset with more entries than a byte can number is refused once it is complete.
    fn entry(&mut self, bytes: Vec<u8>) -> u8 {
        *self.entries.entry(bytes).or_insert_with_key(|bytes| {
            self.all.push(bytes.clone());
            (self.first_entry + self.all.len() - 1) as u8
        })
    }

    pub fn wave(&mut self, wave: &Wave) -> u8 {
        self.features.add(Feature::Wave);
        self.entry(wave.to_vec())
    }

    pub fn setting(&mut self, setting: &Setting) -> [u8; 2] {
        let mut mixer = |register, value| {
            self.features.add(Feature::Mixer);
            [TRACK_MIXER + register, value]
        };
        match *setting {
            Setting::MasterVolume(value) => mixer(0, value),
            Setting::Panning(value) => mixer(1, value),
            Setting::Wave(wave) => Field::Source.set(self.wave(&wave)),
            Setting::Shape(value) => Field::Shape.set(value),
            Setting::Envelope(value) => Field::Envelope.set(value),
            Setting::Mode(value) => Field::Mode.set(value),
        }
    }

    pub fn table(&mut self, table: Option<&Arc<Table>>) -> u8 {
        let Some(table) = table else { return 0 };
        if let Some(&entry) = self.tables.get(table) {
            return entry;
        }
        self.features.add(Feature::Tables);
        let (once, cycle) = table.steps.split_at(table.loop_start.unwrap_or(table.steps.len()));
        let (mut bytes, cycle) = (self.steps(once), self.steps(cycle));
        bytes.extend(&cycle);
        match u8::try_from(cycle.len()).expect("a loop has at most 32 frames of 7 bytes") {
            0 => bytes.push(TRACK_STOP),
            length => bytes.extend([TABLE_LOOP, !length]),
        }
        let entry = self.entry(bytes);
        self.tables.insert(table.clone(), entry);
        entry
    }

    fn bend(&mut self, mut amount: i16, bytes: &mut Vec<u8>) {
        while !SMALL_BENDS.contains(&amount) {
            let part = amount.clamp(i8::MIN.into(), i8::MAX.into());
            self.features.add(Feature::WideBends);
            bytes.extend([TABLE_WIDE_BEND, part as u8]);
            amount -= part;
        }
        bytes.push((NO_BEND + amount) as u8);
    }

    fn steps(&mut self, steps: &[Step]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for run in steps.chunk_by(|a, b| matches!((a, b), (Step::Wait(_), Step::Wait(_)))) {
            match run[0] {
                Step::Interval(semitones) => bytes.push((SAME_NOTE + semitones) as u8),
                Step::Bend(amount) => self.bend(amount, &mut bytes),
                Step::BentInterval(semitones, amount) => {
                    self.features.add(Feature::WideBends);
                    bytes.extend([TABLE_PASSING_NOTE, semitones as u8]);
                    self.bend(amount, &mut bytes);
                }
                Step::Wait(_) => {
                    let frames = |step: &Step| if let Step::Wait(frames) = *step { frames.into() } else { 0 };
                    let mut left: usize = run.iter().map(frames).sum();
                    while left > 0 {
                        let part = left.min(LONGEST_WAIT.into());
                        bytes.push(TABLE_WAIT + part as u8 - 1);
                        left -= part;
                    }
                }
                Step::Set(setting) => bytes.extend(self.setting(&setting)),
            }
        }
        bytes
    }
}
