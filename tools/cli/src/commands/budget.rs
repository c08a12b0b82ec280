use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::write_atomically;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::project::{self, Building};

/// Build the project, and show where every byte of ROM and RAM goes
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    building: Building,
    /// Print JSON instead of tables
    #[arg(long)]
    json: bool,
    /// List every section of code, and every one that was dropped
    #[arg(long, conflicts_with = "json")]
    sections: bool,
    /// Draw the ROM as rectangles whose areas are bytes
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(svg_path))]
    treemap: Option<PathBuf>,
    /// Draw what each tile and each screen costs
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(svg_path))]
    heat_map: Option<PathBuf>,
}

fn svg_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_other = path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"));
    if is_other { Err("the picture is an SVG, so name it *.svg") } else { Ok(path) }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let build = project::build(&mut args.building.open()?)?;
    if let Some(path) = &args.treemap {
        write_atomically(path, build.budget.treemap_svg().as_bytes())?;
    }
    if let Some(path) = &args.heat_map {
        write_atomically(path, build.heat_map_svg().as_bytes())?;
    }
    let text = if args.json { build.budget.to_json() } else { build.budget.report(args.sections) };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
