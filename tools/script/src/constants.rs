//! Constants that come from a table, and which of them a value depends on.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Place};

use crate::Name;
use crate::syntax::{Expression, Form};

/// As many as one message should point at.
const MOST_CITED: usize = 4;

/// A `const` that is declared outside the scripts.
#[derive(Clone, Debug)]
pub struct Constant {
    pub name: Name,
    pub value: f64,
    /// Where the value is written.
    pub place: Place,
}

/// Constants are referred to by their row.
#[derive(Default)]
pub(crate) struct ConstantTable {
    pub rows: Vec<Constant>,
    /// For the name of a row, that row; for a `const` in a script, rows that it is worked out from.
    origins: BTreeMap<String, BTreeSet<usize>>,
}

impl ConstantTable {
    pub fn new(rows: &[Constant]) -> Self {
        let origins = rows.iter().enumerate().map(|(index, row)| (row.name.text.clone(), [index].into()));
        Self { origins: origins.collect(), rows: rows.to_vec() }
    }

    /// The rows behind a value that is worked out from constants.
    pub fn rows_in(&self, expression: &Expression) -> BTreeSet<usize> {
        match &expression.form {
            Form::Name(name) => self.origins.get(name).cloned().unwrap_or_default(),
            Form::Binary(_, left, right) => &self.rows_in(left) | &self.rows_in(right),
            _ => BTreeSet::new(),
        }
    }

    /// Notes a script's own `const`, and returns the rows that it uses.
    pub fn derive(&mut self, name: &Name, value: &Expression) -> BTreeSet<usize> {
        let rows = self.rows_in(value);
        self.origins.insert(name.text.clone(), rows.iter().copied().take(MOST_CITED).collect());
        rows
    }

    /// Points an error about a value at the cells that it comes from.
    pub fn cite(&self, error: Diagnostic, value: &Expression) -> Diagnostic {
        let rows = self.rows_in(value).into_iter().take(MOST_CITED).map(|row| &self.rows[row]);
        rows.fold(error, |error, row| {
            error.related(format!("`{}` is set to {} here", row.name.text, row.value), row.place.clone())
        })
    }
}
