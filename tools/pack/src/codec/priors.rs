//! Starting states for the tile model, fitted to one game's art, so that small sets need not learn from nothing.

use std::cmp::Reverse;

use super::coder::{BIT, logarithm};
use super::ranked::{Coder, Context, EVEN, Pricer};
use super::tiles::{CONTEXTS, Contexts, Search, fresh_contexts};

/// A context has a byte for each rank but the last, whose colour is the one that is left.
const STORED_RANKS: usize = 3;
pub(super) const SIZE: usize = STORED_RANKS * CONTEXTS;
const SHARE_BITS: u8 = 0x7C;
/// The byte of each colour. The engine wants the high bit in two places.
const COLOURS: [u8; 4] = [0x00, 0x01, 0x82, 0x83];
/// In one set, a context has forgotten where it started after about this many pixels.
const PIXELS_REMEMBERED: u32 = 48;

type Counts = [[u32; 4]; CONTEXTS];

/// Counts the first colours in each context.
struct Counter(Pricer, Counts);

impl Coder for Counter {
    fn range(&self) -> u32 {
        self.0.range()
    }

    fn split(&mut self, refusal: u32, accept: bool) -> bool {
        self.0.split(refusal, accept)
    }

    fn note(&mut self, context: usize, colour: u8) {
        let counts = &mut self.1[context];
        counts[usize::from(colour)] += u32::from(counts.iter().sum::<u32>() < PIXELS_REMEMBERED);
    }
}

/// The table with which these sets of tiles cost least.
pub(super) fn fit(sets: &[&[u8]]) -> Vec<u8> {
    let (mut totals, contexts): (Counts, _) = ([[0; 4]; CONTEXTS], fresh_contexts());
    for search in sets.iter().map(|bytes| Search::new(bytes)) {
        let mut counter = Counter(Pricer::at_start(), [[0; 4]; CONTEXTS]);
        search.code(&mut counter, &search.first_draft(&contexts), &contexts);
        let pairs = totals.as_flattened_mut().iter_mut().zip(counter.1.as_flattened());
        pairs.for_each(|(total, count)| *total += count);
    }
    totals.into_iter().flat_map(ranks).collect()
}

fn ranks(counts: [u32; 4]) -> [u8; STORED_RANKS] {
    // Half a pixel more of each colour keeps a rare context near even odds.
    let mut ranked: [_; 4] = std::array::from_fn(|colour| (2 * counts[colour] + 1, COLOURS[colour]));
    ranked.sort_by_key(|&(weight, _)| Reverse(weight));
    std::array::from_fn(|rank| {
        let total: u32 = ranked[rank..].iter().map(|(weight, _)| weight).sum();
        let (weight, colour) = ranked[rank];
        // A share is about what accepting costs, with a whole bit at even odds.
        let cost = logarithm(255) - logarithm((255 * u64::from(weight) / u64::from(total)) as u32);
        (cost * u32::from(EVEN) / BIT + 2).clamp(4, SHARE_BITS.into()) as u8 & SHARE_BITS | colour
    })
}

/// Whether [`fit`] could have given these bytes.
pub(super) fn is_valid(table: &[u8]) -> bool {
    let is_ranked = |Context { shares, mut symbols }: Context| {
        symbols.sort_unstable();
        symbols == [0, 1, 2, 3] && !shares[..STORED_RANKS].contains(&0)
    };
    table.len() == SIZE && contexts(table).into_iter().all(is_ranked)
}

pub(super) fn contexts(table: &[u8]) -> Contexts {
    std::array::from_fn(|context| {
        let [first, second, third] = table.as_chunks::<STORED_RANKS>().0[context];
        Context {
            shares: [first, second, third, 0].map(|byte| byte & SHARE_BITS),
            symbols: [first, second, third, first ^ second ^ third].map(|byte| byte & 3),
        }
    })
}
