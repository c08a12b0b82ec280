//! Metatile tables, each shared by the areas that have enough in common.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cartwright_interface::layout::{LOOK_MIXED_BIT, LOOK_OPEN_QUARTERS};

use super::tiles::Numbering;
use super::{AreaLayout, Art, Cell, Form, MOST_METATILES, MOST_PALETTES};
use crate::vram::Links;

/// A small area unpacks no more than this many metatiles that it does not show.
const MOST_NEEDLESS_IN_SMALL_AREA: usize = 32;
/// In bits: one packed metatile; a table's own entry and start; and what a map pays more, for each of its
/// metatiles, when they no longer appear in the order of their numbers.
const METATILE_COST: usize = 40;
const TABLE_COST: usize = 160;
const DISORDER_COST: usize = 6;
/// An area is offered the latest tables of those that have its tiles.
const MOST_TRIED_IN_A_LARGE_GAME: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Appearance {
    tiles: [u8; 4],
    terrain: u8,
    open: u8,
    attributes: [u8; 4],
    palette: u8,
}

/// A metatile is all that it will ever be: its appearance, the appearance that it becomes, and so on. The last becomes
/// the one at `repeats_from`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Metatile {
    appearances: Vec<Appearance>,
    repeats_from: usize,
}

impl Metatile {
    fn of(art: &Art, numbering: &Numbering, mut cell: usize) -> Self {
        let mut visited = Vec::new();
        let repeats_from = loop {
            if let Some(earlier) = visited.iter().position(|&other| other == cell) {
                break earlier;
            }
            visited.push(cell);
            cell = art.cells[cell].becomes;
        };
        let appearances = visited.iter().map(|&cell| &art.cells[cell]).map(|cell| Appearance {
            tiles: cell.quarters.map(|pattern| numbering.tiles[pattern]),
            terrain: cell.terrain(),
            open: open_quarters(cell),
            attributes: numbering.attributes(cell),
            palette: cell.palettes[0],
        });
        Self { appearances: appearances.collect(), repeats_from }
    }

    fn becomes(&self) -> Self {
        let again = (self.repeats_from == 0).then_some(self.appearances[0]);
        let appearances = self.appearances[1..].iter().copied().chain(again).collect();
        Self { appearances, repeats_from: self.repeats_from.saturating_sub(1) }
    }

    fn with_palettes(&self, slots: &[u8]) -> Self {
        let moved = |appearance: &Appearance| Appearance {
            palette: slots[usize::from(appearance.palette)],
            ..*appearance
        };
        Self { appearances: self.appearances.iter().map(moved).collect(), ..*self }
    }
}

/// A bit for each quarter that lacks the cell's terrain, and above those, one for a cell whose terrains are mixed.
fn open_quarters(cell: &Cell) -> u8 {
    let open: u8 =
        (0..).zip(cell.terrains).map(|(bit, terrain)| u8::from(terrain != cell.terrain()) << bit).sum();
    open | (u8::from(cell.is_mixed()) << LOOK_MIXED_BIT) >> LOOK_OPEN_QUARTERS.trailing_zeros()
}

#[derive(Default)]
struct Table {
    metatiles: BTreeSet<Metatile>,
    users: Vec<usize>,
}

/// An area's metatiles with its palettes numbered to suit one table.
struct Fitted {
    slots: Vec<u8>,
    metatiles: Vec<Metatile>,
}

impl Table {
    /// Gives each palette the number that the same pictures have here, so that a recoloured area matches.
    fn fit(&self, own: &[Metatile], palettes: usize) -> Fitted {
        let mut votes = BTreeMap::<(u8, u8), usize>::new();
        for mine in own.iter().map(|metatile| metatile.appearances[0]) {
            let least = Metatile { appearances: vec![Appearance { palette: 0, ..mine }], repeats_from: 0 };
            let later = self.metatiles.range(least..).map(|metatile| metatile.appearances[0]);
            for theirs in later.take_while(|theirs| *theirs == Appearance { palette: theirs.palette, ..mine })
            {
                *votes.entry((mine.palette, theirs.palette)).or_default() += 1;
            }
        }
        let mut votes: Vec<_> = votes.into_iter().collect();
        votes.sort_by_key(|&(_, count)| Reverse(count));
        let any =
            (0..palettes as u8).flat_map(|palette| (0..MOST_PALETTES as u8).map(move |slot| (palette, slot)));
        let mut slots = vec![None; palettes];
        for (palette, slot) in votes.into_iter().map(|(pair, _)| pair).chain(any) {
            if !slots.contains(&Some(slot)) {
                slots[usize::from(palette)].get_or_insert(slot);
            }
        }
        let slots: Vec<u8> = slots.into_iter().flatten().collect();
        Fitted { metatiles: own.iter().map(|metatile| metatile.with_palettes(&slots)).collect(), slots }
    }

    /// The bits that joining saves, if it may join and they are any.
    fn saving(&self, fitted: &Fitted, most: usize) -> Option<usize> {
        let own: BTreeSet<_> = fitted.metatiles.iter().collect();
        let common = own.iter().filter(|metatile| self.metatiles.contains(metatile)).count();
        let saving = (common * METATILE_COST + TABLE_COST).checked_sub(own.len() * DISORDER_COST)?;
        (common > 0 && self.metatiles.len() + own.len() - common <= most).then_some(saving)
    }
}

pub fn share(arts: &[&Art], numberings: &[Numbering], links: &Links) -> (Vec<Vec<u8>>, Vec<AreaLayout>) {
    let largest_for = |area: usize| match links.small.contains(area) {
        true => MOST_METATILES.min(arts[area].cells.len() + MOST_NEEDLESS_IN_SMALL_AREA),
        false => MOST_METATILES,
    };
    let mut queue: Vec<usize> = (0..arts.len()).collect();
    queue.sort_by_key(|&area| Reverse(arts[area].cells.len()));
    let (mut tables, mut joined) = (Vec::<Table>::new(), BTreeMap::new());
    for area in queue {
        let art = arts[area];
        let own: Vec<_> =
            (0..art.cells.len()).map(|cell| Metatile::of(art, &numberings[area], cell)).collect();
        let shares_tiles = |table: &Table| numberings[table.users[0]].sets == numberings[area].sets;
        let tried = tables.iter().enumerate().filter(|(_, table)| !links.is_large || shares_tiles(table));
        let most_tried = if links.is_large { MOST_TRIED_IN_A_LARGE_GAME } else { usize::MAX };
        let mut tried: Vec<_> = tried.rev().take(most_tried).collect();
        tried.reverse();
        let offers = tried.into_iter().filter_map(|(index, table)| {
            let fitted = table.fit(&own, art.palettes.len());
            let most = table.users.iter().copied().chain([area]).map(largest_for).min()?;
            Some((table.saving(&fitted, most)?, index, fitted))
        });
        let (_, index, fitted) = offers.max_by_key(|(saving, ..)| *saving).unwrap_or_else(|| {
            tables.push(Table::default());
            (0, tables.len() - 1, Table::default().fit(&own, art.palettes.len()))
        });
        tables[index].metatiles.extend(fitted.metatiles.iter().cloned());
        tables[index].users.push(area);
        joined.insert(area, (index, fitted));
    }

    let orders: Vec<Vec<&Metatile>> = (tables.iter())
        .map(|table| {
            let all: Vec<_> = table.metatiles.iter().collect();
            let map = |area: &usize| -> Vec<usize> {
                let indices = positions(&joined[area].1.metatiles, &all);
                arts[*area].map.iter().map(|&cell| indices[cell].into()).collect()
            };
            // The last map lists every metatile, for those that only `change` can show.
            let maps: Vec<Vec<usize>> =
                table.users.iter().map(map).chain([(0..all.len()).collect()]).collect();
            let maps: Vec<&[usize]> = maps.iter().map(Vec::as_slice).collect();
            cartwright_pack::order_cells(&maps).into_iter().map(|old| all[old]).collect()
        })
        .collect();
    let areas = joined.iter().map(|(&area, (table, fitted))| {
        let mut palettes = vec![[0; 8]; fitted.slots.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (&slot, palette) in fitted.slots.iter().zip(&arts[area].palettes) {
            palettes[usize::from(slot)] = *palette;
        }
        let numbers = positions(&fitted.metatiles, &orders[*table]);
        AreaLayout {
            table: *table,
            map: arts[area].map.iter().map(|&cell| numbers[cell]).collect(),
            form: Form::default(),
            painted: None,
            palettes: palettes.concat(),
            animated: numberings[area].animated,
            has_quarters: orders[*table].iter().any(|metatile| metatile.appearances[0].open != 0),
            has_attributes: has_attributes(&orders[*table]),
        }
    });
    (orders.iter().map(|order| encode(order)).collect(), areas.collect())
}

fn positions(metatiles: &[Metatile], table: &[&Metatile]) -> Vec<u8> {
    let numbers: BTreeMap<&Metatile, u8> = table.iter().copied().zip(0..).collect();
    metatiles.iter().map(|metatile| numbers[metatile]).collect()
}

fn has_attributes(table: &[&Metatile]) -> bool {
    table.iter().any(|metatile| metatile.appearances[0].attributes != [0; 4])
}

fn encode(table: &[&Metatile]) -> Vec<u8> {
    let appearances = || table.iter().map(|metatile| metatile.appearances[0]);
    let changed: Vec<_> = table.iter().map(|metatile| metatile.becomes()).collect();
    let mut bytes = vec![table.len() as u8];
    bytes.extend(appearances().flat_map(|appearance| appearance.tiles));
    bytes.extend(appearances().map(|appearance| appearance.terrain));
    bytes.extend(
        appearances()
            .map(|appearance| appearance.palette | appearance.open << LOOK_OPEN_QUARTERS.trailing_zeros()),
    );
    bytes.extend(positions(&changed, table).into_iter().zip(0..).map(|(other, own)| other ^ own));
    if has_attributes(table) {
        bytes.extend(
            appearances().flat_map(|each| each.attributes.map(|attributes| attributes | each.palette)),
        );
    }
    bytes
}
