//! What the newer commands need to know about the rest of the game. Names are in lower case.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use cartwright_base::Place;
use cartwright_gfx::Typeface;
use cartwright_translation::Catalogue;

#[derive(Default, Hash)]
pub struct Resources {
    /// Those that are not among the released counters.
    pub numbers: BTreeMap<String, Number>,
    /// The offset after the last of them.
    pub numbers_end: usize,
    /// Those that scripts read.
    pub tables: BTreeMap<String, Rows>,
    /// The objects and the places that scripts name, in each area that has one of that name.
    pub objects: BTreeMap<String, Vec<Located<u8>>>,
    pub places: BTreeMap<String, Vec<Located<[u8; 2]>>>,
    /// To suggest for a misspelt name. It may be empty if no name is wrong.
    pub other_names: Vec<String>,
    /// The width and the height of each, in tiles.
    pub portraits: BTreeMap<String, [u8; 2]>,
    pub main_font: Option<Typeface>,
    /// Whether the main font is one that only rich text can show.
    pub main_font_is_rich: bool,
    pub fonts: BTreeMap<String, Typeface>,
    /// Those in the ROM, in the order of their numbers. Empty for a game with only the language of its scripts.
    pub languages: Vec<Language>,
    /// Those that the game has, but this ROM lacks.
    pub absent_languages: Vec<String>,
}

#[derive(Hash)]
pub struct Number {
    pub offset: u16,
    /// For each of its bytes, where a save has it.
    pub saved: Vec<u16>,
}

#[derive(Hash)]
pub struct Rows {
    pub names: Vec<String>,
    pub columns: BTreeMap<String, Vec<Cell>>,
}

pub struct Cell {
    pub number: i64,
    pub text: String,
    pub place: Place,
}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.number, &self.text).hash(state);
    }
}

/// An object's number, or a place's cell, in one area.
#[derive(Hash)]
pub struct Located<T> {
    pub area: u16,
    pub at: T,
}

#[derive(Hash)]
pub struct Language {
    pub code: String,
    /// `None` for the language that the scripts are written in.
    pub catalogue: Option<Catalogue>,
}
