//! Bringing any number of colours down to one palette.

use crate::{Picture, Reduce, Rgba};

/// Thresholds from 0 to 15. Their period divides a tile's side.
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Reduces pictures together, so that one colour becomes the same shade in all of them.
///
/// With given palettes, each picture takes the one that suits it best. Without, the range from the darkest
/// pixel to the lightest is spread over `levels`, unless the art has no more colours than that already.
pub(crate) fn reduce(pictures: &mut [&mut Picture], how: Reduce, given: Option<&[Vec<Rgba>]>, levels: &[u8]) {
    let opaque = || pictures.iter().flat_map(|picture| picture.pixels()).filter(|colour| colour.a != 0);
    let range = match given {
        Some(_) => None,
        None if has_at_most(levels.len(), opaque()) => return,
        None => Some(opaque().map(|c| c.brightness()).fold((255, 0), |(lo, hi), b| (b.min(lo), b.max(hi)))),
    };
    let greys = levels.iter().map(|&level| Rgba::grey(level)).collect();
    for picture in pictures {
        let best = given.into_iter().flatten().min_by_key(|palette| total_error(picture, palette));
        let targets = best.unwrap_or(&greys);
        **picture = Picture::from_fn(picture.width(), picture.height(), |x, y| {
            let colour = picture.get(x, y);
            if colour.a == 0 {
                return colour;
            }
            let colour = range.map_or(colour, |range| stretch(colour.brightness(), range));
            match how {
                Reduce::Nearest => nearest(colour, targets),
                Reduce::Dither => dither(colour, targets, BAYER[y as usize % 4][x as usize % 4]),
            }
        });
    }
}

fn has_at_most<'a>(most: usize, colours: impl Iterator<Item = &'a Rgba>) -> bool {
    let mut seen = Vec::new();
    for colour in colours {
        if !seen.contains(colour) {
            seen.push(*colour);
            if seen.len() > most {
                return false;
            }
        }
    }
    true
}

fn total_error(picture: &Picture, palette: &[Rgba]) -> u64 {
    let opaque = picture.pixels().iter().filter(|colour| colour.a != 0);
    opaque.map(|&colour| u64::from(colour.distance(nearest(colour, palette)))).sum()
}

fn stretch(brightness: u8, (darkest, lightest): (u8, u8)) -> Rgba {
    let stretched = (u32::from(brightness - darkest) * 255).checked_div((lightest - darkest).into());
    Rgba::grey(stretched.map_or(brightness, |level| level as u8))
}

fn nearest(colour: Rgba, targets: &[Rgba]) -> Rgba {
    targets.iter().copied().min_by_key(|&target| colour.distance(target)).unwrap_or(colour)
}

/// Mixes the two targets on either side of the colour's brightness, in the proportion that keeps it.
fn dither(colour: Rgba, targets: &[Rgba], threshold: i32) -> Rgba {
    let side = |keep: fn(&u8, &u8) -> bool| {
        let candidates = targets.iter().filter(|target| keep(&target.brightness(), &colour.brightness()));
        candidates.copied().min_by_key(|&target| colour.distance(target))
    };
    let (Some(darker), Some(lighter)) = (side(u8::le), side(u8::ge)) else { return nearest(colour, targets) };
    let above = |other: Rgba| i32::from(other.brightness() - darker.brightness());
    if 32 * above(colour) > (2 * threshold + 1) * above(lighter) { lighter } else { darker }
}
