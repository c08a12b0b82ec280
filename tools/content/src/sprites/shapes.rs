//! Shapes: the objects of a frame, less its tiles, so that frames of the same outline share one.

use serde::{Deserialize, Serialize};

pub const PALETTE_BITS: u8 = 7;
pub const MIRRORED: u8 = 0x20;
pub const UPENDED: u8 = 0x40;

/// One 8x16 object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Object {
    pub y: i32,
    pub x: i32,
    /// An index into its sheet's tiles.
    pub tile: usize,
    pub attributes: u8,
}

/// A frame as a step refers to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub shape: usize,
    pub first_tile: usize,
    pub mirrored: bool,
}

#[derive(Default)]
pub struct Shapes(Vec<(Vec<Object>, Vec<u8>)>);

impl Shapes {
    /// `ending` gives the bytes that follow the objects, mirrored or not.
    pub fn add(&mut self, objects: &[Object], ending: &dyn Fn(bool) -> Vec<u8>) -> Drawing {
        let first_tile = objects.iter().map(|object| object.tile).min().unwrap_or(0);
        let shape = |mirrored: bool| {
            let turned = objects.iter().map(|object| Object {
                x: if mirrored { -8 - object.x } else { object.x },
                tile: object.tile - first_tile,
                attributes: object.attributes ^ if mirrored { MIRRORED } else { 0 },
                ..*object
            });
            let mut turned: Vec<_> = turned.collect();
            turned.sort();
            (turned, ending(mirrored))
        };
        let known = [false, true].into_iter().find_map(|mirrored| {
            let wanted = shape(mirrored);
            Some((self.0.iter().position(|other| *other == wanted)?, mirrored))
        });
        let (shape, mirrored) = known.unwrap_or_else(|| {
            self.0.push(shape(false));
            (self.0.len() - 1, false)
        });
        Drawing { shape, first_tile, mirrored }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let encode = |(shape, ending): &(Vec<Object>, Vec<u8>)| {
            let objects = shape
                .iter()
                .flat_map(|object| [object.y as u8, object.x as u8, object.tile as u8, object.attributes]);
            std::iter::once(shape.len() as u8).chain(objects).chain(ending.iter().copied()).collect()
        };
        with_offsets(self.0.iter().map(encode).collect())
    }
}

/// A word for each item, its offset, and then the items. Equal ones are stored once.
pub fn with_offsets(items: Vec<Vec<u8>>) -> Vec<u8> {
    let (mut offsets, mut body) = (Vec::<u16>::new(), Vec::new());
    for (index, item) in items.iter().enumerate() {
        let earlier = items[..index].iter().position(|other| other == item);
        offsets.push(earlier.map_or((2 * items.len() + body.len()) as u16, |earlier| offsets[earlier]));
        body.extend(item.iter().filter(|_| earlier.is_none()));
    }
    offsets.into_iter().flat_map(u16::to_le_bytes).chain(body).collect()
}
