//! The Cartwright engine's assembly sources.

use include_dir::{Dir, DirEntry, include_dir};

static ENGINE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/engine");

/// One of the engine's `.asm` or `.inc` files, or data that they include.
#[derive(Clone, Copy, Debug)]
pub struct EngineFile {
    /// Relative to the engine's folder, with `/` between the parts.
    pub path: &'static str,
    pub bytes: &'static [u8],
}

/// Every file of the engine, sorted by path.
pub fn engine_files() -> Vec<EngineFile> {
    let mut files = Vec::new();
    let mut pending: Vec<_> = ENGINE.entries().iter().collect();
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
    files.sort_by_key(|file| file.path);
    files
}
