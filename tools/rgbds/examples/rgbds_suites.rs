//! Runs the test suites of an RGBDS checkout against the stand-ins. It needs bash, and builds nothing.
//!
//! `cargo run -p cartwright-rgbds --example rgbds_suites -- CHECKOUT [SUITE]...`
//!
//! The checkout's own scripts do the work, in a copy of its `test` folder. This program takes the places of the four
//! that they test. It is also their `diff`, because our messages have our own wording: where a script compares
//! messages, they agree if both sides have an error or neither has, and likewise a warning.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const SUITES: [&str; 4] = ["asm", "link", "fix", "gfx"];
/// The `gfx` script would compile these two if they were missing. The cases that need them are left out.
const GENERATORS: [&str; 2] = ["rgbgfx_test", "randtilegen"];
/// What `diff` prints for a difference. It still succeeds, since a failure makes a script skip other cases.
const DIFFERS: &str = "cartwright: the outputs differ";

/// A suite, a part of the names of some of its cases, and why those differ on purpose.
const KNOWN_DIFFERENCES: &[(&str, &str, &str)] = &[
    ("asm", "invalid-instructions", "`bit 8` is an error with no warning beside it"),
    ("asm", "state-features", "a repeated flag gets no warning"),
    ("asm", "state-override", "a repeated flag gets no warning"),
    ("asm", "cli/override-filenames", "a repeated flag gets no warning"),
    ("link", "sdcc/good", "SDCC's objects are refused"),
    ("fix", "list-mbcs", "the list has our own wording"),
    ("fix", "warning-as-error", "a failure leaves the ROM as it was"),
    ("gfx", "invalid-bkgd.png", "a damaged chunk that nothing reads gets no warning"),
];

fn main() -> Result<ExitCode> {
    if let Some(status) = cartwright_rgbds::run_if_named("rgbds_suites") {
        return Ok(status);
    }
    let words: Vec<PathBuf> = env::args_os().map(PathBuf::from).collect();
    match &words[..] {
        [program, .., expected, actual] if program.ends_with("diff") => diff(expected, actual),
        [_, checkout, chosen @ ..] => run_suites(checkout, chosen),
        _ => anyhow::bail!("give the path of an RGBDS checkout, and then any of: {}", SUITES.join(", ")),
    }
}

fn diff(expected: &Path, actual: &Path) -> Result<ExitCode> {
    let read = |path: &Path| {
        let bytes = fs::read(if path == "-" { Path::new("/dev/stdin") } else { path });
        bytes.map(|bytes| bytes.into_iter().filter(|&byte| byte != b'\r').collect::<Vec<_>>())
    };
    let (expected, actual) = (read(expected)?, read(actual)?);
    if expected != actual
        && (severities(&expected).is_empty() || severities(&expected) != severities(&actual))
    {
        println!("{DIFFERS}\n-- RGBDS:\n{}\n-- ours:", String::from_utf8_lossy(&expected));
        println!("{}", String::from_utf8_lossy(&actual));
    }
    Ok(ExitCode::SUCCESS)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    Warning,
    Error,
}

fn severities(messages: &[u8]) -> BTreeSet<Severity> {
    let severity = |line: &str| match line.split_once(':')?.0 {
        "warning" => Some(Severity::Warning),
        "error" | "FATAL" => Some(Severity::Error),
        _ => None,
    };
    String::from_utf8_lossy(messages).lines().filter_map(severity).collect()
}

fn run_suites(checkout: &Path, chosen: &[PathBuf]) -> Result<ExitCode> {
    let is_suite = |name: &PathBuf| SUITES.iter().any(|suite| name == Path::new(suite));
    ensure!(chosen.iter().all(is_suite), "the suites are: {}", SUITES.join(", "));
    ensure!(
        checkout.join("test/asm/test.sh").is_file(),
        "{} has no test/asm/test.sh; give the top folder of an RGBDS checkout",
        checkout.display()
    );
    let stage = tempfile::tempdir()?;
    prepare(checkout, stage.path())?;
    let mut passed = true;
    for suite in SUITES.into_iter().filter(|suite| chosen.is_empty() || chosen.contains(&suite.into())) {
        passed &= report(suite, &run_suite(stage.path(), suite)?);
    }
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Lays out the folder as a checkout is after RGBDS has been built in it.
fn prepare(checkout: &Path, stage: &Path) -> Result<()> {
    let copied = Command::new("cp").arg("-R").arg(checkout.join("test")).arg(stage).status()?;
    ensure!(copied.success(), "cannot copy the tests");
    let diff = stage.join("diff");
    fs::copy(env::current_exe()?, &diff)?;
    for program in cartwright_rgbds::PROGRAMS {
        fs::hard_link(&diff, stage.join(program.name))?;
    }
    GENERATORS.iter().try_for_each(|name| Ok(fs::write(stage.join("test/gfx").join(name), "")?))
}

struct Case {
    name: String,
    /// What the script printed while it ran.
    log: String,
}

impl Case {
    fn differs(&self) -> bool {
        [DIFFERS, " mismatch!", " failed!", "didn't fail", "shouldn't produce", "panicked at"]
            .iter()
            .any(|sign| self.log.contains(sign))
    }
}

fn run_suite(stage: &Path, suite: &str) -> Result<Vec<Case>> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([stage.to_owned()].into_iter().chain(env::split_paths(&inherited)))?;
    let mut script = Command::new("bash");
    script.args(["-c", "exec bash test.sh 2>&1"]).current_dir(stage.join("test").join(suite));
    // With no colours, a heading is a plain line.
    script.env("PATH", path).env("TERM", "dumb").env_remove("FORCE_COLOR").stdin(Stdio::null());
    let output = script.output().context("cannot run bash")?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let (printed, totals) = printed.trim_end().rsplit_once('\n').unwrap_or_default();
    ensure!(
        totals.ends_with("tests passed!") || totals.ends_with("tests failed!"),
        "the `{suite}` script stopped early: {totals}"
    );
    let mut cases: Vec<Case> = Vec::new();
    for line in printed.lines() {
        let heading = line.strip_prefix("Testing: ").or(line.strip_suffix("..."));
        match (heading.filter(|name| !name.ends_with(" assembling")), cases.last_mut()) {
            (Some(name), _) => cases.push(Case { name: name.to_owned(), log: String::new() }),
            (None, Some(case)) => case.log.extend([line, "\n"]),
            (None, None) => {}
        }
    }
    ensure!(
        output.status.success() || cases.iter().any(Case::differs),
        "the `{suite}` script failed without naming a case:\n{printed}"
    );
    cases.retain(|case| !GENERATORS.iter().any(|name| case.name.contains(name)));
    Ok(cases)
}

/// Returns whether every difference is a known one.
fn report(suite: &str, cases: &[Case]) -> bool {
    let differing: Vec<_> = cases.iter().filter(|case| case.differs()).collect();
    println!("{suite}: {} of {} cases agree", cases.len() - differing.len(), cases.len());
    let mut passed = !cases.is_empty();
    for Case { name, log } in differing {
        match KNOWN_DIFFERENCES.iter().find(|(of, part, _)| *of == suite && name.contains(part)) {
            Some((.., reason)) => println!("  {name}: {reason}"),
            None => {
                println!("  {name}: FAILED\n{log}");
                passed = false;
            }
        }
    }
    passed
}
