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

#[test]
fn padding_continues_the_edge_and_its_collision() {
    let edge = |x: u32, y: u32| {
        if x >= 16 {
            Rgba::BLACK
        } else if y >= 9 {
            Rgba::grey(85)
        } else {
            Rgba::WHITE
        }
    };
    let mask = Picture::from_fn(20, 10, |x, _| edge(x, 0));
    let options = MapOptions { collision_image: Some("mask.png".into()), ..Default::default() };
    let map = Picture::from_fn(20, 10, edge).to_png();
    let map = try_read(files().with("mask.png", mask.to_png()), map, &options).unwrap();
    assert_eq!(map.picture().unwrap(), Picture::from_fn(32, 16, edge));
    assert_eq!((collision(&map), map.warnings.len()), (vec![[0; 4], [1; 4]], 1));
}

#[test]
fn fine_collision_is_pointed_at_in_its_own_image() {
    let mask = Picture::from_fn(16, 8, |x, _| if x == 9 { Rgba::BLACK } else { Rgba::WHITE });
    assert_says(
        &with_mask(&mask, &[]).unwrap().warnings,
        &["finer than", "mask.png, pixels (8, 0) to (15, 7)"],
    );
    let layer = "<imagelayer name='Collision'><image source='mask.png' trans='ffffff'/></imagelayer>";
    let map = try_read(files().with("mask.png", mask.to_png()), tmx("", layer), &Default::default());
    assert_says(&map.unwrap().warnings, &["finer than", "mask.png, pixels (0, 0) to (15, 7)"]);
}
