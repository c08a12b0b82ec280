//! Reading the project's own tables: `items[n].price`, `items.potion.price`, and the names of rows and choices.

use cartwright_base::Diagnostic;
use cartwright_interface::word::NumberType;

use super::{Lowered, Lowering};
use crate::builtins::is_value;
use crate::code::{Lookup, TableCell, Value};
use crate::syntax::{Expression, Form, Name};
use crate::{Holding, TableShape};

impl<'a> Lowering<'a> {
    /// The table and the column of a value that is a cell.
    fn column_names<'e>(&self, expression: &'e Expression) -> Option<(&'e str, &'e str)> {
        match &expression.form {
            Form::Index(table, _, Some(column)) => Some((table, column)),
            Form::Name(name) if name.contains('.') => match name.split('.').collect::<Vec<_>>()[..] {
                [table, _, column] if self.scope.tables.contains_key(table) => Some((table, column)),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn holding(&self, expression: &Expression) -> Option<Holding> {
        let (table, column) = self.column_names(expression)?;
        Some(self.scope.tables.get(table)?.column(column)?.holding)
    }

    pub(super) fn kind_in_table(&self, expression: &Expression) -> Option<NumberType> {
        let is_wide = match (self.holding(expression), &expression.form) {
            (Some(Holding::Number(kind)), _) => return Some(kind),
            (None, Form::Name(name)) if !is_value(name) => {
                self.rows_named(name).any(|(_, table, _)| table.rows.len() > u8::MAX.into())
                    || self.choices_named(name).any(|number| number > u8::MAX.into())
            }
            _ => false,
        };
        is_wide.then_some(NumberType::Word)
    }

    /// `None` if the value is not a cell.
    pub(super) fn cell(&mut self, expression: &Expression) -> Lowered<Option<TableCell>> {
        let Some((name, column)) = self.column_names(expression) else { return Ok(None) };
        let (tables, place) = (&self.scope.tables, &expression.place);
        let table = tables.get(name).ok_or_else(|| {
            let error = Diagnostic::error(format!("there is no table called `{name}`")).at(place.clone());
            match tables.is_empty() {
                true => {
                    error.help(format!("add `[tables.{name}]` to the manifest, with its `file` and `fields`"))
                }
                false => error.suggest(name, tables.keys()),
            }
        })?;
        if table.column(column).is_none() {
            let error =
                Diagnostic::error(format!("the table `{name}` has no column `{column}`")).at(place.clone());
            return Err(error.suggest(column, table.columns.iter().map(|column| &column.name)));
        }
        let row = match &expression.form {
            Form::Index(_, index, _) => match &index.form {
                Form::Name(row) if self.is_free(row) && table.rows.contains(row) => {
                    self.row(name, row, expression)?
                }
                Form::Name(row)
                    if self.is_free(row) && !is_value(row) && self.rows_named(row).next().is_some() =>
                {
                    self.row(name, row.strip_prefix(&format!("{name}.")).unwrap_or(row), expression)?
                }
                _ => self.index(index, name, table.rows.len())?,
            },
            Form::Name(dotted) => self.row(name, dotted.split('.').nth(1).unwrap_or_default(), expression)?,
            _ => return Ok(None),
        };
        self.code.tables.insert(name.to_owned());
        let holds_ids = matches!(self.holding(expression), Some(Holding::Id(_)));
        Ok(Some(TableCell {
            holds_ids,
            table: name.to_owned(),
            column: column.to_owned(),
            row,
            place: place.clone(),
        }))
    }

    pub(super) fn number_in_table(&mut self, expression: &Expression) -> Lowered<Value> {
        match self.cell(expression)? {
            Some(cell) if self.holding(expression) != Some(Holding::Text) => {
                Ok(Value::lookup(Lookup::Cell(cell)))
            }
            _ => Err(Diagnostic::error("this column holds text, and not numbers")
                .at(expression.place.clone())
                .help("show it in a text, between `{` and `}`")),
        }
    }

    fn row(&mut self, table: &str, row: &str, expression: &Expression) -> Lowered<Value> {
        let (rows, place) = (&self.scope.tables[table].rows, expression.place.clone());
        if row.is_empty() || !rows.iter().any(|known| known == row) {
            let error = Diagnostic::error(format!("the table `{table}` has no row `{row}`")).at(place);
            return Err(error.suggest(row, rows.iter().filter(|row| !row.is_empty())));
        }
        self.code.tables.insert(table.to_owned());
        Ok(Value::lookup(Lookup::Row { table: table.to_owned(), row: Name { text: row.to_owned(), place } }))
    }

    fn rows_named<'n>(&self, name: &'n str) -> impl Iterator<Item = (&'a String, &'a TableShape, &'n str)> {
        let (wanted, row) = name.split_once('.').map_or((None, name), |(table, row)| (Some(table), row));
        let tables =
            self.scope.tables.iter().filter(move |(table, _)| wanted.is_none_or(|wanted| wanted == *table));
        tables
            .filter(move |(_, table)| wanted.is_some() || table.rows.iter().any(|known| known == row))
            .map(move |(name, table)| (name, table, row))
    }

    fn choices_named(&self, name: &str) -> impl Iterator<Item = i64> {
        let choices =
            self.scope.tables.values().flat_map(|table| &table.columns).flat_map(|column| &column.choices);
        choices.filter(move |(choice, _)| choice == name).map(|&(_, number)| number)
    }

    /// A cell, a row's number or a choice, for a name that means nothing else.
    pub(super) fn named_in_table(&mut self, name: &Name) -> Lowered<Option<Value>> {
        let expression = &Expression::named(name);
        if self.column_names(expression).is_some() {
            return self.number_in_table(expression).map(Some);
        }
        let rows: Vec<_> = self.rows_named(&name.text).collect();
        let mut choices: Vec<_> = self.choices_named(&name.text).collect();
        choices.dedup();
        match (&rows[..], &choices[..]) {
            ([], []) => Ok(None),
            ([(table, _, row)], []) => self.row(table, row, expression).map(Some),
            ([], &[number]) => Ok(Some(Value::Word(number as u16))),
            _ => Err(Diagnostic::error(format!("the tables have several things called `{}`", name.text))
                .at(name.place.clone())
                .help(match rows.first() {
                    Some((table, ..)) => format!("say whose row it is, as in `{table}.{}`", name.text),
                    None => "rename one of the choices".to_owned(),
                })),
        }
    }
}
