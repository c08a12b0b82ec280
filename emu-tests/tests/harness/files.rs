//! Reading ROMs, symbols and input files.

use cartwright_base::SourceFile;
use cartwright_emu::{Buttons, Console, Input, Model, Rom};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{Board, assert_mentions, build, input, walker};

#[test]
fn what_is_no_whole_rom_is_refused() {
    let (whole, _) = build("jr @", Board::Plain);
    let refusal = |bytes: &[u8]| Rom::new(bytes, "").unwrap_err();
    assert_mentions(refusal(&[]), &["empty"]);
    assert_mentions(refusal(&whole[..200]), &["too short", "200 bytes"]);
    assert_mentions(refusal(&whole[..20_000]), &["truncated", "20000 of the 32768"]);
    assert_mentions(refusal(&b"Just some text. ".repeat(2048)), &["not a Game Boy ROM"]);
    assert_mentions(refusal(&[0; 0x8000]), &["not a Game Boy ROM"]);
    assert_mentions(Rom::load("no such.gb").unwrap_err(), &["there is no file"]);
}

#[test]
fn symbols_numbers_and_sums_name_memory() {
    let (bytes, _) = build("jr @", Board::Plain);
    let symbols = "; made by a linker\r\n[labels]\r\n00:c000 wActors\r\n00:C010 wActors.end ; size\r\n08 SIZE\r\nfffffffe DOWN\r\n";
    let rom = Rom::new(&bytes, symbols).unwrap();
    for (written, value) in [
        ("wActors + 2*SIZE - 1", 0xC00F),
        ("wActors.end-wActors", 16),
        ("$ff", 255),
        ("0XC0a0", 0xC0A0),
        ("%101", 5),
        ("-SIZE", -8),
        ("DOWN", -2),
        ("rLY", 0xFF44),
    ] {
        assert_eq!(rom.value(written).unwrap(), value, "{written}");
    }
    assert_eq!(rom.describe(0xC012.into()), "$C012 (wActors.end+2)");
    assert_eq!(rom.describe(0xFF80.into()), "$FF80");
    assert_mentions(rom.locate("wActor").unwrap_err(), &["no symbol `wActor`", "did you mean `wActors`"]);
    assert_mentions(rom.locate("wActors +").unwrap_err(), &["missing"]);
    assert_mentions(rom.locate("$10000").unwrap_err(), &["not an address"]);
    assert_mentions(Rom::new(&bytes, "").unwrap().locate("wX").unwrap_err(), &["`.sym` file beside the ROM"]);
}

#[test]
fn an_input_file_reads_the_same_however_it_was_typed() {
    let clean = input("version 1\nclock hTick\n30 right+a\n10\n");
    assert_eq!(clean.steps(), [(30, Buttons::RIGHT | Buttons::A), (10, Buttons::NONE)]);
    assert_eq!(
        input("\u{FEFF}# opening\r\n\r\n  CLOCK\thTick\r\n30\tA + Right  # go\r\n0 b\r\n4\r6 none"),
        clean
    );
}

#[test]
fn every_bad_line_of_an_input_file_is_named() {
    let text = "version 2\n30 rigth\nten a\n5 a b\n-1\n99999999999\n1 a+\n1\nclock hTick";
    let errors = Input::parse(&SourceFile::new("bad.input", text.as_bytes())).unwrap_err();
    assert_eq!(errors.len(), 8);
    assert_mentions(
        errors,
        &[
            "bad.input:2:4",
            "did you mean `right`",
            "version 1",
            "join buttons with `+`",
            "limit",
            "before its first step",
        ],
    );
    let error =
        Console::boot(&walker(), Model::Dmg).try_play(&input("clock hTock\n1"), None, |_| {}).unwrap_err();
    assert_mentions(error, &["test.input:1:7", "did you mean `hTick`"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_written_input_reads_back(steps in prop::collection::vec((0..500u32, any::<u8>()), 0..30), clocked: bool) {
        let mut written = Input::new(clocked.then_some("hTick"));
        steps.into_iter().for_each(|(count, bits)| written.push(count, Buttons::from_bits(bits)));
        prop_assert_eq!(input(&written.to_string()), written);
    }

    #[test]
    fn any_code_runs_to_its_deadline_or_to_a_report(code in prop::collection::vec(any::<u8>(), 200), kind: u8, model in 0..5usize) {
        let mut bytes = code.repeat(0x8000 / 200 + 1)[..0x8000].to_vec();
        bytes[0x100..0x103].copy_from_slice(&[0xC3, 0x50, 0x01]);
        bytes[0x147..0x14A].copy_from_slice(&[kind, 0, kind % 6]);
        let rom = Rom::new(&bytes, "00:0150 Main\n00:c000 wStack\n00:c010 wStack.end\n00:ff80 hTick").unwrap();
        let setup = cartwright_emu::Setup::new(Model::ALL[model]);
        let profile = cartwright_emu::profile(&rom, &setup, &Input::default(), Some(cartwright_emu::Frames(2)), || {}).unwrap();
        prop_assert!(profile.frames == 2 || profile.failure.is_some());
        prop_assert_eq!(profile.routines.iter().map(|routine| routine.own).sum::<u64>() + profile.halted, profile.cycles);
    }
}
