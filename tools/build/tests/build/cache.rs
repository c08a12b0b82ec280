//! A warm build gives what a cold one would.

use std::fs;

use cartwright_build::{Project, Session};

use crate::fixture::*;

#[test]
fn every_kind_of_edit_reaches_a_warm_build() {
    let session = Session::new();
    let mut files = with_assets("INCLUDE \"value.inc\"\n\tdb NUM_WAVES, LIVES\nINCBIN \"blob\"")
        .with("lib/value.inc", "db 1")
        .with("blob", "x");
    let manifest =
        |lives: u8| format!("{HEAD}{BARE}include = ['lib']\ndefines.LIVES = {lives}\n{ASSETS}").into_bytes();
    let edits = [
        ("cartwright.toml", manifest(3)),
        ("cartwright.toml", manifest(4)),
        ("assets/waves.csv", WAVES.replace("163", "9").into()),
        ("assets/waves.csv", format!("{WAVES}5,5\n").into()),
        ("assets/logo.png", png(16, 16, |x, y| ((x ^ y) & 3) as u8)),
        ("lib/value.inc", "db 2".into()),
        // Not read before, but earlier on the include path.
        ("src/value.inc", "db 3".into()),
        ("blob", "y".into()),
        ("src/new.asm", "SECTION \"new\", ROM0[$2000]\n\tdb 1".into()),
    ];
    let mut last = Vec::new();
    for (path, bytes) in edits {
        files.insert(path, bytes);
        let (warm, cold) = (session.build(&files).unwrap(), built(&files));
        assert!(warm.rom != last, "editing {path} changed nothing");
        assert!(
            warm.rom == cold.rom && warm.sym == cold.sym && warm.budget == cold.budget,
            "after editing {path}"
        );
        last = warm.rom;
    }
}

#[test]
fn warnings_and_printed_text_come_with_every_build() {
    let (session, files) = (Session::new(), bare("", "WARN \"mind the gap\"\nPRINTLN \"hello\""));
    for _ in 0..2 {
        assert_says(&session.build(&files).unwrap().warnings.to_string(), &["mind the gap", "hello"]);
    }
}

#[test]
fn a_stored_cache_is_reused_whole_and_a_damaged_one_is_replaced() {
    let root = tempfile::tempdir().unwrap();
    save(&with_assets(""), root.path());
    let rom = || Project::open(&root).unwrap().build().unwrap().rom;
    let (cold, path) = (rom(), root.path().join("target/rom/cache"));
    let sound = fs::read(&path).unwrap();
    assert!(rom() == cold);
    assert!(fs::read(&path).unwrap() == sound, "a build with nothing changed computed something again");

    let flipped =
        |at: usize| sound.iter().enumerate().map(|(index, byte)| byte ^ u8::from(index == at)).collect();
    let damaged = (1..6).map(|sixth| flipped(sound.len() * sixth / 6));
    for bytes in damaged.chain([Vec::new(), sound[..sound.len() / 2].to_vec()]) {
        fs::write(&path, &bytes).unwrap();
        fs::write(root.path().join("target/rom/budget.json"), &bytes).unwrap();
        fs::write(root.path().join("target/rom/generated/banks.asm"), "FAIL \"stale\"").unwrap();
        assert!(rom() == cold);
        assert!(fs::read(&path).unwrap() != bytes);
    }
}
