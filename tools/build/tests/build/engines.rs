//! Which engine a project is built with.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cartwright_build::{MemoryFiles, Project};
use cartwright_interface::{EngineVersion, INCLUDE_FOLDER, include_files};
use cartwright_rom::files_of;

use crate::fixture::*;

fn text_of(engine: EngineVersion, path: &str) -> String {
    let file = files_of(engine).into_iter().find(|file| file.path == path).unwrap();
    String::from_utf8(file.bytes.into()).unwrap()
}

#[test]
fn every_file_of_the_latest_engine_says_which_engine_it_is_from() {
    let mark = format!("; Cartwright {}\n", EngineVersion::LATEST);
    for file in files_of(EngineVersion::LATEST).iter().filter(|file| !file.path.starts_with(INCLUDE_FOLDER)) {
        assert!(file.bytes.starts_with(mark.as_bytes()), "{}", file.path);
    }
}

#[test]
fn the_released_engine_is_unedited() {
    let bytes =
        files_of(EngineVersion::V1).into_iter().flat_map(|file| [file.path.as_bytes(), file.bytes].concat());
    let sum = bytes
        .fold(0xCBF2_9CE4_8422_2325_u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    assert_eq!(sum, 0x73992118AC0AE355);
}

#[test]
fn the_interface_keeps_the_numbers_of_the_released_engine() {
    let files: BTreeMap<_, _> = include_files().into_iter().collect();
    let constants = ["actor.inc", "world.inc", "sound.inc"].iter().flat_map(|name| files[name].constants());
    let asserts: String = constants
        .map(|constant| format!("IF DEF({0})\nASSERT {0} == {1}\nENDC\n", constant.name, constant.value))
        .collect();
    let source = "DEF SOUND_VERSION EQU 1\nDEF SOUND_HAS_TRACK_TABLES EQU 1\nINCLUDE \"engine.inc\"\nINCLUDE \"sound/sound.inc\"\n";
    let project = |asserts: &str| {
        let copy = text_of(EngineVersion::V1, "unpack/line.asm");
        bare("", "").with("engine/unpack/line.asm", copy).with("src/numbers.asm", source.to_owned() + asserts)
    };
    built(&project(&asserts));
    assert_says(
        &refused(&project("ASSERT ACTOR_X == 0")),
        &["built with engine 1", "engine/unpack/line.asm"],
    );
}

#[test]
fn a_project_goes_on_ejecting_from_the_engine_that_it_has() {
    let root = tempfile::tempdir().unwrap();
    save(
        &with_assets("").with("engine/unpack/line.asm", text_of(EngineVersion::V1, "unpack/line.asm")),
        root.path(),
    );
    let mut project = Project::open(root.path()).unwrap();
    let copy = || fs::read_to_string(root.path().join("engine/unpack/asset.asm")).unwrap();
    project.eject("unpack/asset").unwrap();
    assert_eq!(
        copy(),
        "; Cartwright engine 1\n".to_owned() + &text_of(EngineVersion::V1, "unpack/asset.asm")
    );
    project.build().unwrap();

    fs::remove_dir_all(root.path().join("engine")).unwrap();
    assert_eq!(project.eject("unpack/asset").unwrap(), [Path::new("engine/unpack/asset.asm")]);
    assert_eq!(copy(), text_of(EngineVersion::LATEST, "unpack/asset.asm"));
    assert_says(&project.eject(INCLUDE_FOLDER).unwrap_err().to_string(), &["no module"]);
}

#[test]
fn copies_from_two_engines_or_an_unknown_one_are_refused() {
    let latest = text_of(EngineVersion::LATEST, "unpack/asset.asm");
    let with_copy = |text: &str| -> MemoryFiles { with_assets("").with("engine/unpack/asset.asm", text) };
    // As an editor on Windows may save it. An added module belongs to no engine.
    let saved =
        with_copy(&format!("\u{FEFF}{}", latest.replace('\n', "\r\n"))).with("engine/unpack/mine.asm", "");
    let mixed = saved.with("engine/unpack/line.asm", text_of(EngineVersion::V1, "unpack/line.asm"));
    assert_says(
        &refused(&mixed),
        &["from engine 1, but `engine/unpack/asset.asm` is from engine 2", "eject"],
    );
    assert_says(
        &refused(&with_copy(&latest.replace("engine 2", "engine 9"))),
        &["engine 9", "newer Cartwright"],
    );
}
