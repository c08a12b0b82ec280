//! The ways in which a Tiled file states collision.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Place, closest};
use cartwright_records::Entry;

use super::node::Node;
use super::shape::Shape;
use crate::collision::{CollisionGrid, Kinds, QUARTER_SIDE};
use crate::cover::COVERS_SPRITES;

/// The collision that a tile, layer or object states, and its other properties with its class among them.
pub(super) fn collision(
    node: &Node,
    kinds: &mut Kinds,
    warnings: &mut Diagnostics,
) -> Result<(Option<CollisionGrid>, BTreeMap<String, String>), Diagnostic> {
    let mut others = BTreeMap::new();
    let mut named =
        Vec::from_iter(node.class().filter(|class| kinds.find_class(class).is_some()).map(str::to_owned));
    let mut warn_if_near = |written: &str, known: &mut dyn Iterator<Item = &str>, place: &Place| {
        let warning = closest(written, known).map(|meant| {
            Diagnostic::warning(format!("`{written}` gives no collision"))
                .at(place.clone())
                .help(format!("did you mean `{meant}`?"))
        });
        warnings.extend(warning);
    };
    if let Some(class) = node.class().filter(|_| named.is_empty()) {
        warn_if_near(class, &mut kinds.classes(), &node.place);
        others.insert("class".to_owned(), class.to_owned());
    }
    let (mut stated, mut misspelt) = (None, None);
    for Entry { name, text, place } in node.properties() {
        let name = name.to_lowercase();
        match (kinds.find_class(&name), text.as_str()) {
            _ if matches!(name.as_str(), "collision" | "collides") => stated = kinds.hits(&text, &place)?,
            (Some(_), "true") => named.push(name),
            (Some(_), "false") => {}
            _ => {
                warn_if_near(&name, &mut ["collision"].into_iter(), &place);
                if name != COVERS_SPRITES && closest(&name, [COVERS_SPRITES]).is_some() {
                    let warning = Diagnostic::warning(format!("`{name}` covers no sprites")).at(place);
                    misspelt = Some(warning.help(format!("did you mean `{COVERS_SPRITES}`?")));
                }
                others.insert(name, text);
            }
        }
    }
    warnings.extend(misspelt);
    Ok((stated.or(kinds.hits(&named.join("|"), &node.place)?), others))
}

/// Whether a tile or a layer says that it covers sprites, if it says either way.
pub(super) fn covers_sprites(node: &Node) -> Result<Option<bool>, Diagnostic> {
    let stated = node.properties().into_iter().find(|entry| entry.name.eq_ignore_ascii_case(COVERS_SPRITES));
    let read = |Entry { text, place, .. }| match text.trim().to_lowercase().as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err(Diagnostic::error(format!("`{COVERS_SPRITES}` cannot be `{text:.40}`"))
            .at(place)
            .help("give the property the type bool, and tick it")),
    };
    stated.map(read).transpose()
}

/// What was drawn in Tiled's collision editor. A shape is of its own kind, or of its tile's, or solid.
pub(super) fn shapes(
    tile: &Node,
    size: (u32, u32),
    of_tile: Option<&CollisionGrid>,
    kinds: &mut Kinds,
    warnings: &mut Diagnostics,
) -> Result<Option<CollisionGrid>, Diagnostic> {
    let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
    // Points there are marks for other purposes.
    let shapes: Vec<_> =
        objects.filter_map(|object| Some((object, Shape::of_collision(object).ok()?))).collect();
    // Lines alone do not say where the tile's own kind ends.
    let base = of_tile.filter(|_| shapes.iter().all(|(_, shape)| shape.is_line()));
    let mut painted = None;
    for (object, shape) in shapes {
        let hits = match collision(object, kinds, warnings)?.0 {
            Some(hits) => hits,
            // A line whose class is no kind of collision is such a mark too.
            None if shape.is_line() && (object.class().is_some() || base.is_some()) => continue,
            None if let Some(hits) = of_tile => hits.clone(),
            // Maps are in use whose tiles carry such lines as notes, so a wall has to be asked for.
            None if shape.is_line() => {
                warnings.push(
                    Diagnostic::warning("this polyline has no class, so nothing collides with it")
                        .at(object.place.clone())
                        .help("give it the class `solid`, or any class that is not a terrain if it is only a mark"),
                );
                continue;
            }
            None => CollisionGrid::uniform(kinds.require("solid", &object.place)?),
        };
        let grid = painted
            .get_or_insert_with(|| CollisionGrid::from_fn(size.0, size.1, |x, y| base?.sample((x, y), size)));
        if !shape.is_line() {
            shape.paint(grid, (0, 0), &hits);
            continue;
        }
        let within = |start: u32, side: u32| start..side.min(start + QUARTER_SIDE);
        for (left, top) in shape.quarters_crossed((0, 0), size) {
            for (x, y) in within(top, size.1).flat_map(|y| within(left, size.0).map(move |x| (x, y))) {
                grid.set(x, y, hits.sample((x, y), size));
            }
        }
    }
    // A tile that is said to be a slope is one all over, whatever is drawn on it.
    let is_slope = |kind: u8| {
        kinds.area.surfaces.contains(&kind.into()) && kinds.names[usize::from(kind)].starts_with("slope")
    };
    if of_tile.and_then(|hits| hits.sample((0, 0), size)).is_some_and(is_slope) {
        return Ok(None);
    }
    Ok(painted.map(|shapes| kinds.drawn_slope(&shapes).unwrap_or(shapes)))
}
