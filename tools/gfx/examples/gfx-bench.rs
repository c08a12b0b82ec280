//! What the sprite cutter saves, how full atlases are, and how time grows with the job.
//!
//! Arguments are sprite sheets to cut, each as `FILE:WIDTHxHEIGHT[:TRANSPARENT]`. With none, generated
//! jobs are timed.

use std::error::Error;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::time::Instant;

use cartwright_base::{DiskFiles, MemoryFiles, Place};
use cartwright_gfx::{
    Atlas, AtlasOptions, Background, CellSize, Fewest, Metasprites, ObjectSize, Painted, Picture, Rgba,
    Sequence, Sprite, SpriteOptions,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let sheets: Vec<String> = std::env::args().skip(1).collect();
    if sheets.is_empty() {
        return generated();
    }
    println!(
        "{:24} {:5} {:>12} {:>16} {:>16}",
        "objects / tiles", "size", "plain grid", "fewest objects", "fewest bytes"
    );
    sheets.iter().try_for_each(|sheet| saving(sheet))
}

fn saving(argument: &str) -> Outcome {
    let mut parts = argument.split(':');
    let path = Path::new(parts.next().unwrap_or_default());
    let (width, height) =
        parts.next().and_then(|size| size.split_once('x')).ok_or("write FILE:WIDTHxHEIGHT")?;
    let (frame, transparent) =
        (Some([width.parse()?, height.parse()?]), parts.next().map(str::parse).transpose()?);
    let options = SpriteOptions { frame, transparent, ..Default::default() };
    let sprite = Sprite::import(&DiskFiles::default(), path, &options, &Place::file(path))?;
    for size in [ObjectSize::Small, ObjectSize::Tall] {
        let frames = &Painted::new(&[&sprite], size)?.sprites[0];
        let cost = |cut: Metasprites| format!("{} / {}", cut.frames.concat().len(), cut.tiles.len());
        let start = Instant::now();
        let [objects, bytes] =
            [Fewest::Objects, Fewest::Bytes].map(|fewest| cost(Metasprites::cut(frames, size, fewest)));
        let (name, plain) = (
            path.file_name().unwrap_or_default().to_string_lossy(),
            cost(Metasprites::on_grid(frames, size)),
        );
        println!(
            "{name:24} 8x{:<3} {plain:>12} {objects:>16} {bytes:>16} {:>6.0?}",
            size.height(),
            start.elapsed() / 2
        );
    }
    Ok(())
}

fn generated() -> Outcome {
    compare("renders of 512x512", 200, |count| {
        let files = (0..count)
            .fold(MemoryFiles::new(), |files, n| files.with(format!("r/{n}.png"), disc(n, 512, 90).to_png()));
        let angles = NonZeroU16::new(4).ok_or("no angles")?;
        fastest(|| Ok(Sequence::read(&files, Path::new("r"), angles, None, &|_| ())?.sheets(angles)?))
    })?;
    compare("background tiles", 40_000, |count| {
        let picture = Picture::from_fn(800, count / 100 * 8, |x, y| Rgba::grey(85 * (noise(x, y) % 4) as u8));
        fastest(|| {
            Ok(Background::from_picture(&picture, CellSize::Tile, &Default::default(), &|_| Place::file(""))?)
        })
    })?;
    compare("sprite frames of 24x24", 200, |count| {
        let mut sheet = Picture::new(24 * count, 24);
        (0..count).for_each(|n| sheet.draw(&disc(n, 24, 8), 24 * n as i32, 0, 255));
        let (files, path) = (MemoryFiles::new().with("s.png", sheet.to_png()), Path::new("s.png"));
        let sprite = Sprite::import(&files, path, &toml::from_str("frame = [24, 24]")?, &Place::file(path))?;
        let frames = &Painted::new(&[&sprite], ObjectSize::Tall)?.sprites[0];
        fastest(|| Ok(Metasprites::cut(frames, ObjectSize::Tall, Fewest::Bytes)))
    })?;
    compare("atlas sprites", 2000, |count| {
        let (files, paths) = mixed_sprites(count);
        fastest(|| Ok(Atlas::build(&files, &paths, AtlasOptions::default())?))
    })?;
    let (files, paths) = mixed_sprites(200);
    let atlas = Atlas::build(&files, &paths, AtlasOptions::default())?;
    let filled = 100.0 * atlas.pixels_used as f64 / atlas.picture.pixels().len() as f64;
    println!("200 sprites of 4 to 63 pixels a side fill {filled:.1}% of their atlas");
    Ok(())
}

fn compare(what: &str, count: u32, seconds: impl Fn(u32) -> Outcome<f64>) -> Outcome {
    let (small, large) = (seconds(count / 10)? * 1e3, seconds(count)? * 1e3);
    println!("{what:24} {:5}: {small:7.1} ms {count:6}: {large:7.1} ms  x{:.1}", count / 10, large / small);
    Ok(())
}

fn fastest<T>(job: impl Fn() -> Outcome<T>) -> Outcome<f64> {
    (0..5).try_fold(f64::MAX, |best, _| {
        let start = Instant::now();
        std::hint::black_box(job()?);
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn noise(x: u32, y: u32) -> u32 {
    ((u64::from(x) << 32 | u64::from(y)).wrapping_add(1).wrapping_pow(5).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        >> 40) as u32
}

/// A speckled disc near the middle of a clear square.
fn disc(seed: u32, side: u32, radius: u32) -> Picture {
    let [left, top] = [0, 1].map(|axis| side / 2 - 2 + noise(seed, axis) % 5);
    Picture::from_fn(side, side, |x, y| {
        match x.abs_diff(left).pow(2) + y.abs_diff(top).pow(2) < radius.pow(2) {
            true => Rgba::grey(127 * (noise(x + seed * side, y) % 3) as u8),
            false => Rgba::CLEAR,
        }
    })
}

fn mixed_sprites(count: u32) -> (MemoryFiles, Vec<PathBuf>) {
    let paths: Vec<PathBuf> = (0..count).map(|n| format!("{n}.png").into()).collect();
    let mut files = MemoryFiles::new();
    for (n, path) in (0..).zip(&paths) {
        let [right, bottom] = [0, 1].map(|axis| 5 + noise(n, axis) % 60);
        let fill = Rgba::rgb(n as u8, (n >> 8) as u8, 0);
        let pixel = |x: u32, y: u32| {
            if x.is_multiple_of(right) || y.is_multiple_of(bottom) { Rgba::WHITE } else { fill }
        };
        files.insert(path, Picture::from_fn(right + 1, bottom + 1, pixel).to_png());
    }
    (files, paths)
}
