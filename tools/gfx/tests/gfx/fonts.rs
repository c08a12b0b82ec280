use cartwright_base::{Diagnostics, Place, SourceText};
use cartwright_gfx::{Font, Glyph};

use crate::art::*;

fn font(art: &str, options: &str) -> Result<Font, Diagnostics> {
    Font::from_png(&png(&drawn(art)), &toml::from_str(options).unwrap(), &Place::file("cartwright.toml"))
}

const THREE: &str = "cell = [4, 2]\ncharacters = 'ié\u{416}'";

fn glyph(top: u8, second: u8, width: u8) -> Option<Glyph> {
    Some(Glyph { rows: [top, second, 0, 0, 0, 0, 0, 0], width })
}

#[test]
fn widths_follow_the_ink_whatever_its_colour() {
    for (ink, paper) in [("3", "0"), ("0", "3"), ("0", "."), ("r", "+")] {
        let font = font(&"_#__##__#_#_ _#__#____#__".replace('#', ink).replace('_', paper), THREE).unwrap();
        let expected = [glyph(0x80, 0x80, 2), glyph(0xC0, 0x80, 3), glyph(0xA0, 0x40, 4), glyph(0, 0, 3)];
        assert_eq!(['i', 'é', 'Ж', ' '].map(|character| font.glyph(character)), expected);
    }
}

#[test]
fn a_font_may_mark_its_own_widths_or_be_monospaced() {
    let marked = font("030+00++3000 030+00++0000", "cell = [4, 2]\ncharacters = 'i _'").unwrap();
    assert_eq!(['i', ' '].map(|character| marked.glyph(character)), [glyph(0x40, 0x40, 3), glyph(0, 0, 2)]);
    let even = font("0300 0300", "cell = [4, 2]\ncharacters = 'i'\nmonospace = true").unwrap();
    assert_eq!(['i', ' '].map(|character| even.glyph(character)), [glyph(0x40, 0x40, 4), glyph(0, 0, 4)]);
}

#[test]
fn only_used_glyphs_are_kept_and_a_missing_one_names_its_line() {
    let font = font(".3..33..3.3. .3..3....3..", THREE).unwrap();
    let text = SourceText::new("story.txt", "e\u{301} i\nixi");
    let used = font.used_by([(&text.as_str()[..5], text.span(0..5))]).unwrap();
    assert_eq!(used.into_keys().collect::<String>(), " ié");
    assert_says(font.used_by([("ixi", text.span(6..9))]), &["`x` (U+0078)", "story.txt:2", "art.png"]);
}

#[test]
fn a_list_that_does_not_suit_the_image_is_refused() {
    assert_says(font("3... ....", THREE), &["lists 3", "1 cells"]);
    assert_says(font("3.33", "cell = [2, 1]\ncharacters = 'aa'"), &["listed twice", "(2, 0)"]);
    assert_says(font("333333333.", "cell = [10, 1]\ncharacters = 'w'"), &["larger than 8x8"]);
    assert_says(font("013", "cell = [3, 1]"), &["set `ink`"]);
}
