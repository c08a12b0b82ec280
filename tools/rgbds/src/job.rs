//! What the four programs share. A program is a [`Job`]: a table of flags, and what to do after reading them.

use std::ffi::OsString;
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic};
use cartwright_object::RGBDS_VERSION;

use crate::console::{Console, print};
use crate::getopt::{self, Flag, Value};

/// A warning returned here is shown, and the program carries on.
pub type Outcome = Result<(), Diagnostic>;

pub enum Action<J> {
    Set(fn(&mut J, &Value) -> Outcome),
    /// As `Set`, for a flag that may have several things to say.
    Report(fn(&mut J, &Value, &mut Console) -> Outcome),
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

struct CommonFlags<J>(J);

impl<J: Job> CommonFlags<J> {
    const FLAGS: &[JobFlag<J>] = &[
        flag(' ', "color", "WHEN", "Colour messages: always, never or auto", Action::Report(choose_colour)),
        flag(
            'h',
            "help",
            "",
            "Print this help",
            Action::Answer(|_, _, console| Ok(Some(help::<J>(console)))),
        ),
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
    J::FLAGS.iter().chain(CommonFlags::<J>::FLAGS)
}

fn usage<J: Job>(console: &Console) -> String {
    format!("{} [FLAGS] {}", console.command, J::OPERANDS)
}

fn help<J: Job>(console: &Console) -> String {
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
        usage::<J>(console),
        J::NAME,
        all_flags::<J>().map(line).collect::<String>()
    )
}

/// `command` is what the user typed before `words`, such as `rgbasm` or `cartwright asm`.
///
/// Wrong usage exits with 2, as everywhere in Cartwright, but with RGBDS's 1 under RGBDS's name.
pub fn run<J: Job>(command: &str, words: Vec<OsString>) -> ExitCode {
    let mut console = Console { command: command.to_owned(), ..Console::default() };
    match read_flags::<J>(words, &mut console) {
        Ok(None) => {}
        Ok(Some((job, operands))) => {
            let outcome = job.run(&operands, &mut console);
            console.show(outcome.err());
        }
        Err(misuse) => {
            console.show([misuse]);
            return ExitCode::from(if command == J::NAME { 1 } else { 2 });
        }
    }
    ExitCode::from(u8::from(console.failed))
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
            Action::Report(action) => action(&mut job, &value, console).map(|()| None),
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
        return Err(Diagnostic::error(fault).help(format!("run `{}`, or see `--help`", usage::<J>(console))));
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
