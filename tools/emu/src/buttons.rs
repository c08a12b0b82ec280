//! The eight buttons, as a set.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use cartwright_base::Diagnostic;

/// Written as in an input file: `right+a`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

const NAMES: [&str; 8] = ["right", "left", "up", "down", "a", "b", "select", "start"];

impl Buttons {
    pub const NONE: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const LEFT: Self = Self(1 << 1);
    pub const UP: Self = Self(1 << 2);
    pub const DOWN: Self = Self(1 << 3);
    pub const A: Self = Self(1 << 4);
    pub const B: Self = Self(1 << 5);
    pub const SELECT: Self = Self(1 << 6);
    pub const START: Self = Self(1 << 7);

    /// From bit 0: right, left, up, down, A, B, select, start.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// A pad cannot press opposite directions, and emulators disagree on which wins, so neither does.
    pub(crate) fn without_opposites(self) -> Self {
        let axes = [Self::LEFT | Self::RIGHT, Self::UP | Self::DOWN];
        Self(axes.into_iter().filter(|&axis| self.contains(axis)).fold(self.0, |bits, axis| bits & !axis.0))
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pressed: Vec<_> = (0..8).filter(|bit| self.0 >> bit & 1 == 1).map(|bit| NAMES[bit]).collect();
        if pressed.is_empty() { f.write_str("none") } else { f.write_str(&pressed.join("+")) }
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Buttons {
    type Err = Diagnostic;

    fn from_str(written: &str) -> Result<Self, Diagnostic> {
        if written.trim().is_empty() || written.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        written.split('+').map(str::trim).try_fold(Self::NONE, |buttons, name| {
            match NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)) {
                Some(bit) => Ok(buttons | Self(1 << bit)),
                None if name.is_empty() => Err(Diagnostic::error("a button is missing beside this `+`")
                    .help("name a button on each side, as in `right+a`")),
                None if name.contains([' ', '\t', ',']) => {
                    Err(Diagnostic::error(format!("`{name}` is not one button"))
                        .help("join buttons with `+`, as in `right+a`"))
                }
                None => Err(Diagnostic::error(format!("there is no button `{name}`")).suggest(name, NAMES)),
            }
        })
    }
}
