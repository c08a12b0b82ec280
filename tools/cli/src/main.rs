//! A Game Boy toolchain for games that fit in 32 KB.
//!
//! Exit status: 0 for success, 1 when the input or the ROM is at fault, 2 for wrong usage.

mod commands;
mod project;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic, Diagnostics};
use clap::Parser;

#[derive(Parser)]
#[command(name = "cartwright", version, about, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each entry names a module of `commands` with `Args` and `run`. Its help is the comment on `Args`.
macro_rules! subcommands {
    ($($variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        enum Command {
            $($variant(Box<commands::$module::Args>),)*
        }

        impl Command {
            fn run(self) -> anyhow::Result<ExitCode> {
                match self {
                    $(Self::$variant(args) => commands::$module::run(*args),)*
                }
            }
        }
    };
}

subcommands! {
    // Projects
    New => new,
    Build => build,
    Budget => budget,
    Eject => eject,
    Tune => tune,

    // Running and testing
    Run => run,
    Check => check,
    Test => test,
    Profile => profile,
    Prove => prove,

    // RGBDS's programs
    Asm => asm,
    Link => link,
    Fix => fix,
    Gfx => gfx,

    // Images
    Atlas => atlas,
    Sequence => sequence,

    // Tables
    Table => table,

    // Maps
    Map => map,

    // Packing
    Pack => pack,
    Unpack => unpack,

    // The shell
    Completions => completions,
}

/// The RGBDS programs that this binary stands in for, each with the subcommand that does its job.
const STAND_INS: [(&str, &str); 4] =
    [("rgbasm", "asm"), ("rgblink", "link"), ("rgbfix", "fix"), ("rgbgfx", "gfx")];

/// The command line, with `rgbasm ARGS` rewritten to `cartwright asm ARGS`, and so on.
fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let program = words.first().and_then(|path| Path::new(path).file_stem()).unwrap_or_default();
    if let Some((_, subcommand)) = STAND_INS.iter().find(|(name, _)| program.eq_ignore_ascii_case(name)) {
        words.splice(..1, ["cartwright".into(), subcommand.into()]);
    }
    words
}

/// Prints a failure to standard error.
fn report(error: &anyhow::Error) {
    let colour = Colour::for_stderr();
    let text = if let Some(diagnostics) = error.downcast_ref::<Diagnostics>() {
        diagnostics.render(colour)
    } else if let Some(diagnostic) = error.downcast_ref::<Diagnostic>() {
        diagnostic.render(colour)
    } else {
        Diagnostic::error(format!("{error:#}")).render(colour)
    };
    eprintln!("{text}");
}

/// RGBDS's programs read their own flags, and start sooner without clap.
fn parse(words: Vec<OsString>) -> Command {
    let rest = || words[2..].to_vec();
    match words.get(1).and_then(|word| word.to_str()) {
        Some("asm") => Command::Asm(Box::new(commands::asm::Args { words: rest() })),
        Some("link") => Command::Link(Box::new(commands::link::Args { words: rest() })),
        Some("fix") => Command::Fix(Box::new(commands::fix::Args { words: rest() })),
        Some("gfx") => Command::Gfx(Box::new(commands::gfx::Args { words: rest() })),
        _ => Cli::parse_from(words).command,
    }
}

fn main() -> ExitCode {
    parse(command_line()).run().unwrap_or_else(|error| {
        // A command returns a `clap::Error` for wrong usage that only it can recognise.
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        // The reader of our output, such as `head`, has all that it wants.
        if error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        report(&error);
        ExitCode::FAILURE
    })
}
