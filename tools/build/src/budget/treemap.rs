//! The ROM as nested rectangles whose areas are bytes.

use super::svg::{FONT_SIZE, LETTER_WIDTH, Picture, Rect};
use super::text::{amount, number};
use super::{Budget, Item, ItemKind, total};

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 600.0;
const LEGEND_ROW: f64 = 22.0;
const LEGEND_COLUMNS: usize = 5;
const FREE_COLOUR: &str = "#eceff1";

fn colour(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Engine => "#8fb8e8",
        ItemKind::Game => "#b9a6e6",
        ItemKind::Tiles => "#f4b860",
        ItemKind::Maps => "#93d193",
        ItemKind::Records => "#f2e27c",
        ItemKind::Text => "#f2a0b4",
        ItemKind::Data => "#7fd4cf",
        ItemKind::Banks => "#c2b29f",
    }
}

impl Budget {
    /// All 32,768 bytes as an SVG picture.
    pub fn treemap_svg(&self) -> String {
        let mut groups: Vec<(&str, &str, usize, &[Item])> =
            self.groups().map(|(kind, items)| (kind.label(), colour(kind), total(items), items)).collect();
        groups.push(("free", FREE_COLOUR, self.free, &[]));
        groups.retain(|&(_, _, bytes, _)| bytes > 0);
        groups.sort_by_key(|&(_, _, bytes, _)| std::cmp::Reverse(bytes));

        let mut picture = Picture::default();
        let whole = Rect { x: 0.0, y: 0.0, width: WIDTH, height: HEIGHT };
        let areas = squarify(&groups.iter().map(|&(_, _, bytes, _)| bytes).collect::<Vec<_>>(), whole);
        for (index, (&(label, colour, bytes, items), area)) in groups.iter().zip(areas).enumerate() {
            if items.is_empty() {
                draw_box(&mut picture, area, colour, label, bytes);
            }
            let sizes: Vec<_> = items.iter().map(|item| item.bytes).filter(|&bytes| bytes > 0).collect();
            for (item, area) in items.iter().zip(squarify(&sizes, area)) {
                draw_box(&mut picture, area, colour, &item.name, item.bytes);
            }
            picture.rect(area, "fill=\"none\" stroke=\"#fff\" stroke-width=\"3\"", "");

            let x = 6.0 + (index % LEGEND_COLUMNS) as f64 * WIDTH / LEGEND_COLUMNS as f64;
            let y = HEIGHT + 8.0 + (index / LEGEND_COLUMNS) as f64 * LEGEND_ROW;
            picture.rect(Rect { x, y, width: 14.0, height: 14.0 }, &format!("fill=\"{colour}\""), "");
            picture.text(x + 20.0, y + 11.0, "", &format!("{label} {}", number(bytes)));
        }
        picture.finish(WIDTH, HEIGHT + 10.0 + groups.len().div_ceil(LEGEND_COLUMNS) as f64 * LEGEND_ROW)
    }
}

fn draw_box(picture: &mut Picture, area: Rect, colour: &str, name: &str, bytes: usize) {
    const PADDING: f64 = 4.0;
    const LINE: f64 = FONT_SIZE + 2.0;
    picture.rect(
        area,
        &format!("fill=\"{colour}\" stroke=\"#fff\""),
        &format!("{name}: {}", amount(bytes, "byte")),
    );
    let room = ((area.width - 2.0 * PADDING) / LETTER_WIDTH) as usize;
    // The colour already says what the first part of the name does.
    let short = name.split_once('/').map_or(name, |(_, rest)| rest);
    let rows = ((area.height - PADDING) / LINE) as usize;
    if room < 4 || rows == 0 {
        return;
    }
    let folded = short.split_once('/').filter(|_| short.chars().count() > room && rows > 2);
    let parts = folded.map_or(vec![short], |(first, rest)| vec![first, rest]);
    let clipped = |part: &str| match part.chars().count() > room {
        true => part.chars().take(room - 1).chain(['…']).collect(),
        false => part.to_owned(),
    };
    let lines = parts.into_iter().map(|part| (clipped(part), "font-weight=\"bold\""));
    for (row, (line, style)) in (1..=rows).zip(lines.chain([(clipped(&number(bytes)), "")])) {
        picture.text(area.x + PADDING, area.y + row as f64 * LINE + 1.0, style, &line);
    }
}

/// Divides an area in proportion to `sizes`, which are above zero and largest first. Each strip along the
/// shorter side takes more boxes for as long as that brings its worst one nearer to a square.
fn squarify(mut sizes: &[usize], mut area: Rect) -> Vec<Rect> {
    let mut boxes = Vec::new();
    while !sizes.is_empty() {
        let sum = |sizes: &[usize]| sizes.iter().sum::<usize>() as f64;
        let scale = area.width * area.height / sum(sizes);
        let side = area.width.min(area.height);
        let thickness = |count: usize| sum(&sizes[..count]) * scale / side;
        let worst = |count: usize| {
            let square = thickness(count).powi(2) / scale;
            (sizes[0] as f64 / square).max(square / sizes[count - 1] as f64)
        };
        let count = (1..sizes.len()).find(|&count| worst(count + 1) > worst(count)).unwrap_or(sizes.len());
        let (across, upright) = (thickness(count), area.width >= area.height);
        let mut along = 0.0;
        for &size in &sizes[..count] {
            let length = size as f64 * scale / across;
            boxes.push(if upright {
                Rect { y: area.y + along, width: across, height: length, ..area }
            } else {
                Rect { x: area.x + along, width: length, height: across, ..area }
            });
            along += length;
        }
        area = if upright {
            Rect { x: area.x + across, width: area.width - across, ..area }
        } else {
            Rect { y: area.y + across, height: area.height - across, ..area }
        };
        sizes = &sizes[count..];
    }
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_tile_the_area_in_proportion() {
        let sizes = [600, 600, 400, 300, 200, 200, 99, 1];
        let boxes = squarify(&sizes, Rect { x: 10.0, y: 20.0, width: 60.0, height: 40.0 });
        assert_eq!(boxes.len(), sizes.len());
        let overlap =
            |a: f64, a_size: f64, b: f64, b_size: f64| ((a + a_size).min(b + b_size) - a.max(b)).max(0.0);
        for (index, (a, size)) in boxes.iter().zip(sizes).enumerate() {
            let inside = overlap(a.x, a.width, 10.0, 60.0) * overlap(a.y, a.height, 20.0, 40.0);
            assert!((inside - size as f64).abs() < 1e-6, "{a:?}");
            for b in &boxes[..index] {
                assert!(overlap(a.x, a.width, b.x, b.width) * overlap(a.y, a.height, b.y, b.height) < 1e-6);
            }
        }
        assert_eq!((boxes[0].width, boxes[0].height), (30.0, 20.0));
    }
}
