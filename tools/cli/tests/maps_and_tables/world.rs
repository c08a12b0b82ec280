//! `cartwright map cartwright.toml`.

use crate::*;

const MANIFEST: &str = r##"version = 1
cartridge = { title = "WORLD", color = true }
game = { start = "room.start", kinds = "kinds.csv", objects = "objects.csv", keep = ["blue_room"] }
sprites.flag = { image = "flag.png", frame = [16, 16], animations = { walk = "8, 0", idle = "8, 1" } }
palettes.ember = ["#ff8400", "#ff0000", "#840000"]
areas.room = { map = "room.tmx" }
areas.blue_room = { map = "room.tmx", recolour = { "#ffffff" = "#0084ff" } }
"##;

/// Two areas of one map, with a sprite in its own colours, a recoloured one and an unseen one in each.
fn project() -> Folder {
    let folder = Folder::with_rooms();
    let inks = [Rgba::CLEAR, Rgba::rgb(0, 255, 0), Rgba::rgb(0, 132, 0), Rgba::rgb(0, 66, 0)];
    folder.write("flag.png", Picture::from_fn(32, 16, |x, y| inks[(x / 3 + y / 5) as usize % 4]).to_png());
    folder.write("kinds.csv", "name,sprite,palette\nhero,none\nflag\nred_flag,flag,ember\nghost,none\n");
    let objects = ["1,1,place,start", "3,2,flag", "5,6,red_flag", "6,1,ghost"];
    let rows = ["room", "blue_room"].map(|area| objects.map(|row| format!("{area},{row}\n")).concat());
    folder.write("objects.csv", format!("area,x,y,kind,name\n{}", rows.concat()));
    folder.write("cartwright.toml", MANIFEST);
    folder
}

/// The corners at which the world holds the 160x128 pixels of play.
fn find_screen(world: &Picture, screen: &Picture) -> Vec<(u32, u32)> {
    let within = |width, height| (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)));
    let shows = |&(left, top): &(u32, u32)| {
        within(160, 128)
            .all(|(x, y)| world.get(left + x, top + y).to_rgb555() == screen.get(x, y).to_rgb555())
    };
    within(world.width() - 159, world.height() - 127).filter(shows).collect()
}

#[test]
fn each_area_is_drawn_under_its_name_as_the_console_shows_it() {
    let folder = project();
    folder.run(0, "map cartwright.toml --preview world.png");
    assert!(!folder.0.path().join("target").exists() && !folder.0.path().join("cartwright.lock").exists());
    let world = folder.picture("world.png");
    folder.write("wait.input", "120\n");
    let [short, long] = ["room", "blue_room"].map(|area| {
        folder.write("cartwright.toml", MANIFEST.replace("room.start", &format!("{area}.start")));
        folder.run(0, "build");
        folder.run(0, "run target/rom/game.gb --model cgb --input wait.input --screenshot screen.png");
        let corners = find_screen(&world, &folder.picture("screen.png"));
        let [(left, top)] = corners[..] else { panic!("{area} is at {corners:?}") };
        let is_inked = |&x: &u32| (top - 18..top).any(|y| world.get(left + x, y) != world.get(0, 0));
        (0..160).rfind(is_inked).expect("a label")
    });
    assert!(long > short + 20, "the labels are {short} and {long} pixels wide");
}

#[test]
fn a_project_refuses_what_it_cannot_draw_and_spares_its_sources() {
    let folder = project();
    let elsewhere = Folder::new();
    let path = |name: &str| format!("../{}/{name}", folder.0.path().file_name().unwrap().display());
    let overwriting = format!("map {} --preview {}", path("cartwright.toml"), path("tiles.png"));
    assert!(elsewhere.run(1, &overwriting).contains("would replace"));
    assert!(
        folder.run(2, "map cartwright.toml --preview world.png --collision").contains("only `--preview`")
    );
    elsewhere.run(0, "new bare --template bare");
    assert!(elsewhere.run(1, "map bare/cartwright.toml --preview world.png").contains("no areas"));
}

#[test]
fn a_game_that_needs_colour_is_drawn_run_and_tested_in_colour_with_its_cover() {
    let folder = project();
    let manifest = MANIFEST.replace("color = true", "color = 'only'").replace(
        r#"areas.room = { map = "room.tmx" }"#,
        "areas.room = { map = 'wood.png', collision = 'marks.png', collision_colours = { '#000000' = 'covers_sprites' } }",
    );
    folder.write("cartwright.toml", manifest);
    let leaf = |x: u32, y: u32| Rgba::rgb(0, 0, 248 - 80 * ((x.min(159 - x) % 8 * 3 / 4 + y % 8) % 4) as u8);
    folder.write("wood.png", Picture::from_fn(160, 128, leaf).to_png());
    folder.write(
        "marks.png",
        Picture::from_fn(20, 16, |x, _| if x == 7 { Rgba::BLACK } else { Rgba::WHITE }).to_png(),
    );
    folder.run(0, "map cartwright.toml --preview world.png");
    folder.write("wait.scenario", "wait 60\nexpect area == room\n");
    folder.run(0, "test --scenarios wait.scenario --emulator sameboy");
    folder.run(0, "run target/rom/game.gb --frames 40 --screenshot screen.png");
    let screen = folder.picture("screen.png");
    assert_eq!(find_screen(&folder.picture("world.png"), &screen).len(), 1);
    // The flag is green, and shows through only the lightest of the leaves.
    let green_in = |left: u32| (0..128).filter(|at| screen.get(left + at % 8, 32 + at / 8).g > 0).count();
    assert!(green_in(56) > 0 && 2 * green_in(56) < green_in(48), "{} and {}", green_in(56), green_in(48));
}

#[test]
fn a_picture_that_a_script_shows_is_drawn_too() {
    let folder = project();
    let manifest = MANIFEST.replace("keep =", "scripts = ['main.script'], keep =");
    folder.write("cartwright.toml", manifest + "pictures.title.image = 'title.png'\n");
    folder.write("main.script", "script on_boot { picture title }");
    let title = Picture::from_fn(160, 144, |x, y| Rgba::rgb(80 * ((x / 5 + y / 7) % 4) as u8, 0, 128));
    folder.write("title.png", title.to_png());
    folder.run(0, "map cartwright.toml --preview world.png");
    assert!(!find_screen(&folder.picture("world.png"), &title).is_empty());
}
