//! A sprite to edit.

use std::collections::BTreeMap;

use cartwright_base::{Colour, Diagnostic};
use cartwright_content::written::{LoadedSprite, Project, key};
use cartwright_content::{Animation, Facing};
use cartwright_gfx::{Frame, Rect};
use serde_json::{Value, json};

use crate::describe::png_url;
use crate::editor::snapshot::Snapshot;
use crate::editor::sprites::{self, Owned};

pub fn sprite(files: &Snapshot, project: &Project, name: &str) -> Result<Value, Diagnostic> {
    let keys = sprites::find(project, name)?;
    let (loaded, plain) = (project.load_sprite(name, files), project.load_sprite_file(name, files).ok());
    let owned = Owned::by(plain.as_ref(), &keys);
    // A wrong animation or box still leaves the frames to mend it with.
    let shown = loaded.as_ref().ok().or(plain.as_ref());
    let written = keys.animations.keys().map(|name| key(name));
    let animations = written.chain(owned.animations.iter().cloned()).map(|name| {
        let found = loaded.as_ref().ok().or(plain.as_ref()).and_then(|loaded| find_animation(loaded, &name));
        json!({ "name": name, "steps": found.map_or(&[][..], |found| &found.steps), "once": found.is_some_and(|found| found.holds) })
    });
    let kinds = project.tables(files).sheets.into_iter().find(|sheet| sheet.name == "kinds");
    let resizers = kinds.iter().flat_map(|sheet| sheet.table.rows()).filter_map(|row| {
        let sprite = Some(row["sprite"].text.as_str()).filter(|sprite| !sprite.is_empty()).or(row.name())?;
        let is_resized = ["width", "height"].iter().any(|side| !row[*side].is_default);
        row.name().filter(|_| is_resized && key(sprite) == key(name))
    });
    Ok(json!({
        "keys": keys, "owned": owned,
        "frames": shown.iter().flat_map(|shown| &shown.sprite.frames).map(frame).collect::<Vec<_>>(),
        "hitbox": shown.map(|shown| shown.hitbox),
        "kindsWithOwnHitbox": resizers.collect::<Vec<_>>(),
        "animations": animations.collect::<Vec<_>>(),
        "problem": loaded.as_ref().err().map(|problems| problems.render(Colour::Plain)),
    }))
}

/// The sprite as an object first shows it.
pub fn icon(files: &Snapshot, project: &Project, sprite: &str) -> Option<Value> {
    let loaded = project.load_sprite(sprite, files).ok()?;
    let first = loaded
        .animations
        .iter()
        .min_by_key(|animation| (animation.pose != "idle", animation.pose != "walk"))?;
    Some(frame(loaded.sprite.frames.get(first.steps[0].frame)?))
}

fn find_animation<'a>(loaded: &'a LoadedSprite, name: &str) -> Option<&'a Animation> {
    loaded.animations.iter().find(|animation| {
        let endings: &[&str] = match animation.facing {
            None => &[""],
            Some(Facing::Side) => &["_side", "_right"],
            Some(Facing::Down) => &["_down"],
            Some(Facing::Up) => &["_up"],
        };
        name.strip_prefix(&animation.pose).is_some_and(|ending| endings.contains(&ending))
    })
}

/// Its edges, and those of its boxes, are measured from the origin.
fn frame(frame: &Frame) -> Value {
    let edges = |rect: &Rect| [rect.left, rect.top, rect.right, rect.bottom];
    let boxes: BTreeMap<_, _> = frame.boxes.iter().map(|(name, rect)| (key(name), edges(rect))).collect();
    json!({ "url": png_url(&frame.view(frame.cell)), "edges": edges(&frame.cell), "boxes": boxes })
}
