//! The tables as their files are now, for an editor that must show them while the build fails.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cartwright_base::Files;
use cartwright_records::{Draft, Schema};

use super::movement::Movement;
use super::{Sheet, area_table, constants, filters, kinds, movement, status, waves};
use crate::Outline;
use crate::areas::objects_table_fields;
use crate::context::path_and_part;
use crate::manifest::{Manifest, Text};

#[doc(hidden)]
#[derive(Default)]
pub struct Tables {
    pub movement: Option<Movement>,
    pub sheets: Vec<Sheet>,
    /// The name and path of each table in which no rows could be found.
    pub unreadable: Vec<(String, PathBuf)>,
}

impl Tables {
    pub fn as_built(outline: &Outline) -> Self {
        Self { movement: outline.movement.clone(), sheets: outline.tables.clone(), unreadable: Vec::new() }
    }

    /// Wrong cells are kept, as by [`Draft::unchecked`]. A movement table with a wrong name is one of `sheets`.
    pub fn as_written(manifest: &Manifest, files: &dyn Files) -> Self {
        let mut tables = Self::default();
        if let Some(game) = manifest.game.as_ref().map(|game| game.get_ref()) {
            let engine_tables = [
                ("movement", game.movement.as_ref(), vec![movement::FIELDS.to_owned()]),
                ("kinds", Some(&game.kinds), vec![kinds::fields()]),
                ("constants", game.constants.as_ref(), constants::field_lists().into()),
                ("objects", game.objects.as_ref(), vec![objects_table_fields()]),
                ("status", game.status.as_ref(), vec![status::fields()]),
                ("filters", game.filters.as_ref(), vec![filters::SCHEMA.to_owned()]),
            ];
            for (name, written, field_lists) in engine_tables {
                let schemas = field_lists.iter().filter_map(|fields| fields.parse().ok()).map(Schema::fixed);
                written.into_iter().for_each(|written| tables.add(name, written, schemas.clone(), files));
            }
            let sheet = tables.sheets.first().filter(|sheet| sheet.name == "movement");
            if sheet.is_some() == game.movement.is_some() {
                tables.movement = Movement::unchecked(sheet);
            }
            if tables.movement.as_ref().is_some_and(|movement| movement.sheet.is_some()) {
                tables.sheets.remove(0);
            }
        }
        let (mut seen, mut own_tables) = (BTreeSet::new(), Vec::new());
        for (name, area) in &manifest.areas {
            own_tables.push((area_table(name.get_ref(), "movement"), &area.movement, movement::FIELDS));
            own_tables.push((area_table(name.get_ref(), "waves"), &area.waves, waves::FIELDS));
        }
        for (name, written, fields) in own_tables {
            if let Some(written) = written.as_ref().filter(|written| seen.insert(written.get_ref())) {
                tables.add(&name, written, fields.parse().ok().map(Schema::fixed), files);
            }
        }
        for (name, table) in &manifest.tables {
            tables.add(name.get_ref(), &table.file, [table.fields.clone()], files);
        }
        tables
    }

    /// Every table that has rows in a file.
    pub fn all_sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.movement.iter().flat_map(|movement| &movement.sheet).chain(&self.sheets)
    }

    /// Reads it with the first schema that suits its headings.
    fn add(
        &mut self,
        name: &str,
        written: &Text,
        schemas: impl IntoIterator<Item = Schema>,
        files: &dyn Files,
    ) {
        let (path, sheet) = path_and_part(written.get_ref());
        let read = |file| schemas.into_iter().find_map(|schema| Draft::read(&file, &schema, sheet).ok());
        match files.read(&path).ok().and_then(read) {
            Some(draft) => self.sheets.push(Sheet::new(name, written, &draft, draft.unchecked())),
            None => self.unreadable.push((name.to_owned(), path)),
        }
    }
}
