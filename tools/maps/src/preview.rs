//! A map as one picture.

use cartwright_base::{Diagnostic, Diagnostics, PixelRect};
use cartwright_gfx::{Background, CellSize, ImageOptions, Picture, Rgba};

use crate::collision::EMPTY;
use crate::{METATILE_SIDE, Map, Object};

const SIDE: u32 = METATILE_SIDE;
const SHEET_COLUMNS: u32 = 64;

/// In the order of the usual kinds, from `solid`.
const COLLISION_TINTS: [Rgba; 7] = [
    Rgba::rgb(255, 32, 32),
    Rgba::rgb(32, 96, 255),
    Rgba::rgb(255, 160, 0),
    Rgba::rgb(0, 200, 64),
    Rgba::rgb(160, 64, 255),
    Rgba::rgb(0, 208, 208),
    Rgba::rgb(240, 224, 0),
];
const COVER_HATCHING: Rgba = Rgba::rgb(0, 255, 255);
const OBJECT_OUTLINE: Rgba = Rgba::rgb(255, 0, 255);

/// What [`Map::preview`] draws.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    /// As the Game Boy Color shows it, and not in the DMG's shades.
    pub colour: bool,
    pub collision: bool,
    pub objects: bool,
    pub image: ImageOptions,
}

impl Map {
    /// The flattened layers, in the colours of the source.
    pub fn picture(&self) -> Result<Picture, Diagnostic> {
        self.paint(&self.metatiles.iter().map(|metatile| metatile.picture.clone()).collect::<Vec<_>>())
    }

    /// The map as the console shows it, one pixel per pixel. It fails if the console cannot show it.
    pub fn preview(&self, preview: &Preview) -> Result<Picture, Diagnostics> {
        let mut pictures = self.on_console(&preview.image, preview.colour)?;
        for (picture, metatile) in pictures.iter_mut().zip(&self.metatiles).filter(|_| preview.collision) {
            *picture =
                Picture::from_fn(SIDE, SIDE, |x, y| match metatile.collision[(y / 8 * 2 + x / 8) as usize] {
                    EMPTY => picture.get(x, y),
                    kind => COLLISION_TINTS[usize::from(kind - 1) % COLLISION_TINTS.len()]
                        .over(picture.get(x, y), 128),
                });
            let is_hatched =
                |&(x, y): &(u32, u32)| metatile.covers[(y / 8 * 2 + x / 8) as usize] && (x + y) % 4 == 0;
            let pixels = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
            pixels.filter(is_hatched).for_each(|(x, y)| picture.set(x, y, COVER_HATCHING));
        }
        let mut picture = self.paint(&pictures)?;
        self.objects.iter().filter(|_| preview.objects).for_each(|object| outline(&mut picture, object));
        Ok(picture)
    }

    /// Each metatile's picture, after they have all been fitted to the console together.
    pub(crate) fn on_console(
        &self,
        options: &ImageOptions,
        colour: bool,
    ) -> Result<Vec<Picture>, Diagnostics> {
        let count = self.metatiles.len() as u32;
        let columns = count.min(SHEET_COLUMNS);
        // The last row is filled with repeats, which bring no colour of their own.
        let metatile_at =
            |x: u32, y: u32| &self.metatiles[((y / SIDE * columns + x / SIDE) % count) as usize];
        let sheet = Picture::from_fn(columns * SIDE, count.div_ceil(columns) * SIDE, |x, y| {
            metatile_at(x, y).picture.get(x % SIDE, y % SIDE)
        });
        let options = ImageOptions { scale: Default::default(), ..options.clone() };
        let locate = |rect: PixelRect| metatile_at(rect.x, rect.y).place.clone();
        let fit = |size| Background::from_picture(&sheet, size, &options, &locate);
        let fitted = fit(CellSize::Metatile).or_else(|_| fit(CellSize::Tile)).map_err(|found| {
            let mut places = std::collections::HashSet::new();
            let is_new = |problem: &Diagnostic| places.insert(problem.place().map(ToString::to_string));
            found.into_iter().filter(is_new).collect::<Diagnostics>()
        })?;
        let sheet = if colour { fitted.in_colour() } else { fitted.in_shades() };
        let cell = |n| PixelRect { x: n % columns * SIDE, y: n / columns * SIDE, width: SIDE, height: SIDE };
        Ok((0..count).map(|n| sheet.crop(cell(n))).collect())
    }

    fn paint(&self, pictures: &[Picture]) -> Result<Picture, Diagnostic> {
        let (width, height) = (self.width * SIDE, self.height * SIDE);
        if !Picture::size_is_allowed(width.into(), height.into()) {
            return Err(Diagnostic::error(format!(
                "{width}x{height} pixels is too large to draw as one image"
            ))
            .at(self.place.clone())
            .help(format!("split the map: an image has at most {} pixels", Picture::MOST_PIXELS)));
        }
        Ok(Picture::from_fn(width, height, |x, y| {
            pictures[self.cells[(y / SIDE * self.width + x / SIDE) as usize]].get(x % SIDE, y % SIDE)
        }))
    }
}

/// A box, the lines between corners, or a cross for a point.
fn outline(picture: &mut Picture, object: &Object) {
    let (left, top) = (object.x, object.y);
    let last = |start: i32, length: u32| start.saturating_add_unsigned(length.saturating_sub(1));
    let (right, bottom) = (last(left, object.width), last(top, object.height));
    let corners = match (object.points.as_slice(), object.width, object.height) {
        ([], 0, 0) => vec![(left - 3, top), (left + 3, top), (left, top), (left, top - 3), (left, top + 3)],
        ([], ..) => vec![(left, top), (right, top), (right, bottom), (left, bottom), (left, top)],
        (points, ..) => points.to_vec(),
    };
    for pair in corners.windows(2) {
        let [(x, y), (to_x, to_y)] = [pair[0], pair[1]].map(|(x, y)| (i64::from(x), i64::from(y)));
        let steps = (to_x - x).abs().max((to_y - y).abs()).clamp(1, 1 << 17);
        for step in 0..=steps {
            let along = |from: i64, to: i64| u32::try_from(from + (to - from) * step / steps);
            if let (Ok(x), Ok(y)) = (along(x, to_x), along(y, to_y)) {
                picture.set(x, y, OBJECT_OUTLINE);
            }
        }
    }
}
