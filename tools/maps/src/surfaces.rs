//! Slopes and conveyors: what they become when their tile is flipped, and slopes that are drawn as shapes.

use crate::METATILE_SIDE;
use crate::collision::{CollisionGrid, Kinds};
use crate::stamp::Orientation;

/// Each with its height in pixels at its left and its right edge.
const SLOPES: [(&str, [u32; 2]); 6] = [
    ("slope_up", [0, 16]),
    ("slope_down", [16, 0]),
    ("slope_up_low", [0, 8]),
    ("slope_up_high", [8, 16]),
    ("slope_down_low", [8, 0]),
    ("slope_down_high", [16, 8]),
];
/// A shape that was drawn by hand may differ from a slope in this many pixels. Any two slopes differ in 64.
const MOST_STRAY_PIXELS: usize = 24;

impl Kinds {
    /// A slope that would hang from the ceiling or climb a wall is solid.
    pub fn turned(&self, kind: u8, turn: Orientation) -> u8 {
        let name = &self.names[usize::from(kind)];
        if !self.area.surfaces.contains(&kind.into()) {
            return kind;
        }
        let Some(&(_, heights)) = SLOPES.iter().find(|(slope, _)| slope == name) else {
            let (from, to) = if name.ends_with("_left") { ("_left", "_right") } else { ("_right", "_left") };
            return self.find(&name.replace(from, to)).filter(|_| turn.x).unwrap_or(kind);
        };
        let turned = outline(heights, kind).turned(turn);
        self.slope_like(&turned, kind).or(self.find("solid")).unwrap_or(kind)
    }

    /// The slope that these collision shapes of a whole metatile draw, if they are to count as one.
    pub fn drawn_slope(&self, shapes: &CollisionGrid) -> Option<CollisionGrid> {
        let is_wanted = self.area.triangles && shapes.size() == (METATILE_SIDE, METATILE_SIDE);
        self.slope_like(shapes, self.find("solid").filter(|_| is_wanted)?).map(CollisionGrid::uniform)
    }

    fn slope_like(&self, drawn: &CollisionGrid, ground: u8) -> Option<u8> {
        let size = (METATILE_SIDE, METATILE_SIDE);
        let matches = |&&(_, heights): &&(&str, [u32; 2])| {
            let slope = outline(heights, ground);
            let pixels = (0..METATILE_SIDE).flat_map(|y| (0..METATILE_SIDE).map(move |x| (x, y)));
            pixels.filter(|&at| drawn.sample(at, size) != slope.sample(at, size)).count() <= MOST_STRAY_PIXELS
        };
        self.find(SLOPES.iter().find(matches)?.0)
    }
}

fn outline([left, right]: [u32; 2], ground: u8) -> CollisionGrid {
    let side = METATILE_SIDE;
    CollisionGrid::from_fn(side, side, |x, y| {
        // At the pixel's centre, in 32nds of a pixel.
        let surface = left * (2 * (side - x) - 1) + right * (2 * x + 1);
        (side * (2 * (side - y) - 1) <= surface).then_some(ground)
    })
}
