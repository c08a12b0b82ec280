//! Sprite palettes area by area, for a game that has more than the console holds.
//!
//! A palette's number is part of kinds' records and of shapes, so it is the same in every area. Two palettes may share
//! a number if no area shows both.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_gfx::{MOST_PALETTES, Tile};

use super::shapes::PALETTE_BITS;
use super::sheets::{Baked, BakedSprite};
use super::{Demand, Sprites};
use crate::context::all;
use crate::vram::AreaSet;

const MOST_ATTEMPTS: usize = 200;

/// The colours that some pixel has. The first is transparent.
type Colours = [Option<[u8; 2]>; 4];

/// A kind with a `palette`.
pub struct Recoloured<'a> {
    pub kind: usize,
    pub name: &'a str,
    pub source: Source,
    pub users: &'a AreaSet,
}

#[derive(Clone, Copy)]
pub enum Source {
    Colours([u8; 8]),
    Sprite(usize),
}

pub struct AreaPalettes {
    pub areas: Vec<[[u8; 8]; MOST_PALETTES]>,
    /// The number of each recoloured kind's palette.
    pub kinds: BTreeMap<usize, u8>,
}

struct Need<'a> {
    colours: Colours,
    users: &'a AreaSet,
    owner: &'a str,
}

/// Whether one palette cannot serve for both.
fn clash(a: &Colours, b: &Colours) -> bool {
    a.iter().zip(b).any(|(a, b)| a.is_some() && b.is_some() && a != b)
}

fn join(a: &Colours, b: &Colours) -> Colours {
    std::array::from_fn(|number| a[number].or(b[number]))
}

fn colours(palette: [u8; 8], is_used: impl Fn(u8) -> bool) -> Colours {
    std::array::from_fn(|n| (n > 0 && is_used(n as u8)).then(|| [palette[2 * n], palette[2 * n + 1]]))
}

fn used_colours(sprite: &BakedSprite, palette: usize, baked: &Baked) -> Colours {
    let objects = sprite.frames.values().flatten();
    let own =
        objects.filter(|object| usize::from((object.attributes ^ sprite.palette) & PALETTE_BITS) == palette);
    let tiles: BTreeSet<_> = own.flat_map(|object| [object.tile, object.tile + 1]).collect();
    let has = |tile: usize, number| {
        (0..64).any(|pixel| Tile(baked.sheets[sprite.sheet][tile]).get(pixel % 8, pixel / 8) == number)
    };
    colours(sprite.palettes[palette], |number| tiles.iter().any(|&tile| has(tile, number)))
}

/// Each area's palettes so far.
type Loaded = Vec<[Colours; MOST_PALETTES]>;

/// Numbers the needs in turn. One that finds no number goes first in another attempt, and is the error in the end.
fn number(needs: &[Need], areas: usize) -> Result<(Vec<u8>, Loaded), usize> {
    let mut queue = Vec::from_iter(0..needs.len());
    queue.sort_by_key(|&need| {
        Reverse((needs[need].colours.iter().flatten().count(), needs[need].users.len()))
    });
    let mut stuck = 0;
    for _ in 0..MOST_ATTEMPTS {
        let (mut numbers, mut loaded) =
            (vec![0; needs.len()], vec![<[Colours; MOST_PALETTES]>::default(); areas]);
        let mut fits = |need: usize| {
            let Need { colours, users, .. } = &needs[need];
            let free =
                (0..MOST_PALETTES).filter(|&n| users.iter().all(|area| !clash(&loaded[area][n], colours)));
            let newly_taken = |&n: &usize| users.iter().filter(|&area| loaded[area][n] == [None; 4]).count();
            let Some(best) = free.min_by_key(newly_taken) else { return false };
            users.iter().for_each(|area| loaded[area][best] = join(&loaded[area][best], colours));
            numbers[need] = best as u8;
            true
        };
        let Some(turn) = queue.iter().position(|&need| !fits(need)) else { return Ok((numbers, loaded)) };
        stuck = queue[turn];
        queue[..=turn].rotate_right(1);
    }
    Err(stuck)
}

/// The owners of each palette that an area needs.
fn owners(needs: &[Need], area: usize) -> Vec<String> {
    let mut own: Vec<_> = needs.iter().filter(|need| need.users.contains(area)).collect();
    own.sort_by_key(|need| Reverse(need.colours.iter().flatten().count()));
    let mut palettes = Vec::<(Colours, String)>::new();
    for need in own.into_iter().filter(|need| need.colours != [None; 4]) {
        match palettes.iter_mut().find(|(colours, _)| !clash(colours, &need.colours)) {
            Some((colours, _)) => *colours = join(colours, &need.colours),
            None => palettes.push((need.colours, format!("`{}`", need.owner))),
        }
    }
    palettes.into_iter().map(|(_, owner)| owner).collect()
}

fn refuse(needs: &[Need], stuck: &Need, demand: &Demand) -> Diagnostics {
    const REMEDY: &str = "draw two sprites in the same colours, or move a kind to another area";
    let check = |(area, (name, place)): (usize, &(String, cartwright_base::Place))| {
        let owners = owners(needs, area);
        if owners.len() <= MOST_PALETTES {
            return Ok(());
        }
        let count = owners.len();
        let message = format!("`{name}` needs {count} sprite palettes, but the console has {MOST_PALETTES}");
        let problem = Diagnostic::error(message).at(place.clone());
        Err(problem.note(format!("they are those of {}", owners.join(", "))).help(REMEDY))
    };
    all(demand.areas.iter().enumerate().map(check)).err().unwrap_or_else(|| {
        let fullest = stuck.users.iter().max_by_key(|&area| owners(needs, area).len()).unwrap_or_default();
        let (name, place) = &demand.areas[fullest];
        Diagnostic::error(format!("none of the {MOST_PALETTES} sprite palettes is left for `{}` in `{name}`", stuck.owner))
            .at(place.clone())
            .note("a palette has the same number in every area, so two that meet anywhere are kept apart everywhere")
            .help("give some areas a copy of this kind with a `palette` of the same colours")
            .help(format!("or {REMEDY}"))
            .into()
    })
}

impl Sprites<'_> {
    /// Replaces the sprites' own numbers for their palettes with the console's.
    pub(super) fn share_palettes(
        &self,
        baked: &mut Baked,
        wanted: &[usize],
        demand: &Demand,
    ) -> Result<AreaPalettes, Diagnostics> {
        let mut needs = Vec::new();
        for (&index, sprite) in wanted.iter().zip(&baked.sprites) {
            needs.extend((0..sprite.palettes.len()).map(|palette| Need {
                colours: used_colours(sprite, palette, baked),
                users: &demand.in_own_colours[index],
                owner: self.name_list.name(index),
            }));
        }
        for kind in demand.recoloured {
            let palette = match kind.source {
                Source::Colours(palette) => Some(palette),
                Source::Sprite(lender) => (wanted.iter().zip(&baked.sprites))
                    .find(|(index, _)| **index == lender)
                    .and_then(|(_, sprite)| sprite.palettes.get(usize::from(sprite.palette)).copied()),
            };
            let colours = colours(palette.unwrap_or_default(), |_| true);
            needs.push(Need { colours, users: kind.users, owner: kind.name });
        }
        let (numbers, loaded) =
            number(&needs, demand.areas.len()).map_err(|stuck| refuse(&needs, &needs[stuck], demand))?;

        let mut numbers = numbers.into_iter();
        for sprite in &mut baked.sprites {
            let own: Vec<_> = numbers.by_ref().take(sprite.palettes.len()).collect();
            let renumber = |palette: u8| own.get(usize::from(palette)).copied().unwrap_or_default();
            let main = renumber(sprite.palette);
            for object in sprite.frames.values_mut().flatten() {
                let palette = renumber((object.attributes ^ sprite.palette) & PALETTE_BITS);
                object.attributes = object.attributes & !PALETTE_BITS | palette ^ main;
            }
            sprite.palette = main;
        }
        let bytes = |colours: Colours| std::array::from_fn(|n| colours[n / 2].unwrap_or_default()[n % 2]);
        Ok(AreaPalettes {
            areas: loaded.into_iter().map(|palettes| palettes.map(bytes)).collect(),
            kinds: demand.recoloured.iter().map(|kind| kind.kind).zip(numbers).collect(),
        })
    }
}
