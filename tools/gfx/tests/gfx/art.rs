//! Small pictures, written as text or generated, and short ways to import them.

use std::path::Path;

use cartwright_base::{Diagnostics, MemoryFiles, Place, SourceFile};
use cartwright_gfx::{Background, CellSize, Picture, Rgba, Sprite};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const LINE: Rgba = Rgba::rgb(255, 0, 255);

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// `.` is clear, `0` to `3` are the greys, `+` is magenta, and `r`, `g` and `b` are the primaries.
pub fn colour(letter: char) -> Rgba {
    match letter {
        '.' => Rgba::CLEAR,
        '0'..='3' => Rgba::grey(255 - 85 * (letter as u8 - b'0')),
        '+' => LINE,
        'r' => Rgba::rgb(255, 0, 0),
        'g' => Rgba::rgb(0, 255, 0),
        'b' => Rgba::rgb(0, 0, 255),
        _ => panic!("no colour is written `{letter}`"),
    }
}

/// Rows are separated by white space.
pub fn drawn(rows: &str) -> Picture {
    let rows: Vec<Vec<char>> = rows.split_whitespace().map(|row| row.chars().collect()).collect();
    Picture::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| colour(rows[y as usize][x as usize]))
}

pub fn png(picture: &Picture) -> SourceFile {
    SourceFile::new("art.png", picture.to_png())
}

pub fn background(picture: &Picture, options: &str) -> Result<Background, Diagnostics> {
    Background::from_png(&png(picture), CellSize::Tile, &toml::from_str(options).unwrap())
}

pub fn import(files: &MemoryFiles, path: &str, options: &str) -> Result<Sprite, Diagnostics> {
    Sprite::import(files, Path::new(path), &toml::from_str(options).unwrap(), &Place::file("cartwright.toml"))
}

pub fn sprite(picture: &Picture, options: &str) -> Result<Sprite, Diagnostics> {
    import(&MemoryFiles::new().with("art.png", picture.to_png()), "art.png", options)
}

/// Each animation's steps, as pairs of frame and delay.
pub fn steps(sprite: &Sprite, name: &str) -> (Vec<(usize, u16)>, bool) {
    let animation = sprite.animations.iter().find(|animation| animation.name == name).unwrap();
    (animation.steps.iter().map(|step| (step.frame, step.delay)).collect(), animation.loops)
}

/// A fixed, well-mixed number for each place.
pub fn noise(seed: u32, x: u32, y: u32) -> u32 {
    let mixed =
        (u64::from(seed) << 40 ^ u64::from(x) << 20 ^ u64::from(y)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32
}

/// A few speckled rectangles on a clear ground. Some are blank and some are mirror images of themselves.
pub fn figure(seed: u32, width: u32, height: u32) -> Picture {
    let inside = |part: u32, x: u32, y: u32| {
        let span = |n: u32, at: u32, side: u32| {
            let start = noise(seed, part, n) % side;
            (start..=start + noise(seed, part, n + 1) % side).contains(&at)
        };
        span(0, x, width) && span(2, y, height)
    };
    Picture::from_fn(width, height, |x, y| {
        let x = if seed.is_multiple_of(3) { x.min(width - 1 - x) } else { x };
        let is_drawn = (0..seed % 5).any(|part| inside(part, x, y));
        if is_drawn { colour(['0', '1', '3'][(noise(seed % 2, x, y) % 3) as usize]) } else { Rgba::CLEAR }
    })
}

/// Rows of frames, each enclosed by a line. Neighbours are `apart` pixels from sharing it.
pub fn grid_sheet(rows: &[Vec<Picture>], apart: u32) -> Picture {
    let length = |sides: Vec<u32>| sides.iter().map(|side| side + 1 + apart).sum::<u32>() + 1 - apart;
    let width = rows.iter().map(|row| length(row.iter().map(Picture::width).collect())).max().unwrap();
    let mut sheet = Picture::new(width, length(rows.iter().map(|row| row[0].height()).collect()));
    let mut top = 0;
    for row in rows {
        let mut left = 0;
        for frame in row {
            let framed = Picture::from_fn(frame.width() + 2, frame.height() + 2, |x, y| {
                let is_inside = (1..=frame.width()).contains(&x) && (1..=frame.height()).contains(&y);
                if is_inside { frame.get(x - 1, y - 1) } else { LINE }
            });
            sheet.draw(&framed, left as i32, top as i32, 255);
            left += frame.width() + 1 + apart;
        }
        top += row[0].height() + 1 + apart;
    }
    sheet
}

/// Rows of figures of mixed widths, one height a row.
pub fn rows_of_frames(smallest: u32) -> impl Strategy<Value = Vec<Vec<Picture>>> {
    let row = (smallest..14, prop::collection::vec((smallest..14, 0..1000u32), 1..5));
    let draw = |(height, frames): (u32, Vec<_>)| {
        frames.into_iter().map(|(width, seed)| figure(seed, width, height)).collect()
    };
    prop::collection::vec(row.prop_map(draw), 1..4)
}

#[track_caller]
pub fn assert_says<T>(result: Result<T, impl std::fmt::Display>, parts: &[&str]) {
    let text = result.err().expect("this should be refused").to_string();
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
