//! A generated game of any size, for the benchmark and for the engine's tests.
//!
//! It plays itself. In each area `aN` a guide sets that area's flags, counts `visits`, spawns a kind, shows one text and
//! warps on. The last guide saves, and sets `toured`.

use std::fmt::Write;

use cartwright_build::MemoryFiles;
use cartwright_gfx::{Picture, Rgba};
use fastrand::Rng;

const GREYS: [u8; 4] = [255, 170, 85, 0];
const AREAS_FOR_A_TILESET: usize = 10;
const CELLS_IN_A_TILESET: u32 = 28;
const KINDS_FOR_A_SPRITE: usize = 5;
const MOST_SPRITES: usize = 250;
const WORDS: &str = "the a of and to in you is that it he was for on are with they at be this have from or one had by \
    but not what all were we when your can said there use each which she how their if will up other about out many \
    then them these so some her would make like him into time has look two more go see way could people my than \
    first water been call who oil its now find long down day did get come made may part lantern river stone gate \
    miller winter harbour shadow forest candle bridge north tower secret garden morning";

#[derive(Clone, Copy)]
pub struct Shape {
    pub areas: usize,
    /// Of each area, across and down.
    pub screens: (usize, usize),
    pub kinds: usize,
    pub flags: usize,
    pub texts: usize,
    pub songs: usize,
    /// About this much more bytecode is run through in the course of the tour.
    pub extra_bytecode: usize,
}

impl Shape {
    pub const LARGE: Self = Self {
        areas: 200,
        screens: (5, 2),
        kinds: 300,
        flags: 1000,
        texts: 5000,
        songs: 50,
        extra_bytecode: 0,
    };

    /// The members of a sort that belong to an area.
    pub fn share(&self, count: usize, area: usize) -> std::ops::Range<usize> {
        count * area / self.areas..count * (area + 1) / self.areas
    }

    /// The text that an area's guide shows, if it has any.
    pub fn shown_text(&self, area: usize) -> Option<usize> {
        let texts = self.share(self.texts, area);
        (!texts.is_empty()).then(|| texts.start + area % texts.len())
    }

    pub fn project(&self, size: &str) -> MemoryFiles {
        let mut files = MemoryFiles::new()
            .with("font.png", font())
            .with("interface.png", png(160, 8, |x, y| usize::from(x >= 8 && (x + y) % 5 == 0) * 3))
            .with("kinds.csv", self.kinds_table())
            .with("objects.csv", self.objects_table());
        let characters: String = (' '..='~').collect();
        let scripts: Vec<_> = (0..self.areas).map(|area| format!("scripts/a{area}.script")).collect();
        let mut manifest = format!(
            "version = 1\n[cartridge]\ntitle = 'LARGE'\nsize = '{size}'\nsave = 'battery'\ncolor = true\n\
             [game]\nstart = 'a0.start'\nkinds = 'kinds.csv'\nobjects = 'objects.csv'\ninterface = 'interface.png'\n\
             scripts = {scripts:?}\n[font]\nimage = 'font.png'\ncharacters = '''{characters}'''\n"
        );
        for (area, script) in scripts.iter().enumerate() {
            let tileset = area / AREAS_FOR_A_TILESET;
            if area % AREAS_FOR_A_TILESET == 0 {
                files.insert(format!("maps/t{tileset}.png"), tileset_image(tileset));
            }
            files.insert(format!("maps/a{area}.tmx"), self.map(area, tileset));
            files.insert(script, self.script(area));
            write!(manifest, "[areas.a{area}]\nmap = 'maps/a{area}.tmx'\n").unwrap();
            if self.songs > 0 {
                writeln!(manifest, "song = 's{}'", area * self.songs / self.areas).unwrap();
            }
        }
        for sprite in 0..self.sprites() {
            files.insert(format!("sprites/s{sprite}.png"), sprite_image(sprite));
            let settings = "frame = [16, 16]\nanimations = { idle = '9, 0, 1' }";
            writeln!(manifest, "[sprites.s{sprite}]\nimage = 'sprites/s{sprite}.png'\n{settings}").unwrap();
        }
        manifest += "[songs]\n";
        for number in 0..self.songs {
            files.insert(format!("songs/s{number}.song"), song(number));
            writeln!(manifest, "s{number} = 'songs/s{number}.song'").unwrap();
        }
        files.with("cartwright.toml", manifest)
    }

    fn sprites(&self) -> usize {
        (self.kinds / KINDS_FOR_A_SPRITE).clamp(1, MOST_SPRITES)
    }

    /// Kind `kN` has the health [`health`] of N.
    fn kinds_table(&self) -> String {
        let mut table =
            "name,sprite,width,height,health,trigger\nhero,s0,12,12,6,\nguide,none,16,16,,start\n".to_owned();
        for kind in 0..self.kinds {
            let sprite = kind * self.sprites() / self.kinds;
            writeln!(table, "k{kind},s{sprite},12,12,{},talk", health(kind)).unwrap();
        }
        table
    }

    fn objects_table(&self) -> String {
        let mut table = "area,x,y,kind,name,script\n".to_owned();
        for area in 0..self.areas {
            writeln!(table, "a{area},1,1,place,start,\na{area},2,1,guide,,visit_{area}").unwrap();
            for (index, kind) in self.share(self.kinds, area).enumerate() {
                writeln!(table, "a{area},{},{},k{kind},,read_{area}", 3 + index % 6, 2 + index / 6).unwrap();
            }
        }
        table
    }

    fn script(&self, area: usize) -> String {
        let mut script = String::new();
        let flags = self.share(self.flags, area);
        flags.clone().for_each(|flag| writeln!(script, "flag f{flag}").unwrap());
        writeln!(script, "script read_{area} {{").unwrap();
        for (index, number) in self.share(self.texts, area).enumerate() {
            writeln!(script, "  if topic == {index} {{ say \"{}\" }}", text(number)).unwrap();
        }
        // A gain is three bytes.
        let filler = "  a += 1\n".repeat(self.share(self.extra_bytecode, area).len() / 3);
        writeln!(script, "}}\nscript count_{area} {{\n{filler}  if area == a{area} {{ visits += 1 }}\n}}")
            .unwrap();

        writeln!(script, "script visit_{area} {{\n  if toured {{ return }}\n  wait 1; count_{area}").unwrap();
        flags.for_each(|flag| writeln!(script, "  f{flag} = true").unwrap());
        if let Some(kind) = self.share(self.kinds, area).next() {
            writeln!(script, "  spawn k{kind}").unwrap();
        }
        if let Some(shown) = self.shown_text(area) {
            writeln!(script, "  topic = {}; read_{area}", shown - self.share(self.texts, area).start)
                .unwrap();
        }
        match area + 1 {
            next if next < self.areas => writeln!(script, "  warp a{next}.start\n}}").unwrap(),
            _ => {
                script +=
                    "  toured = true; save\n}\nflag toured\ncounter topic, visits\nscript on_boot { load }\n"
            }
        }
        script
    }

    /// Patches of different cells on open ground.
    fn map(&self, area: usize, tileset: usize) -> String {
        let (width, height, mut rng) = (10 * self.screens.0, 8 * self.screens.1, Rng::with_seed(area as u64));
        let mut cells = vec![1; width * height];
        for _ in 0..cells.len() / 5 {
            let (left, top, cell) =
                (rng.usize(..width), rng.usize(..height), rng.u32(1..=CELLS_IN_A_TILESET));
            let (right, bottom) = (width.min(left + rng.usize(1..5)), height.min(top + rng.usize(1..4)));
            (top..bottom).for_each(|row| cells[row * width..][left..right].fill(cell));
        }
        let (numbers, size) =
            (Vec::from_iter(cells.iter().map(u32::to_string)).join(","), "tilewidth='16' tileheight='16'");
        format!(
            "<map version='1.10' orientation='orthogonal' width='{width}' height='{height}' {size}>\
             <tileset firstgid='1' name='t' {size} tilecount='{CELLS_IN_A_TILESET}' columns='{CELLS_IN_A_TILESET}'>\
             <image source='t{tileset}.png' width='{}' height='16'/></tileset>\
             <layer id='1' name='ground' width='{width}' height='{height}'><data encoding='csv'>{numbers}</data></layer></map>",
            16 * CELLS_IN_A_TILESET
        )
    }
}

pub fn health(kind: usize) -> u8 {
    (1 + kind % 251) as u8
}

/// It starts with its number, and fills most of one box.
pub fn text(number: usize) -> String {
    let (words, mut rng): (Vec<_>, _) = (WORDS.split_whitespace().collect(), Rng::with_seed(number as u64));
    (0..10).fold(number.to_string(), |text, _| text + " " + words[rng.usize(..words.len())]) + "."
}

fn png(width: u32, height: u32, shade: impl Fn(u32, u32) -> usize) -> Vec<u8> {
    Picture::from_fn(width, height, |x, y| grey(shade(x, y))).to_png()
}

/// A glyph is a full column and then its character's code, so that a test can read the screen.
pub fn font() -> Vec<u8> {
    let is_ink =
        |x: u32, y: u32| x >= 8 && (x.is_multiple_of(8) || (x % 8 == 1 && (x / 8 + 32) >> y & 1 == 1));
    Picture::from_fn(8 * 95, 8, |x, y| if is_ink(x, y) { grey(3) } else { Rgba::CLEAR }).to_png()
}

pub fn grey(shade: usize) -> Rgba {
    Rgba::rgb(GREYS[shade], GREYS[shade], GREYS[shade])
}

/// Rings, round a centre that is each cell's own. The first cell is blank.
fn tileset_image(tileset: usize) -> Vec<u8> {
    png(16 * CELLS_IN_A_TILESET, 16, |x, y| {
        let mut rng = Rng::with_seed(u64::from(x / 16) << 32 | tileset as u64);
        let (across, down) = ((x % 16 + rng.u32(..24)).pow(2), (y + rng.u32(..24)).pow(2));
        if x < 16 { 0 } else { ((across + 2 * down) / rng.u32(120..400) % 4) as usize }
    })
}

/// Two frames of a striped disc.
fn sprite_image(sprite: usize) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let mut rng = Rng::with_seed(u64::from(x / 16) << 32 | sprite as u64);
        let is_inside = (2 * (x % 16)).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2) < 240;
        let stripe = (x % 16 * rng.u32(1..9) + y * rng.u32(1..9) + rng.u32(..60)) / rng.u32(15..40);
        if is_inside { grey([0, 1, 3][stripe as usize % 3]) } else { Rgba::CLEAR }
    };
    Picture::from_fn(32, 16, pixel).to_png()
}

fn song(number: usize) -> String {
    let mut rng = Rng::with_seed(number as u64);
    let mut track = |octave: u8, length: u8| {
        let notes =
            (0..16 * length).map(|_| format!("{}{octave}:{length}", char::from(b"cdega"[rng.usize(..5)])));
        Vec::from_iter(notes).join(" ")
    };
    let (tune, bass) = (track(5, 8), track(3, 4));
    let instruments = "instrument lead duty=50 volume=9 decay=3\ninstrument bass wave=triangle";
    format!("tempo {}\n{instruments}\npulse2: lead {tune}\nwave: bass {bass}\n", 90 + number % 60)
}
