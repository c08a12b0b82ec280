//! The map codec: eight guesses are offered for each cell, and it is spelt out if none is right.

use super::coder::{Coder, Contexts, Decoder, Encoder, FRESH, NumberWidth, PAGE, start_cycles};
use super::{Corrupt, Decoded, MAP_TAG};
use crate::Format;

/// No set of agreeing guesses is empty, so this context is free.
const ANOTHER_ROW: usize = 0;
/// The engine fills all its tables with one value.
const EMPTY: u8 = FRESH;

struct Model {
    contexts: Contexts,
    width: NumberWidth,
    above: Vec<u8>,
    left: u8,
    /// One more than the highest cell so far.
    unseen: u8,
    after_both: [u8; 256],
    after_left: [[u8; 2]; 256],
    after_up: [[u8; 2]; 256],
}

impl Model {
    fn new(columns: usize, width: NumberWidth) -> Self {
        Self {
            contexts: [FRESH; 2 * PAGE],
            width,
            above: vec![EMPTY; columns],
            left: 0,
            unseen: 0,
            after_both: [EMPTY; 256],
            after_left: [[EMPTY; 2]; 256],
            after_up: [[EMPTY; 2]; 256],
        }
    }

    fn another_row(&mut self, coder: &mut impl Coder, another: bool) -> bool {
        let another = coder.decide(&mut self.contexts, ANOTHER_ROW, another);
        coder.spend(if another { 11 } else { 8 });
        another
    }

    fn cell(&mut self, coder: &mut impl Coder, column: usize, actual: u8) -> u8 {
        let (left, up) = (self.left, self.above[column]);
        let both = usize::from(left.rotate_left(4).wrapping_add(up));
        let [first_left, second_left] = self.after_left[usize::from(left)];
        let [first_up, second_up] = self.after_up[usize::from(up)];
        let guesses =
            [self.after_both[both], first_left, second_left, first_up, second_up, self.unseen, up, left];
        let cell = self.offer(coder, guesses, actual);

        coder.spend(if cell < self.unseen { 155 } else { 157 });
        if cell >= self.unseen {
            self.unseen = cell.wrapping_add(1);
        }
        self.after_both[both] = cell;
        learn(coder, &mut self.after_left[usize::from(left)], cell);
        learn(coder, &mut self.after_up[usize::from(up)], cell);
        self.above[column] = cell;
        self.left = cell;
        cell
    }

    fn offer(&mut self, coder: &mut impl Coder, guesses: [u8; 8], actual: u8) -> u8 {
        for (rank, &guess) in guesses.iter().enumerate() {
            if guesses[..rank].contains(&guess) {
                continue;
            }
            let agreeing = guesses.iter().fold(0, |set, &other| set << 1 | usize::from(other == guess));
            coder.spend(96 + 8 * rank as u64);
            if coder.decide(&mut self.contexts, agreeing, guess == actual) {
                return guess;
            }
            coder.spend(6);
        }
        coder.number(&mut self.contexts, self.width, actual)
    }
}

/// A newcomer has to come twice before it displaces the first guess.
fn learn(coder: &mut impl Coder, guesses: &mut [u8; 2], cell: u8) {
    let (learnt, cycles) = match *guesses {
        [first, _] if first == cell => (*guesses, 8),
        [EMPTY, second] => ([cell, second], 16),
        [first, second] if second == cell => ([cell, first], 27),
        [first, _] => ([first, cell], 21),
    };
    *guesses = learnt;
    coder.spend(cycles);
}

pub(super) fn encode(cells: &[u8], columns: usize) -> Vec<u8> {
    let width = NumberWidth::holding(cells.iter().copied().max().unwrap_or(0));
    let mut model = Model::new(columns, width);
    let mut encoder = Encoder::new();
    for row in cells.chunks(columns) {
        model.another_row(&mut encoder, true);
        for (column, &cell) in row.iter().enumerate() {
            model.cell(&mut encoder, column, cell);
        }
    }
    model.another_row(&mut encoder, false);
    encoder.finish(vec![MAP_TAG | width.root(), columns as u8])
}

pub(super) fn decode(stream: &[u8], format: Format) -> Result<Decoded, Corrupt> {
    let (&[first, columns], body) = stream.split_first_chunk().ok_or(Corrupt::CutShort)?;
    let columns = usize::from(columns.wrapping_sub(1)) + 1;
    let mut model = Model::new(columns, NumberWidth::from_header(first)?);
    let mut decoder = Decoder::new(body, format);
    decoder.spend(start_cycles(8) + if format == Format::V1 { 19 } else { 17 });
    let mut decoded = Decoded::default();
    while model.another_row(&mut decoder, false) {
        for column in 0..columns {
            let cell = model.cell(&mut decoder, column, 0);
            decoded.push(cell, decoder.take_bits()?)?;
        }
    }
    decoder.take_bits()?;
    Ok(Decoded { cycles: decoder.cycles, ..decoded })
}
