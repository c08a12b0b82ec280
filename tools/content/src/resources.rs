//! What scripts are told of the rest of the game: its tables, its named objects and places, its fonts and languages.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::word::NumberType;
use cartwright_records::{Field, Kind, Value};
use cartwright_script::{Cell, Column, Holding, Located, Namespace, Resources, Rows, TableShape};

use crate::context::Context;
use crate::game::Game;
use crate::ids::Ids;
use crate::languages;
use crate::name_list::key;
use crate::tables::Sheet;

pub fn shapes(sheets: &[Sheet]) -> BTreeMap<String, TableShape> {
    let shape = |sheet: &Sheet| TableShape {
        rows: row_names(sheet),
        columns: sheet.table.schema().fields().iter().map(column).collect(),
    };
    sheets.iter().map(|sheet| (key(&sheet.name), shape(sheet))).collect()
}

fn row_names(sheet: &Sheet) -> Vec<String> {
    sheet.table.rows().iter().map(|row| row.name().map(key).unwrap_or_default()).collect()
}

fn column(field: &Field) -> Column {
    let number = Holding::Number(match (field.signed, field.bits) {
        (true, _) => NumberType::Signed,
        (false, ..=8) => NumberType::Counter,
        (false, _) => NumberType::Word,
    });
    let (holding, choices) = match &field.kind {
        Kind::Name | Kind::Text => (Holding::Text, Vec::new()),
        Kind::Enum(choices) => (number, choices.iter().map(|(name, number)| (key(name), *number)).collect()),
        Kind::Flags(flags) => {
            (number, flags.iter().zip(0..).map(|(name, bit)| (key(name), 1 << bit)).collect())
        }
        Kind::Reference(family) => (namespace(&key(family)).map_or(number, Holding::Id), Vec::new()),
        _ => (number, Vec::new()),
    };
    Column { name: key(&field.name), holding, choices }
}

fn namespace(family: &str) -> Option<Namespace> {
    Some(match family {
        "kinds" => Namespace::Kind,
        "areas" => Namespace::Area,
        "sprites" => Namespace::Sprite,
        "songs" => Namespace::Song,
        "effects" => Namespace::Effect,
        "filters" => Namespace::Filter,
        _ => return None,
    })
}

/// Of the tables that are `wanted`.
pub fn rows(sheets: &[Sheet], wanted: &BTreeSet<&str>) -> BTreeMap<String, Rows> {
    let rows = |sheet: &Sheet| {
        let cells = |index: usize, field: &Field| {
            // A table stores no reference with all bits set, but to the engine no kind, sprite or sound is 0.
            let none_is_zero =
                matches!(column(field).holding, Holding::Id(family) if family != Namespace::Area);
            let number = |value: &Value| if none_is_zero && value.text.is_empty() { 0 } else { value.number };
            let values = sheet.table.rows().iter().map(move |row| &row.values()[index]);
            values
                .map(|value| Cell {
                    number: number(value),
                    text: value.text.clone(),
                    place: value.place.clone(),
                })
                .collect()
        };
        let fields = sheet.table.schema().fields().iter().enumerate();
        Rows {
            names: row_names(sheet),
            columns: fields.map(|(index, field)| (key(&field.name), cells(index, field))).collect(),
        }
    };
    sheets
        .iter()
        .filter(|sheet| wanted.contains(&*key(&sheet.name)))
        .map(|sheet| (key(&sheet.name), rows(sheet)))
        .collect()
}

pub fn gather(
    game: &Game,
    ids: &Ids,
    sheets: &[Sheet],
    language: Option<&str>,
    context: &Context,
) -> Result<Resources, Diagnostics> {
    let (languages, absent_languages) = languages::read(game.manifest, language, context)?;
    let mut resources = Resources {
        numbers: ids.numbers.for_scripts(),
        numbers_end: ids.numbers.end,
        tables: rows(sheets, &game.program.tables_read()),
        portraits: game.portraits.iter().map(|(name, portrait)| (name.clone(), portrait.size())).collect(),
        main_font: game.fonts.main.clone(),
        main_font_is_rich: game.fonts.main.is_some() && game.fonts.plain.is_none(),
        fonts: game.fonts.named.clone(),
        languages,
        absent_languages,
        ..Resources::default()
    };
    add_landmarks(game, ids, &mut resources)?;
    Ok(resources)
}

/// One in an area that the ROM leaves out is known, and is never found.
fn add_landmarks(game: &Game, ids: &Ids, resources: &mut Resources) -> Result<(), Diagnostic> {
    let wanted = game.program.landmarks();
    if wanted.is_empty() {
        return Ok(());
    }
    let mut all_names = BTreeSet::new();
    for (index, area) in game.areas.all.iter().enumerate() {
        let (id, area_name) = (ids.areas.get(&index).copied(), game.areas.name_list.name(index));
        for (place, &cell) in area.places.names().zip(&area.spots) {
            all_names.insert(place);
            for name in [place.to_owned(), format!("{area_name}.{place}")]
                .into_iter()
                .filter(|name| wanted.contains(&**name))
            {
                resources
                    .places
                    .entry(name)
                    .or_default()
                    .extend(id.map(|area| Located { area, at: cell.into() }));
            }
        }
        // The engine numbers an area's objects down to 1.
        let mut seen = BTreeMap::new();
        for (object, number) in
            area.objects.iter().rev().zip(1..=u8::MAX).filter(|(object, _)| !object.name.is_empty())
        {
            all_names.insert(&object.name);
            if !wanted.contains(&*object.name) {
                continue;
            }
            if let Some(other) = seen.insert(&object.name, object.origin.place()) {
                return Err(Diagnostic::error(format!(
                    "a script names `{}`, but `{area_name}` has two objects of that name",
                    object.name
                ))
                .at(object.origin.place().clone())
                .related("the other is here", other.clone())
                .help("rename one of them"));
            }
            resources
                .objects
                .entry(object.name.clone())
                .or_default()
                .extend(id.map(|area| Located { area, at: number }));
        }
    }
    if wanted.iter().any(|&name| !resources.objects.contains_key(name)) {
        resources.other_names = all_names.into_iter().map(str::to_owned).collect();
    }
    Ok(())
}
