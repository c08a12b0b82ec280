//! What a scenario compares or changes, such as `wHeroX:2` or `coins`, and the values that go with it.

use cartwright_base::Diagnostic;
use cartwright_interface::wide::flag_bit;

use super::game_names::{AREA, FLAG, GameByte, GameNames};
use crate::lines::Words;
use crate::{Address, Console, GameNumber, Register, Rom};

/// Something that has a value while a scenario runs.
#[derive(Clone, Copy)]
pub enum Subject {
    Memory {
        at: Address,
        width: u8,
    },
    /// One of the game's, by its id.
    Flag(u16),
    Game(GameByte),
    Number(GameNumber),
    Register(Register),
    /// Of the last call.
    Cycles,
}

/// What stands on the right of a comparison or an assignment.
#[derive(Clone)]
pub(super) enum Values {
    /// More than one for neighbouring places in memory.
    Numbers(Vec<i64>),
    Of(Subject),
}

/// What a condition looks at.
pub struct Present<'a> {
    pub console: &'a Console,
    /// The last call, if no time has passed since.
    pub returned: Option<crate::Returned>,
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_.#@$".contains(letter)
}

/// Whether the text is one name, and the `.sym` file and the hardware have no such name.
fn is_unknown_name(text: &str, rom: &Rom) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(is_in_name)
        && rom.symbols().get(text).is_none()
        && crate::hardware::register_address(text).is_none()
}

/// A word or an entry of a list, unless a symbol, a flag or a counter has that name.
fn game_number(text: &str, rom: &Rom) -> Option<Result<Subject, Diagnostic>> {
    let is_free = GameNames::of(rom)?.declared(text).is_none() && rom.symbols().get(text).is_none();
    GameNumber::named(rom, text).filter(|_| is_free).map(|number| number.map(Subject::Number))
}

impl Subject {
    /// Symbols come first, then the processor's names, and then the game's.
    pub fn parse(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
        if rom.symbols().get(words.text).is_none() {
            if let Ok(register) = words.text.parse() {
                return Ok(Self::Register(register));
            } else if words.is("cycles") {
                return Ok(Self::Cycles);
            }
        }
        Self::parse_memory(words, rom)
    }

    /// `coins`, `wScore`, `[wScore]` or, for more than one byte, `wScore:2`.
    pub fn parse_memory(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
        fn unbracketed(text: &str) -> &str {
            text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text).trim()
        }
        let name = unbracketed(words.text);
        if let Some(number) = game_number(name, rom) {
            return words.read(|_| number);
        }
        if let Some(game) = GameNames::of(rom).filter(|_| is_unknown_name(name, rom)) {
            return words.read(|_| game.subject(name).ok_or_else(|| game.unknown(name)));
        }
        let (place, width) = match words.split_on(":") {
            None => (words, 1),
            Some((place, width)) => match width.text.parse() {
                Ok(width @ 1..=4) => (place, width),
                _ => {
                    return Err(width
                        .error("a number in memory is 1 to 4 bytes wide")
                        .help("for longer data, list its bytes: `wName == 1, 2, 3`"));
                }
            },
        };
        Ok(Self::Memory { at: place.read(|text| rom.locate(unbracketed(text)))?, width })
    }

    /// A name of the game's that stands alone, as `has_key` does in `expect has_key`. `None` for other text.
    pub(super) fn parse_alone(words: Words, rom: &Rom) -> Option<Result<Self, Diagnostic>> {
        let game = GameNames::of(rom)?;
        let name = game.of_symbol(FLAG, words.text).unwrap_or_else(|| words.text.to_owned());
        let unknown = || is_unknown_name(&name, rom).then(|| Err(game.unknown(&name).at(words.place())));
        let number = || game_number(&name, rom).map(|number| words.read(|_| number));
        game.subject(&name).map(Ok).or_else(number).or_else(unknown)
    }

    /// Its address and its width, if it is whole bytes of memory.
    pub fn bytes(self) -> Option<(Address, u8)> {
        match self {
            Self::Memory { at, width } => Some((at, width)),
            Self::Game(byte) => Some((byte.at.into(), 1)),
            Self::Number(number) => Some((number.at.into(), number.kind.bytes() as u8)),
            Self::Flag(_) | Self::Register(_) | Self::Cycles => None,
        }
    }

    pub(super) fn largest(self) -> i64 {
        match self {
            Self::Memory { width, .. } => (1 << (8 * width)) - 1,
            Self::Flag(_) => 1,
            Self::Game(byte) => byte.largest(),
            Self::Number(number) => (1 << (8 * number.kind.bytes())) - 1,
            Self::Register(register) => register.largest().into(),
            Self::Cycles => u32::MAX.into(),
        }
    }

    pub(super) fn parse_values(self, words: Words, rom: &Rom) -> Result<Values, Diagnostic> {
        if words.text.starts_with('[') {
            return Self::parse_memory(words, rom).map(Values::Of);
        }
        self.parse_numbers(words, rom).map(Values::Numbers).or_else(|error| {
            let game = GameNames::of(rom).filter(|_| is_unknown_name(words.text, rom));
            let other =
                game.and_then(|game| game.subject(words.text)).or_else(|| game_number(words.text, rom)?.ok());
            other.map(Values::Of).ok_or(error)
        })
    }

    /// Numbers separated by commas, each of which fits this subject, signed or not.
    pub(super) fn parse_numbers(self, words: Words, rom: &Rom) -> Result<Vec<i64>, Diagnostic> {
        let items = words.list();
        if items.len() != 1 && !matches!(self, Self::Memory { .. }) {
            return Err(words.error("expected one number here").help("only memory takes a list"));
        }
        items.into_iter().map(|item| item.read(|text| self.number(text, rom))).collect()
    }

    fn number(self, text: &str, rom: &Rom) -> Result<i64, Diagnostic> {
        match (self, GameNames::of(rom)) {
            (Self::Flag(_), _) => {
                return match text.to_ascii_lowercase().as_str() {
                    "true" | "1" => Ok(1),
                    "false" | "0" => Ok(0),
                    _ => Err(Diagnostic::error("a flag is on or off").help("write `true` or `false`")),
                };
            }
            (Self::Number(subject), _) => {
                let number = subject.value_named(rom, text).map_or_else(|| rom.value(text), Ok)?;
                return subject.encode(number).map(|_| number);
            }
            (Self::Game(byte), Some(game)) => match game.value(byte, text) {
                Some(number) => return number,
                None if is_unknown_name(text, rom) => return Err(game.unknown_value(byte, text)),
                None => {}
            },
            _ => {}
        }
        let (number, largest) = (rom.value(text)?, self.largest());
        if matches!(self, Self::Game(byte) if !byte.is_signed()) && !(0..=largest).contains(&number) {
            return Err(Diagnostic::error(format!("{number} does not fit here"))
                .help(format!("use a number from 0 to {largest}")));
        }
        if !(-(largest + 1) / 2..=largest).contains(&number) {
            let error =
                Diagnostic::error(format!("{number} does not fit: the largest value here is {largest}"));
            return Err(match GameNames::of(rom).and_then(|game| game.of_symbol(AREA, text)) {
                Some(name) => error.help(format!("write `area == {name}` or `poke area = {name}`")),
                None => error.help("write `NAME:2` for a number of two bytes, and `[NAME]` for what memory holds rather than its address"),
            });
        }
        Ok(number)
    }

    /// The `index`th such value from here on.
    pub(super) fn read(self, present: &Present, index: usize) -> i64 {
        match self {
            Self::Memory { at, width } => {
                let bytes = present.console.peek(at + (index * usize::from(width)) as u16, width.into());
                bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
            }
            Self::Flag(id) => {
                let (at, mask) = flag_bit(id);
                (present.console.byte(at) & mask != 0).into()
            }
            Self::Game(byte) => byte.read(present.console),
            Self::Number(number) => number.read(present.console),
            Self::Register(register) => present
                .returned
                .map_or_else(|| present.console.registers(), |call| call.registers)
                .get(register)
                .into(),
            Self::Cycles => present.returned.map_or(0, |call| call.cycles as i64),
        }
    }

    /// Such as `2 ($02)`, `true` or `meadow`.
    pub(super) fn show(self, number: i64, rom: &Rom) -> String {
        let named = match (self, GameNames::of(rom)) {
            (Self::Flag(_), _) => Some((number != 0).to_string()),
            (Self::Number(_), _) => Some(number.to_string()),
            (Self::Game(byte), Some(game)) => game.show(byte, number),
            _ => None,
        };
        named.unwrap_or_else(|| format!("{number} (${:02X})", number & self.largest()))
    }
}

impl Values {
    pub fn read(&self, present: &Present) -> Vec<i64> {
        match self {
            Self::Numbers(numbers) => numbers.clone(),
            Self::Of(other) => vec![other.read(present, 0)],
        }
    }
}
