//! Empty bytes that buy faster loading.

use cartwright_base::DiskFiles;
use cartwright_build::{Build, Session};
use cartwright_emu::{Frames, Model, Setup};

use crate::fixture::{Game, ROOM, grey, png, rom_of};
use crate::player::{frames_to_enter, start};

#[test]
fn no_door_of_a_new_project_takes_more_than_15_frames_beyond_its_fades() {
    for template in ["top-down", "side-view"] {
        let files =
            DiskFiles::new(format!("{}/../compat/0.1.0/templates/{template}", env!("CARGO_MANIFEST_DIR")));
        let build = Session::new().build(&files).unwrap();
        let mut gb = start(&rom_of(&build), Setup::new(Model::Dmg).video(false));
        for area in &build.outline.areas {
            let frames = frames_to_enter(&mut gb, area.id, *area.places.values().next().unwrap());
            println!("{template}, {}: {frames} frames", area.name);
            assert!(frames <= 15);
        }
    }
}

#[test]
fn the_slowest_area_borrows_first_and_the_budget_still_says_what_the_game_needs() {
    let art = |cells: u32| {
        png(320, 256, move |x, y| {
            let cell = (x / 16 + 7 * (y / 16)) % cells;
            grey((((x % 16 + cell).pow(2) + 2 * (y % 16 + 2 * cell).pow(2)) / (150 + cells) % 4) as usize)
        })
    };
    let padded = |bytes: usize| {
        let game =
            [("slow", 30), ("quick", 8)].into_iter().fold(Game::top_down(ROOM), |game, (name, cells)| {
                let game = game.file(&format!("{name}.png"), art(cells)).place(name, 1, 1);
                game.set(&format!("areas.{name}"), &format!("map = '{name}.png'"))
            });
        let game = game.set("game", "keep = ['slow', 'quick']").set("build", "keep = ['game/']");
        game.assembly(&format!("SECTION \"game/padding\", ROM0\nds {bytes}")).try_build().unwrap()
    };
    let frames = |build: &Build| {
        ["slow", "quick"].map(|name| build.budget.loads.iter().find(|load| load.name == name).unwrap().frames)
    };
    let roomy = padded(0);
    let [full, tight] = [60, 1400].map(|left| padded(roomy.budget.free - left));
    assert_eq!(
        [&full, &tight].map(|build| (build.budget.free, build.budget.used)),
        [(60, 32_708), (1400, 31_368)]
    );
    assert!(full.budget.borrowed <= 60 && (1..=1400).contains(&tight.budget.borrowed));
    assert!(
        frames(&full)[0] > 25 && frames(&tight)[0] < 20 && frames(&roomy).iter().all(|&frames| frames <= 2)
    );
    assert!(roomy.budget.summary().contains("make loading faster"));

    // Whichever codecs it has, an area looks the same.
    let screens = [&roomy, &tight, &full].map(|build| {
        let mut gb = start(&rom_of(build), Setup::new(Model::Dmg));
        frames_to_enter(
            &mut gb,
            build.outline.areas.iter().find(|area| area.name == "slow").unwrap().id,
            (12, 9),
        );
        gb.run(Frames(12));
        gb.screen()
    });
    assert!(screens[0] == screens[1] && screens[1] == screens[2]);
}
