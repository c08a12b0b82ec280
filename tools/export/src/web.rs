//! The page that plays a game. It is one file, since a page that is opened from disk or in a sandboxed frame may
//! neither fetch nor import another.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_base::{Diagnostic, Place, normalize, write_atomically};
use quick_xml::escape::{escape, unescape};
use serde_json::json;

use crate::game::readable_on;
use crate::notices::{GENERATOR, NOTICES_FILE, is_from_an_export, notices};
use crate::{Core, Entry, Game, start_state, zip};

const PAGE_FILE: &str = "index.html";
const TEMPLATE: &str = include_str!("../page/index.html");
/// Each comes after those that it imports. They are joined into one scope, so no two may define the same name.
const MODULES: [&str; 10] = [
    include_str!("../page/bytes.js"),
    include_str!("../page/emulator.js"),
    include_str!("../page/pace.js"),
    include_str!("../page/sound.js"),
    include_str!("../page/buttons.js"),
    include_str!("../page/controls.js"),
    include_str!("../page/saves.js"),
    include_str!("../page/screen.js"),
    include_str!("../page/player.js"),
    include_str!("../page/main.js"),
];

pub struct Site {
    id: String,
    pub(crate) notices: String,
    files: [Entry; 2],
}

impl Site {
    /// `state` is SameBoy's, from just before the game's first instruction: on a CGB if the game uses colour, and
    /// otherwise on a DMG.
    pub fn new(game: &Game, state: &[u8], core: &Core) -> Self {
        let notices = notices(game, core);
        let page = page(game, state, core, &notices);
        let files = [(PAGE_FILE, page), (NOTICES_FILE, notices.clone())];
        Self { id: game.id.clone(), notices, files: files.map(|(name, text)| (name.to_owned(), text.into())) }
    }

    pub(crate) fn zip(&self) -> Vec<u8> {
        zip(&self.files)
    }

    /// A warning, if the page in this folder keeps its saves under another id.
    pub fn saves_left_behind(&self, folder: &Path) -> Option<Diagnostic> {
        let page = fs::read_to_string(folder.join(PAGE_FILE)).ok()?;
        let (written, _) = page.split_once("<meta name=\"game-id\" content=\"")?.1.split_once('"')?;
        let earlier = unescape(written).ok().filter(|earlier| *earlier != self.id)?;
        let message = format!("the game's id is now {:?}, but was {earlier:?} in the last export", self.id);
        Some(Diagnostic::warning(message).note("browsers keep each save under the game's id").help(format!(
            "if people have played that version, keep their saves: put `id = {}` under `[publish]`, or use `--id`",
            json!(earlier)
        )))
    }

    /// Writes the folder and a zip beside it, and returns the path of the zip. Other files in the folder stay.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, Diagnostic> {
        let whole = std::path::absolute(folder).map(|path| normalize(&path)).unwrap_or_default();
        let Some(name) = whole.file_name().filter(|_| !folder.is_file()) else {
            return Err(Diagnostic::error(format!("`{}` cannot be the export's folder", folder.display()))
                .help("give `-o` the name of a folder, such as `-o web`"));
        };
        let mut name = name.to_owned();
        name.push(".zip");
        let (zip_path, zip) = (whole.with_file_name(name), self.zip());
        let mut outputs: Vec<_> = self.files.iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
        outputs.push((zip_path.clone(), &zip));

        if let Some((path, _)) = outputs.iter().find(|(path, _)| path.exists() && !is_from_an_export(path)) {
            return Err(in_the_way(path));
        }
        outputs.iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
        Ok(zip_path)
    }
}

pub(crate) fn in_the_way(path: &Path) -> Diagnostic {
    Diagnostic::error("the export would replace this, which is not from an earlier export")
        .at(Place::file(path))
        .help("move it away, or choose another folder with `-o`")
}

fn page(game: &Game, state: &[u8], core: &Core, notices: &str) -> String {
    let text = |text: &str| escape(text).into_owned();
    let value_of = |name: &str| match name {
        "generator" => GENERATOR.to_owned(),
        "id" => text(&game.id),
        "title" => text(&game.title),
        "author" => text(game.author.as_deref().unwrap_or_default()),
        "description" => text(game.description.as_deref().unwrap_or_default()),
        "notices" => text(notices),
        "background" => game.background.to_string(),
        "foreground" => game.foreground.to_string(),
        "accent" => game.accent.to_string(),
        "on_accent" => readable_on(game.accent).to_string(),
        "style" => include_str!("../page/style.css").to_owned(),
        "script" => script(),
        // Neither Base64 nor a slug can hold the `<` that would end this element.
        "game" => json!({
            "name": game.slug,
            "colour": game.uses_colour(),
            "rom": BASE64_STANDARD.encode(game.rom),
            "state": BASE64_STANDARD.encode(start_state::without_time(state)),
            "core": BASE64_STANDARD.encode(&core.wasm),
        })
        .to_string(),
        _ => unreachable!("the template names `{name}`"),
    };
    // In one pass, so that braces in the maker's text stay as they are.
    let fill =
        |part: &str| part.split_once("}}").map_or(part.to_owned(), |(name, rest)| value_of(name) + rest);
    TEMPLATE.split("{{").map(fill).collect()
}

fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let own = lines.filter(|line| !line.starts_with("import "));
    own.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect()
}
