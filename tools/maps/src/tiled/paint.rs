//! Putting each kind of layer on the canvas.

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, SourceFile};
use cartwright_gfx::{Picture, Rgba};
use rustc_hash::FxHashMap;

use super::data::Gid;
use super::hits::collision;
use super::layer::{Layer, Style};
use super::node::Node;
use super::shape::{Shape, nearest};
use super::tileset::{self, Tileset, load_image};
use crate::canvas::{Canvas, StampId};
use crate::collision::{CollisionGrid, Kinds, QUARTER_SIDE};
use crate::cover::Cover;
use crate::stamp::{Orientation, Stamp};
use crate::{Frame, METATILE_SIDE};

/// A stamp, and its top-left corner measured from that of its cell of the grid.
type Positioned = (StampId, i64, i64);

pub(super) struct Painter<'a> {
    pub file: &'a SourceFile,
    pub files: &'a dyn Files,
    pub map: &'a Node,
    pub tilesets: &'a [Tileset],
    pub grid: (u32, u32),
    pub origin: (i32, i32),
    pub canvas: Canvas,
    pub kinds: Kinds,
    pub backdrop: Option<StampId>,
}

impl Painter<'_> {
    fn corner(&self, style: &Style) -> (i64, i64) {
        let moved = |offset: f64, origin: i32| i64::from(nearest(offset)) - i64::from(origin);
        (moved(style.offset.0, self.origin.0), moved(style.offset.1, self.origin.1))
    }

    pub fn fill(&mut self, colour: Rgba) -> Result<(), Diagnostic> {
        let stamp =
            self.canvas.add(Stamp::still(Picture::from_fn(METATILE_SIDE, METATILE_SIDE, |_, _| colour)))?;
        self.backdrop = Some(stamp);
        self.repeat(stamp, (0, 0), (METATILE_SIDE, METATILE_SIDE), (true, true))
    }

    fn repeat(
        &mut self,
        stamp: StampId,
        at: (i64, i64),
        size: (u32, u32),
        along: (bool, bool),
    ) -> Result<(), Diagnostic> {
        let starts = |at: i64, step: u32, side: u32, repeats: bool| {
            let all = at.rem_euclid(step.into()) - i64::from(step)..side.into();
            if repeats { all } else { at..at + 1 }.step_by(step as usize)
        };
        let (width, height) = self.canvas.size();
        starts(at.1, size.1, height, along.1).try_for_each(|y| {
            starts(at.0, size.0, width, along.0).try_for_each(|x| self.canvas.put(stamp, x, y))
        })
    }

    /// The collision of what is in a layer, where that states none of its own: the layer's, or a group's.
    fn usual_hits(&mut self, layer: &Layer) -> Result<Option<CollisionGrid>, Diagnostic> {
        for node in layer.groups.iter().chain([&layer.node]).rev() {
            if let (Some(stated), _) = collision(node, &mut self.kinds, &mut self.canvas.warnings)? {
                return Ok(Some(stated));
            }
        }
        let solid = layer.style.is_hit_layer.then(|| self.kinds.require("solid", &layer.node.place));
        Ok(solid.transpose()?.map(CollisionGrid::uniform))
    }

    pub fn tile_layer(&mut self, layer: &mut Layer) -> Result<(), Diagnostics> {
        let order = self.map.get("renderorder").unwrap_or_default();
        let step = |backwards: bool| if backwards { -1 } else { 1 };
        let (across, down) = (step(order.starts_with("left")), step(order.ends_with("up")));
        layer.tiles.sort_by_key(|tile| (tile.row * down, tile.column * across));
        let usual_hits = self.usual_hits(layer)?;
        let (left, top) = self.corner(&layer.style);
        let mut stamps = FxHashMap::default();
        let mut problems = Diagnostics::new();
        for tile in &layer.tiles {
            let stamp = stamps.entry(tile.gid).or_insert_with(|| {
                let place = format!("layer \"{}\", tile ({}, {})", layer.node.name(), tile.column, tile.row);
                problems.absorb(self.tile(
                    tile.gid,
                    &layer.style,
                    usual_hits.as_ref(),
                    &self.file.part(place),
                ))
            });
            if let Some((stamp, x, y)) = *stamp {
                let cell = (
                    i64::from(tile.column) * i64::from(self.grid.0),
                    i64::from(tile.row) * i64::from(self.grid.1),
                );
                self.canvas.put(stamp, left + cell.0 + x, top + cell.1 + y)?;
            } else if problems.len() > 100 {
                break;
            }
        }
        problems.into_result().map(drop)
    }

    fn tile(
        &mut self,
        gid: Gid,
        style: &Style,
        usual_hits: Option<&CollisionGrid>,
        used_at: &Place,
    ) -> Result<Positioned, Diagnostic> {
        let (tileset, id) = tileset::find(self.tilesets, gid).ok_or_else(|| {
            Diagnostic::error(format!("tile number {} is in none of the map's tilesets", gid.number()))
                .at(used_at.clone())
                .help("add its tileset to the map, or put another tile here")
        })?;
        let own = tileset.stamp(id, self.files, used_at, &mut self.kinds, &mut self.canvas.warnings)?;
        let slot = if tileset.node.get("tilerendersize") == Some("grid") { self.grid } else { own.size };
        let mut scale =
            (f64::from(slot.0) / f64::from(own.size.0), f64::from(slot.1) / f64::from(own.size.1));
        if tileset.node.get("fillmode") == Some("preserve-aspect-fit") {
            scale = (scale.0.min(scale.1), scale.0.min(scale.1));
        }
        let scaled = |side: u32, scale: f64| nearest(f64::from(side) * scale).max(1) as u32;
        let size = (scaled(own.size.0, scale.0), scaled(own.size.1, scale.1));
        let turn = gid.turn();
        let is_unchanged = size == own.size
            && !style.changes_colours()
            && (turn == Orientation::default() || size == (METATILE_SIDE, METATILE_SIDE));
        let frames = own.frames.into_iter().filter(|_| !style.is_hit_layer).map(|frame| {
            let picture =
                if size == own.size { frame.picture } else { frame.picture.resized(size.0, size.1) };
            Frame { picture: style.tinted(turn.apply(picture)), ..frame }
        });
        let (slot, size) = (turn.size(slot), turn.size(size));
        let stamp = self.canvas.add(Stamp {
            size,
            frames: frames.collect(),
            hits: own
                .hits
                .map(|hits| hits.turned(turn).map(|kind| self.kinds.turned(kind, turn)))
                .or(usual_hits.cloned()),
            cover: if style.covers_sprites { Cover::WhereDrawn } else { own.cover },
            properties: own.properties,
            source: own.source.filter(|_| is_unchanged),
            hits_source: None,
        })?;
        // A tile is centred in its slot, whose bottom-left corner is that of the cell.
        let offset = tileset.offset()?;
        let x = offset.0 * scale.0 + (f64::from(slot.0) - f64::from(size.0)) / 2.0;
        let y = offset.1 * scale.1 + f64::from(self.grid.1) - (f64::from(slot.1) + f64::from(size.1)) / 2.0;
        Ok((stamp, nearest(x).into(), nearest(y).into()))
    }

    pub fn image_layer(&mut self, layer: &Layer) -> Result<(), Diagnostic> {
        let has_pixels = |image: &&Node| image.get("source").is_some() || image.child("data").is_some();
        let Some(image) = layer.node.child("image").filter(has_pixels) else { return Ok(()) };
        let (file, picture) = load_image(image, self.files)?;
        let size = (picture.width(), picture.height());
        let hits = self.usual_hits(layer)?.map(|hits| {
            CollisionGrid::from_fn(size.0, size.1, |x, y| {
                hits.sample((x, y), size).filter(|_| picture.get(x, y).a != 0)
            })
        });
        let mut stamp = Stamp {
            hits,
            cover: Cover::where_drawn(layer.style.covers_sprites),
            hits_source: Some((file.clone(), 1)),
            source: Some((file, 0, 0)),
            ..Stamp::still(layer.style.tinted(picture))
        };
        stamp.frames.retain(|_| !layer.style.is_hit_layer);
        let stamp = self.canvas.add(stamp)?;
        let (left, top) = self.corner(&layer.style);
        let at = (left + layer.node.coordinate("x")? as i64, top + layer.node.coordinate("y")? as i64);
        self.repeat(stamp, at, size, (layer.node.is_set("repeatx"), layer.node.is_set("repeaty")))
    }

    /// An object in a hit layer.
    pub fn hit_shape(&mut self, object: &Node, layer: &Layer) -> Result<(), Diagnostic> {
        let shape = Shape::of_collision(object)?;
        let stated = collision(object, &mut self.kinds, &mut self.canvas.warnings)?.0;
        let fill = stated.or(self.usual_hits(layer)?);
        let (left, top) = self.corner(&layer.style);
        if shape.is_line() {
            let size = (QUARTER_SIDE, QUARTER_SIDE);
            let stamp = self.canvas.add(Stamp { size, hits: fill, ..Stamp::default() })?;
            let mut quarters = shape.quarters_crossed((left, top), self.canvas.size()).into_iter();
            return quarters.try_for_each(|(x, y)| self.canvas.put(stamp, x.into(), y.into()));
        }
        let ((x, y), size) = shape.bounds();
        let hits = fill.map(|fill| {
            let mut hits = CollisionGrid::blank(size);
            shape.paint(&mut hits, (x, y), &fill);
            hits
        });
        let stamp = self.canvas.add(Stamp { size, hits, ..Stamp::default() })?;
        self.canvas.put(stamp, left + i64::from(x), top + i64::from(y))
    }

    /// A tile smaller than a metatile stands for the 16x16 block of its tileset that it is the top left of.
    pub fn named_tile(
        &mut self,
        name: &str,
        tileset: &Tileset,
        id: u32,
        place: &Place,
    ) -> Result<(), Diagnostic> {
        let (image, rect) = tileset.locate(id, self.files, place)?;
        let columns = match tileset.node.child("image") {
            Some(_) => tileset.columns_and_rows((image.1.width(), image.1.height()))?.0,
            None => tileset.node.number("columns", 0..=u32::from(u16::MAX))?.unwrap_or(0),
        };
        let (across, down) = (METATILE_SIDE / rect.width, METATILE_SIDE / rect.height);
        let is_whole = (across * rect.width, down * rect.height) == (METATILE_SIDE, METATILE_SIDE);
        if !is_whole || (across * down > 1 && (columns == 0 || id % columns + across > columns)) {
            return Err(Diagnostic::error(format!("the tile `{name}` does not make a 16x16 metatile"))
                .at(place.clone())
                .help("name a 16x16 tile, or the top-left tile of a 16x16 block in the tileset"));
        }
        let mut stamps = Vec::from_iter(self.backdrop.map(|backdrop| (backdrop, 0, 0)));
        for (column, row) in (0..down).flat_map(|row| (0..across).map(move |column| (column, row))) {
            let id = id + row * columns + column;
            let stamp = tileset.stamp(id, self.files, place, &mut self.kinds, &mut self.canvas.warnings)?;
            stamps.push((self.canvas.add(stamp)?, (column * rect.width).into(), (row * rect.height).into()));
        }
        self.canvas.name(name, &stamps)
    }
}
