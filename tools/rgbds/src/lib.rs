//! Stand-ins for RGBDS's four programs: `rgbasm`, `rgblink`, `rgbfix` and `rgbgfx`.
//!
//! The `cartwright-rgbds` program holds these alone, and `cartwright` holds them beside its other commands. This
//! library is for those two, and may change.

#![doc(hidden)]

mod asm;
mod console;
mod fix;
mod getopt;
mod gfx;
mod job;
mod link;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use job::Job;

pub struct Program {
    /// RGBDS's name for it, such as `rgbasm`.
    pub name: &'static str,
    pub about: &'static str,
    run: fn(&str, Vec<OsString>) -> ExitCode,
}

pub const ASM: Program = Program::of::<asm::Assemble>();
pub const LINK: Program = Program::of::<link::Link>();
pub const FIX: Program = Program::of::<fix::Fix>();
pub const GFX: Program = Program::of::<gfx::Gfx>();
pub const PROGRAMS: [Program; 4] = [ASM, LINK, FIX, GFX];

impl Program {
    const fn of<J: Job>() -> Self {
        Self { name: J::NAME, about: J::ABOUT, run: job::run::<J> }
    }

    /// Such as `asm`.
    pub fn subcommand(&self) -> &'static str {
        self.name.trim_start_matches("rgb")
    }

    /// Runs it as a subcommand of the program called `host`.
    pub fn run_under(&self, host: &str, arguments: Vec<OsString>) -> ExitCode {
        (self.run)(&format!("{host} {}", self.subcommand()), arguments)
    }
}

/// Runs the program that this process's command line names, as `rgbasm ...` or as `HOST asm ...`, if it names one.
pub fn run_if_named(host: &str) -> Option<ExitCode> {
    let mut words = std::env::args_os();
    let path = words.next()?;
    let file_name = Path::new(&path).file_stem().unwrap_or_default();
    if let Some(program) = PROGRAMS.iter().find(|program| file_name.eq_ignore_ascii_case(program.name)) {
        return Some((program.run)(program.name, words.collect()));
    }
    let first = words.next()?;
    let program = PROGRAMS.iter().find(|program| first == program.subcommand())?;
    Some(program.run_under(host, words.collect()))
}
