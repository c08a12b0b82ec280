//! Things that are put on a map, and how a stack of them becomes one metatile.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, PixelRect, Place, SourceFile};
use cartwright_gfx::Picture;

use crate::collision::{CollisionGrid, EMPTY, quarters};
use crate::cover::{Cover, covering_quarters};
use crate::{Frame, METATILE_SIDE, Metatile};

const MOST_FRAMES: usize = 64;

/// A flip or quarter turn. The diagonal flip is done first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Orientation {
    pub diagonal: bool,
    pub x: bool,
    pub y: bool,
}

impl Orientation {
    pub fn clockwise(quarters: u32) -> Self {
        Self { diagonal: quarters % 2 == 1, x: matches!(quarters, 1 | 2), y: quarters >= 2 }
    }

    pub fn size(self, (width, height): (u32, u32)) -> (u32, u32) {
        if self.diagonal { (height, width) } else { (width, height) }
    }

    /// Where a point of the result, which has this size, was before the turn.
    pub fn source(self, (x, y): (u32, u32), (width, height): (u32, u32)) -> (u32, u32) {
        self.size((if self.x { width - 1 - x } else { x }, if self.y { height - 1 - y } else { y }))
    }

    pub fn apply(self, picture: Picture) -> Picture {
        if self == Self::default() {
            return picture;
        }
        let size = self.size((picture.width(), picture.height()));
        Picture::from_fn(size.0, size.1, |x, y| {
            let (x, y) = self.source((x, y), size);
            picture.get(x, y)
        })
    }
}

/// A tile, an image or a patch of collision, ready to be placed: already turned, scaled and faded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamp {
    pub size: (u32, u32),
    /// None if it is not drawn, and one if it is still.
    pub frames: Vec<Frame>,
    pub hits: Option<CollisionGrid>,
    pub cover: Cover,
    pub properties: BTreeMap<String, String>,
    /// The image that it was cut from unchanged, and where.
    pub source: Option<(SourceFile, u32, u32)>,
    /// The image that its collision is drawn in, and the side of the square that each pixel there stands for.
    pub hits_source: Option<(SourceFile, u32)>,
}

impl Stamp {
    pub fn still(picture: Picture) -> Self {
        let size = (picture.width(), picture.height());
        Self { size, frames: vec![Frame { picture, milliseconds: 0 }], ..Self::default() }
    }

    fn period(&self) -> u64 {
        self.frames.iter().map(|frame| u64::from(frame.milliseconds)).sum()
    }

    fn picture_at(&self, time: u64) -> Option<&Picture> {
        let mut left = time.checked_rem(self.period()).unwrap_or(0);
        let current = self
            .frames
            .iter()
            .find(|frame| left.checked_sub(frame.milliseconds.into()).map(|rest| left = rest).is_none());
        current.or(self.frames.first()).map(|frame| &frame.picture)
    }
}

/// A stamp, and its top-left corner measured from that of a metatile.
pub(crate) type Piece<'a> = (&'a Stamp, i32, i32);

/// Flattens pieces, lowest first. Also says whether collision had to be rounded to whole quarters.
/// `in_map` is the size of the part of the metatile that is inside the map. The rest continues that part's edges.
pub(crate) fn flatten(
    pieces: &[Piece],
    in_map: (u32, u32),
    used_at: Place,
) -> Result<(Metatile, bool), Diagnostic> {
    let draw = |time| {
        let mut picture = Picture::new(METATILE_SIDE, METATILE_SIDE);
        for &(stamp, x, y) in pieces {
            stamp.picture_at(time).inspect(|top| picture.draw(top, x, y, u8::MAX));
        }
        if in_map == (METATILE_SIDE, METATILE_SIDE) {
            return picture;
        }
        Picture::from_fn(METATILE_SIDE, METATILE_SIDE, |x, y| {
            picture.get(x.min(in_map.0 - 1), y.min(in_map.1 - 1))
        })
    };
    let times = changes(pieces).ok_or_else(|| {
        Diagnostic::error(format!("the animation of this metatile takes more than {MOST_FRAMES} frames"))
            .at(used_at.clone())
            .help("use fewer frames, and give tiles that share a metatile the same timing")
    })?;
    let mut frames: Vec<Frame> = Vec::new();
    for pair in times.windows(2) {
        let (picture, milliseconds) = (draw(pair[0]), (pair[1] - pair[0]) as u32);
        match frames.last_mut().filter(|last| last.picture == picture) {
            Some(last) => last.milliseconds = last.milliseconds.saturating_add(milliseconds),
            None => frames.push(Frame { picture, milliseconds }),
        }
    }
    if frames.len() == 1 {
        frames.clear();
    }
    let (collision, is_rounded) = collide(pieces, in_map);
    let properties = pieces.iter().flat_map(|(stamp, ..)| stamp.properties.clone()).collect();
    let collision_place = collision_pixels(pieces).unwrap_or_else(|| used_at.clone());
    let place = source_pixels(pieces).unwrap_or(used_at);
    let covers = covering_quarters(pieces);
    Ok((
        Metatile { picture: draw(0), collision, covers, frames, properties, place, collision_place },
        is_rounded,
    ))
}

/// Every time at which a piece changes, from 0 until they all start over together.
fn changes(pieces: &[Piece]) -> Option<Vec<u64>> {
    let animated = || pieces.iter().map(|&(stamp, ..)| stamp).filter(|stamp| stamp.period() > 0);
    let common_period = animated().try_fold(1, |common: u64, stamp| {
        let mut multiples = (1..=MOST_FRAMES as u64).map_while(|times| common.checked_mul(times));
        if common == 1 { Some(stamp.period()) } else { multiples.find(|time| time % stamp.period() == 0) }
    })?;
    let mut times = BTreeSet::from([0]);
    for stamp in animated() {
        let mut time = 0;
        for frame in stamp.frames.iter().cycle() {
            time += u64::from(frame.milliseconds);
            times.insert(time);
            if times.len() > MOST_FRAMES + 1 {
                return None;
            } else if time >= common_period {
                break;
            }
        }
    }
    Some(times.into_iter().collect())
}

fn collide(pieces: &[Piece], in_map: (u32, u32)) -> ([u8; 4], bool) {
    let mut pixels = [[EMPTY; 16]; 16];
    for &(stamp, left, top) in pieces {
        let Some(hits) = &stamp.hits else { continue };
        let covered = |start: i32, length: u32| start.max(0)..start.saturating_add_unsigned(length).min(16);
        for y in covered(top, stamp.size.1) {
            for x in covered(left, stamp.size.0) {
                let below = &mut pixels[y as usize][x as usize];
                *below = hits.sample(((x - left) as u32, (y - top) as u32), stamp.size).unwrap_or(*below);
            }
        }
    }
    let (right, bottom) = (in_map.0 as usize - 1, in_map.1 as usize - 1);
    quarters(&std::array::from_fn(|y| std::array::from_fn(|x| pixels[y.min(bottom)][x.min(right)])))
}

fn source_pixels(pieces: &[Piece]) -> Option<Place> {
    let mut drawn = pieces.iter().filter(|(stamp, ..)| !stamp.frames.is_empty());
    let &(stamp, x, y) = drawn.next().filter(|_| drawn.next().is_none())?;
    let (file, left, top) = stamp.source.as_ref()?;
    let shown = shown_part((stamp, x, y))?;
    Some(file.region(PixelRect { x: left + shown.x, y: top + shown.y, ..shown }))
}

fn collision_pixels(pieces: &[Piece]) -> Option<Place> {
    let &piece = pieces.iter().rfind(|(stamp, ..)| stamp.hits.is_some())?;
    let (file, scale) = piece.0.hits_source.as_ref()?;
    let shown = shown_part(piece)?;
    let (x, y) = (shown.x / scale, shown.y / scale);
    let (right, bottom) =
        ((shown.x + shown.width).div_ceil(*scale), (shown.y + shown.height).div_ceil(*scale));
    Some(file.region(PixelRect { x, y, width: right - x, height: bottom - y }))
}

/// The part of a stamp that is in the metatile, if the stamp covers the metatile's top-left corner.
fn shown_part((stamp, x, y): Piece) -> Option<PixelRect> {
    let (x, y) = (u32::try_from(-x).ok()?, u32::try_from(-y).ok()?);
    let (width, height) = ((stamp.size.0 - x).min(METATILE_SIDE), (stamp.size.1 - y).min(METATILE_SIDE));
    Some(PixelRect { x, y, width, height })
}
