//! One picture from the LCD.

use std::sync::Arc;

use cartwright_base::{Diagnostic, SourceFile};
use cartwright_gfx::{Picture, Rgba};

/// 160 by 144 pixels in the console's 15-bit colour, with no colour correction. The four shades are
/// the same greys on every model and in both emulators. Cloning it is cheap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Screen(Arc<[u16]>);

/// Shades 0 to 3.
pub(crate) const GREYS: [u16; 4] = [0x7FFF, 0x56B5, 0x294A, 0x0000];

impl Screen {
    pub const WIDTH: usize = 160;
    pub const HEIGHT: usize = 144;
    pub(crate) const PIXELS: usize = Self::WIDTH * Self::HEIGHT;

    pub(crate) fn new(pixels: impl Iterator<Item = u16>) -> Self {
        Self(pixels.collect())
    }

    pub(crate) fn blank() -> Self {
        Self::new(std::iter::repeat_n(GREYS[0], Self::PIXELS))
    }

    /// Row by row, five bits a channel with red lowest, as in CGB palette memory.
    pub fn pixels(&self) -> &[u16] {
        &self.0
    }

    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        assert!(x < Self::WIDTH && y < Self::HEIGHT, "pixel ({x}, {y}) is off the screen");
        widen(self.0[y * Self::WIDTH + x])
    }

    /// 0 for white to 3 for black. A colour gives the shade nearest in brightness.
    pub fn shade(&self, x: usize, y: usize) -> u8 {
        let [red, green, blue] = self.rgb(x, y).map(u32::from);
        3 - (((3 * red + 6 * green + blue) / 10 + 42) / 85) as u8
    }

    pub fn to_png(&self) -> Vec<u8> {
        let pixel = |x, y| {
            let [red, green, blue] = self.rgb(x as usize, y as usize);
            Rgba::rgb(red, green, blue)
        };
        Picture::from_fn(Self::WIDTH as u32, Self::HEIGHT as u32, pixel).to_opaque_png()
    }

    pub fn from_png(file: &SourceFile) -> Result<Self, Diagnostic> {
        let bad = |problem: String| {
            Diagnostic::error(problem)
                .at(file.whole())
                .help("use a screenshot of 160 by 144 pixels, saved as PNG")
        };
        let is_wrong =
            |&(width, height): &(u32, u32)| (width as usize, height as usize) != (Self::WIDTH, Self::HEIGHT);
        if let Some((width, height)) = Picture::png_size(file).filter(is_wrong) {
            return Err(bad(format!("this picture is {width} by {height} pixels")));
        }
        let picture = Picture::from_png(file)
            .map_err(|error| bad(format!("cannot read this PNG: {}", error.message())))?;
        Ok(Self::new(picture.pixels().iter().map(|pixel| narrow([pixel.r, pixel.g, pixel.b]))))
    }

    /// How many pixels differ.
    pub fn difference(&self, other: &Self) -> usize {
        self.0.iter().zip(other.pixels()).filter(|(ours, theirs)| ours != theirs).count()
    }
}

impl std::fmt::Debug for Screen {
    /// A coarse sketch, so that a failed `assert_eq!` shows something.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (0..Self::HEIGHT).step_by(8).try_for_each(|y| {
            let cell = |x| [' ', '.', '+', '#'][usize::from(self.shade(x + 2, y + 4))];
            write!(f, "\n|{}|", (0..Self::WIDTH).step_by(4).map(cell).collect::<String>())
        })
    }
}

pub(crate) fn widen(colour: u16) -> [u8; 3] {
    [0, 5, 10].map(|shift| (colour >> shift & 31) as u8).map(|channel| channel << 3 | channel >> 2)
}

pub(crate) fn narrow(rgb: [u8; 3]) -> u16 {
    let [red, green, blue] = rgb.map(|channel| u16::from(channel >> 3));
    red | green << 5 | blue << 10
}
