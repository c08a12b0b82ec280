//! Adding and removing rows and columns, and changing many cells at once. Rows count from 0.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, SourceFile};

use super::{Cell, DelimitedFile};
use crate::Kind;

/// A field's name, and the text for it.
type Entry<'a> = (&'a str, &'a str);

impl DelimitedFile {
    /// The row of each record, from the top.
    pub fn record_rows(&self) -> Result<Vec<u32>, Diagnostic> {
        Ok(self.columns()?.records().map(|line| line.row).collect())
    }

    /// Adds a heading for each of these fields that has no column, to the right of all that the file holds.
    pub fn add_columns<'a>(
        &self,
        fields: impl IntoIterator<Item = &'a str>,
    ) -> Result<SourceFile, Diagnostic> {
        let columns = self.columns()?;
        let mut missing = Vec::new();
        for name in fields {
            let field = self.field_index(name)?;
            if columns.of_field[field].is_none() && !missing.contains(&field) {
                missing.push(field);
            }
        }
        let Some(header) = columns.header() else { return Ok(self.sheet.file.clone()) };
        let lines = self.sheet.lines.iter().filter(|line| line.row >= header.row);
        let free = lines.filter_map(|line| Some(line.cells.last()?.0 + 1)).max().unwrap_or(0);
        let headings = (free..).zip(missing);
        self.with_cells(
            headings
                .map(|(column, field)| ((header.row, column), self.schema.fields()[field].name.clone()))
                .collect(),
        )
    }

    /// Gives fields of records new values, and adds the columns that they need.
    pub fn set_fields(&self, cells: &[(u32, Entry)]) -> Result<SourceFile, Diagnostic> {
        let wider = self.widened(cells.iter().map(|(_, entry)| entry))?;
        let (columns, rows) = (wider.columns()?, wider.record_rows()?);
        let mut values = BTreeMap::new();
        for &(row, (field, text)) in cells {
            rows.binary_search(&row).map_err(|_| self.no_record(row))?;
            let written = wider.checked(&self.schema, field, text)?;
            values.extend(columns.of_field[self.field_index(field)?].map(|column| ((row, column), written)));
        }
        wider.with_cells(values)
    }

    /// Adds records below one that exists, or else below the last.
    pub fn add_rows(&self, below: Option<u32>, records: &[Vec<Entry>]) -> Result<SourceFile, Diagnostic> {
        let wider = self.widened(records.iter().flatten())?;
        let (columns, rows) = (wider.columns()?, wider.record_rows()?);
        let width = columns.header().and_then(|header| Some(header.cells.last()?.0 + 1)).unwrap_or(1);
        let mut added = String::new();
        for record in records {
            let mut values = Vec::new();
            for (index, (field, column)) in self.schema.fields().iter().zip(&columns.of_field).enumerate() {
                let given = record.iter().find(|(name, _)| self.schema.position(name) == Some(index));
                let written = wider.checked(&self.schema, &field.name, given.map_or("", |(_, text)| text))?;
                values.extend(column.map(|column| (column, written)));
            }
            if values.iter().all(|(_, text)| text.is_empty()) {
                return Err(Diagnostic::error("an empty row is no record").help("fill in at least one cell"));
            }
            let values: Vec<_> = values.iter().map(|(column, text)| (*column, text.as_str())).collect();
            added += &format!("\n{}", wider.row_text(&values, width));
        }
        let above = below.or(rows.last().copied()).or(columns.header().map(|header| header.row)).unwrap_or(0);
        let end = wider.cells_of(above).last().ok_or_else(|| self.no_record(above))?.span.end;
        wider.sheet.file.spliced(vec![(end..end, added)])
    }

    /// Repeats a record below itself, with its notes. The copy gets a name that no other record has.
    pub fn copy_row(&self, row: u32) -> Result<SourceFile, Diagnostic> {
        let (columns, span) = (self.columns()?, self.record_span(row)?);
        let written =
            str::from_utf8(&self.text.bytes[span.clone()]).map_err(|_| crate::sheet::other_encoding())?;
        let copied = self.sheet.file.spliced(vec![(span.end..span.end, format!("\n{written}"))])?;
        let name_field = self.schema.fields().iter().position(|field| field.kind == Kind::Name);
        let Some((field, column)) = name_field.and_then(|field| Some((field, columns.of_field[field]?)))
        else {
            return Ok(copied);
        };
        let names: BTreeMap<_, _> =
            columns.records().filter_map(|line| Some((line.row, line.get(column)?.text()?))).collect();
        let Some(name) = names.get(&row) else { return Ok(copied) };
        let mut numbered = (2..).map(|number| format!("{name}_{number}"));
        let free = numbered.find(|new| !names.values().any(|name| name.eq_ignore_ascii_case(new)));
        let entry = (self.schema.fields()[field].name.as_str(), free.as_deref().unwrap_or_default());
        Self::read(&copied, &self.schema)?.set_fields(&[(row + 1, entry)])
    }

    pub fn remove_row(&self, row: u32) -> Result<SourceFile, Diagnostic> {
        let (span, bytes) = (self.record_span(row)?, &self.text.bytes);
        let line_break = match &bytes[span.end..] {
            [b'\r', b'\n', ..] => 2,
            rest => rest.len().min(1),
        };
        self.sheet.file.spliced(vec![(span.start..span.end + line_break, String::new())])
    }

    /// With a column for each of these that is not empty.
    fn widened<'a>(&self, entries: impl Iterator<Item = &'a Entry<'a>>) -> Result<Self, Diagnostic> {
        let filled = entries.filter(|(_, text)| !text.trim().is_empty());
        Self::read(&self.add_columns(filled.map(|&(field, _)| field))?, &self.schema)
    }

    /// Puts texts at rows and columns, in one pass over the file.
    fn with_cells(&self, values: BTreeMap<(u32, u32), String>) -> Result<SourceFile, Diagnostic> {
        let mut splices = Vec::new();
        let mut cells = self.text.cells().peekable();
        while let Some(cell) = cells.next() {
            splices.extend(values.get(&(cell.row, cell.column)).map(|value| self.replacement(&cell, value)));
            if cells.peek().is_some_and(|next| next.row == cell.row) {
                continue;
            }
            let (mut last, mut added) = (cell.column, String::new());
            for (&(_, column), value) in values.range((cell.row, cell.column + 1)..(cell.row + 1, 0)) {
                if !value.is_empty() {
                    added += &(self.separator().repeat((column - last) as usize) + &self.escaped(value));
                    last = column;
                }
            }
            splices.push((cell.span.end..cell.span.end, added));
        }
        self.sheet.file.spliced(splices)
    }

    fn cells_of(&self, row: u32) -> impl Iterator<Item = Cell> {
        self.text.cells().skip_while(move |cell| cell.row < row).take_while(move |cell| cell.row == row)
    }

    /// Without its line break.
    fn record_span(&self, row: u32) -> Result<std::ops::Range<usize>, Diagnostic> {
        let span = self.cells_of(row).map(|cell| cell.span).reduce(|first, last| first.start..last.end);
        let is_record = self.record_rows()?.contains(&row);
        span.filter(|_| is_record).ok_or_else(|| self.no_record(row))
    }

    fn field_index(&self, name: &str) -> Result<usize, Diagnostic> {
        self.schema.position(name).ok_or_else(|| Diagnostic::error(format!("there is no field `{name}`")))
    }

    fn no_record(&self, row: u32) -> Diagnostic {
        let path = self.sheet.file.path().display();
        Diagnostic::error(format!("row {} of `{path}` is not a record", u64::from(row) + 1))
    }
}
