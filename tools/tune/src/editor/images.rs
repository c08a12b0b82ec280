//! The images and tilesets that an edit can use: those in the project, and uploads.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_base::{Diagnostic, Files, SourceFile};
use cartwright_build::MANIFEST_FILE;
use cartwright_gfx::Picture;

use super::new_name;
use super::request::Image;
use super::snapshot::Snapshot;

/// In Base64, this fits a request's body.
const LARGEST_UPLOAD_KIB: usize = 700;
const LONGEST_UPLOAD_SIDE: u32 = 4096;
const EXTENSIONS: [&str; 5] = ["png", "tsx", "tsj", "ase", "aseprite"];
const DEEPEST_FOLDER: usize = 8;
const MOST_FOLDERS: usize = 2000;

/// Leaves out what is hidden or built, and other projects inside this one.
pub fn list(files: &Snapshot) -> Vec<PathBuf> {
    let is_own = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let is_skipped = name.starts_with('.') || name == "target" || name == "node_modules";
        !is_skipped
            && folder.components().count() <= DEEPEST_FOLDER
            && !files.exists(&folder.join(MANIFEST_FILE))
    };
    let (mut folders, mut found) = (vec![PathBuf::new()], Vec::new());
    for index in 0..MOST_FOLDERS {
        let Some(folder) = folders.get(index).cloned() else { break };
        found.extend(EXTENSIONS.iter().flat_map(|extension| files.search(&folder, extension)));
        folders.extend(files.folders(&folder).into_iter().filter(is_own));
    }
    found.sort();
    found
}

/// An upload is saved in `folder`, unless the same file is there already.
pub fn take(files: &mut Snapshot, image: &Image, folder: &Path) -> Result<SourceFile, Diagnostic> {
    let (name, png) = match image {
        Image::Project(path) if list(files).contains(path) => return files.file(path),
        Image::Project(path) => {
            return Err(Diagnostic::error(format!(
                "`{}` is not one of the project's images",
                path.display()
            )));
        }
        Image::Upload { name, png } => (name, png),
    };
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let words: Vec<_> =
        stem.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let path = folder.join(format!("{}.png", new_name(&words.join("_"), [].into_iter())?));
    let bytes = BASE64_STANDARD
        .decode(png)
        .map_err(|error| Diagnostic::error(format!("this is not Base64: {error}")))?;
    let file = SourceFile::new(&path, bytes);
    check_upload(&file)?;
    if !files.read(&path).is_ok_and(|old| old == file) {
        files.create(file.clone()).map_err(|taken| taken.note("an upload keeps the name of its file"))?;
    }
    Ok(file)
}

fn check_upload(file: &SourceFile) -> Result<(), Diagnostic> {
    /// Where every PNG has its width and its height.
    const SIZE: std::ops::Range<usize> = 16..24;
    let refuse = |fault: String, remedy: &str| Err(Diagnostic::error(fault).at(file.whole()).help(remedy));
    let size = file.bytes().get(SIZE).filter(|_| file.bytes().starts_with(b"\x89PNG"));
    let Some(size) = size else { return refuse("this is not a PNG image".into(), "export it as PNG") };
    let is_too_long = |side: &[u8; 4]| u32::from_be_bytes(*side) > LONGEST_UPLOAD_SIDE;
    if file.bytes().len() > LARGEST_UPLOAD_KIB << 10 || size.as_chunks().0.iter().any(is_too_long) {
        let fault =
            format!("an upload can have {LARGEST_UPLOAD_KIB} KiB, and {LONGEST_UPLOAD_SIDE} pixels a side");
        return refuse(fault, "copy the file into the project's folder, and choose it from the list");
    }
    Picture::from_png(file).map(drop)
}

pub fn size_of(png: &SourceFile) -> Result<(u32, u32), Diagnostic> {
    Picture::from_png(png).map(|picture| (picture.width(), picture.height()))
}
