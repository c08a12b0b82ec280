//! What one step of SameBoy's CPU did.

use crate::Registers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    /// Halted or stopped.
    #[default]
    Sleep,
    Instruction(u8),
    /// Entered a handler, whose vector is now in PC.
    Interrupt,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub action: Action,
    pub before: Registers,
    pub after: Registers,
    pub interrupts_were_enabled: bool,
    /// IF before the step.
    pub requested_before: u8,
    pub cycles: u32,
    pub ended_frame: bool,
    /// Whether a general DMA, which runs before the instruction, met the PPU in VRAM.
    pub vram_dma_was_blocked: bool,
    /// In order. Reads of ROM are left out, unless they are asked for or OAM DMA is running.
    pub accesses: Vec<Access>,
}

/// One read or write by the CPU or by VRAM DMA.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub address: u16,
    pub value: u8,
    pub is_write: bool,
    pub during_oam_dma: bool,
    /// Whether the PPU held that VRAM, OAM or palette memory.
    pub blocked: bool,
    /// NR52 for a sound address, STAT for a video address, just before the access.
    pub status: u8,
    /// What a hardware register held before.
    pub previous: u8,
}

impl Access {
    /// How a report begins, before the address.
    pub fn verb(&self) -> &'static str {
        if self.is_write { "a write to" } else { "a read of" }
    }
}
