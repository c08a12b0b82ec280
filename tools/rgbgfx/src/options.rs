//! The command line's options.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect};
use cartwright_gfx::Rgba;
use cartwright_object::{WarningFlags, parse_number};

use crate::spec::Spec;
use crate::warnings::{KNOWN, Report};

#[derive(Clone, Debug, Default)]
enum Output {
    #[default]
    None,
    Automatic,
    At(PathBuf),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) image: Option<PathBuf>,
    pub(crate) tiles: Option<PathBuf>,
    tilemap: Output,
    attrmap: Output,
    palettes: Output,
    palmap: Output,
    group_outputs: bool,
    pub(crate) input_tiles: Option<PathBuf>,
    pub(crate) unique: bool,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
    pub(crate) columns: bool,
    pub(crate) slice: Option<PixelRect>,
    pub(crate) background: Option<Rgba>,
    pub(crate) trim: usize,
    pub(crate) one_bit: bool,
    spec: Spec,
    pub(crate) curve: bool,
    palette_size: Option<usize>,
    most_palettes: Option<usize>,
    pub(crate) bank_sizes: Option<[usize; 2]>,
    pub(crate) base_tiles: [u8; 2],
    pub(crate) base_palette: u8,
    pub(crate) reverse_width: Option<usize>,
    pub(crate) warnings: WarningFlags,
    pub(crate) silent: bool,
}

impl Options {
    /// Applies a flag by its letter. `value` is ignored by a flag that takes none. A later flag overrides.
    /// The `Err` for an unknown name after `-W` is only a warning.
    pub fn set(&mut self, flag: char, value: &OsStr) -> Result<(), Diagnostic> {
        let text = value.to_string_lossy();
        if flag == 'W' {
            return self.warnings.add(&text, KNOWN);
        }
        self.apply(flag, value, &text)
            .map_err(|wanted| Diagnostic::error(format!("`{text}` is not valid for `-{flag}`")).help(wanted))
    }

    /// Names the image, which is the one argument that is not a flag.
    pub fn set_image(&mut self, path: PathBuf) {
        self.image = Some(path);
    }

    /// Given palettes can be written out with no image at all.
    pub fn works_without_image(&self) -> bool {
        matches!(self.spec, Spec::Given(_) | Spec::File(..)) && !matches!(self.palettes, Output::None)
    }

    fn apply(&mut self, flag: char, value: &OsStr, text: &str) -> Result<(), String> {
        const WORD: RangeInclusive<usize> = 0..=0xFFFF;
        match flag {
            'o' => self.tiles = Some(value.into()),
            'i' => self.input_tiles = Some(value.into()),
            't' => self.tilemap = Output::At(value.into()),
            'a' => self.attrmap = Output::At(value.into()),
            'p' => self.palettes = Output::At(value.into()),
            'q' => self.palmap = Output::At(value.into()),
            'T' => self.tilemap = Output::Automatic,
            'A' => self.attrmap = Output::Automatic,
            'P' => self.palettes = Output::Automatic,
            'Q' => self.palmap = Output::Automatic,
            'O' => self.group_outputs = true,
            'u' | 'm' | 'X' | 'Y' => {
                self.unique = true;
                self.mirror_x |= matches!(flag, 'm' | 'X');
                self.mirror_y |= matches!(flag, 'm' | 'Y');
            }
            'Z' => self.columns = true,
            'C' => self.curve = true,
            'L' => {
                let (corner, size) = text
                    .split_once(':')
                    .filter(|(a, b)| a.contains(',') && b.contains(','))
                    .ok_or("write X,Y:W,H")?;
                let ([x, y], [width, height]) = (pair(corner, WORD)?, pair(size, 1..=0xFFFF)?);
                let [x, y, width, height] = [x, y, 8 * width, 8 * height].map(|number| number as u32);
                self.slice = Some(PixelRect { x, y, width, height });
            }
            'B' if text.eq_ignore_ascii_case("transparent") => self.background = Some(Rgba::CLEAR),
            'B' if text.starts_with('#') => self.background = Some(text.parse()?),
            'B' => return Err("write #rgb, #rrggbb or transparent".to_owned()),
            'x' => self.trim = number(text, WORD)?,
            'd' => self.one_bit = number(text, 1..=2)? == 1,
            'c' => self.spec = text.parse()?,
            's' => self.palette_size = Some(number(text, 1..=4)?),
            'n' => self.most_palettes = Some(number(text, 1..=256)?),
            'N' => self.bank_sizes = Some(pair(text, 0..=256)?),
            'b' => self.base_tiles = pair(text, 0..=255)?.map(|base| base as u8),
            'l' => self.base_palette = number(text, 0..=255)? as u8,
            'r' => self.reverse_width = Some(number(text, WORD)?),

            'w' => self.silent = true,
            _ => return Err("there is no such option".to_owned()),
        }
        Ok(())
    }

    /// Settles what depends on several options.
    pub(crate) fn job<'a>(
        &'a self,
        files: &'a dyn Files,
        report: &mut Report,
    ) -> Result<Job<'a>, Diagnostics> {
        let most_colours = if self.one_bit { 2 } else { 4 };
        let palette_size = self.palette_size.unwrap_or(most_colours);
        if palette_size > most_colours {
            let message = format!("one bit a pixel cannot choose among {palette_size} colours");
            return Err(Diagnostic::error(message).help("lower `-s`, or leave out `-d 1`").into());
        }
        let outputs = [&self.tilemap, &self.attrmap, &self.palettes, &self.palmap];
        if self.group_outputs && !outputs.iter().any(|output| matches!(output, Output::Automatic)) {
            report.warn(Diagnostic::warning("`-O` does nothing without `-A`, `-P`, `-Q` or `-T`"));
        }
        let (base, base_name) =
            if self.group_outputs { (&self.tiles, "`-o`") } else { (&self.image, "an image") };
        let path = |output: &Output, extension: &str| match (output, base) {
            (Output::None, _) => Ok(None),
            (Output::At(path), _) => Ok(Some(path.clone()).filter(|path| !path.as_os_str().is_empty())),
            (Output::Automatic, Some(base)) => Ok(Some(base.with_extension(extension))),
            (Output::Automatic, None) => {
                Err(Diagnostic::error(format!("there is nothing to name the .{extension} file after"))
                    .help(format!("give {base_name}")))
            }
        };
        let most_palettes = self.most_palettes.unwrap_or(8);
        let spec = match &self.spec {
            Spec::File(format, path) => {
                format.check()?;
                Spec::Given(format.read(&files.require(path, None)?, palette_size, most_palettes, report)?)
            }
            other => other.clone(),
        };
        Ok(Job {
            options: self,
            files,
            tilemap: path(&self.tilemap, "tilemap")?,
            attrmap: path(&self.attrmap, "attrmap")?,
            palettes: path(&self.palettes, "pal")?,
            palmap: path(&self.palmap, "palmap")?,
            spec,
            palette_size,
            most_palettes,
        })
    }
}

/// The options with defaults filled in, paths worked out and any palette file read.
pub(crate) struct Job<'a> {
    pub options: &'a Options,
    pub files: &'a dyn Files,
    pub tilemap: Option<PathBuf>,
    pub attrmap: Option<PathBuf>,
    pub palettes: Option<PathBuf>,
    pub palmap: Option<PathBuf>,
    pub spec: Spec,
    pub palette_size: usize,
    pub most_palettes: usize,
}

fn number(text: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = parse_number(text.trim()).and_then(|number| usize::try_from(number).ok());
    number
        .filter(|n| range.contains(n))
        .ok_or_else(|| format!("use a number from {} to {}", range.start(), range.end()))
}

/// The second number is 0 if it is left out.
fn pair(text: &str, range: RangeInclusive<usize>) -> Result<[usize; 2], String> {
    match text.split_once(',') {
        Some((first, second)) => Ok([number(first, range.clone())?, number(second, range)?]),
        None => Ok([number(text, range)?, 0]),
    }
}
