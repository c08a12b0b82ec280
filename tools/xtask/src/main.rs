//! This repository's own commands.
//!
//! Only the build is linked in. Whatever needs an emulator is run through Cargo, so that building the ROM
//! needs no C compiler.

mod jobs;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about)]
enum Task {
    /// Tune the game while it runs, in a browser
    Tune {
        /// Passed on to `cartwright tune`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run the benchmarks
    Bench(jobs::Selection),
    /// Run the checks that take too long for `cargo test`
    Soak(jobs::Selection),
}

/// The repository's root, which is also the game's project folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/xtask")
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Tune { arguments } => jobs::cargo("run --release --package cartwright -- tune", &arguments),
        Task::Bench(selection) => selection.run(jobs::BENCHMARKS),
        Task::Soak(selection) => selection.run(jobs::SOAKS),
    }
}
