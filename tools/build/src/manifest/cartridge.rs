//! The `[cartridge]` table, and the header that follows from it.

use cartwright_base::{Diagnostic, SourceText};
use cartwright_link::{ColourSupport, FixOptions};
use serde::Deserialize;
use toml::Spanned;

use crate::toolchain::PAD_BYTE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table `[cartridge]`")]
pub(crate) struct Cartridge {
    title: Spanned<String>,
    #[serde(default)]
    pub save: Save,
    #[serde(default, rename = "color", alias = "colour")]
    pub colour: bool,
    #[serde(default)]
    revision: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Save {
    #[default]
    None,
    Battery,
}

impl Cartridge {
    pub(super) fn check(&self, text: &SourceText) -> Result<(), Diagnostic> {
        let title = self.title.get_ref();
        // The colour flag takes the title's last byte.
        let (longest, which) = if self.colour { (15, "a colour game's header") } else { (16, "the header") };
        let (message, remedy) =
            if let Some(letter) = title.chars().find(|letter| !matches!(letter, ' '..='~')) {
                (
                    format!("the header cannot hold the character `{}`", letter.escape_debug()),
                    "write the title in unaccented letters, digits, spaces and punctuation".to_owned(),
                )
            } else if title.len() > longest {
                (
                    format!("this title has {} characters, but {which} holds {longest}", title.len()),
                    format!("shorten it to {longest}; the title screen can still show the whole name"),
                )
            } else {
                return Ok(());
            };
        Err(Diagnostic::error(message).at(text.span(self.title.span())).help(remedy))
    }

    pub fn header(&self) -> FixOptions {
        const ROM_ONLY: (u8, u8) = (0x00, 0x00);
        // MBC1 maps the whole ROM from power-on, so the code need not know that it is there.
        const MBC1_BATTERY_8_KIB: (u8, u8) = (0x03, 0x02);
        const SEE_NEW_LICENSEE: u8 = 0x33;
        let (board, ram) = match self.save {
            Save::None => ROM_ONLY,
            Save::Battery => MBC1_BATTERY_8_KIB,
        };
        FixOptions {
            validate: true,
            pad_byte: Some(PAD_BYTE),
            title: Some(self.title.get_ref().clone().into_bytes()),
            colour: self.colour.then_some(ColourSupport::Compatible),
            overseas: true,
            cartridge_type: Some(board),
            ram_size: Some(ram),
            old_licensee: Some(SEE_NEW_LICENSEE),
            version: Some(self.revision),
            ..FixOptions::default()
        }
    }
}
