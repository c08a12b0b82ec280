//! Numbering a game's texts, and making a font of only the glyphs that they use.

mod order;
mod plain;
mod wrap;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::script::{TEXT_FIRST_GLYPH, TEXT_NUMBER};

use self::plain::{is_no_break, plain_form};
use self::wrap::Wrapper;
use crate::World;
use crate::code::{Piece, Setting, Text, Variable};

const MOST_LINES: usize = 256;
const WIDEST_GLYPH: usize = 16;
/// Ten codes stay free for the digits, in case a later text shows a number.
const MOST_GLYPHS: usize = (u8::MAX - TEXT_FIRST_GLYPH) as usize - 10;
/// Missing glyphs whose places are shown. All are named.
const MOST_CITED: usize = 5;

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
    numbers: BTreeMap<Vec<Mark>, usize>,
    /// Each character that the font lacks, where it is first used.
    missing: Vec<(char, Place)>,
    /// Where the game first passes each limit.
    extra_line: Option<Place>,
    extra_glyph: Option<(char, Place)>,
}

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
                &Piece::Character(written) => {
                    let plain = plain_form(written).filter(|plain| {
                        world.glyph(written).is_none()
                            && plain.chars().all(|plain| world.glyph(plain).is_some())
                    });
                    for character in plain.unwrap_or(written.encode_utf8(&mut [0; 4])).chars() {
                        let width = self.width(character, world, place)?;
                        if character == ' ' && !is_no_break(written) {
                            wrapper.space(width);
                        } else {
                            wrapper.word.push((vec![Mark::Glyph(character)], width));
                        }
                    }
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
        let number = *self.numbers.entry(marks).or_insert_with_key(|marks| {
            self.lines.push(marks.clone());
            self.lines.len() - 1
        });
        if number >= MOST_LINES && self.extra_line.is_none() {
            self.extra_line = text.pieces.first().map(|piece| piece.1.clone());
        }
        Ok(Typeset { number: number as u8, tiles })
    }

    fn width(&mut self, character: char, world: &dyn World, place: &Place) -> Result<usize, Diagnostic> {
        if let Some(columns) = self.glyphs.get(&character) {
            return Ok(columns.len());
        }
        let Some(columns) = world.glyph(character) else {
            self.missing.push((character, place.clone()));
            return Ok(self.glyphs.entry(character).or_default().len());
        };
        if !(1..=WIDEST_GLYPH).contains(&columns.len()) {
            let message = format!("the glyph for {} is {} pixels wide", shown(character), columns.len());
            return Err(Diagnostic::error(message).at(place.clone()).help("draw it 1 to 16 pixels wide"));
        }
        if self.glyphs.len() - self.missing.len() >= MOST_GLYPHS && !character.is_ascii_digit() {
            self.extra_glyph.get_or_insert((character, place.clone()));
        }
        Ok(self.glyphs.entry(character).or_insert(columns).len())
    }

    /// What is wrong with the texts as a whole. Each fault is told once, however many texts share it.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        if let [(_, first), others @ ..] = &self.missing[..] {
            let all: Vec<_> = self.missing.iter().map(|&(character, _)| shown(character)).collect();
            let them = if others.is_empty() { "it" } else { "them" };
            let error =
                Diagnostic::error(format!("the font has no glyph for {}", all.join(", "))).at(first.clone());
            let cite = |error: Diagnostic, (character, place): &(char, Place)| {
                error.related(format!("`{character}` is first used here"), place.clone())
            };
            faults.push(others.iter().take(MOST_CITED - 1).fold(error, cite).help(format!(
                "add {them} to the image and the characters of `[font]` in cartwright.toml, or reword the text"
            )));
        }
        if let Some((character, place)) = &self.extra_glyph {
            let message =
                format!("{} is one more than the limit of {MOST_GLYPHS} different glyphs", shown(*character));
            faults.push(Diagnostic::error(message).at(place.clone()).help("use fewer characters"));
        }
        if self.lines.len() > MOST_LINES {
            let message = format!("the game has more than the limit of {MOST_LINES} different texts");
            let error = self.extra_line.iter().cloned().fold(Diagnostic::error(message), Diagnostic::at);
            let error =
                error.note(format!("it has {}, and this is the first past the limit", self.lines.len()));
            faults.push(error.help("join texts with `\\p`, or reuse one"));
        }
        faults
    }

    /// If some text would be slow to open: a typesetter that numbers the same texts in a better order.
    pub fn reordered(&self) -> Option<Self> {
        let lines = order::quick_to_open(&self.lines)?;
        Some(Self { numbers: lines.iter().cloned().zip(0..).collect(), lines, ..Self::default() })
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

fn shown(character: char) -> String {
    format!("`{character}` (U+{:04X})", u32::from(character))
}
