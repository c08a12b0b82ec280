use cartwright_emu::Frames;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::ear::{FRAMES_PER_SECOND, Recording};
use crate::{Driver, build_song, consoles, hertz, period, start};

/// At this tempo a 64th note is one frame.
const FRAME_TEMPO: &str = "tempo 223.978\n";

#[test]
fn every_channel_is_in_tune_and_in_time() {
    let rom = build_song(
        "tempo 133\n\
         pulse1: a4:8 r r:2.\n\
         pulse2: r:4 e5:8 r r:2\n\
         wave: r:2 a3:8 r r:4\n\
         noise: r:2. n50:8 r",
    );
    let beat = 60.0 / 133.0 * FRAMES_PER_SECOND;
    for (name, setup) in consoles() {
        let heard = Recording::make(&mut start(&rom, setup), 150);
        let onsets = heard.onsets();
        assert_eq!(onsets.len(), 6, "{name}: {onsets:?}");
        for (index, onset) in onsets.iter().enumerate() {
            assert!(((onset - onsets[0]) as f64 - index as f64 * beat).abs() < 2.0, "{name}: {onsets:?}");
        }
        for (onset, note) in onsets.iter().zip([33, 40, 21]) {
            let cents = heard.cents_from(onset + 2..onset + 11, hertz(note));
            assert!(cents.abs() <= 10, "{name}: note {note} is {cents} cents out");
        }
    }
}

#[test]
fn a_song_that_plays_once_falls_silent() {
    let rom = build_song("tempo 240\nonce\npulse1: a4\nwave: a3:8");
    for (name, setup) in consoles() {
        let loud = Recording::make(&mut start(&rom, setup), 50).loud_frames();
        assert!(loud[3..13].iter().all(|&is| is) && !loud[20..].contains(&true), "{name}: {loud:?}");
    }
}

fn name(note: u8) -> String {
    let letters = ["c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b"];
    format!("{}{}", letters[usize::from(note % 12)], note / 12 + 2)
}

#[test]
fn every_note_has_the_nearest_period() {
    let notes: Vec<_> = (0..84).map(|note| name(note) + ":64").collect();
    let mut driver = Driver::new(&build_song(&format!("{FRAME_TEMPO}pulse1: {}", notes.join(" "))));
    assert_eq!(driver.periods(84), (0..84).map(period).collect::<Vec<_>>());
}

#[test]
fn the_tempo_does_not_drift() {
    let mut driver = Driver::new(&build_song("tempo 97\npulse1: c4:8t d e"));
    let changes = driver.periods(3578).windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert_eq!(changes, 3 * 97, "the notes in a minute, of which the last has just been read");
}

#[test]
fn instruments_move_the_pitch_frame_by_frame() {
    let mut driver = Driver::new(&build_song(&format!(
        "{FRAME_TEMPO}instrument chord arpeggio=0,4,-5 speed=2\n\
         instrument quaver vibrato=3 speed=1 delay=2\n\
         instrument dive slide=-200\n\
         instrument plain\n\
         pulse1: chord c4:8 quaver c dive c:16 plain c:32 ~d:64 ~d"
    )));
    let [c, d, e, g] = [24, 26, 28, 19].map(period);
    assert_eq!(driver.periods(8), [c, c, e, e, g, g, c, c]);
    assert_eq!(driver.periods(8), [c, c, c + 3, c, c - 3, c, c + 3, c]);
    assert_eq!(driver.periods(4), [c, c - 200, c - 400, c - 600]);
    assert_eq!(driver.periods(4), [c, c, d, d]);
}

#[test]
fn only_a_new_song_or_a_restart_starts_from_the_top() {
    let mut driver = Driver::new(&build_song(&format!("{FRAME_TEMPO}pulse1: c4:64 d loop e f")));
    assert_eq!(driver.periods(3), [24, 26, 28].map(period));
    driver.0.call("Sound_PlaySong", &[(cartwright_emu::Register::A, 1)], Frames(1));
    assert_eq!(driver.periods(3), [29, 28, 29].map(period));
    driver.restart();
    assert_eq!(driver.periods(2), [24, 26].map(period));
}

/// Phrases within phrases, as text and as the note of each frame.
fn phrases(random: &[(usize, u8, usize)]) -> (String, Vec<u8>) {
    let mut text = String::new();
    let mut patterns: Vec<Vec<u8>> = Vec::new();
    for (index, choices) in random.chunks(3).enumerate() {
        let mut notes = Vec::new();
        text += &format!("pattern p{index}:");
        for &(choice, step, times) in choices {
            match patterns.get(index.wrapping_sub(choice)).filter(|earlier| earlier.len() * times < 400) {
                Some(earlier) => {
                    text += &format!(" p{}+{}*{times}", index - choice, step % 3);
                    notes.extend(earlier.repeat(times).iter().map(|note| note + step % 3));
                }
                None => {
                    text += &format!(" {}:{}", name(step), [64, 32][times % 2]);
                    notes.extend(vec![step; 1 + times % 2]);
                }
            }
        }
        text += "\n";
        patterns.push(notes);
    }
    let all: Vec<_> = (0..patterns.len()).map(|index| format!("p{index}")).collect();
    (format!("{FRAME_TEMPO}{text}pulse1: {} c2:64", all.join(" ")), [patterns.concat(), vec![0]].concat())
}

proptest! {
    #![proptest_config(Config { cases: 4, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn repeats_play_what_was_written(random in prop::collection::vec((0..4_usize, 0..30_u8, 1..4_usize), 60)) {
        let (text, notes) = phrases(&random);
        let mut driver = Driver::new(&build_song(&text));
        for (frame, &note) in notes.iter().chain(&notes[..50]).enumerate() {
            driver.frame();
            prop_assert_eq!(driver.note(), note, "frame {} of\n{}", frame, text);
        }
    }
}
