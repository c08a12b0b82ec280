//! The console's memory regions, which are the types that a section can have.

use std::fmt;
use std::ops::RangeInclusive;

/// The discriminants are the codes in object files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SectionType {
    Wram0 = 0,
    Vram = 1,
    Romx = 2,
    Rom0 = 3,
    Hram = 4,
    Wramx = 5,
    Sram = 6,
    Oam = 7,
}

impl SectionType {
    /// In the order of their codes.
    pub const ALL: [Self; 8] =
        [Self::Wram0, Self::Vram, Self::Romx, Self::Rom0, Self::Hram, Self::Wramx, Self::Sram, Self::Oam];

    pub fn name(self) -> &'static str {
        ["WRAM0", "VRAM", "ROMX", "ROM0", "HRAM", "WRAMX", "SRAM", "OAM"][self as usize]
    }

    /// Whether sections of this type hold bytes, rather than only reserve addresses.
    pub fn is_rom(self) -> bool {
        matches!(self, Self::Rom0 | Self::Romx)
    }

    pub fn start(self) -> u32 {
        [0xC000, 0x8000, 0x4000, 0x0000, 0xFF80, 0xD000, 0xA000, 0xFE00][self as usize]
    }

    /// The size of one bank at its largest: `ROM0` and `WRAM0` can be linked to cover their neighbours.
    pub fn largest_size(self) -> u32 {
        [0x2000, 0x2000, 0x4000, 0x8000, 0x7F, 0x1000, 0x2000, 0xA0][self as usize]
    }

    pub fn banks(self) -> RangeInclusive<u32> {
        match self {
            Self::Vram => 0..=1,
            Self::Romx => 1..=0xFFFF,
            Self::Wramx => 1..=7,
            Self::Sram => 0..=255,
            Self::Wram0 | Self::Rom0 | Self::Hram | Self::Oam => 0..=0,
        }
    }
}

impl fmt::Display for SectionType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
