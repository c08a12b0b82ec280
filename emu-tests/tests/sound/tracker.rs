//! hUGETracker modules.

use cartwright_audio::Song;
use cartwright_base::{Colour, Diagnostics, SourceFile};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::ear::{FRAMES_PER_SECOND, Recording};
use crate::module::{Cell, Module, NO_NOTE};
use crate::{Driver, consoles, hertz, period, start};

fn refusal(bytes: &[u8]) -> String {
    Song::read(&SourceFile::new("tune.uge", bytes)).unwrap_err().render(Colour::Plain)
}

#[test]
fn speeds_breaks_and_jumps_keep_their_timing() {
    let patterns: &[&[Cell]] = &[
        &[(0, 24, 1, 0), (1, 26, 1, 0xF02), (2, 28, 1, 0xD03)],
        &[(0, 60, 1, 0), (2, 29, 1, 0x701), (3, 31, 1, 0xB03)],
        &[(0, 33, 1, 0xF01), (1, 35, 0, 0xB03)],
    ];
    let mut driver = Driver::new(&Module { speed: 3, patterns, ..Module::default() }.rom());
    assert_eq!(driver.periods(15), [24, 24, 24, 26, 26, 28, 28, 28, 29, 31, 31, 33, 35, 33, 35].map(period));
}

#[test]
fn patterns_that_gb_studio_saved_under_one_key_are_all_played() {
    let patterns: &[&[Cell]] = &[&[(0, 24, 1, 0xD01)], &[(0, 26, 1, 0xD01)], &[(0, 28, 1, 0xD01)]];
    let mut driver =
        Driver::new(&Module { speed: 1, patterns, repeats_key: true, ..Module::default() }.rom());
    assert_eq!(driver.periods(4), [24, 26, 28, 24].map(period));
}

#[test]
fn a_timer_tempo_is_kept() {
    let patterns: &[&[Cell]] = &[&[(0, 24, 1, 0), (1, 26, 1, 0xB01)]];
    let mut driver =
        Driver::new(&Module { speed: 8, timer_divider: Some(224), patterns, ..Module::default() }.rom());
    let changes = driver.periods(600).windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert_eq!(changes, (600.0 / FRAMES_PER_SECOND * 128.0 / 8.0) as usize);
}

#[test]
fn pitch_effects_follow_the_tracker_tick_by_tick() {
    let cells = [
        (0, 24, 1, 0x105),
        (1, NO_NOTE, 0, 0x280),
        (2, 24, 1, 0x047),
        (3, NO_NOTE, 0, 0),
        (4, 26, 0, 0x30C),
        (5, NO_NOTE, 0, 0x30C),
        (6, NO_NOTE, 0, 0x413),
        (7, 24, 2, 0),
    ];
    let subpattern = &[(1, 48, 0, 0x102), (2, NO_NOTE, 3, 0x201)];
    let mut driver =
        Driver::new(&Module { speed: 4, subpattern, patterns: &[&cells], ..Module::default() }.rom());
    let [c, d, e, g, high] = [24, 26, 28, 31, 36].map(period);
    let rows = [
        [c, c + 5, c + 10, c + 15],
        [c + 15, c - 113, c - 241, c - 369],
        [c, g, e, c],
        [c; 4],
        [c, c + 12, c + 24, c + 36],
        [c + 36, c + 48, d, d],
        [d, d + 3, d, d + 3],
        [c, high + 2, high + 1, high],
    ];
    assert_eq!(driver.periods(32), rows.concat());
}

#[test]
fn waves_panning_cuts_and_volumes_are_heard() {
    let cells = [
        (0, 33, 1, 0),
        (1, NO_NOTE, 0, 0x901),
        (2, NO_NOTE, 0, 0x80F),
        (3, NO_NOTE, 0, 0x8FF),
        (4, NO_NOTE, 0, 0xE00),
        (5, NO_NOTE, 0, 0xC05),
    ];
    let rom = Module { speed: 14, patterns: &[&cells], channel: 2, ..Module::default() }.rom();
    for (name, setup) in consoles() {
        let left = Recording::of_sides(&mut start(&rom, setup), 86, &[0]);
        let row = |row: usize| 14 * row + 4..14 * row + 13;
        assert!(left.cents_from(row(0), hertz(21)).abs() <= 10, "{name}");
        let levels = [1, 2, 3, 4, 5]
            .map(|at| (4.0 * left.strength(row(at), hertz(33)) / left.strength(row(0), hertz(21))).round());
        assert_eq!(levels, [4.0, 0.0, 4.0, 0.0, 2.0], "{name}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_pattern_and_row() {
    for (channel, effect, fault) in
        [(0, 0x601, "`601` calls a routine"), (3, 0x204, "`204` bends"), (1, 0xB09, "goes to order 9")]
    {
        let module =
            Module { speed: 6, patterns: &[&[], &[(17, 24, 1, effect)]], channel, ..Module::default() };
        let message = refusal(&module.bytes());
        assert!(message.contains(fault) && message.contains("pattern 11, row 17"), "{message}");
    }
    let subpattern = &[(3, NO_NOTE, 0, 0xE01)];
    let bytes = Module { speed: 6, subpattern, patterns: &[&[(0, 24, 2, 0)]], ..Module::default() }.bytes();
    assert!(refusal(&bytes).contains("pulse instrument 2, row 3"));
    assert!(refusal(&bytes[..5000]).contains("ends too soon"));
    assert!(refusal(&[&[7], &bytes[1..]].concat()).contains("version 7"));
    assert!(refusal(b"include \"hUGE.inc\"").contains("not a hUGETracker module"));
}

#[test]
fn a_subpattern_is_refused_only_for_what_it_cannot_play_and_told_what_to_use() {
    let read = |channel, effect| {
        let (subpattern, patterns) = (&[(1, NO_NOTE, 0, effect)], &[&[(0, 24, 2, 0)][..]]);
        Module { speed: 1, subpattern, patterns, channel, ..Module::default() }.bytes()
    };
    for (channel, effect) in [(0, 0xA00), (3, 0xA00), (0, 0x70C), (2, 0x70C), (1, 0x047), (1, 0x412)] {
        Song::read(&SourceFile::new("tune.uge", read(channel, effect))).unwrap().encode().unwrap();
    }
    for (channel, effect, remedy) in
        [(0, 0x301, "`1xx`"), (2, 0xD01, "jump column"), (1, 0xF03, "a pattern"), (3, 0x101, "offset column")]
    {
        let message = refusal(&read(channel, effect));
        assert!(message.contains(remedy) && message.contains("instrument 2, row 1"), "{message}");
    }
}

#[test]
fn a_timer_that_is_too_fast_is_named_with_a_divider_that_works() {
    let encode = |divider| {
        let patterns: &[&[Cell]] = &[&[(0, 24, 1, 0xB01)]];
        let bytes = Module { speed: 8, timer_divider: Some(divider), patterns, ..Module::default() }.bytes();
        Song::read(&SourceFile::new("tune.uge", bytes)).unwrap().encode()
    };
    let message = Diagnostics::from(encode(240).unwrap_err()).render(Colour::Plain);
    assert!(message.contains("timer gives 256 ticks") && message.contains("divider to 233"), "{message}");
    assert!(encode(233).is_ok() && encode(234).is_err());
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn any_module_is_encoded_or_refused_with_a_place(
        cells in prop::collection::vec((0..16_usize, 0..100_u32, 0..3_u32, 0..16_u32, prop_oneof![0..4_u32, 0..256_u32]), 8),
        (speed, channel, version) in (0..8_u32, 0..4_usize, prop_oneof![0..7_u8, Just(6), Just(6)]),
    ) {
        let cells: Vec<_> = cells.into_iter().map(|(row, note, number, code, value)| (row, note, number, code << 8 | value)).collect();
        let mut bytes = Module { speed, channel, subpattern: &cells[..2], patterns: &[&cells], ..Module::default() }.bytes();
        bytes[0] = version;
        if let Err(problems) = Song::read(&SourceFile::new("tune.uge", bytes)).and_then(|song| Ok(song.encode()?)) {
            prop_assert!(problems.render(Colour::Plain).contains("tune.uge"));
        }
    }
}
