//! The text notation: lines of settings and instruments, then patterns and channels made of notes.

mod instrument;
mod perform;
mod phrase;
mod score;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceText};

use self::perform::Performance;
use self::score::Score;
use crate::model::{Channel, Event, Track};
use crate::{Effect, Song};

/// In a song, lengths count these parts of a whole note. In an effect they count frames.
const WHOLE_NOTE: u32 = 192;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Song,
    Effect,
}

/// A word in lower case, and where it is.
#[derive(Clone)]
struct Word {
    text: String,
    place: Place,
}

impl Word {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place.clone())
    }

    /// Reads `digits`, which is this word or a part of it.
    fn number<T>(&self, what: &str, digits: &str, range: std::ops::RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        digits.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            self.error(format!("{what} cannot be `{digits}`")).help(format!(
                "give a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }
}

pub fn song(text: &SourceText) -> Result<Song, Diagnostics> {
    let score = Score::read(text, Form::Song)?;
    let performances = score.perform()?;
    check_loops(&performances, score.loops)?;
    let mut tracks: [Track; 4] = Default::default();
    for performance in performances {
        let (mut intro, channel) = (performance.events, performance.channel);
        let cycle = intro.split_off(if score.loops { performance.loop_event } else { intro.len() });
        tracks[channel as usize] = Track { intro, cycle };
    }

    // The longest tick that measures every note keeps lengths within a byte, and the driver idle.
    let events = tracks.iter_mut().flat_map(|track| track.intro.iter_mut().chain(&mut track.cycle));
    let waits: Vec<_> =
        events.filter_map(|event| if let Event::Wait(ticks) = event { Some(ticks) } else { None }).collect();
    let tick = waits.iter().fold(WHOLE_NOTE / 4, |tick, ticks| common_divisor(tick, **ticks));
    waits.into_iter().for_each(|ticks| *ticks /= tick);
    let ticks_per_second = score.tempo / 60.0 * f64::from(WHOLE_NOTE / 4) / f64::from(tick);
    Ok(Song { place: Place::file(text.path()), ticks_per_second, has_timer: false, tracks })
}

pub fn effect(text: &SourceText) -> Result<Effect, Diagnostics> {
    let score = Score::read(text, Form::Effect)?;
    let performances = score.perform()?;
    let mut tones = performances.iter().filter(|performance| performance.channel != Channel::Noise);
    if let Some(extra) = tones.clone().find(|tone| tone.channel == Channel::Wave).or(tones.nth(1)) {
        return Err(extra
            .heading
            .error(format!("this effect cannot take `{}`", extra.channel.name()))
            .help("an effect has `pulse1` or `pulse2`, `noise`, or one of each")
            .into());
    }
    let tracks =
        performances.into_iter().map(|it| (it.channel, Track { intro: it.events, cycle: Vec::new() }));
    Ok(Effect { place: Place::file(text.path()), priority: score.priority, tracks: tracks.collect() })
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Each channel loops by itself, so a drum bar need be written only once, but channels must not drift apart.
fn check_loops(performances: &[Performance], loops: bool) -> Result<(), Diagnostic> {
    let Some(longest) = performances.iter().max_by_key(|it| it.cycle()).filter(|_| loops) else {
        return Ok(());
    };
    let beats = |it: &Performance| f64::from(it.cycle()) / f64::from(WHOLE_NOTE / 4);
    match performances.iter().find(|it| it.cycle() > 0 && longest.cycle() % it.cycle() != 0) {
        None => Ok(()),
        Some(odd) => Err(odd
            .heading
            .error(format!(
                "`{}` loops after {} quarter notes, which does not divide the {} of `{}`",
                odd.channel.name(),
                beats(odd),
                beats(longest),
                longest.channel.name()
            ))
            .help("add or remove notes or rests; bar lines, `|`, show where a bar is too long or too short")),
    }
}
