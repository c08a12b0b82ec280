//! Breaking text into lines and pages.

use cartwright_interface::script::{TEXT_NEW_LINE, TEXT_NEW_PAGE};

use super::Mark;
use crate::code::Setting;

const BOX_PIXELS: usize = 144;
const BOX_LINES: usize = 2;
/// The most that one page of any text takes.
pub(crate) const PAGE_TILES: usize = BOX_LINES * BOX_PIXELS / 8;

/// Part of a word: a glyph or a number, with its width in pixels.
type Unit = (Vec<Mark>, usize);

pub(super) struct Wrapper {
    line_pixels: usize,
    page_lines: usize,
    pub marks: Vec<Mark>,
    pub word: Vec<Unit>,
    /// Spaces before `word`, dropped if it starts a new line.
    spaces: Vec<Unit>,
    pub used: usize,
    pub widest: usize,
    line: usize,
    pub pages: usize,
    /// Taken by this page's finished lines.
    pub page_tiles: usize,
}

impl Wrapper {
    pub fn new(setting: Setting) -> Self {
        let (line_pixels, page_lines) = match setting {
            Setting::Box | Setting::Prompt | Setting::Spelling(_) => (BOX_PIXELS, BOX_LINES),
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

    pub fn space(&mut self, width: usize) {
        self.place_word();
        self.spaces.push((vec![Mark::Glyph(' ')], width));
    }

    pub fn force_break(&mut self, page: bool) {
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
    pub fn place_word(&mut self) {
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
