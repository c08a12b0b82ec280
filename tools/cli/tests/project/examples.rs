use crate::{cartwright, copy_sources, expect, repository};

#[test]
fn the_rpg_plays_its_shop_inventory_and_battles() {
    let root = tempfile::tempdir().unwrap();
    copy_sources(&repository().join("examples/rpg"), root.path());
    let printed = expect(0, &mut cartwright(&root, "test --model cgb"));
    for file in ["shop", "inventory", "battle"] {
        assert!(printed.contains(&format!("test {file}::")), "{printed}");
    }
}
