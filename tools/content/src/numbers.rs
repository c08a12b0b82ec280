//! Where a game's words, lists and names lie: in WRAM, by what is declared now, and in a save, by the lock file.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_emit::Source;
use cartwright_interface::EngineVersion;
use cartwright_interface::word::{
    LENGTH_PREFIX, NUMBER_CHUNK_BYTES, NumberType, OFFSET_PREFIX, TYPE_PREFIX, chunk_label,
};
use cartwright_records::symbol;
use cartwright_script::{Declared, Number};

use crate::features::needs_newer_engine;
use crate::game::Game;
use crate::lock::{Lock, Numbered, Shape};

#[derive(Clone, Debug)]
pub struct Placed {
    pub declared: Declared,
    pub offset: usize,
    /// For each of its bytes, where a save has it.
    saved: Vec<usize>,
}

/// All but the counters that have one of the released ids.
#[derive(Default)]
pub struct Numbers {
    pub all: Vec<Placed>,
    /// The offset after the last, or 0.
    pub end: usize,
}

impl Numbers {
    /// The counters have had their ids already, as far as those go.
    pub fn place(game: &Game, lock: &mut Lock) -> Result<Self, Diagnostics> {
        let mut numbers = Self::default();
        for declared in game.program.numbers() {
            let (name, width) = (&declared.name, declared.kind.bytes());
            let is_counter = declared.kind == NumberType::Counter && declared.length.is_none();
            if is_counter && lock.known(Numbered::Counter, &name.text).is_some() {
                continue;
            }
            if game.engine == EngineVersion::V1 {
                let problem = Diagnostic::error(needs_newer_engine("a word, a list or a name", game));
                return Err(problem.at(name.place.clone()).help(EngineVersion::HOW_TO_MOVE_ON).into());
            }
            let shape = Shape { length: declared.length.unwrap_or(1), width };
            let saved = lock.bytes(&name.text, shape).map_err(|problem| problem.at(name.place.clone()))?;
            numbers.all.push(Placed { declared: declared.clone(), offset: 0, saved });
        }
        // In the order of the save, most of them are copied as one run.
        numbers.all.sort_by_key(|placed| placed.saved.iter().copied().max());
        let mut next = NUMBER_CHUNK_BYTES;
        for Placed { declared, offset, saved } in &mut numbers.all {
            // No chunk may end within a word or a name.
            let is_cut = declared.is_name && next % NUMBER_CHUNK_BYTES + saved.len() > NUMBER_CHUNK_BYTES;
            let is_odd = declared.kind.bytes() == 2
                && (saved.len() > 2 || next % NUMBER_CHUNK_BYTES == NUMBER_CHUNK_BYTES - 1);
            *offset =
                next.next_multiple_of(if is_cut { NUMBER_CHUNK_BYTES } else { 1 + usize::from(is_odd) });
            next = *offset + saved.len();
            numbers.end = next;
        }
        Ok(numbers)
    }

    pub fn get(&self, name: &str) -> Option<&Placed> {
        self.all.iter().find(|placed| placed.declared.name.text == name)
    }

    pub fn for_scripts(&self) -> BTreeMap<String, Number> {
        let number = |Placed { declared, offset, saved }: &Placed| {
            let saved = saved.iter().map(|&offset| offset as u16).collect();
            (declared.name.text.clone(), Number { offset: *offset as u16, saved })
        };
        self.all.iter().map(number).collect()
    }

    /// The symbols by which tools and the game's own assembly find each.
    pub fn symbols(&self) -> impl Iterator<Item = (String, usize, &Declared)> {
        self.all.iter().flat_map(|Placed { declared, offset, .. }| {
            let values = [
                (OFFSET_PREFIX, Some(*offset)),
                (TYPE_PREFIX, Some(declared.kind as usize)),
                (LENGTH_PREFIX, declared.length),
            ];
            values.into_iter().filter_map(move |(prefix, value)| {
                Some((format!("{prefix}{}", symbol(&declared.name.text)), value?, declared))
            })
        })
    }

    /// What the engine copies to and from a save.
    pub fn runs(&self) -> Source {
        // Each is its offset among the numbers, its offset in a save, and its length.
        let mut runs: Vec<[usize; 3]> = Vec::new();
        for (offset, &saved) in self.all.iter().flat_map(|placed| (placed.offset..).zip(&placed.saved)) {
            match runs.last_mut() {
                Some([first, first_saved, length])
                    if [*first + *length, *first_saved + *length] == [offset, saved]
                        && offset % NUMBER_CHUNK_BYTES > 0 =>
                {
                    *length += 1;
                }
                _ => runs.push([offset, saved, 1]),
            }
        }
        let mut source = Source::new();
        source
            .comment("Where a save has the game's words and lists.")
            .section("engine/save/Runs", None)
            .label("Save_Runs");
        for [offset, saved, length] in runs {
            let [low, high] = (saved as u16).to_le_bytes();
            source
                .bytes(&[length as u8, low, high])
                .pointer_past(&chunk_label(offset / NUMBER_CHUNK_BYTES), offset % NUMBER_CHUNK_BYTES);
        }
        source.bytes(&[0]);
        source
    }
}
