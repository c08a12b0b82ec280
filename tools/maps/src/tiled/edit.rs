//! Edits to a Tiled map, which change only their own part of its text.

use std::collections::BTreeSet;
use std::ops::Range;

use cartwright_base::{Diagnostic, SourceFile, SourceText};

use super::layer::{self, Style};
use super::node::Node;
use super::{data, grid};
use crate::METATILE_SIDE as SIDE;

/// Painted collision is a square for each cell, in an object layer of this name, which makes it a hit layer.
const COLLISION_LAYER: &str = "Collision";

/// The column and row of a metatile.
type Cell = (u8, u8);

/// A Tiled map that is to be edited. Each edit returns the new file.
pub struct TiledFile {
    file: SourceFile,
    source: SourceText,
    root: Node,
}

impl TiledFile {
    /// Fails for a map that cannot be edited at all.
    pub fn read(file: &SourceFile) -> Result<Self, Diagnostic> {
        let root = Node::read(file, "map")?;
        if root.is_set("infinite") {
            return Err(Diagnostic::error(
                "an infinite map is not written. Untick Infinite in Tiled's map properties",
            ));
        }
        Ok(Self { file: file.clone(), source: file.text()?, root })
    }

    /// Moves an object by whole cells. `is_wanted` picks it by its id, name and class.
    pub fn move_object(
        &self,
        is_wanted: impl Fn(u32, &str, &str) -> bool,
        by: (i16, i16),
    ) -> Result<SourceFile, Diagnostic> {
        let object = self
            .objects()
            .find(|object| is_wanted(id_of(object), object.name(), object.class().unwrap_or("")));
        let moved = |(axis, cells): (&str, i16)| {
            let pixels = object?.coordinate(axis).ok()? + f64::from(cells) * f64::from(SIDE);
            Some((object?.attribute(axis)?.span.clone()?, ((pixels * 1e6).round() / 1e6).to_string()))
        };
        let axes = [("x", by.0), ("y", by.1)].into_iter().filter(|&(_, cells)| cells != 0);
        self.file.spliced(axes.map(moved).collect::<Option<_>>().ok_or_else(|| {
            Diagnostic::error("the map gives this object no position").help("move it in Tiled")
        })?)
    }

    /// Copies one cell's tiles to others, in every layer.
    pub fn copy_cell(&self, from: Cell, to: &[Cell]) -> Result<SourceFile, Diagnostic> {
        let (tile_width, tile_height) = grid(&self.root)?;
        let (across, down) = (SIDE / tile_width, SIDE / tile_height);
        let mut splices = Vec::new();
        for (layer, style) in self.layers("layer") {
            let Some(data) = layer.child("data") else { continue };
            if style.offset != (0.0, 0.0) || (across * tile_width, down * tile_height) != (SIDE, SIDE) {
                return Err(Diagnostic::error("this map's tiles do not line up with cells of 16x16 pixels")
                    .help("paint it in Tiled"));
            }
            let (width, height) = data::size(layer)?;
            let tiles = |(x, y): Cell| {
                (0..across * down).map(move |tile| {
                    let column = u32::from(x) * across + tile % across;
                    let row = u32::from(y) * down + tile / across;
                    (column < width && row < height)
                        .then_some(row as usize * width as usize + column as usize)
                })
            };
            splices.extend(data::rewrite(self.source.as_str(), data, (width, height), |old| {
                let mut new = old.to_vec();
                let copies = to.iter().flat_map(|&cell| tiles(from).zip(tiles(cell)));
                for (source, target) in copies.filter_map(|(source, target)| source.zip(target)) {
                    new[target] = old[source];
                }
                new
            })?);
        }
        self.file.spliced(splices)
    }

    /// Gives cells `empty` or one of the `known` kinds of collision. With no kind, they get their tiles' own back.
    pub fn paint_collision(
        &self,
        cells: &[Cell],
        kind: Option<&str>,
        known: &[&str],
    ) -> Result<SourceFile, Diagnostic> {
        let cells = cells.iter().copied().collect();
        let cleared = self.without_squares(&cells)?;
        match kind {
            None => Ok(cleared),
            Some(kind) if kind == "empty" || known.contains(&kind) => {
                Self::read(&cleared)?.with_squares(&cells, kind)
            }
            Some(kind) => {
                Err(Diagnostic::error(format!("there is no collision `{kind}`")).suggest(kind, known))
            }
        }
    }

    fn layers(&self, tag: &str) -> impl Iterator<Item = (&Node, Style)> {
        layer::all(&self.root)
            .into_iter()
            .flatten()
            .filter(move |layer| layer.node.tag == tag)
            .map(|layer| (layer.node, layer.style))
    }

    fn objects(&self) -> impl Iterator<Item = &Node> {
        self.layers("objectgroup").flat_map(|(layer, _)| layer.all("object"))
    }

    fn collision_layer(&self) -> Option<&Node> {
        let is_it =
            |(layer, style): &(&Node, Style)| layer.name() == COLLISION_LAYER && style.offset == (0.0, 0.0);
        self.layers("objectgroup").filter(is_it).last().map(|(layer, _)| layer)
    }

    fn without_squares(&self, cells: &BTreeSet<Cell>) -> Result<SourceFile, Diagnostic> {
        let text = self.source.as_str();
        let objects = self.collision_layer().into_iter().flat_map(|layer| layer.all("object"));
        let mut splices: Vec<(Range<usize>, String)> = Vec::new();
        // Each takes its indentation with it and, in JSON, the comma before it or else the one after.
        for object in objects.filter(|object| square_cell(object).is_some_and(|cell| cells.contains(&cell))) {
            let Range { start, mut end } = object.spans.whole;
            let mut start = text[..start].trim_end().len();
            if text[..start].ends_with(',') && splices.last().is_none_or(|(earlier, _)| earlier.end < start) {
                start -= 1;
            } else if let Some(rest) = text[end..].trim_start().strip_prefix(',') {
                end = text.len() - rest.len();
            }
            splices.push((start..end, String::new()));
        }
        self.file.spliced(splices)
    }

    fn with_squares(&self, cells: &BTreeSet<Cell>, kind: &str) -> Result<SourceFile, Diagnostic> {
        let text = self.source.as_str();
        let syntax = if text.trim_start().starts_with('{') { Syntax::Json } else { Syntax::Xml };
        let mut splices = Vec::new();
        let mut take_ids = |counter: &str, lowest: u64, count: usize| {
            let first =
                self.root.number(counter, 0..=u64::from(u32::MAX)).ok().flatten().unwrap_or(0).max(lowest);
            let span = self.root.attribute(counter).and_then(|counter| counter.span.clone());
            splices.extend(span.map(|span| (span, (first + count as u64).to_string())));
            first
        };
        let highest = self.objects().map(id_of).max().unwrap_or(0);
        let ids = take_ids("nextobjectid", u64::from(highest) + 1, cells.len())..;
        let squares: Vec<_> = ids.zip(cells).map(|(id, &cell)| syntax.square(id, kind, cell)).collect();
        let (at, items) = match self.collision_layer().and_then(|layer| layer.spans.end_of_children) {
            Some(at) => (at, squares),
            None => (
                self.root.spans.end_of_children.ok_or_else(|| self.root.damaged("this map has no layers"))?,
                vec![syntax.collision_layer(take_ids("nextlayerid", 0, 1), &squares)],
            ),
        };
        let added = match syntax {
            Syntax::Xml => items.concat(),
            Syntax::Json if text[..at].ends_with('[') => items.join(","),
            Syntax::Json => items.iter().flat_map(|item| [",", item]).collect(),
        };
        splices.push((at..at, added));
        self.file.spliced(splices)
    }
}

fn id_of(object: &Node) -> u32 {
    object.number("id", 0..=u32::MAX).ok().flatten().unwrap_or(0)
}

/// The cell that an object covers, if it is a plain square over just that cell.
fn square_cell(object: &Node) -> Option<Cell> {
    let in_cells = |name| {
        let cells = object.coordinate(name).ok()? / f64::from(SIDE);
        Some(cells as u8).filter(|&whole| f64::from(whole) == cells)
    };
    let is_plain = object.children.is_empty() && object.get("gid").is_none();
    in_cells("x").zip(in_cells("y")).filter(|_| is_plain && ["width", "height"].map(in_cells) == [Some(1); 2])
}

#[derive(Clone, Copy)]
enum Syntax {
    Xml,
    Json,
}

impl Syntax {
    fn square(self, id: u64, kind: &str, cell: Cell) -> String {
        let (x, y) = (u32::from(cell.0) * SIDE, u32::from(cell.1) * SIDE);
        match self {
            Self::Xml => format!(
                "\n  <object id=\"{id}\" type=\"{kind}\" x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\"/>"
            ),
            Self::Json => format!(
                "\n  {{\"id\":{id}, \"name\":\"\", \"type\":\"{kind}\", \"x\":{x}, \"y\":{y}, \"width\":{SIDE}, \
                 \"height\":{SIDE}, \"rotation\":0, \"visible\":true}}"
            ),
        }
    }

    fn collision_layer(self, id: u64, squares: &[String]) -> String {
        match self {
            Self::Xml => format!(
                "\n <objectgroup id=\"{id}\" name=\"{COLLISION_LAYER}\">{}\n </objectgroup>",
                squares.concat()
            ),
            Self::Json => format!(
                "\n {{\"id\":{id}, \"name\":\"{COLLISION_LAYER}\", \"type\":\"objectgroup\", \"x\":0, \"y\":0, \
                 \"opacity\":1, \"visible\":true, \"objects\":[{}]}}",
                squares.join(",")
            ),
        }
    }
}
