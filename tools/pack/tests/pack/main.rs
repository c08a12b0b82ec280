//! The packer on the host. The engine's decoders are tested against it in the emulator's crate.

mod files;
mod planning;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Bytes with no pattern.
fn noise(seed: u64, length: usize) -> Vec<u8> {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let byte = |at: usize| {
        let mut hasher = DefaultHasher::new();
        (seed, at).hash(&mut hasher);
        hasher.finish() as u8
    };
    (0..length).map(byte).collect()
}

/// Tiles in which most pixels repeat a neighbour, which a model of pixels packs well and copies of bytes do not.
fn blotches(seed: u64, tiles: usize) -> Vec<u8> {
    let mut above = [0; 8];
    let mut row = |dice: &[u8]| {
        for (x, die) in dice.iter().enumerate() {
            match die {
                ..12 => above[x] = die % 4,
                150.. if x > 0 => above[x] = above[x - 1],
                _ => {}
            }
        }
        [0, 1].map(|plane| above.iter().fold(0, |bits, colour| bits << 1 | colour >> plane & 1))
    };
    noise(seed, 64 * tiles).chunks(8).flat_map(&mut row).collect()
}
