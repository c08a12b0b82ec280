//! Reads the glyphs of a BDF file.
//!
//! The crates `bdf` and `bdf-parser` do not say at which line a file is wrong.

use std::collections::BTreeMap;
use std::ops::Range;

use cartwright_base::{Diagnostic, SourceFile, SourceText};

use super::SIDE;
use super::charset::Charset;

const EXPORT_AGAIN: &str = "correct the line, or export the font again from its editor";

#[derive(Default)]
pub(super) struct BdfFont {
    /// `None` for a glyph whose ink is larger than 16x16 pixels.
    pub glyphs: BTreeMap<char, Option<BdfGlyph>>,
    /// The rows that the font says that a line has, counted down from the baseline.
    pub line: Option<Range<i32>>,
}

#[derive(Clone, Default)]
pub(super) struct BdfGlyph {
    /// From the top left corner of the ink, the leftmost pixel in bit 15.
    pub rows: [u16; 16],
    /// Where the ink is, counted right from the pen and down from the baseline. Both are empty for a blank.
    pub x: Range<i32>,
    pub y: Range<i32>,
    pub advance: i32,
}

pub(super) fn read(file: &SourceFile) -> Result<BdfFont, Diagnostic> {
    // Comments are often in an old encoding, and nothing that matters is outside ASCII.
    let text = SourceText::new(file.path(), String::from_utf8_lossy(&file.utf8()?));
    if !text.as_str().lines().any(|line| line.trim_start().starts_with("STARTFONT")) {
        return Err(Diagnostic::error("this is not a BDF font, since it has no `STARTFONT` line")
            .at(file.whole())
            .help("convert a PCF font with `pcf2bdf`, or a TrueType font with `otf2bdf`"));
    }
    let mut lines = Lines { text: &text, span: 0..0, next: 0, keyword: "", value: "" };
    let header = Header::read(&mut lines)?;
    let mut font = BdfFont { line: header.line.clone(), ..BdfFont::default() };
    while lines.keyword != "ENDFONT" {
        if lines.keyword != "STARTCHAR" {
            return Err(lines.error("expected `STARTCHAR` or `ENDFONT` here"));
        }
        if let (Some(character), glyph) = read_glyph(&mut lines, &header)? {
            font.glyphs.extend(header.charset.twin(character).map(|twin| (twin, glyph.clone())));
            font.glyphs.entry(character).or_insert(glyph);
        }
        lines.advance()?;
    }
    if font.glyphs.is_empty() {
        return Err(Diagnostic::error("this font has no glyph for any character")
            .at(file.whole())
            .help("give each glyph its Unicode number as its `ENCODING`"));
    }
    Ok(font)
}

/// The line being read, split after its first word.
struct Lines<'a> {
    text: &'a SourceText,
    span: Range<usize>,
    next: usize,
    keyword: &'a str,
    value: &'a str,
}

impl<'a> Lines<'a> {
    /// Goes to the next line that says something, and returns its keyword.
    fn advance(&mut self) -> Result<&'a str, Diagnostic> {
        loop {
            let rest = &self.text.as_str()[self.next..];
            if rest.is_empty() {
                return Err(Diagnostic::error("the font ends here, without `ENDFONT`")
                    .at(self.text.span(self.span.clone()))
                    .help("copy or export the whole file again"));
            }
            let length = rest.bytes().position(|byte| byte == b'\n').map_or(rest.len(), |end| end + 1);
            let (start, line) = (self.next, rest[..length].trim_ascii());
            self.next += length;
            let space = line.bytes().position(|byte| byte.is_ascii_whitespace());
            (self.keyword, self.value) = line.split_at(space.unwrap_or(line.len()));
            if !matches!(self.keyword, "" | "COMMENT") {
                self.span = start..start + line.len();
                return Ok(self.keyword);
            }
        }
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.text.span(self.span.clone())).help(EXPORT_AGAIN)
    }

    fn string(&self) -> &'a str {
        self.value.trim().trim_matches('"')
    }

    /// The first `N` numbers, which are small enough that no sum of them overflows.
    fn numbers<const N: usize>(&self) -> Result<[i32; N], Diagnostic> {
        let (mut words, mut numbers) = (self.value.split_ascii_whitespace(), [0; N]);
        for number in &mut numbers {
            let parsed = words.next().and_then(|word| word.parse::<i32>().ok());
            *number = parsed.filter(|number| number.unsigned_abs() < 1 << 24).ok_or_else(|| {
                let needed = if N == 1 { "a whole number".into() } else { format!("{N} whole numbers") };
                self.error(format!("`{}` needs {needed} of at most 7 digits", self.keyword))
            })?;
        }
        Ok(numbers)
    }

    /// Width, height, left and bottom.
    fn bounds(&self) -> Result<[i32; 4], Diagnostic> {
        match self.numbers()? {
            bounds @ [width, height, _, _] if width >= 0 && height >= 0 => Ok(bounds),
            _ => Err(self.error("a glyph's size cannot be negative")),
        }
    }
}

/// What the lines before the first glyph say.
struct Header {
    charset: Charset,
    line: Option<Range<i32>>,
    bounds: Option<[i32; 4]>,
    advance: Option<i32>,
}

impl Header {
    fn read(lines: &mut Lines) -> Result<Self, Diagnostic> {
        let (mut bounds, mut advance, mut ascent, mut descent) = (None, None, None, None);
        let (mut registry, mut encoding, mut named_at) = ("", "", 0..0);
        loop {
            match lines.advance()? {
                "STARTCHAR" | "ENDFONT" => break,
                "FONTBOUNDINGBOX" => bounds = Some(lines.bounds()?),
                "DWIDTH" => advance = Some(lines.numbers::<1>()?[0]),
                "FONT_ASCENT" => ascent = Some(lines.numbers::<1>()?[0]),
                "FONT_DESCENT" => descent = Some(lines.numbers::<1>()?[0]),
                "CHARSET_REGISTRY" => (registry, named_at) = (lines.string(), lines.span.clone()),
                "CHARSET_ENCODING" => encoding = lines.string(),
                // An X11 font name has 14 fields, and ends with the charset.
                "FONT" if registry.is_empty() => {
                    if let [.., name, variant] = lines.string().split('-').skip(13).collect::<Vec<_>>()[..] {
                        (registry, encoding, named_at) = (name, variant, lines.span.clone());
                    }
                }
                "BITS_PER_PIXEL" if lines.string() != "1" => return Err(grey_font(lines)),
                "SIZE" if lines.numbers::<4>().is_ok_and(|size| size[3] > 1) => return Err(grey_font(lines)),
                _ => {}
            }
        }
        let name = format!("{registry}-{encoding}");
        let charset = Charset::named(&name).ok_or_else(|| {
            Diagnostic::error(format!("cannot tell which characters a font in the charset `{name}` has"))
                .at(lines.text.span(named_at))
                .help("save the font as Unicode; if its numbers already are, write `CHARSET_REGISTRY \"ISO10646\"`")
        })?;
        let line = ascent.zip(descent).map(|(ascent, descent)| -ascent..descent);
        let line = line.or(bounds.map(|[_, height, _, bottom]| -bottom - height..-bottom));
        Ok(Self { charset, line, bounds, advance })
    }
}

fn grey_font(lines: &Lines) -> Diagnostic {
    Diagnostic::error("this font has shades of grey")
        .at(lines.text.span(lines.span.clone()))
        .help("export it with one bit for each pixel")
}

/// Reads from `STARTCHAR` to `ENDCHAR`. A glyph may stand for no character.
fn read_glyph(lines: &mut Lines, header: &Header) -> Result<(Option<char>, Option<BdfGlyph>), Diagnostic> {
    let (mut number, mut bounds, mut advance) = (None, header.bounds, header.advance);
    loop {
        match lines.advance()? {
            "ENCODING" => number = Some(lines.numbers::<1>()?[0]),
            "DWIDTH" => advance = Some(lines.numbers::<1>()?[0]),
            "BBX" => bounds = Some(lines.bounds()?),
            "BITMAP" => break,
            "STARTCHAR" | "ENDCHAR" | "ENDFONT" => {
                return Err(lines.error("expected `BITMAP` before this line"));
            }
            _ => {}
        }
    }
    let (Some(number), Some([width, height, left, bottom])) = (number, bounds) else {
        return Err(lines.error("a glyph needs `ENCODING` and `BBX` before its `BITMAP`"));
    };
    let mut ink = Ink::default();
    let mut rows = 0;
    while lines.advance()? != "ENDCHAR" {
        if !lines.value.is_empty() || !ink.add_row(lines.keyword, width, left, rows - bottom - height) {
            return Err(lines.error(format!("expected a row of {width} pixels in hexadecimal, or `ENDCHAR`")));
        }
        rows += 1;
    }
    // Some editors write a blank row for a glyph of no height, or none for a glyph of no width.
    if rows != height && width > 0 && height > 0 {
        return Err(lines.error(format!("this glyph has {rows} rows, but its `BBX` says {height}")));
    }
    let character = u32::try_from(number).ok().and_then(|number| header.charset.character(number));
    Ok((character, ink.into_glyph(advance.unwrap_or(left + width))))
}

/// The pixels of a glyph that are set, as `(x, y)`. They decide its size, since a `BBX` is often padded.
#[derive(Default)]
struct Ink(Vec<(i32, i32)>);

impl Ink {
    /// Whether `digits` was a row of at least `width` pixels.
    fn add_row(&mut self, digits: &str, width: i32, left: i32, y: i32) -> bool {
        let mut x = 0;
        for digit in digits.chars() {
            let Some(bits) = digit.to_digit(16) else { return false };
            for bit in 0..(width - x).min(4) {
                // One pixel more than can fit is enough to show that the glyph is too large.
                if bits & 8 >> bit != 0 && self.0.len() <= (SIDE * SIDE) as usize {
                    self.0.push((left + x + bit, y));
                }
            }
            x = width.min(x + 4);
        }
        x == width
    }

    fn into_glyph(self, advance: i32) -> Option<BdfGlyph> {
        let extent = |axis: fn(&(i32, i32)) -> i32| {
            let values = self.0.iter().map(axis);
            values.clone().min().zip(values.max()).map_or(0..0, |(least, most)| least..most + 1)
        };
        let (x, y) = (extent(|pixel| pixel.0), extent(|pixel| pixel.1));
        if x.len().max(y.len()) > SIDE as usize {
            return None;
        }
        let mut rows = [0; 16];
        for (column, row) in &self.0 {
            rows[(row - y.start) as usize] |= 0x8000 >> (column - x.start);
        }
        Some(BdfGlyph { rows, x, y, advance })
    }
}
