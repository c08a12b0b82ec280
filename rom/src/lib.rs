//! The Cartwright engine's assembly sources.

use std::sync::LazyLock;

use cartwright_interface::{EngineVersion, INCLUDE_FOLDER, include_files};
use include_dir::{Dir, DirEntry, include_dir};

static LATEST: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/engine");
static RELEASED_1: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/released/1");

/// The path and the text of each file that the interface writes.
static INTERFACE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let files = include_files().into_iter();
    files.map(|(name, source)| (format!("{INCLUDE_FOLDER}/{name}"), source.to_string())).collect()
});

/// One of the engine's `.asm` or `.inc` files, or data that they include.
#[derive(Clone, Copy, Debug)]
pub struct EngineFile {
    /// Relative to the engine's folder, with `/` between the parts.
    pub path: &'static str,
    pub bytes: &'static [u8],
}

/// Every file of the latest engine, sorted by path.
pub fn engine_files() -> Vec<EngineFile> {
    files_of(EngineVersion::LATEST)
}

/// Every file of an engine, sorted by path.
#[doc(hidden)]
pub fn files_of(version: EngineVersion) -> Vec<EngineFile> {
    let mut files = match version {
        EngineVersion::V1 => embedded(&RELEASED_1),
        EngineVersion::V2 => {
            let written = INTERFACE.iter().map(|(path, text)| EngineFile { path, bytes: text.as_bytes() });
            written.chain(embedded(&LATEST)).collect()
        }
    };
    files.sort_by_key(|file| file.path);
    files
}

fn embedded(root: &'static Dir<'static>) -> Vec<EngineFile> {
    let mut files = Vec::new();
    let mut pending: Vec<_> = root.entries().iter().collect();
    while let Some(entry) = pending.pop() {
        match entry {
            // An editor's swap file or a file manager's notes.
            _ if entry.path().file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) => {}
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => {
                let path = file.path().to_str().expect("an embedded path is made from a string");
                files.push(EngineFile { path, bytes: file.contents() });
            }
        }
    }
    files
}
