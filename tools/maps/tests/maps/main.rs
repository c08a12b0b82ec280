mod collision;
mod editing;
mod memap;
mod objects;
mod plain;
mod project;
mod tiled;

use std::path::Path;

use cartwright_base::{Diagnostics, Files, MemoryFiles};
use cartwright_gfx::{Picture, Rgba};
use cartwright_maps::{Map, MapOptions};

/// Four 16x16 tiles in a row. Each looks different under every flip and turn.
fn tile_pixel(tile: u32, x: u32, y: u32) -> Rgba {
    let shade = if x < 4 + tile && y < 2 { 3 } else { tile % 3 };
    Rgba::grey(255 - 85 * shade as u8)
}

fn tile(number: u32) -> Picture {
    Picture::from_fn(16, 16, |x, y| tile_pixel(number, x, y))
}

fn files() -> MemoryFiles {
    MemoryFiles::new()
        .with("tiles.png", Picture::from_fn(64, 16, |x, y| tile_pixel(x / 16, x % 16, y)).to_png())
}

/// The four tiles, at a size, with these `tile` elements.
fn tileset(side: u32, tiles: &str) -> String {
    let columns = 64 / side;
    format!(
        r#"<tileset firstgid="1" name="ground" tilewidth="{side}" tileheight="{side}" columns="{columns}">
        <image source="tiles.png"/>{tiles}</tileset>"#
    )
}

/// A map of 2x1 tiles.
fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map width="2" height="1" tilewidth="16" tileheight="16">{}{layers}</map>"#,
        tileset(16, tiles)
    )
}

fn layer(attributes: &str, gids: &str) -> String {
    format!(r#"<layer width="2" height="1" {attributes}><data encoding="csv">{gids}</data></layer>"#)
}

fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

fn try_read(files: MemoryFiles, map: impl AsRef<[u8]>, options: &MapOptions) -> Result<Map, Diagnostics> {
    let files = files.with("map", map);
    Map::read(&files.read(Path::new("map")).unwrap(), &files, options)
}

#[track_caller]
fn read(map: impl AsRef<[u8]>) -> Map {
    try_read(files(), map, &MapOptions::default()).unwrap()
}

#[track_caller]
fn assert_says(problems: &Diagnostics, expected: &[&str]) {
    for part in expected {
        assert!(problems.to_string().contains(part), "expected `{part}` in:\n{problems}");
    }
}

#[track_caller]
fn refused(map: impl AsRef<[u8]>, expected: &[&str]) {
    assert_says(
        &try_read(files(), map, &MapOptions::default()).expect_err("this should be refused"),
        expected,
    );
}

fn pictures(map: &Map) -> Vec<Picture> {
    map.cells.iter().map(|&cell| map.metatiles[cell].picture.clone()).collect()
}

fn collision(map: &Map) -> Vec<[u8; 4]> {
    map.cells.iter().map(|&cell| map.metatiles[cell].collision).collect()
}
