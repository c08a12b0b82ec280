//! Aseprite files: layers become frames, tags animations, and slices boxes and points.

mod blend;
mod cels;
mod document;
mod layers;
mod tags;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use cartwright_base::{Diagnostic, SourceFile};

use self::cels::Cels;
use self::document::Document;
use super::{Frame, Point, Rect, Source, Timeline, check_frames};
use crate::png_file::check_size;

const MAGIC: [u8; 2] = [0xE0, 0xA5];
const TICKS_PER_SECOND: f64 = 59.7275;

/// Draws the layers in `only`, or else the visible ones, less those in `without`.
pub(super) fn read_aseprite(
    file: &SourceFile,
    only: Option<&[String]>,
    without: &[String],
) -> Result<Timeline, Diagnostic> {
    if file.bytes().get(4..6) != Some(&MAGIC) {
        let remedy = "save it from Aseprite as .aseprite, or give a PNG the extension .png";
        return Err(Diagnostic::error("this is not an Aseprite file").at(file.whole()).help(remedy));
    }
    let document = Document::parse(file.bytes()).ok_or_else(|| damaged(file))?;
    let (width, height, count) =
        (document.header.width.into(), document.header.height.into(), document.frames.len());
    check_size(width, height, || file.whole())?;
    check_frames(count as u64, count as u64 * width * height, || file.whole())?;

    let layers = layers::choose(file, &document, only, without)?;
    let mut cels = Cels::new(file, &document, &layers)?;
    let mut timeline = Timeline::default();
    for number in 0..count {
        let source = Source::Aseprite(file.path().into(), number + 1);
        timeline.frames.push(Frame::new(&cels.flatten(number)?, source));
    }
    let ticks =
        |milliseconds: u16| (f64::from(milliseconds) * TICKS_PER_SECOND / 1000.0).round().max(1.0) as u16;
    timeline.delays = Some(document.frames.iter().map(|frame| ticks(frame.milliseconds)).collect());

    let (mut tags, mut slices) = (Vec::new(), Vec::new());
    for chunk in document.chunks() {
        match chunk {
            Chunk::Tags(chunk) => tags.extend(&chunk.tags),
            Chunk::Slice(slice) => slices.push(slice),
            _ => {}
        }
    }
    timeline.animations = tags::animations(file, tags, &timeline)?;
    apply_slices(file, &slices, &mut timeline)?;
    Ok(timeline)
}

fn damaged(file: &SourceFile) -> Diagnostic {
    Diagnostic::error("this Aseprite file is damaged or cut short")
        .at(file.whole())
        .help("open it in Aseprite and save it again")
}

pub(super) fn is_origin(slice: &str) -> bool {
    ["origin", "pivot"].iter().any(|name| slice.eq_ignore_ascii_case(name))
}

/// A slice is a box, and its pivot a point of the same name. The origin is the slice named `origin` or
/// `pivot`, or else the first pivot.
fn apply_slices(
    file: &SourceFile,
    slices: &[&SliceChunk],
    timeline: &mut Timeline,
) -> Result<(), Diagnostic> {
    const MOST_SLICES: usize = 256;
    if slices.len() > MOST_SLICES {
        let message = format!("{} slices are more than the limit of {MOST_SLICES}", slices.len());
        return Err(Diagnostic::error(message)
            .at(file.whole())
            .help("delete those that the game does not use"));
    }
    let has_pivot = |slice: &&SliceChunk| slice.slice_keys.iter().any(|key| key.pivot.is_some());
    let anchor =
        slices.iter().position(|slice| is_origin(slice.name)).or_else(|| slices.iter().position(has_pivot));
    let mut origins = vec![None; timeline.frames.len()];
    for (n, slice) in slices.iter().enumerate() {
        if slices[..n].iter().any(|earlier| earlier.name == slice.name) {
            let place = file.part(format!("slice \"{}\"", slice.name));
            let problem = Diagnostic::error("two slices have this name").at(place).help("rename one of them");
            timeline.ambiguous_slices.insert(slice.name.to_owned(), problem);
        }
        let mut keys: Vec<_> = slice.slice_keys.iter().collect();
        keys.sort_by_key(|key| key.frame_number);
        for ((number, frame), origin) in (0..).zip(&mut timeline.frames).zip(&mut origins) {
            // A key holds until the next one, and a key of no size hides the slice.
            let key = keys[..keys.partition_point(|key| key.frame_number <= number)].last();
            let Some(key) = key.filter(|key| key.width > 0 && key.height > 0) else { continue };
            let small = |number: i64| i16::try_from(number).map(i32::from).map_err(|_| damaged(file));
            let point = |x: i64, y: i64| {
                Ok::<_, Diagnostic>(Point {
                    x: small(i64::from(key.x) + x)?,
                    y: small(i64::from(key.y) + y)?,
                })
            };
            let (start, end) = (point(0, 0)?, point(key.width.into(), key.height.into())?);
            let pivot = key.pivot.map(|pivot| point(pivot.x.into(), pivot.y.into())).transpose()?;
            if anchor == Some(n) {
                *origin = Some(pivot.unwrap_or(Point { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 }));
            }
            if !is_origin(slice.name) {
                let rect = Rect { left: start.x, top: start.y, right: end.x, bottom: end.y };
                frame.boxes.insert(slice.name.to_owned(), rect);
                frame.points.extend(pivot.map(|pivot| (slice.name.to_owned(), pivot)));
            }
        }
    }
    if let Some(mut origin) = origins.iter().flatten().copied().next() {
        timeline.has_origin = true;
        for (frame, own) in timeline.frames.iter_mut().zip(origins) {
            origin = own.unwrap_or(origin);
            frame.set_origin(origin);
        }
    }
    Ok(())
}
