//! The frozen projects build in no more bytes than they did, and pass their scenarios.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{copy_of, frozen_text};
use crate::{cartwright, expect, in_fastest_emulator, sources_in};

/// Each project's layers, with the bytes of ROM, WRAM and HRAM that it needed at the release.
fn released_sizes() -> Vec<(String, [u64; 3])> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        (cells[0].to_owned(), [1, 2, 3].map(|column| cells[column].parse().unwrap()))
    };
    frozen_text("bytes.csv").lines().skip(1).map(row).collect()
}

/// Builds a copy, which must leave every source as it was, the lock file among them.
fn build(layers: &str) -> TempDir {
    let root = copy_of(layers);
    let read = |name| fs::read(root.path().join(name)).unwrap();
    let sources: Vec<_> =
        sources_in(root.path()).into_iter().map(|name| (name.clone(), read(name))).collect();
    let budget: Value = serde_json::from_str(&expect(0, &mut cartwright(&root, "budget --json"))).unwrap();
    for (name, bytes) in sources {
        assert!(read(name.clone()) == bytes, "the build has changed {}", name.display());
    }

    // The released engine is the build's last resort, and would hide what the latest one costs.
    let has_latest_engine = root.path().join("target/rom/engine/cartwright-private.inc").exists();
    assert_eq!(has_latest_engine, !layers.contains("ejected"), "{layers}");

    let (_, released) = released_sizes().into_iter().find(|(name, _)| name == layers).unwrap();
    let today = [("ROM", &budget), ("WRAM", &budget["wram"]), ("HRAM", &budget["hram"])];
    for ((memory, today), released) in today.into_iter().zip(released) {
        let today = today["used"].as_u64().unwrap();
        println!("{layers}: {today} bytes of {memory}, and {released} at the release");
        assert!(today <= released, "{layers} needs {} more bytes of {memory}", today - released);
    }
    root
}

/// Runs `cartwright test` with these arguments, and returns what it prints.
fn assert_passes(root: &TempDir, arguments: &str) -> String {
    let printed = expect(0, &mut cartwright(root, &format!("test {arguments}")));
    assert!(!printed.contains(" 0 passed"), "{printed}");
    printed
}

fn assert_works(layers: &str) -> String {
    assert_passes(&build(layers), in_fastest_emulator())
}

#[test]
fn the_templates() {
    for template in ["bare", "top-down", "side-view"] {
        assert_works(&format!("templates/{template}"));
    }
}

#[test]
fn the_templates_with_no_byte_free() {
    for template in ["bare", "top-down", "side-view"] {
        assert_works(&format!("templates/{template}+full/{template}"));
    }
}

#[test]
fn the_examples() {
    assert_works("examples/rpg");
    build("examples/rust-host/game");
}

#[test]
fn tallow_and_its_save() {
    assert!(assert_works("tallow+saves/tallow").contains("the save is continued whole"));
}

#[test]
fn tallow_with_no_byte_free() {
    assert_works("tallow+full/tallow");
}

#[test]
fn an_ejected_module_takes_effect() {
    let root = build("templates/top-down+ejected");
    assert!(assert_passes(&root, in_fastest_emulator()).contains("the hero takes no diagonal"));

    fs::remove_dir_all(root.path().join("engine")).unwrap();
    let without = cartwright(&root, &format!("test four_ways {}", in_fastest_emulator())).output().unwrap();
    assert!(String::from_utf8(without.stdout).unwrap().contains("`wHeroRow` is 5"));
}

#[test]
fn every_manifest_key_script_word_and_name_of_the_engine() {
    assert_passes(&build("templates/top-down+surface"), "assembly::");
}

#[test]
fn names_that_were_free_stay_free() {
    assert_passes(&build("templates/top-down+free-names"), "mine::");
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn every_scenario_passes_in_sameboy() {
    // Padding adds no code.
    for (layers, _) in released_sizes().iter().filter(|(layers, _)| !layers.contains("+full/")) {
        let root = build(layers);
        if root.path().join("tests").exists() {
            assert_passes(&root, "--emulator sameboy");
        }
    }
}
