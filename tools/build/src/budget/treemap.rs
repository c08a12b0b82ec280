//! The ROM as nested rectangles whose areas are bytes.

use super::svg::{FONT_SIZE, LETTER_WIDTH, Picture, Rect};
use super::text::{amount, number};
use super::{Budget, Item, ItemKind, total};

const WIDTH: f64 = 1000.0;
const HEIGHT: f64 = 654.0;
const SMALLEST_SIDE: f64 = 300.0;
const LARGEST_SIDE: f64 = 8000.0;
const LEGEND_ROW: f64 = 22.0;
const LEGEND_COLUMN: f64 = 170.0;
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

#[doc(hidden)]
pub struct Treemap {
    pub svg: String,
    /// Each with its tooltip, for a page that shows the picture as an image.
    pub boxes: Vec<(Rect, String)>,
}

impl Budget {
    /// The whole ROM as an SVG picture.
    pub fn treemap_svg(&self) -> String {
        self.treemap(WIDTH, HEIGHT).svg
    }

    /// At a size in pixels, legend included. The labels have one size, so a smaller picture has fewer.
    #[doc(hidden)]
    pub fn treemap(&self, width: f64, height: f64) -> Treemap {
        let [width, height] = [width, height].map(|side| side.clamp(SMALLEST_SIDE, LARGEST_SIDE));
        let mut groups: Vec<(&str, &str, usize, &[Item])> =
            self.groups().map(|(kind, items)| (kind.label(), colour(kind), total(items), items)).collect();
        groups.push(("free", FREE_COLOUR, self.free, &[]));
        groups.retain(|&(_, _, bytes, _)| bytes > 0);

        let (mut picture, mut boxes) = (Picture::default(), Vec::new());
        let columns = (width / LEGEND_COLUMN) as usize;
        let legend_height = 10.0 + groups.len().div_ceil(columns) as f64 * LEGEND_ROW;
        let whole = Rect { x: 0.0, y: 0.0, width, height: height - legend_height };
        // Drawn to scale, the free bytes of a large cartridge would leave the game too small to read.
        let most_free = if self.mapper_banks.is_empty() { self.free } else { self.used / 3 };
        let drawn = |&(_, _, bytes, items): &(_, _, usize, &[Item])| {
            if items.is_empty() { bytes.min(most_free) } else { bytes }
        };
        groups.sort_by_key(|group| std::cmp::Reverse(drawn(group)));
        let areas = squarify(&groups.iter().map(drawn).collect::<Vec<_>>(), whole);
        for (index, (&(label, colour, bytes, items), area)) in groups.iter().zip(areas).enumerate() {
            if items.is_empty() {
                boxes.push((area, draw_box(&mut picture, area, colour, label, bytes)));
            }
            let sizes: Vec<_> = items.iter().map(|item| item.bytes).filter(|&bytes| bytes > 0).collect();
            for (item, area) in items.iter().zip(squarify(&sizes, area)) {
                boxes.push((area, draw_box(&mut picture, area, colour, &item.name, item.bytes)));
            }
            picture.rect(area, "fill=\"none\" stroke=\"#fff\" stroke-width=\"3\"", "");

            let x = 6.0 + (index % columns) as f64 * LEGEND_COLUMN;
            let y = whole.height + 8.0 + (index / columns) as f64 * LEGEND_ROW;
            picture.rect(Rect { x, y, width: 14.0, height: 14.0 }, &format!("fill=\"{colour}\""), "");
            picture.text(x + 20.0, y + 11.0, "", &format!("{label} {}", number(bytes)));
        }
        Treemap { svg: picture.finish(width, height), boxes }
    }
}

/// Returns its tooltip. A box that is too small for a readable name has no label.
fn draw_box(picture: &mut Picture, area: Rect, colour: &str, name: &str, bytes: usize) -> String {
    const PADDING: f64 = 3.0;
    const LINE: f64 = FONT_SIZE + 1.0;
    let tip = format!("{name}: {}", amount(bytes, "byte"));
    picture.rect(area, &format!("fill=\"{colour}\" stroke=\"#fff\""), &tip);
    let room = ((area.width - PADDING) / LETTER_WIDTH) as usize;
    let rows = ((area.height - PADDING) / LINE) as usize;
    // The colour already says what the first part of the name does.
    let short = name.split_once('/').map_or(name, |(_, rest)| rest);
    if let Some(lines) = wrap(short, room).filter(|lines| lines.len() <= rows) {
        let size = Some((number(bytes), "")).filter(|(size, _)| size.len() <= room);
        let lines = lines.into_iter().map(|line| (line, "font-weight=\"bold\""));
        for (row, (line, style)) in (1..=rows).zip(lines.chain(size)) {
            picture.text(area.x + PADDING, area.y + row as f64 * LINE, style, &line);
        }
    }
    tip
}

/// Breaks a name between its words into lines of at most `room` letters. A longer word is cut short, unless too
/// little of it would be left to tell it by.
fn wrap(name: &str, room: usize) -> Option<Vec<String>> {
    const JOINERS: [char; 4] = ['/', '+', '_', ' '];
    const NARROWEST_CUT: usize = 7;
    let fits = |line: &str| line.trim_end_matches(JOINERS).chars().count() <= room;
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_inclusive(JOINERS) {
        match lines.last_mut().filter(|line| fits(&format!("{line}{word}"))) {
            Some(line) => line.push_str(word),
            None if fits(word) => lines.push(word.to_owned()),
            None if room >= NARROWEST_CUT => lines.push(word.chars().take(room - 1).chain(['…']).collect()),
            None => return None,
        }
    }
    Some(lines.iter().map(|line| line.chars().take(room).collect()).collect())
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
    fn a_label_is_readable_or_absent() {
        assert_eq!(wrap("tiles/coast+fen", 15).unwrap(), ["tiles/coast+fen"]);
        assert_eq!(wrap("tiles/coast+fen", 9).unwrap(), ["tiles/", "coast+fen"]);
        assert_eq!(wrap("tiles/coast+fen", 5).unwrap(), ["tiles", "coast", "fen"]);
        assert_eq!(wrap("tiles/coast+fen", 4), None);
        assert_eq!(wrap("metatiles/coast", 8).unwrap(), ["metatil…", "coast"]);
    }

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
