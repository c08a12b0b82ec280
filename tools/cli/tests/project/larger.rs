//! The commands on a game with a larger cartridge and wide ids.

use std::fs;
use std::path::Path;

use crate::wide_lock::wide_lock;
use crate::{cartwright, expect, in_fastest_emulator, new_project, rom};

/// The top-down template in 128 KB, with these lines added to its manifest.
fn banked_project(more: &str) -> tempfile::TempDir {
    let root = new_project("top-down");
    let path = root.path().join("cartwright.toml");
    let manifest = fs::read_to_string(&path).unwrap().replace("[cartridge]", "[cartridge]\nsize = '128K'");
    fs::write(path, manifest + more).unwrap();
    root
}

fn wide_project() -> tempfile::TempDir {
    let root = banked_project("");
    fs::write(root.path().join("cartwright.lock"), wide_lock()).unwrap();
    root
}

fn put(root: impl AsRef<Path>, name: &str, text: &str) {
    fs::write(root.as_ref().join(name), text).unwrap();
}

#[test]
fn a_scenario_names_wide_flags_and_areas() {
    let root = wide_project();
    let failure_of = |lines: &str| {
        put(
            &root,
            "tests/wide.scenario",
            &format!("clock hTick\nmodels dmg\nscenario wide\nwait 30\n{lines}"),
        );
        let line = format!("test wide {}", in_fastest_emulator());
        let output = cartwright(&root, &line).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        said
    };
    let lines = [
        "expect area == meadow",
        "expect area > 255",
        "expect tool_b == sword",
        "expect not has_key",
        "poke has_key",
        "expect wFlags + FLAG_HAS_KEY != 255",
        "poke area = house",
        "wait 30",
        "expect area == AREA_ID_HOUSE",
        // Gran gives thanks only for the key.
        "90 up",
        &"press a\nwait 60\n".repeat(3),
        "expect thanked",
        "expect area == 7",
    ];
    let said = failure_of(&lines.join("\n"));
    assert!(said.contains("`area` is house") && said.contains("write `has_key` or `not has_key`"), "{said}");
    let said = failure_of("poke tool_a = rat\nexpect wArea == AREA_ID_HOUSE");
    assert!(said.contains("the kind `rat` has the id") && said.contains("write `area == house`"), "{said}");
}

#[test]
fn goals_name_wide_flags_kinds_and_areas() {
    let root = wide_project();
    // With no `via`, only its flag leads the search to the chest.
    let goals = "version 2\nassume foes not ghost, shroom
        goal come near the chest\nvia meadow B1, B2\nreach meadow A2
        goal open it\nuntil FLAG_HAS_KEY\nuntil area == meadow\neffort 3000";
    put(&root, "tests/game.goals", goals);
    assert!(expect(0, &mut cartwright(&root, "prove")).contains("2 found"));
}

#[test]
fn the_stand_ins_for_rgbds_give_the_same_banked_rom() {
    let root = banked_project("[build]\nsources = ['far.asm']\ndefines.HOOK_TICK = true\n");
    let code = "INCLUDE \"engine.inc\"\nSECTION \"game/tick\", ROM0\nHook_Tick::\n\tfar_call Far\n\tret\n\
                SECTION \"game/far\", ROMX\nFar:\n\tld a, [.byte]\n\tret\n.byte\n\tdb BANK(Far)\n";
    put(&root, "far.asm", code);
    let outputs = || (rom(&root), fs::read_to_string(root.path().join("target/rom/game.sym")).unwrap());
    expect(0, &mut cartwright(&root, "build"));
    let built_in = outputs();
    assert!(
        built_in.0.len() == 128 << 10
            && built_in.1.lines().any(|line| line.starts_with("02:") && line.ends_with(" Far"))
    );

    // Beside the binary, so that it can be hard-linked.
    let programs = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for name in ["rgbasm", "rgblink", "rgbfix"] {
        let renamed = programs.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
        fs::hard_link(env!("CARGO_BIN_EXE_cartwright"), renamed).unwrap();
    }
    fs::remove_dir_all(root.path().join("target")).unwrap();
    expect(0, cartwright(&root, "build --assembler rgbds").env("PATH", programs.path()));
    assert!(outputs() == built_in);
}
