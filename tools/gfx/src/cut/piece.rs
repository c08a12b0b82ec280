//! The part of a frame that has one palette and is small enough to search.

use rustc_hash::FxHashMap;

use super::shape::Shape;
use super::{ObjectSize, PaintedFrame};
use crate::picture::{grid, points};
use crate::{MOST_PALETTES, Point};

/// Larger frames are split, along the plain grid. The console draws at most 80 pixels of sprites on a line.
const LONGEST_SIDE: u32 = 96;
/// Objects may start this far left of a piece.
const MARGIN: i32 = 8;

/// One bit a pixel, with pixel `x` in bit `127 - MARGIN - x`.
pub(super) type Row = u128;

/// Eight pixels as they lie in a row when they start at `x`.
pub(super) fn spread(pixels: u8, x: i32) -> Row {
    Row::from(pixels) << (120 - MARGIN - x)
}

pub(super) fn gather(row: Row, x: i32) -> u8 {
    (row >> (120 - MARGIN - x)) as u8
}

pub(super) fn leftmost(row: Row) -> i32 {
    row.leading_zeros() as i32 - MARGIN
}

/// An object, measured from the corner of its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Placed {
    pub x: i32,
    pub y: i32,
    pub shape: Shape,
}

/// Its top-left corner lies on the plain grid.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub size: ObjectSize,
    pub width: i32,
    /// Each row's low and high bit plane.
    pub planes: Vec<[Row; 2]>,
}

pub(super) struct Use {
    pub piece: usize,
    /// Measured from the frame's origin.
    pub corner: Point,
    pub palette: u8,
}

/// The distinct pieces, and each frame's uses of them.
pub(super) fn split(frames: &[PaintedFrame], size: ObjectSize) -> (Vec<Piece>, Vec<Vec<Use>>) {
    let (mut pieces, mut known, mut all_uses) = (Vec::new(), FxHashMap::default(), Vec::new());
    for frame in frames {
        let (width, height, mut uses) = (frame.area.width(), frame.area.height(), Vec::new());
        for mut rect in grid((width, height), (LONGEST_SIDE, LONGEST_SIDE)) {
            (rect.width, rect.height) = (rect.width.min(width - rect.x), rect.height.min(height - rect.y));
            let mut layers: [Option<Vec<[Row; 2]>>; MOST_PALETTES] = Default::default();
            for (x, y) in points(rect) {
                let (palette, number @ 1..) = frame.pixels[(y * width + x) as usize] else { continue };
                let planes =
                    layers[usize::from(palette)].get_or_insert_with(|| vec![[0; 2]; rect.height as usize]);
                for (plane, row) in planes[(y - rect.y) as usize].iter_mut().enumerate() {
                    *row |= spread((number >> plane & 1) << 7, (x - rect.x) as i32);
                }
            }
            let corner = Point { x: frame.area.left + rect.x as i32, y: frame.area.top + rect.y as i32 };
            for (palette, planes) in (0..).zip(layers).filter_map(|(palette, layer)| Some((palette, layer?)))
            {
                let piece = *known
                    .entry(Piece { size, width: rect.width as i32, planes })
                    .or_insert_with_key(|piece| {
                        pieces.push(piece.clone());
                        pieces.len() - 1
                    });
                uses.push(Use { piece, corner, palette });
            }
        }
        all_uses.push(uses);
    }
    (pieces, all_uses)
}

impl Piece {
    pub fn height(&self) -> i32 {
        self.planes.len() as i32
    }

    fn strip(&self, x: i32, y: i32) -> [u8; 2] {
        self.planes.get(y as usize).map_or([0; 2], |planes| planes.map(|row| gather(row, x)))
    }

    /// An object that shows everything under it.
    pub fn window(&self, x: i32, y: i32) -> Placed {
        let mut shape = Shape::default();
        for (row, planes) in (y..).zip(&mut shape.0[..self.size.height() as usize]) {
            *planes = self.strip(x, row);
        }
        Placed { x, y, shape }
    }

    pub fn grid(&self) -> Vec<Placed> {
        let cells = grid((self.width as u32, self.height() as u32), (8, self.size.height()));
        cells
            .map(|cell| self.window(cell.x as i32, cell.y as i32))
            .filter(|placed| !placed.shape.is_blank())
            .collect()
    }

    /// Every place where all the opaque pixels of a shape are right. Its clear pixels may hide anything.
    pub fn places_for(&self, shape: Shape, found: &mut Vec<Placed>) {
        let mut drawn = (0..16).filter(|&row| shape.opaque(row) != 0);
        let Some(top) = drawn.next() else { return };
        let bottom = drawn.next_back().unwrap_or(top);
        let columns = (top..=bottom).fold(0, |columns, row| columns | shape.opaque(row));
        let (left, right) = (columns.leading_zeros() as i32, 7 - columns.trailing_zeros() as i32);
        for y in -(top as i32)..self.height() - bottom as i32 {
            for x in -left..self.width - right {
                let agrees = |row: usize| {
                    self.strip(x, y + row as i32).map(|bits| bits & shape.opaque(row)) == shape.0[row]
                };
                if (top..=bottom).all(agrees) {
                    found.push(Placed { x, y, shape });
                }
            }
        }
    }
}
