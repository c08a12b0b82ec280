use cartwright_maps::Preview;

use crate::*;

fn of_tile(tile: &str, gid: u32) -> [u8; 4] {
    read(tmx(tile, &layer("", &format!("{gid},2")))).at(0, 0).collision
}

fn stating(name: &str, value: &str) -> String {
    format!(r#"<tile id="0">{}</tile>"#, property(name, value))
}

#[test]
fn a_tile_states_its_collision_in_any_of_the_usual_ways() {
    assert_eq!(of_tile(r#"<tile id="0" type="Water"/>"#, 1), [2; 4]);
    assert_eq!(of_tile(r#"<tile id="0" class="ladder"/>"#, 1), [4; 4]);
    assert_eq!(of_tile(&stating("Collision", "hazard"), 1), [3; 4]);
    assert_eq!(of_tile(&stating("collides", "true"), 1), [1; 4]);
    assert_eq!(of_tile(&stating("solid", "true"), 1), [1; 4]);
    assert_eq!(of_tile(&stating("solid", "false"), 1), [0; 4]);
    let shapes =
        r#"<tile id="0"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>"#;
    assert_eq!(of_tile(shapes, 1), [0, 0, 1, 1]);
}

#[test]
fn quarters_turn_with_their_tile() {
    let tile = stating("collision", "solid water empty hazard");
    assert_eq!(of_tile(&tile, 1), [1, 2, 0, 3]);
    assert_eq!(of_tile(&tile, 1 | 1 << 31), [2, 1, 3, 0]);
    assert_eq!(of_tile(&tile, 1 | 1 << 31 | 1 << 29), [0, 1, 3, 2]);
}

#[test]
fn kinds_combine_however_they_are_listed() {
    for listed in ["solid|water", "water | solid", "solid,water", "Water, Solid"] {
        let map = read(tmx(&stating("collision", listed), &layer("", "1,2")));
        assert_eq!(map.collision_kinds[usize::from(map.at(0, 0).collision[3])], "solid|water");
    }
}

#[test]
fn an_upper_tile_overrides_only_if_it_states_a_kind() {
    let tiles = r#"<tile id="0" type="water"/><tile id="1" type="empty"/>"#;
    assert_eq!(collision(&read(tmx(tiles, &(layer("", "1,1") + &layer("", "2,3"))))), [[0; 4], [2; 4]]);
}

#[test]
fn a_hit_layer_is_never_drawn_and_may_be_finer_than_a_metatile() {
    for visible in [0, 1] {
        let map = read(format!(
            r#"<map width="2" height="2" tilewidth="8" tileheight="8">{}
            <layer name="Collision" visible="{visible}" width="2" height="2"><data encoding="csv">0,3,4,0</data></layer>
            <layer width="2" height="2"><data encoding="csv">1,2,9,10</data></layer></map>"#,
            tileset(8, r#"<tile id="3" type="ladder"/><tile id="1" type="water"/>"#)
        ));
        assert_eq!((pictures(&map), collision(&map)), (vec![tile(0)], vec![[0, 1, 4, 0]]));
    }
}

#[test]
fn shapes_in_a_hit_layer_are_collision_and_not_objects() {
    let shapes = r#"<objectgroup name="hits"><object x="8" y="0" width="16" height="8"/>
        <object type="water" x="24" y="8"><polygon points="0,0 8,0 8,8 2,8"/></object></objectgroup>"#;
    let map = read(tmx("", &(layer("", "1,1") + shapes)));
    assert_eq!((collision(&map), map.objects.len()), (vec![[0, 1, 0, 0], [1, 0, 0, 2]], 0));
    assert_says(&map.warnings, &["finer than 8x8", "tile (1, 0)"]);
}

#[test]
fn a_misspelt_kind_is_noticed() {
    let options = MapOptions { collision_kinds: vec!["empty".into(), "solid".into()], ..Default::default() };
    let problems =
        try_read(files(), tmx(&stating("collision", "soild"), &layer("", "1,1")), &options).unwrap_err();
    assert_says(&problems, &["did you mean `solid`"]);
    assert_says(&read(tmx(&stating("colision", "solid"), &layer("", "1,1"))).warnings, &["`collision`"]);
    assert_says(&read(tmx(r#"<tile id="0" type="soild"/>"#, &layer("", "1,1"))).warnings, &["`solid`"]);
}

#[test]
fn a_preview_shows_collision_and_objects_only_on_request() {
    let object = r#"<objectgroup><object x="20" y="4" width="8" height="8"/></objectgroup>"#;
    let map = read(tmx(r#"<tile id="0" type="solid"/>"#, &(layer("", "1,2") + object)));
    assert_eq!(map.preview(&Preview::default()).unwrap(), map.picture().unwrap());
    let marked = map.preview(&Preview { collision: true, objects: true, ..Default::default() }).unwrap();
    let expected = [Rgba::rgb(255, 143, 143), Rgba::rgb(255, 0, 255), Rgba::grey(170)];
    assert_eq!([(8, 8), (27, 11), (26, 10)].map(|(x, y)| marked.get(x, y)), expected);
}

fn polyline(attributes: &str, points: &str) -> String {
    format!("<object {attributes}><polyline points='{points}'/></object>")
}

#[test]
fn a_polyline_marks_the_quarters_that_it_runs_through() {
    for (object, expected) in [
        (polyline("x='8' y='8'", "0,0 16,0"), [[0, 0, 0, 1], [0, 0, 1, 0]]),
        (polyline("y='16' type='platform'", "-40,0 32,0 32,-16"), [[0, 0, 5, 5], [0, 5, 5, 5]]),
        (polyline("", "0,16 16,0"), [[0, 1, 1, 0], [0; 4]]),
        (polyline("", "0,0 24,0 24,8 0,8 0,0"), [[1, 1, 0, 0], [1, 0, 0, 0]]),
    ] {
        let map = read(tmx("", &format!("<objectgroup name='Collision'>{object}</objectgroup>")));
        assert_eq!((collision(&map), map.warnings.len()), (expected.into(), 0), "{object}");
    }
    refused(
        tmx("", "<objectgroup name='Collision'><object x='1'><point/></object></objectgroup>"),
        &["polyline"],
    );
}

#[test]
fn a_polyline_counts_in_a_tile_unless_it_is_there_for_something_else() {
    for (class, object, expected) in [
        ("", polyline("type='solid'", "0,16 16,16"), [0, 0, 1, 1]),
        ("", polyline("type='solid'", "0,0 8,0 8,16 0,16 0,0"), [1, 0, 1, 0]),
        ("", polyline("", "0,16 16,16"), [0; 4]),
        ("", polyline("type='path'", "0,0 16,0"), [0; 4]),
        ("water", polyline("", "0,0 16,0"), [2; 4]),
        ("water", polyline("type='platform'", "0,0 16,0"), [5, 5, 2, 2]),
    ] {
        let tile = format!("<tile id='0' type='{class}'><objectgroup>{object}</objectgroup></tile>");
        assert_eq!(of_tile(&tile, 1), expected, "{object}");
    }
}

#[test]
fn a_capsule_has_round_ends() {
    let capsule = "<object x='-64' width='96' height='64'><capsule/></object>";
    let map = read(tmx("", &format!("<objectgroup name='Collision'>{capsule}</objectgroup>")));
    assert_eq!(collision(&map), [[1; 4], [0, 0, 1, 0]]);
}

#[test]
fn a_layer_has_the_kind_of_the_nearest_group_that_states_one() {
    let group = |attributes: &str, inside: &str| format!("<group {attributes}>{inside}</group>");
    let shape = "<objectgroup><object width='16' height='16'/></objectgroup>";
    for (layers, expected) in [
        (group("class='solid'", &group("", &layer("", "1,2"))), [1, 4]),
        (group("class='solid'", &group("", &(property("collision", "water") + &layer("", "1,0")))), [2, 0]),
        (group("class='solid'", &layer("class='empty'", "1,0")), [0, 0]),
        (group("name='Collision' class='hazard'", shape), [3, 0]),
    ] {
        let map = read(tmx("<tile id='1' type='ladder'/>", &layers));
        assert_eq!(collision(&map), expected.map(|kind| [kind; 4]), "{layers}");
    }
}

#[test]
fn a_tile_or_a_layer_covers_sprites_and_leaves_collision_alone() {
    let covers = property("covers_sprites", "true");
    let tiles = format!(r#"<tile id="0" type="water"/><tile id="1">{covers}</tile>"#);
    let found = |layers: String| {
        let map = read(tmx(&tiles, &layers));
        [0, 1].map(|x| (map.at(x, 0).covers, map.at(x, 0).collision[0]))
    };
    let (covered, open) = ([true; 4], [false; 4]);
    assert_eq!(found(layer("", "1,2") + &layer("", "2,3")), [(covered, 2), (open, 0)]);
    let treetops = format!("<group>{covers}{}</group>", layer("", "0,3"));
    assert_eq!(found(layer("", "1,1") + &treetops), [(open, 2), (covered, 2)]);
}
