//! The tile numbers of a layer, in every encoding.

use std::io::Read;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_base::Diagnostic;

use super::node::{Node, span_of};
use crate::stamp::Orientation;

pub(super) const MOST_TILES: u64 = 16 << 20;

/// A tile's number across all of a map's tilesets, with its flips in the top bits. 0 is no tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    pub fn turn(self) -> Orientation {
        let bit = |bit: u32| self.0 >> bit & 1 == 1;
        Orientation { x: bit(31), y: bit(30), diagonal: bit(29) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedTile {
    pub column: i32,
    pub row: i32,
    pub gid: Gid,
}

/// The tiles of a layer, without its empty cells. `unpacked` counts cells over all the layers of a map.
pub(super) fn tiles(layer: &Node, unpacked: &mut u64) -> Result<Vec<PlacedTile>, Diagnostic> {
    let data = layer.child("data").ok_or_else(|| layer.damaged("this tile layer has no data"))?;
    let mut blocks: Vec<_> = data.all("chunk").map(|chunk| (chunk, chunk)).collect();
    if blocks.is_empty() && !data.text.trim().is_empty() {
        blocks.push((layer, data));
    }
    let mut tiles = Vec::new();
    for (frame, block) in blocks {
        let (width, height) = size(frame)?;
        let (left, top) = (frame.coordinate("x")? as i32, frame.coordinate("y")? as i32);
        *unpacked += u64::from(width) * u64::from(height);
        if *unpacked > MOST_TILES {
            return Err(frame
                .error(format!("the layers of this map are past the limit of {MOST_TILES} tiles"))
                .help("split it into smaller maps, or use fewer layers"));
        }
        let gids = gids(data, block, (width, height))?;
        let placed = (0..).zip(gids).map(|(n, gid): (u32, _)| PlacedTile {
            column: left + (n % width) as i32,
            row: top + (n / width) as i32,
            gid: Gid(gid),
        });
        tiles.extend(placed.filter(|tile| tile.gid.number() != 0));
    }
    Ok(tiles)
}

/// Of a layer or a chunk, in tiles.
pub(super) fn size(frame: &Node) -> Result<(u32, u32), Diagnostic> {
    Ok((frame.required("width", 1..=1 << 24)?, frame.required("height", 1..=1 << 24)?))
}

/// Every number of a block, which is `data` itself or one of its chunks.
fn gids(data: &Node, block: &Node, (width, height): (u32, u32)) -> Result<Vec<u32>, Diagnostic> {
    let count = u64::from(width) * u64::from(height);
    let gids = match data.get("encoding") {
        None | Some("csv") => numbers(block)?,
        Some("base64") => binary(block, data.get("compression"), count.min(MOST_TILES))?,
        Some(other) => return Err(unknown_format(data, other)),
    };
    if gids.len() as u64 != count {
        let found = if gids.len() as u64 > count { "more".to_owned() } else { gids.len().to_string() };
        return Err(block.damaged(format!("{width}x{height} is {count} tiles, but the data has {found}")));
    }
    Ok(gids)
}

/// The splices that change a layer's numbers, in the encoding that its file, `source`, has them in.
pub(super) fn rewrite(
    source: &str,
    data: &Node,
    size: (u32, u32),
    change: impl FnOnce(&[u32]) -> Vec<u32>,
) -> Result<Vec<(Range<usize>, String)>, Diagnostic> {
    let read_only = || {
        data.error("tile layers in this format are read-only here")
            .help("in Tiled's map properties, set the tile layer format to CSV")
    };
    let written = source[data.spans.text.clone().ok_or_else(read_only)?].trim();
    let old = gids(data, data, size)?;
    let new = change(&old);
    if data.get("encoding") != Some("base64") {
        // They differ if the file spells its numbers with entities.
        if !words(written).eq(words(&data.text)) {
            return Err(read_only());
        }
        let changed = words(written).zip(old.iter().zip(&new)).filter(|(_, (old, new))| old != new);
        return Ok(changed.map(|(word, (_, gid))| (span_of(source, word), gid.to_string())).collect());
    }
    let bytes: Vec<_> = new.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut packer: Box<dyn Read> = match data.get("compression") {
        None => Box::new(&bytes[..]),
        Some("zlib") => Box::new(flate2::read::ZlibEncoder::new(&bytes[..], Default::default())),
        Some("gzip") => Box::new(flate2::read::GzEncoder::new(&bytes[..], Default::default())),
        Some(_) => return Err(read_only()),
    };
    let mut packed = Vec::new();
    packer.read_to_end(&mut packed).map_err(|error| data.error(format!("cannot pack this data: {error}")))?;
    Ok(Vec::from_iter((new != old).then(|| (span_of(source, written), BASE64_STANDARD.encode(packed)))))
}

fn unknown_format(data: &Node, name: &str) -> Diagnostic {
    data.error(format!("`{name:.40}` is not a format of tile layers"))
        .help("choose CSV or Base64 as the tile layer format, in the map's properties")
}

fn words(csv: &str) -> impl Iterator<Item = &str> {
    csv.split([',', '\n', '\r']).map(str::trim).filter(|word| !word.is_empty())
}

fn numbers(block: &Node) -> Result<Vec<u32>, Diagnostic> {
    let parsed = words(&block.text).map(|word| {
        word.trim_end_matches(".0")
            .parse()
            .map_err(|_| block.damaged(format!("`{word:.40}` is not the number of a tile")))
    });
    parsed.collect()
}

pub(super) fn base64(block: &Node) -> Result<Vec<u8>, Diagnostic> {
    let text: String = block.text.split_ascii_whitespace().collect();
    let decoded = BASE64_STANDARD.decode(text);
    decoded.map_err(|error| block.damaged(format!("this data is not Base64: {error}")))
}

/// Unpacks at most one tile more than `count`.
fn binary(block: &Node, compression: Option<&str>, count: u64) -> Result<Vec<u32>, Diagnostic> {
    let packed = base64(block)?;
    let packed = packed.as_slice();
    let damaged = |error: &dyn std::fmt::Display| block.damaged(format!("cannot unpack this data: {error}"));
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(packed)),
        Some("zstd") => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(&error))?)
        }
        Some(other) => return Err(unknown_format(block, other)),
    };
    let mut bytes = Vec::new();
    reader.take((count + 1) * 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}
