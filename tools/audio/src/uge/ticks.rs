//! Spells a channel's output tick by tick. It takes more bytes than tables do, but can say anything.

use std::sync::Arc;

use super::output::Output;
use super::pitch::nearest_note;
use super::rows::slide;
use super::voice::Voice;
use crate::model::{Channel, Event, Setting, Step, Table};

/// The events that make the voice play `wanted`. Unless `strikes` is set, its instrument must have no table.
/// `following` are the pitches of the next two ticks.
pub fn events(
    channel: Channel,
    voice: &Voice,
    wanted: &Output,
    following: [u16; 2],
    strikes: bool,
) -> Vec<Event> {
    let mut events: Vec<_> = wanted.mixer_settings().map(Event::Set).collect();
    let (now, registers) = (voice.registers(), wanted.registers);
    if registers.is_silent(channel) && !strikes {
        events.extend(voice.track_table().map(|_| Event::Table(None)));
        // The wave channel's level can come back with no new note, which a rest would need.
        let silence = if channel == Channel::Wave { Event::Set(Setting::Envelope(0)) } else { Event::Rest };
        events.extend((!now.is_silent(channel)).then_some(silence));
        return events;
    }
    let strikes = strikes || wanted.triggers || voice.is_resting() || now.wave != registers.wave;
    if !strikes {
        let changes = [
            (now.shape != registers.shape, Setting::Shape(registers.shape)),
            (now.envelope != registers.envelope, Setting::Envelope(registers.envelope)),
            (now.mode != registers.mode, Setting::Mode(registers.mode)),
        ];
        events.extend(changes.into_iter().filter(|change| change.0).map(|change| Event::Set(change.1)));
    }

    let pitches = [now.pitch, registers.pitch, following[0], following[1]].map(u16::cast_signed);
    let [change, next, after_next] = [0, 1, 2].map(|tick| pitches[tick + 1] - pitches[tick]);
    let running = voice.track_table();
    // The hardware hears of a new mode only with a new pitch.
    let must_tune = strikes || now.mode != registers.mode;
    let (note, bend) = nearest_note(channel, registers.pitch);
    // With a timer, a slide's steps are rounded, so one that ends on a note is put exactly there.
    let arrives = bend == 0 && next != change;
    if !must_tune && !arrives && change != 0 && running.and_then(|table| table.slide()) == Some(change) {
        return events;
    }
    let is_slide = |first: i16, second: i16| channel != Channel::Noise && first != 0 && first == second;
    if !must_tune && is_slide(change, next) {
        events.push(Event::Table(Some(Arc::new(Table {
            steps: vec![Step::Bend(change)],
            loop_start: Some(0),
        }))));
        return events;
    }
    let tunes = must_tune || change != 0;
    let table = if tunes && bend != 0 {
        Some(Arc::new(Table { steps: vec![Step::Bend(bend)], loop_start: None }))
    } else {
        is_slide(next, after_next).then(|| slide(next))
    };
    if table.is_some() || running.is_some() {
        events.push(Event::Table(table));
    }
    if strikes {
        events.push(Event::Note(note, registers.sound()));
    } else if tunes {
        events.push(Event::Slur(note));
    }
    events
}
