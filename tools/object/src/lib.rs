//! The RGBDS object file format: what an assembler hands to a linker, and the rules that both follow.

mod caution;
mod constraint;
mod expression;
mod model;
mod number;
mod read;
mod region;
mod warning;
mod write;

pub use caution::Caution;
pub use constraint::Constraint;
pub use expression::{BinaryOp, Term, Terms, UnaryOp};
pub use model::{
    Assertion, AssertionLevel, Context, ContextKind, Definition, ExpressionRange, Merge, Object, Origin,
    Patch, PatchKind, ProgramCounter, Section, Symbol,
};
pub use number::parse_number;
pub use region::SectionType;
pub use warning::{Warning, WarningFlags, WarningGroup};

/// The release of RGBDS whose language, flags and formats these tools have.
pub const RGBDS_VERSION: [u8; 3] = [1, 0, 3];

const MAGIC: &[u8; 4] = b"RGB9";
const REVISION: u32 = 13;
