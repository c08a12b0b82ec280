//! What every source of sprites is read into.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, Place};
use serde::Deserialize;

use crate::{Picture, Rgba, Scale};

/// Written `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "[i16; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<[i16; 2]> for Point {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Point {
    fn relative_to(self, origin: Self) -> Self {
        Self { x: self.x - origin.x, y: self.y - origin.y }
    }

    fn scaled(self, scale: Scale) -> Self {
        Self { x: scale.forward(self.x.into()) as i32, y: scale.forward(self.y.into()) as i32 }
    }
}

/// Written `[left, top, right, bottom]`. The right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "[i16; 4]")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl TryFrom<[i16; 4]> for Rect {
    type Error = String;

    fn try_from(edges: [i16; 4]) -> Result<Self, String> {
        let [left, top, right, bottom] = edges.map(i32::from);
        if right < left || bottom < top {
            return Err(format!("the box {edges:?} ends before it starts; write [left, top, right, bottom]"));
        }
        Ok(Self { left, top, right, bottom })
    }
}

impl Rect {
    pub(crate) fn sized(corner: Point, width: u32, height: u32) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + width as i32,
            bottom: corner.y + height as i32,
        }
    }

    pub fn width(self) -> u32 {
        self.right.abs_diff(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.abs_diff(self.top)
    }

    pub(crate) fn corner(self) -> Point {
        Point { x: self.left, y: self.top }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn map(self, change: impl Fn(Point) -> Point) -> Self {
        let (start, end) = (change(self.corner()), change(Point { x: self.right, y: self.bottom }));
        Self { left: start.x, top: start.y, right: end.x, bottom: end.y }
    }
}

/// One drawing. Every position in it is measured from its origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Trimmed, and so empty for a blank frame.
    pub picture: Picture,
    /// The top-left corner of `picture`.
    pub offset: Point,
    /// The frame before it was trimmed.
    pub cell: Rect,
    pub boxes: BTreeMap<String, Rect>,
    pub points: BTreeMap<String, Point>,
    pub(crate) source: Source,
    scale: Scale,
}

/// Where an artist finds a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// The corner of its cell in an image.
    Image(Arc<Path>, u32, u32),
    /// Its number as Aseprite shows it, from 1.
    Aseprite(Arc<Path>, usize),
}

impl Frame {
    /// The origin starts at the top-left corner of `cell`.
    pub(crate) fn new(cell: &Picture, source: Source) -> Self {
        let mut frame = Self {
            picture: Picture::default(),
            offset: Point::default(),
            cell: Rect::sized(Point::default(), cell.width(), cell.height()),
            boxes: BTreeMap::new(),
            points: BTreeMap::new(),
            source,
            scale: Scale::default(),
        };
        frame.repaint(cell, Point::default());
        frame
    }

    /// Replaces the drawing by the trimmed part of `picture`, whose corner is at `at`.
    pub(crate) fn repaint(&mut self, picture: &Picture, at: Point) {
        (self.picture, self.offset) = match picture.bounds() {
            Some(kept) => (picture.crop(kept), Point { x: at.x + kept.x as i32, y: at.y + kept.y as i32 }),
            None => (Picture::default(), Point::default()),
        };
    }

    /// The trimmed picture's place, unless the frame is blank.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let (width, height) = (self.picture.width(), self.picture.height());
        (width > 0).then(|| Rect::sized(self.offset, width, height))
    }

    fn get(&self, x: i32, y: i32) -> Rgba {
        // A negative difference wraps to a place far outside the picture, which is clear.
        self.picture.get((x - self.offset.x) as u32, (y - self.offset.y) as u32)
    }

    /// The part of the frame that lies in `area`.
    pub fn view(&self, area: Rect) -> Picture {
        Picture::from_fn(area.width(), area.height(), |x, y| {
            self.get(area.left + x as i32, area.top + y as i32)
        })
    }

    /// Puts the origin at a point measured from the top-left corner of the cell.
    pub(crate) fn set_origin(&mut self, in_cell: Point) {
        let origin = Point { x: self.cell.left + in_cell.x, y: self.cell.top + in_cell.y };
        let moved = |point: Point| point.relative_to(origin);
        self.offset = self.bounds().map_or(Point::default(), |bounds| moved(bounds.corner()));
        self.cell = self.cell.map(moved);
        self.change_properties(moved);
    }

    fn change_properties(&mut self, change: impl Fn(Point) -> Point) {
        self.boxes.values_mut().for_each(|rect| *rect = rect.map(&change));
        self.points.values_mut().for_each(|point| *point = change(*point));
    }

    /// Sampling starts at the corner of the cell, so that trimming cannot change the result.
    pub(crate) fn zoom(&mut self, scale: Scale) {
        let old = self.cell;
        let [width, height] = [old.width(), old.height()].map(|side| scale.forward(side.into()) as u32);
        let picture = Picture::from_fn(width, height, |x, y| {
            self.get(old.left + scale.back(x) as i32, old.top + scale.back(y) as i32)
        });
        let origin = Point::default().relative_to(old.corner()).scaled(scale);
        self.cell = Rect::sized(Point::default().relative_to(origin), width, height);
        self.repaint(&picture, self.cell.corner());
        self.change_properties(|point| point.relative_to(old.corner()).scaled(scale).relative_to(origin));
        self.scale = scale;
    }

    /// The place in the artist's file of a rectangle that is measured from the corner of the cell.
    pub(crate) fn locate(&self, rect: PixelRect) -> Place {
        let rect = self.scale.rect_back(rect);
        match &self.source {
            Source::Image(path, x, y) => {
                Place::Pixels(path.clone(), PixelRect { x: x + rect.x, y: y + rect.y, ..rect })
            }
            Source::Aseprite(path, number) => Place::Part(
                path.clone(),
                format!("frame {number}, from pixel ({}, {})", rect.x, rect.y).into(),
            ),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// An index into the sprite's frames.
    pub frame: usize,
    /// In ticks of about a sixtieth of a second.
    pub delay: u16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    pub name: String,
    /// Never empty.
    pub steps: Vec<Step>,
    /// Otherwise it stays on its last step.
    pub loops: bool,
}

/// After [`Sprite::import`], every pixel is opaque or clear, and there is a frame and an animation at least.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    pub frames: Vec<Frame>,
    pub animations: Vec<Animation>,
    /// Overlays by name. Frame `n` of one is drawn over frame `n` of the body, origin on origin.
    pub equipment: BTreeMap<String, Vec<Frame>>,
    /// Whether the source says where the origin is. A frame cannot tell, since the default is a possible choice.
    pub has_origin: bool,
    pub warnings: Diagnostics,
    /// For each name that several slices have, the error for using it.
    #[doc(hidden)]
    pub ambiguous_slices: BTreeMap<String, Diagnostic>,
    pub(crate) palette: Option<Vec<Vec<Rgba>>>,
}

impl Sprite {
    /// What messages call each frame: a manifest counts from 0, but Aseprite from 1.
    #[doc(hidden)]
    pub fn frame_names(&self) -> Vec<String> {
        let name = |(index, frame): (usize, &Frame)| match frame.source {
            Source::Aseprite(_, number) => {
                format!("Aseprite's frame {number} (frame {index} in the manifest)")
            }
            Source::Image(..) => format!("frame {index}"),
        };
        self.frames.iter().enumerate().map(name).collect()
    }

    /// The body's frames, then those of each piece of equipment.
    pub fn all_frames(&self) -> impl Iterator<Item = &Frame> {
        self.frames.iter().chain(self.equipment.values().flatten())
    }
}
