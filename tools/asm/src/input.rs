//! The stack of texts being read: a file or a body, under the expansions that interrupt it.

use std::rc::Rc;

use crate::names::Name;

#[derive(Clone, Default)]
pub struct Cursor {
    pub text: Rc<[u8]>,
    pub position: usize,
    pub end: usize,
    /// A `\` or `{` before this position is not expanded. It can lie past `end`, in the text that follows.
    pub literal_until: usize,
    /// The string constant that this is the expansion of.
    pub name: Option<Name>,
    depth: u32,
    /// The position at which an expansion just ended, and its depth. One that starts there counts as inside it,
    /// so that `DEF x EQUS "x"` meets the recursion limit.
    just_ended: (usize, u32),
}

impl Cursor {
    pub fn new(text: Rc<[u8]>, position: usize, end: usize) -> Self {
        Self { text, position, end, literal_until: 0, name: None, depth: 0, just_ended: (usize::MAX, 0) }
    }

    #[inline]
    pub fn rest(&self) -> &[u8] {
        // A fatal error can empty the cursor between a peek and the step after it.
        self.text.get(self.position..self.end).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Input {
    pub cursor: Cursor,
    suspended: Vec<Cursor>,
    /// How many of `suspended` belong to outer frames. Reading never goes on into those.
    base: usize,
    /// Where, in the frame's own text, the outermost expansion was written.
    site: usize,
    /// The line that the frame's own text has reached.
    pub line: u32,
}

/// What is needed to carry on reading a frame.
#[derive(Clone, Copy, Default)]
pub struct Resume {
    base: usize,
    site: usize,
    line: u32,
}

impl Input {
    /// The next byte, with nothing expanded. `None` at the end of the frame.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        if self.cursor.position < self.cursor.end {
            Some(self.cursor.text[self.cursor.position])
        } else {
            self.leave_expansions()
        }
    }

    #[inline(never)]
    fn leave_expansions(&mut self) -> Option<u8> {
        while self.cursor.position >= self.cursor.end {
            if !self.in_expansion() {
                return None;
            }
            let (depth, literal) = (self.depth(), self.cursor.literal_until.saturating_sub(self.cursor.end));
            self.cursor = self.suspended.pop()?;
            self.cursor.literal_until = self.cursor.position + literal;
            self.cursor.just_ended = (self.cursor.position, depth);
        }
        Some(self.cursor.text[self.cursor.position])
    }

    /// The byte after the one that `peek` has just returned.
    pub fn peek_second(&self) -> Option<u8> {
        let outer = || self.suspended[self.base..].iter().rev().find_map(|cursor| cursor.rest().first());
        self.cursor.rest().get(1).or_else(outer).copied()
    }

    /// Steps over the byte that `peek` has just returned.
    #[inline]
    pub fn advance(&mut self) {
        self.cursor.position += 1;
    }

    #[inline]
    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.cursor.position += usize::from(found);
        found
    }

    /// Steps over the `\n`, `\r` or `\r\n` that `peek` has just found.
    #[inline]
    pub fn pass_newline(&mut self, first: u8) {
        self.line += u32::from(!self.in_expansion());
        self.advance();
        if first == b'\r' {
            self.eat(b'\n');
        }
    }

    /// Passes whole lines that hold only blanks and comments, which most sources are half made of.
    #[inline]
    pub fn pass_empty_lines(&mut self) {
        let mut rest = self.cursor.rest();
        let (length, mut lines) = (rest.len(), 0);
        loop {
            rest = match rest {
                [b' ' | b'\t', rest @ ..] => rest,
                [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => {
                    lines += 1;
                    rest
                }
                [b';', ..] => match memchr::memchr2(b'\n', b'\r', rest) {
                    Some(comment) => &rest[comment..],
                    None => break,
                },
                _ => break,
            };
        }
        self.cursor.position += length - rest.len();
        self.line += if self.in_expansion() { 0 } else { lines };
    }

    /// Moves to the end of the line, expanding nothing.
    #[inline]
    pub fn skip_line(&mut self) {
        while self.peek().is_some() {
            match memchr::memchr2(b'\n', b'\r', self.cursor.rest()) {
                Some(length) => return self.cursor.position += length,
                None => self.cursor.position = self.cursor.end,
            }
        }
    }

    #[inline]
    pub fn in_expansion(&self) -> bool {
        self.suspended.len() > self.base
    }

    /// How many expansions the next byte is inside of.
    pub fn depth(&self) -> u32 {
        let (position, depth) = self.cursor.just_ended;
        if position == self.cursor.position { depth } else { self.cursor.depth }
    }

    /// Reads `inner` next, leaving at least its first `literal` bytes unexpanded. It was written at `site`.
    #[inline]
    pub fn expand(&mut self, mut inner: Cursor, literal: usize, site: usize) {
        let carried = self.cursor.literal_until.saturating_sub(self.cursor.position);
        inner.literal_until = inner.position + carried.max(literal);
        inner.depth = self.depth() + 1;
        if !self.in_expansion() {
            self.site = site;
        }
        self.suspended.push(std::mem::replace(&mut self.cursor, inner));
    }

    /// Where in the frame's own text the next byte was written.
    #[inline]
    pub fn start_offset(&self) -> usize {
        if self.in_expansion() { self.site } else { self.cursor.position }
    }

    /// How far the frame's own text has been read.
    #[inline]
    pub fn end_offset(&self) -> usize {
        self.suspended.get(self.base).unwrap_or(&self.cursor).position
    }

    /// The string constants being expanded, innermost first.
    pub fn expanding(&self) -> impl Iterator<Item = Name> {
        std::iter::once(&self.cursor).chain(self.suspended[self.base..].iter().rev()).filter_map(|it| it.name)
    }

    pub fn enter(&mut self, cursor: Cursor, line: u32) -> Resume {
        let resume = Resume { base: self.base, site: self.site, line: self.line };
        self.suspended.push(std::mem::replace(&mut self.cursor, cursor));
        (self.base, self.line) = (self.suspended.len(), line);
        resume
    }

    /// Starts a frame's text again, once it has been read to its end.
    pub fn rewind(&mut self, position: usize, line: u32) {
        (self.cursor.position, self.cursor.literal_until, self.line) = (position, 0, line);
        self.cursor.just_ended = (usize::MAX, 0);
    }

    pub fn leave(&mut self, resume: Resume) {
        self.suspended.truncate(self.base);
        self.cursor = self.suspended.pop().unwrap_or_default();
        (self.base, self.site, self.line) = (resume.base, resume.site, resume.line);
    }

    /// Drops what is left of the frame.
    pub fn abandon(&mut self) {
        self.suspended.truncate(self.base);
        self.cursor.end = 0;
        self.cursor.position = 0;
    }
}
