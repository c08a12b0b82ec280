//! The released commands and flags, on files that the release wrote.

use std::fs;
use std::path::Path;

use super::{copy_of, frozen_text, lost_key};
use crate::{cartwright, copy_file, expect};

fn assert_same(written: &Path, released: &Path) {
    let [today, before] = [written, released].map(|path| fs::read(path).unwrap());
    if released.extension().is_some_and(|extension| extension == "json") {
        let [today, before] = [today, before].map(|bytes| serde_json::from_slice(&bytes).unwrap());
        assert_eq!(lost_key(&before, &today), None, "{} has lost a key", written.display());
    } else {
        assert!(today == before, "{} differs from {}", written.display(), released.display());
    }
}

/// The transcript's first lines explain its form.
#[test]
fn the_transcript_runs_as_it_did() {
    let root = copy_of("templates/top-down+commands");
    let path = |name: &str| root.path().join(name);
    fs::create_dir(path("out")).unwrap();
    let mut printed = String::new();
    let transcript = frozen_text("commands/transcript.txt");
    for line in transcript.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
        println!("{line}");
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["cartwright", ref arguments @ ..] => {
                printed = expect(0, &mut cartwright(&root, &arguments.join(" ")));
                fs::write(path("stdout"), &printed).unwrap();
            }
            ["copy", from, to] => copy_file(&path(from), &path(to)),
            ["prints", ref words @ ..] => assert!(printed.contains(&words.join(" ")), "{printed}"),
            ["writes", name] => assert!(fs::metadata(path(name)).unwrap().len() > 0),
            ["writes", name, "as", released] => assert_same(&path(name), &path(released)),
            _ => panic!("this line has no meaning"),
        }
    }
}

#[test]
fn every_command_lists_the_flags_that_it_had() {
    for line in frozen_text("commands/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = expect(0, &mut cartwright(".", &format!("{command} --help")));
        let rows = help.lines().map(str::trim).filter(|row| row.starts_with('-'));
        let listed: Vec<_> = rows.flat_map(|row| row.split([' ', ',']).take(3)).collect();
        for flag in flags.split(' ') {
            assert!(listed.contains(&flag), "`{command}` has lost `{flag}`");
        }
    }
}
