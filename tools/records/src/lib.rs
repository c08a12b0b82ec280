//! Spreadsheets to typed records.
//!
//! A [`Schema`] declares the fields. [`Draft::read`] finds the rows of a sheet, so that their names are
//! known before any table is checked. [`Draft::resolve`] checks every cell and gives a [`Table`].
//!
//! ```
//! use cartwright_base::SourceFile;
//! use cartwright_records::{Draft, Endian, Layout, Names, Schema};
//!
//! let schema: Schema = "name:name, speed:u4.4, becomes:ref(enemies)=none".parse()?;
//! let file = SourceFile::new("enemies.csv", *b"Name,Speed,Becomes\negg,0,bat\nbat,1.25,\n");
//! let draft = Draft::read(&file, &schema, None)?;
//! let mut names = Names::new();
//! names.define_all("enemies", draft.names());
//! let table = draft.resolve(&names)?;
//! assert_eq!(table.bytes(Endian::Little, Layout::Rows), [0x00, 1, 0x14, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod constants;
mod delimited;
mod draft;
mod field;
mod header;
mod names;
mod number;
mod schema;
mod sheet;
mod table;
mod workbook;

pub use constants::symbol;
#[doc(hidden)]
pub use delimited::DelimitedFile;
pub use draft::{Draft, Entry};
pub use field::{Field, Kind};
pub use names::Names;
pub use schema::{Schema, Slot};
pub use table::{Endian, Layout, Row, Table, Value};
