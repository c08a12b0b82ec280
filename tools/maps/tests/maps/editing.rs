use cartwright_base::SourceFile;
use cartwright_maps::TiledFile;

use crate::*;

const JSON: &str = r#"
{"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "nextobjectid": 8, "nextlayerid": 3,
 "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16}],
 "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [3,
   1.0 ]},
  {"type": "group", "layers": [{"type": "objectgroup", "objects": [{"id": 7, "name": "é", "x": 0.50, "y": 1.0}]}]}
 ]}"#;

fn open(text: impl AsRef<[u8]>) -> TiledFile {
    TiledFile::read(&SourceFile::new("map", text.as_ref())).unwrap()
}

fn text(file: SourceFile) -> String {
    String::from_utf8(file.bytes().to_vec()).unwrap()
}

#[test]
fn an_edit_changes_only_its_own_numbers() {
    let layers = layer("visible='0'", "3,\r\n1")
        + "<objectgroup><object id='7' name='é' x='0.50' y='1.0'/></objectgroup>";
    let xml = format!("\u{feff}\r\n{}", tmx("", &layers));
    for (map, tile, copied) in [(&*xml, "\r\n1<", "\r\n3<"), (JSON, "1.0 ]", "3 ]")] {
        assert_eq!(text(open(map).copy_cell((0, 0), &[(1, 0), (1, 0)]).unwrap()), map.replace(tile, copied));
        let moved = open(map).move_object(|id, _, _| id == 7, (1, 0)).unwrap();
        assert_eq!(text(moved), map.replace("0.50", "16.5"));
    }
}

#[test]
fn painted_squares_are_taken_out_of_a_list_in_any_order() {
    let paint = |map: &str, cells: &[(u8, u8)], kind| {
        text(open(map).paint_collision(cells, kind, &["water"]).unwrap())
    };
    let water = paint(JSON, &[(0, 0), (1, 0), (2, 0)], Some("water"));
    assert!(water.contains(r#""nextobjectid": 11, "nextlayerid": 4"#), "{water}");
    for cleared in 0..8u8 {
        let cells: Vec<_> = (0..3).filter(|x| cleared >> x & 1 == 1).map(|x| (x, 0)).collect();
        let expected = [0, 1].map(|x| [if cells.contains(&(x, 0)) { 0 } else { 2 }; 4]);
        assert_eq!(collision(&read(paint(&water, &cells, None))), expected, "{cells:?}");
    }
}

#[test]
fn a_layer_whose_numbers_cannot_be_found_in_the_text_is_read_only() {
    for data in ["<data><tile gid='3'/><tile gid='1'/></data>", "<data encoding='csv'>3&#44;1</data>"] {
        let map = tmx("", &format!("<layer width='2' height='1'>{data}</layer>"));
        assert!(open(map).copy_cell((0, 0), &[(1, 0)]).unwrap_err().message().contains("read-only"));
    }
}
