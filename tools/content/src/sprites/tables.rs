//! The sprites' animations and shapes, as the engine reads them.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::mapper::LARGEST_MAPPED_ASSET;

use super::boxes::Boxes;
use super::poses::PoseTable;
use super::shapes::{Drawing, Object, Shapes, with_offsets};
use super::{steps, streams};

/// A step names its shape with a byte.
const MOST_SHAPES: usize = 256;

pub enum Tables {
    Whole {
        sprites: Vec<u8>,
        shapes: Vec<u8>,
    },
    /// Each page has `1 << bits` sprites and their shapes, so that drawing an actor needs one bank.
    Paged {
        pages: Vec<Vec<u8>>,
        bits: u32,
    },
}

/// A sprite that is in the ROM.
pub struct Shown<'a> {
    pub name: &'a (String, Place),
    pub table: &'a PoseTable,
    pub frames: &'a BTreeMap<usize, Vec<Object>>,
    /// XORed into its objects' attributes.
    pub palette: u8,
    /// Of its sheet.
    pub first_tile: usize,
    pub is_streamed: bool,
    /// `None` in a game that does not use them.
    pub boxes: Option<&'a Boxes>,
}

impl Shown<'_> {
    fn encode(&self, shapes: &mut Shapes) -> Vec<u8> {
        let draw = |(number, (&frame, objects)): (usize, (&usize, &Vec<Object>))| {
            let coloured =
                |object: &Object| Object { attributes: object.attributes ^ self.palette, ..*object };
            let objects: Vec<_> = objects.iter().map(coloured).collect();
            let boxes = |mirrored| self.boxes.map(|boxes| boxes.encode(frame, mirrored)).unwrap_or_default();
            if self.is_streamed {
                // No pair starts at an odd tile, so the engine takes that for the number of a frame.
                return (
                    frame,
                    Drawing {
                        first_tile: 2 * number + 1,
                        ..shapes.add(&streams::as_loaded(&objects), &boxes)
                    },
                );
            }
            let drawing = shapes.add(&objects, &boxes);
            (frame, Drawing { first_tile: drawing.first_tile + self.first_tile, ..drawing })
        };
        steps::encode(self.table, &self.frames.iter().enumerate().map(draw).collect())
    }

    /// Its first frame, if that is one object that stays in VRAM.
    pub fn lone_object(&self) -> Option<Object> {
        let frame = self.table.poses.first()?.first()?.steps.first()?.frame;
        let &[object] = self.frames.get(&frame).filter(|_| !self.is_streamed)?.as_slice() else {
            return None;
        };
        Some(Object {
            tile: object.tile + self.first_tile,
            attributes: object.attributes ^ self.palette,
            ..object
        })
    }

    /// The bytes of its animations.
    pub fn size(&self) -> usize {
        self.encode(&mut Shapes::default()).len()
    }
}

impl Tables {
    pub fn whole(sprites: &[Shown]) -> Result<Self, Diagnostic> {
        let [sprites, shapes] = encode(sprites).map_err(|(name, place)| {
            let limit = format!("the limit of {MOST_SHAPES} arrangements of objects");
            Diagnostic::error(format!("the sprite `{name}` takes the game past {limit}"))
                .at(place.clone())
                .help("use fewer frames, or more of the same outline")
                .help("or set `size = \"64K\"` under `[cartridge]`: a larger cartridge has no such limit")
        })?;
        Ok(Self::Whole { sprites, shapes })
    }

    /// In the fewest pages.
    pub fn paged(sprites: &[Shown]) -> Self {
        let page = |sprites: &[Shown]| {
            let [sprites, shapes] = encode(sprites).ok()?;
            let bytes = [&(sprites.len() as u16).to_le_bytes()[..], &sprites, &shapes].concat();
            (bytes.len() <= LARGEST_MAPPED_ASSET).then_some(bytes)
        };
        let in_pages = |bits: u32| {
            let chunks = sprites.chunks(1 << bits).chain(sprites.is_empty().then_some(sprites));
            Some(Self::Paged { pages: chunks.map(page).collect::<Option<_>>()?, bits })
        };
        (0..=u8::BITS).rev().find_map(in_pages).expect("the limits on one sprite keep it within a page")
    }
}

/// The sprites and the shapes, or the sprite with which there are too many shapes.
fn encode<'a>(sprites: &[Shown<'a>]) -> Result<[Vec<u8>; 2], &'a (String, Place)> {
    let mut shapes = Shapes::default();
    let entry = |sprite: &Shown<'a>| {
        let entry = sprite.encode(&mut shapes);
        if shapes.len() > MOST_SHAPES { Err(sprite.name) } else { Ok(entry) }
    };
    let entries = sprites.iter().map(entry).collect::<Result<_, _>>()?;
    Ok([with_offsets(entries), shapes.to_bytes()])
}
