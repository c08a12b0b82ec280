//! Maps, sprites and the budget, with their pictures as data URLs.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_base::Diagnostic;
use cartwright_build::budget::Budget;
use cartwright_content::{AreaOutline, Origin, Outline};
use cartwright_gfx::{Picture, Point};
use cartwright_records::Row;
use serde_json::{Value, json};

use super::tables::row_number;
use crate::command::ObjectKey;
use crate::edit::{Format, Sources};

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn png_url(picture: &Picture) -> String {
    data_url("image/png", &picture.to_png())
}

pub fn whole_treemap(budget: &Budget) -> String {
    data_url("image/svg+xml", budget.treemap_svg().as_bytes())
}

pub fn treemap(budget: &Budget, width: f64, height: f64) -> Value {
    let treemap = budget.treemap(width, height);
    let boxes = treemap.boxes.iter().map(|(area, tip)| {
        json!({ "x": area.x, "y": area.y, "width": area.width, "height": area.height, "tip": tip })
    });
    json!({ "url": data_url("image/svg+xml", treemap.svg.as_bytes()), "boxes": boxes.collect::<Vec<_>>() })
}

pub fn area(area: &AreaOutline, outline: &Outline, sources: &Sources) -> Value {
    let mut strip = Picture::new(16 * area.metatile_count() as u32, 16);
    (0..area.metatile_count())
        .for_each(|index| strip.draw(&area.metatile_picture(index), 16 * index as i32, 0, u8::MAX));
    let sheet = outline.tables.iter().find(|sheet| sheet.name == "objects");
    let rows = sheet.map_or(&[][..], |sheet| sheet.table.rows());
    let row_number = |row: Option<usize>| row_number(rows[row?].place());
    let objects = area.objects.iter().map(|object| {
        let (key, row) = match &object.origin {
            Origin::Map(id, _) => (Some(ObjectKey::Id(*id)), None),
            Origin::Table(row) => (None, rows.iter().position(|other| other.place() == row.place())),
        };
        json!({ "name": object.kind, "x": object.x, "y": object.y, "key": key, "row": row, "rowNumber": row_number(row) })
    });
    let places = area.places.iter().map(|(name, (x, y))| {
        let has = |row: &Row, field, text: &str| {
            row.get(field).is_some_and(|cell| cell.text.eq_ignore_ascii_case(text))
        };
        let row = rows.iter().position(|row| {
            has(row, "kind", "place") && has(row, "area", &area.name) && has(row, "name", name)
        });
        let key = row.is_none().then(|| ObjectKey::Place(name.clone()));
        json!({ "name": name, "x": x, "y": y, "key": key, "row": row, "rowNumber": row_number(row), "isPlace": true })
    });
    let icons = area
        .objects
        .iter()
        .filter_map(|object| Some((&object.kind, frame(outline.kind_picture(&object.kind)?))));
    let quarters = (0..2 * area.height).flat_map(|row| (0..2 * area.width).map(move |column| (column, row)));
    json!({
        "name": area.name, "id": area.wide_id, "width": area.width, "height": area.height,
        "file": sources.describe(&area.map, Format::Tiled),
        "objectsEdition": sheet.and_then(|sheet| sources.built_edition(&sheet.path)),
        "unusedAreas": outline.unused_areas,
        "metatiles": png_url(&strip),
        "cells": area.cells(),
        "terrain": quarters.map(|(column, row)| area.terrain(column, row)).collect::<Vec<_>>(),
        "objects": objects.chain(places).collect::<Vec<_>>(),
        "icons": icons.collect::<BTreeMap<_, _>>(),
    })
}

/// Its corner is measured from the origin.
fn frame((picture, corner): &(Picture, Point)) -> Value {
    json!({ "url": png_url(picture), "x": corner.x, "y": corner.y })
}

pub fn sprite(outline: &Outline, name: &str) -> Result<Value, Diagnostic> {
    let sprite = outline.sprites.iter().find(|sprite| sprite.name == name);
    let sprite = sprite.ok_or_else(|| Diagnostic::error(format!("the game has no sprite `{name}`")))?;
    let steps = sprite.animations.iter().flat_map(|animation| &animation.steps);
    let frames: BTreeMap<_, _> =
        steps.filter_map(|step| Some((step.frame, frame(&sprite.frames.picture(step.frame)?)))).collect();
    let kinds =
        outline.tables.iter().filter(|sheet| sheet.name == "kinds").flat_map(|sheet| sheet.table.rows());
    let boxes = kinds.filter_map(|row| {
        let kind = row.name().map(str::to_lowercase).filter(|kind| sprite.kinds.contains(kind))?;
        let side = |field, axis: usize| {
            row.get(field)
                .filter(|cell| !cell.is_default)
                .map_or(sprite.box_size[axis].into(), |cell| cell.number)
        };
        Some(json!({ "kind": kind, "size": [side("width", 0), side("height", 1)] }))
    });
    Ok(json!({
        "animations": sprite.animations, "frames": frames,
        "size": sprite.box_size, "boxes": boxes.collect::<Vec<_>>(),
    }))
}
