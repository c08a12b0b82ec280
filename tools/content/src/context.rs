//! What the build lends, and the ways in which every part uses it.

use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, SourceFile, SourceText, sibling};
use cartwright_cache::{Cache, Digest};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::manifest::{Named, Text};
use crate::name_list::NameList;

/// What the build lends to [`compile`](crate::compile).
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The project's files. Every read is noted, so that a change to the file starts a new build.
    pub files: &'a dyn Files,
    /// The manifest's text, for turning a `toml::Spanned` into a place.
    pub manifest: &'a SourceText,
    pub cache: &'a Cache,
    /// False in a bare project, which has only its own assembly and the decoders.
    pub engine: bool,
    pub colour: bool,
    pub saves: bool,
    /// Asks for code that the data does not need yet, so that new data need not change the code.
    pub tuning: bool,
    /// The M-cycles that the slowest load may take.
    pub load_cycles: u64,
    /// The bytes in a bank, which decide where a long table is split.
    pub bank_size: usize,
}

/// The result of a step that reads files.
pub(crate) struct Imported<T> {
    pub value: T,
    pub paths: Vec<PathBuf>,
    /// Of the step's key and of all that it read.
    pub digest: Digest,
    pub warnings: Diagnostics,
}

/// A path of the manifest, written with `/` or `\`.
pub(crate) fn path_of(written: &str) -> PathBuf {
    sibling(Path::new(""), written)
}

/// Splits `book.xlsx#sheet`. A `#` that does not follow an extension is part of the file's name.
pub(crate) fn path_and_part(written: &str) -> (PathBuf, Option<&str>) {
    let is_container = |path: &str| {
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        ["xlsx", "xlsm", "xls", "ods", "memap"].iter().any(|known| extension == *known)
    };
    match written.match_indices('#').find(|&(at, _)| is_container(&written[..at])) {
        Some((at, _)) => (path_of(&written[..at]), Some(&written[at + 1..])),
        None => (path_of(written), None),
    }
}

impl Context<'_> {
    pub(crate) fn place<T>(&self, value: &Spanned<T>) -> Place {
        self.manifest.span(value.span())
    }

    pub(crate) fn read(&self, path: &Text) -> Result<SourceFile, Diagnostic> {
        self.files.require(&path_of(path.get_ref()), Some(&self.place(path)))
    }

    pub(crate) fn name_list<T>(
        &self,
        what: &'static str,
        named: &Named<T>,
        found: &mut Diagnostics,
    ) -> NameList {
        let mut name_list = NameList::new(what);
        for name in named.keys() {
            found.absorb(name_list.add(name.get_ref(), self.place(name)));
        }
        name_list
    }

    /// Runs a step, unless it ran before with the same key and every file that it read then is unchanged.
    /// A step that warns is never remembered, so that each build shows its warnings.
    pub(crate) fn import<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        step: impl FnOnce(&dyn Files) -> Result<(T, Diagnostics), Diagnostics>,
    ) -> Result<Imported<T>, Diagnostics> {
        let key = Digest::of((std::any::type_name::<T>(), key));
        let stored =
            self.cache.get(key).and_then(|bytes| postcard::from_bytes::<(Vec<Seen>, T)>(&bytes).ok());
        let (seen, value, warnings) = match stored {
            Some((seen, value)) if seen.iter().all(|seen| seen.still_holds(self.files)) => {
                (seen, value, Diagnostics::new())
            }
            _ => {
                let watcher = Watcher { files: self.files, seen: Mutex::default() };
                let (value, warnings) = step(&watcher)?;
                let mut seen = watcher.seen.into_inner().unwrap_or_else(PoisonError::into_inner);
                seen.sort();
                seen.dedup();
                if let (true, Ok(bytes)) = (warnings.is_empty(), postcard::to_allocvec(&(&seen, &value))) {
                    self.cache.insert(key, bytes);
                }
                (seen, value, warnings)
            }
        };
        let digest = Digest::of((key, &seen));
        let files = seen.into_iter().filter(|seen| !seen.is_folder && seen.digest.is_some());
        Ok(Imported { value, paths: files.map(|seen| seen.path).collect(), digest, warnings })
    }
}

/// A file's bytes or a folder's list as a step found them: `None` if it could not be read.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
struct Seen {
    path: PathBuf,
    is_folder: bool,
    /// What the folder was searched for, if it was not listed whole.
    extension: Option<String>,
    digest: Option<Digest>,
}

impl Seen {
    fn file(path: &Path, found: &io::Result<SourceFile>) -> Self {
        let digest = found.as_ref().ok().map(|file| Digest::of_bytes(file.bytes()));
        Self { path: path.to_owned(), is_folder: false, extension: None, digest }
    }

    fn folder(path: &Path, found: &io::Result<Vec<PathBuf>>) -> Self {
        Self {
            path: path.to_owned(),
            is_folder: true,
            extension: None,
            digest: found.as_ref().ok().map(Digest::of),
        }
    }

    fn search(path: &Path, extension: &str, found: &[PathBuf]) -> Self {
        Self {
            path: path.to_owned(),
            is_folder: true,
            extension: Some(extension.to_owned()),
            digest: Some(Digest::of(found)),
        }
    }

    fn still_holds(&self, files: &dyn Files) -> bool {
        let path = &self.path;
        *self
            == if let Some(extension) = &self.extension {
                Self::search(path, extension, &files.search(path, extension))
            } else if self.is_folder {
                Self::folder(path, &files.list(path))
            } else {
                Self::file(path, &files.read(path))
            }
    }
}

struct Watcher<'a> {
    files: &'a dyn Files,
    seen: Mutex<Vec<Seen>>,
}

impl Watcher<'_> {
    fn note(&self, seen: Seen) {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).push(seen);
    }
}

impl Files for Watcher<'_> {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        let found = self.files.read(path);
        self.note(Seen::file(path, &found));
        found
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.folders(folder)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let found = self.files.list(folder);
        self.note(Seen::folder(folder, &found));
        found
    }

    fn search(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let found = self.files.search(folder, extension);
        self.note(Seen::search(folder, extension, &found));
        found
    }
}

/// The values if every step succeeded, or else all that went wrong.
pub(crate) fn all<T>(
    results: impl IntoIterator<Item = Result<T, impl Into<Diagnostics>>>,
) -> Result<Vec<T>, Diagnostics> {
    let mut found = Diagnostics::new();
    let values = results.into_iter().filter_map(|result| found.absorb(result)).collect();
    if found.is_empty() { Ok(values) } else { Err(found) }
}
