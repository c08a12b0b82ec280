//! Painted collision: plain squares in an object layer whose name makes it a hit layer.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, SourceFile};

use super::TiledFile;
use super::objects::Rectangle;
use super::syntax::Splice;
use crate::collision::QUARTER_SIDE;
use crate::tiled::layer::Style;
use crate::tiled::node::Node;

const COLLISION_LAYER: &str = "Collision";
const COLLISION_PROPERTY: &str = "collision";

/// The column and row of a square of 8x8 pixels.
type Square = (u32, u32);

impl TiledFile {
    /// Gives squares of 8x8 pixels a kind of collision. With no kind, they get their tiles' own back.
    /// `empty` and the kinds among `classes` are written as a square's class, and any other as its property.
    pub fn paint_squares(
        &self,
        painted: &BTreeMap<Square, Option<&str>>,
        classes: &[&str],
    ) -> Result<SourceFile, Diagnostic> {
        let mut kinds = BTreeMap::new();
        for (object, squares) in self.painted_objects() {
            let kind = stated_kind(object).or(object.class()).unwrap_or("");
            kinds.extend(squares.into_iter().map(|square| (square, kind)));
        }
        let changed = painted.iter().filter(|&(square, kind)| kinds.get(square) != kind.as_ref());
        let cells: BTreeSet<_> = changed.map(|(&square, _)| cell_of(square)).collect();
        let kind_at = |square| painted.get(&square).copied().unwrap_or_else(|| kinds.get(&square).copied());

        let mut rectangles = Vec::new();
        for &cell in &cells {
            let quarters = quarters_of(cell).map(|square| (square, kind_at(square)));
            let is_uniform = quarters.iter().all(|(_, kind)| *kind == quarters[0].1);
            let (count, side) = if is_uniform { (1, 2 * QUARTER_SIDE) } else { (4, QUARTER_SIDE) };
            let filled = quarters[..count].iter().filter_map(|&(square, kind)| Some((square, kind?)));
            rectangles.extend(filled.map(|((x, y), kind)| {
                let bounds = [x * QUARTER_SIDE, y * QUARTER_SIDE, side, side].map(f64::from);
                match matches!(kind, "" | "empty") || classes.contains(&kind) {
                    true => Rectangle { class: kind, property: None, bounds },
                    false => Rectangle { class: "", property: Some((COLLISION_PROPERTY, kind)), bounds },
                }
            }));
        }
        let removals = self.remove_squares(|square| cells.contains(&cell_of(square)));
        if rectangles.is_empty() {
            return self.file.spliced(removals);
        }
        let cleared = if removals.is_empty() { None } else { Some(self.with(removals)?) };
        let map = cleared.as_ref().unwrap_or(self);
        map.add_rectangles(map.collision_layer(), COLLISION_LAYER, &rectangles)
    }

    pub(super) fn remove_squares(&self, is_unwanted: impl Fn(Square) -> bool) -> Vec<Splice> {
        let unwanted = self.painted_objects().filter(|(_, squares)| is_unwanted(squares[0]));
        self.removals(unwanted.map(|(object, _)| object.spans.whole.clone()))
    }

    fn collision_layer(&self) -> Option<&Node> {
        let is_it =
            |(layer, style): &(&Node, Style)| layer.name() == COLLISION_LAYER && style.offset == (0.0, 0.0);
        self.layers("objectgroup").filter(is_it).last().map(|(layer, _)| layer)
    }

    fn painted_objects(&self) -> impl Iterator<Item = (&Node, Vec<Square>)> {
        let objects = self.collision_layer().into_iter().flat_map(|layer| layer.all("object"));
        objects.filter_map(|object| Some((object, covered_squares(object)?)))
    }
}

fn cell_of((x, y): Square) -> (u32, u32) {
    (x / 2, y / 2)
}

fn quarters_of((x, y): (u32, u32)) -> [Square; 4] {
    [0, 1, 2, 3].map(|quarter| (2 * x + quarter % 2, 2 * y + quarter / 2))
}

/// The object's `collision`, if it has no other property and no shape.
fn stated_kind(object: &Node) -> Option<&str> {
    let [properties] = &object.children[..] else { return None };
    let [property] = &properties.children[..] else { return None };
    property.get("value").filter(|_| property.name() == COLLISION_PROPERTY)
}

/// If the object is a plain square over just one cell, or just one quarter.
fn covered_squares(object: &Node) -> Option<Vec<Square>> {
    let in_squares = |name| {
        let squares = object.coordinate(name).ok()? / f64::from(QUARTER_SIDE);
        Some(squares as u32).filter(|&whole| f64::from(whole) == squares)
    };
    let is_plain = (object.children.is_empty() || stated_kind(object).is_some())
        && object.get("gid").is_none()
        && in_squares("rotation") == Some(0);
    let (x, y) = in_squares("x").zip(in_squares("y")).filter(|_| is_plain)?;
    match (in_squares("width")?, in_squares("height")?) {
        (1, 1) => Some(vec![(x, y)]),
        (2, 2) if x % 2 == 0 && y % 2 == 0 => Some(quarters_of(cell_of((x, y))).into()),
        _ => None,
    }
}
