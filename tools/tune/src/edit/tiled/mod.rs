//! Edits to a Tiled map, as splices into its text.

mod json;
mod layer;
mod xml;

use std::collections::BTreeSet;
use std::ops::Range;

use cartwright_base::Diagnostic;
use cartwright_content::TERRAIN_NAMES;

use self::layer::TileLayer;
use super::{Splice, spliced};
use crate::command::{Cell, MapEdit, ObjectKey};

const CELL: usize = 16;
/// Painted collision is a square for each cell, in an object layer of this name. The build reads it as a hit layer.
const COLLISION_LAYER: &str = "Collision";

/// Where the parts of a map are in its text.
#[derive(Default)]
struct Layout {
    tile_size: [usize; 2],
    is_infinite: bool,
    layers: Vec<TileLayer>,
    objects: Vec<Object>,
    /// The last collision layer: its whole text, and the place for one more object.
    collision: Option<(Range<usize>, usize)>,
    /// The place for one more layer.
    end_of_layers: usize,
    next_object_id: Option<Range<usize>>,
    next_layer_id: Option<Range<usize>>,
}

struct Object {
    id: u32,
    name: String,
    class: String,
    whole: Range<usize>,
    position: [Option<Range<usize>>; 2],
    /// Its left, top, width and height, if it is a plain rectangle.
    rectangle: Option<[f64; 4]>,
}

#[derive(Clone, Copy)]
enum Syntax {
    Xml,
    Json,
}

fn read(text: &str) -> Result<(Syntax, Layout), Diagnostic> {
    let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { Syntax::Xml };
    let layout = match syntax {
        Syntax::Xml => xml::read(text),
        Syntax::Json => json::read(text),
    };
    let layout = layout.ok_or_else(|| Diagnostic::error("this is not a Tiled map"))?;
    if layout.is_infinite {
        return Err(Diagnostic::error(
            "an infinite map is not written. Untick Infinite in Tiled's map properties",
        ));
    }
    Ok((syntax, layout))
}

/// Fails for a map that cannot be edited at all.
pub fn check(text: &str) -> Result<(), Diagnostic> {
    read(text).map(drop)
}

pub fn edit(text: &str, edit: &MapEdit) -> Result<String, Diagnostic> {
    let (_, layout) = read(text)?;
    let distinct = |cells: &[Cell]| cells.iter().copied().collect::<BTreeSet<_>>();
    match edit {
        MapEdit::Move { object, by } => Ok(spliced(text, move_object(text, &layout, object, [by.0, by.1])?)),
        MapEdit::Tiles { from, to } => {
            let copy = |layer: &TileLayer| layer.copy_cell(text, layout.tile_size, *from, &distinct(to));
            Ok(spliced(text, layout.layers.iter().map(copy).collect::<Result<Vec<_>, _>>()?.concat()))
        }
        MapEdit::Collision { kind, cells } => {
            let cleared = clear_collision(text, &layout, &distinct(cells));
            kind.as_ref().map_or(Ok(cleared.clone()), |kind| add_collision(&cleared, kind, &distinct(cells)))
        }
    }
}

fn move_object(
    text: &str,
    layout: &Layout,
    key: &ObjectKey,
    by: [i16; 2],
) -> Result<Vec<Splice>, Diagnostic> {
    let object = layout.objects.iter().find(|object| match key {
        ObjectKey::Id(id) => object.id == *id,
        ObjectKey::Place(name) => {
            object.name.eq_ignore_ascii_case(name) && matches!(&*object.class.to_lowercase(), "place" | "")
        }
    });
    let moved = |axis: usize| {
        let range = object?.position[axis].clone()?;
        let pixels = text[range.clone()].trim().parse::<f64>().ok()? + f64::from(by[axis]) * CELL as f64;
        Some((range, ((pixels * 1e6).round() / 1e6).to_string()))
    };
    let splices: Option<Vec<_>> = (0..2).filter(|&axis| by[axis] != 0).map(moved).collect();
    splices.ok_or_else(|| Diagnostic::error("the map gives this object no position").help("move it in Tiled"))
}

fn clear_collision(text: &str, layout: &Layout, cells: &BTreeSet<Cell>) -> String {
    let Some((layer, _)) = &layout.collision else { return text.to_owned() };
    let square = |&(x, y): &Cell| [x, y, 1, 1].map(|cells| f64::from(cells) * CELL as f64);
    let squares: Vec<_> = cells.iter().map(square).collect();
    let painted = layout.objects.iter().filter(|object| {
        layer.contains(&object.whole.start) && object.rectangle.is_some_and(|shape| squares.contains(&shape))
    });
    // From the last, so that the earlier ranges hold. Each takes its indentation and, in JSON, one comma with it.
    painted.rev().fold(text.to_owned(), |text, object| {
        let (before, after) = (text[..object.whole.start].trim_end(), &text[object.whole.end..]);
        match before.strip_suffix(',') {
            Some(before) => [before, after].concat(),
            None => [before, after.trim_start().strip_prefix(',').unwrap_or(after)].concat(),
        }
    })
}

fn add_collision(text: &str, kind: &str, cells: &BTreeSet<Cell>) -> Result<String, Diagnostic> {
    if kind != "empty" && !TERRAIN_NAMES.contains(&kind) {
        return Err(Diagnostic::error(format!("there is no collision `{kind}`")).suggest(kind, TERRAIN_NAMES));
    }
    let (syntax, layout) = read(text)?;
    let number =
        |range: &Option<Range<usize>>| range.clone().and_then(|range| text[range].parse::<u32>().ok());
    let highest = layout.objects.iter().map(|object| object.id).max().unwrap_or(0);
    let first_id = number(&layout.next_object_id).unwrap_or(0).max(highest.saturating_add(1));
    let squares = (u64::from(first_id)..).zip(cells).map(|(id, &(x, y))| {
        let (x, y) = (usize::from(x) * CELL, usize::from(y) * CELL);
        match syntax {
            Syntax::Xml => xml::square(id, kind, x, y),
            Syntax::Json => json::square(id, kind, x, y),
        }
    });
    let squares: Vec<_> = squares.collect();
    // An item of a JSON list has a comma before it, unless it is the first.
    let append = |at: usize, items: &[String]| match syntax {
        Syntax::Xml => items.concat(),
        Syntax::Json if text[..at].ends_with('[') => items.join(","),
        Syntax::Json => items.iter().flat_map(|item| [",", item]).collect(),
    };
    let next_object_id = (u64::from(first_id) + squares.len() as u64).to_string();
    let mut splices = Vec::from_iter(layout.next_object_id.clone().map(|range| (range, next_object_id)));
    let (at, added) = match layout.collision {
        Some((_, at)) => (at, append(at, &squares)),
        None => {
            let id = u64::from(number(&layout.next_layer_id).unwrap_or(0));
            splices.extend(layout.next_layer_id.clone().map(|range| (range, (id + 1).to_string())));
            let layer = match syntax {
                Syntax::Xml => xml::object_layer(id, &squares),
                Syntax::Json => json::object_layer(id, &squares),
            };
            (layout.end_of_layers, append(layout.end_of_layers, &[layer]))
        }
    };
    splices.push((at..at, added.replace('\n', super::line_ending(text))));
    Ok(spliced(text, splices))
}

/// Where `part`, which is a slice of `text`, lies in it.
fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
