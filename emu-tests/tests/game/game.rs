//! The two copies of Tallow, each built once for all tests.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use cartwright_base::{DiskFiles, Files};
use cartwright_build::{Build, MANIFEST_FILE, MemoryFiles, Session};
use cartwright_emu::{Console, Emulator, Frames, Input, Model, Rom, Setup, State};

use crate::player::fastest_emulator;
use crate::playthrough::Playthrough;

const FROZEN_FOLDER: &str = "../compat/0.1.0/tallow";

pub static FROZEN: LazyLock<Game> = LazyLock::new(|| {
    Game::build(FROZEN_FOLDER, "the released game plays differently: mend the engine or the tools")
});

/// The same, with only `size = "256K"` added.
pub static FROZEN_IN_256_KB: LazyLock<Game> = LazyLock::new(|| {
    let files = frozen_files("[cartridge]", "[cartridge]\nsize = \"256K\"");
    Game::from_files(FROZEN.root.clone(), &files, "it plays differently with banks: mend the engine")
});

/// The files of the frozen copy, with one change to its manifest.
pub fn frozen_files(old: &str, new: &str) -> MemoryFiles {
    let mut files = MemoryFiles::new();
    let (disk, mut folders) =
        (DiskFiles::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(FROZEN_FOLDER)), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        folders.extend(disk.folders(&folder));
        for path in disk.list(&folder).unwrap() {
            files.insert(&path, disk.read(&path).unwrap().bytes());
        }
    }
    let manifest = disk.read(MANIFEST_FILE.as_ref()).unwrap().text().unwrap();
    files.with(MANIFEST_FILE, manifest.as_str().replace(old, new))
}

pub static LIVE: LazyLock<Game> = LazyLock::new(|| {
    Game::build(
        "..",
        "the recording is stale: run `cargo xtask prove`, and commit emu-tests/playthrough.input",
    )
});

pub struct Game {
    pub root: PathBuf,
    pub build: Build,
    pub rom: Rom,
    pub recording: Input,
    /// What to do when the recording no longer wins.
    pub remedy: &'static str,
    playthrough: OnceLock<Playthrough>,
    title: OnceLock<State>,
}

impl Game {
    fn build(folder: &str, remedy: &'static str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        Self::from_files(root.clone(), &DiskFiles::new(root), remedy)
    }

    pub fn from_files(root: PathBuf, files: &dyn Files, remedy: &'static str) -> Self {
        let build = Session::new().build(files).unwrap();
        let rom = Rom::new(&build.rom, &build.sym).unwrap();
        let recording = files.require("emu-tests/playthrough.input".as_ref(), None).unwrap();
        let recording = Input::parse(&recording).unwrap();
        Self { root, build, rom, recording, remedy, playthrough: OnceLock::new(), title: OnceLock::new() }
    }

    /// The recording as mGBA plays it in colour or, without mGBA, as SameBoy does on a DMG.
    pub fn playthrough(&self) -> &Playthrough {
        let emulator = fastest_emulator();
        let model = if emulator == Emulator::Mgba { Model::Cgb } else { Model::Dmg };
        self.playthrough.get_or_init(|| Playthrough::play(self, emulator, model))
    }

    /// What follows the prefix in each symbol that has it.
    pub fn symbols_after(&self, prefix: &str) -> Vec<&str> {
        self.build.sym.lines().filter_map(|line| line.split(' ').nth(1)?.strip_prefix(prefix)).collect()
    }

    /// The flag of each.
    pub fn bosses(&self) -> Vec<String> {
        let names = self.symbols_after("FLAG_BEAT_");
        assert!(names.len() >= 5);
        names.iter().map(|name| format!("BEAT_{name}")).collect()
    }

    pub fn at_the_title(&self) -> Console {
        let mut gb = Console::start(&self.rom, Setup::new(Model::Dmg).video(false)).unwrap();
        let title = self.title.get_or_init(|| {
            gb.run_to("Game_Loop", Frames(300));
            gb.save_state()
        });
        gb.load_state(title);
        gb
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Screen {
    pub area: u8,
    pub column: u8,
    pub row: u8,
}

impl Screen {
    pub const COLUMNS: u8 = 10;
    const ROWS: u8 = 8;

    pub fn of_cell(area: u8, column: u8, row: u8) -> Self {
        Self { area, column: column / Self::COLUMNS, row: row / Self::ROWS }
    }

    pub fn of_the_hero(gb: &Console) -> Self {
        Self::of_cell(gb.byte("wArea"), gb.byte("wHeroColumn"), gb.byte("wHeroRow"))
    }
}
