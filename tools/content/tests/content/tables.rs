use cartwright_gfx::{Picture, Rgba};

use crate::project::{GREENS, Project, map};
use crate::rom::Object;
use crate::terrain::tiled;

#[test]
fn a_kind_has_its_cells_or_the_defaults() {
    let kinds = "Name;Speed;Traits;Blocked by;Elements;Trigger;Width;Health;Drop\nhero\nBig Bat;1,25;heavy|tile;water;ice;hit;6;9;hero\n";
    let project = Project::new()
        .file("all.csv", kinds)
        .replace("kinds.csv", "all.csv")
        .game("elements = ['fire', 'ice']");
    let rom = project.objects("home,2,2,big_bat").build();
    let fields = [
        "speed",
        "traits",
        "blocked_by",
        "elements",
        "trigger",
        "half_width",
        "half_height",
        "health",
        "drop",
    ];
    assert_eq!(
        fields.map(|field| rom.kind("big_bat", field)),
        [20, 0xA0, 2, 2, 4, 3, 8, 9, rom.constant("HERO_KIND") as u8]
    );
    assert_eq!(fields.map(|field| rom.kind("hero", field)), [0, 0, 1, 0xFF, 1, 8, 8, 0, 0]);
}

#[test]
fn an_accent_is_one_name_however_it_is_encoded() {
    let rom = Project::new().kinds("fe\u{301}e").objects("home,2,2,F\u{e9}e").build();
    assert_eq!(rom.area("home").objects[0].kind, rom.constant("KIND_ID_FUE9E"));
}

#[test]
fn movement_takes_defaults_and_checks_ranges() {
    let project =
        |rows: &str| Project::new().game("movement = 'm.csv'").file("m.csv", format!("name;value\n{rows}"));
    let rom = project("Jump speed;3,3\nhurt_ticks;90.0\ngravity;").build();
    let value = |name: &str| rom.asset("movement")[rom.constant(&format!("MOVEMENT_{name}"))];
    assert_eq!(["jump_speed", "hurt_ticks", "gravity", "walk_speed"].map(value), [53, 90, 3, 20]);
    project("").file("m.csv", "name,amount\ngravity,1").refuses(&["`value`"]);
    project("camera_speed;9\nwalk_sped;1\nhit_ticks;2,5").refuses(&[
        "cell B2",
        "1 to 8",
        "did you mean `walk_speed`",
        "cell B4",
    ]);
}

#[test]
fn a_remedy_does_not_ask_for_the_engines_fields_to_change() {
    Project::new()
        .file("all.csv", "name,health\nhero,300")
        .replace("kinds.csv", "all.csv")
        .refuses(&["change the value\n"]);
    Project::new().objects("home,2.25,1,door\nhome,,1,door").refuses(&["write 2 or 2.5\n", "fill it in\n"]);
    Project::new()
        .game("movement = 'm.csv'")
        .file("m.csv", "name,value\ncamera_speed,9")
        .refuses(&["change the value\n"]);
}

#[test]
fn objects_come_from_the_map_and_the_table_alike() {
    let objects = "<object id='4' class='place' name='well' x='40' y='24'><point/></object>
        <object id='5' class='door' x='64' y='32' width='16' height='16'>
          <properties><property name='to' value='home.well'/><property name='once' type='bool' value='true'/></properties></object>";
    let rom = tiled("", &[], objects)
        .script("flag met")
        .objects("home,9,7,door,,,,met\nhome,8,7,door,,,,unlisted")
        .build();
    let door = |cell, flag: u8, has_script| Object {
        cell,
        kind: rom.constant("KIND_ID_DOOR"),
        flag: Some(flag),
        has_script,
    };
    assert_eq!(
        rom.area("home").objects,
        [door((4, 2), 2, true), door((9, 7), 1, false), door((8, 7), 3, false)]
    );
    assert_eq!(
        ["PLACE_HOME_WELL_X", "PLACE_HOME_WELL_Y", "FLAG_UNLISTED"].map(|name| rom.constant(name)),
        [2, 1, 3]
    );
    assert!(String::from_utf8_lossy(&rom.0.generated["names.asm"]).contains("EXPORT FLAG_MET\n"));
}

#[test]
fn a_flag_that_is_nearly_a_declared_one_gets_a_warning() {
    let warnings = Project::new().script("flag opened").objects("home,2,2,door,,,,opend").build().0.warnings;
    assert!(warnings.to_string().contains("did you mean `opened`"));
}

#[test]
fn the_status_bar_names_counters_and_icons() {
    let interface =
        Picture::from_fn(8 * 24, 8, |x, y| if (x / 8) >> y & 1 == 1 { Rgba::BLACK } else { Rgba::WHITE });
    let project = |rows: &str| {
        let project = Project::new().game("status = 's.csv'\ninterface = 'i.png'").png("i.png", &interface);
        project
            .script("counter keys\ncounter coins")
            .file("s.csv", format!("style,x,y,value,icon,limit\n{rows}"))
    };
    let rom = project("meter,0,0,,1\nnumber,18,1,coins\nicon,5,0").build();
    assert_eq!(rom.asset("status"), [3, 2, 0, 0xD1, 0x66, 237, 1, 50, 0x21, 2, 226, 0, 5, 0x7F, 0, 236]);
    project("meter,0,0,,2\nnumber,1,0,coin").refuses(&["needs 5 icons", "did you mean `coins`"]);
    project("icon,0,0").replace("interface = 'i.png'", "").refuses(&["has a status bar"]);
}

#[test]
fn only_filters_in_use_are_kept() {
    let project = Project::new()
        .game("filters = 'f.csv'")
        .file("f.csv", "name,keep,grey,blue\nsepia,0,1\nnight,0.5,0.25,-3");
    let rom = project.replace("map = 'home.png'", "map = 'home.png'\nfilter = 'night'").build();
    assert_eq!(rom.asset("filters"), [8, 0, 0, 0, 0, 0, 0, 4, 2, 0, 0, 0xFD, 0, 0]);
    assert_eq!(rom.area("home").field("filter"), 1);
}

#[test]
fn own_tables_keep_what_they_refer_to() {
    let section = "[tables.waves]\nfile = 'w.csv'\nfields = 'level:u8, x:u16, kind:ref(kinds)'\nendian = 'big'\ngroup = 'level'";
    let rom = Project::new()
        .kinds("bat")
        .section(section)
        .file("w.csv", "level,x,kind\n1,400,bat\n0,2,hero")
        .build();
    assert_eq!(rom.asset("waves"), [0, 0, 2, 1, 1, 1, 0x90, 2]);
    assert_eq!((rom.asset("waves/index"), rom.constant("WAVES_KIND")), (&[0, 0, 0, 1, 0, 2][..], 3));
}

#[test]
fn images_and_data_become_assets() {
    let project = Project::new().png("logo.png", &map((1, 1), GREENS, |x, _| x)).file("n.bin", [7, 8]);
    let rom = project.section("[images.logo]\nimage = 'logo.png'\n[data]\nnoise = 'n.bin'").build();
    assert_eq!((rom.asset("logo/map"), rom.asset("noise")), (&[0, 1, 0, 1][..], &[7, 8][..]));
    assert_eq!(["LOGO_TILE_COUNT", "LOGO_HEIGHT", "NOISE_SIZE"].map(|name| rom.constant(name)), [2, 2, 2]);
}

#[test]
fn a_name_that_the_engine_has_is_refused() {
    Project::new()
        .file("n.bin", [7])
        .section("[data]\nkinds = 'n.bin'")
        .refuses(&["`ASSET_KINDS`", "kinds = 'n.bin'"]);
}
