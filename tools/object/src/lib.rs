//! The RGBDS object file format: what an assembler hands to a linker.

mod expression;
mod model;
mod read;
mod region;
mod write;

pub use expression::{BinaryOp, Term, Terms, UnaryOp};
pub use model::{
    Assertion, AssertionLevel, Context, ContextKind, Definition, ExpressionRange, Merge, Object, Origin,
    Patch, PatchKind, ProgramCounter, Section, Symbol,
};
pub use region::SectionType;

const MAGIC: &[u8; 4] = b"RGB9";
const REVISION: u32 = 13;
