//! Palettes as paint programs save them.

use cartwright_base::{Diagnostic, PixelRect, SourceFile, SourceText};
use cartwright_gfx::{Picture, Rgba};

use crate::colour::Colour;
use crate::spec::GivenPalette;
use crate::warnings::Report;

const FORMATS: [&str; 7] = ["aco", "act", "gbc", "gpl", "hex", "png", "psp"];

/// What the user wrote before the colon, in lower case.
#[derive(Clone, Debug)]
pub(crate) struct Format(pub String);

impl Format {
    pub fn check(&self) -> Result<(), Diagnostic> {
        if FORMATS.contains(&self.0.as_str()) {
            return Ok(());
        }
        Err(Diagnostic::error("`-c` needs a palette file's format before its name, as in `gpl:colours.gpl`")
            .suggest("", FORMATS))
    }

    /// `size` colours go to a palette, in the formats that are one long list.
    pub fn read(
        &self,
        file: &SourceFile,
        size: usize,
        most: usize,
        report: &mut Report,
    ) -> Result<Vec<GivenPalette>, Diagnostic> {
        let mut colours = match self.0.as_str() {
            "gbc" => return read_gbc(file, size),
            "png" => return read_swatches(file, size),
            "aco" => read_aco(file)?,
            "act" => read_act(file)?,
            "hex" => {
                read_lines(&file.text()?, &[], |line| Some(line.parse().ok().filter(|_| line.len() >= 6)))?
            }
            "gpl" => read_lines(&file.text()?, &["GIMP Palette"], |line| {
                let is_remark = ["#", "Name:", "Columns:"].iter().any(|start| line.starts_with(start));
                (!is_remark).then(|| decimal_colour(line))
            })?,
            // The line with one number is the count of colours.
            _ => read_lines(&file.text()?, &["JASC-PAL", "0100"], |line| {
                line.parse::<u16>().is_err().then(|| decimal_colour(line))
            })?,
        };
        if colours.is_empty() {
            return Err(invalid(file, "holds no colours"));
        }
        if colours.len() > size * most {
            let message =
                format!("this file has {} colours; only the first {} are used", colours.len(), size * most);
            report.warn(Diagnostic::warning(message).at(file.whole()).help("allow more palettes with `-n`"));
            colours.truncate(size * most);
        }
        Ok(colours.chunks(size).map(|colours| colours.iter().copied().map(Some).collect()).collect())
    }
}

fn invalid(file: &SourceFile, problem: &str) -> Diagnostic {
    Diagnostic::error(format!("this palette file {problem}"))
        .at(file.whole())
        .help("check the format given to `-c`")
}

/// What `-p` writes: palette RAM, two bytes a colour.
pub(crate) fn read_gbc(file: &SourceFile, size: usize) -> Result<Vec<GivenPalette>, Diagnostic> {
    if !file.bytes().len().is_multiple_of(2 * size) {
        return Err(invalid(file, &format!("is not a multiple of {} bytes long", 2 * size)));
    }
    let colour = |&bytes: &[u8; 2]| Some(Colour(u16::from_le_bytes(bytes)).to_rgba());
    Ok(file
        .bytes()
        .chunks(2 * size)
        .map(|palette| palette.as_chunks().0.iter().map(colour).collect())
        .collect())
}

fn read_swatches(file: &SourceFile, size: usize) -> Result<Vec<GivenPalette>, Diagnostic> {
    let picture = Picture::from_png(file)?;
    let side = picture.width() / size as u32;
    if picture.width() % size as u32 != 0 || picture.height() % side != 0 {
        return Err(invalid(file, &format!("is not made of rows of {size} square swatches")));
    }
    let mut pixels = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    if let Some((x, y)) = pixels.find(|&(x, y)| picture.get(x, y) != picture.get(x - x % side, y - y % side))
    {
        let place = file.region(PixelRect { x, y, width: 1, height: 1 });
        return Err(Diagnostic::error("this swatch has more than one colour")
            .at(place)
            .help("fill it with one"));
    }
    let row =
        |row: u32| (0..size as u32).map(|column| Some(picture.get(column * side, row * side))).collect();
    Ok((0..picture.height() / side).map(row).collect())
}

/// 256 colours, and perhaps a count of those in use.
fn read_act(file: &SourceFile) -> Result<Vec<Rgba>, Diagnostic> {
    let (table, count) = match file.bytes().split_at_checked(768) {
        Some((table, [])) => (table, 256),
        Some((table, &[high, low, _, _])) => (table, usize::from(u16::from_be_bytes([high, low]))),
        _ => return Err(invalid(file, "should be 768 or 772 bytes long")),
    };
    let used = table.as_chunks().0.get(..count).filter(|used| !used.is_empty());
    let used = used.ok_or_else(|| invalid(file, &format!("claims {count} colours")))?;
    Ok(used.iter().map(|&[r, g, b]| Rgba::rgb(r, g, b)).collect())
}

/// A version and a count, then a colour space and four 16-bit values for each swatch.
fn read_aco(file: &SourceFile) -> Result<Vec<Rgba>, Diagnostic> {
    let [0, 1, high, low, swatches @ ..] = file.bytes() else {
        return Err(invalid(file, "does not start with version 1"));
    };
    let swatches = swatches.as_chunks::<10>().0.get(..usize::from(u16::from_be_bytes([*high, *low])));
    let colour = |swatch: &[u8; 10]| match *swatch {
        [0, 0, r, _, g, _, b, ..] => Ok(Rgba::rgb(r, g, b)),
        _ => Err(invalid(file, "has a swatch that is not RGB")),
    };
    swatches.ok_or_else(|| invalid(file, "is cut short"))?.iter().map(colour).collect()
}

/// `colour` gives `None` for a line to skip, and `Some(None)` for a bad one.
fn read_lines(
    text: &SourceText,
    header: &[&str],
    colour: impl Fn(&str) -> Option<Option<Rgba>>,
) -> Result<Vec<Rgba>, Diagnostic> {
    let place = |line: &str| {
        let start = line.as_ptr().addr() - text.as_str().as_ptr().addr();
        text.span(start..start + line.len())
    };
    let mut lines = text.as_str().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    if let Some(expected) =
        header.iter().find(|expected| !lines.next().is_some_and(|line| line.eq_ignore_ascii_case(expected)))
    {
        let error = Diagnostic::error(format!("this palette file lacks the header line `{expected}`"));
        return Err(error.at(text.span(0..0)).help("check the format given to `-c`"));
    }
    let bad = |line| {
        Diagnostic::error("this line is not a colour").at(place(line)).help("check the format given to `-c`")
    };
    lines.filter_map(|line| Some(colour(line)?.ok_or_else(|| bad(line)))).collect()
}

fn decimal_colour(line: &str) -> Option<Rgba> {
    let mut levels = line.split_whitespace().map(|word| word.parse().ok());
    Some(Rgba::rgb(levels.next()??, levels.next()??, levels.next()??))
}
