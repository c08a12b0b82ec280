//! Every format of map and table, as a user meets it.

mod commands;
mod in_the_rom;
mod world;

use std::path::Path;
use std::process::Command;

use cartwright_base::SourceFile;
use cartwright_gfx::{Picture, Rgba};

const SHEETS: [(&str, &[u8]); 5] = [
    ("objects.csv", b"area,x,y,kind\nroom,6,3,post\n"),
    ("objects.tsv", b"Kind\tY\tX\tArea\r\npost\t3\t6.0\troom\r\n"),
    ("objects.xlsx", include_bytes!("sheets/objects.xlsx")),
    ("objects.xls", include_bytes!("sheets/objects.xls")),
    ("objects.ods", include_bytes!("sheets/objects.ods")),
];

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture(&self, name: &str) -> Picture {
        Picture::from_png(&SourceFile::new(Path::new(name), self.read(name))).unwrap()
    }

    /// Checks the exit status, and returns standard error.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cartwright"));
        let output = command.current_dir(&self.0).args(arguments.split(' ')).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}\n{messages}");
        messages
    }

    /// One screen of floor with a wall down its ninth column, in each format of map.
    fn with_rooms() -> Self {
        let folder = Self::new();
        let tiles = |side: u32| Picture::from_fn(2 * side, side, |x, y| tile_pixel(x >= side, y < side / 2));
        folder.write("tiles.png", tiles(16).to_png());
        let gids = (0..80).map(|n| if is_wall(n % 10) { "2" } else { "1" }).collect::<Vec<_>>().join(",");
        folder.write(
            "room.tmx",
            format!(
                r#"<map width="10" height="8" tilewidth="16" tileheight="16">
                <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="1" type="solid"/></tileset>
                <layer width="10" height="8"><data encoding="csv">{gids}</data></layer></map>"#
            ),
        );
        folder.write(
            "room.tmj",
            format!(
                r#"{{"width": 10, "height": 8, "tilewidth": 16, "tileheight": 16,
                "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png", "tiles": [{{"id": 1, "type": "solid"}}]}}],
                "layers": [{{"type": "tilelayer", "width": 10, "height": 8, "data": [{gids}]}}]}}"#
            ),
        );
        folder.write("room.png", room().to_png());
        folder.write("walls.png", Picture::from_fn(10, 8, |x, _| tile_pixel(is_wall(x), true)).to_png());
        folder.write("room.memap", memap(&tiles(50)));
        folder
    }
}

fn is_wall(column: u32) -> bool {
    column == 8
}

fn tile_pixel(is_wall: bool, is_upper_half: bool) -> Rgba {
    Rgba::grey(match (is_wall, is_upper_half) {
        (false, _) => 255,
        (true, true) => 85,
        (true, false) => 170,
    })
}

fn room() -> Picture {
    Picture::from_fn(160, 128, |x, y| tile_pixel(is_wall(x / 16), y % 16 < 8))
}

fn memap(tiles: &Picture) -> Vec<u8> {
    use std::io::Write;
    let layer = |cell: fn(bool) -> String| {
        String::from_iter((0..10).map(|x| format!("[{}]", cell(is_wall(x)).repeat(8))))
    };
    let hits = layer(|is_wall| format!("{} ", !is_wall));
    let floor = layer(|is_wall| format!("{{:x {} :y 0 :tileset :tiles}}", u8::from(is_wall)));
    let map = format!("^{{:hit-layer [{hits}]}} [[{floor}]]");
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("tiles.png", tiles.to_png()), ("room.memap", map.into_bytes())] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
