//! mGBA agrees with SameBoy. These are skipped, with a message, where it is not installed.

use cartwright_emu::{
    Buttons, Checks, Console, Emulator, Frames, Input, Model, Register, Rom, Setup, mgba_available,
};

use crate::support::{Board, HABITS, assert_mentions, input, rom, walker};

fn start(rom: &Rom, emulator: Emulator, model: Model) -> Console {
    Console::start(rom, Setup::new(model).emulator(emulator)).unwrap()
}

#[test]
fn five_thousand_ticks_give_the_same_state_in_both_emulators() {
    if !mgba_available() {
        return;
    }
    let mut steps = Input::new(Some("hTick"));
    for step in 0..2500u32 {
        let buttons = (step.wrapping_mul(2_654_435_761) >> 13) as u8;
        // Start is the slow one.
        steps.push(1 + step % 3, Buttons::from_bits(if step % 100 == 0 { buttons } else { buttons & 0x7F }));
    }
    steps.push(3, Buttons::NONE);
    assert!(steps.buttons().count() >= 5000);
    let [ours, theirs] = Emulator::ALL.map(|emulator| {
        let mut gb = Console::start(
            &walker(),
            Setup::new(Model::Dmg).emulator(emulator).checks(Checks::Off).video(false),
        )
        .unwrap();
        gb.play(&steps);
        (gb.peek("wObjects", 168), gb.byte("hTick"), gb.battery())
    });
    assert!(ours == theirs, "{:?}\n{:?}", ours.0, theirs.0);
}

#[test]
fn every_model_is_itself_and_shows_the_same_screen() {
    if !mgba_available() {
        return;
    }
    for model in Model::ALL {
        let [ours, theirs] = Emulator::ALL.map(|emulator| {
            let mut gb = start(&walker(), emulator, model);
            let identity = (gb.registers().get(Register::A), gb.registers().get(Register::BC) & 0x1FF);
            gb.play(&input("clock hTick\n4 down+left\n3"));
            (identity, gb.screen())
        });
        assert_eq!(ours, theirs, "{model}");
    }
}

#[test]
fn consoles_are_independent_and_states_repeat() {
    if !mgba_available() {
        return;
    }
    let rom = walker();
    let [mut left, mut right] = [Buttons::LEFT, Buttons::RIGHT].map(|buttons| {
        let mut gb = start(&rom, Emulator::Mgba, Model::Dmg);
        gb.hold(buttons);
        gb
    });
    for _ in 0..3 {
        left.run_ticks(1);
        right.run_ticks(1);
    }
    assert_eq!((left.byte("wX"), right.byte("wX")), (77, 83));
    right.load_state(&left.save_state());
    right.run_ticks(2);
    assert_eq!(right.byte("wX"), 75);
}

#[test]
fn it_stops_at_a_label_and_goes_on() {
    if !mgba_available() {
        return;
    }
    let mut gb = start(&walker(), Emulator::Mgba, Model::Dmg);
    for tick in 0..3 {
        gb.run_to("Loop", Frames(30));
        assert!(gb.byte("hTick") >= tick);
    }
    gb.poke("wX", &[10]);
    gb.play(&input("clock hTick\n2 right"));
    assert_eq!(gb.byte("wX"), 12);
}

#[test]
fn stopping_at_a_label_raises_no_complaint_on_a_cartridge_with_no_ram() {
    if !mgba_available() {
        return;
    }
    let mut gb = start(&rom("ld b, 7\nHere:\nld b, 9\njr @", Board::Plain), Emulator::Mgba, Model::Dmg);
    gb.run_to("Here", Frames(2));
    assert_eq!(gb.registers().get(Register::B), 7);
    gb.run(Frames(1));
    assert_eq!(gb.registers().get(Register::B), 9);
}

#[test]
fn a_locked_cpu_and_mgbas_complaints_end_the_run() {
    if !mgba_available() {
        return;
    }
    let mut locked = Console::start(
        &rom("db $D3", Board::Plain),
        Setup::new(Model::Dmg).emulator(Emulator::Mgba).checks(Checks::Off),
    )
    .unwrap();
    assert_mentions(locked.try_run(Frames(5)).unwrap_err(), &["locked", "(Main)"]);
    let mut careless = start(&rom("put $FEA0, 1\njr @", Board::Plain), Emulator::Mgba, Model::Dmg);
    assert_mentions(careless.try_run(Frames(2)).unwrap_err(), &["mGBA reports", "FEA0"]);
}

#[test]
fn harmless_habits_end_a_run_only_under_the_strict_rules() {
    if !mgba_available() {
        return;
    }
    let rom = rom(&format!("{}\njr @", HABITS.join("\n")), Board::Plain);
    start(&rom, Emulator::Mgba, Model::Dmg).run(Frames(3));
    let strict = Setup::new(Model::Dmg).emulator(Emulator::Mgba).strict(true);
    assert_mentions(Console::start(&rom, strict).unwrap().try_run(Frames(3)).unwrap_err(), &["mGBA reports"]);
}

#[test]
fn a_register_reads_from_outside_as_it_does_for_the_cpu() {
    let names =
        ["rKEY1", "rVBK", "rTAC", "rIF", "rNR10", "rNR11", "rNR13", "rNR14", "rNR30", "rNR32", "rNR52"];
    let copy = |(index, name)| format!("ld a, [{name}]\nld [$C000 + {index}], a\n");
    let copies: String = names.into_iter().enumerate().map(copy).collect();
    for (switch, speed) in [("", 0x7E), ("put rP1, $30\nput rKEY1, 1\nstop", 0xFE)] {
        let rom = rom(&format!("{switch}\n{copies}jr @"), Board::Colour);
        for emulator in Emulator::ALL.into_iter().filter(|&it| it == Emulator::SameBoy || mgba_available()) {
            let mut gb = start(&rom, emulator, Model::Cgb);
            assert_eq!(gb.byte("rKEY1"), 0x7E, "{emulator}");
            gb.run(Frames(4));
            assert_eq!(gb.peek(0xC000, names.len()), names.map(|name| gb.byte(name)), "{emulator}");
            assert_eq!(gb.byte("rKEY1"), speed, "{emulator}");
        }
    }
}

#[test]
fn a_missing_core_says_how_to_install_it() {
    let setup = Setup::new(Model::Dmg).emulator(Emulator::Mgba).mgba_core("no such core");
    assert_mentions(Console::start(&walker(), setup).err().unwrap(), &["no such core", "libretro-mgba"]);
}

/// Releases of mGBA differ in their rate. This core is the installed one, but states twice the usual rate.
#[cfg(target_os = "linux")]
#[test]
fn sound_is_converted_from_the_rate_that_the_core_states() {
    const SOURCE: &str = "struct info { unsigned sizes[4]; float aspect; double frame_rate, sample_rate; };
        #include <dlfcn.h>
        void retro_get_system_av_info(struct info *info) {
            ((void (*)(struct info *)) dlsym(RTLD_NEXT, \"retro_get_system_av_info\"))(info);
            info->sample_rate *= 2;
        }";
    let Some(real) = std::env::var_os("CARTWRIGHT_MGBA").filter(|_| mgba_available()) else {
        return eprintln!("skipped: CARTWRIGHT_MGBA does not name mGBA's core");
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("core.c"), SOURCE).unwrap();
    let mut compiler = std::process::Command::new("cc");
    compiler
        .args("-D_GNU_SOURCE -shared -fPIC -o core.so core.c -ldl -Wl,--no-as-needed".split(' '))
        .arg(&real);
    compiler.args(["-Xlinker", "-rpath", "-Xlinker"]).arg(std::path::Path::new(&real).with_file_name(""));
    assert!(compiler.current_dir(&folder).status().unwrap().success());
    let [usual, doubled] = [real.into(), folder.path().join("core.so")].map(|core: std::path::PathBuf| {
        let setup = Setup::new(Model::Dmg).emulator(Emulator::Mgba).mgba_core(core).audio(true);
        let mut gb = Console::start(&walker(), setup).unwrap();
        gb.run(Frames(30));
        gb.take_audio().len()
    });
    assert!(usual > 15_000 && usual.abs_diff(2 * doubled) <= 2, "{usual} and {doubled}");
}
