//! Edits to the rows and columns of a table.

use cartwright_base::{Diagnostic, SourceFile};
use cartwright_content::written::key;
use cartwright_records::{DelimitedFile, Schema};

use super::request::RowEdit;

pub fn edit_rows(file: &SourceFile, schema: &Schema, edit: &RowEdit) -> Result<SourceFile, Diagnostic> {
    let table = DelimitedFile::read(file, schema)?;
    match edit {
        RowEdit::Add { values } => table
            .add_rows(None, &[values.iter().map(|(field, text)| (field.as_str(), text.as_str())).collect()]),
        RowEdit::Copy { row } => table.copy_row(row.saturating_sub(1)),
        RowEdit::Remove { row } => table.remove_row(row.saturating_sub(1)),
        RowEdit::FillColumn { field, text } => {
            let table = DelimitedFile::read(&table.add_columns([field.as_str()])?, schema)?;
            let cells = table.record_rows()?.into_iter().map(|row| (row, (field.as_str(), text.as_str())));
            table.set_fields(&cells.collect::<Vec<_>>())
        }
        RowEdit::Paste { row, fields, block } => {
            if let Some(wide) = block.iter().find(|line| line.len() > fields.len()) {
                let (wide, room) = (wide.len(), fields.len());
                return Err(Diagnostic::error(format!(
                    "this block has {wide} columns, but there is room for {room}"
                ))
                .help("paste it further left, or add columns first"));
            }
            let is_heading = |line: &&Vec<String>| {
                line.len() > 1 && line.iter().zip(fields).all(|(text, field)| key(text) == key(field))
            };
            let mut records = block.iter().skip_while(is_heading).map(|line| {
                fields
                    .iter()
                    .zip(line)
                    .map(|(field, text)| (field.as_str(), text.as_str()))
                    .collect::<Vec<_>>()
            });
            let rows = table.record_rows()?.into_iter().filter(|own| own + 1 >= *row);
            let cells = rows
                .zip(&mut records)
                .flat_map(|(row, record)| record.into_iter().map(move |entry| (row, entry)));
            let pasted = table.set_fields(&cells.collect::<Vec<_>>())?;
            DelimitedFile::read(&pasted, schema)?.add_rows(None, &records.collect::<Vec<_>>())
        }
    }
}
