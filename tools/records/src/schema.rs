//! The fields of a record, and where each lies in its bytes.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::Arc;

use cartwright_base::Diagnostic;
use serde::de::{self, Deserialize, Deserializer};

use crate::field::split_outside_brackets;
use crate::names::heading_key;
use crate::{Field, Kind};

const MOST_FIELDS: usize = 256;

/// Where a field is stored: from bit `shift` up, in the integer of `bytes` bytes at `offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub offset: usize,
    pub bytes: usize,
    pub shift: u32,
}

/// The layout of a record, parsed from `level:u8, x:u16, speed:u4.4=1`. Cloning it is cheap.
///
/// It deserialises from one such string, or from a list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    fields: Arc<[Field]>,
    slots: Arc<[Slot]>,
    by_heading: Arc<HashMap<String, usize>>,
}

impl Schema {
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// One for each field. A field that is not stored has a slot of no bytes.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The bytes in one record.
    pub fn size(&self) -> usize {
        self.slots.iter().map(|slot| slot.offset + slot.bytes).max().unwrap_or(0)
    }

    /// The index of the field that a heading or property names, ignoring case, spaces and punctuation.
    pub fn position(&self, heading: &str) -> Option<usize> {
        self.by_heading.get(&heading_key(heading)).copied()
    }

    /// For a schema that the sheet's author cannot edit: no message then suggests changing a field.
    pub fn fixed(self) -> Self {
        let fields = self.fields.iter().map(|field| Field { is_fixed: true, ..field.clone() }).collect();
        Self { fields, ..self }
    }

    pub(crate) fn name_field(&self) -> Option<usize> {
        self.fields.iter().position(|field| field.kind == Kind::Name)
    }
}

impl FromStr for Schema {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let declarations = split_outside_brackets(text, |letter| matches!(letter, ',' | '\n'));
        let declarations = declarations.into_iter().map(str::trim).filter(|text| !text.is_empty());
        let fields = declarations.map(Field::parse).collect::<Result<Vec<_>, _>>()?;
        if !(1..=MOST_FIELDS).contains(&fields.len()) {
            return Err(Diagnostic::error(format!("this schema has {} fields", fields.len()))
                .help(format!("list 1 to {MOST_FIELDS}, as in `level:u8, x:u16`")));
        }
        let mut by_heading = HashMap::new();
        for (index, field) in fields.iter().enumerate() {
            if by_heading.insert(heading_key(&field.name), index).is_some() {
                return Err(Diagnostic::error(format!("the field `{}` is declared twice", field.name))
                    .help("rename one: case and punctuation do not tell fields apart"));
            }
        }
        if let Some(second) = fields.iter().filter(|field| field.kind == Kind::Name).nth(1) {
            return Err(Diagnostic::error(format!("`{}` is a second field of the type `name`", second.name))
                .help("a row has one name: give this field the type `text`"));
        }
        Ok(Self { slots: lay_out(&fields).into(), fields: fields.into(), by_heading: by_heading.into() })
    }
}

/// Neighbouring bit fields share an integer, from bit 0 up. A field of less than a byte never makes that
/// integer longer, so that it can be read with one load and a mask.
fn lay_out(fields: &[Field]) -> Vec<Slot> {
    let mut slots: Vec<Slot> = Vec::new();
    let (mut offset, mut used) = (0, 0u32);
    for &Field { bits, .. } in fields {
        if bits == 0 {
            slots.push(Slot::default());
            continue;
        }
        let room = if bits < 8 { used.next_multiple_of(8) } else { 32 };
        if bits % 8 == 0 || used % 8 == 0 || used + bits > room {
            offset += used.div_ceil(8) as usize;
            used = 0;
        }
        slots.push(Slot { offset, bytes: 1, shift: used });
        used += bits;
        for slot in slots.iter_mut().filter(|slot| slot.bytes > 0 && slot.offset == offset) {
            slot.bytes = used.div_ceil(8) as usize;
        }
    }
    slots
}

impl<'de> Deserialize<'de> for Schema {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged, expecting = "expected fields such as \"x:u8, y:u8\", or a list of such strings")]
        enum Written {
            One(String),
            List(Vec<String>),
        }
        let text = match Written::deserialize(deserializer)? {
            Written::One(text) => text,
            Written::List(list) => list.join(","),
        };
        text.parse().map_err(|problem: Diagnostic| {
            de::Error::custom(problem.to_string().trim_start_matches("error: "))
        })
    }
}
