//! The lock file: the numbers that saves rely on. It is only ever appended to.

use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::Path;

use cartwright_base::{Diagnostic, Files, Place, SourceFile, SourceText};
use cartwright_interface::limits::{MOST_COUNTERS, MOST_FLAGS, MOST_KINDS};

pub const LOCK_FILE: &str = "cartwright.lock";
const VERSION: u32 = 1;
const NOTICE: &str =
    "# Written by Cartwright. Commit this file and do not edit it: saves rely on these numbers.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbered {
    Flag,
    Counter,
    Area,
    Kind,
}

impl Numbered {
    const ALL: [Self; 4] = [Self::Flag, Self::Counter, Self::Area, Self::Kind];

    fn word(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Counter => "counter",
            Self::Area => "area",
            Self::Kind => "kind",
        }
    }

    fn ids(self) -> RangeInclusive<usize> {
        match self {
            Self::Flag => 1..=MOST_FLAGS,
            Self::Counter => 0..=MOST_COUNTERS - 1,
            Self::Area => 0..=254,
            Self::Kind => 1..=MOST_KINDS,
        }
    }
}

#[derive(Debug)]
struct Entry {
    what: Numbered,
    id: u8,
    name: String,
}

#[derive(Debug, Default)]
pub struct Lock {
    /// `None` until the file is first written.
    game: Option<u16>,
    entries: Vec<Entry>,
    stored_entries: usize,
}

impl Lock {
    pub fn read(files: &dyn Files) -> Result<Self, Diagnostic> {
        let path = Path::new(LOCK_FILE);
        match files.read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            found => Self::parse(&found.or_else(|_| files.require(path, None))?.text()?),
        }
    }

    fn parse(text: &SourceText) -> Result<Self, Diagnostic> {
        let edited = |place: Place| {
            Diagnostic::error("the lock file has been edited or damaged")
                .at(place)
                .help("restore it from version control (after a merge, either side), and build again")
                .help("or delete it, if no earlier save need load again")
        };
        let (mut lock, mut version, mut check) = (Self::default(), None, None);
        let mut start = 0;
        for line in text.as_str().split_inclusive(['\n', '\r']) {
            let place = text.span(start..start + line.trim_end().len());
            start += line.len();
            let words: Vec<_> = line.split_whitespace().collect();
            let understood = match words[..] {
                [] => true,
                [first, ..] if first.starts_with('#') => true,
                ["version", number] if number.parse().is_ok_and(|number: u32| number > VERSION) => {
                    let message =
                        format!("this lock file has version {number}, but {VERSION} is the latest known");
                    return Err(Diagnostic::error(message).at(place).help("update Cartwright"));
                }
                ["version", number] => version.replace(number).is_none() && number.parse() == Ok(VERSION),
                ["game", id] => u16::from_str_radix(id, 16).is_ok_and(|id| lock.game.replace(id).is_none()),
                ["check", sum] => check.replace(sum).is_none(),
                [word, id, name] => Numbered::ALL
                    .into_iter()
                    .find(|what| what.word() == word)
                    .is_some_and(|what| lock.append(what, name).is_some_and(|given| id.parse() == Ok(given))),
                _ => false,
            };
            if !understood {
                return Err(edited(place));
            }
        }
        let sum = lock.game.map(|game| format!("{:08x}", hash(&lock.body(game))));
        if version.is_none() || sum.is_none() || check != sum.as_deref() {
            return Err(edited(Place::file(text.path())));
        }
        lock.stored_entries = lock.entries.len();
        Ok(lock)
    }

    fn append(&mut self, what: Numbered, name: &str) -> Option<u8> {
        let id = what.ids().nth(self.count(what))? as u8;
        self.entries.push(Entry { what, id, name: name.to_owned() });
        Some(id)
    }

    /// How many ids have been given out.
    pub fn count(&self, what: Numbered) -> usize {
        self.entries.iter().filter(|entry| entry.what == what).count()
    }

    /// The id of each name, which holds no white space. New names take the next ids.
    pub fn number(&mut self, what: Numbered, names: &[(String, Place)]) -> Result<Vec<u8>, Diagnostic> {
        let mut ids = Vec::new();
        for (name, place) in names {
            let known = self.entries.iter().find(|entry| entry.what == what && entry.name == *name);
            let id = known.map(|entry| entry.id).or_else(|| self.append(what, name));
            ids.push(id.ok_or_else(|| self.full(what, names).at(place.clone()))?);
        }
        Ok(ids)
    }

    fn full(&self, what: Numbered, names: &[(String, Place)]) -> Diagnostic {
        let (word, most, count) = (what.word(), what.ids().count(), names.len());
        let is_gone =
            |entry: &&Entry| entry.what == what && names.iter().all(|(name, _)| *name != entry.name);
        match self.entries.iter().filter(is_gone).count() {
            gone @ 1.. if count <= most => Diagnostic::error(format!(
                "all {most} {word} numbers are taken, {gone} of them by what is gone"
            ))
            .help(format!("delete `{LOCK_FILE}` to free those; earlier saves will no longer load")),
            _ => Diagnostic::error(format!("the game has {count} {word}s, but the limit is {most}"))
                .help(format!("remove or merge {} of them", count.saturating_sub(most))),
        }
    }

    pub fn refused_lengths(&self) -> Vec<RangeInclusive<usize>> {
        Vec::new()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Tells this game's saves from another's. It is drawn from the game as it is at its first build.
    pub fn game(&self, manifest: &SourceText) -> u16 {
        self.game.unwrap_or_else(|| {
            let sum = hash(&manifest.as_str().split_whitespace().chain([&*self.body(0)]).collect::<String>());
            (sum ^ sum >> 16) as u16
        })
    }

    fn body(&self, game: u16) -> String {
        let line = |entry: &Entry| format!("{} {} {}\n", entry.what.word(), entry.id, entry.name);
        format!("version {VERSION}\ngame {game:04x}\n{}", self.entries.iter().map(line).collect::<String>())
    }

    /// The file to write, if anything was added.
    pub fn updated(&self, manifest: &SourceText) -> Option<SourceFile> {
        let body = (self.entries.len() > self.stored_entries).then(|| self.body(self.game(manifest)))?;
        Some(SourceFile::new(LOCK_FILE, format!("{NOTICE}\n{body}check {:08x}\n", hash(&body)).into_bytes()))
    }
}

/// FNV-1a. It is part of the file's format, so it cannot be a hasher that a later release may replace.
fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn cannot_refuse_saves(game: &crate::game::Game) -> Diagnostic {
    Diagnostic::error(crate::features::needs_newer_engine(
        "refusing the saves that were made before a merge",
        game,
    ))
    .at(Place::file(LOCK_FILE))
    .help(cartwright_interface::EngineVersion::HOW_TO_MOVE_ON)
    .help("or delete this file, if no earlier save need load again")
}
