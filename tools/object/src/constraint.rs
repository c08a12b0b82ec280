//! What is known of a section's address, and how two such demands combine.

use std::fmt;

use crate::{Merge, Origin, Section, SectionType};

/// A fixed address, an alignment, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Constraint {
    pub address: Option<u32>,
    pub align_bits: u8,
    pub align_offset: u32,
}

impl Constraint {
    pub fn mask(self) -> u32 {
        (1 << self.align_bits) - 1
    }

    pub fn allows(self, address: u32) -> bool {
        self.address.is_none_or(|fixed| fixed == address)
            && address.wrapping_sub(self.align_offset) & self.mask() == 0
    }

    /// Adds what `other` asks of the byte `distance` past the start. `None` if the two contradict.
    pub fn and(self, other: Self, distance: u32) -> Option<Self> {
        if let Some(address) = other.address {
            let start = address.wrapping_sub(distance) & 0xFFFF;
            let fits = self.address.map_or(self.allows(start), |fixed| fixed == start);
            return fits.then_some(Self { address: Some(start), ..self });
        }
        let other = Self { align_offset: other.align_offset.wrapping_sub(distance) & other.mask(), ..other };
        if let Some(address) = self.address {
            return other.allows(address).then_some(self);
        }
        let agree = (self.align_offset ^ other.align_offset) & self.mask() & other.mask() == 0;
        agree.then_some(if other.align_bits > self.align_bits { other } else { self })
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.address, self.align_bits) {
            (Some(address), _) => write!(f, "at ${address:04X}"),
            (None, 0) => f.write_str("anywhere"),
            (None, bits) => write!(f, "at ALIGN[{bits}, {}]", self.align_offset),
        }
    }
}

impl Section {
    /// With nothing in it yet, and in any bank.
    pub fn new(name: String, origin: Origin, kind: SectionType, merge: Merge, at: Constraint) -> Self {
        let Constraint { address, align_bits, align_offset } = at;
        let (size, bank, data, patches) = Default::default();
        Self { name, origin, kind, merge, size, address, bank, align_bits, align_offset, data, patches }
    }

    pub fn constraint(&self) -> Constraint {
        Constraint { address: self.address, align_bits: self.align_bits, align_offset: self.align_offset }
    }

    pub fn constrain(&mut self, to: Constraint) {
        (self.address, self.align_bits, self.align_offset) = (to.address, to.align_bits, to.align_offset);
    }
}
