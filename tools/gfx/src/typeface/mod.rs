//! Fonts with glyphs of up to 16x16 pixels, as the columns that the engine draws.

mod bdf;
mod charset;
mod line;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use cartwright_base::{Diagnostics, Place, SourceFile};
use serde::{Deserialize, Serialize};

use crate::FontOptions;
use crate::font::{WideGlyph, cut_glyphs};

const SHORT_SIDE: u32 = 8;
const SIDE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Typeface {
    /// Each character in order, with its start in `columns` and its width. Flat, so that a large font copies quickly.
    glyphs: Vec<(char, u32, u8)>,
    columns: Vec<u16>,
    too_large: BTreeSet<char>,
    is_tall: bool,
    digest: u64,
}

impl Hash for Typeface {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Typeface {
    /// Glyphs that do not fit 16x16 pixels, on the baseline that all share, are left out.
    pub fn from_bdf(file: &SourceFile) -> Result<Self, Diagnostics> {
        Ok(line::arrange(bdf::read(file)?))
    }

    /// As [`Font::from_png`](crate::Font::from_png), but with glyphs of up to 16x16 pixels.
    pub fn from_png(png: &SourceFile, options: &FontOptions, place: &Place) -> Result<Self, Diagnostics> {
        // A font that fits 8x8 has its spacing cut off at 8 pixels, and released games are laid out by that.
        let glyphs =
            cut_glyphs(png, options, place, SHORT_SIDE).or_else(|_| cut_glyphs(png, options, place, SIDE))?;
        let is_tall =
            glyphs.values().any(|glyph| glyph.rows[SHORT_SIDE as usize..].iter().any(|&row| row != 0));
        Ok(Self::new(&glyphs, BTreeSet::new(), is_tall))
    }

    fn new(drawn: &BTreeMap<char, WideGlyph>, too_large: BTreeSet<char>, is_tall: bool) -> Self {
        let (mut glyphs, mut columns) = (Vec::new(), Vec::<u16>::new());
        for (&character, glyph) in drawn {
            let start = columns.len();
            let column = |x: u8| {
                let mask = 0x8000u16.unbounded_shr(x.into());
                glyph.rows.iter().rfold(0, |bits, row| bits << 1 | u16::from(row & mask != 0))
            };
            columns.extend((0..glyph.width).map(column));
            columns.extend((columns.last() != Some(&0)).then_some(0));
            glyphs.push((character, start as u32, (columns.len() - start) as u8));
        }
        let mut hasher = DefaultHasher::new();
        (&glyphs, &columns, &too_large, is_tall).hash(&mut hasher);
        Self { glyphs, columns, too_large, is_tall, digest: hasher.finish() }
    }

    /// A word for each of the 1 to 17 columns that the pen advances by, with the top pixel in bit 0.
    /// The last is always blank, since it is not drawn. Only a tall font uses the high byte.
    pub fn glyph(&self, character: char) -> Option<Vec<u16>> {
        let (_, start, width) =
            self.glyphs[self.glyphs.binary_search_by_key(&character, |glyph| glyph.0).ok()?];
        Some(self.columns.get(start as usize..)?.get(..width.into())?.to_vec())
    }

    /// Whether the file has this character, but it was left out for its size.
    pub fn is_too_large(&self, character: char) -> bool {
        self.too_large.contains(&character)
    }

    /// Whether the font has more than 8 rows.
    pub fn is_tall(&self) -> bool {
        self.is_tall
    }
}
