//! Streamed sprites, whose frames the engine loads as they are shown: which they are, and their data.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::Diagnostic;

use super::shapes::{Object, with_offsets};
use super::sheets::{Baked, BakedSprite};
use super::{Demand, Sprites};
use crate::terrain::TileBytes;
use crate::vram::AreaSet;

/// The engine keeps the state of this many in one piece of WRAM.
const MOST_STREAMS: usize = 12;
/// A byte numbers the pairs of a page.
const PAIRS_IN_A_PAGE: usize = 256;

#[derive(Default)]
pub struct Streams {
    /// How many the engine needs a state for. Sprites that never meet share one.
    pub count: usize,
    pub table: Vec<u8>,
    pub pages: Vec<Vec<u8>>,
    pub sprites: Vec<usize>,
}

/// Room for the frame on the screen and the next.
pub fn tiles_in_vram(sprite: &BakedSprite) -> usize {
    4 * sprite.frames.values().map(Vec::len).max().unwrap_or(0)
}

/// The tiles that streaming it would free, if any.
pub fn saving(sprite: &BakedSprite) -> Option<usize> {
    let pairs: BTreeSet<_> = sprite.frames.values().flatten().map(|object| object.tile).collect();
    (2 * pairs.len()).checked_sub(tiles_in_vram(sprite)).filter(|&tiles| tiles > 0)
}

/// A frame's objects once it is loaded: each has the next pair of tiles.
pub fn as_loaded(objects: &[Object]) -> Vec<Object> {
    objects.iter().enumerate().map(|(pair, object)| Object { tile: 2 * pair, ..*object }).collect()
}

impl Sprites<'_> {
    /// `shown` has each sprite in the order of the ids, with its first tile if it is streamed.
    pub(super) fn streams(
        &self,
        shown: &[(usize, &BakedSprite, Option<usize>)],
        baked: &Baked,
        demand: &Demand,
    ) -> Result<Streams, Diagnostic> {
        let (mut streams, mut entries, mut states) = (Streams::default(), Vec::new(), Vec::<AreaSet>::new());
        let (mut pairs, mut numbers) = (Vec::<&[TileBytes]>::new(), BTreeMap::new());
        for &(index, sprite, first_tile) in shown {
            let Some(first_tile) = first_tile else {
                entries.push(Vec::new());
                continue;
            };
            let users = &demand.users[index];
            let state = states.iter().position(|taken| !taken.meets(users)).unwrap_or(states.len());
            if state == MOST_STREAMS {
                let name = self.name_list.name(index);
                let message = format!(
                    "the sprite `{name}` meets too many streamed sprites: the limit is {MOST_STREAMS}"
                );
                let problem = Diagnostic::error(message).at(self.name_list.place(index).clone());
                return Err(problem.help("use fewer frames, or move some kinds to another area"));
            }
            states.resize(states.len().max(state + 1), AreaSet::default());
            states[state] |= users;

            let mut frames = Vec::new();
            for objects in sprite.frames.values() {
                let mut frame = vec![objects.len() as u8];
                for object in objects {
                    let pair = &baked.sheets[sprite.sheet][object.tile..][..2];
                    let number = *numbers.entry(pair).or_insert_with(|| {
                        pairs.push(pair);
                        pairs.len() - 1
                    });
                    frame.extend([number % PAIRS_IN_A_PAGE, 1 + number / PAIRS_IN_A_PAGE].map(|n| n as u8));
                }
                frames.push(frame);
            }
            let head = [first_tile, tiles_in_vram(sprite) / 2, state + 1].map(|number| number as u8);
            entries.push([&head[..], &with_offsets(frames)].concat());
            streams.sprites.push(index);
        }
        while entries.pop_if(|entry| entry.is_empty()).is_some() {}
        let pages = pairs.chunks(PAIRS_IN_A_PAGE).map(|page| page.concat().concat()).collect();
        Ok(Streams { count: states.len(), table: with_offsets(entries), pages, ..streams })
    }
}
