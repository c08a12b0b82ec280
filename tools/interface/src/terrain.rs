//! What a cell does to the actors in it.

use cartwright_emit::Source;

use crate::declare::{bits, define_each};

bits! {
    /// The assembly calls each mask `TERRAIN_<NAME>`.
    Terrain {
        Solid "solid",
        Water "water",
        Hazard "hazard",
        Ladder "ladder",
        Platform "platform",
        Pit "pit",
        Soft "soft",
    }
}

impl Terrain {
    /// What the engine finds beyond the map. It blocks everything.
    pub const OUTSIDE: u8 = 0x80;
    /// What holds up an actor that comes down on it, and lets one through from below.
    pub const FLOORS: u8 = Self::Platform.mask() | Self::Ladder.mask();
}

bits! {
    /// The side of a square from which a one-way wall stops an actor. The assembly calls each mask `SIDE_<NAME>`.
    /// Such a square has [`Terrain::OUTSIDE`] and these bits, in place of any other terrain.
    Side {
        Left "left",
        Right "right",
        Top "top",
        Bottom "bottom",
    }
}

/// What scripts find in a square that holds this byte.
pub const fn without_one_way_walls(stored: u8) -> u8 {
    match stored {
        ..Terrain::OUTSIDE => stored,
        crate::movement::FIRST_SURFACE.. => stored & Terrain::Solid.mask(),
        _ => 0,
    }
}

pub(crate) fn define_sides(source: &mut Source) {
    define_each(source, "SIDE", Side::mask);
}

const _: () = assert!(1 << Terrain::NAMES.len() <= Terrain::OUTSIDE as u32, "the terrain byte is full");

pub(crate) fn define(source: &mut Source) {
    define_each(source, "TERRAIN", Terrain::mask);
    source.define("TERRAIN_OUTSIDE", Terrain::OUTSIDE).define("TERRAIN_FLOORS", Terrain::FLOORS);
}
