//! A Super Game Boy border, in the forms of the SNES.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, SourceFile};

use crate::border_palettes::{self, PALETTE_COLOURS, PALETTES};
use crate::picture::{grid, points};
use crate::{Flip, Picture, Rgba, Tile};

const MOST_TILES: usize = 256;
/// The SNES keeps its other palettes for the game and its menus.
const FIRST_PALETTE: usize = 4;
const MIRRORED_X: u8 = 0x40;
const MIRRORED_Y: u8 = 0x80;
/// A photograph has a fault in every tile, and a few say as much as all.
const MOST_ERRORS: usize = 8;

/// The low two bits of each pixel, and the high two.
type DeepTile = [Tile; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Border {
    /// The first is transparent.
    pub tiles: Vec<DeepTile>,
    /// For each cell, its tile and its attributes. There is a row more than the picture has.
    pub cells: Vec<(u8, u8)>,
    /// 16 little-endian colours for each palette, of which the first is never shown.
    pub palettes: Vec<u8>,
}

impl Border {
    pub const WIDTH: u32 = 256;
    pub const HEIGHT: u32 = 224;
    pub const COLUMNS: usize = Self::WIDTH as usize / 8;
    /// Where the game shows.
    pub const WINDOW: PixelRect = PixelRect { x: 48, y: 40, width: 160, height: 144 };

    /// Whatever is painted in the window is left out.
    pub fn from_png(png: &SourceFile) -> Result<Self, Diagnostics> {
        let picture = read(png)?;
        let squares: Vec<_> = grid((Self::WIDTH, Self::HEIGHT), (8, 8)).collect();
        let colours: Vec<_> = squares.iter().map(|&square| uses(&picture, square)).collect();
        let crowded = squares.iter().zip(&colours).filter(|(_, uses)| uses.len() > PALETTE_COLOURS);
        refuse(crowded.map(|(&square, uses)| crowded_tile(png, square, uses)))?;

        let all = uses(&picture, PixelRect { x: 0, y: 0, width: Self::WIDTH, height: Self::HEIGHT });
        if all.len() > PALETTES * PALETTE_COLOURS {
            return Err(too_many_colours(png, &all).into());
        }
        let only_colours = |uses: &Vec<Use>| uses.iter().map(|used| used.colour).collect::<Vec<_>>();
        let colours: Vec<_> = colours.iter().map(only_colours).collect();
        let palettes = border_palettes::choose(&only_colours(&all), &colours);
        let holder = |tile: &[Rgba]| palettes.iter().position(|palette| lacking(tile, palette).is_empty());
        let strays = squares.iter().zip(&colours).filter(|(_, tile)| holder(tile).is_none());
        refuse(strays.map(|(&square, tile)| fits_no_palette(png, square, tile, &palettes)))?;

        let (mut tiles, mut cells) = (vec![DeepTile::default()], Vec::new());
        for (&square, colours) in squares.iter().zip(&colours) {
            let palette = holder(colours).expect("the strays were refused");
            let (number, mirroring) = insert(&mut tiles, cut(&picture, square, &palettes[palette]));
            cells.push((number, mirroring | ((FIRST_PALETTE + palette) as u8) << 2));
        }
        if let Some(first) = cells.iter().position(|&(number, _)| number >= MOST_TILES) {
            return Err(too_many_tiles(png, squares[first], tiles.len()).into());
        }
        // The top line of one more row flickers at the foot of some televisions, unless it repeats the line above.
        let last_row = cells[cells.len() - Self::COLUMNS..].to_vec();
        cells.extend(last_row.into_iter().map(|(number, attributes)| (number, attributes ^ MIRRORED_Y)));

        let words = |palette: &Vec<Rgba>| {
            let mut words = [0; PALETTE_COLOURS + 1];
            words[1..].iter_mut().zip(palette).for_each(|(word, colour)| *word = colour.to_rgb555());
            words
        };
        Ok(Self {
            tiles,
            cells: cells.into_iter().map(|(number, attributes)| (number as u8, attributes)).collect(),
            palettes: palettes.iter().flat_map(words).flat_map(u16::to_le_bytes).collect(),
        })
    }
}

/// Colours that the SNES cannot tell apart all become the first of them, so that messages name one that the file has.
fn read(png: &SourceFile) -> Result<Picture, Diagnostic> {
    let (picture, wanted) = (Picture::from_png(png)?, (Border::WIDTH, Border::HEIGHT));
    let (width, height) = (picture.width(), picture.height());
    if (width, height) != wanted {
        let PixelRect { x, y, width: across, height: down } = Border::WINDOW;
        let message =
            format!("this border is {width}x{height} pixels, but must be {}x{}", wanted.0, wanted.1);
        let remedy =
            format!("resize its canvas, and leave {across}x{down} pixels at ({x}, {y}) for the game");
        return Err(Diagnostic::error(message).at(png.whole()).help(remedy));
    }
    let mut picture = picture;
    points(Border::WINDOW).for_each(|(x, y)| picture.set(x, y, Rgba::CLEAR));
    let mut firsts = BTreeMap::new();
    let mut first_like = |colour: Rgba| *firsts.entry(colour.to_rgb555()).or_insert(colour);
    Ok(picture.map(|colour| colour.solid().map_or(Rgba::CLEAR, &mut first_like)))
}

struct Use {
    colour: Rgba,
    count: usize,
    first: PixelRect,
}

/// The colours of a rectangle, lightest first. The bits that the SNES drops have no say in that order.
fn uses(picture: &Picture, rect: PixelRect) -> Vec<Use> {
    let mut uses = BTreeMap::new();
    for (x, y) in points(rect) {
        if let Some(colour) = picture.get(x, y).solid() {
            let first = PixelRect { x, y, width: 1, height: 1 };
            let shown = Rgba::rgb(colour.r >> 3, colour.g >> 3, colour.b >> 3);
            uses.entry(shown.lightest_first()).or_insert(Use { colour, count: 0, first }).count += 1;
        }
    }
    uses.into_values().collect()
}

fn lacking(colours: &[Rgba], palette: &[Rgba]) -> Vec<Rgba> {
    colours.iter().copied().filter(|colour| !palette.contains(colour)).collect()
}

fn cut(picture: &Picture, square: PixelRect, palette: &[Rgba]) -> DeepTile {
    let number = |x, y| {
        let pixel = picture.get(square.x + x, square.y + y);
        palette.iter().position(|&colour| colour == pixel).map_or(0, |place| place as u8 + 1)
    };
    [0, 2].map(|shift| Tile::from_fn(|x, y| number(x, y) >> shift & 3))
}

/// The tile's number and the attributes that mirror it, after adding it if it is new.
fn insert(tiles: &mut Vec<DeepTile>, tile: DeepTile) -> (usize, u8) {
    let flips = [
        (Flip::NONE, 0),
        (Flip::X, MIRRORED_X),
        (Flip::Y, MIRRORED_Y),
        (Flip::BOTH, MIRRORED_X | MIRRORED_Y),
    ];
    let find = |(flip, attributes)| {
        let flipped = tile.map(|half| half.flipped(flip));
        Some((tiles.iter().position(|known| *known == flipped)?, attributes))
    };
    flips.into_iter().find_map(find).unwrap_or_else(|| {
        tiles.push(tile);
        (tiles.len() - 1, 0)
    })
}

fn refuse(mut faults: impl Iterator<Item = Diagnostic>) -> Result<(), Diagnostics> {
    let mut shown: Vec<_> = faults.by_ref().take(MOST_ERRORS).collect();
    let (more, Some(last)) = (faults.count(), shown.pop()) else { return Ok(()) };
    shown.push(if more > 0 { last.note(format!("the same is true of {more} more")) } else { last });
    Err(shown.into_iter().collect())
}

fn rarest(uses: &[Use]) -> &Use {
    uses.iter().min_by_key(|used| used.count).expect("there are too many colours, so there is one")
}

fn crowded_tile(png: &SourceFile, square: PixelRect, uses: &[Use]) -> Diagnostic {
    let Use { colour, first, .. } = rarest(uses);
    let count = uses.len();
    Diagnostic::error(format!(
        "this tile has {count} colours, but a tile of a border can hold {PALETTE_COLOURS}"
    ))
    .at(png.region(square))
    .help(format!("repaint the rarest colour, {colour}, with one of the others: see {}", png.region(*first)))
}

fn too_many_colours(png: &SourceFile, uses: &[Use]) -> Diagnostic {
    let Use { colour, first, .. } = rarest(uses);
    let (count, most) = (uses.len(), PALETTES * PALETTE_COLOURS);
    Diagnostic::error(format!("this border has {count} colours, but its {PALETTES} palettes hold {most}"))
        .at(png.region(*first))
        .help(format!("repaint the rarest colour, {colour}, which is first used here"))
        .help(format!("or reduce the image in a paint program; any {PALETTE_COLOURS} colours will fit"))
}

fn fits_no_palette(
    png: &SourceFile,
    square: PixelRect,
    colours: &[Rgba],
    palettes: &[Vec<Rgba>],
) -> Diagnostic {
    let lacked = palettes.iter().map(|palette| lacking(colours, palette)).min_by_key(Vec::len);
    let lacked: Vec<_> = lacked.iter().flatten().map(Rgba::to_string).collect();
    Diagnostic::error(format!("the colours of this tile fit none of the border's {PALETTES} palettes"))
        .at(png.region(square))
        .note(format!(
            "a palette holds {PALETTE_COLOURS} colours, and the closest lacks {}",
            lacked.join(" ")
        ))
        .help("repaint it in colours that are used together elsewhere")
}

fn too_many_tiles(png: &SourceFile, square: PixelRect, count: usize) -> Diagnostic {
    Diagnostic::error(format!("this border has {count} different tiles, but the limit is {MOST_TILES}"))
        .at(png.region(square))
        .note("this is the first that does not fit, and one of them is the blank tile of the game's window")
        .help("repeat more of its 8x8 squares; a mirrored copy costs nothing")
}
