//! Rendered sequences: a folder of equal-sized PNGs, one angle after another.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, normalize};
use rayon::prelude::*;

use crate::png_file::check_size;
use crate::sprite::{Source, Timeline, check_frames};
use crate::{Animation, Frame, Picture, Point, Rect, Step};

const JSON_VERSION: u32 = 1;

/// The renders, trimmed as they are read, so that memory holds only what is drawn.
#[derive(Debug)]
pub struct Sequence {
    folder: PathBuf,
    frames: Vec<Frame>,
    frames_per_angle: usize,
    origin: Option<Point>,
}

/// One angle's frames, all cropped alike.
#[derive(Debug)]
pub struct AngleSheet {
    /// The frames run left to right, in one row unless that would be too wide.
    pub png: Vec<u8>,
    pub json: String,
}

impl Sequence {
    /// `progress` is called after each render, with how many there are.
    pub fn read(
        files: &dyn Files,
        folder: &Path,
        angles: NonZeroU16,
        marker: Option<&Path>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, Diagnostics> {
        let marker = marker.map(|path| read_render(files, path)).transpose()?;
        let paths = render_paths(files, folder, marker.as_ref().map(|(path, _)| path.as_path()))?;
        let angles = usize::from(angles.get());
        if paths.len() % angles != 0 {
            let message = format!("{} renders do not divide among {angles} angles", paths.len());
            let remedy = "check the number of angles, and that the folder holds nothing but the renders and the marker";
            return Err(Diagnostic::error(message).at(Place::file(folder)).help(remedy).into());
        }
        let kept = AtomicU64::new(0);
        let read = |path: &PathBuf| {
            check_frames(0, kept.load(Ordering::Relaxed), || Place::file(folder))?;
            let (_, frame) = read_render(files, path)?;
            kept.fetch_add(frame.picture.pixels().len() as u64, Ordering::Relaxed);
            progress(paths.len() as u64);
            Ok::<_, Diagnostic>(frame)
        };
        let results: Vec<_> = paths.par_iter().map(read).collect();
        check_frames(0, kept.into_inner(), || Place::file(folder))?;
        let mut problems = Diagnostics::new();
        let frames: Vec<Frame> = results.into_iter().filter_map(|result| problems.absorb(result)).collect();
        let mut problems = problems.into_result()?;

        let size = |frame: &Frame| format!("{}x{}", frame.cell.width(), frame.cell.height());
        for (path, frame) in paths.iter().zip(&frames).chain(marker.iter().map(|(path, frame)| (path, frame)))
        {
            if frame.cell != frames[0].cell {
                let message =
                    format!("this render is {} pixels, but the first is {}", size(frame), size(&frames[0]));
                problems.push(
                    Diagnostic::error(message).at(Place::file(path)).help("render them all at one size"),
                );
            }
        }
        let origin = marker.and_then(|(path, frame)| problems.absorb(centre(&frame, &path)));
        problems.into_result()?;
        Ok(Self { folder: folder.to_owned(), frames_per_angle: frames.len() / angles, frames, origin })
    }

    pub fn sheets(&self, delay: NonZeroU16) -> Result<Vec<AngleSheet>, Diagnostic> {
        let sheets = self.frames.par_chunks(self.frames_per_angle).map(|frames| self.sheet(frames, delay));
        sheets.collect::<Vec<_>>().into_iter().collect()
    }

    fn sheet(&self, frames: &[Frame], delay: NonZeroU16) -> Result<AngleSheet, Diagnostic> {
        // Equipment may be hidden behind the body from one angle: that angle gets frames of one clear pixel.
        let crop = frames.iter().filter_map(Frame::bounds).reduce(Rect::union);
        let crop = crop.unwrap_or(Rect::sized(self.origin.unwrap_or_default(), 1, 1));
        let (width, height, count) = (crop.width(), crop.height(), frames.len() as u32);
        let columns = count.min(Picture::LONGEST_SIDE / width);
        let rows = count.div_ceil(columns);
        check_size((columns * width).into(), u64::from(rows) * u64::from(height), || {
            Place::file(&self.folder)
        })?;
        let mut picture = Picture::new(columns * width, rows * height);
        for (n, frame) in (0..).zip(frames) {
            let (x, y) = ((n % columns * width) as i32, (n / columns * height) as i32);
            picture.draw(&frame.picture, x + frame.offset.x - crop.left, y + frame.offset.y - crop.top, 255);
        }
        let origin = self.origin.unwrap_or(bottom_centre(frames[0].cell));
        let json = serde_json::json!({
            "version": JSON_VERSION,
            "width": width,
            "height": height,
            "count": count,
            "columns": columns,
            "origin": { "x": origin.x - crop.left, "y": origin.y - crop.top },
            "delay": delay,
        });
        Ok(AngleSheet { png: picture.to_png(), json: format!("{json:#}\n") })
    }

    /// One looping animation for each angle: `angle0`, `angle1` and so on.
    pub(crate) fn into_timeline(mut self, delay: NonZeroU16) -> Timeline {
        if let Some(origin) = self.origin {
            self.frames.iter_mut().for_each(|frame| frame.set_origin(origin));
        }
        let steps: Vec<_> = (0..self.frames.len()).map(|frame| Step { frame, delay: delay.get() }).collect();
        let animations = steps.chunks(self.frames_per_angle).enumerate().map(|(angle, steps)| Animation {
            name: format!("angle{angle}"),
            steps: steps.to_vec(),
            loops: true,
        });
        Timeline {
            animations: animations.collect(),
            has_origin: self.origin.is_some(),
            ..Timeline::of(self.frames)
        }
    }
}

fn bottom_centre(cell: Rect) -> Point {
    Point { x: cell.right / 2, y: cell.bottom }
}

fn read_render(files: &dyn Files, path: &Path) -> Result<(PathBuf, Frame), Diagnostic> {
    let picture = Picture::from_png(&files.require(path, None)?)?;
    Ok((normalize(path), Frame::new(&picture, Source::Image(path.into(), 0, 0))))
}

fn centre(marker: &Frame, path: &Path) -> Result<Point, Diagnostic> {
    let fail = |problem: &str| {
        Diagnostic::error(format!("the marker render {problem}"))
            .at(Place::file(path))
            .help("render a small object, such as a sphere, at the origin on a transparent background")
    };
    match marker.bounds() {
        None => Err(fail("is blank")),
        Some(bounds) if bounds == marker.cell => Err(fail("has no transparent margin")),
        Some(bounds) => {
            Ok(Point { x: (bounds.left + bounds.right) / 2, y: (bounds.top + bounds.bottom) / 2 })
        }
    }
}

/// The folder's PNGs in natural order, without the marker and without hidden files.
fn render_paths(files: &dyn Files, folder: &Path, marker: Option<&Path>) -> Result<Vec<PathBuf>, Diagnostic> {
    let fail = |message: String| {
        Diagnostic::error(message)
            .at(Place::file(folder))
            .help("name the folder that holds the rendered PNG files")
    };
    let mut paths = files.list(folder).map_err(|error| fail(format!("cannot read this folder: {error}")))?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // The marker may be named by another route than the folder is, so it is known by its name and its bytes.
    let bytes = |path: &Path| files.read(path).ok().map(|file| file.bytes().to_vec());
    let is_marker =
        |path: &Path| marker.is_some_and(|marker| name(marker) == name(path) && bytes(marker) == bytes(path));
    paths.retain(|path| name(path).ends_with(".png") && !name(path).starts_with('.') && !is_marker(path));
    if paths.is_empty() {
        return Err(fail("this folder holds no PNG files".to_owned()));
    }
    check_frames(paths.len() as u64, 0, || Place::file(folder))?;
    paths.sort_by_cached_key(|path| natural_key(&name(path)));
    Ok(paths)
}

/// Runs of digits compare by value, whatever zeros pad them.
fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let stem = name.strip_suffix(".png").unwrap_or(name).as_bytes();
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (digits.len(), digits.to_vec())
        }
        false => (usize::MAX, run.to_vec()),
    };
    stem.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(key).collect()
}
