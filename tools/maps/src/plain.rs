//! A map that is one PNG, with collision from another.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, SourceFile};
use cartwright_gfx::{Picture, Rgba};

use crate::canvas::Canvas;
use crate::collision::{CollisionGrid, EMPTY, Kinds};
use crate::cover::{COVERS_SPRITES, Cover};
use crate::read::Progress;
use crate::stamp::Stamp;
use crate::{METATILE_SIDE, Map, MapOptions};

pub(crate) fn read(
    file: &SourceFile,
    files: &dyn Files,
    options: &MapOptions,
    progress: Progress,
) -> Result<Map, Diagnostics> {
    let mut kinds = Kinds::new(options);
    let mut stamp = Stamp::still(Picture::from_png(file)?);
    stamp.source = Some((file.clone(), 0, 0));
    if let Some(path) = &options.collision_image {
        let image = files.require(path, None)?;
        let picture = Picture::from_png(&image)?;
        let hits = hits(&image, &picture, stamp.size, options, &mut kinds)?;
        stamp.cover = cover(&picture, options);
        stamp.hits_source = Some((image, stamp.size.0 / hits.size().0));
        stamp.hits = Some(hits);
    }
    let mut canvas = Canvas::new(file, stamp.size.0.into(), stamp.size.1.into())?;
    let stamp = canvas.add(stamp)?;
    canvas.put(stamp, 0, 0)?;
    let describe = |x, y| file.region(PixelRect { x, y, width: METATILE_SIDE, height: METATILE_SIDE });
    Ok(canvas.finish(kinds, &describe, progress)?)
}

fn is_cover(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(COVERS_SPRITES)
}

fn cover(marks: &Picture, options: &MapOptions) -> Cover {
    let covering = options.collision_colours.iter().filter(|(_, names)| names.split('|').any(is_cover));
    let colours: Vec<_> = covering.map(|(&colour, _)| colour).collect();
    if colours.is_empty() {
        return Cover::Nowhere;
    }
    Cover::Marked(CollisionGrid::from_fn(marks.width(), marks.height(), |x, y| {
        let pixel = marks.get(x, y);
        (pixel.a != 0 && colours.contains(&Rgba { a: u8::MAX, ..pixel })).then_some(EMPTY)
    }))
}

fn hits(
    file: &SourceFile,
    picture: &Picture,
    (map_width, map_height): (u32, u32),
    options: &MapOptions,
    kinds: &mut Kinds,
) -> Result<CollisionGrid, Diagnostics> {
    let (width, height) = (picture.width(), picture.height());
    let scale = map_width / width;
    if (width.checked_mul(scale), height.checked_mul(scale)) != (Some(map_width), Some(map_height)) {
        return Err(Diagnostic::error(format!(
            "this collision image is {width}x{height} pixels, but its map is {map_width}x{map_height}"
        ))
        .at(file.whole())
        .help("make it the size of the map, or give it one pixel for each 8x8 or 16x16 square")
        .into());
    }
    let mut listed = BTreeMap::new();
    for (&colour, name) in &options.collision_colours {
        let terrain: Vec<_> =
            name.split('|').map(|name| if is_cover(name) { "none" } else { name }).collect();
        let kind = kinds.combine(&terrain.join("|"), &file.whole()).map_err(|problem| {
            match name.to_lowercase().contains("cover") {
                true => problem.help(format!("for terrain in front of sprites, write `{COVERS_SPRITES}`")),
                false => problem,
            }
        });
        listed.insert(colour, kind?);
    }
    let is_white = |colour: &Rgba| colour.r.min(colour.g).min(colour.b) >= 240;
    // White is paper, unless it is the only ink on a transparent sheet.
    let pixels = || picture.pixels().iter();
    let white_is_ink = listed.is_empty()
        && pixels().any(|colour| colour.a == 0)
        && pixels().all(|colour| colour.a == 0 || is_white(colour));
    let unlisted = if listed.is_empty() { Some(kinds.require("solid", &file.whole())?) } else { None };
    let mut strays = BTreeMap::new();
    let hits = CollisionGrid::from_fn(width, height, |x, y| {
        let pixel = picture.get(x, y);
        let colour = Rgba { a: u8::MAX, ..pixel };
        let is_paper = is_white(&colour) && !white_is_ink;
        let kind = listed.get(&colour).copied().or(is_paper.then_some(EMPTY)).or(unlisted);
        if pixel.a != 0 && kind.is_none() && strays.len() < 16 {
            strays.entry(colour).or_insert(PixelRect { x, y, width: 1, height: 1 });
        }
        kind.filter(|_| pixel.a != 0)
    });
    let strays = strays.into_iter().map(|(colour, pixel)| {
        Diagnostic::error(format!("the colour {colour} stands for no kind of collision"))
            .at(file.region(pixel))
            .help("repaint it, or add it to the collision colours")
    });
    strays.collect::<Diagnostics>().into_result().map(|_| hits)
}
