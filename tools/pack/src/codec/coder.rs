//! The adaptive binary arithmetic coder under the map codec, and under the released tile codec.
//!
//! A model is written once, against [`Coder`], and so encodes, decodes and prices alike.

use super::{Corrupt, TAG_MASK};
use crate::Format;

/// A context is one byte: bit 0 is the likelier answer, and the rest is the chance of the other, out of this.
const CERTAINTY: u8 = 156;
pub(super) const FRESH: u8 = 144;
const SURPRISE: u8 = 40;
pub(super) const NARROWEST: u32 = 128;
const WIDE: u32 = 192;

/// Prices are whole numbers, in 256ths of a bit, so that every machine makes the same choices.
pub(super) const BIT: u32 = 256;

pub(super) const PAGE: usize = 256;
/// The flags of a model are in the first page of contexts, and its numbers in the second.
pub(super) type Contexts = [u8; 2 * PAGE];

pub(super) trait Coder {
    /// Codes one answer against a context's state. A decoder ignores `answer`, and returns what it reads.
    fn code(&mut self, context: usize, state: u8, answer: bool) -> bool;

    /// Notes M-cycles that the engine's decoder takes here.
    fn spend(&mut self, _cycles: u64) {}

    fn decide(&mut self, contexts: &mut Contexts, context: usize, answer: bool) -> bool {
        let answer = self.code(context, contexts[context], answer);
        contexts[context] = learn(contexts[context], answer);
        answer
    }

    /// Codes a number high bit first, each bit in the context of those before it.
    fn number(&mut self, contexts: &mut Contexts, width: NumberWidth, number: u8) -> u8 {
        self.spend(15 + 5 * u64::from(width.0));
        let mut node = usize::from(width.root());
        for bit in (0..width.0).rev() {
            node = node << 1 | usize::from(self.decide(contexts, PAGE + node, number >> bit & 1 == 1));
        }
        node as u8
    }
}

/// How many bits a stream's numbers have: 3 to 8.
#[derive(Clone, Copy)]
pub(super) struct NumberWidth(u8);

impl NumberWidth {
    pub fn holding(largest: u8) -> Self {
        Self((largest | 4).ilog2() as u8 + 1)
    }

    pub fn from_header(first_byte: u8) -> Result<Self, Corrupt> {
        let root = first_byte & !TAG_MASK;
        if root.is_power_of_two() { Ok(Self(8 - root.ilog2() as u8)) } else { Err(Corrupt::BadHeader) }
    }

    pub fn root(self) -> u8 {
        1 << (8 - self.0)
    }
}

/// The M-cycles of `Coder_Start`.
pub(super) fn start_cycles(pages: u64) -> u64 {
    35 + 1540 * pages
}

fn is_likely(state: u8, answer: bool) -> bool {
    answer == (state & 1 == 1)
}

fn faded(state: u8) -> u8 {
    state - (state + 12) / 16 * 2
}

pub(super) fn learn(state: u8, answer: bool) -> u8 {
    match faded(state) {
        faded if is_likely(state, answer) => faded,
        faded if faded + SURPRISE < CERTAINTY + 2 => faded + SURPRISE,
        faded => (2 * u16::from(CERTAINTY) + 1 - u16::from(faded + SURPRISE)) as u8,
    }
}

/// The low part of `range` that stands for the unlikelier answer.
fn unlikely_share(state: u8, range: u32) -> u32 {
    let state = u32::from(state);
    if range < WIDE { state / 2 } else { (state / 2 + state) / 2 }
}

/// To base 2, in [`BIT`]s, of a number from 1 to 255.
pub(super) fn logarithm(number: u32) -> u32 {
    const LOGARITHMS: [u32; 256] = {
        let mut table = [0; 256];
        let mut n = 1;
        while n < 256 {
            // Eight squarings of a mantissa give eight bits of its logarithm.
            let mut logarithm = (n as u32).ilog2();
            let mut mantissa = (n as u64) << 16 >> logarithm;
            let mut digit = 0;
            while digit < BIT.ilog2() {
                mantissa = (mantissa * mantissa) >> 16;
                let doubled = (mantissa >> 17) as u32;
                logarithm = logarithm << 1 | doubled;
                mantissa >>= doubled;
                digit += 1;
            }
            table[n] = logarithm;
            n += 1;
        }
        table
    };
    LOGARITHMS[number as usize]
}

pub(super) fn price(state: u8, answer: bool) -> u32 {
    let chance = if is_likely(state, answer) { CERTAINTY - state / 2 } else { state / 2 };
    logarithm(CERTAINTY.into()) - logarithm(chance.into())
}

/// Adds up what answers would cost.
#[derive(Default)]
pub(super) struct Pricer(pub u32);

impl Coder for Pricer {
    fn code(&mut self, _: usize, state: u8, answer: bool) -> bool {
        self.0 += price(state, answer);
        answer
    }
}

pub(super) struct Encoder {
    /// The start of the open interval, as binary digits from the highest.
    pub low: Vec<u8>,
    pub range: u32,
}

impl Encoder {
    pub fn new() -> Self {
        Self { low: Vec::new(), range: 1 }
    }

    pub fn widen(&mut self) {
        while self.range < NARROWEST {
            self.range *= 2;
            self.low.push(0);
        }
    }

    pub fn raise(&mut self, mut amount: u32) {
        for digit in self.low.iter_mut().rev() {
            if amount == 0 {
                break;
            }
            amount += u32::from(*digit);
            *digit = (amount & 1) as u8;
            amount >>= 1;
        }
    }

    /// Appends the stream to its header. Digits that cannot change an answer are left off, so a decoder may read
    /// one byte of whatever follows.
    pub fn finish(mut self, mut header: Vec<u8>) -> Vec<u8> {
        let spare = self.low.len() % 8;
        let tail =
            self.low[self.low.len() - spare..].iter().fold(0, |tail, &digit| tail << 1 | u32::from(digit));
        let block = 1 << spare;
        let to_next_block = (block - tail) % block;
        if to_next_block + block <= self.range {
            self.raise(to_next_block);
            self.low.truncate(self.low.len() - spare);
        }
        let byte =
            |digits: &[u8]| digits.iter().zip((0..8).rev()).map(|(digit, bit)| digit << bit).sum::<u8>();
        header.extend(self.low.chunks(8).map(byte));
        header
    }
}

impl Coder for Encoder {
    fn code(&mut self, _: usize, state: u8, answer: bool) -> bool {
        self.widen();
        let share = unlikely_share(state, self.range);
        if is_likely(state, answer) {
            self.raise(share);
            self.range -= share;
        } else {
            self.range = share;
        }
        answer
    }
}

pub(super) struct Decoder<'a> {
    stream: &'a [u8],
    bits_read: usize,
    offset: u32,
    range: u32,
    price: u32,
    /// Those of reading a bit that starts a byte.
    new_byte_cycles: u64,
    pub cycles: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(stream: &'a [u8], format: Format) -> Self {
        let new_byte_cycles = if format == Format::V1 { 43 } else { 51 };
        Self { stream, bits_read: 0, offset: 0, range: 1, price: 0, new_byte_cycles, cycles: 0 }
    }

    /// The bits spent since the last call, unless the stream has run out.
    pub fn take_bits(&mut self) -> Result<f32, Corrupt> {
        if self.bits_read / 8 > self.stream.len() {
            return Err(Corrupt::CutShort);
        }
        Ok(std::mem::take(&mut self.price) as f32 / BIT as f32)
    }
}

impl Coder for Decoder<'_> {
    fn code(&mut self, _: usize, state: u8, _: bool) -> bool {
        while self.range < NARROWEST {
            let byte = self.stream.get(self.bits_read / 8).copied().unwrap_or(0);
            self.offset = self.offset << 1 | u32::from(byte >> (7 - self.bits_read % 8) & 1);
            self.range *= 2;
            self.cycles += if self.bits_read.is_multiple_of(8) { self.new_byte_cycles } else { 20 };
            self.bits_read += 1;
        }
        self.cycles += if self.range < WIDE { 21 } else { 23 } + if faded(state) == state { 14 } else { 20 };
        let share = unlikely_share(state, self.range);
        let likely = self.offset >= share;
        if likely {
            self.offset -= share;
            self.range -= share;
            self.cycles += 3;
        } else {
            self.range = share;
            self.cycles += if faded(state) + SURPRISE < CERTAINTY + 2 { 38 } else { 40 };
        }
        let answer = likely == (state & 1 == 1);
        self.price += price(state, answer);
        answer
    }

    fn spend(&mut self, cycles: u64) {
        self.cycles += cycles;
    }
}
