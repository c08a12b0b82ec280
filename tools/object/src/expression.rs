//! Link-time expressions in postfix order, and the arithmetic that the assembler and linker share.

use cartwright_base::Diagnostic;

use crate::SectionType;

macro_rules! coded_enum {
    ($name:ident { $($variant:ident = $code:literal),* $(,)? }) => {
        /// The discriminants are the codes in object files.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant = $code),* }

        impl $name {
            fn from_code(code: u8) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

coded_enum!(BinaryOp {
    Add = 0x00, Subtract = 0x01, Multiply = 0x02, Divide = 0x03, Modulo = 0x04, Power = 0x06,
    Or = 0x10, And = 0x11, Xor = 0x12, LogicalAnd = 0x21, LogicalOr = 0x22,
    Equal = 0x30, NotEqual = 0x31, Greater = 0x32, Less = 0x33, GreaterOrEqual = 0x34, LessOrEqual = 0x35,
    ShiftLeft = 0x40, ShiftRight = 0x41, ShiftRightUnsigned = 0x42,
});

coded_enum!(UnaryOp {
    Negate = 0x05, Complement = 0x13, LogicalNot = 0x23,
    High = 0x70, Low = 0x71, BitWidth = 0x72, TrailingZeros = 0x73,
});

impl BinaryOp {
    /// 32-bit wrapping arithmetic, in which division rounds down. `None` for a zero divisor or a negative
    /// exponent.
    #[inline]
    pub fn apply(self, left: i32, right: i32) -> Option<i32> {
        let (wide_left, wide_right) = (i64::from(left), i64::from(right));
        // A negative amount shifts the other way, and a large one shifts everything out.
        let shift_left =
            |value: i64, by: i64| (if by >= 0 { value << by.min(32) } else { value >> (-by).min(32) }) as i32;
        let remainder = || {
            let truncated = wide_left.checked_rem(wide_right)?;
            Some(if truncated != 0 && (truncated < 0) != (right < 0) {
                truncated + wide_right
            } else {
                truncated
            })
        };
        Some(match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => ((wide_left - remainder()?) / wide_right) as i32,
            Self::Modulo => remainder()? as i32,
            Self::Power => left.wrapping_pow(right.try_into().ok()?),
            Self::Or => left | right,
            Self::And => left & right,
            Self::Xor => left ^ right,
            Self::LogicalAnd => (left != 0 && right != 0).into(),
            Self::LogicalOr => (left != 0 || right != 0).into(),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Greater => (left > right).into(),
            Self::Less => (left < right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::ShiftLeft => shift_left(wide_left, wide_right),
            Self::ShiftRight => shift_left(wide_left, -wide_right),
            Self::ShiftRightUnsigned => shift_left(i64::from(left as u32), -wide_right),
        })
    }
}

impl UnaryOp {
    #[inline]
    pub fn apply(self, value: i32) -> i32 {
        match self {
            Self::Negate => value.wrapping_neg(),
            Self::Complement => !value,
            Self::LogicalNot => (value == 0).into(),
            Self::High => (value >> 8) & 0xFF,
            Self::Low => value & 0xFF,
            Self::BitWidth => 32 - value.leading_zeros() as i32,
            Self::TrailingZeros => value.trailing_zeros() as i32,
        }
    }
}

/// The symbol index that stands for `@`.
const PROGRAM_COUNTER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term<'a> {
    Number(i32),
    Symbol(u32),
    ProgramCounter,
    Unary(UnaryOp),
    Binary(BinaryOp),
    BankOfSymbol(u32),
    BankOfSection(&'a [u8]),
    BankOfProgramCounter,
    SizeOfSection(&'a [u8]),
    StartOfSection(&'a [u8]),
    SizeOfType(SectionType),
    StartOfType(SectionType),
    /// Turns an address into the operand of `ldh`.
    HighPage,
    /// Turns a vector into the opcode of `rst`.
    Restart,
    /// Merges a bit number into this opcode of `bit`, `res` or `set`.
    BitIndex(u8),
}

impl Term<'_> {
    /// The byte that [`HighPage`](Self::HighPage), [`Restart`](Self::Restart) or [`BitIndex`](Self::BitIndex)
    /// makes of a value. Any other term leaves it as it is.
    pub fn encode_operand(self, value: i32) -> Result<i32, Diagnostic> {
        let (fault, remedy) = match self {
            Self::HighPage if (0xFF00..=0xFFFF).contains(&value) => return Ok(value & 0xFF),
            Self::HighPage => (format!("`ldh` cannot reach ${value:04X}"), "use `ld` below $FF00"),
            Self::Restart if value & !0x38 == 0 => return Ok(value | 0xC7),
            Self::Restart => (format!("`rst` cannot reach ${value:04X}"), "use `call`, or $00, $08 ... $38"),
            Self::BitIndex(opcode) if (0..8).contains(&value) => return Ok(i32::from(opcode) | value << 3),
            Self::BitIndex(_) => {
                (format!("a byte has no bit {value}"), "give a number from 0 to 7, not a mask")
            }
            _ => return Ok(value),
        };
        Err(Diagnostic::error(fault).help(remedy))
    }

    #[inline]
    pub fn encode(self, out: &mut Vec<u8>) {
        let mut long = |code: u8, value: u32| {
            let [a, b, c, d] = value.to_le_bytes();
            out.extend_from_slice(&[code, a, b, c, d]);
        };
        let named = |out: &mut Vec<u8>, code: u8, name: &[u8]| {
            out.push(code);
            out.extend(name.iter().take_while(|&&byte| byte != 0));
            out.push(0);
        };
        match self {
            Self::Number(value) => long(0x80, value as u32),
            Self::Symbol(index) => long(0x81, index),
            Self::ProgramCounter => long(0x81, PROGRAM_COUNTER),
            Self::BankOfSymbol(index) => long(0x50, index),
            Self::Unary(op) => out.push(op as u8),
            Self::Binary(op) => out.push(op as u8),
            Self::BankOfSection(name) => named(out, 0x51, name),
            Self::BankOfProgramCounter => out.push(0x52),
            Self::SizeOfSection(name) => named(out, 0x53, name),
            Self::StartOfSection(name) => named(out, 0x54, name),
            Self::SizeOfType(kind) => out.extend([0x55, kind as u8]),
            Self::StartOfType(kind) => out.extend([0x56, kind as u8]),
            Self::HighPage => out.push(0x60),
            Self::Restart => out.push(0x61),
            Self::BitIndex(opcode) => out.extend([0x62, opcode]),
        }
    }
}

/// Decodes an expression. It ends early, and is not [`finished`](Self::finished), at bytes that are no term.
#[derive(Clone, Debug)]
pub struct Terms<'a>(&'a [u8]);

impl<'a> Terms<'a> {
    pub fn new(encoded: &'a [u8]) -> Self {
        Self(encoded)
    }

    pub fn finished(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> Iterator for Terms<'a> {
    type Item = Term<'a>;

    #[inline]
    fn next(&mut self) -> Option<Term<'a>> {
        let (&code, rest) = self.0.split_first()?;
        let long = || rest.first_chunk().map(|bytes| u32::from_le_bytes(*bytes));
        let kind = || SectionType::ALL.get(usize::from(*rest.first()?)).copied();
        let (term, operand_length) = match code {
            0x80 => (Term::Number(long()? as i32), 4),
            0x81 if long()? == PROGRAM_COUNTER => (Term::ProgramCounter, 4),
            0x81 => (Term::Symbol(long()?), 4),
            0x50 => (Term::BankOfSymbol(long()?), 4),
            0x51 | 0x53 | 0x54 => {
                let name = &rest[..rest.iter().position(|&byte| byte == 0)?];
                let term = match code {
                    0x51 => Term::BankOfSection(name),
                    0x53 => Term::SizeOfSection(name),
                    _ => Term::StartOfSection(name),
                };
                (term, name.len() + 1)
            }
            0x52 => (Term::BankOfProgramCounter, 0),
            0x55 => (Term::SizeOfType(kind()?), 1),
            0x56 => (Term::StartOfType(kind()?), 1),
            0x60 => (Term::HighPage, 0),
            0x61 => (Term::Restart, 0),
            0x62 => (Term::BitIndex(*rest.first()?), 1),
            _ => (
                BinaryOp::from_code(code).map(Term::Binary).or(UnaryOp::from_code(code).map(Term::Unary))?,
                0,
            ),
        };
        self.0 = &rest[operand_length..];
        Some(term)
    }
}
