use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::{Running, cartwright, expect, new_project, rom};

/// Rewrites the bare template's table with this speed in its last cell.
fn set_speed(root: &Path, speed: &str) {
    let table = format!("name,top,speed\nsky,0,0\nfence,124,{speed}\n");
    cartwright_base::write_atomically(&root.join("assets/bands.csv"), table.as_bytes()).unwrap();
}

#[test]
fn a_project_is_found_from_inside_or_by_name() {
    let (root, elsewhere) = (new_project("bare"), tempfile::tempdir().unwrap());
    let summary = expect(0, &mut cartwright(root.path().join("assets"), "build"));
    assert!(summary.contains("of 32,768 bytes used") && summary.contains("tiles"), "{summary}");
    let first = rom(&root);
    assert_eq!(first.len(), 32_768);

    fs::remove_dir_all(root.path().join("target")).unwrap();
    expect(0, cartwright(&elsewhere, "build --project").arg(root.path()));
    assert!(rom(&root) == first);
    assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 0);
    assert!(expect(1, &mut cartwright(&elsewhere, "budget")).contains("there is no `cartwright.toml`"));
}

#[test]
fn the_budget_has_its_documented_keys_and_adds_up() {
    let root = new_project("bare");
    let json = expect(0, &mut cartwright(&root, "budget --json --treemap a.svg --heat-map b.svg"));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let number = |value: &serde_json::Value| value.as_u64().unwrap();
    let items = json["items"].as_array().unwrap();
    assert_eq!(items.iter().map(|item| number(&item["bytes"])).sum::<u64>(), number(&json["used"]));
    assert_eq!(number(&json["used"]) + number(&json["free"]), 32_768);
    assert_eq!(["bank_size", "bank_slack", "screens"].map(|key| number(&json[key])), [1024, 0, 0]);
    assert!(items.iter().any(|item| item["name"] == "engine/unpack"));
    assert!(
        ["a.svg", "b.svg"].iter().all(|name| fs::read(root.path().join(name)).unwrap().starts_with(b"<svg"))
    );

    assert!(!expect(0, &mut cartwright(&root, "budget")).contains("game/bands/Move"));
    assert!(expect(0, &mut cartwright(&root, "budget --sections")).contains("game/bands/Move"));
}

#[test]
fn faults_exit_with_1_and_wrong_usage_with_2() {
    let root = new_project("bare");
    let without_rgbds = expect(1, cartwright(&root, "build --assembler rgbds").env("PATH", ""));
    assert!(without_rgbds.contains("`rgbasm` is not on `PATH`") && without_rgbds.contains("install RGBDS"));
    set_speed(root.path(), "fast");
    assert!(expect(1, &mut cartwright(&root, "build")).contains("cell C3"));
    for usage in ["build --assembler gcc", "budget --treemap map.png", "biuld", "new x --template racer"] {
        expect(2, &mut cartwright(&root, usage));
    }
}

#[test]
fn a_build_killed_at_any_point_leaves_a_right_rom() {
    const KILLS: u32 = 12;
    let root = new_project("bare");
    let roms = ["1", "2"].map(|speed| {
        set_speed(root.path(), speed);
        expect(0, &mut cartwright(&root, "build"));
        rom(&root)
    });
    assert!(roms[0] != roms[1]);
    let mut whole_run = Duration::ZERO;
    for kill in 0..KILLS {
        let wanted = kill as usize % 2;
        set_speed(root.path(), ["1", "2"][wanted]);
        let mut build = cartwright(&root, "build").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole_run * kill / KILLS);
        build.kill().unwrap();
        build.wait().unwrap();
        assert!(roms.contains(&rom(&root)));

        let start = Instant::now();
        expect(0, &mut cartwright(&root, "build"));
        whole_run = start.elapsed();
        assert!(rom(&root) == roms[wanted]);
    }
}

#[test]
fn watching_builds_each_change_and_outlives_a_fault() {
    let root = new_project("bare");
    let mut command = cartwright(&root, "build --watch");
    let mut watcher = Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    let errors = BufReader::new(watcher.0.stderr.take().unwrap());
    std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let next_build = || -> String {
        let lines = std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(60)).unwrap());
        lines.take_while(|line| !line.starts_with("Watching")).collect()
    };

    next_build();
    let first = rom(&root);
    set_speed(root.path(), "fast");
    assert!(next_build().contains("cell C3"));
    assert!(rom(&root) == first);
    set_speed(root.path(), "3");
    assert_eq!(next_build(), "");
    assert!(rom(&root) != first);
}
