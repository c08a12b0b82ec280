//! One pixel's colour.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// Eight bits a channel, with straight alpha. Written `#rrggbb` or `#rgb` in a manifest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Rgba {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Rgba {
    /// The one value that a [`Picture`](crate::Picture) holds for every fully transparent pixel.
    pub const CLEAR: Self = Self { r: 0, g: 0, b: 0, a: 0 };
    pub const WHITE: Self = Self::grey(255);
    pub const BLACK: Self = Self::grey(0);

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    pub const fn grey(level: u8) -> Self {
        Self::rgb(level, level, level)
    }

    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        if a == 0 { Self::CLEAR } else { Self { r, g, b, a } }
    }

    /// The colour as the console shows it, which knows no partial transparency: `None` below half opacity.
    pub fn solid(self) -> Option<Self> {
        (self.a >= 128).then_some(Self { a: 255, ..self })
    }

    /// Rec. 601 luma, from 0 to 255.
    pub fn brightness(self) -> u8 {
        ((self.luma() + 500) / 1000) as u8
    }

    fn luma(self) -> u32 {
        299 * u32::from(self.r) + 587 * u32::from(self.g) + 114 * u32::from(self.b)
    }

    /// A sort key. Colours of equal brightness are ordered by value, never by their place in a file.
    pub(crate) fn lightest_first(&self) -> Reverse<(u32, Self)> {
        Reverse((self.luma(), *self))
    }

    /// Whether an artist is unlikely to see the difference.
    pub(crate) fn is_near(self, other: Self) -> bool {
        const UNSEEN: u8 = 12;
        self.r.abs_diff(other.r).max(self.g.abs_diff(other.g)).max(self.b.abs_diff(other.b)) <= UNSEEN
    }

    pub(crate) fn distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        3 * square(self.r, other.r) + 6 * square(self.g, other.g) + square(self.b, other.b)
    }

    /// The Game Boy Color's 15-bit form.
    pub fn to_rgb555(self) -> u16 {
        u16::from(self.r >> 3) | u16::from(self.g >> 3) << 5 | u16::from(self.b >> 3) << 10
    }

    /// This colour drawn over `below` at an opacity from 0 to 255.
    #[must_use]
    pub fn over(self, below: Self, opacity: u8) -> Self {
        let top = (u32::from(self.a) * u32::from(opacity) + 127) / 255;
        match top {
            0 => return below,
            255 => return self,
            _ => {}
        }
        let (top, bottom) = (top * 255, u32::from(below.a) * (255 - top));
        let total = top + bottom;
        let mix = |a: u8, b: u8| ((u32::from(a) * top + u32::from(b) * bottom + total / 2) / total) as u8;
        let alpha = ((total + 127) / 255) as u8;
        Self::new(mix(self.r, below.r), mix(self.g, below.g), mix(self.b, below.b), alpha)
    }
}

impl FromStr for Rgba {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#').chars();
        let digits: Option<Vec<u8>> =
            digits.map(|digit| digit.to_digit(16).map(|value| value as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(r * 17, g * 17, b * 17)),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Self::rgb(r * 16 + r2, g * 16 + g2, b * 16 + b2)),
            _ => {
                Err(format!("`{text}` is not a colour; write red, green and blue in hex, as in \"#e0f8cf\""))
            }
        }
    }
}

impl TryFrom<String> for Rgba {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

impl fmt::Debug for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
