//! Keeps one of the tiles that are mirror images of each other, for a console that can mirror the background.

use std::collections::HashMap;

use cartwright_gfx::Tile;
use cartwright_interface::layout::{SQUARE_MIRRORED, SQUARE_UPENDED};

use super::saved_place::SavedPlace;
use crate::terrain::{Art, Pattern, flip_of};

const MIRRORINGS: [u8; 4] = [0, SQUARE_MIRRORED, SQUARE_UPENDED, SQUARE_MIRRORED | SQUARE_UPENDED];

/// `origins` has an entry for each pattern.
pub fn merge_mirrored(art: &mut Art, origins: &mut Vec<SavedPlace>) {
    let all = std::mem::take(&mut art.patterns).into_iter().zip(std::mem::take(origins));
    let (mut known, mut replacements) = (HashMap::<Pattern, (usize, u8)>::new(), Vec::new());
    for (pattern, origin) in all {
        if !known.contains_key(&pattern) {
            for mirroring in MIRRORINGS {
                let image = pattern.iter().map(|&frame| Tile(frame).flipped(flip_of(mirroring)).0).collect();
                known.entry(image).or_insert((art.patterns.len(), mirroring));
            }
            art.patterns.push(pattern.clone());
            origins.push(origin);
        }
        replacements.push(known[&pattern]);
    }
    for cell in &mut art.cells {
        for (pattern, attributes) in cell.quarters.iter_mut().zip(&mut cell.attributes) {
            let (kept, mirroring) = replacements[*pattern];
            (*pattern, *attributes) = (kept, *attributes | mirroring);
        }
    }
}
