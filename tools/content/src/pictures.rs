//! `[pictures]`: images that fill the screen.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, Place};
use cartwright_gfx::{Background, CellSize, Palette, Picture, Tile};
use cartwright_interface::layout::INTERFACE_PALETTE;
use serde::{Deserialize, Serialize};

use crate::context::{Context, all, path_of};
use crate::manifest::{Image, Named};
use crate::name_list::NameList;
use crate::outline::palette_from_bytes;
use crate::terrain::TileBytes;

/// Of the screen, in squares of 8x8 pixels.
const COLUMNS: u32 = 20;
const ROWS: u32 = 18;

pub struct Pictures {
    pub name_list: NameList,
    pub all: Vec<FullScreen>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FullScreen {
    pub path: PathBuf,
    /// One for each square, in reading order.
    pub tiles: Vec<TileBytes>,
    /// For each square, an index into `palettes`.
    pub attributes: Vec<u8>,
    pub palettes: Vec<[u8; 8]>,
    /// Of a square in the file, which is not 8 pixels if the image is scaled.
    side: u32,
}

impl Pictures {
    pub fn read(sections: &Named<Image>, context: &Context) -> Result<Self, Diagnostics> {
        let mut found = Diagnostics::new();
        let name_list = context.name_list("picture", sections, &mut found);
        let read = |section| {
            let step =
                |files: &dyn Files| Ok((FullScreen::read(section, files, context)?, Diagnostics::new()));
            context.import((section, context.colour), step).map(|imported| imported.value)
        };
        let all = found.absorb(all(sections.values().map(read))).unwrap_or_default();
        found.into_result().map(|_| Self { name_list, all })
    }
}

impl FullScreen {
    fn read(section: &Image, files: &dyn Files, context: &Context) -> Result<Self, Diagnostics> {
        let png = files.require(&path_of(section.image.get_ref()), Some(&context.place(&section.image)))?;
        let picture = Picture::from_png(&png)?;
        let (width, height) = (picture.width(), picture.height());
        let wrong_size = |width, height, when| {
            let (columns, rows) = (8 * COLUMNS, 8 * ROWS);
            Diagnostic::error(format!("this image is {width}x{height} pixels{when}, but a picture is {columns}x{rows}"))
                .at(png.whole())
                .related("it is a picture here", context.place(&section.image))
                .help(format!("crop it or add a margin or, if it is drawn enlarged, set `scale` to bring it to {columns}x{rows}"))
        };
        if section.scale == Default::default() && (width, height) != (8 * COLUMNS, 8 * ROWS) {
            return Err(wrong_size(width, height, "").into());
        }
        let locate = |rect| png.region(rect);
        let image = Background::from_picture(&picture, CellSize::Tile, &section.image_options(), &locate)?;
        if (image.width, image.height) != (COLUMNS, ROWS) {
            return Err(wrong_size(8 * image.width, 8 * image.height, " at its `scale`").into());
        }
        let read = Self {
            path: png.path().into(),
            tiles: image.map.iter().map(|&tile| image.tiles[tile].0).collect(),
            attributes: image.attributes,
            palettes: image.palettes.iter().map(|palette| palette.to_bytes()).collect(),
            side: width / COLUMNS,
        };
        read.check_palettes(context.colour)?;
        Ok(read)
    }

    /// The error points at the palette that is easiest to do without.
    fn check_palettes(&self, has_colour: bool) -> Result<(), Diagnostic> {
        let count = self.palettes.len();
        let problem = match has_colour {
            true if count > INTERFACE_PALETTE => Diagnostic::error(format!(
                "this picture needs {count} palettes, but it can have {INTERFACE_PALETTE}, since text keeps one"
            ))
            .help("repaint the squares that are coloured like this one in the colours of another square"),
            false if count > 1 => {
                Diagnostic::error("this picture has more than the four shades of a game without colour")
                    .help("repaint it in four shades, set `reduce = \"dither\"`, or set `color = true` under `[cartridge]`")
            }
            _ => return Ok(()),
        };
        let uses = |palette: &u8| self.attributes.iter().filter(|used| *used == palette).count();
        let rarest = (0..self.attributes.len()).min_by_key(|&square| uses(&self.attributes[square]));
        Err(problem.at(self.place_of(rarest.unwrap_or_default())))
    }

    /// As the console shows it.
    pub fn picture(&self, has_colour: bool) -> Picture {
        let palette = |&bytes| if has_colour { palette_from_bytes(bytes) } else { Palette::GREYS };
        let palettes: Vec<_> = self.palettes.iter().map(palette).collect();
        Picture::from_fn(8 * COLUMNS, 8 * ROWS, |x, y| {
            let square = (y / 8 * COLUMNS + x / 8) as usize;
            let number = Tile(self.tiles[square]).get(x % 8, y % 8);
            palettes[usize::from(self.attributes[square])].0[usize::from(number)]
        })
    }

    pub fn place_of(&self, square: usize) -> Place {
        let (square, side) = (square as u32, self.side);
        let (x, y) = (square % COLUMNS * side, square / COLUMNS * side);
        Place::Pixels(self.path.as_path().into(), PixelRect { x, y, width: side, height: side })
    }
}
