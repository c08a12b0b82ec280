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
#[ignore = "long: run by `cargo xtask soak projects`"]
fn the_rpg_passes_its_scenarios_in_sameboy() {
    play_the_rpg("--emulator sameboy");
}
