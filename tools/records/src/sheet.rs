//! The filled cells of one sheet, whichever kind of file it came from.

use std::sync::Arc;

use cartwright_base::{Diagnostic, Place, SourceFile};

use crate::cell::Notation;

const MOST_ROWS: usize = 250_000;
pub(crate) const MOST_CELLS: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Text(Arc<str>, Notation),
    /// A formula's error, such as `#DIV/0!`.
    Failed(Arc<str>),
    /// A formula with no stored result.
    Uncalculated,
    Date,
}

impl Content {
    /// Typed text. A formula's error is still one after it has been exported as text.
    pub fn typed(text: &str, notation: Notation) -> Self {
        const ERRORS: [&str; 9] =
            ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"];
        let text = text
            .trim_matches(|letter: char| letter.is_whitespace() || "\u{200b}\u{feff}\u{1a}".contains(letter));
        if ERRORS.contains(&text) { Self::Failed(text.into()) } else { Self::Text(text.into(), notation) }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text, _) => Some(text),
            _ => None,
        }
    }
}

pub(crate) fn other_encoding() -> Diagnostic {
    Diagnostic::error("this cell is not UTF-8 text").help("save the file again as \"CSV UTF-8\"")
}

/// A row that has something in it. Its cells are in order of column.
#[derive(Debug)]
pub(crate) struct Line {
    pub row: u32,
    pub cells: Vec<(u32, Content)>,
}

impl Line {
    pub fn get(&self, column: u32) -> Option<&Content> {
        let found = self.cells.binary_search_by_key(&column, |&(column, _)| column);
        found.ok().map(|index| &self.cells[index].1)
    }

    pub fn texts(&self) -> impl Iterator<Item = (u32, &str)> {
        self.cells.iter().filter_map(|(column, content)| Some((*column, content.text()?)))
    }
}

#[derive(Debug)]
pub(crate) struct Sheet {
    pub file: SourceFile,
    name: Option<Arc<str>>,
    pub lines: Vec<Line>,
    /// In separated text, a stray separator shifts the rest of its row.
    pub separator: Option<char>,
    /// Whether any cell has bytes that are not UTF-8, and so U+FFFD in their place.
    pub has_other_encoding: bool,
    cell_count: usize,
}

impl Sheet {
    pub fn new(file: &SourceFile, name: Option<&str>) -> Self {
        let name = name.map(Arc::from);
        Self {
            file: file.clone(),
            name,
            lines: Vec::new(),
            separator: None,
            has_other_encoding: false,
            cell_count: 0,
        }
    }

    pub fn place(&self, row: u32, column: u32) -> Place {
        let mut place = self.file.cell(None, row, column);
        // All the places of a sheet share one copy of its name.
        if let Place::Cell { sheet, .. } = &mut place {
            sheet.clone_from(&self.name);
        }
        place
    }

    /// Whether the text of one of its cells has lost letters in decoding.
    pub fn is_garbled(&self, text: &str) -> bool {
        self.has_other_encoding && text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Puts cells that were added out of order in their places. Of two for one place, the later stands.
    pub fn sort(&mut self) {
        self.lines.sort_by_key(|line| line.row);
        self.lines.dedup_by(|later, line| {
            line.cells.extend(later.cells.extract_if(.., |_| later.row == line.row));
            later.row == line.row
        });
        for line in &mut self.lines {
            line.cells.reverse();
            line.cells.sort_by_key(|&(column, _)| column);
            line.cells.dedup_by_key(|&mut (column, _)| column);
        }
    }

    /// Blank cells are dropped.
    pub fn push(&mut self, row: u32, column: u32, content: Content) -> Result<(), Diagnostic> {
        if content.text() == Some("") {
            return Ok(());
        }
        match self.lines.last_mut() {
            Some(line) if line.row == row => line.cells.push((column, content)),
            above => {
                let mut cells = Vec::with_capacity(above.map_or(1, |above| above.cells.len()));
                cells.push((column, content));
                self.lines.push(Line { row, cells });
            }
        }
        self.cell_count += 1;
        if self.lines.len() > MOST_ROWS || self.cell_count > MOST_CELLS {
            return Err(Diagnostic::error(format!(
                "this sheet is past the limit of {MOST_ROWS} filled rows and {MOST_CELLS} filled cells"
            ))
            .at(self.place(row, column))
            .help("split it into several tables"));
        }
        Ok(())
    }
}
