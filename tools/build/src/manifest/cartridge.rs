//! The `[cartridge]` table, and the header that follows from it.

use cartwright_base::{Diagnostic, SourceText};
use cartwright_link::{ColourSupport, FixOptions};
use serde::Deserialize;
use toml::Spanned;

use super::size::{RomSize, Wanted};
use crate::toolchain::PAD_BYTE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table `[cartridge]`")]
pub(crate) struct Cartridge {
    title: Spanned<String>,
    #[serde(default)]
    pub save: Save,
    #[serde(rename = "color", alias = "colour")]
    pub colour: Option<Spanned<toml::Value>>,
    #[serde(default)]
    revision: u8,
    pub size: Option<Spanned<String>>,
    pub border: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Save {
    #[default]
    None,
    Battery,
}

impl Cartridge {
    /// `None` for a game without colour.
    pub fn colour_support(&self) -> Option<ColourSupport> {
        match self.colour.as_ref()?.get_ref() {
            toml::Value::Boolean(true) => Some(ColourSupport::Compatible),
            toml::Value::String(word) if word == "only" => Some(ColourSupport::Required),
            _ => None,
        }
    }

    pub fn has_colour(&self) -> bool {
        self.colour_support().is_some()
    }

    pub fn needs_colour(&self) -> bool {
        self.colour_support() == Some(ColourSupport::Required)
    }

    pub fn wanted_size(&self) -> Wanted {
        let written = self.size.as_ref().and_then(|size| Wanted::parse(size.get_ref()));
        written.unwrap_or(Wanted::Exactly(RomSize::SMALLEST))
    }

    pub(super) fn check(&self, text: &SourceText) -> Result<(), Diagnostic> {
        if let Some(size) = self.size.as_ref().filter(|size| Wanted::parse(size.get_ref()).is_none()) {
            let sizes: Vec<_> = RomSize::all().map(|size| format!("\"{size}\"")).collect();
            return Err(Diagnostic::error(format!(
                "no cartridge has the size `{}`",
                size.get_ref().escape_debug()
            ))
            .at(text.span(size.span()))
            .help(format!("write one of {}, or \"auto\" for the smallest that fits", sizes.join(", "))));
        }
        if let Some(colour) =
            self.colour.as_ref().filter(|colour| !colour.get_ref().is_bool() && !self.has_colour())
        {
            return Err(Diagnostic::error("`color` cannot have this value")
                .at(text.span(colour.span()))
                .help("give `true` or `false`, without quotes, or \"only\" for a game that needs a Game Boy Color"));
        }
        let title = self.title.get_ref();
        // The colour flag takes the title's last byte.
        let (longest, which) =
            if self.has_colour() { (15, "a colour game's header") } else { (16, "the header") };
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

    pub fn header(&self, size: RomSize) -> FixOptions {
        const ROM_ONLY: (u8, u8) = (0x00, 0x00);
        // MBC1 maps the whole ROM from power-on, so the code need not know that it is there.
        const MBC1_BATTERY_8_KIB: (u8, u8) = (0x03, 0x02);
        const MBC5: (u8, u8) = (0x19, 0x00);
        const MBC5_BATTERY_8_KIB: (u8, u8) = (0x1B, 0x02);
        const SEE_NEW_LICENSEE: u8 = 0x33;
        let (board, ram) = match (size.is_banked(), self.save) {
            (false, Save::None) => ROM_ONLY,
            (false, Save::Battery) => MBC1_BATTERY_8_KIB,
            (true, Save::None) => MBC5,
            (true, Save::Battery) => MBC5_BATTERY_8_KIB,
        };
        FixOptions {
            validate: true,
            pad_byte: Some(PAD_BYTE),
            title: Some(self.title.get_ref().clone().into_bytes()),
            colour: self.colour_support(),
            super_game_boy: self.border.is_some(),
            overseas: true,
            cartridge_type: Some(board),
            ram_size: Some(ram),
            old_licensee: Some(SEE_NEW_LICENSEE),
            version: Some(self.revision),
            ..FixOptions::default()
        }
    }
}
