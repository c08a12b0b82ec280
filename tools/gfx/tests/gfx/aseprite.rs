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
    assert_says(
        read(&file(&[(100, two(99, cel(1, (0, 0), "r")))]), ""),
        &["blend mode", "layer \"b\"", "merge"],
    );
}

fn animated() -> Vec<u8> {
    let first = vec![
        layer("a", VISIBLE, 0, 0, 0),
        cel(0, (1, 0), "0"),
        tag("walk", [0, 2], 0, 0),
        tag("back", [0, 2], 1, 2),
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
    assert_eq!(steps(&sprite, "back"), ([(2, 60), (1, 1), (0, 6)].repeat(2), false));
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

/// A cel of raw pixels, in one row.
fn raw_cel(layer: u16, width: u16, bytes: &[u8]) -> Vec<u8> {
    cel_with(layer, (0, 0), 255, 0, 0, [words(&[width, 1]), bytes.to_vec()].concat())
}

fn with_header(mut file: Vec<u8>, depth: u8, flags: u8) -> Vec<u8> {
    (file[12], file[14]) = (depth, flags);
    file
}

fn first_pixels(file: &[u8], options: &str) -> Vec<Rgba> {
    read(file, options).unwrap().frames.iter().map(|frame| frame.view(frame.cell).get(0, 0)).collect()
}

#[test]
fn the_rarer_blend_modes_give_what_their_formulas_do() {
    let blended = |mode: u16, depth: u8, below: &[u8], above: &[u8]| {
        let layers = [layer("a", VISIBLE, 0, 0, 0), layer("b", VISIBLE, 0, 0, mode)];
        let chunks = [layers, [raw_cel(0, 1, below), raw_cel(1, 1, above)]].concat();
        first_pixels(&with_header(file(&[(100, chunks)]), depth, 1), "")[0]
    };
    for (name, mode, [r, g, b]) in [
        ("Color Dodge", 6, [217, 204, 255]),
        ("Color Burn", 7, [0, 0, 16]),
        ("Soft Light", 9, [164, 101, 78]),
        ("Exclusion", 11, [188, 128, 214]),
        ("Hue", 12, [53, 138, 223]),
        ("Saturation", 13, [222, 93, 2]),
        ("Color", 14, [33, 143, 253]),
        ("Luminosity", 15, [186, 86, 16]),
        ("Divide", 18, [255, 196, 32]),
    ] {
        assert_eq!(
            blended(mode, 32, &[200, 100, 30, 255], &[20, 130, 240, 255]),
            Rgba::rgb(r, g, b),
            "{name}"
        );
    }
    assert_eq!(blended(12, 16, &[200, 255], &[20, 255]), Rgba::grey(20), "a grey file ignores Hue");
}

#[test]
fn a_group_is_flattened_before_its_blend_mode_and_opacity_apply() {
    let grouped = |blend: u16, opacity: u8, flags: u8, options: &str| {
        let mut group = layer("group", VISIBLE, GROUP, 0, blend);
        group[18] = opacity;
        let layers =
            [layer("a", VISIBLE, 0, 0, 0), group, layer("b", VISIBLE, 0, 1, 0), layer("c", VISIBLE, 0, 1, 0)];
        let chunks = [&layers[..], &[cel(0, (0, 0), "1"), cel(2, (0, 0), "b"), cel(3, (0, 0), "r")]].concat();
        first_pixels(&with_header(file(&[(100, chunks)]), 32, flags), options)[0]
    };
    assert_eq!(grouped(1, 255, 3, ""), Rgba::rgb(170, 0, 0));
    assert_eq!(grouped(0, 51, 3, ""), Rgba::rgb(187, 136, 136));
    assert_eq!(grouped(1, 255, 3, "layers = ['a', 'b']"), Rgba::rgb(0, 0, 170));
    assert_eq!(grouped(1, 51, 1, ""), colour('r'), "without the header's flag, Aseprite ignores both");
}

#[test]
fn a_linked_cel_has_its_own_position() {
    let first = vec![layer("a", VISIBLE, 0, 0, 0), cel(0, (0, 0), "3")];
    let linked = vec![cel_with(0, (2, 1), 255, 1, 0, words(&[0]))];
    let frame = &read(&file(&[(100, first), (100, linked)]), "").unwrap().frames[1];
    assert_eq!(frame.view(frame.cell), drawn(".... ..3."));
}

fn palette(size: i32, first: i32, colours: &str) -> Vec<u8> {
    let entries = colours.chars().map(colour).flat_map(|c| [0, 0, c.r, c.g, c.b, c.a]);
    sized(0x2019, &[longs(&[size, first, first + colours.len() as i32 - 1, 0, 0]), entries.collect()])
}

/// Gives the entry after the transparent one.
fn old_palette(kind: u16, levels: [u8; 3]) -> Vec<u8> {
    sized(kind, &[words(&[1]), vec![1, 1], levels.to_vec()])
}

/// The colour of index 1 in frames with these palette chunks.
fn colours_of_frames(palettes: &[&[Vec<u8>]]) -> Vec<Rgba> {
    let mut frames: Vec<_> =
        palettes.iter().map(|chunks| (100, [chunks, &[raw_cel(0, 1, &[1])][..]].concat())).collect();
    frames[0].1.insert(0, layer("a", VISIBLE, 0, 0, 0));
    first_pixels(&with_header(file(&frames), 8, 1), "")
}

#[test]
fn each_frame_has_the_palette_that_holds_there() {
    let [red, green, blue] = ['r', 'g', 'b'].map(colour);
    let (first, later) = ([palette(3, 0, "0rg")], [palette(3, 1, "b"), old_palette(4, [9; 3])]);
    assert_eq!(colours_of_frames(&[&first, &[], &later, &[]]), [red, red, blue, blue]);
    assert_eq!(
        colours_of_frames(&[&[old_palette(4, [255, 0, 0])], &[old_palette(4, [0, 255, 0])]]),
        [red, green]
    );
    assert_eq!(colours_of_frames(&[&[old_palette(0x11, [63, 21, 0])]]), [Rgba::rgb(255, 85, 0)]);
}

#[test]
fn what_no_pixel_needs_does_not_make_a_file_damaged() {
    let long = palette(300, 0, &"r".repeat(300));
    assert_eq!(colours_of_frames(&[std::slice::from_ref(&long)]), [colour('r')]);
    let user_data = sized(0x2020, &[longs(&[4, 0, 0])]);
    let chunks =
        vec![long, layer("a", VISIBLE, 0, 0, 0), user_data, cel(0, (0, 0), "g"), tag("gone", [5, 6], 0, 0)];
    assert_eq!(first_pixels(&file(&[(100, chunks)]), ""), [colour('g')]);
}

fn tagged(tags: &[Vec<u8>]) -> Vec<u8> {
    file(&[vec![(100, tags.to_vec())], vec![(100, Vec::new()); 5]].concat())
}

#[test]
fn a_tag_plays_the_tags_inside_it() {
    const FORWARD: u8 = 0;
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;
    for ((direction, repeat), inner, expected) in [
        ((FORWARD, 0), vec![tag("b", [1, 2], FORWARD, 3)], "012121234"),
        ((FORWARD, 0), vec![tag("b", [1, 3], PING_PONG, 0)], "0123214"),
        ((REVERSE, 0), vec![tag("b", [0, 1], FORWARD, 2)], "4321010"),
        ((PING_PONG, 2), vec![tag("b", [1, 2], REVERSE, 2)], "0212134312120"),
        ((PING_PONG, 0), vec![tag("b", [3, 4], FORWARD, 2)], "012343421"),
        ((FORWARD, 1), vec![tag("c", [1, 1], FORWARD, 2), tag("b", [1, 2], FORWARD, 2)], "011211234"),
        ((FORWARD, 1), vec![tag("b", [0, 2], FORWARD, 1), tag("c", [2, 3], FORWARD, 2)], "01223234"),
        ((FORWARD, 0), vec![tag("same", [0, 4], REVERSE, 2), tag("partly", [3, 5], FORWARD, 2)], "01234"),
    ] {
        let sprite = read(&tagged(&[inner, vec![tag("a", [0, 4], direction, repeat)]].concat()), "").unwrap();
        assert_eq!(String::from_iter(steps(&sprite, "a").0.iter().map(|step| step.0.to_string())), expected);
    }
    let endless = [tag("a", [0, 5], FORWARD, 60_000), tag("b", [0, 4], FORWARD, 60_000)];
    assert_says(read(&tagged(&endless), ""), &["65535 steps", "tag \"a\""]);
}

#[test]
fn a_name_may_be_repeated_until_it_is_used() {
    let twice = |chunk: Vec<u8>| tagged(&[chunk.clone(), chunk]);
    let tags = twice(tag("loop", [0, 1], 0, 0));
    assert_eq!(read(&tags, "").unwrap().animations.len(), 2);
    assert_eq!(read(&tags, "animations.loop = [3]").unwrap().animations.len(), 1);
    assert_says(read(&tags, "animations.loop = { once = true }"), &["either of two tags"]);
    let origins = twice(slice("origin", &[&[0, 0, 0, 2, 2]]));
    assert_says(read(&origins, ""), &["two slices", "slice \"origin\""]);
    assert_eq!(read(&origins, "origin = [1, 0]").unwrap().frames[0].cell.left, -1);
}

#[test]
fn a_wrong_frame_number_is_explained_in_the_editors_terms() {
    assert_says(
        read(&tagged(&[]), "animations.a = [6]"),
        &["Aseprite's frames 1 to 6 are numbered from 0 to 5"],
    );
}
