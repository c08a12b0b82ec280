//! Counts the screens that are unlike every other.

use std::collections::HashMap;

use cartwright_gfx::Flip;
use serde::{Deserialize, Serialize};

use super::{Art, Cell, SCREEN_HEIGHT, SCREEN_WIDTH};

/// Two screens are alike if they differ in fewer cells than this.
const LEAST_DIFFERENCE: usize = 12;
const FLIPS: [Flip; 4] = [Flip::NONE, Flip::X, Flip::Y, Flip::BOTH];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Screen {
    pub area: usize,
    /// In screens.
    pub x: usize,
    pub y: usize,
}

/// The number of whole screens that are like no other, as it is or mirrored, and the rest, each with one
/// that it is like. Cells are compared by their shades, so another palette makes no difference.
pub fn distinct_screens(arts: &[&Art]) -> (usize, Vec<(Screen, Screen)>) {
    let mut known = HashMap::new();
    let mut screens = Vec::new();
    for (area, art) in arts.iter().enumerate() {
        let mut picture_id = |cell: &Cell, flip: Flip| {
            let swap = usize::from(flip.x) | usize::from(flip.y) << 1;
            let tiles = [0, 1, 2, 3].map(|quarter| art.tile(cell, quarter ^ swap).flipped(flip));
            let next = known.len();
            *known.entry(tiles).or_insert(next)
        };
        let ids: Vec<_> = art.cells.iter().map(|cell| FLIPS.map(|flip| picture_id(cell, flip))).collect();
        for (x, y) in grid(art.width / SCREEN_WIDTH, art.height / SCREEN_HEIGHT) {
            let cells = grid(SCREEN_WIDTH, SCREEN_HEIGHT).map(|(column, row)| {
                ids[art.map[(y * SCREEN_HEIGHT + row) * art.width + x * SCREEN_WIDTH + column]]
            });
            screens.push((Screen { area, x, y }, cells.collect::<Vec<_>>()));
        }
    }
    // Screens that differ in fewer cells than there are parts have some part in common.
    let mut by_part = HashMap::<_, Vec<usize>>::new();
    for (index, (_, cells)) in screens.iter().enumerate() {
        for flip in FLIPS {
            parts(cells, flip)
                .into_iter()
                .for_each(|part| by_part.entry((flip.x, flip.y, part)).or_default().push(index));
        }
    }
    let twin = |(index, (screen, cells)): (usize, &(Screen, Vec<[usize; 4]>))| {
        let keys =
            parts(cells, Flip::NONE).into_iter().flat_map(|part| FLIPS.map(|flip| (flip.x, flip.y, part)));
        let first = keys.filter_map(|key| by_part.get(&key)).fold(screens.len(), |first, others| {
            let mut earlier = others.iter().copied().take_while(|&other| other < first);
            earlier.find(|&other| other != index && are_alike(cells, &screens[other].1)).unwrap_or(first)
        });
        Some((*screen, screens.get(first)?.0))
    };
    let twins: Vec<_> = screens.iter().enumerate().filter_map(twin).collect();
    (screens.len() - twins.len(), twins)
}

fn grid(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// The cell that a mirrored screen shows at this place.
fn mirrored(cells: &[[usize; 4]], (x, y): (usize, usize), flip: Flip) -> [usize; 4] {
    let x = if flip.x { SCREEN_WIDTH - 1 - x } else { x };
    let y = if flip.y { SCREEN_HEIGHT - 1 - y } else { y };
    cells[y * SCREEN_WIDTH + x]
}

/// A hash of each of several parts of a screen, whose cells are dealt out in turn. It is blind to how each is mirrored.
fn parts(cells: &[[usize; 4]], flip: Flip) -> [u64; LEAST_DIFFERENCE] {
    let mut hashes = std::array::from_fn(|part| part as u64);
    for (place, part) in grid(SCREEN_WIDTH, SCREEN_HEIGHT).zip((0..LEAST_DIFFERENCE).cycle()) {
        let picture = mirrored(cells, place, flip).into_iter().min().unwrap_or_default();
        hashes[part] = hashes[part].wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(picture as u64);
    }
    hashes
}

/// A mirrored screen may show each cell mirrored too, or as it is.
fn are_alike(ours: &[[usize; 4]], theirs: &[[usize; 4]]) -> bool {
    FLIPS.iter().enumerate().any(|(flipped, flip)| {
        let mut differing = grid(SCREEN_WIDTH, SCREEN_HEIGHT).filter(|&(x, y)| {
            let (mine, other) = (ours[y * SCREEN_WIDTH + x][0], mirrored(theirs, (x, y), *flip));
            mine != other[0] && mine != other[flipped]
        });
        differing.nth(LEAST_DIFFERENCE - 1).is_none()
    })
}
