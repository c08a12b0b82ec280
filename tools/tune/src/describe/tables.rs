//! Tables, with the types and ranges of their fields, and where each cell is in its file.

use cartwright_base::{Diagnostic, Place, Severity};
use cartwright_content::{Outline, Sheet, Tables};
use cartwright_records::{Field, Kind, Row, Schema};
use serde::Serialize;
use serde_json::{Value, json};

use crate::edit::{Format, Sources};

/// A longer table is better served by a spreadsheet program than by a page of fields.
const MOST_ROWS: usize = 2000;

/// Rows and columns of the file count from 1, as a spreadsheet shows them.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    name: String,
    file: Value,
    /// Whether it is one record, with a row of the file for each field.
    is_settings: bool,
    fields: Vec<Value>,
    rows: Vec<Vec<Value>>,
    row_count: usize,
    /// For each record or, in settings, each field.
    row_numbers: Vec<Option<u32>>,
    /// For each field.
    column_numbers: Vec<Option<u32>>,
    headings: Vec<Value>,
    problems: Vec<Value>,
}

/// `outline` is of the last good build, and `problems` are of the last build.
pub fn tables(tables: &Tables, outline: &Outline, problems: &[Diagnostic], sources: &Sources) -> Vec<Table> {
    let table = |sheet: &Sheet, schema: &Schema, rows: &[Row]| {
        let cells = |row: &Row| schema.fields().iter().zip(row.values()).map(cell).collect();
        let shown = &rows[..rows.len().min(MOST_ROWS)];
        let row_numbers: Vec<_> = shown.iter().map(|row| row_number(row.place())).collect();
        let last_row = row_numbers.iter().copied().max().flatten();
        let comments = sheet.comments.iter().map(|(text, place)| (text, row_number(place)));
        let comments = comments.filter(|&(_, row)| rows.len() == shown.len() || row < last_row);
        let first_values = shown.first().map_or(&[][..], Row::values);
        Table {
            name: sheet.name.clone(),
            file: sources.describe(&sheet.path, Format::Delimited),
            is_settings: false,
            fields: schema.fields().iter().map(|field| self::field(field, outline)).collect(),
            rows: shown.iter().map(cells).collect(),
            row_count: rows.len(),
            row_numbers,
            column_numbers: first_values.iter().map(|value| column_number(&value.place)).collect(),
            headings: comments.map(|(text, row)| json!({ "row": row, "text": text })).collect(),
            problems: problems.iter().filter_map(|found| problem(found, sheet)).take(MOST_ROWS).collect(),
        }
    };
    let movement = tables.movement.iter().map(|movement| {
        let Some(sheet) = &movement.sheet else {
            let remedy = "To tune movement, make a CSV file with the columns name and value, and give its path \
                as `movement` under [game] in cartwright.toml.";
            return without_rows("movement", "", remedy);
        };
        Table {
            is_settings: true,
            row_numbers: movement.row.values().iter().map(|value| row_number(&value.place)).collect(),
            ..table(sheet, &movement.schema, std::slice::from_ref(&movement.row))
        }
    });
    let others = tables.sheets.iter().map(|sheet| {
        let mut described = table(sheet, sheet.table.schema(), sheet.table.rows());
        // Most constants are whole numbers. With this step the arrows move by 1, and a fraction may be typed.
        if let ("constants", Some(value)) = (sheet.name.as_str(), sheet.table.schema().position("value")) {
            described.fields[value]["step"] = "any".into();
        }
        described
    });
    let unreadable = tables.unreadable.iter().map(|(name, path)| {
        let path = path.to_string_lossy();
        let remedy = format!("The rows of {path} cannot be shown while the build fails. Use its own editor.");
        without_rows(name, &path, &remedy)
    });
    movement.chain(others).chain(unreadable).collect()
}

fn without_rows(name: &str, path: &str, reason: &str) -> Table {
    Table { name: name.to_owned(), file: json!({ "path": path, "readOnly": reason }), ..Table::default() }
}

pub fn row_number(place: &Place) -> Option<u32> {
    if let Place::Cell { row, .. } = place { Some(row + 1) } else { None }
}

fn column_number(place: &Place) -> Option<u32> {
    if let Place::Cell { column, .. } = place { Some(column + 1) } else { None }
}

/// If it is at a cell of this sheet.
fn problem(problem: &Diagnostic, sheet: &Sheet) -> Option<Value> {
    let (place, first_row) = (problem.place()?, sheet.table.rows().first()?.place());
    let (Place::Cell { sheet: part, .. }, Place::Cell { sheet: own_part, .. }) = (place, first_row) else {
        return None;
    };
    (place.path() == first_row.path() && part == own_part).then(|| {
        json!({
            "row": row_number(place), "column": column_number(place),
            "message": problem.message(), "isError": problem.severity() == Severity::Error,
        })
    })
}

fn step(field: &Field) -> f64 {
    if let Kind::Number { fraction_bits, .. } = field.kind { 0.5f64.powi(fraction_bits as i32) } else { 1.0 }
}

fn field(field: &Field, outline: &Outline) -> Value {
    let (kind, choices): (_, Vec<&str>) = match &field.kind {
        Kind::Number { .. } => ("number", Vec::new()),
        Kind::Bool => ("bool", Vec::new()),
        Kind::Enum(choices) => ("enum", choices.iter().map(|(name, _)| &**name).collect()),
        Kind::Flags(names) => ("flags", names.iter().map(|name| &**name).collect()),
        Kind::Reference(namespace) => ("text", names_in(&namespace.to_lowercase(), outline)),
        _ => ("text", Vec::new()),
    };
    let [min, max] = [field.range.start(), field.range.end()].map(|&end| end as f64 * step(field));
    json!({
        "name": field.name, "kind": kind, "choices": choices, "default": field.default,
        "min": min, "max": max, "step": step(field), "isName": field.kind == Kind::Name,
    })
}

fn names_in<'a>(namespace: &str, outline: &'a Outline) -> Vec<&'a str> {
    match namespace {
        "areas" => outline.areas.iter().map(|area| &*area.name).collect(),
        "sprites" => outline.sprites.iter().map(|sprite| &*sprite.name).collect(),
        "flags" => outline.all_flags.keys().map(|name| &**name).collect(),
        "counters" => outline.counters.keys().map(|name| &**name).collect(),
        _ => {
            let sheets = outline.tables.iter().filter(|sheet| sheet.name.eq_ignore_ascii_case(namespace));
            sheets.flat_map(|sheet| sheet.table.rows()).filter_map(Row::name).collect()
        }
    }
}

/// Its text, whether that is the default, and whether the file has its column.
fn cell((field, value): (&Field, &cartwright_records::Value)) -> Value {
    let text = match &field.kind {
        _ if value.is_unresolved => value.text.clone(),
        Kind::Number { .. } => (value.number as f64 * step(field)).to_string(),
        Kind::Bool => (value.number != 0).to_string(),
        Kind::Flags(names) => {
            let set = (0..).zip(names).filter(|(bit, _)| value.number >> bit & 1 == 1);
            set.map(|(_, name)| &**name).collect::<Vec<_>>().join("|")
        }
        _ => value.text.clone(),
    };
    json!([text, value.is_default, matches!(value.place, Place::Cell { .. })])
}
