//! Where every byte of the ROM and of the console's memory goes.

mod banks;
mod heat_map;
mod measure;
mod overflow;
mod savings;
mod svg;
mod text;
mod treemap;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cartwright_base::Files;
use cartwright_cache::Digest;
use serde::{Deserialize, Serialize};

pub(crate) use heat_map::HeatMap;
pub(crate) use measure::measure;
pub(crate) use overflow::{bank_0_overflow, ram_overflows, too_large};
pub(crate) use savings::savings;

use crate::manifest::RomSize;

/// The version of the JSON form.
const VERSION: u32 = 1;

/// The bytes of `items` add up to `used`, and `used + free` is the size of the ROM.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Budget {
    version: u32,
    pub used: usize,
    pub free: usize,
    #[serde(default)]
    size: RomSize,
    /// The free bytes that are spent on loading faster, until the game needs them.
    #[serde(default)]
    pub borrowed: usize,
    pub bank_size: usize,
    /// Bytes skipped so that no record straddles two banks.
    pub bank_slack: usize,
    /// The number of distinct screens in the maps.
    pub screens: usize,
    /// By kind, then largest first.
    pub items: Vec<Item>,
    /// These two, and `mapper_banks`, tell of the ROM as it is, borrowed bytes included.
    pub banks: Vec<Bank>,
    pub loads: Vec<Load>,
    /// Empty for a ROM of 32 KB.
    #[serde(default)]
    pub mapper_banks: Vec<MapperBank>,
    pub wram: Memory,
    pub hram: Memory,
    pub sram: Memory,
    /// The tiles that are in VRAM at once, in bytes, for each area.
    pub vram: Vec<Part>,
    #[serde(default)]
    pub(crate) has_second_vram_bank: bool,
    /// The sections of ROM that nothing uses.
    pub dropped: Vec<Part>,
    pub dropped_ram: Vec<Part>,
    /// The assets that nothing refers to.
    pub left_out: Vec<String>,
    /// Against the last build in which any item had another size. The largest growth is first.
    pub changes: Vec<Change>,
    /// Of the files that share an item with others, for telling which of them made it grow.
    fingerprints: BTreeMap<String, String>,
    /// Whether `changes` came with this very build.
    #[serde(skip)]
    changes_are_new: bool,
}

/// A module of code, an asset, or the banks' own bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    pub name: String,
    pub bytes: usize,
    pub kind: ItemKind,
    /// The files that it is made from.
    pub sources: Vec<String>,
    /// An asset's size before packing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raw: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub codec: Option<String>,
    /// How an asset is held instead, if it has borrowed bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faster: Option<Faster>,
    /// A module's sections, largest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Faster {
    pub codec: String,
    pub bytes: usize,
}

/// 16 KB of a larger cartridge. Its index is its number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapperBank {
    pub code: usize,
    pub data: usize,
    pub free: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ItemKind {
    Engine,
    /// The project's own assembly.
    Game,
    Tiles,
    Maps,
    Records,
    Text,
    /// Scripts, songs and other runs of bytes.
    Data,
    /// The directory, tables that assets share, and slack.
    Banks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    pub name: String,
    pub bytes: usize,
}

/// Bank 0 ends the ROM, and the others run down from it. With a mapper, they run down from the end of each of its banks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bank {
    pub address: usize,
    pub bytes: usize,
    pub slack: usize,
    /// The assets that lie in it, with as many of their bytes as do.
    pub items: Vec<Part>,
}

/// The time that unpacking takes, as on entering an area.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Load {
    pub name: String,
    pub frames: u64,
    pub limit: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Memory {
    pub used: usize,
    pub size: usize,
    /// By module, largest first.
    pub items: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    pub name: String,
    /// Those of the item's files that were edited, or all of them if none was.
    pub sources: Vec<String>,
    /// Negative for an item that shrank.
    pub growth: isize,
}

impl Budget {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain data can be serialised") + "\n"
    }

    /// `None` for a file that is damaged or of another version.
    pub(crate) fn from_json(json: &[u8]) -> Option<Self> {
        let sound = |budget: &Self| {
            budget.version == VERSION
                && budget.items.iter().all(|item| item.bytes <= RomSize::LARGEST.bytes())
        };
        serde_json::from_slice(json).ok().filter(sound)
    }

    /// The bytes by which the game is too large.
    pub(crate) fn excess(&self) -> Option<usize> {
        let beyond =
            self.mapper_banks.iter().skip(self.size.mapper_banks()).map(|bank| bank.code + bank.data);
        [self.used.saturating_sub(self.size.bytes()), beyond.sum()].into_iter().find(|&excess| excess > 0)
    }

    pub(crate) fn rom_size(&self) -> RomSize {
        self.size
    }

    pub(crate) fn compare_with(&mut self, previous: Option<&Self>, files: &dyn Files) {
        let shared = self.items.iter().filter(|item| item.sources.len() > 1).flat_map(|item| &item.sources);
        let fingerprint = |path: &String| {
            Some((path.clone(), Digest::of_bytes(files.read(Path::new(path)).ok()?.bytes()).to_string()))
        };
        self.fingerprints = shared.collect::<BTreeSet<_>>().into_iter().filter_map(fingerprint).collect();

        let Some(previous) = previous else { return };
        let mut changes = BTreeMap::new();
        for (budget, sign) in [(&*self, 1), (previous, -1)] {
            for Item { name, sources, bytes, .. } in &budget.items {
                let unchanged = || Change { name: name.clone(), sources: sources.clone(), growth: 0 };
                changes.entry(name).or_insert_with(unchanged).growth += sign * *bytes as isize;
            }
        }
        let mut changes: Vec<_> = changes.into_values().filter(|change| change.growth != 0).collect();
        let edited = |path: &String| self.fingerprints.get(path) != previous.fingerprints.get(path);
        for change in changes.iter_mut().filter(|change| change.sources.iter().any(edited)) {
            change.sources.retain(edited);
        }
        changes.sort_by_key(|change| -change.growth);
        self.changes_are_new = !changes.is_empty();
        self.changes = if self.changes_are_new { changes } else { previous.changes.clone() };
    }

    /// The items of each kind that the game has.
    fn groups(&self) -> impl Iterator<Item = (ItemKind, &[Item])> {
        self.items.chunk_by(|a, b| a.kind == b.kind).map(|items| (items[0].kind, items))
    }
}

impl ItemKind {
    fn label(self) -> &'static str {
        match self {
            Self::Engine => "engine",
            Self::Game => "game code",
            Self::Tiles => "tiles",
            Self::Maps => "maps",
            Self::Records => "records",
            Self::Text => "text",
            Self::Data => "other data",
            Self::Banks => "bank overhead",
        }
    }
}

fn total(items: &[Item]) -> usize {
    items.iter().map(|item| item.bytes).sum()
}
