//! The pictures that scripts show, and their numbers.

use std::collections::BTreeMap;

use cartwright_base::Diagnostic;

use crate::code::{Code, Operand};
use crate::{Entry, Name, Program};

/// The command. It is no reserved word: with no name after it, it calls a script of that name.
pub(crate) const PICTURE: &str = "picture";
const NO_PICTURE: &str = "none";

/// Each name that follows `picture`, in alphabetical order, where it is first written.
pub(crate) struct Pictures<'a>(BTreeMap<&'a str, &'a Name>);

impl<'a> Pictures<'a> {
    pub fn of(scripts: impl Iterator<Item = &'a Code>) -> Self {
        let mut names = BTreeMap::new();
        for (_, operands) in scripts.flat_map(Code::commands) {
            if let [Operand::Picture(name)] = operands {
                names.entry(name.text.as_str()).or_insert(name);
            }
        }
        Self(names)
    }

    fn shown(&self) -> impl Iterator<Item = &'a Name> {
        self.0.values().copied().filter(|name| name.text != NO_PICTURE)
    }

    /// From 1, or 0 for `none`.
    pub fn number(&self, name: &Name) -> Result<u8, Diagnostic> {
        let number = self.shown().position(|shown| shown.text == name.text).map_or(0, |index| index + 1);
        u8::try_from(number).map_err(|_| {
            Diagnostic::error(format!("scripts show more than the limit of {} pictures", u8::MAX))
                .at(name.place.clone())
                .help("do without some")
        })
    }
}

#[doc(hidden)]
impl Program {
    /// The pictures that these scripts show, in the order of their numbers. `None` if none of them has the command,
    /// and otherwise also a name that follows it.
    pub fn pictures(&self, entries: impl IntoIterator<Item = Entry>) -> Option<(&Name, Vec<&Name>)> {
        let pictures = Pictures::of(self.reached(entries).into_iter().map(|entry| self.code(entry)));
        let any = pictures.shown().chain(pictures.0.values().copied()).next()?;
        Some((any, pictures.shown().collect()))
    }
}
