use crate::*;

#[test]
fn every_kind_of_sheet_gives_the_same_records() {
    let folder = Folder::new();
    for (name, bytes) in SHEETS {
        folder.write(name, bytes);
        folder.run(
            0,
            &format!("table {name} --fields x:u16,y:u8,kind:enum(hero|post) --endian big -o {name}.bin"),
        );
        assert_eq!(folder.read(&format!("{name}.bin")), [0, 6, 3, 1], "{name}");
    }
}

#[test]
fn a_table_may_be_grouped_and_refer_to_another() {
    let folder = Folder::new();
    folder.write("items.csv", "name,price\nkey,1\ngem,2\n");
    folder.write("drops.csv", "level,item\n1,gem\n0,key\n1,key\n");
    let outputs = "-o drops.bin --index index.bin --constants drop.inc";
    folder.run(0, &format!("table drops.csv --fields level:u8,item:ref(items) --names items.csv --group-by level --layout columns {outputs}"));
    assert_eq!(folder.read("drops.bin"), [0, 1, 1, 0, 1, 0]);
    assert_eq!(folder.read("index.bin"), [0, 0, 1, 0, 3, 0]);
    assert!(String::from_utf8(folder.read("drop.inc")).unwrap().contains("DEF DROP_ITEM EQU 3\n"));
}

#[test]
fn a_failure_leaves_the_last_output_and_the_sources() {
    let folder = Folder::with_rooms();
    folder.write("t.csv", "x\n256\n");
    folder.write("t.bin", "last");
    assert!(folder.run(1, "table t.csv --fields x:u8 -o t.bin").contains("t.csv, cell A2"));
    assert!(folder.run(2, "table t.csv --fields x:u99 -o t.bin").contains("99 bits"));
    assert_eq!(folder.read("t.bin"), b"last");
    assert!(folder.run(1, "table t.csv --fields x:u16 -o t.csv").contains("would replace"));
    assert!(folder.run(1, "map room.tmx --preview tiles.png").contains("would replace"));
}

#[test]
fn every_kind_of_map_gives_the_same_preview() {
    let folder = Folder::with_rooms();
    for map in ["room.tmx", "room.tmj", "room.memap", "room.png --collision-image walls.png"] {
        folder.run(0, &format!("map {map} --preview plain.png"));
        assert_eq!(folder.picture("plain.png"), room(), "{map}");
        folder.run(0, &format!("map {map} --preview marked.png --collision"));
        let marked = folder.picture("marked.png");
        assert!((0..160).all(|x| (marked.get(x, 9) != room().get(x, 9)) == is_wall(x / 16)), "{map}");
    }
}

#[test]
fn a_map_that_no_area_could_use_gets_a_warning() {
    let folder = Folder::with_rooms();
    assert_eq!(folder.run(0, "map room.tmx"), "");
    let counting = |x: u32, y: u32| Rgba::grey(255 * ((y / 8 * 20 + x / 8) >> (x % 8 + y % 2 * 8) & 1) as u8);
    let tmx = String::from_utf8(folder.read("room.tmx")).unwrap();
    let lava = "><properties><property name='collision' value='lava'/></properties></tile>";
    for (name, bytes, fault) in [
        ("small.png", Picture::new(32, 32).to_png(), "less than a screen"),
        ("large.png", Picture::new(4016, 128).to_png(), "at most 250 across"),
        ("busy.png", Picture::from_fn(160, 128, counting).to_png(), "320 different 8x8 tiles"),
        ("lava.tmx", tmx.replace(r#"type="solid"/>"#, lava).into_bytes(), "`lava` is not a kind"),
    ] {
        folder.write(name, bytes);
        let messages = folder.run(0, &format!("map {name}"));
        assert!(["warning", "no area", fault].iter().all(|part| messages.contains(part)), "{messages}");
    }
}

#[test]
fn a_painted_map_is_previewed_to_its_true_edge_with_a_palette_for_each_square() {
    let folder = Folder::with_rooms();
    let painted = Picture::from_fn(168, 136, |x, y| {
        Rgba::rgb(80 * (x % 4) as u8, 0, 248 * (x / 8 % 2 * (y / 8 % 2)) as u8)
    });
    folder.write("town.png", painted.to_png());
    assert_eq!(folder.run(0, "map town.png --colour --preview shown.png"), "");
    let shown = Picture::from_png(&cartwright_base::SourceFile::new("shown.png", folder.read("shown.png")));
    assert!(shown.unwrap() == painted);
}

#[test]
fn what_covers_sprites_is_hatched_in_a_preview() {
    let folder = Folder::with_rooms();
    folder.write("town.png", Picture::from_fn(160, 128, |_, _| Rgba::BLACK).to_png());
    let marks =
        Picture::from_fn(20, 16, |x, y| if (x, y) == (3, 1) { Rgba::rgb(0, 255, 0) } else { Rgba::WHITE });
    folder.write("marks.png", marks.to_png());
    let flags = "--collision-image marks.png --collision-colour #00ff00=covers_sprites --collision";
    assert_eq!(folder.run(0, &format!("map town.png {flags} --preview shown.png")), "");
    let shown =
        Picture::from_png(&cartwright_base::SourceFile::new("shown.png", folder.read("shown.png"))).unwrap();
    let hatched = shown.pixels().iter().filter(|&&pixel| pixel != Rgba::BLACK).count();
    assert_eq!((hatched, shown.get(24, 8)), (16, Rgba::rgb(0, 255, 255)));
}

#[test]
fn a_damaged_workbook_gets_an_error_and_nothing_else() {
    const LABEL: [u8; 4] = [0xFD, 0, 10, 0];
    const MERGED_CELLS: u8 = 0xE5;
    let folder = Folder::new();
    let mut bytes = include_bytes!("sheets/objects.xls").to_vec();
    let record = bytes.windows(4).position(|start| start == LABEL).unwrap();
    // A list of 200 merged cells, with room for one.
    (bytes[record], bytes[record + 4]) = (MERGED_CELLS, 200);
    folder.write("t.xls", bytes);
    let messages = folder.run(1, "table t.xls --fields x:u8 -o t.bin");
    assert!(messages.starts_with("error: cannot read this workbook"), "{messages}");
}
