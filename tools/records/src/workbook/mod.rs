//! xlsx, xls and ods files. A formula is read by its stored result.

mod archive;
mod panics;

use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions, Xlsx};
use cartwright_base::{Diagnostic, SourceFile};

use self::archive::Package;
use crate::cell::Notation;
use crate::sheet::{Content, MOST_CELLS, Sheet};
use crate::{Schema, header};

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
const XLS_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

/// By its contents, since programs often put the wrong extension on an export.
pub(crate) fn is_workbook(file: &SourceFile) -> bool {
    file.bytes().starts_with(ZIP_SIGNATURE) || file.bytes().starts_with(XLS_SIGNATURE)
}

fn damaged(file: &SourceFile, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read this workbook: {error}"))
        .at(file.whole())
        .help("save it again as xlsx, xls or ods, with no password")
}

pub(crate) fn read(file: &SourceFile, schema: &Schema, wanted: Option<&str>) -> Result<Sheet, Diagnostic> {
    // The loader still panics on a few kinds of damage to an xls file.
    panics::catch_quietly(|| choose_sheet(file, schema, wanted))
        .unwrap_or_else(|| Err(damaged(file, "it is damaged")))
}

/// The sheet that is named; or else the only one with anything in it, or with a header for this schema.
fn choose_sheet(file: &SourceFile, schema: &Schema, wanted: Option<&str>) -> Result<Sheet, Diagnostic> {
    let mut workbook = Workbook::open(file)?;
    let mut all = workbook.sheets.sheets_metadata().to_vec();
    all.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    if let Some(wanted) = wanted {
        let named = all.iter().find(|sheet| sheet.name.trim().to_lowercase() == wanted.trim().to_lowercase());
        return workbook.sheet(&named.map(|sheet| sheet.name.clone()).ok_or_else(|| {
            Diagnostic::error(format!("this workbook has no sheet `{wanted}`"))
                .at(file.whole())
                .suggest(wanted, all.iter().map(|sheet| &sheet.name))
        })?);
    }
    let (mut filled, mut headed, mut last) = (Vec::new(), Vec::new(), Sheet::new(file, None));
    for listed in all.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let sheet = workbook.sheet(&listed.name)?;
        if header::Columns::find(&sheet, schema).is_ok_and(|columns| columns.has_header()) {
            headed.push(format!("`{}`", listed.name));
        } else if sheet.lines.is_empty() || !headed.is_empty() {
            continue;
        }
        filled.push(format!("`{}`", listed.name));
        last = sheet;
    }
    match if headed.is_empty() { filled } else { headed }.as_slice() {
        [] | [_] => Ok(last),
        several => Err(Diagnostic::error("several sheets of this workbook could be the table")
            .at(file.whole())
            .help(format!(
                "name one of {}: `--sheet NAME`, or `FILE#NAME` in a manifest",
                several.join(", ")
            ))),
    }
}

struct Workbook<'a> {
    file: &'a SourceFile,
    sheets: Sheets<Cursor<&'a [u8]>>,
    /// Whether its writer says that the stored results are not to be trusted.
    wants_recalculation: bool,
}

/// Where a formula is, and whether its result is one that programs store in place of working it out.
struct Formula {
    position: (u32, u32),
    is_placeholder: bool,
}

impl<'a> Workbook<'a> {
    fn open(file: &'a SourceFile) -> Result<Self, Diagnostic> {
        let bytes = Cursor::new(file.bytes());
        let package = file.bytes().starts_with(ZIP_SIGNATURE).then(|| archive::inspect(file)).transpose()?;
        let sheets = match package {
            Some(Package::Xlsx { .. }) => {
                Sheets::Xlsx(Xlsx::new(bytes).map_err(|error| damaged(file, error))?)
            }
            Some(Package::Ods) => Sheets::Ods(Ods::new(bytes).map_err(|error| damaged(file, error))?),
            None => {
                let mut options = XlsOptions::default();
                options.max_cells = MOST_CELLS;
                Sheets::Xls(Xls::new_with_options(bytes, options).map_err(|error| damaged(file, error))?)
            }
        };
        Ok(Self {
            file,
            sheets,
            wants_recalculation: package == Some(Package::Xlsx { wants_recalculation: true }),
        })
    }

    fn sheet(&mut self, name: &str) -> Result<Sheet, Diagnostic> {
        let mut sheet = Sheet::new(self.file, Some(name));
        let formulas = self.fill(name, &mut sheet)?;
        // One real result shows that the sheet was calculated, and so that the others are real too.
        if formulas.iter().all(|formula| formula.is_placeholder) {
            for Formula { position: (row, column), .. } in formulas {
                sheet.push(row, column, Content::Uncalculated)?;
            }
        }
        sheet.sort();
        Ok(sheet)
    }

    fn fill(&mut self, name: &str, sheet: &mut Sheet) -> Result<Vec<Formula>, Diagnostic> {
        let file = self.file;
        let mut formulas = Vec::new();
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            // Cell by cell, so that a stray cell far from the others costs nothing.
            let mut cells = xlsx.worksheet_cells_reader(name).map_err(|error| damaged(file, error))?;
            while let Some(cell) =
                cells.next_cell_with_formula_metadata().map_err(|error| damaged(file, error))?
            {
                let value = Data::from(cell.value);
                if cell.formula.is_some() {
                    let is_placeholder = self.wants_recalculation && value == Data::Float(0.0);
                    formulas.push(Formula { position: cell.pos, is_placeholder });
                }
                let is_uncalculated = cell.formula.is_some() && value == Data::Empty;
                sheet.push(
                    cell.pos.0,
                    cell.pos.1,
                    if is_uncalculated { Content::Uncalculated } else { content(&value) },
                )?;
            }
            return Ok(formulas);
        }
        let values = self.sheets.worksheet_range(name).map_err(|error| damaged(file, error))?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            sheet.push(top + row as u32, left + column as u32, content(value))?;
        }
        let sources = self.sheets.worksheet_formula(name).map_err(|error| damaged(file, error))?;
        let (top, left) = sources.start().unwrap_or_default();
        for (row, column, source) in sources.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let value = values.get_value(position).unwrap_or(&Data::Empty);
            let is_blank = content(value).text() == Some("");
            // These formats store a result of "" as they would no result, so the formula has to tell.
            if is_blank && source.contains("\"\"") {
                continue;
            } else if *value == Data::Empty {
                sheet.push(position.0, position.1, Content::Uncalculated)?;
            }
            formulas.push(Formula { position, is_placeholder: is_blank });
        }
        Ok(formulas)
    }
}

fn content(value: &Data) -> Content {
    match value {
        Data::String(text) => Content::typed(text, Notation::Unknown),
        Data::Error(error) => Content::Failed(error.to_string().into()),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Content::Date,
        other => Content::Text(other.to_string().into(), Notation::Point),
    }
}
