//! Building from a Rust crate's `build.rs`.

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Diagnostics};

use super::outputs::Outputs;
use crate::{Assembler, Build, Project};

/// Builds the project in `folder` into `$OUT_DIR/rom/game.gb`, and tells Cargo every file to watch.
///
/// ```no_run
/// // The `main` of build.rs. The crate then has `include_bytes!(concat!(env!("OUT_DIR"), "/rom/game.gb"))`.
/// cartwright_build::build_script("game", cartwright_build::Assembler::BuiltIn)?;
/// # Ok::<(), cartwright_build::Diagnostics>(())
/// ```
pub fn build_script(folder: impl AsRef<Path>, assembler: Assembler) -> Result<Build, Diagnostics> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or_else(|| {
        Diagnostic::error("`OUT_DIR` is not set, so this is no build script").help("use `Project` instead")
    })?);
    let mut project = Project::open(folder)?.with_assembler(assembler);
    project.outputs = Outputs::new(out.join("rom"));
    let build = project.build()?;
    // Cargo watches a folder to its full depth, and one that holds Cargo's own output changes every time.
    for input in project.inputs.existing().iter().filter(|input| !out.starts_with(input)) {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    for line in build.warnings.to_string().lines() {
        println!("cargo::warning={line}");
    }
    Ok(build)
}
