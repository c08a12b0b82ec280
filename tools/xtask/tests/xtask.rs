use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn xtask(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments.split(' '));
    command
}

#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[test]
fn the_game_is_the_same_with_either_assembler() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/rom");
    let outputs = || ["game.gb", "game.sym"].map(|name| fs::read(folder.join(name)).unwrap());
    assert!(succeeds(&mut xtask("rom")).contains("of 32,768 bytes used"));
    let built_in = outputs();
    assert_eq!(built_in[0].len(), 32_768);
    if Command::new("rgbasm").arg("--version").output().is_err() {
        return eprintln!("skipped: the comparison with RGBDS, which is not on PATH");
    }
    succeeds(&mut xtask("rom --assembler rgbds"));
    assert!(outputs() == built_in);
}

/// On macOS the emulators are also looked for outside `PATH`, where a test cannot hide them.
#[cfg(target_os = "linux")]
#[test]
fn play_opens_the_rom_beside_its_symbols_or_says_how_to_get_an_emulator() {
    let (project, programs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let manifest = "version = 1\ncartridge.title = 'A'\nbuild = { bare = true, sources = ['a.asm'] }";
    fs::write(project.path().join("cartwright.toml"), manifest).unwrap();
    fs::write(project.path().join("a.asm"), "SECTION \"header\", ROM0[$100]\nds $50\n").unwrap();
    let play = |flags: &str| {
        let mut command = xtask(&format!("play{flags} --project"));
        command.arg(project.path()).env("PATH", programs.path());
        command
    };
    let refusal = |flags: &str| {
        let output = play(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let neither = refusal("");
    assert!(neither.contains("sameboy.github.io") && neither.contains("mgba.io"), "{neither}");

    // This emulator only prints what it is given.
    std::os::unix::fs::symlink("/bin/echo", programs.path().join("mgba-qt")).unwrap();
    for flags in ["", " --emulator mgba"] {
        let printed = succeeds(&mut play(flags));
        let rom = Path::new(printed.lines().last().unwrap());
        assert!(rom.is_file() && rom.with_extension("sym").is_file(), "{printed}");
    }
    assert!(!refusal(" --emulator sameboy").contains("mgba.io"));
}
