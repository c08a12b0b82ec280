//! A linker and header fixer for RGBDS objects.

use cartwright_base::{Diagnostic, Diagnostics, Files};
use cartwright_object::{Object, SectionType};

/// Build one with `..LinkOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    /// `ROM0` covers all 32 KB (`-t`).
    pub tiny: bool,
    /// `WRAM0` covers all 8 KB (`-w`).
    pub wide_wram0: bool,
    /// As `wide_wram0`, and there is one bank of VRAM (`-d`).
    pub dmg: bool,
    /// What fills the ROM between sections (`-p`).
    pub pad_byte: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedSection {
    pub name: String,
    pub kind: SectionType,
    pub bank: u32,
    pub address: u16,
    pub size: u32,
}

/// A section that has no address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectionSize {
    pub name: String,
    pub kind: SectionType,
    pub size: u32,
}

#[derive(Debug)]
pub struct Linked {
    pub rom: Vec<u8>,
    /// By type, bank and address.
    pub sections: Vec<PlacedSection>,
    pub warnings: Diagnostics,
}

impl Linked {
    /// The text of the `.sym` file.
    pub fn sym(&self) -> String {
        String::new()
    }

    /// The text of the `.map` file.
    pub fn map(&self) -> String {
        String::new()
    }
}

#[derive(Debug)]
pub struct LinkFailure {
    pub diagnostics: Diagnostics,
    /// Set when the failure is a section that does not fit.
    pub overflow: Option<Overflow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overflow {
    pub kind: SectionType,
    /// How many bytes must go, at the least.
    pub missing: u32,
    /// Every section of that type, largest first.
    pub sections: Vec<SectionSize>,
}

impl From<LinkFailure> for Diagnostics {
    fn from(failure: LinkFailure) -> Self {
        failure.diagnostics
    }
}

/// `files` is read only to show source lines in messages.
pub fn link(_files: &dyn Files, _objects: &[Object], _options: &LinkOptions) -> Result<Linked, LinkFailure> {
    Err(LinkFailure {
        diagnostics: Diagnostic::error("the linker is not written yet").into(),
        overflow: None,
    })
}

/// Removes the sections that nothing at a fixed address leads to, and returns them. `keep` is asked about each
/// section's name, and makes it count as used.
pub fn drop_unused(_objects: &mut [Object], _keep: &dyn Fn(&str) -> bool) -> Vec<SectionSize> {
    Vec::new()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourSupport {
    /// `-c`
    Compatible,
    /// `-C`
    Required,
}

/// The header fields to write; the rest are left as they are. Build one with `..FixOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct FixOptions {
    /// Writes the logo and both checksums (`-v`).
    pub validate: bool,
    /// Pads to a valid size with this byte, and writes that size (`-p`).
    pub pad_byte: Option<u8>,
    /// `-t`
    pub title: Option<Vec<u8>>,
    pub colour: Option<ColourSupport>,
    /// `-s`
    pub super_game_boy: bool,
    /// `-j`
    pub overseas: bool,
    /// `-m`; see [`cartridge_type`].
    pub cartridge_type: Option<u8>,
    /// `-r`
    pub ram_size: Option<u8>,
    /// `-l`
    pub old_licensee: Option<u8>,
    /// `-n`
    pub version: Option<u8>,
}

/// The header's code for a name such as `MBC1+RAM+BATTERY`.
pub fn cartridge_type(_name: &str) -> Result<u8, Diagnostic> {
    Err(Diagnostic::error("the header fixer is not written yet"))
}

/// Returns the warnings.
pub fn fix(_rom: &mut Vec<u8>, _options: &FixOptions) -> Result<Diagnostics, Diagnostics> {
    Err(Diagnostic::error("the header fixer is not written yet").into())
}
