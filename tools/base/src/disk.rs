//! The real file system, for the build and the fronts.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Diagnostic, Files, Place, SourceFile};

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
        let mut paths = Vec::new();
        for entry in fs::read_dir(Path::new(".").join(&self.root).join(folder))? {
            let entry = entry?;
            if entry.path().is_file() {
                paths.push(folder.join(entry.file_name()));
            }
        }
        paths.sort();
        Ok(paths)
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
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut staged = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    staged.write_all(bytes)?;
    if let Some(metadata) = existing {
        staged.as_file().set_permissions(metadata.permissions())?;
    }
    staged.persist(path).map(drop).map_err(|failure| failure.error)
}
