//! Reads an area's map, whatever its format.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Diagnostics, Files, SourceFile};
use cartwright_gfx::ImageOptions;
use cartwright_interface::limits::{MOST_CELLS, MOST_COLUMNS, MOST_ROWS};
use cartwright_maps::{METATILE_SIDE, Map, MapOptions};
use cartwright_records::{Draft, Names, Schema};
use serde::{Deserialize, Serialize};

use super::art;
use super::objects::{OBJECT_FIELDS, Written};
use super::saved_place::SavedPlace;
use crate::context::{Context, path_and_part, path_of};
use crate::manifest::{Area, Camera};
use crate::name_list::key;
use crate::terrain::{Art, SCREEN_HEIGHT, SCREEN_WIDTH, TERRAIN_NAMES};

/// Properties that an object has without being given them: from its tile, or as a text object.
const INHERITED: [&str; 3] = ["collision", "becomes", "text"];

#[derive(Serialize, Deserialize)]
pub struct Drawn {
    pub art: Art,
    /// Where an artist finds each of the art's patterns.
    pub origins: Vec<SavedPlace>,
    /// Each with its id in the editor.
    pub objects: Vec<(u32, Written, SavedPlace)>,
}

pub fn import(
    section: &Area,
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
    let (map, masks) = read(&file, files, options)?;
    check_size(&map, section.camera)?;
    let mut found = map.warnings.clone();
    let recolour = context.colour.then_some(&section.recolour);
    let art = found.absorb(art::convert(&map, &masks, &section.image_options(), recolour));
    let objects = found.absorb(objects(&map));
    match art.zip(objects) {
        Some(((art, origins), objects)) => Ok((Drawn { art, origins, objects }, found)),
        None => Err(found),
    }
}

/// The errors that an area would get for this map, if it had a scrolling camera and the game had no colour.
/// `map` is what `file` and `options` give when any name is a kind of collision.
pub fn check_area_map(
    map: &Map,
    file: &SourceFile,
    files: &dyn Files,
    options: MapOptions,
    image: &ImageOptions,
) -> Result<(), Diagnostics> {
    check_size(map, Camera::Scroll)?;
    let (map, masks) = read(file, files, options)?;
    art::convert(&map, &masks, image, None).map(drop)
}

/// The map, and the terrain of each of its kinds of collision.
fn read(
    file: &SourceFile,
    files: &dyn Files,
    mut options: MapOptions,
) -> Result<(Map, Vec<u8>), Diagnostics> {
    let mut masks: Vec<u8> = (0..1 << TERRAIN_NAMES.len()).collect();
    masks.sort_by_key(|mask| mask.count_ones());
    options.collision_kinds = masks.iter().map(|&mask| terrain_name(mask)).collect();
    // A tile that only `change` shows is read when asked for, and may become yet another.
    loop {
        let map = Map::read(file, files, &options)?;
        let wanted: BTreeSet<_> =
            map.metatiles.iter().filter_map(|metatile| art::wanted_tile(metatile, &map)).collect();
        let new: Vec<_> =
            wanted.into_iter().filter(|name| !options.named_tiles.contains(name)).cloned().collect();
        if new.is_empty() || map.metatiles.len() > art::MOST_PICTURES {
            return Ok((map, masks));
        }
        options.named_tiles.extend(new);
    }
}

pub fn terrain_name(mask: u8) -> String {
    let names: Vec<_> =
        (0..).zip(TERRAIN_NAMES).filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, name)| name).collect();
    if names.is_empty() { "empty".to_owned() } else { names.join("|") }
}

fn check_size(map: &Map, camera: Camera) -> Result<(), Diagnostic> {
    let (width, height) = (map.width as usize, map.height as usize);
    let whole = (width.next_multiple_of(SCREEN_WIDTH), height.next_multiple_of(SCREEN_HEIGHT));
    let (fault, remedy) = if width < SCREEN_WIDTH || height < SCREEN_HEIGHT {
        ("less than a screen".to_owned(), format!("make it at least {SCREEN_WIDTH}x{SCREEN_HEIGHT}"))
    } else if width > MOST_COLUMNS || height > MOST_ROWS || width * height > MOST_CELLS {
        (
            format!(
                "but an area has at most {MOST_COLUMNS} across, {MOST_ROWS} down and {MOST_CELLS} in all"
            ),
            "split it into areas that doors join".to_owned(),
        )
    } else if camera == Camera::Slide && whole != (width, height) {
        (
            format!("which is not a whole number of {SCREEN_WIDTH}x{SCREEN_HEIGHT} screens"),
            format!("make it {}x{}, or give the area `camera = \"scroll\"`", whole.0, whole.1),
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("this map is {width}x{height} cells of 16x16 pixels, {fault}"))
        .at(map.place.clone())
        .help(remedy))
}

fn objects(map: &Map) -> Result<Vec<(u32, Written, SavedPlace)>, Diagnostics> {
    let mut draft = Draft::new(&format!("name:text, {OBJECT_FIELDS}").parse::<Schema>()?);
    map.objects.iter().for_each(|object| object.add_to(&mut draft));
    let table = draft.resolve(&Names::new())?;
    let cell =
        |start: i32, length: u32| (i64::from(start) + i64::from(length / 2)).div_euclid(METATILE_SIDE.into());
    let objects = map.objects.iter().zip(table.rows()).map(|(object, row)| {
        let position = [cell(object.x, object.width), cell(object.y, object.height)];
        let mut written = Written::new(&object.class, position, row);
        let names = object.properties.iter().map(|property| &property.name);
        let is_other = |name: &&String| row.get(name).is_none() && !INHERITED.contains(&&*key(name));
        written.other_properties = names.filter(is_other).cloned().collect();
        (object.id, written, SavedPlace::of(&object.place))
    });
    Ok(objects.collect())
}
