//! Rules about instructions: sleeping, illegal opcodes, running data, the stack's place, OAM corruption.

use super::{Rule, Scene};
use crate::cores::Core;
use crate::cores::trace::Action;
use crate::hardware::{IE, KEY1, LCDC, P1, locks_the_cpu};
use crate::opcodes::{self, HALT, RST_38, STOP};
use crate::{Register, header};

/// More than a scanline of `nop`s is padding, not timing. An empty vector table is 160 or more.
const LONGEST_NOP_RUN: u32 = 150;

#[derive(Clone, Default)]
pub struct Cpu {
    nops: u32,
    /// So that only the first instruction of a run through data is reported.
    in_data: bool,
    speed_switch_armed: bool,
}

impl Cpu {
    #[inline]
    pub fn after_step(&mut self, scene: &mut Scene) {
        let (before, after) = (scene.step.before, scene.step.after);
        let Action::Instruction(opcode) = scene.step.action else { return check_stack(scene) };
        match opcode {
            HALT => check_halt(scene),
            STOP => check_stop(scene, self.speed_switch_armed),
            0x03 | 0x0B => check_oam_pointer(scene, Register::BC),
            0x13 | 0x1B => check_oam_pointer(scene, Register::DE),
            0x23 | 0x2B | 0x22 | 0x2A | 0x32 | 0x3A => check_oam_pointer(scene, Register::HL),
            0x33 | 0x3B => check_oam_pointer(scene, Register::SP),
            _ if locks_the_cpu(opcode) => {
                scene.report(Rule::IllegalOpcode, |_| format!("${opcode:02X} is not an instruction"))
            }
            _ if before.sp() != after.sp() && opcodes::uses_stack(opcode) => check_stack(scene),
            _ => {}
        }
        self.speed_switch_armed = scene.core.io(KEY1) & 1 == 1 && scene.core.is_in_colour_mode();

        self.nops = if opcode == 0 { self.nops + 1 } else { 0 };
        let pc = before.pc();
        let padding =
            |scene: &Scene| (1..=2).all(|ahead| scene.core.peek(pc.wrapping_add(ahead).into()) == RST_38);
        let data = match pc {
            _ if (header::LOGO_AT.start..header::END).contains(&pc.into()) => Some("the cartridge header"),
            0x8000..=0x9FFF => Some("VRAM"),
            0xFE00..=0xFF7F => Some("OAM or the hardware registers"),
            _ if self.nops > LONGEST_NOP_RUN => Some("padding of $00 bytes"),
            _ if opcode == RST_38 && (pc == 0x38 || padding(scene)) => Some("padding of $FF bytes"),
            _ if scene.facts.banks.contains(&pc) => Some("the data banks"),
            _ => None,
        };
        if let (Some(data), false) = (data, self.in_data) {
            scene.report(Rule::PcInData, |_| format!("the CPU is running {data}"));
        }
        self.in_data = data.is_some();
    }
}

fn check_halt(scene: &mut Scene) {
    if scene.core.read_register(IE) & 0x1F == 0 {
        scene.report(Rule::HaltForever, |_| "`halt` with no interrupt enabled in rIE".into());
    } else if !scene.step.interrupts_were_enabled && !scene.core.cpu_mode().halted {
        scene.report(Rule::HaltBug, |_| "`halt` with interrupts not yet enabled and one pending".into());
    }
}

fn check_stop(scene: &mut Scene, speed_switch_armed: bool) {
    let problem = if !speed_switch_armed {
        "no speed switch prepared"
    } else if scene.core.io(P1) & 0x0F != 0x0F {
        "a button held in a row that rP1 selects, so the speed does not change"
    } else if scene.step.after.pc() == scene.step.before.pc().wrapping_add(1) {
        // Only a pending interrupt makes `stop` one byte long.
        "an interrupt pending"
    } else {
        return;
    };
    scene.report(Rule::Stop, |_| format!("`stop` with {problem}"));
}

#[inline]
fn check_oam_pointer(scene: &mut Scene, register: Register) {
    let value = scene.step.before.get(register);
    if value >> 8 == 0xFE && scene.is_mono() && scene.core.io(LCDC) & 0x80 != 0 {
        scene
            .report(Rule::OamCorruption, |_| format!("`{register}` steps from ${value:04X} with the LCD on"));
    }
}

fn check_stack(scene: &mut Scene) {
    check_oam_pointer(scene, Register::SP);
    let (sp, pushed) =
        (scene.step.after.sp(), scene.step.after.sp() == scene.step.before.sp().wrapping_sub(2));
    match scene.facts.stack {
        Some((lowest, start)) if !(lowest..=start).contains(&sp) => scene.report(Rule::Stack, |scene| {
            format!("SP is {}, outside wStack (${lowest:04X} to ${start:04X})", scene.name(sp))
        }),
        // Games pop from ROM and push to VRAM for speed, but no push to these places is meant.
        None if pushed && matches!(sp, 0..=0x7FFF | 0xFEA0..=0xFF7F) => {
            scene.report(Rule::Stack, |scene| format!("a push to {}, which is not RAM", scene.name(sp)));
        }
        _ => {}
    }
}
