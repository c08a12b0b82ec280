//! Conditions and values in a scenario, such as `wHeroX:2 >= 80`.

use std::cmp::Ordering;

use cartwright_base::Diagnostic;

use crate::lines::Words;
use crate::{Address, Console, Register, Rom};

/// Something that has a value while a scenario runs.
#[derive(Clone, Copy)]
pub enum Subject {
    Memory {
        at: Address,
        width: u8,
    },
    Register(Register),
    /// Of the last call.
    Cycles,
}

#[derive(Clone)]
enum Wanted {
    /// More than one for neighbouring places in memory.
    Numbers(Vec<i64>),
    Memory(Subject),
}

#[derive(Clone)]
pub struct Condition {
    name: String,
    pub subject: Subject,
    accepted: &'static [Ordering],
    wanted: Wanted,
}

/// What a condition looks at.
pub struct Present<'a> {
    pub console: &'a Console,
    /// The last call, if no time has passed since.
    pub returned: Option<crate::Returned>,
}

impl Subject {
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

    /// `wScore`, `[wScore]` or, for more than one byte, `wScore:2`.
    pub fn parse_memory(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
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
        let bare = |text: &str| {
            rom.locate(text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text))
        };
        Ok(Self::Memory { at: place.read(bare)?, width })
    }

    fn largest(self) -> i64 {
        match self {
            Self::Memory { width, .. } => (1 << (8 * width)) - 1,
            Self::Register(register) => register.largest().into(),
            Self::Cycles => u32::MAX.into(),
        }
    }

    /// Numbers separated by commas, each of which fits this subject, signed or not.
    pub fn parse_numbers(self, words: Words, rom: &Rom) -> Result<Vec<i64>, Diagnostic> {
        let (largest, items) = (self.largest(), words.list());
        if items.len() != 1 && !matches!(self, Self::Memory { .. }) {
            return Err(words.error("expected one number here").help("only memory takes a list"));
        }
        let number = |item: Words| {
            match item.read(|text| rom.value(text))? {
            number if (-(largest + 1) / 2..=largest).contains(&number) => Ok(number),
            number => Err(item
                .error(format!("{number} does not fit: the largest value here is {largest}"))
                .help("write `NAME:2` for a number of two bytes, and `[NAME]` for what memory holds rather than its address")),
        }
        };
        items.into_iter().map(number).collect()
    }

    /// The `index`th such value from here on.
    fn read(self, present: &Present, index: usize) -> i64 {
        match self {
            Self::Memory { at, width } => {
                let bytes = present.console.peek(at + (index * usize::from(width)) as u16, width.into());
                bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
            }
            Self::Register(register) => present
                .returned
                .map_or_else(|| present.console.registers(), |call| call.registers)
                .get(register)
                .into(),
            Self::Cycles => present.returned.map_or(0, |call| call.cycles as i64),
        }
    }
}

impl Condition {
    pub fn parse(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
        use Ordering::{Equal, Greater, Less};
        const OPERATORS: [(&str, &[Ordering]); 7] = [
            ("==", &[Equal]),
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("=", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let Some(((left, right), accepted)) =
            OPERATORS.iter().find_map(|&(sign, accepted)| Some((words.split_on(sign)?, accepted)))
        else {
            return Err(words
                .error("expected a comparison")
                .help("write one such as `wHealth == 3`, with `==`, `!=`, `<`, `<=`, `>` or `>=`"));
        };
        let subject = Subject::parse(left, rom)?;
        let wanted = if right.text.starts_with('[') {
            Wanted::Memory(Subject::parse_memory(right, rom)?)
        } else {
            Wanted::Numbers(subject.parse_numbers(right, rom)?)
        };
        if matches!(&wanted, Wanted::Numbers(list) if list.len() > 1)
            && accepted.contains(&Less) != accepted.contains(&Greater)
        {
            return Err(right
                .error("a list can only be compared with `==` or `!=`")
                .help("compare one value at a time"));
        }
        Ok(Self { name: left.text.to_owned(), subject, accepted, wanted })
    }

    /// What is there and what is wanted. Against a negative number, what is there counts as signed.
    fn sides(&self, present: &Present) -> (Vec<i64>, Vec<i64>) {
        let wanted = match &self.wanted {
            Wanted::Numbers(numbers) => numbers.clone(),
            Wanted::Memory(other) => vec![other.read(present, 0)],
        };
        let largest = self.subject.largest();
        let read = |(index, &wanted): (usize, &i64)| match self.subject.read(present, index) {
            found if wanted < 0 && found > largest / 2 => found - largest - 1,
            found => found,
        };
        (wanted.iter().enumerate().map(read).collect(), wanted)
    }

    pub fn holds(&self, present: &Present) -> bool {
        let (found, wanted) = self.sides(present);
        self.accepted.contains(&found.cmp(&wanted))
    }

    /// Such as "`wHealth` is 2 ($02)".
    pub fn describe(&self, present: &Present) -> String {
        let (found, wanted) = self.sides(present);
        let show = |number: &i64| format!("{number} (${:02X})", number & self.subject.largest());
        let other = if let Wanted::Memory(_) = self.wanted {
            format!(", and the other side is {}", show(&wanted[0]))
        } else {
            String::new()
        };
        format!("`{}` is {}{other}", self.name, found.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}
