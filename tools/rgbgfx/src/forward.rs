//! From an image to tiles and maps.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, SourceFile};
use cartwright_gfx::{Flip, Tile};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::options::Job;
use crate::palettes::{Palette, Palettes, check_count, from_given, to_bytes};
use crate::source::{Source, Square};
use crate::spec::Spec;
use crate::warnings::{Report, TRIM_NONEMPTY};

pub(crate) const BANK_BIT: u8 = 1 << 3;
pub(crate) const X_FLIP_BIT: u8 = 1 << 5;
pub(crate) const Y_FLIP_BIT: u8 = 1 << 6;

/// What the maps say of one square.
#[derive(Clone, Copy, Default)]
struct Entry {
    tile: u8,
    bank: u8,
    flip: Flip,
}

pub(crate) fn run(job: &Job, report: &mut Report) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostics> {
    let options = job.options;
    let Some(image) = &options.image else { return palettes_alone(job) };
    let source = Source::read(job.files.require(image, None)?, options, report)?;
    let Palettes { palettes, of_square, of_background } = Palettes::choose(job, &source, report)?;
    let squares = source.squares.iter().zip(&of_square);
    let drawn = squares
        .map(|(square, palette)| Some(encode(square, &palettes[(*palette)?], source.has_transparency)));
    let (mut tiles, entries) =
        if options.unique { unique(job, &source, drawn)? } else { in_order(job, &source, drawn)? };

    // Without `-u`, squares of the background colour count among those that are trimmed.
    let last_squares = of_square.iter().rev().take(options.trim);
    let trim = if options.unique { options.trim } else { last_squares.flatten().count() };
    let trimmed = tiles.split_off(tiles.len().saturating_sub(trim));
    if options.tiles.is_some() && trimmed.iter().any(|tile| *tile != Tile::default()) {
        report.switched(
            TRIM_NONEMPTY,
            "`-x` trims a tile that is not empty",
            source.file.whole(),
            "trim fewer",
        );
    }
    let planes = tiles.iter().flat_map(|tile| tile.0).step_by(if options.one_bit { 2 } else { 1 });
    let numbers: Vec<u8> = of_square
        .iter()
        .map(|palette| options.base_palette.wrapping_add(palette.unwrap_or(of_background) as u8))
        .collect();
    let attributes = entries.iter().zip(&numbers).map(|(Entry { bank, flip, .. }, palette)| {
        (palette & 7) | (bank * BANK_BIT) | (u8::from(flip.x) * X_FLIP_BIT) | (u8::from(flip.y) * Y_FLIP_BIT)
    });
    let outputs = [
        (&job.palettes, to_bytes(job, &palettes)),
        (&options.tiles, planes.collect()),
        (&job.tilemap, entries.iter().map(|entry| entry.tile).collect()),
        (&job.attrmap, attributes.collect()),
        (&job.palmap, numbers),
    ];
    Ok(outputs.into_iter().filter_map(|(path, bytes)| Some((path.clone()?, bytes))).collect())
}

fn palettes_alone(job: &Job) -> Result<Vec<(PathBuf, Vec<u8>)>, Diagnostics> {
    let (Spec::Given(given), Some(path)) = (&job.spec, &job.palettes) else {
        return Err(Diagnostic::error("no image is given")
            .help("name a PNG file, or `-` for standard input")
            .into());
    };
    check_count(job, given.len())?;
    let palettes: Vec<_> = given.iter().map(|given| from_given(job, given)).collect();
    Ok(vec![(path.clone(), to_bytes(job, &palettes))])
}

fn encode(square: &Square, palette: &Palette, has_transparency: bool) -> Tile {
    let first = u8::from(has_transparency);
    Tile::from_fn(|x, y| {
        let pixel = square.pixels[(8 * y + x) as usize];
        (first..4).find(|&place| palette[usize::from(place)] == pixel && pixel.is_opaque()).unwrap_or(0)
    })
}

fn check_banks(options: &Options, source: &Source, count: usize) -> Result<(), Diagnostic> {
    match options.bank_sizes {
        Some([first, second]) if count > first + second => Err(Diagnostic::error(format!(
            "there are {count} tiles, but the banks hold {first} and {second}"
        ))
        .at(source.file.whole())
        .help("raise `-N`, or store fewer tiles with `-u` or `-m`")),
        _ => Ok(()),
    }
}

fn entry(options: &Options, number: usize, first_bank: Option<usize>, flip: Flip) -> Entry {
    let (bank, number) =
        first_bank.and_then(|size| number.checked_sub(size)).map_or((0, number), |number| (1, number));
    Entry { tile: options.base_tiles[usize::from(bank)].wrapping_add(number as u8), bank, flip }
}

/// Every square but those of the background colour has a tile of its own.
fn in_order(
    job: &Job,
    source: &Source,
    drawn: impl Iterator<Item = Option<Tile>>,
) -> Result<(Vec<Tile>, Vec<Entry>), Diagnostic> {
    let options = job.options;

    if options.input_tiles.is_some() {
        return Err(Diagnostic::error("`-i` needs `-u`").help("add `-u`, or one of `-m`, `-X` and `-Y`"));
    }
    // rgbgfx puts the first tile in bank 0 even when that bank has no room.
    let first_bank = options.bank_sizes.map(|[size, _]| size.max(1));
    let (mut tiles, mut entries) = (Vec::new(), Vec::new());
    for tile in drawn {
        let next = entry(options, tiles.len(), first_bank, Flip::NONE);
        entries.push(if tile.is_some() {
            next
        } else {
            Entry { tile: options.base_tiles[usize::from(next.bank)], ..next }
        });
        tiles.extend(tile);
    }
    check_banks(options, source, tiles.len())?;
    Ok((tiles, entries))
}

/// Tiles by every way that they may be shown.
struct UniqueTiles {
    flips: Vec<Flip>,
    tiles: Vec<Tile>,
    known: FxHashMap<Tile, (usize, Flip)>,
}

impl UniqueTiles {
    fn insert(&mut self, tile: Tile) -> (usize, Flip) {
        if let Some(&found) = self.known.get(&tile) {
            return found;
        }
        for &flip in &self.flips {
            self.known.entry(tile.flipped(flip)).or_insert((self.tiles.len(), flip));
        }
        self.tiles.push(tile);
        (self.tiles.len() - 1, Flip::NONE)
    }
}

fn unique(
    job: &Job,
    source: &Source,
    drawn: impl Iterator<Item = Option<Tile>>,
) -> Result<(Vec<Tile>, Vec<Entry>), Diagnostics> {
    let options = job.options;
    let allowed = |flip: &Flip| (options.mirror_x || !flip.x) && (options.mirror_y || !flip.y);
    let flips = [Flip::NONE, Flip::X, Flip::Y, Flip::BOTH].into_iter().filter(allowed).collect();
    let mut distinct = UniqueTiles { flips, tiles: Vec::new(), known: FxHashMap::default() };
    let mut problems = Diagnostics::new();
    if let Some(path) = &options.input_tiles {
        let file = job.files.require(path, None)?;
        for (number, tile) in read_tiles(&file, options)?.into_iter().enumerate() {
            let before = distinct.tiles.len();
            if distinct.insert(tile).0 < before {
                let error = Diagnostic::error("this input tile repeats an earlier one")
                    .at(file.part(format!("tile {number}")));
                problems.push(error.help("make the input tiles with the same `-u` or `-m` as here"));
            }
        }
    }
    let is_closed = options.input_tiles.is_some() && options.tiles.is_none();
    let first_bank = options.bank_sizes.map(|[size, _]| size);
    let mut entries = Vec::new();
    for (tile, square) in drawn.zip(&source.squares) {
        let before = distinct.tiles.len();
        let found = tile.map(|tile| distinct.insert(tile));
        if is_closed && distinct.tiles.len() > before {
            let error = Diagnostic::error("this tile is not among the input tiles")
                .at(source.file.region(square.rect));
            problems.push(error.help("add it to them, or write the new set with `-o`"));
        }
        entries
            .push(found.map_or(Entry::default(), |(number, flip)| entry(options, number, first_bank, flip)));
    }
    problems.absorb(check_banks(options, source, distinct.tiles.len()));
    problems.into_result().map(|_| (distinct.tiles, entries))
}

pub(crate) fn read_tiles(file: &SourceFile, options: &Options) -> Result<Vec<Tile>, Diagnostic> {
    let size = if options.one_bit { 8 } else { 16 };
    if !file.bytes().len().is_multiple_of(size) {
        let message = format!("{} bytes is not a whole number of {size}-byte tiles", file.bytes().len());
        return Err(Diagnostic::error(message)
            .at(file.whole())
            .help("check `-d`, and that this is tile data"));
    }
    let tile = |bytes: &[u8]| match options.one_bit {
        true => Tile(std::array::from_fn(|n| if n % 2 == 0 { bytes[n / 2] } else { 0 })),
        false => Tile(std::array::from_fn(|n| bytes[n])),
    };
    Ok(file.bytes().chunks(size).map(tile).collect())
}
