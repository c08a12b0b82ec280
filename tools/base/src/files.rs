//! File access behind a trait, so that importers and the assembler never touch the disk.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::{Diagnostic, Place, SourceFile, closest};

pub trait Files: Sync {
    fn read(&self, path: &Path) -> io::Result<SourceFile>;

    /// The files directly in a folder, sorted, each as `folder/name`.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Those of [`list`](Self::list) that have an extension and are not hidden. Whoever notes what a build depends
    /// on overrides this, so that other files may come and go in the folder.
    #[doc(hidden)]
    fn search(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let is_wanted = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // A name that is only the extension is nobody's side file, so it counts though it is hidden.
            name.rsplit_once('.')
                .is_some_and(|(stem, own)| own.eq_ignore_ascii_case(extension) && !stem.starts_with('.'))
        };
        self.list(folder).into_iter().flatten().filter(is_wanted).collect()
    }

    /// The folders directly in a folder, as [`list`](Self::list) gives its files. They are used only for hints.
    #[doc(hidden)]
    fn folders(&self, _folder: &Path) -> Vec<PathBuf> {
        Vec::new()
    }

    /// What to say of a path that leads nowhere, if there is a file or a folder that it may have been meant for.
    #[doc(hidden)]
    fn hint(&self, path: &Path) -> Option<String> {
        // In a quoted string, the backslash of `assets\font.png` has become a control character.
        let escapes = [("\\", "/"), ("\x08", "/b"), ("\x0C", "/f"), ("\n", "/n"), ("\r", "/r"), ("\t", "/t")];
        let written = escapes
            .iter()
            .fold(path.to_string_lossy().into_owned(), |text, (from, to)| text.replace(from, to));
        let mut meant = PathBuf::new();
        for component in Path::new(&written).components() {
            let Component::Normal(name) = component else {
                meant.push(component);
                continue;
            };
            let inside = [self.folders(&meant), self.list(&meant).unwrap_or_default()].concat();
            let names = || inside.iter().filter_map(|other| other.file_name()?.to_str());
            let name = name.to_str()?;
            meant.push(names().find(|&other| other == name).or_else(|| closest(name, names()))?);
        }
        let shown = meant.to_string_lossy().replace('\\', "/");
        let why = if shown == written {
            " Folders are separated by `/` here"
        } else if shown.to_lowercase() == written.to_lowercase() {
            " Capital letters count in a path"
        } else {
            ""
        };
        (meant != path).then(|| format!("did you mean `{shown}`?{why}"))
    }

    /// Reads a file that a user named at `named_at`; a failure says which file was probably meant.
    fn require(&self, path: &Path, named_at: Option<&Place>) -> Result<SourceFile, Diagnostic> {
        self.read(path).map_err(|error| {
            let place = named_at.cloned().unwrap_or_else(|| Place::file(path));
            if error.kind() != io::ErrorKind::NotFound {
                return Diagnostic::error(format!("cannot read `{}`: {error}", path.display())).at(place);
            }
            let remedy = self.hint(path).unwrap_or_else(|| "create the file, or correct its name".to_owned());
            Diagnostic::error(format!("there is no file `{}`", path.display())).at(place).help(remedy)
        })
    }
}

/// The path of a file that the file at `from` refers to by a relative name, with `/` or `\`.
pub fn sibling(from: &Path, relative: &str) -> PathBuf {
    normalize(&from.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/")))
}

/// Removes `.` and resolves `..` by name alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// Files held in memory.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, SourceFile>);

impl MemoryFiles {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = normalize(path.as_ref());
        self.0.insert(path.clone(), SourceFile::new(path, bytes.as_ref()));
    }

    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.insert(path, bytes);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.values()
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<SourceFile> {
        self.0.get(&normalize(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let folder = normalize(folder);
        Ok(self.0.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect())
    }

    fn folders(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = normalize(folder);
        let above = self.0.keys().flat_map(|path| path.ancestors().skip(1));
        above.filter(|path| path.parent() == Some(&folder)).map(Path::to_path_buf).collect()
    }
}
