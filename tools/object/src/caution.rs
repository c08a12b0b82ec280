//! Arithmetic that has a result, but perhaps not the one that was meant.

use std::fmt;

use crate::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    DivisionOverflow,
    NegativeShifted(i32),
    ShiftAmount(i32),
    /// The value does not fit in this many bits, however they are read.
    Truncated(i32, u32),
    /// The value is below the least that this many bits hold in two's complement.
    SignLost(i32, u32),
}

impl Caution {
    #[inline]
    pub fn of_operation(op: BinaryOp, left: i32, right: i32) -> [Option<Self>; 2] {
        let amount = || (!(0..32).contains(&right)).then_some(Self::ShiftAmount(right));
        match op {
            BinaryOp::Divide | BinaryOp::Modulo => {
                [((left, right) == (i32::MIN, -1)).then_some(Self::DivisionOverflow), None]
            }
            BinaryOp::ShiftRight => [(left < 0).then_some(Self::NegativeShifted(left)), amount()],
            BinaryOp::ShiftLeft | BinaryOp::ShiftRightUnsigned => [None, amount()],
            _ => [None, None],
        }
    }

    #[inline]
    pub fn of_storing(value: i32, bits: u32) -> Option<Self> {
        let (wide, span) = (i64::from(value), 1i64 << bits);
        if (-span / 2..span).contains(&wide) {
            return None;
        }
        Some(if (-span..0).contains(&wide) {
            Self::SignLost(value, bits)
        } else {
            Self::Truncated(value, bits)
        })
    }
}

impl fmt::Display for Caution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DivisionOverflow => write!(f, "dividing {} by -1 overflows", i32::MIN),
            Self::NegativeShifted(value) => write!(f, "this shifts the negative number {value} right"),
            Self::ShiftAmount(amount) => write!(f, "this shifts by {amount} bits, outside 0 to 31"),
            Self::Truncated(value, bits) => write!(f, "{value} (${value:X}) does not fit in {bits} bits"),
            Self::SignLost(value, bits) => write!(f, "{value} loses its sign in {bits} bits"),
        }
    }
}
