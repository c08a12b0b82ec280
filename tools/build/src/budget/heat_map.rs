//! What each tile and each screen costs once it is packed.

use cartwright_content::SourcedAsset;
use cartwright_pack::{Kind, Packed, Placed};

use super::measure::TILE_BYTES;
use super::svg::{INK, LETTER_WIDTH, Picture, Rect};
use super::text::{amount, number};

const PAGE_WIDTH: f64 = 1000.0;
const MARGIN: f64 = 12.0;
const TITLE_HEIGHT: f64 = 22.0;
/// A tile is drawn at three times its size, in a frame with its cost underneath.
const TILE_ZOOM: f64 = 3.0;
const TILE_BOX: (f64, f64) = (32.0, 44.0);
const MAP_CELL: f64 = 8.0;
const SHADES: [&str; 4] = ["#fff", "#aaa", "#555", "#000"];

/// The costs are worked out only when it is drawn, since that decodes every asset.
pub(crate) struct HeatMap {
    assets: Vec<SourcedAsset>,
    placed: Vec<Placed>,
    packed: Packed,
}

impl HeatMap {
    pub fn new(assets: Vec<SourcedAsset>, placed: Vec<Placed>, packed: Packed) -> Self {
        Self { assets, placed, packed }
    }

    pub fn svg(&self) -> String {
        let bits = (0..self.assets.len()).map(|id| self.packed.unit_bits(id));
        let mut panels: Vec<_> =
            self.assets.iter().zip(&self.placed).zip(bits).filter(|(_, bits)| !bits.is_empty()).collect();
        panels.sort_by_key(|((_, placed), _)| {
            (placed.kind != Kind::Tiles, std::cmp::Reverse(placed.packed_size))
        });
        let mut picture = Picture::default();
        draw_legend(&mut picture);
        let (mut x, mut y, mut bottom, mut right) =
            (MARGIN, 2.0 * MARGIN + TITLE_HEIGHT, 0.0_f64, PAGE_WIDTH);
        for ((sourced, placed), bits) in &panels {
            let title = format!(
                "{}: {} from {}",
                placed.name,
                amount(placed.packed_size, "byte"),
                number(placed.raw_size)
            );
            let (columns, (cell_width, cell_height)) = match placed.kind {
                Kind::Map { width } => (width, (MAP_CELL, MAP_CELL)),
                _ => (bits.len().min(((PAGE_WIDTH - 2.0 * MARGIN) / TILE_BOX.0) as usize), TILE_BOX),
            };
            let width = (columns as f64 * cell_width).max(title.chars().count() as f64 * LETTER_WIDTH);
            if x > MARGIN && x + width > PAGE_WIDTH - MARGIN {
                (x, y) = (MARGIN, bottom + MARGIN);
            }
            picture.text(x, y + 14.0, "font-weight=\"bold\"", &title);
            let grid = Grid {
                first: Rect { x, y: y + TITLE_HEIGHT, width: cell_width, height: cell_height },
                columns,
            };
            match placed.kind {
                Kind::Map { .. } => draw_map(&mut picture, &grid, sourced, bits),
                _ => draw_tiles(&mut picture, &grid, sourced, bits),
            }
            bottom = bottom.max(grid.first.y + bits.len().div_ceil(columns) as f64 * cell_height);
            right = right.max(x + width + MARGIN);
            x += width + 2.0 * MARGIN;
        }
        picture.finish(right, bottom.max(y) + MARGIN)
    }
}

struct Grid {
    first: Rect,
    columns: usize,
}

impl Grid {
    fn cell(&self, index: usize) -> Rect {
        let Rect { x, y, width, height } = self.first;
        let (column, row) = ((index % self.columns) as f64, (index / self.columns) as f64);
        Rect { x: x + column * width, y: y + row * height, width, height }
    }
}

/// The fill for something that packs to this share of its raw size: pale yellow, through orange, to red.
fn heat(share: f32) -> String {
    const STOPS: [[f32; 3]; 3] = [[255.0, 251.0, 224.0], [253.0, 180.0, 84.0], [226.0, 68.0, 56.0]];
    let along = share.clamp(0.0, 1.0) * 2.0;
    let from = usize::from(along >= 1.0);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (start, end) = (STOPS[from][channel], STOPS[from + 1][channel]);
        (start + (end - start) * (along - from as f32)) as u8
    });
    format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"")
}

fn draw_legend(picture: &mut Picture) {
    const STEPS: usize = 20;
    let before = "Numbers are bytes for each tile and screen. Packed to 0%";
    picture.text(MARGIN, MARGIN + 12.0, "", before);
    let x = MARGIN + (before.len() + 1) as f64 * LETTER_WIDTH;
    let grid = Grid { first: Rect { x, y: MARGIN, width: 8.0, height: 16.0 }, columns: STEPS + 2 };
    for step in 0..=STEPS {
        picture.rect(
            grid.cell(step),
            &(heat(step as f32 / STEPS as f32) + " shape-rendering=\"crispEdges\""),
            "",
        );
    }
    picture.text(grid.cell(STEPS + 1).x + LETTER_WIDTH, MARGIN + 12.0, "", "100% of the raw size");
}

fn draw_tiles(picture: &mut Picture, grid: &Grid, sourced: &SourcedAsset, bits: &[f32]) {
    let (tiles, _) = sourced.asset.bytes.as_chunks::<TILE_BYTES>();
    for (index, (tile, bits)) in tiles.iter().zip(bits).enumerate() {
        let (frame, bytes) = (grid.cell(index), bits / 8.0);
        let place = sourced
            .tiles
            .get(index)
            .map_or_else(|| format!("tile {index}"), |origin| origin.place.to_string());
        let style = heat(bytes / TILE_BYTES as f32) + " stroke=\"#fff\"";
        picture.rect(frame, &style, &format!("{place}: {bytes:.1} bytes"));
        let placing =
            format!("transform=\"translate({} {}) scale({TILE_ZOOM})\"", frame.x + 4.0, frame.y + 4.0);
        for (shade, fill) in (0..).zip(SHADES) {
            let outline = shade_outline(tile, shade);
            if !outline.is_empty() {
                picture.path(&format!("fill=\"{fill}\" shape-rendering=\"crispEdges\" {placing}"), &outline);
            }
        }
        let style = "text-anchor=\"middle\" font-size=\"10\"";
        picture.text(
            frame.x + frame.width / 2.0,
            frame.y + frame.height - 4.0,
            style,
            &format!("{bytes:.1}"),
        );
    }
}

/// The runs of one shade in a tile, as SVG path data.
fn shade_outline(tile: &[u8; TILE_BYTES], shade: u8) -> String {
    let mut outline = String::new();
    for (y, &[low, high]) in tile.as_chunks().0.iter().enumerate() {
        let row: [u8; 8] = std::array::from_fn(|x| (low >> (7 - x) & 1) | (high >> (7 - x) & 1) << 1);
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if run[0] == shade {
                outline += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    outline
}

fn draw_map(picture: &mut Picture, grid: &Grid, sourced: &SourcedAsset, bits: &[f32]) {
    for (index, bits) in bits.iter().enumerate() {
        picture.rect(grid.cell(index), &(heat(bits / 8.0) + " shape-rendering=\"crispEdges\""), "");
    }
    let rows: Vec<_> = bits.chunks(grid.columns).collect();
    let (across, down) = sourced.screen.unwrap_or((grid.columns, rows.len()));
    for (band, rows) in rows.chunks(down.max(1)).enumerate() {
        for left in (0..grid.columns).step_by(across.max(1)) {
            let columns = across.min(grid.columns - left);
            let bits: f32 = rows.iter().flat_map(|row| row.iter().skip(left).take(columns)).sum();
            let (width, height) = (columns as f64 * MAP_CELL, rows.len() as f64 * MAP_CELL);
            let screen = Rect { width, height, ..grid.cell(band * down * grid.columns + left) };
            picture.rect(screen, &format!("fill=\"none\" stroke=\"{INK}\""), "");
            let label = format!("{:.0}", bits / 8.0);
            let plate = Rect {
                x: screen.x + 1.0,
                y: screen.y + 1.0,
                width: label.len() as f64 * LETTER_WIDTH + 4.0,
                height: 14.0,
            };
            if plate.height >= height || plate.width >= width {
                continue;
            }
            picture.rect(plate, "fill=\"#fff\" fill-opacity=\"0.85\"", "");
            picture.text(plate.x + 2.0, plate.y + 11.0, "font-weight=\"bold\"", &label);
        }
    }
}
