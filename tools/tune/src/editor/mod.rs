//! The editor's side of the server. It works on the project's files, and needs no build.
//!
//! `read` describes them for the page. The other modules each turn an [`Edit`] into changes of a [`Snapshot`], which
//! `crate::edit` then writes.

mod areas;
mod collision_image;
mod images;
mod manifest;
mod objects;
mod read;
mod request;
mod rows;
mod snapshot;
mod sprites;
mod texts;

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_content::written::key;

pub use self::read::read;
pub use self::request::{Edit, Query, RowEdit, Seen};
pub use self::rows::edit_rows;
pub use self::snapshot::{Snapshot, sighting, slashed};
pub use self::texts::find_scenario;

const LONGEST_NAME: usize = 60;

pub fn apply(edit: Edit, files: &mut Snapshot) -> Result<(), Diagnostic> {
    // The manifest's text can be mended when nothing else can be read.
    if let Edit::SetText { path, text } = &edit {
        return texts::set(files, path, text);
    }
    let project = files.project()?;
    let area = |name: &str| areas::find(&project, name);
    match edit {
        Edit::AddArea { name, view, image, size, tile_side } => {
            areas::add(files, &project, &name, view, &image, size, tile_side)
        }
        Edit::ResizeArea { area: name, size } => areas::resize(files, &project, &area(&name)?, size),
        Edit::SetArea { area: name, setting } => areas::set(files, &area(&name)?, setting),
        Edit::AddTileset { area: name, image } => areas::add_tileset(files, &area(&name)?, &image),
        Edit::Tiles { area: name, layer, tiles } => {
            areas::change_map(files, &area(&name)?, |map| map.paint_tiles(layer, &tiles))
        }
        Edit::Collision { area: name, squares } => areas::paint_collision(files, &area(&name)?, &squares),
        Edit::Layer { area: name, change } => areas::change_layer(files, &area(&name)?, &change),
        Edit::AddObject { area: name, cell, values } => {
            objects::add(files, &project, &area(&name)?, cell, &values)
        }
        Edit::MoveObject { area: name, object, by } => {
            objects::shift(files, &project, &area(&name)?, object, by)
        }
        Edit::SetObject { area: name, object, values } => {
            objects::set(files, &project, &area(&name)?, object, &values)
        }
        Edit::RemoveObject { area: name, object } => objects::remove(files, &project, &area(&name)?, object),
        Edit::LinkDoor { area: name, object, to_area, cell } => {
            objects::link(files, &project, (&area(&name)?, object), (&area(&to_area)?, cell))
        }
        Edit::AddSprite { name, image, frame } => sprites::add(files, &project, &name, &image, frame),
        Edit::SetSprite { sprite, setting } => sprites::set(files, &project, &sprite, setting),
        Edit::AddText { kind, name } => texts::add(files, &project, kind, &name),
        Edit::SetText { .. } => unreachable!("it needs no manifest"),
    }
}

/// A name as the build compares it, if it suits a key and a file too, and is not one of those `taken`.
fn new_name<'a>(written: &str, mut taken: impl Iterator<Item = &'a str>) -> Result<String, Diagnostic> {
    let name = key(written);
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    if !is_word || name == "none" || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        return Err(Diagnostic::error(format!("`{written:.80}` cannot be a name"))
            .help(format!("use up to {LONGEST_NAME} letters, digits and `_`, and any word but `none`")));
    }
    if taken.any(|other| key(other) == name) {
        return Err(Diagnostic::error(format!("the name `{name}` is taken")).help("choose another"));
    }
    Ok(name)
}

/// XML has no way to write most control characters.
fn check_text(text: &str) -> Result<&str, Diagnostic> {
    match text
        .chars()
        .find(|&sign| (sign.is_control() && !"\n\t".contains(sign)) || "\u{fffe}\u{ffff}".contains(sign))
    {
        None => Ok(text),
        Some(sign) => {
            Err(Diagnostic::error(format!("this text holds the character {sign:?}")).help("remove it"))
        }
    }
}

/// Where a new file goes: beside the first of its sort that is in the project, or else in the usual folder.
fn folder_beside(others: impl IntoIterator<Item = PathBuf>, usual: &str) -> PathBuf {
    let inside = others.into_iter().find(|path| path.is_relative() && !path.starts_with(".."));
    inside.as_deref().and_then(Path::parent).unwrap_or(Path::new(usual)).to_owned()
}

fn first_error(problems: Diagnostics) -> Diagnostic {
    let error = problems.into_iter().find(|problem| problem.severity() == cartwright_base::Severity::Error);
    error.unwrap_or_else(|| Diagnostic::error("this cannot be read"))
}
