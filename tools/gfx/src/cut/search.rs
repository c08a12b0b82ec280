//! A beam search for the objects that cover one piece.
//!
//! Some object must cover the first pixel that is still bare. It either reuses a shape, or is new; and a new
//! one loses nothing by starting on that pixel's row, since everything above is covered. That leaves eight
//! new choices a step, so small frames are searched in full.

use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::{Piece, Placed, Row, leftmost, spread};
use super::pool::Pool;
use super::shape::Shape;

/// States kept at each step, for pieces of a few objects and for the largest.
const WIDEST_BEAM: usize = 64;
const NARROWEST_BEAM: usize = 8;
/// Beyond what VRAM holds, a shape is reused only where it shows everything under it, which is one look-up.
const LARGEST_POOL_SCANNED: usize = 256;
/// Flat areas match a shape in hundreds of places; those that cover most are enough.
const MOST_REUSES: usize = 8;

#[derive(Clone)]
struct State {
    bare: Vec<Row>,
    /// Indices into `Search::objects`.
    chosen: Vec<usize>,
    new_shapes: usize,
}

struct Search<'a> {
    piece: &'a Piece,
    /// First a window at every position, row by row, and then the places where the pool's shapes fit.
    objects: Vec<Placed>,
    /// For each window, an index into `twins`.
    kinds: Vec<usize>,
    /// Windows that are flips of each other, and whether the pool has their shape.
    twins: Vec<(Vec<usize>, bool)>,
    /// By row, the objects that cost no tile and draw something in it.
    free_by_row: Vec<Vec<usize>>,
    /// Pixels that some such object draws.
    free_pixels: Vec<Row>,
}

/// Covers of at most `most` objects, from a search for few objects and another for few new shapes.
pub(super) fn covers(piece: &Piece, pool: &Pool, most: usize) -> Vec<Vec<Placed>> {
    let search = Search::new(piece, pool);
    let states = [(8, 1), (1, 4)].into_iter().flat_map(|weights| search.run(weights, most));
    states.map(|state| state.chosen.iter().map(|&object| search.objects[object]).collect()).collect()
}

impl<'a> Search<'a> {
    fn new(piece: &'a Piece, pool: &Pool) -> Self {
        let rows = 1 - piece.size.height() as i32..piece.height();
        let mut objects: Vec<_> =
            rows.flat_map(|y| (-7..piece.width).map(move |x| piece.window(x, y))).collect();
        let windows = objects.len();
        let (mut kinds, mut twins, mut known) =
            (Vec::new(), Vec::new(), FxHashMap::<Shape, usize>::default());
        let scan = pool.len() <= LARGEST_POOL_SCANNED;
        for (window, placed) in objects.iter().enumerate() {
            let kind = *known.entry(placed.shape.canonical(piece.size)).or_insert_with_key(|shape| {
                twins.push((Vec::new(), !scan && pool.holds(shape)));
                twins.len() - 1
            });
            twins[kind].0.push(window);
            kinds.push(kind);
        }
        for shape in pool.shapes().take_while(|_| scan) {
            let flips = shape.flips(piece.size).map(|(_, shape)| shape);
            for (_, &flipped) in
                flips.iter().enumerate().filter(|(n, flipped)| !flips[..*n].contains(flipped))
            {
                piece.places_for(flipped, &mut objects);
            }
        }
        let (mut free_by_row, mut free_pixels) =
            (vec![Vec::new(); piece.planes.len()], vec![0; piece.planes.len()]);
        let pooled = twins.iter().filter(|(_, pooled)| *pooled).flat_map(|(windows, _)| windows).copied();
        for object in pooled.chain(windows..objects.len()) {
            for (y, pixels) in drawn(&objects[object]) {
                free_by_row[y].push(object);
                free_pixels[y] |= pixels;
            }
        }
        Self { piece, objects, kinds, twins, free_by_row, free_pixels }
    }

    /// `weights` are the prices of an object and of a new shape.
    fn run(&self, weights: (usize, usize), most: usize) -> Vec<State> {
        let width = (8 * WIDEST_BEAM / most.max(1)).clamp(NARROWEST_BEAM, WIDEST_BEAM);
        let bare = self.piece.planes.iter().map(|[low, high]| low | high).collect();
        let (mut beam, mut finished) =
            (vec![State { bare, chosen: Vec::new(), new_shapes: 0 }], Vec::<State>::new());
        for _ in 0..most {
            // A later cover has more objects, so it is of use only with fewer new shapes.
            let mut to_beat = finished.last().map_or(usize::MAX, |state| state.new_shapes);
            let mut next: Vec<_> = beam.iter().flat_map(|state| self.successors(state)).collect();
            next.retain(|state| state.new_shapes < to_beat);
            next.sort_by_cached_key(|state| self.promise(state, weights));
            let mut seen = FxHashSet::default();
            beam.clear();
            for state in next {
                if state.bare.iter().all(|&row| row == 0) {
                    if state.new_shapes < to_beat {
                        to_beat = state.new_shapes;
                        finished.push(state);
                    }
                } else if beam.len() < width && seen.insert(state.bare.clone()) {
                    beam.push(state);
                }
            }
        }
        finished
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let Some(y) = state.bare.iter().position(|&row| row != 0) else { return Vec::new() };
        let x = leftmost(state.bare[y]);
        let own_kinds: Vec<_> =
            state.chosen.iter().filter_map(|&object| self.kinds.get(object)).copied().collect();
        let mut reused: Vec<usize> = own_kinds
            .iter()
            .flat_map(|&kind| &self.twins[kind].0)
            .chain(&self.free_by_row[y])
            .copied()
            .filter(|&object| draws(&self.objects[object], x, y as i32))
            .collect();
        let gain = |object: usize| -> u32 {
            drawn(&self.objects[object]).map(|(y, pixels)| (state.bare[y] & pixels).count_ones()).sum()
        };
        if reused.len() > MOST_REUSES {
            reused.sort_by_cached_key(|&object| (std::cmp::Reverse(gain(object)), object));
            reused.dedup();
            reused.truncate(MOST_REUSES);
        }
        let row_start = (y + self.piece.size.height() as usize - 1) * (self.piece.width as usize + 7);
        let fresh = (x..x + 8).rev().map(|column| row_start + column as usize);
        let step = |(object, price): (usize, usize)| {
            let mut next = state.clone();
            drawn(&self.objects[object]).for_each(|(y, pixels)| next.bare[y] &= !pixels);
            next.chosen.push(object);
            next.new_shapes += price;
            next
        };
        reused
            .into_iter()
            .map(|object| (object, 0))
            .chain(fresh.map(|object| (object, 1)))
            .map(step)
            .collect()
    }

    /// The price paid for shapes, plus a guess at what is left to pay, in rows of an object. Lower is better.
    fn promise(&self, state: &State, (object, shape): (usize, usize)) -> (usize, u32) {
        let mut price = state.new_shapes * shape * self.piece.size.height() as usize;
        let mut pixels = 0;
        for (&bare, free) in state.bare.iter().zip(&self.free_pixels).filter(|(bare, _)| **bare != 0) {
            price += object * strips_needed(bare) + shape * strips_needed(bare & !free);
            pixels += bare.count_ones();
        }
        (price, pixels)
    }
}

/// The rows in which an object draws, and its pixels in each.
fn drawn(placed: &Placed) -> impl Iterator<Item = (usize, Row)> {
    let rows = (0..16).filter(|&row| placed.shape.opaque(row) != 0);
    rows.map(|row| ((placed.y + row as i32) as usize, spread(placed.shape.opaque(row), placed.x)))
}

fn draws(placed: &Placed, x: i32, y: i32) -> bool {
    let (column, row) = (x - placed.x, y - placed.y);
    (0..8).contains(&column) && (0..16).contains(&row) && placed.shape.opaque(row as usize) << column >= 0x80
}

fn strips_needed(mut row: Row) -> usize {
    let mut strips = 0;
    while row != 0 {
        row = row << row.leading_zeros() << 8;
        strips += 1;
    }
    strips
}
