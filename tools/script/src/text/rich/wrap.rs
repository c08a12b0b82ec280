//! Breaking rich text into lines and pages, where Unicode's rules allow.

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::text::{RICH_NEW_LINE, RICH_NEW_PAGE, RICH_TAB};

use super::glyphs::Glyph;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Glyph(Glyph),
    Code(u8),
}

/// A glyph, an insert or a code.
#[derive(Clone, Default)]
pub(super) struct Unit {
    pub marks: Vec<Mark>,
    /// At most, in pixels.
    pub width: usize,
    /// What the rules for breaking lines take it for. `None` for a code, which stays with what follows it.
    pub character: Option<char>,
    pub is_tall: bool,
}

#[derive(Clone)]
pub(super) enum Item {
    Unit(Unit),
    NewLine,
    NewPage,
    Tab,
}

/// One quotation in one language.
pub(super) struct Shaped {
    pub items: Vec<Item>,
    pub place: Place,
    /// A word of a script that is wider than a line is broken. That of a translation is an error.
    pub is_translated: bool,
}

impl Shaped {
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.items.iter().filter_map(|item| if let Item::Unit(unit) = item { Some(unit) } else { None })
    }
}

/// Sizes are in columns of 8 pixels, whatever the height of a line.
pub(super) struct Wrapper {
    /// Where a line starts in its box, and how long it may be.
    indent: usize,
    columns: usize,
    page_lines: usize,
    pub marks: Vec<Mark>,
    pixels: usize,
    /// Within the page, from 0.
    pub line: usize,
    pub has_broken: bool,
    /// Taken by this page, before the pixels above.
    finished: usize,
    fullest_page: usize,
    pub widest_line: usize,
}

impl Wrapper {
    pub fn new(indent: usize, columns: usize, page_lines: usize) -> Self {
        let (marks, pixels, line, has_broken, finished, fullest_page, widest_line) = Default::default();
        Self {
            indent,
            columns,
            page_lines,
            marks,
            pixels,
            line,
            has_broken,
            finished,
            fullest_page,
            widest_line,
        }
    }

    pub fn last_page(&self) -> usize {
        self.finished + self.pixels.div_ceil(8)
    }

    pub fn fullest_page(&self) -> usize {
        self.fullest_page.max(self.last_page())
    }

    pub fn break_line(&mut self, turns_page: bool) {
        (self.fullest_page, self.finished) = (self.fullest_page(), self.last_page());
        (self.pixels, self.line, self.has_broken) = (0, self.line + 1, true);
        if turns_page || self.line == self.page_lines {
            (self.line, self.finished) = (0, 0);
        }
        self.marks.push(Mark::Code(if self.line == 0 { RICH_NEW_PAGE } else { RICH_NEW_LINE }));
    }

    pub fn add(&mut self, text: &Shaped) -> Result<(), Diagnostic> {
        for paragraph in text.items.split_inclusive(|item| matches!(item, Item::NewLine | Item::NewPage)) {
            let units = |items| Vec::from_iter(<[Item]>::iter(items).filter_map(unit));
            match paragraph.iter().position(|item| matches!(item, Item::Tab)) {
                Some(tab) => {
                    self.add_two_sides(&units(&paragraph[..tab]), &units(&paragraph[tab..]), &text.place)?
                }
                None => self.add_paragraph(&units(paragraph), text)?,
            }
            if let Some(end @ (Item::NewLine | Item::NewPage)) = paragraph.last() {
                self.break_line(matches!(end, Item::NewPage));
            }
        }
        Ok(())
    }

    fn too_wide(&self, what: &str, pixels: usize, place: &Place) -> Diagnostic {
        Diagnostic::error(format!(
            "{what} can be {pixels} pixels wide, but a line here has {}",
            8 * self.columns
        ))
        .at(place.clone())
    }

    fn add_two_sides(&mut self, left: &[&Unit], right: &[&Unit], place: &Place) -> Result<(), Diagnostic> {
        let [left_columns, right_columns] = [left, right].map(|side| width(side).div_ceil(8));
        if left_columns + right_columns > self.columns {
            return Err(self
                .too_wide("this line", 8 * (left_columns + right_columns), place)
                .help("shorten it"));
        }
        left.iter().for_each(|unit| self.place(unit));
        (self.finished, self.pixels, self.widest_line) = (self.last_page(), 0, self.columns);
        self.marks.extend([RICH_TAB, (self.indent + self.columns - right_columns + 1) as u8].map(Mark::Code));
        right.iter().for_each(|unit| self.place(unit));
        Ok(())
    }

    fn add_paragraph(&mut self, units: &[&Unit], text: &Shaped) -> Result<(), Diagnostic> {
        let room = 8 * self.columns;
        let mut spaces: &[&Unit] = &[];
        for segment in segments(units) {
            let is_space = |unit: &&&Unit| matches!(unit.character, Some(' ' | '\u{3000}'));
            let (word, after) =
                segment.split_at(segment.len() - segment.iter().rev().take_while(is_space).count());
            let widest = if text.is_translated {
                width(word)
            } else {
                word.iter().map(|unit| unit.width).max().unwrap_or(0)
            };
            if widest > room {
                return Err(self
                    .too_wide("a word or a value in this text", widest, &text.place)
                    .help("shorten it, or break it with a space"));
            }
            // A word of only codes must not begin a line or a page of its own.
            if width(word) > 0 && self.pixels > 0 && self.pixels + width(spaces) + width(word) > room {
                self.break_line(false);
                spaces = &[];
            }
            for unit in spaces.iter().filter(|_| width(word) > 0).chain(word) {
                if self.pixels + unit.width > room {
                    self.break_line(false);
                }
                self.place(unit);
            }
            spaces = after;
        }
        Ok(())
    }

    fn place(&mut self, unit: &Unit) {
        self.marks.extend(&unit.marks);
        self.pixels += unit.width;
        self.widest_line = self.widest_line.max(self.pixels.div_ceil(8));
    }
}

fn unit(item: &Item) -> Option<&Unit> {
    if let Item::Unit(unit) = item { Some(unit) } else { None }
}

fn width(units: &[&Unit]) -> usize {
    units.iter().map(|unit| unit.width).sum()
}

/// The runs within which no line may break.
fn segments<'u>(units: &'u [&'u Unit]) -> Vec<&'u [&'u Unit]> {
    let (mut text, mut ends) = (String::new(), Vec::new());
    for (index, character) in
        units.iter().enumerate().filter_map(|(index, unit)| Some((index, unit.character?)))
    {
        text.push(character);
        ends.push((text.len(), index + 1));
    }
    let breaks = unicode_linebreak::linebreaks(&text).filter(|&(offset, _)| offset < text.len());
    let cuts = breaks
        .filter_map(|(offset, _)| ends.binary_search_by_key(&offset, |end| end.0).ok().map(|at| ends[at].1));
    let mut start = 0;
    cuts.chain([units.len()]).map(|cut| &units[std::mem::replace(&mut start, cut)..cut]).collect()
}
