//! Tables, with the types and ranges of their fields.

use cartwright_base::Place;
use cartwright_content::{Outline, Sheet};
use cartwright_records::{Field, Kind, Row, Schema};
use serde_json::{Value, json};

use crate::edit::{Format, Sources};

/// A longer table is better served by a spreadsheet program than by a page of fields.
const MOST_ROWS: usize = 2000;

/// Every table that has a file.
pub fn sheets(outline: &Outline) -> impl Iterator<Item = &Sheet> {
    outline.movement.iter().flat_map(|movement| &movement.sheet).chain(&outline.tables)
}

pub fn all(outline: &Outline, sources: &Sources) -> Vec<Value> {
    let table = |sheet: &Sheet, schema: &Schema, rows: &[Row]| {
        let cells = |row: &Row| {
            let cells = schema.fields().iter().zip(row.values());
            cells.map(|(field, value)| cell(field, value)).collect::<Vec<_>>()
        };
        json!({
            "name": sheet.name,
            "file": sources.describe(&sheet.path, Format::Delimited),
            "fields": schema.fields().iter().map(|field| self::field(field, outline)).collect::<Vec<_>>(),
            "rows": rows.iter().take(MOST_ROWS).map(cells).collect::<Vec<_>>(),
            "rowCount": rows.len(),
        })
    };
    let movement = outline.movement.iter().map(|movement| {
        let Some(sheet) = &movement.sheet else {
            let remedy = "To tune movement, make a CSV file with the columns name and value, and give its path \
                as `movement` under [game] in cartwright.toml.";
            let file = json!({ "path": "", "readOnly": remedy });
            return json!({ "name": "movement", "file": file, "fields": [], "rows": [], "rowCount": 0 });
        };
        let mut described = table(sheet, &movement.schema, std::slice::from_ref(&movement.row));
        described["isSettings"] = true.into();
        described
    });
    let others = outline.tables.iter().map(|sheet| {
        let mut described = table(sheet, sheet.table.schema(), sheet.table.rows());
        // Most constants are whole numbers. With this step the arrows move by 1, and a fraction may be typed.
        if let ("constants", Some(value)) = (sheet.name.as_str(), sheet.table.schema().position("value")) {
            described["fields"][value]["step"] = "any".into();
        }
        described
    });
    movement.chain(others).collect()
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
        "min": min, "max": max, "step": step(field),
    })
}

fn names_in<'a>(namespace: &str, outline: &'a Outline) -> Vec<&'a str> {
    match namespace {
        "areas" => outline.areas.iter().map(|area| &*area.name).collect(),
        "sprites" => outline.sprites.iter().map(|sprite| &*sprite.name).collect(),
        "flags" => outline.flags.keys().map(|name| &**name).collect(),
        "counters" => outline.counters.keys().map(|name| &**name).collect(),
        _ => {
            let sheets = outline.tables.iter().filter(|sheet| sheet.name.eq_ignore_ascii_case(namespace));
            sheets.flat_map(|sheet| sheet.table.rows()).filter_map(Row::name).collect()
        }
    }
}

/// Its text, whether that is the default, and whether the file has its column.
fn cell(field: &Field, value: &cartwright_records::Value) -> Value {
    let text = match &field.kind {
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
