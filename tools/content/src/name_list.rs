//! The names of one sort of thing, in the order declared.

use std::collections::HashMap;

use cartwright_base::{Diagnostic, Place};
use unicode_normalization::UnicodeNormalization;

/// The form in which names are compared: `Big Bat`, `big-bat` and `big_bat` are one name.
pub fn key(name: &str) -> String {
    if name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')) {
        return name.to_owned();
    }
    name.split_whitespace().collect::<Vec<_>>().join("_").replace('-', "_").to_lowercase().nfc().collect()
}

/// The word for nothing, wherever a name is expected.
pub const NONE: &str = "none";

#[derive(Clone, Debug)]
pub struct NameList {
    what: &'static str,
    entries: Vec<(String, Place)>,
    indices: HashMap<String, usize>,
}

impl NameList {
    pub fn new(what: &'static str) -> Self {
        Self { what, entries: Vec::new(), indices: HashMap::new() }
    }

    /// Gives the name's index. A refused name takes its index too, so that parallel lists stay in step.
    pub fn add(&mut self, written: &str, place: Place) -> Result<usize, Diagnostic> {
        let (what, name, index) = (self.what, key(written), self.entries.len());
        let first = *self.indices.entry(name.clone()).or_insert(index);
        self.entries.push((name.clone(), place.clone()));
        let problem = if name.is_empty() {
            Diagnostic::error(format!("this {what} has no name")).help("give it one")
        } else if name == NONE || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            Diagnostic::error(format!("`{written}` cannot be the name of this {what}"))
                .help("use letters, digits and `_`, and any word but `none`")
        } else if first != index {
            Diagnostic::error(format!("two {what}s are named `{name}`"))
                .related("the other is here", self.entries[first].1.clone())
                .help("rename one of them")
        } else {
            return Ok(index);
        };
        Err(problem.at(place))
    }

    pub fn get(&self, written: &str) -> Option<usize> {
        self.indices.get(&key(written)).copied()
    }

    pub fn find(&self, written: &str, place: &Place) -> Result<usize, Diagnostic> {
        self.get(written).ok_or_else(|| {
            let problem = Diagnostic::error(format!("there is no {} `{}`", self.what, written.trim()));
            match self.entries.is_empty() {
                true => problem.help(format!("add that {}: there are none yet", self.what)),
                false => problem.suggest(&key(written), self.names()),
            }
            .at(place.clone())
        })
    }

    /// [`find`](Self::find), where an empty text and `none` stand for nothing.
    pub fn find_optional(&self, written: &str, place: &Place) -> Result<Option<usize>, Diagnostic> {
        if matches!(&*key(written), "" | NONE) { Ok(None) } else { self.find(written, place).map(Some) }
    }

    /// Such as `sprite`.
    pub fn what(&self) -> &'static str {
        self.what
    }

    pub fn name(&self, index: usize) -> &str {
        &self.entries[index].0
    }

    pub fn place(&self, index: usize) -> &Place {
        &self.entries[index].1
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }

    pub fn entries(&self) -> &[(String, Place)] {
        &self.entries
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
