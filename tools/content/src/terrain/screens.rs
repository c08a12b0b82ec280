//! Counts the screens that are unlike every other.

use std::collections::HashMap;

use cartwright_gfx::{Flip, Tile};
use serde::{Deserialize, Serialize};

use super::{Art, SCREEN_HEIGHT, SCREEN_WIDTH};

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
        let mut picture_id = |quarters: [usize; 4], flip: Flip| {
            let swap = usize::from(flip.x) | usize::from(flip.y) << 1;
            let tiles =
                [0, 1, 2, 3].map(|quarter| Tile(art.patterns[quarters[quarter ^ swap]][0]).flipped(flip));
            let next = known.len();
            *known.entry(tiles).or_insert(next)
        };
        let ids: Vec<_> =
            art.cells.iter().map(|cell| FLIPS.map(|flip| picture_id(cell.quarters, flip))).collect();
        for (x, y) in grid(art.width / SCREEN_WIDTH, art.height / SCREEN_HEIGHT) {
            let cells = grid(SCREEN_WIDTH, SCREEN_HEIGHT).map(|(column, row)| {
                ids[art.map[(y * SCREEN_HEIGHT + row) * art.width + x * SCREEN_WIDTH + column]]
            });
            screens.push((Screen { area, x, y }, cells.collect::<Vec<_>>()));
        }
    }
    let twins: Vec<_> = (screens.iter())
        .filter_map(|(screen, cells)| {
            let twin = screens.iter().find(|(other, theirs)| other != screen && are_alike(cells, theirs))?;
            Some((*screen, twin.0))
        })
        .collect();
    (screens.len() - twins.len(), twins)
}

fn grid(width: usize, height: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// A mirrored screen may show each cell mirrored too, or as it is.
fn are_alike(ours: &[[usize; 4]], theirs: &[[usize; 4]]) -> bool {
    FLIPS.iter().enumerate().any(|(flipped, flip)| {
        let mut differing = grid(SCREEN_WIDTH, SCREEN_HEIGHT).filter(|&(x, y)| {
            let other_x = if flip.x { SCREEN_WIDTH - 1 - x } else { x };
            let other_y = if flip.y { SCREEN_HEIGHT - 1 - y } else { y };
            let (mine, other) = (ours[y * SCREEN_WIDTH + x][0], theirs[other_y * SCREEN_WIDTH + other_x]);
            mine != other[0] && mine != other[flipped]
        });
        differing.nth(LEAST_DIFFERENCE - 1).is_none()
    })
}
