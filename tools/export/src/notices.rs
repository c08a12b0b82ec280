//! The licence notices that travel with a game.

use std::fs;
use std::path::Path;

use crate::{Core, Game};

pub const NOTICES_FILE: &str = "NOTICES.txt";

/// In every file of a web export, by which the next export knows that it may replace that file.
pub const GENERATOR: &str = "Exported by Cartwright";

const CARTWRIGHT_LICENCE: &str = include_str!("../LICENSE");

pub fn is_from_an_export(path: &Path) -> bool {
    fs::read(path).is_ok_and(|old| String::from_utf8_lossy(&old).contains(GENERATOR))
}

pub fn notices(game: &Game, core: &Core) -> String {
    let own =
        game.notices.as_ref().map(|text| format!("== {} ==\n\n{text}\n\n\n", game.title)).unwrap_or_default();
    format!(
        "{GENERATOR}\n\n\
         {own}The game belongs to its author, and the notices below do not license it. They cover\n\
         the software that comes with it. Keep them with any copy.\n\n\n\
         == Cartwright: the web player, and any of its engine and templates in the game ==\n\n\
         {CARTWRIGHT_LICENCE}\n\n\
         == SameBoy: the emulator in the web player ==\n\n\
         {}\n",
        core.licence.trim_end()
    )
}
