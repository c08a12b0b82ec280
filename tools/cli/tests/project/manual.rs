//! Follows the tutorial and the recipes as a reader does, so that the pages cannot go stale.

use std::fs;
use std::path::{Path, PathBuf};

use cartwright_base::SourceFile;
use cartwright_gfx::Picture;

use crate::{cartwright, expect, repository};

/// A fenced block, with the paragraph that introduces it.
struct Step<'a> {
    instruction: &'a str,
    language: &'a str,
    text: &'a str,
}

fn steps(page: &str) -> Vec<Step<'_>> {
    let mut parts = page.split("```");
    std::iter::from_fn(|| Some(Step::new(parts.next()?, parts.next()?))).collect()
}

impl<'a> Step<'a> {
    fn new(prose: &'a str, block: &'a str) -> Self {
        let (language, text) = block.split_once('\n').unwrap();
        Self { instruction: prose.trim_end().rsplit("\n\n").next().unwrap(), language, text }
    }

    /// Returns what the commands print.
    fn run(&self, folder: &mut PathBuf) -> String {
        let mut printed = String::new();
        for line in self.text.lines() {
            match line.split_once(' ') {
                Some(("cd", name)) => folder.push(name),
                Some(("cartwright", arguments)) => printed += &expect(0, &mut cartwright(&folder, arguments)),
                _ => panic!("the tutorial has an unknown command: {line}"),
            }
        }
        printed
    }

    /// Changes the file that the instruction names last.
    fn edit(&self, folder: &Path) {
        let path = folder.join(self.instruction.rsplit('`').nth(1).expect("the instruction names a file"));
        let words = self.instruction.replace('\n', " ");
        let new = if words.contains("Save this as") {
            assert!(!path.exists(), "{} is there already", path.display());
            self.text.to_owned()
        } else if self.language == "diff" {
            let old = fs::read_to_string(&path).unwrap();
            let (before, after) = (self.side_of_diff('-'), self.side_of_diff('+'));
            assert_eq!(old.matches(&before).count(), 1, "{} must hold this once:\n{before}", path.display());
            old.replace(&before, &after)
        } else {
            assert!(words.contains("to the end of"), "unknown instruction: {words}");
            fs::read_to_string(&path).unwrap() + self.text
        };
        fs::write(path, new).unwrap();
    }

    fn side_of_diff(&self, sign: char) -> String {
        self.text.split_inclusive('\n').filter_map(|line| line.strip_prefix([sign, ' '])).collect()
    }
}

#[test]
fn the_tutorial_ends_with_a_game_that_passes_the_readers_scenario() {
    let page = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let top = tempfile::tempdir().unwrap();
    let mut folder = top.path().to_owned();
    let mut printed = String::new();
    for step in steps(&page) {
        match step.language {
            "sh" => printed += &step.run(&mut folder),
            _ => step.edit(&folder),
        }
    }
    assert!(
        printed.lines().any(|line| line.starts_with("test cellar::") && line.ends_with("ok")),
        "{printed}"
    );
}

#[test]
fn a_project_with_the_manuals_title_picture_passes_its_scenario_that_reboots() {
    let page = fs::read_to_string(repository().join("docs/pictures.md")).unwrap();
    let top = tempfile::tempdir().unwrap();
    expect(0, &mut cartwright(top.path(), "new game"));
    let folder = top.path().join("game");
    fs::copy(repository().join("docs/images/recipes/picture.png"), folder.join("assets/title.png")).unwrap();
    steps(&page).iter().for_each(|step| step.edit(&folder));
    let printed = expect(0, &mut cartwright(&folder, "test keeps --model dmg --emulator sameboy"));
    assert!(printed.lines().any(|line| line.contains("keeps the coin") && line.ends_with("ok")), "{printed}");
}

/// Follows each row of a table that links to an image and names a file.
fn save_images(page: &str, folder: &Path) {
    for row in page.lines().filter(|line| line.starts_with("| [")) {
        let (image, path) = (row.split(['(', ')']).nth(1).unwrap(), row.split('`').nth(1).unwrap());
        fs::copy(repository().join("docs/recipes").join(image), folder.join(path)).unwrap();
    }
}

#[test]
#[ignore = "long: run by `cargo xtask soak projects`"]
fn the_painted_town_is_reached_from_its_title_and_prove_finds_its_door() {
    let page = fs::read_to_string(repository().join("docs/recipes/painted-town.md")).unwrap();
    let top = tempfile::tempdir().unwrap();
    expect(0, &mut cartwright(top.path(), "new game"));
    let folder = top.path().join("game");
    save_images(&page, &folder);
    steps(&page).iter().for_each(|step| step.edit(&folder));
    // So large that its map is read from the ROM, with the town in its corner.
    for (name, scale) in [("town.png", 8), ("town-walls.png", 1)] {
        let path = folder.join("assets/maps").join(name);
        let small = Picture::from_png(&SourceFile::new(name, fs::read(&path).unwrap())).unwrap();
        let mut large = Picture::from_fn(104 * scale, 80 * scale, |_, _| small.get(12 * scale, 15 * scale));
        large.draw(&small, 0, 0, u8::MAX);
        fs::write(path, large.to_png()).unwrap();
    }
    let manifest = fs::read_to_string(folder.join("cartwright.toml")).unwrap();
    fs::write(folder.join("cartwright.toml"), manifest.replace("[cartridge]", "[cartridge]\nsize = '64K'"))
        .unwrap();
    let goals = "version 2\ngoal go round the pond\nreach town 13 13\neffort 5000\ngoal go in\nvia town 9 4\nreach house\n";
    fs::write(folder.join("tests/game.goals"), goals).unwrap();
    expect(0, &mut cartwright(&folder, "prove"));
}

#[test]
fn every_recipe_changes_a_new_project_and_builds_with_no_warning() {
    let pages: Vec<_> =
        fs::read_dir(repository().join("docs/recipes")).unwrap().map(Result::unwrap).collect();
    assert!(!pages.is_empty());
    for entry in pages {
        let page = fs::read_to_string(entry.path()).unwrap();
        let template = if page.contains("--template side-view") { "side-view" } else { "top-down" };
        let top = tempfile::tempdir().unwrap();
        expect(0, &mut cartwright(top.path(), &format!("new game --template {template}")));
        let folder = top.path().join("game");
        save_images(&page, &folder);
        let steps = steps(&page);
        assert!(!steps.is_empty(), "{} has no steps", entry.path().display());
        for step in &steps {
            match step.language {
                "sh" => drop(step.run(&mut folder.clone())),
                _ => step.edit(&folder),
            }
        }

        let built = cartwright(&folder, "build").output().unwrap();
        let messages = String::from_utf8_lossy(&built.stderr);
        // One recipe leaves most of its translation to the reader.
        let expected = usize::from(page.contains("the build warns how many are left"));
        assert!(
            built.status.success() && messages.matches("warning").count() == expected,
            "{entry:?}\n{messages}"
        );
        if page.contains("`tests/recipe.scenario`") {
            expect(0, &mut cartwright(&folder, &format!("test recipe:: {}", crate::in_fastest_emulator())));
        }
    }
}

#[test]
fn text_writes_a_po_file_keeps_finished_work_and_one_language_builds_alone() {
    let root = crate::new_project("rpg");
    let path = root.path().join("assets/de.po");
    let before = fs::read_to_string(&path).unwrap();
    assert!(expect(0, &mut cartwright(&root, "text")).contains("de.po"));
    assert_eq!(fs::read_to_string(&path).unwrap(), before, "the template's file is up to date");

    let script = root.path().join("assets/scripts/story.script");
    fs::write(
        &script,
        fs::read_to_string(&script).unwrap().replace("earn(150)", "earn(150); say \"Lucky!\""),
    )
    .unwrap();
    expect(0, &mut cartwright(&root, "text --language de"));
    let after = fs::read_to_string(&path).unwrap();
    assert!(
        after.contains("msgid \"Lucky!\"\nmsgstr \"\"") && after.contains("msgstr \"Neues Spiel\""),
        "{after}"
    );
    assert!(expect(0, &mut cartwright(&root, "text --language fr")).contains("fr = \"assets/fr.po\""));
    assert!(expect(1, &mut cartwright(&root, "build --language fr")).contains("no language `fr`"));

    let title_menu = |language: &str| {
        let built = cartwright(&root, &format!("build {language}")).output().unwrap();
        fs::write(root.path().join("start.input"), "version 1\nclock hTick\n5\n").unwrap();
        expect(0, &mut cartwright(&root, "run target/rom/game.gb --input start.input --screenshot menu.png"));
        (String::from_utf8(built.stderr).unwrap(), fs::read(root.path().join("menu.png")).unwrap())
    };
    let [both, english, german] = ["", "--language en", "--language de"].map(title_menu);
    assert!(both.0.contains("1 text has no `de` translation") && english.0.is_empty());
    assert!(both.1 == english.1 && both.1 != german.1);
}
