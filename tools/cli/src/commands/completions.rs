use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

/// Print a script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cartwright completions bash > ~/.local/share/bash-completion/completions/cartwright
  cartwright completions fish > ~/.config/fish/completions/cartwright.fish")]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "cartwright", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
