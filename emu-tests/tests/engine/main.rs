//! The engine, through small games that are built for each test and run on every console.

mod actors;
mod banks;
mod border;
mod colour;
mod colour_only;
mod covers;
mod crowds;
mod cutscenes;
mod dialogue;
mod edges;
mod fine_grid;
mod fixture;
mod large;
#[path = "../../../tools/build/examples/rebuild/large_game.rs"]
mod large_game;
mod large_sprites;
mod limits;
mod loading;
mod model;
mod numbers;
mod padding;
mod painted;
mod pictures;
#[path = "../common/player.rs"]
mod player;
mod saving;
mod scripts;
mod side_view;
mod slots;
mod sprite_palettes;
mod text;
mod top_down;
mod translation;
mod triggers;
mod versions;
mod wide;
mod world;
