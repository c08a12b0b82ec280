//! Lets this repository's tests compare with RGBDS, installed or not.
//!
//! Each crate keeps a file of digests: one line for each input, with the outputs that RGBDS agreed with. A test is
//! always held to its line, and also to RGBDS itself when that is on `PATH`. To record new inputs, run their tests
//! with RGBDS on `PATH` and `RECORD_RGBDS=1`. To drop the lines of old inputs, first delete the file.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::{env, fs};

use twox_hash::XxHash3_128;

const FILE: &str = "tests/rgbds.digests";
const HEADING: &str =
    "# Digests of each input, and of the outputs that RGBDS 1.0 agreed with. See tools/rgbds-oracle.\n";

/// Whether RGBDS 1.0 is on `PATH`. Says so, once, when it is not.
pub fn is_installed() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| {
        let printed = |flag| {
            let output = Command::new("rgbasm").arg(flag).output();
            output.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default()
        };
        // Our stand-in states the same version, and would always agree with itself.
        let found =
            printed("-V").starts_with("rgbasm v1.0") && !printed("--help").contains("The flags are those of");
        if !found {
            eprintln!("RGBDS 1.0 is not on PATH, so only its recorded outputs are compared with");
        }
        found
    });
    *FOUND
}

/// Asserts that `outputs` are what RGBDS makes of `inputs`.
///
/// `compare_live` runs if RGBDS is installed, and must panic unless RGBDS gives those outputs.
#[track_caller]
pub fn assert_agrees(inputs: &[impl AsRef<[u8]>], outputs: &[impl AsRef<[u8]>], compare_live: impl FnOnce()) {
    let (input, output) = (digest(inputs), digest(outputs));
    if is_installed() {
        compare_live();
        if env::var_os("RECORD_RGBDS").is_some() {
            return record(input, output);
        }
    }
    let recorded = digests().lock().unwrap().get(&input).cloned();
    let Some(recorded) = recorded else {
        panic!("{FILE} has no line for this input: run the test with RGBDS 1.0 on PATH and RECORD_RGBDS=1")
    };
    assert_eq!(output, recorded, "RGBDS gave other outputs; with RGBDS 1.0 on PATH the test says which");
}

/// Outputs by input. Cargo runs a crate's tests in that crate's folder.
fn digests() -> &'static Mutex<BTreeMap<String, String>> {
    static DIGESTS: OnceLock<Mutex<BTreeMap<String, String>>> = OnceLock::new();
    DIGESTS.get_or_init(|| {
        let text = fs::read_to_string(FILE).unwrap_or_default();
        let pairs =
            text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' '));
        Mutex::new(pairs.map(|(input, output)| (input.to_owned(), output.to_owned())).collect())
    })
}

fn record(input: String, output: String) {
    let mut digests = digests().lock().unwrap();
    digests.insert(input, output);
    let lines: String = digests.iter().map(|(input, output)| format!("{input} {output}\n")).collect();
    fs::write(FILE, HEADING.to_owned() + &lines).unwrap();
}

/// Each part is hashed alone first, so that moving bytes from one part to the next changes the digest.
fn digest(parts: &[impl AsRef<[u8]>]) -> String {
    let hashes = parts.iter().flat_map(|part| XxHash3_128::oneshot(part.as_ref()).to_le_bytes());
    format!("{:016x}", XxHash3_128::oneshot(&hashes.collect::<Vec<_>>()) as u64)
}
