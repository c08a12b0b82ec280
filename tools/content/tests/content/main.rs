//! Compiles small games, and reads the results back as the engine would.

mod aseprite;
mod assembly;
mod constants;
mod limits;
mod lock;
mod project;
mod rom;
mod slips;
mod sprites;
mod tables;
mod terrain;
