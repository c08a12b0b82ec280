//! Cuts the frames that are shown into objects, and pools the tiles of sprites that have enough in common.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::Diagnostics;
use cartwright_cache::Cache;
use cartwright_gfx::{Fewest, Metasprites, ObjectSize, Painted, PaintedFrame, Sprite};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::shapes::{MIRRORED, Object, Shapes, UPENDED};
use crate::context::all;
use crate::terrain::TileBytes;
use crate::vram::AreaSet;

const SIZE: ObjectSize = ObjectSize::Tall;
/// In bytes: a packed tile, and what an object's time in every frame is worth.
const TILE_COST: usize = 8;
const OBJECT_COST: usize = 3;

/// What is asked of one sprite. With no frames, only its palette is.
#[derive(Hash)]
pub struct Request {
    pub frames: Vec<usize>,
    pub users: AreaSet,
    /// It then has a sheet to itself, which stays in the ROM.
    pub is_streamed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colouring {
    Shades,
    /// All sprites share the eight palettes.
    Shared,
    /// Each sprite numbers its own.
    Apart,
}

#[derive(Serialize, Deserialize)]
pub struct Baked {
    pub palettes: Vec<[u8; 8]>,
    /// Tiles that stay side by side in VRAM.
    pub sheets: Vec<Vec<TileBytes>>,
    pub sprites: Vec<BakedSprite>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct BakedSprite {
    pub sheet: usize,
    /// The one that most of its objects have. Their attributes hold their own XOR this.
    pub palette: u8,
    /// Empty unless it is coloured [apart](Colouring::Apart).
    pub palettes: Vec<[u8; 8]>,
    pub frames: BTreeMap<usize, Vec<Object>>,
}

#[derive(Serialize, Deserialize)]
struct Cut {
    tiles: Vec<TileBytes>,
    frames: Vec<Vec<Object>>,
}

pub fn bake(
    sprites: &[Sprite],
    requests: &[Request],
    colouring: Colouring,
    cache: &Cache,
) -> Result<Baked, Diagnostics> {
    let colour = colouring != Colouring::Shades;
    let mut baked = Baked {
        palettes: Vec::new(),
        sheets: Vec::new(),
        sprites: vec![BakedSprite::default(); sprites.len()],
    };
    let painted = paint(sprites, colouring, &mut baked)?;
    let frames_of = |sprite: usize| {
        requests[sprite].frames.iter().map(|&frame| painted[sprite][frame].clone()).collect::<Vec<_>>()
    };
    let everything: Vec<_> = (0..sprites.len()).flat_map(frames_of).collect();
    let mut on_grid = Metasprites::on_grid(&everything, SIZE).frames.into_iter();
    let pairs: Vec<BTreeSet<usize>> = (requests.iter())
        .map(|request| {
            on_grid.by_ref().take(request.frames.len()).flatten().map(|object| object.tile).collect()
        })
        .collect();

    let families = families(requests, &pairs);
    let cuts: Vec<Cut> = (families.par_iter())
        .map(|family| {
            let frames: Vec<_> = family.iter().copied().flat_map(frames_of).collect();
            if requests[family[0]].is_streamed {
                // The grid gives the fewest different shapes.
                return Cut::new(Metasprites::on_grid(&frames, SIZE));
            }
            cache.get_or_make(("cut sprites", &frames), || cheapest_cut(&frames))
        })
        .collect();

    for (family, cut) in families.iter().zip(cuts) {
        let mut frames = cut.frames.into_iter();
        for &sprite in family {
            baked.sprites[sprite].sheet = baked.sheets.len();
            baked.sprites[sprite].frames =
                requests[sprite].frames.iter().copied().zip(frames.by_ref()).collect();
        }
        baked.sheets.push(cut.tiles);
    }
    for (sprite, frames) in baked.sprites.iter_mut().zip(&painted) {
        let palette = if colour { main_palette(frames) } else { 0 };
        for object in sprite.frames.values_mut().flatten() {
            let is_coloured = colour && baked.sheets[sprite.sheet][object.tile..][..2] != [[0; 16]; 2];
            object.attributes = if is_coloured {
                object.attributes ^ palette
            } else {
                object.attributes & (MIRRORED | UPENDED)
            };
        }
        sprite.palette = palette;
    }
    Ok(baked)
}

type Frames = Vec<PaintedFrame>;

/// Gives `baked` its palettes. Without colour the sprites do not compete for those.
fn paint(sprites: &[Sprite], colouring: Colouring, baked: &mut Baked) -> Result<Vec<Frames>, Diagnostics> {
    let bytes = |painted: &Painted| painted.palettes.iter().map(|palette| palette.to_bytes()).collect();
    if colouring == Colouring::Shared {
        let painted = Painted::new(&sprites.iter().collect::<Vec<_>>(), SIZE)?;
        baked.palettes = bytes(&painted);
        return Ok(painted.sprites);
    }
    let each = all(sprites.iter().map(|sprite| Painted::new(&[sprite], SIZE)))?;
    if colouring == Colouring::Apart {
        baked.sprites.iter_mut().zip(&each).for_each(|(sprite, painted)| sprite.palettes = bytes(painted));
    }
    Ok(each.into_iter().flat_map(|painted| painted.sprites).collect())
}

fn main_palette(frames: &[PaintedFrame]) -> u8 {
    let objects = Metasprites::on_grid(frames, SIZE).frames.concat();
    let uses = |&palette: &u8| objects.iter().filter(|object| object.palette == palette).count();
    (0..cartwright_gfx::MOST_PALETTES as u8).rev().max_by_key(uses).unwrap_or_default()
}

/// Sprites in one family are always loaded together, so a chance tile in common does not make one.
fn families(requests: &[Request], pairs: &[BTreeSet<usize>]) -> Vec<Vec<usize>> {
    let belong_together = |a: usize, b: usize| {
        let common = pairs[a].intersection(&pairs[b]).count();
        let is_cheap = |guest: usize, host: usize| {
            (&requests[host].users - &requests[guest].users).is_empty() || 2 * common >= pairs[guest].len()
        };
        let is_streamed = requests[a].is_streamed || requests[b].is_streamed;
        common > 0 && !is_streamed && is_cheap(a, b) && is_cheap(b, a)
    };
    let mut families = Vec::<Vec<usize>>::new();
    for sprite in (0..requests.len()).filter(|&sprite| !requests[sprite].frames.is_empty()) {
        let related =
            families.extract_if(.., |family| family.iter().any(|&other| belong_together(sprite, other)));
        let family = related.flatten().chain([sprite]).collect();
        families.push(family);
    }
    families
}

/// A cut off the grid may save tiles, but then needs shapes of its own, which are not packed.
fn cheapest_cut(frames: &[PaintedFrame]) -> Cut {
    let cost = |cut: &Cut, is_common: bool| {
        let mut shapes = Shapes::default();
        cut.frames.iter().for_each(|objects| _ = shapes.add(objects, &|_| Vec::new()));
        let objects: usize = cut.frames.iter().map(Vec::len).sum();
        TILE_COST * cut.tiles.len()
            + OBJECT_COST * objects
            + shapes.to_bytes().len() / (1 + usize::from(is_common))
    };
    let on_grid = Cut::new(Metasprites::on_grid(frames, SIZE));
    let searched =
        [Fewest::Objects, Fewest::Bytes].map(|fewest| Cut::new(Metasprites::cut(frames, SIZE, fewest)));
    let best = searched.into_iter().min_by_key(|cut| cost(cut, false));
    best.filter(|best| cost(best, false) < cost(&on_grid, true)).unwrap_or(on_grid)
}

impl Cut {
    /// A shape has at least one object, so a blank frame shows a blank one.
    fn new(cut: Metasprites) -> Self {
        let mut tiles: Vec<_> = cut.tiles.iter().map(|tile| tile.0).collect();
        let blank = Object { y: -8, x: -4, tile: tiles.len(), attributes: 0 };
        if cut.frames.iter().any(Vec::is_empty) {
            tiles.extend([[0; 16]; 2]);
        }
        let object = |object: &cartwright_gfx::Object| Object {
            y: object.y,
            x: object.x,
            tile: object.tile,
            attributes: object.palette
                | if object.flip.x { MIRRORED } else { 0 }
                | if object.flip.y { UPENDED } else { 0 },
        };
        let frame = |objects: &Vec<_>| {
            if objects.is_empty() { vec![blank] } else { objects.iter().map(object).collect() }
        };
        Self { tiles, frames: cut.frames.iter().map(frame).collect() }
    }
}
