//! The rule that code and data come from the ROM bank that they were meant to.

use cartwright_base::Severity;

use super::pointers::{Pointers, Purpose, Use};
use super::{Rule, StepContext};
use crate::banking::{Banking, PointerKind, SWITCHED};
use crate::cores::trace::Action;
use crate::cores::{Core, Region, SameBoy};
use crate::opcodes::{self, Flow, flow};
use crate::{Address, Registers};

/// Handlers that never return must not pile up.
const DEEPEST_NESTING: usize = 16;

const FOR_CODE: &str = "call code in another bank with `far_call LABEL`";
const FOR_DATA: &str = "read data in another bank with `far_read LABEL`";
const FOR_ASSETS: &str = "call `Asset_Find` again after anything that may switch banks, or copy the asset to RAM with `Asset_Copy`";
const FOR_SWITCHES: &str = "code outside bank 0 needs its own bank mapped: reach other banks with `far_call LABEL`, \
    `far_read LABEL` or `Asset_Copy`, which put the bank back";
const FOR_HANDLERS: &str =
    "put the bank back before the handler returns, as `far_call LABEL`, `far_read LABEL` and `Asset_Copy` do";

#[derive(Clone)]
struct Handler {
    vector: u16,
    interrupted: Registers,
    bank: u16,
}

#[derive(Clone)]
pub struct Banks {
    pub pointers: Pointers,
    /// As the last step left it.
    mapped: u16,
    handlers: Vec<Handler>,
}

impl Banks {
    pub fn new(core: &SameBoy) -> Self {
        Self { pointers: Pointers::new(core), mapped: core.bank(Region::Rom), handlers: vec![] }
    }

    /// Notes that the harness has mapped a bank.
    pub fn remapped(&mut self, bank: u16) {
        self.mapped = bank;
    }

    pub fn forget(&mut self, mapped: u16) {
        self.pointers.forget();
        self.handlers.clear();
        self.mapped = mapped;
    }

    pub fn after_step(&mut self, context: &mut StepContext, banking: &Banking) {
        let (core, step, bank) = (context.core, context.step, self.mapped);
        let used = self.pointers.follow(core, context.run.rom.bytes(), banking, bank);
        if step.accesses.iter().any(|access| access.is_write && access.address < SWITCHED.end) {
            self.mapped = core.bank(Region::Rom);
        }
        if self.mapped != bank && SWITCHED.contains(&step.before.pc()) {
            self.check_switch(context, bank);
        }
        if context.run.strict && step.before.sp() != step.after.sp() && self.follow_handlers(context) {
            return;
        }
        if let Some(used) = used.filter(|used| used.pointer.bank != bank) {
            check_use(context, banking, used, bank);
        }
    }

    #[cold]
    fn check_switch(&self, context: &mut StepContext, old: u16) {
        let (step, new) = (context.step, self.mapped);
        if !is_trampoline(context, old, step.after.pc()) {
            let here = Address { bank: Some(old), offset: step.before.pc() };
            context.record((Rule::WrongBank, Severity::Error, here), Some(FOR_SWITCHES), |_| {
                format!("code in bank {old} maps bank {new} in its own place, and the CPU runs on there")
            });
        }
    }

    /// A handler that leaves another bank mapped is at fault even when the interrupted code is lucky.
    /// Returns whether one has just done that.
    fn follow_handlers(&mut self, context: &mut StepContext) -> bool {
        let (step, mapped) = (context.step, self.mapped);
        let Action::Instruction(opcode) = step.action else {
            if self.handlers.len() == DEEPEST_NESTING {
                self.handlers.remove(0);
            }
            self.handlers.push(Handler { vector: step.after.pc(), interrupted: step.before, bank: mapped });
            return false;
        };
        let mut at_fault = false;
        while let Some(handler) = self.handlers.pop_if(|handler| step.after.sp() >= handler.interrupted.sp())
        {
            let Handler { vector, interrupted, bank } = handler;
            let returned = matches!(flow(opcode), Flow::Return { .. }) && step.after.pc() == interrupted.pc();
            if returned && mapped != bank {
                at_fault = true;
                context.record((Rule::WrongBank, Severity::Error, context.here()), Some(FOR_HANDLERS), |context| {
                    let place = context.run.rom.describe(Address { bank: Some(bank), offset: interrupted.pc() });
                    format!(
                        "the handler at ${vector:04X} interrupted {place} with bank {bank} mapped, and returns with bank {mapped}"
                    )
                });
            }
        }
        at_fault
    }
}

#[cold]
fn check_use(context: &mut StepContext, banking: &Banking, used: Use, mapped: u16) {
    let Use { purpose, address, pointer } = used;
    if purpose != Purpose::Read && is_trampoline(context, pointer.bank, address) {
        return;
    }
    let (action, remedy) = match (purpose, pointer.kind) {
        (Purpose::Read, PointerKind::Asset) => ("a read of", FOR_ASSETS),
        (Purpose::Read, _) => ("a read of", FOR_DATA),
        (Purpose::Call, _) => ("a call to", FOR_CODE),
        (Purpose::Return, PointerKind::Return) => ("a return to", FOR_SWITCHES),
        (Purpose::Return, PointerKind::Interrupted) => ("a return from an interrupt to", FOR_HANDLERS),
        (Purpose::Jump | Purpose::Return, _) => ("a jump to", FOR_CODE),
    };
    let is_doubtful = pointer.kind == PointerKind::Guess && !context.run.strict;
    let severity = if is_doubtful { Severity::Warning } else { Severity::Error };
    context.record((Rule::WrongBank, severity, context.here()), Some(remedy), |context| {
        let wanted = Address { bank: Some(pointer.bank), offset: address };
        let name = match (pointer.kind, wanted.in_rom().and_then(|at| banking.asset_at(at))) {
            (PointerKind::Asset, Some(id)) => format!("{wanted} (asset {id})"),
            (PointerKind::Asset, None) => format!("{wanted} (the directory of assets)"),
            _ => context.run.rom.describe(wanted),
        };
        format!("{action} {name}, which is in bank {}, while bank {mapped} is mapped", pointer.bank)
    });
}

/// Other people's games may put the same code at one address in several banks, and switch between them there.
fn is_trampoline(context: &StepContext, meant: u16, address: u16) -> bool {
    let byte = |bank, ahead| context.core.peek(Address { bank, offset: address } + ahead);
    let length = opcodes::length(byte(None, 0)) as u16;
    !context.run.strict && (0..length).all(|ahead| byte(None, ahead) == byte(Some(meant), ahead))
}
