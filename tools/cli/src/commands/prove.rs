use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic, Diagnostics, DiskFiles, Files, write_atomically};
use cartwright_emu::{Emulator, Rom};
use cartwright_prove::{Failure, Goals, Options, Progress, Route, prove};

use super::play_options::{one_of, progress_bar};
use crate::project::{self, Building, shown};

/// Build the project, then search for button presses that still win it
///
/// The goals are listed in order in tests/game.goals. The input that meets them is kept beside that
/// file. The next run tries it first, and searches again only for the goals that it no longer meets.
#[derive(clap::Args)]
pub struct Args {
    /// The goal file [default: tests/game.goals in the project]
    goals: Option<PathBuf>,

    #[command(flatten)]
    building: Building,

    /// The most frames to search for a goal that names no effort of its own
    #[arg(long, value_name = "FRAMES", default_value_t = Options::default().effort)]
    effort: u32,

    /// Another number makes other choices
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Also try what the last failed or interrupted run found
    #[arg(long)]
    resume: bool,

    /// The emulator that searches [default: mgba if it is installed]
    #[arg(long, ignore_case = true, value_parser = one_of::<Emulator>(Emulator::ALL.map(Emulator::name)))]
    emulator: Option<Emulator>,

    /// mGBA's libretro core, if it is in none of the usual places
    #[arg(long, value_name = "FILE")]
    mgba_core: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut project = args.building.open()?;
    project::build(&mut project)?;
    let rom = Rom::load(project.rom_path())?;
    let in_project = |path: &str| PathBuf::from(shown(&project.root().join(path)).to_string());
    let path = args.goals.unwrap_or_else(|| in_project("tests/game.goals"));
    let goals = Goals::parse(&DiskFiles::new("").require(&path, None)?, &rom)?;
    if !goals.warnings().is_empty() {
        eprintln!("{}", goals.warnings().render(Colour::for_stderr()));
    }

    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-unproved.input");
    let attempt = in_project("target/rom/failures").join(name);
    let stored = read_route(goals.input_path())?;

    let mut options = Options::default();
    (options.effort, options.seed) = (args.effort, args.seed);
    (options.emulator, options.mgba_core) = (args.emulator, args.mgba_core);
    if args.resume {
        options.resume = read_route(&attempt)?;
    }
    let bar = progress_bar(goals.count() as u64, "goals");
    bar.set_style(indicatif::ProgressStyle::with_template("{bar:30} {pos}/{len} goals  {wide_msg}")?);
    let outcome = prove(&rom, &goals, &stored, &options, |progress| match progress {
        Progress::Searching { goal, frames } => bar.set_message(format!("{goal}: {frames} frames")),
        Progress::Met { goal, frames, ticks, was_stored, so_far } => {
            if !was_stored {
                // For `--resume` after an interruption. The search is worth finishing even if this fails.
                drop(write_atomically(&attempt, so_far.to_string().as_bytes()));
            }
            let how = if was_stored { "kept".to_owned() } else { format!("found in {frames} frames") };
            // A closed pipe shows at the summary.
            bar.suspend(|| drop(writeln!(std::io::stdout(), "goal {goal} ... {ticks} ticks, {how}")));
            bar.inc(1);
        }
        _ => drop(bar.suspend(|| writeln!(std::io::stdout(), "checking it from power-on in SameBoy"))),
    });
    bar.finish_and_clear();

    let proof = match outcome {
        Ok(proof) => proof,
        Err(failure) => return Err(leave_evidence(*failure, &attempt)?.into()),
    };
    let is_new = proof.route != stored;
    if is_new {
        write_atomically(goals.input_path(), proof.route.to_string().as_bytes())?;
    }
    writeln!(
        std::io::stdout(),
        "\nproved in {} ticks: {} kept, {} found; {} {}",
        proof.route.ticks(),
        goals.count() - proof.searched,
        proof.searched,
        if is_new { "wrote" } else { "no change to" },
        goals.input_path().display()
    )?;
    Ok(ExitCode::SUCCESS)
}

fn read_route(path: &Path) -> Result<Route, Diagnostics> {
    if path.exists() { Route::parse(&DiskFiles::new("").require(path, None)?) } else { Ok(Route::default()) }
}

/// Writes the best attempt and the picture, and returns the error with their names.
fn leave_evidence(failure: Failure, attempt: &Path) -> Result<Diagnostic, Diagnostic> {
    let mut error = failure.error;
    if let Some(png) = failure.picture {
        let path = attempt.with_extension("png");
        write_atomically(&path, &png)?;
        error = error.note(format!("the places reached are drawn in {}", path.display()));
    }
    if failure.route != Route::default() {
        write_atomically(attempt, failure.route.to_string().as_bytes())?;
        error = error.note(format!("the input so far is {}, and `--resume` reuses it", attempt.display()));
    }
    Ok(error)
}
