//! Edits to an area: its map, its tilesets and its keys in the manifest.

use std::collections::BTreeMap;
use std::path::Path;

use cartwright_base::{Diagnostic, SourceFile};
use cartwright_content::written::{Area, Project, Steering, joined_collision_kinds, key};
use cartwright_content::{Camera, TERRAIN_NAMES};
use cartwright_gfx::Rgba;
use cartwright_interface::limits::{
    MOST_COLUMNS, MOST_LARGE_ROWS, MOST_SQUARES, SCREEN_COLUMNS, SCREEN_ROWS,
};
use cartwright_maps::{METATILE_SIDE, TiledFile};

use super::manifest::{self, Manifest};
use super::request::{AreaSetting, Image, LayerChange, TileSide};
use super::snapshot::{Snapshot, slashed};
use super::{check_text, collision_image, folder_beside, images, new_name, objects};

pub fn find<'a>(project: &'a Project, name: &str) -> Result<Area<'a>, Diagnostic> {
    let area = project.areas().find(|area| key(area.name) == key(name));
    area.ok_or_else(|| Diagnostic::error(format!("the manifest has no area `{name}`")))
}

pub fn is_painted(map: &SourceFile) -> bool {
    map.bytes().starts_with(b"\x89PNG")
}

pub fn tiled_map(files: &Snapshot, area: &Area) -> Result<TiledFile, Diagnostic> {
    let file = files.file(&area.map)?;
    if is_painted(&file) || file.extension() == "memap" {
        return Err(Diagnostic::error(format!(
            "`{}` is not a Tiled map, so its art is not written here",
            area.map.display()
        ))
        .help("save it in its own editor, and the game follows"));
    }
    TiledFile::read(&file)
}

pub fn change_map(
    files: &mut Snapshot,
    area: &Area,
    change: impl FnOnce(&TiledFile) -> Result<SourceFile, Diagnostic>,
) -> Result<(), Diagnostic> {
    let changed = change(&tiled_map(files, area)?)?;
    files.write(changed);
    Ok(())
}

pub fn add(
    files: &mut Snapshot,
    project: &Project,
    name: &str,
    view: Steering,
    image: &Image,
    size: Option<(u16, u16)>,
    tile_side: Option<TileSide>,
) -> Result<(), Diagnostic> {
    let name = new_name(name, project.areas().map(|area| area.name))?;
    let folder = folder_beside(project.areas().map(|area| area.map), "assets/maps");
    let image = images::take(files, image, &folder)?;
    let map = match size {
        Some(size) => {
            let side = tile_side.unwrap_or(TileSide::Cell) as u32;
            let tileset = tileset_of(files, image, (side, side))?;
            let map =
                TiledFile::new_map(&folder.join(format!("{name}.tmx")), checked_pixels(size)?, &tileset)?;
            files.create(map.clone()).map(|()| map)?
        }
        None => {
            let (width, height) = images::size_of(&image)?;
            let [width, height] = [width, height].map(|side| side.div_ceil(METATILE_SIDE) as u16);
            checked_pixels((width, height)).map(|_| image)?
        }
    };
    manifest::change(files, |manifest| {
        manifest.set(&["areas", &name, "map"], Some(slashed(map.path()).into()))?;
        manifest.set(&["areas", &name, "view"], (view != Steering::Top).then(|| view_name(view).into()))
    })
}

pub fn resize(
    files: &mut Snapshot,
    project: &Project,
    area: &Area,
    size: (u16, u16),
) -> Result<(), Diagnostic> {
    let (pixels, objects) = (checked_pixels(size)?, objects::list(files, project, area));
    if let Some(object) = objects.iter().find(|object| object.x >= size.0.into() || object.y >= size.1.into())
    {
        let (kind, x, y) = (&object.kind, object.x, object.y);
        return Err(Diagnostic::error(format!("the {kind} at ({x}, {y}) would be outside the area"))
            .help("move it or delete it first"));
    }
    change_map(files, area, |map| map.resize(pixels))
}

pub fn set(files: &mut Snapshot, area: &Area, setting: AreaSetting) -> Result<(), Diagnostic> {
    let camera_name = |camera| if camera == Camera::Slide { "slide" } else { "scroll" };
    manifest::change(files, |manifest| {
        let mut set =
            |name, text: Option<&str>| manifest.set(&["areas", area.name, name], text.map(Into::into));
        match setting {
            AreaSetting::View(view) => set("view", Some(view_name(view))),
            AreaSetting::Camera(camera) => set("camera", camera.map(camera_name)),
            AreaSetting::Song(song) => set("song", song.as_deref()),
            AreaSetting::Recolour { from, to } => {
                set_by_colour(manifest, area, ["recolour", "recolor"], from, to.map(|to| to.to_string()))
            }
            AreaSetting::Start(place) => {
                manifest.set(&["game", "start"], Some(format!("{}.{}", key(area.name), key(&place)).into()))
            }
        }
    })
}

fn view_name(view: Steering) -> &'static str {
    match view {
        Steering::Top => "top",
        Steering::Side => "side",
        Steering::Pointer => "pointer",
        Steering::Shooter => "shooter",
    }
}

/// In a table of the area whose keys are colours. It keeps the spellings that the manifest has.
pub fn set_by_colour(
    manifest: &mut Manifest,
    area: &Area,
    spellings: [&str; 2],
    colour: Rgba,
    text: Option<String>,
) -> Result<(), Diagnostic> {
    let is_written = |name: &&str| manifest.get(&["areas", area.name, name]).is_some();
    let name = spellings.into_iter().find(is_written).unwrap_or(spellings[0]);
    let table = manifest.get(&["areas", area.name, name]).and_then(|table| table.as_table_like());
    let written = table.and_then(|table| table.iter().find(|(own, _)| own.parse().ok() == Some(colour)));
    if text.is_none() && written.is_some() && table.is_some_and(|table| table.len() == 1) {
        return manifest.set(&["areas", area.name, name], None);
    }
    let written = written.map_or_else(|| colour.to_string(), |(own, _)| own.to_owned());
    manifest.set(&["areas", area.name, name, &written], text.map(Into::into))
}

pub fn add_tileset(files: &mut Snapshot, area: &Area, image: &Image) -> Result<(), Diagnostic> {
    let map = tiled_map(files, area)?;
    let image = images::take(files, image, area.map.parent().unwrap_or(Path::new("")))?;
    let tileset = tileset_of(files, image, map.tile_size()?)?;
    let changed = map.add_tileset(&tileset, files)?;
    files.write(changed);
    Ok(())
}

pub fn paint_collision(
    files: &mut Snapshot,
    area: &Area,
    squares: &[(u32, u32, Option<String>)],
) -> Result<(), Diagnostic> {
    let known = joined_collision_kinds();
    for (x, y, kind) in squares {
        if *x as usize >= 2 * MOST_COLUMNS || *y as usize >= 2 * MOST_LARGE_ROWS {
            return Err(Diagnostic::error(format!("the square ({x}, {y}) is outside every area")));
        }
        if let Some(unknown) = kind.as_ref().filter(|kind| !known.contains(kind)) {
            return Err(
                Diagnostic::error(format!("there is no collision `{unknown}`")).suggest(unknown, &known)
            );
        }
    }
    let squares: BTreeMap<_, _> = squares.iter().map(|(x, y, kind)| ((*x, *y), kind.as_deref())).collect();
    if is_painted(&files.file(&area.map)?) {
        return collision_image::paint(files, area, &squares);
    }
    change_map(files, area, |map| map.paint_squares(&squares, &TERRAIN_NAMES))
}

pub fn change_layer(files: &mut Snapshot, area: &Area, change: &LayerChange) -> Result<(), Diagnostic> {
    change_map(files, area, |map| match *change {
        LayerChange::Add { ref name } => map.add_layer(check_text(name)?),
        LayerChange::Rename { layer, ref name } => map.rename_layer(layer, check_text(name)?),
        LayerChange::Show { layer, on } => map.show_layer(layer, on),
        LayerChange::Move { layer, up } => map.move_layer(layer, up),
        LayerChange::Remove { layer } => map.remove_layer(layer),
    })
}

/// A PNG's tileset is the file of the same name beside it, which is made if there is none.
fn tileset_of(files: &mut Snapshot, image: SourceFile, tile: (u32, u32)) -> Result<SourceFile, Diagnostic> {
    let path = image.path().with_extension("tsx");
    if image.extension() != "png" {
        return Ok(image);
    } else if files.exists(&path) {
        return files.file(path);
    }
    let (width, height) = images::size_of(&image)?;
    if width % tile.0 != 0 || height % tile.1 != 0 {
        let (tile_width, tile_height) = tile;
        return Err(Diagnostic::error(format!(
            "this image is {width}x{height} pixels, which is not whole tiles of {tile_width}x{tile_height}"
        ))
        .at(image.whole())
        .help("crop it, or make a tileset with margins in Tiled and choose that"));
    }
    let tileset = TiledFile::new_tileset(&path, image.path(), (width, height), tile);
    files.create(tileset.clone()).map(|()| tileset)
}

fn checked_pixels(cells: (u16, u16)) -> Result<(u32, u32), Diagnostic> {
    let (width, height, most) = (usize::from(cells.0), usize::from(cells.1), MOST_SQUARES / 4);
    let fits =
        (SCREEN_COLUMNS..=MOST_COLUMNS).contains(&width) && (SCREEN_ROWS..=MOST_LARGE_ROWS).contains(&height);
    if !fits || width * height > most {
        return Err(Diagnostic::error(format!("an area cannot be {width}x{height} cells")).help(format!(
            "it has {SCREEN_COLUMNS} to {MOST_COLUMNS} across, {SCREEN_ROWS} to {MOST_LARGE_ROWS} down, and up to {most} in all"
        )));
    }
    Ok((u32::from(cells.0) * METATILE_SIDE, u32::from(cells.1) * METATILE_SIDE))
}
