use cartwright_gfx::{Picture, Rgba};

use crate::project::{GREENS, INKS, Project, map, sheet};
use crate::terrain::{animated, tile, tiled};

fn home(picture: &Picture) -> Project {
    Project::new().png("home.png", picture)
}

fn scrolling(project: Project) -> Project {
    project.replace("map = 'home.png'", "map = 'home.png'\ncamera = 'scroll'")
}

fn lines(count: u32, line: impl Fn(u32) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("\n")
}

fn shades_of(tint: u32) -> [Rgba; 4] {
    [248, 168, 88, 8].map(|level| Rgba::rgb(level, level, 16 * tint as u8))
}

#[test]
fn tiles_metatiles_and_palettes() {
    home(&map((10, 8), GREENS, |x, y| (y * 20 + x) % 254)).build();
    home(&map((10, 8), GREENS, |x, y| y * 20 + x)).refuses(&[
        "320 different 8x8 tiles",
        "room for 254",
        "pixels (0, 0) to (159, 127)",
    ]);
    let cells =
        |count: u32| map((20, 8), GREENS, move |x, y| ((y / 2 * 20 + x / 2) % count) >> (4 * (x % 2)) & 15);
    assert!(home(&cells(128)).build().sizes("home/cells").is_empty());
    assert_eq!(home(&cells(129)).build().sizes("home/cells"), [160; 4]);

    let mut striped = Picture::new(160, 128);
    (0..8).for_each(|row| striped.draw(&map((10, 1), shades_of(row), |_, _| 0), 0, 16 * row as i32, 255));
    home(&striped).refuses(&["8 different palettes", "can have 7"]);
    let mut in_shades = home(&striped);
    in_shades.colour = false;
    assert_eq!(in_shades.build().sizes("metatiles/"), [8]);
}

#[test]
fn the_size_of_a_map() {
    let plain =
        |width: u32, height: u32| home(&Picture::from_fn(16 * width, 16 * height, |_, _| Rgba::WHITE));
    plain(9, 8).refuses(&["9x8 cells", "less than a screen"]);
    plain(11, 8).build();
    let sliding = plain(11, 8).replace("map = 'home.png'", "map = 'home.png'\ncamera = 'slide'");
    sliding.refuses(&["make it 20x8", "camera = \"scroll\""]);
    plain(241, 17).refuses(&["4096 in all"]);
}

#[test]
fn objects_in_reach() {
    let wide = || home(&map((20, 8), GREENS, |_, _| 0));
    let doors = |count: u32, first: u32| lines(count, |n| format!("home,{},{},door", first + n % 8, n / 8));
    wide().objects(&doors(14, 0)).objects(&doors(14, 10)).build();
    wide().objects(&doors(15, 10)).refuses(&["15 objects in the cells (10, 0) to (19, 7)", "cell A17"]);
    scrolling(wide()).objects(&doors(8, 0)).objects(&doors(7, 9)).build();
    scrolling(wide()).objects(&doors(8, 0)).objects(&doors(7, 8)).refuses(&["(0, 0) to (14, 12)"]);
    wide().objects(&lines(161, |_| "home,0,0,door".into())).refuses(&["limit of 160 objects"]);
}

#[test]
fn kinds_and_flags() {
    let chain = |count: u32| {
        let kinds = lines(count, |n| format!("k{n},,"));
        let spawns = lines(count, |n| format!("spawn k{n}"));
        Project::new().kinds(&kinds).script(&format!("script on_select {{\n{spawns}\n}}"))
    };
    chain(127).build();
    chain(4000).refuses(&["4001 kinds", "limit is 4000", "kinds.csv"]);
    let flags = |count: u32| {
        Project::new().script(&lines(count, |n| format!("flag f{n}"))).objects("home,2,2,door,,,yes")
    };
    flags(4094).build();
    flags(4095).refuses(&["4096 flags", "limit is 4095", "objects.csv, cell A3"]);
}

#[test]
fn sprite_tiles_and_palettes() {
    let add = |project: Project, n: u32, picture: Picture| {
        project
            .sprite(&format!("s{n}"), &picture, "")
            .kinds(&format!("s{n}"))
            .objects(&format!("home,{n},3,s{n}"))
    };
    let large = |n: u32| sheet(&Vec::from_iter(100 * n..100 * n + 20), INKS);
    // With two actors of each, neither sprite can be streamed.
    let twice = |project, n| add(project, n, large(n)).objects(&format!("home,{n},4,s{n}"));
    (1..3).fold(Project::new(), twice).refuses(&["`home` take 164 tiles", "`s1` 80", "save 4"]);
    (0..8)
        .fold(Project::new(), |project, n| add(project, n, sheet(&[1], shades_of(n))))
        .refuses(&["palette"]);
    let far = Project::new().replace("frame = [16, 16]", "origin = [80, 8]");
    far.refuses(&["`hero` reaches more than 64 pixels", "[sprites.hero]"]);
    Project::new()
        .png("hero.png", &sheet(&[0, 1], INKS))
        .section("animations = { idle = '2000, 0, 1' }")
        .refuses(&["limit is 256"]);
}

#[test]
fn a_place_inside_a_wall() {
    let cells = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2];
    tiled(&tile(1, &[("collision", "solid")]), &cells, "").refuses(&[
        "`home.start`",
        "inside a wall",
        "cell E2",
    ]);
    tiled(&tile(1, &[("collision", "water")]), &cells, "").build();
    let beside = || tiled(&tile(1, &[("collision", "solid")]), &[1, 2], "");
    beside().build();
    beside().section("box = [16, 18]").refuses(&["the cell (1, 0) is `solid`", "16x18"]);
}

#[test]
fn terrain_that_the_engine_cannot_show() {
    let mixed = tile(1, &[("collision", "solid solid water water"), ("becomes", "open")]);
    tiled(&(mixed + &tile(0, &[("name", "open")])), &[2], "")
        .refuses(&["differ in palette or terrain", "that change"]);
    tiled(&(tile(0, &[("becomes", "stmp")]) + &tile(1, &[("name", "stump")])), &[], "")
        .refuses(&["did you mean `stump`"]);
    tiled(&animated(1, &[1, 2], 50), &[2], "").refuses(&["animates 4 tiles of 8x8 every 3 ticks", "68 ms"]);
    tiled(&(animated(1, &[1, 2], 200) + &animated(3, &[3, 4], 210)), &[2, 4], "")
        .refuses(&["steps to repeat"]);
}

#[test]
fn unknown_names() {
    let bad_rows = "home,2,2,dor\nhom,2,2,door\nhome,10,2,door";
    Project::new().objects(bad_rows).refuses(&[
        "cell D3",
        "did you mean `door`",
        "cell A4",
        "did you mean `home`",
        "cell B5",
        "0 to 9",
    ]);
    Project::new().objects("home,2,2,door,,home.stat").refuses(&["cell F3", "did you mean `home.start`"]);
    Project::new().replace("home.start", "start").refuses(&["`start` is not a place", "cartwright.toml:2"]);
    Project::new().kinds("bat,,,,her").refuses(&["no sprite `her`", "cell E3"]);
    Project::new().replace("\nhero\n", "\nknight\n").refuses(&["no hero"]);
    Project::new().replace("hero.png", "heros.png").refuses(&["did you mean `hero.png`"]);
    Project::new().section("over = 'hero'").refuses(&["in a circle"]);
    Project::new().section("[sprites.Hero]\nimage = 'hero.png'").refuses(&["two sprites are named `hero`"]);
}
