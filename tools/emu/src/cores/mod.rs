//! The two emulators behind one interface. All `unsafe` code is in `sameboy` and `libretro`.

mod boot;
mod libretro;
mod mgba;
mod resample;
mod sameboy;
mod sgb_state;
pub mod trace;

pub use boot::power_on;
pub use mgba::{Mgba, mgba_available};
pub use sameboy::{CpuMode, SameBoy, VramDma};

use crate::{Address, Buttons, Registers, Screen};

/// A memory with all its banks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Rom,
    Vram,
    CartridgeRam,
    Wram,
    Oam,
    Hram,
}

pub trait Core: Send {
    fn memory(&self, region: Region) -> &[u8];
    fn memory_mut(&mut self, region: Region) -> &mut [u8];
    /// The bank in the switchable part of a region.
    fn bank(&self, region: Region) -> u16;
    fn read_register(&self, address: u16) -> u8;
    fn write_register(&mut self, address: u16, value: u8);
    fn registers(&self) -> Registers;
    fn set_buttons(&mut self, buttons: Buttons);
    fn run_frame(&mut self);
    /// The address of the illegal opcode that has locked the CPU.
    fn locked_at(&self) -> Option<u16>;
    /// The last whole frame.
    fn screen(&self) -> Screen;
    fn take_audio(&mut self) -> Vec<[i16; 2]>;
    fn save(&self) -> Vec<u8>;
    fn load(&mut self, state: &[u8], buttons: Buttons, screen: Option<&Screen>);

    /// Where an address is, or `None` for a hardware register.
    fn find(&self, address: Address) -> Option<(Region, usize)> {
        let offset = usize::from(address.offset);
        let bank = |region| usize::from(address.bank.unwrap_or_else(|| self.bank(region)));
        Some(match offset {
            0x0000..=0x3FFF => (Region::Rom, offset),
            // A label's bank 0 is that of a 32 KB layout, but MBC5 can really map bank 0 here.
            0x4000..=0x7FFF if address.bank == Some(0) => (Region::Rom, offset),
            0x4000..=0x7FFF => (Region::Rom, bank(Region::Rom) * 0x4000 + offset - 0x4000),
            0x8000..=0x9FFF => (Region::Vram, bank(Region::Vram) * 0x2000 + offset - 0x8000),
            0xA000..=0xBFFF => (Region::CartridgeRam, bank(Region::CartridgeRam) * 0x2000 + offset - 0xA000),
            0xC000..=0xFDFF if offset & 0x1000 == 0 => (Region::Wram, offset & 0xFFF),
            0xC000..=0xFDFF => (Region::Wram, bank(Region::Wram).max(1) * 0x1000 + (offset & 0xFFF)),
            0xFE00..=0xFEFF => (Region::Oam, offset - 0xFE00),
            0xFF80..=0xFFFE => (Region::Hram, offset - 0xFF80),
            _ => return None,
        })
    }

    /// Reads without side effects, whatever the PPU or the mapper would allow. Absent memory reads `$FF`.
    fn peek(&self, address: Address) -> u8 {
        match self.find(address) {
            Some((region, at)) => self.memory(region).get(at).copied().unwrap_or(0xFF),
            None => self.read_register(address.offset),
        }
    }

    /// An address with the bank that is mapped there now.
    fn mapped(&self, offset: u16) -> Address {
        let bank = match offset {
            0x4000..=0x7FFF => self.bank(Region::Rom),
            0x8000..=0x9FFF => self.bank(Region::Vram),
            0xA000..=0xBFFF => self.bank(Region::CartridgeRam),
            0xD000..=0xDFFF => self.bank(Region::Wram),
            _ => 0,
        };
        Address { bank: Some(bank), offset }
    }
}
