//! The game at the root of this repository.

// Tests start in the order of their names, and the playthrough takes longest. The others keep to one
// thread, so as not to slow it.
mod playthrough;
mod random;
mod standing_still;
mod warps;

use std::path::PathBuf;
use std::sync::LazyLock;

use cartwright_base::DiskFiles;
use cartwright_build::{Build, Session};
use cartwright_emu::{Console, Emulator, Frames, Model, Rom, Setup, Suite, TestOptions, mgba_available};

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(".."));
static BUILD: LazyLock<Build> = LazyLock::new(|| Session::new().build(&DiskFiles::new(&*ROOT)).unwrap());
static ROM: LazyLock<Rom> = LazyLock::new(|| Rom::new(&BUILD.rom, &BUILD.sym).unwrap());

/// What follows the prefix in each symbol that has it.
fn symbols_after(prefix: &str) -> Vec<&'static str> {
    BUILD.sym.lines().filter_map(|line| line.split(' ').nth(1)?.strip_prefix(prefix)).collect()
}

fn fastest_emulator() -> Emulator {
    if mgba_available() { Emulator::Mgba } else { Emulator::SameBoy }
}

fn at_the_title() -> Console {
    let mut gb = Console::start(&ROM, Setup::new(Model::Dmg).video(false)).unwrap();
    gb.run_to("Game_Loop", Frames(300));
    gb
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Screen {
    area: u8,
    column: u8,
    row: u8,
}

impl Screen {
    const COLUMNS: u8 = 10;
    const ROWS: u8 = 8;

    fn of_cell(area: u8, column: u8, row: u8) -> Self {
        Self { area, column: column / Self::COLUMNS, row: row / Self::ROWS }
    }

    fn of_the_hero(gb: &Console) -> Self {
        Self::of_cell(gb.byte("wArea"), gb.byte("wHeroColumn"), gb.byte("wHeroRow"))
    }
}

/// In pixels.
fn position(gb: &Console, actor: u16) -> (i32, i32) {
    let along = |field: &str| i32::from(gb.word(actor << 8 | ROM.constant(field)) >> 4);
    (along("ACTOR_SUB_X"), along("ACTOR_SUB_Y"))
}

fn hero_position(gb: &Console) -> (i32, i32) {
    position(gb, ROM.constant("HERO"))
}

#[test]
fn its_scenarios_pass() {
    let options = TestOptions::new(ROOT.join("target/rom/failures"));
    let suite = Suite::load(&ROM, ROOT.join("tests"), options).unwrap();
    assert!(suite.count() > 0);
    assert!(suite.run(|outcome| println!("{outcome}")).unwrap().passed());
}

#[test]
fn it_fits_with_room_to_spare_and_its_lock_file_is_current() {
    let budget = &BUILD.budget;
    let engine: usize =
        budget.items.iter().filter(|item| item.name.starts_with("engine/")).map(|item| item.bytes).sum();
    assert!(
        engine <= 12_500 && budget.free >= 512 && budget.screens >= 128,
        "{engine}, {}, {}",
        budget.free,
        budget.screens
    );
    assert!(BUILD.updated_sources.is_empty(), "run `cargo xtask rom`, and commit cartwright.lock");
}
