use cartwright_gfx::{Flip, Picture};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::project::{GREENS, Project, REDS, map, noise};

/// One screen that shows the tiles from `first`, `count` of them, a multiple of four.
fn screen(first: u32, count: u32) -> Picture {
    map((10, 8), GREENS, |x, y| first + (y / 2 * 10 + x / 2) * 4 % count + y % 2 * 2 + x % 2)
}

/// A map of one screen, filled with tile 1 but for these first cells. Tile `n` is cell `n - 1` of `screen(0, 40)`.
pub fn tiled(tiles: &str, first_cells: &[u32], objects: &str) -> Project {
    let cells: Vec<_> = first_cells.iter().chain([&1; 80]).take(80).map(u32::to_string).collect();
    let text = format!(
        "<map orientation='orthogonal' width='10' height='8' tilewidth='16' tileheight='16'>
           <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='80' columns='10'>
             <image source='home.png' width='160' height='128'/>{tiles}</tileset>
           <layer name='ground' width='10' height='8'><data encoding='csv'>{}</data></layer>
           <objectgroup name='things'>{objects}</objectgroup></map>",
        cells.join(",")
    );
    Project::new()
        .png("home.png", &screen(0, 40))
        .file("home.tmx", text)
        .replace("map = 'home.png'", "map = 'home.tmx'")
}

pub fn tile(id: u32, properties: &[(&str, &str)]) -> String {
    let properties: String =
        properties.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>")).collect();
    format!("<tile id='{id}'><properties>{properties}</properties></tile>")
}

pub fn animated(id: u32, frames: &[u32], milliseconds: u32) -> String {
    let frames: String =
        frames.iter().map(|frame| format!("<frame tileid='{frame}' duration='{milliseconds}'/>")).collect();
    format!("<tile id='{id}'><animation>{frames}</animation></tile>")
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn every_area_shows_its_own_pixels(ranges in prop::collection::vec((0..40u32, 1..=32u32), 2..6)) {
        let pictures: Vec<_> = ranges.iter().map(|&(first, count)| screen(4 * first, 4 * count)).collect();
        let add = |project: Project, (n, picture)| project.linked_area(&format!("a{n}"), picture, "");
        let rom = pictures.iter().enumerate().fold(Project::new(), add).build();
        for (n, picture) in pictures.iter().enumerate() {
            prop_assert!(rom.area(&format!("a{n}")).picture() == *picture, "area {n} differs");
        }
    }
}

#[test]
fn a_recoloured_area_costs_only_its_palettes() {
    let two_palettes = |top, bottom| {
        let mut picture = map((10, 8), bottom, |x, _| x);
        picture.draw(&map((10, 3), top, |x, _| 20 + x), 0, 0, 255);
        picture
    };
    let (summer, swapped) = (two_palettes(GREENS, REDS), two_palettes(REDS, GREENS));
    let recolour = format!("recolour = {{ '{}' = '{}' }}", GREENS[1], REDS[1]);
    let project = Project::new().png("home.png", &summer).linked_area("swapped", &swapped, "");
    let rom = project.linked_area("dusk", &summer, &recolour).build();
    assert_eq!(rom.sizes("tiles/"), [40 * 16]);
    assert_eq!(rom.sizes("metatiles/"), [1 + 20 * 7]);
    assert_eq!(rom.area("home").field("map"), rom.area("swapped").field("map"));
    assert!(rom.area("swapped").picture() == swapped);
    assert!(
        rom.area("dusk").picture() == summer.map(|colour| if colour == GREENS[1] { REDS[1] } else { colour })
    );
}

#[test]
fn shared_tiles_are_stored_once() {
    let rom =
        Project::new().png("home.png", &screen(0, 100)).linked_area("next", &screen(40, 100), "").build();
    assert_eq!(rom.sizes("tiles/").iter().sum::<usize>(), 140 * 16);
}

#[test]
fn a_house_leaves_the_tiles_outside_it_alone() {
    let rom =
        Project::new().png("home.png", &screen(0, 80)).linked_area("house", &screen(100, 40), "").build();
    let (outside, inside) = (rom.area("home").vram, rom.area("house").vram);
    assert!(outside[256..].iter().zip(&inside[256..]).all(|(a, b)| a.is_none() || b.is_none()));
    let entering = rom.0.load_groups.iter().find(|group| group.name == "house from home").unwrap();
    assert_eq!((entering.assets.len(), entering.cycle_limit), (3, 500_000));
    let street =
        Project::new().linked_area("street", &map((30, 8), GREENS, |_, _| 1), "load_frames = 20").build();
    assert!(
        street
            .0
            .load_groups
            .iter()
            .any(|group| (&*group.name, group.cycle_limit) == ("street from home", 20 * 17_556))
    );
}

#[test]
fn a_tile_keeps_its_terrain_and_what_it_becomes() {
    let tiles = tile(1, &[("collision", "soft|solid"), ("becomes", "Stump")])
        + &tile(2, &[("name", "stump"), ("collision", "none none solid solid"), ("becomes", "hole")])
        + &tile(3, &[("name", "hole"), ("collision", "pit"), ("becomes", "stump")]);
    let rom = tiled(&tiles, &[2], "").build();
    let area = rom.area("home");
    let next = |&number: &u8| Some(number ^ area.metatile(number).1[2]);
    let chain: Vec<_> = std::iter::successors(Some(area.metatile_at(0, 0)), next).take(4).collect();
    let terrain: Vec<_> = chain
        .iter()
        .map(|&number| area.metatile(number).1)
        .map(|[terrain, open, _]| (terrain, open >> 3))
        .collect();
    assert_eq!(terrain, [(0x41, 0), (1, 0b0011), (0x20, 0), (1, 0b0011)]);
    assert_eq!(area.metatile(area.metatile_at(1, 0)).1, [0, 0, 0]);
}

#[test]
fn animated_tiles_are_followed_by_their_frames() {
    let rom = tiled(&(animated(1, &[1, 2], 250) + &animated(3, &[3, 4], 500)), &[2, 4], "").build();
    let area = rom.area("home");
    let [first, count, frames, ticks] =
        ["first", "count", "frames", "ticks"].map(|field| area.field(&format!("animated_{field}")));
    assert_eq!((count, frames, ticks, rom.0.modules["ANIMATED_TILES"]), (8, 4, 15, true));
    for (x, cells) in [[1, 2, 1, 2], [3, 3, 4, 4]].into_iter().enumerate() {
        let shown = area.metatile(area.metatile_at(x, 0)).0[0];
        assert!((first..first + count).contains(&shown));
        for (frame, cell) in (1..).zip(cells) {
            let expected = cartwright_gfx::Tile::from_fn(|x, y| noise(4 * cell, x, y) as u8);
            assert_eq!(area.vram[256 + usize::from(shown + count * frame)], Some(expected));
        }
    }
}

#[test]
fn screens_count_only_if_they_differ_from_all_others_in_twelve_cells() {
    let cell = |x: u32, y: u32| noise(7, x / 2, y / 2) as u32;
    let with_changes =
        |cells: u32| map((10, 8), REDS, move |x, y| if y / 2 * 10 + x / 2 < cells { 9 } else { cell(x, y) });
    let count = |other: &Picture| {
        Project::new()
            .png("home.png", &map((10, 8), GREENS, cell))
            .linked_area("other", other, "")
            .build()
            .0
            .screens
    };
    assert_eq!(count(&with_changes(12)), 2);
    assert_eq!(count(&with_changes(11)), 0);
    assert_eq!(count(&with_changes(11).flipped(Flip::X)), 0);
    assert_eq!(count(&map((10, 8), GREENS, |x, y| cell(19 - x, y))), 0);
}

#[test]
fn an_area_that_nothing_leads_to_is_left_out_unless_kept() {
    let project = || Project::new().area("attic", &screen(8, 8), "view = 'side'");
    let rom = project().build();
    assert_eq!(
        (rom.0.left_out.as_slice(), rom.0.modules["SIDEVIEW"]),
        (&["area `attic`".to_owned()][..], false)
    );
    assert_eq!(project().game("keep = ['attic']").build().area("attic").field("flags"), 1);
}

#[test]
fn a_second_build_reuses_everything_and_notices_a_changed_tile_set() {
    let mut project = tiled("", &[2], "");
    let assets = |project: &mut Project| {
        project.build().0.assets.into_iter().map(|sourced| sourced.asset).collect::<Vec<_>>()
    };
    let cold = assets(&mut project);
    project.cache.finish_build();
    assert_eq!(assets(&mut project), cold);
    assert_eq!(project.cache.finish_build().made, 0);
    let redrawn = screen(50, 40);
    assert_eq!(
        assets(&mut project.png("home.png", &redrawn)),
        assets(&mut tiled("", &[2], "").png("home.png", &redrawn))
    );
}
