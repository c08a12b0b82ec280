//! A map's parts as an editor draws them, before they are merged. What cannot be read is left blank.

use cartwright_base::{Diagnostic, Diagnostics, Files};
use cartwright_gfx::{Picture, Rgba};

use super::TiledFile;
use crate::Object;
use crate::tiled::layer::{self, Layer};
use crate::tiled::object::Objects;
use crate::tiled::project::Classes;
use crate::tiled::tileset::{Tileset, load_image};
use crate::tiled::{data, grid};

pub struct Drawing {
    /// In tiles.
    pub size: (u32, u32),
    pub tile_size: (u32, u32),
    pub background: Option<Rgba>,
    pub tilesets: Vec<DrawnTileset>,
    /// Lowest first, with each group before its layers.
    pub layers: Vec<DrawnLayer>,
}

pub struct DrawnTileset {
    pub name: String,
    pub first_gid: u32,
    pub tile_size: (u32, u32),
    pub columns: u32,
    pub count: u32,
    /// Its tiles, with no gaps between them.
    pub picture: Picture,
}

pub struct DrawnLayer {
    pub name: String,
    /// How many groups it is in.
    pub depth: usize,
    /// By itself, whatever its groups are.
    pub is_visible: bool,
    pub is_drawn: bool,
    pub offset: (f64, f64),
    pub opacity: f64,
    pub content: LayerContent,
}

pub enum LayerContent {
    /// Row by row, over the whole map.
    Tiles(Vec<u32>),
    Image(Picture),
    Objects,
    Group,
    Unreadable,
}

impl TiledFile {
    pub fn drawing(&self, files: &dyn Files) -> Result<Drawing, Diagnostic> {
        let size = self.size()?;
        let tilesets = Tileset::all_of(&self.root, files, &Classes::default()).unwrap_or_default();
        let mut unpacked = 0;
        let mut content = |Layer { node, .. }: &Layer| match &*node.tag {
            "layer" => {
                let placed =
                    data::tiles(node, &mut unpacked).ok().filter(|_| data::size(node).ok() == Some(size))?;
                let mut tiles = vec![0; (size.0 * size.1) as usize];
                for tile in placed {
                    *tiles.get_mut(
                        (i64::from(tile.row) * i64::from(size.0) + i64::from(tile.column)) as usize,
                    )? = tile.gid.0;
                }
                Some(LayerContent::Tiles(tiles))
            }
            "imagelayer" => Some(LayerContent::Image(load_image(node.child("image")?, files).ok()?.1)),
            "group" => Some(LayerContent::Group),
            _ => Some(LayerContent::Objects),
        };
        let layers = layer::all(&self.root).into_iter().map(|layer| {
            layer.map(|layer| DrawnLayer {
                name: layer.node.name().to_owned(),
                depth: layer.groups.len(),
                is_visible: layer.node.is_visible(),
                is_drawn: layer.style.is_visible && !layer.style.is_hit_layer,
                offset: layer.style.offset,
                opacity: layer.style.opacity(),
                content: content(&layer).unwrap_or(LayerContent::Unreadable),
            })
        });
        Ok(Drawing {
            size,
            tile_size: grid(&self.root)?,
            background: self.root.colour("backgroundcolor")?,
            layers: layers.collect::<Result<_, _>>()?,
            tilesets: tilesets.iter().filter_map(|tileset| draw_tileset(tileset, files)).collect(),
        })
    }

    /// Each object outside the hit layers, with its index.
    pub fn listed_objects(&self, files: &dyn Files) -> Vec<(usize, Object)> {
        let classes = &Classes::around(&self.file, files, &mut Diagnostics::new());
        let tilesets = &Tileset::all_of(&self.root, files, classes).unwrap_or_default();
        let mut reader =
            Objects { file: &self.file, files, classes, tilesets, templates: Default::default() };
        let layers: Vec<_> = layer::all(&self.root).into_iter().flatten().collect();
        let layers =
            layers.iter().filter(|layer| layer.node.tag == "objectgroup" && !layer.style.is_hit_layer);
        let objects = layers.flat_map(|layer| layer.node.all("object").map(move |object| (object, layer)));
        let read = objects.map(|(object, layer)| reader.read(object, layer, (0, 0)));
        read.enumerate().filter_map(|(index, object)| Some((index, object.ok()?))).collect()
    }
}

fn draw_tileset(tileset: &Tileset, files: &dyn Files) -> Option<DrawnTileset> {
    let ((columns, count), (width, height)) = (tileset.extent(files).ok()?, tileset.tile_size().ok()?);
    let rows = count.div_ceil(columns.max(1));
    let size = (u64::from(columns) * u64::from(width), u64::from(rows) * u64::from(height));
    if count == 0 || !Picture::size_is_allowed(size.0, size.1) {
        return None;
    }
    let mut picture = Picture::new(size.0 as u32, size.1 as u32);
    for id in 0..count {
        let Ok((image, rect)) = tileset.locate(id, files, &tileset.node.place) else { continue };
        let (left, bottom) = (id % columns * width, (id / columns + 1) * height);
        picture.draw(&image.1.crop(rect), left as i32, bottom as i32 - rect.height as i32, u8::MAX);
    }
    let (name, first_gid) = (tileset.node.name().to_owned(), tileset.first_gid);
    Some(DrawnTileset { name, first_gid, tile_size: (width, height), columns, count, picture })
}
