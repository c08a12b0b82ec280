//! Terrain that is drawn in front of sprites, as a treetop is.

use crate::collision::CollisionGrid;
use crate::stamp::Piece;

/// The name of the property in Tiled, and of the mark among a collision image's colours.
pub const COVERS_SPRITES: &str = "covers_sprites";

/// Where a stamp covers sprites.
#[derive(Clone, Debug, Default)]
pub(crate) enum Cover {
    #[default]
    Nowhere,
    /// At each of its opaque pixels.
    WhereDrawn,
    /// Wherever this grid has anything.
    Marked(CollisionGrid),
}

impl Cover {
    pub fn where_drawn(covers: bool) -> Self {
        if covers { Self::WhereDrawn } else { Self::Nowhere }
    }
}

/// Which quarters of a metatile cover sprites. One pixel of a covering tile is enough, since a twig must cover too. A mark
/// must fill half of the quarter, as collision must.
pub(crate) fn covering_quarters(pieces: &[Piece]) -> [bool; 4] {
    if pieces.iter().all(|(stamp, ..)| matches!(stamp.cover, Cover::Nowhere)) {
        return [false; 4];
    }
    [(0, 0), (8, 0), (0, 8), (8, 8)].map(|(left, top)| {
        let covers = (0..64).filter_map(|pixel| cover_at(pieces, left + pixel % 8, top + pixel / 8));
        let (marked, drawn): (Vec<_>, Vec<_>) = covers.partition(|cover| matches!(cover, Cover::Marked(_)));
        marked.len() >= 32 || !drawn.is_empty()
    })
}

/// That of the topmost piece which shows at a pixel, if it covers sprites there.
fn cover_at<'a>(pieces: &[Piece<'a>], x: i32, y: i32) -> Option<&'a Cover> {
    for &(stamp, left, top) in pieces.iter().rev() {
        let inside = |at: i32, side: u32| u32::try_from(at).ok().filter(|&at| at < side);
        let Some((x, y)) = inside(x - left, stamp.size.0).zip(inside(y - top, stamp.size.1)) else {
            continue;
        };
        let is_drawn = stamp.frames.iter().any(|frame| frame.picture.get(x, y).a != 0);
        match &stamp.cover {
            Cover::Marked(grid) => return grid.sample((x, y), stamp.size).map(|_| &stamp.cover),
            Cover::WhereDrawn if is_drawn => return Some(&stamp.cover),
            Cover::Nowhere if is_drawn => return None,
            _ => {}
        }
    }
    None
}
