use cartwright_gfx::{Flip, Picture, Rgba};

use crate::project::{GREENS, INKS, Project, REDS, map, sheet};
use crate::rom::Rom;

const LAST: u8 = 0x40;
const HOLDS: u8 = 0xC0;

fn frame(seed: u32) -> Picture {
    sheet(&[seed], INKS)
}

/// A game with a `bat` on its first screen.
fn with_bat(picture: &Picture, keys: &str) -> Project {
    Project::new().sprite("bat", picture, keys).kinds("bat").objects("home,5,5,bat")
}

fn pictures(rom: &Rom, kind: &str, pose: usize, view: usize) -> Vec<Picture> {
    rom.area("home").animation(kind, pose, view).into_iter().map(|(picture, _)| picture).collect()
}

#[test]
fn steps_keep_their_frames_mirroring_and_ticks() {
    let keys = "animations = { idle = '8, 0, 0m, 1:40', bite = '5, 2, 1' }\nonce = ['bite']";
    let rom = with_bat(&sheet(&[1, 2, 3], INKS), keys).replace("\nbat\n", "\nbat,pose = bite\n").build();
    let idle = [(frame(1), 8), (frame(1).flipped(Flip::X), 8), (frame(2), 31), (frame(2), 9 | LAST)];
    assert!(rom.area("home").animation("bat", 0, 0) == idle);
    assert!(
        rom.area("home").animation("bat", rom.constant("POSE_ID_BITE"), 0)
            == [(frame(3), 5), (frame(2), 31 | HOLDS)]
    );
}

#[test]
fn a_wrong_option_is_shown_on_its_own_line() {
    for (keys, reason) in [
        ("animations = { idle = '8, 0', walk = '8, 0, 7' }", "uses frame `7`"),
        ("[sprites.bat.animations]\nidle = '8, 0'\n'Walk Up' = '8, 7'", "uses frame `7`"),
        ("subframes = [{ frame = 0, onto = 7 }]", "uses frame `7`"),
        ("layers = ['Wings']", "is for Aseprite files"),
    ] {
        with_bat(&frame(1), keys).refuses(&[reason, keys.lines().next_back().unwrap()]);
    }
}

#[test]
fn missing_poses_and_views_fall_back() {
    let keys = "animations = { walk_side = '8, 0, 1', walk_up = '8, 2, 3' }";
    let rom = with_bat(&sheet(&[1, 2, 3, 4], INKS), keys)
        .replace("map = 'home.png'", "map = 'home.png'\nview = 'side'")
        .build();
    let [side, down, up] = [0, 1, 2];
    assert!(pictures(&rom, "bat", 0, up) == [frame(3)], "idle is the first frame of walk");
    assert!(pictures(&rom, "bat", 1, down) == [frame(1), frame(2)], "a missing view is the side");
    assert!(pictures(&rom, "bat", 2, side) == [frame(1), frame(2)], "jump is walk");
    assert!(pictures(&rom, "bat", 9, side) == [frame(1)], "any other pose is idle");
}

#[test]
fn a_pose_drawn_only_facing_left_is_mirrored_for_the_side_view() {
    let keys = "animations = { idle_left = '8, 0', idle_right = '8, 1', walk_left = '8, 2' }";
    let rom = with_bat(&sheet(&[1, 2, 3], INKS), keys).build();
    assert!(pictures(&rom, "bat", 0, 0) == [frame(2)]);
    assert!(pictures(&rom, "bat", 1, 0) == [frame(3).flipped(Flip::X)]);
}

#[test]
fn a_kind_that_nearly_names_an_unused_sprite_gets_a_warning() {
    let warnings = |kinds: &str| {
        let mut project = Project::new().sprite("batt", &frame(1), "").kinds(kinds).objects("home,5,5,bat");
        project.build().0.warnings.to_string()
    };
    assert!(warnings("bat").contains("did you mean `batt`"));
    assert_eq!(warnings("bat,,,,none"), "");
}

#[test]
fn frames_that_are_never_shown_cost_nothing() {
    let keys = "animations = { idle = '8, 0', jump = '8, 1', dance = '8, 2' }";
    let rom =
        with_bat(&sheet(&[1, 2, 3, 4], INKS), keys).sprite("ghost", &frame(9), "").kinds("ghost").build();
    assert_eq!(rom.sizes("sprites/"), [2 * 64]);
    assert_eq!(rom.0.left_out, ["kind `ghost`", "sprite `ghost`"]);
}

#[test]
fn mirrored_and_recoloured_frames_share_tiles_and_shapes() {
    let mut both_ways = sheet(&[0, 0], REDS);
    both_ways.draw(&sheet(&[0], REDS).flipped(Flip::X), 16, 0, 255);
    let rom = with_bat(&both_ways, "").build();
    assert_eq!((rom.sizes("sprites/"), rom.asset("shapes").len()), (vec![64], 2 + 1 + 2 * 4));
    assert!(pictures(&rom, "bat", 0, 0) == [sheet(&[0], REDS), sheet(&[0], REDS).flipped(Flip::X)]);
}

#[test]
fn a_blank_frame_shows_nothing() {
    let mut blinking = Picture::new(32, 16);
    blinking.draw(&frame(1), 0, 0, 255);
    let rom = with_bat(&blinking, "animations = { idle = '8, 0, 1' }").build();
    assert!(pictures(&rom, "bat", 0, 0) == [frame(1), Picture::new(16, 16)]);
}

#[test]
fn equipment_is_drawn_over_its_body_and_shares_its_tiles() {
    let sword = Picture::from_fn(16, 16, |x, _| if x == 13 { Rgba::WHITE } else { Rgba::CLEAR });
    let project = with_bat(&sheet(&[1, 2], INKS), "animations = { idle = '8, 0, 1' }").sprite(
        "armed",
        &sword,
        "over = 'bat'",
    );
    let rom = project.kinds("armed").objects("home,6,6,armed").build();
    let mut expected = frame(1);
    expected.draw(&sword, 0, 0, 255);
    assert!(pictures(&rom, "armed", 0, 0) == [expected, frame(2)]);
    assert_eq!(rom.sizes("sprites/"), [3 * 64 + 32]);
}

#[test]
fn a_kind_may_take_other_colours() {
    let palettes = format!("[palettes]\nmoss = ['{}', '{}', '{}']", GREENS[1], GREENS[2], GREENS[3]);
    let project =
        with_bat(&sheet(&[1], REDS), "").section(&palettes).kinds("mossy,,,moss,bat\npale,,,hero,bat");
    let rom = project.objects("home,2,2,mossy\nhome,3,3,pale").build();
    for (kind, colours) in [("bat", REDS), ("mossy", GREENS), ("pale", INKS)] {
        assert!(pictures(&rom, kind, 0, 0) == [sheet(&[1], colours)], "{kind}");
    }
}

#[test]
fn a_sprite_that_a_script_assigns_shows_its_own_colours() {
    let project = with_bat(&sheet(&[1], REDS), "").sprite("frog", &sheet(&[2], GREENS), "");
    let rom = project.replace("\nbat\n", "\nbat,sprite = frog\n").build();
    let frog = rom.area("home").steps(rom.constant("SPRITE_ID_FROG"), rom.kind("bat", "tint"), 0, 0);
    assert!(frog[0].0 == sheet(&[2], GREENS) && pictures(&rom, "bat", 0, 0) == [sheet(&[1], REDS)]);
}

#[test]
fn an_unseen_kind_shows_the_colours_of_a_sprite_that_its_script_assigns() {
    let project = with_bat(&sheet(&[1], REDS), "").sprite("toad", &sheet(&[2], GREENS), "");
    let rom = project.kinds("egg,sprite = toad,,,none").objects("home,6,5,egg").build();
    let tint = rom.kind("egg", "tint");
    assert_ne!(tint, 0, "the first palette is the bat's, which is never swapped");
    assert!(rom.area("home").steps(rom.constant("SPRITE_ID_TOAD"), tint, 0, 0)[0].0 == sheet(&[2], GREENS));
}

#[test]
fn each_area_loads_the_sprites_that_can_appear_in_it() {
    let big = |first: u32| sheet(&Vec::from_iter(first..first + 12), INKS);
    let project = [("bat", 100), ("spit", 200), ("coin", 300), ("bow", 400)].into_iter().fold(
        Project::new(),
        |project, (name, first)| {
            project.sprite(name, &if name == "bow" { frame(first) } else { big(first) }, "")
        },
    );
    let project = project
        .linked_area("cave", &map((10, 8), GREENS, |_, _| 1), "")
        .script("script spits { spawn spit }");
    let rom = project
        .kinds("bat,spits\nspit,,coin\ncoin\nbow\nchest,tool_a = bow")
        .objects("cave,3,3,bat\ncave,4,4,chest")
        .build();
    let sprite_tiles = |area: &str| rom.area(area).vram[..160].iter().flatten().count();
    assert_eq!((sprite_tiles("home"), sprite_tiles("cave")), (8, 8 + 3 * 48));
    assert!(
        rom.area("cave").animation("coin", 0, 0)[11].0 == frame(311)
            && pictures(&rom, "bow", 0, 0) == [frame(400)]
    );
}

#[test]
fn a_box_comes_from_the_sprite_unless_given() {
    let mut small = Picture::new(16, 16);
    small.draw(&frame(1).resized(6, 10), 5, 3, 255);
    let half_size = |keys: &str| {
        let rom = with_bat(&small, keys).build();
        (rom.kind("bat", "half_width"), rom.kind("bat", "half_height"))
    };
    assert_eq!((half_size(""), half_size("box = [12, 4]")), ((3, 5), (6, 2)));
}

#[test]
fn the_outline_draws_what_the_rom_holds() {
    let outline = with_bat(&sheet(&[1], REDS), "").build().0.outline;
    let (picture, corner) = outline.sprites[0].frames.picture(0).unwrap();
    assert!(picture == sheet(&[1], REDS) && (corner.x, corner.y) == (-8, -8));
    assert!(outline.areas[0].picture() == map((10, 8), GREENS, |_, _| 0));
    assert_eq!(outline.areas[0].objects[0].origin.place().to_string(), "objects.csv, cell A3");
}
