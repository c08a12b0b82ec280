//! A converter with the options and outputs of rgbgfx 1.0.
//!
//! It follows rgbgfx's rules wherever they differ from those of `cartwright-gfx`, so that a project written
//! for RGBDS gets the same bytes.

mod colour;
mod forward;
mod options;
mod packing;
mod palette_file;
mod palettes;
mod reverse;
mod source;
mod spec;
mod warnings;

use std::path::PathBuf;

use cartwright_base::{Diagnostics, Files};

pub use options::Options;

/// What a run makes. Nothing has been written yet.
#[derive(Debug, Default)]
pub struct Converted {
    /// The path `-` stands for standard output.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Diagnostics,
}

/// Converts an image to console data or, with `-r`, the data to an image.
pub fn convert(options: &Options, files: &dyn Files) -> Result<Converted, Diagnostics> {
    let mut report =
        warnings::Report { flags: &options.warnings, silent: options.silent, found: Diagnostics::new() };
    let made = options.job(files, &mut report).and_then(|job| match options.reverse_width {
        Some(width) => reverse::run(&job, width, &mut report),
        None => forward::run(&job, &mut report),
    });
    let mut found = report.found;
    let files = found.absorb(made).unwrap_or_default();
    found.into_result().map(|warnings| Converted { files, warnings })
}
