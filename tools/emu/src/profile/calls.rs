//! Following calls and interrupts, to give every M-cycle to a routine and its callers.

use std::collections::HashMap;

use crate::banking::FAR_CALL;
use crate::cores::trace::{Action, Step};
use crate::cores::{Core, SameBoy};
use crate::hardware::INTERRUPT_ENTRY;
use crate::opcodes::{Flow, LD_SP_HL, LD_SP_N16, flow};
use crate::{Address, Rom};

/// Calls below this depth count as part of the routine there.
const DEEPEST: usize = 128;
const INTERRUPTS: [&str; 5] = ["VBlank", "STAT", "timer", "serial", "joypad"];
pub const ROOT: usize = 0;
pub const HALTED: &str = "(halted)";

/// One routine, reached by one chain of callers. Parents come before their children.
pub struct Node {
    pub routine: usize,
    pub parent: usize,
    pub own: u64,
}

#[derive(Default)]
pub struct RoutineTotals {
    pub name: String,
    pub entries: u64,
    pub this_frame: u64,
    pub worst_frame: u64,
}

/// A call or an interrupt that has not returned.
#[derive(Clone, Copy)]
struct Activation {
    /// SP with the return address pushed.
    sp: u16,
    called: usize,
    /// `called`, or a routine that it has jumped or run on into.
    current: usize,
}

pub struct Calls {
    rom: Rom,
    pub routines: Vec<RoutineTotals>,
    pub nodes: Vec<Node>,
    by_name: HashMap<String, usize>,
    by_address: HashMap<Address, Option<usize>>,
    children: HashMap<(usize, usize), usize>,
    stack: Vec<Activation>,
    halted: usize,
}

impl Calls {
    pub fn new(rom: &Rom) -> Self {
        let mut calls = Self {
            rom: rom.clone(),
            routines: vec![],
            nodes: vec![Node { routine: 0, parent: ROOT, own: 0 }],
            by_name: HashMap::new(),
            by_address: HashMap::new(),
            children: HashMap::new(),
            stack: vec![],
            halted: ROOT,
        };
        let [_, halted, start] = ["all", HALTED, "(start-up)"].map(|name| calls.named(name));
        calls.halted = calls.child(ROOT, halted);
        let current = calls.child(ROOT, start);
        calls.stack.push(Activation { sp: u16::MAX, called: ROOT, current });
        calls
    }

    pub fn after_step(&mut self, core: &SameBoy, step: &Step, stack_is_borrowed: bool) {
        let (cycles, sp, pc) = (u64::from(step.cycles), step.after.sp(), step.after.pc());
        if !stack_is_borrowed && !matches!(step.action, Action::Instruction(LD_SP_HL | LD_SP_N16)) {
            let returned = |activation: &mut Activation| activation.sp < step.before.sp();
            while self.stack.pop_if(returned).is_some() {}
        }
        match step.action {
            Action::Sleep => self.spend(self.halted, cycles),
            Action::Interrupt => {
                // A handler hangs from the root, so that it adds nothing to the routine that it interrupts.
                let kind = INTERRUPTS.get(usize::from(pc.wrapping_sub(0x40) / 8)).unwrap_or(&"cancelled");
                let routine = self.named(&format!("({kind} interrupt)"));
                let node = self.enter(ROOT, routine, sp);
                self.spend(node, cycles.min(INTERRUPT_ENTRY));
                self.spend(self.halted, cycles.saturating_sub(INTERRUPT_ENTRY));
            }
            Action::Instruction(opcode) => {
                let current = self.arrive(core.mapped(step.before.pc()));
                self.spend(current, cycles);
                if sp != step.before.sp()
                    && (flow(opcode) == Flow::Call || self.enters_far_routine(opcode, sp))
                {
                    let target = core.mapped(pc);
                    let routine = self.labelled(target).unwrap_or_else(|| self.named(&target.to_string()));
                    self.enter(current, routine, sp);
                }
            }
        }
    }

    /// The engine's far call enters its target with a `ret`, while the call to it is still on the stack.
    fn enters_far_routine(&self, opcode: u8, sp: u16) -> bool {
        let Activation { sp: called_at, current, .. } = self.stack[self.stack.len() - 1];
        matches!(flow(opcode), Flow::Return { .. })
            && sp < called_at
            && self.routines[self.nodes[current].routine].name == FAR_CALL
    }

    pub fn end_frame(&mut self, is_worst: bool) {
        for tally in &mut self.routines {
            let spent = std::mem::take(&mut tally.this_frame);
            if is_worst {
                tally.worst_frame = spent;
            }
        }
    }

    /// The node that pays for an instruction.
    fn arrive(&mut self, address: Address) -> usize {
        let Activation { called, current, .. } = *self.stack.last().expect("the outermost is never popped");
        let Some(routine) = self.labelled(address).filter(|&routine| routine != self.nodes[current].routine)
        else {
            return current;
        };
        let node = if routine == self.nodes[called].routine {
            called
        } else {
            self.routines[routine].entries += 1;
            self.child(called, routine)
        };
        self.stack.last_mut().expect("it was there just now").current = node;
        node
    }

    fn enter(&mut self, parent: usize, routine: usize, sp: u16) -> usize {
        self.routines[routine].entries += 1;
        if self.stack.len() == DEEPEST {
            return self.stack[DEEPEST - 1].current;
        }
        let called = self.child(parent, routine);
        self.stack.push(Activation { sp, called, current: called });
        called
    }

    fn spend(&mut self, node: usize, cycles: u64) {
        self.nodes[node].own += cycles;
        self.routines[self.nodes[node].routine].this_frame += cycles;
    }

    /// The routine that the symbols put an address in.
    fn labelled(&mut self, address: Address) -> Option<usize> {
        if let Some(&known) = self.by_address.get(&address) {
            return known;
        }
        let rom = self.rom.clone();
        // The entry point and the vectors seldom have labels, and are no part of what lies before them.
        let slot = match address.offset {
            ..0x68 => address.offset % 8,
            0x100..0x104 => address.offset - 0x100,
            _ => u16::MAX,
        };
        let current = self.nodes[self.stack[self.stack.len() - 1].current].routine;
        let label = rom.symbols().nearest(address);
        let runs_on = |name: &str| address.offset < 0x68 && self.routines[current].name == routine_of(name);
        let label = label.filter(|&(name, distance)| distance <= slot || runs_on(name));
        let routine = label.map(|(name, _)| self.named(routine_of(name)));
        self.by_address.insert(address, routine);
        routine
    }

    fn named(&mut self, name: &str) -> usize {
        *self.by_name.entry(name.to_owned()).or_insert_with(|| {
            self.routines.push(RoutineTotals { name: name.to_owned(), ..RoutineTotals::default() });
            self.routines.len() - 1
        })
    }

    fn child(&mut self, parent: usize, routine: usize) -> usize {
        *self.children.entry((parent, routine)).or_insert_with(|| {
            self.nodes.push(Node { routine, parent, own: 0 });
            self.nodes.len() - 1
        })
    }
}

/// A local label belongs to the label before its dot.
pub fn routine_of(label: &str) -> &str {
    label.split('.').next().filter(|routine| !routine.is_empty()).unwrap_or(label)
}
