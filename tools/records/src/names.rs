//! What references can refer to.

use std::collections::{BTreeMap, HashMap};

/// The form in which names are compared: `Big Bat`, `big-bat` and `big_bat` are one name.
pub(crate) fn key(name: &str) -> String {
    let words: Vec<_> = name.split_whitespace().collect();
    words.join("_").replace('-', "_").to_lowercase()
}

/// The form in which headings are compared: `Max HP` and `maxHp` both head `max_hp`.
pub(crate) fn heading_key(heading: &str) -> String {
    heading.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The numbers of named things, by namespace. A `ref(sprites)` field looks in the namespace `sprites`.
///
/// Letter case is ignored, and a space, `-` and `_` are alike.
#[derive(Clone, Debug, Default)]
pub struct Names(BTreeMap<String, HashMap<String, (String, u32)>>);

impl Names {
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a name its number. The first definition of a name stands.
    pub fn define(&mut self, namespace: &str, name: &str, number: u32) {
        self.0.entry(key(namespace)).or_default().entry(key(name)).or_insert((name.to_owned(), number));
    }

    /// Numbers the names from 0. An empty name takes its number but cannot be referred to.
    pub fn define_all(&mut self, namespace: &str, names: impl IntoIterator<Item = impl AsRef<str>>) {
        self.0.entry(key(namespace)).or_default();
        for (number, name) in (0..).zip(names).filter(|(_, name)| !name.as_ref().is_empty()) {
            self.define(namespace, name.as_ref(), number);
        }
    }

    /// The name as it was defined, and its number.
    pub fn get(&self, namespace: &str, name: &str) -> Option<(&str, u32)> {
        let (name, number) = self.0.get(&key(namespace))?.get(&key(name))?;
        Some((name, *number))
    }

    pub(crate) fn all_in(&self, namespace: &str) -> Vec<&str> {
        let defined = self.0.get(&key(namespace)).into_iter().flat_map(HashMap::values);
        let mut defined: Vec<_> = defined.map(|(name, number)| (number, name.as_str())).collect();
        defined.sort_unstable();
        defined.into_iter().map(|(_, name)| name).collect()
    }
}
