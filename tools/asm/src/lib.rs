//! An assembler for the RGBDS language.

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Diagnostics, Files};
use cartwright_object::Object;

/// Build one with `..Options::default()`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order for a file that is not found from the working folder (`-I`).
    pub include_paths: Vec<PathBuf>,
    /// String constants, as name and text (`-D`).
    pub defines: Vec<(String, String)>,
    /// Read before the main file (`-P`).
    pub preincludes: Vec<PathBuf>,
    /// Exports every label (`-E`).
    pub export_all: bool,
    /// What `DS` fills ROM with (`-p`).
    pub pad_byte: u8,
}

#[derive(Debug)]
pub struct Assembly {
    /// `None` if there was an error.
    pub object: Option<Object>,
    pub diagnostics: Diagnostics,
    /// The output of `PRINT` and `PRINTLN`.
    pub printed: Vec<u8>,
    /// Every file that was read, the main one first.
    pub dependencies: Vec<PathBuf>,
}

pub fn assemble(_files: &dyn Files, _path: &Path, _options: &Options) -> Assembly {
    let diagnostics = Diagnostic::error("the assembler is not written yet").into();
    Assembly { object: None, diagnostics, printed: Vec::new(), dependencies: Vec::new() }
}

/// Assembles each file on its own, in parallel, reading shared includes once.
pub fn assemble_all(files: &dyn Files, paths: &[PathBuf], options: &Options) -> Vec<Assembly> {
    paths.iter().map(|path| assemble(files, path, options)).collect()
}
