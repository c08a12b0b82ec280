//! What the size of a map means for its area: its camera, and where it ends.

use std::collections::HashMap;

use cartwright_base::Diagnostic;
use cartwright_interface::limits::{MOST_CELLS, MOST_COLUMNS, MOST_LARGE_ROWS, MOST_ROWS, MOST_SQUARES};
use cartwright_interface::{EngineVersion, Terrain};
use cartwright_maps::{METATILE_SIDE, Map};

use crate::manifest::Camera;
use crate::terrain::{Art, Cell, SCREEN_HEIGHT, SCREEN_WIDTH};

const SQUARE_SIDE: u32 = METATILE_SIDE / 2;

#[derive(Clone, Copy)]
pub struct Fit {
    pub camera: Camera,
    /// Whether the area ends in the middle of its last column, and of its last row.
    pub half_cells: [bool; 2],
}

impl Fit {
    /// Whether the area ends just where the map does, so that none of the padding shows.
    pub fn is_exact(&self, map: &Map) -> bool {
        let shown = |cells: u32, is_half: bool| cells * METATILE_SIDE - u32::from(is_half) * SQUARE_SIDE;
        map.pixels == (shown(map.width, self.half_cells[0]), shown(map.height, self.half_cells[1]))
    }
}

/// Whether an area that names only this map shows none of its padding.
pub fn hides_padding(map: &Map) -> bool {
    fit(map, None, EngineVersion::LATEST).is_ok_and(|fit| fit.is_exact(map))
}

pub fn fit(map: &Map, asked: Option<Camera>, engine: EngineVersion) -> Result<Fit, Diagnostic> {
    let (width, height) = (map.width as usize, map.height as usize);
    let [across, down] = [map.pixels.0, map.pixels.1].map(|side| side.div_ceil(SQUARE_SIDE) as usize);
    let whole = (width.next_multiple_of(SCREEN_WIDTH), height.next_multiple_of(SCREEN_HEIGHT));
    let is_whole = whole == (width, height);
    let is_small = width <= MOST_COLUMNS && height <= MOST_ROWS && width * height <= MOST_CELLS;
    let is_old = engine == EngineVersion::V1;
    let camera = asked.unwrap_or(if is_whole || is_old { Camera::Slide } else { Camera::Scroll });

    let too_large = |rows: usize, all: String| {
        let limits = format!("but an area has at most {MOST_COLUMNS} across, {rows} down and {all}");
        (limits, "split it into areas that doors join".to_owned())
    };
    let (fault, remedy) = if width < SCREEN_WIDTH || height < SCREEN_HEIGHT {
        ("less than a screen".to_owned(), format!("make it at least {SCREEN_WIDTH}x{SCREEN_HEIGHT}"))
    } else if is_old && !is_small {
        too_large(MOST_ROWS, format!("{MOST_CELLS} in all with {engine}"))
    } else if width > MOST_COLUMNS || height > MOST_LARGE_ROWS || across * down > MOST_SQUARES {
        too_large(MOST_LARGE_ROWS, format!("{} in all", MOST_SQUARES / 4))
    } else if camera == Camera::Slide && !is_whole {
        (
            format!("which is not a whole number of {SCREEN_WIDTH}x{SCREEN_HEIGHT} screens"),
            format!("make it {}x{}, or give the area `camera = \"scroll\"`", whole.0, whole.1),
        )
    } else {
        // Release 0.1.0 showed the padding, and a game that it built must not change.
        let ends_exactly = camera == Camera::Scroll && (asked.is_none() || !is_small);
        let is_half =
            |squares: usize, screen: usize| ends_exactly && squares % 2 == 1 && squares > 2 * screen;
        return Ok(Fit { camera, half_cells: [is_half(across, SCREEN_WIDTH), is_half(down, SCREEN_HEIGHT)] });
    };
    Err(Diagnostic::error(format!("this map is {width}x{height} cells of 16x16 pixels, {fault}"))
        .at(map.place.clone())
        .help(remedy))
}

/// Makes a wall of what lies past the map's edge, where that takes no second terrain in a cell. The camera never shows
/// it, so it repeats the tiles beside it.
pub fn cut_off_padding(art: &mut Art, half_cells: [bool; 2], is_bottomless: bool) {
    if half_cells == [false; 2] {
        return;
    }
    art.half_cells = half_cells;
    let cut = |mut cell: Cell, pairs: [(usize, usize); 2], is_wall: bool| {
        let is_wall = is_wall && cell.terrain() & !Terrain::Solid.mask() == 0;
        for (inside, outside) in pairs {
            (cell.quarters[outside], cell.palettes[outside]) = (cell.quarters[inside], cell.palettes[inside]);
            cell.attributes[outside] = cell.attributes[inside];
            cell.terrains[outside] = if is_wall { Terrain::Solid.mask() } else { cell.terrains[inside] };
        }
        cell
    };
    // Cells that can change refer to each other by number, and may be on the map nowhere.
    let mut cells = if art.can_change() { art.cells.clone() } else { Vec::new() };
    let look = |cell: &Cell| Cell { becomes: 0, ..*cell };
    let mut numbers = HashMap::new();
    for (position, number) in art.map.iter_mut().enumerate() {
        let mut cell = art.cells[*number];
        if half_cells[0] && position % art.width == art.width - 1 {
            cell = cut(cell, [(0, 1), (2, 3)], true);
        }
        if half_cells[1] && position / art.width == art.height - 1 {
            cell = cut(cell, [(0, 2), (1, 3)], !is_bottomless);
        }
        if cells.get(*number) != Some(&cell) {
            let changes_to = (cell.becomes != *number).then_some(cell.becomes);
            *number = *numbers.entry((look(&cell), changes_to)).or_insert_with(|| {
                cells.push(Cell { becomes: changes_to.unwrap_or(cells.len()), ..cell });
                cells.len() - 1
            });
        }
    }
    art.cells = cells;
}
