//! Pictures from and to PNG files.

use std::io::Cursor;

use cartwright_base::{Diagnostic, Place, SourceFile};
use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, Limits};

use crate::{Picture, Rgba};

/// Room for the decoder's own buffers, such as an unpacked colour profile.
const DECODER_MEMORY: u64 = 64 << 20;

impl Picture {
    /// Decodes a PNG of any colour type and depth. Colour profiles and gamma are ignored, since pixel art
    /// means the numbers that the artist picked. A size past the limits is refused before it is unpacked.
    pub fn from_png(file: &SourceFile) -> Result<Self, Diagnostic> {
        if !file.bytes().starts_with(b"\x89PNG") {
            return Err(not_a_png(file));
        }
        let damaged = |error: ImageError| {
            Diagnostic::error(format!("this PNG file is damaged or cut short: {error}"))
                .at(file.whole())
                .help("export it again from the program that made it")
        };
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(DECODER_MEMORY);
        // The header alone gives the size, even when one row of the image would pass the decoder's limit.
        if let Ok(header) = png::Decoder::new(Cursor::new(file.bytes())).read_header_info() {
            check_size(header.width.into(), header.height.into(), || file.whole())?;
        }
        let decoder = PngDecoder::with_limits(Cursor::new(file.bytes()), limits).map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let bytes = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
        Ok(Self::from_rgba_bytes(width, height, &bytes))
    }

    pub(crate) fn from_rgba_bytes(width: u32, height: u32, bytes: &[u8]) -> Self {
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, a]| Rgba::new(r, g, b, a));
        Self::from_pixels(width, height, pixels.collect())
    }

    /// An 8-bit RGBA PNG. The format has no empty image, so an empty picture becomes one clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        if self.pixels().is_empty() {
            return Self::new(1, 1).to_png();
        }
        let pixels: Vec<u8> = self.pixels().iter().flat_map(|c| [c.r, c.g, c.b, c.a]).collect();
        let mut file = Vec::new();
        PngEncoder::new(&mut file)
            .write_image(&pixels, self.width(), self.height(), ExtendedColorType::Rgba8)
            .expect("a picture that is not empty can be encoded into memory");
        file
    }
}

pub(crate) fn check_size(width: u64, height: u64, place: impl FnOnce() -> Place) -> Result<(), Diagnostic> {
    if Picture::size_is_allowed(width, height) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("an image of {width}x{height} pixels is too large"))
        .at(place())
        .note(format!(
            "the limit is {} pixels a side and {} in all",
            Picture::LONGEST_SIDE,
            Picture::MOST_PIXELS
        ))
        .help("make it smaller, or split it into several images"))
}

fn not_a_png(file: &SourceFile) -> Diagnostic {
    let message = match image::guess_format(file.bytes()) {
        Ok(format) => format!("this is a {} file, not a PNG", format!("{format:?}").to_uppercase()),
        Err(_) if file.bytes().is_empty() => "this file is empty, not a PNG".to_owned(),
        Err(_) => "this is not a PNG file".to_owned(),
    };
    Diagnostic::error(message).at(file.whole()).help("export the image as PNG; renaming it is not enough")
}
