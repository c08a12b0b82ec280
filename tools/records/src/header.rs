//! Which column of a sheet holds which field, and which rows are records.

use cartwright_base::{Diagnostic, Diagnostics, Place, closest};

use crate::cell::{self, shortened};
use crate::names::heading_key;
use crate::sheet::{Content, Line, Sheet, other_encoding};
use crate::{Field, Kind, Schema, number};

/// How many filled rows from the top may hold the header.
pub(crate) const SEARCHED_LINES: usize = 64;

pub(crate) struct Columns<'a> {
    /// The column of each field. Only a field with a default may lack one.
    pub of_field: Vec<Option<u32>>,
    header: Option<&'a Line>,
    body: &'a [Line],
}

impl<'a> Columns<'a> {
    pub fn find(sheet: &'a Sheet, schema: &Schema) -> Result<Self, Diagnostics> {
        match find_header(sheet, schema) {
            Some(index) => Self::by_heading(sheet, schema, index),
            None => Ok(Self::by_position(sheet, schema)?),
        }
    }

    fn by_heading(sheet: &'a Sheet, schema: &Schema, index: usize) -> Result<Self, Diagnostics> {
        let header = &sheet.lines[index];
        let mut problems = Diagnostics::new();
        let mut of_field = vec![None; schema.fields().len()];
        let mut unknown = Vec::new();
        for (column, heading) in header.texts() {
            match schema.position(heading).map(|field| of_field[field].replace(column)) {
                None => unknown.push((heading, column)),
                Some(None) => {}
                Some(Some(first)) => problems.push(
                    Diagnostic::error(format!("two columns are headed `{}`", shortened(heading)))
                        .at(sheet.place(header.row, column))
                        .related("the other is here", sheet.place(header.row, first))
                        .help("rename or delete one of them"),
                ),
            }
        }
        let missing = || schema.fields().iter().zip(&of_field).filter(|(_, column)| column.is_none());
        // A heading that has lost letters is harmless only if it can be no field's.
        let may_be_a_field = |heading| {
            schema.position(heading).is_some() || missing().any(|(field, _)| !field.name.is_ascii())
        };
        if let Some((column, _)) =
            header.texts().find(|&(_, text)| sheet.is_garbled(text) && may_be_a_field(text))
        {
            return Err(other_encoding().at(sheet.place(header.row, column)).into());
        }
        for (field, _) in missing() {
            problems.extend(missing_column(sheet, header, field, &unknown));
        }
        problems.into_result()?;
        let is_above_header = |line: &&Line| has_number(line) && is_record(line, schema, &of_field);
        if let Some(line) =
            sheet.lines[..index].iter().filter(|line| line.cells.len() > 1).find(is_above_header)
        {
            return Err(Diagnostic::error("this row is a record, but it is above the header")
                .at(sheet.place(line.row, 0))
                .help(format!("move the header, row {}, to the top", header.row + 1))
                .into());
        }
        Ok(Self { of_field, header: Some(header), body: without_totals(&sheet.lines[index + 1..]) })
    }

    fn by_position(sheet: &'a Sheet, schema: &Schema) -> Result<Self, Diagnostic> {
        let of_field = positions(sheet, schema);
        let is_all_words = |line: &Line| {
            line.texts().count() == line.cells.len()
                && !has_number(line)
                && !is_record(line, schema, &of_field)
        };
        let is_title = |line: &&Line| {
            is_comment(line) || (of_field.len() > 1 && line.cells.len() == 1 && is_all_words(line))
        };
        let body = &sheet.lines[sheet.lines.iter().take_while(is_title).count()..];
        let names = || schema.fields().iter().map(|field| field.name.as_str()).collect::<Vec<_>>().join(", ");
        let wants_numbers = schema.fields().iter().any(|field| matches!(field.kind, Kind::Number { .. }));
        match body.first() {
            None => Err(Diagnostic::error("this sheet has no header and no records")
                .at(sheet.place(0, 0))
                .help(format!("start it with a row of headings, in cells of their own: {}", names()))),
            Some(first) if wants_numbers && is_all_words(first) => {
                Err(Diagnostic::error("this row has no numbers, and as a header it names none of the fields")
                    .at(sheet.place(first.row, first.cells[0].0))
                    .help(format!(
                        "head the columns {}; or delete the row to match them by position",
                        names()
                    )))
            }
            Some(_) => Ok(Self { of_field, header: None, body: without_totals(body) }),
        }
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn header(&self) -> Option<&'a Line> {
        self.header
    }

    /// The headings that name no field, each with its cell.
    pub fn others(&self, sheet: &Sheet) -> Vec<(String, Place)> {
        let Some(header) = self.header else { return Vec::new() };
        let others = header.texts().filter(|&(column, _)| !self.of_field.contains(&Some(column)));
        others.map(|(column, heading)| (heading.to_owned(), sheet.place(header.row, column))).collect()
    }

    /// The rows that are not comments, notes in other columns, or the header over again.
    pub fn records(&self) -> impl Iterator<Item = &'a Line> {
        self.body.iter().filter(|line| {
            let mut columns = self.of_field.iter().flatten();
            let is_filled = self.header.is_none() || columns.any(|&column| line.get(column).is_some());
            is_filled && !is_comment(line) && self.header.is_none_or(|header| header.cells != line.cells)
        })
    }

    /// The comments among the records, without their `#` or `//`, each with its first cell.
    pub fn comments(&self, sheet: &Sheet) -> Vec<(String, Place)> {
        let comment = |line: &Line| {
            let text = line.texts().map(|(_, text)| text).collect::<Vec<_>>().join(", ");
            (text.trim_start_matches(['#', '/', ' ']).to_owned(), sheet.place(line.row, line.cells[0].0))
        };
        self.body.iter().filter(|line| is_comment(line)).map(comment).collect()
    }

    /// A number past the last column means a field that was forgotten, or a row that has shifted.
    pub fn overflow(&self, sheet: &Sheet, line: &Line) -> Option<Diagnostic> {
        let last = match self.header {
            Some(_) if sheet.separator.is_none() => return None,
            Some(header) => header.cells.last()?.0,
            None => (*self.of_field.last()?)?,
        };
        let (column, text) =
            line.texts().find(|&(column, text)| column > last && number::read(text).is_some())?;
        let mut problem = Diagnostic::error(format!("`{}` is beyond the last column", shortened(text)))
            .at(sheet.place(line.row, column))
            .help("give its column a heading, or a field in the schema; or delete it");
        if sheet.separator == Some(',') {
            problem = problem.help("if a number in this row has a comma in it, write a point instead");
        }
        Some(problem)
    }
}

/// Leaves out a last row that both calls itself a total and adds up a column.
fn without_totals(body: &[Line]) -> &[Line] {
    let Some((last, above)) = body.split_last().filter(|(_, above)| above.len() > 1) else { return body };
    let is_label = |text| matches!(&*heading_key(text), "total" | "totals" | "grandtotal" | "sum");
    let number = |line: &Line, column| Some(number::read(line.get(column)?.text()?)?.value);
    let adds_up = |column| {
        let sum: f64 = above.iter().filter_map(|line| number(line, column)).sum();
        number(last, column).is_some_and(|total| total != 0.0 && (total - sum).abs() < 1e-6)
    };
    let is_total =
        last.texts().any(|(_, text)| is_label(text)) && last.texts().any(|(column, _)| adds_up(column));
    if is_total { above } else { body }
}

fn missing_column(sheet: &Sheet, header: &Line, field: &Field, others: &[(&str, u32)]) -> Option<Diagnostic> {
    // Any two short names are alike, so only longer ones can be called misspelt.
    let meant =
        closest(&field.name, others.iter().map(|&(heading, _)| heading)).filter(|_| field.name.len() > 3);
    let problem = Diagnostic::error(format!("no column is headed `{}`", field.name));
    match others.iter().find(|&&(heading, _)| Some(heading) == meant) {
        Some((heading, column)) => Some(problem.at(sheet.place(header.row, *column)).help(format!(
            "correct the heading `{heading}`, or if it means something else, name it less alike"
        ))),
        None if field.default.is_some() => None,
        None => {
            let headings: Vec<_> = header.texts().take(32).map(|(_, heading)| shortened(heading)).collect();
            Some(
                problem
                    .at(sheet.place(header.row, header.cells[0].0))
                    .note(format!("the headings are: {}", headings.join(", ")))
                    .help(field.remedy("add the column", "give the field a default in the schema")),
            )
        }
    }
}

/// The line that names the most fields, unless it is a title or a record that happens to name one.
fn find_header(sheet: &Sheet, schema: &Schema) -> Option<usize> {
    let lines = sheet.lines.iter().take(SEARCHED_LINES).enumerate();
    let (index, line) = lines.rev().max_by_key(|(_, line)| fields_named(line, schema))?;
    let is_header = match fields_named(line, schema) {
        0 => false,
        named if named == schema.fields().len() => true,
        1 if line.cells.len() == 1 => {
            schema.fields().iter().filter(|field| field.default.is_none()).count() <= 1
        }
        named if named == line.cells.len() => true,
        _ if has_number(line) => false,
        _ => index == 0 || !is_record(line, schema, &positions(sheet, schema)),
    };
    is_header.then_some(index)
}

fn fields_named(line: &Line, schema: &Schema) -> usize {
    let mut named: Vec<_> = line.texts().filter_map(|(_, text)| schema.position(text)).collect();
    named.sort_unstable();
    named.dedup();
    named.len()
}

/// Columns in the order of the fields. An empty margin on the left is passed over, unless it could be a
/// column of defaults.
fn positions(sheet: &Sheet, schema: &Schema) -> Vec<Option<u32>> {
    let fields = schema.fields();
    let rows = || sheet.lines.iter().filter(|line| has_number(line));
    let left = rows().filter_map(|line| Some(line.cells.first()?.0)).min().unwrap_or(0);
    let right = rows().filter_map(|line| Some(line.cells.last()?.0)).max().unwrap_or(0);
    let has_margin = fields[0].default.is_none() && (right - left.min(right)) as usize + 1 >= fields.len();
    (0..fields.len() as u32).map(|index| index.checked_add(if has_margin { left } else { 0 })).collect()
}

fn has_number(line: &Line) -> bool {
    line.texts().any(|(_, text)| number::read(text).is_some())
}

fn is_comment(line: &Line) -> bool {
    let first = line.cells.first().and_then(|(_, content)| content.text());
    first.is_some_and(|text| text.starts_with("# ") || text.starts_with("//"))
}

fn suits(field: &Field, content: Option<&Content>) -> bool {
    match content {
        Some(Content::Text(text, _)) if matches!(field.kind, Kind::Number { .. }) => {
            number::read(text).is_some()
        }
        Some(Content::Text(text, notation)) => cell::literal(field, text, *notation).is_ok(),
        Some(_) => false,
        None => field.default.is_some(),
    }
}

fn is_record(line: &Line, schema: &Schema, columns: &[Option<u32>]) -> bool {
    let mut fields = schema.fields().iter().zip(columns);
    fields.all(|(field, column)| suits(field, column.and_then(|column| line.get(column))))
}

/// Higher for the likelier reading of a file: the fields that its header names and the header's width, or
/// else the cells that suit their fields.
pub(crate) fn suitability(sheet: &Sheet, schema: &Schema) -> (usize, usize) {
    if let Some(index) = find_header(sheet, schema) {
        return (fields_named(&sheet.lines[index], schema), sheet.lines[index].cells.len());
    }
    let columns = positions(sheet, schema);
    let suited = |line: &Line| {
        let cells = columns.iter().map(|column| line.get((*column)?));
        schema
            .fields()
            .iter()
            .zip(cells)
            .filter(|&(field, cell)| cell.is_some() && suits(field, cell))
            .count()
    };
    let lines = || sheet.lines.iter().take(SEARCHED_LINES);
    let full_lines = lines().filter(|line| line.cells.len() == columns.len()).count();
    (0, lines().map(suited).sum::<usize>() + full_lines)
}
