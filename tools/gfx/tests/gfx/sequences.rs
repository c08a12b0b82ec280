use std::num::NonZeroU16;
use std::path::Path;

use cartwright_base::{Diagnostics, MemoryFiles, SourceFile};
use cartwright_gfx::{Picture, Point, Sequence};
use serde_json::{Value, json};

use crate::art::*;

fn render(art: &str, x: i32, y: i32) -> Vec<u8> {
    let mut picture = Picture::new(20, 20);
    picture.draw(&drawn(art), x, y, 255);
    picture.to_png()
}

fn renders() -> MemoryFiles {
    MemoryFiles::new()
        .with("walk/f2.png", render("0", 5, 5))
        .with("walk/F09.PNG", render("3", 6, 6))
        .with("walk/f10.png", render("11", 12, 3))
        .with("walk/f100.png", render("3", 12, 3))
        .with("walk/marker.png", render("rrr rrr rrr", 9, 14))
        .with("walk/._f2.png", "left by macOS")
        .with("walk/Thumbs.db", "left by Windows")
}

fn sheets(files: &MemoryFiles, angles: u16) -> Result<Vec<(Picture, Value)>, Diagnostics> {
    let (angles, marker) = (NonZeroU16::new(angles).unwrap(), Path::new("./walk/marker.png"));
    let sheets =
        Sequence::read(files, Path::new("walk"), angles, Some(marker), &|_| ())?.sheets(NonZeroU16::MIN)?;
    let picture = |png: &[u8]| Picture::from_png(&SourceFile::new("sheet.png", png)).unwrap();
    Ok(sheets.iter().map(|sheet| (picture(&sheet.png), serde_json::from_str(&sheet.json).unwrap())).collect())
}

#[test]
fn each_angle_has_its_own_crop_and_origin() {
    let json = |height: u32, x: i32, y: i32| json!({"version": 1, "width": 2, "height": height, "count": 2, "columns": 2, "delay": 1, "origin": {"x": x, "y": y}});
    let expected = [(drawn("0... ...3"), json(2, 5, 10)), (drawn("113."), json(1, -2, 12))];
    assert_eq!(sheets(&renders(), 2).unwrap(), expected);
}

#[test]
fn a_folder_of_renders_is_a_sprite_with_an_animation_for_each_angle() {
    let files = (0..4).fold(renders(), |files, n| files.with(format!("hat/{n}.png"), render("0", 10, 1)));
    let sprite =
        import(&files, "walk", "angles = 2\nmarker = 'walk/marker.png'\nequipment.hat = 'hat'").unwrap();
    assert_eq!(steps(&sprite, "angle1").0, [(2, 8), (3, 8)]);
    assert_eq!(sprite.frames[0].offset, Point { x: -5, y: -10 });
    assert_eq!(sprite.equipment["hat"][3].offset, Point { x: 0, y: -14 });
}

#[test]
fn odd_renders_are_named() {
    assert_says(sheets(&renders(), 3), &["4 renders", "3 angles"]);
    assert_says(
        sheets(&renders().with("walk/f10.png", drawn("0").to_png()), 2),
        &["f10.png", "1x1", "20x20"],
    );
    assert_says(sheets(&renders().with("walk/marker.png", render(".", 0, 0)), 2), &["marker.png", "blank"]);
}
