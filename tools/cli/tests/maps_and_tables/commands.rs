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
