use std::path::Path;

use cartwright_base::Files;

use crate::project::{GREENS, Project, map};

const LOCK: &str = "cartwright.lock";

fn built() -> (Project, String) {
    let project = Project::new().script("flag a_flag\nflag b_flag\ncounter coins").kinds("bat\nrat");
    let mut project = project.objects("home,2,2,bat\nhome,3,3,rat").linked_area(
        "cave",
        &map((10, 8), GREENS, |_, _| 1),
        "",
    );
    project.build();
    let text = project.files.read(Path::new(LOCK)).unwrap().text().unwrap().as_str().to_owned();
    (project, text)
}

#[test]
fn numbers_outlive_reordering_and_removal() {
    let (mut project, text) = built();
    let before = project.build();
    assert!(before.0.updated_sources.is_empty());
    let project = project
        .replace("flag a_flag", "flag new_flag")
        .replace("\nbat\n", "\nowl\n")
        .replace("2,2,bat", "2,2,owl");
    let after = project.replace("cave.in", "home.start").build();
    for name in ["FLAG_B_FLAG", "KIND_ID_RAT", "AREA_ID_HOME", "COUNTER_COINS", "LOCK_ID", "AREA_COUNT"] {
        assert_eq!(after.constant(name), before.constant(name), "{name}");
    }
    assert_eq!((after.constant("FLAG_NEW_FLAG"), after.constant("KIND_ID_OWL")), (3, 5));
    assert_eq!(after.constant("LOCK_LENGTH"), before.constant("LOCK_LENGTH") + 2);
    assert_eq!(after.asset("areas")[before.constant("AREA_ID_CAVE")], 0xFF);
    assert!(after.0.updated_sources[0].bytes().starts_with(&text.as_bytes()[..text.rfind("check").unwrap()]));
}

#[test]
fn the_first_build_gives_what_later_ones_do_and_another_game_has_another_id() {
    let mut project = Project::new();
    let first = project.build();
    assert_eq!(first.0.include, project.build().0.include);
    assert_ne!(first.constant("LOCK_ID"), built().0.build().constant("LOCK_ID"));
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let (mut project, text) = built();
    let before = project.build().0.include;
    assert_eq!(
        project.file(LOCK, format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))).build().0.include,
        before
    );
}

#[test]
fn an_edited_file_is_refused() {
    let text = built().1;
    let edits = [
        text.replace("a_flag", "c_flag"),
        text.replace("flag 2 b_flag\n", ""),
        text.replace("flag 1", "flag 3"),
        text.replace("flag 1", "<<<<<<< HEAD\nflag 1"),
        text[..text.rfind("check").unwrap()].to_owned(),
        String::new(),
    ];
    for edited in edits {
        Project::new().file(LOCK, edited).refuses(&["edited or damaged", LOCK, "restore it"]);
    }
    Project::new()
        .file(LOCK, text.replace("version 1", "version 9"))
        .refuses(&["version 9", "update Cartwright"]);
}

#[test]
fn running_out_of_numbers_says_whether_old_ones_are_to_blame() {
    let flags =
        |prefix: &str, count: usize| (0..count).map(|n| format!("flag {prefix}{n}\n")).collect::<String>();
    Project::new().script(&flags("f", 4096)).refuses(&["4096 flags", "limit is 4095", "flag f4095"]);
    let mut project = Project::new().script(&flags("old", 2100));
    project.build();
    project
        .replace("flag old", "flag new")
        .refuses(&["2100 of them by what is gone", "delete `cartwright.lock`"]);
}
