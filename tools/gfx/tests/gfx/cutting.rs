use cartwright_gfx::{Fewest, Flip, Metasprites, ObjectSize, Painted, Picture, Rect, Rgba, Sprite};
use proptest::prelude::*;

use crate::art::*;

fn side_by_side(frames: &[Picture], options: &str) -> Sprite {
    let (width, height) = (frames[0].width(), frames[0].height());
    let sheet = Picture::from_fn(width * frames.len() as u32, height, |x, y| {
        frames[(x / width) as usize].get(x % width, y)
    });
    sprite(&sheet, &format!("frame = [{width}, {height}]\n{options}")).unwrap()
}

/// Cuts, and checks that the objects draw each frame exactly and cost no more than the plain grid.
fn cut(sprite: &Sprite, size: ObjectSize, fewest: Fewest) -> (Vec<usize>, usize) {
    let painted = Painted::new(&[sprite], size).unwrap();
    let cut = Metasprites::cut(&painted.sprites[0], size, fewest);
    let plain = Metasprites::on_grid(&painted.sprites[0], size);
    for (n, frame) in sprite.all_frames().enumerate() {
        let Rect { left, top, right, bottom } = frame.cell;
        let around = Rect { left: left - 16, top: top - 16, right: right + 16, bottom: bottom + 16 };
        assert_eq!(cut.render(n, &painted.palettes, around), frame.view(around));
        assert_eq!(plain.render(n, &painted.palettes, around), frame.view(around));
        assert!(
            plain.frames[n].iter().all(|o| (o.x - left) % 8 == 0 && (o.y - top) % size.height() as i32 == 0)
        );
        assert!(cut.frames[n].len() <= plain.frames[n].len());
    }
    assert!(cut.tiles.len() <= plain.tiles.len());
    (cut.frames.iter().map(Vec::len).collect(), cut.tiles.len())
}

fn speckled(seed: u32, width: u32, height: u32) -> Picture {
    Picture::from_fn(width, height, |x, y| colour(['0', '1', '3'][(noise(seed, x, y) % 3) as usize]))
}

fn placed(parts: &[(&Picture, i32, i32)]) -> Picture {
    let mut frame = Picture::new(32, 32);
    parts.iter().for_each(|&(part, x, y)| frame.draw(part, x, y, 255));
    frame
}

#[test]
fn objects_leave_the_grid() {
    let (a, b) = (speckled(1, 8, 8), speckled(2, 8, 8));
    let staggered = side_by_side(&[placed(&[(&a, 3, 5), (&b, 11, 9), (&a, 20, 21)])], "");
    assert_eq!(cut(&staggered, ObjectSize::Small, Fewest::Objects), (vec![3], 2));
}

#[test]
fn moved_and_flipped_frames_share_tiles() {
    let body = speckled(1, 13, 11);
    let frames = [(Flip::NONE, 1, 2), (Flip::NONE, 9, 7), (Flip::X, 4, 4), (Flip::BOTH, 17, 20)];
    let sprite = side_by_side(&frames.map(|(flip, x, y)| placed(&[(&body.flipped(flip), x, y)])), "");
    assert_eq!(cut(&sprite, ObjectSize::Tall, Fewest::Objects), (vec![2; 4], 4));
}

#[test]
fn a_symmetrical_frame_needs_half_its_tiles_even_when_the_halves_overlap() {
    let half = speckled(1, 7, 16);

    let mirrored = Picture::from_fn(13, 16, |x, y| half.get(x.min(12 - x), y));
    assert_eq!(
        cut(&side_by_side(&[placed(&[(&mirrored, 5, 3)])], ""), ObjectSize::Tall, Fewest::Objects),
        (vec![2], 2)
    );
}

#[test]
fn fewest_bytes_spends_an_object_to_save_a_tile() {
    let (a, b) = (speckled(1, 3, 8), speckled(2, 3, 8));
    let frames = [placed(&[(&a, 0, 0)]), placed(&[(&b, 0, 0)]), placed(&[(&a, 5, 0), (&b, 9, 0)])];
    assert_eq!(cut(&side_by_side(&frames, ""), ObjectSize::Small, Fewest::Objects), (vec![1, 1, 1], 3));
    assert_eq!(cut(&side_by_side(&frames, ""), ObjectSize::Small, Fewest::Bytes), (vec![1, 1, 2], 2));
}

#[test]
fn white_is_never_transparent_and_black_is_always_three() {
    for (art, numbers, obp) in [("0.3", [1, 0, 3], 0xD0), ("013", [1, 2, 3], 0xD0), ("123", [1, 2, 3], 0xE4)]
    {
        let painted = Painted::new(&[&sprite(&drawn(art), "").unwrap()], ObjectSize::Small).unwrap();
        let tile = Metasprites::on_grid(&painted.sprites[0], ObjectSize::Small).tiles[0];
        assert_eq!(([0, 1, 2].map(|x| tile.get(x, 0)), painted.palettes[0].to_obp()), (numbers, obp));
    }
}

#[test]
fn recoloured_sprites_share_tiles_under_their_own_palettes() {
    let green = speckled(1, 16, 16).map(|c| if c == colour('1') { colour('g') } else { c });
    let [grey, green] = [speckled(1, 16, 16), green].map(|picture| sprite(&picture, "").unwrap());
    let painted = Painted::new(&[&grey, &green, &grey], ObjectSize::Tall).unwrap();
    let cut = Metasprites::cut(&painted.sprites.concat(), ObjectSize::Tall, Fewest::Objects);
    assert_eq!((painted.palettes.len(), cut.tiles.len()), (2, 4));
    assert_eq!(cut.frames.iter().map(|objects| objects[0].palette).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn given_palettes_stack_where_one_is_not_enough() {
    let art = drawn("013 rgb");
    assert_says(
        Painted::new(&[&sprite(&art, "").unwrap()], ObjectSize::Tall),
        &["6 colours", "transparent = "],
    );
    let stacked = sprite(&art, "palette = [['#fff', '#aaa', '#000'], ['#0f0', '#f00', '#00f']]").unwrap();
    assert_eq!(cut(&stacked, ObjectSize::Tall, Fewest::Objects).0, [2]);
}

#[test]
fn a_ninth_sprite_palette_is_refused() {
    let tinted = |n: u8| sprite(&drawn("013").map(|colour| Rgba { b: 20 * n, ..colour }), "").unwrap();
    let sprites: Vec<_> = (0..9).map(tinted).collect();
    assert_says(
        Painted::new(&sprites.iter().collect::<Vec<_>>(), ObjectSize::Tall),
        &["8 palettes", "art.png"],
    );
}

#[test]
fn frames_larger_than_the_screen_allows_are_still_exact() {
    let blot = speckled(1, 20, 20);
    let mut wide = Picture::new(210, 110);
    [(0, 0), (85, 85), (190, 40)].into_iter().for_each(|(x, y)| wide.draw(&blot, x, y, 255));
    assert_eq!(cut(&sprite(&wide, "").unwrap(), ObjectSize::Tall, Fewest::Objects).0.len(), 1);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn objects_rebuild_every_frame(
        (width, height) in (1..30u32, 1..36u32),
        seeds in prop::collection::vec(0..60u32, 1..5),
        (tall, bytes, two_palettes) in any::<(bool, bool, bool)>(),
    ) {
        let frame = |&seed: &u32| {
            let figure = figure(seed, width, height);
            Picture::from_fn(width, height, |x, y| Rgba { b: if two_palettes && x >= 8 { 7 } else { 0 }, ..figure.get(x, y) })
        };
        let sprite = side_by_side(&seeds.iter().map(frame).collect::<Vec<_>>(), "");
        let size = if tall { ObjectSize::Tall } else { ObjectSize::Small };
        cut(&sprite, size, if bytes { Fewest::Bytes } else { Fewest::Objects });
    }
}

#[test]
fn a_background_colour_gets_one_error_whose_remedy_works() {
    let on = |key: Rgba, inks: &'static [char]| {
        Picture::from_fn(48, 16, move |x, y| {
            if (4..12).contains(&(x % 16)) && y > 2 { colour(inks[y as usize % inks.len()]) } else { key }
        })
    };
    let paint = |art: &Picture, options: &str| {
        Painted::new(&[&sprite(art, &format!("frame = [16, 16]\n{options}")).unwrap()], ObjectSize::Tall)
    };
    for key in [Rgba::rgb(0x65, 0xFF, 0), LINE] {
        let (art, remedy) = (on(key, &['0', '1', '3']), format!("transparent = \"{key}\""));
        for options in ["", "palette = ['#fff', '#aaa', '#000']"] {
            let problems = paint(&art, options).unwrap_err();
            assert_eq!((problems.len(), problems.to_string().contains("repaint")), (1, false), "{problems}");
            assert_says(Err::<(), _>(problems), &[&remedy, "art.png"]);
        }
        paint(&art, &remedy).unwrap();
    }
    let warnings = |options| sprite(&on(Rgba::rgb(0x65, 0xFF, 0), &['3']), options).unwrap().warnings.len();
    assert_eq!(
        ["", "transparent = '#65ff00'", "palette = ['#65ff00', '#aaa', '#000']"].map(warnings),
        [1, 0, 0]
    );
}
