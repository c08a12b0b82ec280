//! Covering frames with hardware objects.
//!
//! Three plans are tried: the plain grid, and fresh cuts that favour few objects or few tiles. Each is then
//! improved one piece at a time against the tiles of all the other pieces. The plain grid is the ceiling for
//! every step, so no result is worse than it.

mod paint;
mod piece;
mod pool;
mod search;
mod shape;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;

pub use self::paint::{Painted, PaintedFrame};
use self::piece::{Piece, Placed};
use self::pool::Pool;
use crate::{Flip, Palette, Picture, Rect, Rgba, Tile};

const MOST_PASSES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum ObjectSize {
    #[serde(rename = "8x8")]
    Small,
    #[default]
    #[serde(rename = "8x16")]
    Tall,
}

impl ObjectSize {
    pub fn height(self) -> u32 {
        match self {
            Self::Small => 8,
            Self::Tall => 16,
        }
    }
}

/// What a cut saves first. Either way, it uses no more objects and no more tiles than the plain grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fewest {
    #[default]
    Objects,
    /// Spends an object where that saves a tile.
    Bytes,
}

impl Fewest {
    /// Lower is better. Packed, a tile costs the ROM about four times what an object does.
    fn cost(self, objects: usize, shapes: usize) -> (usize, usize) {
        match self {
            Self::Objects => (objects, shapes),
            Self::Bytes => (objects + 4 * shapes, objects),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// The top-left corner, measured from the frame's origin.
    pub x: i32,
    pub y: i32,
    /// An index into [`Metasprites::tiles`]. It is even for an 8x16 object, whose lower half comes next.
    pub tile: usize,
    pub flip: Flip,
    /// An index into [`Painted::palettes`].
    pub palette: u8,
}

/// Objects of one frame that overlap agree on every pixel, so their order never matters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metasprites {
    pub size: ObjectSize,
    pub tiles: Vec<Tile>,
    pub frames: Vec<Vec<Object>>,
}

/// The objects that cover each piece.
#[derive(Clone)]
struct Plan {
    covers: Vec<Vec<Placed>>,
    pool: Pool,
}

/// The distinct pieces of some frames, and where each is used.
struct Job {
    size: ObjectSize,
    pieces: Vec<Piece>,
    /// How many times each piece is used.
    weights: Vec<usize>,
    frames: Vec<Vec<piece::Use>>,
}

impl Metasprites {
    /// All of `frames` share one set of tiles. `size` is the one that they were painted for.
    pub fn cut(frames: &[PaintedFrame], size: ObjectSize, fewest: Fewest) -> Self {
        let job = Job::new(frames, size);
        let grid = job.grid();
        let improved = |fresh: Option<Fewest>| {
            let start = fresh.map_or_else(|| grid.clone(), |first| job.fresh(first, &grid));
            job.improve(start, fewest, &grid)
        };
        let plans: Vec<_> =
            [None, Some(Fewest::Objects), Some(Fewest::Bytes)].into_par_iter().map(improved).collect();
        let allowed = plans.iter().filter(|plan| plan.pool.len() <= grid.pool.len());
        job.finish(
            allowed.min_by_key(|plan| fewest.cost(job.objects(plan), plan.pool.len())).unwrap_or(&grid),
        )
    }

    /// The plain cut to compare with: a grid from each frame's corner, less its blank and repeated tiles.
    pub fn on_grid(frames: &[PaintedFrame], size: ObjectSize) -> Self {
        let job = Job::new(frames, size);
        job.finish(&job.grid())
    }

    /// What the console draws of a frame within `area`, which is measured from the origin.
    pub fn render(&self, frame: usize, palettes: &[Palette], area: Rect) -> Picture {
        let mut picture = Picture::new(area.width(), area.height());
        for object in &self.frames[frame] {
            let colour = |x: u32, y: u32| -> Rgba {
                let number = self.tiles[object.tile + y as usize / 8].get(x, y % 8);
                palettes[usize::from(object.palette)].0[usize::from(number)]
            };
            let drawn = Picture::from_fn(8, self.size.height(), colour).flipped(object.flip);
            picture.draw(&drawn, object.x - area.left, object.y - area.top, 255);
        }
        picture
    }
}

impl Job {
    fn new(frames: &[PaintedFrame], size: ObjectSize) -> Self {
        let (pieces, frames) = piece::split(frames, size);
        let mut weights = vec![0; pieces.len()];
        frames.iter().flatten().for_each(|used| weights[used.piece] += 1);
        Self { size, pieces, weights, frames }
    }

    fn objects(&self, plan: &Plan) -> usize {
        plan.covers.iter().zip(&self.weights).map(|(cover, weight)| cover.len() * weight).sum()
    }

    fn grid(&self) -> Plan {
        let covers: Vec<_> = self.pieces.iter().map(Piece::grid).collect();
        let mut pool = Pool::new(self.size);
        covers.iter().for_each(|cover| pool.add(cover));
        Plan { covers, pool }
    }

    fn fresh(&self, fewest: Fewest, grid: &Plan) -> Plan {
        let mut plan = Plan { covers: Vec::new(), pool: Pool::new(self.size) };
        for (piece, plain) in self.pieces.iter().zip(&grid.covers) {
            let found = search::covers(piece, &plan.pool, plain.len()).into_iter().chain([plain.clone()]);
            let best = found.min_by_key(|cover| fewest.cost(cover.len(), plan.pool.missing(cover)));
            plan.pool.add(best.as_ref().unwrap_or(plain));
            plan.covers.extend(best);
        }
        plan
    }

    /// A plan with more tiles than the grid sheds tiles before anything else.
    fn improve(&self, mut plan: Plan, fewest: Fewest, grid: &Plan) -> Plan {
        for _ in 0..MOST_PASSES {
            let mut changed = false;
            for (n, piece) in self.pieces.iter().enumerate() {
                plan.pool.remove(&plan.covers[n]);
                let cost = |cover: &Vec<Placed>| {
                    let shapes = plan.pool.len() + plan.pool.missing(cover);
                    (
                        shapes.saturating_sub(grid.pool.len()),
                        fewest.cost(cover.len() * self.weights[n], shapes),
                    )
                };
                let best =
                    search::covers(piece, &plan.pool, grid.covers[n].len()).into_iter().min_by_key(cost);
                if let Some(best) = best.filter(|best| cost(best) < cost(&plan.covers[n])) {
                    (plan.covers[n], changed) = (best, true);
                }
                plan.pool.add(&plan.covers[n]);
            }
            if !changed {
                break;
            }
        }
        plan
    }

    /// Each tile is stored the way round that it is first used.
    fn finish(&self, plan: &Plan) -> Metasprites {
        let (mut tiles, mut stored) = (Vec::new(), FxHashMap::default());
        let mut object = |used: &piece::Use, placed: &Placed| {
            let (tile, flip) = *stored.get(&placed.shape).unwrap_or(&(tiles.len(), Flip::NONE));
            if tile == tiles.len() {
                tiles.extend(placed.shape.tiles(self.size));
                for (flip, shape) in placed.shape.flips(self.size) {
                    stored.entry(shape).or_insert((tile, flip));
                }
            }
            Object {
                x: used.corner.x + placed.x,
                y: used.corner.y + placed.y,
                tile,
                flip,
                palette: used.palette,
            }
        };
        let mut frames = Vec::new();
        for uses in &self.frames {
            let placed =
                uses.iter().flat_map(|used| plan.covers[used.piece].iter().map(move |placed| (used, placed)));
            frames.push(placed.map(|(used, placed)| object(used, placed)).collect());
        }
        Metasprites { size: self.size, tiles, frames }
    }
}
