//! Gives the sprites their places in VRAM, or chooses those to stream if they do not fit.

use std::collections::BTreeSet;

use cartwright_base::Diagnostics;

use super::crowding::{Crowding, Obstacle};
use super::sheets::{Baked, Request};
use super::{Demand, SpriteSet, Sprites, streams};
use crate::context::Context;
use crate::vram::{self, AreaSet, Block, Copies, SPRITE_PAIRS};

pub struct Crowded {
    pub problems: Diagnostics,
    /// The requests to stream in another attempt. Empty if that would not help.
    pub to_stream: BTreeSet<usize>,
}

impl Sprites<'_> {
    /// The sets, and the number of each sheet's first tile.
    pub(super) fn place(
        &self,
        baked: &Baked,
        wanted: &[usize],
        requests: &[Request],
        demand: &Demand,
        context: &Context,
    ) -> Result<(Vec<SpriteSet>, Vec<usize>), Crowded> {
        let (mut members, mut in_vram) = (vec![Vec::new(); baked.sheets.len()], baked.sheets.clone());
        for (at, sprite) in baked.sprites.iter().enumerate().filter(|(_, sprite)| !sprite.frames.is_empty()) {
            members[sprite.sheet].push(wanted[at]);
            if requests[at].is_streamed {
                // Blank tiles keep its room, so that terrain and other sets stay out of it as they do for any sprite.
                in_vram[sprite.sheet] = vec![[0; 16]; streams::tiles_in_vram(sprite)];
            }
        }
        let block = |(tiles, members): (&Vec<_>, &Vec<usize>)| Block {
            tiles: tiles.len(),
            users: members.iter().fold(AreaSet::default(), |users, &sprite| &users | &demand.users[sprite]),
        };
        let blocks: Vec<_> = in_vram.iter().zip(&members).map(block).collect();

        let saving = |at: usize| streams::saving(&baked.sprites[at]).filter(|_| !requests[at].is_streamed);
        let reason = |at: usize| {
            let shared = demand.shared.get(&wanted[at]).map(|reason| Obstacle::Shared(reason));
            Some((wanted[at], shared.or(demand.has_first_limits.then_some(Obstacle::FirstEngine))?))
        };
        let unstreamable = (0..wanted.len()).filter(|&at| saving(at).is_some()).filter_map(reason).collect();
        let crowding = Crowding {
            name_list: &self.name_list,
            blocks: &blocks,
            members: &members,
            areas: demand.areas,
            unstreamable,
        };
        let crowded = |problems: Diagnostics, groups: Vec<Vec<usize>>| {
            let mut to_stream = BTreeSet::new();
            for sheets in groups {
                let is_here = |&at: &usize| sheets.contains(&baked.sprites[at].sheet);
                if !to_stream.iter().any(is_here) {
                    let lone = (0..wanted.len()).filter(is_here).filter(|&at| reason(at).is_none());
                    to_stream.extend(lone.filter_map(|at| Some((saving(at)?, at))).max().map(|(_, at)| at));
                }
            }
            Crowded { problems, to_stream }
        };
        crowding.check().map_err(|problems| crowded(problems, crowding.overfull()))?;
        let arrange = || vram::arrange(&blocks, SPRITE_PAIRS.len(), Copies::Forbidden, demand.links);
        let arranged =
            context.cache.get_or_try(("place sprites", &blocks, demand.links), arrange).map_err(|area| {
                crowded(crowding.tangled(area).into(), vec![crowding.sheets_of(area).collect()])
            })?;

        let mut first_tiles = vec![0; blocks.len()];
        let sets = arranged.into_iter().map(|set| {
            let mut sheets = Vec::from_iter(set.blocks);
            sheets.sort_by_key(|&sheet| std::cmp::Reverse(blocks[sheet].tiles));
            let mut tiles = Vec::new();
            for &sheet in &sheets {
                first_tiles[sheet] = 2 * set.first_pair + tiles.len();
                tiles.extend(&in_vram[sheet]);
            }
            let sprites = sheets.iter().flat_map(|&sheet| members[sheet].clone()).collect();
            SpriteSet { tiles, users: set.users, first_pair: set.first_pair, sprites }
        });
        Ok((sets.collect(), first_tiles))
    }
}
