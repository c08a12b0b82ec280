//! Generated games of hundreds of areas, played from end to end.

use std::collections::BTreeSet;

use cartwright_build::{Build, Session};
use cartwright_emu::{Buttons, Emulator, Frames, Model, Setup};

use crate::fixture::rom_of;
use crate::large_game::{Shape, health, text};
use crate::player::{Player, fastest_emulator, start};
use crate::text::lines;

/// Checks each area's kind, flags and text on the way, and the save at the end. Returns the pages of the texts shown.
fn tour(shape: Shape, build: &Build, emulator: Emulator) -> BTreeSet<u8> {
    let (rom, setup) = (rom_of(build), Setup::new(Model::Dmg).emulator(emulator));
    let (mut gb, mut shown_pages) = (start(&rom, setup.clone().video(false)), BTreeSet::new());
    let pages = rom.locate("wLinePage").ok();
    for area in 0..shape.areas {
        gb.run_until(Frames(400), |gb| gb.is_in(&format!("a{area}")));
        gb.hold(Buttons::B);
        gb.run_until(Frames(400), |gb| gb.byte("hWindowY") < 120);
        gb.set_counter("visits", gb.counter("visits") % 2);
        // The cursor shows when the text is complete.
        gb.run_until(Frames(200), |gb| gb.byte(0x9C00 + 4 * 32 + 18) == 225);
        gb.release();
        gb.set_video(true);
        gb.run(Frames(2));
        let shown = lines(&gb, 2).join(" ");
        assert_eq!(shown.trim_end(), text(shape.shown_text(area).unwrap()), "in a{area}");
        gb.set_video(false);
        shown_pages.extend(pages.map(|page| gb.byte(page)));

        assert_eq!(usize::from(gb.counter("visits")), (area + 1) % 2, "`area == a{area}`");
        assert_eq!(usize::from(gb.byte("wSongWanted")), song_id(shape, area));
        if let Some(kind) = shape.share(shape.kinds, area).next() {
            let healths = gb.actors(&format!("k{kind}")).into_iter().map(|actor| gb.field(actor, "HEALTH"));
            assert_eq!(Vec::from_iter(healths), [health(kind); 2], "an object and a spawn of k{kind}");
        }
        let flags = shape.share(shape.flags, area);
        assert!(flags.clone().all(|flag| gb.flag(&format!("f{flag}"))));
        assert!(flags.end == shape.flags || !gb.flag(&format!("f{}", flags.end)));
        gb.press(Buttons::A);
    }
    gb.run_ticks(10);
    let resumed = start(&rom, setup.battery(gb.battery()));
    assert!(resumed.is_in(&format!("a{}", shape.areas - 1)) && resumed.flag("toured"));
    assert!((0..shape.flags).all(|flag| resumed.flag(&format!("f{flag}"))));
    shown_pages
}

/// Songs are numbered from 1 in the order of their names.
fn song_id(shape: Shape, area: usize) -> usize {
    let name = format!("s{}", area * shape.songs / shape.areas);
    (0..shape.songs).filter(|other| format!("s{other}") <= name).count()
}

fn text_pages(build: &Build) -> usize {
    build.budget.items.iter().filter(|item| item.name.starts_with("assets/text/page")).count()
}

fn assert_is_toured(shape: Shape, emulator: Emulator) -> Build {
    let build = Session::new().build(&shape.project("auto")).unwrap();
    assert_eq!(
        tour(shape, &build, emulator).len(),
        text_pages(&build),
        "a text of each page, and so of each bank"
    );
    assert!(build.rom.len() / 2 < build.budget.used + 0x4000, "a smaller cartridge would have done");
    build
}

#[test]
fn a_game_of_2000_screens_is_toured_with_a_text_from_every_bank() {
    let build = assert_is_toured(Shape::LARGE, fastest_emulator());
    assert_eq!(build.budget.screens, 2000);
    assert!(text_pages(&build) >= 20);
}

#[test]
fn a_game_of_a_few_banks_is_toured_with_the_hardware_rules_enforced() {
    let shape = Shape {
        areas: 8,
        screens: (2, 1),
        kinds: 8,
        flags: 400,
        texts: 600,
        songs: 4,
        extra_bytecode: 40_000,
    };
    assert_is_toured(shape, Emulator::SameBoy);
}

mod soak {
    use super::*;

    #[test]
    #[ignore = "long"]
    fn the_game_of_2000_screens_breaks_no_hardware_rule() {
        assert_is_toured(Shape::LARGE, Emulator::SameBoy);
    }

    #[test]
    #[ignore = "long"]
    fn a_game_at_every_promised_ceiling_is_toured() {
        let shape = Shape {
            areas: 1000,
            screens: (2, 1),
            kinds: 1000,
            flags: 4000,
            texts: 20_000,
            songs: 250,
            extra_bytecode: 1 << 20,
        };
        let build = assert_is_toured(shape, fastest_emulator());
        let scripts = build.budget.items.iter().filter(|item| item.name.starts_with("assets/scripts"));
        assert!(scripts.map(|item| item.bytes).sum::<usize>() > 1 << 20);
    }
}
