//! What the command line, or a build, can choose, and the memory map that follows from it.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, SourceFile};
use cartwright_object::WarningGroup::{All, Default, Everything};
use cartwright_object::{SectionType, Warning, WarningFlags, parse_number};

pub const ASSERT: Warning = Warning::new("assert", Default);
pub const DIV: Warning = Warning::new("div", All);
pub const LARGE_CONSTANT: Warning = Warning::new("large-constant", Default);
const OBSOLETE: Warning = Warning::new("obsolete", Default);
pub const SHIFT: Warning = Warning::new("shift", All);
pub const SHIFT_AMOUNT: Warning = Warning::new("shift-amount", All);
pub const TRUNCATED: Warning = Warning::new("truncation", Default).at_level(1, 1);
pub const SIGN_LOST: Warning = Warning::new("truncation", Everything).at_level(2, 1);

pub const BANK_SIZE: u32 = 0x4000;

/// Build one with `..LinkOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct LinkOptions {
    /// `ROM0` covers all 32 KB (`-t`).
    pub tiny: bool,
    /// `WRAM0` covers all 8 KB (`-w`).
    pub wide_wram0: bool,
    /// As `wide_wram0`, and there is one bank of VRAM (`-d`).
    pub dmg: bool,
    /// What fills the ROM between sections (`-p`).
    pub pad_byte: u8,
    /// As `tiny`, and the ROM ends with its last section (`-x`).
    pub unpadded: bool,
    /// `-l`
    pub script: Option<PathBuf>,
    /// A ROM to write the sections over (`-O`).
    pub overlay: Option<SourceFile>,
    /// The `.map` lists no labels (`-M`).
    pub map_sections_only: bool,
    /// How many banks of each type to spread sections over; see [`scramble`](Self::scramble).
    pub scrambled_banks: [u32; 8],
    /// See [`switch_warning`](Self::switch_warning).
    pub warnings: WarningFlags,
}

impl LinkOptions {
    /// Applies what follows `-W`. An unknown name gives a warning.
    pub fn switch_warning(&mut self, flag: &str) -> Result<(), Diagnostic> {
        self.warnings
            .add(flag, &[ASSERT, DIV, LARGE_CONSTANT, OBSOLETE, SHIFT, SHIFT_AMOUNT, TRUNCATED, SIGN_LOST])
    }

    /// Applies what follows `-S`, such as `romx=64,wramx`.
    pub fn scramble(&mut self, spec: &str) -> Result<(), Diagnostic> {
        for part in spec.trim().split_terminator(',') {
            let (name, count) =
                part.split_once('=').map_or((part, None), |(name, count)| (name, Some(count)));
            let kind = [SectionType::Romx, SectionType::Sram, SectionType::Wramx]
                .into_iter()
                .find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
            let checked = kind.and_then(|kind| {
                let most = *kind.banks().end();
                let count = count.map_or((kind == SectionType::Wramx).then_some(most.into()), |it| {
                    parse_number(it.trim())
                });
                Some((kind, count.filter(|&count| count <= most.into())? as u32))
            });
            let (kind, count) = checked.ok_or_else(|| {
                Diagnostic::error(format!("cannot scramble `{}`", part.trim())).help(
                    "write `romx=N` (up to 65535), `sram=N` (up to 255), `wramx=N` (up to 7) or `wramx`",
                )
            })?;
            self.scrambled_banks[kind as usize] = count;
        }
        Ok(())
    }

    /// The type that takes in sections of `kind`.
    pub(crate) fn home_of(&self, kind: SectionType) -> SectionType {
        match kind {
            SectionType::Romx if self.tiny || self.unpadded => SectionType::Rom0,
            SectionType::Wramx if self.wide_wram0 || self.dmg => SectionType::Wram0,
            _ => kind,
        }
    }

    /// Of one bank.
    pub(crate) fn size_of(&self, kind: SectionType) -> u32 {
        let neighbour = match kind {
            SectionType::Rom0 => SectionType::Romx,
            SectionType::Wram0 => SectionType::Wramx,
            _ => kind,
        };
        kind.largest_size() / if self.home_of(neighbour) == kind { 1 } else { 2 }
    }

    /// The address after the last one.
    pub(crate) fn end_of(&self, kind: SectionType) -> u32 {
        kind.start() + self.size_of(kind)
    }

    pub(crate) fn banks_of(&self, kind: SectionType) -> RangeInclusive<u32> {
        if kind == SectionType::Vram && self.dmg { 0..=0 } else { kind.banks() }
    }
}
