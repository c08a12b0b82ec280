//! Reads an area's map, whatever its format.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, SourceFile};
use cartwright_gfx::ImageOptions;
use cartwright_interface::movement::Surface;
use cartwright_interface::terrain::Side;
use cartwright_interface::{EngineVersion, Member, Terrain};
use cartwright_maps::{AreaOptions, COVERS_SPRITES, METATILE_SIDE, Map, MapOptions};
use cartwright_records::{Draft, Names, Schema};
use serde::{Deserialize, Serialize};

use super::mirroring::merge_mirrored;
use super::objects::{OBJECT_FIELDS, Written};
use super::saved_place::SavedPlace;
use super::size::{self, Fit};
use super::{Band, art, art_limits, bands, surfaces};
use crate::context::{Context, path_and_part, path_of};
use crate::manifest::{Area, Camera, View};
use crate::name_list::key;
use crate::terrain::{self, Art, Consoles, TERRAIN_NAMES};

/// Properties that an object has without being given them: from its tile, or as a text object.
const INHERITED: [&str; 4] = ["collision", "becomes", "text", COVERS_SPRITES];

#[derive(Serialize, Deserialize)]
pub struct Drawn {
    pub art: Art,
    pub camera: Camera,
    pub bands: Vec<Band>,
    /// Where an artist finds each of the art's patterns.
    pub origins: Vec<SavedPlace>,
    /// Each with its id in the editor.
    pub objects: Vec<(u32, Written, SavedPlace)>,
}

pub fn import(
    section: &Area,
    engine: EngineVersion,
    consoles: Consoles,
    files: &dyn Files,
    context: &Context,
) -> Result<(Drawn, Diagnostics), Diagnostics> {
    let (path, inner_map) = path_and_part(section.map.get_ref());
    let file = files.require(&path, Some(&context.place(&section.map)))?;
    let options = MapOptions {
        collision_image: section.collision.as_ref().map(|path| path_of(path.get_ref())),
        collision_colours: section.collision_colours.clone(),
        inner_map: inner_map.map(str::to_owned),
        ..MapOptions::default()
    };
    let area = AreaOptions {
        triangles: section.triangles,
        parallax: section.tiled_parallax,
        ..AreaOptions::default()
    };
    let (map, mut masks) = read(&file, files, options, area, engine)?;
    surfaces::check(&map, &masks, section.view(), engine)?;
    if section.view() == View::Side {
        surfaces::make_floors_solid(&mut masks);
    }
    let asked = section.camera.or(section.needs_scrolling().then_some(Camera::Scroll));
    let fit @ Fit { camera, half_cells } = size::fit(&map, asked, engine)?;
    let still_holds =
        |warning: &&Diagnostic| !fit.is_exact(&map) || Some(*warning) != map.padding_warning.as_ref();
    let mut found: Diagnostics = map.warnings.iter().filter(still_holds).cloned().collect();
    let recolour = context.colour.then_some(&section.recolour);
    let drawn = art::convert(&map, &masks, &section.image_options(), recolour, engine);
    let art = found.absorb(drawn.and_then(|(mut art, mut origins)| {
        if consoles == Consoles::Colour {
            merge_mirrored(&mut art, &mut origins);
        }
        size::cut_off_padding(&mut art, half_cells, section.fall().is_some());
        art_limits::check(&art, &origins, &map, engine).map(|()| (art, origins))
    }));
    let objects = found.absorb(objects(&map, has_fine_grid(section, context)?));
    match art.zip(objects) {
        Some(((art, origins), objects)) => {
            let bands = bands::read(section, &map, &art, context)?;
            Ok((Drawn { art, camera, bands, origins, objects }, found))
        }
        None => Err(found),
    }
}

/// The errors that an area would get for this map, if it had a scrolling camera and the game had no colour.
/// `map` is what `file` and `options` give when any name is a kind of collision. With `is_in_colour`, its tiles have the
/// room that a game for only the Game Boy Color gives them.
pub fn check_area_map(
    map: &Map,
    file: &SourceFile,
    files: &dyn Files,
    options: MapOptions,
    image: &ImageOptions,
    is_in_colour: bool,
) -> Result<(), Diagnostics> {
    let engine = EngineVersion::LATEST;
    size::fit(map, Some(Camera::Scroll), engine)?;
    let (map, masks) = read(file, files, options, AreaOptions::default(), engine)?;
    let (mut art, mut origins) = art::convert(&map, &masks, image, None, engine)?;
    if is_in_colour {
        merge_mirrored(&mut art, &mut origins);
    }
    art_limits::check(&art, &origins, &map, engine)?;
    let consoles = if is_in_colour { Consoles::Colour } else { Consoles::Shades };
    let Some((count, most)) = terrain::never_fits(&art, consoles) else { return Ok(()) };
    let message =
        format!("one view of this map has {count} different 8x8 tiles, but VRAM has room for at most {most}");
    let problem =
        Diagnostic::error(message).at(map.place.clone()).help("use fewer different tiles close together");
    let in_colour = "a game with `color = \"only\"` has room for 256 more: `--colour` checks the map for one";
    Err(if is_in_colour { problem } else { problem.help(in_colour) }.into())
}

/// The map, and the terrain of each of its kinds of collision.
fn read(
    file: &SourceFile,
    files: &dyn Files,
    mut options: MapOptions,
    mut area: AreaOptions,
    engine: EngineVersion,
) -> Result<(Map, Vec<u8>), Diagnostics> {
    let mut masks: Vec<u8> = (0..1 << TERRAIN_NAMES.len()).collect();
    masks.sort_by_key(|mask| mask.count_ones());
    let walls = (1..1 << Side::NAMES.len()).map(|sides| Terrain::OUTSIDE | sides);
    masks.extend(walls.filter(|_| engine > EngineVersion::V1));
    let first_surface = masks.len();
    masks.extend(Surface::ALL.iter().map(|surface| surface.code()));
    let floors = Surface::ALL.iter().filter(|surface| !surface.is_slope());
    masks.extend(floors.map(|floor| floor.code() | Terrain::Solid.mask()));
    area.surfaces = first_surface..masks.len();
    options.collision_kinds = masks.iter().map(|&mask| terrain_name(mask)).collect();
    // A tile that only `change` shows is read when asked for, and may become yet another.
    loop {
        let map = Map::read_area(file, files, &options, &area)?;
        let wanted: BTreeSet<_> =
            map.metatiles.iter().filter_map(|metatile| art::wanted_tile(metatile, &map)).collect();
        let new: Vec<_> =
            wanted.into_iter().filter(|name| !options.named_tiles.contains(name)).cloned().collect();
        if new.is_empty() || map.metatiles.len() > art::MOST_PICTURES {
            return match map.collision_kinds.get(masks.len()) {
                None => Ok((map, masks)),
                Some(name) => {
                    let surface = name.split('|').find(|part| Surface::named(part).is_some());
                    let what = surface.map_or("a one-way wall".to_owned(), |surface| format!("`{surface}`"));
                    Err(Diagnostic::error(format!("`{name}` joins {what} to other terrain"))
                        .at(mixed_place(&map, masks.len()))
                        .help("give the square either, but not both")
                        .into())
                }
            };
        }
        options.named_tiles.extend(new);
    }
}

/// Where a map first has this kind of collision.
fn mixed_place(map: &Map, kind: usize) -> Place {
    let user =
        map.metatiles.iter().find(|metatile| metatile.collision.iter().any(|&own| usize::from(own) == kind));
    user.map_or(&map.place, |metatile| &metatile.collision_place).clone()
}

pub fn terrain_name(mask: u8) -> String {
    if let Some(surface) = Surface::of(mask) {
        return format!("{}{}", if Terrain::Solid.is_in(mask) { "solid|" } else { "" }, surface.name());
    }
    let (prefix, all) =
        if mask & Terrain::OUTSIDE == 0 { ("", &TERRAIN_NAMES[..]) } else { ("solid_", &Side::NAMES[..]) };
    let names = (0..).zip(all).filter(|(bit, _)| mask >> bit & 1 == 1);
    let names: Vec<_> = names.map(|(_, name)| format!("{prefix}{name}")).collect();
    if names.is_empty() { "empty".to_owned() } else { names.join("|") }
}

/// Whether the objects of the map keep to the grid of 8 pixels, and not to cells.
fn has_fine_grid(section: &Area, context: &Context) -> Result<bool, Diagnostic> {
    match &section.grid {
        Some(grid) if ![8, 16].contains(grid.get_ref()) => {
            let problem =
                Diagnostic::error(format!("objects cannot keep to a grid of {} pixels", grid.get_ref()));
            Err(problem.at(context.place(grid)).help("write 8 or 16"))
        }
        grid => Ok(grid.as_ref().is_some_and(|grid| *grid.get_ref() == 8)),
    }
}

fn objects(map: &Map, has_fine_grid: bool) -> Result<Vec<(u32, Written, SavedPlace)>, Diagnostics> {
    let mut draft = Draft::new(&format!("name:text, {OBJECT_FIELDS}").parse::<Schema>()?);
    map.objects.iter().for_each(|object| object.add_to(&mut draft));
    let table = draft.resolve(&Names::new())?;
    let half_cells = |start: i32, length: u32, cells: u32| {
        let (centre, cells) = (i64::from(start) + i64::from(length / 2), i64::from(cells));
        let cell = centre.div_euclid(METATILE_SIDE.into());
        let is_inside = (0..cells).contains(&cell);
        if has_fine_grid && is_inside { ((centre - 4) / 8).clamp(0, 2 * cells - 2) } else { 2 * cell }
    };
    let squares = |start: i32, length: u32| {
        [0, length].map(|offset| (i64::from(start) + i64::from(offset) + 4).div_euclid(8))
    };
    let objects = map.objects.iter().zip(table.rows()).map(|(object, row)| {
        let position =
            [half_cells(object.x, object.width, map.width), half_cells(object.y, object.height, map.height)];
        let mut written = Written::new(&object.class, position, row);
        written.squares = Some([squares(object.x, object.width), squares(object.y, object.height)]);
        let names = object.properties.iter().map(|property| &property.name);
        let is_other = |name: &&String| row.get(name).is_none() && !INHERITED.contains(&&*key(name));
        written.other_properties = names.filter(is_other).cloned().collect();
        (object.id, written, SavedPlace::of(&object.place))
    });
    Ok(objects.collect())
}
