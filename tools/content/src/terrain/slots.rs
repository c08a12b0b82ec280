//! Finds a slot in VRAM for each tile of an area that has more of them than are kept for terrain.
//!
//! The area takes whatever the sprites, the text and the interface leave. If that is still too little, tiles that are
//! never near the camera together share a slot, which is a colouring of the graph of those that are.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use cartwright_cache::Cache;
use cartwright_interface::layout::{DRAWN_COLUMNS, DRAWN_ROWS, SECOND_BANK_BIT};
use serde::{Deserialize, Serialize};

use super::tiles::{self, Numbering};
use super::{Art, Consoles, TileBytes, TileSet};
use crate::vram::{AreaSet, FIRST_BACKGROUND_PAIR, MOST_SET_TILES, SECOND_BANK_PAIR, TERRAIN_PAIRS};

/// The tiles that the background can show from one bank of VRAM.
const TILE_NUMBERS: usize = 256;

pub struct Plan {
    /// The tiles that have a slot to themselves.
    pub sets: Vec<TileSet>,
    pub numbering: Numbering,
    pub stream: Option<Stream>,
}

/// The tiles that share slots.
#[derive(Clone, Default)]
pub struct Stream {
    /// For each pattern, its place among the tiles of its slot, from 1; or 0 if it has the slot to itself.
    /// `SECOND_BANK_BIT` is added for a slot in that bank.
    pub turns: Vec<u8>,
    /// For each tile number of each bank, one less than the index in `tiles` of its first.
    pub before_first: Vec<u16>,
    pub tiles: Vec<TileBytes>,
}

/// An area whose tiles have found no slots.
#[derive(Debug, Serialize, Deserialize)]
pub struct Overfull {
    pub area: usize,
    pub room: usize,
    /// The columns and the rows that have the most different tiles, or all of them if the tiles cannot share.
    pub view: [std::ops::Range<usize>; 2],
    pub patterns: BTreeSet<usize>,
}

pub fn plan(
    area: usize,
    art: &Art,
    spare_pairs: &[usize],
    consoles: Consoles,
    cache: &Cache,
) -> Result<Plan, Overfull> {
    let has_two_banks = consoles == Consoles::Colour;
    // The engine expects a set there to start at one of these two pairs.
    let second_bank =
        TERRAIN_PAIRS.chain(FIRST_BACKGROUND_PAIR..TERRAIN_PAIRS.start).filter(|_| has_two_banks);
    let pairs = TERRAIN_PAIRS
        .chain(second_bank.map(|pair| SECOND_BANK_PAIR + pair))
        .chain(spare_pairs.iter().copied());
    let slots: Vec<usize> = pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]).collect();
    let (mut resident, animated) = tiles::animation(art);
    let (room, uses) = (slots.len() - resident.len(), art.pattern_uses());
    let is_wanted =
        |&pattern: &usize| art.patterns[pattern].len() == 1 && (uses[pattern] > 0 || art.can_change());
    let stills: Vec<_> = (0..art.patterns.len()).filter(is_wanted).collect();
    let groups = if stills.len() <= room {
        Some(stills.iter().map(|&pattern| vec![pattern]).collect())
    } else if art.can_change() {
        return Err(Overfull {
            area,
            room,
            view: [0..art.width, 0..art.height],
            patterns: stills.into_iter().collect(),
        });
    } else {
        // The engine tells the tiles of a slot apart by a byte, from 1.
        let most_in_a_slot = if has_two_banks { (1 << SECOND_BANK_BIT) - 1 } else { u8::MAX.into() };
        colour(art, &stills, room, most_in_a_slot)
    };
    let groups: Vec<Vec<usize>> = groups.ok_or_else(|| fullest_view(area, art, room))?;
    let (alone, shared): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.len() == 1);

    let mut homes: Vec<usize> = (art.patterns.iter())
        .map(|pattern| slots[animated.iter().position(|&other| other == pattern).unwrap_or(0)])
        .collect();
    let bytes: Vec<u8> = alone.iter().flat_map(|group| art.patterns[group[0]][0]).collect();
    for old in cache.get_or_make(("order tiles", &bytes), || cartwright_pack::order_tiles(&bytes)) {
        homes[alone[old][0]] = slots[resident.len()];
        resident.push(art.patterns[alone[old][0]][0]);
    }
    let bank = |slot: usize| u8::from(slot >= 2 * SECOND_BANK_PAIR);
    let before_first = vec![0; TILE_NUMBERS << u8::from(has_two_banks)];
    let mut stream = Stream { turns: vec![0; art.patterns.len()], before_first, tiles: Vec::new() };
    for (group, &slot) in shared.iter().zip(&slots[resident.len()..]) {
        stream.before_first[usize::from(bank(slot)) * TILE_NUMBERS + slot % TILE_NUMBERS] =
            (stream.tiles.len() as u16).wrapping_sub(1);
        for (&pattern, turn) in group.iter().zip(1..=u8::MAX) {
            (homes[pattern], stream.turns[pattern]) = (slot, turn);
            stream.tiles.push(art.patterns[pattern][0]);
        }
    }
    stream.turns.iter_mut().zip(&homes).for_each(|(turn, &slot)| *turn |= bank(slot) << SECOND_BANK_BIT);
    // The low byte of a tile's index from $8000 is its number.
    let numbers = homes.iter().map(|&slot| slot as u8).collect();
    let in_second_bank = (0..homes.len()).filter(|&pattern| bank(homes[pattern]) == 1).collect();
    let frames = animated.first().map_or(0, |pattern| pattern.len());
    let animated = [0, animated.len() as u8, frames as u8];
    Ok(Plan {
        sets: sets(area, resident, &slots),
        numbering: Numbering { tiles: numbers, animated, sets: Vec::new(), in_second_bank },
        stream: (!shared.is_empty()).then_some(stream),
    })
}

/// One for each run of slots that lie side by side.
fn sets(area: usize, mut tiles: Vec<TileBytes>, slots: &[usize]) -> Vec<TileSet> {
    tiles.resize(tiles.len().next_multiple_of(2), [0; 16]);
    let placed: Vec<_> = slots.iter().copied().zip(tiles).collect();
    let runs = placed.chunk_by(|a, b| a.0 + 1 == b.0).flat_map(|run| run.chunks(MOST_SET_TILES));
    let set = |run: &[(usize, TileBytes)]| TileSet {
        tiles: run.iter().map(|&(_, tile)| tile).collect(),
        users: AreaSet::only(area),
        first_pair: run[0].0 / 2,
    };
    runs.map(set).collect()
}

/// Groups the patterns into at most `room` slots. Sweeping along the map is best for tiles that are each used in one
/// stretch of it, and the widespread ones go first so that they do not find every slot spoilt somewhere.
fn colour(art: &Art, patterns: &[usize], room: usize, most_in_a_slot: usize) -> Option<Vec<Vec<usize>>> {
    let mut places = vec![Vec::new(); art.patterns.len()];
    for (position, &cell) in art.map.iter().enumerate() {
        for pattern in BTreeSet::from(art.cells[cell].quarters) {
            places[pattern].push((position % art.width, position / art.width));
        }
    }
    let extent = |pattern: usize, axis: fn(&(usize, usize)) -> usize| {
        let along = || places[pattern].iter().map(axis);
        (along().min().unwrap_or(0), along().max().unwrap_or(0))
    };
    let sweeps = [(true, false), (false, false), (true, true), (false, true)];
    sweeps.into_iter().find_map(|(is_across, widespread_first)| {
        let mut queue = patterns.to_vec();
        queue.sort_by_cached_key(|&pattern| {
            let ((left, right), (top, bottom)) = (extent(pattern, |at| at.0), extent(pattern, |at| at.1));
            let is_widespread = right - left >= DRAWN_COLUMNS || bottom - top >= DRAWN_ROWS;
            let spread = if widespread_first && is_widespread { places[pattern].len() } else { 0 };
            (Reverse(spread), if is_across { (left, top) } else { (top, left) })
        });
        first_fit(art, &queue, &places, room, most_in_a_slot)
    })
}

fn first_fit(
    art: &Art,
    queue: &[usize],
    places: &[Vec<(usize, usize)>],
    room: usize,
    most_in_a_slot: usize,
) -> Option<Vec<Vec<usize>>> {
    // With each slot's tiles, the cells that can be drawn together with one of those.
    let mut slots: Vec<(Vec<usize>, Vec<bool>)> = Vec::new();
    for &pattern in queue {
        let is_free = |(tenants, is_near): &(Vec<usize>, Vec<bool>)| {
            tenants.len() < most_in_a_slot && places[pattern].iter().all(|(x, y)| !is_near[y * art.width + x])
        };
        let slot = slots.iter().position(is_free).unwrap_or(slots.len());
        if slot == room {
            return None;
        }
        slots.resize_with(slots.len().max(slot + 1), || (Vec::new(), vec![false; art.map.len()]));
        let (tenants, is_near) = &mut slots[slot];
        tenants.push(pattern);
        for &(x, y) in &places[pattern] {
            let around =
                |at: usize, drawn: usize, size: usize| at.saturating_sub(drawn - 1)..size.min(at + drawn);
            for row in around(y, DRAWN_ROWS, art.height) {
                is_near[row * art.width..][around(x, DRAWN_COLUMNS, art.width)].fill(true);
            }
        }
    }
    // A tile with a slot to itself is stored packed, and never loaded again. The most used gain most from that.
    let mut groups: Vec<_> = slots.into_iter().map(|(tenants, _)| tenants).collect();
    let mut by_use = queue.to_vec();
    by_use.sort_by_key(|&pattern| Reverse(places[pattern].len()));
    for pattern in by_use {
        let has_room = groups.len() < room;
        let is_shared = |group: &&mut Vec<usize>| group.len() > 1 && group.contains(&pattern);
        if !has_room {
            break;
        } else if let Some(group) = groups.iter_mut().find(is_shared) {
            group.retain(|&other| other != pattern);
            groups.push(vec![pattern]);
        }
    }
    Some(groups)
}

/// The tiles in the fullest view and the most that any game has room for, if the first is more.
pub fn never_fits(art: &Art, consoles: Consoles) -> Option<(usize, usize)> {
    // The blank tile of the interface takes a pair of the 256 tile numbers.
    let most = (TILE_NUMBERS << u8::from(consoles == Consoles::Colour)) - 2;
    let count = fullest_view(0, art, most).patterns.len() + art.animated_tile_count();
    (count > most).then_some((count, most))
}

fn fullest_view(area: usize, art: &Art, room: usize) -> Overfull {
    let starts =
        |size: usize, drawn: usize| (0..=size.saturating_sub(drawn)).map(move |at| at..size.min(at + drawn));
    let views = starts(art.height, DRAWN_ROWS)
        .flat_map(|rows| starts(art.width, DRAWN_COLUMNS).map(move |columns| [columns, rows.clone()]));
    let overfull = views.map(|view| {
        let cells = view[1].clone().flat_map(|y| view[0].clone().map(move |x| art.cell(x, y)));
        let patterns =
            cells.flat_map(|cell| cell.quarters).filter(|&pattern| art.patterns[pattern].len() == 1);
        Overfull { area, room, patterns: patterns.collect(), view }
    });
    overfull.min_by_key(|found| Reverse(found.patterns.len())).expect("a map has at least one view")
}
