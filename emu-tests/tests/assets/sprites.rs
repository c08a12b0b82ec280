//! Every source holds the same two frames, which must show for 6 and 12 ticks in the same place.

use crate::*;

const INKS: [Rgba; 3] = [Rgba::WHITE, Rgba::rgb(255, 132, 0), Rgba::BLACK];
/// Neither side is a multiple of 8.
const SIZE: (u32, u32) = (12, 20);
const ANIMATION: &str = "animations.idle = '6, 0, 1:12'";

fn frame(number: u32) -> Picture {
    Picture::from_fn(SIZE.0, SIZE.1, |x, y| match (x * x + y * (number + 2)) % 5 {
        ink @ 0..3 => INKS[ink as usize],
        _ => Rgba::CLEAR,
    })
}

/// Frames drawn on a background, with their corners at these pixels.
fn arranged(mut background: Picture, frames: &[(u32, i32, i32)]) -> Picture {
    frames.iter().for_each(|&(number, x, y)| background.draw(&frame(number), x, y, 255));
    background
}

fn sheet() -> Vec<u8> {
    arranged(Picture::new(2 * SIZE.0, SIZE.1), &[(0, 0, 0), (1, SIZE.0 as i32, 0)]).to_png()
}

#[track_caller]
fn assert_plays(keys: &str, sources: &[(&str, Vec<u8>)]) {
    let mut files = room(&format!("[sprites.thing]\n{keys}"));
    sources.iter().for_each(|(path, bytes)| files.insert(path, bytes));
    let (left, top) = (5 * 16 + 8 - SIZE.0 as i32 / 2, 4 * 16 + 8 - SIZE.1 as i32 / 2);
    let expected = [0, 1].map(|number| arranged(plain_ground(), &[(number, left, top)]));
    let mut gb = start(&build(&mut Session::new(), &files), Model::Cgb);
    assert_eq!(runs(&mut gb, &expected, 40), [(0, 6), (1, 12)]);
}

#[test]
fn a_plain_sheet() {
    assert_plays(&format!("image = 'a.png'\nframe = [12, 20]\n{ANIMATION}"), &[("a.png", sheet())]);
}

#[test]
fn a_grid_sheet() {
    let is_line = |x: u32, y: u32| x.is_multiple_of(SIZE.0 + 1) || y.is_multiple_of(SIZE.1 + 1);
    let grid = Picture::from_fn(2 * SIZE.0 + 3, SIZE.1 + 2, |x, y| {
        if is_line(x, y) { Rgba::rgb(255, 0, 255) } else { Rgba::CLEAR }
    });
    let png = arranged(grid, &[(0, 1, 1), (1, SIZE.0 as i32 + 2, 1)]).to_png();
    assert_plays(&format!("image = 'a.png'\ngrid = true\n{ANIMATION}"), &[("a.png", png)]);
}

#[test]
fn an_xml_frame_list() {
    let list = "<asset><file>./a.png</file><frames>
        <frame id='7' x='12' y='0' w='12' h='20'>Talk</frame><frame id='3' x='0' y='0' w='12' h='20'>Stand</frame>
        </frames></asset>";
    assert_plays(
        "image = 'a.xml'\nanimations.idle = '6, 3, 7, Talk'",
        &[("a.xml", list.into()), ("a.png", sheet())],
    );
}

#[test]
fn a_rendered_sequence_with_a_marker() {
    let render = |number| arranged(Picture::new(64, 64), &[(number, 30, 10)]).resized(128, 128).to_png();
    let marker = Picture::from_fn(128, 128, |x, y| {
        if (70..74).contains(&x) && (38..42).contains(&y) { Rgba::BLACK } else { Rgba::CLEAR }
    });
    let sources = [("r/2.png", render(0)), ("r/10.png", render(1)), ("marker.png", marker.to_png())];
    assert_plays(&format!("image = 'r'\nmarker = 'marker.png'\nscale = 0.5\n{ANIMATION}"), &sources);
}

#[test]
fn equipment_over_a_body() {
    let half = |is_left: bool| {
        let whole = Picture::from_png(&cartwright_base::SourceFile::new("a.png", sheet())).unwrap();
        Picture::from_fn(whole.width(), whole.height(), |x, y| {
            if (x % SIZE.0 < 5) == is_left { whole.get(x, y) } else { Rgba::CLEAR }
        })
    };
    let keys = format!(
        "image = 'gear.png'\nframe = [12, 20]\nover = 'body'\n[sprites.body]\nimage = 'body.png'\nframe = [12, 20]\n{ANIMATION}"
    );
    assert_plays(&keys, &[("gear.png", half(true).to_png()), ("body.png", half(false).to_png())]);
}

/// One layer of raw RGBA cels, the tag `idle`, and durations of 100 and 200 ms.
#[test]
fn an_aseprite_file() {
    let block = |kind: u16, fields: &[u16], rest: &[u8]| {
        let length = 6 + 2 * fields.len() + rest.len();
        let head = [length as u16, 0, kind].into_iter().chain(fields.iter().copied());
        head.flat_map(u16::to_le_bytes).chain(rest.iter().copied()).collect::<Vec<u8>>()
    };
    let (width, height) = (SIZE.0 as u16, SIZE.1 as u16);
    let cel = |number| {
        let pixels: Vec<u8> =
            frame(number).pixels().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]).collect();
        block(0x2005, &[0, 0, 0, 255, 0, 0, 0, 0, width, height], &pixels)
    };
    let layer = block(0x2004, &[1, 0, 0, 0, 0, 0, 255, 0, 4], b"Body");
    let tags = block(0x2018, &[1, 0, 0, 0, 0, 0, 1], &[&[0; 13][..], b"\x04\0idle"].concat());
    let frames = [
        block(0xF1FA, &[3, 100, 0, 0, 0], &[layer, tags, cel(0)].concat()),
        block(0xF1FA, &[1, 200, 0, 0, 0], &cel(1)),
    ];
    let file = block(0xA5E0, &[&[2, width, height, 32, 1][..], &[0; 56]].concat(), &frames.concat());
    assert_plays("image = 'a.aseprite'", &[("a.aseprite", file)]);
}
