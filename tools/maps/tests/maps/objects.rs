use cartwright_records::{Draft, Endian, Layout, Names, Table};

use crate::*;

fn with_objects(objects: &str) -> String {
    let tile = r#"<tile id="1" type="bat"><properties><property name="hp" value="1"/><property name="loot" value="2"/></properties></tile>"#;
    tmx(tile, &format!("<objectgroup>{objects}</objectgroup>"))
}

fn records(map: &Map, fields: &str) -> Result<Table, Diagnostics> {
    let mut draft = Draft::new(&fields.parse()?);
    map.objects.iter().for_each(|object| object.add_to(&mut draft));
    draft.resolve(&Names::new())
}

#[test]
fn every_object_is_placed_by_its_top_left_corner() {
    for (object, expected) in [
        (r#"<object x="3.4" y="5.5" width="10" height="20"/>"#, (3, 6, 10, 20)),
        (r#"<object x="3" y="5"><point/></object>"#, (3, 5, 0, 0)),
        (r#"<object gid="2" x="16" y="48"/>"#, (16, 32, 16, 16)),
        (r#"<object gid="2147483650" x="16" y="48" width="32" height="8"/>"#, (16, 40, 32, 8)),
        (r#"<object gid="2" x="16" y="48" width="32" height="8" rotation="90"/>"#, (16, 48, 8, 32)),
        (r#"<object x="10" y="10"><polyline points="0,0 -4,6"/></object>"#, (6, 10, 4, 6)),
    ] {
        let found = &read(with_objects(object)).objects[0];
        assert_eq!((found.x, found.y, found.width, found.height), expected, "{object}");
    }
    let centred = with_objects(r#"<object gid="2" x="16" y="48"/>"#)
        .replace("<tileset ", "<tileset objectalignment='center' ");
    assert_eq!(
        read(centred).objects.iter().map(|object| (object.x, object.y)).collect::<Vec<_>>(),
        [(8, 40)]
    );
}

#[test]
fn an_object_overrides_its_template_which_overrides_its_tile() {
    let set = r#"<tileset tilewidth="16" tileheight="16"><tile id="1" type="rat"><properties>
        <property name="hp" value="1"/><property name="loot" value="2"/><property name="speed" value="3"/></properties></tile></tileset>"#;
    let xml = format!(
        r#"<template><tileset firstgid="5" source="../set.tsx"/><object gid="6">{}</object></template>"#,
        property("hp", "7")
    );
    let json = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "../set.tsx"},
        "object": {"gid": 6, "type": "", "properties": [{"name": "hp", "type": "int", "value": 7}]}}"#;
    let objects = format!(
        r#"<object template="t/rat" x="1" y="16"/><object template="t/rat" x="2" y="20">{}</object><object template="t/rat" gid="2" x="3" y="16"/>"#,
        property("HP", "9")
    );
    for template in [&xml, json] {
        let map = try_read(
            files().with("set.tsx", set).with("t/rat", template),
            with_objects(&objects),
            &Default::default(),
        );
        let table = records(&map.unwrap(), "class:enum(bat|rat), x:u8, y:u8, hp:u8, speed:u8=0").unwrap();
        assert_eq!(table.bytes(Endian::Little, Layout::Rows), [1, 1, 0, 7, 3, 1, 2, 4, 9, 3, 0, 3, 0, 7, 0]);
    }
}

#[test]
fn properties_of_every_type_are_the_same_in_xml_and_json() {
    let xml = with_objects(
        r#"<object class="sign"><properties><property name="on" type="bool" value="true"/>
        <property name="speed" type="float" value="1.25"/><property name="say">two
lines</property><property name="stats" type="class"><properties><property name="hp" type="int" value="4"/></properties></property>
        <property name="tags" type="list"><item value="a"/><item value="c"/></property></properties></object>"#,
    );
    let json = r#"{"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [{"type": "group", "layers": [
        {"type": "objectgroup", "objects": [{"type": "sign", "properties": [{"name": "on", "value": true},
        {"name": "speed", "value": 1.25}, {"name": "say", "value": "two\nlines"}, {"name": "stats", "value": {"hp": 4}},
        {"name": "tags", "value": [{"type": "string", "value": "a"}, {"type": "string", "value": "c"}]}]}]}]}]}"#;
    for map in [read(xml), read(json)] {
        let table = records(
            &map,
            "type:enum(bat|sign), on:bool, speed:u4.4, stats_hp:u8, tags:flags(a|b|c), say:text",
        )
        .unwrap();
        assert_eq!(table.bytes(Endian::Little, Layout::Rows), [1, 1, 0x14, 4, 5]);
        assert_eq!(table.rows()[0]["say"].text, "two\nlines");
    }
}

#[test]
fn a_bad_value_names_its_object() {
    let map = read(with_objects(&format!(
        r#"<object id="12" name="Gus" type="batt" x="300">{}</object>"#,
        property("helth", "1")
    )));
    let problems = records(&map, "class:enum(bat), x:u8, health:u8=1, weight:u8=0").unwrap_err();
    assert_says(
        &problems,
        &["map, object 12 \"Gus\"", "did you mean `bat`", "`300` does not fit", "did you mean `health`"],
    );
    assert_eq!(problems.len(), 3);
}

#[test]
fn an_object_keeps_its_own_class_and_shape_and_takes_a_size_that_it_lacks() {
    let read = |template: &str, object: &str| {
        let files = files().with("t", format!("<template>{template}</template>"));
        try_read(files, with_objects(object), &Default::default()).unwrap().objects.remove(0)
    };
    for (theirs, own) in [("class", "type"), ("type", "class"), ("class", "class")] {
        let object =
            read(&format!("<object {theirs}='bat'/>"), &format!("<object template='t' {own}='rat'/>"));
        assert_eq!(object.class, "rat");
    }
    let object = read(
        "<object class='bat' width='8' height='4'/>",
        "<object template='t' type='' width='0' height='0'/>",
    );
    assert_eq!((&*object.class, object.width, object.height), ("bat", 8, 4));
    let polygon = "<object><polygon points='0,0 9,0 9,9'/></object>";
    assert_eq!(
        read(polygon, "<object template='t'><polyline points='0,0 1,2'/></object>").points,
        [(0, 0), (1, 2)]
    );
}
