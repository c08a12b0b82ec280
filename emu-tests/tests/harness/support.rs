//! Assembling test ROMs.

use std::path::Path;

use cartwright_asm::{Options, assemble};
use cartwright_base::{MemoryFiles, SourceFile};
use cartwright_emu::{Input, Rom};
use cartwright_link::{ColourSupport, FixOptions, LinkOptions, fix, link};

#[derive(Clone, Copy)]
pub enum Board {
    Plain,
    Colour,
    Battery,
    /// A cartridge type, a code for its RAM's size, and its ROM banks.
    Mapper(u8, u8, usize),
    /// A colour MBC5 with this many banks, linked with `ROMX`.
    Banked(usize),
}

/// The bytes and the symbol file of `source`, which follows `prelude.inc`.
pub fn build(source: &str, board: Board) -> (Vec<u8>, String) {
    let files = MemoryFiles::new().with("test.asm", [include_str!("prelude.inc"), source, "\n"].concat());
    let assembly = assemble(&files, Path::new("test.asm"), &Options::default());
    let object = assembly.object.unwrap_or_else(|| panic!("{}", assembly.diagnostics));
    let options =
        LinkOptions { tiny: !matches!(board, Board::Banked(_)), pad_byte: 0xFF, ..LinkOptions::default() };
    let linked =
        link(&files, &[object], &options).unwrap_or_else(|failure| panic!("{}", failure.diagnostics));
    let mut header = FixOptions { pad_byte: Some(0xFF), ..FixOptions::default() };
    header.validate = true;
    let mut bytes = linked.rom.clone();
    match board {
        Board::Plain => {}
        Board::Colour => header.colour = Some(ColourSupport::Compatible),
        Board::Battery => (header.cartridge_type, header.ram_size) = (Some(0x03), Some(0x02)),
        Board::Banked(banks) => {
            (header.cartridge_type, header.colour) = (Some(0x19), Some(ColourSupport::Compatible));
            bytes.resize(banks * 0x4000, 0xFF);
        }
        Board::Mapper(kind, ram, banks) => {
            (header.cartridge_type, header.ram_size) = (Some(kind), Some(ram));
            bytes.resize(banks * 0x4000, 0xFF);
        }
    }
    fix(&mut bytes, &header).unwrap();
    (bytes, linked.sym())
}

pub fn rom(source: &str, board: Board) -> Rom {
    let (bytes, symbols) = build(source, board);
    Rom::new(&bytes, &symbols).unwrap()
}

/// What finished games do with no harm, on a cartridge with no mapper and no colour.
pub const HABITS: [&str; 6] = [
    "put rVBK, 0",
    "ldh a, [rKEY1]",
    "put $2000, 1",
    "put 0, 0",
    "lcd_off\nput $FEA0, 0",
    "put rNR52, 0\nput rNR50, 0",
];

pub const WALKER: &str = include_str!("walker.asm");

pub fn walker() -> Rom {
    rom(WALKER, Board::Battery)
}

/// The walker, with `code` run when Select is pressed at some time after up.
pub fn walker_with_trap(code: &str) -> Rom {
    rom(&format!("DEF TRAP EQUS \"{code}\"\n{WALKER}"), Board::Battery)
}

pub fn input(text: &str) -> Input {
    Input::parse(&SourceFile::new("test.input", text.as_bytes())).unwrap()
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "expected `{part}` in:\n{text}");
    }
}
