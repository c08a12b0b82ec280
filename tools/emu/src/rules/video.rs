//! Rules about the PPU: when its memory and registers may be touched.

use super::memory::Written;
use super::objects::Objects;
use super::{Rule, Scene};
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
    pub fn after_access(&mut self, scene: &mut Scene, access: &Access) {
        let (address, mode) = (access.address, access.status & 3);
        let outside_vblank = scene.core.io(LCDC) & 0x80 != 0 && mode != 1;
        let what = |scene: &Scene| format!("{} {}", access.verb(), scene.name(address));
        let mut if_blocked = |rule, name: &str| {
            if access.blocked {
                scene.report(rule, |scene| format!("{} while the PPU is using {name}", what(scene)));
            }
        };
        match address {
            0x8000..=0x9FFF => if_blocked(Rule::VramAccess, "VRAM"),
            0xFE00..=0xFE9F if !access.during_oam_dma => if_blocked(Rule::OamAccess, "OAM"),
            _ if is_colour_register(address) && !scene.core.is_in_colour_mode() => {
                scene.report_habit(Rule::CgbRegister, |scene| format!("{} outside colour mode", what(scene)));
            }
            BCPD | OCPD if access.blocked => {
                scene.report(Rule::PaletteAccess, |scene| format!("{} while the PPU is drawing", what(scene)))
            }
            _ if !access.is_write => {}
            LCDC => match (access.previous & 0x80 != 0, access.value & 0x80 != 0) {
                (true, false) if mode != 1 => {
                    scene.report(Rule::LcdOff, |_| "the LCD is switched off outside VBlank".into())
                }
                (false, true) => self.first_frame = true,
                _ => {}
            },
            STAT if scene.is_mono() => self.write_stat(scene, access),
            DMA => {
                self.objects.copied_at = Some(scene.here());
                if outside_vblank && !self.first_frame {
                    scene.report(Rule::OamDmaTiming, |_| "OAM DMA starts outside VBlank".into());
                }
            }
            HDMA5 => {
                self.vram_dma_started_at = Some(scene.here());
                check_vram_dma(scene);
            }
            WX => self.wx_written_at = Some(scene.here()),
            OBP0 | OBP1 | OCPD => self.objects.write_palette(scene, address),
            _ => {}
        }
    }

    fn write_stat(&mut self, scene: &Scene, access: &Access) {
        let raised = scene.core.io(IF) & !scene.step.requested_before & STAT_INTERRUPT != 0;
        let sources = |stat: u8| [0x08, 0x10, 0x20, 0][usize::from(stat & 3)] | (stat & 4) << 4;
        let asked_for = access.value & (sources(access.status) | sources(scene.core.io(STAT))) != 0;
        if raised && !asked_for {
            self.false_interrupt = Some(scene.here());
        }
    }

    #[inline]
    pub fn after_step(&mut self, scene: &mut Scene) {
        if let Some(written_at) = self.false_interrupt.take_if(|_| scene.core.io(IF) & STAT_INTERRUPT == 0)
            && scene.step.action == Action::Interrupt
        {
            scene.report_at(Rule::StatWrite, written_at, |_| {
                "writing rSTAT raised an interrupt, which was then taken".into()
            });
        }
        if scene.step.vram_dma_was_blocked {
            let at = self.vram_dma_started_at.unwrap_or_else(|| scene.here());
            scene.report_at(Rule::VramAccess, at, |_| {
                "a general DMA writes while the PPU is using VRAM".into()
            });
        }
        let line = scene.core.line();
        if line != self.line {
            self.line = line;
            self.start_line(scene, line);
        }
    }

    fn start_line(&mut self, scene: &mut Scene, line: u8) {
        let control = scene.core.io(LCDC);
        if line >= 144 || self.first_frame || control & 0x80 == 0 {
            return;
        }
        self.objects.start_line(line, control);
        let x = scene.core.io(WX);
        if control & 0x20 != 0 && line >= scene.core.io(WY) && (x == 0 || x == 166 && scene.is_mono()) {
            let at = self.wx_written_at.unwrap_or_else(|| scene.core.mapped(WX));
            scene.report_at(Rule::WindowPosition, at, |_| format!("the window is on with rWX = {x}"));
        }
    }

    pub fn end_frame(&mut self, scene: &mut Scene, written: &Written) {
        self.objects.end_frame(scene, written);
        // Switching the LCD on can end a frame too, on line 0.
        self.first_frame &= scene.core.line() < 143;
    }
}

fn check_vram_dma(scene: &mut Scene) {
    let Some(VramDma { source, destination, length }) = scene.core.vram_dma() else { return };
    let last = source.saturating_add(length - 1);
    if [source, last].iter().any(|address| matches!(address, 0x8000..=0x9FFF | 0xE000..)) {
        scene.report(Rule::VramDma, |_| format!("VRAM DMA reads ${source:04X} to ${last:04X}"));
    } else if destination + length > 0xA000 {
        scene.report(Rule::VramDma, |_| {
            format!("VRAM DMA of {length} bytes to ${destination:04X} runs past the end of VRAM")
        });
    }
}
