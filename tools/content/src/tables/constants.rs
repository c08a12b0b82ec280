//! The constants table: a number for the scripts in each row.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_records::Row;
use cartwright_script::{Constant, Name, Program};

use super::Sheet;
use crate::context::Context;
use crate::manifest::Text;

/// Whatever a script can store: a byte, signed or not, or a speed in sixteenths.
const FIELDS: &str = "name:name, value:i9.4(-128..255)";
const SIXTEENTHS: f64 = 16.0;

/// To be tried in turn. Notes are read only for the tuning page, so nothing in them or in their heading may fail a build.
pub(super) fn field_lists() -> [String; 2] {
    [format!("{FIELDS}, note:text"), FIELDS.to_owned()]
}

#[derive(Default)]
pub struct Constants {
    pub sheet: Option<Sheet>,
    pub all: Vec<Constant>,
}

impl Constants {
    pub fn read(written: Option<&Text>, context: &Context) -> Result<Self, Diagnostics> {
        let Some(written) = written else { return Ok(Self::default()) };
        let read = |fields: &str| Sheet::read("constants", written, fields, context);
        let [with_notes, plain] = field_lists();
        let sheet = read(&with_notes).or_else(|_| read(&plain))?;
        let mut found = Diagnostics::new();
        let name_list = sheet.name_list("constant", &mut found);
        let mut all = Vec::new();
        for ((text, place), row) in name_list.entries().iter().cloned().zip(sheet.table.rows()) {
            if text.starts_with(|first: char| first.is_ascii_digit()) {
                let problem = Diagnostic::error(format!("a script would read `{text}` as a number"));
                found.push(problem.at(place.clone()).help("start the name with a letter"));
            }
            let value = &row["value"];
            let name = Name { text, place };
            all.push(Constant { name, value: value.number as f64 / SIXTEENTHS, place: value.place.clone() });
        }
        found.into_result().map(|_| Self { sheet: Some(sheet), all })
    }

    pub fn warnings<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Diagnostic> {
        let unused = program.unused_constants().map(|Constant { name, .. }| {
            Diagnostic::warning(format!("no script uses the constant `{}`", name.text))
                .at(name.place.clone())
                .help("use it in a script, or delete its row")
        });
        unused.chain(self.sheet.iter().flat_map(|sheet| sheet.table.rows()).filter_map(split_number))
    }
}

/// Between commas, `1,25` is the value 1 with the note 25.
fn split_number(row: &Row) -> Option<Diagnostic> {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, note) = (&row["value"].text, row.get("note")?);
    (is_digits(whole.trim_start_matches('-')) && is_digits(&note.text)).then(|| {
        Diagnostic::warning(format!("the note `{}` looks like the rest of the value", note.text))
            .at(note.place.clone())
            .help(format!("write the value as `{whole}.{}`, or add a word to the note", note.text))
    })
}
