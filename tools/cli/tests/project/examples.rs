use crate::{cartwright, copy_sources, expect, in_fastest_emulator, repository};

fn play_the_rpg(emulator_flag: &str) {
    let root = tempfile::tempdir().unwrap();
    copy_sources(&repository().join("examples/rpg"), root.path());
    let printed = expect(0, &mut cartwright(&root, &format!("test --model cgb {emulator_flag}")));
    for file in ["shop", "inventory", "battle"] {
        assert!(printed.contains(&format!("test {file}::")), "{printed}");
    }
}

#[test]
fn the_rpg_plays_its_shop_inventory_and_battles() {
    play_the_rpg(in_fastest_emulator());
}

#[test]
fn the_lighthouse_builds_without_a_warning_and_its_pointer_picks() {
    let root = tempfile::tempdir().unwrap();
    copy_sources(&repository().join("examples/lighthouse"), root.path());
    assert_eq!(String::from_utf8_lossy(&cartwright(&root, "build").output().unwrap().stderr), "");
    let printed = expect(0, &mut cartwright(&root, &format!("test --model dmg {}", in_fastest_emulator())));
    assert!(printed.contains("test cabin::"), "{printed}");
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn prove_wins_the_shooter_the_platformer_and_the_lighthouse() {
    for project in ["tools/cli/templates/shooter", "tools/cli/templates/side-view", "examples/lighthouse"] {
        let root = tempfile::tempdir().unwrap();
        copy_sources(&repository().join(project), root.path());
        assert!(expect(0, &mut cartwright(&root, "prove")).contains("proved in"), "{project}");
    }
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn the_rpg_passes_its_scenarios_in_sameboy() {
    play_the_rpg("--emulator sameboy");
}
