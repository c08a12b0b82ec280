//! Builds a Cartwright project into a Game Boy ROM.
