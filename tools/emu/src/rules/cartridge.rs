//! Rules about the cartridge: its header, its mapper and its RAM.

use super::mapper::{self, Mapper, Register};
use super::{Rule, StepContext};
use crate::Address;
use crate::cores::trace::Access;
use crate::cores::{Core, Region};
use crate::header::*;

#[derive(Clone, Default)]
pub struct Cartridge {
    enabled_at: Option<Address>,
    used_this_frame: bool,
}

impl Cartridge {
    pub fn after_access(&mut self, context: &mut StepContext, access: &Access) {
        let kind = context.run.rom.bytes()[CARTRIDGE_TYPE];
        let Access { address, value, .. } = *access;
        if address >= 0xA000 {
            self.used_this_frame = true;
            let has_clock = matches!(kind, 0x0F | 0x10);
            let problem = match kind {
                // Cameras, sensors and infrared ports answer here by rules of their own.
                0x20.. => return,
                _ if context.core.memory(Region::CartridgeRam).is_empty() && !has_clock => {
                    "the cartridge has no RAM"
                }
                _ if Mapper::of(kind) != Mapper::Absent && !context.core.cartridge_ram_is_enabled() => {
                    "cartridge RAM is disabled"
                }
                _ => return,
            };
            context.report(Rule::CartridgeRamDisabled, |context| {
                format!("{} {}, but {problem}", access.verb(), context.name(address))
            });
        } else if access.is_write {
            if Mapper::of(kind).register_at(address) == Register::RamEnable {
                (self.enabled_at, self.used_this_frame) = (Some(context.here()), true);
            }
            mapper::after_write(context, Mapper::of(kind), address, value);
        }
    }

    pub fn end_frame(&mut self, context: &mut StepContext, waited: bool) {
        let used = std::mem::take(&mut self.used_this_frame);
        if let Some(at) = self.enabled_at
            && (waited
                && !used
                && context.core.cartridge_ram_is_enabled()
                && context.run.rom.header().has_battery())
        {
            context.report_at(Rule::CartridgeRamOpen, at, |_| {
                "battery RAM stays enabled through a frame that does not use it".into()
            });
        }
    }
}

pub fn check_header(context: &mut StepContext) {
    let header = context.run.rom.header();
    let bytes = header.0;
    let mut fault = |rule, at: usize, detail: String| context.report_at(rule, (at as u16).into(), |_| detail);
    if let Some(at) = header.first_wrong_logo_byte() {
        fault(Rule::Header, at, "the logo is wrong".into());
    }
    if bytes[CHECKSUM] != header.right_checksum() {
        fault(
            Rule::Header,
            CHECKSUM,
            format!("the header checksum is ${:02X}, not ${:02X}", bytes[CHECKSUM], header.right_checksum()),
        );
    }
    if header.rom_size() != Some(bytes.len()) {
        fault(
            Rule::Header,
            ROM_SIZE,
            format!("the ROM size ${:02X} is not that of this file, {} bytes", bytes[ROM_SIZE], bytes.len()),
        );
    }
    let (kind, ram) = (bytes[CARTRIDGE_TYPE], bytes[RAM_SIZE]);
    let kind_has_ram = match kind {
        0x02 | 0x03 | 0x08 | 0x09 | 0x0C | 0x0D | 0x10 | 0x12 | 0x13 | 0x1A | 0x1B | 0x1D | 0x1E => {
            Some(true)
        }
        0x00 | 0x01 | 0x05 | 0x06 | 0x0B | 0x0F | 0x11 | 0x19 | 0x1C => Some(false),
        0x20 | 0x22 | 0xBC | 0xFC..=0xFF => None,
        _ => return fault(Rule::Header, CARTRIDGE_TYPE, format!("there is no cartridge type ${kind:02X}")),
    };
    if matches!(kind, 0x08 | 0x09) {
        fault(
            Rule::Header,
            CARTRIDGE_TYPE,
            format!("no licensed game used cartridge type ${kind:02X}, so its behaviour is not known"),
        );
    } else if kind == 0 && bytes.len() > 0x8000 {
        fault(Rule::Header, CARTRIDGE_TYPE, "a ROM over 32 KB needs a mapper".into());
    }
    if kind_has_ram.is_some() && matches!(ram, 1 | 6..) {
        fault(Rule::Header, RAM_SIZE, format!("no cartridge had RAM size ${ram:02X}"));
    } else if kind_has_ram.is_some_and(|has_ram| has_ram != (ram != 0)) {
        fault(
            Rule::Header,
            RAM_SIZE,
            format!("RAM size ${ram:02X} does not go with cartridge type ${kind:02X}"),
        );
    }
    if bytes[SGB_FLAG] == 3 && !header.uses_sgb() {
        fault(
            Rule::Header,
            OLD_LICENSEE,
            "the SGB flag is set, but an SGB ignores it unless this byte is $33".into(),
        );
    }
    let stored = [bytes[END - 2], bytes[END - 1]];
    let add = |bytes: &[u8]| bytes.iter().fold(0, |sum: u16, &byte| sum.wrapping_add(byte.into()));
    let (stored, right) = (u16::from_be_bytes(stored), add(bytes).wrapping_sub(add(&stored)));
    if stored != right {
        fault(
            Rule::GlobalChecksum,
            END - 2,
            format!("the sum of the ROM is ${right:04X}, not ${stored:04X}"),
        );
    }
}
