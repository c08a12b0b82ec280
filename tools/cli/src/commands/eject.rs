use std::io::Write;
use std::process::ExitCode;

use crate::project::{Location, shown};

/// Copy a module of the engine into the project, where it replaces the original
#[derive(clap::Args)]
#[command(after_help = "After a build, target/rom/engine shows every module. Delete the copy to go back.")]
pub struct Args {
    /// A file of the engine, with or without `.asm`, or one of its folders
    module: String,
    #[command(flatten)]
    location: Location,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let project = args.location.open()?;
    for path in project.eject(&args.module)? {
        writeln!(std::io::stdout(), "Wrote {}", shown(&project.root().join(path)))?;
    }
    Ok(ExitCode::SUCCESS)
}
