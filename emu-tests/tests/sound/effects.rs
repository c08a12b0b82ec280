use cartwright_emu::{Frames, Register, Rom};

use crate::ear::Recording;
use crate::{Driver, VOICE_PERIOD, build, consoles, hertz, period, start};

/// Ids follow the names' order.
const HIT: u8 = 1;
const HURT: u8 = 2;
const JUMP: u8 = 3;

fn game(song: &str) -> Rom {
    build(&[
        ("tune.song", song.as_bytes()),
        ("hit.effect", b"pulse1: d5:20"),
        ("hurt.effect", b"priority 2\npulse2: g5:6\nnoise: n40:3"),
        ("jump.effect", b"noise: n50:10"),
    ])
}

#[test]
fn an_effect_borrows_a_channel_and_gives_it_back() {
    let rom = game("tempo 30\npulse1: a4:1\npulse2: f#4:1");
    let (lent, kept, effect) = (hertz(33), hertz(30), hertz(38));
    for (name, setup) in consoles() {
        let mut gb = start(&rom, setup);
        let before = Recording::make(&mut gb, 16);
        gb.poke("wEffectsWanted", &[HIT]);
        let after = Recording::make(&mut gb, 40);
        let loud = before.strength(4..16, lent) / 2.0;
        let heard = |recording: &Recording, from| {
            [lent, kept, effect].map(|it| recording.strength(from..from + 12, it) > loud)
        };
        assert_eq!(heard(&before, 4), [true, true, false], "{name}, before");
        assert_eq!(heard(&after, 5), [false, true, true], "{name}, during");
        assert_eq!(heard(&after, 25), [true, true, false], "{name}, after");
    }
}

#[test]
fn a_fading_note_is_not_struck_again_when_its_channel_returns() {
    let rom = game("tempo 60\ninstrument bell volume=15 decay=7\npulse1: bell a4:4 c5");
    for (name, setup) in consoles() {
        let mut gb = start(&rom, setup);
        gb.poke("wEffectsWanted", &[HIT]);
        let heard = Recording::make(&mut gb, 76);
        let onsets = heard.onsets();
        assert!(matches!(onsets[..], [0..=2, 59..=62]), "{name}: {onsets:?}");
        let cents = heard.cents_from(64..76, hertz(36));
        assert!(cents.abs() <= 10, "{name}: {cents} cents out");
    }
}

fn play(driver: &mut Driver, effect: u8) {
    let kept = [(Register::BC, 0x1234), (Register::DE, 0x5678), (Register::HL, 0x9ABC)];
    let returned =
        driver.0.call("Sound_PlayEffect", &[&kept[..], &[(Register::A, effect.into())]].concat(), Frames(1));
    assert_eq!(kept.map(|(register, _)| returned.get(register)), kept.map(|(_, value)| value));
}

/// The period that the tone voice plays, and the noise voice's note, after one more frame.
fn playing(driver: &mut Driver) -> [Option<u16>; 2] {
    driver.frame();
    let period = |voice: &str| driver.0.word(&*format!("{voice}+{VOICE_PERIOD}")) & 0x7FF;
    ["wToneVoice", "wNoiseVoice"].map(|voice| (driver.0.byte(voice) != 0).then(|| period(voice)))
}

#[test]
fn an_effect_gives_way_only_to_one_that_matters_as_much() {
    let mut driver = Driver::new(&game("pulse1: r"));
    let (hit, hurt) = (Some(period(38)), Some(period(43)));
    play(&mut driver, HIT);
    play(&mut driver, JUMP);
    assert_eq!([playing(&mut driver), playing(&mut driver)], [[hit, None], [hit, Some(50)]]);
    play(&mut driver, HURT);
    assert_eq!(playing(&mut driver), [hurt, Some(40)]);
    play(&mut driver, HIT);
    let rest: Vec<_> = (0..6).map(|_| playing(&mut driver)).collect();
    assert_eq!(
        rest,
        [[hurt, Some(40)], [hurt, Some(40)], [hurt, None], [hurt, None], [hurt, None], [None, None]]
    );
    play(&mut driver, HIT);
    assert_eq!(playing(&mut driver), [hit, None]);
    driver.0.call("Sound_Restart", &[], Frames(1));
    assert_eq!(playing(&mut driver), [None, None]);
}
