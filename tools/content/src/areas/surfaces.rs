//! Where slopes, ice and conveyors may lie.

use cartwright_base::Diagnostic;
use cartwright_interface::movement::Surface;
use cartwright_interface::terrain::without_one_way_walls;
use cartwright_interface::{EngineVersion, Member, Terrain};
use cartwright_maps::{Map, Metatile};

use crate::manifest::View;

/// From the side, ice and conveyors are stood on. From above, they are walked over.
pub fn make_floors_solid(masks: &mut [u8]) {
    for mask in masks.iter_mut().filter(|mask| Surface::of(**mask).is_some_and(|surface| !surface.is_slope()))
    {
        *mask |= Terrain::Solid.mask();
    }
}

/// `masks` holds the terrain of each of the map's kinds of collision.
pub fn check(map: &Map, masks: &[u8], view: View, engine: EngineVersion) -> Result<(), Diagnostic> {
    let quarters = |metatile: &Metatile| metatile.collision.map(|kind| masks[usize::from(kind)]);
    let surface = |metatile: &Metatile| quarters(metatile).into_iter().find_map(Surface::of);
    for metatile in &map.metatiles {
        let Some(own) = surface(metatile) else { continue };
        let belongs = |&quarter: &u8| Surface::of(quarter) == Some(own) || quarter == 0 && !own.is_slope();
        let (fault, remedy) = if engine == EngineVersion::V1 {
            (
                format!("needs {}, but this project is built with {engine}", EngineVersion::V2),
                EngineVersion::HOW_TO_MOVE_ON,
            )
        } else if own.is_slope() && view != View::Side {
            (
                "is in an area that is seen from above".to_owned(),
                "set `view = \"side\"`, or make the tile `solid`",
            )
        } else if !quarters(metatile).iter().all(belongs) {
            ("covers only part of this cell".to_owned(), "give the whole cell of 16x16 pixels that collision")
        } else {
            continue;
        };
        let problem = Diagnostic::error(format!("`{}` {fault}", own.name()));
        return Err(problem.at(metatile.collision_place.clone()).help(remedy));
    }

    // The engine keeps actors out of a slope from above and from the sides only.
    let is_ground = |quarter: &u8| {
        Terrain::Solid.is_in(without_one_way_walls(*quarter))
            || Surface::of(*quarter).is_some_and(|below| !below.is_slope())
    };
    let mut cells = (1..map.height).flat_map(|below| (0..map.width).map(move |x| (x, below - 1)));
    let floats = |&(x, y): &(u32, u32)| {
        surface(map.at(x, y)).is_some_and(Surface::is_slope)
            && !quarters(map.at(x, y + 1))[..2].iter().all(is_ground)
    };
    cells.find(floats).map_or(Ok(()), |(x, y)| {
        Err(Diagnostic::error(format!("the slope in the cell ({x}, {y}) has no solid ground under it"))
            .at(map.place.clone())
            .help(format!("put a solid tile in the cell ({x}, {})", y + 1)))
    })
}
