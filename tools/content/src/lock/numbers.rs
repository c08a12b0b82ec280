//! The bytes of a save that the lock file has given to words, lists and names.
//!
//! An entry says that a name has had some shape. The bytes that it lacked until then take the next in the save, so a list
//! can grow, and a counter can become a word, and earlier saves still hold what they held.

use std::collections::HashMap;

use cartwright_base::Diagnostic;
use cartwright_interface::state::Variable;
use cartwright_interface::word::{LONGEST_LIST, MOST_SAVED_NUMBER_BYTES, SAVE_NUMBERS, in_save};

use super::{Entry, LOCK_FILE, Lock, Numbered};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub length: usize,
    /// The bytes of each entry: 1 or 2.
    pub width: usize,
}

impl Shape {
    /// By width, from 1.
    pub const WORDS: [&str; 2] = ["counters", "words"];

    pub fn parse(word: &str, length: &str) -> Option<Self> {
        let width = Self::WORDS.iter().position(|&known| known == word)? + 1;
        Some(Self {
            length: length.parse().ok().filter(|length| (1..=LONGEST_LIST).contains(length))?,
            width,
        })
    }

    /// Each by its entry, and by its place in that.
    fn bytes(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.length).flat_map(move |entry| (0..self.width).map(move |byte| (entry, byte)))
    }
}

#[derive(Debug, Default)]
pub(super) struct SavedBytes {
    by_name: HashMap<String, HashMap<(usize, usize), usize>>,
    pub count: usize,
}

impl Lock {
    /// Where a save has each byte of a name that has this shape now.
    pub fn bytes(&mut self, name: &str, shape: Shape) -> Result<Vec<usize>, Diagnostic> {
        let counter =
            self.known(Numbered::Counter, name).map(|id| in_save(Variable::Counters.offset() + id as u8));
        let known = self
            .saved
            .by_name
            .entry(name.to_owned())
            .or_insert_with(|| counter.map(|at| ((0, 0), at)).into_iter().collect());
        let (start, new) =
            (self.saved.count, Vec::from_iter(shape.bytes().filter(|byte| !known.contains_key(byte))));
        if start + new.len() > MOST_SAVED_NUMBER_BYTES {
            let message = format!(
                "with `{name}`, words and lists take more than the limit of {MOST_SAVED_NUMBER_BYTES} bytes"
            );
            return Err(Diagnostic::error(message)
                .note("a word takes two bytes, and each counter past the 64th takes one")
                .help("shorten some lists")
                .help(format!("or delete `{LOCK_FILE}` to free the bytes of what is gone; earlier saves will no longer load")));
        }
        self.saved.count += new.len();
        self.entries.extend((!new.is_empty()).then(|| Entry::Bytes { start, name: name.to_owned(), shape }));
        known.extend(new.into_iter().zip(SAVE_NUMBERS + start..));
        Ok(self.known_bytes(name, shape))
    }

    /// For a shape that the name has had.
    pub(super) fn known_bytes(&self, name: &str, shape: Shape) -> Vec<usize> {
        shape.bytes().map(|byte| self.saved.by_name[name][&byte]).collect()
    }

    /// Whether a new counter can take one of the released ids. A name that has been a word or a list keeps those bytes.
    pub fn has_room_for_counter(&self, name: &str) -> bool {
        self.count(Numbered::Counter) < Numbered::Counter.most() && !self.saved.by_name.contains_key(name)
    }

    pub fn saved_byte_count(&self) -> usize {
        self.saved.count
    }

    /// Once a game's saves are in format 3, every later build must read that.
    pub fn note_slots(&mut self) {
        if !self.entries.contains(&Entry::Slots) {
            self.entries.push(Entry::Slots);
        }
    }

    pub fn has_slots(&self) -> bool {
        self.saved.count > 0 || self.entries.contains(&Entry::Slots)
    }
}
