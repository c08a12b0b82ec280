//! This repository's own commands.
//!
//! Only the build is linked in. Whatever needs an emulator is run through Cargo, so that building the ROM
//! needs no C compiler.

mod jobs;
mod play;
mod task;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_build::{Colour, Diagnostic, Diagnostics, Project};

use crate::task::{Building, Task, USAGE};

/// The repository's root, which is also the game's project folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/xtask")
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
        Task::Help => println!("{USAGE}"),
        Task::Rom(building) => drop(building.run()?),
        Task::Play(building, emulator) => play::open(&building.run()?, emulator)?,
        Task::Tune(arguments) => return jobs::cargo("run --bin cartwright -- tune", &arguments),
        Task::Prove(arguments) => return jobs::cargo("run --bin cartwright -- prove", &arguments),
        Task::Dist(arguments) => return jobs::cargo("run --package dist --", &arguments),
        Task::Bench(selection) => return selection.run(jobs::BENCHMARKS, jobs::Schedule::InTurn),
        Task::Soak(selection) => return selection.run(jobs::SOAKS, jobs::Schedule::Together),
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    let task = match Task::from_command_line() {
        Ok(task) => task,
        Err(error) => {
            eprintln!("error: {error}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    run(task).unwrap_or_else(|error| {
        let found = error
            .downcast()
            .unwrap_or_else(|other| Diagnostics::from(Diagnostic::error(format!("{other:#}"))));
        eprintln!("{}", found.render(Colour::for_stderr()));
        ExitCode::FAILURE
    })
}
