//! SameBoy's C sources, from the package that the program itself was built with.

use std::path::{Path, PathBuf};
use std::process::Command;

use cartwright_base::{Diagnostic, write_atomically};
use serde_json::Value;

use super::run;

const PACKAGE: &str = "sameboy-sys";
/// The workspace's own, since the page loads a save state that `cartwright-emu` has made.
pub const VERSION: &str = "0.3.0-beta.6";

/// Returns SameBoy's folder. Cargo still has it from installing the program, or else downloads it.
pub fn locate(scratch: &Path) -> Result<PathBuf, Diagnostic> {
    let manifest = scratch.join("Cargo.toml");
    let text = format!(
        "package = {{ name = 'web-core', edition = '2021' }}\nlib.path = 'none.rs'\n\
         dependencies.{PACKAGE} = '={VERSION}'\n[workspace]\n"
    );
    write_atomically(&manifest, text.as_bytes())?;
    let ask = |flags: &[&str]| {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        run(cargo.args(["metadata", "--format-version=1", "--manifest-path"]).arg(&manifest).args(flags))
    };
    let answer = ask(&["--offline"]).or_else(|_| ask(&[])).map_err(|error| {
        error.help("Cargo supplies SameBoy's sources: put `cargo` on PATH, and let it reach its registry")
    })?;
    let metadata: Value = serde_json::from_slice(&answer).unwrap_or_default();
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let path =
        packages.find(|package| package["name"] == PACKAGE).and_then(|found| found["manifest_path"].as_str());
    let path = path.ok_or_else(|| Diagnostic::error(format!("Cargo does not say where `{PACKAGE}` is")))?;
    Ok(Path::new(path).with_file_name("SameBoy"))
}
