//! Painting, resizing and arranging layers. One is known by its index among all layers and groups, lowest first.

use cartwright_base::{Diagnostic, SourceFile};

use super::TiledFile;
use super::syntax::{Scalar, Splice, Syntax};
use crate::collision::QUARTER_SIDE;
use crate::tiled::layer::{self, Layer};
use crate::tiled::{data, grid};

impl TiledFile {
    /// Each is a column, a row, and a tile's number with its flips.
    pub fn paint_tiles(&self, layer: usize, tiles: &[(u32, u32, u32)]) -> Result<SourceFile, Diagnostic> {
        let node = self.layer(layer)?.node;
        let data = node.child("data").ok_or_else(|| node.error("this layer holds no tiles"))?;
        let (width, height) = data::size(node)?;
        if let Some((x, y, _)) = tiles.iter().find(|&&(x, y, _)| x >= width || y >= height) {
            return Err(node.error(format!("the tile ({x}, {y}) is outside this layer")));
        }
        self.file.spliced(data::rewrite(self.source.as_str(), data, (width, height), |old| {
            let mut new = old.to_vec();
            tiles.iter().for_each(|&(x, y, gid)| new[y as usize * width as usize + x as usize] = gid);
            new
        })?)
    }

    /// To at least this many pixels, at the right and the bottom. New parts of the lowest layer get its commonest tile.
    pub fn resize(&self, pixels: (u32, u32)) -> Result<SourceFile, Diagnostic> {
        let grid = grid(&self.root)?;
        let (width, height) = (pixels.0.div_ceil(grid.0), pixels.1.div_ceil(grid.1));
        let sized = |node| {
            [("width", width), ("height", height)]
                .map(|(side, tiles)| self.set_attribute(node, side, Scalar::Number(tiles.into())))
        };
        let mut splices = Vec::from(sized(&self.root));
        for (index, (layer, style)) in self.layers("layer").enumerate() {
            let data = layer.child("data").ok_or_else(|| layer.damaged("this tile layer has no data"))?;
            let size = data::size(layer)?;
            let mut new = Vec::new();
            let rewritten = data::rewrite(self.source.as_str(), data, size, |old| {
                let filler = if index == 0 && !style.is_hit_layer { commonest(old) } else { 0 };
                let tile =
                    |x, y| if x < size.0 && y < size.1 { old[(y * size.0 + x) as usize] } else { filler };
                new = (0..width * height).map(|at| tile(at % width, at / width)).collect();
                new.clone()
            })?;
            splices.extend(sized(layer));
            match &data.spans.text {
                Some(span) if data.get("encoding") != Some("base64") => {
                    splices.push((span.clone(), rows(&new, width, self.syntax())))
                }
                _ => splices.extend(rewritten),
            }
        }
        splices.extend(
            self.remove_squares(|(x, y)| x * QUARTER_SIDE >= pixels.0 || y * QUARTER_SIDE >= pixels.1),
        );
        if data::size(&self.root)? == (width, height) {
            Ok(self.file.clone())
        } else {
            self.file.spliced(splices)
        }
    }

    /// An empty tile layer, above the others.
    pub fn add_layer(&self, name: &str) -> Result<SourceFile, Diagnostic> {
        let (syntax, (width, height)) = (self.syntax(), self.size()?);
        let (own, counted) = self.new_layer_attributes(name, "tilelayer");
        let size = syntax.attributes(&[
            ("width", Scalar::Number(width.into())),
            ("height", Scalar::Number(height.into())),
        ]);
        let tiles = rows(&vec![0; (width * height) as usize], width, syntax);
        let layer = match syntax {
            Syntax::Xml => {
                format!("<layer {own} {size}>\n  <data encoding=\"csv\">{tiles}</data>\n </layer>")
            }
            Syntax::Json => format!("{{{own}, {size}, \"data\":[{tiles}]}}"),
        };
        let is_drawn = |tag: &str| matches!(tag, "layer" | "imagelayer" | "group");
        let added = match self.root.children.iter().rfind(|child| is_drawn(&child.tag)) {
            Some(highest) => self.insert_after(highest, &layer),
            None => self.append(&self.root, "layers", &[layer])?,
        };
        self.file.spliced(counted.into_iter().chain([added]).collect())
    }

    pub fn remove_layer(&self, layer: usize) -> Result<SourceFile, Diagnostic> {
        self.file.spliced(self.removals([self.layer(layer)?.node.spans.whole.clone()]))
    }

    pub fn rename_layer(&self, layer: usize, name: &str) -> Result<SourceFile, Diagnostic> {
        self.file.spliced(vec![self.set_attribute(self.layer(layer)?.node, "name", Scalar::Text(name))])
    }

    pub fn show_layer(&self, layer: usize, is_visible: bool) -> Result<SourceFile, Diagnostic> {
        let node = self.layer(layer)?.node;
        match node.attribute("visible").and_then(|visible| visible.span.clone()) {
            // Tiled's XML leaves out what is usual.
            Some(span) if is_visible && self.source.as_str()[..span.start].ends_with(" visible=\"") => {
                self.file.spliced(vec![(span.start - " visible=\"".len()..span.end + 1, String::new())])
            }
            _ if node.is_visible() == is_visible => Ok(self.file.clone()),
            _ => self.file.spliced(vec![self.set_attribute(node, "visible", Scalar::Truth(is_visible))]),
        }
    }

    /// Swaps it with the layer above or below it in its group.
    pub fn move_layer(&self, layer: usize, is_up: bool) -> Result<SourceFile, Diagnostic> {
        let Layer { node, groups, .. } = self.layer(layer)?;
        let siblings = layer::all(&self.root).into_iter().flatten().filter(|other| {
            other.groups.last().map(|group| &group.spans.whole)
                == groups.last().map(|group| &group.spans.whole)
        });
        let (own, mut spans) =
            (node.spans.whole.clone(), siblings.map(|other| other.node.spans.whole.clone()));
        let other = match is_up {
            true => spans.find(|other| other.start > own.start),
            false => spans.rfind(|other| other.start < own.start),
        };
        let other = other.ok_or_else(|| node.error("this layer can go no further that way"))?;
        let text = self.source.as_str();
        self.file.spliced(vec![(own.clone(), text[other.clone()].to_owned()), (other, text[own].to_owned())])
    }

    /// Those that every layer has, and what counts its id. `kind` is its type in JSON.
    pub(super) fn new_layer_attributes(&self, name: &str, kind: &str) -> (String, Option<Splice>) {
        let layers = layer::all(&self.root).into_iter().flatten().map(|layer| layer.node);
        let (id, counted) = self.take_ids("nextlayerid", layers, 1);
        let mut attributes = vec![("id", Scalar::Number(id as f64)), ("name", Scalar::Text(name))];
        if self.syntax() == Syntax::Json {
            attributes.extend([("type", Scalar::Text(kind)), ("visible", Scalar::Truth(true))]);
            attributes.extend(
                [("x", 0.0), ("y", 0.0), ("opacity", 1.0)].map(|(name, n)| (name, Scalar::Number(n))),
            );
        }
        (self.syntax().attributes(&attributes), counted)
    }

    /// In tiles.
    pub(super) fn size(&self) -> Result<(u32, u32), Diagnostic> {
        let (width, height) = data::size(&self.root)?;
        if u64::from(width) * u64::from(height) > data::MOST_TILES {
            return Err(self.root.error(format!("this map is past the limit of {} tiles", data::MOST_TILES)));
        }
        Ok((width, height))
    }

    fn layer(&self, index: usize) -> Result<Layer<'_>, Diagnostic> {
        layer::all(&self.root)
            .into_iter()
            .nth(index)
            .ok_or_else(|| self.root.error("this map has no such layer"))?
    }
}

fn commonest(tiles: &[u32]) -> u32 {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    sorted.chunk_by(u32::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The numbers of a layer, with a line for each row as Tiled writes them.
pub(super) fn rows(tiles: &[u32], width: u32, syntax: Syntax) -> String {
    let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let rows = tiles.chunks(width as usize).map(row).collect::<Vec<_>>().join(",\n");
    if syntax == Syntax::Xml { format!("\n{rows}\n") } else { rows }
}
