//! Tilesets: finding a tile, its pixels and its animation.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, Place, SourceFile};
use cartwright_gfx::{Picture, Rgba};
use cartwright_records::Entry;

use super::data::{self, Gid};
use super::hits::{collision, covers_sprites, shapes};
use super::node::Node;
use super::project::Classes;
use crate::Frame;
use crate::collision::Kinds;
use crate::cover::Cover;
use crate::stamp::Stamp;

pub(super) const LONGEST_TILE: u32 = 4096;
const MOST_FRAMES: usize = 256;
/// For showing a collection of images as one sheet.
const COLLECTION_COLUMNS: u32 = 8;

pub(super) struct Tileset {
    pub first_gid: u32,
    pub node: Node,
    tiles: BTreeMap<u32, Node>,
    /// The one that was last needed. Tiles of a collection often share one.
    image: RefCell<Option<(PathBuf, Image)>>,
}

type Image = Rc<(SourceFile, Picture)>;

/// An `image` element's file and pixels.
pub(super) fn load_image(image: &Node, files: &dyn Files) -> Result<(SourceFile, Picture), Diagnostic> {
    let file = match (image.path("source"), image.child("data")) {
        (Some(path), _) => files.require(&path, Some(&image.place))?,
        (None, Some(embedded)) => SourceFile::new(image.place.path(), data::base64(embedded)?),
        (None, None) => return Err(image.damaged("this image has no source")),
    };
    let mut picture = Picture::from_png(&file)?;
    if let Some(key) = image.colour("trans")? {
        picture = picture.map(|colour| if colour == key { Rgba::CLEAR } else { colour });
    }
    Ok((file, picture))
}

/// The tileset of a tile, and the tile's number in it.
pub(super) fn find(tilesets: &[Tileset], gid: Gid) -> Option<(&Tileset, u32)> {
    let earlier = tilesets.iter().filter(|tileset| tileset.first_gid <= gid.number());
    earlier.max_by_key(|tileset| tileset.first_gid).map(|tileset| (tileset, gid.number() - tileset.first_gid))
}

impl Tileset {
    /// Reads the tilesets of a map or a template.
    pub fn all_of(owner: &Node, files: &dyn Files, classes: &Classes) -> Result<Vec<Self>, Diagnostics> {
        let mut problems = Diagnostics::new();
        let tilesets = owner
            .all("tileset")
            .filter_map(|node| problems.absorb(Self::read(node, files, classes)))
            .collect();
        problems.into_result().map(|_| tilesets)
    }

    fn read(reference: &Node, files: &dyn Files, classes: &Classes) -> Result<Self, Diagnostic> {
        let mut node = match reference.path("source") {
            // Tiled's own tiles for automapping rules, which are in no file.
            Some(_) if reference.get("source").is_some_and(|source| source.starts_with(":/")) => {
                reference.clone()
            }
            Some(path) => Node::read(&files.require(&path, Some(&reference.place))?, "tileset")?,
            None => reference.clone(),
        };
        let mut tiles = BTreeMap::<u32, Node>::new();
        for tile in node.children.extract_if(.., |child| child.tag == "tile") {
            let id = tile.required("id", 0..=u32::MAX)?;
            let merged = tiles.entry(id).or_insert_with(|| Node::new("tile", tile.place.clone()));
            merged.attributes.extend(tile.attributes);
            merged.children.extend(tile.children);
        }
        tiles.values_mut().try_for_each(|tile| classes.fill_in(tile))?;
        Ok(Self {
            first_gid: reference.required("firstgid", 1..=0x0FFF_FFFF)?,
            node,
            tiles,
            image: RefCell::default(),
        })
    }

    pub fn tile(&self, id: u32) -> Option<&Node> {
        self.tiles.get(&id)
    }

    /// Its columns, and one more than its highest tile's number.
    pub fn extent(&self, files: &dyn Files) -> Result<(u32, u32), Diagnostic> {
        let Some(sheet) = self.node.child("image") else {
            let count = self.tiles.keys().next_back().map_or(0, |last| last.saturating_add(1));
            return Ok((count.min(COLLECTION_COLUMNS), count));
        };
        let image = self.load(sheet, files)?;
        let (columns, rows) = self.columns_and_rows((image.1.width(), image.1.height()))?;
        Ok((columns, columns * rows))
    }

    /// Each tile that has a `name` property.
    pub fn names(&self) -> impl Iterator<Item = (u32, Entry)> {
        let is_name = |entry: &Entry| entry.name.eq_ignore_ascii_case("name") && !entry.text.is_empty();
        self.tiles
            .iter()
            .filter_map(move |(&id, tile)| Some((id, tile.properties().into_iter().find(is_name)?)))
    }

    pub fn tile_size(&self) -> Result<(u32, u32), Diagnostic> {
        Ok((
            self.node.required("tilewidth", 1..=LONGEST_TILE)?,
            self.node.required("tileheight", 1..=LONGEST_TILE)?,
        ))
    }

    pub fn offset(&self) -> Result<(f64, f64), Diagnostic> {
        let offset = self.node.child("tileoffset");
        offset.map_or(Ok((0.0, 0.0)), |offset| Ok((offset.coordinate("x")?, offset.coordinate("y")?)))
    }

    fn load(&self, image: &Node, files: &dyn Files) -> Result<Image, Diagnostic> {
        let path = image.path("source");
        let mut last = self.image.borrow_mut();
        if let Some((_, loaded)) = last.as_ref().filter(|(known, _)| Some(known) == path.as_ref()) {
            return Ok(loaded.clone());
        }
        let loaded = Rc::new(load_image(image, files)?);
        *last = path.map(|path| (path, loaded.clone()));
        Ok(loaded)
    }

    /// The image that holds a tile, and where. `used_at` is blamed if there is no such tile.
    pub fn locate(
        &self,
        id: u32,
        files: &dyn Files,
        used_at: &Place,
    ) -> Result<(Image, PixelRect), Diagnostic> {
        let missing = || {
            Diagnostic::error(format!("the tileset \"{}\" has no tile {id}", self.node.name()))
                .at(used_at.clone())
                .help("put another tile here; if the tileset or its image has shrunk, restore it")
        };
        let Some(sheet) = self.node.child("image") else {
            let (tile, image) =
                self.tile(id).and_then(|tile| Some((tile, tile.child("image")?))).ok_or_else(missing)?;
            let image = self.load(image, files)?;
            let picture = &image.1;
            let side =
                |name, whole| tile.number(name, 0..=Picture::LONGEST_SIDE).map(|side| side.unwrap_or(whole));
            let (width, height) = (side("width", picture.width())?, side("height", picture.height())?);
            let rect = PixelRect { x: side("x", 0)?, y: side("y", 0)?, width, height };
            if !picture.contains(rect) || width * height == 0 {
                return Err(tile.damaged("this tile's rectangle is not inside its image"));
            }
            return Ok((image, rect));
        };
        let image = self.load(sheet, files)?;
        let (width, height) = self.tile_size()?;
        let (margin, spacing) = self.gaps()?;
        let (columns, rows) = self.columns_and_rows((image.1.width(), image.1.height()))?;
        self.check_unmoved(id, sheet, (columns, rows))?;
        if id >= columns * rows {
            return Err(missing());
        }
        let (x, y) = (margin + id % columns * (width + spacing), margin + id / columns * (height + spacing));
        Ok((image, PixelRect { x, y, width, height }))
    }

    /// The margin and the spacing.
    fn gaps(&self) -> Result<(u32, u32), Diagnostic> {
        let gap = |name| self.node.number(name, 0..=LONGEST_TILE).map(Option::unwrap_or_default);
        Ok((gap("margin")?, gap("spacing")?))
    }

    /// Of its tiles, in an image of this size.
    pub fn columns_and_rows(&self, image: (u32, u32)) -> Result<(u32, u32), Diagnostic> {
        let ((width, height), (margin, spacing)) = (self.tile_size()?, self.gaps()?);
        let fitting = |side: u32, tile: u32| (side + spacing).saturating_sub(margin) / (tile + spacing);
        Ok((fitting(image.0, width), fitting(image.1, height)))
    }

    /// Tiles are numbered row by row, so an image of another width gives those below the first row new numbers.
    fn check_unmoved(&self, id: u32, sheet: &Node, (columns, rows): (u32, u32)) -> Result<(), Diagnostic> {
        let saved =
            self.node.number("columns", 0..=u32::MAX)?.filter(|&saved| saved != 0 && saved != columns);
        let Some(saved) = saved else { return Ok(()) };
        let saved_height = sheet.number("height", 0..=Picture::LONGEST_SIDE)?;
        let saved_rows = match (self.node.number("tilecount", 0..=u32::MAX)?, saved_height) {
            (Some(count), _) => count.div_ceil(saved),
            (None, Some(height)) => self.columns_and_rows((0, height))?.1,
            (None, None) => rows,
        };
        if id < saved.min(columns) || (saved_rows == 1 && saved < columns) {
            return Ok(());
        }
        Err(self
            .node
            .error(format!("this tileset was saved with {saved} columns, but its image now has {columns}"))
            .help("open the map in Tiled, let it adjust the tiles, and save the map and the tileset"))
    }

    /// A tile as it is in the tileset.
    pub fn stamp(
        &self,
        id: u32,
        files: &dyn Files,
        used_at: &Place,
        kinds: &mut Kinds,
        warnings: &mut Diagnostics,
    ) -> Result<Stamp, Diagnostic> {
        let (image, rect) = self.locate(id, files, used_at)?;
        let mut stamp = Stamp::still(image.1.crop(rect));
        stamp.source = Some((image.0.clone(), rect.x, rect.y));
        let Some(tile) = self.tile(id) else { return Ok(stamp) };
        let steps: Vec<_> = tile.all("animation").flat_map(|animation| animation.all("frame")).collect();
        let pixels = steps.len() as u64 * u64::from(rect.width * rect.height);
        if steps.len() > MOST_FRAMES || pixels > Picture::MOST_PIXELS {
            return Err(tile.error("this tile's animation is too long").help("use fewer or smaller frames"));
        }
        let frames = steps.iter().map(|step| {
            let (image, at) = self.locate(step.required("tileid", 0..=u32::MAX)?, files, &step.place)?;
            let picture = image.1.crop(at).resized(rect.width, rect.height);
            Ok(Frame { picture, milliseconds: step.required("duration", 0..=3_600_000)? })
        });
        if !steps.is_empty() {
            stamp.frames = frames.collect::<Result<_, Diagnostic>>()?;
        }
        let (hits, others) = collision(tile, kinds, warnings)?;
        stamp.hits = shapes(tile, stamp.size, hits.as_ref(), kinds, warnings)?.or(hits);
        stamp.cover = Cover::where_drawn(covers_sprites(tile)? == Some(true));
        stamp.properties = others;
        Ok(stamp)
    }
}
