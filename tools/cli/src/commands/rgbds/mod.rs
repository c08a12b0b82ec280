//! What the stand-ins for RGBDS's programs share. A program is a [`Job`]: a table of flags, and what to do after.
//!
//! A Makefile starts them once for each source file, so they bypass clap, whose rules are not theirs anyway.

mod console;
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
mod early;
mod getopt;

use std::ffi::OsString;
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic};
use cartwright_object::RGBDS_VERSION;
pub use console::{Console, Inputs, print};
use getopt::Flag;
pub use getopt::Value;

/// A warning returned here is shown, and the program carries on.
pub type Outcome = Result<(), Diagnostic>;

pub enum Action<J> {
    Set(fn(&mut J, &Value) -> Outcome),
    /// As `Set`, for a flag that may have several things to say.
    Talk(fn(&mut J, &Value, &mut Console) -> Outcome),
    /// Prints a text and exits, if it returns one.
    Answer(fn(&mut J, &Value, &mut Console) -> Result<Option<String>, Diagnostic>),
}

pub type JobFlag<J> = Flag<Action<J>>;

/// `short` is a space if there is none.
pub const fn flag<J>(
    short: char,
    long: &'static str,
    value: &'static str,
    help: &'static str,
    action: Action<J>,
) -> JobFlag<J> {
    Flag { short: if short == ' ' { None } else { Some(short) }, long, value, help, action }
}

/// Stores a value, as the whole of a flag's action.
pub fn set<T>(place: &mut T, value: T) -> Outcome {
    *place = value;
    Ok(())
}

pub trait Job: Default + 'static {
    /// RGBDS's name for it.
    const NAME: &str;
    const ABOUT: &str;
    const OPERANDS: &str;
    const FLAGS: &[JobFlag<Self>];

    /// Whether this many operands will do.
    fn accepts(&self, operands: usize) -> bool;

    fn run(self, operands: &[Value], console: &mut Console) -> Outcome;
}

struct Shared<J>(J);

impl<J: Job> Shared<J> {
    const FLAGS: &[JobFlag<J>] = &[
        flag(' ', "color", "WHEN", "Colour messages: always, never or auto", Action::Talk(choose_colour)),
        flag('h', "help", "", "Print this help", Action::Answer(|_, _, _| Ok(Some(help::<J>())))),
        flag(
            'V',
            "version",
            "",
            "Print the RGBDS release that this matches",
            Action::Answer(|_, _, _| {
                let [major, minor, patch] = RGBDS_VERSION;
                Ok(Some(format!("{} v{major}.{minor}.{patch}\n", J::NAME)))
            }),
        ),
    ];
}

fn choose_colour<J>(_: &mut J, when: &Value, console: &mut Console) -> Outcome {
    console.colour = match &*when.text().to_lowercase() {
        "always" => Some(Colour::Ansi),
        "never" => Some(Colour::Plain),
        "auto" => None,
        other => {
            return Err(Diagnostic::error(format!("`{other}` is not a choice"))
                .suggest(other, ["always", "never", "auto"]));
        }
    };
    Ok(())
}

fn all_flags<J: Job>() -> impl Iterator<Item = &'static JobFlag<J>> {
    J::FLAGS.iter().chain(Shared::<J>::FLAGS)
}

fn usage<J: Job>() -> String {
    format!("cartwright {} [FLAGS] {}", J::NAME.trim_start_matches("rgb"), J::OPERANDS)
}

fn help<J: Job>() -> String {
    let line = |flag: &JobFlag<J>| {
        let names = match (flag.short, flag.long) {
            (Some(short), "") => format!("-{short}"),
            (Some(short), long) => format!("-{short}, --{long}"),
            (None, long) => format!("    {}{long}", if long.starts_with('M') { "-" } else { "--" }),
        };
        format!("  {:32} {}\n", format!("{names} {}", flag.value), flag.help)
    };
    format!(
        "{}\n\nUsage: {}\n\nThe flags are those of {}. `-` is standard input or output, and `@FILE` reads more \
         arguments from a file.\n\n{}",
        J::ABOUT,
        usage::<J>(),
        J::NAME,
        all_flags::<J>().map(line).collect::<String>()
    )
}

/// The `Args` and `run` of the subcommand for a [`Job`]. The comment before the job's name is its help.
macro_rules! subcommand {
    ($(#[$help:meta])* $job:ident) => {
        $(#[$help])*
        #[derive(clap::Args)]
        #[command(disable_help_flag = true)]
        pub struct Args {
            /// `--help` after the command lists them
            #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "FLAGS AND FILES")]
            pub words: Vec<std::ffi::OsString>,
        }

        pub fn run(args: Args) -> anyhow::Result<std::process::ExitCode> {
            Ok($crate::commands::rgbds::run::<$job>(args.words))
        }
    };
}
pub(super) use subcommand;

pub fn run<J: Job>(words: Vec<OsString>) -> ExitCode {
    status::<J>(words).into()
}

/// Wrong usage exits with 2, as everywhere in Cartwright, but with RGBDS's 1 under RGBDS's name.
fn status<J: Job>(words: Vec<OsString>) -> u8 {
    let mut console = Console::default();
    match read_flags::<J>(words, &mut console) {
        Ok(None) => {}
        Ok(Some((job, operands))) => {
            let outcome = job.run(&operands, &mut console);
            console.show(outcome.err());
        }
        Err(misuse) => {
            console.show([misuse]);
            let program = std::env::args_os().next().unwrap_or_default().to_ascii_lowercase();
            let is_stand_in = std::path::Path::new(&program).file_stem().is_some_and(|name| name == J::NAME);
            return if is_stand_in { 1 } else { 2 };
        }
    }
    console.failed.into()
}

/// `None` if a flag has already given the answer.
fn read_flags<J: Job>(
    words: Vec<OsString>,
    console: &mut Console,
) -> Result<Option<(J, Vec<Value>)>, Diagnostic> {
    let flags: Vec<_> = all_flags::<J>().collect();
    let spellings: Vec<_> =
        flags.iter().map(|flag| (flag.short, flag.long, !flag.value.is_empty())).collect();
    let (mut job, mut operands) = (J::default(), Vec::new());
    for (index, value) in getopt::parse(&spellings, words)? {
        let Some(flag) = index.map(|index| flags[index]) else {
            operands.push(value);
            continue;
        };
        let answer = match flag.action {
            Action::Set(action) => action(&mut job, &value).map(|()| None),
            Action::Talk(action) => action(&mut job, &value, console).map(|()| None),
            Action::Answer(action) => action(&mut job, &value, console),
        };
        match answer.map_err(|fault| fault.note(format!("given to `--{}`", flag.long))) {
            Ok(None) => {}
            Ok(Some(text)) => return print(text.as_bytes()).map(|()| None),
            Err(fault) if fault.severity() == cartwright_base::Severity::Warning => console.show([fault]),
            Err(fault) => return Err(fault),
        }
    }
    if !job.accepts(operands.len()) {
        let fault =
            if operands.is_empty() { "no input file is named" } else { "too many input files are named" };
        return Err(Diagnostic::error(fault).help(format!("run `{}`, or see `--help`", usage::<J>())));
    }
    Ok(Some((job, operands)))
}

/// What follows `-B`: a depth, or whether quiet calls are shown, or a choice of layout, of which there is only one.
pub fn backtrace(value: &Value, depth: &mut usize, show_quiet: &mut bool) -> Outcome {
    match &*value.text().to_lowercase() {
        "collapse" | "no-collapse" => Ok(()),
        word @ ("all" | "no-all") => set(show_quiet, word == "all"),
        _ => set(depth, value.number()?),
    }
}
