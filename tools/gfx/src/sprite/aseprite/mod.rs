//! Aseprite files: layers become frames, tags animations, and slices boxes and points.

mod cels;
mod layers;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::slice::SliceChunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use cartwright_base::{Diagnostic, SourceFile};

use self::cels::Cels;
use super::{Animation, DEFAULT_DELAY, Frame, Point, Rect, Source, Timeline, check_frames};
use crate::png_file::check_size;

const MAGIC: [u8; 2] = [0xE0, 0xA5];
const TICKS_PER_SECOND: f64 = 59.7275;
const MOST_STEPS: usize = 65_535;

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
    let document = parse_raw_file(file.bytes()).ok();
    let document = document.filter(|document| document.frames.len() == usize::from(document.header.frames));
    let document = document.ok_or_else(|| damaged(file))?;
    let (width, height, count) =
        (document.header.width.into(), document.header.height.into(), document.frames.len());
    check_size(width, height, || file.whole())?;
    check_frames(count as u64, count as u64 * width * height, || file.whole())?;

    let layers = layers::choose(file, &document, only, without)?;
    let mut cels = Cels::new(file, &document)?;
    let mut timeline = Timeline::default();
    for number in 0..count {
        let source = Source::Aseprite(file.path().into(), number + 1);
        timeline.frames.push(Frame::new(&cels.flatten(number, &layers)?, source));
    }
    let ticks =
        |milliseconds: u16| (f64::from(milliseconds) * TICKS_PER_SECOND / 1000.0).round().max(1.0) as u16;
    timeline.delays = Some(document.frames.iter().map(|frame| ticks(frame.duration)).collect());

    for chunk in chunks(&document) {
        let Chunk::Tags(tags) = chunk else { continue };
        for tag in &tags.tags {
            timeline.animations.push(animation(file, tag, &timeline)?);
        }
    }
    let slices = chunks(&document)
        .filter_map(|chunk| if let Chunk::Slice(slice) = chunk { Some(slice) } else { None });
    apply_slices(file, &slices.collect::<Vec<_>>(), &mut timeline)?;
    Ok(timeline)
}

fn chunks<'a>(document: &'a RawFile<'a>) -> impl Iterator<Item = &'a Chunk<'a>> {
    document.frames.iter().flat_map(|frame| &frame.chunks)
}

fn damaged(file: &SourceFile) -> Diagnostic {
    Diagnostic::error("this Aseprite file is damaged or cut short, or has a palette of over 256 colours")
        .at(file.whole())
        .help("open it in Aseprite and save it again")
}

/// A tag with a repeat count plays that many passes and stops. Each way of a ping-pong is one pass.
fn animation(file: &SourceFile, tag: &Tag, timeline: &Timeline) -> Result<Animation, Diagnostic> {
    let fail = |problem: &str| Diagnostic::error(problem).at(file.part(format!("tag \"{}\"", tag.name)));
    if timeline.animations.iter().any(|animation| animation.name == tag.name) {
        return Err(fail("two tags have this name").help("rename one of them"));
    }
    let mut pass: Vec<_> =
        tag.frames.clone().map(usize::from).take_while(|&n| n < timeline.frames.len()).collect();
    if pass.is_empty() {
        return Err(fail("this tag lies past the last frame").help("delete it"));
    }
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(tag.animation_direction, PingPong | PingPongReverse) && pass.len() > 1;
    let loops = tag.animation_repeat == 0;
    let passes = if loops { 1 + usize::from(bounces) } else { tag.animation_repeat.into() };
    if passes * pass.len() > MOST_STEPS {
        return Err(
            fail(&format!("this tag repeats for more than {MOST_STEPS} steps")).help("let it loop instead")
        );
    }
    let mut frames = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(bounces)..]);
    }
    if loops && bounces {
        frames.pop();
    }
    let steps = frames.into_iter().map(|frame| timeline.step(frame, DEFAULT_DELAY)).collect();
    Ok(Animation { name: tag.name.to_owned(), steps, loops })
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
    let is_origin =
        |slice: &SliceChunk| ["origin", "pivot"].iter().any(|name| slice.name.eq_ignore_ascii_case(name));
    let has_pivot = |slice: &&SliceChunk| slice.slice_keys.iter().any(|key| key.pivot.is_some());
    let anchor =
        slices.iter().position(|slice| is_origin(slice)).or_else(|| slices.iter().position(has_pivot));
    let mut origins = vec![None; timeline.frames.len()];
    for (n, slice) in slices.iter().enumerate() {
        if slices[..n].iter().any(|earlier| earlier.name == slice.name) {
            let place = file.part(format!("slice \"{}\"", slice.name));
            return Err(Diagnostic::error("two slices have this name").at(place).help("rename one of them"));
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
            if !is_origin(slice) {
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
