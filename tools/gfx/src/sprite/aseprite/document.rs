//! A file's frames, each with the chunks that are needed and the palette that holds in it.

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunk_type::{ChunkType, parse_chunk_type};
use aseprite_loader::binary::chunks::old_palette::{OldPaletteChunk, parse_old_palette_chunk};
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};
use aseprite_loader::binary::scalars::{Color, dword, word};

use crate::Rgba;

const FRAME_MAGIC: [u8; 2] = [0xFA, 0xF1];

/// A file may have more entries, but a pixel can only name these.
pub(super) type Palette = [Rgba; 256];

pub(super) struct Document<'a> {
    pub header: Header,
    pub frames: Vec<DocumentFrame<'a>>,
}

pub(super) struct DocumentFrame<'a> {
    pub milliseconds: u16,
    pub chunks: Vec<Chunk<'a>>,
    pub palette: Palette,
}

impl<'a> Document<'a> {
    /// `None` for a damaged file. The library's reader of whole files is of no use, since it refuses a palette
    /// chunk that is long, or that changes only some entries.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (mut rest, header) = parse_header(bytes).ok()?;
        if let ColorDepth::Unknown(_) = header.color_depth {
            return None;
        }
        let (mut frames, mut palette) = (Vec::new(), None);
        let mut has_new_palette = false;
        for _ in 0..header.frames {
            let frame = take_block(&mut rest)?[4..].strip_prefix(&FRAME_MAGIC)?;
            let (frame, old_count) = word(frame).ok()?;
            let (frame, milliseconds) = word(frame).ok()?;
            let (mut frame, count) = dword(frame.get(2..)?).ok()?;
            let mut chunks = Vec::new();
            for _ in 0..if count == 0 { old_count.into() } else { count } {
                use ChunkType::*;
                let chunk = take_block(&mut frame)?;
                let (body, kind) = parse_chunk_type(&chunk[4..]).ok()?;
                match kind {
                    Ok(Layer | Cel | Tags | Slice | Tileset) => chunks.push(parse_chunk(chunk).ok()?.1),
                    Ok(Palette) => {
                        apply_palette(body, palette.get_or_insert([Rgba::CLEAR; 256]))?;
                        has_new_palette = true;
                    }
                    // Beside the new chunk, the old ones are only there for old programs.
                    Ok(old @ (Palette0004 | Palette0011)) if !has_new_palette => apply_old_palette(
                        &parse_old_palette_chunk(body).ok()?.1,
                        if matches!(old, Palette0011) { from_six_bits } else { |level| level },
                        palette.get_or_insert([Rgba::CLEAR; 256]),
                    ),
                    _ => {}
                }
            }
            #[allow(deprecated, reason = "a frame with no duration has the one that old files give to all")]
            let milliseconds = if milliseconds == 0 { header.speed } else { milliseconds };
            let unneeded = (header.color_depth != ColorDepth::Indexed).then_some([Rgba::CLEAR; 256]);
            frames.push(DocumentFrame { milliseconds, chunks, palette: palette.or(unneeded)? });
        }
        (!frames.is_empty()).then_some(Self { header, frames })
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk<'a>> {
        self.frames.iter().flat_map(|frame| &frame.chunks)
    }
}

/// A frame or a chunk, which begins with its own length.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = dword(bytes).ok()?.1 as usize;
    bytes.split_off(..length).filter(|_| length >= 4)
}

fn apply_palette(chunk: &[u8], palette: &mut Palette) -> Option<()> {
    let (rest, first) = dword(chunk.get(4..)?).ok()?;
    let (rest, last) = dword(rest).ok()?;
    let mut entries = rest.get(8..)?;
    for colour in palette.iter_mut().take((last as usize).saturating_add(1)).skip(first as usize) {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        let Color { red, green, blue, alpha } = entry.color;
        (entries, *colour) = (rest, Rgba { r: red, g: green, b: blue, a: alpha });
    }
    Some(())
}

fn apply_old_palette(chunk: &OldPaletteChunk, level: fn(u8) -> u8, palette: &mut Palette) {
    let mut next = 0;
    for packet in &chunk.packets {
        next += usize::from(packet.entries_to_skip);
        for (colour, new) in palette.iter_mut().skip(next).zip(&packet.colors) {
            *colour = Rgba::rgb(level(new.red), level(new.green), level(new.blue));
        }
        next += packet.colors.len();
    }
}

fn from_six_bits(level: u8) -> u8 {
    level << 2 | level >> 4
}
