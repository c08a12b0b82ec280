//! Tests of the harness itself, on small ROMs that are assembled here.

mod banks;
mod console;
mod files;
mod game_names;
mod media;
mod mgba;
mod monkey;
mod profile;
mod rules;
mod scenarios;
mod support;
