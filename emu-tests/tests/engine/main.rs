//! The engine, through small games that are built for each test and run on every console.

mod actors;
mod colour;
mod crowds;
mod edges;
mod fixture;
mod limits;
#[path = "../common/player.rs"]
mod player;
mod saving;
mod scripts;
mod side_view;
mod text;
mod top_down;
mod triggers;
mod versions;
mod world;
