use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;

use cartwright_base::{
    Colour, Diagnostic, Diagnostics, DiskFiles, Files, PixelRect, Place, SourceFile, write_atomically,
};
use cartwright_build::{MANIFEST_FILE, Session};
use cartwright_content::check_area_map;
use cartwright_gfx::{ImageOptions, Reduce, Rgba};
use cartwright_maps::{METATILE_SIDE, Map, MapOptions, Preview};
use clap::error::ErrorKind;

use super::play_options::progress_bar;
use super::table::refuse_overwriting_input;
use super::world_picture;

/// Check a map, and draw it as the console will show it
#[derive(clap::Args)]
pub struct Args {
    /// A Tiled map (.tmx, .tmj, .json), a .memap or a .png; or a cartwright.toml, for all of a game's areas
    /// with their sprites, and its pictures, in the ROM's colours
    file: PathBuf,
    /// Draw the map here, one pixel per pixel, in the DMG's four shades
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
    /// Draw it as the Game Boy Color shows it
    #[arg(long, alias = "color", requires = "preview")]
    colour: bool,
    /// Tint collision: solid red, water blue, hazard orange, ladder green, platform violet. Hatch what
    /// covers sprites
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
    /// What a colour of that image stands for, such as '#00ff00=covers_sprites'. Give it once for each colour
    #[arg(long, alias = "collision-color", value_name = "COLOUR=KIND", requires = "collision_image")]
    #[arg(value_parser = colour_and_kind)]
    collision_colour: Vec<(Rgba, String)>,
    /// Which map of a MEMAP file, if it holds several
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

fn colour_and_kind(written: &str) -> Result<(Rgba, String), String> {
    let (colour, kind) =
        written.split_once('=').ok_or("write a colour, `=` and a kind, as in '#0000ff=water'")?;
    Ok((colour.parse()?, kind.to_owned()))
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
    let is_project = args.file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST_FILE));
    if is_project { show_project(args) } else { show_map(args) }
}

/// Builds in memory, so that nothing is written but the preview.
fn show_project(args: Args) -> anyhow::Result<ExitCode> {
    if args.collision || args.objects || args.reduce || args.collision_image.is_some() || args.map.is_some() {
        let message = "a project takes only `--preview`; for the other flags, name one of its maps\n";
        return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message).into());
    }
    let root = args.file.parent().unwrap_or(Path::new(""));
    let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
    let files = Sources(DiskFiles::new(root), Mutex::default());
    let build = Session::new().build(&files)?;
    if !build.warnings.is_empty() {
        eprintln!("{}\n", build.warnings.render(Colour::for_stderr()));
    }
    let manifest = Place::file(&args.file);
    if build.outline.areas.is_empty() {
        let problem = Diagnostic::error("this project has no areas").at(manifest);
        return Err(problem.help("name a map's own file instead").into());
    }
    if let Some(path) = &args.preview {
        refuse_overwriting_input(
            &files.1.into_inner()?.iter().map(|source| root.join(source)).collect::<Vec<_>>(),
            path,
        )?;
        write_atomically(path, &world_picture::draw(&build, &manifest)?.to_opaque_png())?;
    }
    for area in &build.outline.areas {
        write!(io::stdout(), "{}: ", area.name)?;
        print_summary(
            [area.width, area.height].map(|side| side as u32),
            area.metatile_count(),
            area.objects.len(),
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn show_map(args: Args) -> anyhow::Result<ExitCode> {
    let files = Sources::default();
    let options = MapOptions {
        collision_image: args.collision_image,
        collision_colours: args.collision_colour.into_iter().collect(),
        inner_map: args.map,
        ..Default::default()
    };
    let bar = progress_bar(0, "rows");
    bar.unset_length();
    let file = files.require(&args.file, None)?;
    let mut map = Map::read_with_progress(&file, &files, &options, &|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    let is_cut = cartwright_content::hides_padding(&map);
    if is_cut {
        let others = map.warnings.iter().filter(|&warning| Some(warning) != map.padding_warning.as_ref());
        map.warnings = others.cloned().collect();
    }
    if !map.warnings.is_empty() {
        bar.suspend(|| eprintln!("{}\n", map.warnings.render(Colour::for_stderr())));
    }
    let image = ImageOptions { reduce: args.reduce.then_some(Reduce::Nearest), ..Default::default() };
    let faults = check_area_map(&map, &file, &files, options, &image, args.colour).err();
    if let Some(path) = &args.preview {
        refuse_overwriting_input(&files.1.into_inner()?, path)?;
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
        let (width, height) = if is_cut { map.pixels } else { (picture.width(), picture.height()) };
        write_atomically(path, &picture.crop(PixelRect { x: 0, y: 0, width, height }).to_png())?;
    }
    drop(bar);
    if let Some(faults) = faults {
        eprintln!("{}\n", as_warnings(faults).render(Colour::for_stderr()));
    }
    print_summary([map.width, map.height], map.metatiles.len(), map.objects.len())?;
    Ok(ExitCode::SUCCESS)
}

/// A map may be meant for something else than an area, so these do not fail the command.
fn as_warnings(faults: Diagnostics) -> Diagnostics {
    const MOST_SHOWN: usize = 5;
    let mut note = "no area of a game can use the map as it is".to_owned();
    if faults.len() > MOST_SHOWN {
        note += &format!(": this is one of {} faults", faults.len());
    }
    faults.into_iter().take(MOST_SHOWN).map(|fault| fault.into_warning().note(&note)).collect()
}

fn print_summary([columns, rows]: [u32; 2], different: usize, objects: usize) -> io::Result<()> {
    let (width, height) = (columns * METATILE_SIDE, rows * METATILE_SIDE);
    writeln!(
        io::stdout(),
        "{width}x{height} pixels, {columns}x{rows} metatiles, {different} different; objects: {objects}"
    )
}
