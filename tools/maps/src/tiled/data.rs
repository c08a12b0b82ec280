//! The tile numbers of a layer, in every encoding.

use std::io::Read;

use base64::Engine;
use cartwright_base::Diagnostic;

use super::node::Node;
use crate::stamp::Turn;

const MOST_TILES: u64 = 16 << 20;

/// A tile's number across all of a map's tilesets, with its flips in the top bits. 0 is no tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    pub fn turn(self) -> Turn {
        let bit = |bit: u32| self.0 >> bit & 1 == 1;
        Turn { x: bit(31), y: bit(30), diagonal: bit(29) }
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
        let (width, height) = (frame.required("width", 1..=1 << 24)?, frame.required("height", 1..=1 << 24)?);
        let (left, top) = (frame.coordinate("x")? as i32, frame.coordinate("y")? as i32);
        let count = u64::from(width) * u64::from(height);
        *unpacked += count;
        if *unpacked > MOST_TILES {
            return Err(frame
                .error(format!("the layers of this map are past the limit of {MOST_TILES} tiles"))
                .help("split it into smaller maps, or use fewer layers"));
        }
        let gids = match data.get("encoding") {
            None | Some("csv") => numbers(block)?,
            Some("base64") => binary(block, data.get("compression"), count)?,
            Some(other) => return Err(unknown_format(data, other)),
        };
        if gids.len() as u64 != count {
            let found = if gids.len() as u64 > count { "more".to_owned() } else { gids.len().to_string() };
            return Err(block.damaged(format!("{width}x{height} is {count} tiles, but the data has {found}")));
        }
        let placed = (0..).zip(gids).map(|(n, gid): (u32, _)| PlacedTile {
            column: left + (n % width) as i32,
            row: top + (n / width) as i32,
            gid: Gid(gid),
        });
        tiles.extend(placed.filter(|tile| tile.gid.number() != 0));
    }
    Ok(tiles)
}

fn unknown_format(data: &Node, name: &str) -> Diagnostic {
    data.error(format!("`{name:.40}` is not a format of tile layers"))
        .help("choose CSV or Base64 as the tile layer format, in the map's properties")
}

fn numbers(block: &Node) -> Result<Vec<u32>, Diagnostic> {
    let words = block.text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
    let parsed = words.map(|word| {
        word.trim_end_matches(".0")
            .parse()
            .map_err(|_| block.damaged(format!("`{word:.40}` is not the number of a tile")))
    });
    parsed.collect()
}

pub(super) fn base64(block: &Node) -> Result<Vec<u8>, Diagnostic> {
    let text: String = block.text.split_ascii_whitespace().collect();
    let decoded = base64::engine::general_purpose::STANDARD.decode(text);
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
