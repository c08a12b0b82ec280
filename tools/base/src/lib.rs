//! Source files, file access and diagnostics for the Cartwright tools.

mod diagnostic;
mod disk;
mod files;
mod place;
mod render;
mod source;
mod suggest;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use disk::{DiskFiles, remove_abandoned, write_atomically};
pub use files::{Files, MemoryFiles, normalize, sibling};
pub use place::{PixelRect, Place};
pub use render::Colour;
pub use source::{SourceFile, SourceText};
pub use suggest::closest;
