//! Small games, described in a few lines and built in memory.

use std::collections::BTreeMap;
use std::fmt::Write;

use cartwright_build::{Build, Diagnostics, MemoryFiles, Session};
use cartwright_emu::{Console, Model, Rom, Setup};
use cartwright_gfx::{Picture, Rgba};

use crate::large_game::font;
pub use crate::large_game::grey;
use crate::player::start;

type Properties = &'static [(&'static str, &'static str)];

/// Each cell of a map: its character, the shade that fills it, and its properties in Tiled.
const CELLS: &[(char, usize, Properties)] = &[
    ('.', 0, &[("name", "floor")]),
    ('#', 3, &[("collision", "solid")]),
    (':', 1, &[]),
    ('~', 2, &[("collision", "water")]),
    ('^', 2, &[("collision", "hazard")]),
    ('H', 1, &[("collision", "ladder")]),
    ('-', 2, &[("collision", "platform")]),
    ('O', 2, &[("collision", "pit")]),
    ('*', 2, &[("collision", "solid|soft"), ("becomes", "floor")]),
    ('_', 2, &[("collision", "empty,empty,solid,solid")]),
    ('/', 2, &[("collision", "slope_up")]),
    ('\\', 2, &[("collision", "slope_down")]),
    ('u', 2, &[("collision", "slope_up_low")]),
    ('U', 2, &[("collision", "slope_up_high")]),
    ('D', 2, &[("collision", "slope_down_high")]),
    ('d', 2, &[("collision", "slope_down_low")]),
    ('=', 2, &[("collision", "ice")]),
    ('<', 2, &[("collision", "conveyor_left")]),
    ('>', 2, &[("collision", "conveyor_right")]),
];

pub const ROOM: &str = "
    ##########
    #........#
    #........#
    #........#
    #...@....#
    #........#
    #........#
    ##########";

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Vec<u8> {
    Picture::from_fn(width, height, pixel).to_png()
}

pub fn cell_shade(cell: char) -> u8 {
    CELLS.iter().find(|known| known.0 == cell).map_or(0, |known| known.1 as u8)
}

pub fn rows(map: &str) -> Vec<Vec<char>> {
    map.split_whitespace().map(|row| row.chars().collect()).collect()
}

#[derive(Clone)]
pub struct Game {
    pub files: MemoryFiles,
    /// Lines of the manifest, by section.
    pub sections: BTreeMap<String, String>,
    kinds: Vec<BTreeMap<String, String>>,
    objects: String,
}

impl Game {
    /// A game whose first area is `here`. `@` on a map is a place called `start`.
    pub fn new(map: &str, settings: &str) -> Self {
        let files = MemoryFiles::new()
            .with("cells.png", png(16 * CELLS.len() as u32, 16, |x, _| grey(CELLS[x as usize / 16].1)))
            .with("block.png", png(16, 16, |_, _| grey(3)))
            // Tile n of the interface has n in the pixels of its top row.
            .with(
                "interface.png",
                png(320, 8, |x, y| grey(if y == 0 && (x / 8) >> (x % 8) & 1 == 1 { 3 } else { 0 })),
            )
            .with("font.png", font());
        let objects = "area,x,y,kind,name,script,flag\n".to_owned();
        Self { files, sections: BTreeMap::new(), kinds: Vec::new(), objects }
            .set("cartridge", "title = 'TEST'\ncolor = true")
            .set("game", "start = 'here.start'\nkinds = 'kinds.csv'\nobjects = 'objects.csv'")
            .set("sprites.block", "image = 'block.png'")
            .kind("name=hero, sprite=block, width=12, height=12, health=6")
            .area("here", map, settings)
    }

    pub fn top_down(map: &str) -> Self {
        Self::new(map, "")
    }

    pub fn side_view(map: &str) -> Self {
        Self::new(map, "view = 'side'")
    }

    pub fn set(mut self, section: &str, lines: &str) -> Self {
        writeln!(self.sections.entry(section.to_owned()).or_default(), "{lines}").unwrap();
        self
    }

    pub fn file(mut self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.insert(name, bytes);
        self
    }

    pub fn table(self, key: &str, text: &str) -> Self {
        self.file(&format!("{key}.csv"), text).set("game", &format!("{key} = '{key}.csv'"))
    }

    pub fn movement(self, rows: &str) -> Self {
        self.table("movement", &format!("name,value\n{}", rows.replace(' ', "\n")))
    }

    pub fn script(self, text: &str) -> Self {
        self.file("main.script", text).set("game", "scripts = ['main.script']")
    }

    pub fn with_text(self) -> Self {
        let characters: String = (' '..='~').collect();
        self.set("game", "interface = 'interface.png'")
            .set("font", &format!("image = 'font.png'\ncharacters = '''{characters}'''"))
    }

    /// Adds a kind written as `name=bat, speed=1`, or adds columns to the kind of that name.
    pub fn kind(mut self, columns: &str) -> Self {
        let columns: BTreeMap<_, _> = columns
            .split(", ")
            .map(|column| {
                column.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())).unwrap()
            })
            .collect();
        match self.kinds.iter_mut().find(|kind| kind["name"] == columns["name"]) {
            Some(kind) => kind.extend(columns),
            None => self.kinds.push(columns),
        }
        self
    }

    pub fn object(self, kind: &str, x: u8, y: u8) -> Self {
        self.scripted(kind, x, y, "", "")
    }

    pub fn scripted(mut self, kind: &str, x: u8, y: u8, script: &str, flag: &str) -> Self {
        writeln!(self.objects, "here,{x},{y},{kind},,{},{flag}", quoted(script)).unwrap();
        self
    }

    pub fn scripted_in(mut self, area: &str, kind: &str, x: u8, y: u8, script: &str) -> Self {
        writeln!(self.objects, "{area},{x},{y},{kind},,{},", quoted(script)).unwrap();
        self
    }

    pub fn named(mut self, name: &str, kind: &str, x: u8, y: u8) -> Self {
        writeln!(self.objects, "here,{x},{y},{kind},{name},,").unwrap();
        self
    }

    #[track_caller]
    pub fn errors(&self) -> String {
        self.try_build().unwrap_err().to_string()
    }

    /// Replaces the whole table, with the places in it.
    pub fn objects_table(self, text: &str) -> Self {
        Self { objects: format!("{text}\n"), ..self }
    }

    /// Names a cell of an area `start`.
    pub fn place(mut self, area: &str, x: usize, y: usize) -> Self {
        writeln!(self.objects, "{area},{x},{y},place,start,,").unwrap();
        self
    }

    pub fn area(mut self, name: &str, map: &str, settings: &str) -> Self {
        let rows = rows(map);
        let mut numbers = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                if cell == '@' {
                    self = self.place(name, x, y);
                }
                numbers.push((CELLS.iter().position(|known| known.0 == cell).unwrap_or(0) + 1).to_string());
            }
        }
        let mut tiles = String::new();
        for (id, (_, _, properties)) in CELLS.iter().enumerate() {
            let properties =
                properties.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
            write!(
                tiles,
                "<tile id='{id}'><properties>{}</properties></tile>",
                properties.collect::<String>()
            )
            .unwrap();
        }
        let image = format!("<image source='cells.png' width='{}' height='16'/>{tiles}", 16 * CELLS.len());
        let map = tiled_map(rows[0].len(), rows.len(), CELLS.len(), &image, &numbers.join(","));
        self.file(&format!("{name}.tmx"), map)
            .set(&format!("areas.{name}"), &format!("map = '{name}.tmx'\n{settings}"))
    }

    /// Ejects a module of the released engine, unchanged.
    pub fn on_first_engine(self) -> Self {
        self.file("engine/video/vram.asm", include_bytes!("../../../rom/released/1/video/vram.asm"))
    }

    pub fn try_build(&self) -> Result<Build, Diagnostics> {
        Session::new().build(&self.project())
    }

    #[track_caller]
    pub fn warnings(&self) -> String {
        self.try_build().unwrap().warnings.to_string()
    }

    /// `cargo xtask soak large` runs the tests again with each game made as large as can be.
    pub fn project(&self) -> MemoryFiles {
        let can_grow = cartwright_base::Files::read(&self.files, "engine/video/vram.asm".as_ref()).is_err();
        let is_large = can_grow && std::env::var_os("CARTWRIGHT_LARGE_GAMES").is_some();
        if is_large { self.clone().with_wide_ids().with_pages().sized("8M").files() } else { self.files() }
    }

    /// In place of any size that it has.
    pub fn sized(mut self, size: &str) -> Self {
        let lines = self.sections.entry("cartridge".to_owned()).or_default();
        *lines = lines.split_inclusive('\n').filter(|line| !line.starts_with("size = ")).collect();
        self.set("cartridge", &format!("size = '{size}'"))
    }

    /// Adds a file of the game's own assembly.
    pub fn assembly(self, text: &str) -> Self {
        self.file("own.asm", format!("INCLUDE \"engine.inc\"\n{text}\n"))
            .set("build", "sources = ['own.asm']")
    }

    fn files(&self) -> MemoryFiles {
        let mut manifest = "version = 1\n".to_owned();
        self.sections.iter().for_each(|(section, lines)| write!(manifest, "[{section}]\n{lines}").unwrap());
        let mut columns: Vec<_> = self.kinds.iter().flat_map(BTreeMap::keys).cloned().collect();
        columns.sort();
        columns.dedup();
        let mut kinds = columns.join(",");
        for kind in &self.kinds {
            let cells: Vec<_> =
                columns.iter().map(|column| quoted(kind.get(column).map_or("", |cell| cell))).collect();
            write!(kinds, "\n{}", cells.join(",")).unwrap();
        }
        let files = self.files.clone().with("cartwright.toml", manifest).with("kinds.csv", kinds);
        files.with("objects.csv", &self.objects)
    }

    #[track_caller]
    pub fn rom(&self) -> Rom {
        rom_of(&self.try_build().unwrap())
    }
}

/// A DMG at the game's first tick, for a test of the game's rules, which are the same on every console.
pub fn on_dmg(game: &Game) -> Console {
    start(&game.rom(), Setup::new(Model::Dmg))
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

pub fn rom_of(build: &Build) -> Rom {
    Rom::new(&build.rom, &build.sym).unwrap()
}

pub fn tiled_map(width: usize, height: usize, tile_count: usize, tileset: &str, numbers: &str) -> String {
    let cell = "tilewidth='16' tileheight='16'";
    format!(
        "<map version='1.10' orientation='orthogonal' width='{width}' height='{height}' {cell}>\
         <tileset firstgid='1' name='cells' {cell} tilecount='{tile_count}' columns='{tile_count}'>{tileset}</tileset>\
         <layer id='1' name='ground' width='{width}' height='{height}'><data encoding='csv'>{numbers}</data></layer></map>"
    )
}

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}
