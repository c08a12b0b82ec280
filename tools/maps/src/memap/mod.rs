//! MEMAP: a zip of tilesets with 50x50 tiles, and of maps printed by Clojure.

mod archive;
mod edn;

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::str::FromStr;

use cartwright_base::{Diagnostic, Diagnostics, SourceFile, SourceText};
use cartwright_gfx::{ImageOptions, Picture, Reduce, Rgba};
use cartwright_records::Entry;
use rustc_hash::FxHashMap;

use self::archive::Archive;
use self::edn::Form;
use crate::canvas::{Canvas, intern};
use crate::collision::{CollisionGrid, Kinds};
use crate::read::Progress;
use crate::stamp::{Orientation, Stamp};
use crate::{METATILE_SIDE, Map, MapOptions, Metatile};

const TILE_SIDE: u32 = 50;

pub(crate) fn read(file: &SourceFile, options: &MapOptions, progress: Progress) -> Result<Map, Diagnostics> {
    let mut archive = Archive::open(file)?;
    let source = choose_map(&mut archive, file, options.inner_map.as_deref())?;
    let root = edn::parse(&source)?;
    let mut reader = Reader { source: &source, archive, tilesets: FxHashMap::default() };
    let layers = root.items().filter(|layers| !layers.is_empty());
    let layers = layers.ok_or_else(|| reader.expected(&root, "a vector of one or more layers"))?;
    let (width, height) = reader.grid_size(&layers[0])?;
    let side = u64::from(METATILE_SIDE);
    let mut canvas = Canvas::new(file, u64::from(width) * side, u64::from(height) * side)?;
    for layer in layers {
        if reader.grid_size(layer)? != (width, height) {
            return Err(reader
                .expected(layer, &format!("a layer of {width}x{height} tiles, like the first"))
                .into());
        }
        reader.draw(layer, &mut canvas)?;
    }
    let mut kinds = Kinds::new(options);
    if let Some(layer) = root.meta("hit-layer") {
        let hits = Some(reader.hits(layer, (width, height), kinds.require("solid", &file.whole())?)?);
        let stamp = canvas.add(Stamp { size: canvas.size(), hits, ..Stamp::default() })?;
        canvas.put(stamp, 0, 0)?;
    }
    let describe = |x, y| file.part(format!("tile ({}, {})", x / METATILE_SIDE, y / METATILE_SIDE));
    let mut map = canvas.finish(kinds, &describe, progress)?;
    let name = root.meta("name").and_then(Form::word);
    map.properties.extend(name.map(|name| Entry {
        name: "name".into(),
        text: name.into(),
        place: file.whole(),
    }));
    reduce_to_shades(&mut map)?;
    Ok(map)
}

fn choose_map(
    archive: &mut Archive,
    file: &SourceFile,
    wanted: Option<&str>,
) -> Result<SourceText, Diagnostic> {
    let maps = archive.list(|extension| extension == "memap");
    let mut later = archive.list(|extension| extension.starts_with("memap") && extension != "memap");
    later.retain(|(stem, _)| wanted.map_or(maps.is_empty(), |wanted| stem == wanted));
    let mut choices = Vec::new();
    for (stem, entry) in &maps {
        let source = archive.read(entry)?.text()?;
        if wanted.map_or(maps.len() == 1, |wanted| wanted == stem || wanted == entry) {
            return Ok(source);
        }
        let root = edn::parse(&source).ok();
        let name = root.as_ref().and_then(|root| root.meta("name")?.word()).unwrap_or(stem).to_owned();
        choices.push((name, stem, source));
    }
    let mut matches = choices.iter().filter(|(name, ..)| Some(name.as_str()) == wanted);
    if let (Some((.., source)), None) = (matches.next(), matches.next()) {
        return Ok(source.clone());
    }
    let listed: Vec<_> = choices.iter().map(|(name, stem, _)| format!("`{stem}` (\"{name}\")")).collect();
    let problem = match (later.first(), wanted) {
        (Some((_, entry)), _) => Diagnostic::error(format!("`{entry}` is a map in a later format"))
            .help("save it in the first format, in which each map in the zip ends in `.memap`"),
        _ if maps.is_empty() => Diagnostic::error("this zip file holds no map")
            .help("a map is a file that ends in `.memap`, in the root of the zip"),
        (None, Some(wanted)) => Diagnostic::error(format!("`{wanted}` does not name one map in this file"))
            .help(format!("name one of {}", listed.join(", "))),
        (None, None) => Diagnostic::error(format!("this file holds {} maps", maps.len()))
            .help(format!("name the one to read (`--map`): {}", listed.join(", "))),
    };
    Err(problem.at(file.whole()))
}

struct Reader<'a> {
    source: &'a SourceText,
    archive: Archive<'a>,
    tilesets: FxHashMap<String, Picture>,
}

/// Each square of a layer, which is a vector of columns.
fn squares<'a>(layer: &'a Form<'a>) -> impl Iterator<Item = (i64, i64, &'a Form<'a>)> {
    let items = |form: &'a Form<'a>| (0..).zip(form.items().unwrap_or_default());
    items(layer).flat_map(move |(x, column)| items(column).map(move |(y, square)| (x, y, square)))
}

impl Reader<'_> {
    fn expected(&self, form: &Form, what: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {what}"))
            .at(self.source.span(form.start..form.start + 1))
            .help("correct it, or save the map again from its editor")
    }

    fn value<T: FromStr>(&self, form: Option<&Form>, what: &str) -> Result<Option<T>, Diagnostic> {
        let parse = |form: &Form| {
            form.word().and_then(|word| word.parse().ok()).ok_or_else(|| self.expected(form, what))
        };
        form.map(parse).transpose()
    }

    fn grid_size(&self, layer: &Form) -> Result<(u32, u32), Diagnostic> {
        let columns = layer.items().unwrap_or_default();
        let length = |column: &Form| column.items().map_or(0, <[_]>::len);
        let height = columns.first().map(length).filter(|&height| height > 0);
        let height = height.ok_or_else(|| self.expected(layer, "a layer: a vector of columns"))?;
        match columns.iter().find(|column| length(column) != height) {
            Some(column) => Err(self.expected(column, &format!("a column of {height}, like the first"))),
            None => Ok((columns.len() as u32, height as u32)),
        }
    }

    fn draw(&mut self, layer: &Form, canvas: &mut Canvas) -> Result<(), Diagnostic> {
        if self.value(layer.meta("visible?"), "`true` or `false`")? == Some(false) {
            return Ok(());
        }
        let opacity = self.value(layer.meta("opacity"), "an opacity from 0 to 255")?.unwrap_or(u8::MAX);
        let mut stamps = FxHashMap::default();
        for (x, y, tile) in squares(layer).filter(|(.., tile)| !tile.is_nil()) {
            let incomplete = || self.expected(tile, "a tile with `:x`, `:y` and `:tileset`");
            let place =
                |key| self.value::<u16>(tile.get(key), "a place in the tileset")?.ok_or_else(incomplete);
            let tileset = tile.get("tileset").and_then(Form::word).ok_or_else(incomplete)?;
            let rotation = self.value(tile.get("rotation"), "a rotation from 0 to 3")?.unwrap_or(0);
            if rotation > 3 {
                return Err(self.expected(tile, "a tile with a rotation from 0 to 3"));
            }
            let (column, row) = (place("x")?, place("y")?);
            let stamp = match stamps.entry((tileset, column, row, rotation)) {
                Occupied(known) => *known.get(),
                Vacant(new) => {
                    let picture = self.cut(tile, tileset, column.into(), row.into())?;
                    let picture = picture.map(|colour| colour.over(Rgba::CLEAR, opacity));
                    *new.insert(canvas.add(Stamp::still(Orientation::clockwise(rotation).apply(picture)))?)
                }
            };
            canvas.put(stamp, x * i64::from(METATILE_SIDE), y * i64::from(METATILE_SIDE))?;
        }
        Ok(())
    }

    fn cut(&mut self, tile: &Form, tileset: &str, column: u32, row: u32) -> Result<Picture, Diagnostic> {
        let place = || self.source.span(tile.start..tile.start + 1);
        if !self.tilesets.contains_key(tileset) {
            let images = self.archive.list(|extension| extension == "png");
            let (_, entry) = images.iter().find(|(stem, _)| stem == tileset).ok_or_else(|| {
                Diagnostic::error(format!("there is no tileset `{tileset}.png` in the root of the zip"))
                    .at(place())
                    .suggest(tileset, images.iter().map(|(stem, _)| stem))
            })?;
            self.tilesets.insert(tileset.to_owned(), shrink(&Picture::from_png(&self.archive.read(entry)?)?));
        }
        let image = &self.tilesets[tileset];
        let (columns, rows) = (image.width() / METATILE_SIDE, image.height() / METATILE_SIDE);
        if column >= columns || row >= rows {
            return Err(Diagnostic::error(format!("`{tileset}.png` has no tile ({column}, {row})"))
                .at(place())
                .help(format!("it holds {columns}x{rows} tiles of 50x50 pixels: choose one of those")));
        }
        let (left, top) = (column * METATILE_SIDE, row * METATILE_SIDE);
        Ok(Picture::from_fn(METATILE_SIDE, METATILE_SIDE, |x, y| image.get(left + x, top + y)))
    }

    fn hits(&self, layer: &Form, tiles: (u32, u32), solid: u8) -> Result<CollisionGrid, Diagnostic> {
        let (width, height) = self.grid_size(layer)?;
        // Cells are square, so the two grids have one shape, give or take a cell at the edge.
        if (u64::from(width) * u64::from(tiles.1)).abs_diff(u64::from(height) * u64::from(tiles.0))
            >= tiles.0.max(tiles.1).into()
            || width < tiles.0
        {
            let what =
                format!("square hit cells, but {width}x{height} do not cover {}x{} tiles", tiles.0, tiles.1);
            return Err(self.expected(layer, &what));
        }
        let mut kinds = Vec::new();
        for (.., square) in squares(layer) {
            let is_free = self.value(Some(square), "`true` or `false`")? == Some(true);
            kinds.push((!is_free).then_some(solid));
        }
        Ok(CollisionGrid::from_fn(width, height, |x, y| kinds[(x * height + y) as usize]))
    }
}

/// Each whole tile at 16x16. A pixel is the mean of the area that it covers, so that thin lines survive.
fn shrink(tileset: &Picture) -> Picture {
    let shrunk = |side: u32| side / TILE_SIDE * METATILE_SIDE;
    // Measured in sixteenths of a source pixel, a new pixel is 50 long.
    let covered = |n: u32| {
        let (start, end) = (n * TILE_SIDE, (n + 1) * TILE_SIDE);
        let share = move |at: u32| end.min((at + 1) * METATILE_SIDE) - start.max(at * METATILE_SIDE);
        (start / METATILE_SIDE..end.div_ceil(METATILE_SIDE)).map(move |at| (at, share(at)))
    };
    Picture::from_fn(shrunk(tileset.width()), shrunk(tileset.height()), |x, y| {
        let (mut sums, mut ink) = ([0; 3], 0);
        for (row, height) in covered(y) {
            for (column, width) in covered(x) {
                let Rgba { r, g, b, a } = tileset.get(column, row);
                let weight = width * height * u32::from(a);
                sums.iter_mut().zip([r, g, b]).for_each(|(sum, level)| *sum += weight * u32::from(level));
                ink += weight;
            }
        }
        let [r, g, b] = sums.map(|sum| ((sum + ink / 2) / ink.max(1)) as u8);
        Rgba::new(r, g, b, (ink / (TILE_SIDE * TILE_SIDE)) as u8)
    })
}

/// Metatiles that come out alike are merged.
fn reduce_to_shades(map: &mut Map) -> Result<(), Diagnostics> {
    let options = ImageOptions { reduce: Some(Reduce::Nearest), ..ImageOptions::default() };
    let pictures = map.on_console(&options, false)?;
    let mut seen = FxHashMap::default();
    let reduced = std::mem::take(&mut map.metatiles).into_iter().zip(pictures);
    let renumbered: Vec<_> = reduced
        .map(|(old, picture)| intern(&mut map.metatiles, &mut seen, Metatile { picture, ..old }))
        .collect();
    map.cells.iter_mut().for_each(|cell| *cell = renumbered[*cell]);
    Ok(())
}
