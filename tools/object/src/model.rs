//! An object in memory. Every number that refers to something is an index into the same object's lists.

use crate::{SectionType, Terms};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Object {
    pub contexts: Vec<Context>,
    pub symbols: Vec<Symbol>,
    pub sections: Vec<Section>,
    pub assertions: Vec<Assertion>,
    /// The encoded expressions of all patches and assertions, end to end.
    pub expressions: Vec<u8>,
}

impl Object {
    pub fn expression(&self, range: ExpressionRange) -> &[u8] {
        &self.expressions[range.start as usize..range.end as usize]
    }

    pub fn terms(&self, range: ExpressionRange) -> Terms<'_> {
        Terms::new(self.expression(range))
    }
}

/// A line in a [`Context`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub context: u32,
    pub line: u32,
}

/// A file, a macro call or one turn of a loop that the assembler was reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    pub kind: ContextKind,
    /// Where it was entered from.
    pub parent: Option<Origin>,
    /// Left out of the call chains in messages.
    pub quiet: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ContextKind {
    File(String),
    /// Named `file::macro`.
    Macro(String),
    /// The turn of each enclosing loop, outermost first.
    Loop(Vec<u32>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    /// `None` for a symbol that another object must export.
    pub definition: Option<Definition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Definition {
    pub exported: bool,
    pub origin: Origin,
    /// `None` for a constant.
    pub section: Option<u32>,
    /// A constant's value, or a label's offset in its section.
    pub value: i32,
}

/// How a section combines with others of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Never,
    Union,
    Fragment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub name: String,
    pub origin: Origin,
    pub kind: SectionType,
    pub merge: Merge,
    pub size: u32,
    pub address: Option<u32>,
    pub bank: Option<u32>,
    /// This many low bits of the address must equal `align_offset`.
    pub align_bits: u8,
    pub align_offset: u32,
    /// `size` bytes in a ROM section, otherwise none.
    pub data: Vec<u8>,
    pub patches: Vec<Patch>,
}

/// A part of [`Object::expressions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExpressionRange {
    pub start: u32,
    pub end: u32,
}

/// What `@` means in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProgramCounter {
    pub section: Option<u32>,
    pub offset: u32,
}

/// Bytes whose value is known only once the sections are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub origin: Origin,
    pub offset: u32,
    pub pc: ProgramCounter,
    pub kind: PatchKind,
    pub expression: ExpressionRange,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatchKind {
    Byte = 0,
    Word = 1,
    Long = 2,
    RelativeJump = 3,
}

impl PatchKind {
    pub fn width(self) -> u32 {
        [1, 2, 4, 1][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assertion {
    pub origin: Origin,
    pub pc: ProgramCounter,
    pub level: AssertionLevel,
    pub expression: ExpressionRange,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssertionLevel {
    Warning = 0,
    Error = 1,
    Fatal = 2,
}
