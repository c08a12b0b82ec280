//! CSV, TSV and their relatives.

mod edit;
mod rows;

use std::borrow::Cow;
use std::ops::Range;

use cartwright_base::{Diagnostic, SourceFile};
use csv_core::ReadFieldResult;

pub use self::edit::DelimitedFile;
use crate::cell::Notation;
use crate::sheet::{Content, Sheet};
use crate::{Schema, header};

/// Of separators that suit the schema equally, the last wins: a comma is the likeliest to be data.
const SEPARATORS: [u8; 4] = *b",|;\t";

pub(crate) fn read(file: &SourceFile, schema: &Schema) -> Result<Sheet, Diagnostic> {
    Text::read(file, schema)?.sheet(file)
}

/// A file's text, and what separates its cells. Only the cells that hold a field need to be UTF-8.
struct Text {
    bytes: Vec<u8>,
    separator: u8,
}

/// A cell, numbered as a spreadsheet shows it.
struct Cell {
    row: u32,
    column: u32,
    /// With the quotation marks and spaces around it.
    span: Range<usize>,
}

impl Text {
    fn read(file: &SourceFile, schema: &Schema) -> Result<Self, Diagnostic> {
        let mut text = Self { bytes: file.utf8()?, separator: b',' };
        if text.bytes.contains(&0) {
            return Err(Diagnostic::error("this file is not a table: it holds zero bytes")
                .at(file.whole())
                .help("save it as CSV UTF-8, xlsx, xls or ods"));
        }
        let best = SEPARATORS.into_iter().max_by_key(|&separator| {
            text.separator = separator;
            // A fault further down must not count against the right separator.
            let mut sample = Sheet::new(file, None);
            text.fill(&mut sample, header::SEARCHED_LINES).ok();
            header::suitability(&sample, schema)
        });
        Ok(Self { separator: best.unwrap_or(b','), ..text })
    }

    fn sheet(&self, file: &SourceFile) -> Result<Sheet, Diagnostic> {
        let mut sheet = Sheet::new(file, None);
        self.fill(&mut sheet, usize::MAX).map(|()| sheet)
    }

    fn fill(&self, sheet: &mut Sheet, most_lines: usize) -> Result<(), Diagnostic> {
        let notation = if self.separator == b',' { Notation::Point } else { Notation::Unknown };
        sheet.separator = Some(self.separator.into());
        let mut cells = self.cells();
        while let Some(Cell { row, column, span }) = cells.next() {
            if column == 0 && sheet.lines.len() >= most_lines {
                break;
            }
            let mut value = String::from_utf8_lossy(&cells.value);
            sheet.has_other_encoding |= matches!(value, Cow::Owned(_));
            if value.contains(['\r', '\n']) {
                if !is_closed(&String::from_utf8_lossy(&self.bytes[span])) {
                    return Err(Diagnostic::error("the quotation mark that opens this cell is never closed")
                        .at(sheet.place(row, column))
                        .help("close it or remove it: as it stands, it swallows the rows below"));
                }
                value = value.replace("\r\n", "\n").replace('\r', "\n").into();
            }
            sheet.push(row, column, Content::typed(unquoted(&value), notation))?;
        }
        Ok(())
    }

    fn cells(&self) -> Cells<'_> {
        let reader = csv_core::ReaderBuilder::new().delimiter(self.separator).build();
        Cells { text: &self.bytes, reader, value: Vec::new(), read: 0, last_end: 0, row: 0, column: 0 }
    }
}

/// Every cell of a text, the blank ones too.
struct Cells<'a> {
    text: &'a [u8],
    reader: csv_core::Reader,
    /// The cell that was given last, without its quotation marks.
    value: Vec<u8>,
    /// How many bytes the reader has taken.
    read: usize,
    /// Where the cell that was given last ends.
    last_end: usize,
    row: u32,
    column: u32,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let mut start = self.read;
        if self.column == 0 {
            // The reader passes over empty lines, which a spreadsheet shows as rows.
            start += self.text[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
            let gap = &self.text[self.last_end..start];
            self.row += (gap.len() - gap.windows(2).filter(|pair| pair == b"\r\n").count()) as u32;
        }
        self.value.clear();
        let mut buffer = [0; 64];
        loop {
            let (result, read, written) = self.reader.read_field(&self.text[self.read..], &mut buffer);
            self.read += read;
            self.value.extend(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // The reader has taken the separator or line break too, unless the text ended first.
                    self.last_end = self.read - read.min(1);
                    let cell = Cell { row: self.row, column: self.column, span: start..self.last_end };
                    self.column = if record_end { 0 } else { self.column + 1 };
                    return Some(cell);
                }
            }
        }
    }
}

fn is_closed(written: &str) -> bool {
    let inner = written.trim_end_matches(' ').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.is_some_and(|inner| !inner.replace("\"\"", "").contains('"'))
}

/// Quotes count after a space too, as in `1, "bat"`.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(cell)
}
