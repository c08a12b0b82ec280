//! What would otherwise be misread in silence.

use crate::aseprite::{hero, slice, tag};
use crate::project::Project;
use crate::terrain::tiled;

fn warnings(mut project: Project) -> String {
    let first = project.build().0.warnings.to_string();
    assert_eq!(project.build().0.warnings.to_string(), first, "a cached build warns alike");
    first
}

#[test]
fn an_unknown_column_gets_a_warning_unless_it_is_a_note() {
    let kinds = |text: &str| warnings(Project::new().file("all.csv", text).replace("kinds.csv", "all.csv"));
    let found = kinds("name,hp\nhero,3");
    assert!(["column `hp`", "cell B1", "health, damage"].iter().all(|part| found.contains(part)), "{found}");
    assert_eq!(kinds("name,Notes,comment,#hp,note 2\nhero,a,b,3,c"), "");
    assert!(warnings(Project::new().replace("flag,script", "flag,script,facing")).contains("`facing`"));
}

#[test]
fn an_unknown_property_gets_a_warning_unless_a_table_reads_it() {
    let door = |name: &str| {
        let property = format!("<properties><property name='{name}' value='3'/></properties>");
        tiled("", &[], &format!("<object id='5' class='door' x='64' y='32'>{property}</object>"))
    };
    let found = warnings(door("health"));
    assert!(["`health`", "object 5", "script, to, flag"].iter().all(|part| found.contains(part)), "{found}");
    assert_eq!(warnings(door("comment")), "");
    assert_eq!(
        warnings(door("health").section("[tables.doors]\nfile = 'home.tmx'\nfields = 'health:u8'")),
        ""
    );
}

#[test]
fn a_near_miss_of_an_engine_pose_gets_a_warning_unless_a_script_shows_it() {
    assert!(warnings(hero(&[tag("wlak")], "")).contains("did you mean `walk`"));
    assert!(warnings(hero(&[tag("walk_up"), tag("wlak_down")], "")).contains("did you mean `walk`"));
    assert!(warnings(hero(&[tag("walk_dwon")], "")).contains("did you mean `walk_down`"));
    assert_eq!(warnings(hero(&["walk", "walk2", "walk_left", "talk", "swim"].map(tag), "")), "");
    assert_eq!(warnings(hero(&[tag("wlak")], "").objects("home,2,2,hero,,,,,pose = wlak")), "");
}

#[test]
fn tags_that_differ_only_in_case_are_refused() {
    hero(&[tag("Walk"), tag("walk")], "").refuses(&["`Walk` and `walk`", "hero.ase"]);
}

#[test]
fn tags_and_slices_may_share_a_name_that_the_game_does_not_use() {
    let twice = |name| [slice(name, &[0, 0, 0, 8, 8]), slice(name, &[0, 8, 8, 8, 8])];
    let unused = [&[tag("idle"), tag("Loop"), tag("Loop"), tag("loop")][..], &twice("note")].concat();
    assert_eq!(warnings(hero(&unused, "")), "");
    hero(&unused, "").objects("home,2,2,hero,,,,,pose = loop").refuses(&["`Loop` and `Loop`"]);
    hero(&unused, "slices = ['Note']").refuses(&["two slices", "slice \"note\""]);
    hero(&twice("body"), "").refuses(&["two slices", "slice \"body\""]);
    hero(&[tag("walk_left"), tag("walk_left")], "").refuses(&["one pose"]);
}

#[test]
fn messages_count_frames_as_aseprite_does() {
    hero(&[slice("far", &[1, 200, 0, 8, 8])], "slices = ['far']").refuses(&["Aseprite's frame 2"]);
    hero(&[], "origin = [100, 0]").refuses(&["reaches more than", "Aseprite's frame 1"]);
}

#[test]
fn a_cached_map_follows_its_tiled_project() {
    let member = r#"{"name": "health", "value": 3}"#;
    let class = format!(r#"{{"type": "class", "name": "door", "useAs": ["object"], "members": [{member}]}}"#);
    let mut project = tiled("", &[], "<object id='5' class='door' x='64' y='32'/>");
    assert!(project.build().0.warnings.is_empty());
    let project = project.file("game.tiled-project", format!(r#"{{"propertyTypes": [{class}]}}"#));
    assert!(warnings(project).contains("`health`"));
}

#[test]
fn a_pivot_at_the_bottom_centre_stays_there() {
    let whole = slice("all", &[0, 0, 0, 16, 16]);
    let edges =
        |chunks: &[Vec<u8>]| hero(chunks, "slices = ['all']").build().asset("hero/frames")[..4].to_vec();
    for name in ["origin", "feet"] {
        let pivot = slice(name, &[0, 0, 0, 16, 16, 8, 16]);
        assert_eq!(edges(&[whole.clone(), pivot]), [-8i8, -16, 8, 0].map(|edge| edge as u8));
    }
    assert_eq!(edges(&[whole]), [-8i8, -8, 8, 8].map(|edge| edge as u8));
}

#[test]
fn saving_gets_a_warning_on_a_cartridge_that_cannot() {
    let project = || Project::new().script("script on_start {\n    save\n}");
    assert_eq!(warnings(project()), "");
    let mut without = project();
    without.saves = false;
    let found = warnings(without);
    assert!(["game.script:2:5", "save = \"battery\""].iter().all(|part| found.contains(part)), "{found}");
}
