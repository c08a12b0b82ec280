//! Painting collision over a PNG map, in the second image that marks its walls.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, SourceFile};
use cartwright_content::written::Area;
use cartwright_gfx::{Picture, Rgba};
use cartwright_maps::COVERS_SPRITES;

use super::snapshot::{Snapshot, slashed};
use super::{areas, images, manifest};

const SQUARE_SIDE: u32 = 8;
const MOST_LISTED_INKS: usize = 16;

pub fn paint(
    files: &mut Snapshot,
    area: &Area,
    squares: &BTreeMap<(u32, u32), Option<&str>>,
) -> Result<(), Diagnostic> {
    let (width, height) = images::size_of(&files.file(&area.map)?)?;
    let old = area.collision.as_ref().map(|path| Picture::from_png(&files.file(path)?)).transpose()?;
    // The pixels of the map for each of the image. It must divide the map, a square, and what the old image had.
    let sides = [width, height, old.as_ref().map_or(SQUARE_SIDE, |old| (width / old.width()).max(1))];
    let scale = [8, 4, 2].into_iter().find(|scale| sides.iter().all(|side| side % scale == 0)).unwrap_or(1);
    let (across, down) = (width / scale, height / scale);
    let mut picture =
        old.as_ref().map_or_else(|| Picture::new(across, down), |old| old.resized(across, down));

    let mut colours = area.collision_colours.clone();
    if colours.is_empty() {
        colours = list_inks(&mut picture);
    }
    let unpainted = picture.clone();
    let per_square = SQUARE_SIDE / scale;
    for (&(column, row), kind) in squares {
        let pixels = (0..per_square * per_square)
            .map(|pixel| (column * per_square + pixel % per_square, row * per_square + pixel / per_square));
        for (x, y) in pixels.filter(|&(x, y)| x < across && y < down) {
            let was = colours.get(&picture.get(x, y)).map_or("", String::as_str);
            let cover = was.to_lowercase().contains(COVERS_SPRITES).then_some(COVERS_SPRITES);
            let names: Vec<_> = kind.filter(|&kind| kind != "empty").into_iter().chain(cover).collect();
            picture.set(
                x,
                y,
                if names.is_empty() { Rgba::CLEAR } else { colour_for(&names.join("|"), &mut colours) },
            );
        }
    }
    if picture == unpainted {
        return Ok(());
    }

    let stem = area.map.file_stem().unwrap_or_default().to_string_lossy();
    let path =
        area.collision.clone().unwrap_or_else(|| area.map.with_file_name(format!("{stem}-collision.png")));
    let file = SourceFile::new(&path, picture.to_png());
    // A new image must be there before the manifest names it, and a new colour must be listed before an image has it.
    if old.is_none() {
        files.create(file.clone())?;
    }
    manifest::change(files, |manifest| {
        if old.is_none() {
            manifest.set(&["areas", area.name, "collision"], Some(slashed(&path).into()))?;
        }
        let mut new = colours.into_iter().filter(|(colour, _)| !area.collision_colours.contains_key(colour));
        new.try_for_each(|(colour, kind)| {
            areas::set_by_colour(
                manifest,
                area,
                ["collision_colours", "collision_colors"],
                colour,
                Some(kind),
            )
        })
    })?;
    files.write(file);
    Ok(())
}

/// With no colours listed, every ink is solid. Once one is listed, all have to be, so too many are made black.
fn list_inks(picture: &mut Picture) -> BTreeMap<Rgba, String> {
    let is_white = |colour: &Rgba| colour.r.min(colour.g).min(colour.b) >= 240;
    let pixels = picture.pixels();
    let white_is_ink = pixels.iter().any(|colour| colour.a == 0)
        && pixels.iter().all(|colour| colour.a == 0 || is_white(colour));
    let is_ink = |colour: &Rgba| colour.a != 0 && (white_is_ink || !is_white(colour));
    let solid = |colour: &Rgba| (Rgba { a: u8::MAX, ..*colour }, "solid".to_owned());
    let inks: BTreeMap<_, _> = pixels.iter().filter(|colour| is_ink(colour)).map(solid).collect();
    if inks.len() <= MOST_LISTED_INKS {
        return inks;
    }
    *picture = picture.map(|colour| if is_ink(&colour) { Rgba::BLACK } else { Rgba::CLEAR });
    [solid(&Rgba::BLACK)].into()
}

/// The one that is listed for a kind, or else a new one that is easy to tell from the others.
fn colour_for(kind: &str, colours: &mut BTreeMap<Rgba, String>) -> Rgba {
    const LEVELS: [u8; 6] = [0, 224, 112, 168, 56, 28];
    if let Some((&colour, _)) = colours.iter().find(|(_, listed)| listed.eq_ignore_ascii_case(kind)) {
        return colour;
    }
    let cube = |n: usize| {
        (0..n * n * n).map(move |at| Rgba::rgb(LEVELS[at / n / n], LEVELS[at / n % n], LEVELS[at % n]))
    };
    let unused = (2..=LEVELS.len()).flat_map(cube).chain((0..=u8::MAX).map(|level| Rgba::rgb(1, 2, level)));
    let colour =
        unused.into_iter().find(|colour| !colours.contains_key(colour)).unwrap_or(Rgba::rgb(3, 2, 1));
    colours.insert(colour, kind.to_owned());
    colour
}
