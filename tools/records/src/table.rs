//! Checked records, and their bytes.

use byteorder::{BigEndian, ByteOrder, LittleEndian};
use cartwright_base::{Diagnostic, Diagnostics, Place};
use serde::Deserialize;

use crate::{Schema, Slot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Endian {
    #[default]
    Little,
    Big,
}

impl Endian {
    fn write(self, bytes: &mut [u8], number: u64) {
        match self {
            Self::Little => LittleEndian::write_uint(bytes, number, bytes.len()),
            Self::Big => BigEndian::write_uint(bytes, number, bytes.len()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// One record after another.
    #[default]
    Rows,
    /// One array for each field, or for each set of bit fields that share bytes.
    Columns,
}

/// One checked cell. Its type is the [`Kind`](crate::Kind) of its field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// What is stored: 20 for 1.25 in a `u4.4`, the mask of flags, or the number of a name.
    pub number: i64,
    /// The cell's text. A choice or a reference is spelt as it was declared; one to nothing is empty.
    pub text: String,
    /// In a sheet, a [`Place::Cell`], or the whole file if the sheet lacks the column.
    pub place: Place,
    pub is_default: bool,
    /// Only in an [unchecked](crate::Draft::unchecked) table: `number` then means nothing.
    #[doc(hidden)]
    pub is_unresolved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    schema: Schema,
    place: Place,
    values: Vec<Value>,
}

impl Row {
    pub(crate) fn new(schema: &Schema, place: Place, values: Vec<Value>) -> Self {
        Self { schema: schema.clone(), place, values }
    }

    pub fn name(&self) -> Option<&str> {
        Some(self.values[self.schema.name_field()?].text.as_str()).filter(|name| !name.is_empty())
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// One for each field of the schema.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        Some(&self.values[self.schema.position(field)?])
    }

    pub fn bytes(&self, endian: Endian) -> Vec<u8> {
        let mut bytes = vec![0; self.schema.size()];
        let mut shared = 0;
        for ((field, slot), value) in self.schema.fields().iter().zip(self.schema.slots()).zip(&self.values) {
            if slot.bytes > 0 {
                let earlier = if slot.shift == 0 { 0 } else { shared };
                shared = earlier | (value.number as u64 & ((1 << field.bits) - 1)) << slot.shift;
                endian.write(&mut bytes[slot.offset..][..slot.bytes], shared);
            }
        }
        bytes
    }
}

/// `row["speed"]`, for code that declared the schema itself. It panics if there is no such field.
impl std::ops::Index<&str> for Row {
    type Output = Value;

    fn index(&self, field: &str) -> &Value {
        self.get(field).unwrap_or_else(|| panic!("the schema has no field `{field}`"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    schema: Schema,
    rows: Vec<Row>,
    index: Option<Vec<u16>>,
}

impl Table {
    pub(crate) fn new(
        schema: &Schema,
        rows: Vec<Row>,
        group_field: Option<usize>,
    ) -> Result<Self, Diagnostics> {
        let index = group_field.map(|field| index(&rows, field)).transpose()?;
        Ok(Self { schema: schema.clone(), rows, index })
    }

    pub(crate) fn ungrouped(schema: &Schema, rows: Vec<Row>) -> Self {
        Self { schema: schema.clone(), rows, index: None }
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn bytes(&self, endian: Endian, layout: Layout) -> Vec<u8> {
        let records: Vec<u8> = self.rows.iter().flat_map(|row| row.bytes(endian)).collect();
        if layout == Layout::Rows {
            return records;
        }
        let columns = self.schema.slots().iter().filter(|slot| slot.bytes > 0 && slot.shift == 0);
        let column = |&Slot { offset, bytes, .. }: &Slot| {
            records.chunks(self.schema.size()).flat_map(move |record| &record[offset..][..bytes])
        };
        columns.flat_map(column).copied().collect()
    }

    /// For a grouped table, the first row of each key from 0 to the highest, and then the number of rows.
    /// The rows of key `k` are `index[k]..index[k + 1]`.
    pub fn index(&self) -> Option<&[u16]> {
        self.index.as_deref()
    }

    /// The [index](Self::index) as 16-bit integers.
    pub fn index_bytes(&self, endian: Endian) -> Option<Vec<u8>> {
        let index = self.index()?;
        let mut bytes = vec![0; index.len() * 2];
        bytes.chunks_mut(2).zip(index).for_each(|(pair, &row)| endian.write(pair, row.into()));
        Some(bytes)
    }
}

fn index(rows: &[Row], field: usize) -> Result<Vec<u16>, Diagnostics> {
    let mut starts = Vec::new();
    let mut problems = Diagnostics::new();
    for (number, row) in (0..u16::MAX).zip(rows) {
        let key = &row.values[field];
        match u16::try_from(key.number) {
            Ok(key) => starts.resize(usize::from(key) + 1, number),
            Err(_) => problems.push(
                Diagnostic::error(format!("`{}` cannot be the key of a group", key.text))
                    .at(key.place.clone())
                    .help("number the groups from 0 to at most 65535"),
            ),
        }
    }
    starts.push(u16::try_from(rows.len()).map_err(|_| {
        Diagnostic::error("a grouped table holds at most 65535 rows")
            .at(rows[usize::from(u16::MAX)].place.clone())
            .help("split the table")
    })?);
    problems.into_result().map(|_| starts)
}
