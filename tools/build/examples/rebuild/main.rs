//! Times a cold build of a project beside a rebuild after one cell of a table has changed, and the same for a generated
//! game of 2,000 screens.
//!
//! `cargo xtask bench build [PROJECT]` runs it. The project is copied first, and is left as it is.

#[allow(dead_code, reason = "the engine's tests use the rest")]
mod large_game;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cartwright_build::budget::ItemKind;
use cartwright_build::{Build, Project};

use crate::large_game::Shape;

const ROUNDS: usize = 5;
const MEASURES: [&str; 3] = ["cold build", "rebuild from the cache on disk", "rebuild while tuning"];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn copy(from: &Path, to: &Path) -> Outcome<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let name = entry.file_name();
        if entry.file_type()?.is_file() {
            fs::copy(entry.path(), to.join(name))?;
        } else if name != "target" && name != ".git" {
            copy(&entry.path(), &to.join(name))?;
        }
    }
    Ok(())
}

/// A table, and its bytes with one digit changed in a way that builds to another ROM.
fn find_edit(project: &mut Project) -> Outcome<(PathBuf, Vec<u8>)> {
    let first = project.build()?;
    let tables =
        first.budget.items.iter().filter(|item| matches!(item.kind, ItemKind::Records | ItemKind::Data));
    for source in tables.flat_map(|item| &item.sources).filter(|source| source.ends_with(".csv")) {
        let path = project.root().join(source);
        let original = fs::read(&path)?;
        for at in (0..original.len()).rev().filter(|&at| original[at].is_ascii_digit()) {
            let mut edited = original.clone();
            edited[at] ^= 1;
            fs::write(&path, &edited)?;
            let differs = project.build().is_ok_and(|build| build.rom != first.rom);
            fs::write(&path, &original)?;
            if differs {
                return Ok((path, edited));
            }
        }
    }
    Err("the project has no CSV table with a number to change".into())
}

fn timed(best: &mut Duration, build: impl FnOnce() -> Outcome<Build>) -> Outcome<Build> {
    let start = Instant::now();
    let build = build()?;
    *best = start.elapsed().min(*best);
    Ok(build)
}

/// The best time for each of [`MEASURES`].
fn measure(root: &Path) -> Outcome<[Duration; 3]> {
    let (table, edited) = find_edit(&mut Project::open(root)?)?;
    let original = fs::read(&table)?;
    let afresh = || Ok(Project::open(root)?.build()?);
    let forget = || fs::remove_dir_all(root.join("target"));

    forget()?;
    fs::write(&table, &edited)?;
    let expected = afresh()?;
    let [mut cold, mut rebuilt, mut held] = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        forget()?;
        fs::write(&table, &original)?;
        timed(&mut cold, afresh)?;
        let mut kept = Project::open(root)?;
        let running = kept.build_live(None)?;
        fs::write(&table, &edited)?;
        timed(&mut held, || Ok(kept.build_live(Some(&running))?))?;
        if timed(&mut rebuilt, afresh)?.rom != expected.rom {
            return Err("a rebuild gave other bytes than a cold build".into());
        }
    }
    let (screens, used, table) =
        (expected.budget.screens, expected.budget.used, table.strip_prefix(root)?.display());
    println!("{screens} screens in {used} bytes; one cell of {table} changed");
    Ok([cold, rebuilt, held])
}

/// As Linux tells it.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}

fn main() -> Outcome<()> {
    let (given, large) = (tempfile::tempdir()?, tempfile::tempdir()?);
    copy(Project::find(std::env::args_os().nth(1).unwrap_or(".".into()))?.root(), given.path())?;
    for file in Shape::LARGE.project("auto").iter() {
        cartwright_base::write_atomically(&large.path().join(file.path()), file.bytes())?;
    }
    let (given, large) = (measure(given.path())?, measure(large.path())?);
    println!("\nThe best of {ROUNDS} rounds{:>26}{:>16}", "the project", "the large game");
    for ((what, given), large) in MEASURES.iter().zip(given).zip(large) {
        let [ours, theirs] = [given, large].map(|time| time.as_secs_f64() * 1e3);
        println!("  {what:<32}{ours:>9.1} ms{theirs:>13.1} ms, {:.1} times", theirs / ours);
    }
    println!("Peak memory of all this: {}", peak_memory().as_deref().unwrap_or("not known"));
    Ok(())
}
