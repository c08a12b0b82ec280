//! The shape that input files and scenario files share: one statement a line, and `#` comments.

use cartwright_base::{Diagnostic, Place, SourceText};

/// A run of text that knows where in its file it is.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    source: &'a SourceText,
    start: usize,
    pub text: &'a str,
}

/// The lines that hold something, without their comments.
pub fn statements(source: &SourceText) -> impl Iterator<Item = Words<'_>> {
    let mut start = 0;
    source.as_str().split_inclusive(['\n', '\r']).filter_map(move |line| {
        let whole = Words { source, start, text: line };
        start += line.len();
        let mut quoted = false;
        let comment = line.find(|letter| {
            quoted ^= letter == '"';
            letter == '#' && !quoted
        });
        Some(whole.split_at(comment.unwrap_or(line.len())).0).filter(|words| !words.text.is_empty())
    })
}

impl<'a> Words<'a> {
    /// Both halves, trimmed.
    pub fn split_at(self, at: usize) -> (Self, Self) {
        let part = |offset: usize, text: &'a str| Self {
            start: self.start + offset + text.len() - text.trim_start().len(),
            text: text.trim(),
            ..self
        };
        (part(0, &self.text[..at]), part(at, &self.text[at..]))
    }

    pub fn first_and_rest(self) -> (Self, Self) {
        self.split_at(self.text.find(char::is_whitespace).unwrap_or(self.text.len()))
    }

    /// What comes before and after the first `separator`.
    pub fn split_on(self, separator: &str) -> Option<(Self, Self)> {
        Some(self.around(self.text.find(separator)?, separator.len()))
    }

    /// The same for a keyword, which stands alone and may be in any letter case.
    pub fn split_on_word(self, keyword: &str) -> Option<(Self, Self)> {
        let lower = self.text.to_ascii_lowercase();
        let alone = |&at: &usize| {
            lower[..at].ends_with(char::is_whitespace)
                && lower[at + keyword.len()..].chars().next().is_none_or(char::is_whitespace)
        };
        Some(self.around(lower.match_indices(keyword).map(|(at, _)| at).find(alone)?, keyword.len()))
    }

    fn around(self, at: usize, length: usize) -> (Self, Self) {
        (self.split_at(at).0, self.split_at(at + length).1)
    }

    /// The items between commas.
    pub fn list(mut self) -> Vec<Self> {
        let mut items = vec![];
        while let Some((item, rest)) = self.split_on(",") {
            items.push(item);
            self = rest;
        }
        items.push(self);
        items
    }

    /// Short and printable, for a message about a file that may not be text at all.
    pub fn shown(self) -> String {
        self.text.escape_debug().take(40).collect()
    }

    pub fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub fn place(self) -> Place {
        self.source.span(self.start..self.start + self.text.len())
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.place())
    }

    /// Reads the text, and puts any error here.
    pub fn read<T>(self, read: impl FnOnce(&'a str) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        read(self.text).map_err(|error| error.at(self.place()))
    }

    /// Accepts the number of a `version` line.
    pub fn expect_version_1(self) -> Result<(), Diagnostic> {
        if self.text == "1" {
            return Ok(());
        }
        Err(self
            .error(format!("this Cartwright reads version 1 of the format, not `{}`", self.text))
            .help("write `version 1`, or use a newer Cartwright"))
    }
}
