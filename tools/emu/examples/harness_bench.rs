//! The harness's speed beside SameBoy's own frame loop: `cargo xtask bench harness [ROM]`.
//!
//! Without a ROM, it builds and plays this repository's game.

use std::error::Error;
use std::time::{Duration, Instant};

use cartwright_build::Project;
use cartwright_emu::{Buttons, Checks, Console, Emulator, Frames, Rom, Setup, mgba_available};

/// The consoles take turns in short slices, and each slice counts with its best time, so that other work
/// on the machine changes the figures little.
const SLICE: Frames = Frames(2);
const SLICES: u32 = 300;
const REPEATS: u32 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let rom = match std::env::args_os().nth(1) {
        Some(path) => Rom::load(path)?,
        None => {
            let build = Project::find(".")?.build()?;
            Rom::new(&build.rom, &build.sym)?
        }
    };
    let plain = Setup::new(rom.models()[0]).checks(Checks::Off);
    let mut ways = vec![
        ("bare core", plain.clone()),
        ("plain run", plain.clone()),
        ("fully checked", plain.clone().checks(Checks::Collect)),
        ("plain, no video", plain.clone().video(false)),
    ];
    ways.extend(mgba_available().then(|| ("mGBA", plain.emulator(Emulator::Mgba))));
    let mut consoles =
        ways.iter().map(|(_, setup)| Console::start(&rom, setup.clone())).collect::<Result<Vec<_>, _>>()?;

    let mut totals = vec![Duration::ZERO; ways.len()];
    for slice in 0..SLICES {
        for (way, console) in consoles.iter_mut().enumerate() {
            console.hold(buttons_in(slice));
            let start = console.save_state();
            let mut best = Duration::MAX;
            for _ in 0..REPEATS {
                console.load_state(&start);
                let began = Instant::now();
                if way == 0 {
                    console.run_bare_core(SLICE)
                } else {
                    console.try_run(SLICE)?
                }
                best = best.min(began.elapsed());
            }
            totals[way] += best;
        }
    }

    let frames = SLICES * SLICE.0;
    println!(
        "{frames} frames on {}\n{:<16} {:>9} {:>16}",
        rom.models()[0],
        "",
        "frames/s",
        "of the bare core"
    );
    for ((name, _), total) in ways.iter().zip(&totals) {
        println!(
            "{name:<16} {:>9.0} {:>16.2}",
            f64::from(frames) / total.as_secs_f64(),
            totals[0].div_duration_f64(*total)
        );
    }
    Ok(())
}

/// Taps A to get past titles and text, and walks in a square.
fn buttons_in(slice: u32) -> Buttons {
    let walk = [Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP][slice as usize / 20 % 4];
    match slice {
        40 => Buttons::START,
        _ if slice.is_multiple_of(4) => walk | Buttons::A,
        _ => walk,
    }
}
