//! The fast codec: runs of new bytes, and copies of earlier ones.

use super::{Corrupt, Decoded, FAST_TAG};

const LONGEST: usize = 255;
const WINDOW: usize = 4096;
/// In place of a distance: more new bytes follow. A larger number ends the stream.
const PAUSE: usize = 32;
const END: usize = PAUSE + 1;
/// How many earlier places that start with the same two bytes are tried.
const PLACES_TRIED: usize = 96;
const MOST_CYCLES_A_BYTE: u64 = 60;
/// What even an empty stream takes.
const FIXED_CYCLES: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    New,
    /// A copy from as far back as the last one, which only new bytes can precede.
    Again,
    Copy(usize),
}

/// The cheapest known way to reach a place in the input by one sort of step.
#[derive(Clone, Copy)]
struct Arrival {
    bits: usize,
    step: Step,
    /// Of this copy, or of the whole run of new bytes.
    length: usize,
    distance: usize,
    after_new: bool,
}

fn number_bits(number: usize) -> usize {
    2 * number.ilog2() as usize + 1
}

pub(super) fn encode(bytes: &[u8]) -> Vec<u8> {
    // Short copies save few bits for their time, so a toll on copies buys speed.
    let mut toll = 0;
    loop {
        let stream = write(bytes, &parse(bytes, toll));
        let limit = FIXED_CYCLES + MOST_CYCLES_A_BYTE * bytes.len() as u64;
        if decode(&stream[1..]).ok().is_none_or(|decoded| decoded.cycles <= limit) {
            return stream;
        }
        toll = 2 * toll + 1;
    }
}

/// The steps, with their lengths, that a shortest-path search finds.
fn parse(bytes: &[u8], toll: usize) -> Vec<(Step, usize)> {
    // Indexed by whether the last step was new bytes.
    let mut arrivals = vec![[None::<Arrival>; 2]; bytes.len() + 1];
    arrivals[0][0] = Some(Arrival { bits: 0, step: Step::Copy(0), length: 0, distance: 0, after_new: false });
    let mut latest = vec![None; 1 << 16];
    let mut previous = vec![None; bytes.len()];
    for at in 0..bytes.len() {
        let [copied, new] = arrivals[at];
        let mut offer = |length: usize, arrival: Arrival| {
            let slot = &mut arrivals[at + length][usize::from(arrival.step == Step::New)];
            if slot.is_none_or(|known| arrival.bits < known.bits) {
                *slot = Some(arrival);
            }
        };
        let matching = |distance: usize| {
            bytes[at..].iter().zip(&bytes[at - distance..]).take(LONGEST).take_while(|(a, b)| a == b).count()
        };
        if let Some(from) = copied {
            offer(1, Arrival { bits: from.bits + 10, step: Step::New, length: 1, after_new: false, ..from });
        }
        if let Some(from) = new {
            let bits = from.bits + 8 + number_bits(from.length + 1) - number_bits(from.length);
            offer(1, Arrival { bits, length: from.length + 1, ..from });
            for length in 1..=if from.distance > 0 { matching(from.distance) } else { 0 } {
                let bits = from.bits + 1 + number_bits(length) + toll;
                offer(length, Arrival { bits, step: Step::Again, length, after_new: true, ..from });
            }
        }

        let Some(&pair) = bytes[at..].first_chunk() else { continue };
        previous[at] = latest[usize::from(u16::from_le_bytes(pair))].replace(at);
        let Some(from) = copied.into_iter().chain(new).min_by_key(|arrival| arrival.bits) else { continue };
        let mut longest = 1;
        let distances = std::iter::successors(previous[at], |&place| previous[place]).map(|place| at - place);
        for distance in distances.take(PLACES_TRIED).take_while(|&distance| distance <= WINDOW) {
            let bits = from.bits + 9 + number_bits(distance.div_ceil(256)) + toll;
            let after_new = from.step == Step::New;
            let found = matching(distance);
            for length in longest + 1..=found {
                let bits = bits + number_bits(length - 1);
                offer(length, Arrival { bits, step: Step::Copy(distance), length, distance, after_new });
            }
            longest = longest.max(found);
            if longest == LONGEST {
                break;
            }
        }
    }

    let mut steps = Vec::new();
    let mut at = bytes.len();
    let mut arrival = arrivals[at].into_iter().flatten().min_by_key(|arrival| arrival.bits);
    while let Some(last) = arrival.filter(|_| at > 0) {
        steps.push((last.step, last.length));
        at -= last.length;
        arrival = arrivals[at][usize::from(last.after_new)];
    }
    steps.reverse();
    steps
}

/// Bits fill a byte that is set aside where the first of them is needed, between whole bytes.
struct Writer {
    stream: Vec<u8>,
    bit_byte: usize,
    bits_free: u32,
}

impl Writer {
    fn bit(&mut self, bit: bool) {
        if self.bits_free == 0 {
            (self.bit_byte, self.bits_free) = (self.stream.len(), 8);
            self.stream.push(0);
        }
        self.bits_free -= 1;
        self.stream[self.bit_byte] |= u8::from(bit) << self.bits_free;
    }

    fn number(&mut self, number: usize) {
        for digit in (0..number.ilog2()).rev() {
            self.bit(true);
            self.bit(number >> digit & 1 == 1);
        }
        self.bit(false);
    }

    fn flagged(&mut self, flag: bool, number: usize) {
        self.bit(flag);
        self.number(number);
    }
}

fn write(mut bytes: &[u8], steps: &[(Step, usize)]) -> Vec<u8> {
    let mut writer = Writer { stream: vec![FAST_TAG], bit_byte: 0, bits_free: 0 };
    for &(step, length) in steps {
        match step {
            Step::New => {
                for (index, run) in bytes[..length].chunks(LONGEST).enumerate() {
                    if index > 0 {
                        writer.flagged(true, PAUSE);
                    }
                    writer.flagged(false, run.len());
                    writer.stream.extend(run);
                }
            }
            Step::Again => writer.flagged(false, length),
            Step::Copy(distance) => {
                writer.flagged(true, distance.div_ceil(256));
                writer.stream.push(distance.wrapping_neg() as u8);
                writer.number(length - 1);
            }
        }
        bytes = &bytes[length..];
    }
    writer.flagged(true, END);
    writer.stream
}

struct Reader<'a> {
    rest: &'a [u8],
    buffer: u8,
    buffered: usize,
    cycles: u64,
}

impl Reader<'_> {
    fn byte(&mut self) -> Result<u8, Corrupt> {
        self.rest.split_off_first().copied().ok_or(Corrupt::CutShort)
    }

    fn bit(&mut self) -> Result<bool, Corrupt> {
        if self.buffered == 0 {
            (self.buffer, self.buffered) = (self.byte()?, 8);
            self.cycles += 11;
        }
        self.cycles += 5;
        self.buffered -= 1;
        Ok(self.buffer >> self.buffered & 1 == 1)
    }

    fn number(&mut self) -> Result<usize, Corrupt> {
        self.cycles += 13;
        let mut number = 1;
        while self.bit()? {
            self.cycles += 7;
            number = number << 1 | usize::from(self.bit()?);
            if number > LONGEST {
                return Err(Corrupt::BadReference);
            }
        }
        Ok(number)
    }

    fn bits_left(&self) -> usize {
        8 * self.rest.len() + self.buffered
    }
}

pub(super) fn decode(stream: &[u8]) -> Result<Decoded, Corrupt> {
    let mut reader = Reader { rest: stream, buffer: 0, buffered: 0, cycles: 2 };
    let mut decoded = Decoded::default();
    let mut distance = 0;
    let mut after_new = false;
    loop {
        let bits_before = reader.bits_left();
        let new_distance = reader.bit()?;
        let mut length = reader.number()?;
        let is_copy = new_distance || after_new;
        after_new = !is_copy;
        reader.cycles += match (new_distance, length) {
            (false, _) if is_copy => 24,
            (false, _) => 1,
            (true, END..) => return Ok(Decoded { cycles: reader.cycles + 11, ..decoded }),
            (true, PAUSE) => {
                reader.cycles += 11;
                continue;
            }
            (true, pages) => {
                distance = 256 * pages - usize::from(reader.byte()?);
                length = reader.number()? + 1;
                40
            }
        };
        reader.cycles += 10 * length as u64;
        let bits = (bits_before - reader.bits_left()) as f32 / length as f32;
        for _ in 0..length {
            if !is_copy {
                decoded.push(reader.byte()?, bits + 8.0)?;
            } else if (1..=decoded.bytes.len().min(WINDOW)).contains(&distance) {
                decoded.push(decoded.bytes[decoded.bytes.len() - distance], bits)?;
            } else {
                return Err(Corrupt::BadReference);
            }
        }
    }
}
