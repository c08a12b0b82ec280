//! Checks on a zipped workbook, made before it is loaded.

use std::io::{self, BufReader, Cursor, Read};

use cartwright_base::{Diagnostic, SourceFile};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::damaged;
use crate::sheet::MOST_CELLS;

const MOST_UNPACKED_MIB: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Package {
    Xlsx { wants_recalculation: bool },
    Ods,
}

pub(super) fn inspect(file: &SourceFile) -> Result<Package, Diagnostic> {
    let mut zip = ZipArchive::new(Cursor::new(file.bytes())).map_err(|error| damaged(file, error))?;
    let sizes = (0..zip.len()).map(|index| zip.by_index_raw(index).map(|entry| entry.size()));
    let sizes = sizes.collect::<Result<Vec<_>, _>>().map_err(|error| damaged(file, error))?;
    if sizes.iter().fold(0, |sum: u64, &size| sum.saturating_add(size)) > MOST_UNPACKED_MIB << 20 {
        return Err(Diagnostic::error(format!(
            "this workbook unpacks to more than the limit of {MOST_UNPACKED_MIB} MiB"
        ))
        .at(file.whole())
        .help("copy the table into a workbook of its own"));
    }
    // The sizes are only claims, and the loader does not check a part's checksum unless it reads to the end.
    for (index, size) in sizes.into_iter().enumerate() {
        let entry = zip.by_index(index).map_err(|error| damaged(file, error))?;
        if io::copy(&mut entry.take(size + 1), &mut io::sink()).map_err(|error| damaged(file, error))? != size
        {
            return Err(damaged(file, "a part of it is not the size that it claims"));
        }
    }
    if let Ok(content) = zip.by_name("content.xml") {
        if ods_area(content).map_err(|error| damaged(file, error))? > MOST_CELLS as u64 {
            return Err(Diagnostic::error(format!(
                "this workbook spans more than the limit of {MOST_CELLS} cells"
            ))
            .at(file.whole())
            .help("delete stray cells far from the table, or split it"));
        }
        return Ok(Package::Ods);
    }
    let settings = zip.by_name("xl/workbook.xml").ok().and_then(|entry| io::read_to_string(entry).ok());
    let wants_recalculation = settings.is_some_and(|xml| xml.contains("fullCalcOnLoad=\"1\""));
    Ok(Package::Xlsx { wants_recalculation })
}

/// The cells from A1 to the last filled row and column, over all sheets. The format lets a few bytes repeat
/// a cell or a row a million times, and the loader makes room for every one.
fn ods_area(content: impl Read) -> quick_xml::Result<u64> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    let (mut earlier_sheets, mut row, mut column, mut rows, mut columns) = (0u64, 0u64, 0u64, 0u64, 0u64);
    loop {
        buffer.clear();
        let area = earlier_sheets.saturating_add(rows.saturating_mul(columns));
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(area),
            _ => continue,
        };
        let repeats = |name| attribute(&element, name).and_then(|count| count.parse().ok()).unwrap_or(1);
        match element.name().as_ref() {
            "table:table" => (earlier_sheets, row, rows, columns) = (area, 0, 0, 0),
            "table:table-row" => {
                (row, column) = (row.saturating_add(repeats("table:number-rows-repeated")), 0)
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats("table:number-columns-repeated"));
                let is_filled = |name: &str| name.starts_with("office:") || name == "table:formula";
                if element.attributes().flatten().any(|attribute| is_filled(attribute.key.as_ref())) {
                    (rows, columns) = (row, columns.max(column));
                }
            }
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
