//! Counting the colours in a cell, and the errors for cells that no palette can show.

use std::cmp::Reverse;

use cartwright_base::{Diagnostic, PixelRect, Place};

use crate::picture::points;
use crate::{MOST_PALETTES, Picture, Rgba};

const MOST_COLOURS_LISTED: usize = 8;

/// The opaque colours in a rectangle, lightest first, or `None` if there are more than `most`.
pub(crate) fn colours_in(picture: &Picture, rect: PixelRect, most: usize) -> Option<Vec<Rgba>> {
    let (mut colours, mut last) = (Vec::new(), Rgba::CLEAR);
    for (x, y) in points(rect) {
        let colour = picture.get(x, y);
        if colour != last && colour.a != 0 && !colours.contains(&colour) {
            if colours.len() == most {
                return None;
            }
            colours.push(colour);
        }
        last = colour;
    }
    colours.sort_by_key(Rgba::lightest_first);
    Some(colours)
}

/// `what` is the artist's word for the rectangle, such as "tile".
pub(crate) fn too_many_colours(
    picture: &Picture,
    rect: PixelRect,
    what: &str,
    most: usize,
    locate: &dyn Fn(PixelRect) -> Place,
) -> Diagnostic {
    let mut pixels: Vec<_> =
        points(rect).map(|(x, y)| (picture.get(x, y), y, x)).filter(|p| p.0.a != 0).collect();
    pixels.sort_unstable();
    let mut uses: Vec<_> = pixels.chunk_by(|a, b| a.0 == b.0).collect();
    uses.sort_by_key(|pixels| Reverse(pixels.len()));
    let mut listed: Vec<_> = uses
        .iter()
        .take(MOST_COLOURS_LISTED)
        .map(|pixels| format!("{} x{}", pixels[0].0, pixels.len()))
        .collect();
    if uses.len() > MOST_COLOURS_LISTED {
        listed.push(format!("and {} more", uses.len() - MOST_COLOURS_LISTED));
    }
    let message = format!("this {what} has {} colours, but a {what} can hold {most}", uses.len());
    let mut error = Diagnostic::error(message).at(locate(rect)).note(listed.join(", "));
    if uses.len() > MOST_COLOURS_LISTED {
        return error
            .help("set `reduce = \"nearest\"` or `\"dither\"` for art that is not drawn in a palette");
    }
    let first_pixel = |(_, y, x): (Rgba, u32, u32)| locate(PixelRect { x, y, width: 1, height: 1 });
    for (rank, rare) in uses.iter().map(|pixels| pixels[0]).enumerate() {
        if let Some(common) = uses[..rank].iter().map(|pixels| pixels[0].0).find(|c| c.is_near(rare.0)) {
            error = error.note(format!("{} is nearly equal to {common}: see {}", rare.0, first_pixel(rare)));
        }
    }
    let rarest = uses[uses.len() - 1][0];
    error.help(format!(
        "repaint the rarest colour, {}, with one of the others: see {}",
        rarest.0,
        first_pixel(rarest)
    ))
}

pub(crate) fn not_in_palette(colours: &[Rgba], given: &[Vec<Rgba>], what: &str, place: Place) -> Diagnostic {
    let missing =
        |palette: &Vec<Rgba>| colours.iter().filter(|c| !palette.contains(c)).copied().collect::<Vec<_>>();
    let closest = given.iter().min_by_key(|palette| missing(palette).len()).cloned().unwrap_or_default();
    let mut error = Diagnostic::error(format!("no given palette holds all the colours of this {what}"))
        .at(place)
        .note(format!("the closest is {}, which lacks {}", list(&closest), list(&missing(&closest))));
    for stray in missing(&closest) {
        if let Some(near) = closest.iter().find(|colour| colour.is_near(stray)) {
            error = error.note(format!("{stray} is nearly equal to {near}"));
        }
    }
    error.help("repaint it, change `palette`, or set `reduce = \"nearest\"`")
}

pub(crate) fn too_many_palettes(colours: &[Rgba], in_use: &[Rgba], what: &str, place: Place) -> Diagnostic {
    let message = format!("the colours of this {what} fit none of the console's {MOST_PALETTES} palettes");
    let mut error = Diagnostic::error(message).at(place).note(format!("it uses {}", list(colours)));
    for colour in colours.iter().filter(|colour| !in_use.contains(colour)) {
        if let Some(near) = in_use.iter().find(|other| other.is_near(*colour)) {
            error = error.note(format!("{colour} is nearly equal to {near}"));
        }
    }
    error.help("repaint it in colours that are used together elsewhere, or set `reduce = \"nearest\"`")
}

fn list(colours: &[Rgba]) -> String {
    colours.iter().map(Rgba::to_string).collect::<Vec<_>>().join(" ")
}
