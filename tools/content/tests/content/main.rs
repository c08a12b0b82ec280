//! Compiles small games, and reads the results back as the engine would.

mod limits;
mod lock;
mod project;
mod rom;
mod sprites;
mod tables;
mod terrain;
