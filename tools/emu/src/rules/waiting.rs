//! Telling a CPU that waits from one that works, in any ROM.

use crate::Registers;
use crate::cores::trace::{Action, Step};
use crate::hardware::{M_CYCLES_PER_LINE, STAT};
use crate::opcodes::{Flow, flow};

/// The CPU waits when it is halted, or goes round a loop that writes nothing and changes no register
/// other than by polling memory into A.
#[derive(Clone, Default)]
pub struct Waiting {
    /// The registers just after the last backward jump.
    lap_start: Registers,
    lap_cycles: u64,
    wrote: bool,
    polled: bool,
    polled_stat: bool,
    /// How long this loop has been going round.
    streak: u64,
}

impl Waiting {
    /// The M-cycles that this step shows to have been spent waiting.
    #[inline]
    pub fn after_step(&mut self, step: &Step) -> u64 {
        let opcode = match step.action {
            Action::Sleep => return step.cycles.into(),
            Action::Interrupt => 0,
            Action::Instruction(opcode) => opcode,
        };
        self.lap_cycles += u64::from(step.cycles);
        for access in &step.accesses {
            let is_fetch = access.address.wrapping_sub(step.before.pc()) < 3;
            self.wrote |= access.is_write;
            self.polled |= access.address >= 0x8000 && !is_fetch;
            self.polled_stat |= access.address == STAT;
        }
        if step.after.pc() > step.before.pc() || !matches!(flow(opcode), Flow::Jump { .. }) {
            return 0;
        }
        let lap = std::mem::replace(self, Self { lap_start: step.after, ..Self::default() });
        let (then, now) = (lap.lap_start.0, step.after.0);
        if lap.wrote || then[1..] != now[1..] || then[0] != now[0] && !lap.polled {
            return 0;
        }
        self.streak = lap.streak + lap.lap_cycles;
        // Waiting for HBlank is part of the work of writing to VRAM.
        if lap.polled_stat && self.streak <= M_CYCLES_PER_LINE { 0 } else { lap.lap_cycles }
    }
}
