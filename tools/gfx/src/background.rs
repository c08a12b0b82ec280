//! A picture as background tiles, a tile map, palettes and an attribute map.

use cartwright_base::{Diagnostic, Diagnostics, PixelRect, Place, SourceFile};

use crate::colour_limits::{colours_in, not_in_palette, too_many_colours, too_many_palettes};
use crate::picture::grid;
use crate::reduce::reduce;
use crate::solve::{BACKGROUND_LEVELS, Patch, Solution, filled};
use crate::{ImageOptions, Palette, Picture, Reduce, Rgba, Tile, TileSet};

/// The square that shares one palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellSize {
    /// 8x8 pixels.
    Tile,
    /// 16x16 pixels.
    Metatile,
}

/// Colour numbers are DMG shades (BGP = `$E4`), so the same tiles serve both consoles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Background {
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    pub tiles: TileSet,
    /// For each 8x8 square, row by row, an index into `tiles`.
    pub map: Vec<usize>,
    /// For each 8x8 square, row by row, an index into `palettes`. No tile is flipped.
    pub attributes: Vec<u8>,
    /// One to eight.
    pub palettes: Vec<Palette>,
}

impl Background {
    pub fn from_png(png: &SourceFile, cell: CellSize, options: &ImageOptions) -> Result<Self, Diagnostics> {
        Self::from_picture(&Picture::from_png(png)?, cell, options, &|rect| png.region(rect))
    }

    /// Reports every bad cell. `locate` says where in the user's files a rectangle of `picture` came from.
    /// Transparent pixels take colour number 0.
    pub fn from_picture(
        picture: &Picture,
        cell: CellSize,
        options: &ImageOptions,
        locate: &dyn Fn(PixelRect) -> Place,
    ) -> Result<Self, Diagnostics> {
        let (side, what) = match cell {
            CellSize::Tile => (8, "tile"),
            CellSize::Metatile => (16, "16x16 cell"),
        };
        let whole = || Place::file(locate(PixelRect::default()).path());
        let given = options.given_palettes(4, whole)?;
        let mut picture = options.scale.apply(options.solid(picture), whole)?;
        let size = (picture.width(), picture.height());
        if size.0 % side != 0 || size.1 % side != 0 {
            let message = format!("{}x{} pixels is not a whole number of {what}s", size.0, size.1);
            let (width, height) = (size.0.next_multiple_of(side), size.1.next_multiple_of(side));
            let remedy = format!("make each side a multiple of {side}, such as {width}x{height}");
            return Err(Diagnostic::error(message).at(whole()).help(remedy).into());
        }
        if let Some(how) = options.reduce {
            reduce_cells(&mut picture, side, how, given);
        }

        let locate = |rect| locate(options.scale.rect_back(rect));
        let (mut patches, mut problems) = (Vec::new(), Diagnostics::new());
        for rect in grid(size, (side, side)) {
            match colours_in(&picture, rect, 4) {
                Some(colours) => patches.push(Patch::new(&picture, rect, colours)),
                None => problems.push(too_many_colours(&picture, rect, what, 4, &locate)),
            }
        }
        let mut problems = problems.into_result()?;
        let solution = match given {
            Some(palettes) => Solution::with_palettes(&patches, palettes),
            None => Solution::solve(&patches, BACKGROUND_LEVELS),
        };
        let mut choices = Vec::new();
        for (patch, rect) in patches.iter().zip(grid(size, (side, side))) {
            match (solution.choice(patch), given) {
                (Some(choice), _) => choices.push(choice),
                (None, Some(given)) => {
                    problems.push(not_in_palette(&patch.colours, given, what, locate(rect)))
                }
                (None, None) => {
                    let in_use = solution.colours();
                    problems.push(too_many_palettes(&patch.colours, &in_use, what, locate(rect)));
                }
            }
        }
        problems.into_result()?;

        let (mut tiles, mut map, mut attributes) = (TileSet::new(), Vec::new(), Vec::new());
        for rect in grid(size, (8, 8)) {
            let cell = (rect.y / side * (size.0 / side) + rect.x / side) as usize;
            let (colours, choice) = (&patches[cell].colours, choices[cell]);
            map.push(tiles.insert(Tile::from_fn(|x, y| {
                let pixel = picture.get(rect.x + x, rect.y + y);
                colours.iter().position(|&colour| colour == pixel).map_or(0, |n| choice.places[n])
            })));
            attributes.push(choice.palette as u8);
        }
        let palettes = solution
            .partials
            .iter()
            .map(|partial| filled(partial, BACKGROUND_LEVELS))
            .map(|list| Palette(std::array::from_fn(|n| list[n])))
            .collect();
        Ok(Self { width: size.0 / 8, height: size.1 / 8, tiles, map, attributes, palettes })
    }

    /// As the Game Boy Color shows it, before its screen drops the low three bits of each channel.
    pub fn in_colour(&self) -> Picture {
        self.render(|square| self.palettes[usize::from(self.attributes[square])])
    }

    /// As the DMG shows it.
    pub fn in_shades(&self) -> Picture {
        self.render(|_| Palette::GREYS)
    }

    fn render(&self, palette: impl Fn(usize) -> Palette) -> Picture {
        Picture::from_fn(self.width * 8, self.height * 8, |x, y| {
            let square = (y / 8 * self.width + x / 8) as usize;
            palette(square).0[usize::from(self.tiles[self.map[square]].get(x % 8, y % 8))]
        })
    }
}

/// With given palettes, each cell is reduced to the one that suits it best.
fn reduce_cells(picture: &mut Picture, side: u32, how: Reduce, given: Option<&[Vec<Rgba>]>) {
    if given.is_none() {
        return reduce(&mut [picture], how, None, BACKGROUND_LEVELS);
    }
    for rect in grid((picture.width(), picture.height()), (side, side)) {
        let mut cell = picture.crop(rect);
        reduce(&mut [&mut cell], how, given, BACKGROUND_LEVELS);
        picture.draw(&cell, rect.x as i32, rect.y as i32, 255);
    }
}
