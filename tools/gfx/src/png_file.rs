//! Pictures from and to PNG files.

use std::io::Cursor;

use cartwright_base::{Diagnostic, Place, SourceFile};
use png::{
    BitDepth, ColorType, Compression, Decoder, DecodingError, Encoder, Filter, Limits, Transformations,
};

use crate::{Picture, Rgba};

/// Room for the decoder's own buffers, such as an unpacked colour profile.
const DECODER_MEMORY: usize = 64 << 20;

impl Picture {
    /// Decodes a PNG of any colour type and depth. Colour profiles and gamma are ignored, since pixel art
    /// means the numbers that the artist picked. A size past the limits is refused before it is unpacked.
    pub fn from_png(file: &SourceFile) -> Result<Self, Diagnostic> {
        if !file.bytes().starts_with(b"\x89PNG") {
            return Err(not_a_png(file));
        }
        let damaged = |error: DecodingError| {
            Diagnostic::error(format!("this PNG file is damaged or cut short: {error}"))
                .at(file.whole())
                .help("export it again from the program that made it")
        };
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(file.bytes()), Limits { bytes: DECODER_MEMORY });
        decoder.set_transformations(Transformations::ALPHA);
        // The header alone gives the size, even when one row of the image would pass the decoder's limit.
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        check_size(width.into(), height.into(), || file.whole())?;
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().expect("the size has been checked")];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        if frame.bit_depth == BitDepth::Sixteen {
            let nearest_byte = |&pair: &[u8; 2]| ((u32::from(u16::from_be_bytes(pair)) + 128) / 257) as u8;
            samples = samples.as_chunks().0.iter().map(nearest_byte).collect();
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            samples =
                samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        Ok(Self::from_rgba_bytes(width, height, &samples))
    }

    /// The width and height that a PNG's header gives.
    #[doc(hidden)]
    pub fn png_size(file: &SourceFile) -> Option<(u32, u32)> {
        Some(Decoder::new(Cursor::new(file.bytes())).read_header_info().ok()?.size())
    }

    pub(crate) fn from_rgba_bytes(width: u32, height: u32, bytes: &[u8]) -> Self {
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b, a]| Rgba::new(r, g, b, a));
        Self::from_pixels(width, height, pixels.collect())
    }

    /// An 8-bit RGBA PNG. The format has no empty image, so an empty picture becomes one clear pixel.
    pub fn to_png(&self) -> Vec<u8> {
        self.encode(ColorType::Rgba, Compression::Fast, Filter::Adaptive)
    }

    /// An 8-bit RGB PNG. Screens and maps have few colours and much repetition, so they are many times smaller
    /// unfiltered.
    #[doc(hidden)]
    pub fn to_opaque_png(&self) -> Vec<u8> {
        self.encode(ColorType::Rgb, Compression::High, Filter::NoFilter)
    }

    fn encode(&self, colour: ColorType, compression: Compression, filter: Filter) -> Vec<u8> {
        if self.pixels().is_empty() {
            return Self::new(1, 1).encode(colour, compression, filter);
        }
        let channels = |c: &Rgba| [c.r, c.g, c.b, c.a].into_iter().take(colour.samples());
        let samples: Vec<u8> = self.pixels().iter().flat_map(channels).collect();
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(colour);
        encoder.set_compression(compression);
        encoder.set_filter(filter);
        (encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples)))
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
    let message = match imagesize::image_type(file.bytes()) {
        Ok(format) => format!("this is a {} file, not a PNG", format!("{format:?}").to_uppercase()),
        Err(_) if file.bytes().is_empty() => "this file is empty, not a PNG".to_owned(),
        Err(_) => "this is not a PNG file".to_owned(),
    };
    Diagnostic::error(message).at(file.whole()).help("export the image as PNG; renaming it is not enough")
}
