//! `instrument NAME key=value ...`

use std::sync::Arc;

use cartwright_base::Diagnostic;

use super::Word;
use super::phrase::{Pitch, pitch};
use crate::model::{Channel, METALLIC, Setting, Sound, Step, TIMED, Table, Wave, pack_wave};

const KEYS: [&str; 13] = [
    "volume", "decay", "swell", "duty", "wave", "metallic", "cut", "pitch", "arpeggio", "vibrato", "slide",
    "speed", "delay",
];
const MOST_INTERVALS: usize = 32;
const MOST_STEPS_WRITTEN_OUT: usize = 8;
const RISING: u8 = 0x08;

/// How the pitch moves during a note.
enum Motion {
    Arpeggio(Vec<i8>),
    Vibrato(i16),
    Slide(i16),
}

pub struct Instrument {
    name: Word,
    /// Each key so far, and the word that set it.
    given: Vec<(&'static str, Word)>,
    volume: u8,
    /// The low half of NRx2.
    slope: u8,
    duty: u8,
    wave: Wave,
    cut: Option<u8>,
    /// With one, the instrument is a drum: its name plays it.
    pub pitch: Option<Pitch>,
    motion: Option<Motion>,
    speed: Option<u8>,
    delay: u8,
}

fn named_wave(name: &str) -> Option<Wave> {
    let sample: fn(usize) -> u8 = match name {
        "triangle" => |at| at.min(31 - at) as u8,
        "saw" => |at| (at / 2) as u8,
        "square" => |at| if at < 16 { 15 } else { 0 },
        "sine" => |at| (7.5 + 7.5 * ((at as f64 + 0.5) / 32.0 * std::f64::consts::TAU).sin()).round() as u8,
        _ => {
            let digits: Vec<u32> = name.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
            return (digits.len() == 32).then(|| pack_wave(|at| digits[at] as u8));
        }
    };
    Some(pack_wave(sample))
}

impl Instrument {
    pub fn new(name: Word) -> Self {
        Self {
            name,
            given: Vec::new(),
            volume: 12,
            slope: 0,
            duty: 2,
            wave: named_wave("triangle").unwrap_or_default(),
            cut: None,
            pitch: None,
            motion: None,
            speed: None,
            delay: 0,
        }
    }

    fn given(&self, keys: &[&str]) -> Option<&(&'static str, Word)> {
        self.given.iter().find(|(key, _)| keys.contains(key))
    }

    pub fn set(&mut self, word: &Word) -> Result<(), Diagnostic> {
        let (key, value) = word.text.split_once('=').unwrap_or((&word.text, ""));
        let key = KEYS
            .into_iter()
            .find(|known| *known == key)
            .ok_or_else(|| word.error(format!("an instrument has no `{key}`")).suggest(key, KEYS))?;
        let rivals: &[_] = match key {
            "decay" | "swell" => &["decay", "swell"],
            "arpeggio" | "vibrato" | "slide" => &["arpeggio", "vibrato", "slide"],
            _ => &[key],
        };
        if let Some((other, earlier)) = self.given(rivals) {
            return Err(word
                .error(format!("`{key}` cannot go with the `{other}` before it"))
                .related("that is here", earlier.place.clone())
                .help("keep one of them"));
        }
        self.given.push((key, word.clone()));
        let what = format!("`{key}`");
        let wrong = |remedy: &str| word.error(format!("{what} cannot be `{value}`")).help(remedy);
        match key {
            "volume" => self.volume = word.number(&what, value, 0..=15)?,
            "decay" => self.slope = word.number(&what, value, 0..=7)?,
            "swell" => self.slope = RISING | word.number(&what, value, 1..=7)?,
            "duty" => {
                self.duty = match value.trim_end_matches('%') {
                    "12" | "12.5" => 0,
                    "25" => 1,
                    "50" => 2,
                    "75" => 3,
                    _ => return Err(wrong("use 12.5, 25, 50 or 75")),
                }
            }
            "wave" => {
                self.wave = named_wave(value)
                    .ok_or_else(|| wrong("use triangle, sine, saw, square or 32 hexadecimal digits"))?;
            }
            "metallic" if value.is_empty() => {}
            "metallic" => return Err(wrong("write `metallic` alone")),
            "cut" => self.cut = Some(word.number(&what, value, 1..=59)?),
            "pitch" => {
                self.pitch =
                    Some(pitch(value, &mut 4).ok_or_else(|| wrong("use a note such as `c3` or `n40`"))?)
            }
            "arpeggio" => {
                let intervals =
                    value.split(',').map(|part| word.number("an interval", part, Step::INTERVALS));
                let intervals: Vec<_> = intervals.collect::<Result<_, _>>()?;
                if intervals.len() > MOST_INTERVALS {
                    return Err(wrong(&format!("give at most {MOST_INTERVALS} intervals")));
                }
                self.motion = Some(Motion::Arpeggio(intervals));
            }
            "vibrato" => self.motion = Some(Motion::Vibrato(word.number(&what, value, 1..=47)?)),
            "slide" => self.motion = Some(Motion::Slide(word.number(&what, value, -255..=255)?)),
            "speed" => self.speed = Some(word.number(&what, value, 1..=32)?),
            _ => self.delay = word.number(&what, value, 0..=255)?,
        }
        Ok(())
    }

    /// The instrument as one channel plays it. `used` is where that is asked for.
    pub fn sound(&self, channel: Channel, used: &Word) -> Result<Sound, Diagnostic> {
        let refuse = |setting: &Word, fault: String, remedy: &str| {
            Err(setting
                .error(fault)
                .related(format!("`{}` is used here", self.name.text), used.place.clone())
                .help(remedy))
        };
        let (foreign, longest_cut): (&[_], _) = match channel {
            Channel::Pulse1 | Channel::Pulse2 => (&["wave", "metallic"], 64),
            Channel::Wave => (&["duty", "metallic", "swell"], 256),
            Channel::Noise => (&["duty", "wave"], 64),
        };
        if let Some((key, word)) = self.given(foreign) {
            return refuse(
                word,
                format!("`{}` has no `{key}`", channel.name()),
                "give this channel its own instrument",
            );
        }
        // The hardware's timer counts 256ths of a second.
        let timer = self.cut.map(|frames| u16::from(frames) * 256 / 60);
        if let (Some((_, word)), true) = (self.given(&["cut"]), timer > Some(longest_cut)) {
            return refuse(
                word,
                format!("`{}` can cut a note after 15 frames at most", channel.name()),
                "use a rest",
            );
        }
        let mut table = self.motion_table();
        if let (Channel::Wave, Some((_, word)), 1..) = (channel, self.given(&["decay"]), self.slope) {
            if table.is_some() {
                return refuse(
                    word,
                    "`wave` cannot both decay and move its pitch".to_owned(),
                    "keep one of them",
                );
            }
            table = Some(self.wave_decay());
        }
        let duty = if matches!(channel, Channel::Pulse1 | Channel::Pulse2) { self.duty << 6 } else { 0 };
        Ok(Sound {
            sweep: 0,
            wave: (channel == Channel::Wave).then_some(self.wave),
            shape: duty | timer.map_or(0, |timer| (longest_cut - timer) as u8),
            envelope: channel.envelope(self.volume, self.slope),
            mode: timer.map_or(0, |_| TIMED) | self.given(&["metallic"]).map_or(0, |_| METALLIC),
            table: table.map(Arc::new),
        })
    }

    fn motion_table(&self) -> Option<Table> {
        let (moves, speed, delay): (Vec<_>, _, _) = match *self.motion.as_ref()? {
            Motion::Arpeggio(ref intervals) => {
                (intervals.iter().copied().map(Step::Interval).collect(), 1, 0)
            }
            Motion::Vibrato(depth) => ([depth, -depth, -depth, depth].map(Step::Bend).to_vec(), 3, 0),
            // The written note is heard before it slides away.
            Motion::Slide(amount) => (vec![Step::Bend(amount)], 1, 1),
        };
        let (speed, delay) = (self.speed.unwrap_or(speed), self.delay.max(delay));
        // A drum that is cut short needs only a few steps, and then costs the driver no more time.
        let needed = self.cut.map(|frames| usize::from(frames.saturating_sub(delay).div_ceil(speed)));
        let needed = needed.filter(|&count| count <= MOST_STEPS_WRITTEN_OUT);
        let moves = moves.iter().cycle().take(needed.unwrap_or(moves.len()));
        let steps =
            [Step::Wait(delay)].into_iter().chain(moves.flat_map(|&step| [step, Step::Wait(speed - 1)]));
        Some(Table { steps: steps.collect(), loop_start: needed.is_none().then_some(1) })
    }

    /// The wave channel has no envelope, so a table steps down through its three levels.
    fn wave_decay(&self) -> Table {
        let levels = [10, 5, 1].into_iter().filter(|&level| level <= self.volume);
        let set = |level| Step::Set(Setting::Envelope(Channel::Wave.envelope(level, 0)));
        let steps = levels.flat_map(|level| [set(level), Step::Wait(5 * self.slope)]).chain([set(0)]);
        Table { steps: steps.collect(), loop_start: None }
    }
}
