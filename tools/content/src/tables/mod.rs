//! The tables that the engine knows, and those that a project declares for its own assembly.

pub mod as_written;
pub mod constants;
pub mod filters;
pub mod kinds;
pub mod light;
pub mod movement;
pub mod own;
pub mod status;
pub mod waves;

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_records::{Draft, Field, Kind, Names, Schema, Table};

use crate::context::{Context, path_and_part};
use crate::manifest::Text;
use crate::name_list::{NameList, key};

/// The type of a speed: sixteenths of a pixel a tick, below 128.
const SPEED: &str = "u4.4 round(0..7.9375)";

/// A table and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// Its key in `[game]` or `[tables]`.
    pub name: String,
    pub path: PathBuf,
    /// Within a workbook, if the manifest names one.
    pub sheet: Option<String>,
    /// Its schema, and each cell's value and place.
    pub table: Table,
    /// The comment rows among the records.
    #[doc(hidden)]
    pub comments: Vec<(String, Place)>,
    /// The headings that name no field.
    other_columns: Vec<(String, Place)>,
}

impl Sheet {
    /// Reads a table whose fields are fixed by the engine.
    pub(crate) fn read(
        name: &str,
        written: &Text,
        fields: &str,
        context: &Context,
    ) -> Result<Self, Diagnostics> {
        Self::resolve(
            name,
            written,
            &draft(written, &fields.parse::<Schema>()?.fixed(), context)?,
            &Names::new(),
        )
    }

    fn resolve(name: &str, written: &Text, draft: &Draft, names: &Names) -> Result<Self, Diagnostics> {
        Ok(Self::new(name, written, draft, draft.resolve(names)?))
    }

    fn new(name: &str, written: &Text, draft: &Draft, table: Table) -> Self {
        let (path, sheet) = path_and_part(written.get_ref());
        Self {
            name: name.to_owned(),
            path,
            sheet: sheet.map(str::to_owned),
            table,
            comments: draft.comments().to_vec(),
            other_columns: draft.other_columns().to_vec(),
        }
    }

    /// For one of the engine's tables, whose author may well believe that the engine reads every column.
    pub(crate) fn unread_columns(&self) -> impl Iterator<Item = Diagnostic> {
        let known: Vec<_> = self.table.schema().fields().iter().map(|field| field.name.as_str()).collect();
        self.other_columns.iter().filter_map(move |(heading, place)| unread("column", heading, place, &known))
    }

    /// The names in its fields of the type `ref(namespace)`.
    pub(crate) fn references(&self, namespace: &str) -> impl Iterator<Item = &str> {
        let refers =
            move |field: &Field| matches!(&field.kind, Kind::Reference(other) if key(other) == namespace);
        let cells =
            self.table.rows().iter().flat_map(|row| self.table.schema().fields().iter().zip(row.values()));
        cells.filter(move |(field, _)| refers(field)).map(|(_, value)| value.text.as_str())
    }

    /// The names in its column `name`.
    fn name_list(&self, what: &'static str, found: &mut Diagnostics) -> NameList {
        let mut name_list = NameList::new(what);
        for name in self.table.rows().iter().map(|row| &row["name"]) {
            found.absorb(name_list.add(&name.text, name.place.clone()));
        }
        name_list
    }
}

/// What a table that an area names is called among the game's tables.
pub fn area_table(area: &str, key: &str) -> String {
    format!("{area}.{key}")
}

/// A warning for a column or property that has no effect, unless its name says that it is only for people.
pub fn unread(what: &str, name: &str, place: &Place, known: &[&str]) -> Option<Diagnostic> {
    const REMARKS: [&str; 4] = ["note", "comment", "remark", "description"];
    let word = key(name);
    let first = word.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    if word.starts_with('#') || REMARKS.contains(&first.strip_suffix('s').unwrap_or(first)) {
        return None;
    }
    let problem = Diagnostic::warning(format!("the {what} `{name:.40}` means nothing to the engine"))
        .at(place.clone())
        .note(format!("the engine knows: {}", known.join(", ")));
    Some(problem.help("use one of those names or, if it is only a note, start its name with `#`"))
}

fn draft(written: &Text, schema: &Schema, context: &Context) -> Result<Draft, Diagnostics> {
    let (path, sheet) = path_and_part(written.get_ref());
    Draft::read(&context.files.require(&path, Some(&context.place(written)))?, schema, sheet)
}
