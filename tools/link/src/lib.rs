//! A linker and header fixer for RGBDS objects.
//!
//! Linking merges sections that share a name (`program`), applies the linker script (`script`), checks and places
//! the sections (`check`, `place`), and fills in what depended on their addresses (`patch`).

mod cartridge;
mod check;
mod fix;
mod listing;
mod options;
mod overflow;
mod patch;
mod place;
mod program;
mod report;
mod script;
mod unused;

use cartwright_base::{Diagnostics, Files};
use cartwright_object::{Object, SectionType};

pub use cartridge::{Tpp1, cartridge_names, cartridge_type};
pub use fix::{ColourSupport, FixOptions, Treatment, fix};
pub use options::LinkOptions;
pub use overflow::Overflow;
pub use unused::drop_unused;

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
    listing: listing::Listing,
}

#[derive(Debug)]
pub struct LinkFailure {
    pub diagnostics: Diagnostics,
    /// Set when the failure is a section that does not fit.
    pub overflow: Option<Overflow>,
}

impl From<LinkFailure> for Diagnostics {
    fn from(failure: LinkFailure) -> Self {
        failure.diagnostics
    }
}

/// `files` is read for the linker script, and to show source lines in messages.
pub fn link(files: &dyn Files, objects: &[Object], options: &LinkOptions) -> Result<Linked, LinkFailure> {
    let mut report = report::Report::new(files, objects, options);
    let mut program = program::Program::merge(objects, &mut report);
    report.checkpoint()?;
    if let Some(path) = &options.script {
        script::apply(files, path, &mut program, options, &mut report);
        report.checkpoint()?;
    }
    check::check(&mut program, options, &mut report);
    report.checkpoint()?;
    let order = place::place(&mut program, options, &mut report);
    report.checkpoint()?;
    let rom = patch::build_rom(&program, options, &mut report);
    report.checkpoint()?;
    let (sections, listing) = listing::list(&program, order, options);
    Ok(Linked { rom, sections, warnings: report.into_warnings(), listing })
}
