use serde_json::{Value, json};

use crate::*;

fn class(name: &str, use_as: &[&str], members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": use_as, "members": members })
}

fn member(name: &str, value: impl Into<Value>) -> Value {
    json!({ "name": name, "value": value.into() })
}

fn of_class(name: &str, class: &str, value: Value) -> Value {
    json!({ "name": name, "type": "class", "propertyType": class, "value": value })
}

fn in_project(files: MemoryFiles, classes: &[Value], map: &str) -> Result<Map, Diagnostics> {
    let files = files.with("game.tiled-project", json!({ "propertyTypes": classes }).to_string());
    let files = files.with("._game.tiled-project", [0, 5, 22, 7]);
    let files = files.with("maps/map", map.replace("tiles.png", "../tiles.png"));
    Map::read(&files.read(Path::new("maps/map")).unwrap(), &files, &MapOptions::default())
}

fn properties(map: &Map) -> Vec<String> {
    let listed = |object: &cartwright_maps::Object| {
        object
            .properties
            .iter()
            .map(|entry| format!("{}={}", entry.name, entry.text))
            .collect::<Vec<_>>()
            .join(" ")
    };
    map.objects.iter().map(listed).collect()
}

#[test]
fn an_object_has_the_defaults_of_its_class_below_all_else() {
    let classes = [
        class("bat", &["tile"], json!([member("wrong", 1)])),
        class("bat", &["object"], json!([member("hp", 3), member("loot", "gem")])),
        class("rat", &["object"], json!([member("speed", 1.5)])),
    ];
    let objects = format!(
        "<objectgroup><object type='bat'/><object class='bat'>{}</object><object gid='2'/>
        <object template='t'/><object template='t' type='rat'/><object type='cat'/></objectgroup>",
        property("hp", "0")
    );
    let map = tmx(&format!("<tile id='1' type='bat'>{}</tile>", property("hp", "5")), &objects);
    let template = format!("<template><object type='bat'>{}</object></template>", property("loot", "key"));
    let map = in_project(files().with("maps/t", template), &classes, &map).unwrap();
    assert_eq!(
        properties(&map),
        ["hp=3 loot=gem", "hp=0 loot=gem", "hp=5 loot=gem", "hp=3 loot=key", "loot=key speed=1.5", ""]
    );
    assert!(map.warnings.is_empty(), "{}", map.warnings);
}

#[test]
fn tiles_layers_shapes_and_maps_have_defaults_too() {
    let classes = [
        class("Wall", &["tile", "layer", "object"], json!([member("solid", true)])),
        class("Cave", &["map"], json!([member("song", "drip")])),
    ];
    let tiles =
        format!("<tile id='0' type='Wall'/><tile id='1' type='Wall'>{}</tile>", property("solid", "false"));
    let shape =
        "<objectgroup name='Hits' class='water'><object type='Wall' width='16' height='16'/></objectgroup>";
    for layers in [layer("", "1,2"), layer("class='Wall'", "3,0"), shape.to_owned()] {
        let map = tmx(&tiles, &layers).replace("<map ", "<map class='Cave' ");
        let map = in_project(files(), &classes, &map).unwrap();
        assert_eq!((collision(&map), &*map.property("song").unwrap().text), (vec![[1; 4], [0; 4]], "drip"));
    }
}

#[test]
fn a_value_of_a_class_has_the_members_that_the_map_leaves_out() {
    let classes = [
        class(
            "Stats",
            &["property"],
            json!([member("hp", 1), of_class("drop", "Drop", json!({ "count": 7 }))]),
        ),
        class("Drop", &["property"], json!([member("count", 2), member("item", "gem")])),
        class("bat", &["object"], json!([of_class("stats", "Stats", json!({ "hp": 4 }))])),
    ];
    let xml = tmx(
        "",
        "<objectgroup><object type='bat'/><object type='bat'><properties>
        <property name='stats' type='class' propertytype='Stats'><properties>
        <property name='drop' type='class' propertytype='Drop'><properties><property name='item' value='key'/>
        </properties></property></properties></property></properties></object></objectgroup>",
    );
    let own = json!({ "name": "stats", "type": "class", "propertytype": "Stats", "value": { "drop": { "item": "key" } } });
    let objects = json!([{ "type": "bat" }, { "type": "bat", "properties": [own] }]);
    let layers = json!([{ "type": "objectgroup", "objects": objects }]);
    let json = json!({ "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": layers });
    for map in [xml, json.to_string()] {
        assert_eq!(
            properties(&in_project(files(), &classes, &map).unwrap()),
            [
                "stats.drop.count=7 stats.drop.item=gem stats.hp=4",
                "stats.drop.count=2 stats.drop.item=key stats.hp=1"
            ]
        );
    }
}

#[test]
fn a_project_that_cannot_be_used_is_told_of() {
    let map = tmx("", "<objectgroup><object type='A'/></objectgroup>");
    let circular = class(
        "A",
        &["object", "property"],
        json!([of_class("a", "A", json!({})), of_class("b", "A", json!({}))]),
    );
    assert_says(&in_project(files(), &[circular], &map).unwrap_err(), &["nested past", "class \"A\""]);
    let second = files().with("broken.tiled-project", "{");
    assert_says(&in_project(second, &[], &map).unwrap().warnings, &["well-formed JSON", "one Tiled project"]);
}
