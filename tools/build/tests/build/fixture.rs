//! Small projects, and ways to look at what they build.

use std::path::Path;

use cartwright_base::write_atomically;
use cartwright_build::{Build, MemoryFiles, Session};
use cartwright_gfx::{Picture, Rgba};

pub const HEAD: &str = "version = 1\n[cartridge]\ntitle = \"TEST\"\n";
pub const BARE: &str = "[build]\nbare = true\nsources = [\"src\"]\n";
pub const ASSETS: &str = "[tables.waves]\nfile = \"assets/waves.csv\"\nfields = \"id:u8, x:u16\"\n\
                          [images.logo]\nimage = \"assets/logo.png\"\n";
pub const WAVES: &str = "id,x\n161,45746\n163,46260\n";
pub const WAVES_BYTES: [u8; 6] = [0xA1, 0xB2, 0xB2, 0xA3, 0xB4, 0xB4];

/// The header, then a section `game/main/Start` that ends with `code`.
pub fn program(code: &str) -> String {
    format!(
        "INCLUDE \"game.inc\"\nSECTION \"game/header\", ROM0[$100]\n\tjp Start\n\tds $150 - @\n\
         SECTION \"game/main/Start\", ROM0\nStart::\n{code}\n"
    )
}

/// A bare project. `settings` follows the keys of `[build]`, and may go on to other tables.
pub fn bare(settings: &str, code: &str) -> MemoryFiles {
    MemoryFiles::new()
        .with("cartwright.toml", [HEAD, BARE, settings].concat())
        .with("src/main.asm", program(code))
}

/// A bare project with a table and an image.
pub fn with_assets(code: &str) -> MemoryFiles {
    bare(ASSETS, &format!("\tcall Asset_Find\n\tcall Asset_Unpack\n{code}"))
        .with("assets/waves.csv", WAVES)
        .with("assets/logo.png", png(32, 16, |x, y| ((x / 3 + y * x / 16) % 4) as u8))
}

/// A picture in the four shades, where 0 is white.
pub fn png(width: u32, height: u32, shade: impl Fn(u32, u32) -> u8) -> Vec<u8> {
    Picture::from_fn(width, height, |x, y| Rgba::grey(255 - 85 * shade(x, y))).to_png()
}

/// A repeatable byte that no codec can predict.
pub fn noise(index: u32) -> u8 {
    let mixed = index.wrapping_add(1).wrapping_mul(0x9E37_79B1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as u8
}

#[track_caller]
pub fn built(files: &MemoryFiles) -> Build {
    Session::new().build(files).unwrap()
}

/// The errors, as a user sees them.
#[track_caller]
pub fn refused(files: &MemoryFiles) -> String {
    Session::new().build(files).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

pub fn address(build: &Build, label: &str) -> Option<usize> {
    let place = build.sym.lines().find_map(|line| line.strip_suffix(label)?.strip_suffix(' '))?;
    usize::from_str_radix(place.split_once(':')?.1, 16).ok()
}

/// The bytes of the ROM from a label on.
#[track_caller]
pub fn from<'a>(build: &'a Build, label: &str) -> &'a [u8] {
    &build.rom[address(build, label).expect("the label is in the .sym file")..]
}

pub fn holds(rom: &[u8], bytes: &[u8]) -> bool {
    rom.windows(bytes.len()).any(|window| window == bytes)
}

pub fn save(files: &MemoryFiles, root: &Path) {
    files.iter().for_each(|file| write_atomically(&root.join(file.path()), file.bytes()).unwrap());
}
