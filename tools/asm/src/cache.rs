//! Includes that are read once for all the files of a project.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cartwright_base::{Files, SourceFile};
use rustc_hash::FxHashMap;

pub struct CachedFiles<'a> {
    files: &'a dyn Files,
    /// `None` for a file that does not exist, which a search along the include paths asks for again and again.
    known: Mutex<FxHashMap<PathBuf, Option<SourceFile>>>,
}

impl<'a> CachedFiles<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, known: Mutex::default() }
    }
}

impl Files for CachedFiles<'_> {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = known().get(path) {
            return file.clone().ok_or(io::ErrorKind::NotFound.into());
        }
        let file = self.files.read(path);
        if file.as_ref().err().is_none_or(|error| error.kind() == io::ErrorKind::NotFound) {
            known().insert(path.into(), file.as_ref().ok().cloned());
        }
        file
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.folders(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }
}
