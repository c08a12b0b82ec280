//! Rules about memory: reading what was never written, echo RAM, and the bus during OAM DMA.

use super::{Rule, StepContext};
use crate::cores::trace::Access;
use crate::cores::{Core, Region};
use crate::hardware::DMA;

const HRAM_AT: usize = 0x8000;
const OAM_AT: usize = HRAM_AT + 0x80;
const CARTRIDGE_AT: usize = OAM_AT + 0x100;
const OAM_SIZE: u16 = 160;

/// A bit for each byte of WRAM, HRAM, OAM, and cartridge RAM that has no battery. Battery RAM has to be
/// read before it is written, to find a save there.
#[derive(Clone)]
pub struct Written(Vec<u64>);

impl Written {
    pub fn new(context: &StepContext) -> Self {
        let cartridge = if context.run.rom.header().has_battery() {
            0
        } else {
            context.core.memory(Region::CartridgeRam).len()
        };
        Self(vec![0; (CARTRIDGE_AT + cartridge) / 64])
    }

    #[inline]
    fn bit(region: Region, at: usize) -> usize {
        match region {
            Region::Wram => at,
            Region::Hram => HRAM_AT + at,
            Region::Oam => OAM_AT + at,
            Region::CartridgeRam => CARTRIDGE_AT + at,
            Region::Rom | Region::Vram => usize::MAX,
        }
    }

    #[inline]
    pub fn mark(&mut self, region: Region, at: usize) {
        let bit = Self::bit(region, at);
        if let Some(word) = self.0.get_mut(bit / 64) {
            *word |= 1 << (bit % 64);
        }
    }

    #[inline]
    pub fn has(&self, region: Region, at: usize) -> bool {
        let bit = Self::bit(region, at);
        self.0.get(bit / 64).is_none_or(|word| word >> (bit % 64) & 1 == 1)
    }

    pub fn mark_all(&mut self) {
        self.0.fill(u64::MAX);
    }

    #[inline]
    pub fn after_access(&mut self, context: &mut StepContext, access: &Access) {
        let address = access.address;
        if access.during_oam_dma && address < 0xFF00 && collides_with_oam_dma(context, address) {
            // The address of a read is the DMA's, which won the bus, so it says nothing.
            return context.report(Rule::OamDma, |context| match context.is_mono() {
                true => "the CPU reaches outside HRAM during OAM DMA".into(),
                false => "the CPU reaches for OAM, or for the memory that OAM DMA is reading".into(),
            });
        }
        let reached = |place: &str| format!("{} ${address:04X}, in {place}", access.verb());
        match address {
            0xE000..=0xFDFF => context.report(Rule::EchoRam, |_| reached("echo RAM")),
            // A loop that clears OAM often clears its whole page.
            0xFEA0..=0xFEFF if access.is_write && access.value == 0 => {
                context.report_habit(Rule::EchoRam, |_| reached("the unusable area"));
            }
            0xFEA0..=0xFEFF => context.report(Rule::EchoRam, |_| reached("the unusable area")),
            DMA if access.is_write => self.start_oam_dma(context, access.value),
            ..=0x9FFF => {}
            _ => match context.core.find(address.into()) {
                Some((region, at)) if access.is_write => {
                    self.mark(region, at);
                    if context.run.lag_counter == Some(address) && access.value != 0 {
                        context
                            .report(Rule::MissedFrame, |_| "the main loop took longer than a frame".into());
                    }
                }
                Some((region, at)) if !self.has(region, at) && !access.blocked => context
                    .report(Rule::UninitialisedRead, |context| {
                        format!("a read of {}, which has never been written", context.name(address))
                    }),
                _ => {}
            },
        }
    }

    fn start_oam_dma(&mut self, context: &mut StepContext, page: u8) {
        let start = u16::from(page) << 8;
        let unwritten = |&address: &u16| {
            context.core.find(address.into()).is_some_and(|(region, at)| !self.has(region, at))
        };
        if page > 0xDF {
            context.report(Rule::OamDma, |_| format!("OAM DMA from ${start:04X}"));
        } else if let Some(address) = (start..start + OAM_SIZE).find(unwritten) {
            context.report(Rule::UninitialisedRead, |context| {
                format!("OAM DMA copies {}, which has never been written", context.name(address))
            });
        }
        (0..OAM_SIZE).for_each(|at| self.mark(Region::Oam, at.into()));
    }
}

#[derive(PartialEq)]
enum Bus {
    Cartridge,
    Vram,
    Wram,
}

/// A colour console has a bus for each memory, in either mode, and the CPU may use those that the copy leaves free.
fn collides_with_oam_dma(context: &StepContext, address: u16) -> bool {
    let bus = |address: u16| match address {
        0x8000..=0x9FFF => Bus::Vram,
        0xC000.. => Bus::Wram,
        _ => Bus::Cartridge,
    };
    context.is_mono() || address >= 0xFE00 || bus(address) == bus(u16::from(context.core.io(DMA)) << 8)
}
