//! CSV, TSV and their relatives.

use cartwright_base::{Diagnostic, SourceFile};

use crate::cell::Notation;
use crate::sheet::{Content, Sheet};
use crate::{Schema, header};

/// Of separators that suit the schema equally, the last wins: a comma is the likeliest to be data.
const SEPARATORS: [u8; 4] = *b",|;\t";

pub(crate) fn read(file: &SourceFile, schema: &Schema) -> Result<Sheet, Diagnostic> {
    let text = file.text()?.as_str().replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        return Err(Diagnostic::error("this file is not a table: it holds zero bytes")
            .at(file.whole())
            .help("save it as CSV UTF-8, xlsx, xls or ods"));
    }
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| {
        // A fault further down must not count against the right separator.
        let mut sample = Sheet::new(file, None);
        split(&text, separator, header::SEARCHED_LINES, &mut sample).ok();
        header::suitability(&sample, schema)
    });
    let mut sheet = Sheet::new(file, None);
    split(&text, separator.unwrap_or(b','), usize::MAX, &mut sheet)?;
    Ok(sheet)
}

fn split(text: &str, separator: u8, most_lines: usize, sheet: &mut Sheet) -> Result<(), Diagnostic> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let notation = if separator == b',' { Notation::Point } else { Notation::Unknown };
    sheet.separator = Some(separator.into());
    let mut record = csv::StringRecord::new();
    let (mut row, mut start) = (0, 0);
    while sheet.lines.len() < most_lines
        && reader.read_record(&mut record).map_err(|error| {
            Diagnostic::error(format!("cannot read this row: {error}")).at(sheet.place(row, 0))
        })?
    {
        let end = reader.position().byte() as usize;
        let written = text.get(start..end).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        row += written.bytes().take_while(|&byte| byte == b'\n').count() as u32;
        let mut unchecked = written;
        for (column, cell) in (0..).zip(&record) {
            if cell.contains('\n') {
                let quoted = format!("\"{}\"", cell.trim_end_matches(' ').replace('"', "\"\""));
                let padded = format!("\"{}\"", cell.replace('"', "\"\""));
                let closed = unchecked.split_once(&padded).or_else(|| unchecked.split_once(&quoted));
                (_, unchecked) = closed.ok_or_else(|| {
                    Diagnostic::error("the quotation mark that opens this cell is never closed")
                        .at(sheet.place(row, column))
                        .help("close it or remove it: as it stands, it swallows the rows below")
                })?;
            }
            sheet.push(row, column, Content::typed(unquoted(cell), notation))?;
        }
        (row, start) = (row + 1, end);
    }
    Ok(())
}

/// Quotes count after a space too, as in `1, "bat"`.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix(' ').and_then(|cell| cell.trim().strip_prefix('"')?.strip_suffix('"'));
    inner.unwrap_or(cell)
}
