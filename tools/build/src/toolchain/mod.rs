//! The two ways from assembly source to a ROM, which give the same bytes.

mod built_in;
mod rgbds;

use std::path::Path;
use std::str::FromStr;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_link::{FixOptions, LinkFailure};
use cartwright_object::Object;

pub(crate) use built_in::BuiltIn;
pub(crate) use rgbds::Rgbds;

use crate::manifest::RomSize;
use crate::sources::{Sources, Unit};

/// What fills the free bytes: erased flash holds it already, and running it is `rst $38`, which can be trapped.
pub(crate) const PAD_BYTE: u8 = 0xFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assembler {
    #[default]
    BuiltIn,
    /// `rgbasm`, `rgblink` and `rgbfix` from `PATH`, version 1.0 or later.
    Rgbds,
}

impl FromStr for Assembler {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "built-in" => Ok(Self::BuiltIn),
            "rgbds" => Ok(Self::Rgbds),
            _ => Err("use `built-in` or `rgbds`"),
        }
    }
}

pub(crate) struct Assembled {
    /// `None` if there was an error.
    pub object: Option<Object>,
    pub diagnostics: Diagnostics,
}

/// A ROM with its header fixed.
pub(crate) struct Image {
    pub rom: Vec<u8>,
    pub sym: String,
    pub map: String,
    pub warnings: Diagnostics,
}

pub(crate) trait Toolchain: Sync {
    /// Called before units are assembled, and again if there are more sources.
    fn prepare(&self, _sources: &Sources) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn assemble(&self, sources: &Sources, unit: &Unit) -> Assembled;

    /// Links all 8 KB as `WRAM0`, and all of a ROM of 32 KB as `ROM0`.
    fn link(
        &self,
        sources: &Sources,
        objects: &[Object],
        header: &FixOptions,
        size: RomSize,
    ) -> Result<Image, LinkFailure>;
}

fn failure(diagnostics: impl Into<Diagnostics>) -> LinkFailure {
    LinkFailure { diagnostics: diagnostics.into(), overflow: None }
}

/// Passes on the output of `PRINT`, which must not mix with a command's own.
fn printed(unit: &Path, output: &[u8]) -> Option<Diagnostic> {
    let text = String::from_utf8_lossy(output);
    let said =
        || Diagnostic::warning("this file printed a message").at(Place::file(unit)).note(text.trim_end());
    (!output.is_empty()).then(said)
}
