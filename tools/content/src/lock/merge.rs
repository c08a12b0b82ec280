//! A lock file that two branches have both added to.
//!
//! A save records only how long the lock file was. Where the branches gave one id to different things, a save from
//! either has the same length as one from the other, so the merged game refuses both.

use std::ops::{Range, RangeInclusive};

use cartwright_base::{Diagnostic, Place, SourceText};
use cartwright_interface::EngineVersion;

use super::{Entry, LOCK_FILE, Lock, Numbered};
use crate::features::needs_newer_engine;
use crate::game::Game;

/// The lines of each side of git's conflict markers. Without markers, the two are the same.
pub(super) fn sides(text: &SourceText) -> [Vec<Range<usize>>; 2] {
    let (mut sides, mut belongs, mut start) = ([Vec::new(), Vec::new()], [true, true], 0);
    for line in text.as_str().split_inclusive(['\n', '\r']) {
        let span = start..start + line.trim_end().len();
        start += line.len();
        match line.get(..7) {
            Some("<<<<<<<") => belongs = [true, false],
            Some("|||||||") => belongs = [false, false],
            Some("=======") => belongs = [false, true],
            Some(">>>>>>>") => belongs = [true, true],
            _ => sides
                .iter_mut()
                .zip(belongs)
                .for_each(|(side, belongs)| side.extend(belongs.then(|| span.clone()))),
        }
    }
    sides
}

impl Lock {
    /// Our ids stay, and the other side's new names follow them.
    pub(super) fn merged_with(mut self, theirs: &Self) -> Result<Self, Diagnostic> {
        let fork =
            self.entries.iter().zip(&theirs.entries).take_while(|(ours, theirs)| ours == theirs).count();
        let mut renumbered = false;
        for entry in &theirs.entries[fork..] {
            match entry {
                // Our side has the last of the counters' ids, or has made this name a word. It takes bytes when it is built.
                Entry::Id { what: Numbered::Counter, name, .. }
                    if self.known(Numbered::Counter, name).is_none() && !self.has_room_for_counter(name) =>
                {
                    renumbered = true;
                }
                Entry::Bytes { name, shape, .. } => {
                    let ours =
                        self.bytes(name, *shape).map_err(|problem| problem.at(Place::file(LOCK_FILE)))?;
                    renumbered |= theirs.known_bytes(name, *shape) != ours;
                }
                Entry::Slots => self.note_slots(),
                Entry::Id { what, id, name } => {
                    let full = || {
                        Diagnostic::error(format!(
                            "the two sides of this merge have too many {}s together",
                            what.word()
                        ))
                        .at(Place::file(LOCK_FILE))
                        .help("delete this file to number them afresh; earlier saves will no longer load")
                    };
                    renumbered |= self.id(*what, name).ok_or_else(full)? != *id;
                }
                Entry::Merge { fork: earlier } => {
                    self.entries.push(Entry::Merge { fork: fork.min(*earlier) })
                }
            }
        }
        // Saves from a lock file with another identity are refused anyway.
        if renumbered && self.game == theirs.game {
            self.entries.push(Entry::Merge { fork });
        }
        // The markers must go, even if nothing was added.
        self.stored_entries = 0;
        Ok(self)
    }

    /// The lengths of the file whose saves cannot be trusted, in order and without overlap.
    pub fn refused_lengths(&self) -> Vec<RangeInclusive<usize>> {
        let mut ranges: Vec<RangeInclusive<usize>> = Vec::new();
        for (length, entry) in self.entries.iter().enumerate() {
            if let &Entry::Merge { fork } = entry {
                let mut first = fork + 1;
                while let Some(earlier) = ranges.pop_if(|earlier| *earlier.end() >= first) {
                    first = first.min(*earlier.start());
                }
                ranges.push(first..=length);
            }
        }
        ranges
    }
}

pub fn cannot_refuse_saves(game: &Game) -> Diagnostic {
    Diagnostic::error(needs_newer_engine("refusing the saves that were made before a merge", game))
        .at(Place::file(LOCK_FILE))
        .help(EngineVersion::HOW_TO_MOVE_ON)
        .help("or delete this file, if no earlier save need load again")
}
