//! Copying a file of the engine into a project.

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Place, write_atomically};
use cartwright_interface::{EngineVersion, INCLUDE_FOLDER};

use crate::Project;
use crate::manifest::Manifest;
use crate::overrides::{Overrides, mark};

impl Project {
    /// Copies an engine module to where it overrides the original, and returns the new files' paths within the
    /// project. `module` is a file's name, with or without `.asm`, or a folder's.
    pub fn eject(&self, module: &str) -> Result<Vec<PathBuf>, Diagnostics> {
        let files = DiskFiles::new(&self.root);
        let manifest = Manifest::read(&files)?;
        // A project keeps the engine that its earlier copies came from.
        let version = Overrides::find(&files, &manifest)?.engine;
        let mut engine = cartwright_rom::files_of(version);
        // These say what the tools write, which no copy can change.
        engine.retain(|file| !Path::new(file.path).starts_with(INCLUDE_FOLDER));
        let marked = |bytes: &[u8]| match version {
            EngineVersion::V1 => [mark(version).as_bytes(), b"\n", bytes].concat(),
            _ => bytes.to_vec(),
        };
        let short = |path: &'static str| path.strip_suffix(".asm").unwrap_or(path);
        let module = module.strip_prefix("engine/").unwrap_or(module);
        let copies: Vec<_> = (engine.iter())
            .filter(|file| short(file.path) == module || Path::new(file.path).starts_with(module))
            .map(|file| (manifest.build.overrides().join(file.path), marked(file.bytes)))
            .collect();
        if copies.is_empty() || module.is_empty() {
            let unknown = Diagnostic::error(format!("the engine has no module `{module}`"));
            return Err(unknown.suggest(module, engine.iter().map(|file| short(file.path))).into());
        }
        let taken = copies.iter().filter(|(path, _)| self.root.join(path).symlink_metadata().is_ok());
        let refusal = |(path, _): &(PathBuf, _)| {
            Diagnostic::error("the project already has this file")
                .at(Place::file(path))
                .help("to start again from the original, delete it first")
        };
        taken.map(refusal).collect::<Diagnostics>().into_result()?;
        for (path, bytes) in &copies {
            write_atomically(&self.root.join(path), bytes)?;
        }
        Ok(copies.into_iter().map(|(path, _)| path).collect())
    }
}
