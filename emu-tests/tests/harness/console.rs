//! Driving SameBoy.

use cartwright_base::SourceFile;
use cartwright_emu::Register::*;
use cartwright_emu::{Buttons, Checks, Console, Frames, Model, Rom, Setup};

use crate::support::{Board, WALKER, assert_mentions, input, rom, walker};

#[test]
fn each_model_starts_as_its_boot_rom_leaves_it() {
    let [plain, colour] = [Board::Plain, Board::Colour].map(|board| rom("jr @", board));
    for (rom, model, expected) in [
        (&plain, Model::Dmg, [0x01B0, 0x0013, 0x00D8, 0x014D]),
        (&plain, Model::Mgb, [0xFFB0, 0x0013, 0x00D8, 0x014D]),
        (&plain, Model::Sgb, [0x0100, 0x0014, 0x0000, 0xC060]),
        (&plain, Model::Cgb, [0x1180, 0x0000, 0x0008, 0x007C]),
        (&colour, Model::Cgb, [0x1180, 0x0000, 0xFF56, 0x000D]),
        (&colour, Model::Agb, [0x1100, 0x0100, 0xFF56, 0x000D]),
    ] {
        let gb = Console::boot(rom, model);
        assert_eq!([AF, BC, DE, HL].map(|pair| gb.registers().get(pair)), expected, "{model}");
        assert_eq!([SP, PC].map(|pair| gb.registers().get(pair)), [0xFFFE, 0x100]);
        let sound = if model == Model::Sgb { 0xF0 } else { 0xF1 };
        let hardware =
            ["rLCDC", "rBGP", "rIF", "rIE", "rNR12", "rNR50", "rNR51", "rNR52"].map(|name| gb.byte(name));
        assert_eq!(hardware, [0x91, 0xFC, 0xE1, 0x00, 0xF3, 0x77, 0xF3, sound], "{model}");
        let by_mode = if rom.bytes() == colour.bytes() { [0x7E, 0xF8, 0x7F] } else { [0xFF, 0xFF, 0x7E] };
        assert_eq!(["rKEY1", "rSVBK", "rSC"].map(|name| gb.byte(name)), by_mode, "{model}");
    }
}

#[test]
fn a_colour_console_leaves_the_sum_of_a_nintendo_title_in_b() {
    for (title, model, expected) in [
        (0x43, Model::Cgb, [0x1180, 0x4300, 0x991A]),
        (0x43, Model::Agb, [0x1100, 0x4400, 0x991A]),
        (0xFF, Model::Agb, [0x11A0, 0x0000, 0x007C]),
    ] {
        let mut bytes = rom("jr @", Board::Plain).bytes().to_vec();
        (bytes[0x134], bytes[0x14B]) = (title, 0x01);
        let gb = Console::boot(&cartwright_emu::Rom::new(&bytes, "").unwrap(), model);
        assert_eq!([AF, BC, HL].map(|pair| gb.registers().get(pair)), expected, "{model}");
    }
}

#[test]
fn the_hero_walks_and_looks_the_same_on_every_model() {
    let rom = walker();
    let screens = Model::ALL.map(|model| {
        let mut gb = Console::boot(&rom, model);
        gb.run_to("Tick", Frames(30));
        gb.hold(Buttons::RIGHT | Buttons::A);
        gb.run_until(Frames(20), |gb| u16::from(gb.byte("wX")) == rom.constant("START_X + 8"));
        gb.release();
        gb.run(Frames(2));
        assert_eq!(gb.lag_frames(), 0);
        gb.screen()
    });
    assert_eq!([79, 80, 87, 88].map(|x| screens[0].shade(x, 60)), [0, 3, 3, 0]);
    assert!(screens.iter().all(|screen| *screen == screens[0]), "{screens:?}");
}

#[test]
fn a_frame_is_17556_cycles() {
    let mut gb = Console::boot(&rom("put rIE, 4\nhalt", Board::Plain), Model::Dmg);
    gb.run(Frames(1));
    let began = gb.cycles();
    gb.run(Frames(3));
    assert_eq!((gb.cycles() - began, gb.frame()), (3 * 17_556, 4));
}

#[test]
fn ram_starts_as_noise_that_depends_on_the_seed_alone() {
    let rom = walker();
    let ram = |model, seed| {
        let gb = Console::start(&rom, Setup::new(model).seed(seed)).unwrap();
        [gb.peek(0xC000, 0x2000), gb.peek(0xFF80, 127), gb.battery()]
    };
    let first = ram(Model::Dmg, 1);
    std::thread::scope(|scope| {
        for model in Model::ALL {
            let (ram, first) = (&ram, &first);
            scope.spawn(move || assert!(ram(model, 1) == *first));
        }
    });
    assert!(ram(Model::Dmg, 2).iter().zip(&first).all(|(ours, theirs)| ours != theirs));
}

#[test]
fn hooks_and_video_do_not_change_a_run() {
    let (rom, steps) = (walker(), input("12\n3 start\n6 left+a"));
    for model in [Model::Dmg, Model::Cgb] {
        let end = |checks, video| {
            let mut gb = Console::start(&rom, Setup::new(model).checks(checks).video(video)).unwrap();
            gb.play(&steps);
            (gb.cycles(), gb.registers(), gb.peek(0xC000, 0x100))
        };
        assert_eq!(end(Checks::Off, false), end(Checks::Enforce, true));
    }
}

#[test]
fn a_clock_counts_ticks_however_long_they_take() {
    let mut gb = Console::boot(&walker(), Model::Dmg);
    gb.play(&input("clock hTick\n2 start\n5 right"));
    assert_eq!((gb.byte("hTick"), gb.byte("wX")), (7, 85));
    assert!(gb.frame() > 12);
}

#[test]
fn a_length_cuts_an_input_short_or_pads_it() {
    for (length, x) in [(0, None), (12, Some(82)), (30, Some(85))] {
        let mut gb = Console::boot(&walker(), Model::Dmg);
        gb.try_play(&input("10\n5 right"), Some(Frames(length)), |_| {}).unwrap();
        assert_eq!((gb.frame(), x.map(|_| gb.byte("wX"))), (length, x));
    }
}

#[test]
fn a_state_repeats_the_future_even_from_the_middle_of_a_joypad_read() {
    let rom = walker();
    let mut gb = Console::boot(&rom, Model::Dmg);
    gb.hold(Buttons::LEFT);
    gb.run_ticks(4);
    for offset in [5, 27] {
        gb.run_to(rom.locate("ReadButtons").unwrap() + offset, Frames(2));
        let (state, screen) = (gb.save_state(), gb.screen());
        let future = |gb: &mut Console| {
            gb.run(Frames(3));
            (gb.frame(), gb.cycles(), gb.peek(0xC000, 0x100), gb.screen())
        };
        let mut other = Console::boot(&rom, Model::Dmg);
        other.load_state(&state);
        assert_eq!(other.screen(), screen);
        assert_eq!(future(&mut other), future(&mut gb));
    }
}

#[test]
fn a_call_gives_results_and_exact_cycles() {
    for model in [Model::Dmg, Model::Agb] {
        let mut gb = Console::boot(&walker(), model);
        let small = gb.call("Multiply", &[(B, 6), (C, 7)], Frames(1));
        assert_eq!((small.get(HL), small.get(Carry), small.cycles), (42, 0, 47));
        let large = gb.call("Multiply", &[(BC, 0xC8C8)], Frames(1));
        assert_eq!((large.get(HL), large.get(Carry), large.cycles), (40_000, 1, 1211));
    }
}

#[test]
fn the_game_goes_on_unharmed_after_a_long_call() {
    let mut gb = Console::boot(&walker(), Model::Dmg);
    gb.run_ticks(3);
    gb.call("SlowLoad", &[], Frames(5));
    gb.run_ticks(3);
    assert_eq!(gb.byte("hTick"), 6);
    assert!(gb.breaches().is_empty() && gb.timing().missed_frames.is_empty(), "{}", gb.timing());
}

#[test]
fn whatever_does_not_happen_ends_with_a_report() {
    let start = || Console::boot(&walker(), Model::Dmg);
    assert_mentions(
        start().try_call("Forever", &[], Frames(2)).unwrap_err(),
        &["(Forever) did not return within 2 frames"],
    );
    assert_mentions(
        start().try_run_to("Beep", Frames(9)).unwrap_err(),
        &["did not reach", "(Beep)", "the CPU is at"],
    );
    assert_mentions(
        start().try_run_until(Frames(2), |_| false).unwrap_err(),
        &["within 2 frames", "frame 2"],
    );
    assert_mentions(
        start().try_call("Multiply", &[(B, 256)], Frames(1)).unwrap_err(),
        &["256 does not fit in `b`"],
    );
    let mut locked =
        Console::start(&rom("nop\ndb $D3", Board::Plain), Setup::new(Model::Dmg).checks(Checks::Off))
            .unwrap();
    assert_mentions(locked.try_run(Frames(1_000_000)).unwrap_err(), &["locked", "$D3", "(Main+1)"]);
}

#[test]
fn a_battery_carries_a_save_and_every_power_cut_can_be_tried() {
    let rom = walker();
    let mut gb = Console::boot(&rom, Model::Dmg);
    gb.play(&input("clock hTick\n3 right"));
    let cuts = gb.power_cuts(|gb| gb.play(&input("clock hTick\n1 b")));
    assert_eq!(cuts.last(), Some(&gb.battery()));
    let x_after = |save: &Vec<u8>| {
        let mut gb = Console::start(&rom, Setup::new(Model::Dmg).battery(&save[..])).unwrap();
        gb.run_ticks(1);
        gb.byte("wX")
    };
    assert_eq!(cuts.iter().map(x_after).collect::<Vec<_>>(), [80, 80, 83]);
    assert_mentions(
        Console::start(&rom, Setup::new(Model::Dmg).battery([0; 100])).err().unwrap(),
        &["100 bytes", "8192"],
    );
}

#[test]
fn a_new_rom_takes_over_a_running_game() {
    let mut gb = Console::boot(&walker(), Model::Dmg);
    gb.hold(Buttons::RIGHT);
    gb.run_ticks(5);
    gb.swap_rom(&rom(&WALKER.replacen("jr nc, :+\n\tinc [hl]", "jr nc, :+\n\tdec [hl]", 1), Board::Battery))
        .unwrap();
    gb.run_ticks(2);
    assert_eq!(gb.byte("wX"), 83);
    assert!(gb.swap_rom(&rom("jr @", Board::Plain)).is_err());
}

#[test]
fn a_users_boot_rom_runs_first() {
    let mut boot = [0; 0x100];
    // ld b, $42, and at the very end: ld a, 1; ldh [$50], a
    boot[..2].copy_from_slice(&[0x06, 0x42]);
    boot[0xFC..].copy_from_slice(&[0x3E, 0x01, 0xE0, 0x50]);
    let start =
        |rom: &Rom, model| Console::start(rom, Setup::new(model).boot_rom(SourceFile::new("boot.bin", boot)));
    let gb = start(&walker(), Model::Dmg).unwrap();
    assert_eq!((gb.registers().get(B), gb.registers().get(PC), gb.cycles()), (0x42, 0x100, 0));
    assert_mentions(start(&walker(), Model::Cgb).err().unwrap(), &["boot.bin", "256 bytes", "2304"]);
}
