//! The Super Game Boy's section of a SameBoy save state, for what the core has no calls for.

use std::ops::Range;

const SECTIONS_BEFORE: usize = 9;
pub const COMMANDS_DISABLED: usize = 117;
pub const INTRO_FROM_END: usize = 0x56;
pub const PALETTES_FROM_END: usize = INTRO_FROM_END + 0xFE0 + 20 * 18 + 0x1000 + 32;

/// Where the section's fields lie in the state of a Super Game Boy.
pub fn section(state: &[u8]) -> Range<usize> {
    let length_at =
        |at: usize| u32::from_ne_bytes(state[at..at + 4].try_into().expect("four bytes")) as usize;
    let start = (0..SECTIONS_BEFORE).fold(8, |at, _| at + 4 + length_at(at));
    start + 4..start + 4 + length_at(start)
}

/// Whether the game has sent a border. Until then, the map and palettes of the last one sent are all zeros.
pub fn has_border(state: &[u8]) -> bool {
    const MAP_AND_PALETTES: usize = 0x880;
    // A byte that times the border's fade, and one of padding, lie between those and the game's palettes.
    let end = section(state).end - PALETTES_FROM_END - 2;
    state[end - MAP_AND_PALETTES..end].iter().any(|&byte| byte != 0)
}
