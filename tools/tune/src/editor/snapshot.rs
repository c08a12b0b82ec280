//! The project's files as one request finds them, with the changes that it would make.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use cartwright_base::{Diagnostic, DiskFiles, Files, SourceFile};
use cartwright_build::MANIFEST_FILE;
use cartwright_cache::Digest;
use cartwright_content::written;

use super::request::Seen;
use crate::edit::Change;

pub struct Snapshot {
    root: PathBuf,
    disk: DiskFiles,
    read: Mutex<BTreeMap<PathBuf, SourceFile>>,
    /// In the order in which they are to be written: a file comes before any that refers to it.
    changes: Vec<Change>,
    unshown: Seen,
}

/// A path as the page and the manifest have it.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// A file's entry in [`Seen`].
pub fn sighting(file: &SourceFile) -> (String, String) {
    (slashed(file.path()), Digest::of_bytes(file.bytes()).to_string())
}

impl Snapshot {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
            disk: DiskFiles::new(root),
            read: Mutex::default(),
            changes: Vec::new(),
            unshown: Seen::new(),
        }
    }

    pub fn file(&self, path: impl AsRef<Path>) -> Result<SourceFile, Diagnostic> {
        self.require(path.as_ref(), None)
    }

    pub fn project(&self) -> Result<written::Project, Diagnostic> {
        written::Project::read(self.file(MANIFEST_FILE)?.text()?)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.changed(path).is_some() || self.root.join(path).symlink_metadata().is_ok()
    }

    /// In place of a file that has been read.
    pub fn write(&mut self, file: SourceFile) {
        let path = file.path().to_owned();
        match self.changes.iter_mut().find(|change| change.path == path) {
            Some(change) => change.after = Some(file),
            None => {
                let before = self.files_read().get(&path).cloned();
                self.changes.push(Change { path, before, after: Some(file) });
            }
        }
    }

    pub fn create(&mut self, file: SourceFile) -> Result<(), Diagnostic> {
        if self.exists(file.path()) {
            let problem = Diagnostic::error(format!("`{}` exists already", file.path().display()));
            return Err(problem.help("choose another name"));
        }
        self.write(file);
        Ok(())
    }

    pub fn seen(&self) -> Seen {
        self.files_read().values().map(sighting).collect()
    }

    /// Lets the edit change the files read so far, whether or not the page has shown them: for a change that follows
    /// from another, and so does not depend on what the user saw.
    pub fn allow_unshown(&mut self) {
        self.unshown = self.seen();
    }

    /// The changes, and what they were made from: for each file that the page has `shown`, that.
    pub fn into_changes(mut self, shown: Seen) -> (Vec<Change>, Seen) {
        self.unshown.extend(shown);
        (self.changes.into_iter().filter(|change| change.before != change.after).collect(), self.unshown)
    }

    fn changed(&self, path: &Path) -> Option<&SourceFile> {
        self.changes.iter().find(|change| change.path == path)?.after.as_ref()
    }

    fn files_read(&self) -> MutexGuard<'_, BTreeMap<PathBuf, SourceFile>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Snapshot {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        let mut read = self.files_read();
        if let Some(file) = self.changed(path).or(read.get(path)) {
            return Ok(file.clone());
        }
        let file = self.disk.read(path)?;
        read.insert(path.to_owned(), file.clone());
        Ok(file)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.disk.list(folder)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.folders(folder)
    }
}
