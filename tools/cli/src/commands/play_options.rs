//! What `run`, `check` and `profile` share: a ROM, how long to play it, and with which buttons.

use std::path::PathBuf;
use std::str::FromStr;

use cartwright_base::{Diagnostic, DiskFiles, Files};
use cartwright_emu::{Frames, Input, Model, Rom, Setup};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct PlayOptions {
    /// The ROM. Symbols come from the .sym file beside it
    pub rom: PathBuf,

    /// How many frames to run, from $0100. Without it, the run ends with the input file
    #[arg(long, value_name = "N", required_unless_present = "input")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(Frames::LONGEST_RUN.0)))]
    frames: Option<u32>,

    /// Buttons to play: one step a line, such as `30 right+a`
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Start with this battery file (.sav) in cartridge RAM
    #[arg(long, value_name = "SAV")]
    battery: Option<PathBuf>,

    /// Chooses the noise that RAM holds at power-on
    #[arg(long, value_name = "N", default_value_t = 0)]
    ram_seed: u64,

    /// Run this boot ROM before frame 0, in place of the built-in stub
    #[arg(long, value_name = "FILE", requires = "model")]
    boot_rom: Option<PathBuf>,
}

/// The files that the options name, read.
pub struct Play {
    pub rom: Rom,
    pub input: Input,
    pub length: Option<Frames>,
    pub setup: Setup,
}

impl PlayOptions {
    /// Without a model, the oldest that the ROM's header allows is used.
    pub fn read(&self, model: Option<Model>) -> anyhow::Result<Play> {
        let read = |path: &PathBuf| DiskFiles::default().require(path, None);
        let rom = Rom::load(&self.rom)?;
        let input = match &self.input {
            Some(path) => Input::parse(&read(path)?)?,
            None => Input::default(),
        };
        let mut setup = Setup::new(model.unwrap_or(rom.models()[0])).seed(self.ram_seed);
        if let Some(path) = &self.battery {
            setup = setup.battery(read(path)?.bytes());
        }
        if let Some(path) = &self.boot_rom {
            setup = setup.boot_rom(read(path)?);
        }
        Ok(Play { rom, input, length: self.frames.map(Frames), setup })
    }
}

/// Reads one of the harness's enums, so that `--help` and completions list its names.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Diagnostic> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Shown on a terminal only, and cleared when it is dropped.
pub fn progress_bar(length: u64, unit: &str) -> indicatif::ProgressBar {
    let template = format!("{{bar:40}} {{human_pos}} of {{human_len}} {unit}");
    let style = indicatif::ProgressStyle::with_template(&template).expect("the template is valid");
    indicatif::ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

impl Play {
    /// In frames, if no tick of the input's clock takes more than one.
    pub fn expected_length(&self) -> u64 {
        let of_input = || self.input.steps().iter().map(|&(count, _)| u64::from(count)).sum();
        self.length.map_or_else(of_input, |frames| frames.0.into())
    }
}
