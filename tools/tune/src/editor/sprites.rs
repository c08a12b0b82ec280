//! Edits to a sprite's keys in the manifest.

use std::num::NonZeroU16;

use cartwright_base::Diagnostic;
use cartwright_content::written::{LoadedSprite, Project, SpriteKeys, key};
use serde::Serialize;
use toml_edit::Value;

use super::manifest::{self, Manifest, list};
use super::request::{Image, SpriteSetting, Step};
use super::snapshot::{Snapshot, slashed};
use super::{first_error, folder_beside, images, new_name};

const LARGEST_HITBOX: u8 = 128;

/// What an image file defines, and the manifest is therefore not given.
#[derive(Default, Serialize)]
pub struct Owned {
    pub frames: bool,
    pub origin: bool,
    pub hitbox: bool,
    pub animations: Vec<String>,
    pub boxes: Vec<String>,
}

impl Owned {
    /// A key that the manifest has already overrides the file, and so stays the manifest's.
    pub fn by(file: Option<&LoadedSprite>, keys: &SpriteKeys) -> Self {
        let frames = !keys.image.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
        let Some(LoadedSprite { sprite, .. }) = file.filter(|_| frames) else {
            return Self { frames, ..Self::default() };
        };
        let has_body = sprite.frames[0].boxes.contains_key("body");
        let tags = sprite.animations.iter().map(|animation| key(&animation.name));
        let is_files = |tag: &String| tag != "default" && keys.animations.keys().all(|own| key(own) != *tag);
        Self {
            frames,
            origin: !keys.has_origin && (has_body || sprite.has_origin),
            hitbox: !keys.has_hitbox && has_body,
            animations: tags.filter(is_files).collect(),
            boxes: sprite.frames[0]
                .boxes
                .keys()
                .map(|name| key(name))
                .filter(|name| !keys.boxes.contains(&&**name))
                .collect(),
        }
    }

    fn includes(&self, setting: &SpriteSetting) -> bool {
        match setting {
            SpriteSetting::Frame(_) | SpriteSetting::Margin(_) | SpriteSetting::Spacing(_) => self.frames,
            SpriteSetting::Origin(_) => self.origin,
            SpriteSetting::Hitbox(_) => self.hitbox,
            SpriteSetting::Box { name, .. } => self.boxes.contains(&key(name)),
            SpriteSetting::Animation { name, .. } => self.animations.contains(&key(name)),
        }
    }
}

pub fn find<'a>(project: &'a Project, name: &str) -> Result<SpriteKeys<'a>, Diagnostic> {
    let keys = project.sprites().find(|sprite| key(sprite.name) == key(name));
    keys.ok_or_else(|| Diagnostic::error(format!("the manifest has no sprite `{name}`")))
}

pub fn add(
    files: &mut Snapshot,
    project: &Project,
    name: &str,
    image: &Image,
    frame: Option<[NonZeroU16; 2]>,
) -> Result<(), Diagnostic> {
    let name = new_name(name, project.sprites().map(|sprite| sprite.name))?;
    let folder = folder_beside(project.sprites().map(|sprite| sprite.image), "assets/sprites");
    let image = images::take(files, image, &folder)?;
    manifest::change(files, |manifest| {
        manifest.set(&["sprites", &name, "image"], Some(slashed(image.path()).into()))?;
        manifest.set(&["sprites", &name, "frame"], frame.filter(|_| image.extension() == "png").map(size))
    })?;
    files.project()?.load_sprite(&name, files).map(drop).map_err(first_error)
}

pub fn set(
    files: &mut Snapshot,
    project: &Project,
    name: &str,
    setting: SpriteSetting,
) -> Result<(), Diagnostic> {
    let keys = find(project, name)?;
    if Owned::by(project.load_sprite_file(name, files).ok().as_ref(), &keys).includes(&setting) {
        return Err(Diagnostic::error(format!("`{}` defines this", keys.image.display()))
            .help("change it there, and the game follows"));
    }
    manifest::change(files, |manifest| {
        let mut set = |key, value| manifest.set(&["sprites", keys.name, key], value);
        let unless_zero = |pixels: u16| (pixels != 0).then(|| i64::from(pixels).into());
        match setting {
            SpriteSetting::Frame(frame) => set("frame", frame.map(size)),
            SpriteSetting::Margin(pixels) => set("margin", unless_zero(pixels)),
            SpriteSetting::Spacing(pixels) => set("spacing", unless_zero(pixels)),
            SpriteSetting::Origin(point) => set("origin", Some(list(point.map(i64::from)))),
            SpriteSetting::Hitbox(sides)
                if sides.iter().all(|side| side % 2 == 0 && (2..=LARGEST_HITBOX).contains(side)) =>
            {
                set("box", Some(list(sides.map(i64::from))))
            }
            SpriteSetting::Hitbox(_) => Err(Diagnostic::error("a hitbox cannot have this size")
                .help(format!("use even numbers from 2 to {LARGEST_HITBOX}"))),
            SpriteSetting::Box { name, edges } => set_box(manifest, &keys, &name, &edges),
            SpriteSetting::Animation { name, steps, once } => {
                set_animation(manifest, &keys, &name, &steps, once)
            }
        }
    })
}

fn size(sides: [NonZeroU16; 2]) -> Value {
    list(sides.map(|side| i64::from(side.get())))
}

/// The name as the manifest has it, or else as a new one.
fn spelling<'a>(name: &str, mut written: impl Iterator<Item = &'a str>) -> Result<String, Diagnostic> {
    written
        .find(|own| key(own) == key(name))
        .map_or_else(|| new_name(name, [].into_iter()), |own| Ok(own.to_owned()))
}

fn set_box(
    manifest: &mut Manifest,
    keys: &SpriteKeys,
    name: &str,
    edges: &[[i8; 4]],
) -> Result<(), Diagnostic> {
    if edges.iter().any(|[left, top, right, bottom]| right < left || bottom < top) {
        return Err(Diagnostic::error("this box is inside out").help("give its left, top, right and bottom"));
    }
    let name = spelling(name, keys.boxes.iter().copied())?;
    let rectangle = |edges: &[i8; 4]| list(edges.map(i64::from));
    let value = match edges {
        [] if keys.boxes == [name.as_str()] => return manifest.set(&["sprites", keys.name, "boxes"], None),
        [] => None,
        [first, others @ ..] if others.iter().all(|other| other == first) => Some(rectangle(first)),
        each => Some(list(each.iter().map(rectangle))),
    };
    manifest.set(&["sprites", keys.name, "boxes", &name], value)
}

fn set_animation(
    manifest: &mut Manifest,
    keys: &SpriteKeys,
    name: &str,
    steps: &[Step],
    once: bool,
) -> Result<(), Diagnostic> {
    let name = spelling(name, keys.animations.keys().copied())?;
    let is_meant = |pose: &str, animation: &str| {
        let direction = key(animation).strip_prefix(&key(pose)).map(str::to_owned);
        matches!(direction.as_deref(), Some("" | "_side" | "_right" | "_down" | "_up"))
    };
    let is_listed = keys.once.iter().any(|pose| is_meant(pose, &name));
    if is_listed && (!once || steps.is_empty()) {
        // A pose in the list stands for each of its directions, and the others must stay in it.
        let (covering, mut kept): (Vec<_>, Vec<_>) =
            keys.once.iter().copied().partition(|pose| is_meant(pose, &name));
        let others = keys.animations.keys().copied().filter(|&other| other != name);
        kept.extend(others.filter(|other| covering.iter().any(|pose| is_meant(pose, other))));
        manifest.set(&["sprites", keys.name, "once"], (!kept.is_empty()).then(|| list(kept)))?;
    }
    let path = ["sprites", keys.name, "animations", &name];
    match steps {
        [] if keys.animations.keys().eq([&name.as_str()]) => manifest.set(&path[..3], None),
        [] => manifest.set(&path, None),
        _ => {
            let has_word =
                keys.animations.get(&*name).is_some_and(|text| text.to_lowercase().ends_with("once"));
            let word = if once && has_word { ", once" } else { "" };
            manifest.set(&path, Some((animation_text(steps) + word).into()))?;
            if once && !has_word && !is_listed {
                manifest.push(&["sprites", keys.name, "once"], &name)
            } else {
                Ok(())
            }
        }
    }
}

/// The commonest delay comes first, and only the steps that differ state their own.
fn animation_text(steps: &[Step]) -> String {
    let mut delays: Vec<_> = steps.iter().map(|step| step.ticks).collect();
    delays.sort();
    let usual = delays
        .chunk_by(NonZeroU16::eq)
        .rev()
        .max_by_key(|run| run.len())
        .map_or(NonZeroU16::MIN, |run| run[0]);
    let step = |&Step { frame, mirrored, ticks }: &Step| {
        let own_delay = if ticks == usual { String::new() } else { format!(":{ticks}") };
        format!(", {frame}{}{own_delay}", if mirrored { "m" } else { "" })
    };
    usual.to_string() + &steps.iter().map(step).collect::<String>()
}
