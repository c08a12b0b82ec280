//! The ways in which a Tiled file states collision.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Place, closest};
use cartwright_records::Entry;

use super::node::Node;
use super::shape::Shape;
use crate::collision::{Hits, Kinds};

/// The collision that a tile, layer or object states, and its other properties with its class among them.
pub(super) fn collision(
    node: &Node,
    kinds: &mut Kinds,
    warnings: &mut Diagnostics,
) -> Result<(Option<Hits>, BTreeMap<String, String>), Diagnostic> {
    let mut others = BTreeMap::new();
    let mut named =
        Vec::from_iter(node.class().filter(|class| kinds.find(class).is_some()).map(str::to_owned));
    let mut warn_if_near = |written: &str, known: &mut dyn Iterator<Item = &str>, place: &Place| {
        let warning = closest(written, known).map(|meant| {
            Diagnostic::warning(format!("`{written}` gives no collision"))
                .at(place.clone())
                .help(format!("did you mean `{meant}`?"))
        });
        warnings.extend(warning);
    };
    if let Some(class) = node.class().filter(|_| named.is_empty()) {
        warn_if_near(class, &mut kinds.names.iter().map(String::as_str), &node.place);
        others.insert("class".to_owned(), class.to_owned());
    }
    let mut stated = None;
    for Entry { name, text, place } in node.properties() {
        let name = name.to_lowercase();
        match (kinds.find(&name), text.as_str()) {
            _ if matches!(name.as_str(), "collision" | "collides") => stated = kinds.hits(&text, &place)?,
            (Some(_), "true") => named.push(name),
            (Some(_), "false") => {}
            _ => {
                warn_if_near(&name, &mut ["collision"].into_iter(), &place);
                others.insert(name, text);
            }
        }
    }
    Ok((stated.or(kinds.hits(&named.join("|"), &node.place)?), others))
}

/// What was drawn in Tiled's collision editor. A shape is of its own kind, or of its tile's, or solid.
pub(super) fn shapes(
    tile: &Node,
    size: (u32, u32),
    of_tile: Option<&Hits>,
    kinds: &mut Kinds,
    warnings: &mut Diagnostics,
) -> Result<Option<Hits>, Diagnostic> {
    let mut painted = None;
    for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
        // Points and lines there are marks for other purposes.
        let Ok(shape) = Shape::area(object) else { continue };
        let hits = match collision(object, kinds, warnings)?.0.or(of_tile.cloned()) {
            Some(hits) => hits,
            None => Hits::uniform(kinds.require("solid", &object.place)?),
        };
        shape.paint(painted.get_or_insert_with(|| Hits::blank(size)), (0, 0), &hits);
    }
    Ok(painted)
}
