//! The commands that make and build projects, run as a user runs them.

mod building;
mod examples;
mod install;
mod starting;
mod tutorial;

use std::path::Path;
use std::process::{Command, Output};

const TEMPLATES: [&str; 3] = ["bare", "top-down", "side-view"];

fn repository() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn cartwright(folder: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cartwright"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Checks the exit status, and returns standard output for a success and standard error otherwise.
#[track_caller]
fn expect(status: i32, command: &mut Command) -> String {
    let Output { status: ended, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(ended.code(), Some(status), "{command:?}\n{stdout}{stderr}");
    if status == 0 { stdout } else { stderr }
}

fn new_project(template: &str) -> tempfile::TempDir {
    let root = tempfile::Builder::new().prefix("mon jeu d'été ").tempdir().unwrap();
    expect(0, &mut cartwright(&root, &format!("new . --template {template}")));
    root
}

fn rom(root: impl AsRef<Path>) -> Vec<u8> {
    std::fs::read(root.as_ref().join("target/rom/game.gb")).unwrap()
}
