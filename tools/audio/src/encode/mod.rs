//! Writes the assets that the driver reads.

mod commands;
mod repeats;
mod resources;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::sound::{SOUND_DIRECTORY, SOUND_TICK, TRACK_STOP};

use self::commands::{Command, Vocabulary};
use self::repeats::Writer;
use self::resources::Resources;
use crate::model::{Channel, FRAMES_PER_SECOND, Track};
use crate::{Effect, Song, uge};

/// The driver's clock counts ticks in these parts, and has room for three ticks a frame.
const TICK: f64 = SOUND_TICK as f64;
const MOST_TICKS_PER_FRAME: f64 = 3.0;
const MOST_ENTRIES: usize = 256;
const MOST_BYTES: usize = 32_768;

/// A part of the driver that is assembled only if some song or effect needs it.
#[derive(Clone, Copy)]
enum Feature {
    Effects,
    Wave,
    Noise,
    Slurs,
    Tables,
    TrackTables,
    WideBends,
    Mixer,
}

const FEATURE_NAMES: [&str; 8] =
    ["EFFECTS", "WAVE", "NOISE", "SLURS", "TABLES", "TRACK_TABLES", "WIDE_BENDS", "MIXER"];

/// The optional parts of the driver that some data needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u8);

impl Features {
    pub const ALL: Self = Self(u8::MAX);

    fn add(&mut self, feature: Feature) {
        self.0 |= 1 << feature as u8;
    }

    /// For a cache.
    #[doc(hidden)]
    pub fn to_byte(self) -> u8 {
        self.0
    }

    #[doc(hidden)]
    pub fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    /// Every `SOUND_HAS_*` constant that the driver reads, with its value.
    pub fn constants(self) -> impl Iterator<Item = (String, bool)> {
        (0..).zip(FEATURE_NAMES).map(move |(bit, name)| (format!("SOUND_HAS_{name}"), self.0 >> bit & 1 == 1))
    }
}

impl std::ops::BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Debug)]
pub struct Encoded {
    pub bytes: Vec<u8>,
    pub features: Features,
}

impl Song {
    pub fn encode(&self) -> Result<Encoded, Diagnostic> {
        let ticks_per_frame = self.ticks_per_second / FRAMES_PER_SECOND;
        if ticks_per_frame > MOST_TICKS_PER_FRAME {
            return Err(self.too_fast());
        }
        let tracks: Vec<_> = Channel::ALL.into_iter().zip(&self.tracks).collect();
        let mut asset = Asset::new(&tracks, tracks.len());
        let mut writer = Writer::default();
        let starts: Vec<_> =
            tracks.iter().map(|&(channel, track)| writer.track(&asset.commands(channel, track))).collect();
        asset.finish((ticks_per_frame * TICK).round() as u16, &starts, writer.into_bytes(), &self.place)
    }

    fn too_fast(&self) -> Diagnostic {
        let most = MOST_TICKS_PER_FRAME * FRAMES_PER_SECOND;
        let (subject, remedy) = if self.has_timer {
            let divider = uge::highest_timer_divider(most);
            let remedy = format!(
                "in hUGETracker, lower the timer's divider to {divider} or less or switch the timer off, \
                 and use fewer ticks per row to keep the tempo"
            );
            ("this song's timer gives", remedy)
        } else {
            ("this song needs", "lower the tempo, or do without its shortest notes".to_owned())
        };
        let rate = self.ticks_per_second;
        let fault = format!("{subject} {rate:.0} ticks a second, but the driver plays at most {most:.0}");
        Diagnostic::error(fault).at(self.place.clone()).help(remedy)
    }
}

/// The waves and tables that end an encoded song, in order: where each one's entry is, and its bytes.
#[doc(hidden)]
pub fn song_resources(song: &[u8]) -> Vec<(usize, std::ops::Range<usize>)> {
    let target = |entry: usize| entry + 1 + usize::from(u16::from_le_bytes([song[entry], song[entry + 1]]));
    // The instruments' entry and the tracks' come first, and the first track follows the last entry.
    let entries = (SOUND_DIRECTORY + 2 * (1 + Channel::ALL.len())..target(SOUND_DIRECTORY + 2)).step_by(2);
    let ends = entries.clone().skip(1).map(target).chain([song.len()]);
    entries.zip(ends).map(|(entry, end)| (entry, target(entry)..end)).collect()
}

impl Effect {
    /// One asset for all of a game's effects, whose ids count from 1 in this order. `None` if there are none.
    pub fn encode_all(effects: &[&Self]) -> Result<Option<Encoded>, Diagnostic> {
        let Some(last) = effects.last() else { return Ok(None) };
        let tracks = effects.iter().flat_map(|effect| &effect.tracks);
        let tracks: Vec<_> = tracks.map(|(channel, track)| (*channel, track)).collect();
        let mut asset = Asset::new(&tracks, effects.len());
        asset.resources.features.add(Feature::Effects);
        let (mut starts, mut body) = (Vec::new(), Vec::new());
        for effect in effects {
            starts.push(body.len());
            for (index, (channel, track)) in effect.tracks.iter().enumerate() {
                // An effect's voice has no room to remember repeats.
                let commands = asset.commands(*channel, track).intro;
                let bytes: Vec<u8> = commands.iter().flat_map(Command::bytes).chain([TRACK_STOP]).collect();
                let skip = if index + 1 == effect.tracks.len() { 0 } else { bytes.len() };
                let skip = u8::try_from(skip).map_err(|_| {
                    Diagnostic::error(format!(
                        "`{}` takes {skip} bytes here, but beside `noise` it may take 255",
                        channel.name()
                    ))
                    .at(effect.place.clone())
                    .help("shorten the effect, or make it a song")
                })?;
                body.extend([effect.priority << 2 | *channel as u8, skip]);
                body.extend(bytes);
            }
        }
        asset.finish(TICK as u16, &starts, body, &last.place).map(Some)
    }
}

/// What the tracks of one asset share.
struct Asset {
    resources: Resources,
    vocabulary: Vocabulary,
}

impl Asset {
    fn new(tracks: &[(Channel, &Track)], starts: usize) -> Self {
        let mut resources = Resources::new(1 + starts);
        let vocabulary = Vocabulary::choose(tracks, &mut resources);
        Self { resources, vocabulary }
    }

    fn commands(&mut self, channel: Channel, track: &Track) -> commands::Commands {
        self.vocabulary.spell(channel, track, &mut self.resources)
    }

    fn finish(
        self,
        rate: u16,
        starts: &[usize],
        mut body: Vec<u8>,
        place: &Place,
    ) -> Result<Encoded, Diagnostic> {
        let mut offsets = vec![body.len()];
        offsets.extend(starts);
        body.extend(self.vocabulary.instruments.as_flattened());
        for resource in &self.resources.all {
            offsets.push(body.len());
            body.extend(resource);
        }
        let refuse =
            |fault: String, remedy: &str| Err(Diagnostic::error(fault).at(place.clone()).help(remedy));
        if offsets.len() > MOST_ENTRIES {
            let fault = format!(
                "this needs {} tracks, waves and tables, but there is room for {}",
                offsets.len() - 1,
                MOST_ENTRIES - 1
            );
            return refuse(fault, "use fewer different slides, arpeggios and vibratos");
        }
        if body.len() > MOST_BYTES {
            return refuse(
                format!("this takes {} bytes, more than a whole cartridge", body.len()),
                "shorten it",
            );
        }
        let mut bytes = self.vocabulary.lengths.to_vec();
        bytes.extend(rate.to_le_bytes());
        for (index, offset) in offsets.iter().enumerate() {
            // Counted from the entry's own high byte.
            let distance = 2 * (offsets.len() - index) - 1 + offset;
            bytes.extend((distance as u16).to_le_bytes());
        }
        bytes.extend(body);
        Ok(Encoded { bytes, features: self.resources.features })
    }
}
