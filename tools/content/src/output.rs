//! Collects assets and constants into a [`Content`].

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_cache::Digest;
use cartwright_emit::Source;
use cartwright_interface::mapper::{LARGEST_MAPPED_ASSET, MAPPER_BANK_SIZE};
use cartwright_interface::wide::FIRST_WIDE_ID;
use cartwright_pack::{Asset, Kind};
use cartwright_records::symbol;

use crate::{Content, Demands, SourcedAsset};

/// An index into the directory. The packer refuses a game with more assets than a word can number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetId(pub usize);

impl AssetId {
    /// All of it, unless the game is wide.
    pub fn byte(self) -> u8 {
        self.0 as u8
    }

    pub fn word(self) -> [u8; 2] {
        (self.0 as u16).to_le_bytes()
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
    pub demands: Demands,
    is_banked: bool,
    /// Each constant and asset name so far, with where the user chose it, if they did.
    defined: HashMap<String, Option<Place>>,
    constants: Source,
    exported: Vec<String>,
    shared: HashMap<Digest, AssetId>,
    faults: Diagnostics,
}

impl Output {
    pub fn new(is_banked: bool) -> Self {
        Self { is_banked, ..Self::default() }
    }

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
        if !kind.is_unpacked() {
            let remedy = "split the table or, if it has `layout = \"columns\"`, store it by rows";
            self.check_fits_a_bank(&format!("`{name}`"), &bytes, place, remedy);
        }
        let id = self.asset(name, kind, bytes, sources);
        self.demands.near.extend((!kind.is_unpacked()).then_some(id.0));
        self.defined.insert(constant, Some(place.clone()));
        id
    }

    /// For what is read straight from the ROM, and so cannot be compressed or go on in another bank.
    pub fn check_fits_a_bank(&mut self, what: &str, bytes: &[u8], place: &Place, remedy: &str) {
        if self.is_banked && bytes.len() > LARGEST_MAPPED_ASSET {
            let message = format!(
                "{what} has {} bytes, but in a larger cartridge it must fit the {LARGEST_MAPPED_ASSET} of one bank",
                bytes.len()
            );
            self.faults.push(Diagnostic::error(message).at(place.clone()).help(remedy));
        }
    }

    /// Records that the user named. If banks would cut them apart, they become consecutive assets of a bank each.
    pub fn records(&mut self, records: &Records, bank_size: usize) {
        let Records { name, place, size, bytes, sources } = *records;
        let fitting = bank_size / size;
        // The packer refuses a record that is larger than a bank.
        let stays_whole = fitting == 0 || bank_size.is_multiple_of(size);
        let rows = if stays_whole { fitting.max(bytes.len() / size).max(1) } else { fitting };
        // The end of a mapper's bank is taken, and a table that stays whole must end a whole record before that.
        let skipped = (MAPPER_BANK_SIZE - LARGEST_MAPPED_ASSET).next_multiple_of(size);
        let in_a_mapper_bank = (MAPPER_BANK_SIZE.saturating_sub(skipped) / size).max(1);
        let whole_rows = rows;
        let rows = if self.is_banked { rows.min(in_a_mapper_bank) } else { rows };
        let parts = bytes.len().div_ceil(rows * size).max(1);
        let prefix = prefix(name);
        let mut unless_written = |word: String, what: &str, remedy: &str| {
            let warning =
                Diagnostic::warning(format!("`{name}` is in {parts} parts, {what}")).at(place.clone());
            self.demands.warnings_unless_written.push((word, warning.help(remedy)));
        };
        if rows < whole_rows && parts > 1 {
            let (rows, page) = (format!("{prefix}_ROWS_PER_BANK"), "\"Long tables\" in the manual");
            let remedy = format!("find a row's part with `{rows}`, as {page} shows");
            unless_written(rows, "since a larger cartridge shows only 16 KB at once", &remedy);
        }
        if parts > 1 && self.content.assets.len() + parts > usize::from(FIRST_WIDE_ID) {
            let remedy = "work out a part's id in `hl`, and call `Asset_FindWide`";
            unless_written("Asset_FindWide".to_owned(), "whose ids do not all fit in `a`", remedy);
        }
        let mut chunks = bytes.chunks(rows * size);
        for part in 0..parts {
            let name = if part == 0 { name.to_owned() } else { format!("{name}/part {part}") };
            let bytes = chunks.next().unwrap_or_default().to_vec();
            self.named_asset(&name, place, Kind::Records { size }, bytes, sources);
        }
        self.define_at(&format!("{prefix}_ROWS_PER_BANK"), rows, Some(place));
        self.define_at(&format!("NUM_{prefix}_PARTS"), parts, Some(place));
    }

    /// An [unnamed asset](Self::unnamed_asset) for which an earlier one with the same bytes serves as well.
    pub fn shared_asset(&mut self, name: &str, kind: Kind, bytes: Vec<u8>, sources: &[PathBuf]) -> AssetId {
        let digest = Digest::of((kind, &bytes));
        if let Some(&id) = self.shared.get(&digest) {
            self.add_sources(id, sources);
            return id;
        }
        let id = self.unnamed_asset(name, kind, bytes, sources);
        self.shared.insert(digest, id);
        id
    }

    /// [Unnamed assets](Self::unnamed_asset) with consecutive ids, and the first of those.
    pub fn pages(
        &mut self,
        name: &str,
        pages: impl IntoIterator<Item = (Kind, Vec<u8>)>,
        sources: &[PathBuf],
    ) -> AssetId {
        let first = AssetId(self.content.assets.len());
        for ((kind, bytes), number) in pages.into_iter().zip(1..) {
            self.unnamed_asset(&format!("{name}/page {number}"), kind, bytes, sources);
        }
        first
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
        let mut seen: HashSet<_> = known.iter().map(|path| path.as_os_str()).collect();
        let new: Vec<_> = sources.iter().filter(|path| seen.insert(path.as_os_str())).cloned().collect();
        known.extend(new);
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
        self.faults.push(places.fold(clash, |clash, other| clash.related("the other is here", other)));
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
    pub fn export(&mut self, prefix: &str, name: &str, value: impl Into<usize>, place: &Place) {
        self.export_symbol(format!("{prefix}_{}", symbol(name)), value.into(), place);
    }

    pub fn export_symbol(&mut self, name: String, value: usize, place: &Place) {
        self.define_at(&name, value, Some(place));
        self.exported.push(name);
    }

    /// Adds the constants that another crate defines.
    pub fn definitions(&mut self, source: Source, place: Option<&Place>) {
        for constant in source.constants() {
            self.claim(&constant.name, place);
        }
        self.constants.append(source);
    }

    pub fn finish(mut self) -> Result<(Content, Demands), Diagnostics> {
        self.faults.into_result()?;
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
        Ok((self.content, self.demands))
    }
}
