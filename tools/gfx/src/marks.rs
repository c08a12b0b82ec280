//! Copies of images with their faults marked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostics, Files, PixelRect, Place};

use crate::picture::points;
use crate::{Picture, Rgba};

const MARK: Rgba = Rgba::rgb(255, 0, 64);
const FADE: u8 = 110;

/// For each PNG that `problems` point into, its path and a PNG of the same size in which those places are
/// framed in red and all else is faded.
pub fn marked_copies(problems: &Diagnostics, files: &dyn Files) -> Vec<(PathBuf, Vec<u8>)> {
    let mut places = BTreeMap::<&Path, Vec<PixelRect>>::new();
    for problem in problems.iter() {
        if let Some(Place::Pixels(path, rect)) = problem.place() {
            places.entry(path).or_default().push(*rect);
        }
    }
    let copy = |(path, rects): (&Path, Vec<PixelRect>)| {
        let picture = Picture::from_png(&files.read(path).ok()?).ok()?;
        Some((path.to_owned(), mark(&picture, &rects).to_png()))
    };
    places.into_iter().filter_map(copy).collect()
}

fn mark(picture: &Picture, rects: &[PixelRect]) -> Picture {
    let clipped = |rect: &PixelRect| PixelRect {
        width: rect.width.min(picture.width().saturating_sub(rect.x)),
        height: rect.height.min(picture.height().saturating_sub(rect.y)),
        ..*rect
    };
    let mut marked = picture.map(|colour| Rgba::grey(160).over(colour, FADE));
    for rect in rects.iter().map(clipped) {
        for (x, y) in points(rect) {
            let on_edge =
                x == rect.x || y == rect.y || x + 1 == rect.x + rect.width || y + 1 == rect.y + rect.height;
            marked.set(x, y, if on_edge { MARK } else { picture.get(x, y) });
        }
    }
    marked
}
