//! Command lines in, bytes out.

use std::collections::BTreeMap;
use std::process::Command;

use cartwright_base::{Diagnostics, MemoryFiles, SourceFile};
use cartwright_gfx::{Flip, Picture, Rgba};
use cartwright_rgbgfx::{Converted, Options, convert};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RED: Rgba = Rgba::rgb(255, 0, 0);
const BLUE: Rgba = Rgba::rgb(0, 0, 255);
const ALL_OUTPUTS: &str = "-otiles -tmap -aattrs -ppal -qpalmap";

/// Each flag is one word, with its value attached.
fn run(files: &MemoryFiles, line: &str) -> Result<Converted, Diagnostics> {
    let mut options = Options::default();
    for word in line.split_whitespace() {
        match word.strip_prefix('-') {
            Some(flag) => options.set(flag.chars().next().unwrap(), flag[1..].as_ref())?,
            None => options.set_image(word.into()),
        }
    }
    convert(&options, files)
}

fn outputs(files: &MemoryFiles, line: &str) -> BTreeMap<String, Vec<u8>> {
    run(files, line)
        .unwrap()
        .files
        .into_iter()
        .map(|(path, bytes)| (path.display().to_string(), bytes))
        .collect()
}

fn image(picture: &Picture) -> MemoryFiles {
    MemoryFiles::new().with("in.png", picture.to_png())
}

fn converted(picture: &Picture, flags: &str) -> BTreeMap<String, Vec<u8>> {
    outputs(&image(picture), &format!("{flags} {ALL_OUTPUTS} in.png"))
}

/// A row of tiles, each in vertical stripes of its colours.
fn striped(tiles: &[&[Rgba]]) -> Picture {
    Picture::from_fn(8 * tiles.len() as u32, 8, |x, _| {
        let colours = tiles[x as usize / 8];
        colours[x as usize % 8 % colours.len()]
    })
}

#[test]
fn greys_keep_their_shades_and_colours_close_up() {
    let greys = converted(&striped(&[&[Rgba::WHITE, Rgba::BLACK]]), "");
    assert_eq!(
        (&greys["tiles"][..2], &greys["pal"][..]),
        (&[0x55; 2][..], &[0xFF, 0x7F, 0, 0x80, 0, 0x80, 0, 0][..])
    );
    let colours = converted(&striped(&[&[BLUE, RED]]), "");
    assert_eq!(
        (&colours["tiles"][..2], &colours["pal"][..]),
        (&[0xAA, 0][..], &[31, 0, 0, 0x7C, 255, 255, 255, 255][..])
    );
    assert_eq!(converted(&striped(&[&[Rgba::WHITE, Rgba::BLACK]]), "-d1 -cdmg=1b")["tiles"], [0xAA; 8]);
}

#[test]
fn mirrors_banks_and_bases_reach_the_maps() {
    let corner = Picture::from_fn(8, 8, |x, y| if x + 2 * y < 5 { Rgba::BLACK } else { Rgba::WHITE });
    let mut picture = Picture::from_fn(40, 8, |_, _| Rgba::WHITE);
    for (x, flip) in [(0, Flip::NONE), (8, Flip::X), (16, Flip::Y), (24, Flip::BOTH)] {
        picture.draw(&corner.flipped(flip), x, 0, 255);
    }
    let out = converted(&picture, "-m -N1,1 -b$10,0b11 -l9");
    assert_eq!((out["tiles"].len(), &out["map"][..]), (32, &[16, 16, 16, 16, 3][..]));
    assert_eq!((&out["attrs"][..], &out["palmap"][..]), (&[1, 0x21, 0x41, 0x61, 9][..], &[9; 5][..]));
    assert_eq!(converted(&picture, "-X")["map"], [0, 0, 1, 1, 2]);
    assert_eq!(converted(&picture, "-L8,0:3,1 -x1")["tiles"].len(), 32);
}

#[test]
fn colours_outside_a_slice_still_decide_how_its_palette_is_sorted() {
    let black_in = |beside: Rgba| converted(&striped(&[&[Rgba::BLACK], &[beside]]), "-L0,0:1,1")["tiles"][0];
    assert_eq!([black_in(Rgba::WHITE), black_in(RED)], [0xFF, 0]);
}

#[test]
fn a_transparent_background_takes_no_place_in_the_palette() {
    let out =
        converted(&striped(&[&[Rgba::CLEAR], &[255, 170, 85, 0].map(Rgba::grey)]), "-Btransparent -cdmg");
    assert_eq!(out["tiles"], [0x55, 0x33].repeat(8));
}

#[test]
fn every_palette_format_reads_alike() {
    let swatches = Picture::from_fn(4, 2, |x, _| if x < 2 { RED } else { BLUE }).to_png();
    let act = [&[255, 0, 0, 0, 0, 255][..], &[0; 762], &[0, 2, 0, 0]].concat();
    let aco = vec![0, 1, 0, 2, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0];
    let forms: [(&str, Vec<u8>); 7] = [
        ("hex", "\u{feff}FF0000\r\n\r\n0000ff".into()),
        ("GPL", "GIMP Palette\nName: Two\n#\n255   0   0\tRed\n  0 0 255\n".into()),
        ("psp", "JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n0 0 255\r\n".into()),
        ("gbc", vec![31, 0, 0, 0x7C]),
        ("png", swatches),
        ("act", act),
        ("aco", aco),
    ];
    for (format, bytes) in forms {
        let files = MemoryFiles::new().with("given", bytes);
        assert_eq!(
            outputs(&files, &format!("-s2 -c{format}:given -ppal"))["pal"],
            [31, 0, 0, 0x7C],
            "{format}"
        );
    }
    assert_eq!(
        outputs(&MemoryFiles::new(), "-s2 -c#f00,#none;#0000FF; -ppal")["pal"],
        [31, 0, 255, 255, 0, 0x7C, 255, 255]
    );
}

#[test]
fn automatic_names_follow_the_image_or_the_output() {
    let files = image(&striped(&[&[RED]]));
    assert_eq!(Vec::from_iter(outputs(&files, "-T -P in.png").into_keys()), ["in.pal", "in.tilemap"]);
    assert_eq!(
        Vec::from_iter(outputs(&files, "-O -A -oout.2bpp in.png").into_keys()),
        ["out.2bpp", "out.attrmap"]
    );
}

#[test]
fn faults_say_where_they_are() {
    let five = [0, 60, 120, 180, 240].map(Rgba::grey);
    let faults: [(&[Rgba], &str, &str); 8] = [
        (&five, "", "pixels (8, 0) to (15, 7)"),
        (&[Rgba::new(1, 2, 3, 128)], "", "neither transparent nor opaque"),
        (&[BLUE], "-c#f00", "no given palette holds #0000ff"),
        (&[BLUE], "-cdmg", "is not grey"),
        (&[BLUE], "-s1 -n1", "2 palettes"),
        (&[BLUE, RED], "-B#00f", "background colour"),
        (&[BLUE], "-L0,0:3,1", "outside the image"),
        (&[BLUE], "-x1 -otiles -Werror=trim-nonempty", "trims a tile"),
    ];
    for (colours, flags, expected) in faults {
        let errors =
            run(&image(&striped(&[&[RED], colours])), &format!("{flags} in.png")).unwrap_err().to_string();
        assert!(errors.contains(expected), "{errors}");
    }
}

/// Tiles that each use a few of a dozen colours, all of which the console can show exactly.
fn art() -> impl Strategy<Value = Picture> {
    let tile = (prop::collection::vec(0..12u8, 1..=3), 0..8u32);
    (prop::collection::vec(tile, 12), any::<bool>()).prop_map(|(tiles, has_holes)| {
        Picture::from_fn(32, 24, |x, y| {
            let (colours, pattern) = &tiles[(y / 8 * 4 + x / 8) as usize];
            let number = colours[((x % 8) * (y % 8 + pattern)) as usize % colours.len()];
            let [r, g, b] = [number * 2, number * 7 % 32, 31 - number].map(|level| level << 3 | level >> 2);
            if has_holes && x == y { Rgba::CLEAR } else { Rgba::rgb(r, g, b) }
        })
    })
}

fn flags() -> impl Strategy<Value = String> {
    prop::sample::subsequence(vec!["-u", "-X", "-Y", "-Z", "-b200,7", "-l5", "-N2,256"], 0..=7)
        .prop_map(|flags| flags.join(" ") + " -n64")
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn reverse_mode_rebuilds_the_image(picture in art(), flags in flags()) {
        let files = converted(&picture, &flags).into_iter().fold(MemoryFiles::new(), |files, (name, bytes)| files.with(name, bytes));
        let png = outputs(&files, &format!("{flags} {ALL_OUTPUTS} -r4 back.png")).remove("back.png").unwrap();
        prop_assert_eq!(Picture::from_png(&SourceFile::new("back.png", png)).unwrap(), picture);
    }
}

#[test]
fn outputs_equal_those_of_rgbgfx() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |picture: &Picture, flags: &str| {
        let ours = converted(picture, flags);
        let pixels: Vec<_> = picture.pixels().iter().flat_map(|it| [it.r, it.g, it.b, it.a]).collect();
        rgbds_oracle::assert_agrees(&[flags.as_bytes(), &pixels], &Vec::from_iter(ours.values()), || {
            std::fs::write(folder.path().join("in.png"), picture.to_png()).unwrap();
            let line = format!("{flags} {ALL_OUTPUTS} in.png");
            let status = Command::new("rgbgfx").current_dir(&folder).args(line.split_whitespace()).status();
            assert!(status.unwrap().success());
            for (name, bytes) in &ours {
                assert_eq!(bytes, &std::fs::read(folder.path().join(name)).unwrap(), "{name}");
            }
        });
    };
    proptest!(cases(60), |(picture in art(), flags in flags(), curve: bool)| {
        compare(&picture, &if curve { flags + " -C" } else { flags });
    });
}
