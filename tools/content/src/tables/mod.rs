//! The tables that the engine knows, and those that a project declares for its own assembly.

pub mod filters;
pub mod kinds;
pub mod movement;
pub mod own;
pub mod status;

use std::path::PathBuf;

use cartwright_base::Diagnostics;
use cartwright_records::{Draft, Field, Kind, Names, Schema, Table};

use crate::context::{Context, path_and_part};
use crate::manifest::Text;
use crate::roster::{Roster, key};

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
        let (path, sheet) = path_and_part(written.get_ref());
        Ok(Self {
            name: name.to_owned(),
            path,
            sheet: sheet.map(str::to_owned),
            table: draft.resolve(names)?,
        })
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
    fn roster(&self, what: &'static str, found: &mut Diagnostics) -> Roster {
        let mut roster = Roster::new(what);
        for name in self.table.rows().iter().map(|row| &row["name"]) {
            found.absorb(roster.add(&name.text, name.place.clone()));
        }
        roster
    }
}

fn draft(written: &Text, schema: &Schema, context: &Context) -> Result<Draft, Diagnostics> {
    let (path, sheet) = path_and_part(written.get_ref());
    Draft::read(&context.files.require(&path, Some(&context.place(written)))?, schema, sheet)
}
