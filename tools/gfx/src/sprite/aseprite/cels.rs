//! Unpacking cels and drawing them over each other.

use std::collections::BTreeMap;
use std::io::Read;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::color_depth::ColorDepth;
use cartwright_base::{Diagnostic, PixelRect, SourceFile};
use flate2::read::ZlibDecoder;

use super::blend::{Blend, multiply};
use super::damaged;
use super::document::Document;
use super::layers::Layer;
use crate::picture::points;
use crate::png_file::check_size;
use crate::sprite::check_frames;
use crate::{Flip, Picture, Rgba};

/// A group is as large as the canvas but mostly clear, so only one of so many of its pixels counts to the limit.
const GROUP_PIXELS_COUNTED_AS_ONE: u32 = 8;

pub(super) struct Cels<'a> {
    file: &'a SourceFile,
    document: &'a Document<'a>,
    layers: &'a [Layer],
    /// By frame and layer.
    cels: BTreeMap<(usize, u16), &'a CelChunk<'a>>,
    tilesets: BTreeMap<u32, Tileset>,
    pixels_unpacked: u64,
}

/// The tiles are kept as the file has them, since each frame may show them in another palette.
struct Tileset {
    tile_size: (u32, u32),
    bytes: Vec<u8>,
}

impl<'a> Cels<'a> {
    pub fn new(
        file: &'a SourceFile,
        document: &'a Document<'a>,
        layers: &'a [Layer],
    ) -> Result<Self, Diagnostic> {
        let (cels, tilesets) = Default::default();
        let mut this = Self { file, document, layers, cels, tilesets, pixels_unpacked: 0 };
        for (number, frame) in document.frames.iter().enumerate() {
            for chunk in &frame.chunks {
                if let Chunk::Cel(cel) = chunk {
                    if layers.get(usize::from(cel.layer_index)).ok_or_else(|| damaged(file))?.is_drawn {
                        this.cels.insert((number, cel.layer_index), cel);
                    }
                } else if let Chunk::Tileset(set) = chunk
                    && let Some(tiles) = &set.tiles
                {
                    let (width, height) = (u32::from(set.width), u32::from(set.height));
                    let bytes =
                        this.unpack((width, height.saturating_mul(set.number_of_tiles)), tiles.data, true)?;
                    this.tilesets.insert(set.id, Tileset { tile_size: (width, height), bytes });
                }
            }
        }
        Ok(this)
    }

    pub fn flatten(&mut self, frame: usize) -> Result<Picture, Diagnostic> {
        let cels: Vec<_> = self.cels.range((frame, 0)..=(frame, u16::MAX)).map(|(_, cel)| *cel).collect();
        self.compose(frame, &cels, 0)
    }

    /// Flattens cels, in the order of their layers, that share `depth` composed groups.
    fn compose(&mut self, frame: usize, cels: &[&CelChunk], depth: usize) -> Result<Picture, Diagnostic> {
        let layers = self.layers;
        let layer = |cel: &CelChunk| &layers[usize::from(cel.layer_index)];
        let group = |cel: &CelChunk| layer(cel).composed_in.get(depth).copied();
        let mut parts: Vec<_> = cels.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).collect();
        parts.sort_by_key(|part| match group(part[0]) {
            Some(group) => (layers[group].order, 0),
            None => (layer(part[0]).order + i32::from(part[0].z_index), part[0].z_index),
        });
        let mut canvas = Picture::new(self.document.header.width.into(), self.document.header.height.into());
        for part in parts {
            let cel = part[0];
            if let Some(group) = group(cel).map(|group| &layers[group]) {
                self.spend(canvas.width(), canvas.height().div_ceil(GROUP_PIXELS_COUNTED_AS_ONE))?;
                paint(
                    &mut canvas,
                    &self.compose(frame, part, depth + 1)?,
                    (0, 0),
                    group.blend,
                    group.opacity,
                );
            } else {
                let layer = layer(cel);
                let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
                paint(&mut canvas, &self.picture(frame, cel, layer)?, (cel.x, cel.y), layer.blend, opacity);
            }
        }
        Ok(canvas)
    }

    /// A linked cel takes only its pixels from the other.
    fn picture(&mut self, frame: usize, cel: &CelChunk, layer: &Layer) -> Result<Picture, Diagnostic> {
        let original = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                *self.cels.get(&(frame_position.into(), cel.layer_index)).ok_or_else(|| damaged(self.file))?
            }
            _ => cel,
        };
        match original.content {
            CelContent::Image(ref image) => {
                let size = (image.width.into(), image.height.into());
                let bytes = self.unpack(size, image.data, image.compressed)?;
                Ok(self.coloured(frame, size, &bytes, layer.is_background))
            }
            // The parser has the names of the two flip masks the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id: id,
                bitmask_y_flip: x_flip,
                bitmask_x_flip: y_flip,
                bitmask_diagonal_flip: diagonal,
                data,
            } => self.tilemap(
                frame,
                (width.into(), height.into()),
                [id, x_flip, y_flip, diagonal],
                data,
                layer,
            ),
            _ => Err(damaged(self.file)),
        }
    }

    fn tilemap(
        &mut self,
        frame: usize,
        size: (u32, u32),
        masks: [u32; 4],
        data: &[u8],
        layer: &Layer,
    ) -> Result<Picture, Diagnostic> {
        let key = layer.tileset.filter(|id| self.tilesets.get(id).is_some_and(|set| !set.bytes.is_empty()));
        let key = key.ok_or_else(|| {
            let remedy = "convert the tilemap layer to a normal layer in Aseprite";
            Diagnostic::error("a tilemap layer's tiles are not in this file")
                .at(self.file.whole())
                .help(remedy)
        })?;
        let (width, height) = self.tilesets[&key].tile_size;
        let length = self.bytes_in_pixel() * width as usize * height as usize;
        self.spend(size.0 * width, size.1 * height)?;
        let entries = self.inflate(data, 4 * size.0 as usize * size.1 as usize)?;
        let mut picture = Picture::new(size.0 * width, size.1 * height);
        for (n, &entry) in (0..).zip(entries.as_chunks().0) {
            let [id, x, y, diagonal] = masks.map(|mask| u32::from_le_bytes(entry) & mask);
            let Some(bytes) = self.tilesets[&key].bytes.chunks_exact(length).nth(id as usize) else {
                continue;
            };
            let tile = self.coloured(frame, (width, height), bytes, false);
            let tile =
                if diagonal == 0 { tile } else { tile.transposed() }.flipped(Flip { x: x != 0, y: y != 0 });
            picture.draw(&tile, (n % size.0 * width) as i32, (n / size.0 * height) as i32, 255);
        }
        Ok(picture)
    }

    /// Counts pixels against the limits before they are unpacked.
    fn spend(&mut self, width: u32, height: u32) -> Result<(), Diagnostic> {
        check_size(width.into(), height.into(), || self.file.whole())?;
        self.pixels_unpacked += u64::from(width) * u64::from(height);
        check_frames(0, self.pixels_unpacked, || self.file.whole())
    }

    fn inflate(&self, packed: &[u8], length: usize) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = vec![0; length];
        ZlibDecoder::new(packed).read_exact(&mut bytes).map_err(|_| damaged(self.file))?;
        Ok(bytes)
    }

    fn bytes_in_pixel(&self) -> usize {
        match self.document.header.color_depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            _ => 1,
        }
    }

    fn unpack(
        &mut self,
        (width, height): (u32, u32),
        data: &[u8],
        packed: bool,
    ) -> Result<Vec<u8>, Diagnostic> {
        self.spend(width, height)?;
        let length = self.bytes_in_pixel() * width as usize * height as usize;
        if packed {
            self.inflate(data, length)
        } else {
            Ok(data.get(..length).ok_or_else(|| damaged(self.file))?.to_vec())
        }
    }

    fn coloured(
        &self,
        frame: usize,
        (width, height): (u32, u32),
        bytes: &[u8],
        is_background: bool,
    ) -> Picture {
        let palette = &self.document.frames[frame].palette;
        let pixels = bytes.chunks_exact(self.bytes_in_pixel()).map(|pixel| match *pixel {
            [r, g, b, a] => Rgba::new(r, g, b, a),
            [level, a] => Rgba::new(level, level, level, a),
            // On the background layer, the transparent index is a colour like any other.
            [index] if index == self.document.header.transparent_index && !is_background => Rgba::CLEAR,
            _ => {
                let Rgba { r, g, b, a } = palette[usize::from(pixel[0])];
                Rgba::new(r, g, b, if is_background { 255 } else { a })
            }
        });
        Picture::from_pixels(width, height, pixels.collect())
    }
}

fn paint(canvas: &mut Picture, picture: &Picture, at: (i16, i16), blend: Blend, opacity: u8) {
    for (x, y) in points(PixelRect { x: 0, y: 0, width: picture.width(), height: picture.height() }) {
        // Left of the canvas wraps to far beyond its right, where `set` does nothing.
        let (left, top) = (x.wrapping_add_signed(at.0.into()), y.wrapping_add_signed(at.1.into()));
        canvas.set(left, top, blend.paint(picture.get(x, y), canvas.get(left, top), opacity));
    }
}
