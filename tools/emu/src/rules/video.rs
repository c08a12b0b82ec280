//! Rules about the PPU: when its memory and registers may be touched.

use super::memory::Written;
use super::objects::Objects;
use super::{Rule, StepContext};
use crate::Address;
use crate::cores::trace::{Access, Action};
use crate::cores::{Core, VramDma};
use crate::hardware::*;

const STAT_INTERRUPT: u8 = 1 << 1;

#[derive(Clone, Default)]
pub struct Video {
    pub objects: Objects,
    line: u8,
    /// The LCD shows nothing of the first frame after it is switched on.
    first_frame: bool,
    wx_written_at: Option<Address>,
    vram_dma_started_at: Option<Address>,
    /// A write to STAT whose false interrupt is still pending.
    false_interrupt: Option<Address>,
}

impl Video {
    pub fn after_access(&mut self, context: &mut StepContext, access: &Access) {
        let (address, mode) = (access.address, access.status & 3);
        let outside_vblank = context.core.io(LCDC) & 0x80 != 0 && mode != 1;
        let what = |context: &StepContext| format!("{} {}", access.verb(), context.name(address));
        let mut if_blocked = |rule, name: &str| {
            if access.blocked {
                context.report(rule, |context| format!("{} while the PPU is using {name}", what(context)));
            }
        };
        match address {
            0x8000..=0x9FFF => if_blocked(Rule::VramAccess, "VRAM"),
            0xFE00..=0xFE9F if !access.during_oam_dma => if_blocked(Rule::OamAccess, "OAM"),
            _ if is_colour_register(address) && !context.core.is_in_colour_mode() => {
                context.report_habit(Rule::CgbRegister, |context| {
                    format!("{} outside colour mode", what(context))
                });
            }
            BCPD | OCPD if access.blocked => context
                .report(Rule::PaletteAccess, |context| format!("{} while the PPU is drawing", what(context))),
            _ if !access.is_write => {}
            LCDC => match (access.previous & 0x80 != 0, access.value & 0x80 != 0) {
                (true, false) if mode != 1 => {
                    context.report(Rule::LcdOff, |_| "the LCD is switched off outside VBlank".into())
                }
                (false, true) => self.first_frame = true,
                _ => {}
            },
            STAT if context.is_mono() => self.write_stat(context, access),
            DMA => {
                self.objects.copied_at = Some(context.here());
                if outside_vblank && !self.first_frame {
                    context.report(Rule::OamDmaTiming, |_| "OAM DMA starts outside VBlank".into());
                }
            }
            HDMA5 => {
                self.vram_dma_started_at = Some(context.here());
                check_vram_dma(context);
            }
            WX => self.wx_written_at = Some(context.here()),
            OBP0 | OBP1 | OCPD => self.objects.write_palette(context, address),
            _ => {}
        }
    }

    fn write_stat(&mut self, context: &StepContext, access: &Access) {
        let raised = context.core.io(IF) & !context.step.requested_before & STAT_INTERRUPT != 0;
        let sources = |stat: u8| [0x08, 0x10, 0x20, 0][usize::from(stat & 3)] | (stat & 4) << 4;
        let asked_for = access.value & (sources(access.status) | sources(context.core.io(STAT))) != 0;
        if raised && !asked_for {
            self.false_interrupt = Some(context.here());
        }
    }

    #[inline]
    pub fn after_step(&mut self, context: &mut StepContext) {
        if let Some(written_at) = self.false_interrupt.take_if(|_| context.core.io(IF) & STAT_INTERRUPT == 0)
            && context.step.action == Action::Interrupt
        {
            context.report_at(Rule::StatWrite, written_at, |_| {
                "writing rSTAT raised an interrupt, which was then taken".into()
            });
        }
        if context.step.vram_dma_was_blocked {
            let at = self.vram_dma_started_at.unwrap_or_else(|| context.here());
            context.report_at(Rule::VramAccess, at, |_| {
                "a general DMA writes while the PPU is using VRAM".into()
            });
        }
        let line = context.core.line();
        if line != self.line {
            self.line = line;
            self.start_line(context, line);
        }
    }

    fn start_line(&mut self, context: &mut StepContext, line: u8) {
        let control = context.core.io(LCDC);
        if line >= 144 || self.first_frame || control & 0x80 == 0 {
            return;
        }
        self.objects.start_line(line, control);
        let x = context.core.io(WX);
        if control & 0x20 != 0 && line >= context.core.io(WY) && (x == 0 || x == 166 && context.is_mono()) {
            let at = self.wx_written_at.unwrap_or_else(|| context.core.mapped(WX));
            context.report_at(Rule::WindowPosition, at, |_| format!("the window is on with rWX = {x}"));
        }
    }

    pub fn end_frame(&mut self, context: &mut StepContext, written: &Written) {
        self.objects.end_frame(context, written);
        // Switching the LCD on can end a frame too, on line 0.
        self.first_frame &= context.core.line() < 143;
    }
}

fn check_vram_dma(context: &mut StepContext) {
    let Some(VramDma { source, destination, length }) = context.core.vram_dma() else { return };
    let last = source.saturating_add(length - 1);
    if [source, last].iter().any(|address| matches!(address, 0x8000..=0x9FFF | 0xE000..)) {
        context.report(Rule::VramDma, |_| format!("VRAM DMA reads ${source:04X} to ${last:04X}"));
    } else if destination + length > 0xA000 {
        context.report(Rule::VramDma, |_| {
            format!("VRAM DMA of {length} bytes to ${destination:04X} runs past the end of VRAM")
        });
    }
}
