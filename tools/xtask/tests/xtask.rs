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

/// The ROM and the `.sym` that `cargo xtask rom` leaves in a project.
fn outputs(project: &Path) -> [Vec<u8>; 2] {
    ["game.gb", "game.sym"].map(|name| fs::read(project.join("target/rom").join(name)).unwrap())
}

/// The game's bytes change with every tuned number, so no recording could hold them.
#[test]
fn the_game_is_the_same_with_either_assembler() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    assert!(succeeds(&mut xtask("rom")).contains("of 32,768 bytes used"));
    let built_in = outputs(&root);
    assert_eq!(built_in[0].len(), 32_768);
    if rgbds_oracle::is_installed() {
        succeeds(&mut xtask("rom --assembler rgbds"));
        assert!(outputs(&root) == built_in);
    }
}

#[test]
fn a_fixed_project_gives_the_rom_that_rgbds_gives() {
    let project = tempfile::tempdir().unwrap();
    let sources = ["cartwright.toml", "main.asm", "wave.asm"].map(|name| {
        let text = fs::read_to_string(Path::new("tests/fixed").join(name)).unwrap().replace("\r\n", "\n");
        fs::write(project.path().join(name), &text).unwrap();
        text
    });
    let built_with = |assembler: &str| {
        succeeds(xtask(&format!("rom --assembler {assembler} --project")).arg(project.path()));
        outputs(project.path())
    };
    let built_in = built_with("built-in");
    rgbds_oracle::assert_agrees(&sources, &built_in[..1], || assert!(built_with("rgbds") == built_in));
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
