//! Spells events as the driver's commands. A note is an interval from the one before, so a phrase is the same
//! commands in every key, and a setting is written only when it changes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cartwright_interface::sound::{
    COMMON_LENGTHS, STEP_HOLD, STEP_REST, STEP_SAME_NOTE, TRACK_INSTRUMENT, TRACK_REPEAT, TRACK_SET,
    TRACK_SLUR, TRACK_TABLE,
};

use super::Feature;
use super::resources::Resources;
use crate::model::{Channel, Event, Setting, Sound, Step, Track};

const SAME_NOTE: i16 = STEP_SAME_NOTE as i16;
const INTERVALS: std::ops::RangeInclusive<i16> = -15..=14;
const MOST_INSTRUMENTS: usize = (TRACK_REPEAT - TRACK_INSTRUMENT) as usize;

/// The fields of a voice that an instrument fills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Source,
    Shape,
    Envelope,
    Mode,
    Table,
}

impl Field {
    const ALL: [Self; 5] = [Self::Source, Self::Shape, Self::Envelope, Self::Mode, Self::Table];

    pub fn set(self, value: u8) -> [u8; 2] {
        [TRACK_SET + 1 + self as u8, value]
    }

    fn of(setting: &Setting) -> Option<Self> {
        match setting {
            Setting::Wave(_) => Some(Self::Source),
            Setting::Shape(_) => Some(Self::Shape),
            Setting::Envelope(_) => Some(Self::Envelope),
            Setting::Mode(_) => Some(Self::Mode),
            Setting::MasterVolume(_) | Setting::Panning(_) => None,
        }
    }
}

type Instrument = [u8; Field::ALL.len()];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Command(u8, Option<u8>);

impl Command {
    pub fn bytes(&self) -> impl Iterator<Item = u8> + use<> {
        [self.0].into_iter().chain(self.1)
    }

    pub fn size(&self) -> usize {
        1 + usize::from(self.1.is_some())
    }
}

impl From<[u8; 2]> for Command {
    fn from([code, value]: [u8; 2]) -> Self {
        Self(code, Some(value))
    }
}

pub struct Commands {
    pub intro: Vec<Command>,
    pub cycle: Vec<Command>,
}

/// The lengths and instruments that get the shortest spellings.
#[derive(Default)]
pub struct Vocabulary {
    pub lengths: [u8; COMMON_LENGTHS],
    pub instruments: Vec<Instrument>,
}

/// The bytes that each length and instrument would save.
#[derive(Default)]
struct Savings {
    lengths: BTreeMap<u8, usize>,
    instruments: BTreeMap<Instrument, usize>,
}

fn best<T>(savings: BTreeMap<T, usize>, cost: usize) -> impl Iterator<Item = T> {
    let mut worthwhile: Vec<_> = savings.into_iter().filter(|&(_, saved)| saved > cost).collect();
    worthwhile.sort_by_key(|&(_, saved)| Reverse(saved));
    worthwhile.into_iter().map(|(choice, _)| choice)
}

impl Vocabulary {
    pub fn choose(tracks: &[(Channel, &Track)], resources: &mut Resources) -> Self {
        let (mut chosen, mut savings) = (Self::default(), Savings::default());
        for &(channel, track) in tracks {
            for events in [&track.intro, &track.cycle] {
                Speller::new(&chosen, channel, resources, &mut savings).spell(events);
            }
        }
        chosen.lengths.iter_mut().zip(best(savings.lengths, 0)).for_each(|(slot, length)| *slot = length);
        chosen.instruments = best(savings.instruments, Field::ALL.len()).take(MOST_INSTRUMENTS).collect();
        chosen
    }

    /// The cycle is entered from two places, so it assumes nothing about the voice.
    pub fn spell(&self, channel: Channel, track: &Track, resources: &mut Resources) -> Commands {
        let mut spell =
            |events| Speller::new(self, channel, resources, &mut Savings::default()).spell(events);
        Commands { intro: spell(&track.intro), cycle: spell(&track.cycle) }
    }
}

struct Speller<'a> {
    vocabulary: &'a Vocabulary,
    channel: Channel,
    resources: &'a mut Resources,
    savings: &'a mut Savings,
    /// What the voice is known to hold.
    note: Option<u8>,
    fields: [Option<u8>; Field::ALL.len()],
    commands: Vec<Command>,
}

impl<'a> Speller<'a> {
    fn new(
        vocabulary: &'a Vocabulary,
        channel: Channel,
        resources: &'a mut Resources,
        savings: &'a mut Savings,
    ) -> Self {
        Self { vocabulary, channel, resources, savings, note: None, fields: [None; _], commands: Vec::new() }
    }

    fn spell(mut self, events: &[Event]) -> Vec<Command> {
        // A step carries its length, so it is written when the next event shows how long it lasts.
        let (mut step, mut ticks) = (STEP_HOLD, 0);
        for event in events {
            if let Event::Wait(more) = event {
                ticks += more;
                continue;
            }
            self.step(step, std::mem::take(&mut ticks));
            step = self.prepare(event);
        }
        self.step(step, ticks);
        self.commands
    }

    /// Writes the commands that an event needs, and gives the step that must follow them.
    fn prepare(&mut self, event: &Event) -> u8 {
        match event {
            Event::Note(note, sound) => {
                self.choose(sound);
                return self.interval(*note);
            }
            Event::Slur(note) => {
                self.resources.features.add(Feature::Slurs);
                self.commands.push(Command(TRACK_SLUR, None));
                return self.interval(*note);
            }
            Event::Rest => return STEP_REST,
            Event::Aim(note) => self.aim(*note),
            Event::Set(setting) => {
                let [code, value] = self.resources.setting(setting);
                self.commands.push([code, value].into());
                // Unknown rather than `value`, since the instrument's table may be changing it too.
                if let Some(field) = Field::of(setting) {
                    self.fields[field as usize] = None;
                }
            }
            Event::Table(table) => {
                self.resources.features.add(Feature::Tables);
                self.resources.features.add(Feature::TrackTables);
                self.commands.push([TRACK_TABLE, self.resources.table(table.as_ref())].into());
            }
            Event::Wait(_) => {}
        }
        STEP_HOLD
    }

    fn aim(&mut self, note: u8) {
        self.commands.push([TRACK_SET, note].into());
        self.note = Some(note);
    }

    fn interval(&mut self, note: u8) -> u8 {
        let interval = self.note.map(|last| i16::from(note) - i16::from(last));
        let interval = interval.filter(|interval| INTERVALS.contains(interval)).unwrap_or_else(|| {
            self.aim(note);
            0
        });
        self.note = Some(note);
        (SAME_NOTE + interval) as u8
    }

    fn step(&mut self, mut step: u8, mut ticks: u32) {
        assert!(ticks > 0 || step == STEP_HOLD, "every note and rest is followed by a wait");
        while ticks > 0 {
            let length = u8::try_from(ticks).unwrap_or(u8::MAX);
            *self.savings.lengths.entry(length).or_default() += 1;
            let slot = self.vocabulary.lengths.iter().position(|&common| common == length);
            let code = (slot.unwrap_or(COMMON_LENGTHS) as u8) << 5 | step;
            self.commands.push(Command(code, slot.is_none().then_some(length)));
            (step, ticks) = (STEP_HOLD, ticks - u32::from(length));
        }
    }

    fn choose(&mut self, sound: &Sound) {
        if self.channel == Channel::Noise {
            self.resources.features.add(Feature::Noise);
        }
        let source = sound.wave.map_or(sound.sweep, |wave| self.resources.wave(&wave));
        let wanted =
            [source, sound.shape, sound.envelope, sound.mode, self.resources.table(sound.table.as_ref())];
        let steps = sound.table.as_ref().map_or(&[][..], |table| &table.steps);
        let field_of = |step: &Step| if let Step::Set(setting) = step { Field::of(setting) } else { None };
        let is_needed = |&field: &Field| {
            let mut at_once = steps.iter().take_while(|step| matches!(step, Step::Set(_)));
            let is_unread =
                field == Field::Source && matches!(self.channel, Channel::Pulse2 | Channel::Noise);
            self.fields[field as usize] != Some(wanted[field as usize])
                && !is_unread
                && !at_once.any(|step| field_of(step) == Some(field))
        };
        let changes: Vec<Field> = Field::ALL.into_iter().filter(is_needed).collect();
        if !changes.is_empty() {
            *self.savings.instruments.entry(wanted).or_default() += 2 * changes.len() - 1;
            match self.vocabulary.instruments.iter().position(|&known| known == wanted) {
                Some(index) => self.commands.push(Command(TRACK_INSTRUMENT + index as u8, None)),
                None => {
                    self.commands.extend(
                        changes.iter().map(|&field| Command::from(field.set(wanted[field as usize]))),
                    );
                }
            }
        }
        self.fields = wanted.map(Some);
        for field in steps.iter().filter_map(field_of) {
            self.fields[field as usize] = None;
        }
    }
}
