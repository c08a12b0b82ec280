use crate::*;

fn with_mask(mask: &Picture, colours: &[(Rgba, &str)]) -> Result<Map, Diagnostics> {
    let options = MapOptions {
        collision_image: Some("mask.png".into()),
        collision_colours: colours.iter().map(|&(colour, kind)| (colour, kind.into())).collect(),
        ..Default::default()
    };
    let map = Picture::from_fn(32, 16, |x, y| tile_pixel(1, x % 16, y));
    try_read(files().with("mask.png", mask.to_png()), map.to_png(), &options)
}

#[test]
fn a_collision_image_may_have_any_scale_ink_and_paper() {
    let red = Rgba::rgb(255, 0, 0);
    for (ink, paper) in [(Rgba::BLACK, Rgba::WHITE), (red, Rgba::CLEAR), (Rgba::WHITE, Rgba::CLEAR)] {
        for side in [1, 8] {
            let mask =
                Picture::from_fn(4 * side, 2 * side, |x, y| if x < side && y >= side { ink } else { paper });
            let map = with_mask(&mask, &[]).unwrap();
            assert_eq!((pictures(&map), collision(&map)), (vec![tile(1); 2], vec![[0, 0, 1, 0], [0; 4]]));
        }
    }
}

#[test]
fn colours_can_stand_for_kinds() {
    let blue = Rgba::rgb(0, 0, 255);
    let mask = Picture::from_fn(2, 1, |x, _| [blue, Rgba::BLACK][x as usize]);
    assert_eq!(
        collision(&with_mask(&mask, &[(blue, "water"), (Rgba::BLACK, "solid")]).unwrap()),
        [[2; 4], [1; 4]]
    );
    assert_says(&with_mask(&mask, &[(blue, "water")]).unwrap_err(), &["#000000", "mask.png, pixel (1, 0)"]);
}

#[test]
fn odd_sizes_are_noticed() {
    assert_says(&with_mask(&Picture::new(30, 16), &[]).unwrap_err(), &["30x16", "32x16"]);
    assert_says(&read(Picture::new(24, 16).to_png()).warnings, &["padded to 32x16"]);
}
