//! What the engine costs, in bytes and in frames.

use cartwright_build::Build;
use cartwright_build::budget::ItemKind;
use cartwright_emu::{Buttons, Frames, Model, Rule, Setup};

use crate::fixture::{Game, ROOM, grey, png, rom_of};
use crate::player::{Player, start};
use crate::world::field;

fn engine_bytes(build: &Build, module: &str) -> usize {
    build
        .budget
        .items
        .iter()
        .filter(|item| item.name.starts_with(&format!("engine/{module}")))
        .map(|item| item.bytes)
        .sum()
}

/// Adds the released game's busiest song, as `tune`.
pub fn with_music(game: Game) -> Game {
    let song = include_bytes!("../../../compat/0.1.0/tallow/assets/music/boss.song");
    game.file("tune.song", song).set("songs", "tune = 'tune.song'")
}

#[test]
fn a_game_pays_only_for_the_modules_that_it_uses() {
    for (game, other_view) in [(Game::top_down(ROOM), "sideview"), (Game::side_view(ROOM), "topdown")] {
        let build = game.try_build().unwrap();
        println!("without {other_view}: {} bytes", engine_bytes(&build, ""));
        assert!((1..=7500).contains(&engine_bytes(&build, "")));
        for module in [other_view, "script", "text", "sound", "save"] {
            assert_eq!(engine_bytes(&build, module), 0, "{module}");
        }
    }
}

#[test]
fn twelve_actors_scrolling_and_music_miss_no_frame_on_a_dmg() {
    let map = field(40, 32, (3, 3));
    let mut game = with_music(Game::new(&map, "camera = 'scroll'\nsong = 'tune'"))
        .script("script on_screen { repeat 12 { spawn wasp; dir += 3; a += 1 } }")
        .kind("name=wasp, sprite=block, width=12, height=12, speed=1.5, damage=1, health=1")
        .kind("name=wasp, script=wait a; loop { go; wait 10; aim; go; wait 30; dir = random(16) }");
    game = game.kind("name=hero, health=255, traits=heavy").movement("walk_speed,1");
    let mut gb = start(&game.rom(), Setup::new(Model::Dmg).allow(Rule::ObjectsPerLine));
    for buttons in
        [Buttons::RIGHT | Buttons::DOWN, Buttons::RIGHT | Buttons::DOWN, Buttons::LEFT | Buttons::UP]
    {
        gb.hold(buttons);
        gb.run(Frames(150));
    }
    println!("{:?}", gb.timing());
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (12, 0));
}

#[test]
fn the_largest_load_takes_at_most_120_frames_with_music_and_unpacks_exactly() {
    // 32 cells of four different tiles each: rings round a centre that is the cell's own.
    let shade = |x: u32, y: u32| {
        let (column, row) = (x / 16, y / 16);
        let cell = (column * column + 5 * row + column * row / 3) % 32;
        let (across, down) = ((x % 16 + 3 + cell % 8).pow(2), (y % 16 + 5 + 3 * (cell / 8)).pow(2));
        ((across + 2 * down) / (97 + cell) % 4) as usize
    };
    let game = with_music(Game::new(ROOM, "song = 'tune'"))
        .file("big.png", png(640, 512, |x, y| grey(shade(x, y))))
        .set("areas.big", "map = 'big.png'")
        .place("big", 15, 20)
        .script("script on_select { warp big.start; hero.sprite = none }");
    let build = game.try_build().unwrap();
    let tiles =
        build.budget.items.iter().filter(|item| item.kind == ItemKind::Tiles).filter_map(|item| item.raw);
    assert!(tiles.sum::<usize>() >= 128 * 16);

    let mut gb = start(&rom_of(&build), Setup::new(Model::Dmg));
    gb.hold(Buttons::SELECT);
    gb.run_to("Area_Load", Frames(20));
    let began = gb.frame();
    gb.run_to("Game_Show", Frames(200));
    println!("{} frames", gb.frame() - began);
    assert!(gb.frame() - began <= 120);
    gb.run_ticks(2);
    let screen = gb.screen();
    for (x, y) in (0..128).flat_map(|y| (0..160).map(move |x| (x, y))) {
        assert_eq!(
            usize::from(screen.shade(x, y)),
            shade(160 + x as u32, 256 + y as u32),
            "pixel ({x}, {y})"
        );
    }
}

#[test]
fn all_127_kinds_fit_at_any_bank_size() {
    let names: Vec<_> = (1..127).map(|n| format!("k{n}")).collect();
    let game = Game::top_down(ROOM).set("game", &format!("keep = {names:?}"));
    let game = (1..).zip(&names).fold(game, |game, (n, name)| game.kind(&format!("name={name}, health={n}")));
    for bank_size in [1024, 16] {
        let game = game.clone().set("build", &format!("bank_size = {bank_size}"));
        let gb = start(&game.object("k60", 1, 1).object("k126", 2, 1).rom(), Setup::new(Model::Dmg));
        assert_eq!(["k60", "k126"].map(|kind| gb.field(gb.only(kind), "HEALTH")), [60, 126]);
    }
}
