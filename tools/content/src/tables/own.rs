//! `[tables]`: records with a schema of the project's own.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_pack::Kind;
use cartwright_records::{Draft, Layout, Names};

use super::{Sheet, draft};
use crate::context::{Context, all};
use crate::manifest::{Named, Table};
use crate::output::Output;

/// Tables that have been read, but whose references wait for the game's ids.
pub struct OwnTables<'a> {
    sections: &'a Named<Table>,
    drafts: Vec<Draft>,
}

impl<'a> OwnTables<'a> {
    pub fn read(sections: &'a Named<Table>, context: &Context) -> Result<Self, Diagnostics> {
        Ok(Self {
            sections,
            drafts: all(sections.values().map(|table| draft(&table.file, &table.fields, context)))?,
        })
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

    pub fn write(
        &self,
        names: &Names,
        output: &mut Output,
        context: &Context,
    ) -> Result<Vec<Sheet>, Diagnostics> {
        let sheets = self.resolve(names, context)?;
        for ((name, section), Sheet { table, path, .. }) in self.sections.iter().zip(&sheets) {
            let (place, name, sources) = (context.place(name), name.get_ref(), std::slice::from_ref(path));
            let kind = match (section.layout, table.schema().size()) {
                (Layout::Rows, size @ 1..) => Kind::Records { size },
                _ => Kind::Stream,
            };
            output.named_asset(name, &place, kind, table.bytes(section.endian, section.layout), sources);
            if let Some(index) = table.index_bytes(section.endian) {
                output.named_asset(&format!("{name}/index"), &place, Kind::Stream, index, sources);
            }
            output.heading("One of the project's tables.");
            output.definitions(&table.constants(name, section.layout)?, Some(&place));
        }
        Ok(sheets)
    }
}
