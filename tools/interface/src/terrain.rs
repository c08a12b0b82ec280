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

const _: () = assert!(1 << Terrain::NAMES.len() <= Terrain::OUTSIDE as u32, "the terrain byte is full");

pub(crate) fn define(source: &mut Source) {
    define_each(source, "TERRAIN", Terrain::mask);
    source.define("TERRAIN_OUTSIDE", Terrain::OUTSIDE).define("TERRAIN_FLOORS", Terrain::FLOORS);
}
