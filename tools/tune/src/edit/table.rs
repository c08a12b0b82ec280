//! Checks a value against its field, and finds its cell in the file.

use cartwright_base::{Diagnostic, Place};
use cartwright_content::Sheet;
use cartwright_records::{Draft, Entry, Kind, Names, Schema, Value};

use super::delimited::{Grid, SEPARATORS};
use crate::command::TableCell;

/// Enough to tell the separator by.
const SAMPLED_ROWS: usize = 50;

pub fn set_cell(text: &str, sheet: &Sheet, cell: &TableCell) -> Result<String, Diagnostic> {
    let grid = grid(text, sheet);
    let written = checked(sheet.table.schema(), cell, &grid)?;
    let value = sheet.table.rows().get(cell.row).and_then(|row| row.get(&cell.field));
    let (row, column) = value.and_then(position).ok_or_else(|| {
        Diagnostic::error(format!("`{}` has no such cell", sheet.path.display()))
            .help(format!("give it a column `{}` in its own editor", cell.field))
    })?;
    Ok(grid.with(row, column, &written))
}

/// For a table with a row for each field of `schema`, under the headings `name` and `value`.
pub fn set_setting(
    text: &str,
    sheet: &Sheet,
    schema: &Schema,
    cell: &TableCell,
) -> Result<String, Diagnostic> {
    let grid = grid(text, sheet);
    let written = checked(schema, cell, &grid)?;
    let column = |heading: &str| {
        let in_a_row = sheet.table.rows().first().and_then(|row| position(row.get(heading)?));
        let mut cells = (0..grid.height()).flat_map(|row| (0..64).map(move |column| (row, column)));
        let found = in_a_row
            .or_else(|| cells.find(|&(row, column)| grid.get(row, column).eq_ignore_ascii_case(heading)));
        found
            .map(|(_, column)| column)
            .ok_or_else(|| Diagnostic::error(format!("`{}` has no column `{heading}`", sheet.path.display())))
    };
    let (names, values, wanted) = (column("name")?, column("value")?, schema.position(&cell.field));
    // The row is looked for in the text, since the last edit may have added it.
    Ok(match (0..grid.height()).rfind(|&row| schema.position(grid.get(row, names)) == wanted) {
        Some(row) => grid.with(row, values, &written),
        None => {
            let named = grid.with(grid.height(), names, &cell.field);
            Grid::new(&named, grid.separator).with(grid.height(), values, &written)
        }
    })
}

fn position(value: &Value) -> Option<(usize, usize)> {
    if let Place::Cell { row, column, .. } = value.place {
        Some((row as usize, column as usize))
    } else {
        None
    }
}

/// Split at the separator that puts the most values where the build found them, or else the most headings.
fn grid<'a>(text: &'a str, sheet: &Sheet) -> Grid<'a> {
    let agreement = |grid: &Grid| {
        let values = sheet.table.rows().iter().take(SAMPLED_ROWS).flat_map(|row| row.values());
        let agrees = |value: &&Value| {
            position(value)
                .is_some_and(|(row, column)| grid.get(row, column).eq_ignore_ascii_case(&value.text))
        };
        let cells = (0..SAMPLED_ROWS).flat_map(|row| (0..8).map(move |column| grid.get(row, column)));
        let headings = cells.filter(|cell| sheet.table.schema().position(cell).is_some());
        values.filter(|value| !value.is_default).filter(agrees).count() + headings.count()
    };
    let best = SEPARATORS.into_iter().max_by_key(|&separator| agreement(&Grid::new(text, separator)));
    Grid::new(text, best.unwrap_or(','))
}

/// The text to write. Names of other things are left for the build to check.
fn checked(schema: &Schema, cell: &TableCell, grid: &Grid) -> Result<String, Diagnostic> {
    let field = schema.position(&cell.field).map(|index| &schema.fields()[index]);
    let field = field.ok_or_else(|| Diagnostic::error(format!("there is no field `{}`", cell.field)))?;
    let text = cell.text.trim();
    if text.is_empty() && field.default.is_none() {
        return Err(Diagnostic::error(format!("`{}` has no default, so it cannot be empty", field.name)));
    }
    if !matches!(field.kind, Kind::Reference(_)) {
        let (mut draft, place) = (Draft::new(schema), Place::file(&field.name));
        draft.push(
            Place::file(""),
            [Entry { name: field.name.clone(), text: text.into(), place: place.clone() }],
        );
        let mut problems = draft.resolve(&Names::new()).err().into_iter().flatten();
        problems.find(|problem| problem.place() == Some(&place)).map_or(Ok(()), Err)?;
    }
    let is_number = matches!(field.kind, Kind::Number { .. });
    if !is_number && text.starts_with(['=', '+', '@', '-']) && text != "-" {
        return Err(Diagnostic::error("a spreadsheet program would take this for a formula")
            .help("begin it with another character"));
    }
    // Beside semicolons, 1.125 might be read as 1125.
    let is_ambiguous = text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    Ok(if is_number && is_ambiguous && grid.separator != ',' { format!("{text}0") } else { text.to_owned() })
}
