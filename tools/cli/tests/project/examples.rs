use std::fs;
use std::path::Path;

use crate::{cartwright, expect, repository};

fn copy_sources(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(name)).unwrap();
        } else if name != "target" {
            copy_sources(&entry.path(), &to.join(name));
        }
    }
}

#[test]
fn the_rpg_plays_its_shop_inventory_and_battles() {
    let root = tempfile::tempdir().unwrap();
    copy_sources(&repository().join("examples/rpg"), root.path());
    let printed = expect(0, &mut cartwright(&root, "test --model cgb"));
    for file in ["shop", "inventory", "battle"] {
        assert!(printed.contains(&format!("test {file}::")), "{printed}");
    }
}
