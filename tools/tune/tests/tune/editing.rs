//! What is written to the sources.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_emu::Buttons;
use serde_json::{Value, json};

use crate::game::{Game, MANIFEST, MOVEMENT, csv, map, tiles};

fn set(table: &str, field: &str, text: &str) -> Value {
    json!({ "do": "edit_table", "table": table, "edition": 0, "cells": [{ "row": 0, "field": field, "text": text }] })
}

fn on_map(edit: Value) -> Value {
    json!({ "do": "edit_map", "area": "yard", "edition": 0, "edit": edit })
}

#[test]
fn a_cell_is_written_alone_and_can_be_undone() {
    let game = Game::start(&[]);
    game.edit(set("movement", "run_speed", "2.125"));
    game.edit(set("movement", "gravity", "0.25"));
    let edited = MOVEMENT.replace("; 1", "; 2.1250") + "gravity;0.25\r\n";
    assert_eq!(game.read("movement.csv"), edited);
    for (command, reason) in [
        (set("movement", "run_speed", "9"), "0 to 7.9375"),
        (set("notes", "size", ""), "cannot be empty"),
        (set("notes", "note", "=1+1"), "formula"),
        (set("kinds", "speed", "1"), "column `speed`"),
    ] {
        let refusal = game.client.try_ask(&command).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
    (0..2).for_each(|_| game.edit(json!({ "do": "undo" })));
    assert_eq!(game.read("movement.csv"), MOVEMENT);
    (0..2).for_each(|_| game.edit(json!({ "do": "redo" })));
    assert_eq!(game.read("movement.csv"), edited);
}

#[test]
fn a_newer_file_is_never_written_over() {
    let game = Game::start(&[]);
    game.edit(set("kinds", "health", "8"));
    // The first does not build, and the second does, with its rows in another order.
    for newer in ["name,sprite,health\nhero,,many\n", "name,sprite,health\npost,hero,\nhero,,2\n"] {
        game.save("kinds.csv", newer);
        assert!(game.client.try_ask(&set("kinds", "health", "9")).unwrap_err().contains("changed on disk"));
        assert_eq!(game.read("kinds.csv"), newer);
    }
    assert!(game.client.try_ask(&json!({ "do": "undo" })).unwrap_err().contains("changed on disk"));
}

#[test]
fn a_refused_undo_or_redo_keeps_its_step() {
    let game = Game::start(&[]);
    let before = game.read("notes.csv");
    game.edit(set("notes", "size", "8"));
    let after = game.read("notes.csv");
    for (command, from, to) in [("undo", &after, &before), ("redo", &before, &after)] {
        game.save("notes.csv", "size,note\n9,\n");
        assert!(game.client.try_ask(&json!({ "do": command })).unwrap_err().contains("changed on disk"));
        game.save("notes.csv", from);
        game.edit(json!({ "do": command }));
        assert_eq!(&game.read("notes.csv"), to);
    }
}

#[test]
fn map_edits_change_only_their_own_text_and_reach_the_game() {
    let game = Game::start(&[]);
    game.edit(on_map(json!({ "move": { "object": { "id": 2 }, "by": [-2, 1] } })));
    game.edit(on_map(json!({ "tiles": { "from": [0, 7], "to": [[3, 6]] } })));
    let mut painted = tiles();
    painted[63] = 2;
    let expected = map(&csv(&painted)).replace(r#"x="130.5" y="32""#, r#"x="98.5" y="48""#);
    assert_eq!(game.read("yard.tmx"), expected);
    game.play(60, Buttons::RIGHT);
    assert_eq!(game.peek("hero.x"), 2);
    game.edit(on_map(json!({ "collision": { "kind": "empty", "cells": [[3, 6]] } })));
    game.play(60, Buttons::RIGHT);
    assert!(game.peek("hero.x") > 3);
}

#[test]
fn every_written_form_of_map_takes_every_edit() {
    let bytes: Vec<_> = tiles().into_iter().flat_map(u32::to_le_bytes).collect();
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(&bytes[..], Default::default()).read_to_end(&mut packed).unwrap();
    let zlib = format!(
        "<data encoding=\"base64\" compression=\"zlib\">\n{}\n</data>",
        BASE64_STANDARD.encode(packed)
    );
    let object = |id, class, x| json!({ "id": id, "type": class, "name": "start", "x": x, "y": 96, "width": 16, "height": 16 });
    let as_json = json!({
        "orientation": "orthogonal", "width": 10, "height": 8, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{
            "firstgid": 1, "name": "ground", "tilewidth": 16, "tileheight": 16, "image": "ground.png",
            "tiles": [{ "id": 1, "type": "solid" }],
        }],
        "layers": [
            { "type": "tilelayer", "name": "Ground", "width": 10, "height": 8, "data": tiles() },
            { "type": "objectgroup", "name": "Things", "objects": [object(1, "place", 16), object(2, "post", 64)] },
        ],
    });
    for (name, text) in [("yard.tmx", map(&zlib).replace('\n', "\r\n")), ("yard.tmj", format!("{as_json:#}"))]
    {
        let game = Game::start(&[("cartwright.toml", &MANIFEST.replace("yard.tmx", name)), (name, &text)]);
        let terrain = |cells: [usize; 4]| {
            let area = game.client.ask(json!({ "do": "area", "name": "yard" }));
            cells.map(|column| area["terrain"][2 * column].as_u64().unwrap())
        };
        let collision = |kind: Value, cells: Value| {
            game.edit(on_map(json!({ "collision": { "kind": kind, "cells": cells } })))
        };
        game.edit(on_map(json!({ "tiles": { "from": [0, 7], "to": [[0, 0]] } })));
        collision(json!("water"), json!([[1, 0], [2, 0], [3, 0]]));
        collision(json!("hazard"), json!([[2, 0]]));
        assert_eq!(terrain([0, 1, 2, 3]), [1, 2, 4, 2], "{name}");
        collision(Value::Null, json!([[1, 0], [2, 0], [3, 0]]));
        collision(json!("ladder"), json!([[3, 0]]));
        assert_eq!(terrain([0, 1, 2, 3]), [1, 0, 0, 8], "{name}");
        game.edit(on_map(json!({ "move": { "object": { "place": "start" }, "by": [2, 0] } })));
        assert_eq!(game.project()["game"]["areas"][0]["places"]["start"], json!([3, 6]));
    }
}

#[test]
fn another_format_is_read_only() {
    let objects = "area,x,y,kind,name\nyard,1,1,place,start\n";
    let game = Game::start(&[("objects.csv", &objects.replace("start", "other"))]);
    let picture = cartwright_gfx::Picture::from_fn(160, 128, |_, _| cartwright_gfx::Rgba::WHITE);
    std::fs::write(game.folder.path().join("yard.png"), picture.to_png()).unwrap();
    game.save("objects.csv", objects);
    assert_eq!(
        game.save("cartwright.toml", &MANIFEST.replace("yard.tmx", "yard.png"))["errors"],
        Value::Null
    );
    let area = game.client.ask(json!({ "do": "area", "name": "yard" }));
    assert!(area["file"]["readOnly"].as_str().unwrap().starts_with("Read-only here"));
    assert!(game.client.try_ask(&on_map(json!({ "tiles": { "from": [0, 7], "to": [[0, 0]] } }))).is_err());
}
