//! Choosing a codec for each asset: the smallest ROM, decoders counted, that loads in time.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use cartwright_base::Diagnostic;
use rayon::prelude::*;

use crate::codec::{Decoded, Priors, decoder_size};
use crate::plan::DIRECTORY_ENTRY;
use crate::{Asset, CYCLES_PER_FRAME, Cache, Codec, FORMAT_VERSION, Kind, LoadGroup, Options};

/// One way to hold an asset, known to decode to exactly its bytes.
#[derive(Clone)]
pub(crate) struct Packing {
    pub codec: Codec,
    pub stream: Vec<u8>,
    pub decoded: Decoded,
}

pub(crate) struct Choice {
    pub packings: Vec<Packing>,
    pub codecs: BTreeSet<Codec>,
    pub priors: Option<Priors>,
}

/// Gives what the cache holds for some input if `accept` takes it, and otherwise makes and keeps it.
fn cached<T>(
    cache: Option<&dyn Cache>,
    job: &str,
    inputs: &[&[u8]],
    make: impl FnOnce() -> Option<Vec<u8>>,
    accept: impl Fn(Vec<u8>) -> Option<T>,
) -> Option<T> {
    let Some(cache) = cache else { return accept(make()?) };
    let lengths: Vec<_> = inputs.iter().map(|input| input.len()).collect();
    let version = env!("CARGO_PKG_VERSION");
    let key =
        [format!("{version} {FORMAT_VERSION} {job} {lengths:?}").into_bytes(), inputs.concat()].concat();
    // Damaged priors would still give a working ROM, but not the one that a cold build gives.
    let seal = |value: &[u8]| BuildHasherDefault::<DefaultHasher>::new().hash_one(value).to_le_bytes();
    let remembered = cache.get(&key).and_then(|entry| {
        let (value, found) = entry.split_last_chunk()?;
        (*found == seal(value)).then(|| accept(value.to_vec()))?
    });
    remembered.or_else(|| accept(make().inspect(|made| cache.put(&key, &[made, &seal(made)[..]].concat()))?))
}

pub(crate) fn pack(
    asset: &Asset,
    codec: Codec,
    priors: Option<&Priors>,
    cache: Option<&dyn Cache>,
) -> Option<Packing> {
    let priors = priors.filter(|_| codec == Codec::PrimedTiles);
    let accept = |stream: Vec<u8>| {
        let decoded = codec.decode(asset.kind, &stream, priors).ok()?;
        (decoded.bytes == asset.bytes).then_some(Packing { codec, stream, decoded })
    };
    let inputs = [&*asset.bytes, priors.map_or(&[][..], Priors::bytes)];
    let make = || codec.encode(asset.kind, &asset.bytes, priors);
    cached(
        cache.filter(|_| codec != Codec::Stored),
        &format!("{codec} {:?}", asset.kind),
        &inputs,
        make,
        accept,
    )
}

fn fit_priors(assets: &[Asset], cache: Option<&dyn Cache>) -> Option<Priors> {
    let sets: Vec<_> =
        assets.iter().filter(|asset| asset.kind == Kind::Tiles).map(|asset| &*asset.bytes).collect();
    cached(
        cache,
        "priors",
        &sets,
        || Some(Priors::fit(&sets).bytes().to_vec()),
        |bytes| Priors::from_bytes(&bytes),
    )
}

/// Every set of decoders that the engine can link, smaller sets first.
fn linkable_sets() -> Vec<BTreeSet<Codec>> {
    let alternatives =
        [&[Codec::Fast][..], &[Codec::Tiles, Codec::PrimedTiles], &[Codec::Map], &[Codec::Text]];
    alternatives.iter().fold(vec![BTreeSet::from([Codec::Stored])], |sets, codecs| {
        let with = |codec| sets.iter().map(move |set| set | &BTreeSet::from([codec]));
        sets.iter().cloned().chain(codecs.iter().copied().flat_map(with)).collect()
    })
}

pub(crate) fn choose(
    assets: &[Asset],
    groups: &[LoadGroup],
    options: &Options,
) -> Result<Choice, Diagnostic> {
    let sets = match options.pinned.clone() {
        Some(mut pinned) => {
            pinned.insert(Codec::Stored);
            if pinned.contains(&Codec::PrimedTiles) {
                pinned.remove(&Codec::Tiles);
            }
            vec![pinned]
        }
        None => linkable_sets(),
    };
    let wanted = |codec: &Codec| sets.iter().any(|set| set.contains(codec));
    let priors = wanted(&Codec::PrimedTiles).then(|| fit_priors(assets, options.cache)).flatten();
    let ways_to_pack = |asset: &Asset| -> Vec<Packing> {
        let codecs = Codec::suiting(asset.kind).iter().copied().filter(wanted);
        codecs.filter_map(|codec| pack(asset, codec, priors.as_ref(), options.cache)).collect()
    };
    let ways: Vec<_> = assets.par_iter().map(ways_to_pack).collect();

    let mut best: Option<(usize, &BTreeSet<Codec>, Vec<&Packing>)> = None;
    let mut refusals = Vec::new();
    for codecs in &sets {
        match Selection::new(assets, groups, &ways, codecs).and_then(Selection::meet_limits) {
            Ok(chosen) => {
                let shared =
                    if codecs.contains(&Codec::PrimedTiles) { Priors::SIZE + DIRECTORY_ENTRY } else { 0 };
                let size =
                    decoder_size(codecs) + shared + chosen.iter().map(|way| way.stream.len()).sum::<usize>();
                if best.as_ref().is_none_or(|(smallest, ..)| size < *smallest) {
                    best = Some((size, codecs, chosen));
                }
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    let Some((_, codecs, chosen)) = best else {
        return Err(refusals
            .pop()
            .expect("there is at least one set of codecs, and the last is the fullest"));
    };
    let priors = priors.filter(|_| codecs.contains(&Codec::PrimedTiles));
    Ok(Choice { packings: chosen.into_iter().cloned().collect(), codecs: codecs.clone(), priors })
}

/// A packing for each asset, among those that one set of decoders reads.
struct Selection<'a> {
    groups: &'a [LoadGroup],
    allowed: Vec<Vec<&'a Packing>>,
    chosen: Vec<&'a Packing>,
}

impl<'a> Selection<'a> {
    /// Starts from the smallest packing of each asset.
    fn new(
        assets: &[Asset],
        groups: &'a [LoadGroup],
        ways: &'a [Vec<Packing>],
        codecs: &BTreeSet<Codec>,
    ) -> Result<Self, Diagnostic> {
        let allowed: Vec<Vec<_>> =
            ways.iter().map(|ways| ways.iter().filter(|way| codecs.contains(&way.codec)).collect()).collect();
        let smallest = |(ways, asset): (&Vec<&'a Packing>, &Asset)| {
            ways.iter().copied().min_by_key(|way| (way.stream.len(), way.decoded.cycles)).ok_or_else(|| {
                Diagnostic::error(format!("`{}` is too large to store as it is", asset.name))
                    .help("split it in two")
            })
        };
        let chosen = allowed.iter().zip(assets).map(smallest).collect::<Result<_, _>>()?;
        Ok(Self { groups, allowed, chosen })
    }

    /// A group's cycles, were one asset packed in another way.
    fn cycles(&self, group: &LoadGroup, change: Option<(usize, &Packing)>) -> u64 {
        let way =
            |id: usize| change.filter(|(changed, _)| *changed == id).map_or(self.chosen[id], |(_, way)| way);
        group.assets.iter().map(|&id| way(id).decoded.cycles).sum()
    }

    fn excess(&self, change: Option<(usize, &Packing)>) -> u64 {
        self.groups.iter().map(|group| self.cycles(group, change).saturating_sub(group.cycle_limit)).sum()
    }

    fn changes(&self) -> impl Iterator<Item = (usize, &'a Packing)> {
        self.allowed.iter().enumerate().flat_map(|(id, ways)| ways.iter().map(move |&way| (id, way)))
    }

    fn growth(&self, (id, way): (usize, &Packing)) -> i64 {
        way.stream.len() as i64 - self.chosen[id].stream.len() as i64
    }

    /// Buys time where it costs the fewest bytes, then sells back what turns out not to be needed.
    fn meet_limits(mut self) -> Result<Vec<&'a Packing>, Diagnostic> {
        const PRECISION: i64 = 1 << 32;
        while let excess @ 1.. = self.excess(None) {
            let offers =
                self.changes().filter(|&(id, way)| way.decoded.cycles < self.chosen[id].decoded.cycles);
            let rated = offers.filter_map(|change| {
                let gain = (excess - self.excess(Some(change))) as i64;
                Some(((self.growth(change) * PRECISION).checked_div(gain)?, change))
            });
            let (_, (id, way)) = rated.min_by_key(|(rate, _)| *rate).ok_or_else(|| self.too_slow())?;
            self.chosen[id] = way;
        }
        loop {
            let savings =
                self.changes().filter(|&change| self.growth(change) < 0 && self.excess(Some(change)) == 0);
            let Some((id, way)) = savings.min_by_key(|&change| self.growth(change)) else {
                return Ok(self.chosen);
            };
            self.chosen[id] = way;
        }
    }

    fn too_slow(&self) -> Diagnostic {
        let late = self.groups.iter().filter(|group| self.cycles(group, None) > group.cycle_limit);
        let slowest = late.map(|group| (self.cycles(group, None), &group.name, group.cycle_limit)).max();
        let (cycles, name, limit) = slowest.expect("some group is over its limit");
        let frames = cycles.div_ceil(CYCLES_PER_FRAME);
        Diagnostic::error(format!("`{name}` cannot load within its limit"))
            .note(format!(
                "the fastest codecs take {cycles} M-cycles ({frames} frames), and the limit is {limit}"
            ))
            .help(format!("set `load_frames` to {frames} or more, or load less at once"))
    }
}
