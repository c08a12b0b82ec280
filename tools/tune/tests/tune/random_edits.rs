//! Seeded runs of edits: each does what it says, Tiled reads the outcome, and undoing them gives back every byte.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use cartwright_base::DiskFiles;
use cartwright_build::Session;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::editor::{grey_png, upload};
use crate::game::{Game, MANIFEST, say_skipped, tiles};

const AWKWARD_TEXTS: [&str; 4] = ["plain", "a, \"b\"; 'c'", "<é> & \\ {x}", ""];

/// But for those that a build writes.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_source = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        !name.starts_with('.') && name != "target" && name != "cartwright.lock"
    };
    let read = |path: PathBuf| {
        if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    };
    paths.filter(is_source).flat_map(read).collect()
}

/// With an XML map, and a JSON one that has Windows' line endings.
fn two_maps() -> Game {
    let as_json = json!({
        "type": "map", "orientation": "orthogonal", "width": 10, "height": 8, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{
            "firstgid": 1, "name": "ground", "tilewidth": 16, "tileheight": 16, "image": "ground.png",
            "imagewidth": 32, "imageheight": 16, "tiles": [{ "id": 1, "type": "solid" }],
        }],
        "layers": [{
            "type": "tilelayer", "name": "Ground", "width": 10, "height": 8, "data": tiles(), "visible": true, "opacity": 1,
        }],
    });
    let manifest =
        MANIFEST.replace("[game]", "areas.attic.map = 'attic.tmj'  # up\n[game]\nkeep = ['attic']");
    Game::open(&[
        ("cartwright.toml", &manifest),
        ("attic.tmj", &format!("{as_json:#}").replace('\n', "\r\n")),
    ])
}

fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.usize(..items.len())]
}

/// Makes one edit to an area or a sprite, and checks what is read afterwards.
fn edit_area(game: &Game, rng: &mut Rng, serial: usize) {
    let name = pick(rng, game.view(json!("contents"))["areas"].as_array().unwrap()).clone();
    let area = game.view(json!({ "area": name }));
    let change = |what: &str, mut details: Value| {
        details["area"] = name.clone();
        let answer =
            game.client.try_ask(&json!({ "do": "edit", "seen": area["seen"], "edit": { what: details } }));
        answer.unwrap_or_else(|refusal| panic!("{what} {details}: {refusal}"));
        game.view(json!({ "area": name }))
    };
    let (layers, objects) =
        (area["drawing"]["layers"].as_array().unwrap(), area["objects"].as_array().unwrap());
    let width = area["drawing"]["size"][0].as_u64().unwrap() as usize;
    let (x, y, text) = (rng.usize(..10), rng.usize(..8), *pick(rng, &AWKWARD_TEXTS));
    let layer = rng.usize(..layers.len());
    let object = (!objects.is_empty()).then(|| rng.usize(..objects.len()));
    let key = object.map(|index| &objects[index]["key"]);
    let names = |area: &Value| {
        Vec::from_iter(
            area["drawing"]["layers"].as_array().unwrap().iter().map(|layer| layer["name"].clone()),
        )
    };
    let choices = [
        "tiles",
        "tiles",
        "collision",
        "collision",
        "add layer",
        "show layer",
        "move layer",
        "remove layer",
        "resize",
        "tileset",
        "add object",
        "add object",
        "move object",
        "set object",
        "set object",
        "remove object",
        "link",
        "area",
    ];
    match (*pick(rng, &choices), object) {
        ("tiles", _) if layers[layer]["kind"] == "tiles" => {
            let gid = rng.u32(..3) | rng.u32(..4) << 30;
            let gid = if gid << 2 == 0 { 0 } else { gid };
            let mut expected = area["drawing"].clone();
            expected["layers"][layer]["tiles"][y * width + x] = gid.into();
            assert_eq!(
                change("tiles", json!({ "layer": layer, "tiles": [[x, y, gid]] }))["drawing"],
                expected
            );
        }
        ("collision", _) => {
            let kind =
                *pick(rng, &[Some("solid"), Some("water|soft"), Some("solid_top"), Some("empty"), None]);
            let squares =
                (0..rng.usize(1..=4)).map(|quarter| json!([x / 4 * 2 + quarter % 2, quarter / 2, kind]));
            let painted =
                change("collision", json!({ "squares": squares.collect::<Vec<_>>() }))["collision"].take();
            let found = &painted["names"][painted["squares"][x / 4 * 2].as_u64().unwrap() as usize];
            assert!(kind.is_none_or(|kind| found == kind), "{kind:?} became {found}");
        }
        ("add layer", _) => assert!(
            names(&change("layer", json!({ "change": { "add": { "name": text } } }))).contains(&text.into())
        ),
        ("show layer", _) => {
            let on = rng.bool();
            let after = change("layer", json!({ "change": { "show": { "layer": layer, "on": on } } }));
            assert_eq!(after["drawing"]["layers"][layer]["isVisible"], on);
        }
        ("move layer", _) if layer > 0 => {
            let mut expected = names(&area);
            expected.swap(layer, layer - 1);
            assert_eq!(
                names(&change("layer", json!({ "change": { "move": { "layer": layer, "up": false } } }))),
                expected
            );
        }
        ("remove layer", _) if layers.len() > 3 => {
            let mut expected = names(&area);
            expected.remove(layer);
            assert_eq!(
                names(&change("layer", json!({ "change": { "remove": { "layer": layer } } }))),
                expected
            );
        }
        ("resize", _) => {
            let size = json!([10 + x, 8 + y]);
            let after = change("resize_area", json!({ "size": size }))["drawing"].take();
            let corner =
                |drawing: &Value, width: usize| drawing["layers"][layer]["tiles"][7 * width + 9].clone();
            assert_eq!((&after["size"], corner(&after, 10 + x)), (&size, corner(&area["drawing"], width)));
        }
        ("tileset", _) => {
            let after = change(
                "add_tileset",
                json!({ "image": upload(&format!("set {serial}.png"), &grey_png(32, 16)) }),
            );
            assert_eq!(
                after["drawing"]["tilesets"].as_array().unwrap().last().unwrap()["name"],
                format!("set_{serial}")
            );
        }
        ("move object", Some(index)) => {
            let by =
                [("x", x), ("y", y)].map(|(axis, to)| to as f64 - objects[index][axis].as_f64().unwrap());
            let moved = change("move_object", json!({ "object": key, "by": by }))["objects"][index].take();
            assert_eq!([&moved["x"], &moved["y"]], [x as f64, y as f64]);
        }
        ("set object", Some(index)) => {
            let property = *pick(rng, &["script", "flag"]);
            let after = change("set_object", json!({ "object": key, "values": { property: text } }));
            assert_eq!(after["objects"][index]["properties"][property].as_str().unwrap_or_default(), text);
        }
        ("remove object", Some(_)) => {
            assert_eq!(
                change("remove_object", json!({ "object": key }))["objects"].as_array().unwrap().len(),
                objects.len() - 1
            );
        }
        ("link", Some(_)) => {
            let after = change("link_door", json!({ "object": key, "toArea": name, "cell": [x, y] }));
            let door =
                after["objects"].as_array().unwrap().iter().find(|other| Some(&other["key"]) == key).unwrap();
            assert!(door["properties"]["to"].as_str().unwrap().starts_with(name.as_str().unwrap()));
        }
        ("area", _) if rng.bool() => {
            let image = json!({ "project": "ground.png" });
            let area =
                json!({ "name": format!("room{serial}"), "view": "top", "image": image, "size": [10, 8] });
            game.try_change(json!("contents"), json!({ "add_area": area })).unwrap();
        }
        _ => {
            let after =
                change("add_object", json!({ "cell": [x, y], "values": { "kind": "post", "name": text } }));
            assert_eq!(after["objects"].as_array().unwrap().len(), objects.len() + 1);
        }
    }
}

fn edit_table(game: &Game, rng: &mut Rng, serial: usize) {
    let project = game.project();
    let tables = project["game"].get("tables").unwrap_or(&project["tables"]).as_array().unwrap();
    let table = tables.iter().find(|table| table["name"] == "kinds").unwrap();
    let (rows, text) = (table["rowNumbers"].as_array().unwrap(), *pick(rng, &AWKWARD_TEXTS));
    let row = pick(rng, rows);
    let edits = [
        json!({ "add": { "values": { "name": format!("kind{serial}"), "event": text } } }),
        json!({ "copy": { "row": row } }),
        json!({ if rows.len() > 1 { "remove" } else { "copy" }: { "row": row } }),
        json!({ "fill_column": { "field": pick(rng, &["damage", "speed"]), "text": "1" } }),
        json!({ "paste": { "row": row, "fields": ["name", "script"], "block": [[format!("a{serial}"), text], [format!("b{serial}")]] } }),
    ];
    game.client.ask(json!({ "do": "edit_rows", "table": "kinds", "edition": table["file"]["edition"], "edit": pick(rng, &edits) }));
}

fn edit_sprite_or_text(game: &Game, rng: &mut Rng, serial: usize) {
    let steps = vec![json!({ "frame": 0, "mirrored": rng.bool(), "ticks": rng.u8(1..) }); rng.usize(..3)];
    let settings = [
        json!({ "origin": [rng.u8(..8), 8] }),
        json!({ "hitbox": [2 * rng.u8(1..8), 8] }),
        json!({ "box": { "name": "feet", "edges": vec![[0, 0, 2, 2]; rng.usize(..2)] } }),
        json!({ "animation": { "name": pick(rng, &["idle", "walk_up"]), "steps": steps, "once": rng.bool() } }),
    ];
    let edits = [
        json!({ "set_sprite": { "sprite": "hero", "setting": pick(rng, &settings) } }),
        json!({ "set_sprite": { "sprite": "hero", "setting": pick(rng, &settings) } }),
        json!({ "add_sprite": { "name": format!("sprite{serial}"), "image": upload("shared.png", &grey_png(8, 8)) } }),
        json!({ "add_text": { "kind": pick(rng, &["script", "scenario"]), "name": format!("text{serial}") } }),
        json!({ "set_text": { "path": "game.script", "text": format!("flag flag{serial}\n") } }),
    ];
    game.try_change(json!("contents"), pick(rng, &edits).clone()).unwrap();
    assert_eq!(game.view(json!({ "sprite": "hero" }))["problem"], Value::Null);
}

fn edit_and_undo(seed: u64, count: usize) {
    let (game, mut rng) = (two_maps(), Rng::with_seed(seed));
    let mut history = vec![files(game.folder.path())];
    for serial in 0..count {
        pick(&mut rng, &[edit_area, edit_area, edit_area, edit_area, edit_table, edit_sprite_or_text])(
            &game, &mut rng, serial,
        );
        history.push(files(game.folder.path()));
    }
    history.dedup();
    assert!(history.len() > count * 3 / 4, "most edits change something");
    for (command, states) in
        [("undo", Vec::from_iter(history.iter().rev())), ("redo", Vec::from_iter(&history))]
    {
        for (step, expected) in states.into_iter().enumerate().skip(1) {
            game.client.ask(json!({ "do": command }));
            assert!(files(game.folder.path()) == *expected, "seed {seed}, {command} {step}");
        }
    }
}

#[test]
fn undoing_random_edits_gives_back_every_file() {
    edit_and_undo(1, 50);
}

#[test]
#[ignore = "long"]
fn undoing_long_runs_of_random_edits_gives_back_every_file() {
    (2..6).for_each(|seed| edit_and_undo(seed, 480));
}

#[test]
fn what_tiled_saves_of_an_edited_map_builds_to_the_same_rom() {
    let settings = tempfile::tempdir().unwrap();
    let tiled = || {
        let mut command = Command::new("tiled");
        command.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", settings.path());
        command
    };
    if tiled().arg("--version").output().is_err() {
        return say_skipped("the test of edited maps in Tiled needs `tiled`");
    }
    let game = two_maps();
    for name in ["yard", "attic"] {
        let change = |what: &str, mut details: Value| {
            details["area"] = name.into();
            game.try_change(json!({ "area": name }), json!({ what: details })).unwrap();
        };
        change("add_tileset", json!({ "image": upload("more.png", &grey_png(32, 16)) }));
        change("resize_area", json!({ "size": [20, 8] }));
        for layer in
            [json!({ "add": { "name": "<top> & \"more\"" } }), json!({ "add": { "name": "hidden" } })]
        {
            change("layer", json!({ "change": layer }));
        }
        change("tiles", json!({ "layer": 1, "tiles": [[3, 3, 3], [12, 4, 0x8000_0004u32]] }));
        change("tiles", json!({ "layer": 2, "tiles": [[5, 5, 2]] }));
        change("layer", json!({ "change": { "show": { "layer": 2, "on": false } } }));
        change("layer", json!({ "change": { "move": { "layer": 2, "up": false } } }));
        change(
            "collision",
            json!({ "squares": [[8, 8, "water"], [9, 8, "water"], [8, 9, "water"], [9, 9, "water"], [20, 2, "solid_top"]] }),
        );
        let values = json!({ "kind": "door", "script": "if coins < 2 { coins += 1 }\nwait 2 # \"&\"", "once": "true" });
        change("add_object", json!({ "cell": [7, 2], "values": values }));
        let objects = game.view(json!({ "area": name }))["objects"].take();
        let door = objects.as_array().unwrap().iter().find(|object| object["kind"] == "door").unwrap();
        change("link_door", json!({ "object": door["key"], "toArea": name, "cell": [15, 3] }));
    }
    let Game { server, folder, .. } = game;
    drop(server);
    let rom = || Session::new().build(&DiskFiles::new(folder.path())).unwrap().rom;
    let before = rom();
    for (name, format) in [("yard.tmx", "tmx"), ("attic.tmj", "json")] {
        let (path, saved) = (folder.path().join(name), folder.path().join(format!("saved-{name}")));
        let output = tiled().args(["--export-map", format]).args([&path, &saved]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_ne!(fs::read(&saved).unwrap(), fs::read(&path).unwrap(), "Tiled has its own layout");
        fs::rename(saved, path).unwrap();
    }
    assert!(rom() == before);
}
