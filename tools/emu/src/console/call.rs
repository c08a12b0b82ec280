//! Calling one routine of the ROM.

use cartwright_base::Diagnostic;

use super::{Console, Locate, Machine, or_panic};
use crate::banking::SWITCHED;
use crate::cores::{Core, CpuMode, Region};
use crate::hardware::{IE, IF, M_CYCLES_PER_FRAME};
use crate::header::CARTRIDGE_TYPE;
use crate::rules::{Mapper, RegisterTags};
use crate::{Frames, Register, Registers};

/// No code can run there, so only the routine's own `ret` reaches it.
const RETURN_ADDRESS: u16 = 0xFEFE;
const PURPOSE: &str = "calling a routine";

#[derive(Clone, Copy, Debug)]
pub struct Returned {
    /// M-cycles from the routine's first instruction through its `ret`. The caller's `call` takes 6 more.
    pub cycles: u64,
    pub registers: Registers,
}

impl Returned {
    pub fn get(&self, register: Register) -> u16 {
        self.registers.get(register)
    }
}

/// The moment when calls took the CPU from the game.
#[derive(Clone, Copy)]
pub(super) struct Borrowed {
    at: u64,
    requested: u8,
    rom_bank: u16,
}

impl Console {
    /// Calls a routine with interrupts disabled, then puts the CPU back, so that the game can go on.
    /// Registers that are not given keep their values. Before the ROM has set up its stack, the call
    /// uses `wStack` if there is one.
    #[track_caller]
    pub fn call(&mut self, routine: impl Locate, given: &[(Register, u16)], deadline: Frames) -> Returned {
        or_panic(self.try_call(routine, given, deadline))
    }

    pub fn try_call(
        &mut self,
        routine: impl Locate,
        given: &[(Register, u16)],
        deadline: Frames,
    ) -> Result<Returned, Diagnostic> {
        let routine = routine.locate(&self.rom)?;
        let core = self.machine.sameboy(PURPOSE)?;
        let (saved, mode, began, bank) =
            (core.registers(), core.cpu_mode(), core.cycles, core.bank(Region::Rom));
        if saved.pc() != 0x100 {
            self.borrowed.get_or_insert(Borrowed { at: began, requested: core.io(IF), rom_bank: bank });
        }
        let mut registers = saved;
        if let (0xFFFE, Ok(top)) = (saved.sp(), self.rom.locate("wStack.end")) {
            registers.set(Register::SP, top.offset);
        }
        for &(register, value) in given {
            if value > register.largest() {
                return Err(Diagnostic::error(format!("{value} does not fit in `{register}`"))
                    .help(format!("its largest value is {}", register.largest())));
            }
            registers.set(register, value);
        }
        registers.set(Register::SP, registers.sp().wrapping_sub(2));
        registers.set(Register::PC, routine.offset);
        core.set_registers(registers);
        core.set_cpu_mode(CpuMode::default());
        let far_bank = routine
            .bank
            .map(|far| far.max(1))
            .filter(|&far| SWITCHED.contains(&routine.offset) && far != bank);
        if let Some(far) = far_bank {
            self.map_rom_bank(far);
        }
        let tags = self.replace_register_tags(RegisterTags::default());
        self.try_poke(registers.sp(), &RETURN_ADDRESS.to_le_bytes())?;

        self.pause_timing(true);
        let returned = self.step_until(deadline, &mut |_| {}, |core| core.registers().pc() == RETURN_ADDRESS);
        self.pause_timing(false);
        if !returned? {
            return Err(self.overdue(format!("{} did not return", self.rom.describe(routine)), deadline));
        }
        let core = self.machine.sameboy(PURPOSE)?;
        let returned = Returned { cycles: core.cycles - began, registers: core.registers() };
        core.set_registers(saved);
        core.set_cpu_mode(mode);
        self.replace_register_tags(tags);
        if far_bank.is_some() {
            self.map_rom_bank(bank);
        }
        Ok(returned)
    }

    fn map_rom_bank(&mut self, bank: u16) {
        let Machine::SameBoy(core) = &mut self.machine else { return };
        core.map_rom_bank(bank);
        if Mapper::of(self.rom.bytes()[CARTRIDGE_TYPE]).is_mbc5() {
            // Otherwise the next write to any of the mapper's registers would bring the old bank back.
            core.write_register(0x2000, bank as u8);
            core.write_register(0x3000, (bank >> 8) as u8);
        }
        if let Some(hooks) = &mut self.hooks {
            hooks.checker.remapped(core.bank(Region::Rom));
        }
    }

    fn replace_register_tags(&mut self, tags: RegisterTags) -> RegisterTags {
        self.hooks.as_mut().map_or(tags, |hooks| hooks.checker.replace_registers(tags))
    }

    /// After calls, lets the CPU sleep until the same point of a frame. Otherwise the game would take its
    /// VBlank interrupt in mid-screen, and break rules through no fault of its own.
    pub(super) fn give_back_cpu(&mut self) {
        let (Some(borrowed), Machine::SameBoy(core)) = (self.borrowed.take(), &mut self.machine) else {
            return;
        };
        let (mode, enabled) = (core.cpu_mode(), core.read_register(IE));
        let period = M_CYCLES_PER_FRAME << u8::from(core.is_double_speed());
        let end = borrowed.at + (core.cycles - borrowed.at).next_multiple_of(period);
        core.write_register(IE, 0);
        core.set_cpu_mode(CpuMode { halted: true, ..CpuMode::default() });
        while core.cycles < end {
            core.step();
            self.frame += u32::from(core.last_step().ended_frame);
        }
        core.write_register(IE, enabled);
        core.write_register(IF, borrowed.requested);
        core.set_cpu_mode(mode);
        // Routines such as `Asset_Find` leave their bank mapped, and the game did not call them.
        if self.is_strict && core.bank(Region::Rom) != borrowed.rom_bank {
            self.map_rom_bank(borrowed.rom_bank);
        }
    }

    fn pause_timing(&mut self, paused: bool) {
        if let Some(hooks) = &mut self.hooks {
            hooks.checker.tracker.paused = paused;
        }
    }
}
