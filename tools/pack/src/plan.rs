//! From a game's assets to the bytes of its banks.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics};

use crate::asset::TILE_BYTES;
use crate::choose::{Choice, Packing, choose};
use crate::codec::decoder_size;
use crate::layout::{self, Piece, ROM_END};
use crate::{Asset, Codec, Kind, LoadGroup};

/// An id is one byte, and the packer keeps one for itself.
const MOST_ASSETS: usize = 255;
pub(crate) const DIRECTORY_ENTRY: usize = 2;

/// Remembers packed streams between builds. What it returns is decoded and compared before it is used.
pub trait Cache: Sync {
    /// A key holds all the input of one encoding, so it is long: hash it.
    fn get(&self, key: &[u8]) -> Option<Vec<u8>>;
    fn put(&self, key: &[u8], value: &[u8]);
}

#[derive(Clone)]
pub struct Options<'a> {
    pub bank_size: usize,
    /// Links exactly these decoders, used or not, so that new data cannot change the code.
    pub pinned: Option<BTreeSet<Codec>>,
    pub cache: Option<&'a dyn Cache>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { bank_size: 1024, pinned: None, cache: None }
    }
}

/// What became of one asset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placed {
    pub name: String,
    pub constant: String,
    pub kind: Kind,
    pub codec: Codec,
    /// Meaningful only if the plan [fits](Plan::fits).
    pub address: usize,
    pub raw_size: usize,
    pub packed_size: usize,
    /// M-cycles that `Asset_Unpack` takes, without interrupts.
    pub cycles: u64,
    /// The bits spent on each tile or cell. Empty for other kinds.
    pub unit_bits: Vec<f32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bank {
    /// Meaningful only if the plan [fits](Plan::fits).
    pub address: usize,
    pub bytes: Vec<u8>,
    /// Bytes skipped so that no record straddles two banks.
    pub slack: usize,
}

/// `size() == directory_size + shared_size + slack() +` the assets' packed sizes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// In the order given: an asset's index is its id.
    pub assets: Vec<Placed>,
    /// Bank 0 ends the ROM and holds the directory. The last bank is the lowest, and is not padded.
    pub banks: Vec<Bank>,
    /// The decoders to link.
    pub codecs: BTreeSet<Codec>,
    /// Their bytes of code, with `Asset_Find` and the reader of lines. These are not in the banks.
    pub decoder_size: usize,
    /// M-cycles for each load group, in the order given.
    pub load_cycles: Vec<u64>,
    pub directory_size: usize,
    /// Tables that several assets' streams rely on.
    pub shared_size: usize,
}

impl Plan {
    pub(crate) fn new(assets: &[Asset], groups: &[LoadGroup], choice: Choice, bank_size: usize) -> Self {
        let Choice { packings, codecs, priors } = choice;
        let mut streams: Vec<&[u8]> = packings.iter().map(|packing| &*packing.stream).collect();
        let mut pieces: Vec<_> =
            assets.iter().zip(&streams).map(|(asset, bytes)| piece(asset, bytes.len())).collect();
        if let Some(priors) = &priors {
            streams.push(priors.bytes());
            pieces.push(Piece { name: "priors", length: priors.bytes().len(), record_size: 1 });
        }
        let directory_size = DIRECTORY_ENTRY * pieces.len();
        let depths = layout::place(&pieces, directory_size, bank_size);
        let placed = |((asset, packing), depth): ((&Asset, &Packing), &usize)| Placed {
            name: asset.name.clone(),
            constant: asset.constant(),
            kind: asset.kind,
            codec: packing.codec,
            address: ROM_END.saturating_sub(*depth),
            raw_size: asset.bytes.len(),
            packed_size: packing.stream.len(),
            cycles: packing.decoded.cycles,
            unit_bits: match asset.kind {
                Kind::Tiles => {
                    packing.decoded.byte_bits.chunks(TILE_BYTES).map(|bits| bits.iter().sum()).collect()
                }
                Kind::Map { .. } => packing.decoded.byte_bits.clone(),
                _ => Vec::new(),
            },
        };
        let load_cycles =
            |group: &LoadGroup| group.assets.iter().map(|&id| packings[id].decoded.cycles).sum();
        Self {
            assets: assets.iter().zip(&packings).zip(&depths).map(placed).collect(),
            banks: fill_banks(&streams, &depths, bank_size),
            decoder_size: decoder_size(&codecs),
            codecs,
            load_cycles: groups.iter().map(load_cycles).collect(),
            directory_size,
            shared_size: priors.as_ref().map_or(0, |priors| priors.bytes().len()),
        }
    }

    /// All the bytes of all banks.
    pub fn size(&self) -> usize {
        self.banks.iter().map(|bank| bank.bytes.len()).sum()
    }

    pub fn slack(&self) -> usize {
        self.banks.iter().map(|bank| bank.slack).sum()
    }

    /// Whether the banks leave the cartridge header alone. A plan that does not fit still has all its sizes, for
    /// saying by how much. The code needs room as well.
    pub fn fits(&self) -> bool {
        const HEADER_END: usize = 0x150;
        self.size() <= ROM_END - HEADER_END
    }
}

/// Packs and places a game's assets, for the smallest ROM that loads each group within its limit.
pub fn plan(assets: &[Asset], groups: &[LoadGroup], options: &Options) -> Result<Plan, Diagnostics> {
    check(assets, groups, options.bank_size)?;
    Ok(Plan::new(assets, groups, choose(assets, groups, options)?, options.bank_size))
}

fn piece(asset: &Asset, length: usize) -> Piece<'_> {
    let record_size = if let Kind::Records { size } = asset.kind { size } else { 1 };
    Piece { name: &asset.name, length, record_size }
}

fn fill_banks(streams: &[&[u8]], depths: &[usize], bank_size: usize) -> Vec<Bank> {
    let size = depths.iter().copied().max().unwrap_or(0);
    let mut image = vec![None; size];
    let mut write = |depth: usize, bytes: &[u8]| {
        image[size - depth..].iter_mut().zip(bytes).for_each(|(slot, &byte)| *slot = Some(byte));
    };
    for (id, (stream, &depth)) in streams.iter().zip(depths).enumerate() {
        write(depth, stream);
        write(DIRECTORY_ENTRY * (id + 1), &(ROM_END.saturating_sub(depth) as u16).to_le_bytes());
    }
    let bank = |(number, slots): (usize, &[Option<u8>])| Bank {
        address: ROM_END.saturating_sub(number * bank_size + slots.len()),
        bytes: slots.iter().map(|slot| slot.unwrap_or(0)).collect(),
        slack: slots.iter().filter(|slot| slot.is_none()).count(),
    };
    image.rchunks(bank_size).enumerate().map(bank).collect()
}

fn check(assets: &[Asset], groups: &[LoadGroup], bank_size: usize) -> Result<(), Diagnostics> {
    if !(16..=ROM_END).contains(&bank_size) {
        let error = Diagnostic::error(format!("a bank cannot have {bank_size} bytes"));
        return Err(error.help(format!("set `bank_size` between 16 and {ROM_END}")).into());
    }
    if assets.len() > MOST_ASSETS {
        let count = assets.len();
        let error =
            Diagnostic::error(format!("there are {count} assets, but the directory holds {MOST_ASSETS}"));
        return Err(error.help("merge small sprite sheets, maps or tables").into());
    }
    let mut found = Diagnostics::new();
    let mut constants = BTreeMap::new();
    for asset in assets {
        found.absorb(asset.check().and_then(|()| piece(asset, asset.bytes.len()).check(bank_size)));
        if let Some(other) = constants.insert(asset.constant(), &asset.name) {
            let message =
                format!("`{other}` and `{}` would both be called `{}`", asset.name, asset.constant());
            found.push(Diagnostic::error(message).help("rename one of them"));
        }
    }
    if let Some(second) = assets.iter().filter(|asset| asset.kind == Kind::Lines).nth(1) {
        let error = Diagnostic::error(format!("`{}` is a second set of text lines", second.name));
        found.push(error.help("put all of a game's lines in one asset"));
    }
    for group in groups.iter().filter(|group| group.assets.iter().any(|&id| id >= assets.len())) {
        found.push(Diagnostic::error(format!("`{}` loads an asset that is not in the list", group.name)));
    }
    found.into_result().map(drop)
}
