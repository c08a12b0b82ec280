//! The limits on the art of one area. Whether its tiles fit in VRAM is known only when the areas are laid out.

use std::collections::HashSet;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_interface::EngineVersion;
use cartwright_interface::limits::MOST_CELLS;
use cartwright_maps::Map;

use super::saved_place::SavedPlace;
use crate::terrain::{Art, MOST_METATILES, MOST_PALETTES, MOST_TILES};

/// How many places an error about a limit points at.
const MOST_EXAMPLES: usize = 3;

pub fn too_many(map: &Map, count: usize, what: &str, most: usize) -> Diagnostic {
    Diagnostic::error(format!("this map has {count} different {what}, but an area can have {most}"))
        .at(map.place.clone())
        .help(format!("do without {} of them, or split the area", count - most))
}

pub fn check(art: &Art, origins: &[SavedPlace], map: &Map, engine: EngineVersion) -> Result<(), Diagnostics> {
    let mut found = Diagnostics::new();
    let mut cell_uses = vec![0; art.cells.len()];
    art.map.iter().for_each(|&cell| cell_uses[cell] += 1);
    let rarest = |problem: Diagnostic, uses: &[usize], place: &dyn Fn(usize) -> Option<Place>| {
        let mut order: Vec<_> = (0..uses.len()).collect();
        order.sort_by_key(|&index| uses[index]);
        let examples =
            order.into_iter().filter_map(|index| Some((uses[index], place(index)?))).take(MOST_EXAMPLES);
        examples.fold(problem, |problem, (uses, place)| {
            problem.related(format!("this one is used in {uses} of the map's cells"), place)
        })
    };
    let first_use = |is_wanted: &dyn Fn(usize) -> bool| {
        Some(map.metatiles[map.cells[art.map.iter().position(|&cell| is_wanted(cell))?]].place.clone())
    };

    let is_old = engine == EngineVersion::V1;
    let limited = |problem: Diagnostic| match is_old {
        true => problem.note(format!("that is the limit of {engine}")).help(EngineVersion::HOW_TO_MOVE_ON),
        false => problem.note("that is the limit for a map with tiles that change"),
    };
    if art.cells.len() > MOST_METATILES && (is_old || art.can_change()) {
        let problem = limited(too_many(map, art.cells.len(), "16x16 cells", MOST_METATILES));
        found.push(rarest(problem, &cell_uses, &|wanted| first_use(&|cell| cell == wanted)));
    }
    if art.map.len() > MOST_CELLS && art.can_change() {
        let message = format!("this map has {} cells, but an area can have {MOST_CELLS}", art.map.len());
        found.push(limited(Diagnostic::error(message).at(map.place.clone())).help("split the area"));
    }
    if let Some(place) = first_use(&|cell| !art.cells[cell].is_metatile()).filter(|_| art.can_change()) {
        let message =
            "the quarters of this cell differ in palette or terrain, and the map has tiles that change";
        found.push(Diagnostic::error(message).at(place).help("give the cell four colours and one terrain"));
    }
    let terrains = art.cells.iter().map(|cell| (cell.terrains, cell.covers())).collect::<HashSet<_>>().len();
    if terrains > MOST_METATILES && !is_old {
        let problem = too_many(map, terrains, "arrangements of terrain in a 16x16 cell", MOST_METATILES);
        found.push(problem.note("cells that differ in where they cover sprites count separately"));
    }
    let (tiles, what) = if is_old {
        (art.tile_count(), "8x8 tiles")
    } else {
        (art.animated_tile_count(), "animated 8x8 tiles")
    };
    if tiles > MOST_TILES {
        let problem = too_many(map, tiles, what, MOST_TILES)
            .note("an animated tile counts once for each frame, and once more");
        found.push(rarest(problem, &art.pattern_uses(), &|pattern| Some(origins[pattern].place())));
    }
    if art.palettes.len() > MOST_PALETTES {
        let mut uses = vec![0; art.palettes.len()];
        for (cell, count) in art.cells.iter().zip(&cell_uses) {
            HashSet::from(cell.palettes).into_iter().for_each(|palette| uses[usize::from(palette)] += count);
        }
        let problem = too_many(map, art.palettes.len(), "palettes", MOST_PALETTES);
        found.push(rarest(problem, &uses, &|palette| {
            first_use(&|cell| art.cells[cell].palettes.contains(&(palette as u8)))
        }));
    }
    let moving = art.patterns.iter().filter(|pattern| pattern.len() > 1).count();
    if moving > art.ticks.into() {
        found.push(
            Diagnostic::error(format!(
                "this map animates {moving} tiles of 8x8 every {} ticks, but the engine redraws one a tick",
                art.ticks
            ))
            .at(map.place.clone())
            .help(format!("show each frame for at least {} ms, or animate fewer tiles", moving * 17)),
        );
    }
    found.into_result().map(drop)
}
