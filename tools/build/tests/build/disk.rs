//! Projects on disk.

use std::fs;
use std::path::Path;
use std::process::Command;

use cartwright_build::{Assembler, MemoryFiles, Project, build_script};

use crate::fixture::*;

const CODE: &str = "INCLUDE \"near.inc\"\n\tdb LIVES\nSECTION \"idle\", ROM0\n\tds 9";

const MANIFEST: &str = "version = 1\n[cartridge]\ntitle = '-t \"@\" $1'\nsave = 'battery'\ncolor = true\nrevision = 2\n\
                        [build]\nbare = true\nsources = ['src', '@é b.asm']\ndefines.LIVES = 3\n";

fn saved_with(root: &Path, files: MemoryFiles, assets: &str) -> Project {
    let files = files.with("cartwright.toml", [MANIFEST, assets].concat()).with("src/near.inc", "db 5");
    save(&files.with("@é b.asm", "SECTION \"é\", ROM0[$40]\n\treti"), root);
    Project::open(root).unwrap()
}

fn saved_in(root: &Path) -> Project {
    saved_with(root, with_assets(CODE), ASSETS)
}

fn outputs(project: &Project) -> [Vec<u8>; 4] {
    ["game.gb", "game.sym", "game.map", "budget.json"]
        .map(|name| fs::read(project.rom_path().with_file_name(name)).unwrap())
}

#[test]
fn any_folder_and_either_assembler_give_the_same_bytes() {
    let top = tempfile::tempdir().unwrap();
    let build_in = |folder: &str, assembler| {
        let mut project = saved_in(&top.path().join(folder)).with_assembler(assembler);
        project.build().unwrap();
        outputs(&project)
    };
    let plain = build_in("plain", Assembler::BuiltIn);
    assert!(holds(&plain[0], &WAVES_BYTES));
    assert!(build_in("mes jeux/l'épée d'été", Assembler::BuiltIn) == plain);
    if rgbds_oracle::is_installed() {
        assert!(build_in("déjà vu", Assembler::Rgbds) == plain);
    }
}

/// With no assets, no byte comes from the engine or the packer, so the recorded ROM outlasts changes to those.
#[test]
fn the_header_and_defines_are_those_that_rgbds_gives() {
    let rom_with = |assembler| {
        let root = tempfile::tempdir().unwrap();
        saved_with(root.path(), bare("", CODE), "").with_assembler(assembler).build().unwrap().rom
    };
    let rom = rom_with(Assembler::BuiltIn);
    rgbds_oracle::assert_agrees(&[MANIFEST, CODE], &[&rom], || assert!(rom_with(Assembler::Rgbds) == rom));
}

#[test]
fn the_output_folder_holds_this_build_and_no_older_file() {
    let root = tempfile::tempdir().unwrap();
    let mut project = saved_in(root.path());
    let folder = root.path().join("target/rom");
    let left_over =
        ["generated/old.asm", "engine/unpack/old.inc", ".tmpAb12Cd"].map(|name| folder.join(name));
    left_over.iter().for_each(|path| cartwright_base::write_atomically(path, b"FAIL").unwrap());
    fs::write(folder.join("game.sav"), "a player's save").unwrap();
    project.build().unwrap();
    assert!(!left_over.iter().any(|path| path.exists()));
    assert!(folder.join("game.sav").exists());
    assert_says(
        &fs::read_to_string(folder.join("generated/game.inc")).unwrap(),
        &["DEF USE_SAVE EQU 1", "WAVES_X"],
    );
}

#[test]
fn changes_are_against_the_last_build_that_differed() {
    let root = tempfile::tempdir().unwrap();
    assert_eq!(saved_in(root.path()).build().unwrap().budget.changes, []);
    fs::write(root.path().join("assets/waves.csv"), format!("{WAVES}1,1\n")).unwrap();
    for is_new in [true, false] {
        let budget = Project::open(&root).unwrap().build().unwrap().budget;
        let changes: Vec<_> =
            budget.changes.iter().map(|change| (&*change.sources[0], change.growth)).collect();
        assert_eq!(changes, [("assets/waves.csv", 3)]);
        assert_eq!(budget.summary().contains("+3 since the last build"), is_new);
    }
}

#[test]
fn a_change_to_any_input_is_noticed_and_to_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let mut project = saved_in(root.path());
    for (path, text, noticed) in [
        ("notes.txt", "", false),
        ("src/.main.asm.swp", "", false),
        ("assets/waves.csv", "id,x\n1,2\n", true),
        ("src/near.inc", "INCLUDE \"absent.inc\"", true),
        ("src/absent.inc", "db 1", true),
        ("src/new.asm", "", true),
        ("engine/unpack/mine.asm", "", true),
    ] {
        drop(project.build());
        assert!(!project.has_changed());
        cartwright_base::write_atomically(&root.path().join(path), text.as_bytes()).unwrap();
        assert_eq!(project.has_changed(), noticed, "{path}");
    }
}

#[test]
fn the_failure_of_a_half_saved_file_is_not_current() {
    let root = tempfile::tempdir().unwrap();
    let mut project = saved_in(root.path());
    let save = |text| std::fs::write(root.path().join("src/new.asm"), text).unwrap();
    save("SECTION \"game/ne");
    let outcome = project.build();
    assert!(matches!(project.if_current(outcome.as_ref()), Some(Err(_))));
    save("SECTION \"game/new\", ROM0");
    assert!(project.if_current(outcome).is_none());
}

#[test]
fn an_ejected_module_changes_nothing_until_it_is_edited() {
    let root = tempfile::tempdir().unwrap();
    let mut project = saved_in(root.path());
    let before = project.build().unwrap();
    assert_eq!(project.eject("unpack/asset").unwrap(), [Path::new("engine/unpack/asset.asm")]);
    assert!(project.build().unwrap().rom == before.rom);

    let copy = root.path().join("engine/unpack/asset.asm");
    let edited = fs::read_to_string(&copy).unwrap().replace("Asset_Find::\n", "Asset_Find::\n\tld b, b\n");
    fs::write(&copy, &edited).unwrap();
    assert_eq!(from(&project.build().unwrap(), "Asset_Find")[0], 0x40);
    assert_says(&project.eject("unpack").unwrap_err().to_string(), &["already has this file"]);
    assert_eq!(fs::read_to_string(&copy).unwrap(), edited);
    assert_says(&project.eject("unpack/aset").unwrap_err().to_string(), &["did you mean `unpack/asset`?"]);
}

/// Cargo talks to a build script through its environment and its output, so this test runs itself as one.
#[test]
fn a_build_script_tells_cargo_every_input() {
    if let Ok(assembler) = std::env::var("SCRIPT_ASSEMBLER") {
        build_script(".", assembler.parse().unwrap()).unwrap();
        return;
    }
    for assembler in ["built-in"].into_iter().chain(rgbds_oracle::is_installed().then_some("rgbds")) {
        let root = tempfile::tempdir().unwrap();
        saved_in(root.path());
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["a_build_script_tells_cargo_every_input", "--nocapture", "--quiet"])
            .current_dir(&root)
            .env("SCRIPT_ASSEMBLER", assembler)
            .env("OUT_DIR", root.path().join("out"))
            .output()
            .unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

        let real_root = root.path().canonicalize().unwrap();
        let watched = printed.lines().filter_map(|line| line.strip_prefix("cargo::rerun-if-changed="));
        let mut watched: Vec<_> = watched.map(|path| Path::new(path).canonicalize().unwrap()).collect();
        watched.sort();
        let inputs = [
            "@é b.asm",
            "assets/logo.png",
            "assets/waves.csv",
            "cartwright.toml",
            "src",
            "src/main.asm",
            "src/near.inc",
        ];
        assert_eq!(watched, inputs.map(|input| real_root.join(input)));
        assert!(holds(&fs::read(root.path().join("out/rom/game.gb")).unwrap(), &WAVES_BYTES));
        assert!(!root.path().join("target").exists());
    }
}

#[test]
fn what_a_killed_build_was_writing_is_removed_and_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let mut project = saved_in(root.path());
    let files = [
        (".tmp-cartwright-Ab12Cd", "ver"),
        (".tmpAb12Cd", "# Written by Cartwright."),
        (".tmpconfig", "mine"),
    ];
    files.iter().for_each(|(name, text)| fs::write(root.path().join(name), text).unwrap());
    let being_written = root.path().join(".tmp-cartwright-Ef34Gh");
    fs::write(&being_written, "ver").unwrap();
    let writer = fs::File::open(&being_written).unwrap();
    writer.lock().unwrap();
    project.build().unwrap();
    assert_eq!(files.map(|(name, _)| root.path().join(name).exists()), [false, false, true]);
    assert!(being_written.exists());
}

#[test]
fn a_build_that_cannot_write_its_output_leaves_the_lock_file_alone() {
    let manifest = format!(
        "{HEAD}[game]\nstart = 'a.start'\nkinds = 'kinds.csv'\nobjects = 'objects.csv'\n[areas.a]\nmap = 'a.png'"
    );
    let game = cartwright_build::MemoryFiles::new()
        .with("cartwright.toml", manifest)
        .with("a.png", png(160, 128, |_, _| 0))
        .with("kinds.csv", "name\nhero\nrat")
        .with("objects.csv", "area,x,y,kind,name\na,1,1,place,start");
    for blocked in ["game.gb", "game.sym"] {
        let root = tempfile::tempdir().unwrap();
        save(&game, root.path());
        let mut project = Project::open(root.path()).unwrap();
        let (lock, output) =
            (root.path().join("cartwright.lock"), root.path().join("target/rom").join(blocked));
        fs::create_dir_all(&output).unwrap();
        assert!(project.build().is_err() && !lock.exists());

        fs::remove_dir(&output).unwrap();
        project.build().unwrap();
        let before = fs::read(&lock).unwrap();
        fs::remove_file(&output).and_then(|()| fs::create_dir(&output)).unwrap();
        fs::write(root.path().join("objects.csv"), "area,x,y,kind,name\na,1,1,place,start\na,2,2,rat,")
            .unwrap();
        assert!(project.build().is_err() && fs::read(&lock).unwrap() == before);
    }
}

#[test]
fn a_path_in_the_wrong_case_or_with_backslashes_gets_a_hint() {
    let refusal = |manifest_from: &str, to: &str, code: &str| {
        let root = tempfile::tempdir().unwrap();
        let manifest = [HEAD, BARE, ASSETS].concat().replace(manifest_from, to);
        save(&with_assets(code).with("cartwright.toml", manifest).with("src/lib/near.inc", ""), root.path());
        Project::open(root.path()).unwrap().build().unwrap_err().to_string()
    };
    assert_says(
        &refusal("assets/logo.png", "Assets/LOGO.PNG", ""),
        &["did you mean `assets/logo.png`? Capital letters"],
    );
    assert_says(&refusal("[\"src\"]", "[\"Src\"]", ""), &["did you mean `src`? Capital letters"]);
    assert_says(
        &refusal("", "", r#"INCLUDE "lib\\near.inc""#),
        &["lib/near.inc`? Folders are separated by `/`"],
    );
    assert_says(&refusal("", "", r#"INCLUDE "Lib/near.inc""#), &["lib/near.inc`? Capital letters"]);
}

#[test]
fn a_backslash_that_toml_takes_for_an_escape_gets_the_hint_too() {
    let files = cartwright_base::MemoryFiles::new().with("assets/font.png", "");
    let hint = cartwright_base::Files::hint(&files, "assets\x0Cont.png".as_ref());
    assert_says(&hint.unwrap(), &["`assets/font.png`? Folders are separated by `/`"]);
}
