//! What the editor's requests write, and what they refuse.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_emu::Buttons;
use cartwright_gfx::{Picture, Rgba};
use serde_json::{Value, json};

use crate::game::{Game, MANIFEST, csv, map, tiles};

pub fn upload(name: &str, bytes: &[u8]) -> Value {
    json!({ "upload": { "name": name, "png": BASE64_STANDARD.encode(bytes) } })
}

pub fn grey_png(width: u32, height: u32) -> Vec<u8> {
    Picture::from_fn(width, height, |x, y| Rgba::grey(if (x / 4 + y / 4) % 2 == 0 { 85 } else { 170 }))
        .to_png()
}

fn set_sprite(game: &Game, setting: Value) -> Result<Vec<u8>, String> {
    game.try_change(
        json!({ "sprite": "hero" }),
        json!({ "set_sprite": { "sprite": "hero", "setting": setting } }),
    )
}

#[test]
fn edits_keep_the_layout_of_their_files_while_the_build_fails() {
    let sprite = "\n# Our hero\n[sprites.Hero]  # tall\nimage   = 'hero.png'\norigin = [4,8]   # the belt\n\
        animations = { idle = '8, 0' }\nonce = ['idle']\n\n# The end\n";
    let manifest =
        (MANIFEST.replace("sprites.hero.image = \"hero.png\"\n", "") + sprite).replace('\n', "\r\n");
    let script = "flag one\r\nflag two\nnonsense {\r\n";
    let game = Game::open(&[("cartwright.toml", &manifest), ("game.script", script)]);
    let project = game.project();
    assert_eq!((&project["game"], &project["marks"][0]["line"]), (&Value::Null, &json!(3)));

    let step = |ticks, mirrored| json!({ "frame": 0, "mirrored": mirrored, "ticks": ticks });
    let steps = [step(20, false), step(5, true), step(5, false)];
    set_sprite(&game, json!({ "origin": [3, 9] })).unwrap();
    set_sprite(&game, json!({ "animation": { "name": "Walk Side", "steps": steps, "once": true } })).unwrap();
    set_sprite(&game, json!({ "box": { "name": "feet", "edges": [[-2, 4, 2, 7]] } })).unwrap();
    let on_yard = |edit| game.try_change(json!({ "area": "yard" }), edit).unwrap();
    on_yard(json!({ "set_area": { "area": "yard", "setting": { "camera": "scroll" } } }));
    on_yard(json!({ "add_text": { "kind": "script", "name": "More" } }));
    let expected = manifest
        .replace("[4,8]", "[3, 9]")
        .replace("'8, 0' }", "'8, 0', walk_side = \"5, 0:20, 0m, 0\" }")
        .replace("['idle']", "['idle', \"walk_side\"]\r\nboxes = { feet = [-2, 4, 2, 7] }")
        .replace("\"side\" }", "\"side\", camera = \"scroll\" }")
        .replace("\"game.script\"]", "\"game.script\", \"more.script\"]");
    assert_eq!(game.read("cartwright.toml"), expected);

    let values = json!({ "kind": "post", "script": "say \"<a & b>\"\nwait 1" });
    on_yard(json!({ "add_object": { "area": "yard", "cell": [4, 2], "values": values } }));
    on_yard(json!({ "remove_object": { "area": "yard", "object": { "map": 1 } } }));
    let added = "  <object id=\"3\" type=\"post\" x=\"64\" y=\"32\" width=\"16\" height=\"16\">\n   <properties>\n    \
        <property name=\"script\" value=\"say &quot;&lt;a &amp; b&gt;&quot;&#10;wait 1\"/>\n   </properties>\n  </object>\n";
    let removed = "  <object id=\"2\" type=\"post\" x=\"130.5\" y=\"32\" width=\"16\" height=\"16\"/>\n";
    assert_eq!(
        game.read("yard.tmx"),
        map(&csv(&tiles())).replace(removed, added).replace("id=\"3\">", "id=\"4\">")
    );

    let text = json!({ "set_text": { "path": "game.script", "text": "flag one\nflag two\nflag three\n" } });
    game.try_change(json!({ "text": "game.script" }), text).unwrap();
    assert_eq!(game.read("game.script"), "flag one\r\nflag two\nflag three\r\n");

    // One wrong table of the manifest hides no other, and its text can be mended when nothing else can be read.
    game.save("cartwright.toml", &format!("{MANIFEST}[areas.wrong]\nmop = 1\n"));
    assert_eq!(game.view(json!("contents"))["areas"], json!(["yard"]));
    game.save("cartwright.toml", "[game");
    let mended = json!({ "set_text": { "path": "cartwright.toml", "text": MANIFEST } });
    game.try_change(json!({ "text": "cartwright.toml" }), mended).unwrap();
    assert_eq!(game.read("cartwright.toml"), MANIFEST);
}

#[test]
fn scattered_keys_and_their_comments_stay_where_they_are() {
    let scattered = "areas.yard.map = 'yard.tmx'\nsprites.hero.image = 'hero.png'\nareas.yard.view = 'side'\n\
        [sprites.hero.animations]\n# Standing\nidle_up = '8, 0'\nidle_down = '8, 0'\n";
    let game = Game::open(&[("cartwright.toml", scattered)]);
    set_sprite(&game, json!({ "origin": [1, 2] })).unwrap();
    set_sprite(&game, json!({ "animation": { "name": "idle_up", "steps": [], "once": false } })).unwrap();
    let view = json!({ "set_area": { "area": "yard", "setting": { "view": "top" } } });
    game.try_change(json!("contents"), view).unwrap();
    let expected =
        scattered.replace("png'\n", "png'\nsprites.hero.origin = [1, 2]\n").replace("idle_up = '8, 0'\n", "");
    assert_eq!(game.read("cartwright.toml"), expected.replace("'side'", "\"top\""));
}

#[test]
fn a_wrong_or_late_edit_changes_no_file() {
    let game = Game::open(&[("secret.txt", "kept")]);
    let before = crate::random_edits::files(game.folder.path());
    let sprite = |image| json!({ "add_sprite": { "name": "new", "image": image } });
    let area = |name, size| json!({ "add_area": { "name": name, "view": "top", "image": upload("a.png", &grey_png(16, 16)), "size": size } });
    let post = json!({ "kind": "post", "name": "a\u{1}" });
    for (edit, reason) in [
        (sprite(upload("a.png", b"GIF89a, and then some more bytes")), "not a PNG"),
        (sprite(upload("a.png", &grey_png(16, 16)[..40])), "a.png"),
        (sprite(upload("a.png", &grey_png(4097, 1))), "4096 pixels a side"),
        (sprite(upload("a.png", &[grey_png(8, 8), vec![0; 700 << 10]].concat())), "700 KiB"),
        (sprite(upload("hero.png", &grey_png(8, 8))), "exists already"),
        (sprite(json!({ "project": "../hero.png" })), "not one of the project's images"),
        (json!({ "set_text": { "path": "secret.txt", "text": "" } }), "not one of the project's texts"),
        (area("YARD", [10, 8]), "is taken"),
        (area("../up", [10, 8]), "cannot be a name"),
        (area("vast", [250, 128]), "up to 4096 in all"),
        (
            json!({ "add_tileset": { "area": "yard", "image": upload("b.png", &grey_png(20, 16)) } }),
            "whole tiles",
        ),
        (json!({ "tiles": { "area": "yard", "layer": 0, "tiles": [[10, 0, 1]] } }), "outside this layer"),
        (json!({ "tiles": { "area": "yard", "layer": 1, "tiles": [] } }), "holds no tiles"),
        (json!({ "collision": { "area": "yard", "squares": [[0, 0, "wter"]] } }), "`water`"),
        (json!({ "add_object": { "area": "yard", "cell": [1, 1], "values": post } }), "the character"),
        (
            json!({ "move_object": { "area": "yard", "object": { "row": 0 }, "by": [1, 1] } }),
            "no such object",
        ),
    ] {
        let refusal = game.try_change(json!({ "area": "yard" }), edit).unwrap_err();
        assert!(refusal.contains(reason), "{reason}: {refusal}");
    }
    assert!(crate::random_edits::files(game.folder.path()) == before);

    game.try_change(json!("contents"), sprite(upload("../../Out Side.PNG", &grey_png(8, 8)))).unwrap();
    assert!(game.read("cartwright.toml").contains("image = \"out_side.png\""));

    // The new map and its tileset are not written, since the manifest cannot be.
    let seen = game.view(json!("contents"))["seen"].take();
    game.save("cartwright.toml", &format!("{MANIFEST}# newer\n"));
    let refusal = game.client.try_ask(&json!({ "do": "edit", "seen": seen, "edit": area("late", [10, 8]) }));
    assert!(refusal.unwrap_err().contains("changed on disk"));
    assert!(["late.tmx", "a.png", "a.tsx"].iter().all(|name| !game.folder.path().join(name).exists()));
}

#[test]
fn a_painted_area_takes_collision_and_objects() {
    let game = Game::start(&[("cartwright.toml", &MANIFEST.replace("objects = \"objects.csv\"\n", ""))]);
    fs::remove_file(game.folder.path().join("objects.csv")).unwrap();
    let image = upload("Cave.png", &grey_png(160, 128));
    game.try_change(
        json!("contents"),
        json!({ "add_area": { "name": "cave", "view": "side", "image": image } }),
    )
    .unwrap();
    let floor: Vec<_> = (0..20).map(|x| json!([x, 9, if x == 19 { "water" } else { "solid" }])).collect();
    for edit in [
        json!({ "collision": { "area": "cave", "squares": floor } }),
        json!({ "collision": { "area": "cave", "squares": [[0, 9, null]] } }),
        json!({ "add_object": { "area": "cave", "cell": [2, 1], "values": { "kind": "place", "name": "top" } } }),
    ] {
        game.try_change(json!({ "area": "cave" }), edit).unwrap();
    }
    assert_eq!(game.read("objects.csv"), "area,x,y,kind,name\ncave,2,1,place,top\n");
    let collision = game.view(json!({ "area": "cave" }))["collision"].take();
    let kind = |x: usize| &collision["names"][collision["squares"][9 * 20 + x].as_u64().unwrap() as usize];
    assert_eq!([kind(0), kind(1), kind(19)], ["empty", "solid", "water"]);

    let start = json!({ "set_area": { "area": "cave", "setting": { "start": "top" } } });
    game.try_change(json!("contents"), start).unwrap();
    crate::game::wait_until("the area", || game.project()["game"]["areas"][0]["name"] == "cave");
    game.client.ask(json!({ "do": "restart" }));
    game.play(90, Buttons::NONE);
    assert_eq!(game.peek("wHeroY:2") / 16, 9 * 8 - 8, "the hero stands on the painted floor");
}

#[test]
fn the_hero_stands_on_a_painted_slope() {
    let game = Game::start(&[]);
    let paint = |cell: u32, kind: &str| {
        [(0, 12), (1, 12), (0, 13), (1, 13)].map(|(x, y)| json!([2 * cell + x, y, kind]))
    };
    let edit = json!({ "collision": { "area": "yard", "squares": ([paint(3, "slope_up"), paint(4, "solid|ice")].concat()) } });
    let built = game.after(|| drop(game.try_change(json!({ "area": "yard" }), edit).unwrap()));
    assert_eq!(built["errors"], Value::Null);
    let collision = game.view(json!({ "area": "yard" }))["collision"].take();
    let kind = |x: usize| &collision["names"][collision["squares"][12 * 20 + x].as_u64().unwrap() as usize];
    assert_eq!([kind(6), kind(8)], ["slope_up", "solid|ice"]);

    game.client.ask(json!({ "do": "enter", "area": "yard", "cell": [3, 4] }));
    game.play(90, Buttons::NONE);
    let feet = game.peek("wHeroY:2") / 16 + 8;
    assert!((6 * 16 + 1..7 * 16).contains(&feet), "his feet are at {feet}");
}

#[test]
fn the_start_and_the_doors_follow_a_renamed_place() {
    let door = "type=\"post\" x=\"130.5\" y=\"32\" width=\"16\" height=\"16\"";
    let leading_to = |place: &str| {
        let to =
            format!("{door}><properties><property name=\"to\" value=\"{place}\"/></properties></object>");
        map(&csv(&tiles())).replace(&format!("{door}/>"), &to)
    };
    let manifest = MANIFEST.replace("[game]", "areas.shed.map = 'shed.tmx'\n[game]");
    let game = Game::open(&[("cartwright.toml", &manifest), ("shed.tmx", &leading_to("Yard.Start"))]);
    let rename = json!({ "area": "yard", "object": { "map": 0 }, "values": { "name": "Gate" } });
    game.try_change(json!({ "area": "yard" }), json!({ "set_object": rename })).unwrap();
    assert_eq!(game.read("shed.tmx"), leading_to("yard.gate"));
    assert_eq!(game.read("cartwright.toml"), manifest.replace("yard.start", "yard.gate"));
}

#[test]
fn an_aseprite_file_keeps_what_it_defines() {
    let game = Game::open(&[]);
    fs::write(game.folder.path().join("hero.ase"), aseprite_with_tag("idle")).unwrap();
    game.save("cartwright.toml", &MANIFEST.replace("hero.png", "hero.ase"));
    let animation = |name| json!({ "animation": { "name": name, "steps": [{ "frame": 0, "mirrored": true, "ticks": 3 }], "once": false } });
    for setting in [json!({ "frame": [4, 4] }), animation("Idle")] {
        assert!(set_sprite(&game, setting).unwrap_err().contains("`hero.ase` defines this"));
    }
    set_sprite(&game, animation("walk")).unwrap();
    let sprite = game.view(json!({ "sprite": "hero" }));
    assert_eq!(
        (&sprite["owned"]["animations"], &sprite["animations"][0]["name"]),
        (&json!(["idle"]), &json!("walk"))
    );
}

/// One black frame of 8x8 pixels.
fn aseprite_with_tag(tag: &str) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let name = [words(&[tag.len() as u16]), tag.into()].concat();
    let layer = [words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0]), name.clone()].concat();
    let cel = [
        words(&[0x2005, 0, 0, 0]),
        vec![255],
        words(&[0, 0]),
        vec![0; 5],
        words(&[8, 8]),
        [0, 0, 0, 255].repeat(64),
    ];
    let tags = [words(&[0x2018, 1]), vec![0; 8 + 17], name].concat();
    let frame = [words(&[0xF1FA, 3, 100, 0, 3, 0]), sized(layer), sized(cel.concat()), sized(tags)].concat();
    let mut header = words(&[0xA5E0, 1, 8, 8, 32, 1]);
    header.resize(124, 0);
    sized([header, sized(frame)].concat())
}
