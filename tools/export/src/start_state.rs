//! The save state from which the page starts a game, in place of a boot ROM.

/// The magic number and the version.
const HEADER_SIZE: usize = 8;
/// Each section begins with its length. These come before that of the cartridge's clock.
const SECTIONS_BEFORE_CLOCK: usize = 6;
/// The offset at which SameBoy's own state ends, and the letters `BESS`.
const FOOTER_SIZE: usize = 8;

/// Leaves the time of day out of a state that SameBoy has saved, so that each export has the same bytes. The time is
/// in the clock's section, which SameBoy accepts empty, and in the copy for other emulators that ends the state.
pub fn without_time(state: &[u8]) -> Vec<u8> {
    let number_at = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| state[at + byte])) as usize;
    let after_section = |at: usize| at + size_of::<u32>() + number_at(at);
    let clock = (0..SECTIONS_BEFORE_CLOCK).fold(HEADER_SIZE, |at, _| after_section(at));
    let end = number_at(state.len() - FOOTER_SIZE);
    [&state[..clock], &0u32.to_le_bytes(), &state[after_section(clock)..end]].concat()
}
