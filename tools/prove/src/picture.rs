//! Draws the places that a search reached.

use cartwright_gfx::{Picture, Rgba};

use crate::goals::Goal;
use crate::place::Spot;
use crate::search::Search;
use crate::terrain::{CELL, Cell, Point, SCREEN};

const MARGIN: i32 = 8;
const REACHED: [u8; 3] = [20, 110, 230];
const NEAREST: [u8; 3] = [230, 30, 140];
const WAYPOINT: [u8; 3] = [240, 170, 0];
const TARGET: [u8; 3] = [0, 170, 70];

/// The terrain of each area that the hero was in, one below the other at the game's own scale.
pub fn draw(goal: &Goal, search: &Search) -> Vec<u8> {
    let maps = &search.guide.maps;
    let width = maps.values().map(|map| map.size.x * CELL).max().unwrap_or(0) + 2 * MARGIN;
    let height = maps.values().map(|map| map.size.y * CELL + MARGIN).sum::<i32>() + MARGIN;
    let mut image = Picture::from_fn(width as u32, height as u32, |_, _| Rgba::rgb(24, 24, 24));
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
        let corner = |cell: Point| Point { x: cell.x * CELL, y: cell.y * CELL };
        for (at, &cell) in map.points().zip(&map.cells) {
            // Neighbouring screens differ a little in brightness.
            let shade = ((at.screen().x + at.screen().y) % 2 * 12) as u8;
            fill(corner(at), square(CELL), colour(cell).map(|channel| channel - shade));
        }
        for &(_, at) in search.reached.iter().filter(|reached| reached.0 == area) {
            fill(Point { x: at.x - 1, y: at.y - 1 }, square(2), REACHED);
        }
        let places = goal.via.iter().map(|waypoint| (&waypoint.place, WAYPOINT));
        for (place, colour) in places.chain(goal.reach.iter().map(|place| (place, TARGET))) {
            let (at, size) = match place.spot {
                _ if place.area != area => continue,
                Spot::Anywhere => (Point::default(), corner(map.size)),
                Spot::Screen(at) => {
                    (corner(Point { x: at.x * SCREEN.x, y: at.y * SCREEN.y }), corner(SCREEN))
                }
                Spot::Cell(at) => (corner(at), square(CELL)),
            };
            fill(at, Point { y: 2, ..size }, colour);
            fill(at, Point { x: 2, ..size }, colour);
            fill(Point { y: at.y + size.y - 2, ..at }, Point { y: 2, ..size }, colour);
            fill(Point { x: at.x + size.x - 2, ..at }, Point { x: 2, ..size }, colour);
        }
        if nearest.area == area {
            fill(Point { x: nearest.hero.x - 3, y: nearest.hero.y - 3 }, square(6), NEAREST);
        }
        top += map.size.y * CELL + MARGIN;
    }
    image.to_opaque_png()
}

fn colour(cell: Cell) -> [u8; 3] {
    match cell {
        _ if cell.has(Cell::SOLID) && cell.can_change => [140, 125, 100],
        _ if cell.has(Cell::SOLID) => [85, 85, 95],
        _ if cell.has(Cell::HAZARD | Cell::PIT) => [235, 150, 140],
        _ if cell.has(Cell::WATER) => [175, 215, 230],
        _ if cell.has(Cell::LADDER | Cell::PLATFORM) => [205, 180, 135],
        _ => [248, 246, 240],
    }
}
