//! `[tables]`: records with a schema of the project's own.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_maps::{Map, MapOptions};
use cartwright_pack::Kind;
use cartwright_records::{Draft, Layout, Names};

use super::{Sheet, draft};
use crate::context::{Context, all, path_and_part};
use crate::manifest::{Named, Table, Text};
use crate::name_list::key;
use crate::output::{Output, Records};

/// Tables that have been read, but whose references wait for the game's ids.
pub struct OwnTables<'a> {
    sections: &'a Named<Table>,
    drafts: Vec<Draft>,
    warnings: Diagnostics,
}

impl<'a> OwnTables<'a> {
    pub fn read(sections: &'a Named<Table>, context: &Context) -> Result<Self, Diagnostics> {
        let mut warnings = Diagnostics::new();
        let drafts = all(sections.values().map(|table| table.draft(&mut warnings, context)))?;
        Ok(Self { sections, drafts, warnings })
    }

    /// With wrong cells kept, and no reference resolved.
    pub fn unchecked(&self) -> Vec<Sheet> {
        let sheet = |((name, table), draft): ((&Text, &Table), &Draft)| {
            Sheet::new(name.get_ref(), &table.file, draft, draft.unchecked())
        };
        self.sections.iter().zip(&self.drafts).map(sheet).collect()
    }

    /// Resolves the references to the things in `names`, and to the tables' own rows.
    pub fn resolve(&self, names: &Names, context: &Context) -> Result<Vec<Sheet>, Diagnostics> {
        let (mut names, mut drafts) = (names.clone(), self.drafts.clone());
        // Grouping renumbers rows, and its key may name a row of a table that is not grouped.
        for grouped in [false, true] {
            let tables = self
                .sections
                .iter()
                .zip(&mut drafts)
                .filter(|((_, table), _)| table.group.is_some() == grouped);
            for ((name, table), draft) in tables {
                if let Some(field) = &table.group {
                    draft
                        .group_by(field.get_ref(), &names)
                        .map_err(|problem: Diagnostic| problem.at(context.place(field)))?;
                }
                names.define_all(name.get_ref(), draft.names());
            }
        }
        all(self
            .sections
            .iter()
            .zip(&drafts)
            .map(|((name, table), draft)| Sheet::resolve(name.get_ref(), &table.file, draft, &names)))
    }

    /// `sheets` are these tables, resolved. Those that are `unread` get no asset.
    pub fn write(
        &self,
        sheets: &[Sheet],
        unread: &BTreeSet<&str>,
        output: &mut Output,
        context: &Context,
    ) -> Result<(), Diagnostics> {
        let tables =
            self.sections.iter().zip(sheets).filter(|((name, _), _)| !unread.contains(&*key(name.get_ref())));
        for ((name, section), Sheet { table, path, .. }) in tables {
            let (place, name, sources) = (context.place(name), name.get_ref(), std::slice::from_ref(path));
            let bytes = table.bytes(section.endian, section.layout);
            output.heading("One of the project's tables.");
            match (section.layout, table.schema().size()) {
                (Layout::Rows, size @ 1..) => {
                    output.records(
                        &Records { name, place: &place, size, bytes: &bytes, sources },
                        context.bank_size,
                    );
                }
                _ => _ = output.named_asset(name, &place, Kind::Stream, bytes, sources),
            }
            if let Some(bytes) = &table.index_bytes(section.endian) {
                let (name, size) = (&format!("{name}/index"), size_of::<u16>());
                output.records(&Records { name, place: &place, size, bytes, sources }, context.bank_size);
            }
            output.definitions(table.constants_source(name, section.layout)?, Some(&place));
        }
        output.content.warnings.extend(self.warnings.iter().cloned());
        Ok(())
    }
}

impl Table {
    /// Whether an object of this class, on this map, is one of its rows.
    pub fn takes(&self, map: &Text, class: &str) -> bool {
        path_and_part(map.get_ref()) == path_and_part(self.file.get_ref())
            && self.class.as_ref().is_none_or(|wanted| key(wanted.get_ref()) == key(class))
    }

    fn draft(&self, warnings: &mut Diagnostics, context: &Context) -> Result<Draft, Diagnostics> {
        let path = path_and_part(self.file.get_ref()).0;
        let extension = path.extension().unwrap_or_default();
        if ["tmx", "tmj", "json", "xml"].iter().any(|map| extension.eq_ignore_ascii_case(map)) {
            let file = context.read(&self.file)?;
            let map = Map::read(&file, context.files, &MapOptions::default())?;
            return Ok(self.draft_of_objects(&map, warnings, context));
        }
        match &self.class {
            Some(class) => {
                Err(Diagnostic::error("`class` picks objects of a Tiled map, but `file` is a sheet")
                    .at(context.place(class))
                    .help("name a `.tmx` or `.tmj` file, or remove `class`")
                    .into())
            }
            None => draft(&self.file, &self.fields, context),
        }
    }

    fn draft_of_objects(&self, map: &Map, warnings: &mut Diagnostics, context: &Context) -> Draft {
        let mut draft = Draft::new(&self.fields);
        let taken: Vec<_> =
            map.objects.iter().filter(|object| self.takes(&self.file, &object.class)).collect();
        taken.iter().for_each(|object| object.add_to(&mut draft));
        if let Some(class) = self.class.as_ref().filter(|_| taken.is_empty()) {
            let classes = map.objects.iter().map(|object| &object.class).filter(|class| !class.is_empty());
            let message = format!("no object has the class `{}`, so this table is empty", class.get_ref());
            let problem = Diagnostic::warning(message).at(context.place(class));
            warnings.push(problem.suggest(class.get_ref(), BTreeSet::from_iter(classes)));
        }
        draft
    }
}
