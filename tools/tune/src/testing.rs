//! Runs a scenario file for the page.

use std::path::Path;

use cartwright_base::{Colour, Diagnostic};
use cartwright_emu::{Emulator, Rom, Suite, TestOptions};
use serde_json::{Value, json};

use crate::editor::find_scenario;

const FAILURES: &str = "target/rom/failures";

pub fn run(rom: &Rom, root: &Path, path: &Path) -> Result<Value, Diagnostic> {
    let mut options = TestOptions::new(root.join(FAILURES));
    options.emulators = vec![Emulator::SameBoy];
    Ok(match Suite::load(rom, find_scenario(root, path)?, options) {
        Ok(suite) => {
            let report = suite.run(|_| {})?;
            let outcomes: String = report.outcomes.iter().map(|outcome| format!("{outcome}\n")).collect();
            json!({ "passed": report.passed(), "report": format!("{outcomes}{report}") })
        }
        Err(problems) => json!({ "passed": false, "report": problems.render(Colour::Plain) }),
    })
}
