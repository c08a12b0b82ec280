//! Draws the places that a search reached.

use cartwright_gfx::{Picture, Rgba};
use cartwright_interface::Terrain;

use crate::goals::Goal;
use crate::map::{CELL, Cell, Point, SCREEN};
use crate::place::Region;
use crate::search::Search;

const MARGIN: i32 = 8;
/// In pixels: the line round a place, the dot for each pixel reached, and the one for the best attempt.
const OUTLINE: i32 = 2;
const REACHED_DOT: i32 = 2;
const NEAREST_DOT: i32 = 6;
/// Every other screen is darker by this much, as on a chessboard.
const SCREEN_SHADE: u8 = 12;

const BACKGROUND: Rgba = Rgba::rgb(24, 24, 24);
const BREAKABLE_WALL: [u8; 3] = [140, 125, 100];
const WALL: [u8; 3] = [85, 85, 95];
const DANGER: [u8; 3] = [235, 150, 140];
const WATER: [u8; 3] = [175, 215, 230];
const FOOTING: [u8; 3] = [205, 180, 135];
const OPEN: [u8; 3] = [248, 246, 240];
const REACHED: [u8; 3] = [20, 110, 230];
const NEAREST: [u8; 3] = [230, 30, 140];
const WAYPOINT: [u8; 3] = [240, 170, 0];
const TARGET: [u8; 3] = [0, 170, 70];

/// The terrain of each area that the hero was in, one below the other at the game's own scale.
pub fn draw(goal: &Goal, search: &Search) -> Vec<u8> {
    let maps = &search.heuristic.maps;
    let width = maps.values().map(|map| map.size.x * CELL).max().unwrap_or(0) + 2 * MARGIN;
    let height = maps.values().map(|map| map.size.y * CELL + MARGIN).sum::<i32>() + MARGIN;
    let mut image = Picture::from_fn(width as u32, height as u32, |_, _| BACKGROUND);
    let nearest = search.nearest().1;
    let mut top = MARGIN;
    for (&area, map) in maps {
        let mut fill = |corner: Point, size: Point, [red, green, blue]: [u8; 3]| {
            for y in corner.y.max(0)..(corner.y + size.y).min(map.size.y * CELL) {
                for x in corner.x.max(0)..(corner.x + size.x).min(map.size.x * CELL) {
                    image.set((MARGIN + x) as u32, (top + y) as u32, Rgba::rgb(red, green, blue));
                }
            }
        };
        let square = |side: i32| Point { x: side, y: side };
        let around = |at: Point, side: i32| Point { x: at.x - side / 2, y: at.y - side / 2 };
        let corner = |cell: Point| Point { x: cell.x * CELL, y: cell.y * CELL };
        for (at, &cell) in map.points().zip(&map.cells) {
            let shade = ((at.screen().x + at.screen().y) % 2) as u8 * SCREEN_SHADE;
            fill(corner(at), square(CELL), colour(cell).map(|channel| channel - shade));
        }
        for &(_, at) in search.reached.iter().filter(|reached| reached.0 == area) {
            fill(around(at, REACHED_DOT), square(REACHED_DOT), REACHED);
        }
        let places = goal.via.iter().map(|waypoint| (&waypoint.place, WAYPOINT));
        for (place, colour) in places.chain(goal.reach.iter().map(|place| (place, TARGET))) {
            let (at, size) = match place.region {
                _ if place.area != area => continue,
                Region::Anywhere => (Point::default(), corner(map.size)),
                Region::Screen(at) => {
                    (corner(Point { x: at.x * SCREEN.x, y: at.y * SCREEN.y }), corner(SCREEN))
                }
                Region::Cell(at) => (corner(at), square(CELL)),
            };
            fill(at, Point { y: OUTLINE, ..size }, colour);
            fill(at, Point { x: OUTLINE, ..size }, colour);
            fill(Point { y: at.y + size.y - OUTLINE, ..at }, Point { y: OUTLINE, ..size }, colour);
            fill(Point { x: at.x + size.x - OUTLINE, ..at }, Point { x: OUTLINE, ..size }, colour);
        }
        if nearest.area == area {
            fill(around(nearest.hero, NEAREST_DOT), square(NEAREST_DOT), NEAREST);
        }
        top += map.size.y * CELL + MARGIN;
    }
    image.to_opaque_png()
}

fn colour(cell: Cell) -> [u8; 3] {
    match cell {
        _ if cell.is(Terrain::Solid) && cell.can_change => BREAKABLE_WALL,
        _ if cell.is(Terrain::Solid) => WALL,
        _ if cell.is_dangerous() => DANGER,
        _ if cell.is(Terrain::Water) => WATER,
        _ if cell.is_footing() => FOOTING,
        _ => OPEN,
    }
}
