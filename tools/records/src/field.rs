//! One field of a schema, and the notation that declares it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use cartwright_base::Diagnostic;

use crate::cell::{self, Notation};
use crate::names::{heading_key, key};

/// What a field's cells hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Stored multiplied by 2 to the power of `fraction_bits`, which is 0 for a whole number.
    Number {
        fraction_bits: u32,
        rounds: bool,
    },
    Bool,
    /// One of these names, stored as its number.
    Enum(Vec<(String, i64)>),
    /// Any of these names. The first is bit 0.
    Flags(Vec<String>),
    /// A name in this namespace of [`Names`](crate::Names).
    Reference(String),
    /// The row's own name. It takes no bytes.
    Name,
    /// Any text. It takes no bytes.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub bits: u32,
    pub signed: bool,
    /// The stored numbers that are allowed.
    pub range: RangeInclusive<i64>,
    /// What an empty cell stands for, as it would be typed. Without it, the cell must be filled.
    pub default: Option<String>,
    /// Whether a program declared it, so that the sheet's author cannot change it.
    pub(crate) is_fixed: bool,
}

impl Field {
    /// A remedy in the sheet, and one in the schema if its author can edit that.
    pub(crate) fn remedy(&self, in_sheet: &str, in_schema: &str) -> String {
        if self.is_fixed { in_sheet.to_owned() } else { format!("{in_sheet}, or {in_schema}") }
    }

    /// Parses `name:type(min..max)=default`.
    pub(crate) fn parse(declaration: &str) -> Result<Self, Diagnostic> {
        let (name, rest) = declaration.split_once(':').ok_or_else(|| {
            Diagnostic::error(format!("the field `{declaration}` has no type"))
                .help(format!("write a name and a type, such as `{declaration}:u8`"))
        })?;
        let name = name.trim();
        if heading_key(name).is_empty() {
            return Err(Diagnostic::error(format!("the field `{declaration}` has no name"))
                .help("write a name before the colon, as in `x:u8`"));
        }
        let mut parts = split_outside_brackets(rest, |letter| letter == '=').into_iter();
        let type_text = parts.next().unwrap_or_default();
        let default = parts.next().map(|_| rest[type_text.len() + 1..].trim().to_owned());
        let mut field = Self::of_type(name, type_text.trim())?;
        field.default = default.or(field.default);
        if let Some(default) = &field.default
            && !matches!(field.kind, Kind::Reference(_))
        {
            cell::literal(&field, default, Notation::Point)
                .map_err(|problem| problem.note(format!("this is the default in `{declaration}`")))?;
        }
        Ok(field)
    }

    fn of_type(name: &str, type_text: &str) -> Result<Self, Diagnostic> {
        let wrong = |what: &str| Diagnostic::error(format!("the field `{name}:{type_text}` {what}"));
        let (words, list) = match type_text.split_once('(') {
            Some((words, list)) => {
                let list = list.strip_suffix(')').ok_or_else(|| wrong("does not end with `)`"))?;
                (words, Some(list.trim()))
            }
            None => (type_text, None),
        };
        let words = words.to_lowercase();
        let mut words = words.split_whitespace().peekable();
        let width = words.next_if(|word| Width::parse(word).is_some()).and_then(Width::parse);
        let word = words.next();
        if let Some(extra) = words.next() {
            return Err(wrong(&format!("has a stray `{extra}`")).help("put commas between fields"));
        }
        let Width { signed, whole_bits, fraction_bits } = width.unwrap_or(Width::BYTE);
        let items = || list.into_iter().flat_map(|list| list.split(['|', ','])).map(str::trim);
        let kind = match (word, list) {
            (None | Some("round"), _) if width.is_some() => {
                Kind::Number { fraction_bits, rounds: word.is_some() }
            }
            (Some("bool"), None) => Kind::Bool,
            (Some("name"), None) if width.is_none() => Kind::Name,
            (Some("text"), None) if width.is_none() => Kind::Text,
            (Some("ref"), Some(namespace)) if !namespace.is_empty() => Kind::Reference(namespace.to_owned()),
            (Some("flags"), Some(_)) => Kind::Flags(items().map(str::to_owned).collect()),
            (Some("enum"), Some(_)) => Kind::Enum(number_choices(items()).ok_or_else(|| {
                wrong("gives a choice something other than a whole number").help("write `enum(a|b=4|c)`")
            })?),
            _ => {
                return Err(wrong("has an unknown type").help(
                    "use u1 to u32, i1 to i32, fixed point such as u4.4, bool, enum(a|b), flags(a|b), \
                     ref(TABLE), name or text",
                ));
            }
        };
        if fraction_bits > 0 && !matches!(kind, Kind::Number { .. }) {
            return Err(wrong("cannot have a fraction").help("use a whole width, such as u8"));
        }
        let bits = match &kind {
            Kind::Name | Kind::Text => 0,
            Kind::Flags(flags) if width.is_none() => flags.len().min(32).next_multiple_of(8) as u32,
            _ => u32::from(whole_bits) + fraction_bits,
        };
        if !matches!(kind, Kind::Name | Kind::Text) && !(1..=32).contains(&bits) {
            return Err(wrong(&format!("is {bits} bits wide")).help("a field takes 1 to 32 bits"));
        }
        let range = if signed { -(1 << (bits - 1))..=(1 << (bits - 1)) - 1 } else { 0..=(1 << bits) - 1 };
        let default = matches!(kind, Kind::Flags(_) | Kind::Text).then(String::new);
        let mut field = Self { name: name.to_owned(), kind, bits, signed, range, default, is_fixed: false };
        field.check_choices().map_err(|what| wrong(&what))?;
        if let (Kind::Number { .. }, Some(limits)) = (&field.kind, list) {
            field.narrow(limits).map_err(|problem| problem.note(format!("in `{name}:{type_text}`")))?;
        }
        Ok(field)
    }

    fn check_choices(&self) -> Result<(), String> {
        let choices: Vec<(&String, i64)> = match &self.kind {
            Kind::Enum(choices) => choices.iter().map(|(name, number)| (name, *number)).collect(),
            Kind::Flags(flags) => flags.iter().zip(0..).map(|(name, bit)| (name, 1 << bit.min(40))).collect(),
            _ => return Ok(()),
        };
        let mut seen = HashSet::new();
        for (name, number) in choices {
            if name.is_empty() {
                return Err("has a choice with no name".to_owned());
            } else if !seen.insert(key(name)) {
                return Err(format!("lists `{name}` twice"));
            } else if !self.range.contains(&number) {
                return Err(format!("has no room for `{name}` in {} bits", self.bits));
            }
        }
        Ok(())
    }

    fn narrow(&mut self, limits: &str) -> Result<(), Diagnostic> {
        let malformed = || {
            Diagnostic::error(format!("`{limits}` is not a range"))
                .help("write the lowest value and then the highest, as in `u8(1..20)`")
        };
        let (low, high) = limits.split_once("..").ok_or_else(malformed)?;
        let limit = |text: &str, open: i64| match text.trim_start_matches('=').trim() {
            "" => Ok(open),
            text => cell::literal(self, text, Notation::Point),
        };
        self.range = limit(low, *self.range.start())?..=limit(high, *self.range.end())?;
        if self.range.is_empty() { Err(malformed()) } else { Ok(()) }
    }

    /// A stored number as it is typed in a cell: 20 in a `u4.4` field is `1.25`.
    pub fn show(&self, stored: i64) -> String {
        match self.kind {
            Kind::Number { fraction_bits, .. } => {
                (stored as f64 / (1u64 << fraction_bits) as f64).to_string()
            }
            _ => stored.to_string(),
        }
    }
}

#[derive(Clone, Copy)]
struct Width {
    signed: bool,
    whole_bits: u8,
    fraction_bits: u32,
}

impl Width {
    const BYTE: Self = Self { signed: false, whole_bits: 8, fraction_bits: 0 };

    fn parse(word: &str) -> Option<Self> {
        let digits = word.strip_prefix(['u', 'i', 's'])?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
        Some(Self {
            signed: !word.starts_with('u'),
            whole_bits: whole.parse().ok()?,
            fraction_bits: fraction.parse::<u8>().ok()?.into(),
        })
    }
}

fn number_choices<'a>(items: impl Iterator<Item = &'a str>) -> Option<Vec<(String, i64)>> {
    let mut next = 0;
    let numbered = items.map(|item| {
        let (name, number) = match item.split_once('=') {
            Some((name, number)) => (name.trim(), crate::number::integer(number.trim())?),
            None => (item, next),
        };
        next = number.checked_add(1)?;
        Some((name.to_owned(), number))
    });
    numbered.collect()
}

pub(crate) fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut inside = false;
    let pieces = text.split(|letter| {
        inside = letter == '(' || (inside && letter != ')');
        !inside && is_separator(letter)
    });
    pieces.collect()
}
