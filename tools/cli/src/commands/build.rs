use std::io::Write;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use cartwright_base::Colour;
use cartwright_build::{Build, Project};

use crate::project::{self, Building, shown};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Build the project into target/rom/game.gb, with its .sym and .map
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    building: Building,
    /// Build again whenever a file of the project changes, until Ctrl+C
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut project = args.building.open()?;
    if !args.watch {
        let build = project::build(&mut project)?;
        announce(&project, &build)?;
        return Ok(ExitCode::SUCCESS);
    }
    loop {
        let outcome = project::build(&mut project);
        match project.if_current(outcome) {
            Some(Ok(build)) => announce(&project, &build)?,
            Some(Err(errors)) => eprintln!("{}", errors.render(Colour::for_stderr())),
            None => continue,
        }
        eprintln!("Watching for changes...\n");
        while !project.has_changed() {
            sleep(POLL_INTERVAL);
        }
        // An editor may save in several steps.
        sleep(POLL_INTERVAL);
    }
}

fn announce(project: &Project, build: &Build) -> std::io::Result<()> {
    write!(std::io::stdout(), "Built {}\n{}", shown(&project.rom_path()), build.budget.summary())
}
