//! From tiles and maps back to an image.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, SourceFile};
use cartwright_gfx::{Flip, Palette, Picture, Rgba, Tile};
use png::{BitDepth, ColorType};

use crate::forward::{BANK_BIT, X_FLIP_BIT, Y_FLIP_BIT, read_tiles};
use crate::options::Job;
use crate::palette_file::read_gbc;
use crate::spec::{GivenPalette, Spec};
use crate::warnings::Report;

/// The data files, which in this direction are inputs.
struct Data {
    tiles: Vec<Tile>,
    tile_file: SourceFile,
    tilemap: Option<SourceFile>,
    attrmap: Option<SourceFile>,
    palmap: Option<SourceFile>,
    palettes: Vec<GivenPalette>,
    squares: usize,
}

pub(crate) fn run(
    job: &Job,
    width: usize,
    report: &mut Report,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostics> {
    let options = job.options;
    let (Some(image), Some(tile_path)) = (&options.image, &options.tiles) else {
        let remedy = "as in `-r 16 -o tiles.2bpp image.png`";
        return Err(Diagnostic::error("`-r` needs tile data to read and an image to write")
            .help(remedy)
            .into());
    };
    let ignored = [
        (options.unique && job.tilemap.is_none(), "without a tile map, each stored tile is shown once"),
        (options.curve, "`-C` is ignored with `-r`"),
        (options.slice.is_some(), "`-L` is ignored with `-r`"),
        (matches!(job.spec, Spec::Embedded), "`-c embedded` is ignored with `-r`"),
    ];
    ignored
        .iter()
        .filter(|(applies, _)| *applies)
        .for_each(|(_, message)| report.warn(Diagnostic::warning(*message)));

    let data = Data::read(job, job.files.require(tile_path, None)?)?;
    let (width, height) = data.shape(width)?;
    let bank_starts = [0, data.tiles_in_first_bank(job)?];
    // A colour number and a palette for each pixel.
    let mut pixels = vec![(0, 0); 64 * data.squares];
    for square in 0..data.squares {
        let (column, row) = if options.columns {
            (square / height, square % height)
        } else {
            (square % width, square / width)
        };
        let (tile, palette) = (data.tile(job, square, bank_starts)?, data.palette(job, square)?);
        for (x, y) in (0..64).map(|n| (n % 8, n / 8)) {
            let number = tile.get(x as u32, y as u32);
            if data.palettes[usize::from(palette)].get(usize::from(number)).copied().flatten().is_none() {
                let message = format!("square {square} uses colour {number}, which its palette lacks");
                return Err(Diagnostic::error(message)
                    .at(data.tile_file.whole())
                    .help("give that colour in `-c`")
                    .into());
            }
            pixels[(8 * row + y) * 8 * width + 8 * column + x] = (number, palette);
        }
    }
    let is_indexed = job.palettes.is_some() && data.palettes.len() == 1;
    Ok(vec![(image.clone(), encode(&pixels, 8 * width as u32, &data.palettes, is_indexed))])
}

impl Data {
    fn read(job: &Job, tile_file: SourceFile) -> Result<Self, Diagnostic> {
        let read =
            |path: &Option<PathBuf>| path.as_ref().map(|path| job.files.require(path, None)).transpose();
        let (tiles, tilemap) = (read_tiles(&tile_file, job.options)?, read(&job.tilemap)?);
        let squares = tilemap.as_ref().map_or(tiles.len() + job.options.trim, |map| map.bytes().len());
        let (attrmap, palmap) = (read(&job.attrmap)?, read(&job.palmap)?);
        if let Some(map) = attrmap.iter().chain(&palmap).find(|map| map.bytes().len() != squares) {
            let message =
                format!("this map has {} entries, but the image has {squares} squares", map.bytes().len());
            return Err(Diagnostic::error(message)
                .at(map.whole())
                .help("use files from the same conversion"));
        }
        let stored = read(&job.palettes)?.map(|file| read_gbc(&file, job.palette_size)).transpose()?;
        let palettes = match (stored.filter(|stored| !stored.is_empty()), &job.spec) {
            (Some(stored), _) => stored,
            (None, Spec::Given(given)) if !given.is_empty() => given.clone(),
            (None, spec) => {
                let numbers = if let Spec::Dmg(numbers) = spec { *numbers } else { [0, 1, 2, 3] };
                let grey = |number: u8| {
                    numbers.iter().position(|&n| n == number).map(|shade| Palette::GREYS.0[shade])
                };
                vec![if job.options.one_bit { vec![grey(0), grey(3)] } else { (0..4).map(grey).collect() }]
            }
        };
        Ok(Self { tiles, tile_file, tilemap, attrmap, palmap, palettes, squares })
    }

    /// In tiles. A width of 0 asks for the squarest shape that is no taller than it is wide.
    fn shape(&self, width: usize) -> Result<(usize, usize), Diagnostic> {
        let (count, place) = (self.squares, self.tilemap.as_ref().unwrap_or(&self.tile_file).whole());
        let fail = |message: String, help: &str| Err(Diagnostic::error(message).at(place).help(help));
        if count == 0 {
            return fail("there are no tiles to draw".to_owned(), "check the file's name");
        }
        let squarest =
            || count / (1..=count.isqrt()).rfind(|&height| count.is_multiple_of(height)).unwrap_or(1);
        let width = if width == 0 { squarest() } else { width };
        if !count.is_multiple_of(width) {
            let remedy =
                format!("choose another width, or pad tile data with `-x {}`", width - count % width);
            return fail(format!("{count} tiles do not fill rows of {width}"), &remedy);
        }
        if 64 * count as u64 > Picture::MOST_PIXELS {
            return fail(
                format!("{count} tiles are more than the limit of {}", Picture::MOST_PIXELS / 64),
                "split the data",
            );
        }
        Ok((width, count / width))
    }

    fn attribute(&self, square: usize) -> u8 {
        self.attrmap.as_ref().map_or(0, |map| map.bytes()[square])
    }

    /// A square's bank, and its tile's number within that bank.
    fn banked(&self, job: &Job, map: &SourceFile, square: usize) -> (usize, usize) {
        let bank = usize::from(self.attribute(square) & BANK_BIT != 0);
        (bank, map.bytes()[square].wrapping_sub(job.options.base_tiles[bank]).into())
    }

    /// Bank 1's tiles follow the last one that the maps use in bank 0.
    fn tiles_in_first_bank(&self, job: &Job) -> Result<usize, Diagnostic> {
        let Some(map) = &self.tilemap else { return Ok(0) };
        let mut used = [0; 2];
        for (bank, number) in (0..self.squares).map(|square| self.banked(job, map, square)) {
            used[bank] = used[bank].max(number + 1);
        }
        let sizes = job.options.bank_sizes.unwrap_or([256, 0]);
        match (0..2).find(|&bank| used[bank] > sizes[bank]) {
            None => Ok(used[0]),
            Some(bank) => Err(Diagnostic::error(format!(
                "the maps use {} tiles of bank {bank}, which holds {}",
                used[bank], sizes[bank]
            ))
            .at(map.whole())
            .help("give the same `-N` and `-b` that made the data")),
        }
    }

    fn tile(&self, job: &Job, square: usize, bank_starts: [usize; 2]) -> Result<Tile, Diagnostic> {
        let mut index = square;
        if let Some(map) = &self.tilemap {
            let (bank, number) = self.banked(job, map, square);
            index = bank_starts[bank] + number;
            if index >= self.tiles.len() + job.options.trim {
                let message = format!("this entry uses tile {index}, but there are {}", self.tiles.len());
                let remedy = "give the same `-b` and `-x` that made the data";
                return Err(Diagnostic::error(message).at(map.part(format!("byte {square}"))).help(remedy));
            }
        }
        let flip =
            Flip { x: self.attribute(square) & X_FLIP_BIT != 0, y: self.attribute(square) & Y_FLIP_BIT != 0 };
        Ok(self.tiles.get(index).copied().unwrap_or_default().flipped(flip))
    }

    fn palette(&self, job: &Job, square: usize) -> Result<u8, Diagnostic> {
        let (map, mask) = match (&self.palmap, &self.attrmap) {
            (Some(map), _) => (map, 0xFF),
            (None, Some(map)) => (map, 7),
            (None, None) => return Ok(0),
        };
        let palette = map.bytes()[square].wrapping_sub(job.options.base_palette) & mask;
        if usize::from(palette) < self.palettes.len() {
            return Ok(palette);
        }
        Err(Diagnostic::error(format!(
            "this entry uses palette {palette}, but there are {}",
            self.palettes.len()
        ))
        .at(map.part(format!("byte {square}")))
        .help("give the palettes with `-p`, and the same `-l` that made the data"))
    }
}

/// An indexed image keeps the order of its colours when it is converted again.
fn encode(pixels: &[(u8, u8)], width: u32, palettes: &[GivenPalette], is_indexed: bool) -> Vec<u8> {
    let colour = |&(number, palette): &(u8, u8)| {
        palettes[usize::from(palette)][usize::from(number)].unwrap_or_default()
    };
    let is_grey = |&Rgba { r, g, b, a }: &Rgba| r == g && g == b && a == 255;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, pixels.len() as u32 / width);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(png::Compression::Fast);
    let samples: Vec<u8> = if is_indexed {
        let entries = || palettes[0].iter().map(|entry| entry.unwrap_or_default());
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(entries().flat_map(|c| [c.r, c.g, c.b]).collect::<Vec<_>>());
        encoder.set_trns(entries().map(|c| c.a).collect::<Vec<_>>());
        pixels.iter().map(|&(number, _)| number).collect()
    } else if palettes.iter().flatten().flatten().all(is_grey) {
        encoder.set_color(ColorType::Grayscale);
        pixels.iter().map(|pixel| colour(pixel).r).collect()
    } else {
        encoder.set_color(ColorType::Rgba);
        pixels.iter().map(colour).flat_map(|c| [c.r, c.g, c.b, c.a]).collect()
    };
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&samples));
    written.expect("an image that is not empty can be encoded into memory");
    file
}
