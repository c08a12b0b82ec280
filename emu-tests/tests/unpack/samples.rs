//! Seeded data with the kinds of structure that the codecs look for.

pub fn noise(seed: u32, length: usize) -> Vec<u8> {
    let mut state = u64::from(seed);
    let mut next = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 56) as u8
    };
    (0..length).map(|_| next()).collect()
}

/// Tiles of discs on plain grounds. Every third is an earlier tile with one row changed.
pub fn art(seed: u32, tiles: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for (index, dice) in noise(seed, 4 * tiles).chunks(4).enumerate() {
        if index % 3 == 2 {
            let source = 16 * (usize::from(dice[0]) % index);
            bytes.extend_from_within(source..source + 16);
            bytes[16 * index + usize::from(dice[1] % 16)] ^= dice[2];
            continue;
        }
        for (y, plane) in (0..16u8).map(|at| (at / 2, at % 2)) {
            let inside =
                |x: u8| x.abs_diff(dice[0] % 8).pow(2) + y.abs_diff(dice[1] % 8).pow(2) < dice[2] % 24;
            let bit = |x: u8| dice[3] >> (plane + 2 * u8::from(inside(x))) & 1;
            bytes.push((0..8).fold(0, |row, x| row << 1 | bit(x)));
        }
    }
    bytes
}

/// Patches, in which most cells repeat a neighbour.
pub fn terrain(seed: u32, width: usize, height: usize) -> Vec<u8> {
    let mut cells = Vec::new();
    for (at, die) in noise(seed, width * height).into_iter().enumerate() {
        cells.push(match die {
            140.. if at >= width => cells[at - width],
            24.. if at > 0 => cells[at - 1],
            _ => die % 24,
        });
    }
    cells
}

pub fn prose(seed: u32, lines: usize, words: usize) -> Vec<u8> {
    const WORDS: [&str; 8] = ["the", "lighthouse", "keeper", "is", "asleep,", "Don't", "wake", "a candle!"];
    let line =
        |dice: &[u8]| dice.iter().map(|die| WORDS[usize::from(die % 8)]).collect::<Vec<_>>().join(" ") + "\n";
    noise(seed, lines * words).chunks(words).map(line).collect::<String>().into_bytes()
}
