//! Wrapping text, and making a font of only the glyphs that it uses.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::script::{TEXT_FIRST_GLYPH, TEXT_NEW_LINE, TEXT_NEW_PAGE, TEXT_NUMBER};

use crate::World;
use crate::code::{Piece, Setting, Text, Variable};

const BOX_PIXELS: usize = 144;
const MOST_LINES: usize = 256;
const WIDEST_GLYPH: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Glyph(char),
    Code(u8),
}

/// A text that has been given its number.
pub(crate) struct Typeset {
    pub number: u8,
    /// The tiles of its last page.
    pub tiles: usize,
}

#[derive(Default)]
pub(crate) struct Typesetter {
    glyphs: BTreeMap<char, Vec<u8>>,
    shows_numbers: bool,
    lines: Vec<Vec<Mark>>,
}

/// Part of a word: a glyph or a number, with its width in pixels.
type Unit = (Vec<Mark>, usize);

impl Typesetter {
    pub fn add(
        &mut self,
        text: &Text,
        world: &dyn World,
        address: &dyn Fn(&Variable) -> Result<u8, Diagnostic>,
    ) -> Result<Typeset, Diagnostic> {
        let mut wrapper = Wrapper::new(text.setting);
        for (piece, place) in &text.pieces {
            match piece {
                Piece::Character(' ') => wrapper.space(self.width(' ', world, place)?),
                Piece::Character(glyph) => {
                    wrapper.word.push((vec![Mark::Glyph(*glyph)], self.width(*glyph, world, place)?))
                }
                Piece::NewLine => wrapper.force_break(false),
                Piece::NewPage => wrapper.force_break(true),
                Piece::Number(variable) => {
                    self.shows_numbers = true;
                    let widest = ('0'..='9').try_fold(0, |widest, digit| {
                        self.width(digit, world, place).map(|width| width.max(widest))
                    })?;
                    wrapper
                        .word
                        .push((vec![Mark::Code(TEXT_NUMBER), Mark::Code(address(variable)?)], 3 * widest));
                }
            }
        }
        wrapper.place_word();
        let tiles = wrapper.page_tiles + wrapper.used.div_ceil(8);
        let refuse = |message: &str, help: &str| {
            let error = Diagnostic::error(message).help(help);
            Err(text.pieces.first().into_iter().fold(error, |error, piece| error.at(piece.1.clone())))
        };
        let mut marks = wrapper.marks;
        match text.setting {
            Setting::Option if wrapper.pages > 1 => {
                return refuse("this option is wider than the menu's 136 pixels", "shorten it to one line");
            }
            // A bubble is as wide as its widest line, and says so before its first glyph.
            Setting::Bubble => marks.insert(0, Mark::Code(wrapper.widest.div_ceil(8).max(1) as u8)),
            _ => {}
        }
        let number = self.lines.iter().position(|line| *line == marks).unwrap_or_else(|| {
            self.lines.push(marks);
            self.lines.len() - 1
        });
        if number >= MOST_LINES {
            self.lines.pop();
            return refuse(
                "the game has more than the limit of 256 different texts",
                "join texts with `\\p`, or reuse one",
            );
        }
        Ok(Typeset { number: number as u8, tiles })
    }

    fn width(&mut self, character: char, world: &dyn World, place: &Place) -> Result<usize, Diagnostic> {
        if let Some(columns) = self.glyphs.get(&character) {
            return Ok(columns.len());
        }
        let shown = format!("`{character}` (U+{:04X})", u32::from(character));
        let refuse = |message: String, help: &str| Diagnostic::error(message).at(place.clone()).help(help);
        let Some(columns) = world.glyph(character) else {
            let help =
                "add it to the image and the characters of `[font]` in cartwright.toml, or reword the text";
            return Err(refuse(format!("the font has no glyph for {shown}"), help));
        };
        if !(1..=WIDEST_GLYPH).contains(&columns.len()) {
            return Err(refuse(
                format!("the glyph for {shown} is {} pixels wide", columns.len()),
                "draw it 1 to 16 pixels wide",
            ));
        }
        // Ten codes stay free for the digits, in case a later text shows a number.
        if self.glyphs.len() >= usize::from(u8::MAX - TEXT_FIRST_GLYPH) - 10 && !character.is_ascii_digit() {
            return Err(refuse(
                format!("{shown} is one more than the limit of 241 different glyphs"),
                "use fewer characters",
            ));
        }
        Ok(self.glyphs.entry(character).or_insert(columns).len())
    }

    /// The lines, each ended by a zero, and the font.
    pub fn finish(self) -> (Vec<u8>, Vec<u8>) {
        let mut uses: BTreeMap<Mark, usize> = BTreeMap::new();
        self.lines.iter().flatten().for_each(|&mark| *uses.entry(mark).or_default() += 1);
        // The engine counts from the first glyph to find one, so the commonest come first, after the digits.
        let mut order: Vec<char> = self.glyphs.keys().copied().collect();
        order.sort_by_key(|&glyph| match self.shows_numbers && glyph.is_ascii_digit() {
            true => Reverse(usize::MAX),
            false => Reverse(uses.get(&Mark::Glyph(glyph)).copied().unwrap_or(0)),
        });
        let codes: BTreeMap<char, u8> = order.iter().copied().zip(TEXT_FIRST_GLYPH..=u8::MAX).collect();
        let encode = |mark: &Mark| match mark {
            Mark::Glyph(glyph) => codes[glyph],
            Mark::Code(code) => *code,
        };
        let lines = self.lines.iter().flat_map(|line| line.iter().map(encode).chain([0])).collect();
        let font = order.iter().map(|glyph| &self.glyphs[glyph]).flat_map(|columns| {
            std::iter::once(columns.len() as u8).chain(columns[..columns.len() - 1].iter().copied())
        });
        (lines, font.collect())
    }
}

struct Wrapper {
    line_pixels: usize,
    page_lines: usize,
    marks: Vec<Mark>,
    word: Vec<Unit>,
    /// Spaces before `word`, dropped if it starts a new line.
    spaces: Vec<Unit>,
    used: usize,
    widest: usize,
    line: usize,
    pages: usize,
    /// Taken by this page's finished lines.
    page_tiles: usize,
}

impl Wrapper {
    fn new(setting: Setting) -> Self {
        let (line_pixels, page_lines) = match setting {
            Setting::Box | Setting::Prompt => (BOX_PIXELS, 2),
            // A bubble may start part of the way into a tile at the screen's edge.
            Setting::Bubble => (BOX_PIXELS - 8, 1),
            // The cursor takes the first tile.
            Setting::Option => (BOX_PIXELS - 8, 1),
        };
        let (marks, word, spaces) = Default::default();
        Self {
            line_pixels,
            page_lines,
            marks,
            word,
            spaces,
            used: 0,
            widest: 0,
            line: 0,
            pages: 1,
            page_tiles: 0,
        }
    }

    fn space(&mut self, width: usize) {
        self.place_word();
        self.spaces.push((vec![Mark::Glyph(' ')], width));
    }

    fn force_break(&mut self, page: bool) {
        self.place_word();
        self.break_line(page);
    }

    fn break_line(&mut self, page: bool) {
        self.spaces.clear();
        if page || self.line + 1 == self.page_lines {
            self.marks.push(Mark::Code(TEXT_NEW_PAGE));
            (self.line, self.page_tiles, self.pages) = (0, 0, self.pages + 1);
        } else {
            self.marks.push(Mark::Code(TEXT_NEW_LINE));
            (self.line, self.page_tiles) = (self.line + 1, self.page_tiles + self.used.div_ceil(8));
        }
        self.used = 0;
    }

    /// A word longer than a line, as in scripts written without spaces, is broken where the line ends.
    fn place_word(&mut self) {
        let word = std::mem::take(&mut self.word);
        if word.is_empty() {
            return;
        }
        let width = |units: &[Unit]| units.iter().map(|unit| unit.1).sum::<usize>();
        if self.used > 0 && self.used + width(&self.spaces) + width(&word) > self.line_pixels {
            self.break_line(false);
        }
        for (marks, width) in std::mem::take(&mut self.spaces).into_iter().chain(word) {
            if self.used + width > self.line_pixels {
                self.break_line(false);
            }
            self.marks.extend(marks);
            self.used += width;
            self.widest = self.widest.max(self.used);
        }
    }
}
