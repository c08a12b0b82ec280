//! Collects assets and constants into a [`Content`].

use std::collections::HashMap;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_emit::Source;
use cartwright_pack::{Asset, Kind};
use cartwright_records::symbol;

use crate::{Content, SourcedAsset};

/// An index into the directory. The packer refuses a game with more assets than a byte can number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetId(pub usize);

impl AssetId {
    pub fn byte(self) -> u8 {
        self.0 as u8
    }
}

/// Records for the project's own assembly.
pub struct Records<'a> {
    pub name: &'a str,
    pub place: &'a Place,
    /// Of one record. Never 0.
    pub size: usize,
    pub bytes: &'a [u8],
    pub sources: &'a [PathBuf],
}

/// What the constants of a table begin with. A symbol cannot begin with a digit.
pub fn prefix(name: &str) -> String {
    let symbol = symbol(name);
    if symbol.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        symbol
    } else {
        format!("T{symbol}")
    }
}

#[derive(Default)]
pub struct Output {
    pub content: Content,
    /// Each constant and asset name so far, with where the user chose it, if they did.
    defined: HashMap<String, Option<Place>>,
    constants: Source,
    exported: Vec<String>,
    shared: Vec<AssetId>,
    clashes: Diagnostics,
}

impl Output {
    pub fn asset(&mut self, name: &str, kind: Kind, bytes: Vec<u8>, sources: &[PathBuf]) -> AssetId {
        let asset = Asset::new(name, kind, bytes);
        self.claim(&asset.constant(), None);
        self.content.assets.push(SourcedAsset::new(asset, Vec::new()));
        let id = AssetId(self.content.assets.len() - 1);
        self.add_sources(id, sources);
        id
    }

    /// An asset that the user named.
    pub fn named_asset(
        &mut self,
        name: &str,
        place: &Place,
        kind: Kind,
        bytes: Vec<u8>,
        sources: &[PathBuf],
    ) -> AssetId {
        let constant = Asset::new(name, kind, []).constant();
        if self.defined.contains_key(&constant) {
            self.claim(&constant, Some(place));
            return AssetId(0);
        }
        let id = self.asset(name, kind, bytes, sources);
        self.defined.insert(constant, Some(place.clone()));
        id
    }

    /// Records that the user named. If banks would cut them apart, they become consecutive assets of a bank each.
    pub fn records(&mut self, records: &Records, bank_size: usize) {
        let Records { name, place, size, bytes, sources } = *records;
        let fitting = bank_size / size;
        // The packer refuses a record that is larger than a bank.
        let stays_whole = fitting == 0 || bank_size.is_multiple_of(size);
        let rows = if stays_whole { fitting.max(bytes.len() / size).max(1) } else { fitting };
        let parts = bytes.len().div_ceil(rows * size).max(1);
        let mut chunks = bytes.chunks(rows * size);
        for part in 0..parts {
            let name = if part == 0 { name.to_owned() } else { format!("{name}/part {part}") };
            let bytes = chunks.next().unwrap_or_default().to_vec();
            self.named_asset(&name, place, Kind::Records { size }, bytes, sources);
        }
        let prefix = prefix(name);
        self.define_at(&format!("{prefix}_ROWS_PER_BANK"), rows, Some(place));
        self.define_at(&format!("NUM_{prefix}_PARTS"), parts, Some(place));
    }

    /// An [unnamed asset](Self::unnamed_asset) for which an earlier one with the same bytes serves as well.
    pub fn shared_asset(&mut self, name: &str, kind: Kind, bytes: Vec<u8>, sources: &[PathBuf]) -> AssetId {
        let is_same = |id: &AssetId| {
            let other = &self.content.assets[id.0].asset;
            other.kind == kind && other.bytes == bytes
        };
        if let Some(id) = self.shared.iter().copied().find(is_same) {
            self.add_sources(id, sources);
            return id;
        }
        let id = self.unnamed_asset(name, kind, bytes, sources);
        self.shared.push(id);
        id
    }

    /// An asset that only data refers to. Its name only shows in the budget, and takes a number if it is taken.
    pub fn unnamed_asset(&mut self, name: &str, kind: Kind, bytes: Vec<u8>, sources: &[PathBuf]) -> AssetId {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} ({number})")));
        let name = names.find(|name| !self.defined.contains_key(&Asset::new(name, kind, []).constant()));
        self.asset(&name.unwrap_or_default(), kind, bytes, sources)
    }

    fn add_sources(&mut self, id: AssetId, sources: &[PathBuf]) {
        let known = &mut self.get(id).sources;
        for path in sources {
            if !known.contains(path) {
                known.push(path.clone());
            }
        }
    }

    pub fn get(&mut self, id: AssetId) -> &mut SourcedAsset {
        &mut self.content.assets[id.0]
    }

    fn claim(&mut self, name: &str, place: Option<&Place>) {
        let Some(earlier) = self.defined.insert(name.to_owned(), place.cloned()) else { return };
        let mut places = place.cloned().into_iter().chain(earlier);
        let clash = Diagnostic::error(format!("two things would be called `{name}` in assembly"))
            .help("rename this one");
        let clash = places.next().into_iter().fold(clash, Diagnostic::at);
        self.clashes.push(places.fold(clash, |clash, other| clash.related("the other is here", other)));
    }

    pub fn heading(&mut self, text: &str) {
        self.constants.blank().comment(text);
    }

    pub fn define(&mut self, name: &str, value: impl Into<usize>) {
        self.define_at(name, value.into(), None);
    }

    pub fn define_at(&mut self, name: &str, value: usize, place: Option<&Place>) {
        self.claim(name, place);
        self.constants.define(name, value);
    }

    /// Defines `PREFIX_NAME`, and lists it in the symbol file too.
    pub fn export(&mut self, prefix: &str, name: &str, value: u8, place: &Place) {
        let name = format!("{prefix}_{}", symbol(name));
        self.define_at(&name, value.into(), Some(place));
        self.exported.push(name);
    }

    /// Adds the constants that another crate defines.
    pub fn definitions(&mut self, source: Source, place: Option<&Place>) {
        for constant in source.constants() {
            self.claim(&constant.name, place);
        }
        self.constants.append(source);
    }

    pub fn finish(mut self) -> Result<Content, Diagnostics> {
        self.clashes.into_result()?;
        if !self.exported.is_empty() {
            let mut source = Source::new();
            source.comment("Puts the game's ids in the symbol file.").include("game.inc").blank();
            for name in &self.exported {
                source.export(name);
            }
            self.content.generated.insert("names.asm".to_owned(), source.to_string().into());
        }
        self.content.include = self.constants.to_string();
        self.content.outline.constants = self.constants;
        Ok(self.content)
    }
}
