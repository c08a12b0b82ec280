//! From compiled content to the source files that the assembler reads.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::Diagnostics;
use cartwright_cache::{Cache, Digest};
use cartwright_content::Content;
use cartwright_emit::Source;
use cartwright_pack::{BANKS_FILE, Codec, INCLUDE_FILE, LoadGroup, Plan};

use crate::manifest::{Manifest, Save};

const GAME_INCLUDE: &str = "game.inc";

/// Packs one game's assets, under its own load limits or others.
pub(crate) struct Packer<'a> {
    pub content: &'a Content,
    pub cache: &'a Cache,
    pub bank_size: usize,
    pub pinned: Option<&'a BTreeSet<Codec>>,
}

impl Packer<'_> {
    pub fn plan(&self, groups: &[LoadGroup]) -> Result<Plan, Diagnostics> {
        let assets: Vec<_> = self.content.assets.iter().map(|sourced| sourced.asset.clone()).collect();
        let options = cartwright_pack::Options {
            bank_size: self.bank_size,
            pinned: self.pinned.cloned(),
            cache: Some(self),
        };
        cartwright_pack::plan(&assets, groups, &options)
    }
}

impl cartwright_pack::Cache for Packer<'_> {
    fn get(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.cache.get(Digest::of(("pack", key))).map(|stream| stream.to_vec())
    }

    fn put(&self, key: &[u8], value: &[u8]) {
        self.cache.insert(Digest::of(("pack", key)), value);
    }
}

/// The generated folder, by file name.
pub(crate) fn files(manifest: &Manifest, content: &Content, plan: &Plan) -> BTreeMap<String, Vec<u8>> {
    let mut files = content.generated.clone();
    files.insert(GAME_INCLUDE.to_owned(), game_include(manifest, content).into());
    files.insert(INCLUDE_FILE.to_owned(), plan.include().into());
    // Banks that do not fit have no addresses. The code is assembled all the same, to say by how much.
    if plan.fits() {
        files.insert(BANKS_FILE.to_owned(), plan.banks_source().into());
    }
    files
}

fn game_include(manifest: &Manifest, content: &Content) -> String {
    let mut switches = content.modules.clone();
    switches.insert("SAVE", manifest.cartridge.save == Save::Battery);
    switches.insert("COLOR", manifest.cartridge.colour);
    let mut constants = Source::new();
    constants.define("GAME_INC", 1).blank().include(INCLUDE_FILE).blank();
    for (name, is_used) in switches {
        constants.define(format!("USE_{name}"), is_used);
    }
    constants.append(content.outline.constants.clone());
    let notice = "Written by Cartwright from the project's manifest and assets. A build replaces this file.";
    Source::new().comment(notice).unless_defined("GAME_INC", constants).to_string()
}
