//! The project's files as JSON for the page. Each answer has `seen`, which an edit of those files must send back.

mod area;
mod sprite;

use std::collections::BTreeMap;
use std::path::Path;

use cartwright_base::{Colour, Diagnostic};
use cartwright_content::written::{Project, collision_kinds, key};
use serde_json::{Value, json};

use super::request::{Query, TextKind};
use super::snapshot::{Snapshot, slashed};
use super::{images, texts};

pub fn read(root: &Path, query: &Query) -> Result<Value, Diagnostic> {
    let files = &Snapshot::new(root);
    let mut answer = match query {
        Query::Contents => contents(files),
        Query::Images => {
            json!({ "paths": images::list(files).iter().map(|path| slashed(path)).collect::<Vec<_>>() })
        }
        Query::World => area::world(files, &files.project()?),
        Query::Area(name) => area::area(files, &files.project()?, name)?,
        Query::Sprite(name) => sprite::sprite(files, &files.project()?, name)?,
        Query::Text(path) => json!({ "text": texts::plain_text(&texts::find(files, path)?.0)? }),
    };
    answer["seen"] = json!(files.seen());
    Ok(answer)
}

/// The names of all that the project declares.
fn contents(files: &Snapshot) -> Value {
    let (project, texts) = (files.project(), texts::list(files));
    let mut declared = BTreeMap::<_, BTreeMap<_, _>>::from([("scripts", [].into()), ("flags", [].into())]);
    for (path, _) in texts.iter().filter(|(_, kind)| *kind == TextKind::Script) {
        let text = files.file(path).and_then(|file| texts::plain_text(&file)).unwrap_or_default();
        for (line, text) in (1..).zip(text.lines()) {
            let mut words = text
                .split(|sign: char| sign.is_whitespace() || "{#;(".contains(sign))
                .filter(|word| !word.is_empty());
            let sort = match words.next().map(key).as_deref() {
                _ if text.trim_start().starts_with('#') => continue,
                Some("script" | "scene" | "dialogue") => "scripts",
                Some("flag") => "flags",
                _ => continue,
            };
            let name = words.next().filter(|name| name.starts_with(char::is_alphabetic));
            let entry = name.map(|name| (key(name), json!({ "path": slashed(path), "line": line })));
            declared.entry(sort).or_default().extend(entry);
        }
    }
    let known = project.iter();
    json!({
        "problem": project.as_ref().err().map(|problem| problem.render(Colour::Plain)),
        "areas": known.clone().flat_map(Project::areas).map(|area| key(area.name)).collect::<Vec<_>>(),
        "sprites": known.clone().flat_map(Project::sprites).map(|sprite| key(sprite.name)).collect::<Vec<_>>(),
        "songs": known.clone().flat_map(Project::songs).collect::<Vec<_>>(),
        "start": known.clone().find_map(Project::start).map(key),
        "texts": texts.iter().map(|(path, kind)| json!({ "path": slashed(path), "kind": kind })).collect::<Vec<_>>(),
        "scripts": declared["scripts"],
        "flags": declared["flags"].keys().collect::<Vec<_>>(),
        "collisionKinds": collision_kinds(),
    })
}
