//! Makes one channel's track.
//!
//! `rows` translates the rows into few bytes, but its tables know nothing of each other. So each stretch, from
//! one struck note to the next, is played on a model of our driver and compared with what the tracker plays.
//! A stretch that differs is spelled tick by tick instead.

use std::ops::Range;
use std::sync::Arc;

use cartwright_base::Diagnostic;

use super::file::Module;
use super::order::Score;
use super::tracker::Tracker;
use super::voice::Voice;
use super::{rows, ticks};
use crate::model::{Channel, Event, FRAMES_PER_SECOND, Step, Table, Track};

/// Far more than a cartridge holds, even if most of them are repeats.
const MOST_EVENTS: usize = 250_000;
/// A bend can do no more than go once round the periods.
const WIDEST_BEND: f64 = 2047.0;

/// An event, and the ticks from the start of the song to it.
pub type TimedEvent = (u32, Event);

pub fn track(module: &Module, channel: Channel, mut score: Score) -> Result<Track, Diagnostic> {
    if score.rows.iter().all(|row| row.cell.is_idle()) {
        return Ok(Track::default());
    }
    let (mut events, loops_rightly) = convert(module, channel, &score)?;
    if !loops_rightly {
        score.loop_at_a_struck_note();
        events = convert(module, channel, &score)?.0;
    }
    let loop_tick = score.loop_tick();
    let (intro, cycle) = events.split_at(events.partition_point(|event| event.0 < loop_tick));
    let intro = with_waits(module, intro, 0..loop_tick);
    let cycle = with_waits(module, cycle, loop_tick..score.ticks());
    let is_silent = intro.iter().chain(&cycle).all(|event| matches!(event, Event::Wait(_) | Event::Rest));
    Ok(if is_silent { Track::default() } else { Track { intro, cycle } })
}

/// Also says whether the events are right the second time round, when the loop is entered from its own end.
fn convert(module: &Module, channel: Channel, score: &Score) -> Result<(Vec<TimedEvent>, bool), Diagnostic> {
    let translated = rows::events(module, channel, score);
    let (loop_tick, end) = (score.loop_tick(), score.ticks());
    let tracker = Tracker::new(module, channel, score);
    let mut comparison = Comparison { channel, loop_tick, tracker, voice: Voice::new(channel) };
    let (mut events, mut was_spelled) = (Vec::new(), false);
    let strikes = score.struck_ticks();
    let (mut start, mut table) = (0, None);
    for &stop in strikes.iter().chain([&end]) {
        let mut stretch = during(&translated, start..stop).to_vec();
        // The translation may count on a table that the spelling has since replaced or stopped.
        let has_own_table = last_table(during(&stretch, start..start + 1)).is_some();
        if was_spelled
            && !has_own_table
            && start != loop_tick
            && comparison.voice.track_table() != table.as_ref()
        {
            stretch.insert(0, (start, Event::Table(table.clone())));
        }
        table = if (start..stop).contains(&loop_tick) {
            last_table(during(&stretch, loop_tick..stop)).flatten()
        } else {
            last_table(&stretch).unwrap_or(table)
        };

        let before = comparison.clone();
        was_spelled = !comparison.agrees(&stretch, start..stop);
        if was_spelled {
            comparison = before;
            stretch = comparison.spell(start..stop, strikes.binary_search(&start).is_ok());
        }
        events.extend(stretch);
        if events.len() > MOST_EVENTS {
            let fault = format!("`{}` changes more than {MOST_EVENTS} times before it loops", channel.name());
            return Err(Diagnostic::error(fault).at(module.file.whole()).help("shorten the song"));
        }
        start = stop;
    }
    let lead_in = loop_tick..strikes.into_iter().find(|&tick| tick >= loop_tick).unwrap_or(end);
    let loops_rightly = comparison.agrees(during(&events, lead_in.clone()), lead_in);
    Ok((events, loops_rightly))
}

fn during(events: &[TimedEvent], ticks: Range<u32>) -> &[TimedEvent] {
    let index = |tick| events.partition_point(|event| event.0 < tick);
    &events[index(ticks.start)..index(ticks.end)]
}

/// None if the events neither start nor stop one.
fn last_table(events: &[TimedEvent]) -> Option<Option<Arc<Table>>> {
    events
        .iter()
        .rev()
        .find_map(|event| if let Event::Table(table) = &event.1 { Some(table.clone()) } else { None })
}

/// The loop is entered from two places, so no table runs on past the end.
fn with_waits(module: &Module, timed: &[TimedEvent], ticks: Range<u32>) -> Vec<Event> {
    let (mut events, mut now) = (Vec::new(), ticks.start);
    let stop = last_table(timed).flatten().map(|_| Event::Table(None));
    for (tick, event) in
        timed.iter().map(|(tick, event)| (*tick, Some(event.clone()))).chain([(ticks.end, stop)])
    {
        events.extend((tick > now).then(|| Event::Wait(tick - now)));
        events.extend(event.map(|event| in_frames(event, module.ticks_per_second())));
        now = tick;
    }
    events
}

/// Tables step once a frame, even in a song that a timer drives, so a slide's steps change in size.
fn in_frames(mut event: Event, ticks_per_second: f64) -> Event {
    if let Event::Table(Some(table)) = &mut event
        && let Some(amount) = table.slide()
        && let Some(step) = Arc::make_mut(table).steps.last_mut()
    {
        let per_frame = f64::from(amount) * ticks_per_second / FRAMES_PER_SECOND;
        *step = Step::Bend(per_frame.round().clamp(-WIDEST_BEND, WIDEST_BEND) as i16);
    }
    event
}

/// The tracker and our driver at the same tick.
#[derive(Clone)]
struct Comparison<'a> {
    channel: Channel,
    loop_tick: u32,
    tracker: Tracker<'a>,
    voice: Voice,
}

impl Comparison<'_> {
    /// Plays as far as the first difference.
    fn agrees(&mut self, mut events: &[TimedEvent], ticks: Range<u32>) -> bool {
        ticks.zip(&mut self.tracker).all(|(tick, wanted)| {
            if tick == self.loop_tick {
                self.voice.stop_track_table();
            }
            let due;
            (due, events) = events.split_at(events.iter().take_while(|event| event.0 == tick).count());
            self.voice.tick(due.iter().map(|event| &event.1)).sounds_like(&wanted, self.channel)
        })
    }

    /// Gives up once there are too many events.
    fn spell(&mut self, ticks: Range<u32>, begins_with_a_note: bool) -> Vec<TimedEvent> {
        let mut ahead = self.tracker.clone().skip(1).map(|output| output.registers.pitch);
        let mut following = [0, ahead.next().unwrap_or_default()];
        let mut events = Vec::new();
        for ((tick, wanted), pitch) in ticks.clone().zip(&mut self.tracker).zip(ahead) {
            if tick == self.loop_tick {
                self.voice.stop_track_table();
            }
            following = [following[1], pitch];
            let strikes = begins_with_a_note && tick == ticks.start;
            let due = ticks::events(self.channel, &self.voice, &wanted, following, strikes);
            self.voice.tick(&due);
            events.extend(due.into_iter().map(|event| (tick, event)));
            if events.len() > MOST_EVENTS {
                break;
            }
        }
        events
    }
}
