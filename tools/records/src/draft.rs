//! Rows that have been found but not yet checked.

use std::collections::HashMap;
use std::sync::Arc;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceFile, closest};

use crate::cell::{self, Notation, shortened};
use crate::header::Columns;
use crate::names::key;
use crate::sheet::{Content, Sheet, other_encoding};
use crate::{Field, Kind, Names, Row, Schema, Table, Value, delimited, workbook};

/// Looking for a near name costs a pass over the namespace, so a flood of errors goes without.
const MOST_SUGGESTIONS: usize = 100;

/// A named value that does not come from a sheet, such as a property of a map's object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Debug)]
enum DraftRow {
    /// An index into a sheet's lines. A copy of each cell with its place would take as much memory as the sheet.
    Line(Arc<Source>, usize),
    /// A cell for each field.
    Entries(Place, Vec<(Option<Content>, Place)>),
}

#[derive(Debug)]
struct Source {
    sheet: Sheet,
    /// The column of each field.
    columns: Vec<Option<u32>>,
}

impl DraftRow {
    fn place(&self) -> Place {
        match self {
            Self::Line(source, line) => source.sheet.place(source.sheet.lines[*line].row, 0),
            Self::Entries(place, _) => place.clone(),
        }
    }

    fn content(&self, field: usize) -> Option<&Content> {
        match self {
            Self::Line(source, line) => source.sheet.lines[*line].get(source.columns[field]?),
            Self::Entries(_, cells) => cells[field].0.as_ref(),
        }
    }

    fn place_of(&self, field: usize) -> Place {
        match self {
            Self::Line(source, line) => match source.columns[field] {
                Some(column) => source.sheet.place(source.sheet.lines[*line].row, column),
                None => source.sheet.file.whole(),
            },
            Self::Entries(_, cells) => cells[field].1.clone(),
        }
    }

    fn is_garbled(&self, text: &str) -> bool {
        matches!(self, Self::Line(source, _) if source.sheet.is_garbled(text))
    }
}

/// Rows whose names are known, but whose cells are not yet checked, since they may refer to other tables.
#[derive(Clone, Debug)]
pub struct Draft {
    schema: Schema,
    rows: Vec<DraftRow>,
    group_field: Option<usize>,
    other_columns: Vec<(String, Place)>,
    comments: Vec<(String, Place)>,
    /// Held back, so that one run reports them with the bad cells.
    problems: Diagnostics,
}

impl Draft {
    /// A table with no rows yet.
    pub fn new(schema: &Schema) -> Self {
        Self {
            schema: schema.clone(),
            rows: Vec::new(),
            group_field: None,
            other_columns: Vec::new(),
            comments: Vec::new(),
            problems: Diagnostics::new(),
        }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The sheet's headings that name no field, each with its cell. Their columns are not read.
    pub fn other_columns(&self) -> &[(String, Place)] {
        &self.other_columns
    }

    /// The comment rows among the records, each with its first cell.
    #[doc(hidden)]
    pub fn comments(&self) -> &[(String, Place)] {
        &self.comments
    }

    /// Reads a CSV, TSV, xlsx, xls or ods file. `sheet` picks one sheet of a workbook.
    pub fn read(file: &SourceFile, schema: &Schema, sheet: Option<&str>) -> Result<Self, Diagnostics> {
        if workbook::is_workbook(file) {
            return Self::of_sheet(workbook::read(file, schema, sheet)?, schema);
        } else if let Some(name) = sheet {
            return Err(Diagnostic::error(format!("this file is plain text, so it has no sheet `{name}`"))
                .at(file.whole())
                .help("name a sheet only for an xlsx, xls or ods file")
                .into());
        }
        Self::of_sheet(delimited::read(file, schema)?, schema)
    }

    fn of_sheet(sheet: Sheet, schema: &Schema) -> Result<Self, Diagnostics> {
        let columns = Columns::find(&sheet, schema)?;
        let mut draft = Self {
            other_columns: columns.others(&sheet),
            comments: columns.comments(&sheet),
            ..Self::new(schema)
        };
        let mut records = Vec::new();
        for line in columns.records() {
            draft.problems.extend(columns.overflow(&sheet, line));
            records.extend(sheet.lines.element_offset(line));
        }
        let source = Arc::new(Source { columns: columns.of_field, sheet });
        draft.rows = records.into_iter().map(|line| DraftRow::Line(source.clone(), line)).collect();
        Ok(draft)
    }

    /// Adds a row from named values. Of two entries for one field, the later stands. An entry that names no
    /// field is ignored, unless it looks like a misspelling of a field that got no value.
    pub fn push(&mut self, place: Place, entries: impl IntoIterator<Item = Entry>) {
        let mut cells = vec![(None, place.clone()); self.schema.fields().len()];
        let mut unknown = Vec::new();
        for entry in entries.into_iter().filter(|entry| !entry.text.trim().is_empty()) {
            match self.schema.position(&entry.name) {
                Some(field) => {
                    cells[field] = (Some(Content::typed(&entry.text, Notation::Point)), entry.place)
                }
                None => unknown.push(entry),
            }
        }
        for entry in unknown {
            let unset = self.schema.fields().iter().zip(&cells).filter(|(_, (content, _))| content.is_none());
            let unset = unset.map(|(field, _)| field.name.as_str()).filter(|name| name.len() > 3);
            if let Some(meant) = closest(&entry.name, unset) {
                let problem = Diagnostic::error(format!("there is no field `{}`", entry.name));
                self.problems.push(problem.at(entry.place).help(format!("did you mean `{meant}`?")));
            }
        }
        self.rows.push(DraftRow::Entries(place, cells));
    }

    /// The name of each row in order, for [`Names::define_all`]. A row with no name gives an empty string.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let field = self.schema.name_field();
        self.rows.iter().map(move |row| field.and_then(|field| row.content(field)?.text()).unwrap_or(""))
    }

    /// Sorts the rows by a field, keeping their order within each group, and gives the table an
    /// [index](Table::index). This renumbers the rows, so take their [names](Self::names) afterwards.
    pub fn group_by(&mut self, field: &str, names: &Names) -> Result<(), Diagnostic> {
        let fields = self.schema.fields();
        let index = self.schema.position(field).ok_or_else(|| {
            Diagnostic::error(format!("there is no field `{field}` to group by"))
                .suggest(field, fields.iter().map(|field| &field.name))
        })?;
        if fields[index].bits == 0 {
            return Err(Diagnostic::error(format!("rows cannot be grouped by `{field}`, which is text"))
                .help("group by a number, an enum or a reference"));
        }
        // A bad key is reported with the other cells, by `resolve`.
        let stored = |row: &DraftRow| value(&self.schema, row, index, names, false).ok();
        self.rows.sort_by_cached_key(|row| stored(row).map(|value| value.number));
        self.group_field = Some(index);
        Ok(())
    }

    /// Checks every cell, and reports all the bad ones.
    pub fn resolve(&self, names: &Names) -> Result<Table, Diagnostics> {
        self.resolve_with_progress(names, &|_, _| {})
    }

    /// [`resolve`](Self::resolve), telling `progress` how many rows of how many are done.
    pub fn resolve_with_progress(
        &self,
        names: &Names,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Table, Diagnostics> {
        // Looked for first, so that the rows can reuse the memory that this takes.
        let repeated_names = self.repeated_names();
        let mut problems = self.problems.clone();
        let mut rows = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            let mut values = Vec::with_capacity(self.schema.fields().len());
            for field in 0..self.schema.fields().len() {
                let value = value(&self.schema, row, field, names, problems.len() < MOST_SUGGESTIONS);
                values.extend(problems.absorb(value.map_err(|problem| problem.at(row.place_of(field)))));
            }
            rows.push(Row::new(&self.schema, row.place(), values));
            progress(rows.len(), self.rows.len());
        }
        problems.extend(repeated_names);
        problems.into_result()?;
        Table::new(&self.schema, rows, self.group_field)
    }

    /// The rows for an editor to show. A wrong cell, and any reference, keeps its text and is
    /// [unresolved](Value::is_unresolved).
    #[doc(hidden)]
    pub fn unchecked(&self) -> Table {
        let names = Names::new();
        let value = |row: &DraftRow, (index, field): (usize, &Field)| {
            value(&self.schema, row, index, &names, false).unwrap_or_else(|_| {
                let (content, place) = (row.content(index), row.place_of(index));
                let default = field.default.as_deref().filter(|_| content.is_none());
                let text = content.and_then(Content::text).or(default).unwrap_or_default().to_owned();
                Value { number: 0, text, place, is_default: default.is_some(), is_unresolved: true }
            })
        };
        let row = |row: &DraftRow| {
            let values = self.schema.fields().iter().enumerate().map(|field| value(row, field));
            Row::new(&self.schema, row.place(), values.collect())
        };
        Table::ungrouped(&self.schema, self.rows.iter().map(row).collect())
    }

    fn repeated_names(&self) -> Vec<Diagnostic> {
        let Some(field) = self.schema.name_field() else { return Vec::new() };
        let mut seen = HashMap::with_capacity(self.rows.len());
        let named = self.names().zip(&self.rows).filter(|(name, _)| !name.is_empty());
        let repeats = named.filter_map(|(name, row)| {
            let earlier = seen.insert(key(name), row)?;
            Some(
                Diagnostic::error(format!("two rows are named `{}`", shortened(name)))
                    .at(row.place_of(field))
                    .related("the other is here", earlier.place_of(field))
                    .help("give each row a name of its own"),
            )
        });
        repeats.collect()
    }
}

fn value(
    schema: &Schema,
    row: &DraftRow,
    index: usize,
    names: &Names,
    suggests: bool,
) -> Result<Value, Diagnostic> {
    let (field, content) = (&schema.fields()[index], row.content(index));
    let name = &field.name;
    let (text, notation) = match (content, &field.default) {
        (Some(Content::Text(text, _)), _) if row.is_garbled(text) => return Err(other_encoding()),
        (Some(Content::Text(text, notation)), _) => (&**text, *notation),
        (None, Some(default)) => (default.as_str(), Notation::Point),
        (None, None) => {
            return Err(Diagnostic::error(format!("`{name}` has no value here"))
                .help(field.remedy("fill it in", "give the field a default in the schema")));
        }
        (Some(Content::Uncalculated), _) => {
            return Err(Diagnostic::error(format!("the formula for `{name}` has no stored result"))
                .help("open the file in a spreadsheet program, recalculate it, and save it"));
        }
        (Some(Content::Date), _) => {
            return Err(Diagnostic::error(format!("`{name}` is a date or a time here"))
                .help("format the cell as a number or as text, and type its value again"));
        }
        (Some(Content::Failed(error)), _) => {
            return Err(Diagnostic::error(format!("the formula for `{name}` gives the error {error}"))
                .help("correct the formula, and save the file again"));
        }
    };
    let (number, text) = match &field.kind {
        Kind::Reference(namespace) => reference(field, namespace, text, names, suggests)?,
        Kind::Enum(choices) => {
            let number = cell::literal(field, text, notation)?;
            let declared = choices.iter().find(|&&(_, choice)| choice == number);
            (number, declared.map_or(text, |(name, _)| name))
        }
        _ => (cell::literal(field, text, notation)?, text),
    };
    Ok(Value {
        number,
        text: text.to_owned(),
        place: row.place_of(index),
        is_default: content.is_none(),
        is_unresolved: false,
    })
}

fn reference<'a>(
    field: &Field,
    namespace: &str,
    text: &str,
    names: &'a Names,
    suggests: bool,
) -> Result<(i64, &'a str), Diagnostic> {
    let default = field.default.as_deref();
    // `none` is stored as all ones, which no name may then have.
    let none = default.filter(|&default| cell::is_none(default)).map(|_| (1 << field.bits) - 1);
    let nothing = none.or(default.and_then(crate::number::integer)).filter(|number| {
        (Some(*number) == none || field.range.contains(number))
            && (cell::is_none(text) || Some(text) == default)
    });
    match (names.get(namespace, text), nothing) {
        (Some((name, number)), _) if field.range.contains(&number.into()) && Some(number.into()) != none => {
            Ok((number.into(), name))
        }
        (Some((name, number)), _) => Err(Diagnostic::error(format!(
            "`{name}` is number {number} in `{namespace}`, which does not fit `{}`",
            field.name
        ))
        .help(format!("widen the field, as in `{}:u16 ref({namespace})`", field.name))),
        (None, Some(number)) => Ok((number, "")),
        (None, None) => {
            let problem =
                Diagnostic::error(format!("nothing in `{namespace}` is named `{}`", shortened(text)));
            Err(match suggests.then(|| names.all_in(namespace)) {
                Some(known) if known.is_empty() => problem
                    .help(format!("nothing is declared as `{namespace}`: add it, or correct the schema")),
                known => problem.suggest(text, known.unwrap_or_default()),
            })
        }
    }
}
