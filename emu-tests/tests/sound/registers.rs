//! Where a module's effects, instruments and subpatterns meet, the registers hold what hUGEDriver gives them.

use crate::module::{Cell, Module, NO_NOTE, THIN, TIMED};
use crate::{Driver, period};

const PULSE: usize = 0;
const WAVE: usize = 2;
const NOISE: usize = 3;

const NR11: u16 = 0xFF11;
const NR12: u16 = 0xFF12;
const NR14: u16 = 0xFF14;
const NR32: u16 = 0xFF1C;
const NR43: u16 = 0xFF22;
/// What our driver puts in NRx2 where hUGEDriver switches the channel off.
const SILENT: u8 = 0x08;

fn play(channel: usize, speed: u32, cells: &[Cell], subpattern: &[Cell]) -> Driver {
    Driver::new(&Module { speed, channel, subpattern, patterns: &[cells], ..Module::default() }.rom())
}

/// One effect in each row, after a note with the first instrument.
fn effects(note: u32, effects: &[u32]) -> Vec<Cell> {
    let rows = (1..).zip(effects).map(|(row, &effect)| (row, NO_NOTE, 0, effect));
    [(0, note, 1, 0)].into_iter().chain(rows).collect()
}

impl Driver {
    /// What `read` finds after each of the song's first ticks.
    fn trace<T>(&mut self, ticks: usize, read: impl Fn(&Self) -> T) -> Vec<T> {
        self.restart();
        let tick = |_| {
            self.frame();
            read(self)
        };
        (0..ticks).map(tick).collect()
    }

    fn register(&mut self, address: u16, ticks: usize) -> Vec<u8> {
        self.trace(ticks, |driver| driver.0.byte(address))
    }
}

#[test]
fn a_volume_keeps_the_envelope_that_the_tracker_last_wrote() {
    let cells = effects(24, &[0xC00, 0xC3F, 0xC00, 0xC0A, 0xA02, 0xE00, 0xC05, 0xC00, 0xA20]);
    let expected = [0xF0, SILENT, 0xF3, SILENT, 0xA3, 0x80, SILENT, 0x50, SILENT, 0x20];
    assert_eq!(play(PULSE, 1, &cells, &[]).register(NR12, 10), expected);
}

#[test]
fn a_volume_does_not_bring_back_a_note_that_had_no_instrument() {
    let cells = [(0, 24, 1, 0), (1, 26, 0, 0), (2, NO_NOTE, 0, 0xE00), (3, NO_NOTE, 0, 0xC0A)];
    assert_eq!(play(PULSE, 1, &cells, &[]).register(NR12, 4), [0xF0, 0xF0, SILENT, SILENT]);
}

#[test]
fn only_c00_silences_the_wave_channel() {
    let levels = play(WAVE, 1, &effects(24, &[0xC10, 0xC00]), &[]).register(NR32, 3);
    assert_eq!(levels.iter().map(|level| level & 0x60).collect::<Vec<_>>(), [0x20, 0x60, 0]);
}

#[test]
fn volumes_in_rows_and_in_a_subpattern_build_on_each_other() {
    let cells = [(0, 24, 2, 0), (1, NO_NOTE, 0, 0xC0A), (2, NO_NOTE, 0, 0xE00)];
    let subpattern =
        [(1, NO_NOTE, 0, 0xC29), (3, NO_NOTE, 0, 0xA00), (5, NO_NOTE, 0, 0xC04), (6, NO_NOTE, 7, 0xA01)];
    let expected = [0xF0, 0x92, 0xA2, 0xA0, SILENT, 0x40, 0x30, 0x20, 0x10, SILENT];
    assert_eq!(play(PULSE, 2, &cells, &subpattern).register(NR12, 10), expected);
}

#[test]
fn a_glide_with_an_instrument_loads_its_wave() {
    let cells = [(0, 24, 1, 0), (1, 26, 5, 0x310), (2, 24, 1, 0), (3, 24, 5, 0)];
    let waves = play(WAVE, 2, &cells, &[]).trace(8, |driver| driver.0.byte("wLoadedWave"));
    let (first, fifth) = (waves[0], waves[7]);
    assert_ne!(first, fifth);
    assert_eq!(waves, [first, first, fifth, fifth, first, first, fifth, fifth]);
}

#[test]
fn a_glide_with_an_instrument_changes_the_subpattern() {
    let cells = [(0, 24, 2, 0), (1, 26, 1, 0x310), (2, 28, 2, 0x310)];
    let subpattern = [(0, 48, 0, 0), (1, 36, 1, 0)];
    let [c, e, high_c, high_e] = [24, 28, 36, 40].map(period);
    let expected = [[high_c, c, high_c, c], [c, c + 16, c + 32, c + 48], [high_e, e, high_e, e]];
    assert_eq!(play(PULSE, 4, &cells, &subpattern).periods(12), expected.concat());
}

#[test]
fn a_glide_after_a_cut_slides_and_sounds_from_its_first_step() {
    let mut driver = play(PULSE, 3, &[(0, 24, 1, 0xE02), (1, 36, 1, 0x310)], &[]);
    let c = period(24);
    assert_eq!(driver.periods(6), [c, c, c, c, c + 16, c + 32]);
    assert_eq!(driver.register(NR12, 6), [0xF0, 0xF0, SILENT, SILENT, 0xF0, 0xF0]);
}

#[test]
fn a_glide_ends_on_its_note_in_a_song_with_a_timer() {
    let patterns: &[&[Cell]] = &[&[(0, 24, 1, 0xE02), (1, 26, 1, 0x30B)]];
    let mut driver =
        Driver::new(&Module { speed: 8, timer_divider: Some(216), patterns, ..Module::default() }.rom());
    assert_eq!(driver.periods(20).last(), Some(&period(26)));
}

#[test]
fn a_subpattern_holds_its_offset_through_slurs_and_slides() {
    let cells = [(0, 24, 2, 0), (1, 26, 0, 0), (2, NO_NOTE, 0, 0x105)];
    let periods = play(PULSE, 2, &cells, &[(0, 48, 1, 0)]).periods(6);
    assert_eq!(periods, [period(36), period(36), 1825, 1825, 1825, 1825]);
}

#[test]
fn a_subpattern_plays_arpeggios_and_vibratos() {
    let subpattern =
        [(1, NO_NOTE, 0, 0x047), (2, NO_NOTE, 0, 0x047), (3, NO_NOTE, 0, 0x413), (4, NO_NOTE, 4, 0x413)];
    let [c, e, g] = [24, 28, 31].map(period);
    assert_eq!(play(PULSE, 6, &[(0, 24, 2, 0)], &subpattern).periods(6), [c, g, e, c, c + 3, c]);
}

#[test]
fn a_delayed_note_has_its_instrument_and_subpattern_from_the_start_of_the_row() {
    let cells = [(0, 24, 1, 0), (1, 26, THIN, 0x702), (2, 28, 2, 0x702), (3, 31, 1, 0x700)];
    let mut driver = play(PULSE, 4, &cells, &[(3, 48, 0, 0)]);
    let duties: Vec<_> = driver.register(NR11, 6).iter().map(|shape| shape >> 6).collect();
    assert_eq!(duties, [2, 2, 2, 2, 0, 0]);
    // `700` never plays its note.
    let notes = [[24; 4], [24, 24, 26, 26], [26, 26, 28, 40], [40; 4]];
    driver.restart();
    assert_eq!(driver.periods(16), notes.map(|row| row.map(period)).concat());
}

#[test]
fn a_slide_switches_the_length_off() {
    let controls = play(PULSE, 2, &[(0, 24, TIMED, 0), (1, NO_NOTE, 0, 0x101)], &[]).register(NR14, 4);
    assert_eq!(
        controls.iter().map(|control| control & 0x40 != 0).collect::<Vec<_>>(),
        [true, true, true, false]
    );
}

#[test]
fn the_width_of_noise_changes_at_once_and_lasts_until_the_note_is_played_again() {
    let mut cells = effects(40, &[0x908, 0x900, 0x908, 0xC08]);
    cells.extend([(5, 40, 1, 0x908), (6, 40, THIN, 0), (7, 40, 0, 0)]);
    assert_eq!(
        play(NOISE, 1, &cells, &[]).register(NR43, 8),
        [0x47, 0x4F, 0x47, 0x4F, 0x47, 0x47, 0x4F, 0x47]
    );
}

#[test]
fn noise_wraps_round_the_ends_of_its_scale() {
    let cells = [(0, 63, 1, 0), (1, 64, 1, 0), (2, 68, 1, 0), (3, 71, 1, 0), (4, 60, 2, 0), (6, 2, 2, 0)];
    let subpattern = [(0, 48, 0, 0), (1, 26, 0, 0)];
    let expected = [0x00, 0xE7, 0xD7, 0xD7, 0xC7, 0x25, 0xB5, 0x07];
    assert_eq!(play(NOISE, 1, &cells, &subpattern).register(NR43, 8), expected);
}

#[test]
fn the_loop_goes_on_from_what_its_end_left() {
    let cells = [(0, NO_NOTE, 0, 0xA03), (1, 24, 1, 0), (2, NO_NOTE, 0, 0xC09), (3, NO_NOTE, 0, 0xB01)];
    let rounds = [[SILENT, 0xF0, 0x90, 0x90], [0x60, 0xF0, 0x90, 0x90], [0x60, 0xF0, 0x90, 0x90]];
    assert_eq!(play(PULSE, 1, &cells, &[]).register(NR12, 12), rounds.concat());
}
