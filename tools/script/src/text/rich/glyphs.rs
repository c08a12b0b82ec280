//! The glyphs that rich text uses, from any of the game's fonts, and the one font that they become.

use std::cmp::Reverse;
use std::collections::HashMap;

use cartwright_base::{Diagnostic, Place};
use cartwright_gfx::Typeface;
use cartwright_interface::text::{GLYPH_GAP_BIT, GLYPH_TALL_BIT, RICH_FIRST_GLYPH};

use crate::Resources;
use crate::text::{missing_glyphs, shown};

const IN_A_LATER_PAGE: usize = u8::MAX as usize;
const MOST_PAGES: usize = 32;
const MOST_GLYPHS: usize = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    id: usize,
    pub width: usize,
    pub is_tall: bool,
}

/// The fonts in which a glyph is looked for, before the main one: one that the text asks for, and the language's.
pub(super) type Choice<'a> = [Option<&'a str>; 2];

pub(super) struct Glyphs<'a> {
    resources: &'a Resources,
    /// The columns of each, and whether it is tall.
    shapes: Vec<(Vec<u16>, bool)>,
    by_shape: HashMap<(Vec<u16>, bool), usize>,
    by_character: HashMap<(Choice<'a>, char), Option<Glyph>>,
    missing: Vec<(char, Place)>,
    /// The engine counts its way to these, so they come first and in this order.
    digits: Vec<Glyph>,
    minus: Option<Glyph>,
    letters: Vec<Glyph>,
}

pub(super) struct Font {
    pub pages: Vec<Vec<u8>>,
    pub first_letter: usize,
    pub letters: usize,
    codes: HashMap<usize, Vec<u8>>,
}

impl Font {
    pub fn code(&self, glyph: Glyph) -> &[u8] {
        &self.codes[&glyph.id]
    }
}

impl<'a> Glyphs<'a> {
    pub fn new(resources: &'a Resources) -> Self {
        let (shapes, by_shape, by_character, missing, digits, letters) = Default::default();
        Self { resources, shapes, by_shape, by_character, missing, digits, minus: None, letters }
    }

    fn typefaces(&self, choice: Choice) -> impl Iterator<Item = &'a Typeface> {
        let resources = self.resources;
        choice.into_iter().flatten().filter_map(|name| resources.fonts.get(name)).chain(&resources.main_font)
    }

    fn intern(&mut self, typeface: &Typeface, character: char) -> Option<Glyph> {
        let shape = (typeface.glyph(character)?, typeface.is_tall());
        let (width, is_tall) = (shape.0.len(), shape.1);
        let id = *self.by_shape.entry(shape).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            self.shapes.len() - 1
        });
        Some(Glyph { id, width, is_tall })
    }

    pub fn find(&mut self, choice: Choice<'a>, character: char) -> Option<Glyph> {
        if let Some(&known) = self.by_character.get(&(choice, character)) {
            return known;
        }
        let typefaces: Vec<_> = self.typefaces(choice).collect();
        let found = typefaces.into_iter().find_map(|typeface| self.intern(typeface, character));
        self.by_character.insert((choice, character), found);
        found
    }

    pub fn note_missing(&mut self, character: char, place: &Place) {
        if self.missing.len() < MOST_GLYPHS && !self.missing.iter().any(|&(known, _)| known == character) {
            self.missing.push((character, place.clone()));
        }
    }

    /// For glyphs that are the same in every text: from the main font or, if that lacks them, from any.
    fn fixed(&mut self, characters: impl IntoIterator<Item = char>, place: &Place) -> Vec<Glyph> {
        let resources = self.resources;
        let find = |character| {
            let mut typefaces = resources.main_font.iter().chain(resources.fonts.values());
            let found = typefaces.find_map(|typeface| self.intern(typeface, character));
            found.or_else(|| {
                self.note_missing(character, place);
                None
            })
        };
        characters.into_iter().filter_map(find).collect()
    }

    pub fn digits(&mut self, place: &Place) -> &[Glyph] {
        if self.digits.is_empty() {
            self.digits = self.fixed('0'..='9', place);
        }
        &self.digits
    }

    pub fn minus(&mut self, place: &Place) -> Option<Glyph> {
        self.minus = self.minus.or_else(|| self.fixed(['-'], place).pop());
        self.minus
    }

    pub fn letters(&mut self, letters: &[char], place: &Place) -> &[Glyph] {
        if self.letters.is_empty() {
            self.letters = self.fixed(letters.iter().copied(), place);
        }
        &self.letters
    }

    pub fn faults(&self) -> Option<Diagnostic> {
        let mut typefaces = self.resources.main_font.iter().chain(self.resources.fonts.values());
        let too_large = typefaces
            .find_map(|font| self.missing.iter().find(|&&(character, _)| font.is_too_large(character)));
        match too_large {
            Some((character, place)) => Some(
                Diagnostic::error(format!(
                    "the font's glyph for {} is larger than 16x16 pixels",
                    shown(*character)
                ))
                .at(place.clone())
                .help("use a smaller font, or reword the text"),
            ),
            None => missing_glyphs(&self.missing),
        }
    }

    /// `used` has each glyph as often as the texts have it.
    pub fn finish(self, used: impl Iterator<Item = Glyph>) -> Result<Font, Diagnostic> {
        let mut uses = vec![0_usize; self.shapes.len()];
        used.for_each(|glyph| uses[glyph.id] += 1);
        let mut order: Vec<_> = self.digits.iter().chain(&self.minus).map(|glyph| glyph.id).collect();
        let first_letter = usize::from(RICH_FIRST_GLYPH) + order.len();
        order.extend(self.letters.iter().map(|glyph| glyph.id));
        order.iter().for_each(|&id| uses[id] = 0);
        // The engine counts from the start of a page to find a glyph, so the commonest come first.
        let mut others: Vec<_> = (0..uses.len()).filter(|&id| uses[id] > 0).collect();
        others.sort_by_key(|&id| Reverse(uses[id]));
        order.extend(others);

        let in_first_page = |pages: usize| 0x100 - usize::from(RICH_FIRST_GLYPH) - (pages - 1);
        let fit = |&pages: &usize| {
            order.len() <= MOST_GLYPHS.min(in_first_page(pages) + (pages - 1) * IN_A_LATER_PAGE)
        };
        let page_count = (1..=MOST_PAGES).find(fit).ok_or_else(|| {
            Diagnostic::error(format!(
                "the texts have {} different glyphs, but the limit is {MOST_GLYPHS}",
                order.len()
            ))
            .help("build one language at a time, with `--language`")
        })?;
        let (first, later) = order.split_at(order.len().min(in_first_page(page_count)));
        let mut font =
            Font { pages: Vec::new(), first_letter, letters: self.letters.len(), codes: HashMap::new() };
        for (page, ids) in std::iter::once(first).chain(later.chunks(IN_A_LATER_PAGE)).enumerate() {
            for (index, &id) in ids.iter().enumerate() {
                font.codes.entry(id).or_insert_with(|| match page {
                    0 => vec![RICH_FIRST_GLYPH + index as u8],
                    _ => vec![(0x100 - page_count + page) as u8, index as u8 + 1],
                });
            }
            font.pages.push(ids.iter().flat_map(|&id| record(&self.shapes[id])).collect());
        }
        Ok(font)
    }
}

fn record((columns, is_tall): &(Vec<u16>, bool)) -> Vec<u8> {
    let (drawn, has_gap) = columns.strip_suffix(&[0]).map_or((&columns[..], false), |drawn| (drawn, true));
    let size = 1 + usize::from(*is_tall);
    let first = (size * drawn.len()) as u8
        | u8::from(has_gap) << GLYPH_GAP_BIT
        | u8::from(*is_tall) << GLYPH_TALL_BIT;
    std::iter::once(first)
        .chain(drawn.iter().flat_map(|column| column.to_le_bytes().into_iter().take(size)))
        .collect()
}
