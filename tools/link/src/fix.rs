//! Writing a ROM's header and checksums.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_object::{Warning, WarningFlags, WarningGroup};

use crate::cartridge::{self, Tpp1};

const MBC: Warning = Warning::new("mbc", WarningGroup::Default);
const OBSOLETE: Warning = Warning::new("obsolete", WarningGroup::Default);
const OVERWRITE: Warning = Warning::new("overwrite", WarningGroup::Default);
const SGB: Warning = Warning::new("sgb", WarningGroup::Default);
const TRUNCATION: Warning = Warning::new("truncation", WarningGroup::Default);

/// What the boot ROM compares the header with.
const LOGO: [u8; 48] =
    *b"\xCE\xED\x66\x66\xCC\x0D\x00\x0B\x03\x73\x00\x83\x00\x0C\x00\x0D\x00\x08\x11\x1F\x88\x89\x00\x0E\
    \xDC\xCC\x6E\xE6\xDD\xDD\xD9\x99\xBB\xBB\x67\x63\x6E\x0E\xEC\xCC\xDD\xDC\x99\x9F\xBB\xB9\x33\x3E";
const SMALLEST_ROM: usize = 0x8000;
const OLD_LICENSEE: usize = 0x14B;
const GLOBAL_CHECKSUM: usize = 0x14E;
/// The old licensee code that sends the console to the new one.
const SEE_NEW_LICENSEE: u8 = 0x33;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourSupport {
    /// `-c`
    Compatible,
    /// `-C`
    Required,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treatment {
    Fix,
    /// Writes the inverse of the right value.
    Spoil,
}

/// The header fields to write; the rest are left as they are. Build one with `..FixOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct FixOptions {
    /// Fixes the logo and both checksums, where no treatment is given (`-v`).
    pub validate: bool,
    /// For the logo, the header checksum and the global checksum (`-f`).
    pub treatments: [Option<Treatment>; 3],
    /// Another logo, as six 1bpp tiles (`-L`).
    pub logo: Option<[u8; 48]>,
    /// Pads to a valid size with this byte, and writes that size (`-p`).
    pub pad_byte: Option<u8>,
    /// `-t`
    pub title: Option<Vec<u8>>,
    /// `-i`
    pub game_id: Option<Vec<u8>>,
    /// `-k`
    pub new_licensee: Option<Vec<u8>>,
    pub colour: Option<ColourSupport>,
    /// `-s`
    pub super_game_boy: bool,
    /// `-j`
    pub overseas: bool,
    /// See [`set_cartridge`](Self::set_cartridge).
    pub cartridge_type: Option<u8>,
    pub tpp1: Option<Tpp1>,
    /// `-r`
    pub ram_size: Option<u8>,
    /// `-l`
    pub old_licensee: Option<u8>,
    /// `-n`
    pub version: Option<u8>,
    /// See [`switch_warning`](Self::switch_warning).
    pub warnings: WarningFlags,
}

impl FixOptions {
    /// Applies what follows `-W`. An unknown name gives a warning.
    pub fn switch_warning(&mut self, flag: &str) -> Result<(), Diagnostic> {
        self.warnings.add(flag, &[MBC, OBSOLETE, OVERWRITE, SGB, TRUNCATION])
    }

    /// `-O`, which is an old way to say `-Wno-overwrite`. Returns the warning about that.
    pub fn allow_overwriting(&mut self) -> Option<Diagnostic> {
        let warning = self.warnings.check(OBSOLETE, || "`-O` is obsolete: use `-Wno-overwrite`".into());
        self.switch_warning("no-overwrite").err().or(warning)
    }

    /// Applies what follows `-m`, and returns any warning about it.
    pub fn set_cartridge(&mut self, name: &str) -> Result<Option<Diagnostic>, Diagnostic> {
        let cartridge = cartridge::parse(name)?;
        (self.cartridge_type, self.tpp1) = (Some(cartridge.code), cartridge.tpp1);
        Ok(cartridge.caveat.and_then(|caveat| self.warnings.check(MBC, || caveat.into())))
    }

    /// Cuts the texts to the room that they have, with a warning for each.
    pub fn shorten_texts(&mut self) -> Diagnostics {
        let title_room = if self.game_id.is_some() { 11 } else { 16 - usize::from(self.colour.is_some()) };
        let texts = [
            ("title", &mut self.title, title_room),
            ("game ID", &mut self.game_id, 4),
            ("licensee", &mut self.new_licensee, 2),
        ];
        let cut = |(what, text, room): (&str, &mut Option<Vec<u8>>, usize)| {
            let text = text.as_mut().filter(|text| text.len() > room)?;
            let message = format!("the {what} \"{}\" is cut to {room} bytes", String::from_utf8_lossy(text));
            text.truncate(room);
            self.warnings.check(TRUNCATION, || message)
        };
        texts.into_iter().filter_map(cut).collect()
    }

    fn mapper_doubt(&self) -> Option<String> {
        if self.tpp1.is_some() {
            return self.overseas.then(|| "TPP1 has no region byte, so `-j` does nothing".into());
        }
        let (code, size) = (self.cartridge_type?, self.ram_size?);
        let (usual, is_usual) = match code {
            0x08 | 0x09 => ("1", size == 1),
            _ if cartridge::has_ram(code) => ("2 or more", size >= 2),
            _ => ("0", size == 0),
        };
        (!is_usual)
            .then(|| format!("cartridge type ${code:02X} goes with a RAM size code of {usual}, not {size}"))
    }
}

struct Header<'a> {
    rom: &'a mut Vec<u8>,
    flags: &'a WarningFlags,
    found: Diagnostics,
}

impl Header<'_> {
    fn write(&mut self, what: &str, address: usize, bytes: Option<impl AsRef<[u8]>>) {
        let Some(new) = bytes.as_ref().map(AsRef::as_ref) else { return };
        let old = &mut self.rom[address..][..new.len()];
        if old.iter().zip(new).any(|(old, new)| *old != 0 && old != new) {
            let message = || format!("the {what} at ${address:04X} was neither 0 nor what it now is");
            self.found.extend(self.flags.check(OVERWRITE, message));
        }
        old.copy_from_slice(new);
    }

    fn write_byte(&mut self, what: &str, address: usize, byte: Option<u8>) {
        self.write(what, address, byte.map(|byte| [byte]));
    }

    fn write_fields(&mut self, options: &FixOptions) {
        self.write("title", 0x134, options.title.as_ref());
        self.write("game ID", 0x13F, options.game_id.as_ref());
        let colour = options.colour.map(|colour| if colour == ColourSupport::Required { 0xC0 } else { 0x80 });
        self.write_byte("colour flag", 0x143, colour);
        self.write("new licensee", 0x144, options.new_licensee.as_ref());
        self.write_byte("Super Game Boy flag", 0x146, options.super_game_boy.then_some(0x03));
        self.write_byte("cartridge type", 0x147, options.cartridge_type);
        if let Some(tpp1) = options.tpp1 {
            self.write("TPP1 mark", 0x149, Some([0xC1, 0x65]));
            self.write("TPP1 revision", 0x150, Some([1, tpp1.minor_revision]));
            self.write_byte("RAM size", 0x152, options.ram_size);
            self.write_byte("TPP1 feature byte", 0x153, Some(tpp1.features));
        } else {
            self.write_byte("RAM size", 0x149, options.ram_size);
            self.write_byte("region", 0x14A, options.overseas.then_some(1));
        }
        self.write_byte("old licensee", OLD_LICENSEE, options.old_licensee);
        self.write_byte("version", 0x14C, options.version);
        if options.super_game_boy && self.rom[OLD_LICENSEE] != SEE_NEW_LICENSEE {
            let message =
                || "a Super Game Boy ignores its flag unless the old licensee (`-l`) is 0x33".into();
            self.found.extend(self.flags.check(SGB, message));
        }
    }
}

/// The header holds the logo's upper half and then its lower, in blocks of 4 by 4 pixels.
fn arrange_logo(tiles: &[u8; 48]) -> [u8; 48] {
    std::array::from_fn(|index| {
        let (half, tile, is_right, row_pair) = (index / 24, index % 24 / 4, index % 4 >= 2, index % 2);
        let nibble = |row: usize| {
            tiles[tile * 8 + half * 4 + row_pair * 2 + row] >> if is_right { 0 } else { 4 } & 0xF
        };
        nibble(0) << 4 | nibble(1)
    })
}

/// Returns the warnings.
pub fn fix(rom: &mut Vec<u8>, options: &FixOptions) -> Result<Diagnostics, Diagnostics> {
    let header_end = if options.tpp1.is_some() { 0x154 } else { 0x150 };
    if rom.len() < header_end {
        let error = Diagnostic::error(format!(
            "this has {} bytes, and a header ends at byte {header_end}",
            rom.len()
        ));
        return Err(error.help("give a ROM that the linker wrote, without `-x`").into());
    }
    let mut options = options.clone();
    let mut found = options.shorten_texts();
    found.extend(options.mapper_doubt().and_then(|doubt| options.warnings.check(MBC, || doubt)));
    let mut header = Header { rom, flags: &options.warnings, found };
    // What each right value is XORed with, if it is written.
    let [logo, header_sum, global_sum] = options.treatments.map(|treatment| {
        let treatment = treatment.or(options.validate.then_some(Treatment::Fix))?;
        Some(if treatment == Treatment::Spoil { 0xFF } else { 0 })
    });
    let picture = options.logo.as_ref().map_or(LOGO, arrange_logo);
    header.write("logo", 0x104, logo.map(|mask| picture.map(|byte| byte ^ mask)));
    header.write_fields(&options);
    if let Some(byte) = options.pad_byte {
        let size = header.rom.len().next_power_of_two().max(SMALLEST_ROM);
        header.rom.resize(size, byte);
        header.rom[0x148] = (size / SMALLEST_ROM).ilog2() as u8;
    }
    let sum = header.rom[0x134..0x14D].iter().fold(0u8, |sum, &byte| sum.wrapping_sub(byte).wrapping_sub(1));
    header.write_byte("header checksum", 0x14D, header_sum.map(|mask| sum ^ mask));
    let add = |bytes: &[u8]| bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    let sum = add(&header.rom[..GLOBAL_CHECKSUM]).wrapping_add(add(&header.rom[GLOBAL_CHECKSUM + 2..]));
    header.write(
        "global checksum",
        GLOBAL_CHECKSUM,
        global_sum.map(|mask| sum.to_be_bytes().map(|it| it ^ mask)),
    );
    header.found.into_result()
}
