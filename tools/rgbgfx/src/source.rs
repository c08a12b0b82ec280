//! The input image, as 8x8 squares of console colours.

use std::io::Cursor;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, Severity, SourceFile};
use cartwright_gfx::{Picture, Rgba};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::colour::{Colour, is_half_transparent};
use crate::warnings::Report;

/// A photograph fuses thousands of colours, and a few show the problem.
const MOST_COLOURS_REPORTED: usize = 20;

pub(crate) struct Square {
    pub rect: PixelRect,
    pub pixels: [Colour; 64],
}

pub(crate) struct Source {
    pub file: SourceFile,
    /// In the order that they are converted.
    pub squares: Vec<Square>,
    /// Each opaque colour in rising order, with the first value in the image that gives it.
    pub colours: Vec<(Colour, Rgba)>,
    pub has_transparency: bool,
    /// The PNG's own palette, if it has one.
    pub embedded: Vec<Rgba>,
}

impl Source {
    pub fn read(file: SourceFile, options: &Options, report: &mut Report) -> Result<Self, Diagnostics> {
        let picture = Picture::from_png(&file)?;
        let area = area(&file, &picture, options.slice)?;
        let mut survey = ColoursSeen {
            file: &file,
            curve: options.curve,
            known: FxHashMap::default(),
            first: FxHashMap::default(),
            problems: Vec::new(),
        };
        // The whole image has a say in the palettes, even what lies outside the slice.
        let stride = picture.width() as usize;
        let mut pixels = Vec::with_capacity(picture.pixels().len());
        for run in picture.pixels().chunk_by(Rgba::eq) {
            let colour = survey.colour(run[0], pixels.len(), stride);
            pixels.resize(pixels.len() + run.len(), colour);
        }
        let (width, height) = (area.width / 8, area.height / 8);
        let square = |n: u32| {
            let (column, row) =
                if options.columns { (n / height, n % height) } else { (n % width, n / width) };
            let rect = PixelRect { x: area.x + 8 * column, y: area.y + 8 * row, width: 8, height: 8 };
            let start = rect.y as usize * stride + rect.x as usize;
            Square { rect, pixels: std::array::from_fn(|n| pixels[start + n / 8 * stride + n % 8]) }
        };
        let squares = (0..width * height).map(square).collect();

        let ColoursSeen { mut first, problems, .. } = survey;
        let (errors, warnings): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|p| p.severity() == Severity::Error);
        warnings.into_iter().for_each(|warning| report.warn(warning));
        Diagnostics::from_iter(errors).into_result()?;
        // Squares that `-B transparent` leaves out take no place in a palette.
        let has_transparency =
            first.remove(&Colour::TRANSPARENT).is_some() && options.background != Some(Rgba::CLEAR);
        let mut colours: Vec<_> = first.into_iter().collect();
        colours.sort_unstable();
        Ok(Self { embedded: embedded_palette(&file), file, squares, colours, has_transparency })
    }
}

/// The colours met so far.
struct ColoursSeen<'a> {
    file: &'a SourceFile,
    curve: bool,
    known: FxHashMap<Rgba, Colour>,
    first: FxHashMap<Colour, Rgba>,
    problems: Vec<Diagnostic>,
}

impl ColoursSeen<'_> {
    fn colour(&mut self, pixel: Rgba, index: usize, stride: usize) -> Colour {
        *self.known.entry(pixel).or_insert_with(|| {
            let colour = Colour::new(pixel, self.curve);
            let first = *self.first.entry(colour).or_insert(pixel);
            let (x, y) = ((index % stride) as u32, (index / stride) as u32);
            let place = || self.file.region(PixelRect { x, y, width: 1, height: 1 });
            let has_room = self.problems.len() < MOST_COLOURS_REPORTED;
            if is_half_transparent(pixel)
                && (has_room || self.problems.iter().all(|p| p.severity() != Severity::Error))
            {
                let error =
                    Diagnostic::error(format!("{pixel} is neither transparent nor opaque")).at(place());
                self.problems.push(error.help("use an alpha below 16, or from 240 up"));
            } else if first != pixel && colour.is_opaque() && has_room {
                let warning =
                    Diagnostic::warning(format!("{first} and {pixel} are one colour on the console"));
                self.problems.push(warning.at(place()).help("repaint one with the other"));
            }
            colour
        })
    }
}

fn area(file: &SourceFile, picture: &Picture, slice: Option<PixelRect>) -> Result<PixelRect, Diagnostic> {
    let (width, height) = (picture.width(), picture.height());
    match slice {
        Some(slice) if picture.contains(slice) => Ok(slice),
        Some(slice) => {
            Err(Diagnostic::error(format!("the slice reaches outside the image of {width}x{height} pixels"))
                .at(file.region(slice))
                .help("`-L` takes its corner in pixels, but its size in tiles"))
        }
        None if width % 8 == 0 && height % 8 == 0 => Ok(PixelRect { x: 0, y: 0, width, height }),
        None => Err(Diagnostic::error(format!("{width}x{height} pixels is not a whole number of tiles"))
            .at(file.whole())
            .help("make each side a multiple of 8, or choose a part with `-L`")),
    }
}

fn embedded_palette(file: &SourceFile) -> Vec<Rgba> {
    let mut decoder = png::Decoder::new(Cursor::new(file.bytes()));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let Ok(reader) = decoder.read_info() else { return Vec::new() };
    let info = reader.info();
    let alphas =
        info.trns.as_deref().filter(|_| info.color_type == png::ColorType::Indexed).unwrap_or_default();
    let entries = info.palette.as_deref().unwrap_or_default().as_chunks().0.iter().enumerate();
    entries.map(|(n, &[r, g, b])| Rgba::new(r, g, b, alphas.get(n).copied().unwrap_or(255))).collect()
}
