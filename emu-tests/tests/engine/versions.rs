//! Projects that an ejected module holds to the released engine.

use cartwright_build::Session;
use cartwright_emu::Buttons;

use crate::fixture::{Game, ROOM, assert_says, on_dmg, rom_of};
use crate::player::Player;

fn is_latest(game: &Game) -> bool {
    game.rom().locate("hEngineActivity").is_ok()
}

/// Assembly that takes this many bytes, some of them singly to fill the gaps between the vectors.
fn padding(bytes: usize) -> String {
    let single = bytes.min(32);
    let singles: String =
        (0..single).map(|gap| format!("SECTION \"game/own/{gap}\", ROM0\ndb 0\n")).collect();
    format!("ds {}\n{singles}", bytes - single)
}

fn with_assembly(game: Game, code: &str) -> Game {
    let game = game.file("own.asm", format!("SECTION \"game/own\", ROM0\n{code}\n"));
    game.set("build", "sources = ['own.asm']\nkeep = ['game/own']")
}

fn talker() -> Game {
    Game::top_down(ROOM)
        .with_text()
        .set("cartridge", "save = 'battery'")
        .kind("name=shot, damage=1, speed=1")
        .kind("name=coin, event=vanish")
        .script("script on_select { nudge 0, -32; spawn shot; spawn coin; hero.nudge 8, 0; save } \n script on_start { float \"Hi\" }")
}

#[test]
fn a_copy_from_the_release_brings_the_released_engine_also_for_tuning() {
    let game = talker().on_first_engine();
    assert!(is_latest(&talker()) && !is_latest(&game));
    assert!(Session::new().build_live(&game.project(), None).unwrap().warnings.is_empty());
    let mut gb = on_dmg(&game);
    gb.tap(Buttons::SELECT);
    assert_eq!(gb.hero_position(), (80, 72));
}

#[test]
fn a_newer_feature_is_refused_with_the_way_to_move_on() {
    let mat = |columns: &str| Game::top_down(ROOM).kind(&format!("name=mat, {columns}")).object("mat", 1, 1);
    let games =
        [mat("trigger=enter"), mat("traits=front"), Game::new(ROOM, "view = 'side'\nbottom = 'hazard'")];
    for game in games {
        assert!(is_latest(&game));
        let refusal = game.on_first_engine().try_build().unwrap_err().to_string();
        assert_says(&refusal, &["needs engine 2", "built with engine 1", "run `cartwright eject`"]);
    }
    let door = Game::top_down(ROOM).scripted("door", 4, 4, "warp here.start", "").on_first_engine();
    assert_says(&door.warnings(), &["a place lies on this door", "run `cartwright eject`"]);
}

#[test]
fn no_kind_of_game_needs_more_bytes_than_with_the_released_engine() {
    let both_views = talker().area("cliff", ROOM, "view = 'side'").set("game", "keep = ['cliff']");
    let scrolling = Game::new(ROOM, "camera = 'scroll'");
    let games = [Game::top_down(ROOM), Game::side_view(ROOM), scrolling, talker(), both_views];
    for (index, game) in games.into_iter().enumerate() {
        let used = [game.clone(), game.on_first_engine()].map(|game| game.try_build().unwrap().budget.used);
        assert!(used[0] <= used[1], "game {index}: {used:?}");
    }
}

#[test]
fn a_game_that_only_the_released_engine_builds_is_built_with_it() {
    let both_cameras = talker().area("field", ROOM, "camera = 'scroll'").set("game", "keep = ['field']");
    let own = |code: &str| {
        with_assembly(both_cameras.clone(), &format!("{code}\nSECTION \"game/vector\", ROM0[0]\nret"))
    };
    let free = own("").on_first_engine().try_build().unwrap().budget.free;
    assert!(own("").try_build().unwrap().budget.free < free, "this is a game that the fixes make larger");
    for code in [&padding(free), "Actor_SpawnNeeded:: ret"] {
        let build = own(code).try_build().unwrap();
        assert!(rom_of(&build).locate("hEngineActivity").is_err());
        assert_says(&build.warnings.to_string(), &["was built with engine 1", "with engine 2: "]);
    }
    assert!(own(&padding(free + 1)).try_build().is_err());
}

#[test]
fn a_game_that_fits_can_be_tuned_and_its_budget_leaves_out_the_spare_code() {
    let padded = |bytes: usize| with_assembly(talker(), &padding(bytes)).project();
    let session = Session::new();
    let free = session.build(&padded(0)).unwrap().budget.free;
    let running = session.build_live(&padded(0), None).unwrap();
    assert_eq!(running.budget.free, free);
    assert!(running.rom != session.build(&padded(0)).unwrap().rom);
    assert_eq!(session.build_live(&padded(free), Some(&running)).unwrap().budget.free, 0);
}

#[test]
fn a_games_own_restart_vectors_stay_its_own() {
    for vector in [0x00, 0x36] {
        let game = with_assembly(talker(), &format!("SECTION \"game/vector\", ROM0[{vector}]\ndb $A5"));
        assert!(is_latest(&game) && game.rom().bytes()[vector] == 0xA5);
        let mut gb = on_dmg(&game);
        gb.tap(Buttons::SELECT);
        assert_eq!(gb.hero_position(), (80, 72));
    }
}
