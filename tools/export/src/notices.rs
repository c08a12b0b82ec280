//! The licence notices that travel with a game.

use crate::Core;

pub const NOTICES_FILE: &str = "NOTICES.txt";

/// In every file of a web export, by which the next export knows that it may replace that file.
pub const GENERATOR: &str = "Exported by Cartwright";

const CARTWRIGHT_LICENCE: &str = include_str!("../LICENSE");

pub fn notices(core: &Core) -> String {
    format!(
        "{GENERATOR}\n\n\
         The game belongs to its author, and these notices do not license it. They cover the\n\
         software that comes with it. Keep them with any copy.\n\n\n\
         == Cartwright: the web player, and any of its engine and templates in the game ==\n\n\
         {CARTWRIGHT_LICENCE}\n\n\
         == SameBoy: the emulator in the web player ==\n\n\
         {}\n",
        core.licence.trim_end()
    )
}
