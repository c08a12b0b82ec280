//! What scripts are told of the project's own tables before any id is known.

use cartwright_interface::word::NumberType;

use crate::Namespace;

/// Names are in lower case.
#[derive(Clone, Debug, Default, Hash)]
pub struct TableShape {
    /// One for each row, and empty for a row that has none.
    pub rows: Vec<String>,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, Hash)]
pub struct Column {
    pub name: String,
    pub holding: Holding,
    /// The names of its choices or flags.
    pub choices: Vec<(String, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holding {
    Number(NumberType),
    Id(Namespace),
    Text,
}

impl TableShape {
    pub(crate) fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }
}
