//! `[images]` and `[data]`: assets for the project's own assembly.

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, Place};
use cartwright_gfx::{Background, CellSize, Picture};
use cartwright_pack::{Kind, LoadGroup};
use cartwright_records::symbol;
use serde::{Deserialize, Serialize};

use crate::TileOrigin;
use crate::context::{Context, all, path_of};
use crate::manifest::{Image, Manifest, Text};
use crate::output::{AssetId, Output};

/// A tile map holds bytes.
const MOST_TILES: usize = 256;
const LONGEST_SIDE: u32 = 256;
const LARGEST_FILE: usize = 65_536;

#[derive(Serialize, Deserialize)]
struct Converted {
    width: usize,
    tiles: Vec<u8>,
    map: Vec<u8>,
    attributes: Vec<u8>,
    palettes: Vec<u8>,
    /// For each tile, the pixels of the image that first show it.
    origins: Vec<[u32; 4]>,
}

pub fn write(manifest: &Manifest, output: &mut Output, context: &Context) -> Result<(), Diagnostics> {
    let mut found = Diagnostics::new();
    context.name_list("image", &manifest.images, &mut found);
    context.name_list("file", &manifest.data, &mut found);
    context.name_list("table", &manifest.tables, &mut found);
    found.absorb(all(manifest.images.iter().map(|(name, section)| image(name, section, output, context))));
    found.absorb(all(manifest.data.iter().map(|(name, path)| data(name, path, output, context))));
    found.into_result().map(drop)
}

fn data(name: &Text, path: &Text, output: &mut Output, context: &Context) -> Result<(), Diagnostic> {
    let (file, place) = (context.read(path)?, context.place(name));
    let size = file.bytes().len();
    if size > LARGEST_FILE {
        let problem = Diagnostic::error(format!(
            "this file has {size} bytes, but an asset holds at most {LARGEST_FILE}"
        ));
        return Err(problem.at(context.place(path)).help("split it"));
    }
    let id =
        output.named_asset(name.get_ref(), &place, Kind::Bytes, file.bytes().into(), &[file.path().into()]);
    output.define_at(&format!("{}_SIZE", stem(name)), size, Some(&place));
    output.content.load_groups.push(LoadGroup {
        name: name.get_ref().clone(),
        assets: vec![id.0],
        cycle_limit: context.load_cycles,
    });
    Ok(())
}

/// A symbol cannot start with a digit.
fn stem(name: &Text) -> String {
    let stem = symbol(name.get_ref());
    if stem.starts_with(|letter: char| letter.is_ascii_digit()) { format!("T{stem}") } else { stem }
}

fn image(name: &Text, section: &Image, output: &mut Output, context: &Context) -> Result<(), Diagnostics> {
    let imported =
        context.import(section, |files| Ok((convert(section, files, context)?, Diagnostics::new())))?;
    let (Converted { width, tiles, map, attributes, palettes, origins }, place) =
        (imported.value, context.place(name));
    for (suffix, value) in [("WIDTH", width), ("HEIGHT", map.len() / width), ("TILE_COUNT", tiles.len() / 16)]
    {
        output.define_at(&format!("{}_{suffix}", stem(name)), value, Some(&place));
    }
    let origin = |(tile, [x, y, width, height]): (usize, [u32; 4])| TileOrigin {
        place: Place::Pixels(path_of(section.image.get_ref()).into(), PixelRect { x, y, width, height }),
        uses: map.iter().filter(|&&shown| usize::from(shown) == tile).count(),
    };
    let origins = origins.into_iter().enumerate().map(origin).collect();
    let mut parts = vec![("tiles", Kind::Tiles, tiles), ("map", Kind::Map { width }, map)];
    if context.colour {
        output.define_at(&format!("{}_PALETTE_COUNT", stem(name)), palettes.len() / 8, Some(&place));
        parts.extend([("attributes", Kind::Map { width }, attributes), ("palettes", Kind::Stream, palettes)]);
    }
    let name = name.get_ref();
    let add = |(part, kind, bytes)| {
        output.named_asset(&format!("{name}/{part}"), &place, kind, bytes, &imported.paths).0
    };
    let assets: Vec<_> = parts.into_iter().map(add).collect();
    output.get(AssetId(assets[0])).tiles = origins;
    output.content.load_groups.push(LoadGroup {
        name: name.clone(),
        assets,
        cycle_limit: context.load_cycles,
    });
    Ok(())
}

fn convert(section: &Image, files: &dyn Files, context: &Context) -> Result<Converted, Diagnostics> {
    let png = files.require(&path_of(section.image.get_ref()), Some(&context.place(&section.image)))?;
    let image = Background::from_png(&png, CellSize::Tile, &section.image_options())?;
    let (count, width, height) = (image.tiles.len(), image.width, image.height);
    let too_much =
        |message: String, remedy| Err(Diagnostic::error(message).at(png.whole()).help(remedy).into());
    if count > MOST_TILES {
        return too_much(
            format!("this image has {count} different tiles, but a tile map can number {MOST_TILES}"),
            "repeat more of its 8x8 squares, or split it",
        );
    } else if width.max(height) > LONGEST_SIDE {
        return too_much(
            format!("this image is {width}x{height} tiles, but the limit is {LONGEST_SIDE} a side"),
            "split it",
        );
    }
    // A square of the file is not 8 pixels if the image is scaled.
    let side = Picture::from_png(&png)?.width() / width.max(1);
    let origin = |tile: usize| {
        let square = image.map.iter().position(|&shown| shown == tile).unwrap_or_default() as u32;
        [square % width * side, square / width * side, side, side]
    };
    Ok(Converted {
        origins: (0..count).map(origin).collect(),
        width: width as usize,
        tiles: image.tiles.to_bytes(),
        map: image.map.iter().map(|&tile| tile as u8).collect(),
        attributes: image.attributes,
        palettes: image.palettes.iter().flat_map(|palette| palette.to_bytes()).collect(),
    })
}
