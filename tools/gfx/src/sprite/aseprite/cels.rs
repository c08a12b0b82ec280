//! Unpacking cels and drawing them over each other.

use std::collections::BTreeMap;
use std::io::Read;

use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::palette::create_palette;
use aseprite_loader::binary::raw_file::RawFile;
use aseprite_loader::binary::scalars::Color;
use cartwright_base::{Diagnostic, PixelRect, SourceFile};
use flate2::read::ZlibDecoder;

use super::layers::{Layer, multiply};
use super::{chunks, damaged};
use crate::picture::points;
use crate::png_file::check_size;
use crate::sprite::check_frames;
use crate::{Flip, Picture, Rgba};

pub(super) struct Cels<'a> {
    file: &'a SourceFile,
    document: &'a RawFile<'a>,
    palette: [Color; 256],
    /// By frame and layer.
    cels: BTreeMap<(usize, u16), &'a CelChunk<'a>>,
    /// Each tileset's tiles in one column, and their height.
    tilesets: BTreeMap<u32, (Picture, u32)>,
    pixels_unpacked: u64,
}

impl<'a> Cels<'a> {
    pub fn new(file: &'a SourceFile, document: &'a RawFile<'a>) -> Result<Self, Diagnostic> {
        let palette = match document.header.color_depth {
            ColorDepth::Indexed => {
                create_palette(&document.header, &document.frames).map_err(|_| damaged(file))?
            }
            _ => Default::default(),
        };
        let frames = document.frames.iter().enumerate();
        let cels =
            frames.flat_map(|(n, frame)| frame.cels().map(move |cel| ((n, cel.layer_index), cel))).collect();
        let mut this = Self {
            file,
            document,
            palette: palette.colors,
            cels,
            tilesets: BTreeMap::new(),
            pixels_unpacked: 0,
        };
        for chunk in chunks(document) {
            if let Chunk::Tileset(set) = chunk
                && let Some(tiles) = &set.tiles
            {
                let height = u32::from(set.height).saturating_mul(set.number_of_tiles);
                let column = this.unpack((set.width.into(), height), tiles.data, true, false)?;
                this.tilesets.insert(set.id, (column, set.height.into()));
            }
        }
        Ok(this)
    }

    pub fn flatten(&mut self, frame: usize, layers: &[Option<Layer>]) -> Result<Picture, Diagnostic> {
        let mut canvas = Picture::new(self.document.header.width.into(), self.document.header.height.into());
        let mut cels: Vec<_> = self.cels.range((frame, 0)..=(frame, u16::MAX)).map(|(_, cel)| *cel).collect();
        cels.sort_by_key(|cel| (i32::from(cel.layer_index) + i32::from(cel.z_index), cel.z_index));
        for mut cel in cels {
            let Some(layer) = layers.get(usize::from(cel.layer_index)).ok_or_else(|| damaged(self.file))?
            else {
                continue;
            };
            if let CelContent::LinkedCel { frame_position } = cel.content {
                cel = self
                    .cels
                    .get(&(frame_position.into(), cel.layer_index))
                    .ok_or_else(|| damaged(self.file))?;
            }
            let picture = self.picture(cel, layer)?;
            let opacity = multiply(cel.opacity.into(), layer.opacity.into()) as u8;
            for (x, y) in points(PixelRect { x: 0, y: 0, width: picture.width(), height: picture.height() }) {
                // Left of the canvas wraps to far beyond its right, where `set` does nothing.
                let (left, top) = (x.wrapping_add_signed(cel.x.into()), y.wrapping_add_signed(cel.y.into()));
                canvas.set(left, top, layer.paint(picture.get(x, y), canvas.get(left, top), opacity));
            }
        }
        Ok(canvas)
    }

    fn picture(&mut self, cel: &CelChunk, layer: &Layer) -> Result<Picture, Diagnostic> {
        match cel.content {
            CelContent::Image(ref image) => self.unpack(
                (image.width.into(), image.height.into()),
                image.data,
                image.compressed,
                layer.is_background,
            ),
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
            } => self.tilemap((width.into(), height.into()), [id, x_flip, y_flip, diagonal], data, layer),
            _ => Err(damaged(self.file)),
        }
    }

    fn tilemap(
        &mut self,
        size: (u32, u32),
        masks: [u32; 4],
        data: &[u8],
        layer: &Layer,
    ) -> Result<Picture, Diagnostic> {
        let key = layer
            .tileset
            .filter(|id| self.tilesets.get(id).is_some_and(|(column, _)| !column.pixels().is_empty()));
        let key = key.ok_or_else(|| {
            let remedy = "convert the tilemap layer to a normal layer in Aseprite";
            Diagnostic::error("a tilemap layer's tiles are not in this file")
                .at(self.file.whole())
                .help(remedy)
        })?;
        let (width, height) = (self.tilesets[&key].0.width(), self.tilesets[&key].1);
        self.spend(size.0 * width, size.1 * height)?;
        let entries = self.inflate(data, 4 * size.0 as usize * size.1 as usize)?;
        let mut picture = Picture::new(size.0 * width, size.1 * height);
        for (n, &entry) in (0..).zip(entries.as_chunks().0) {
            let [id, x, y, diagonal] = masks.map(|mask| u32::from_le_bytes(entry) & mask);
            let tile =
                self.tilesets[&key].0.crop(PixelRect { x: 0, y: id.saturating_mul(height), width, height });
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

    fn unpack(
        &mut self,
        (width, height): (u32, u32),
        data: &[u8],
        packed: bool,
        opaque: bool,
    ) -> Result<Picture, Diagnostic> {
        self.spend(width, height)?;
        let depth = match self.document.header.color_depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            ColorDepth::Indexed => 1,
            ColorDepth::Unknown(_) => return Err(damaged(self.file)),
        };
        let length = depth * width as usize * height as usize;
        let bytes = if packed {
            self.inflate(data, length)?
        } else {
            data.get(..length).ok_or_else(|| damaged(self.file))?.to_vec()
        };
        let pixels = bytes.chunks_exact(depth).map(|pixel| match *pixel {
            [r, g, b, a] => Rgba::new(r, g, b, a),
            [level, a] => Rgba::new(level, level, level, a),
            _ => {
                // On the background layer, the transparent index is a colour like any other.
                let Color { red, green, blue, alpha } = self.palette[usize::from(pixel[0])];
                Rgba::new(red, green, blue, if opaque { 255 } else { alpha })
            }
        });
        Ok(Picture::from_pixels(width, height, pixels.collect()))
    }
}
