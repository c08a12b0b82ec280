//! The geometry of an object.

use std::collections::BTreeSet;

use cartwright_base::Diagnostic;
use cartwright_gfx::Picture;

use super::node::{FURTHEST, Node};
use crate::collision::{CollisionGrid, QUARTER_SIDE};

const MOST_CORNERS: usize = 1024;

type Point = (f64, f64);

/// An object's outline in the coordinates of its layer, after rotation.
pub(super) struct Shape {
    pub corners: Vec<Point>,
    /// Whether the user drew the corners one by one.
    pub is_path: bool,
}

impl Shape {
    /// `anchor` is the point of the box that `x` and `y` give, as a share of its width and height.
    pub fn new(object: &Node, size: Point, anchor: Point) -> Result<Self, Diagnostic> {
        let (width, height) = size;
        let path = object.child("polygon").or(object.child("polyline"));
        let corners = if let Some(path) = path {
            let mut corners = corners_of(path)?;
            corners.extend(corners.first().copied().filter(|_| path.tag == "polygon"));
            corners
        } else if object.child("ellipse").is_some() {
            rounded_box(size, (width / 2.0, height / 2.0))
        } else if object.child("capsule").is_some() {
            rounded_box(size, (width.min(height) / 2.0, width.min(height) / 2.0))
        } else {
            vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
        };
        let (sin, cos) = object.coordinate("rotation")?.to_radians().sin_cos();
        let (left, top) = (object.coordinate("x")?, object.coordinate("y")?);
        // Sines differ in their last bits between machines, which must not tip a rounding.
        let snap = |value: f64| (value * 4096.0).round() / 4096.0;
        let placed = corners.into_iter().map(|(x, y)| {
            let (x, y) = (x - anchor.0 * width, y - anchor.1 * height);
            (snap(left + x * cos - y * sin), snap(top + x * sin + y * cos))
        });
        Ok(Self { corners: placed.collect(), is_path: path.is_some() })
    }

    /// A shape that marks collision, and so has to be a line or have an inside.
    pub fn of_collision(object: &Node) -> Result<Self, Diagnostic> {
        let shape =
            Self::new(object, (object.coordinate("width")?, object.coordinate("height")?), (0.0, 0.0))?;
        let (_, (width, height)) = shape.bounds();
        let is_empty = if shape.is_line() { width.max(height) == 0 } else { width.min(height) == 0 };
        if object.get("gid").is_some() || is_empty {
            return Err(object
                .error("this object marks collision, but is not a line or a shape with an inside")
                .help("draw it as a rectangle, an ellipse, a polygon or a polyline"));
        } else if !Picture::size_is_allowed(width.into(), height.into()) {
            return Err(object
                .error("this collision shape is too large")
                .help("draw it as several smaller ones"));
        }
        Ok(shape)
    }

    /// A polyline that ends where it began is a polygon, unless it is flat.
    pub fn is_line(&self) -> bool {
        let (_, (width, height)) = self.bounds();
        self.is_path && (self.corners.first() != self.corners.last() || width.min(height) == 0)
    }

    /// The corner of each quarter of a metatile that the line runs through, when moved by `offset`, in an area of
    /// this size. Along the border of two quarters it marks the lower or the right one, if the area has that.
    pub fn quarters_crossed(&self, offset: (i64, i64), size: (u32, u32)) -> BTreeSet<(u32, u32)> {
        let side = f64::from(QUARTER_SIDE);
        let start = |at: f64, length: u32| {
            (0.0..=length.into())
                .contains(&at)
                .then(|| (at as u32).min(length - 1) / QUARTER_SIDE * QUARTER_SIDE)
        };
        let mut quarters = BTreeSet::new();
        for ends in self.corners.windows(2).filter(|ends| ends[0] != ends[1]) {
            let [from, to] = [ends[0], ends[1]].map(|(x, y)| (x + offset.0 as f64, y + offset.1 as f64));
            // How far along the line, from 0 to 1, it passes from one quarter to the next.
            let borders = |from: f64, to: f64| {
                let borders = (from.min(to) / side).floor() as i64 + 1..(from.max(to) / side).ceil() as i64;
                borders.map(move |border| (border as f64 * side - from) / (to - from))
            };
            let mut cuts: Vec<_> =
                borders(from.0, to.0).chain(borders(from.1, to.1)).chain([0.0, 1.0]).collect();
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            quarters.extend(cuts.windows(2).filter_map(|piece| {
                let middle = |from: f64, to: f64| from + (to - from) * piece[0].midpoint(piece[1]);
                start(middle(from.0, to.0), size.0).zip(start(middle(from.1, to.1), size.1))
            }));
        }
        quarters
    }

    /// The top-left corner and the size, to the nearest pixel.
    pub fn bounds(&self) -> ((i32, i32), (u32, u32)) {
        let extent = |axis: fn(&Point) -> f64| {
            let values = || self.corners.iter().map(axis);
            let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
            (nearest(low), nearest(high - low) as u32)
        };
        let ((left, width), (top, height)) = (extent(|point| point.0), extent(|point| point.1));
        ((left, top), (width, height))
    }

    /// Copies `fill` to the pixels of `grid` whose centres are inside. `corner` is where the grid starts.
    pub fn paint(&self, grid: &mut CollisionGrid, corner: (i32, i32), fill: &CollisionGrid) {
        let size = grid.size();
        let edges = || self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        for row in 0..size.1 {
            let y = f64::from(corner.1) + f64::from(row) + 0.5;
            let crossings = edges().filter(|(a, b)| (a.1 > y) != (b.1 > y)).map(|(a, b)| {
                let x = a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0);
                (x - f64::from(corner.0) - 0.5).ceil().clamp(0.0, size.0.into()) as u32
            });
            let mut crossings: Vec<_> = crossings.collect();
            crossings.sort_unstable();
            for column in crossings.as_chunks().0.iter().flat_map(|&[from, to]| from..to) {
                grid.set(column, row, fill.sample((column, row), size));
            }
        }
    }
}

/// A box whose corners are quarters of an ellipse with these radii.
fn rounded_box((width, height): Point, radii: Point) -> Vec<Point> {
    const STEPS: u32 = 8;
    let (right, bottom) = (width - radii.0, height - radii.1);
    let centres = [(right, bottom), (radii.0, bottom), radii, (right, radii.1)];
    let arc = |(quarter, centre): (u32, Point)| {
        (quarter * STEPS..=(quarter + 1) * STEPS).map(move |step| {
            let (sin, cos) = (f64::from(step) * std::f64::consts::FRAC_PI_2 / f64::from(STEPS)).sin_cos();
            (centre.0 + cos * radii.0, centre.1 + sin * radii.1)
        })
    };
    (0..).zip(centres).flat_map(arc).collect()
}

/// Halves go up, on either side of 0, so that moving a whole map moves nothing within it.
pub(super) fn nearest(pixels: f64) -> i32 {
    (pixels + 0.5).floor() as i32
}

fn corners_of(path: &Node) -> Result<Vec<Point>, Diagnostic> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.abs() <= FURTHEST);
    let corners = path.get("points").unwrap_or_default().split_whitespace().map(|pair| {
        let (x, y) = pair.split_once(',')?;
        Some((number(x)?, number(y)?))
    });
    let corners =
        corners.collect::<Option<Vec<_>>>().filter(|corners| (1..=MOST_CORNERS).contains(&corners.len()));
    corners.ok_or_else(|| path.damaged(format!("expected 1 to {MOST_CORNERS} points, each as `x,y`")))
}
