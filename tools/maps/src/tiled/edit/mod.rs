//! Edits to a Tiled map, which change only their own part of its text.

mod collision;
mod drawing;
mod layers;
mod objects;
mod syntax;
mod tilesets;

use cartwright_base::{Diagnostic, SourceFile, SourceText};

pub use self::drawing::{Drawing, DrawnLayer, DrawnTileset, LayerContent};
use super::layer::{self, Style};
use super::node::Node;
use super::{data, grid};
use crate::METATILE_SIDE as SIDE;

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
        let quarters = |&(x, y): &Cell| {
            (0..4)
                .map(move |quarter| ((2 * u32::from(x) + quarter % 2, 2 * u32::from(y) + quarter / 2), kind))
        };
        match kind.filter(|kind| *kind != "empty" && !known.contains(kind)) {
            None => self.paint_squares(&cells.iter().flat_map(quarters).collect(), known),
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
}

fn id_of(object: &Node) -> u32 {
    object.number("id", 0..=u32::MAX).ok().flatten().unwrap_or(0)
}
