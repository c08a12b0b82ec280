//! A folder with all that a release needs, laid out as an entry of Homebrew Hub.

use std::fs;
use std::path::{Component, Path};

use cartwright_base::{Diagnostic, write_atomically};
use serde_json::json;

use crate::notices::{NOTICES_FILE, is_from_an_export};
use crate::web::in_the_way;
use crate::{Entry, Game, Site};

/// Lists what the last export wrote, which the next may replace or remove.
const LIST_FILE: &str = ".cartwright-export";
const LIST_HEADING: &str = "version 1\n";

/// `screenshots` are PNG files. Returns the names of the files that it wrote.
pub fn write_release(
    folder: &Path,
    game: &Game,
    site: &Site,
    screenshots: Vec<Vec<u8>>,
) -> Result<Vec<String>, Diagnostic> {
    let files = gather(game, site, screenshots);
    let names: Vec<_> = files.iter().map(|(name, _)| name.clone()).collect();
    let list = fs::read_to_string(folder.join(LIST_FILE)).unwrap_or_default();
    let is_plain = |name: &&str| Path::new(name).components().eq([Component::Normal(name.as_ref())]);
    let earlier: Vec<_> =
        list.strip_prefix(LIST_HEADING).unwrap_or_default().lines().filter(is_plain).collect();
    let added: Vec<_> = names.iter().map(String::as_str).filter(|name| !earlier.contains(name)).collect();
    let mut paths = added.iter().map(|name| folder.join(name));
    if let Some(path) = paths.find(|path| path.exists() && !is_from_an_export(path)) {
        return Err(in_the_way(&path));
    }

    let write_list = |lines: String| {
        write_atomically(&folder.join(LIST_FILE), format!("{LIST_HEADING}{lines}\n").as_bytes())
    };
    // First, so that an export that is cut short does not stand in the way of the next.
    write_list([&earlier[..], &added].concat().join("\n"))?;
    files.iter().try_for_each(|(name, bytes)| write_atomically(&folder.join(name), bytes))?;
    for stale in earlier.iter().filter(|old| !names.iter().any(|name| name == *old)) {
        drop(fs::remove_file(folder.join(stale)));
    }
    write_list(names.join("\n"))?;
    Ok(names)
}

fn gather(game: &Game, site: &Site, screenshots: Vec<Vec<u8>>) -> Vec<Entry> {
    let rom_name = format!("{}.{}", game.slug, if game.needs_colour() { "gbc" } else { "gb" });
    let screenshots: Vec<Entry> =
        (1..).map(|number| format!("screenshot-{number}.png")).zip(screenshots).collect();
    let mut entry = json!({
        "slug": game.slug,
        "title": game.title,
        "typetag": "game",
        "platform": if game.uses_colour() { "GBC" } else { "GB" },
        "screenshots": screenshots.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "files": [
            { "filename": rom_name, "type": "rom", "playable": true, "default": true },
            { "filename": NOTICES_FILE, "description": "Licence notices" },
        ],
    });
    for (key, text) in [("developer", &game.author), ("description", &game.description)] {
        if let Some(text) = text {
            entry[key] = json!(text);
        }
    }
    let mut files = vec![
        (rom_name, game.rom.to_vec()),
        (format!("{}-web.zip", game.slug), site.zip()),
        (NOTICES_FILE.to_owned(), site.notices.clone().into()),
        ("game.json".to_owned(), format!("{entry:#}\n").into()),
    ];
    files.extend(screenshots);
    files
}
