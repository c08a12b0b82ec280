use std::borrow::Cow;

use cartwright_base::SourceFile;
use cartwright_gfx::{Background, CellSize, Picture};
use png::{BitDepth, ColorType, Encoder, Info};

use crate::art::*;

fn shade(n: u32) -> u8 {
    (noise(7, n % 8, n / 8) % 4) as u8
}

/// An 8x8 PNG in which `samples` gives the samples of each shade.
fn saved(
    colour: ColorType,
    depth: BitDepth,
    samples: impl Fn(u8) -> Vec<u16>,
    set: impl Fn(&mut Info),
) -> SourceFile {
    let bits = (0..64)
        .flat_map(|n| samples(shade(n)))
        .flat_map(|s| (0..depth as u8).rev().map(move |bit| (s >> bit & 1) as u8));
    let data: Vec<u8> = bits
        .collect::<Vec<_>>()
        .chunks(8)
        .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit))
        .collect();
    let mut info = Info::with_size(8, 8);
    (info.color_type, info.bit_depth) = (colour, depth);
    set(&mut info);
    let mut bytes = Vec::new();
    Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap().write_image_data(&data).unwrap();
    SourceFile::new("art.png", bytes)
}

#[test]
fn every_way_to_save_a_picture_gives_the_same_tile() {
    use {BitDepth::*, ColorType::*};
    let level = |shade: u8, depth: BitDepth| ((3 - u32::from(shade)) * ((1 << depth as u8) - 1) / 3) as u16;
    let mut files = Vec::new();
    for depth in [Two, Four, Eight, Sixteen] {
        files.push(saved(Grayscale, depth, |s| vec![level(s, depth)], |_| ()));
    }
    for depth in [Eight, Sixteen] {
        files.push(saved(GrayscaleAlpha, depth, |s| vec![level(s, depth), level(0, depth)], |_| ()));
        files.push(saved(Rgb, depth, |s| vec![level(s, depth); 3], |_| ()));
        files.push(saved(Rgba, depth, |s| [s, s, s, 0].map(|s| level(s, depth)).to_vec(), |_| ()));
    }
    for depth in [Two, Four, Eight] {
        let shuffled = [85, 255, 0, 170].map(|level| [level; 3]).concat();
        let index = |s: u8| vec![[1, 3, 0, 2][usize::from(s)]];
        files.push(saved(Indexed, depth, index, |info| info.palette = Some(shuffled.clone().into())));
    }
    let with_profile = |info: &mut Info| {
        info.icc_profile = Some(Cow::Borrowed(b"any profile"));
        info.source_gamma = Some(png::ScaledFloat::new(1.0));
    };
    files.push(saved(Rgb, Eight, |s| vec![level(s, Eight); 3], with_profile));
    for file in files {
        let tile = Background::from_png(&file, CellSize::Tile, &Default::default()).unwrap().tiles[0];
        assert!((0..64).all(|n| tile.get(n % 8, n / 8) == shade(n)));
    }
}

#[test]
fn colours_under_transparent_pixels_do_not_count() {
    let hiding = |hidden: u16| {
        let samples = |s: u8| if s == 3 { vec![0, 0, 0, 255] } else { vec![hidden, s.into(), 9, 0] };
        Picture::from_png(&saved(ColorType::Rgba, BitDepth::Eight, samples, |_| ())).unwrap()
    };
    let keyed = saved(
        ColorType::Grayscale,
        BitDepth::One,
        |s| vec![(s != 3).into()],
        |info| {
            info.trns = Some(Cow::Borrowed(&[0, 1]));
        },
    );
    assert_eq!(hiding(0), hiding(200));
    assert_eq!(hiding(0), Picture::from_png(&keyed).unwrap());
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    for (width, height) in [(60_000, 60_000), (2_000_000_000, 1), (8192, 4097)] {
        let mut bytes = Vec::new();
        drop(Encoder::new(&mut bytes, width, height).write_header().unwrap());
        assert_says(
            Picture::from_png(&SourceFile::new("big.png", bytes)),
            &["too large", "big.png", "limit"],
        );
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let read = |bytes: &[u8]| Picture::from_png(&SourceFile::new("art.png", bytes));
    assert_says(read(b"\xFF\xD8\xFF\xE0 and so on"), &["JPEG", "export"]);
    assert_says(read(b""), &["empty"]);
    assert_says(read(&figure(4, 32, 32).to_png()[..70]), &["cut short"]);
}
