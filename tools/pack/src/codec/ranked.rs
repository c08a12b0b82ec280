//! The arithmetic coder under the tile codec. A context ranks its symbols, and offers them in turn.
//!
//! It learns only when the interval has to be widened, so that the likeliest symbol usually costs one addition.

use super::Corrupt;
use super::coder::{BIT, Encoder, NARROWEST, logarithm};

/// The share of a context that has seen nothing: nearly even odds.
pub(super) const FRESH: u8 = 112;
const SURPRISE: u8 = 20;
/// A share stays below this, which is even odds.
pub(super) const EVEN: u8 = 128;
const WIDEST: u32 = 255;

/// The interval that is still open.
pub(super) trait Coder {
    fn range(&self) -> u32;

    /// Keeps the lowest `refusal` values of the interval, or the rest, and widens it. A decoder ignores `accept`, and
    /// returns what it reads.
    fn split(&mut self, refusal: u32, accept: bool) -> bool;

    /// Whether the stream lies in the lowest `values` of the interval, which only a decoder knows.
    fn is_below(&self, _values: u32) -> bool {
        false
    }

    /// Notes M-cycles that the engine's decoder takes here.
    fn spend(&mut self, _cycles: u64) {}

    /// Notes a pixel's colour, for fitting priors.
    fn note(&mut self, _context: usize, _colour: u8) {}
}

#[derive(Clone, Copy)]
pub(super) struct Context {
    /// For each rank, how much of the interval stands for refusing its symbol. The last rank has 0.
    pub shares: [u8; 4],
    pub symbols: [u8; 4],
}

impl Context {
    pub const NO_OR_YES: Self = Self { shares: [FRESH, 0, 0, 0], symbols: [0, 1, 0, 0] };

    /// Codes a symbol. A decoder ignores `actual`, and returns what it reads.
    pub fn code(&mut self, coder: &mut impl Coder, actual: u8) -> u8 {
        let rank = self.offer(coder, 0, actual);
        self.symbols[rank]
    }

    /// Gives the rank at which the symbol now is.
    fn offer(&mut self, coder: &mut impl Coder, rank: usize, actual: u8) -> usize {
        let (share, range) = (self.shares[rank], coder.range());
        let plain = u32::from(share);
        // What would take the interval below its narrowest counts half, which stands in for a multiplication.
        let overshoot = (plain + NARROWEST).checked_sub(range + 1);
        let refusal = overshoot.map_or(plain, |overshoot| plain - overshoot.div_ceil(2));
        let looks_refused = coder.is_below(plain);
        if coder.split(refusal, share == 0 || self.symbols[rank] == actual) {
            if overshoot.is_some() {
                self.shares[rank] = ((share / 2 + share) / 2) | 1;
            }
            coder.spend(overshoot.map_or(15, |_| if looks_refused { 39 } else { 33 }));
            return rank;
        }
        let is_overturned = share + SURPRISE >= EVEN;
        let cycles = overshoot.map_or(36, |_| 42) + if rank == 1 { 12 } else { 7 };
        coder.spend(cycles + if is_overturned { 38 } else { 4 });
        let found = self.offer(coder, rank + 1, actual);
        if is_overturned {
            self.symbols.swap(rank, found);
            return rank;
        }
        self.shares[rank] += SURPRISE;
        found
    }
}

/// How many doublings make a range wide enough.
fn doublings(range: u32) -> u32 {
    NARROWEST.ilog2() - range.ilog2()
}

/// Counts the bits that a stream would take.
#[derive(Clone, Copy)]
pub(super) struct Pricer {
    range: u32,
    bits: u32,
    cycles: u64,
}

impl Pricer {
    pub fn at_start() -> Self {
        Self { range: WIDEST, bits: 0, cycles: 0 }
    }

    /// In [`BIT`]s, with the part of a bit that the open interval has used.
    pub fn price(&self) -> u32 {
        BIT * self.bits + logarithm(WIDEST) - logarithm(self.range)
    }

    /// The same with a charge for the decoder's time, since a slow set of tiles may have to take the fast codec.
    pub fn price_with_time(&self) -> u32 {
        const CYCLES_WORTH_A_BIT: u64 = 384;
        self.price() + (self.cycles * u64::from(BIT) / CYCLES_WORTH_A_BIT) as u32
    }
}

impl Coder for Pricer {
    fn range(&self) -> u32 {
        self.range
    }

    fn split(&mut self, refusal: u32, accept: bool) -> bool {
        let kept = if accept { self.range - refusal } else { refusal };
        self.bits += doublings(kept);
        self.range = kept << doublings(kept);
        accept
    }

    fn spend(&mut self, cycles: u64) {
        self.cycles += cycles;
    }
}

/// The interval starts as the values from 1 to 255 of the first byte.
pub(super) fn encoder() -> Encoder {
    Encoder { low: vec![0, 0, 0, 0, 0, 0, 0, 1], range: WIDEST }
}

impl Coder for Encoder {
    fn range(&self) -> u32 {
        self.range
    }

    fn split(&mut self, refusal: u32, accept: bool) -> bool {
        if accept {
            self.raise(refusal);
        }
        self.range = if accept { self.range - refusal } else { refusal };
        self.widen();
        accept
    }
}

pub(super) struct Decoder<'a> {
    stream: &'a [u8],
    bits_read: usize,
    offset: u32,
    interval: Pricer,
    price_taken: u32,
    pub cycles: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(stream: &'a [u8]) -> Result<Self, Corrupt> {
        let offset =
            stream.first().ok_or(Corrupt::CutShort)?.checked_sub(1).ok_or(Corrupt::BadHeader)?.into();
        Ok(Self { stream, bits_read: 8, offset, interval: Pricer::at_start(), price_taken: 0, cycles: 0 })
    }

    /// The bits spent since the last call, unless the stream has run out.
    pub fn take_bits(&mut self) -> Result<f32, Corrupt> {
        if self.bits_read / 8 > self.stream.len() {
            return Err(Corrupt::CutShort);
        }
        let earlier = std::mem::replace(&mut self.price_taken, self.interval.price());
        Ok((self.price_taken - earlier) as f32 / BIT as f32)
    }
}

impl Coder for Decoder<'_> {
    fn range(&self) -> u32 {
        self.interval.range
    }

    fn split(&mut self, refusal: u32, _: bool) -> bool {
        let (accept, bits) = (!self.is_below(refusal), self.interval.bits);
        if accept {
            self.offset -= refusal;
        }
        self.interval.split(refusal, accept);
        for _ in bits..self.interval.bits {
            let byte = self.stream.get(self.bits_read / 8).copied().unwrap_or(0);
            self.offset = self.offset << 1 | u32::from(byte >> (7 - self.bits_read % 8) & 1);
            self.cycles += if self.bits_read.is_multiple_of(8) { 44 } else { 13 };
            self.bits_read += 1;
        }
        accept
    }

    fn is_below(&self, values: u32) -> bool {
        self.offset < values
    }

    fn spend(&mut self, cycles: u64) {
        self.cycles += cycles;
    }
}
