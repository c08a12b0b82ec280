//! `cartwright-rgbds gfx` beside the rgbgfx on PATH, as whole processes, on generated images.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;
use cartwright_gfx::{Picture, Rgba};

const RUNS: usize = 40;
const FILES: &str = "-o tiles -t map -a attributes -p palettes";

/// Tiles drawn from a hundred patterns and four palettes.
fn scene(width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let pattern = (x / 8 * 31 + y / 8 * 17) % 100;
        let level = ((x % 8 / 2 * (pattern + 1) + y % 8 * (pattern / 7)) % 7 % 4 * 80) as u8;
        Rgba::rgb(level, level, (pattern % 4 * 60) as u8)
    })
}

fn main() -> anyhow::Result<()> {
    let mut programs = vec![("cartwright-rgbds", vec![env!("CARGO_BIN_EXE_cartwright-rgbds"), "gfx"])];
    match Command::new("rgbgfx").arg("-V").output() {
        Ok(_) => programs.push(("rgbgfx", vec!["rgbgfx"])),
        Err(_) => println!("rgbgfx is not on PATH, so there is nothing to compare with"),
    }
    let folder = tempfile::tempdir()?;
    for (width, height) in [(32, 16), (160, 144), (1024, 1024)] {
        std::fs::write(folder.path().join("in.png"), scene(width, height).to_png())?;
        for (job, flags) in
            [("convert", "-m in.png".to_owned()), ("reverse", format!("-r {} out.png", width / 8))]
        {
            let mut best = vec![Duration::MAX; programs.len()];
            for (n, (name, words)) in programs.iter().enumerate().cycle().take(RUNS * programs.len()) {
                let mut command = Command::new(words[0]);
                command.args(&words[1..]).args(FILES.split(' ')).args(flags.split(' '));
                let start = Instant::now();
                ensure!(
                    command.current_dir(&folder).stdin(Stdio::null()).status()?.success(),
                    "{name} failed"
                );
                best[n] = best[n].min(start.elapsed());
            }
            let times = programs.iter().zip(best).map(|((name, _), time)| format!("  {name} {time:8.2?}"));
            println!("{job} {width:4}x{height:<4}{}", times.collect::<String>());
        }
    }
    Ok(())
}
