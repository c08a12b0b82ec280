use std::fs;

use crate::{TEMPLATES, cartwright, expect, in_fastest_emulator, new_project, rom};

#[test]
fn every_template_builds_without_a_warning_and_passes_its_scenarios() {
    for template in TEMPLATES {
        let root = new_project(template);
        let build = cartwright(&root, "build").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&build.stderr), "", "{template}");
        expect(0, &mut cartwright(&root, &format!("test {}", in_fastest_emulator())));
    }
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn every_template_passes_its_scenarios_in_sameboy() {
    for template in TEMPLATES {
        let root = new_project(template);
        expect(0, &mut cartwright(&root, "test --emulator sameboy"));
    }
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn prove_wins_the_rpg_template_in_sameboy() {
    let root = new_project("rpg");
    expect(0, &mut cartwright(&root, "prove"));
}

#[test]
fn the_folder_names_the_cartridge_and_is_never_overwritten() {
    let top = tempfile::tempdir().unwrap();
    let root = top.path().join("games/the-very_long.night");
    expect(0, cartwright(&top, "new --template bare").arg(&root));
    expect(0, &mut cartwright(&root, "build"));
    assert_eq!(&rom(&root)[0x134..0x144], b"THE VERY LONG N\0");
    assert_eq!(fs::read_to_string(root.join(".gitignore")).unwrap(), "/target/\n");

    fs::write(root.join("src/main.asm"), "mine").unwrap();
    for taken in [root.clone(), root.join("src/main.asm")] {
        assert!(
            expect(1, cartwright(&top, "new --template bare").arg(taken)).contains("not an empty folder")
        );
    }
    assert_eq!(fs::read_to_string(root.join("src/main.asm")).unwrap(), "mine");
}

#[test]
fn eject_works_from_a_subfolder() {
    let root = new_project("bare");
    expect(0, &mut cartwright(root.path().join("src"), "eject unpack/asset.asm"));
    assert!(
        fs::read_to_string(root.path().join("engine/unpack/asset.asm")).unwrap().contains("Asset_Find::")
    );
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = expect(0, &mut cartwright(".", &format!("completions {shell}")));
        assert!(script.contains("budget") && script.contains("heat-map"), "{shell}");
    }
}

#[test]
fn a_check_tells_a_game_that_hangs_from_one_that_is_still_starting() {
    let root = new_project("top-down");
    let warnings = |frames: u32| {
        expect(0, &mut cartwright(&root, "build"));
        let arguments = format!("check target/rom/game.gb --model dmg --allow ram-noise --frames {frames}");
        String::from_utf8(cartwright(&root, &arguments).output().unwrap().stderr).unwrap()
    };
    assert!(!warnings(120).contains("hang"));

    let path = root.path().join("assets/scripts/story.script");
    let script = fs::read_to_string(&path).unwrap() + "\nscript on_screen { warp meadow.start }\n";
    fs::write(path, script).unwrap();
    assert!(warnings(400).contains("hang: the game has not ticked"));
}
