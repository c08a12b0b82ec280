//! Rules about instructions: sleeping, illegal opcodes, running data, the stack's place, OAM corruption.

use super::{Rule, StepContext};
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
    pub fn after_step(&mut self, context: &mut StepContext) {
        let (before, after) = (context.step.before, context.step.after);
        let Action::Instruction(opcode) = context.step.action else { return check_stack(context) };
        match opcode {
            HALT => check_halt(context),
            STOP => check_stop(context, self.speed_switch_armed),
            0x03 | 0x0B => check_oam_pointer(context, Register::BC),
            0x13 | 0x1B => check_oam_pointer(context, Register::DE),
            0x23 | 0x2B | 0x22 | 0x2A | 0x32 | 0x3A => check_oam_pointer(context, Register::HL),
            0x33 | 0x3B => check_oam_pointer(context, Register::SP),
            _ if locks_the_cpu(opcode) => {
                context.report(Rule::IllegalOpcode, |_| format!("${opcode:02X} is not an instruction"))
            }
            _ if before.sp() != after.sp() && opcodes::uses_stack(opcode) => check_stack(context),
            _ => {}
        }
        self.speed_switch_armed = context.core.io(KEY1) & 1 == 1 && context.core.is_in_colour_mode();

        self.nops = if opcode == 0 { self.nops + 1 } else { 0 };
        let pc = before.pc();
        let padding = |context: &StepContext| {
            (1..=2).all(|ahead| context.core.peek(pc.wrapping_add(ahead).into()) == RST_38)
        };
        let data = match pc {
            _ if (header::LOGO_AT.start..header::END).contains(&pc.into()) => Some("the cartridge header"),
            0x8000..=0x9FFF => Some("VRAM"),
            0xFE00..=0xFF7F => Some("OAM or the hardware registers"),
            _ if self.nops > LONGEST_NOP_RUN => Some("padding of $00 bytes"),
            _ if opcode == RST_38 && (pc == 0x38 || padding(context)) => Some("padding of $FF bytes"),
            _ if is_in_assets(context, pc) => Some("the data banks"),
            _ => None,
        };
        if let (Some(data), false) = (data, self.in_data) {
            context.report(Rule::PcInData, |_| format!("the CPU is running {data}"));
        }
        self.in_data = data.is_some();
    }
}

#[inline]
fn is_in_assets(context: &StepContext, pc: u16) -> bool {
    match context.run.rom.banking() {
        Some(banking) => context.here().in_rom().is_some_and(|at| banking.is_data(at)),
        None => context.run.banks.contains(&pc),
    }
}

fn check_halt(context: &mut StepContext) {
    if context.core.read_register(IE) & 0x1F == 0 {
        context.report(Rule::HaltForever, |_| "`halt` with no interrupt enabled in rIE".into());
    } else if !context.step.interrupts_were_enabled && !context.core.cpu_mode().halted {
        context.report(Rule::HaltBug, |_| "`halt` with interrupts not yet enabled and one pending".into());
    }
}

fn check_stop(context: &mut StepContext, speed_switch_armed: bool) {
    let problem = if !speed_switch_armed {
        "no speed switch prepared"
    } else if context.core.io(P1) & 0x0F != 0x0F {
        "a button held in a row that rP1 selects, so the speed does not change"
    } else if context.step.after.pc() == context.step.before.pc().wrapping_add(1) {
        // Only a pending interrupt makes `stop` one byte long.
        "an interrupt pending"
    } else {
        return;
    };
    context.report(Rule::Stop, |_| format!("`stop` with {problem}"));
}

#[inline]
fn check_oam_pointer(context: &mut StepContext, register: Register) {
    let value = context.step.before.get(register);
    if value >> 8 == 0xFE && context.is_mono() && context.core.io(LCDC) & 0x80 != 0 {
        context
            .report(Rule::OamCorruption, |_| format!("`{register}` steps from ${value:04X} with the LCD on"));
    }
}

fn check_stack(context: &mut StepContext) {
    check_oam_pointer(context, Register::SP);
    let (sp, pushed) =
        (context.step.after.sp(), context.step.after.sp() == context.step.before.sp().wrapping_sub(2));
    match context.run.stack {
        Some((lowest, start)) if !(lowest..=start).contains(&sp) => context.report(Rule::Stack, |context| {
            format!("SP is {}, outside wStack (${lowest:04X} to ${start:04X})", context.name(sp))
        }),
        // Games pop from ROM and push to VRAM for speed, but no push to these places is meant.
        None if pushed && matches!(sp, 0..=0x7FFF | 0xFEA0..=0xFF7F) => {
            context
                .report(Rule::Stack, |context| format!("a push to {}, which is not RAM", context.name(sp)));
        }
        _ => {}
    }
}
