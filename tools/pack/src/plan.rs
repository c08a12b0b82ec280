//! From a game's assets to the bytes of its banks.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::limits::MOST_ASSETS;
use cartwright_interface::mapper::{LARGEST_MAPPED_ASSET, MAPPER_BANK_SIZE};

use crate::codec::decoder_size;
use crate::layout::{self, Piece, ROM_END};
use crate::mapped::{self, STREAM_BYTES_IN_A_BANK};
use crate::packed::{check_count, piece};
use crate::packing::Packing;
use crate::{Addressing, Asset, Codec, Engine, Format, Kind, LoadGroup, MapperRoom, Packed, resident};

/// Remembers packed streams between builds. An entry that is damaged, or is another key's, is not used.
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
    /// Counted from the start of the ROM. Meaningful only if the plan [fits](Plan::fits).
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
    /// Counted from the start of the ROM. Meaningful only if the plan [fits](Plan::fits).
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
    pub(crate) shared_address: Option<usize>,
    /// Of the part of the directory that ends `ROM0`.
    pub(crate) fixed_size: usize,
    #[doc(hidden)]
    pub format: Format,
}

impl Plan {
    /// `chosen` indexes each asset's ways. A ROM of 32 KB ignores `room`.
    pub(crate) fn new(
        packed: &Packed,
        chosen: &[usize],
        cycles: impl Fn(&Asset, &Packing) -> u64,
        room: &MapperRoom,
    ) -> Result<Self, Diagnostic> {
        let Packed { assets, groups, priors, bank_size, engine, .. } = packed;
        let packings: Vec<_> = packed.ways.iter().zip(chosen).map(|(ways, &way)| &ways[way]).collect();
        let (directory, shared) = (packed.directory(), priors.as_deref());
        let residents: Vec<_> =
            (0..assets.len()).filter(|&id| packings[id].codec == Codec::Resident).collect();
        let list_size =
            packed.codecs().contains(&Codec::Resident).then(|| resident::list_size(residents.len()));
        let others = shared.map(<[u8]>::len).into_iter().chain(list_size).chain(directory.page_sizes());
        let pieces: Vec<_> = (assets.iter().zip(&packings).map(|(asset, way)| {
            if way.codec == Codec::Stored {
                piece(asset, way.stream.len())
            } else {
                Piece { record_size: 1, ..piece(asset, way.stream.len()) }
            }
        }))
        .chain(others.map(|length| Piece { name: "directory", length, record_size: 1 }))
        .collect();
        let fixed_size = directory.fixed_size();
        // A flat plan that does not fit starts before the ROM does, so it is laid out as if the ROM were longer.
        let (offsets, fixed_end) = if directory.is_banked {
            (mapped::place(&pieces, fixed_size, *bank_size, room)?, MAPPER_BANK_SIZE)
        } else {
            let depths = layout::place(&pieces, fixed_size, *bank_size);
            let end = depths.iter().copied().fold(ROM_END, usize::max);
            (depths.iter().map(|depth| end - depth).collect(), end)
        };
        let overhang = fixed_end.saturating_sub(ROM_END);
        let addresses: Vec<_> = offsets.iter().map(|offset| offset.saturating_sub(overhang)).collect();

        let in_ram =
            resident::addresses(&engine.free_ram, residents.iter().map(|&id| assets[id].bytes.len()));
        let list = list_size
            .map(|_| resident::list(in_ram.iter().zip(&residents).map(|(&ram, &id)| (ram, addresses[id]))));
        let mut entries = addresses.clone();
        residents.iter().zip(in_ram).for_each(|(&id, address)| entries[id] = address);
        let (fixed, pages) = directory.encode(&entries);
        let mut streams: Vec<_> = packings.iter().map(|packing| Cow::from(&packing.stream)).collect();
        packed.links.resolve(&mut streams, &addresses);
        let streams = streams.iter().map(|stream| &**stream).chain(shared).chain(list.as_deref());
        let runs = offsets.iter().copied().zip(streams.chain(pages.iter().map(Vec::as_slice)));
        let runs = runs.chain([(fixed_end - fixed_size, &*fixed)]);
        let mut banks = match directory.is_banked {
            true => mapped_banks(runs, *bank_size),
            false => cut_into_banks(&runs.collect::<Vec<_>>(), fixed_end, fixed_end, *bank_size),
        };
        banks.iter_mut().for_each(|bank| bank.address = bank.address.saturating_sub(overhang));

        let placed = |((asset, packing), &address): ((&Asset, &&Packing), &usize)| Placed {
            name: asset.name.clone(),
            constant: asset.constant(),
            kind: asset.kind,
            codec: packing.codec,
            address,
            raw_size: asset.bytes.len(),
            packed_size: packing.stream.len(),
            cycles: cycles(asset, packing),
            unit_bits: Vec::new(),
        };
        let placed: Vec<_> = assets.iter().zip(&packings).zip(&addresses).map(placed).collect();
        Ok(Self {
            load_cycles: (groups.iter())
                .map(|group| group.assets.iter().map(|&id| placed[id].cycles).sum())
                .collect(),
            assets: placed,
            banks,
            decoder_size: decoder_size(packed.codecs(), engine.format),
            codecs: packed.codecs().clone(),
            directory_size: directory.size(),
            shared_size: shared.map_or(0, <[u8]>::len) + list_size.unwrap_or(0),
            shared_address: shared.map(|_| addresses[assets.len()]),
            fixed_size,
            format: engine.format,
        })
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
    check_count(assets, MOST_ASSETS)?;
    if let Some(second) = assets.iter().filter(|asset| asset.kind == Kind::Lines).nth(1) {
        let error = Diagnostic::error(format!("`{}` is a second set of text lines", second.name));
        return Err(error.help("put all of a game's lines in one asset").into());
    }
    Ok(detailed_plan(&Packed::new(assets.to_vec(), groups, options, Addressing::Flat, &Engine::default())?))
}

/// The smallest plan for a ROM of 32 KB, with the bits of each tile and cell.
pub(crate) fn detailed_plan(packed: &Packed) -> Plan {
    let mut plan = packed.smallest(&MapperRoom::default()).expect("only a mapper's banks can refuse a piece");
    plan.assets.iter_mut().enumerate().for_each(|(id, placed)| placed.unit_bits = packed.unit_bits(id));
    plan
}

/// Bytes, and their offset in the ROM.
type Run<'a> = (usize, &'a [u8]);

/// The banks that hold runs which end by `end`, highest first. Their edges are counted down from `top`.
fn cut_into_banks(runs: &[Run], end: usize, top: usize, bank_size: usize) -> Vec<Bank> {
    let start = runs.iter().map(|&(offset, _)| offset).min().unwrap_or(end);
    let (mut image, mut is_slack) = (vec![0; end - start], vec![1_u8; end - start]);
    for &(offset, bytes) in runs {
        image[offset - start..][..bytes.len()].copy_from_slice(bytes);
        is_slack[offset - start..][..bytes.len()].fill(0);
    }
    let (mut banks, mut high) = (Vec::new(), end);
    while high > start {
        let low = high.saturating_sub(bank_size - (top - high) % bank_size).max(start);
        let within = low - start..high - start;
        let slack = is_slack[within.clone()].iter().map(|&byte| usize::from(byte)).sum();
        banks.push(Bank { address: low, bytes: image[within].to_vec(), slack });
        high = low;
    }
    banks
}

fn mapped_banks<'a>(runs: impl Iterator<Item = Run<'a>>, bank_size: usize) -> Vec<Bank> {
    // By the mapper's bank, and by whether they lie at its start, as the parts of a long stream do.
    let mut groups = BTreeMap::<(usize, bool), Vec<Run>>::new();
    for (offset, bytes) in runs {
        let (first, is_long) = (offset / MAPPER_BANK_SIZE, bytes.len() > LARGEST_MAPPED_ASSET);
        for (part, bytes) in bytes.chunks(STREAM_BYTES_IN_A_BANK).enumerate() {
            groups
                .entry((first + part, is_long))
                .or_default()
                .push((offset + part * MAPPER_BANK_SIZE, bytes));
        }
    }
    let cut = |(&(bank, _), runs): (&(usize, bool), &Vec<Run>)| {
        let end = runs.iter().map(|(offset, bytes)| offset + bytes.len()).max().unwrap_or_default();
        cut_into_banks(runs, end, (bank + 1) * MAPPER_BANK_SIZE, bank_size)
    };
    groups.iter().flat_map(cut).collect()
}
