//! The forms that an area can take, and the records of one that metatiles cannot hold.

use std::collections::HashMap;

use cartwright_interface::layout::{
    FORM_HALF_COLUMN_BIT, FORM_HALF_ROW_BIT, FORM_MAP_IN_ROM_BIT, FORM_PAINTED_BIT, FORM_PALETTES_BIT,
    FORM_STREAMS_BIT, MOST_CELLS_WHILE_STREAMING, MOST_CELLS_WHILE_STREAMING_IN_COLOUR, RECORDS_ASSETS,
    SQUARE_COVERS,
};
use cartwright_interface::limits::MOST_CELLS;
use serde::{Deserialize, Serialize};

use super::slots::Stream;
use super::tiles::Numbering;
use super::{Art, Cell, Consoles, MOST_METATILES, TileBytes};

/// The default is a map of metatiles that is unpacked into WRAM. Each part is taken only if that cannot hold the area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Form {
    pub is_in_rom: bool,
    pub is_painted: bool,
    pub streams: bool,
    has_attributes: bool,
    pub half_cells: [bool; 2],
}

impl Form {
    pub(super) fn of(art: &Art, numbering: &Numbering, streams: bool, consoles: Consoles) -> Self {
        let is_painted =
            streams || art.cells.len() > MOST_METATILES || !art.cells.iter().all(Cell::is_metatile);
        let most_cells = match (streams, consoles) {
            (false, _) => MOST_CELLS,
            (true, Consoles::Colour) => MOST_CELLS_WHILE_STREAMING_IN_COLOUR,
            (true, _) => MOST_CELLS_WHILE_STREAMING,
        };
        let is_plain =
            art.palettes.len() == 1 && art.cells.iter().all(|cell| numbering.attributes(cell) == [0; 4]);
        Self {
            is_in_rom: art.map.len() > most_cells,
            is_painted,
            streams,
            has_attributes: is_painted && consoles != Consoles::Shades && !is_plain,
            half_cells: art.half_cells,
        }
    }

    pub fn byte(self) -> u8 {
        u8::from(self.is_in_rom) << FORM_MAP_IN_ROM_BIT
            | u8::from(self.is_painted) << FORM_PAINTED_BIT
            | u8::from(self.streams) << FORM_STREAMS_BIT
            | u8::from(self.has_attributes) << FORM_PALETTES_BIT
            | u8::from(self.half_cells[0]) << FORM_HALF_COLUMN_BIT
            | u8::from(self.half_cells[1]) << FORM_HALF_ROW_BIT
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Painted {
    pub records: [Vec<u8>; RECORDS_ASSETS],
    /// What follows the form's byte.
    pub slot_table: Vec<u8>,
    /// Those that are loaded as the camera moves.
    pub tiles: Vec<TileBytes>,
}

impl Painted {
    pub(super) fn new(art: &Art, form: Form, numbering: &Numbering, stream: Option<Stream>) -> Self {
        let mut records: [Vec<u8>; RECORDS_ASSETS] = Default::default();
        for (position, &cell) in art.map.iter().enumerate() {
            let (cell, record) = (&art.cells[cell], &mut records[position % RECORDS_ASSETS]);
            record.extend(cell.quarters.map(|pattern| numbering.tiles[pattern]));
            record
                .extend(stream.iter().flat_map(|stream| cell.quarters.map(|pattern| stream.turns[pattern])));
            if form.has_attributes {
                record.extend(
                    numbering
                        .attributes(cell)
                        .iter()
                        .zip(cell.palettes)
                        .map(|(bits, palette)| bits | palette),
                );
            }
        }
        let Stream { before_first, tiles, .. } = stream.unwrap_or_default();
        Self { records, slot_table: before_first.into_iter().flat_map(u16::to_le_bytes).collect(), tiles }
    }
}

/// The map of a painted area: cells that differ only in their terrain and, if a console without colour must look that up,
/// in where they cover sprites. A mixed cell has its terrains in place of tiles, so `numbering` is changed to leave
/// those as they are.
pub(super) fn terrain_only(art: &Art, numbering: &mut Numbering, consoles: Consoles) -> Art {
    numbering.in_second_bank.clear();
    numbering.tiles = (0..=u8::MAX).collect();
    let (mut cells, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |cell: &Cell| {
        let kept = if consoles == Consoles::Colour { 0 } else { SQUARE_COVERS };
        let attributes = cell.attributes.map(|attributes| attributes & kept);
        *numbers.entry((cell.terrains, attributes)).or_insert_with(|| {
            let quarters = if cell.is_mixed() { cell.terrains.map(usize::from) } else { [0; 4] };
            cells.push(Cell {
                quarters,
                palettes: [0; 4],
                attributes,
                terrains: cell.terrains,
                becomes: cells.len(),
            });
            cells.len() - 1
        })
    };
    let map = art.map.iter().map(|&cell| number(&art.cells[cell])).collect();
    Art { width: art.width, height: art.height, map, cells, palettes: vec![[0; 8]], ..Art::default() }
}
