//! The one form that every image takes once it is loaded.

use std::fmt;

use cartwright_base::PixelRect;

use crate::Rgba;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Flip {
    /// Left and right change places.
    pub x: bool,
    /// Top and bottom change places.
    pub y: bool,
}

impl Flip {
    pub const NONE: Self = Self { x: false, y: false };
    pub const X: Self = Self { x: true, y: false };
    pub const Y: Self = Self { x: false, y: true };
    pub const BOTH: Self = Self { x: true, y: true };
}

/// RGBA pixels, row by row. Two pictures that look the same compare equal, however they were saved.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<Rgba>,
}

impl Picture {
    pub const LONGEST_SIDE: u32 = 32_768;
    pub const MOST_PIXELS: u64 = 8192 * 4096;

    /// Whether a size is within the limits. Ask before making a picture whose size a user chose.
    pub fn size_is_allowed(width: u64, height: u64) -> bool {
        width.max(height) <= Self::LONGEST_SIDE.into() && width * height <= Self::MOST_PIXELS
    }

    /// A transparent picture.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, pixels: vec![Rgba::CLEAR; width as usize * height as usize] }
    }

    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| normal(pixel(x, y))));
        }
        Self { width, height, pixels }
    }

    pub(crate) fn from_pixels(width: u32, height: u32, pixels: Vec<Rgba>) -> Self {
        assert_eq!(pixels.len(), width as usize * height as usize);
        Self { width, height, pixels }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Rgba]> {
        self.pixels.chunks(self.width.max(1) as usize)
    }

    /// Everything outside the picture is transparent.
    pub fn get(&self, x: u32, y: u32) -> Rgba {
        self.index(x, y).map_or(Rgba::CLEAR, |index| self.pixels[index])
    }

    /// Does nothing outside the picture.
    pub fn set(&mut self, x: u32, y: u32, colour: Rgba) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = normal(colour);
        }
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    pub fn contains(&self, rect: PixelRect) -> bool {
        let fits = |start: u32, length, side| start.checked_add(length).is_some_and(|end| end <= side);
        fits(rect.x, rect.width, self.width) && fits(rect.y, rect.height, self.height)
    }

    /// A copy of a rectangle, padded with transparency where it leaves the picture.
    #[must_use]
    pub fn crop(&self, rect: PixelRect) -> Self {
        Self::from_fn(rect.width, rect.height, |x, y| {
            self.get(rect.x.saturating_add(x), rect.y.saturating_add(y))
        })
    }

    /// Draws `top` over this picture with its top-left corner at (`x`, `y`), clipped to this picture.
    pub fn draw(&mut self, top: &Self, x: i32, y: i32, opacity: u8) {
        let visible = |at: i32, length: u32, side: u32| {
            i64::from(at).max(0)..(i64::from(at) + i64::from(length)).min(side.into())
        };
        for row in visible(y, top.height, self.height) {
            for column in visible(x, top.width, self.width) {
                let colour = top.get((column - i64::from(x)) as u32, (row - i64::from(y)) as u32);
                let below = &mut self.pixels[row as usize * self.width as usize + column as usize];
                *below = colour.over(*below, opacity);
            }
        }
    }

    #[must_use]
    pub fn map(&self, mut change: impl FnMut(Rgba) -> Rgba) -> Self {
        Self { pixels: self.pixels.iter().map(|&colour| normal(change(colour))).collect(), ..*self }
    }

    #[must_use]
    pub fn flipped(&self, flip: Flip) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(
                if flip.x { self.width - 1 - x } else { x },
                if flip.y { self.height - 1 - y } else { y },
            )
        })
    }

    /// Rows become columns. Followed by [`Flip::X`], this is a quarter turn clockwise.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.get(y, x))
    }

    /// Nearest-neighbour resampling: pixel `n` comes from `floor(n * old size / new size)`.
    #[must_use]
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let source = |n: u32, old: u32, new: u32| (u64::from(n) * u64::from(old) / u64::from(new)) as u32;
        Self::from_fn(width, height, |x, y| {
            self.get(source(x, self.width, width), source(y, self.height, height))
        })
    }

    /// The smallest rectangle that holds every pixel that is not fully transparent.
    pub fn bounds(&self) -> Option<PixelRect> {
        let (mut left, mut right, mut rows) = (usize::MAX, 0, None);
        for (y, row) in self.rows().enumerate() {
            let Some(first) = row.iter().position(|colour| colour.a != 0) else { continue };
            left = left.min(first);
            right = right.max(row.iter().rposition(|colour| colour.a != 0).unwrap_or(first));
            rows.get_or_insert((y, y)).1 = y;
        }
        rows.map(|(top, bottom)| PixelRect {
            x: left as u32,
            y: top as u32,
            width: (right - left + 1) as u32,
            height: (bottom - top + 1) as u32,
        })
    }
}

fn normal(colour: Rgba) -> Rgba {
    if colour.a == 0 { Rgba::CLEAR } else { colour }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 1024;
        write!(f, "Picture {}x{}", self.width, self.height)?;
        if self.pixels.len() <= MOST_SHOWN {
            self.rows().try_for_each(|row| write!(f, "\n{row:?}"))?;
        }
        Ok(())
    }
}

/// The cells of a grid, left to right and then down. The last ones may overhang.
pub(crate) fn grid(area: (u32, u32), (width, height): (u32, u32)) -> impl Iterator<Item = PixelRect> {
    (0..area.1).step_by(height as usize).flat_map(move |y| {
        (0..area.0).step_by(width as usize).map(move |x| PixelRect { x, y, width, height })
    })
}

/// The coordinates in a rectangle, row by row.
pub(crate) fn points(rect: PixelRect) -> impl Iterator<Item = (u32, u32)> {
    (rect.y..rect.y + rect.height).flat_map(move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y)))
}
