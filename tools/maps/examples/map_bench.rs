//! How the time to flatten a Tiled map grows with its size and layers.

use std::time::Instant;

use cartwright_base::{MemoryFiles, SourceFile};
use cartwright_gfx::{Picture, Rgba};
use cartwright_maps::{Map, MapOptions};

/// Screens of 10x8 tiles, 16 to a row. The ground uses 128 tiles, and each layer above is mostly empty.
fn tmx(screens: u32, layers: u32) -> String {
    let (width, height) = (160, screens / 2);
    let layer = |layer: u32| {
        let gid = |n: u32| match n.wrapping_mul(2_654_435_761).rotate_left(7 + 9 * layer) {
            noise if layer == 0 => 1 + noise % 128,
            noise if noise % 37 < 2 => 1 + noise % 37,
            _ => 0,
        };
        let gids: Vec<_> = (0..width * height).map(|n| gid(n).to_string()).collect();
        format!(
            r#"<layer width="{width}" height="{height}"><data encoding="csv">{}</data></layer>"#,
            gids.join(",")
        )
    };
    format!(
        r#"<map width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>{}</map>"#,
        String::from_iter((0..layers).map(layer))
    )
}

fn main() {
    let tiles = Picture::from_fn(256, 128, |x, y| {
        let number = y / 16 * 16 + x / 16;
        if number >> (x % 8) & 1 == 1 { Rgba::grey(85) } else { Rgba::WHITE }
    });
    let files = MemoryFiles::new().with("tiles.png", tiles.to_png());
    println!("layers  screens  best ms");
    for layers in [1, 3] {
        for screens in [16, 128, 1280] {
            let file = SourceFile::new("map.tmx", tmx(screens, layers).into_bytes());
            let times = (0..20).map(|_| {
                let start = Instant::now();
                let map = Map::read(&file, &files, &MapOptions::default()).unwrap();
                assert_eq!(map.cells.len(), screens as usize * 80);
                start.elapsed()
            });
            println!("{layers:6} {screens:8} {:8.2}", times.min().unwrap().as_secs_f64() * 1e3);
        }
    }
}
