//! `cartwright export`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use cartwright_base::{Colour, Diagnostic, normalize};
use cartwright_build::{Project, Publishing};
use cartwright_emu::{Checks, Console, Frames, Model, Rom, Setup};
use cartwright_export::{Core, Game, Site, write_release};

use crate::project::{self, Building, shown};

/// By then a game is showing its title.
const OPENING_SCREEN: Frames = Frames(300);

/// Publish the game: as a page that plays it in a browser, or as the files for a release
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Format {
    /// Write a folder with index.html, and beside it a zip for itch.io
    Web(Options),
    /// Gather the ROM, the web zip, screenshots, licence notices and a game.json for Homebrew Hub
    Release(Options),
}

#[derive(clap::Args)]
struct Options {
    /// The folder to write [default: target/export/web, or target/export/release]
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    building: Building,

    /// Export this ROM, with no project and no build
    #[arg(long, value_name = "FILE", conflicts_with_all = ["project", "assembler"])]
    rom: Option<PathBuf>,

    /// The game's title [default: the manifest's, or else the one in the ROM's header]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Who made the game [default: the manifest's]
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// What browsers keep the game's saves under [default: the manifest's, or else the title and author]
    #[arg(long, value_name = "TEXT")]
    id: Option<String>,
}

/// What is exported.
struct Subject {
    rom: Rom,
    /// Of the ROM's file, or of the project's folder.
    name: String,
    project: Option<Project>,
}

impl Options {
    fn subject(&self) -> anyhow::Result<Subject> {
        let name_of = |path: &Path| normalize(path).file_stem().unwrap_or_default().display().to_string();
        if let Some(path) = &self.rom {
            return Ok(Subject { rom: Rom::load(path)?, name: name_of(path), project: None });
        }
        let mut project = self.building.open()?;
        let rom = Rom::new(&project::build(&mut project)?.rom, "")?;
        Ok(Subject { rom, name: name_of(project.root()), project: Some(project) })
    }
}

pub fn run(Args { format }: Args) -> anyhow::Result<ExitCode> {
    let (options, default_folder) = match &format {
        Format::Web(options) => (options, "web"),
        Format::Release(options) => (options, "release"),
    };
    let Subject { rom, name, project } = options.subject()?;
    let manifest = project.as_ref().map(Project::publishing).transpose()?.unwrap_or_default();
    let chosen = Publishing {
        title: options.title.clone().or(manifest.title),
        author: options.author.clone().or(manifest.author),
        id: options.id.clone().or(manifest.id),
        ..manifest
    };
    let game = Game::new(rom.bytes(), &name, chosen);
    let root = project.as_ref().map_or(Path::new(""), Project::root);
    let folder =
        options.output.clone().unwrap_or_else(|| root.join("target").join("export").join(default_folder));

    let model = if game.uses_colour() { Model::Cgb } else { Model::Dmg };
    let mut console = Console::start(&rom, Setup::new(model).checks(Checks::Off).audio(true))?;
    let start = console.save_state();
    let site = || Ok::<_, Diagnostic>(Site::new(&game, start.core_bytes(), &Core::obtain()?));
    let mut out = std::io::stdout();
    match format {
        Format::Web(_) => {
            let site = site()?;
            let warning = site.saves_left_behind(&folder);
            let zip = site.write(&folder)?;
            warning.inspect(|warning| eprintln!("{}\n", warning.render(Colour::for_stderr())));
            writeln!(out, "To play, open {}", shown(&folder.join("index.html")))?;
            writeln!(out, "To publish, upload {}", shown(&zip))?;
        }
        Format::Release(_) => {
            let files = project.as_ref().map(Project::screenshots).transpose()?.unwrap_or_default();
            let mut screenshots: Vec<_> = files.iter().map(|file| file.bytes().to_vec()).collect();
            if screenshots.is_empty() {
                console.try_run(OPENING_SCREEN)?;
                screenshots.push(console.screen().to_png());
            }
            let names = write_release(&folder, &game, &site()?, screenshots)?;
            writeln!(out, "Wrote {}\n  {}", shown(&folder), names.join("\n  "))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
