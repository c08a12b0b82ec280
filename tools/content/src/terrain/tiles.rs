//! Stores each terrain tile once, where the room in VRAM allows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cartwright_cache::Cache;
use cartwright_interface::layout::SQUARE_IN_SECOND_BANK;
use cartwright_pack::{Format, order_tiles_for};
use rayon::prelude::*;

use super::{Art, Cell, MOST_TILES, Pattern, TileBytes, TileSet};
use crate::vram::{self, AreaSet, Block, Copies, Links};

/// Where an area finds its tiles.
pub struct Numbering {
    /// The tile number of each of its patterns.
    pub tiles: Vec<u8>,
    pub animated: [u8; 3],
    /// The sets that hold them.
    pub sets: Vec<usize>,
    /// The patterns whose tiles are in the second bank of VRAM.
    pub in_second_bank: BTreeSet<usize>,
}

impl Numbering {
    /// Those of each of a cell's quarters, less its palette.
    pub fn attributes(&self, cell: &Cell) -> [u8; 4] {
        std::array::from_fn(|quarter| match self.in_second_bank.contains(&cell.quarters[quarter]) {
            true => cell.attributes[quarter] | SQUARE_IN_SECOND_BANK,
            false => cell.attributes[quarter],
        })
    }
}

/// What is placed as one: a still tile, or all of an area's animated squares.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    Animation(BTreeSet<&'a Pattern>),
    Still(&'a Pattern),
}

impl Piece<'_> {
    /// An animation starts with the tiles that are shown, and then has each frame's.
    fn tiles(&self) -> Vec<TileBytes> {
        match self {
            Self::Still(pattern) => pattern.to_vec(),
            Self::Animation(patterns) => {
                let frames = std::iter::once(0).chain(0..frame_count(patterns));
                frames.flat_map(|frame| patterns.iter().map(move |pattern| pattern[frame])).collect()
            }
        }
    }
}

fn frame_count(patterns: &BTreeSet<&Pattern>) -> usize {
    patterns.first().map_or(0, |pattern| pattern.len())
}

pub fn share(arts: &[&Art], links: &Links, format: Format, cache: &Cache) -> (Vec<TileSet>, Vec<Numbering>) {
    let mut users = BTreeMap::<Piece, AreaSet>::new();
    for (area, (art, animation)) in arts.iter().zip(animations(arts)).enumerate() {
        let stills = art.patterns.iter().filter(|pattern| pattern.len() == 1).map(Piece::Still);
        for piece in stills.chain((!animation.is_empty()).then_some(Piece::Animation(animation))) {
            users.entry(piece).or_default().insert(area);
        }
    }
    let (pieces, users): (Vec<_>, Vec<_>) = users.into_iter().unzip();
    let blocks: Vec<_> = pieces
        .iter()
        .zip(&users)
        .map(|(piece, users)| Block { tiles: piece.tiles().len(), users: users.clone() })
        .collect();
    let arranged = vram::arrange(&blocks, vram::TERRAIN_PAIRS.len(), Copies::Allowed, links)
        .expect("an area that fits alone can always have a set of its own");

    let mut numbers = vec![HashMap::new(); arts.len()];
    let mut animated = vec![[0; 3]; arts.len()];
    let mut sets = Vec::new();
    let mut loaded = vec![Vec::new(); arts.len()];
    let orders: Vec<_> =
        arranged.par_iter().map(|set| packing_order(&set.blocks, &pieces, format, cache)).collect();
    for (set, order) in arranged.into_iter().zip(orders) {
        set.users.iter().for_each(|area| loaded[area].push(sets.len()));
        let mut tiles = Vec::new();
        for block in order {
            let first = (2 * set.first_pair + tiles.len()) as u8;
            tiles.extend(pieces[block].tiles());
            for area in (&set.users & &users[block]).iter() {
                match &pieces[block] {
                    Piece::Still(pattern) => numbers[area].extend([(*pattern, first)]),
                    Piece::Animation(patterns) => {
                        numbers[area].extend(patterns.iter().copied().zip(first..));
                        animated[area] = [first, patterns.len() as u8, frame_count(patterns) as u8];
                    }
                }
            }
        }
        tiles.resize(2 * set.pairs(), [0; 16]);
        sets.push(TileSet {
            tiles,
            users: set.users,
            first_pair: vram::TERRAIN_PAIRS.start + set.first_pair,
        });
    }
    let numberings =
        arts.iter().zip(numbers).zip(animated).zip(loaded).map(|(((art, numbers), animated), sets)| {
            Numbering {
                sets,
                tiles: art.patterns.iter().map(|pattern| numbers[pattern]).collect(),
                animated,
                in_second_bank: BTreeSet::new(),
            }
        });
    (sets, numberings.collect())
}

/// The tiles of all of an area's animated squares, which must lie side by side, and those squares in their order.
pub fn animation(art: &Art) -> (Vec<TileBytes>, BTreeSet<&Pattern>) {
    let patterns: BTreeSet<_> = art.patterns.iter().filter(|pattern| pattern.len() > 1).collect();
    (Piece::Animation(patterns.clone()).tiles(), patterns)
}

/// An area that shows part of another's animation takes all of it, if it has the room and the time.
fn animations<'a>(arts: &[&'a Art]) -> Vec<BTreeSet<&'a Pattern>> {
    let own: Vec<BTreeSet<&Pattern>> =
        arts.iter().map(|art| art.patterns.iter().filter(|pattern| pattern.len() > 1).collect()).collect();
    // Of equal ones, the last stays, as it is the last of the widest that is taken.
    let mut seen = BTreeSet::new();
    let mut different: Vec<_> = own.iter().rev().filter(|&patterns| seen.insert(patterns)).collect();
    different.reverse();
    let widest = |(art, mine): (&&Art, &BTreeSet<&'a Pattern>)| {
        let affordable = |other: &&BTreeSet<&Pattern>| {
            let extra = other.len().saturating_sub(mine.len()) * (frame_count(mine) + 1);
            other.len() <= art.ticks.into() && art.tile_count() + extra <= MOST_TILES
        };
        let wider = different.iter().copied().filter(|other| other.is_superset(mine)).filter(affordable);
        wider.max_by_key(|other| other.len()).unwrap_or(mine).clone()
    };
    arts.iter().zip(&own).map(widest).collect()
}

fn packing_order(blocks: &BTreeSet<usize>, pieces: &[Piece], format: Format, cache: &Cache) -> Vec<usize> {
    let (stills, animations): (Vec<usize>, Vec<usize>) =
        blocks.iter().partition(|&&block| matches!(pieces[block], Piece::Still(_)));
    let bytes: Vec<u8> = stills.iter().flat_map(|&block| pieces[block].tiles()).flatten().collect();
    let order = cache.get_or_make(("order tiles", format, &bytes), || order_tiles_for(format, &bytes));
    order.into_iter().map(|old| stills[old]).chain(animations).collect()
}
