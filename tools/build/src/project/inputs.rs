//! The project's files, with a note of each one that a build asks for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;
use std::{fs, io};

use cartwright_base::{Diagnostic, DiskFiles, Files, SourceFile, write_atomically};

/// A file's length and time of change, or `None` while there is no such file.
type Stamp = Option<(u64, Option<SystemTime>)>;

pub(super) struct Inputs {
    root: PathBuf,
    disk: DiskFiles,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    files: BTreeMap<PathBuf, Stamp>,
    folders: BTreeMap<PathBuf, Option<Vec<PathBuf>>>,
    /// By folder and extension.
    searches: BTreeMap<(PathBuf, String), Vec<PathBuf>>,
}

impl Inputs {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), disk: DiskFiles::new(root), seen: Mutex::default() }
    }

    pub fn have_changed(&self) -> bool {
        let seen = self.seen();
        seen.files.iter().any(|(path, stamp)| self.stamp(path) != *stamp)
            || seen.folders.iter().any(|(folder, names)| visible(&self.disk.list(folder)) != *names)
            || seen
                .searches
                .iter()
                .any(|((folder, extension), found)| self.disk.search(folder, extension) != *found)
    }

    /// The files that were read, then the folders that were listed.
    pub fn existing(&self) -> Vec<PathBuf> {
        let seen = self.seen();
        let files = seen.files.iter().filter(|(_, stamp)| stamp.is_some()).map(|(path, _)| path);
        let folders = seen.folders.iter().filter(|(_, names)| names.is_some()).map(|(path, _)| path);
        files.chain(folders).map(|path| self.root.join(path)).collect()
    }

    /// Writes a file of the project, which then does not count as changed.
    fn write(&self, file: &SourceFile) -> Result<(), Diagnostic> {
        if !self.disk.read(file.path()).is_ok_and(|old| old.bytes() == file.bytes()) {
            write_atomically(&self.root.join(file.path()), file.bytes())?;
            self.seen().files.insert(file.path().to_owned(), self.stamp(file.path()));
        }
        Ok(())
    }

    /// Writes these files and then runs `step`. If that fails, they are put back as they were.
    pub fn write_with(
        &self,
        files: &[SourceFile],
        step: impl FnOnce() -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let before: Vec<_> = files.iter().map(|file| self.disk.read(file.path()).ok()).collect();
        files.iter().try_for_each(|file| self.write(file)).and_then(|()| step()).inspect_err(|_| {
            for (file, old) in files.iter().zip(&before) {
                match old {
                    Some(old) => drop(self.write(old)),
                    None => drop(fs::remove_file(self.root.join(file.path()))),
                }
            }
        })
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let metadata = fs::metadata(self.root.join(path)).ok().filter(fs::Metadata::is_file)?;
        Some((metadata.len(), metadata.modified().ok()))
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().expect("noting a file does not panic")
    }
}

/// Editors keep hidden files and backups beside the one that is open, and no build reads those.
fn visible(listing: &io::Result<Vec<PathBuf>>) -> Option<Vec<PathBuf>> {
    let is_visible = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        !name.starts_with(b".") && !name.ends_with(b"~")
    };
    Some(listing.as_ref().ok()?.iter().filter(is_visible).cloned().collect())
}

impl Files for Inputs {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        // Stamped first, so that a save in the middle of the read counts as a change.
        self.seen().files.entry(path.to_owned()).or_insert_with(|| self.stamp(path));
        self.disk.read(path)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.disk.folders(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let listing = self.disk.list(folder);
        self.seen().folders.entry(folder.to_owned()).or_insert_with(|| visible(&listing));
        listing
    }

    fn search(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        // Each map asks about the same few folders.
        let mut seen = self.seen();
        let found = seen.searches.entry((folder.to_owned(), extension.to_owned()));
        found.or_insert_with(|| self.disk.search(folder, extension)).clone()
    }
}
