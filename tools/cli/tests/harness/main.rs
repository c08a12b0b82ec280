//! `run`, `check`, `test` and `profile`, as a user types them.

use std::fs;
use std::process::Command;

/// A folder with `game.gb`, built from `counter.asm`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("game.asm", include_str!("counter.asm"));
        folder.expect(0, "asm -o game.o game.asm", &[]);
        folder.expect(0, "link -n game.sym -o game.gb game.o", &[]);
        folder.expect(0, "fix -v -p 0xFF -m MBC1+RAM+BATTERY -r 2 game.gb", &[]);
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        cartwright_base::write_atomically(&self.0.path().join(name), bytes.as_ref()).unwrap();
    }

    fn starts_with(&self, name: &str, start: &[u8]) -> bool {
        fs::read(self.0.path().join(name)).unwrap().starts_with(start)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cartwright"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    #[track_caller]
    fn expect(&self, status: i32, arguments: &str, said: &[&str]) {
        expect(&mut self.command(arguments), status, said);
    }
}

/// Checks the exit status, and that each of `said` is printed.
#[track_caller]
fn expect(command: &mut Command, status: i32, said: &[&str]) {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let all_said = said.iter().all(|part| printed.contains(part));
    assert!(
        output.status.code() == Some(status) && all_said,
        "{command:?} gave {}, and not {said:?}:\n{printed}",
        output.status
    );
}

#[test]
fn run_prints_memory_and_saves_what_is_asked() {
    let folder = Folder::new();
    folder.write("a.input", "3\n4 a\n3");
    folder.expect(
        0,
        "run game.gb --input a.input --peek wPresses --peek 0xC000:2",
        &["wPresses = 04\n0xC000 = 09 04\n"],
    );
    folder.expect(1, "run game.gb --frames 1 --save-battery ./game.gb", &["would be overwritten"]);
    folder.write("game.sav", [5; 0x2000]);
    folder.expect(0, "run game.gb --frames 4 --model CGB --screenshot a.png --gif a.gif --wav a.wav --battery game.sav --save-battery game.sav", &[]);
    for (name, start) in
        [("a.png", &b"\x89PNG"[..]), ("a.gif", b"GIF89a"), ("a.wav", b"RIFF"), ("game.sav", &[6, 5])]
    {
        assert!(folder.starts_with(name, start), "{name}");
    }
}

#[test]
fn bad_files_exit_with_1_and_wrong_usage_with_2() {
    let folder = Folder::new();
    folder.write("empty.gb", "");
    folder.write("bad.input", "5 jump");
    for command in ["run", "check", "profile"] {
        folder.expect(1, &format!("{command} empty.gb --frames 1"), &["empty"]);
        folder.expect(1, &format!("{command} game.gb --input bad.input"), &["bad.input:1:3"]);
        folder.expect(2, &format!("{command} game.gb"), &["--frames"]);
    }
    folder.expect(1, "run game.gb --frames 1 --peek wFrame", &["did you mean `wFrames`"]);
    folder.expect(1, "run game.gb --frames 1 --peek 0xFFFF:2", &["from 1 to 1"]);
    folder.expect(1, "run game.gb --frames 1 --gif a.gif --gif-frames 5..", &["nothing to animate"]);
    folder.expect(2, "check game.gb --frames 1 --allow everything", &["vram-access"]);
}

#[test]
fn check_fails_on_a_breach_unless_it_is_allowed() {
    let folder = Folder::new();
    folder.write("stray.input", "2\n2 select");
    folder.expect(
        0,
        "check game.gb --frames 4",
        &["4 frames on dmg, mgb, sgb, cgb, agb: 0 errors, 0 warnings"],
    );
    folder.expect(1, "check game.gb --input stray.input", &["echo-ram", "(Stray)", "1 error,"]);
    folder.expect(0, "check game.gb --input stray.input --allow echo-ram", &[]);
    folder.expect(1, "check game.gb --frames 4 --strict", &["joypad-settle"]);
}

#[test]
fn the_monkey_saves_an_input_that_check_repeats() {
    let folder = Folder::new();
    folder.expect(1, "check game.gb --monkey 3", &["echo-ram", "monkey-3.input"]);
    assert!(folder.starts_with("monkey-3.input", b"version 1\n"));
    folder.expect(1, "check game.gb --input monkey-3.input --model dmg", &["echo-ram", "2 frames on dmg"]);
}

#[test]
fn profile_prints_routines_and_draws_them() {
    let folder = Folder::new();
    folder.expect(
        0,
        "profile game.gb --frames 5 --flame-graph a.svg",
        &["missed frames  0", "  Loop\n", "  Stray "],
    );
    assert!(folder.starts_with("a.svg", b"<svg"));
}

#[test]
fn test_runs_any_rom_and_says_when_mgba_is_skipped() {
    let folder = Folder::new();
    folder.write(
        "tests/count.scenario",
        "wait 3\nscenario good\npress a\nexpect wPresses == 2\nscenario bad\nexpect wPresses == 1",
    );
    folder.expect(
        1,
        "test --rom game.gb --emulator sameboy --junit out.xml",
        &["running 2 tests", "1 passed; 1 failed"],
    );
    assert!(
        folder.starts_with("out.xml", b"<?xml")
            && folder.starts_with("target/rom/failures/count-bad.sameboy-dmg.input", b"version 1\n3\n")
    );
    let mut without_mgba = folder.command("test good --rom game.gb");
    without_mgba.env("CARTWRIGHT_MGBA", "absent").env("CARTWRIGHT_REQUIRE_MGBA", "");
    expect(
        &mut without_mgba,
        0,
        &[
            "[mgba dmg] ... ignored",
            "apt install libretro-mgba",
            "1 passed; 0 failed; 1 ignored; 2 filtered out",
        ],
    );
    expect(without_mgba.env("CARTWRIGHT_REQUIRE_MGBA", "1"), 1, &["cannot load mGBA"]);
}

#[test]
fn test_builds_the_project_first_and_holds_it_to_the_strict_rules() {
    let folder = Folder::new();
    let cartridge = "cartridge = { title = 'COUNT', save = 'battery' }";
    folder.write(
        "cartwright.toml",
        format!("version = 1\n{cartridge}\nbuild = {{ bare = true, sources = ['game.asm'] }}"),
    );
    folder.expect(1, "test", &["no `.scenario` files"]);
    folder.write("tests/count.scenario", "wait 4\nexpect wFrames == 3");
    folder.expect(1, "test --emulator sameboy", &["joypad-"]);
    folder.write("tests/count.scenario", "allow joypad-settle joypad-rows\nwait 4\nexpect wFrames == 3");
    folder.expect(0, "test --emulator sameboy", &["test result: ok"]);
}
