//! This repository's own commands.
//!
//! Only the build is linked in. Whatever needs an emulator is run through Cargo, so that building the ROM
//! needs no C compiler.

mod jobs;
mod play;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_build::{Assembler, Colour, Diagnostic, Diagnostics, Project};
use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    /// Build the game into target/rom
    Rom(Building),
    /// Build the game and open it in an installed emulator
    Play {
        /// The first one found, when left out
        #[arg(long)]
        emulator: Option<play::Emulator>,
        #[command(flatten)]
        building: Building,
    },
    /// Tune the game while it runs, in a browser
    Tune {
        /// Passed on to `cartwright tune`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Check that the game can still be won, and repair emu-tests/playthrough.input
    Prove {
        /// Passed on to `cartwright prove`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run the benchmarks
    Bench(jobs::Selection),
    /// Run the checks that take too long for `cargo test`
    Soak(jobs::Selection),
}

/// The repository's root, which is also the game's project folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/xtask")
}

#[derive(clap::Args)]
struct Building {
    /// `built-in`, or `rgbds` for the real programs from PATH
    #[arg(long, default_value = "built-in")]
    assembler: Assembler,
    /// Another project than this repository's
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
}

impl Building {
    /// Returns the ROM's path.
    fn run(self) -> Result<PathBuf, Diagnostics> {
        let mut project =
            Project::open(self.project.as_deref().unwrap_or(root()))?.with_assembler(self.assembler);
        let build = project.build()?;
        if !build.warnings.is_empty() {
            eprintln!("{}\n", build.warnings.render(Colour::for_stderr()));
        }
        print!("Built {}\n{}", project.rom_path().display(), build.budget.summary());
        Ok(project.rom_path())
    }
}

fn run(task: Task) -> anyhow::Result<ExitCode> {
    match task {
        Task::Rom(building) => drop(building.run()?),
        Task::Play { emulator, building } => play::open(&building.run()?, emulator)?,
        Task::Tune { arguments } => {
            return jobs::cargo("run --release --package cartwright -- tune", &arguments);
        }
        Task::Prove { arguments } => {
            return jobs::cargo("run --release --package cartwright -- prove", &arguments);
        }
        Task::Bench(selection) => return selection.run(jobs::BENCHMARKS),
        Task::Soak(selection) => return selection.run(jobs::SOAKS),
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        let found = error
            .downcast()
            .unwrap_or_else(|other| Diagnostics::from(Diagnostic::error(format!("{other:#}"))));
        eprintln!("{}", found.render(Colour::for_stderr()));
        ExitCode::FAILURE
    })
}
