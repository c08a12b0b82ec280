//! Parallax bands, waves, and a game's own routine on a scanline.

use cartwright_emu::{Buttons, Console, Model, Screen, Setup};

use crate::fixture::{Game, ROOM, assert_says, grey, png};
use crate::player::{Player, on_every_console, start};

const COLUMNS: u32 = 40;
const ROWS: u32 = 20;
/// The first row, the last, and the speed in sixteenths.
const BANDS: [(u32, u32, u32); 3] = [(1, 3, 4), (4, 4, 0), (9, 14, 11)];
const KEYS: &str = "parallax = [{ rows = [1, 3], speed = 0.25 }, { rows = [4, 4], speed = 0 }, { rows = [9, 14], speed = 0.6875 }]";

/// Upright stripes, whose width and shade differ from cell to cell.
fn shade(x: u32, y: u32) -> usize {
    let cell = (x / 16 * 7 + x / 80 + y / 16 * 3) % 11;
    if x % 16 <= cell { 1 + cell as usize % 3 } else { 0 }
}

fn shown(screen: &Screen, x: u32, line: u32) -> usize {
    screen.shade(x as usize, line as usize).into()
}

fn striped(settings: &str) -> Game {
    let mut game = Game::top_down(ROOM)
        .file("stripes.png", png(16 * COLUMNS, 16 * ROWS, |x, y| grey(shade(x, y))))
        .kind("name=hero, sprite=none")
        .movement("walk_speed,3");
    game.sections.insert("areas.here".to_owned(), format!("map = 'stripes.png'\n{settings}\n"));
    game
}

/// The lines of the screen that are not what the bands should show, for a camera at rest or that moved as given.
fn wrong_lines(gb: &Console, [left, top]: [u32; 2]) -> Vec<u32> {
    let screen = gb.screen();
    let is_wrong = |&line: &u32| {
        let band = BANDS.iter().find(|band| (band.0..=band.1).contains(&((top + line) / 16)));
        let left = left * band.map_or(16, |band| band.2) / 16;
        (0..160).any(|x| shown(&screen, x, line) != shade(left + x, top + line))
    };
    // The top line scrolls as the second does.
    (1..128).filter(is_wrong).collect()
}

fn camera(gb: &Console) -> [u32; 2] {
    ["hCameraX", "hCameraY"].map(|axis| u32::from(gb.word(axis) / 16))
}

#[test]
fn every_line_shows_its_band_while_the_camera_roams() {
    let (down, up) = (Buttons::RIGHT | Buttons::DOWN, Buttons::LEFT | Buttons::UP);
    for game in [striped(KEYS), striped(KEYS).sized("64K")] {
        on_every_console(&game.rom(), |gb| {
            gb.run_ticks(2);
            for (ticks, buttons) in [(60, Buttons::RIGHT), (85, down), (90, up)] {
                gb.hold(buttons);
                for _ in 0..ticks / 5 {
                    gb.run_ticks(4);
                    let at = camera(gb);
                    gb.run_ticks(1);
                    assert_eq!(wrong_lines(gb, at), [0; 0], "with the camera at {at:?}");
                }
            }
        });
    }
}

#[test]
fn bands_follow_a_camera_that_jumps_behind_a_picture() {
    let game = striped(KEYS)
        .file("title.png", png(160, 144, |_, _| grey(1)))
        .set("pictures.title", "image = 'title.png'")
        .script("script on_start { picture title; camera to 30, 6; picture none }");
    for game in [game.clone(), game.sized("64K")] {
        let mut gb = start(&game.rom(), Setup::new(Model::Dmg));
        gb.run_ticks(40);
        assert!(camera(&gb)[0] > 400);
        assert_eq!(wrong_lines(&gb, camera(&gb)), [0; 0]);
    }
}

#[test]
fn bands_stay_in_place_round_text_and_give_way_to_a_bubble() {
    let script = "script on_start { say \"Hi\" }\nscript on_select { if pressed & button_b { say top \"Hi\" } else { float \"Hi\" } }";
    let mut gb = start(&striped(KEYS).with_text().script(script).rom(), Setup::new(Model::Dmg));
    gb.play_for(70, Buttons::RIGHT);
    for (buttons, covered) in
        [(Buttons::START, 88..128), (Buttons::SELECT | Buttons::B, 0..56), (Buttons::SELECT, 8..80)]
    {
        gb.tap(buttons);
        gb.run_ticks(30);
        let wrong = wrong_lines(&gb, camera(&gb));
        assert!(
            !wrong.is_empty() && wrong.iter().all(|line| covered.contains(line)),
            "{buttons:?}: {wrong:?}"
        );
        gb.tap(Buttons::A);
        gb.run_ticks(6);
        assert_eq!(wrong_lines(&gb, camera(&gb)), [0; 0], "after {buttons:?}");
    }
}

#[test]
fn a_wave_sways_its_rows_and_the_hook_runs_just_before_its_line() {
    let hook = "SECTION \"hook\", ROM0\nHook_Scanline::\nld a, $FF\nldh [rBGP], a\nret";
    let game = striped("parallax = [{ rows = [1, 4], wave = 3 }]\nscanline = 101").assembly(hook);
    let mut gb = start(&game.rom(), Setup::new(Model::Dmg));
    gb.run_ticks(3);
    let screen = gb.screen();
    let sway = |line: u32| {
        (-4..=4).find(|&by| {
            (8..150).all(|x: u32| {
                shown(&screen, x, line) == shade(x.saturating_add_signed(by), camera(&gb)[1] + line)
            })
        })
    };
    let sways: Vec<_> = (8..72).filter_map(sway).collect();
    assert_eq!((sways.len(), sways.iter().min(), sways.iter().max()), (64, Some(&-3), Some(&3)));
    assert_eq!([7, 72, 100, 101].map(sway), [Some(0), Some(0), Some(0), None]);
}

#[test]
fn tiled_factors_make_bands_only_on_request() {
    let layered = |settings: &str| {
        let game = Game::new(&".......... ".repeat(8), settings).place("here", 4, 4);
        let map = cartwright_base::Files::read(&game.files, "here.tmx".as_ref()).unwrap();
        let cells: Vec<_> = (0..80).map(|cell| if cell == 25 || cell == 31 { "3" } else { "0" }).collect();
        let layer = format!(
            "<layer id='2' name='far' width='10' height='8' parallaxx='0.5'><data encoding='csv'>{}</data></layer></map>",
            cells.join(",")
        );
        let map = String::from_utf8_lossy(map.bytes()).replace("</map>", &layer);
        game.file("here.tmx", map)
    };
    assert_says(&layered("").warnings(), &["parallax is ignored", "tiled_parallax"]);
    let written = layered("parallax = [{ rows = [2, 3], speed = 0.5 }]").try_build().unwrap().rom;
    assert!(layered("tiled_parallax = true").try_build().unwrap().rom == written);
}

#[test]
fn bands_that_cannot_work_are_refused() {
    let refusal = |bands: &str| {
        Game::new(ROOM, &format!("parallax = [{bands}]")).try_build().err().unwrap().to_string()
    };
    assert_says(&refusal("{ rows = [0, 1], speed = 0.5 }"), &["collision of the cell (0, 0)"]);
    assert_says(&refusal("{ rows = [6, 8] }"), &["from 0 to 7"]);
    assert_says(&refusal("{ rows = [1, 3], wave = 1 }, { rows = [3, 4], wave = 2 }"), &["share the row 3"]);
}
