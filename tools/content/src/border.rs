//! `[cartridge] border`: the assets that `Border_Show` sends to a Super Game Boy.

use cartwright_base::{Diagnostic, Diagnostics, Files, PixelRect, Place};
use cartwright_gfx::Border;
use cartwright_interface::EngineVersion;
use cartwright_pack::{Kind, LoadGroup};
use serde::{Deserialize, Serialize};

use crate::TileOrigin;
use crate::context::{Context, path_of};
use crate::manifest::Text;
use crate::output::{AssetId, Output};

/// Not `border`, which a game may well have called an image or an area.
const NAME: &str = "sgb_border";
/// What one command sends.
const TRANSFER_TILES: usize = 128;
/// To the packer, that is two tiles.
const TILE_BYTES: usize = 32;

#[derive(Serialize, Deserialize)]
struct Converted {
    tiles: Vec<u8>,
    map: Vec<u8>,
    attributes: Vec<u8>,
    palettes: Vec<u8>,
}

/// This must come before all other assets, so that the ids fit a byte in any game.
pub fn write(
    path: &Text,
    engine: EngineVersion,
    output: &mut Output,
    context: &Context,
) -> Result<(), Diagnostics> {
    if engine == EngineVersion::V1 {
        let message =
            format!("a border needs {}, but this project is built with {engine}", EngineVersion::V2);
        return Err(Diagnostic::error(message)
            .at(context.place(path))
            .help(EngineVersion::HOW_TO_MOVE_ON)
            .into());
    }
    let imported =
        context.import(path.get_ref(), |files| Ok((convert(path, files, context)?, Diagnostics::new())))?;
    let Converted { tiles, map, attributes, palettes } = &imported.value;
    let transfers = ["tiles", "more_tiles"].into_iter().zip(tiles.chunks(TRANSFER_TILES * TILE_BYTES));
    let cells = Kind::Map { width: Border::COLUMNS };
    let parts = transfers.map(|(part, bytes)| (part, Kind::Tiles, bytes)).chain([
        ("map", cells, &map[..]),
        ("attributes", cells, attributes),
        ("palettes", Kind::Bytes, palettes),
    ]);
    let add = |(part, kind, bytes): (_, _, &[u8])| {
        output.asset(&format!("{NAME}/{part}"), kind, bytes.to_vec(), &imported.paths).0
    };
    let assets: Vec<_> = parts.map(add).collect();
    for tile in 0..tiles.len() / TILE_BYTES {
        let origin = origin(tile as u8, map, path);
        output.get(AssetId(assets[tile / TRANSFER_TILES])).tiles.extend([origin.clone(), origin]);
    }
    output.content.load_groups.push(LoadGroup {
        name: NAME.to_owned(),
        assets,
        cycle_limit: context.load_cycles,
    });
    Ok(())
}

fn origin(tile: u8, map: &[u8], path: &Text) -> TileOrigin {
    let first = map.iter().position(|&shown| shown == tile).unwrap_or_default();
    let [x, y] = [first % Border::COLUMNS, first / Border::COLUMNS].map(|cell| 8 * cell as u32);
    TileOrigin {
        place: Place::Pixels(path_of(path.get_ref()).into(), PixelRect { x, y, width: 8, height: 8 }),
        uses: map.iter().filter(|&&shown| shown == tile).count(),
    }
}

fn convert(path: &Text, files: &dyn Files, context: &Context) -> Result<Converted, Diagnostics> {
    let png = files.require(&path_of(path.get_ref()), Some(&context.place(path)))?;
    let Border { tiles, cells, palettes } = Border::from_png(&png)?;
    let (map, attributes) = cells.into_iter().unzip();
    Ok(Converted {
        tiles: tiles.iter().flatten().flat_map(|half| half.0).collect(),
        map,
        attributes,
        palettes,
    })
}
