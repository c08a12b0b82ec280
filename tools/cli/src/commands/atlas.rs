//! `cartwright atlas`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic, DiskFiles, Place, write_atomically};
use cartwright_gfx::{Atlas, AtlasOptions};

/// Pack the frames of grid sheets into one image, with tables of frames and animations
///
/// Writes NAME.png, NAME.dat and NAME.anm. Origins, boxes, points and animations come from a TOML file
/// beside each image: hero.toml for hero.png.
#[derive(clap::Args)]
pub struct Args {
    /// Images in which a one-pixel line of one colour encloses each frame
    #[arg(value_name = "GRID.png", required = true)]
    grids: Vec<PathBuf>,
    /// The name of the three files [default: that of the first image]
    #[arg(long, value_parser = file_name)]
    name: Option<String>,
    /// The byte order of the tables
    #[arg(long, value_enum, default_value = "big", ignore_case = true)]
    endian: Endian,
    /// Make each side of the atlas a power of two
    #[arg(long)]
    pot: bool,
    /// The least distance between pictures, in pixels
    #[arg(long, value_name = "N", default_value_t = 0)]
    padding: u8,
    /// Repeat each picture's edge pixels this many times, widening the padding if need be
    #[arg(long, value_name = "N", default_value_t = 0)]
    border: u8,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Endian {
    Big,
    Little,
}

fn file_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
    is_plain.then(|| name.to_owned()).ok_or("give a name without folders; -o chooses the folder")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let name =
        args.name.unwrap_or_else(|| args.grids[0].file_stem().unwrap_or_default().to_string_lossy().into());
    let path = |extension: &str| args.output.join(format!("{name}.{extension}"));
    if let Ok(image) = path("png").canonicalize()
        && let Some(source) =
            args.grids.iter().find(|grid| grid.canonicalize().is_ok_and(|grid| grid == image))
    {
        let error = Diagnostic::error("the atlas would overwrite this sheet").at(Place::file(source));
        return Err(error.help("choose another folder with -o, or another --name").into());
    }
    let options = AtlasOptions {
        little_endian: args.endian == Endian::Little,
        power_of_two: args.pot,
        padding: args.padding,
        border: args.border,
    };
    let atlas = Atlas::build(&DiskFiles::default(), &args.grids, options)?;
    if !atlas.warnings.is_empty() {
        eprintln!("{}", atlas.warnings.render(Colour::for_stderr()));
    }
    write_atomically(&path("png"), &atlas.picture.to_png())?;
    write_atomically(&path("dat"), &atlas.dat)?;
    write_atomically(&path("anm"), &atlas.anm)?;
    let (width, height) = (atlas.picture.width(), atlas.picture.height());
    let filled = 100.0 * atlas.pixels_used as f64 / atlas.picture.pixels().len() as f64;
    eprintln!(
        "{}: {} frames in {width}x{height} pixels, {filled:.1}% filled",
        path("png").display(),
        atlas.frames
    );
    Ok(ExitCode::SUCCESS)
}
