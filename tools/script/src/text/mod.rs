//! Numbering a game's texts, and making a font of only the glyphs that they use.

mod order;
mod pages;
mod plain;
mod rich;
mod wrap;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::script::{TEXT_FIRST_GLYPH, TEXT_NUMBER};

use self::pages::{LONGEST_LINE, MOST_LINES, MOST_PAGES};
use self::plain::{is_no_break, plain_form};
pub(crate) use self::rich::{RichTexts, RichTypesetter, SetInsert};
pub(crate) use self::wrap::PAGE_TILES;
use self::wrap::Wrapper;
use crate::code::{Insert, Piece, Quote, Setting, Text, Value, Variable};
use crate::{Scale, World};

const WIDEST_GLYPH: usize = 16;
/// Ten codes stay free for the digits, in case a later text shows a number.
const MOST_GLYPHS: usize = (u8::MAX - TEXT_FIRST_GLYPH) as usize - 10;
/// Missing glyphs whose places are shown.
const MOST_CITED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mark {
    Glyph(char),
    Code(u8),
}

type Line = Vec<Mark>;

/// A text that has been given its number.
pub(crate) struct Typeset {
    /// Its page, and its place in that.
    pub number: u16,
    /// The tiles of its last page.
    pub tiles: usize,
}

#[derive(Default)]
pub(crate) struct Typesetter {
    glyphs: BTreeMap<char, Vec<u8>>,
    shows_numbers: bool,
    /// Each with the place that first has it.
    lines: Vec<(Line, Option<Place>)>,
    numbers: HashMap<Line, usize>,
    /// The lines in their last order, if that is not the order above.
    pages: Option<Vec<Vec<Line>>>,
    /// Each character that the font lacks, where it is first used.
    missing: Vec<(char, Place)>,
    /// Where the game first passes the limit.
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
        for (piece, Quote { values, place, .. }) in text.pieces() {
            match (piece, if let Piece::Value(key) = piece { values.get(key) } else { None }) {
                (&Piece::Character(written), _) => self.add_character(written, &mut wrapper, world, place)?,
                (Piece::NewLine, _) => wrapper.force_break(false),
                (Piece::NewPage, _) => wrapper.force_break(true),
                (_, Some(Insert::Constant(digits))) => {
                    digits
                        .chars()
                        .try_for_each(|digit| self.add_character(digit, &mut wrapper, world, place))?;
                }
                (_, Some(Insert::Number(Value::Variable(variable), _))) => {
                    self.shows_numbers = true;
                    let widest = ('0'..='9').try_fold(0, |widest, digit| {
                        self.width(digit, world, place).map(|width| width.max(widest))
                    })?;
                    wrapper
                        .word
                        .push((vec![Mark::Code(TEXT_NUMBER), Mark::Code(address(variable)?)], 3 * widest));
                }
                _ => unreachable!("a text with anything else is not plain"),
            }
        }
        wrapper.place_word();
        let tiles = wrapper.page_tiles + wrapper.used.div_ceil(8);
        let refuse = |message: &str, help: &str| {
            let error = Diagnostic::error(message).help(help);
            Err(text.place().cloned().into_iter().fold(error, Diagnostic::at))
        };
        let mut marks = wrapper.marks;
        match text.setting {
            Setting::Option if wrapper.pages > 1 => {
                return refuse("this option does not fit one line of 136 pixels", "shorten it to one line");
            }
            // A bubble is as wide as its widest line, and says so before its first glyph.
            Setting::Bubble => marks.insert(0, Mark::Code(wrapper.widest.div_ceil(8).max(1) as u8)),
            _ => {}
        }
        let number = *self.numbers.entry(marks).or_insert_with_key(|marks| {
            self.lines.push((marks.clone(), text.place().cloned()));
            self.lines.len() - 1
        });
        Ok(Typeset { number: number as u16, tiles })
    }

    fn add_character(
        &mut self,
        written: char,
        wrapper: &mut Wrapper,
        world: &dyn World,
        place: &Place,
    ) -> Result<(), Diagnostic> {
        let plain = plain_form(written).filter(|plain| {
            world.glyph(written).is_none() && plain.chars().all(|plain| world.glyph(plain).is_some())
        });
        for character in plain.unwrap_or(written.encode_utf8(&mut [0; 4])).chars() {
            let width = self.width(character, world, place)?;
            if character == ' ' && !is_no_break(written) {
                wrapper.space(width);
            } else {
                wrapper.word.push((vec![Mark::Glyph(character)], width));
            }
        }
        Ok(())
    }

    /// Whether the game has more glyphs than plain text can number.
    pub fn has_too_many_glyphs(&self) -> bool {
        self.extra_glyph.is_some()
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
    pub fn faults(&self, scale: Scale) -> Vec<Diagnostic> {
        let mut faults = Vec::from_iter(missing_glyphs(&self.missing));
        if let Some((character, place)) = &self.extra_glyph {
            let message =
                format!("{} is one more than the limit of {MOST_GLYPHS} different glyphs", shown(*character));
            faults.push(Diagnostic::error(message).at(place.clone()).help("use fewer characters"));
        }
        faults.extend(self.too_many_texts(scale));
        faults
    }

    fn too_many_texts(&self, scale: Scale) -> Option<Diagnostic> {
        let lengths = || self.lines.iter().map(|(line, _)| line.len());
        let past_last_page = || pages::starts(lengths()).nth(MOST_PAGES);
        let (index, problem) = if !scale.allows_pages {
            let message = format!("the game has more than the limit of {MOST_LINES} different texts");
            let note = format!("it has {}, and this is the first past the limit", self.lines.len());
            (MOST_LINES, Diagnostic::error(message).note(note).help("join texts with `\\p`, or reuse one"))
        } else if !pages::are_needed(lengths(), scale) {
            return None;
        } else if let Some(index) = lengths().position(|length| length > LONGEST_LINE) {
            let message = format!("this text has more than the limit of {LONGEST_LINE} characters");
            let remedy = "texts that follow each other are joined, so put `wait 1` between two of them";
            (index, Diagnostic::error(message).help(remedy))
        } else {
            let message = format!("the game's texts fill more than the limit of {MOST_PAGES} pages");
            let note = format!("it has {} texts, and this is the first past the limit", self.lines.len());
            (past_last_page()?, Diagnostic::error(message).note(note).help("shorten or remove some texts"))
        };
        Some(self.lines.get(index)?.1.iter().cloned().fold(problem, Diagnostic::at))
    }

    /// If the texts need pages, or some would be slow to open: a typesetter that numbers them for that.
    pub fn reordered(&self, scale: Scale) -> Option<Self> {
        let lines: Vec<_> = self.lines.iter().map(|(line, _)| line.clone()).collect();
        let pages = match pages::are_needed(lines.iter().map(Vec::len), scale) {
            true => pages::fill(lines),
            false => vec![order::quick_to_open(&lines)?],
        };
        let starts = (0..).step_by(MOST_LINES);
        let numbers = pages.iter().zip(starts).flat_map(|(page, first)| page.iter().cloned().zip(first..));
        Some(Self { numbers: numbers.collect(), pages: Some(pages), ..Self::default() })
    }

    /// At least one page of lines, each ended by a zero, and the font.
    pub fn finish(self) -> (Vec<Vec<u8>>, Vec<u8>) {
        let pages =
            self.pages.unwrap_or_else(|| vec![self.lines.into_iter().map(|(line, _)| line).collect()]);
        let mut uses: BTreeMap<Mark, usize> = BTreeMap::new();
        pages.iter().flatten().flatten().for_each(|&mark| *uses.entry(mark).or_default() += 1);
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
        let page =
            |lines: &Vec<Line>| lines.iter().flat_map(|line| line.iter().map(encode).chain([0])).collect();
        let font = order.iter().map(|glyph| &self.glyphs[glyph]).flat_map(|columns| {
            std::iter::once(columns.len() as u8).chain(columns[..columns.len() - 1].iter().copied())
        });
        (pages.iter().map(page).collect(), font.collect())
    }
}

/// Whether the released engine can show it. `has_address` tells a variable that one byte can name.
pub(crate) fn is_plain(text: &Text, has_address: &dyn Fn(&Variable) -> bool) -> bool {
    let is_released = |(piece, _): (&Piece, _)| {
        matches!(piece, Piece::Character(_) | Piece::NewLine | Piece::NewPage | Piece::Value(_))
    };
    text.style.is_plain()
        && text.copies.is_none()
        && !matches!(text.setting, Setting::Spelling(_))
        && text.quotes.iter().all(|quote| quote.plural.is_none())
        && text.pieces().all(is_released)
        && text.inserts().all(|insert| match insert {
            Insert::Number(Value::Variable(variable), _) => has_address(variable),
            _ => matches!(insert, Insert::Constant(_)),
        })
}

/// One error for all the characters that the font lacks, each with where it is first used.
fn missing_glyphs(missing: &[(char, Place)]) -> Option<Diagnostic> {
    const MOST_NAMED: usize = 200;
    let [(_, first), others @ ..] = missing else { return None };
    let mut all: Vec<_> = missing.iter().take(MOST_NAMED).map(|&(character, _)| shown(character)).collect();
    all.extend((missing.len() > MOST_NAMED).then(|| format!("and {} more", missing.len() - MOST_NAMED)));
    let them = if others.is_empty() { "it" } else { "them" };
    let error = Diagnostic::error(format!("the font has no glyph for {}", all.join(", "))).at(first.clone());
    let cite = |error: Diagnostic, (character, place): &(char, Place)| {
        error.related(format!("`{character}` is first used here"), place.clone())
    };
    Some(others.iter().take(MOST_CITED - 1).fold(error, cite).help(format!(
        "add {them} to the image and the characters of `[font]` in cartwright.toml, or reword the text"
    )))
}

fn shown(character: char) -> String {
    format!("`{character}` (U+{:04X})", u32::from(character))
}
