use std::io::{Cursor, Write};

use cartwright_gfx::Flip;

use crate::*;

const CAVE: &str = r#"^{:tyyppi :map, :id G__1, :name "The \"Cave\"", :zonetiles {},
  :hit-layer ^{:name "Hits"} [[true false] [true true] [true true] [false true]]}
[^{:opacity 255, :visible? true} [[{:x 0, :y 0, :tileset :rock, :rotation 0}] [{:rotation 1 :tileset :rock :y 0 :x 0}]]
 ^{:visible? false} [[{:x 1, :y 0, :tileset :rock}] [nil]]]"#;

/// Two tiles: white with a black top-left quarter, and all black.
fn memap(maps: &[(&str, &str)]) -> Vec<u8> {
    let tileset =
        Picture::from_fn(100, 50, |x, y| if x >= 50 || x.max(y) < 25 { Rgba::BLACK } else { Rgba::WHITE });
    let (tileset, mut zip) = (tileset.to_png(), zip::ZipWriter::new(Cursor::new(Vec::new())));
    let others = [("rock.png", &tileset[..]), ("zones/other.memap", b"ignored")];
    for (name, bytes) in maps.iter().map(|(name, text)| (*name, text.as_bytes())).chain(others) {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn tiles_are_shrunk_and_turned_and_false_is_a_wall() {
    let map = read(memap(&[("any name.memap", CAVE)]));
    let corner = Picture::from_fn(16, 16, |x, y| if x.max(y) < 8 { Rgba::BLACK } else { Rgba::WHITE });
    assert_eq!(pictures(&map), [corner.clone(), corner.flipped(Flip::X)]);
    assert_eq!((map.width, collision(&map)), (2, vec![[0, 0, 1, 0], [0, 1, 0, 0]]));
    assert_eq!(map.property("name").unwrap().text, "The \"Cave\"");
}

#[test]
fn a_faint_layer_is_blended_and_brought_down_to_four_shades() {
    let map = read(memap(&[("a.memap", &CAVE.replace(":visible? false", ":opacity 170"))]));
    assert_eq!([0, 1].map(|x| map.at(x, 0).picture.get(8, 15)), [Rgba::grey(85), Rgba::WHITE]);
}

#[test]
fn one_of_several_maps_is_chosen_by_either_name() {
    let file =
        memap(&[("a.memap", CAVE), ("b.memap", r#"^{:name "Hall"} [[[{:x 1 :y 0 :tileset :rock}]]]"#)]);
    refused(&file, &["holds 2 maps", "`b` (\"Hall\")"]);
    for name in ["b", "Hall"] {
        let options = MapOptions { inner_map: Some(name.into()), ..Default::default() };
        assert_eq!(try_read(files(), &file, &options).unwrap().width, 1);
    }
}

#[test]
fn faults_are_named() {
    refused(memap(&[("a.memapx", CAVE)]), &["`a.memapx` is a map in a later format"]);
    refused(memap(&[]), &["holds no map"]);
    for (text, expected) in [
        (CAVE.replace(":rock,", ":rok,"), "did you mean `rock`"),
        (CAVE.replace(":x 0,", ":x 2,"), "no tile (2, 0)"),
        (CAVE.replace(":rotation 1", ":rotation 4"), "from 0 to 3"),
        (CAVE.replace("255", "256"), "from 0 to 255"),
        (CAVE.replace("[nil]", "[nil nil]"), "a column of 1"),
        (CAVE.replace("[true true] [true true]", ""), "square hit cells"),
        (CAVE.replace("]]]", "]]"), "ends too soon"),
        ("[".repeat(100_000), "nested more than"),
    ] {
        refused(memap(&[("a.memap", &text)]), &[expected, "a.memap:"]);
    }
}

#[test]
fn a_zip_past_the_limit_is_refused_before_it_is_unpacked() {
    let mut file = memap(&[("a.memap", CAVE)]);
    refused(&file[..file.len() / 2], &["not a whole zip"]);
    let listing = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[listing + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    refused(&file, &["too large", "32 MiB"]);
    file[listing + 24..][..4].copy_from_slice(&9u32.to_le_bytes());
    refused(&file, &["not a whole zip"]);
}
