use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_gfx::Flip;
use flate2::Compression;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

fn encoded(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed.extend(bytes),
    }
    BASE64_STANDARD.encode(packed)
}

fn with_data(data: &str) -> String {
    tmx("", &format!(r#"<layer width="2" height="1">{data}</layer>"#))
}

#[test]
fn every_encoding_in_both_syntaxes_gives_the_same_map() {
    let json = |data: &str| {
        format!(
            r#"{{"type": "map", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16}}],
            "layers": [{{"type": "tilelayer", "width": 2, "height": 1, {data}}}]}}"#
        )
    };
    let mut maps = vec![
        with_data("<data encoding='csv'>\r\n3,\r\n1\r\n</data>"),
        with_data(r#"<data><tile gid="3"/><tile gid="1"/></data>"#),
        json(r#""data": [3, 1.0]"#),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = encoded(compression, &[3, 0, 0, 0, 1, 0, 0, 0]);
        maps.push(with_data(&format!(
            "<data encoding='base64' compression='{compression}'>\n {data}\n</data>"
        )));
        maps.push(json(&format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#
        )));
    }
    for map in maps {
        assert_eq!(pictures(&read(&map)), [tile(2), tile(0)], "{map}");
        assert_eq!(pictures(&read(format!("\u{feff}\n{map}"))), [tile(2), tile(0)], "{map}");
    }
}

#[test]
fn external_tilesets_have_their_own_folders_margins_and_spacing() {
    let mut spaced = Picture::from_fn(38, 20, |_, _| Rgba::rgb(255, 0, 0));
    spaced.draw(&tile(3), 20, 2, 255);
    let set = r#"{"type": "tileset", "image": "..\\art\\é.png", "tilewidth": 16, "tileheight": 16, "margin": 2, "spacing": 2}"#;
    let files = files().with("art/é.png", spaced.to_png()).with("sets/more.tsj", set);
    let map = tmx("", &format!(r#"<tileset firstgid="9" source="sets/more.tsj"/>{}"#, layer("", "10,2")));
    let map = try_read(files, map, &MapOptions::default()).unwrap();
    assert_eq!(pictures(&map), [tile(3), tile(1)]);
    assert_eq!(map.at(0, 0).place.to_string().replace('\\', "/"), "art/é.png, pixels (20, 2) to (35, 17)");
}

#[test]
fn layers_are_blended_by_their_own_and_their_groups_opacity() {
    let group = format!(r#"<group opacity="0.8">{}</group>"#, layer(r#"opacity="0.5""#, "3,0"));
    let hidden = format!(r#"<group visible="0">{}</group>"#, layer("", "2,2"));
    let map = read(tmx("", &[layer("", "1,1"), group, hidden].concat()));
    assert_eq!([0, 1].map(|x| map.at(x, 0).picture.get(8, 8)), [Rgba::grey(187), Rgba::WHITE]);
}

#[test]
fn offsets_tints_images_and_the_background_colour_are_drawn() {
    let image = r##"<imagelayer offsetx="-56" offsety="8" repeatx="1" tintcolor="#ff0000"><image source="tiles.png" trans="aaaaaa"/></imagelayer>"##;
    let map =
        read(tmx("", image).replace("<map ", r##"<map backgroundcolor="#0000ff" "##)).picture().unwrap();
    let (red, blue) = (Rgba::rgb(255, 0, 0), Rgba::rgb(0, 0, 255));
    assert_eq!([(0, 0), (0, 15), (23, 15), (24, 15)].map(|(x, y)| map.get(x, y)), [blue, red, red, blue]);
}

#[test]
fn a_tall_tile_stands_on_the_bottom_of_its_cell() {
    let map = r#"<map width="1" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="32" tileheight="16"><tile id="5"><image source="tiles.png"/></tile>
        <tile id="7" x="16" y="0" width="32" height="16"><image source="tiles.png"/></tile></tileset>
        <layer width="1" height="3"><data encoding="csv">0,0,536870920</data></layer></map>"#;
    assert_eq!(pictures(&read(map)), [Picture::new(16, 16), tile(1).transposed(), tile(2).transposed()]);
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles_and_its_objects_move_with_it() {
    let layers = r#"<layer><data encoding="csv"><chunk x="-2" y="-4" width="2" height="2">0,0,0,2</chunk>
        <chunk x="0" y="-4" width="2" height="2">0,0,3,0</chunk></data></layer>
        <layer><data encoding="csv"/></layer><objectgroup><object x="4" y="-40"/></objectgroup>"#;
    let map = read(tmx("", layers).replace("<map ", r#"<map infinite="1" "#));
    assert_eq!((pictures(&map), map.origin), (vec![tile(1), tile(2)], (-16, -48)));
    assert_eq!((map.objects[0].x, map.objects[0].y), (20, 8));
}

#[test]
fn animations_that_share_a_metatile_are_merged() {
    let animation = |id, other, time| {
        format!(
            r#"<tile id="{id}"><animation><frame tileid="{id}" duration="{time}"/><frame tileid="{other}" duration="{time}"/></animation></tile>"#
        )
    };
    let tiles = animation(0, 1, 100) + &animation(2, 3, 200);
    let map = read(tmx(&tiles, &(layer("", "1,1") + &layer(r#"offsety="8""#, "0,3"))));
    let frames: Vec<_> =
        map.at(0, 0).frames.iter().map(|frame| (frame.picture.clone(), frame.milliseconds)).collect();
    assert_eq!(frames, [(tile(0), 100), (tile(1), 100)]);
    let greys = |y| map.at(1, 0).frames.iter().map(|frame| frame.picture.get(15, y).r).collect::<Vec<_>>();
    assert_eq!((greys(0), greys(15)), (vec![255, 170, 255, 170], vec![85, 85, 255, 255]));
}

#[test]
fn unused_tiles_can_be_asked_for_by_name() {
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="2" type="solid">{}</tile>"#,
        property("name", "floor"),
        property("Name", "chest")
    );
    let options = MapOptions {
        named_tiles: ["chest", "floor", "nothing"].map(String::from).into(),
        ..Default::default()
    };
    let map = try_read(files(), tmx(&tiles, &layer("", "1,1")), &options).unwrap();
    assert_eq!(Vec::from_iter(map.named), [("chest".into(), 1), ("floor".into(), 0)]);
    assert_eq!((&map.metatiles[1].picture, map.metatiles[1].collision), (&tile(2), [1; 4]));
    assert_eq!(map.tile_names, ["floor", "chest"]);
}

#[test]
fn a_tile_whose_number_cannot_have_moved_outlives_a_change_of_its_image() {
    let saved = |attributes: &str, gids: &str| tmx("", &layer("", gids)).replace("columns=\"4\"", attributes);
    for one_row in ["columns='2' tilecount='2'", "columns='2'"] {
        assert_eq!(pictures(&read(saved(one_row, "2,4"))), [tile(1), tile(3)]);
    }
    assert_eq!(pictures(&read(saved("columns='2' tilecount='4'", "2,1"))), [tile(1), tile(0)]);
    assert_eq!(pictures(&read(saved("columns='6' tilecount='6'", "4,1"))), [tile(3), tile(0)]);
    let two_rows = saved("columns='2'", "3,1").replace("<image ", "<image height='32' ");
    refused(two_rows, &["saved with 2 columns"]);
}

#[test]
fn a_named_block_of_small_tiles_is_found_in_the_image_as_it_is_now() {
    let set = tileset(8, &format!("<tile id='2'>{}</tile>", property("name", "chest")));
    let set = set.replace("columns=\"8\"", "columns='4' tilecount='4'");
    let map = format!("<map width='2' height='2' tilewidth='8' tileheight='8'>{set}</map>");
    let options = MapOptions { named_tiles: vec!["chest".into()], ..Default::default() };
    let map = try_read(files(), map, &options).unwrap();
    assert_eq!(map.metatiles[map.named["chest"]].picture, tile(1));
}

#[test]
fn padding_continues_the_edge_of_a_map_of_small_tiles() {
    let map = read(format!(
        "<map width='3' height='1' tilewidth='8' tileheight='8' backgroundcolor='#ffffff'>{}
        <layer width='3' height='1'><data encoding='csv'>6,0,6</data></layer></map>",
        tileset(8, "")
    ));
    let dark = Rgba::grey(85);
    assert_eq!([0, 1].map(|x| map.at(x, 0).picture.get(15, 15)), [Rgba::WHITE, dark]);
    assert_eq!(map.at(0, 0).picture.get(0, 15), dark);
}

#[test]
fn faults_are_named_with_their_place() {
    let good = tmx("", &layer(r#"name="Floor""#, "1,2"));
    let zeros = encoded("zlib", &vec![0; 1 << 20]);
    for (map, expected) in [
        (good.replace("1,2", "1,9"), ["has no tile 8", "layer \"Floor\", tile (1, 0)"]),
        (good.replace("1,2", "1"), ["2x1 is 2 tiles", "the data has 1"]),
        (good.replace("1,2", ""), ["has no data", "map:2"]),
        (good.replace("1,2", "1,x"), ["`x` is not", "map:2"]),
        (good.replace("tiles.png", "tile.png"), ["no file `tile.png`", "did you mean `tiles.png`"]),
        (
            good.replace("columns=\"4", "tilecount='6' columns=\"3").replace("1,2", "1,4"),
            ["saved with 3 columns", "now has 4"],
        ),
        (good.replace("<map ", "<map orientation='isometric' "), ["isometric", "Orthogonal"]),
        (good.replace("<layer ", "<layer mode='multiply' "), ["blend mode", "Normal"]),
        (good.replace("<layer ", "<layer opacity='NaN' "), ["`opacity` is `NaN`", "0 to 1"]),
        (good.replace("<map width=\"2", "<map width=\"4000000000"), ["4000000000x1", "at most 4096"]),
        (
            good.replace("<layer width=\"2\" height=\"1", "<layer width=\"9999\" height=\"9999"),
            ["limit", "split"],
        ),
        (good.replace("</map>", ""), ["well-formed XML", "map:2"]),
        (
            with_data(&format!("<data encoding='base64' compression='zlib'>{zeros}</data>")),
            ["2 tiles", "has more"],
        ),
        (tmx("", &"<group>".repeat(100_000)), ["nested more than", "fewer groups"]),
        (format!("{{\"layers\": {}", "[".repeat(100_000)), ["well-formed JSON", "recursion"]),
        (tileset(16, ""), ["expected a Tiled map", "`tileset`"]),
        (String::new(), ["empty file", ".tmx"]),
    ] {
        refused(map, &expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn metatiles_rebuild_what_the_editor_draws(
        side in prop::sample::select(vec![4u32, 8, 16]),
        tiles in prop::collection::vec((0..5u32, 0..8u32), 2 * 12),
    ) {
        let source = Picture::from_png(&files().read(Path::new("tiles.png")).unwrap()).unwrap();
        let mut expected = Picture::new((4 * side).next_multiple_of(16), (3 * side).next_multiple_of(16));
        let mut layers = String::new();
        for tiles in tiles.chunks(12) {
            let gids: Vec<_> = tiles.iter().map(|(gid, flips)| (gid | flips << 29).to_string()).collect();
            layers += &format!(r#"<layer width="4" height="3"><data encoding="csv">{}</data></layer>"#, gids.join(","));
            for (n, &(gid, flips)) in (0..).zip(tiles).filter(|(_, tile)| tile.0 > 0) {
                let tile = Picture::from_fn(side, side, |x, y| source.get((gid - 1) * side + x, y));
                let tile = if flips & 1 != 0 { tile.transposed() } else { tile };
                let tile = tile.flipped(Flip { x: flips & 4 != 0, y: flips & 2 != 0 });
                expected.draw(&tile, n % 4 * side as i32, n / 4 * side as i32, 255);
            }
        }
        let map = read(format!(r#"<map width="4" height="3" tilewidth="{side}" tileheight="{side}">{}{layers}</map>"#, tileset(side, "")));
        let padded = Picture::from_fn(expected.width(), expected.height(), |x, y| expected.get(x, y.min(3 * side - 1)));
        prop_assert_eq!(map.picture().unwrap(), padded);
        let different: std::collections::HashSet<_> = pictures(&map).into_iter().collect();
        prop_assert_eq!(different.len(), map.metatiles.len());
    }
}
