//! An area to edit, and all of them together as a world.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Colour, Diagnostic, Diagnostics};
use cartwright_content::written::{Area, Project, joined_collision_kinds, key};
use cartwright_gfx::{Picture, Rgba};
use cartwright_maps::{Drawing, DrawnLayer, LayerContent, METATILE_SIDE, Map, MapOptions};
use cartwright_records::Row;
use serde_json::{Value, json};

use super::sprite::icon;
use crate::describe::png_url;
use crate::editor::snapshot::{Snapshot, slashed};
use crate::editor::{areas, objects};

const MOST_LISTED_COLOURS: usize = 64;
/// The rest of a world is listed without pictures.
const MOST_PICTURES: usize = 300;

pub fn area(files: &Snapshot, project: &Project, name: &str) -> Result<Value, Diagnostic> {
    let area = areas::find(project, name)?;
    let (merged, tiled) = (merge(files, &area), areas::tiled_map(files, &area));
    let drawing = match (tiled.as_ref().map_err(Clone::clone).and_then(|map| map.drawing(files)), &merged) {
        (Ok(drawing), _) => drawing,
        (Err(_), Ok(map)) => as_one_layer(map)?,
        (Err(_), Err(problems)) => return Err(crate::editor::first_error(problems.clone())),
    };
    let (counts, objects) = (project.count(area.name, files), objects::list(files, project, &area));
    let kinds = project.tables(files).sheets.into_iter().find(|sheet| sheet.name == "kinds");
    let used: BTreeSet<_> = objects.iter().map(|object| key(&object.kind)).collect();
    let kind = |row: &Row| {
        let name = key(row.name()?);
        let sprite = Some(row["sprite"].text.as_str()).filter(|sprite| !sprite.is_empty()).unwrap_or(&name);
        let icon = used.contains(&name).then(|| icon(files, project, sprite));
        Some((name, json!({ "script": row["script"].text, "event": row["event"].text, "icon": icon })))
    };
    let kinds: BTreeMap<_, _> = kinds.iter().flat_map(|sheet| sheet.table.rows()).filter_map(kind).collect();
    let is_painted = areas::is_painted(&files.file(&area.map)?);
    let mut described = json!({
        "name": key(area.name), "path": slashed(&area.map),
        "readOnly": tiled.as_ref().err().map(Diagnostic::message),
        "takesCollision": tiled.is_ok() || is_painted,
        "view": area.view,
        "camera": area.camera, "song": area.song, "hasFineGrid": area.has_fine_grid,
        "colours": colours(merged.as_ref().ok(), &area),
        "collision": merged.as_ref().ok().map(collision),
        "counts": counts.as_deref().unwrap_or_default(),
        "problem": counts.as_ref().err().map(|problems| problems.render(Colour::Plain)),
        "objects": objects, "kinds": kinds,
    });
    described["drawing"] = describe_drawing(&drawing, &area);
    Ok(described)
}

pub fn world(files: &Snapshot, project: &Project) -> Value {
    let rows = objects::table_rows(files, project);
    let area = |(index, area): (usize, Area)| {
        let map = (index < MOST_PICTURES).then(|| merge(files, &area).ok()).flatten();
        let picture = map.as_ref().and_then(|map| map.picture().ok());
        json!({
            "name": key(area.name),
            "size": map.as_ref().map(|map| [map.width, map.height]),
            "picture": picture.map(|picture| recoloured(&picture, &area)),
            "objects": objects::list_with(files, &area, &rows),
        })
    };
    json!({ "areas": project.areas().enumerate().map(area).collect::<Vec<_>>() })
}

fn merge(files: &Snapshot, area: &Area) -> Result<Map, Diagnostics> {
    let options = MapOptions {
        collision_kinds: joined_collision_kinds(),
        collision_image: area.collision.clone(),
        collision_colours: area.collision_colours.clone(),
        inner_map: area.inner_map.map(str::to_owned),
        ..MapOptions::default()
    };
    Map::read_area(&files.file(&area.map)?, files, &options, &area.options())
}

fn as_one_layer(map: &Map) -> Result<Drawing, Diagnostic> {
    let layer = DrawnLayer {
        name: "picture".to_owned(),
        depth: 0,
        is_visible: true,
        is_drawn: true,
        offset: (0.0, 0.0),
        opacity: 1.0,
        content: LayerContent::Image(map.picture()?),
    };
    let (size, tile_size) = ((map.width, map.height), (METATILE_SIDE, METATILE_SIDE));
    Ok(Drawing { size, tile_size, background: None, tilesets: Vec::new(), layers: vec![layer] })
}

fn recoloured(picture: &Picture, area: &Area) -> String {
    if area.recolour.is_empty() {
        return png_url(picture);
    }
    png_url(&picture.map(|colour| area.recolour.get(&colour).copied().unwrap_or(colour)))
}

fn describe_drawing(drawing: &Drawing, area: &Area) -> Value {
    let tilesets = drawing.tilesets.iter().map(|tileset| {
        json!({
            "name": tileset.name, "firstGid": tileset.first_gid, "tileSize": tileset.tile_size,
            "columns": tileset.columns, "count": tileset.count, "url": recoloured(&tileset.picture, area),
        })
    });
    let layers = drawing.layers.iter().map(|layer| {
        let (kind, tiles, url) = match &layer.content {
            LayerContent::Tiles(tiles) => ("tiles", Some(tiles), None),
            LayerContent::Image(picture) => ("image", None, Some(recoloured(picture, area))),
            LayerContent::Objects => ("objects", None, None),
            LayerContent::Group => ("group", None, None),
            LayerContent::Unreadable => ("unreadable", None, None),
        };
        json!({
            "name": layer.name, "kind": kind, "depth": layer.depth, "isVisible": layer.is_visible,
            "isDrawn": layer.is_drawn, "offset": layer.offset, "opacity": layer.opacity, "tiles": tiles, "url": url,
        })
    });
    json!({
        "size": drawing.size, "tileSize": drawing.tile_size,
        "background": drawing.background.map(|colour| colour.to_string()),
        "tilesets": tilesets.collect::<Vec<_>>(), "layers": layers.collect::<Vec<_>>(),
    })
}

/// For each square of 8x8 pixels, row by row, an index into the names.
fn collision(map: &Map) -> Value {
    let squares = (0..2 * map.height).flat_map(|y| {
        (0..2 * map.width).map(move |x| map.at(x / 2, y / 2).collision[(y % 2 * 2 + x % 2) as usize])
    });
    json!({ "names": map.collision_kinds, "squares": squares.collect::<Vec<_>>() })
}

/// Each colour of the art from light to dark, and what `recolour` makes of it.
fn colours(map: Option<&Map>, area: &Area) -> Vec<[String; 2]> {
    let pixels = map.iter().flat_map(|map| &map.metatiles).flat_map(|metatile| metatile.picture.pixels());
    let mut seen = BTreeSet::from_iter(area.recolour.keys().copied());
    seen.extend(pixels.filter_map(|pixel| pixel.solid()));
    let mut colours: Vec<Rgba> = seen.into_iter().take(MOST_LISTED_COLOURS).collect();
    colours.sort_by_key(|colour| std::cmp::Reverse(colour.brightness()));
    colours.iter().map(|from| [from, area.recolour.get(from).unwrap_or(from)].map(Rgba::to_string)).collect()
}
