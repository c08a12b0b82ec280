//! `cartwright` holds the stand-ins for RGBDS's programs. Their own crate tests what they do.

use std::fs;
use std::path::Path;
use std::process::Command;

const CARTWRIGHT: &str = env!("CARGO_BIN_EXE_cartwright");

fn status_and_output(program: impl AsRef<Path>, arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(program.as_ref()).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn each_program_runs_as_a_subcommand_and_under_its_own_name() {
    // Beside the binary, so that it can be hard-linked.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for subcommand in ["asm", "link", "fix", "gfx"] {
        let name = format!("rgb{subcommand}");
        let renamed = folder.path().join(&name).with_extension(std::env::consts::EXE_EXTENSION);
        fs::hard_link(CARTWRIGHT, &renamed).unwrap();
        let version = (Some(0), format!("{name} v1.0.3\n"));
        assert_eq!(status_and_output(&renamed, &["-V"]), version);
        assert_eq!(status_and_output(CARTWRIGHT, &[subcommand, "-V"]), version);
        assert_eq!(status_and_output(&renamed, &["--no-such-flag"]).0, Some(1));
        assert_eq!(status_and_output(CARTWRIGHT, &[subcommand, "--no-such-flag"]).0, Some(2));
        assert!(status_and_output(CARTWRIGHT, &["--help"]).1.contains(&format!("as {name} does")));
    }
}
