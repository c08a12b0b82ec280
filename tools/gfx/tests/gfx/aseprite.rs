//! Files are written here, chunk by chunk, as Aseprite's specification lays them out.

use std::io::Write;

use cartwright_base::{Diagnostics, MemoryFiles};
use cartwright_gfx::{Picture, Point, Rect, Rgba, Sprite};

use crate::art::*;

const VISIBLE: u16 = 1;
const GROUP: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn sized(kind: u16, parts: &[Vec<u8>]) -> Vec<u8> {
    [longs(&[6 + parts.concat().len() as i32]), words(&[kind]), parts.concat()].concat()
}

fn layer(name: &str, flags: u16, kind: u16, depth: u16, blend: u16) -> Vec<u8> {
    sized(0x2004, &[words(&[flags, kind, depth, 0, 0, blend, 255, 0]), string(name)])
}

fn cel_with(layer: u16, (x, y): (i16, i16), opacity: u8, kind: u16, z: i16, body: Vec<u8>) -> Vec<u8> {
    sized(
        0x2005,
        &[words(&[layer, x as u16, y as u16]), vec![opacity], words(&[kind, z as u16]), vec![0; 5], body],
    )
}

fn image(art: &str) -> Vec<u8> {
    let picture = drawn(art);
    let mut packer = flate2::write::ZlibEncoder::new(
        words(&[picture.width() as u16, picture.height() as u16]),
        Default::default(),
    );
    picture.pixels().iter().for_each(|c| packer.write_all(&[c.r, c.g, c.b, c.a]).unwrap());
    packer.finish().unwrap()
}

fn cel(layer: u16, at: (i16, i16), art: &str) -> Vec<u8> {
    cel_with(layer, at, 255, 2, 0, image(art))
}

fn tag(name: &str, frames: [u16; 2], direction: u8, repeat: u16) -> Vec<u8> {
    sized(
        0x2018,
        &[
            words(&[1, 0, 0, 0, 0]),
            words(&frames),
            vec![direction],
            words(&[repeat]),
            vec![0; 10],
            string(name),
        ],
    )
}

/// A key is a frame, a rectangle and perhaps a pivot.
fn slice(name: &str, keys: &[&[i32]]) -> Vec<u8> {
    let flags = if keys[0].len() == 7 { 2 } else { 0 };
    sized(0x2022, &[longs(&[keys.len() as i32, flags, 0]), string(name), longs(&keys.concat())])
}

/// A 4x2 RGBA sprite from each frame's milliseconds and chunks.
fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let frame = |(duration, chunks): &(u16, Vec<Vec<u8>>)| {
        sized(0xF1FA, &[words(&[chunks.len() as u16, *duration, 0, 0, 0]), chunks.concat()])
    };
    let mut header = words(&[frames.len() as u16, 4, 2, 32, 1]);
    header.resize(122, 0);
    sized(0xA5E0, &[header, frames.iter().flat_map(frame).collect()])
}

fn read(bytes: &[u8], options: &str) -> Result<Sprite, Diagnostics> {
    import(&MemoryFiles::new().with("hero.aseprite", bytes), "hero.aseprite", options)
}

fn first_frame(chunks: Vec<Vec<u8>>, options: &str) -> Picture {
    let frame = &read(&file(&[(100, chunks)]), options).unwrap().frames[0];
    frame.view(frame.cell)
}

fn dressed() -> Vec<Vec<u8>> {
    vec![
        layer("Body", VISIBLE, 0, 0, 0),
        layer("Drafts", 0, GROUP, 0, 0),
        layer("Sketch", VISIBLE, 0, 1, 0),
        layer("Photo", VISIBLE | 64, 0, 0, 0),
        layer("Sword", VISIBLE, 0, 0, 0),
        cel(0, (-1, 0), "r000 r000"),
        cel(2, (0, 0), "b"),
        cel(3, (1, 0), "g"),
        cel(4, (2, 1), "333"),
    ]
}

#[test]
fn visible_layers_are_drawn_unless_others_are_named() {
    assert_eq!(first_frame(dressed(), ""), drawn("000. 0033"));
    assert_eq!(first_frame(dressed(), "layers = ['drafts', 'Sword']"), drawn("b... ..33"));
    assert_says(read(&file(&[(100, dressed())]), "layers = ['Swrod']"), &["did you mean `Sword`"]);
}

#[test]
fn a_layer_can_be_equipment() {
    let sprite = read(&file(&[(100, dressed())]), "equipment.sword = 'Sword'").unwrap();
    assert_eq!(sprite.frames[0].picture, drawn("000 000"));
    assert_eq!(
        (&sprite.equipment["sword"][0].picture, sprite.equipment["sword"][0].offset),
        (&drawn("33"), Point { x: 0, y: -1 })
    );
}

#[test]
fn opacity_z_index_and_blend_modes_count() {
    let two = |blend: u16, top: Vec<u8>| {
        vec![layer("a", VISIBLE, 0, 0, 0), layer("b", VISIBLE, 0, 0, blend), cel(0, (0, 0), "1"), top]
    };
    assert_eq!(first_frame(two(0, cel_with(1, (0, 0), 51, 2, 0, image("3"))), "").get(0, 0), Rgba::grey(136));
    assert_eq!(first_frame(two(0, cel_with(1, (0, 0), 255, 2, -1, image("3"))), "").get(0, 0), colour('1'));
    assert_eq!(first_frame(two(1, cel(1, (0, 0), "r")), "").get(0, 0), Rgba::rgb(170, 0, 0));
    assert_says(read(&file(&[(100, two(12, cel(1, (0, 0), "r")))]), ""), &["Hue", "layer \"b\"", "merge"]);
}

fn animated() -> Vec<u8> {
    let first = vec![
        layer("a", VISIBLE, 0, 0, 0),
        cel(0, (1, 0), "0"),
        tag("walk", [0, 2], 0, 0),
        tag("back", [1, 2], 1, 2),
        tag("sway", [0, 2], 2, 0),
        slice("hit", &[&[1, 0, 0, 2, 2], &[2, 0, 0, 0, 0]]),
        slice("body", &[&[0, 1, 0, 2, 2, 1, 2]]),
    ];
    file(&[(100, first), (5, vec![cel_with(0, (1, 0), 255, 1, 0, words(&[0]))]), (1000, vec![])])
}

#[test]
fn tags_and_durations_become_animations() {
    let sprite = read(&animated(), "animations.walk = { once = true }").unwrap();
    assert_eq!(steps(&sprite, "walk"), (vec![(0, 6), (1, 1), (2, 60)], false));
    assert_eq!(steps(&sprite, "back"), (vec![(2, 60), (1, 1), (2, 60), (1, 1)], false));
    assert_eq!(steps(&sprite, "sway"), (vec![(0, 6), (1, 1), (2, 60), (1, 1)], true));
    assert_eq!(sprite.frames[1].picture, drawn("0"));
}

#[test]
fn slices_become_boxes_and_a_pivot_the_origin() {
    let frames = read(&animated(), "").unwrap().frames;
    assert_eq!(frames[0].offset, Point { x: -1, y: -2 });
    assert_eq!(frames[2].boxes["body"], Rect { left: -1, top: -2, right: 1, bottom: 0 });
    let hits: Vec<_> = frames.iter().map(|frame| frame.boxes.get("hit").map(|rect| rect.left)).collect();
    assert_eq!(hits, [None, Some(-2), None]);
}

#[test]
fn a_damaged_file_is_an_error_or_a_sprite_but_never_a_panic() {
    let good = animated();
    for length in 0..good.len() {
        assert_says(read(&good[..length], ""), &["hero.aseprite"]);
    }
    for (position, value) in (0..good.len()).flat_map(|position| [0, 3, 255].map(|value| (position, value))) {
        let mut bytes = good.clone();
        bytes[position] = value;
        assert!(read(&bytes, "").is_err() || bytes[4..6] == good[4..6]);
    }
}

#[test]
fn a_huge_cel_is_refused_before_it_is_unpacked() {
    let chunks = vec![layer("a", VISIBLE, 0, 0, 0), cel_with(0, (0, 0), 255, 2, 0, words(&[30_000, 30_000]))];
    assert_says(read(&file(&[(100, chunks)]), ""), &["30000x30000", "too large"]);
}
