//! Zip files that depend on nothing but their contents.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::notices::GENERATOR;

/// A path with `/` between its parts, and the file's bytes.
pub type Entry = (String, Vec<u8>);

pub fn zip(entries: &[Entry]) -> Vec<u8> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix);
    let write = || -> zip::result::ZipResult<_> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        writer.set_comment(GENERATOR)?;
        for (path, bytes) in entries {
            writer.start_file(path, options)?;
            writer.write_all(bytes)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().expect("the paths differ, and memory can be written to")
}
