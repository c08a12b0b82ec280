//! A tile layer's numbers, in the encoding that the file has them in.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, Engine};
use cartwright_base::Diagnostic;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};

use super::{CELL, Splice, range_of};
use crate::command::Cell;

pub struct TileLayer {
    /// In tiles.
    pub width: usize,
    pub data: Range<usize>,
    /// As Tiled names them. The encoding is empty for a layer of XML elements.
    pub encoding: String,
    pub compression: String,
    pub is_offset: bool,
}

impl TileLayer {
    pub fn copy_cell(
        &self,
        text: &str,
        tile_size: [usize; 2],
        from: Cell,
        to: &BTreeSet<Cell>,
    ) -> Result<Vec<Splice>, Diagnostic> {
        if self.is_offset || !tile_size.iter().all(|&side| CELL.is_multiple_of(side)) {
            return Err(Diagnostic::error("this map's tiles do not line up with cells of 16x16 pixels")
                .help("paint it in Tiled"));
        }
        let [across, down] = tile_size.map(|side| CELL / side);
        let tiles = |(x, y): Cell| {
            let (left, top) = (usize::from(x) * across, usize::from(y) * down);
            (0..across * down).map(move |tile| {
                let column = left + tile % across;
                (column < self.width).then_some((top + tile / across) * self.width + column)
            })
        };
        let copies = to.iter().flat_map(|&cell| tiles(from).zip(tiles(cell)));
        let copies = copies.filter_map(|(source, target)| source.zip(target));
        let data = text[self.data.clone()].trim();
        match (&*self.encoding, &*self.compression) {
            ("csv", _) => {
                let numbers: Vec<_> = data
                    .split(|letter: char| !letter.is_ascii_digit())
                    .filter(|part| !part.is_empty())
                    .collect();
                let copy = |(source, target): (usize, usize)| {
                    Some((range_of(text, numbers.get(target)?), numbers.get(source)?.to_string()))
                };
                Ok(copies.filter_map(copy).collect())
            }
            ("base64", "" | "zlib" | "gzip") => {
                let unreadable =
                    |problem| Diagnostic::error(format!("cannot rewrite a tile layer: {problem}"));
                let old = self.decode(data).map_err(unreadable)?;
                let mut new = old.clone();
                for (source, target) in
                    copies.filter(|(source, target)| 4 * source.max(target) + 4 <= old.len())
                {
                    new[4 * target..][..4].copy_from_slice(&old[4 * source..][..4]);
                }
                let changed = (new != old).then(|| self.encode(&new)).transpose().map_err(unreadable)?;
                Ok(changed.map(|encoded| (range_of(text, data), encoded)).into_iter().collect())
            }
            _ => Err(Diagnostic::error("tile layers in this format are read-only here")
                .help("in Tiled's map properties, set the tile layer format to CSV")),
        }
    }

    fn decode(&self, data: &str) -> io::Result<Vec<u8>> {
        // JSON may have a backslash before each slash.
        let letters: String = data.split(|letter: char| letter.is_whitespace() || letter == '\\').collect();
        let packed = BASE64_STANDARD.decode(letters).map_err(io::Error::other)?;
        match &*self.compression {
            "zlib" => read_all(ZlibDecoder::new(&packed[..])),
            "gzip" => read_all(GzDecoder::new(&packed[..])),
            _ => Ok(packed),
        }
    }

    fn encode(&self, bytes: &[u8]) -> io::Result<String> {
        Ok(BASE64_STANDARD.encode(match &*self.compression {
            "zlib" => read_all(ZlibEncoder::new(bytes, Compression::default()))?,
            "gzip" => read_all(GzEncoder::new(bytes, Compression::default()))?,
            _ => bytes.to_vec(),
        }))
    }
}

fn read_all(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).map(|_| bytes)
}
