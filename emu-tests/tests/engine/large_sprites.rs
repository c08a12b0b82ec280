//! Sprites with more frames than VRAM holds, which are loaded as they are shown.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use cartwright_build::{Build, Diagnostics, Session};
use cartwright_emu::{Buttons, Console, Frames, Model, Rom, Rule, Setup};
use cartwright_gfx::{Picture, Rgba};

use crate::fixture::{Game, ROOM, assert_says, grey, rom_of};
use crate::limits::with_music;
use crate::painted::{camera, noise};
use crate::player::{Player, fastest_emulator, start};
use crate::world::field;

const FRAMES: u32 = 60;
const INKS: [Rgba; 3] = [Rgba::rgb(248, 200, 120), Rgba::rgb(200, 64, 32), Rgba::BLACK];

/// An index into `INKS`. Each frame has its own tiles, and every third leaves out a corner, for another shape.
fn ink(frame: u32, x: u32, y: u32) -> Option<usize> {
    let is_cut = frame % 3 == 1 && x >= 16 && y < 16;
    (!is_cut).then(|| noise(frame, y * 24 + x) as usize % 3)
}

fn with_giant(game: Game, animations: &str) -> Game {
    let sheet =
        Picture::from_fn(24 * FRAMES, 32, |x, y| ink(x / 24, x % 24, y).map_or(Rgba::CLEAR, |n| INKS[n]));
    let settings =
        format!("image = 'giant.png'\nframe = [24, 32]\norigin = [12, 16]\nanimations = {{ {animations} }}");
    game.file("giant.png", sheet.to_png())
        .set("sprites.giant", &settings)
        .set("game", "sprite_shades = [1, 2, 3]")
}

/// Cutting 60 frames up takes a second, so the tests share one cache.
fn build(game: &Game) -> Result<Build, Diagnostics> {
    static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(|| Mutex::new(Session::new()));
    SESSION.lock().unwrap().build(&game.project())
}

fn rom(game: &Game) -> Rom {
    rom_of(&build(game).unwrap())
}

fn steps(ticks: u32, frames: std::ops::Range<u32>) -> String {
    frames.fold(format!("'{ticks}"), |text, frame| format!("{text}, {frame}")) + "'"
}

fn giant_hero(game: Game, ticks: u32) -> Game {
    with_giant(game, &format!("idle = {}", steps(ticks, 0..FRAMES))).kind("name=hero, sprite=giant")
}

/// The frame that the hero shows on a white floor, if it is any one of them exactly.
fn shown_frame(gb: &Console, is_mirrored: bool) -> Option<u32> {
    let (screen, (x, y), [left, top]) = (gb.screen(), gb.hero_position(), camera(gb));
    let (left, top) = (x as u32 - left - 12, y as u32 - top - 16);
    let colour = |ink: Option<usize>| match gb.model().has_colour() {
        true => ink.map_or(Rgba::WHITE, |n| INKS[n]).to_rgb555(),
        false => grey(ink.map_or(0, |n| n + 1)).to_rgb555(),
    };
    (0..FRAMES).find(|&frame| {
        (0..32).flat_map(|y| (0..24).map(move |x| (x, y))).all(|(x, y)| {
            let wanted = colour(ink(frame, if is_mirrored { 23 - x } else { x }, y));
            screen.pixels()[((top + y) * 160 + left + x) as usize] == wanted
        })
    })
}

#[track_caller]
fn watch(gb: &mut Console, frames: u32, is_mirrored: bool) -> BTreeSet<u32> {
    gb.run_ticks(3);
    let next = |_| {
        gb.run(Frames(1));
        shown_frame(gb, is_mirrored).expect("a frame is torn")
    };
    (0..frames).map(next).collect()
}

#[test]
fn all_60_frames_of_a_large_hero_show_whole_and_leave_the_area_its_tiles() {
    let flames = Picture::from_fn(16 * 32, 16, |x, y| grey(1 + noise(x, y) as usize % 3));
    let game = giant_hero(Game::top_down(ROOM), 1)
        .file("flames.png", flames.to_png())
        .set(
            "sprites.flame",
            &format!("image = 'flames.png'\nframe = [16, 16]\nanimations.idle = {}", steps(4, 0..32)),
        )
        .kind("name=flame, sprite=flame")
        .object("flame", 8, 1)
        .object("flame", 8, 6);
    let rom = rom(&game);
    for model in [Model::Dmg, Model::Cgb] {
        let mut gb = start(&rom, Setup::new(model));
        assert_eq!(watch(&mut gb, FRAMES, false).len(), 60, "{model}");
        assert_eq!(gb.lag_frames(), 0);
    }
}

#[test]
fn a_busy_scene_delays_a_frame_but_never_tears_it() {
    let game = with_music(giant_hero(Game::top_down(ROOM).set("areas.here", "song = 'tune'"), 1))
        .sized("128K")
        .with_wide_ids()
        .script("script on_screen { repeat 10 { spawn wasp } }")
        .kind("name=wasp, sprite=block, width=12, height=12, speed=1, blocked_by=none")
        .kind("name=wasp, script=y = 1; loop { dir = 0; go; wait 8; dir = 8; go; wait 8 }");
    let mut gb = start(&rom(&game), Setup::new(Model::Dmg).allow(Rule::ObjectsPerLine));
    let seen = watch(&mut gb, FRAMES, false).len();
    assert!((10..60).contains(&seen), "{seen} frames were shown");
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (10, 0));
}

#[test]
fn a_large_hero_scrolls_with_music_and_8_actors_and_misses_no_frame() {
    let game = Game::new(&field(40, 32, (3, 3)), "camera = 'scroll'\nsong = 'tune'");
    let game = with_music(giant_hero(game, 4))
        .sized("64K")
        .script("script on_screen { repeat 8 { spawn wasp; a += 1 } }")
        .kind("name=wasp, sprite=block, width=12, height=12, speed=2, blocked_by=none")
        .kind("name=wasp, script=wait a; loop { aim; go; wait 16 }");
    let mut gb =
        start(&rom(&game), Setup::new(Model::Dmg).allow(Rule::ObjectsPerLine).emulator(fastest_emulator()));
    gb.play_for(200, Buttons::RIGHT | Buttons::DOWN);
    assert!(camera(&gb)[0] > 64);
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (8, 0));
}

#[test]
fn a_large_sprite_turns_poses_for_text_and_survives_a_picture() {
    let animations = format!("idle_side = {}, bow = '1, 59'", steps(3, 0..59));
    let game = with_giant(Game::top_down(ROOM), &animations)
        .kind("name=hero, sprite=giant")
        .with_text()
        .file("title.png", Picture::from_fn(160, 144, |x, y| grey(noise(x, y) as usize % 4)).to_png())
        .set("pictures.title", "image = 'title.png'")
        .script(
            "script on_start { picture title; wait 2; picture none }
             script on_select { repeat 250 { b += 1 }; hero.pose = bow; say \"Hello\" }",
        );
    let mut gb = start(&rom(&game), Setup::new(Model::Dmg));
    gb.tap(Buttons::LEFT);
    gb.tap(Buttons::START);
    gb.run_ticks(4);
    assert!(watch(&mut gb, 9, true).len() >= 3);
    gb.tap(Buttons::SELECT);
    assert_eq!(watch(&mut gb, 2, true), BTreeSet::from([59]));
}

#[test]
fn only_a_sprite_that_does_not_fit_is_streamed_and_only_for_one_actor() {
    let few = with_giant(Game::top_down(ROOM), &format!("idle = {}", steps(4, 0..10)))
        .kind("name=hero, sprite=giant");
    assert!(!few.try_build().unwrap().sym.contains("Frames_Stream"));
    let refusal = |game: Game| build(&game).unwrap_err().to_string();
    let twins = giant_hero(Game::top_down(ROOM), 4).kind("name=twin, sprite=giant").object("twin", 2, 2);
    assert_says(
        &refusal(twins),
        &["`giant`", "cartwright.toml", "several actors show it in `here`", "stream = true"],
    );
    let old = giant_hero(Game::top_down(ROOM), 4).on_first_engine();
    assert_says(&refusal(old), &["`giant`", "needs engine 2", "cartwright eject"]);
}

#[test]
fn a_boss_that_a_script_spawns_is_streamed_when_asked() {
    let game = with_giant(Game::top_down(ROOM), &format!("idle = {}", steps(2, 0..FRAMES)))
        .set("sprites.giant", "stream = true")
        .kind("name=hero, sprite=none")
        .kind("name=boss, sprite=giant")
        .script("script on_select { spawn boss }");
    let mut gb = start(&rom(&game), Setup::new(Model::Dmg));
    gb.tap(Buttons::SELECT);
    assert!(watch(&mut gb, 10, false).len() >= 5);
    let refusal = build(&game.on_first_engine()).unwrap_err().to_string();
    assert_says(&refusal, &["`stream` needs engine 2", "stream = true"]);
}
