//! A project on disk.

mod cargo;
mod eject;
mod inputs;
mod outputs;
mod translate;
mod watching;

use std::path::{Path, PathBuf};

use cartwright_base::{Diagnostic, Diagnostics, DiskFiles, Files, normalize, remove_abandoned};
use cartwright_cache::Cache;

pub use cargo::build_script;

use self::inputs::Inputs;
use self::outputs::Outputs;
use crate::budget::Budget;
use crate::manifest::MANIFEST_FILE;
use crate::pipeline::{Failure, Pipeline, Purpose};
use crate::session::Build;
use crate::sources::OUTPUT_FOLDER;
use crate::toolchain::{Assembler, BuiltIn, Rgbds, Toolchain};

/// A folder with a `cartwright.toml`. Keep the value between builds, and they start from a warm cache.
pub struct Project {
    root: PathBuf,
    assembler: Assembler,
    language: Option<String>,
    outputs: Outputs,
    inputs: Inputs,
    /// Read from disk by the first build.
    cache: Option<Cache>,
}

impl Project {
    /// The project in this very folder.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let root = root.as_ref();
        let folder = absolute(root)?;
        if !folder.join(MANIFEST_FILE).is_file() {
            return Err(no_project(&format!("`{}`", root.display())));
        }
        Ok(Self {
            assembler: Assembler::default(),
            language: None,
            outputs: Outputs::new(folder.join(OUTPUT_FOLDER)),
            inputs: Inputs::new(&folder),
            cache: None,
            root: folder,
        })
    }

    /// The project in this folder, or else in the nearest one above it.
    pub fn find(inside: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        let start = normalize(&absolute(inside.as_ref())?);
        let root = start.ancestors().find(|folder| folder.join(MANIFEST_FILE).is_file());
        Self::open(root.ok_or_else(|| no_project(&format!("`{}` or any folder above it", start.display())))?)
    }

    #[must_use]
    pub fn with_assembler(self, assembler: Assembler) -> Self {
        Self { assembler, ..self }
    }

    /// Builds only this one of the game's languages into the ROM.
    #[doc(hidden)]
    #[must_use]
    pub fn with_language(self, language: Option<String>) -> Self {
        Self { language, ..self }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where [`build`](Self::build) writes the ROM, with the `.sym` and `.map` beside it.
    pub fn rom_path(&self) -> PathBuf {
        self.outputs.rom_path()
    }

    /// Builds, and replaces the outputs if that succeeds.
    pub fn build(&mut self) -> Result<Build, Diagnostics> {
        let outcome = self.run(Purpose::Smallest, self.outputs.stored_budget().as_ref());
        // Also after a failure, since a game that is too large is built many times before it fits.
        if let Some(cache) = &self.cache {
            self.outputs.store_cache(cache);
        }
        let build = outcome.map_err(|failure| self.outputs.illustrate(failure, &self.inputs))?;
        self.outputs.write(&build, &self.inputs)?;
        Ok(build)
    }

    /// As [`Session::build_live`](crate::Session::build_live). The ROM may be larger than it need be, so it
    /// is not written.
    pub fn build_live(&mut self, running: Option<&Build>) -> Result<Build, Diagnostics> {
        let build = self
            .run(Purpose::Live(running), running.map(|build| &build.budget))
            .map_err(|failure| failure.diagnostics)?;
        self.inputs.write_with(&build.updated_sources, || Ok(()))?;
        Ok(build)
    }

    /// Whether anything that the last build read or looked for has changed since. It is cheap enough to ask
    /// many times a second, and works after a failed build too.
    pub fn has_changed(&self) -> bool {
        self.inputs.have_changed()
    }

    fn run(&mut self, purpose: Purpose, previous: Option<&Budget>) -> Result<Build, Failure> {
        remove_leftovers(&self.root);
        self.inputs = Inputs::new(&self.root);
        let cache = &*self.cache.get_or_insert_with(|| self.outputs.stored_cache());
        let toolchain: &dyn Toolchain = match (self.assembler, purpose) {
            (Assembler::Rgbds, Purpose::Smallest) => &Rgbds::new(&self.root)?,
            // A live build assembles the game twice at once, and RGBDS has one folder to work in. The bytes are the same.
            _ => &BuiltIn::new(cache),
        };
        let language = self.language.as_deref();
        let outcome = Pipeline { files: &self.inputs, cache, toolchain, purpose, previous, language }.run();
        self.outputs.cache_is_behind |= cache.finish_build().made > 0;
        outcome
    }
}

/// Removes what a killed build left of the lock file that it was writing.
fn remove_leftovers(root: &Path) {
    remove_abandoned(root);
    // Release 0.1.0 used names that another program might use too, so those are known by what they hold.
    let disk = DiskFiles::new(root);
    for path in disk.list(Path::new("")).unwrap_or_default() {
        let is_staged =
            path.to_str().is_some_and(|name| name.starts_with(".tmp") && name.len() == ".tmpXXXXXX".len());
        let is_ours = |bytes: &[u8]| bytes.is_empty() || bytes.starts_with(b"# Written by Cartwright");
        if is_staged && disk.read(&path).is_ok_and(|file| is_ours(file.bytes())) {
            drop(std::fs::remove_file(root.join(path)));
        }
    }
}

fn absolute(folder: &Path) -> Result<PathBuf, Diagnostic> {
    std::path::absolute(Path::new(".").join(folder))
        .map_err(|error| Diagnostic::error(format!("cannot find the folder `{}`: {error}", folder.display())))
}

fn no_project(searched: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no `{MANIFEST_FILE}` in {searched}"))
        .help("run this inside a project, or name its folder with `--project`")
        .help("to start one, run `cartwright new FOLDER`")
}
