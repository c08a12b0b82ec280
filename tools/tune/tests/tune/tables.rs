//! What the page is told of the tables and of the rest of the project, also while the build fails.

use serde_json::{Value, json};

use crate::game::{Game, MANIFEST, MOVEMENT};

fn table(project: &Value, name: &str) -> Value {
    let tables = project["game"].get("tables").unwrap_or(&project["tables"]);
    tables.as_array().unwrap().iter().find(|table| table["name"] == name).unwrap().clone()
}

fn position(table: &Value, field: &str) -> usize {
    table["fields"].as_array().unwrap().iter().position(|other| other["name"] == field).unwrap()
}

fn set(table: &Value, row: usize, field: &str, text: &str) -> Value {
    let cells = json!([{ "row": row, "field": field, "text": text }]);
    json!({ "do": "edit_table", "table": table["name"], "edition": table["file"]["edition"], "cells": cells })
}

#[test]
fn a_wrong_cell_is_shown_where_it_is_and_can_be_mended() {
    let kinds = "Kinds\r\n\r\nName;Health;Sprite\r\n# Scenery\r\npost;many;hero\r\nhero;4;\r\n";
    let game = Game::start(&[]);
    let shown = table(&game.save("kinds.csv", kinds), "kinds");
    let health = position(&shown, "health");
    assert_eq!([&shown["rows"][0][health][0], &shown["rows"][1][health][0]], ["many", "4"]);
    assert_eq!((&shown["rowNumbers"], &shown["columnNumbers"][health]), (&json!([5, 6]), &json!(2)));
    assert_eq!([&shown["problems"][0]["row"], &shown["problems"][0]["column"]], [5, 2]);
    assert_eq!(shown["headings"], json!([{ "row": 4, "text": "Scenery" }]));
    game.edit(set(&shown, 0, "health", "3"));
    assert_eq!(game.read("kinds.csv"), kinds.replace("many", "3"));
    assert_eq!(table(&game.project(), "kinds")["headings"], shown["headings"]);

    let shown = table(&game.save("kinds.csv", "name,name\n"), "kinds");
    assert_eq!((&shown["rowCount"], shown["file"]["readOnly"].is_string()), (&json!(0), true));
}

#[test]
fn the_movement_table_can_be_mended_before_any_build_has_succeeded() {
    let game = Game::open(&[("movement.csv", &MOVEMENT.replace("; 1", "; fast"))]);
    let shown = table(&game.project(), "movement");
    let run_speed = position(&shown, "run_speed");
    assert_eq!(
        (&shown["rows"][0][run_speed][0], &shown["rowNumbers"][run_speed]),
        (&json!("fast"), &json!(4))
    );
    game.edit(set(&shown, 0, "run_speed", "1"));
    assert_eq!(game.read("movement.csv"), MOVEMENT);

    // A wrong name has no slider, so the page gets the file's own rows.
    let shown = table(&game.save("movement.csv", &MOVEMENT.replace("jump_", "jmp_")), "movement");
    game.edit(set(&shown, 1, "name", "jump_speed"));
    assert_eq!(game.read("movement.csv"), MOVEMENT);
}

#[test]
fn a_row_is_found_by_its_number_after_an_edit_has_sorted_it_elsewhere() {
    let manifest = MANIFEST.replace("note:text\"", "note:text\", group = 'size'");
    let game = Game::start(&[("cartwright.toml", &manifest), ("notes.csv", "size,note\n1,a\n2,b\n")]);
    let shown = table(&game.project(), "notes");
    game.edit(set(&shown, 0, "size", "3"));
    let mut command = set(&shown, 0, "note", "c");
    command["cells"][0]["rowNumber"] = shown["rowNumbers"][0].clone();
    game.edit(command);
    assert_eq!(game.read("notes.csv"), "size,note\n3,c\n2,b\n");
}

#[test]
fn an_object_of_the_last_good_map_cannot_be_moved_in_a_newer_table() {
    let game = Game::start(&[]);
    let project = game.save("objects.csv", "area,x,y,kind\nyard,1,1,typo\nyard,6,1,post\n");
    let area = game.client.ask(json!({ "do": "area", "name": "yard" }));
    let mut command = set(&table(&project, "objects"), 0, "x", "2");
    command["edition"] = area["objectsEdition"].clone();
    assert!(game.client.try_ask(&command).unwrap_err().contains("changed on disk"));
}

#[test]
fn what_the_rom_leaves_out_is_listed() {
    let spare = "sprites.spare.image = 'hero.png'\nareas.attic.map = 'yard.tmx'\n[game]";
    let game = Game::start(&[("cartwright.toml", &MANIFEST.replace("[game]", spare))]);
    assert_eq!(game.project()["game"]["unusedSprites"], json!(["spare"]));
    assert_eq!(game.client.ask(json!({ "do": "area", "name": "yard" }))["unusedAreas"], json!(["attic"]));
}

#[test]
fn a_script_that_is_saved_in_two_steps_gets_the_errors_of_the_whole_file() {
    let game = Game::start(&[
        ("kinds.csv", "name,sprite,script\nhero,,\npost,hero,sway\n"),
        ("game.script", "script sway { wait 1 }\n"),
    ]);
    let path = game.folder.path().join("game.script");
    for (round, gap) in [4, 8, 12, 16, 24].into_iter().enumerate() {
        std::fs::write(&path, "").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(gap));
        std::fs::write(&path, format!("script sway {{ wait 1 ]{round} }}\n")).unwrap();
        crate::game::wait_until("the typo", || {
            game.project()["errors"].to_string().contains(&format!("]{round}"))
        });
    }
}
