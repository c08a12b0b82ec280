use crate::*;

/// Builds the room with a black hero and a black post, and gives the screen after an input.
fn screen(folder: &Folder, area: &str, objects: &str, input: &str) -> Picture {
    folder.write("block.png", Picture::from_fn(16, 16, |_, _| Rgba::BLACK).to_png());
    folder.write("kinds.csv", "name,sprite\nhero,block\npost,block\n");
    folder.write(
        "cartwright.toml",
        format!(
            r#"version = 1
            cartridge = {{ title = "ROOM" }}
            game = {{ start = "room.start", kinds = "kinds.csv", objects = "{objects}" }}
            sprites.block = {{ image = "block.png" }}
            areas.room = {{ {area} }}"#
        ),
    );
    folder.write("steps.input", format!("90\n{input}\n"));
    folder.run(0, "build");
    folder.run(0, "run target/rom/game.gb --input steps.input --screenshot screen.png");
    folder.picture("screen.png")
}

/// The room, with a block in each of these cells.
#[track_caller]
fn assert_shows(screen: &Picture, blocks: &[(u32, u32)], format: &str) {
    let expected = room();
    for (x, y) in (0..128).flat_map(|y| (0..160).map(move |x| (x, y))) {
        let expected = if blocks.contains(&(x / 16, y / 16)) { Rgba::BLACK } else { expected.get(x, y) };
        assert_eq!(screen.get(x, y).to_rgb555(), expected.to_rgb555(), "{format}, pixel ({x}, {y})");
    }
}

#[test]
fn every_kind_of_map_is_drawn_and_its_wall_stops_the_hero() {
    let folder = Folder::with_rooms();
    folder.write("objects.csv", "area,x,y,kind,name\nroom,4,5,place,start\n");
    for area in [
        r#"map = "room.tmx""#,
        r#"map = "room.tmj""#,
        r#"map = "room.memap""#,
        r#"map = "room.png", collision = "walls.png""#,
    ] {
        assert_shows(&screen(&folder, area, "objects.csv", "70 right\n5"), &[(7, 5)], area);
    }
}

#[test]
fn every_kind_of_sheet_places_its_object() {
    let folder = Folder::with_rooms();
    let start = r#"<objectgroup><object name="start" type="place" x="16" y="16" width="16" height="16"/></objectgroup></map>"#;
    folder.write("room.tmx", String::from_utf8(folder.read("room.tmx")).unwrap().replace("</map>", start));
    for (name, bytes) in SHEETS {
        folder.write(name, bytes);
        assert_shows(&screen(&folder, r#"map = "room.tmx""#, name, "1"), &[(1, 1), (6, 3)], name);
    }
}
