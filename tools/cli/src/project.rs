//! What the commands that work on a project have in common.

use std::path::{Path, PathBuf};

use cartwright_base::{Colour, Diagnostic, Diagnostics};
use cartwright_build::{Assembler, Build, Project};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Location {
    /// The project's folder [default: the nearest cartwright.toml, here or above]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    project: Option<PathBuf>,
}

impl Location {
    pub fn open(&self) -> Result<Project, Diagnostic> {
        self.project.as_ref().map_or_else(|| Project::find("."), Project::open)
    }
}

#[derive(clap::Args)]
pub struct Building {
    #[command(flatten)]
    location: Location,
    /// Which assembler to use; `rgbds` runs the real programs from PATH, and gives the same ROM
    #[arg(
        long,
        default_value = "built-in",
        value_parser = PossibleValuesParser::new(["built-in", "rgbds"]).try_map(|name| name.parse::<Assembler>())
    )]
    assembler: Assembler,
    /// Put only this one of the game's languages in the ROM
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
}

impl Building {
    pub fn open(&self) -> Result<Project, Diagnostic> {
        Ok(self.location.open()?.with_assembler(self.assembler).with_language(self.language.clone()))
    }
}

/// Builds, and shows the warnings.
pub fn build(project: &mut Project) -> Result<Build, Diagnostics> {
    let build = project.build()?;
    if !build.warnings.is_empty() {
        eprintln!("{}\n", build.warnings.render(Colour::for_stderr()));
    }
    Ok(build)
}

/// A path as short as it can be from the working folder.
pub fn shown(path: &Path) -> std::path::Display<'_> {
    std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path).display()
}
