//! Labels and exported constants from a `.sym` file, and sums of them.

use std::collections::HashMap;
use std::fmt;

use cartwright_base::Diagnostic;

use crate::hardware;

/// A place in memory. Without a bank, it means whichever bank is mapped at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    pub bank: Option<u16>,
    pub offset: u16,
}

impl Address {
    /// The bank that a lookup must match. Linkers number unbanked memory, and the upper halves of a
    /// 32 KB ROM and of the DMG's WRAM, either 0 or 1.
    fn key(self) -> (u16, u16) {
        let bank = self.bank.unwrap_or(0);
        match self.offset {
            0x4000..=0x7FFF | 0xD000..=0xDFFF => (bank.max(1), self.offset),
            0x8000..=0xBFFF => (bank, self.offset),
            _ => (0, self.offset),
        }
    }

    /// Where in the file a ROM address is.
    pub(crate) fn in_rom(self) -> Option<usize> {
        let (bank, offset) = self.key();
        (offset < 0x8000).then(|| usize::from(bank) * 0x4000 + usize::from(offset & 0x3FFF))
    }

    /// The address of an offset in the file.
    pub(crate) fn of_rom(at: usize) -> Self {
        let bank = (at / 0x4000) as u16;
        Self { bank: Some(bank), offset: (at % 0x4000) as u16 + 0x4000 * bank.min(1) }
    }

    pub(crate) fn is_same_place(self, other: Self) -> bool {
        self.offset == other.offset
            && (self.bank.is_none() || other.bank.is_none() || self.key() == other.key())
    }
}

impl From<u16> for Address {
    fn from(offset: u16) -> Self {
        Self { bank: None, offset }
    }
}

impl std::ops::Add<u16> for Address {
    type Output = Self;

    fn add(self, bytes: u16) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key() {
            (bank @ 2.., offset) => write!(f, "${bank:02X}:{offset:04X}"),
            (_, offset) => write!(f, "${offset:04X}"),
        }
    }
}

/// A number, with the bank of the label that it came from.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub number: i64,
    pub bank: Option<u16>,
}

#[derive(Debug, Default)]
pub struct Symbols {
    values: HashMap<String, Value>,
    /// By bank and address. Of several at one address, the best name for it comes last.
    labels: Vec<(Address, String)>,
    rom_is_banked: bool,
}

impl Symbols {
    /// Lines of any other form are skipped, as the format asks: other tools add their own.
    pub fn parse(text: &str, rom_is_banked: bool) -> Self {
        let mut symbols = Self { rom_is_banked, ..Self::default() };
        for line in text.lines() {
            let mut words = line.split(';').next().unwrap_or_default().split_whitespace();
            let (Some(place), Some(name)) = (words.next(), words.next()) else { continue };
            let hex = |digits| u16::from_str_radix(digits, 16).ok();
            let value = match place.split_once(':') {
                Some((bank, offset)) => {
                    let (bank @ Some(_), Some(offset)) = (hex(bank), hex(offset)) else { continue };
                    symbols.labels.push((Address { bank, offset }, name.to_owned()));
                    Value { number: offset.into(), bank }
                }
                None => match u32::from_str_radix(place, 16) {
                    Ok(number) => Value { number: number.cast_signed().into(), bank: None },
                    Err(_) => continue,
                },
            };
            symbols.values.insert(name.to_owned(), value);
        }
        symbols.labels.sort_by_key(|(address, name)| (address.key(), !name.contains('.')));
        symbols
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        self.values.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    pub fn labels(&self) -> impl Iterator<Item = (Address, &str)> {
        self.labels.iter().map(|(address, name)| (*address, name.as_str()))
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.labels.iter().map(|&(address, _)| address)
    }

    /// The nearest label at or before an address in the same memory, and the distance from it.
    pub fn nearest(&self, address: Address) -> Option<(&str, u16)> {
        let memory = |offset: u16| {
            [0x8000, 0xA000, 0xC000, 0xE000, 0xFE00, 0xFF00, 0xFF80].partition_point(|&start| start <= offset)
        };
        let before = |key| self.labels[..self.labels.partition_point(|(label, _)| label.key() <= key)].last();
        let key = address.key();
        // In an unbanked layout, a section may run on from the lower half into the upper.
        let runs_on = key.0 == 1
            && (matches!(key.1, 0xD000..=0xDFFF) || matches!(key.1, 0x4000..=0x7FFF) && !self.rom_is_banked);
        [Some(key), runs_on.then_some((0, key.1))]
            .into_iter()
            .flatten()
            .filter_map(|key| before(key).filter(|(label, _)| label.key().0 == key.0))
            .find(|(label, _)| memory(label.offset) == memory(address.offset))
            .map(|(label, name)| (name.as_str(), address.offset - label.offset))
    }

    /// Works out numbers and symbols joined by `+`, `-` and `*`.
    pub fn evaluate(&self, expression: &str) -> Result<Value, Diagnostic> {
        let too_large =
            || Diagnostic::error(format!("`{expression}` is too large")).help("use smaller numbers");
        let mut sum = Value { number: 0, bank: None };
        let mut sign = 1;
        for (index, term) in expression.trim().split_inclusive(['+', '-']).chain([""]).enumerate() {
            let body = term.trim_end_matches(['+', '-']);
            if !(index == 0 && term == "-") {
                let mut product: i64 = sign;
                for factor in body.split('*') {
                    let value = self.atom(factor.trim(), expression)?;
                    product = product.checked_mul(value.number).ok_or_else(too_large)?;
                    sum.bank = sum.bank.or(value.bank);
                }
                sum.number = sum.number.checked_add(product).ok_or_else(too_large)?;
            }
            if body.len() == term.len() {
                break;
            }
            sign = if term.ends_with('-') { -1 } else { 1 };
        }
        Ok(sum)
    }

    fn atom(&self, word: &str, expression: &str) -> Result<Value, Diagnostic> {
        if word.is_empty() {
            return Err(Diagnostic::error(format!("a number or a symbol is missing in `{expression}`"))
                .help("write a symbol, a number such as `12` or `$C0A0`, or a sum such as `wActors + 2`"));
        }
        if word.starts_with(|first: char| first.is_ascii_digit() || "$%".contains(first)) {
            return number(word).map(|number| Value { number, bank: None });
        }
        let register = || hardware::register_address(word).map(|at| Value { number: at.into(), bank: None });
        self.get(word).or_else(register).ok_or_else(|| {
            let unknown = Diagnostic::error(format!("there is no symbol `{word}`"));
            if self.values.is_empty() {
                return unknown.help(
                    "put the linker's `.sym` file beside the ROM, or give an address such as `0xC000`",
                );
            }
            match cartwright_base::closest(word, self.names()) {
                Some(name) => unknown.help(format!("did you mean `{name}`?")),
                None => {
                    unknown.help("the `.sym` file lists every label, and the constants that have `EXPORT`")
                }
            }
        })
    }
}

/// Decimal, hexadecimal after `$` or `0x`, or binary after `%` or `0b`.
pub fn number(word: &str) -> Result<i64, Diagnostic> {
    let plain = word.to_ascii_lowercase().replace('_', "");
    let (digits, radix) = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((plain.strip_prefix(prefix)?, radix)))
        .unwrap_or((&plain, 10));
    u32::from_str_radix(digits, radix).map(i64::from).map_err(|_| {
        Diagnostic::error(format!("`{word}` is not a whole number from 0 to {}", u32::MAX))
            .help("write it as `42`, `$2A`, `0x2A` or `%101010`")
    })
}
