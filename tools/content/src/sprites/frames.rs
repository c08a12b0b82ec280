//! A sprite's frames as the ROM holds them, drawn again for a preview.

use std::collections::BTreeMap;

use cartwright_gfx::{Flip, Palette, Picture, Point, Tile};

use super::shapes::{MIRRORED, Object, PALETTE_BITS, UPENDED};
use super::sheets::{Baked, BakedSprite};
use crate::outline::palette_from_bytes;
use crate::terrain::TileBytes;

#[derive(Clone, Debug)]
pub struct Frames {
    objects: BTreeMap<usize, Vec<Object>>,
    tiles: Vec<TileBytes>,
    palettes: Vec<[u8; 8]>,
    palette: u8,
}

impl Frames {
    pub(super) fn new(sprite: &BakedSprite, baked: &Baked) -> Self {
        let tiles = baked.sheets.get(sprite.sheet).cloned().unwrap_or_default();
        Self {
            objects: sprite.frames.clone(),
            tiles,
            palettes: if sprite.palettes.is_empty() { &baked.palettes } else { &sprite.palettes }.clone(),
            palette: sprite.palette,
        }
    }

    pub(crate) fn main_colours(&self) -> Option<[u8; 8]> {
        self.palettes.get(usize::from(self.palette)).copied()
    }

    pub(crate) fn has_other_palettes(&self) -> bool {
        self.objects.values().flatten().any(|object| object.attributes & PALETTE_BITS != 0)
    }

    /// In the colours of one palette.
    pub(crate) fn recoloured(&self, palette: [u8; 8]) -> Self {
        Self { palettes: vec![palette], palette: 0, ..self.clone() }
    }

    /// A frame and its top-left corner, measured from the actor's position. `None` if the game never shows it.
    pub fn picture(&self, frame: usize) -> Option<(Picture, Point)> {
        let objects = self.objects.get(&frame)?;
        let (xs, ys) = (objects.iter().map(|object| object.x), objects.iter().map(|object| object.y));
        let corner = Point { x: xs.clone().min()?, y: ys.clone().min()? };
        let mut picture = Picture::new((xs.max()? + 8 - corner.x) as u32, (ys.max()? + 16 - corner.y) as u32);
        for object in objects {
            let palette = self.palettes.get(usize::from((object.attributes ^ self.palette) & PALETTE_BITS));
            let colours = palette.map_or(Palette::GREYS, |&bytes| palette_from_bytes(bytes)).0;
            let drawn = Picture::from_fn(8, 16, |x, y| {
                match Tile(self.tiles[object.tile + y as usize / 8]).get(x, y % 8) {
                    0 => cartwright_gfx::Rgba::CLEAR,
                    number => colours[usize::from(number)],
                }
            });
            let flip = Flip { x: object.attributes & MIRRORED != 0, y: object.attributes & UPENDED != 0 };
            picture.draw(&drawn.flipped(flip), object.x - corner.x, object.y - corner.y, u8::MAX);
        }
        Some((picture, corner))
    }
}
