use cartwright_emu::{Buttons, Console, Frames, Model, Setup};

use crate::fixture::{Game, ROOM, cell_shade, grey, png, rows, tiled_map};
use crate::player::{Player, on_every_console, start};

/// Open ground with a pattern that repeats along neither axis within a background's 16 cells.
pub fn field(width: usize, height: usize, start: (usize, usize)) -> String {
    let cell = |x, y| {
        if (x, y) == start {
            '@'
        } else if (x * x + 3 * y + x * y) % 7 < 3 {
            ':'
        } else {
            '.'
        }
    };
    (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect::<String>() + " ").collect()
}

/// The screen is the map from this pixel on, apart from the hero.
#[track_caller]
fn assert_shows(gb: &mut Console, map: &str, (left, top): (i32, i32)) {
    gb.run_ticks(2);
    let (cells, screen, (hero_x, hero_y)) = (rows(map), gb.screen(), gb.hero_position());
    for (x, y) in (0..128).flat_map(|y| (0..160).map(move |x| (x, y))) {
        let (map_x, map_y) = (left + x, top + y);
        let on_hero = (-8..8).contains(&(map_x - hero_x)) && (-8..8).contains(&(map_y - hero_y));
        let expected = if on_hero { 3 } else { cell_shade(cells[map_y as usize / 16][map_x as usize / 16]) };
        assert_eq!(screen.shade(x as usize, y as usize), expected, "pixel ({x}, {y})");
    }
}

#[test]
fn the_camera_scrolls_both_ways_and_stops_at_the_edges() {
    let map = field(27, 23, (2, 2));
    on_every_console(&Game::new(&map, "camera = 'scroll'").movement("walk_speed,7").rom(), |gb| {
        for (ticks, buttons) in [
            (1, Buttons::NONE),
            (41, Buttons::RIGHT | Buttons::DOWN),
            (40, Buttons::RIGHT | Buttons::DOWN),
            (47, Buttons::LEFT | Buttons::UP),
        ] {
            gb.play_for(ticks, buttons);
            let (x, y) = gb.hero_position();
            assert_shows(gb, &map, ((x - 80).clamp(0, 17 * 16), (y - 64).clamp(0, 15 * 16)));
        }
    });
}

#[test]
fn the_camera_slides_from_screen_to_screen_and_changes_the_actors() {
    let map = field(20, 16, (9, 7));
    let game =
        Game::top_down(&map).kind("name=old").kind("name=new").object("old", 1, 1).object("new", 12, 3);
    on_every_console(&game.movement("walk_speed,4 camera_speed,8").rom(), |gb| {
        assert_eq!((gb.actors("old").len(), gb.actors("new").len()), (1, 0));
        let began = gb.frame();
        gb.play_for(3, Buttons::RIGHT);
        assert!(gb.frame() - began <= 3 + 160 / 8 + 5, "the slide took {} frames", gb.frame() - began);
        assert_shows(gb, &map, (160, 0));
        assert_eq!((gb.actors("old").len(), gb.actors("new").len()), (0, 1));
        for (buttons, corner) in
            [(Buttons::DOWN, (160, 128)), (Buttons::LEFT, (0, 128)), (Buttons::UP, (0, 0))]
        {
            gb.play_for(4, buttons);
            assert_shows(gb, &map, corner);
        }
        assert_eq!(gb.position(gb.only("old")), (24, 24));
    });
}

#[test]
fn objects_appear_as_the_camera_nears_and_again_after_it_has_been_away() {
    let game = Game::new(&field(40, 8, (1, 4)), "camera = 'scroll'").script("counter seen");
    let game = game.kind("name=bird, script=seen += 1").object("bird", 2, 1).object("bird", 30, 1);
    on_every_console(&game.movement("walk_speed,7").rom(), |gb| {
        assert_eq!((gb.counter("seen"), gb.position(gb.only("bird")).0), (1, 40));
        gb.play_for(60, Buttons::RIGHT);
        assert_eq!((gb.counter("seen"), gb.position(gb.only("bird")).0), (2, 488));
        gb.play_for(60, Buttons::LEFT);
        assert_eq!((gb.counter("seen"), gb.position(gb.only("bird")).0), (3, 40));
    });
}

#[test]
fn a_door_leads_to_the_other_view_and_its_script_goes_on_there() {
    let cave = ".......... .......... .......... .......... .......@.. .......... .......... ##########";
    let game = Game::top_down(ROOM)
        .area("cave", cave, "view = 'side'")
        .script("counter carried \n script enter { warp cave.start }")
        .scripted("door", 5, 4, "a = 9; enter; carried = a + side_view", "");
    on_every_console(&game.rom(), |gb| {
        let began = gb.frame();
        gb.play_for(7, Buttons::RIGHT);
        gb.run_ticks(1);
        assert!(gb.is_in("cave") && gb.frame() - began <= 8 + 30, "after {} frames", gb.frame() - began);
        gb.run_ticks(30);
        assert_eq!((gb.counter("carried"), gb.hero_position()), (10, (120, 106)));
        assert_shows(gb, cave, (0, 0));
    });
}

#[test]
fn an_opened_chest_stays_open_when_its_area_is_loaded_again() {
    let shut = "########## #........# #........# #...*....# #...@....# #........# #........# ##########";
    let game = Game::top_down(shut)
        .area("cave", ROOM, "")
        .script("counter loot \n script on_select { warp cave.start; warp here.start }")
        .kind("name=chest, traits=tile, trigger=talk")
        .scripted("chest", 4, 3, "loot += 1; finish", "opened");
    on_every_console(&game.rom(), |gb| {
        assert_shows(gb, shut, (0, 0));
        for _ in 0..2 {
            gb.play_for(2, Buttons::UP);
            gb.tap(Buttons::A);
            assert_shows(gb, ROOM, (0, 0));
            assert_eq!((gb.counter("loot"), gb.flag("opened")), (1, true));
            gb.tap(Buttons::SELECT);
        }
    });
}

#[test]
fn a_gate_that_was_opened_is_open_as_its_screen_slides_in() {
    let open =
        ".................... ".repeat(4) + ".........@.......... " + &".................... ".repeat(3);
    let shut = open.replacen("....................", "..........*.........", 1);
    let game = Game::top_down(&shut).script("flag opened \n script on_boot { opened = true }");
    on_every_console(
        &game.kind("name=gate, traits=tile").scripted("gate", 10, 0, "", "opened").rom(),
        |gb| {
            gb.play_for(8, Buttons::RIGHT);
            assert_shows(gb, &open, (160, 0));
        },
    );
}

#[test]
fn a_gate_that_was_opened_does_not_bar_the_way_to_its_own_screen() {
    let map =
        ".................... ".repeat(4) + ".........@*......... " + &".................... ".repeat(3);
    let game = Game::top_down(&map).script("flag opened \n script on_boot { opened = true; retry }");
    on_every_console(
        &game.kind("name=gate, traits=tile").scripted("gate", 10, 4, "", "opened").rom(),
        |gb| {
            gb.play_for(8, Buttons::RIGHT);
            assert_eq!(gb.byte("wHeroColumn"), 10);
        },
    );
}

#[test]
fn a_pit_returns_the_hero_to_where_it_entered_the_screen() {
    let map = field(20, 8, (9, 4))
        .split(' ')
        .map(|row| {
            row.char_indices().map(|(x, cell)| if x == 12 { 'O' } else { cell }).collect::<String>() + " "
        })
        .collect::<String>();
    on_every_console(&Game::top_down(&map).movement("walk_speed,4 camera_speed,8").rom(), |gb| {
        gb.hold(Buttons::RIGHT);
        gb.run_until(Frames(60), |gb| gb.byte("wHeroColumn") == 12);
        gb.release();
        gb.run_ticks(1);
        assert_eq!(gb.hero_position(), (168, 72));
    });
}

#[test]
fn new_data_enters_a_running_game_and_keeps_its_state() {
    let game = Game::top_down(ROOM).script("counter coins \n script on_boot { coins = 7 }").kind("name=post");
    let mut gb =
        start(&game.clone().object("post", 1, 1).movement("walk_speed,1").rom(), Setup::new(Model::Dmg));
    gb.play_for(5, Buttons::RIGHT);
    gb.poke("wCounters", &[9]);
    gb.run_to("Frame_Tick", Frames(2));
    gb.swap_rom(&game.object("post", 7, 2).movement("walk_speed,2").rom()).unwrap();
    gb.poke("wReload", &[1]);
    gb.play_for(5, Buttons::RIGHT);
    assert_eq!(
        (gb.counter("coins"), gb.hero_position(), gb.position(gb.only("post"))),
        (9, (87, 72), (120, 40))
    );
}

#[test]
fn animated_tiles_go_round_their_frames() {
    let frames: String = (0..3).map(|tile| format!("<frame tileid='{tile}' duration='100'/>")).collect();
    let tileset = format!(
        "<image source='sea.png' width='48' height='16'/><tile id='0'><animation>{frames}</animation></tile>"
    );
    let game = Game::top_down(ROOM)
        .file("sea.png", png(48, 16, |x, _| grey([0, 1, 3][x as usize / 16])))
        .file("here.tmx", tiled_map(10, 8, 3, &tileset, &["1"; 80].join(",")));
    on_every_console(&game.rom(), |gb| {
        let mut shades = Vec::new();
        for _ in 0..36 {
            gb.run_ticks(1);
            shades.push(gb.screen().shade(20, 100));
        }
        let runs: Vec<_> = shades.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
        assert!(
            runs.windows(4).any(|round| round == [(0, 6), (1, 6), (3, 6), (0, 6)]
                || round == [(3, 6), (0, 6), (1, 6), (3, 6)]),
            "{runs:?}"
        );
    });
}
