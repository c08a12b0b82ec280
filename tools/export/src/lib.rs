//! Publishes a Game Boy ROM as a web page, or as a folder for a release.
//!
//! This crate serves the `cartwright` program, and may change with any release. It links no emulator, so all that it
//! writes beside a game is under the MIT licence.
#![doc(hidden)]

mod archive;
mod core;
mod game;
mod notices;
mod release;
mod start_state;
mod web;

pub use archive::{Entry, zip};
pub use game::Game;
pub use release::write_release;
pub use web::Site;

pub use self::core::Core;
