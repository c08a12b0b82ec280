//! Variable-width fonts from an image and a list of its characters.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::num::NonZeroU8;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, Place, SourceFile};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::picture::{grid, points};
use crate::{Picture, Rgba};

/// Fills the columns of a cell that are no part of its glyph, in fonts that mark their own widths.
const UNUSED: Rgba = Rgba::rgb(255, 0, 255);
const SIDE: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FontOptions {
    /// The image's cells in order. Line breaks are skipped. Without it, Latin-1 from the space on.
    pub characters: Option<String>,
    pub cell: [NonZeroU8; 2],
    /// Blank columns after each glyph.
    pub spacing: u8,
    /// The width of a blank glyph, such as the space.
    pub space: u8,
    /// Every glyph is as wide as its cell.
    pub monospace: bool,
    /// The colour of the letters, for an image with more than two.
    pub ink: Option<Rgba>,
}

impl Default for FontOptions {
    fn default() -> Self {
        let cell = [const { NonZeroU8::new(SIDE as u8).unwrap() }; 2];
        Self { characters: None, cell, spacing: 1, space: 3, monospace: false, ink: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Glyph {
    /// One bit a pixel, the leftmost in bit 7.
    pub rows: [u8; 8],
    /// How far the pen moves, spacing included: 1 to 8 pixels.
    pub width: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    glyphs: BTreeMap<char, Glyph>,
    image: Place,
}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.glyphs.iter().for_each(|(character, glyph)| (character, glyph.width, glyph.rows).hash(state));
    }
}

impl Font {
    /// `place` is where the user gave `options`.
    pub fn from_png(png: &SourceFile, options: &FontOptions, place: &Place) -> Result<Self, Diagnostics> {
        let narrow = |glyph: WideGlyph| Glyph {
            rows: std::array::from_fn(|y| (glyph.rows[y] >> 8) as u8),
            width: glyph.width,
        };
        let glyphs = cut_glyphs(png, options, place, SIDE)?;
        let glyphs = glyphs.into_iter().map(|(character, glyph)| (character, narrow(glyph))).collect();
        Ok(Self { glyphs, image: png.whole() })
    }

    /// The characters of a text as the font knows them: a letter and its accent are one.
    pub fn characters(text: &str) -> impl Iterator<Item = char> {
        text.nfc()
    }

    pub fn glyph(&self, character: char) -> Option<Glyph> {
        self.glyphs.get(&character).copied()
    }

    /// The glyphs that lines of text use, and no others. Each line with a missing glyph is an error.
    pub fn used_by<'a>(
        &self,
        lines: impl IntoIterator<Item = (&'a str, Place)>,
    ) -> Result<BTreeMap<char, Glyph>, Diagnostics> {
        let (mut used, mut problems) = (BTreeMap::new(), Diagnostics::new());
        for (text, place) in lines {
            let mut missing = BTreeSet::new();
            for character in Self::characters(text).filter(|c| !c.is_control()) {
                match self.glyph(character) {
                    Some(glyph) => _ = used.insert(character, glyph),
                    None => _ = missing.insert(format!("`{character}` (U+{:04X})", u32::from(character))),
                }
            }
            if !missing.is_empty() {
                let message = format!("the font has no glyph for {}", Vec::from_iter(missing).join(", "));
                let remedy =
                    format!("draw it in {} and add it to `characters`, or reword the text", self.image);
                problems.push(Diagnostic::error(message).at(place).help(remedy));
            }
        }
        problems.into_result().map(|_| used)
    }
}

/// A [`Glyph`] of up to 16x16 pixels, the leftmost in bit 15.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct WideGlyph {
    pub rows: [u16; 16],
    pub width: u8,
}

/// The glyphs of an image, which may be up to `side` pixels each way.
pub(crate) fn cut_glyphs(
    png: &SourceFile,
    options: &FontOptions,
    place: &Place,
    side: u32,
) -> Result<BTreeMap<char, WideGlyph>, Diagnostics> {
    let picture = Picture::from_png(png)?;
    let picture = picture.map(|colour| colour.solid().filter(|&c| c != UNUSED).unwrap_or(Rgba::CLEAR));
    let [width, height] = options.cell.map(|side| u32::from(side.get()));
    if picture.width() % width != 0 || picture.height() % height != 0 {
        let size = format!("{}x{}", picture.width(), picture.height());
        let message = format!("{size} pixels is not a whole number of {width}x{height} cells");
        return Err(Diagnostic::error(message)
            .at(png.whole())
            .help("correct `cell`, or resize the image")
            .into());
    }
    let count = (picture.width() / width * (picture.height() / height)) as usize;
    let characters: Vec<char> = match &options.characters {
        Some(list) => list.nfc().filter(|c| !matches!(c, '\n' | '\r')).collect(),
        None => (' '..='ÿ').take(count).collect(),
    };
    if characters.len() > count {
        let message = format!("`characters` lists {}, but the image has {count} cells", characters.len());
        return Err(Diagnostic::error(message)
            .at(place.clone())
            .help("list one for each cell, or correct `cell`")
            .into());
    }
    let cells: Vec<_> =
        grid((picture.width(), picture.height()), (width, height)).take(characters.len()).collect();
    let style = Style::of(&picture, &cells, options).map_err(|error| error.at(png.whole()))?;

    let (mut glyphs, mut problems) = (BTreeMap::new(), Diagnostics::new());
    for (character, cell) in characters.into_iter().zip(cells) {
        let fail = |problem: &str| Diagnostic::error(format!("`{character}` {problem}")).at(png.region(cell));
        match style.glyph(&picture, cell, options, side) {
            None => {
                problems.push(fail(&format!("is larger than {side}x{side} pixels")).help("redraw it smaller"))
            }
            // An empty cell is a glyph that has not been drawn, and text that needs it is told so.
            Some(glyph) if glyph.rows == [0; 16] && !character.is_whitespace() => {}
            // Spaces also pad the list where cells are unused.
            Some(_) if character == ' ' && glyphs.contains_key(&' ') => {}
            Some(glyph) if character == ' ' && glyph.rows != [0; 16] => {}
            Some(glyph) => {
                if glyphs.insert(character, glyph).is_some_and(|first| first != glyph) {
                    problems.push(fail("is listed twice, with different glyphs").help("list it once"));
                }
            }
        }
    }
    let space = if options.monospace { width } else { options.space.into() };
    glyphs.entry(' ').or_insert(WideGlyph { rows: [0; 16], width: space.clamp(1, side) as u8 });
    problems.into_result()?;
    Ok(glyphs)
}

/// How an image tells letters from paper.
struct Style {
    ink: Rgba,
    /// Each glyph stands on a block of paper as wide as it is, and the rest of its cell is unused.
    marks_widths: bool,
}

impl Style {
    fn of(picture: &Picture, cells: &[PixelRect], options: &FontOptions) -> Result<Self, Diagnostic> {
        let mut counts = BTreeMap::<Rgba, usize>::new();
        for (x, y) in cells.iter().flat_map(|&cell| points(cell)) {
            *counts.entry(picture.get(x, y)).or_default() += 1;
        }
        let has_clear = counts.remove(&Rgba::CLEAR).is_some();
        let whole_columns =
            |&cell: &PixelRect| points(cell).all(|(x, y)| picture.get(x, y).a == picture.get(x, cell.y).a);
        let marks_widths = has_clear && counts.len() > 1 && cells.iter().all(whole_columns);
        let colours: Vec<Rgba> = counts.keys().copied().collect();
        let ink = match (options.ink, &colours[..]) {
            (Some(ink), _) if colours.contains(&ink) => ink,
            (None, &[ink]) if has_clear => ink,
            (None, &[a, b]) if marks_widths || !has_clear => {
                std::cmp::min_by_key(a, b, |colour| counts[colour])
            }
            _ => {
                let shown: Vec<_> = colours.iter().take(8).map(Rgba::to_string).collect();
                return Err(Diagnostic::error("cannot tell which colour of this font is the letters")
                    .note(format!("its colours include {}", shown.join(" ")))
                    .help("draw in one colour on another, or set `ink` to one of them"));
            }
        };
        Ok(Self { ink, marks_widths })
    }

    /// `None` if it is too large.
    fn glyph(
        &self,
        picture: &Picture,
        cell: PixelRect,
        options: &FontOptions,
        side: u32,
    ) -> Option<WideGlyph> {
        let cell = picture.crop(cell);
        let inked = cell.map(|colour| if colour == self.ink { colour } else { Rgba::CLEAR }).bounds();
        let (left, width) = match (cell.bounds(), inked) {
            _ if options.monospace => (0, cell.width()),
            (Some(paper), _) if self.marks_widths => (paper.x, paper.width),
            (_, Some(ink)) => (ink.x, ink.width + u32::from(options.spacing)),
            (_, None) => (0, options.space.into()),
        };
        if inked.is_some_and(|ink| ink.x + ink.width - left > side || ink.y + ink.height > side) {
            return None;
        }
        let row = |y: usize| {
            (0..side)
                .fold(0, |bits, x| bits | u16::from(cell.get(left + x, y as u32) == self.ink) << (15 - x))
        };
        Some(WideGlyph { rows: std::array::from_fn(row), width: width.clamp(1, side) as u8 })
    }
}
