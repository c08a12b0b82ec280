//! Whether an artist chose a sprite's origin. An imported frame cannot tell: the default is a possible choice.

use std::path::Path;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::raw_file::parse_raw_file;
use cartwright_base::Files;

pub fn has_pivot(path: &Path, files: &dyn Files) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_aseprite = ["ase", "aseprite"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let Some(Ok(file)) = is_aseprite.then(|| files.read(path)) else { return false };
    let Ok(document) = parse_raw_file(file.bytes()) else { return false };
    document.frames.iter().flat_map(|frame| &frame.chunks).any(|chunk| {
        let Chunk::Slice(slice) = chunk else { return false };
        ["origin", "pivot"].iter().any(|name| slice.name.eq_ignore_ascii_case(name))
            || slice.slice_keys.iter().any(|key| key.pivot.is_some())
    })
}
