//! Records for the project's own assembly.

use crate::aseprite::{hero, slice};
use crate::project::Project;
use crate::terrain::tiled;

fn table(fields: &str, rows: usize) -> Project {
    let rows: String = (0..rows).map(|row| format!("{},1,{row},70\n", row / 50)).collect();
    Project::new()
        .file("t.csv", rows)
        .section(&format!("[tables.t]\nfile = 't.csv'\nfields = '{fields}'\ngroup = 'level'"))
}

#[test]
fn a_long_table_is_split_between_records() {
    let rom = table("level:u8, id:u8, x:u16, y:u16", 500).build();
    let rows = rom.constant("T_ROWS_PER_BANK");
    assert_eq!((rows, rom.constant("NUM_T_PARTS")), (170, 3));
    let first = rom.0.assets.iter().position(|sourced| sourced.asset.name == "t").unwrap();
    for row in 0..500 {
        let record = &rom.0.assets[first + row / rows].asset.bytes[row % rows * 6..][..6];
        assert_eq!(record, [(row / 50) as u8, 1, row as u8, (row >> 8) as u8, 70, 0]);
    }
    assert_eq!(rom.asset("t/index")[18..], [194, 1, 244, 1]);
}

#[test]
fn a_table_that_banks_do_not_cut_stays_whole() {
    let rom = table("level:u8, id:u8, x:u16, y:u32", 500).build();
    assert_eq!((rom.asset("t").len(), rom.constant("T_ROWS_PER_BANK")), (4000, 500));
    assert_eq!(table("level:u8, id:u8, x:u16, y:u16", 170).build().constant("NUM_T_PARTS"), 1);
}

#[test]
fn a_table_takes_a_maps_objects() {
    let objects = "<object id='1' class='door' x='16' y='16'/><object id='2' class='Wind' x='40' y='24'/>
        <object id='3' class='wind' x='48' y='8'><properties><property name='force' value='7'/></properties></object>";
    let project = |class: &str| {
        let section =
            format!("[tables.winds]\nfile = 'home.tmx'\nfields = 'x:u8, y:u8, force:u8=1'\n{class}");
        tiled("", &[], objects).section(&section)
    };
    let rom = project("class = 'wind'").build();
    assert_eq!(rom.asset("winds"), [40, 24, 1, 48, 8, 7]);
    assert_eq!((rom.area("home").objects.len(), rom.0.warnings.len()), (1, 0));
    assert_eq!(project("").kinds("wind").build().asset("winds").len(), 9);
    assert!(project("class = 'wnid'").kinds("wind").build().0.warnings.to_string().contains("is empty"));
    project("class = 'wind'").replace("force:u8=1", "force:u2=1").refuses(&["object 3"]);
    project("class = 'wind'").replace("file = 'home.tmx'", "file = 'kinds.csv'").refuses(&["is a sheet"]);
}

#[test]
fn boxes_and_points_become_records_on_request() {
    let slices = [slice("body", &[0, 4, 4, 8, 12]), slice("Hit", &[1, 12, 2, 4, 6, 1, 1])];
    assert!(hero(&slices, "").build().sizes("hero/frames").is_empty());
    let keys = "slices = ['hit']\nboxes.feet = [-2, 4, 2, 6]\npoints.hand = [[1, 2], [3, -4]]";
    let rom = hero(&slices, keys).build();
    let records: [[i8; 12]; 2] =
        [[0, 0, 0, 0, -128, -128, -2, 4, 2, 6, 1, 2], [4, -8, 8, -2, 5, -7, -2, 4, 2, 6, 3, -4]];
    assert_eq!(rom.asset("hero/frames"), records.map(|record| record.map(|number| number as u8)).concat());
    let offset = |field| rom.constant(&format!("HERO_FRAMES_{field}"));
    assert_eq!(["HIT_BOX", "HIT_POINT", "FEET_BOX", "HAND_POINT"].map(offset), [0, 4, 6, 10]);
    assert_eq!(["SIZEOF_HERO_FRAMES", "NUM_HERO_FRAMES"].map(|name| rom.constant(name)), [12, 2]);
}

#[test]
fn boxes_and_points_are_checked() {
    hero(&[slice("hit", &[0, 0, 0, 4, 4])], "slices = ['hti']").refuses(&["did you mean `hit`"]);
    hero(&[], "points.hand = [[0, 0], [128, 0]]").refuses(&["127 pixels", "frame 1"]);
    hero(&[], "points.hand = [[0, 0]]").refuses(&["1 values for 2 frames"]);
}
