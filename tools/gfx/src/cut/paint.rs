//! Giving sprites their palettes, and their pixels colour numbers.

use std::cmp::Reverse;

use cartwright_base::{Diagnostic, Diagnostics, PixelRect};

use super::ObjectSize;
use crate::colour_limits::{colours_in, not_in_palette, too_many_colours, too_many_palettes};
use crate::picture::{grid, points};
use crate::png_file::check_size;
use crate::solve::{PartialPalette, Patch, SPRITE_LEVELS, Solution, filled, merge};
use crate::sprite::colour_key::ColourKey;
use crate::{Frame, Palette, Picture, Point, Rect, Rgba, Sprite};

const COLOURS: usize = SPRITE_LEVELS.len();
const WHAT: &str = "sprite tile";

/// Sprites that are shown together, with the palettes that they share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Painted {
    /// Up to eight.
    pub palettes: Vec<Palette>,
    /// For each sprite, its frames in the order of [`Sprite::all_frames`].
    pub sprites: Vec<Vec<PaintedFrame>>,
}

/// A frame in colour numbers, ready for [`Metasprites::cut`](super::Metasprites::cut).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PaintedFrame {
    /// Measured from the origin. Its corner lies on the plain grid, which starts at the corner of the cell.
    pub(super) area: Rect,
    /// Row by row, each pixel's palette and colour number.
    pub(super) pixels: Vec<(u8, u8)>,
}

impl Painted {
    /// Each sprite's colour numbers depend on that sprite alone.
    pub fn new(sprites: &[&Sprite], size: ObjectSize) -> Result<Self, Diagnostics> {
        let mut problems = Diagnostics::new();
        let mut painted: Vec<_> = sprites
            .iter()
            .filter_map(|sprite| {
                problems.absorb(paint(sprite, size).map_err(|found| blame_colour_key(sprite, size, found)))
            })
            .collect();
        let mut problems = problems.into_result()?;

        let mut wanted: Vec<(usize, usize)> = Vec::new();
        for (sprite, (partials, frames)) in painted.iter().enumerate() {
            let is_used = |&n: &usize| {
                frames.iter().flat_map(|f| &f.pixels).any(|&(p, c)| c != 0 && usize::from(p) == n)
            };
            wanted.extend((0..partials.len()).filter(is_used).map(|palette| (sprite, palette)));
        }
        wanted.sort_by_key(|&(sprite, palette)| Reverse(painted[sprite].0[palette].iter().flatten().count()));
        let (mut shared, mut numbers) = (Vec::new(), vec![[0; crate::MOST_PALETTES]; sprites.len()]);
        for (sprite, palette) in wanted {
            let partial = &painted[sprite].0[palette];
            match merge(&mut shared, partial) {
                Some(number) => numbers[sprite][palette] = number as u8,
                None => {
                    let solid =
                        |partial: &[Option<Rgba>]| partial.iter().flatten().copied().collect::<Vec<_>>();
                    let place = sprites[sprite].frames[0].locate(PixelRect::default());
                    let file = cartwright_base::Place::file(place.path());
                    problems.push(too_many_palettes(
                        &solid(partial),
                        &solid(&shared.concat()),
                        "sprite",
                        file,
                    ));
                }
            }
        }
        problems.into_result()?;
        for ((_, frames), numbers) in painted.iter_mut().zip(numbers) {
            let opaque = frames.iter_mut().flat_map(|frame| &mut frame.pixels).filter(|pixel| pixel.1 != 0);
            opaque.for_each(|(palette, _)| *palette = numbers[usize::from(*palette)]);
        }
        let palette = |partial: &PartialPalette| {
            let colours = filled(partial, SPRITE_LEVELS);
            Palette([Rgba::CLEAR, colours[0], colours[1], colours[2]])
        };
        let sprites = painted.into_iter().map(|(_, frames)| frames).collect();
        Ok(Self { palettes: shared.iter().map(palette).collect(), sprites })
    }
}

/// The part of a frame that is drawn, widened to the plain grid.
struct Canvas<'a> {
    frame: &'a Frame,
    area: Rect,
    picture: Picture,
}

impl<'a> Canvas<'a> {
    fn new(frame: &'a Frame, size: ObjectSize) -> Result<Self, Diagnostic> {
        let area = frame.bounds().map_or(Rect::default(), |bounds| Rect {
            left: bounds.left - (bounds.left - frame.cell.left).rem_euclid(8),
            top: bounds.top - (bounds.top - frame.cell.top).rem_euclid(size.height() as i32),
            ..bounds
        });
        check_size(area.width().into(), area.height().into(), || frame.locate(PixelRect::default()))?;
        Ok(Self { frame, area, picture: frame.view(area) })
    }

    fn whole(&self) -> PixelRect {
        PixelRect { x: 0, y: 0, width: self.area.width(), height: self.area.height() }
    }

    fn locate(&self, rect: PixelRect) -> cartwright_base::Place {
        let cell = self.frame.cell;
        let Point { x, y } = Point { x: self.area.left - cell.left, y: self.area.top - cell.top };
        let (x, y) = (rect.x + x as u32, rect.y + y as u32);
        let (width, height) = (rect.width.min(cell.width() - x), rect.height.min(cell.height() - y));
        self.frame.locate(PixelRect { x, y, width, height })
    }

    /// The whole frame if one palette can show it, or else the cells of the plain grid.
    fn regions(&self, size: ObjectSize, given: Option<&[Vec<Rgba>]>) -> Vec<PixelRect> {
        let is_given = |colours: &[Rgba]| {
            given.is_none_or(|given| given.iter().any(|palette| colours.iter().all(|c| palette.contains(c))))
        };
        match colours_in(&self.picture, self.whole(), COLOURS) {
            Some(colours) if is_given(&colours) => vec![self.whole()],
            _ => grid((self.area.width(), self.area.height()), (8, size.height())).collect(),
        }
    }
}

fn paint(sprite: &Sprite, size: ObjectSize) -> Result<(Vec<PartialPalette>, Vec<PaintedFrame>), Diagnostics> {
    let given = sprite.palette.as_deref();
    let canvases =
        sprite.all_frames().map(|frame| Canvas::new(frame, size)).collect::<Result<Vec<_>, _>>()?;
    let (mut regions, mut patches, mut problems) = (Vec::new(), Vec::new(), Diagnostics::new());
    for (frame, canvas) in canvases.iter().enumerate() {
        for rect in canvas.regions(size, given) {
            // Given palettes may be stacked, one object over another, so a cell may hold all of their colours.
            let most = given.map_or(COLOURS, |given| COLOURS * given.len());
            match colours_in(&canvas.picture, rect, most) {
                Some(colours) => {
                    regions.push((frame, rect));
                    patches.push(Patch::new(&canvas.picture, rect, colours));
                }
                None => problems.push(over_colour_limit(canvas, rect, most)),
            }
        }
    }
    let mut problems = problems.into_result()?;
    let solution = match given {
        Some(given) => Solution::with_palettes(&patches, given),
        None => Solution::solve(&patches, SPRITE_LEVELS),
    };
    let blank = |canvas: &Canvas| PaintedFrame {
        area: canvas.area,
        pixels: vec![(0, 0); canvas.picture.pixels().len()],
    };
    let mut frames: Vec<_> = canvases.iter().map(blank).collect();
    for (patch, (frame, rect)) in patches.iter().zip(regions) {
        let canvas = &canvases[frame];
        let stacked = |colour: &Rgba| {
            let mut palettes = (0..).zip(given?);
            palettes.find_map(|(palette, list)| Some((palette, list.iter().position(|c| c == colour)? as u8)))
        };
        let places: Option<Vec<(u8, u8)>> = match solution.choice(patch) {
            Some(choice) => Some(choice.places.iter().map(|&place| (choice.palette as u8, place)).collect()),
            None => patch.colours.iter().map(stacked).collect(),
        };
        let Some(places) = places else {
            problems.push(match given {
                Some(given) => not_in_palette(&patch.colours, given, WHAT, canvas.locate(rect)),
                None => too_many_palettes(&patch.colours, &solution.colours(), WHAT, canvas.locate(rect)),
            });
            continue;
        };
        for (x, y) in points(rect) {
            if let Some(n) = patch.colours.iter().position(|&colour| colour == canvas.picture.get(x, y)) {
                frames[frame].pixels[(y * canvas.area.width() + x) as usize] = (places[n].0, places[n].1 + 1);
            }
        }
    }
    problems.into_result().map(|_| (solution.partials, frames))
}

/// One error in place of all those that a transparent background would mend.
fn blame_colour_key(sprite: &Sprite, size: ObjectSize, problems: Diagnostics) -> Diagnostics {
    let Some(key) = ColourKey::guess(sprite) else { return problems };
    match paint(&key.removed_from(sprite), size).err().unwrap_or_default() {
        left if left.len() < problems.len() => [key.error()].into_iter().chain(left).collect(),
        _ => problems,
    }
}

fn over_colour_limit(canvas: &Canvas, rect: PixelRect, most: usize) -> Diagnostic {
    let error = too_many_colours(&canvas.picture, rect, WHAT, most, &|rect| canvas.locate(rect));
    if canvas.picture.pixels().iter().any(|colour| colour.a == 0) {
        return error;
    }
    error.help(format!("if {} is the background, set `transparent = \"{0}\"`", canvas.picture.get(0, 0)))
}
