//! A small game that each test changes.

use cartwright_base::{MemoryFiles, SourceText};
use cartwright_cache::Cache;
use cartwright_content::{Context, compile};
use cartwright_gfx::{Picture, Rgba};

use crate::rom::Rom;

pub const GREENS: [Rgba; 4] =
    [Rgba::rgb(222, 255, 206), Rgba::rgb(132, 198, 115), Rgba::rgb(49, 107, 82), Rgba::rgb(8, 24, 33)];
pub const REDS: [Rgba; 4] =
    [Rgba::rgb(255, 231, 198), Rgba::rgb(231, 132, 82), Rgba::rgb(148, 49, 33), Rgba::rgb(33, 8, 0)];
pub const INKS: [Rgba; 4] = [Rgba::CLEAR, Rgba::WHITE, Rgba::rgb(255, 132, 0), Rgba::BLACK];

/// A colour number that looks random, and differs with the seed.
pub fn noise(seed: u32, x: u32, y: u32) -> usize {
    let mixed = (u64::from(seed) << 16 | u64::from(x) << 8 | u64::from(y))
        .wrapping_add(1)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 62) as usize
}

/// A map in which each 8x8 square is the noise of the seed that `tile` gives for its column and row.
pub fn map(cells: (u32, u32), colours: [Rgba; 4], tile: impl Fn(u32, u32) -> u32) -> Picture {
    Picture::from_fn(16 * cells.0, 16 * cells.1, |x, y| colours[noise(tile(x / 8, y / 8), x % 8, y % 8)])
}

/// Frames of 16x16 in a row, with no clear pixel.
pub fn sheet(seeds: &[u32], colours: [Rgba; 4]) -> Picture {
    Picture::from_fn(16 * seeds.len() as u32, 16, |x, y| {
        colours[noise(seeds[x as usize / 16], x % 16, y).max(1)]
    })
}

pub struct Project {
    pub files: MemoryFiles,
    pub cache: Cache,
    pub colour: bool,
    pub saves: bool,
    game: String,
    sections: String,
    texts: [(&'static str, String); 3],
}

impl Project {
    /// One screen, `home`, with the place `home.start` and a hero.
    pub fn new() -> Self {
        let texts = [
            ("kinds.csv", "name,script,drop,palette,sprite\nhero\n".to_owned()),
            ("objects.csv", "area,x,y,kind,name,to,once,flag,script\nhome,1,1,place,start\n".to_owned()),
            ("game.script", String::new()),
        ];
        let game =
            "start = 'home.start'\nkinds = 'kinds.csv'\nobjects = 'objects.csv'\nscripts = ['game.script']\n"
                .to_owned();
        let project = Self {
            files: MemoryFiles::new(),
            cache: Cache::new(),
            colour: true,
            saves: true,
            game,
            sections: String::new(),
            texts,
        };
        project.area("home", &map((10, 8), GREENS, |_, _| 0), "").sprite("hero", &sheet(&[0], INKS), "")
    }

    pub fn file(mut self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.files.insert(path, bytes);
        self
    }

    pub fn png(self, path: &str, picture: &Picture) -> Self {
        self.file(path, picture.to_png())
    }

    /// Adds keys to `[game]`.
    pub fn game(mut self, keys: &str) -> Self {
        self.game += &format!("{keys}\n");
        self
    }

    pub fn section(mut self, text: &str) -> Self {
        self.sections += &format!("{text}\n");
        self
    }

    pub fn area(self, name: &str, picture: &Picture, keys: &str) -> Self {
        self.png(&format!("{name}.png"), picture)
            .section(&format!("[areas.{name}]\nmap = '{name}.png'\n{keys}"))
    }

    /// Adds a door to it from `home`, whose top row has room for ten.
    pub fn linked_area(self, name: &str, picture: &Picture, keys: &str) -> Self {
        let column = self.texts[1].1.matches("door").count();
        self.area(name, picture, keys)
            .objects(&format!("{name},1,1,place,in\nhome,{column},0,door,,{name}.in"))
    }

    pub fn sprite(self, name: &str, picture: &Picture, keys: &str) -> Self {
        let section = format!("[sprites.{name}]\nimage = '{name}.png'\nframe = [16, 16]\n{keys}");
        self.png(&format!("{name}.png"), picture).section(&section)
    }

    fn append(mut self, text: usize, lines: &str) -> Self {
        self.texts[text].1 += &format!("{lines}\n");
        self
    }

    /// `name,script,drop,palette,sprite`
    pub fn kinds(self, rows: &str) -> Self {
        self.append(0, rows)
    }

    /// `area,x,y,kind,name,to,once,flag,script`
    pub fn objects(self, rows: &str) -> Self {
        self.append(1, rows)
    }

    pub fn script(self, lines: &str) -> Self {
        self.append(2, lines)
    }

    /// Replaces text in the tables, the script and the manifest.
    pub fn replace(mut self, old: &str, new: &str) -> Self {
        let texts = self.texts.iter_mut().map(|(_, text)| text).chain([&mut self.sections, &mut self.game]);
        texts.for_each(|text| *text = text.replace(old, new));
        self
    }

    fn compile(&mut self) -> Result<Rom, String> {
        self.texts.iter().for_each(|(path, text)| self.files.insert(path, text));
        let text = SourceText::new("cartwright.toml", format!("[game]\n{}{}", self.game, self.sections));
        let context = Context {
            files: &self.files,
            manifest: &text,
            cache: &self.cache,
            engine: true,
            colour: self.colour,
            saves: self.saves,
            tuning: false,
            load_cycles: 2_000_000,
            bank_size: 1024,
        };
        let content =
            compile(&toml::from_str(text.as_str()).unwrap(), &context).map_err(|found| found.to_string())?;
        content.updated_sources.iter().for_each(|file| self.files.insert(file.path(), file.bytes()));
        Ok(Rom(content))
    }

    #[track_caller]
    pub fn build(&mut self) -> Rom {
        self.compile().unwrap_or_else(|found| panic!("{found}"))
    }

    /// Checks that the build fails, and that what it says holds each of these.
    #[track_caller]
    pub fn refuses(mut self, parts: &[&str]) {
        let found = self.compile().err().expect("the build should fail") + "\n";
        assert!(
            parts.iter().chain(&["help:"]).all(|part| found.contains(part)),
            "expected {parts:?} in:\n{found}"
        );
    }
}
