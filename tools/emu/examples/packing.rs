//! Packs each file in a folder alone, and unpacks it on an emulated DMG: `cargo xtask bench pack FOLDER`.
//!
//! It takes `.2bpp` tiles, `.txt` lines and `.tilemap` maps, which are as wide as the `.png` of the same name.
//! With no folder it takes the pictures of this repository's game.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

use cartwright_base::{DiskFiles, Files, SourceFile};
use cartwright_emu::{Checks, Unpacker};
use cartwright_gfx::{Background, CellSize, ImageOptions};
use cartwright_pack::{Codec, Kind, Options, PackedFile, plan};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Raw bytes, then packed bytes and M-cycles with the smallest codec, then the same with the fast one.
type Figures = [u64; 5];

fn measure(file: &SourceFile, kind: Kind, codec: Option<Codec>) -> Outcome<[u64; 2]> {
    let packed = PackedFile::pack(file, kind, codec)?;
    let unpacked = Unpacker::new(&packed.plan(), Checks::Off)?.unpack(0)?;
    if packed.contents(&unpacked.bytes) != file.bytes() {
        return Err(format!("{} came back changed", file.path().display()).into());
    }
    Ok([packed.to_bytes().len() as u64, unpacked.cycles])
}

fn print_row(name: &str, unit: &str, [raw, size, cycles, fast_size, fast_cycles]: Figures) {
    let units = if unit == "tile" { raw / 16 } else { raw }.max(1);
    let fast =
        if fast_size > 0 { format!("{fast_size:>8} {:>7}", fast_cycles / raw.max(1)) } else { String::new() };
    println!("{name:<32} {raw:>7} {size:>7} {:>7} {unit:<5} {fast}", cycles / units);
}

fn packable_files(folder: &Path) -> Outcome<Vec<(SourceFile, Kind)>> {
    let mut found = Vec::new();
    for path in DiskFiles::default().list(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let file = DiskFiles::default().require(&path, None)?;
        let kind = match file.extension().as_str() {
            "2bpp" => Kind::Tiles,
            "txt" => Kind::Lines,
            "tilemap" => {
                let picture = path.with_extension("png");
                let no_width = |error| format!("{} gives a map its width: {error}", picture.display());
                let read = |file| cartwright_gfx::Picture::from_png(&file);
                let picture =
                    DiskFiles::default().require(&picture, None).and_then(read).map_err(no_width)?;
                Kind::Map { width: picture.width() as usize / 8 }
            }
            _ => continue,
        };
        found.push((file, kind));
    }
    Ok(found)
}

/// The tiles of every picture under a folder that the console could show as a background.
fn pictures(folder: &Path) -> Outcome<Vec<(SourceFile, Kind)>> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    paths.sort();
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(pictures(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "png") {
            let file = DiskFiles::default().require(&path, None)?;
            if let Ok(background) = Background::from_png(&file, CellSize::Tile, &ImageOptions::default()) {
                found.push((SourceFile::new(path, background.tiles.to_bytes()), Kind::Tiles));
            }
        }
    }
    Ok(found)
}

fn main() -> Outcome<()> {
    let files = match std::env::args_os().nth(1).map(PathBuf::from) {
        Some(folder) => packable_files(&folder)?,
        None => pictures(Path::new("assets"))?,
    };
    println!("{:<32} {:>7} {:>7} {:>13} {:>8} {:>7}", "", "raw", "packed", "M-cycles per", "fast", "M/byte");
    let mut totals = BTreeMap::<_, Figures>::new();
    for (file, kind) in files {
        let (unit, fast) = match kind {
            Kind::Lines => ("glyph", [0; 2]),
            _ => {
                (if kind == Kind::Tiles { "tile" } else { "cell" }, measure(&file, kind, Some(Codec::Fast))?)
            }
        };
        let [size, cycles] = measure(&file, kind, None)?;
        let figures = [file.bytes().len() as u64, size, cycles, fast[0], fast[1]];
        print_row(&file.path().file_name().unwrap_or_default().to_string_lossy(), unit, figures);
        totals.entry(unit).or_default().iter_mut().zip(figures).for_each(|(total, figure)| *total += figure);
    }
    println!();
    totals.into_iter().rev().for_each(|(unit, figures)| print_row(&format!("all {unit}s"), unit, figures));
    let pinned = Some([Codec::Fast, Codec::PrimedTiles, Codec::Map, Codec::Text].into());
    let everything = plan(&[], &[], &Options { pinned, ..Options::default() })?;
    println!("all decoders: {} bytes", Unpacker::new(&everything, Checks::Off)?.decoder_size());
    Ok(())
}
