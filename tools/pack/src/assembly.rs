//! A plan as assembly source.

use cartwright_emit::Source;

use crate::layout::ROM_END;
use crate::plan::DIRECTORY_ENTRY;
use crate::{Codec, FORMAT_VERSION, Kind, Plan};

/// The name under which the engine includes [`Plan::include`].
pub const INCLUDE_FILE: &str = "assets.inc";
/// A name for [`Plan::banks_source`].
pub const BANKS_FILE: &str = "banks.asm";

const NOTICE: &str = "Written by Cartwright's packer. A build replaces this file.";
const SWITCHES: [(&str, &[Codec]); 5] = [
    ("PACK_FAST", &[Codec::Fast]),
    ("PACK_TILES", &[Codec::Tiles, Codec::PrimedTiles]),
    ("PACK_PRIMED", &[Codec::PrimedTiles]),
    ("PACK_MAP", &[Codec::Map]),
    ("PACK_TEXT", &[Codec::Text]),
];

impl Plan {
    /// The assets' ids and the switches that say which decoders to link. It may be included many times.
    pub fn include(&self) -> String {
        let mut constants = Source::new();
        constants.define("PACK_VERSION", FORMAT_VERSION);
        let lines_id = self.assets.iter().position(|asset| asset.kind == Kind::Lines);
        constants.define("PACK_LINES_ID", lines_id.unwrap_or(0)).define("PACK_PRIORS_ID", self.assets.len());
        for (switch, codecs) in SWITCHES {
            constants.define(switch, codecs.iter().any(|codec| self.codecs.contains(codec)));
        }
        constants.blank();
        for (id, asset) in self.assets.iter().enumerate() {
            constants.define(&asset.constant, id);
        }
        Source::new().comment(NOTICE).unless_defined("PACK_VERSION", constants).to_string()
    }

    /// The banks, each a section `banks/NUMBER` at a fixed address, for a ROM linked as one 32 KB `ROM0`.
    pub fn banks_source(&self) -> String {
        let mut notes: Vec<(usize, String)> = (self.assets.iter().filter(|asset| asset.packed_size > 0))
            .map(|asset| {
                let sizes = format!("{} bytes, from {}", asset.packed_size, asset.raw_size);
                (asset.address, format!("{}: {}, {sizes}", asset.constant, asset.codec))
            })
            .collect();
        let directory =
            format!("The directory: {DIRECTORY_ENTRY} bytes of address for each id, the highest first");
        notes.push((ROM_END - self.directory_size, directory));
        if self.shared_size > 0 {
            let directory = self.banks.iter().flat_map(|bank| bank.bytes.iter().rev());
            let entry = directory.skip(DIRECTORY_ENTRY * self.assets.len()).take(DIRECTORY_ENTRY);
            let address = entry.fold(0, |address, &byte| address << 8 | usize::from(byte));
            notes.push((address, "Starting states for the tile model".to_owned()));
        }
        notes.sort();
        let mut notes = notes.into_iter().peekable();

        let mut source = Source::new();
        source.comment(NOTICE);
        for (number, bank) in self.banks.iter().enumerate().rev() {
            source.section(&format!("banks/{number}"), Some(bank.address));
            if number + 1 == self.banks.len() {
                source.label("AssetBanks");
            }
            let mut offset = 0;
            while offset < bank.bytes.len() {
                while let Some((_, note)) = notes.next_if(|(address, _)| *address <= bank.address + offset) {
                    source.comment(&note);
                }
                let next_note = notes.peek().map_or(usize::MAX, |(address, _)| address - bank.address);
                let end = bank.bytes.len().min(next_note);
                source.bytes(&bank.bytes[offset..end]);
                offset = end;
            }
        }
        source.to_string()
    }
}
