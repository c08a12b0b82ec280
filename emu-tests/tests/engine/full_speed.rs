//! Twenty actors, or nine and their shots, with no missed frame on a DMG.

use cartwright_emu::{Buttons, Console, Frames, Model, Rule, Setup};
use fastrand::Rng;

use crate::fixture::{Game, grey, png};
use crate::player::{Player, fastest_emulator, start};
use crate::shooter::with_pellet;

const SONG: &str = include_str!("../../../tools/cli/templates/top-down/assets/music/meadow.song");
const HURT: &str = include_str!("../../../tools/cli/templates/top-down/assets/music/hurt.effect");
const CHASE: &str = "loop { aim; go; wait 16 }";

/// A field with pillars, music, and this many animated wasps round the hero.
fn swarm(count: u8, script: &str) -> Game {
    let cell = |x: usize, y: usize| if x.is_multiple_of(7) && y.is_multiple_of(6) { '#' } else { '.' };
    let map: Vec<String> = (0..32).map(|y| (0..60).map(|x| cell(x, y)).collect()).collect();
    let game = Game::new(&map.join(" "), "camera = 'scroll'\nsong = 'tune'")
        .place("here", 10, 9)
        .file("tune.song", SONG)
        .file("hurt.effect", HURT)
        .set("songs", "tune = 'tune.song'")
        .set("effects", "hurt = 'hurt.effect'")
        .file("wasp.png", png(32, 16, |x, y| grey(1 + (x / 5 + y) as usize % 3)))
        .set("sprites.wasp", "image = 'wasp.png'\nframe = [16, 16]\nanimations = { idle_side = '6, 0, 1' }")
        .kind("name=hero, health=255, traits=heavy, script=loop { wait 200; health = 255 }")
        .kind(&format!("name=wasp, width=12, height=12, speed=1.25, damage=1, health=1, script={script}"));
    (0..count).fold(game, |game, wasp| game.object("wasp", 8 + wasp % 5, 7 + wasp / 5 + wasp / 10))
}

/// Walks round the field, and returns the mean number of objects in use.
fn roam(game: &Game, frames: u32) -> (Console, u32) {
    let mut gb = start(&game.rom(), Setup::new(Model::Dmg).video(false).allow(Rule::ObjectsPerLine));
    let ways = [Buttons::RIGHT | Buttons::DOWN, Buttons::RIGHT, Buttons::LEFT | Buttons::UP, Buttons::LEFT];
    let mut objects = 0;
    for frame in 0..frames {
        gb.hold(ways[frame as usize / 150 % ways.len()]);
        gb.run(Frames(1));
        objects += u32::from(gb.byte("wObjectsEnd") / 4);
    }
    println!("{:?}, {} objects", gb.timing(), objects / frames);
    (gb, objects / frames)
}

fn nineteen_chasers(frames: u32) {
    let (gb, objects) = roam(&swarm(19, CHASE).movement("walk_speed,1 scripts_per_tick,2"), frames);
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (19, 0));
    assert!(objects >= 39);
}

fn eight_and_their_shots(frames: u32) {
    let game = with_pellet(swarm(8, "loop { aim; go; wait 16; dir = random(16); spawn pellet }"))
        .kind("name=pellet, traits=light, speed=1, damage=1, pattern=fan, shots=2")
        .movement("walk_speed,1 scripts_per_tick,1");
    let (gb, objects) = roam(&game, frames);
    assert_eq!((gb.actors("wasp").len(), gb.lag_frames()), (8, 0));
    assert!(objects >= 39);
}

#[test]
fn nineteen_chasers_miss_no_frame() {
    nineteen_chasers(600);
}

#[test]
fn eight_chasers_and_their_shots_miss_no_frame() {
    eight_and_their_shots(600);
}

#[test]
#[ignore = "long: run by `cargo xtask soak engine`"]
fn nineteen_chasers_miss_no_frame_in_ten_thousand() {
    nineteen_chasers(10_000);
}

#[test]
#[ignore = "long: run by `cargo xtask soak engine`"]
fn eight_chasers_and_their_shots_miss_no_frame_in_ten_thousand() {
    eight_and_their_shots(10_000);
}

#[test]
fn the_faster_loop_plays_as_the_smallest_does() {
    let wander = "loop { dir = random(16); speed = 0.5 + random(7); walk 5 + random(20) }";
    let game = swarm(5, wander)
        .kind(&format!(
            "name=ball, sprite=wasp, width=30, height=4, traits=bounce, damage=1, script={wander}"
        ))
        .kind(&format!("name=ogre, sprite=wasp, width=40, height=16, health=1, script={wander}"))
        .script("script on_screen { loop { wait 40; spawn ball; spawn ogre; spawn wasp } }");
    // The build leaves an ejected module in its smallest form.
    let smallest =
        game.clone().file("engine/actor/actor.asm", include_bytes!("../../../rom/engine/actor/actor.asm"));
    let setup = || Setup::new(Model::Cgb).emulator(fastest_emulator()).allow(Rule::ObjectsPerLine);
    let mut consoles = [game, smallest].map(|game| start(&game.rom(), setup()));
    assert_eq!(consoles.each_ref().map(|gb| gb.rom().locate("CrossLine").is_ok()), [true, false]);
    let mut rng = Rng::with_seed(1);
    for round in 0..40 {
        let way = [Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP][rng.usize(..4)];
        let [fast, small] = consoles.each_mut().map(|gb| {
            gb.play_for(10, way);
            let state = |actor| {
                (
                    gb.exact_position(actor),
                    ["SCREEN_X", "SCREEN_Y", "DIR", "VX", "VY", "HEALTH"].map(|field| gb.field(actor, field)),
                )
            };
            gb.others().into_iter().chain([gb.hero()]).map(state).collect::<Vec<_>>()
        });
        assert_eq!(fast, small, "round {round}");
    }
}
