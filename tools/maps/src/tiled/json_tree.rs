//! JSON values that know where they are in their file.

use std::collections::BTreeMap;
use std::ops::Range;

use cartwright_base::{Diagnostic, SourceText};
use serde_json::value::RawValue;

use super::node::{offset_of, span_of};

const DEEPEST: usize = 128;

pub(super) struct Json<'a> {
    /// As it is written.
    pub text: &'a str,
    start: usize,
    pub value: Value<'a>,
}

pub(super) enum Value<'a> {
    Object(BTreeMap<String, Json<'a>>),
    List(Vec<Json<'a>>),
    /// A string's contents, or else a number or a truth value as text. `null` is empty.
    Scalar(String),
    /// The list of a tile layer's numbers, which would cost many times its size as a value for each.
    TileNumbers,
}

impl<'a> Json<'a> {
    pub fn parse(source: &'a SourceText) -> Result<Self, Diagnostic> {
        Self::of_part(source, source.as_str().trim(), "", 0)
    }

    fn of_part(source: &'a SourceText, text: &'a str, key: &str, depth: usize) -> Result<Self, Diagnostic> {
        let start = span_of(source.as_str(), text).start;
        if depth > DEEPEST {
            return Err(Diagnostic::error(format!("this value is nested more than {DEEPEST} deep"))
                .at(source.span(start..start + 1))
                .help("put fewer groups inside each other"));
        }
        let malformed = |error: serde_json::Error| {
            // Only this way of reading stops where the nesting becomes too deep.
            let error = serde_json::from_str::<serde_json::Value>(text).err().unwrap_or(error);
            let offset = start + offset_of(text, error.line(), error.column());
            Diagnostic::error(format!("this is not well-formed JSON: {error}"))
                .at(source.span(offset..offset + 1))
                .help("correct it, or save the file again from Tiled")
        };
        let inner = |key: &str, raw: &'a RawValue| Self::of_part(source, raw.get(), key, depth + 1);
        let value = match text.chars().next() {
            Some('{') => {
                let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(malformed)?;
                let members = members.into_iter().map(|(key, raw)| inner(&key, raw).map(|json| (key, json)));
                Value::Object(members.collect::<Result<_, _>>()?)
            }
            Some('[') if key == "data" && !text.contains(['{', '"']) => Value::TileNumbers,
            Some('[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text).map_err(malformed)?;
                Value::List(items.into_iter().map(|raw| inner("", raw)).collect::<Result<_, _>>()?)
            }
            _ => Value::Scalar(match serde_json::from_str(text).map_err(malformed)? {
                serde_json::Value::String(string) => string,
                serde_json::Value::Null => String::new(),
                other => other.to_string(),
            }),
        };
        Ok(Self { text, start, value })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        if let Value::Object(members) = &self.value { members.get(key) } else { None }
    }

    /// Empty for anything but a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A scalar's value, or anything else as it is written.
    pub fn as_str(&self) -> &str {
        if let Value::Scalar(scalar) = &self.value { scalar } else { self.text }
    }

    /// A member [as a string](Self::as_str), which is empty if there is no such member.
    pub fn string(&self, key: &str) -> &str {
        self.get(key).map_or("", Self::as_str)
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Without the quotation marks of a string, or the brackets of a list and the space before the last.
    pub fn inner_span(&self) -> Range<usize> {
        match self.text.strip_prefix(['"', '[']).and_then(|rest| rest.strip_suffix(['"', ']'])) {
            Some(inner) => self.start + 1..self.start + 1 + inner.trim_end().len(),
            None => self.span(),
        }
    }
}
