//! Colours as the Game Boy Color holds them.

use std::fmt;

use cartwright_gfx::Rgba;

/// Alpha below this is transparent.
const FAINTEST: u8 = 16;
/// Alpha from this up is opaque.
const STRONGEST: u8 = 240;

/// The least 8-bit level that the colour curve turns into each 5-bit level.
const CURVE: [u8; 32] = [
    0, 11, 20, 29, 37, 44, 51, 57, 65, 71, 76, 82, 88, 93, 98, 104, 109, 115, 120, 126, 131, 137, 143, 150,
    156, 163, 171, 179, 188, 198, 209, 224,
];
const GAMMA: f64 = 2.2;

/// RGB555, or one of two marks in the spare bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Colour(pub u16);

impl Colour {
    pub const TRANSPARENT: Self = Self(0x8000);
    /// A place in a palette that nothing uses.
    pub const UNUSED: Self = Self(0xFFFF);

    pub fn new(colour: Rgba, curve: bool) -> Self {
        if colour.a < FAINTEST {
            return Self::TRANSPARENT;
        }
        if !curve {
            return Self(colour.to_rgb555());
        }
        // The console's screen mixes a quarter of the blue into the green.
        let linear = |level: u8| (f64::from(level) / 255.0).powf(GAMMA);
        let green = ((4.0 * linear(colour.g) - linear(colour.b)) / 3.0).clamp(0.0, 1.0);
        let green = (green.powf(1.0 / GAMMA) * 255.0).round() as u8;
        let level = |level: u8| CURVE.partition_point(|&least| least <= level) as u16 - 1;
        Self(level(colour.r) | level(green) << 5 | level(colour.b) << 10)
    }

    pub fn is_opaque(self) -> bool {
        self < Self::TRANSPARENT
    }

    fn channels(self) -> [u8; 3] {
        [0, 5, 10].map(|shift| (self.0 >> shift & 31) as u8)
    }

    pub fn luminance(self) -> u32 {
        let [r, g, b] = self.channels().map(u32::from);
        2126 * r + 7152 * g + 722 * b
    }

    pub fn to_rgba(self) -> Rgba {
        let [r, g, b] = self.channels().map(|level| level << 3 | level >> 2);
        if self.is_opaque() { Rgba::rgb(r, g, b) } else { Rgba::CLEAR }
    }
}

pub(crate) fn is_half_transparent(colour: Rgba) -> bool {
    (FAINTEST..STRONGEST).contains(&colour.a)
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_opaque() { self.to_rgba().fmt(f) } else { f.write_str("none") }
    }
}

pub(crate) fn list(colours: impl IntoIterator<Item = Colour>) -> String {
    colours.into_iter().map(|colour| colour.to_string()).collect::<Vec<_>>().join(" ")
}
