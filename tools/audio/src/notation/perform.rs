//! Plays a score through, to turn each channel's patterns and notes into events.

use cartwright_base::{Diagnostic, Diagnostics};

use super::instrument::Instrument;
use super::phrase::{Action, Item, Pitch};
use super::score::{Part, Score};
use super::{Form, WHOLE_NOTE, Word};
use crate::model::{Channel, Event, HIGHEST_NOISE, HIGHEST_NOTE, Sound};

pub struct Performance {
    pub channel: Channel,
    pub heading: Word,
    pub events: Vec<Event>,
    pub loop_event: usize,
    loop_time: Option<u32>,
    time: u32,
    last_bar_line: Option<u32>,
    sound: Sound,
    is_sounding: bool,
}

impl Score {
    pub fn perform(&self) -> Result<Vec<Performance>, Diagnostics> {
        let mut found = Diagnostics::new();
        let performances =
            self.parts.iter().filter_map(|part| found.absorb(Performance::new(part, self))).collect();
        found.into_result().map(|_| performances)
    }
}

impl Performance {
    fn new(part: &Part, score: &Score) -> Result<Self, Diagnostic> {
        let mut performance = Self {
            channel: part.channel,
            heading: part.heading.clone(),
            events: Vec::new(),
            loop_event: 0,
            loop_time: None,
            time: 0,
            last_bar_line: None,
            sound: Instrument::new(part.heading.clone()).sound(part.channel, &part.heading)?,
            is_sounding: false,
        };
        performance.play(&part.items, 0, score)?;
        Ok(performance)
    }

    /// The length of the part that loops.
    pub fn cycle(&self) -> u32 {
        self.time - self.loop_time.unwrap_or(0)
    }

    fn play(&mut self, items: &[Item], transposition: i32, score: &Score) -> Result<(), Diagnostic> {
        for Item { word, action } in items {
            match *action {
                Action::Note { pitch, is_slurred, length } => {
                    let note = self.note(pitch, transposition, word)?;
                    if is_slurred && !self.is_sounding {
                        return Err(word.error("no note comes before this slur").help("remove the `~`"));
                    }
                    let event =
                        if is_slurred { Event::Slur(note) } else { Event::Note(note, self.sound.clone()) };
                    self.add(Some(event), length);
                }
                Action::Drum { ref instrument, pitch, length } => {
                    let event =
                        Event::Note(self.note(pitch, 0, word)?, instrument.sound(self.channel, word)?);
                    self.add(Some(event), length);
                }
                Action::Rest(length) => {
                    // The first rest of a loop also ends the loop's last note.
                    let last =
                        self.events[self.loop_event..].iter().rfind(|event| !matches!(event, Event::Wait(_)));
                    let is_needed = last != Some(&Event::Rest);
                    self.add(is_needed.then_some(Event::Rest), length);
                }
                Action::Hold(length) => self.add(None, length),
                Action::Choose(ref instrument) => self.sound = instrument.sound(self.channel, word)?,
                Action::Play { ref group, semitones, times } => {
                    (0..times).try_for_each(|_| self.play(&group.items, transposition + semitones, score))?;
                }
                Action::BarLine if score.form == Form::Song => self.bar_line(word, score.bar)?,
                Action::BarLine => {}
                Action::Loop if score.form == Form::Effect || !score.loops => {
                    return Err(word.error("this plays once, so it has no loop").help("remove this word"));
                }
                Action::Loop => {
                    if self.loop_time.replace(self.time).is_some() {
                        return Err(word.error("this channel already has its `loop`").help("keep one"));
                    }
                    self.loop_event = self.events.len();
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, event: Option<Event>, length: u32) {
        if let Some(event) = event {
            self.is_sounding = event != Event::Rest;
            self.events.push(event);
        }
        match self.events[self.loop_event..].last_mut() {
            Some(Event::Wait(ticks)) => *ticks += length,
            _ => self.events.push(Event::Wait(length)),
        }
        self.time += length;
    }

    /// What comes before the first bar line may be an upbeat, so only later ones are checked.
    fn bar_line(&mut self, word: &Word, bar: u32) -> Result<(), Diagnostic> {
        let since = self.last_bar_line.replace(self.time).map_or(0, |last| self.time - last);
        if since.is_multiple_of(bar) {
            return Ok(());
        }
        let quarters =
            |length: u32| (f64::from(length) / f64::from(WHOLE_NOTE / 4) * 1000.0).round() / 1000.0;
        Err(word
            .error(format!(
                "`{}` has {} quarter notes since its last bar line, but a bar has {}",
                self.channel.name(),
                quarters(since),
                quarters(bar)
            ))
            .help("check the lengths before this line, or set `time`"))
    }

    fn note(&self, pitch: Pitch, transposition: i32, word: &Word) -> Result<u8, Diagnostic> {
        let (number, highest, range) = match (pitch, self.channel) {
            (Pitch::Noise(number), Channel::Noise) => (Some(number), HIGHEST_NOISE, "n0 to n63"),
            (Pitch::Tone(_), Channel::Noise) => (None, HIGHEST_NOISE, "n0 to n63"),
            (Pitch::Tone(number), Channel::Wave) => (Some(number - 12), HIGHEST_NOTE, "c1 to b7"),
            (Pitch::Tone(number), _) => (Some(number - 24), HIGHEST_NOTE, "c2 to b8"),
            (Pitch::Noise(_), _) => (None, HIGHEST_NOTE, "notes such as c4"),
        };
        let note = number.and_then(|number| u8::try_from(number + transposition).ok());
        note.filter(|&note| note <= highest).ok_or_else(|| {
            let moved =
                if transposition == 0 { String::new() } else { format!(" transposed by {transposition:+}") };
            word.error(format!("`{}` cannot play this note{moved}", self.channel.name()))
                .help(format!("it plays {range}"))
        })
    }
}
