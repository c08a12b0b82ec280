//! What a manifest may say about any image.

use cartwright_base::{Diagnostic, PixelRect, Place};
use serde::Deserialize;

use crate::png_file::check_size;
use crate::{GivenPalettes, Picture, Rgba};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImageOptions {
    /// Colours in the order of their numbers, in place of the order of brightness.
    pub palette: Option<GivenPalettes>,
    /// A colour that stands for transparency.
    pub transparent: Option<Rgba>,
    /// How to bring art with too many colours down to one palette.
    pub reduce: Option<Reduce>,
    pub scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reduce {
    Nearest,
    /// An ordered pattern, so that a flat area still repeats one tile.
    Dither,
}

/// A zoom factor, held in millionths so that `0.1` and `0.3` give the sizes that their decimals promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Scale(i64);

const MILLION: i64 = 1_000_000;

impl Default for Scale {
    fn default() -> Self {
        Self(MILLION)
    }
}

impl TryFrom<f64> for Scale {
    type Error = String;

    fn try_from(zoom: f64) -> Result<Self, String> {
        if (0.001..=64.0).contains(&zoom) {
            Ok(Self((zoom * MILLION as f64).round() as i64))
        } else {
            Err(format!("a scale of {zoom} is out of range; use 0.001 to 64"))
        }
    }
}

impl Scale {
    /// `floor(n * zoom)`
    pub(crate) fn forward(self, n: i64) -> i64 {
        (n * self.0).div_euclid(MILLION)
    }

    /// `floor(n / zoom)`
    pub(crate) fn back(self, n: u32) -> u32 {
        (i64::from(n) * MILLION / self.0) as u32
    }

    /// The pixels of the original that a rectangle of the scaled picture shows.
    pub(crate) fn rect_back(self, rect: PixelRect) -> PixelRect {
        let (x, y) = (self.back(rect.x), self.back(rect.y));
        let length = |from: u32, start: u32, length: u32| self.back(start + length.max(1) - 1) + 1 - from;
        PixelRect { x, y, width: length(x, rect.x, rect.width), height: length(y, rect.y, rect.height) }
    }

    pub(crate) fn apply(self, picture: Picture, place: impl Fn() -> Place) -> Result<Picture, Diagnostic> {
        if self == Self::default() {
            return Ok(picture);
        }
        let [width, height] =
            [picture.width(), picture.height()].map(|side| self.forward(side.into()) as u64);
        check_size(width, height, &place)?;
        if width * height == 0 && !picture.pixels().is_empty() {
            let message =
                format!("nothing is left of {}x{} pixels at this scale", picture.width(), picture.height());
            return Err(Diagnostic::error(message).at(place()).help("raise `scale`"));
        }
        Ok(Picture::from_fn(width as u32, height as u32, |x, y| picture.get(self.back(x), self.back(y))))
    }
}

impl ImageOptions {
    /// Makes every pixel either opaque or clear, the `transparent` colour among the clear.
    pub(crate) fn solid(&self, picture: &Picture) -> Picture {
        picture.map(|colour| colour.solid().filter(|&c| Some(c) != self.transparent).unwrap_or(Rgba::CLEAR))
    }

    /// The given palettes, each of which must have `size` colours.
    pub(crate) fn given_palettes(
        &self,
        size: usize,
        place: impl FnOnce() -> Place,
    ) -> Result<Option<&[Vec<Rgba>]>, Diagnostic> {
        let Some(GivenPalettes(lists)) = &self.palette else { return Ok(None) };
        match lists.iter().find(|list| list.len() != size) {
            None => Ok(Some(lists)),
            Some(list) => Err(Diagnostic::error(format!(
                "the `palette` for this image lists {} colours, but it needs {size}",
                list.len()
            ))
            .at(place())
            .help("list four colours for a background and three for a sprite, lightest shade first")),
        }
    }
}
