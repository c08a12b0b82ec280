use cartwright_gfx::{Picture, Rgba};
use proptest::prelude::*;

use crate::art::*;

fn frames(sheet: &Picture) -> Vec<Picture> {
    sprite(sheet, "grid = true").unwrap().frames.iter().map(|frame| frame.view(frame.cell)).collect()
}

#[test]
fn space_beside_a_short_row_may_be_clear_or_filled() {
    for filler in [".", "0", "+"] {
        let sheet = "+++++++ +r+gg.+ +++++++ +b+???? +b+???? +++????".replace('?', filler);
        assert_eq!(frames(&drawn(&sheet)), [drawn("r"), drawn("gg."), drawn("b b")], "{filler}");
    }
}

#[test]
fn a_margin_around_the_grid_is_skipped() {
    assert_eq!(frames(&drawn("...... .++++. .+rg+. .++++. ......")), [drawn("rg")]);
}

#[test]
fn an_opaque_margin_is_not_taken_for_the_line() {
    let sheet = drawn("000000000 000000000 00++++++0 00+r+g.+0 00++++++0 000000000");
    assert_eq!(frames(&sheet), [drawn("r"), drawn("g.")]);
}

#[test]
fn a_sheet_without_a_grid_is_refused() {
    assert_says(sprite(&drawn("0000 0000 0000"), "grid = true"), &["no frame", "(0, 0)"]);
    assert_says(sprite(&drawn("... ..."), "grid = true"), &["blank"]);
}

#[test]
fn the_lines_colour_inside_a_frame_is_named() {
    let sheet = drawn("+++++++ +.....+ +.....+ +..+..+ +.....+ +++++++");
    assert_says(sprite(&sheet, "grid = true"), &["inside a frame", "pixel (3, 3)"]);
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn frames_come_back_in_order(rows in rows_of_frames(1), apart in 0..4u32) {
        prop_assert_eq!(frames(&grid_sheet(&rows, apart)), rows.concat());
    }

    #[test]
    fn any_one_broken_pixel_is_named(rows in rows_of_frames(3), which: prop::sample::Index, clear: bool, apart in prop::sample::select(vec![0, 3])) {
        let mut sheet = grid_sheet(&rows, apart);
        let line: Vec<u32> = (0..).zip(sheet.pixels()).filter(|(_, colour)| **colour == LINE).map(|(n, _)| n).collect();
        let (x, y) = (which.get(&line) % sheet.width(), which.get(&line) / sheet.width());
        sheet.set(x, y, if clear { Rgba::CLEAR } else { Rgba::rgb(254, 0, 255) });
        assert_says(sprite(&sheet, "grid = true"), &[&format!("pixel ({x}, {y})")]);
    }
}
