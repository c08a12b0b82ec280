//! `cartwright sequence`

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::ExitCode;

use cartwright_base::{Diagnostic, DiskFiles, Place, write_atomically};
use cartwright_gfx::Sequence;

use super::play_options::progress_bar;

/// Crop a folder of renders into one sheet and one JSON file for each angle
///
/// Writes angle0.png, angle0.json, angle1.png and so on.
#[derive(clap::Args)]
pub struct Args {
    /// PNG files of one size. In natural name order, all frames of one angle come before the next angle's
    #[arg(value_name = "DIR")]
    renders: PathBuf,
    /// How many angles were rendered
    #[arg(long, value_name = "N")]
    angles: NonZeroU16,
    /// A render of a marker alone, whose centre is the origin [default origin: bottom centre]
    #[arg(long, value_name = "PNG")]
    marker: Option<PathBuf>,
    /// Ticks a frame, for the JSON files
    #[arg(long, value_name = "N", default_value = "8")]
    delay: NonZeroU16,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args
        .output
        .canonicalize()
        .is_ok_and(|output| args.renders.canonicalize().is_ok_and(|input| input == output))
    {
        let error =
            Diagnostic::error("the sheets would be mixed with the renders").at(Place::file(&args.output));
        return Err(error.help("choose another folder with -o").into());
    }
    let bar = progress_bar(0, "renders");
    let progress = |total| {
        bar.set_length(total);
        bar.inc(1);
    };
    let sequence =
        Sequence::read(&DiskFiles::default(), &args.renders, args.angles, args.marker.as_deref(), &progress)?;
    let sheets = sequence.sheets(args.delay)?;
    for (angle, sheet) in sheets.iter().enumerate() {
        write_atomically(&args.output.join(format!("angle{angle}.png")), &sheet.png)?;
        write_atomically(&args.output.join(format!("angle{angle}.json")), sheet.json.as_bytes())?;
    }
    bar.finish_and_clear();
    eprintln!("{}: {} sheets from {} renders", args.output.display(), sheets.len(), bar.position());
    Ok(ExitCode::SUCCESS)
}
