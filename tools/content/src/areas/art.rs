//! A map's pictures as tiles, palettes and cells.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::ops::Range;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, Place};
use cartwright_gfx::{Background, CellSize, ImageOptions, Palette, Picture, Rgba, Tile};
use cartwright_interface::EngineVersion;
use cartwright_interface::layout::SQUARE_COVERS;
use cartwright_interface::limits::MOST_SQUARES;
use cartwright_maps::{COVERS_SPRITES, METATILE_SIDE as SIDE, Map, Metatile};

use super::animation::Timing;
use super::art_limits::too_many;
use super::import::terrain_name;
use super::saved_place::SavedPlace;
use crate::context::all;
use crate::name_list::key;
use crate::terrain::{Art, Cell, MOST_PALETTES, Pattern};

/// Of 16x16 pixels, frames counted: twice what the largest area can show.
pub const MOST_PICTURES: usize = MOST_SQUARES / 2;
const CORNERS: [(u32, u32); 4] = [(0, 0), (8, 0), (0, 8), (8, 8)];

/// The tileset's spelling of the name of the tile that this one `becomes`.
pub fn wanted_tile<'a>(metatile: &Metatile, map: &'a Map) -> Option<&'a String> {
    let wanted = key(metatile.properties.get("becomes")?);
    map.tile_names.iter().find(|name| key(name) == wanted)
}

/// Numbers different values in the order of their first use.
struct Numbered<T>(Vec<T>, HashMap<T, usize>);

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn new() -> Self {
        Self(Vec::new(), HashMap::new())
    }

    fn number(&mut self, value: T) -> usize {
        *self.1.entry(value).or_insert_with_key(|value| {
            self.0.push(value.clone());
            self.0.len() - 1
        })
    }
}

/// `masks` holds the terrain of each of the map's kinds of collision. A game without colour has no `recolour`.
/// Also says where each 8x8 square comes from.
pub fn convert(
    map: &Map,
    masks: &[u8],
    image: &ImageOptions,
    recolour: Option<&BTreeMap<Rgba, Rgba>>,
    engine: EngineVersion,
) -> Result<(Art, Vec<SavedPlace>), Diagnostics> {
    let timing = Timing::of(&map.metatiles)?;
    let pictures: Vec<Vec<&Picture>> =
        map.metatiles.iter().map(|metatile| timing.pictures(metatile)).collect();
    let owners: Vec<&Metatile> =
        map.metatiles.iter().zip(&pictures).flat_map(|(owner, frames)| vec![owner; frames.len()]).collect();
    if owners.len() > MOST_PICTURES {
        return Err(too_many(map, owners.len(), "cells and frames", MOST_PICTURES).into());
    }
    let mut strip = Picture::new(SIDE, SIDE * owners.len() as u32);
    (0..)
        .zip(pictures.iter().flatten())
        .for_each(|(row, picture)| strip.draw(picture, 0, row * SIDE as i32, u8::MAX));
    let locate = |rect: PixelRect| {
        within(&owners[(rect.y / SIDE) as usize].place, PixelRect { y: rect.y % SIDE, ..rect })
    };
    let draw = |size| Background::from_picture(&strip, size, image, &locate).map(|drawn| (drawn, size));
    // A palette for each cell is the cheaper form.
    let (drawn, size) = match draw(CellSize::Metatile) {
        Ok(drawn) if recolour.is_none() || drawn.0.palettes.len() <= MOST_PALETTES => drawn,
        by_cell if engine == EngineVersion::V1 => by_cell?,
        _ => draw(CellSize::Tile)?,
    };

    let (mut patterns, mut origins, mut row) = (Numbered::new(), Vec::new(), 0);
    let cells = all(map.metatiles.iter().zip(&pictures).enumerate().map(|(index, (metatile, frames))| {
        row += frames.len();
        let (rows, place) = (row - frames.len()..row, &metatile.place);
        let quarters = match size {
            CellSize::Metatile => patterns_of(&drawn, &rows, 0..4, place)?,
            CellSize::Tile => {
                let each = (0..4).map(|quarter| patterns_of(&drawn, &rows, quarter..quarter + 1, place));
                each.collect::<Result<Vec<_>, _>>()?.concat()
            }
        };
        let palettes = [0, 1, 2, 3].map(|quarter| if recolour.is_some() { quarters[quarter].0 } else { 0 });
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let (number, (x, y)) = (patterns.number(quarters[quarter].1.clone()), CORNERS[quarter]);
            origins.resize_with(patterns.0.len(), || {
                SavedPlace::of(&within(&metatile.place, PixelRect { x, y, width: 8, height: 8 }))
            });
            number
        });
        Ok::<_, Diagnostic>(Cell {
            quarters,
            palettes,
            attributes: covers(metatile, engine)?,
            terrains: terrains(metatile, masks, engine)?,
            becomes: becomes(metatile, map)?.unwrap_or(index),
        })
    }))?;

    // Tiles that differ only in properties that the engine does not read are one cell.
    let mut distinct = Numbered::new();
    let stays = |(index, cell): (usize, &Cell)| Cell {
        becomes: if cell.becomes == index { usize::MAX } else { cell.becomes },
        ..*cell
    };
    let numbers: Vec<_> = cells.iter().enumerate().map(|cell| distinct.number(stays(cell))).collect();
    let renumber = |(own, cell): (usize, Cell)| Cell {
        becomes: numbers.get(cell.becomes).copied().unwrap_or(own),
        ..cell
    };
    let art = Art {
        width: map.width as usize,
        height: map.height as usize,
        map: map.cells.iter().map(|&metatile| numbers[metatile]).collect(),
        cells: distinct.0.into_iter().enumerate().map(renumber).collect(),
        patterns: patterns.0,
        palettes: palettes(&drawn, recolour),
        ticks: timing.ticks,
        half_cells: [false; 2],
    };
    Ok((art, origins))
}

/// A part of a place, if it is a place in an image.
fn within(place: &Place, part: PixelRect) -> Place {
    match place {
        Place::Pixels(path, whole) if (whole.width, whole.height) == (SIDE, SIDE) => {
            Place::Pixels(path.clone(), PixelRect { x: whole.x + part.x, y: whole.y + part.y, ..part })
        }
        other => other.clone(),
    }
}

/// One palette for these quarters of the metatile whose frames are these rows of the strip, with each one's pattern.
fn patterns_of(
    drawn: &Background,
    rows: &Range<usize>,
    quarters: Range<usize>,
    place: &Place,
) -> Result<Vec<(u8, Pattern)>, Diagnostic> {
    let redrawn = |square: usize, palette: u8| {
        let (tile, own) = (drawn.tiles[drawn.map[square]], drawn.attributes[square]);
        if own == palette {
            return Some(tile.0);
        }
        let [from, to] = [own, palette].map(|palette| drawn.palettes[usize::from(palette)].0);
        let mut fits = true;
        let tile = Tile::from_fn(|x, y| {
            let number = to.iter().position(|&colour| colour == from[usize::from(tile.get(x, y))]);
            fits &= number.is_some();
            number.unwrap_or(0) as u8
        });
        fits.then_some(tile.0)
    };
    let in_palette = |palette: u8| {
        let patterns = quarters.clone().map(|quarter| {
            let mut pattern: Pattern =
                rows.clone().map(|row| redrawn(4 * row + quarter, palette)).collect::<Option<_>>()?;
            pattern.truncate(if pattern.iter().all(|tile| *tile == pattern[0]) { 1 } else { pattern.len() });
            Some((palette, pattern))
        });
        patterns.collect()
    };
    rows.clone().map(|row| drawn.attributes[4 * row + quarters.start]).find_map(in_palette).ok_or_else(|| {
        Diagnostic::error("the frames of this animated cell do not share one palette")
            .at(place.clone())
            .help("draw all of its frames in the same four colours")
    })
}

fn covers(metatile: &Metatile, engine: EngineVersion) -> Result<[u8; 4], Diagnostic> {
    if engine == EngineVersion::V1 && metatile.covers.contains(&true) {
        let message = format!(
            "`{COVERS_SPRITES}` needs {}, but this project is built with {engine}",
            EngineVersion::V2
        );
        return Err(Diagnostic::error(message)
            .at(metatile.collision_place.clone())
            .help(EngineVersion::HOW_TO_MOVE_ON));
    }
    Ok(metatile.covers.map(|covers| if covers { SQUARE_COVERS } else { 0 }))
}

fn terrains(metatile: &Metatile, masks: &[u8], engine: EngineVersion) -> Result<[u8; 4], Diagnostic> {
    let quarters = metatile.collision.map(|kind| masks[usize::from(kind)]);
    let terrain = quarters.into_iter().find(|&mask| mask != 0).unwrap_or(0);
    let other = quarters.iter().find(|&&mask| mask != 0 && mask != terrain);
    if let Some(&other) = other.filter(|_| engine == EngineVersion::V1) {
        let (first, other) = (terrain_name(terrain), terrain_name(other));
        return Err(Diagnostic::error(format!("this cell is partly `{first}` and partly `{other}`"))
            .at(metatile.collision_place.clone())
            .help("give a 16x16 cell one kind of collision; any of its quarters may be left empty"));
    }
    Ok(quarters)
}

fn becomes(metatile: &Metatile, map: &Map) -> Result<Option<usize>, Diagnostic> {
    let Some(written) = metatile.properties.get("becomes").filter(|name| !name.trim().is_empty()) else {
        return Ok(None);
    };
    let found = wanted_tile(metatile, map).and_then(|name| map.named.get(name));
    found.map(|&index| Some(index)).ok_or_else(|| {
        Diagnostic::error(format!("this tile becomes `{written}`, but no tile has that name"))
            .at(metatile.place.clone())
            .help("give the other tile the property `name`")
            .suggest(written, &map.tile_names)
    })
}

/// Colours are replaced last, so that the tiles stay the same as in other areas.
fn palettes(drawn: &Background, recolour: Option<&BTreeMap<Rgba, Rgba>>) -> Vec<[u8; 8]> {
    let Some(recolour) = recolour else { return vec![Palette::GREYS.to_bytes()] };
    let recoloured = |palette: &Palette| {
        Palette(palette.0.map(|colour| recolour.get(&colour).copied().unwrap_or(colour))).to_bytes()
    };
    drawn.palettes.iter().map(recoloured).collect()
}
