//! The tile codec: each row is predicted from the row above, or from the same row of an earlier tile.

use super::priors::Priors;
use crate::Format;
use crate::asset::{TILE_BYTES, Tile, differing_pixels};
use crate::codec::coder::{
    BIT, Coder, Contexts, Decoder, Encoder, FRESH, NumberWidth, PAGE, Pricer, start_cycles,
};
use crate::codec::{Corrupt, Decoded, TILES_TAG};

const WRONG_HIGH: usize = 0x40;
const WRONG_BOTH: usize = 0xC0;
pub(super) const FOLLOWS: usize = 0xBE;
const SAME_ROW: usize = 0xBF;

const FURTHEST_BACK: usize = 255;
/// How many of the most similar earlier tiles are priced as one to follow.
const TILES_TRIED: usize = 6;
/// Following a tile also trains contexts for later ones, which its own price does not show. Each of these
/// allowances for that is tried.
const FOLLOWING_DISCOUNTS: [u32; 3] = [0, 2 * BIT, 5 * BIT];

#[derive(Clone)]
struct Model {
    contexts: Contexts,
    /// For each row, the history that the last tile to spell it out ended with.
    edges: [u8; 8],
    width: NumberWidth,
}

impl Model {
    fn new(width: NumberWidth, priors: Option<&Priors>) -> Self {
        let mut contexts = [FRESH; 2 * PAGE];
        priors.inspect(|priors| priors.apply(&mut contexts));
        Self { contexts, edges: [0; 8], width }
    }

    /// Codes how many tiles back the tile to follow is, if there is one. A distance of 0 ends the stream.
    fn distance(&mut self, coder: &mut impl Coder, distance: Option<u8>) -> Option<u8> {
        let follows = coder.decide(&mut self.contexts, FOLLOWS, distance.is_some());
        coder.spend(if follows { 10 } else { 7 });
        follows.then(|| coder.number(&mut self.contexts, self.width, distance.unwrap_or(0)))
    }

    fn tile(&mut self, coder: &mut impl Coder, followed: Option<&Tile>, actual: &Tile) -> Tile {
        coder.spend(14 + 8 * 29);
        let mut tile = [0; TILE_BYTES];
        let mut row = [0; 2];
        for y in 0..8 {
            let actual = [actual[2 * y], actual[2 * y + 1]];
            let mut same = false;
            if let Some(followed) = followed {
                row = [followed[2 * y], followed[2 * y + 1]];
                same = coder.decide(&mut self.contexts, SAME_ROW, row == actual);
                coder.spend(if same { 28 } else { 27 });
            } else {
                coder.spend(3);
            }
            if !same {
                row = self.row(coder, y, row, actual);
            }
            tile[2 * y..][..2].copy_from_slice(&row);
        }
        tile
    }

    fn row(&mut self, coder: &mut impl Coder, y: usize, mut row: [u8; 2], actual: [u8; 2]) -> [u8; 2] {
        coder.spend(67);
        for x in (0..8).rev() {
            let pixel = |[low, high]: [u8; 2]| (high >> x & 1) << 1 | low >> x & 1;
            let predicted = pixel(row);
            let wrong = self.wrong_planes(coder, self.edges[y] << 2 | predicted, predicted ^ pixel(actual));
            row = [row[0] ^ (wrong & 1) << x, row[1] ^ (wrong >> 1) << x];
            self.edges[y] = wrong << 2 | predicted;
        }
        row
    }

    fn wrong_planes(&mut self, coder: &mut impl Coder, context: u8, wrong: u8) -> u8 {
        let mut ask = |question: usize, answer| {
            coder.decide(&mut self.contexts, question | usize::from(context), answer)
        };
        let (wrong, cycles) = if !ask(0, wrong != 0) {
            (0, 16)
        } else if !ask(WRONG_HIGH, wrong >= 2) {
            (1, 31)
        } else if !ask(WRONG_BOTH, wrong == 3) {
            (2, 36)
        } else {
            (3, 42)
        };
        coder.spend(cycles);
        wrong
    }

    fn put(&mut self, coder: &mut impl Coder, tiles: &[Tile], index: usize, distance: Option<u8>) {
        self.distance(coder, distance);
        self.tile(coder, distance.map(|back| &tiles[index - usize::from(back)]), &tiles[index]);
    }
}

/// A set of tiles, with the earlier tiles that each one might follow.
pub(super) struct Search<'a> {
    tiles: &'a [Tile],
    choices: Vec<Vec<Option<u8>>>,
    width: NumberWidth,
}

impl<'a> Search<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let tiles = bytes.as_chunks().0;
        let choices = |index: usize| {
            let mut nearest: Vec<_> = (1..=index.min(FURTHEST_BACK))
                .map(|back| (differing_pixels(&tiles[index], &tiles[index - back]), back as u8))
                .collect();
            nearest.sort_unstable();
            let distances = nearest.iter().take(TILES_TRIED).map(|&(_, back)| Some(back));
            [None].into_iter().chain(distances).collect()
        };
        let width = NumberWidth::holding(tiles.len().saturating_sub(1).min(FURTHEST_BACK) as u8);
        Self { tiles, choices: (0..tiles.len()).map(choices).collect(), width }
    }

    /// Codes the tiles, each in the way that is cheapest when its turn comes.
    pub fn run(&self, coder: &mut impl Coder, priors: Option<&Priors>, discount: u32) {
        let mut model = Model::new(self.width, priors);
        for (index, choices) in self.choices.iter().enumerate() {
            let price = |distance: &Option<u8>| {
                let mut pricer = Pricer(if distance.is_some() { 0 } else { discount });
                model.clone().put(&mut pricer, self.tiles, index, *distance);
                pricer.0
            };
            let best = choices.iter().copied().min_by_key(price).flatten();
            model.put(coder, self.tiles, index, best);
        }
        model.distance(coder, Some(0));
    }
}

pub fn encode(bytes: &[u8], priors: Option<&Priors>) -> Vec<u8> {
    let search = Search::new(bytes);
    let attempt = |discount| {
        let mut encoder = Encoder::new();
        search.run(&mut encoder, priors, discount);
        encoder.finish(vec![TILES_TAG | search.width.root()])
    };
    FOLLOWING_DISCOUNTS.into_iter().map(attempt).min_by_key(Vec::len).unwrap_or_default()
}

pub fn decode(stream: &[u8], priors: Option<&Priors>) -> Result<Decoded, Corrupt> {
    let (&first, body) = stream.split_first().ok_or(Corrupt::CutShort)?;
    let mut model = Model::new(NumberWidth::from_header(first)?, priors);
    let mut decoder = Decoder::new(body, Format::V1);
    decoder.spend(7 + start_cycles(2) + priors.map_or(0, |_| Priors::CYCLES));
    let mut decoded = Decoded::default();
    loop {
        let earlier: &[Tile] = decoded.bytes.as_chunks().0;
        let followed = match model.distance(&mut decoder, None) {
            None => None,
            Some(0) => break,
            Some(back) => Some(earlier.iter().nth_back(usize::from(back) - 1).ok_or(Corrupt::BadReference)?),
        };
        let tile = model.tile(&mut decoder, followed, &[0; TILE_BYTES]);
        let bits = decoder.take_bits()? / TILE_BYTES as f32;
        tile.into_iter().try_for_each(|byte| decoded.push(byte, bits))?;
    }
    decoder.take_bits()?;
    Ok(Decoded { cycles: decoder.cycles, ..decoded })
}
