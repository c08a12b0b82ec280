use std::num::NonZeroU8;

use cartwright_base::{Diagnostics, Place, SourceFile};

use crate::{Font, FontOptions, Picture, Rgba, Typeface};

/// Each glyph is its number, advance, `BBX` and rows.
fn bdf(charset: &str, ascent: u32, glyphs: &[(i32, u32, &str, &str)]) -> String {
    let (registry, encoding) = charset.split_once('-').unwrap();
    let mut text = format!(
        "STARTFONT 2.1\nCHARSET_REGISTRY \"{registry}\"\nCHARSET_ENCODING \"{encoding}\"\n\
         FONT_ASCENT {ascent}\nFONT_DESCENT 2\n"
    );
    for (number, advance, bounds, rows) in glyphs {
        let rows = rows.replace(' ', "\n");
        text += &format!(
            "STARTCHAR c\nENCODING {number}\nDWIDTH {advance} 0\nBBX {bounds}\nBITMAP\n{rows}\nENDCHAR\n"
        );
    }
    text + "ENDFONT\n"
}

fn read(text: impl AsRef<[u8]>) -> Result<Typeface, Diagnostics> {
    Typeface::from_bdf(&SourceFile::new("font.bdf", text.as_ref()))
}

fn small() -> String {
    let glyphs = [
        (76, 4, "2 3 1 0", "80 80 C0"),
        (106, 1, "2 2 -1 -2", "40 80"),
        (32, 2, "0 0 0 0", ""),
        (-1, 2, "1 1 0 0", "80"),
    ];
    bdf("ISO10646-1", 6, &glyphs)
}

#[test]
fn bdf_glyphs_share_a_baseline_and_end_in_a_blank_column() {
    let font = read(small()).unwrap();
    assert_eq!(font.glyph('L').unwrap(), [0, 0b11_1000, 0b10_0000, 0]);
    assert_eq!(font.glyph('j').unwrap(), [0x80, 0x40, 0]);
    assert_eq!(font.glyph(' ').unwrap(), [0, 0]);
    assert_eq!((font.glyph('x'), font.is_too_large('x'), font.is_tall()), (None, false, false));
    assert_eq!(read([b"COMMENT \xA9\n", small().replace('\n', "\r\n").as_bytes()].concat()).unwrap(), font);
}

#[test]
fn bdf_glyphs_that_do_not_fit_are_remembered() {
    let full = "FFFF ".repeat(16);
    let glyphs = [
        (65, 16, "16 16 0 -2", full.as_str()),
        (66, 17, "17 1 0 0", "FFFF80"),
        (67, 2, "1 1 0 14", "80"),
        (68, 2, "24 1 0 -2", "800000"),
    ];
    let font = read(bdf("ISO8859-1", 14, &glyphs)).unwrap();
    assert_eq!(font.glyph('A').unwrap(), [&[0xFFFF; 16][..], &[0]].concat());
    assert_eq!(font.glyph('D').unwrap(), [0x8000, 0]);
    assert!(font.is_tall() && ['B', 'C'].iter().all(|&c| font.is_too_large(c) && font.glyph(c).is_none()));
}

#[test]
fn bdf_charsets_become_unicode() {
    for (charset, number, character) in [
        ("JISX0208.1983-0", 0x2422, 'あ'),
        ("JISX0208.1983-0", 0x2141, '\u{301C}'),
        ("JISX0201.1976-0", 0xB1, 'ｱ'),
        ("GB2312.1980-0", 0x3021, '啊'),
        ("KSC5601.1987-0", 0x3021, '가'),
        ("ISO8859-2", 0xB3, 'ł'),
        ("KOI8-R", 0xC1, 'а'),
    ] {
        let font = read(bdf(charset, 6, &[(number, 2, "1 1 0 5", "80")])).unwrap();
        assert_eq!(font.glyph(character), Some(vec![1, 0]), "{charset}");
    }
}

#[test]
fn bdf_mistakes_are_reported_at_their_line() {
    for (old, new, place, words) in [
        ("STARTFONT", "", "font.bdf", "not a BDF font"),
        ("ISO10646", "Dingbats", "font.bdf:2:1", "Dingbats-1"),
        ("FONT_DESCENT 2", "SIZE 8 75 75 4", "font.bdf:5:1", "grey"),
        ("2 3 1 0", "2 3 1", "font.bdf:9:1", "4 whole numbers"),
        ("2 3 1 0", "2 -3 1 0", "font.bdf:9:1", "negative"),
        ("2 3 1 0", "2 9999999 1 0", "font.bdf:14:1", "has 3 rows"),
        ("C0", "G0", "font.bdf:13:1", "hexadecimal"),
        ("ENDFONT", "", "font.bdf:36:1", "without `ENDFONT`"),
    ] {
        let errors = read(small().replace(old, new)).unwrap_err();
        assert!(errors[0].message().contains(words), "{errors}");
        assert_eq!(errors[0].place().unwrap().to_string(), place);
    }
}

#[test]
fn a_damaged_bdf_is_refused_at_a_place_or_gives_sound_glyphs() {
    let whole = small().into_bytes();
    for at in 0..whole.len() {
        let damaged = |damage: &[u8]| [&whole[..at], damage, &whole[at + 1..]].concat();
        let damages: [&[u8]; 7] = [b"", b"-", b"\n", b"\xFF", b"15", b"9999999", b"-2147483648"];
        for bytes in damages.map(damaged).into_iter().chain([whole[..at].to_vec()]) {
            match read(bytes) {
                Ok(font) => {
                    let mut glyphs = "Lj ".chars().filter_map(|character| font.glyph(character));
                    assert!(glyphs.all(|columns| columns.len() <= 17 && columns.last() == Some(&0)));
                }
                Err(errors) => assert!(errors[0].place().is_some()),
            }
        }
    }
}

/// An image whose one cell, for `A`, has a block of ink in its corner.
fn block(width: u32, height: u32) -> (SourceFile, FontOptions, Place) {
    let ink = |x, y| if x < width && y < height { Rgba::rgb(0, 0, 0) } else { Rgba::CLEAR };
    let png = SourceFile::new("font.png", Picture::from_fn(20, 20, ink).to_png());
    let cell = [NonZeroU8::new(20).unwrap(); 2];
    let options = FontOptions { characters: Some("A".into()), cell, spacing: 2, ..FontOptions::default() };
    (png, options, Place::file("cartwright.toml"))
}

#[test]
fn an_image_has_glyphs_of_up_to_16_pixels_and_small_ones_keep_their_released_width() {
    for (width, height, columns) in [(3, 8, 5), (7, 8, 8), (8, 8, 9), (7, 9, 9), (9, 8, 11), (16, 16, 17)] {
        let (png, options, place) = block(width, height);
        let font = Typeface::from_png(&png, &options, &place).unwrap();
        let expected = (0..columns).map(|x| if x < width { u16::MAX >> (16 - height) } else { 0 });
        assert_eq!(font.glyph('A').unwrap(), Vec::from_iter(expected), "{width}x{height}");
        assert_eq!(font.is_tall(), height > 8);
        assert_eq!(Font::from_png(&png, &options, &place).is_ok(), width.max(height) <= 8);
    }
    let (png, options, place) = block(17, 4);
    assert!(
        Typeface::from_png(&png, &options, &place).unwrap_err()[0].message().contains("larger than 16x16")
    );
}
