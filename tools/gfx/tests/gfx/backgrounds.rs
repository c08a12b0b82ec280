use cartwright_base::{MemoryFiles, SourceFile};
use cartwright_gfx::{Background, CellSize, Picture, Rgba, Tile, marked_copies};
use proptest::prelude::*;

use crate::art::*;

/// A row of tiles, each in vertical stripes of its colours.
fn striped(tiles: &[&[Rgba]]) -> Picture {
    Picture::from_fn(8 * tiles.len() as u32, 8, |x, _| {
        let colours = tiles[x as usize / 8];
        colours[x as usize % 8 % colours.len()]
    })
}

fn first_row(background: &Background, square: usize, length: u32) -> Vec<u8> {
    (0..length).map(|x| background.tiles[background.map[square]].get(x, 0)).collect()
}

/// Four colours of one hue, lightest first.
fn ramp(hue: u8) -> [Rgba; 4] {
    [230, 160, 90, 20].map(|level| Rgba::rgb(level, level, hue * 20))
}

#[test]
fn a_tile_is_two_planes_a_row() {
    assert_eq!(
        Tile::from_fn(|x, y| if y == 0 { x as u8 % 4 } else { 0 }).0[..3],
        [0b0101_0101, 0b0011_0011, 0]
    );
}

#[test]
fn art_in_fewer_shades_keeps_them() {
    for shades in ["3", "0", "03", "13", "23", "12", "023", "013", "123"] {
        let colours: Vec<_> = shades.chars().map(colour).collect();
        let expected: Vec<_> = shades.bytes().map(|digit| digit - b'0').collect();
        assert_eq!(
            first_row(&background(&striped(&[&colours]), "").unwrap(), 0, shades.len() as u32),
            expected
        );
    }
}

#[test]
fn shades_go_by_brightness_across_the_whole_image() {
    let [a, b, c, d] = [120, 100, 80, 60].map(Rgba::grey);
    let background = background(&striped(&[&[d, a], &[b, c], &[d, a]]), "").unwrap();
    assert_eq!([first_row(&background, 0, 2), first_row(&background, 1, 2)], [[3, 0], [1, 2]]);
    assert_eq!((background.tiles.len(), background.map), (2, vec![0, 1, 0]));
}

#[test]
fn a_given_palette_overrides_brightness() {
    let options = "palette = ['#000', '#f00', '#fff', '#00f']";
    assert_eq!(
        first_row(&background(&striped(&[&['0', '3', 'r'].map(colour)]), options).unwrap(), 0, 3),
        [2, 0, 1]
    );
    assert_says(
        background(&striped(&[&[Rgba::rgb(254, 0, 0)]]), options),
        &["#fe0000 is nearly equal to #ff0000"],
    );
    assert_says(background(&striped(&[&[Rgba::BLACK]]), "palette = ['#000']"), &["needs 4"]);
}

#[test]
fn a_recoloured_shape_shares_its_tile() {
    let coin = |middle: Rgba| [Rgba::WHITE, middle, Rgba::BLACK];
    let picture =
        striped(&[&ramp(0), &ramp(9), &coin(Rgba::rgb(250, 160, 0)), &coin(Rgba::rgb(40, 80, 250))]);
    let background = background(&picture, "").unwrap();
    assert_eq!(background.map, [0, 0, 1, 1]);
    assert_eq!(background.in_colour(), picture);
}

#[test]
fn pale_art_stays_pale_beside_other_colours() {
    let (sky, cloud) = (
        [Rgba::rgb(240, 250, 255), Rgba::rgb(160, 200, 255)],
        [Rgba::rgb(255, 250, 220), Rgba::rgb(240, 200, 120)],
    );
    let background = background(&striped(&[&ramp(0), &sky, &cloud]), "").unwrap();
    assert_eq!([first_row(&background, 1, 2), first_row(&background, 2, 2)], [[0, 1], [0, 1]]);
}

#[test]
fn colours_of_one_shade_share_a_palette_when_they_must() {
    let flat: Vec<_> = (0..32).map(|n| [Rgba::rgb(255, 255, 255 - n)]).collect();
    let picture = striped(&flat.iter().map(|colours| &colours[..]).collect::<Vec<_>>());
    assert_eq!(background(&picture, "").unwrap().in_colour(), picture);
}

#[test]
fn a_ninth_palette_is_blamed_on_the_rarest_art() {
    let ramps: Vec<_> = (0..9).chain(0..4).chain(5..9).map(ramp).collect();
    let errors =
        background(&striped(&ramps.iter().map(|colours| &colours[..]).collect::<Vec<_>>()), "").unwrap_err();
    assert_eq!(errors.len(), 1);
    assert_says(Err::<(), _>(errors), &["8 palettes", "(32, 0) to (39, 7)"]);
}

#[test]
fn a_metatile_has_one_palette() {
    let picture = striped(&[&ramp(0), &ramp(1)]).resized(16, 16);
    let result = Background::from_png(&png(&picture), CellSize::Metatile, &Default::default());
    assert_says(result, &["16x16 cell has 8 colours"]);
}

#[test]
fn every_crowded_tile_is_listed_and_marked() {
    let mut picture = striped(&[&['0', '1', '2', '3'].map(colour)[..]; 3]);
    picture.set(2, 3, Rgba::grey(86));
    picture.set(20, 5, colour('r'));
    let errors = background(&picture, "").unwrap_err();
    let parts =
        ["(0, 0) to (7, 7)", "(16, 0) to (23, 7)", "#565656 is nearly equal to #555555", "pixel (20, 5)"];
    assert_says(Err::<(), _>(&errors), &parts);
    let copies = marked_copies(&errors, &MemoryFiles::new().with("art.png", picture.to_png()));
    let marked = Picture::from_png(&SourceFile::new("copy.png", &copies[0].1[..])).unwrap();
    assert_eq!([0, 8, 16].map(|x| marked.get(x, 0) == Rgba::rgb(255, 0, 64)), [true, false, true]);
}

#[test]
fn reducing_keeps_order_and_dithering_keeps_brightness() {
    let gradient = Picture::from_fn(256, 8, |x, _| Rgba::grey(x as u8));
    assert_says(background(&gradient, ""), &["8 colours"]);
    let flat = background(&gradient, "reduce = 'nearest'").unwrap().in_shades();
    assert!((0..256).all(|x| flat.get(x, 0).r.abs_diff(x as u8) <= 43));
    let dithered = background(&gradient, "reduce = 'dither'").unwrap().in_shades();
    for left in (0..256).step_by(8) {
        let mean = (0..64).map(|n| u32::from(dithered.get(left + n % 8, n / 8).r)).sum::<u32>() / 64;
        assert!(mean.abs_diff(left + 4) <= 5, "{mean} at {left}");
    }
}

#[test]
fn scaling_takes_pixel_n_from_n_over_zoom() {
    let picture = Picture::from_fn(27, 27, |x, y| Rgba::grey(85 * (noise(1, x, y) % 4) as u8));
    let expected = Picture::from_fn(8, 8, |x, y| picture.get(x * 10 / 3, y * 10 / 3));
    assert_eq!(background(&picture, "scale = 0.3").unwrap().in_shades(), expected);
    assert_says(background(&picture, ""), &["27x27", "32x32"]);
}

proptest! {
    #![proptest_config(cases(200))]

    /// Palettes overlap and tiles use parts of them, so the solver has to find them again.
    #[test]
    fn tiles_and_palettes_rebuild_any_art_that_eight_palettes_can_show(
        palettes in prop::collection::vec(prop::array::uniform4(0..24u32), 1..=8),
        tiles in prop::collection::vec((0..8usize, 0..4u32, 1..=4u32), 48),
    ) {
        let picture = Picture::from_fn(64, 48, |x, y| {
            let (palette, first, count) = tiles[(y / 8 * 8 + x / 8) as usize];
            let number = palettes[palette % palettes.len()][((first + noise(2, x, y) % count) % 4) as usize];
            let [r, g, b, _] = noise(3, number, 0).to_le_bytes();
            Rgba::rgb(r, g, b)
        });
        let background = background(&picture, "").unwrap();
        prop_assert!(background.palettes.len() <= 8);
        prop_assert_eq!(background.in_colour(), picture);
    }
}
