//! The size of the cartridge's ROM.

use std::fmt;

use cartwright_interface::mapper::{LOW_BANKS, MAPPER_BANK_SIZE, MOST_BANKS};
use cartwright_pack::Addressing;
use serde::{Deserialize, Serialize};

const KILOBYTE: usize = 1024;

/// A power of two from 32 KB to 8 MB, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct RomSize(usize);

/// What the key `size` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Exactly(RomSize),
    Smallest,
}

impl RomSize {
    pub const SMALLEST: Self = Self(2 * MAPPER_BANK_SIZE);
    /// The largest whose banks a byte can number.
    pub const FOUR_MEGABYTES: Self = Self(LOW_BANKS * MAPPER_BANK_SIZE);
    pub const LARGEST: Self = Self(MOST_BANKS * MAPPER_BANK_SIZE);

    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::SMALLEST), |size| size.doubled())
    }

    /// The smallest that has this many bytes.
    pub fn holding(bytes: usize) -> Option<Self> {
        Self::all().find(|size| size.0 >= bytes)
    }

    pub fn doubled(self) -> Option<Self> {
        (self < Self::LARGEST).then_some(Self(2 * self.0))
    }

    pub const fn bytes(self) -> usize {
        self.0
    }

    pub fn mapper_banks(self) -> usize {
        self.0 / MAPPER_BANK_SIZE
    }

    pub fn is_banked(self) -> bool {
        self > Self::SMALLEST
    }

    pub fn addressing(self) -> Addressing {
        match self {
            Self::SMALLEST => Addressing::Flat,
            Self::LARGEST => Addressing::BankedPast4M,
            _ => Addressing::Banked,
        }
    }
}

impl Default for RomSize {
    fn default() -> Self {
        Self::SMALLEST
    }
}

/// As the manifest writes it.
impl fmt::Display for RomSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 / KILOBYTE {
            kilobytes @ ..KILOBYTE => write!(f, "{kilobytes}K"),
            kilobytes => write!(f, "{}M", kilobytes / KILOBYTE),
        }
    }
}

impl Wanted {
    /// Also takes `64k`, `64 KB`, `64KiB` and `1024K`.
    pub fn parse(written: &str) -> Option<Self> {
        let written = written.trim().to_lowercase();
        if written == "auto" {
            return Some(Self::Smallest);
        }
        let (number, unit) = written.split_at(written.find(|letter: char| !letter.is_ascii_digit())?);
        let unit = match unit.trim_start() {
            "k" | "kb" | "kib" => KILOBYTE,
            "m" | "mb" | "mib" => KILOBYTE * KILOBYTE,
            _ => return None,
        };
        let bytes = number.parse::<usize>().ok()?.checked_mul(unit)?;
        RomSize::all().find(|size| size.0 == bytes).map(Self::Exactly)
    }
}
