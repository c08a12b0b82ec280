mod editing;
mod fields;
mod output;
mod text_files;
mod workbooks;

use cartwright_base::{Diagnostics, SourceFile};
use cartwright_records::{Draft, Endian, Layout, Names, Table};

/// Reads a file as the table `own`, beside two sprites.
fn read(fields: &str, file: &[u8], sheet: Option<&str>) -> Result<Table, Diagnostics> {
    let draft = Draft::read(&SourceFile::new("own.csv", file), &fields.parse()?, sheet)?;
    let mut names = Names::new();
    names.define_all("own", draft.names());
    names.define_all("sprites", ["hero", "Big Bat"]);
    names.define("sprites", "far", 300);
    draft.resolve(&names)
}

#[track_caller]
fn bytes(fields: &str, file: impl AsRef<[u8]>) -> Vec<u8> {
    read(fields, file.as_ref(), None).unwrap().bytes(Endian::Little, Layout::Rows)
}

#[track_caller]
fn refused(fields: &str, file: impl AsRef<[u8]>, expected: &[&str]) {
    let message = read(fields, file.as_ref(), None).expect_err("this should be refused").to_string();
    for part in expected {
        assert!(message.contains(part), "expected `{part}` in:\n{message}");
    }
}
