//! The CPU's registers.

use cartwright_base::Diagnostic;

use crate::model::named;

/// A register, a pair, or one of the two flags that routines return results in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    A,
    F,
    B,
    C,
    D,
    E,
    H,
    L,
    AF,
    BC,
    DE,
    HL,
    SP,
    PC,
    Zero,
    Carry,
}
#[rustfmt::skip]
named!(
    Register, "register",
    A = "a", F = "f", B = "b", C = "c", D = "d", E = "e", H = "h", L = "l",
    AF = "af", BC = "bc", DE = "de", HL = "hl", SP = "sp", PC = "pc", Zero = "zero", Carry = "carry",
);

impl Register {
    /// The pair that holds it, its lowest bit there, and its largest value.
    fn field(self) -> (usize, u32, u16) {
        let index = self as usize;
        match self {
            Self::Zero => (0, 7, 1),
            Self::Carry => (0, 4, 1),
            Self::A | Self::B | Self::D | Self::H => (index / 2, 8, 0xFF),
            Self::F | Self::C | Self::E | Self::L => (index / 2, 0, 0xFF),
            _ => (index - Self::AF as usize, 0, 0xFFFF),
        }
    }

    pub(crate) fn largest(self) -> u16 {
        self.field().2
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers(pub(crate) [u16; 6]);

impl Registers {
    #[inline]
    pub fn get(&self, register: Register) -> u16 {
        let (pair, shift, mask) = register.field();
        self.0[pair] >> shift & mask
    }

    pub(crate) fn set(&mut self, register: Register, value: u16) {
        let (pair, shift, mask) = register.field();
        self.0[pair] = self.0[pair] & !(mask << shift) | (value & mask) << shift;
        // The low four bits of F do not exist.
        self.0[0] &= 0xFFF0;
    }

    #[inline]
    pub(crate) fn sp(&self) -> u16 {
        self.0[4]
    }

    #[inline]
    pub(crate) fn pc(&self) -> u16 {
        self.0[5]
    }
}
