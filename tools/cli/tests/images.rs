//! `cartwright atlas`, `sequence` and `gfx`, run as a user runs them.

use std::fs;
use std::process::{Command, Output};

use cartwright_gfx::{Picture, Rgba};
use tempfile::TempDir;

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        cartwright_base::write_atomically(&folder.path().join(name), bytes).unwrap();
    }
    folder
}

fn run(folder: &TempDir, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_cartwright")).current_dir(folder).args(line.split(' ')).output().unwrap()
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

/// A black dot on a clear 8x8 square, which a white line may enclose.
fn dot(at: (u32, u32), enclosed: bool) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match (x, y) {
        (0 | 7, _) | (_, 0 | 7) if enclosed => Rgba::WHITE,
        here if here == at => Rgba::BLACK,
        _ => Rgba::CLEAR,
    };
    Picture::from_fn(8, 8, pixel).to_png()
}

#[test]
fn atlas_writes_its_three_files_and_never_over_a_sheet() {
    let sheet = dot((3, 4), true);
    let folder = folder(&[("ball.png", &sheet), ("ball.toml", b"animations.still = '9, 0'")]);
    assert!(
        run(&folder, "atlas ball.png --name all --endian little --pot --border 1 -o out").status.success()
    );
    assert_eq!(read(&folder, "out/all.dat"), [4, 0, 4, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 2, 0, 3, 0]);
    assert_eq!(read(&folder, "out/all.anm"), [1, 0, 1, 0, 0, 0, 9, 0]);
    assert!(read(&folder, "out/all.png").starts_with(b"\x89PNG"));
    assert_eq!(run(&folder, "atlas ball.png -o .").status.code(), Some(1));
    assert_eq!(read(&folder, "ball.png"), sheet);
}

#[test]
fn sequence_leaves_the_marker_out_of_the_renders() {
    let [first, second, marker] = [(1, 1), (5, 2), (4, 6)].map(|at| dot(at, false));
    let folder = folder(&[("in/9.png", &first), ("in/10.png", &second), ("in/marker.png", &marker)]);
    assert!(run(&folder, "sequence in --angles 2 --marker ./in/marker.png -o out").status.success());
    let json: serde_json::Value = serde_json::from_slice(&read(&folder, "out/angle1.json")).unwrap();
    assert_eq!(json["origin"], serde_json::json!({ "x": -1, "y": 4 }));
    assert_eq!(run(&folder, "sequence in --angles 3 -o in").status.code(), Some(1));
}

#[test]
fn gfx_reads_rgbgfxs_command_line() {
    let folder = folder(&[("dot.png", &dot((0, 0), false)), ("flags", b"# a comment\n-uT --dep=1")]);
    assert_eq!(run(&folder, "gfx @flags -o - dot.png").stdout, [0x80, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(read(&folder, "dot.tilemap"), [0]);
    assert_eq!(run(&folder, "gfx -s1 -c #f00 -p -").stdout, [31, 0]);
    assert_eq!(run(&folder, "gfx -u").status.code(), Some(2));
    assert_eq!(run(&folder, "gfx -c dmg -o dot.2bpp dot.png").status.code(), Some(1));
    assert!(!folder.path().join("dot.2bpp").exists());
}
