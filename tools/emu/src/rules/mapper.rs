//! Rules about writes to the cartridge's mapper.

use super::{Rule, StepContext};
use crate::banking::BANK_SIZE;
use crate::cores::{Core, Region};

const RAM_BANK_SIZE: usize = 0x2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mapper {
    Absent,
    Mbc1,
    Mbc2,
    Mbc3,
    Mbc5 {
        rumbles: bool,
    },
    /// MBC7, the camera, HuC1 and HuC3: a ROM bank of up to seven bits at `$2000`, beside registers of their own.
    Special,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Register {
    RamEnable,
    RomBank,
    /// MBC5's ninth bit.
    RomBankHigh,
    /// On MBC1, also the two high bits of the ROM bank.
    RamBank,
    Other,
}

impl Mapper {
    pub fn of(cartridge_type: u8) -> Self {
        match cartridge_type {
            0x00 | 0x08 | 0x09 => Self::Absent,
            0x01..=0x03 => Self::Mbc1,
            0x05 | 0x06 => Self::Mbc2,
            0x0F..=0x13 => Self::Mbc3,
            0x19..=0x1E => Self::Mbc5 { rumbles: cartridge_type >= 0x1C },
            0x22 | 0xFC | 0xFE | 0xFF => Self::Special,
            _ => Self::Unknown,
        }
    }

    pub fn is_mbc5(self) -> bool {
        matches!(self, Self::Mbc5 { .. })
    }

    pub fn register_at(self, address: u16) -> Register {
        match (self, address) {
            (Self::Mbc2, ..=0x3FFF) if address & 0x100 == 0 => Register::RamEnable,
            (Self::Mbc2, ..=0x3FFF) => Register::RomBank,
            (_, ..=0x1FFF) => Register::RamEnable,
            (Self::Mbc5 { .. }, 0x3000..=0x3FFF) => Register::RomBankHigh,
            (_, 0x2000..=0x3FFF) => Register::RomBank,
            (_, 0x4000..=0x5FFF) => Register::RamBank,
            _ => Register::Other,
        }
    }

    /// The bits of the ROM bank's number that a write sets. A ROM's size is a power of two, so each register can
    /// be judged alone.
    fn rom_bank(self, register: Register, value: usize, banks: usize) -> usize {
        match (self, register) {
            (Self::Mbc1, Register::RomBank) => value & 0x1F,
            // In a smaller ROM these bits reach only the RAM.
            (Self::Mbc1, Register::RamBank) if banks > 0x20 => (value & 3) << 5,
            (Self::Mbc2, Register::RomBank) => value & 0x0F,
            (Self::Mbc3 | Self::Mbc5 { .. }, Register::RomBank) => value,
            (Self::Mbc5 { .. }, Register::RomBankHigh) => (value & 1) << 8,
            (Self::Special, Register::RomBank) => value & 0x7F,
            _ => 0,
        }
    }

    fn ram_bank(self, register: Register, value: usize) -> usize {
        match (self, register) {
            // Higher values select the clock's registers.
            (Self::Mbc3, Register::RamBank) if value < 8 => value,
            (Self::Mbc5 { rumbles }, Register::RamBank) => value & if rumbles { 0x07 } else { 0x0F },
            _ => 0,
        }
    }
}

pub fn after_write(context: &mut StepContext, mapper: Mapper, address: u16, value: u8) {
    let write = |problem: &str| format!("a write of ${value:02X} to ${address:04X}, {problem}");
    let register = mapper.register_at(address);
    let rom_banks = context.run.rom.bytes().len() / BANK_SIZE;
    let ram_banks = context.core.memory(Region::CartridgeRam).len() / RAM_BANK_SIZE;
    let is_banked = mapper.is_mbc5() && rom_banks > 2;
    let is_needed = match register {
        Register::RomBank if is_banked => true,
        Register::RomBankHigh if is_banked => value <= 1,
        Register::RamEnable => matches!(value, 0x00 | 0x0A),
        Register::RomBank => value == 1,
        Register::RomBankHigh | Register::RamBank => value == 0,
        Register::Other => false,
    };
    if mapper == Mapper::Absent {
        context.report_habit(Rule::RomWrite, |_| write("on a cartridge with no mapper"));
    } else if mapper.rom_bank(register, value.into(), rom_banks) >= rom_banks {
        context.report(Rule::RomWrite, |_| write("which selects a bank past the end of the ROM"));
    } else if ram_banks > 0 && mapper.ram_bank(register, value.into()) >= ram_banks {
        context.report_habit(Rule::RomWrite, |_| write("which selects a bank past the end of cartridge RAM"));
    } else if context.run.strict && !is_needed {
        let game = if is_banked { "a game with one bank of RAM" } else { "a 32 KB game" };
        context.report(Rule::RomWrite, |_| write(&format!("which {game} has no use for")));
    }
}
