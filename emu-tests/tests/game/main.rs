//! The game at the root of this repository.

use std::path::PathBuf;
use std::sync::LazyLock;

use cartwright_base::DiskFiles;
use cartwright_build::{Build, Session};
use cartwright_emu::{Buttons, Console, Frames, Input, Model, Rom, Setup, Suite, TestOptions, monkey};
use rayon::prelude::*;

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(".."));
static BUILD: LazyLock<Build> = LazyLock::new(|| Session::new().build(&DiskFiles::new(&*ROOT)).unwrap());
static ROM: LazyLock<Rom> = LazyLock::new(|| Rom::new(&BUILD.rom, &BUILD.sym).unwrap());

/// An area's name, and its id, column and row as `wArea` and the checkpoint hold them.
type Spot = (String, [u8; 3]);

/// A named place in each area but the title.
fn spots() -> Vec<Spot> {
    let symbols: Vec<_> = BUILD.sym.lines().filter_map(|line| line.split(' ').nth(1)).collect();
    let areas =
        symbols.iter().filter_map(|symbol| symbol.strip_prefix("AREA_ID_")).filter(|&area| area != "TITLE");
    let spot = |area: &str| {
        let place = symbols.iter().find_map(|symbol| {
            symbol.strip_suffix("_X").filter(|name| name.starts_with(&format!("PLACE_{area}_")))
        });
        let place = place.unwrap();
        let value = |name: String| ROM.constant(&name) as u8;
        (
            area.to_lowercase(),
            [format!("AREA_ID_{area}"), format!("{place}_X"), format!("{place}_Y")].map(value),
        )
    };
    areas.map(spot).collect()
}

fn at_the_title() -> Console {
    let mut gb = Console::start(&ROM, Setup::new(Model::Dmg).video(false)).unwrap();
    gb.run_to("Game_Loop", Frames(300));
    gb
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

/// Frames from the start of loading to the first frame of the fade.
fn frames_to_enter(gb: &mut Console, spot: [u8; 3]) -> u32 {
    gb.run_to("Frame_Tick", Frames(200));
    gb.poke("wArea", &spot);
    gb.poke("wReload", &[1]);
    let began = gb.frame();
    gb.run_to("Game_Show", Frames(300));
    gb.frame() - began
}

#[test]
fn every_area_loads_in_time_with_music_playing() {
    let spots = spots();
    let mut gb = at_the_title();
    let title = gb.save_state();
    // From the title, everything but the hero's and the interface's tiles must be unpacked.
    for (area, spot) in &spots {
        gb.load_state(&title);
        let frames = frames_to_enter(&mut gb, *spot);
        println!("{area}: {frames} frames");
        assert!(frames <= 120, "{area} took {frames} frames");
    }
    let spot = |name: &str| spots.iter().find(|spot| spot.0 == name).unwrap().1;
    gb.load_state(&title);
    frames_to_enter(&mut gb, spot("isle"));
    let house = frames_to_enter(&mut gb, spot("homes"));
    println!("a house: {house} frames");
    assert!(house <= 30, "a house took {house} frames");
}

/// Plays at random from a save in each area, with every hardware rule enforced.
fn play_at_random(frames_in_all: u32) {
    let spots = spots();
    let mut gb = at_the_title();
    let counter = |name: &str| ROM.constant("wCounters") + ROM.constant(&format!("COUNTER_{name}"));
    let mut save_at = |spot: &[u8; 3]| {
        gb.poke("wArea", spot);
        gb.poke("wMaxHealth", &[6]);
        gb.poke(counter("TOOLS"), &[4]);
        gb.poke("wToolA", &[ROM.constant("KIND_ID_PIN") as u8, ROM.constant("KIND_ID_SPARK") as u8]);
        gb.call("Save_Store", &[], Frames(2));
        gb.battery()
    };
    let saves: Vec<_> = spots.iter().map(|(area, spot)| (area, save_at(spot))).collect();
    let mut opening = Input::new(Some("hTick"));
    for buttons in [Buttons::START, Buttons::A] {
        opening.push(20, Buttons::NONE);
        opening.push(2, buttons);
    }
    saves.into_par_iter().enumerate().for_each(|(index, (area, save))| {
        let setup = Setup::new(Model::ALL[index % Model::ALL.len()]).battery(save);
        let length = Frames(frames_in_all.div_ceil(spots.len() as u32));
        if let Some(crash) = monkey(&ROM, &setup, &opening, index as u64, length, |_| {}).unwrap() {
            panic!("in {area}: {}\n{}", crash.report, crash.input);
        }
    });
}

#[test]
fn random_play_finds_no_crash_hang_or_breach() {
    play_at_random(20_000);
}

#[test]
#[ignore = "long: run by `cargo xtask soak`"]
fn long_random_play_finds_no_crash_hang_or_breach() {
    play_at_random(500_000);
}
