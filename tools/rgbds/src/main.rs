//! The stand-ins with no emulator beside them. A Makefile starts one for each source file, so they must start fast.

use std::io::{self, Write};
use std::process::ExitCode;

use cartwright_rgbds::{PROGRAMS, run_if_named};

const NAME: &str = env!("CARGO_BIN_NAME");

fn help() -> String {
    let commands = PROGRAMS.map(|program| format!("  {:5} {}\n", program.subcommand(), program.about));
    format!(
        "{}\n\nUsage: {NAME} COMMAND [FLAGS] FILES\n\nCommands:\n{}\n`--help` after a command lists its flags. \
         Linked or copied to one of these names, this program acts as that one:\n{}.",
        env!("CARGO_PKG_DESCRIPTION"),
        commands.concat(),
        PROGRAMS.map(|program| program.name).join(", ")
    )
}

fn main() -> ExitCode {
    run_if_named(NAME).unwrap_or_else(|| {
        // A closed stream leaves nowhere to complain, so the writes' results are dropped.
        let answer = match std::env::args_os().nth(1).unwrap_or_default().to_str() {
            Some("-h" | "--help" | "help") => help(),
            Some("-V" | "--version") => format!("{NAME} {}", env!("CARGO_PKG_VERSION")),
            _ => {
                let _ = writeln!(io::stderr(), "error: the first argument must be a command\n\n{}", help());
                return ExitCode::from(2);
            }
        };
        let _ = writeln!(io::stdout(), "{answer}");
        ExitCode::SUCCESS
    })
}
