//! Searches button presses for a way through a game on Cartwright's engine.
//!
//! [`Goals`] say what must happen, in order. [`prove`] tries a stored [`Route`] on each goal, and searches
//! where that no longer works. It presses buttons and reads memory, and never writes to it.

mod assumptions;
mod condition;
mod distance;
mod engine;
mod fight;
mod goals;
mod heuristic;
mod map;
mod moves;
mod path;
mod picture;
mod place;
mod player;
mod proof;
mod replay;
mod route;
mod scene;
mod search;
mod steering;
mod weapons;

pub use goals::Goals;
pub use proof::{Failure, Options, Progress, Proof, prove};
pub use route::Route;
