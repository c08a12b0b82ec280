//! The zip file around a MEMAP's maps and tilesets.

use std::io::{Cursor, Read};

use cartwright_base::{Diagnostic, SourceFile};
use zip::ZipArchive;

const LARGEST_ENTRY_MIB: u64 = 32;
const MOST_UNPACKED_MIB: u64 = 256;

pub(super) struct Archive<'a> {
    file: &'a SourceFile,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: u64,
}

fn damaged(file: &SourceFile, error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("this is not a whole zip file, as a MEMAP must be: {error}"))
        .at(file.whole())
        .help("save it again from its editor")
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a SourceFile) -> Result<Self, Diagnostic> {
        let zip = ZipArchive::new(Cursor::new(file.bytes())).map_err(|error| damaged(file, error))?;
        Ok(Self { file, zip, unpacked: 0 })
    }

    /// The stem and whole name of each file in the root whose extension is wanted, sorted.
    pub fn list(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let names = self
            .zip
            .file_names()
            .flatten()
            .filter(|name| !name.contains(['/', '\\']) && !name.starts_with("._"));
        let mut found: Vec<_> = names
            .filter_map(|name| {
                let (stem, extension) = name.rsplit_once('.')?;
                is_wanted(&extension.to_lowercase()).then(|| (stem.to_owned(), name.to_string()))
            })
            .collect();
        found.sort();
        found
    }

    pub fn read(&mut self, name: &str) -> Result<SourceFile, Diagnostic> {
        let file = self.file;
        let entry = self.zip.by_name(name).map_err(|error| damaged(file, error))?;
        let size = entry.size();
        self.unpacked = self.unpacked.saturating_add(size);
        if size > LARGEST_ENTRY_MIB << 20 || self.unpacked > MOST_UNPACKED_MIB << 20 {
            return Err(Diagnostic::error(format!("`{name}` unpacks to {size} bytes, which is too large"))
                .at(file.whole())
                .help(format!(
                    "split the map: the limits are {LARGEST_ENTRY_MIB} MiB a file, and {MOST_UNPACKED_MIB} MiB in all"
                )));
        }
        let mut bytes = Vec::new();
        if entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(file, error))? as u64 != size
        {
            return Err(damaged(file, format!("`{name}` is not the size that it claims")));
        }
        Ok(SourceFile::new(file.path().join(name), bytes))
    }
}
