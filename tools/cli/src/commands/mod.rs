//! One module for each subcommand.

// Projects

// Running and testing

// RGBDS's programs

// Images

// Tables

// Maps

// Packing

// The shell
pub mod completions;
