//! Event scripts and text to bytecode.
//!
//! Compiling takes two steps, because the build gives ids only to what scripts really use:
//! [`Program::new`] checks the sources and can say what each script refers to, and
//! [`Program::compile`] turns the scripts in use into bytes once the ids are known.

mod analysis;
mod assembly;
mod builtins;
mod code;
mod constants;
mod encode;
mod lexer;
mod lower;
mod parser;
mod pictures;
mod program;
mod syntax;
mod text;
mod world;

pub use analysis::Cues;
pub use builtins::{counter_address, variable_address};
pub use constants::Constant;
pub use encode::{Compiled, Linking};
pub use program::{Entry, Program};
pub use syntax::Name;
pub use world::{Namespace, Reference, Scale, Spot, World};
