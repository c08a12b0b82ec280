use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use cartwright_base::{Colour, Diagnostic, DiskFiles, Files, SourceFile, write_atomically};
use cartwright_gfx::{ImageOptions, Reduce};
use cartwright_maps::{METATILE_SIDE, Map, MapOptions, Preview};

use super::play_options::progress_bar;
use super::table::spare;

/// Check a map, and draw it as the console will show it
#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map (.tmx, .tmj, .json), a .memap or a .png
    file: PathBuf,
    /// Draw the map here, one pixel per pixel, in the DMG's four shades
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    /// Draw it as the Game Boy Color shows it
    #[arg(long, alias = "color", requires = "preview")]
    colour: bool,
    /// Tint collision: solid red, water blue, hazard orange, ladder green, platform violet
    #[arg(long, requires = "preview")]
    collision: bool,
    /// Outline the objects in magenta
    #[arg(long, requires = "preview")]
    objects: bool,
    /// Bring art with too many colours down to four
    #[arg(long, requires = "preview")]
    reduce: bool,
    /// For a PNG map, an image that marks what is solid
    #[arg(long, value_name = "PNG")]
    collision_image: Option<PathBuf>,
    /// Which map of a MEMAP file, if it holds several
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

/// The disk, and a list of what has been read from it.
#[derive(Default)]
struct Sources(DiskFiles, Mutex<Vec<PathBuf>>);

impl Files for Sources {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        self.1.lock().expect("nothing panics with the lock held").push(path.to_owned());
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.list(folder)
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let files = Sources::default();
    let options =
        MapOptions { collision_image: args.collision_image, inner_map: args.map, ..Default::default() };
    let bar = progress_bar(0, "rows");
    bar.unset_length();
    let map = Map::read_with_progress(&files.require(&args.file, None)?, &files, &options, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    if !map.warnings.is_empty() {
        bar.suspend(|| eprintln!("{}\n", map.warnings.render(Colour::for_stderr())));
    }
    if let Some(path) = &args.preview {
        spare(&files.1.into_inner()?, path)?;
        let image = ImageOptions { reduce: args.reduce.then_some(Reduce::Nearest), ..Default::default() };
        let preview =
            Preview { colour: args.colour, collision: args.collision, objects: args.objects, image };
        let picture = map.preview(&preview).map_err(|mut problems| {
            if problems.iter().any(|problem| problem.message().contains("colours")) {
                problems.push(
                    Diagnostic::error("the console cannot show this map's colours")
                        .at(map.place.clone())
                        .help("correct the art, or add `--reduce` to bring it down to four colours"),
                );
            }
            problems
        })?;
        write_atomically(path, &picture.to_png())?;
    }
    drop(bar);
    let (width, height) = (map.width * METATILE_SIDE, map.height * METATILE_SIDE);
    writeln!(
        io::stdout(),
        "{width}x{height} pixels, {}x{} metatiles, {} different; objects: {}",
        map.width,
        map.height,
        map.metatiles.len(),
        map.objects.len()
    )?;
    Ok(ExitCode::SUCCESS)
}
