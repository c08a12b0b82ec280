//! An assembler for the RGBDS language.
//!
//! That language cannot be cut into tokens ahead of time: macro arguments and `{interpolation}` expand in the
//! middle of a token, and what a line means depends on the lines before it. So there is one pass, in which
//! `parser` pulls tokens from `lexer`, which reads the stack of texts in `input`. All of them are methods of one
//! `Assembler`, made afresh for each file; nothing is global.

mod assembler;
mod cache;
mod charmap;
mod clock;
mod dump;
mod emit;
mod format;
mod frames;
mod growth;
mod input;
mod keyword;
mod lexer;
mod limits;
mod names;
mod options;
mod output;
mod parser;
mod report;
mod sections;
mod settings;
mod symbols;
mod value;
mod warnings;

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostics, Files};
use cartwright_object::Object;
use rayon::prelude::*;

pub use dump::StateFeature;
pub use options::{MissingFiles, Options};
pub use settings::Settings;

#[derive(Debug, Default)]
pub struct Assembly {
    /// `None` if there was an error, or a missing file that [`MissingFiles`] excused.
    pub object: Option<Object>,
    pub diagnostics: Diagnostics,
    /// The output of `PRINT` and `PRINTLN`.
    pub printed: Vec<u8>,
    /// The main file, then every file that was asked for, each time it was.
    pub dependencies: Vec<PathBuf>,
    /// One text for each of [`Options::state_dumps`], if there is an object.
    pub state_dumps: Vec<Vec<u8>>,
}

pub fn assemble(files: &dyn Files, path: &Path, options: &Options) -> Assembly {
    assemble_with(files, files, path, options)
}

/// Assembles each file on its own, in parallel, reading shared includes once.
pub fn assemble_all(files: &dyn Files, paths: &[PathBuf], options: &Options) -> Vec<Assembly> {
    let includes = cache::CachedFiles::new(files);
    paths.par_iter().with_max_len(1).map(|path| assemble_with(files, &includes, path, options)).collect()
}

fn assemble_with(files: &dyn Files, includes: &dyn Files, path: &Path, options: &Options) -> Assembly {
    match files.require(path, None) {
        Ok(main) => Assembly::of(assembler::Assembler::new(files, includes, main, options), path),
        Err(error) => {
            Assembly { diagnostics: error.into(), dependencies: vec![path.into()], ..Assembly::default() }
        }
    }
}

impl Assembly {
    fn of(mut assembler: assembler::Assembler<'_>, path: &Path) -> Self {
        assembler.dependencies.push(path.into());
        assembler.run();
        assembler.finish()
    }
}
