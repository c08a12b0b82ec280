//! The real file system, for the build and the fronts.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Diagnostic, Files, Place, SourceFile};

/// Begins the name of a file that is being written, and will then take another's place.
const STAGED: &str = ".tmp-cartwright-";
/// A staged file is locked as soon as it has been made, and written after that.
const TIME_TO_LOCK: Duration = Duration::from_secs(2);
const LARGEST_FILE_MIB: u64 = 256;

/// Files on disk. Relative paths start at `root`, and stay relative in messages.
#[derive(Clone, Debug, Default)]
pub struct DiskFiles {
    root: PathBuf,
}

impl DiskFiles {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    fn entries(&self, folder: &Path, is_wanted: fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(Path::new(".").join(&self.root).join(folder))? {
            let entry = entry?;
            if is_wanted(&entry.path()) {
                paths.push(folder.join(entry.file_name()));
            }
        }
        paths.sort();
        Ok(paths)
    }
}

impl Files for DiskFiles {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        let limit = LARGEST_FILE_MIB << 20;
        let too_large = || io::Error::other(format!("it is larger than the limit of {LARGEST_FILE_MIB} MiB"));
        let file = File::open(self.root.join(path))?;
        let length = file.metadata()?.len();
        if length > limit {
            return Err(too_large());
        }
        // A pipe or a device reports no length, so the read is bounded as well.
        let mut bytes = Vec::with_capacity(length as usize);
        if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(too_large());
        }
        Ok(SourceFile::new(path, bytes))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.entries(folder, Path::is_file)
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.entries(folder, Path::is_dir).unwrap_or_default()
    }
}

/// Replaces a file in one step, making its folder if need be: a reader, or a run that is killed, sees the
/// old bytes or the new ones. A device or a pipe is written to as it is.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    replace(path, bytes).map_err(|error| {
        Diagnostic::error(format!("cannot write `{}`: {error}", path.display()))
            .at(Place::file(path))
            .help("check that the folder can be written to and that the disk has room")
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // Following a link keeps it a link.
    let path = if existing.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    remove_abandoned(folder);
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut staged =
        tempfile::Builder::new().prefix(STAGED).make_in(folder, |name| File::create_new(name))?;
    // The system releases this however the program ends. Some network drives have no locks.
    drop(staged.as_file().lock());
    staged.write_all(bytes)?;
    if let Some(metadata) = existing {
        staged.as_file().set_permissions(metadata.permissions())?;
    }
    staged.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Removes from a folder what [`write_atomically`] was writing when its program was killed.
#[doc(hidden)]
pub fn remove_abandoned(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(STAGED.as_bytes())) {
        let is_old = |metadata: &fs::Metadata| {
            metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > TIME_TO_LOCK))
        };
        let was_locked = entry.metadata().is_ok_and(|metadata| metadata.len() > 0 || is_old(&metadata));
        if was_locked && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            drop(fs::remove_file(entry.path()));
        }
    }
}
