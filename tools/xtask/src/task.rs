//! The command line. It is read with a small parser, since everything here is compiled before a first ROM.

use std::path::PathBuf;

use cartwright_build::Assembler;
use lexopt::prelude::*;

use crate::jobs::Selection;
use crate::play::Emulator;

pub const USAGE: &str = "\
Usage: cargo xtask COMMAND

Commands:
  rom [OPTIONS]              Build the game into target/rom
  play [OPTIONS]             Build the game and open it in an installed emulator
  tune [ARGUMENTS]           Tune the game while it runs, in a browser: see `cartwright tune`
  prove [ARGUMENTS]          Check that the game can still be won, and repair its recording: see `cartwright prove`
  dist [TARGET...]           Make archives of the program in target/dist, by default for Linux and Windows
  bench [NAME [ARGUMENTS]]   Run one benchmark, or all of them
  soak [NAME [ARGUMENTS]]    Run one of the checks that take too long for `cargo test`, or all of them

Options:
  --assembler NAME   `built-in`, or `rgbds` for the real programs from PATH
  --project DIR      Another project than this repository's
  --emulator NAME    For `play`: `sameboy` or `mgba`. By default, the first one found";

pub enum Task {
    Help,
    Rom(Building),
    Play(Building, Option<Emulator>),
    Tune(Vec<String>),
    Prove(Vec<String>),
    Dist(Vec<String>),
    Bench(Selection),
    Soak(Selection),
}

#[derive(Default)]
pub struct Building {
    pub assembler: Assembler,
    pub project: Option<PathBuf>,
}

impl Task {
    pub fn from_command_line() -> Result<Self, lexopt::Error> {
        let mut parser = lexopt::Parser::from_env();
        let command = match parser.next()?.ok_or("name a command")? {
            Value(command) => command.string()?,
            Short('h') | Long("help") => return Ok(Self::Help),
            other => return Err(other.unexpected()),
        };
        match command.as_str() {
            "help" => Ok(Self::Help),
            "rom" => Self::building(parser, false),
            "play" => Self::building(parser, true),
            "tune" => passed_on(parser).map(Self::Tune),
            "prove" => passed_on(parser).map(Self::Prove),
            "dist" => passed_on(parser).map(Self::Dist),
            "bench" => Self::selection(parser, Self::Bench),
            "soak" => Self::selection(parser, Self::Soak),
            _ => Err(format!("there is no command `{command}`").into()),
        }
    }

    fn building(mut parser: lexopt::Parser, plays: bool) -> Result<Self, lexopt::Error> {
        let (mut building, mut emulator) = (Building::default(), None);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("assembler") => building.assembler = parser.value()?.parse()?,
                Long("project") => building.project = Some(parser.value()?.into()),
                Long("emulator") if plays => emulator = Some(parser.value()?.parse()?),
                Short('h') | Long("help") => return Ok(Self::Help),
                other => return Err(other.unexpected()),
            }
        }
        Ok(if plays { Self::Play(building, emulator) } else { Self::Rom(building) })
    }

    fn selection(mut parser: lexopt::Parser, task: fn(Selection) -> Self) -> Result<Self, lexopt::Error> {
        let name = match parser.next()? {
            None => None,
            Some(Value(name)) => Some(name.string()?),
            Some(Short('h') | Long("help")) => return Ok(Self::Help),
            Some(other) => return Err(other.unexpected()),
        };
        Ok(task(Selection { name, arguments: passed_on(parser)? }))
    }
}

/// The rest of the command line, without a `--` that begins it.
fn passed_on(mut parser: lexopt::Parser) -> Result<Vec<String>, lexopt::Error> {
    let mut rest = parser.raw_args()?;
    rest.next_if(|word| word == "--");
    rest.map(ValueExt::string).collect()
}
