//! One module for each subcommand.

// Projects

// Running and testing
mod play_options;
pub mod run;

// RGBDS's programs

// Images

// Tables

// Maps

// Packing

// The shell
pub mod completions;
