//! Changes that would make a game smaller, with what each is worth.

use cartwright_content::SourcedAsset;
use cartwright_gfx::Tile;
use cartwright_pack::{CYCLES_PER_FRAME, Kind, LoadGroup, MapperRoom, Packed, Placed, Plan};

use super::measure::TILE_BYTES;
use super::text::amount;
use crate::generate::Packer;
use crate::manifest::RomSize;

/// Tiles that differ in no more pixels than this look the same in play.
const NEAR_PIXELS: u32 = 3;
const MOST_EXAMPLES: usize = 3;

pub(crate) struct Saving {
    pub bytes: usize,
    /// Completes "to save about N bytes, ".
    pub advice: String,
}

/// The largest first.
pub(crate) fn savings(packer: &Packer, packed: &Packed, plan: &Plan) -> Vec<Saving> {
    let mut savings = Vec::new();
    for (id, (sourced, placed)) in packer.content.assets.iter().zip(&plan.assets).enumerate() {
        if placed.kind == Kind::Tiles {
            let tiles = Tiles { sourced, placed, bits: packed.unit_bits(id) };
            savings.extend([tiles.near_duplicates(), tiles.used_once()]);
        }
    }
    savings.extend(looser_limit(packer, plan));
    savings.extend(larger_banks(packer, plan));
    savings.retain(|saving| saving.bytes > 0);
    savings.sort_by_key(|saving| std::cmp::Reverse(saving.bytes));
    savings
}

struct Tiles<'a> {
    sourced: &'a SourcedAsset,
    placed: &'a Placed,
    bits: Vec<f32>,
}

impl Tiles<'_> {
    fn bits(&self, tile: usize) -> f32 {
        self.bits.get(tile).copied().unwrap_or(8.0 * TILE_BYTES as f32)
    }

    fn place(&self, tile: usize) -> String {
        self.sourced.tiles.get(tile).map_or_else(|| format!("tile {tile}"), |origin| origin.place.to_string())
    }

    /// Each entry is a tile that would go, and how to find it. The dearest ones are given as examples.
    fn saving(&self, advice: String, mut removed: Vec<(usize, String)>) -> Saving {
        removed.sort_by(|a, b| self.bits(b.0).total_cmp(&self.bits(a.0)));
        let bits: f32 = removed.iter().map(|&(tile, _)| self.bits(tile)).sum();
        let examples: String =
            removed.iter().take(MOST_EXAMPLES).map(|(_, example)| format!("\n  {example}")).collect();
        Saving { bytes: (bits / 8.0) as usize, advice: format!("{advice}, such as{examples}") }
    }

    fn near_duplicates(&self) -> Saving {
        let (tiles, _) = self.sourced.asset.bytes.as_chunks::<TILE_BYTES>();
        let mut kept: Vec<usize> = Vec::new();
        let mut removed = Vec::new();
        for (index, tile) in tiles.iter().enumerate() {
            let is_near =
                |&&other: &&usize| (1..=NEAR_PIXELS).contains(&Tile(*tile).pixels_apart(Tile(tiles[other])));
            match kept.iter().find(is_near) {
                Some(&twin) => {
                    removed.push((index, format!("{}, and {}", self.place(index), self.place(twin))))
                }
                None => kept.push(index),
            }
        }
        let (count, name) = (amount(removed.len(), "near-duplicate tile"), &self.placed.name);
        self.saving(
            format!("redraw {count} of `{name}` to match one at most {NEAR_PIXELS} pixels apart"),
            removed,
        )
    }

    fn used_once(&self) -> Saving {
        let once = self.sourced.tiles.iter().enumerate().filter(|(_, origin)| origin.uses == 1);
        let removed: Vec<_> = once.map(|(tile, _)| (tile, self.place(tile))).collect();
        let (count, name) = (amount(removed.len(), "tile"), &self.placed.name);
        self.saving(format!("do without {count} of `{name}` used only once"), removed)
    }
}

fn replan(packer: &Packer, groups: &[LoadGroup]) -> Option<Plan> {
    packer.pack(groups).ok()?.smallest(&MapperRoom::default()).ok()
}

/// The bytes of the ROM that depend on the plan.
fn cost(plan: &Plan) -> usize {
    plan.size() + plan.decoder_size
}

fn looser_limit(packer: &Packer, plan: &Plan) -> Option<Saving> {
    let groups = &packer.content.load_groups;
    // A group with a tighter limit of its own does not follow `load_frames`.
    let loosest = groups.iter().map(|group| group.cycle_limit).max()?;
    let lifted = |group: &LoadGroup| LoadGroup {
        cycle_limit: if group.cycle_limit == loosest { u64::from(u32::MAX) } else { group.cycle_limit },
        ..group.clone()
    };
    let unhurried = replan(packer, &groups.iter().map(lifted).collect::<Vec<_>>())?;
    let frames = unhurried.load_cycles.iter().max()?.div_ceil(CYCLES_PER_FRAME);
    Some(Saving {
        bytes: cost(plan).checked_sub(cost(&unhurried))?,
        advice: format!("allow slower loading: set `load_frames = {frames}` under `[build]`"),
    })
}

fn larger_banks(packer: &Packer, plan: &Plan) -> Option<Saving> {
    let bank_size = (plan.slack() > 0).then_some((packer.bank_size * 4).min(RomSize::SMALLEST.bytes()))?;
    let roomy = replan(&Packer { bank_size, ..*packer }, &packer.content.load_groups)?;
    Some(Saving {
        bytes: cost(plan).checked_sub(cost(&roomy))?,
        advice: format!("set `bank_size = {bank_size}` under `[build]`"),
    })
}
