//! Compiles the Rust code that is frozen in this folder. An error here means that a released item has changed.
//!
//! The frozen projects are tested through the program, in `tools/cli/tests/project/compat`.

#[rustfmt::skip]
#[allow(warnings, clippy::all, reason = "frozen code cannot follow new lints")]
#[path = "0.1.0/rust-api/mod.rs"]
mod rust_api;

#[rustfmt::skip]
#[path = "0.1.0/examples/rust-host/src/lib.rs"]
mod rust_host;
