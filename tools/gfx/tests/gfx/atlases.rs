use cartwright_base::{Diagnostics, MemoryFiles, PixelRect, SourceFile};
use cartwright_gfx::{Atlas, AtlasOptions, Picture, Rgba};
use proptest::prelude::*;

use crate::art::*;

fn atlas(rows: &[Vec<Picture>], toml: &str, options: AtlasOptions) -> Result<Atlas, Diagnostics> {
    let files = MemoryFiles::new().with("a.png", grid_sheet(rows, 0).to_png()).with("a.toml", toml);
    Atlas::build(&files, &["a.png".into()], options)
}

fn words(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_be_bytes(pair)).collect()
}

fn ball() -> Vec<Vec<Picture>> {
    vec![vec![drawn("rg. ... ..."), drawn("... .rg ..."), drawn("... ... rg.")]]
}

#[test]
fn a_bouncing_ball_is_one_picture_and_three_records() {
    let atlas = atlas(&ball(), "", AtlasOptions::default()).unwrap();
    assert_eq!(atlas.picture, drawn("rg"));
    assert_eq!(words(&atlas.dat), [2, 1, 3, 0, 0, 2, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 2, 1, 0, 2]);
    assert_eq!(atlas.anm, [0, 0]);
}

#[test]
fn properties_and_animations_keep_their_declared_order() {
    let toml = "origin = [1, 2]
        points.tip = [[1, 2], [3, 4], [5, -6]]
        boxes.hit = [-1, -2, 3, 4]
        points.base = [7, 8]
        animations.up = { frames = [2, 0], delay = [5, 300] }
        animations.down = '10,1'";
    let atlas = atlas(&ball(), toml, AtlasOptions { little_endian: true, ..Default::default() }).unwrap();
    assert_eq!(
        atlas.dat[6..30],
        [0, 0, 0, 0, 2, 0, 1, 0, 255, 255, 254, 255, 1, 0, 2, 0, 255, 254, 3, 4, 7, 0, 8, 0]
    );
    assert_eq!(atlas.anm, [2, 0, 2, 0, 2, 0, 5, 0, 0, 0, 44, 1, 1, 0, 1, 0, 10, 0]);
}

#[test]
fn frames_are_numbered_on_across_sheets() {
    let sheet = grid_sheet(&ball(), 0).to_png();
    let files = MemoryFiles::new().with("a.png", &sheet).with("b.png", &sheet);
    let files = files.with("b.toml", "points.tip = [1, 1]\nanimations.hop = '4,0,2'");
    let atlas = Atlas::build(&files, &["a.png".into(), "b.png".into()], AtlasOptions::default()).unwrap();
    assert_eq!((words(&atlas.anm), atlas.dat.len()), (vec![1, 2, 3, 4, 5, 4], 6 + 6 * 16));
    assert_says(Err::<(), _>(atlas.warnings), &["a.png", "no `tip`"]);
}

#[test]
fn mistakes_in_the_toml_file_name_their_line() {
    let with = |toml: &str| atlas(&ball(), toml, AtlasOptions::default());
    assert_says(with("\nboxes.hit = [0, 0, 128, 1]"), &["a.toml:2", "-128 to 127"]);
    assert_says(with("animations.hop = '4,3'"), &["a.toml:1", "frame `3`", "0 to 2"]);
    assert_says(with("orign = [0, 0]"), &["a.toml:1", "orign"]);
    assert_says(with("origin = [[0, 0]]"), &["1 values for 3 frames"]);
}

#[test]
fn two_hundred_mixed_sprites_fill_nine_tenths() {
    for (seed, least, range) in [(1, 4, 60), (2, 8, 24), (3, 1, 128), (4, 30, 30)] {
        let solid = |n: u32| {
            let [width, height] = [0, 1].map(|axis| least + noise(seed, n, axis) % range);
            vec![Picture::from_fn(width, height, |_, _| Rgba::rgb(n as u8, 1, 0))]
        };
        let atlas = atlas(&(0..200).map(solid).collect::<Vec<_>>(), "", AtlasOptions::default()).unwrap();
        let used = atlas.picture.pixels().iter().filter(|colour| colour.a != 0).count();
        assert!(10 * used >= 9 * atlas.picture.pixels().len(), "{used} of {:?}", atlas.picture);
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn an_atlas_rebuilds_every_frame(rows in rows_of_frames(1), power_of_two: bool, padding in 0..5u8, border in 0..3u8) {
        let atlas = atlas(&rows, "", AtlasOptions { power_of_two, padding, border, little_endian: false }).unwrap();
        let image = Picture::from_png(&SourceFile::new("atlas.png", atlas.picture.to_png())).unwrap();
        let words = words(&atlas.dat);
        prop_assert_eq!(&words[..3], [image.width() as i16, image.height() as i16, rows.concat().len() as i16]);
        prop_assert!(!power_of_two || image.width().is_power_of_two() && image.height().is_power_of_two());
        let mut placed: Vec<PixelRect> = Vec::new();
        for (frame, record) in rows.concat().iter().zip(words[3..].chunks(6)) {
            let [x, y, width, height] = std::array::from_fn(|n| record[n] as u32);
            let rect = PixelRect { x, y, width, height };
            let mut rebuilt = Picture::new(frame.width(), frame.height());
            rebuilt.draw(&image.crop(rect), record[4].into(), record[5].into(), 255);
            prop_assert_eq!(&rebuilt, frame);
            if width > 0 && !placed.contains(&rect) {
                let (gap, border) = (u32::from(padding), u32::from(border));
                let apart = |a: &PixelRect, b: &PixelRect| a.x + a.width + gap <= b.x || a.y + a.height + gap <= b.y;
                prop_assert!(placed.iter().all(|other| apart(other, &rect) || apart(&rect, other)));
                prop_assert_eq!(image.get(x - border, y - border), image.get(x, y));
                prop_assert_eq!(image.get(x + width - 1 + border, y), image.get(x + width - 1, y));
                placed.push(rect);
            }
        }
    }
}
