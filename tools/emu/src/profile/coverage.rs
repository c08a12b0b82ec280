//! Which bytes of the ROM are code that never ran.
//!
//! A ROM does not say which bytes are code. Bytes count as code when a branch or a call leads to them
//! from other code, or when they run from a label to the next as a routine would.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::banking::{BANK_SIZE, FAR_CALL};
use crate::cores::trace::{Action, Step};
use crate::cores::{Core, SameBoy};
use crate::opcodes::{CALL, Flow, HALT, RST_38, STOP, flow, length, target};
use crate::{Address, Rom};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByteUse {
    Unknown,
    Data,
    Opcode,
    Operand,
    NeverRan,
}

pub struct Coverage {
    rom: Rom,
    uses: Vec<ByteUse>,
    /// The instruction that begins a `far_call`.
    far_call: Option<[u8; 3]>,
}

impl Coverage {
    pub fn new(rom: &Rom) -> Self {
        let far_call = rom.banking().and_then(|_| rom.locate(FAR_CALL).ok()).map(|routine| {
            let [low, high] = routine.offset.to_le_bytes();
            [CALL, low, high]
        });
        Self { rom: rom.clone(), uses: vec![ByteUse::Unknown; rom.bytes().len()], far_call }
    }

    pub fn after_step(&mut self, core: &SameBoy, step: &Step) {
        let Action::Instruction(opcode) = step.action else { return };
        let pc = step.before.pc();
        if let Some(at) = core.mapped(pc).in_rom() {
            let bytes = self.uses.iter_mut().skip(at).take(length(opcode));
            bytes
                .zip([ByteUse::Opcode, ByteUse::Operand, ByteUse::Operand])
                .for_each(|(byte, part)| *byte = part);
        }
        // `halt` also fetches the byte after it.
        let fetched = length(opcode) + usize::from(opcode == HALT);
        for access in step
            .accesses
            .iter()
            .filter(|access| !access.is_write && usize::from(access.address.wrapping_sub(pc)) >= fetched)
        {
            if let Some(byte @ ByteUse::Unknown) =
                core.mapped(access.address).in_rom().and_then(|at| self.uses.get_mut(at))
            {
                *byte = ByteUse::Data;
            }
        }
    }

    /// How many bytes ran, and the ranges of the file that did not.
    pub fn finish(mut self) -> (usize, Vec<Range<usize>>) {
        let ran: Vec<_> = (0..self.uses.len()).filter(|&at| self.uses[at] == ByteUse::Opcode).collect();
        let bytes_ran =
            self.uses.iter().filter(|byte| matches!(byte, ByteUse::Opcode | ByteUse::Operand)).count();
        // A routine that reads what follows its call, such as a jump table, never returns there.
        let calls = ran.iter().filter(|&&at| flow(self.rom.bytes()[at]) == Flow::Call);
        let swallowing =
            calls.filter(|&&at| self.after(at).is_some_and(|next| self.uses[next] != ByteUse::Opcode));
        let swallowing: BTreeSet<_> = swallowing
            .filter_map(|&at| self.destination(at))
            .filter(|&at| self.uses[at] == ByteUse::Opcode)
            .collect();

        let mut found: Vec<_> = ran.iter().flat_map(|&at| self.successors(at, &swallowing)).collect();
        self.follow(&mut found, &swallowing);
        let assets = self.rom.locate("AssetBanks").ok().and_then(Address::in_rom).unwrap_or(usize::MAX);
        let may_be_code = |&at: &usize| {
            at < self.uses.len() && self.rom.banking().map_or(at < assets, |banking| !banking.is_data(at))
        };
        let labels: BTreeSet<_> =
            self.rom.symbols().addresses().filter_map(Address::in_rom).filter(may_be_code).collect();
        for &label in &labels {
            if self.reads_as_routine(label, &labels) {
                found.push(label);
                self.follow(&mut found, &swallowing);
            }
        }

        let mut ranges: Vec<Range<usize>> = vec![];
        for at in (0..self.uses.len()).filter(|&at| self.uses[at] == ByteUse::NeverRan) {
            match ranges.last_mut() {
                Some(range) if range.end == at && !labels.contains(&at) => range.end += 1,
                _ => ranges.push(at..at + 1),
            }
        }
        (bytes_ran, ranges)
    }

    fn follow(&mut self, found: &mut Vec<usize>, swallowing: &BTreeSet<usize>) {
        while let Some(at) = found.pop() {
            if let Some(length) = self.untouched_instruction(at).map(<[u8]>::len) {
                self.uses[at..at + length].fill(ByteUse::NeverRan);
                found.extend(self.successors(at, swallowing));
            }
        }
    }

    /// A far call counts as one instruction, with the address and the bank that follow it.
    fn instruction(&self, at: usize) -> Option<&[u8]> {
        let bytes = self.rom.bytes().get(at..)?;
        let inline = if self.far_call.is_some_and(|call| bytes.starts_with(&call)) { 4 } else { 0 };
        bytes.get(..length(*bytes.first()?) + inline)
    }

    /// An instruction in bytes that nothing has claimed, unless it is illegal or looks like padding.
    fn untouched_instruction(&self, at: usize) -> Option<&[u8]> {
        let bytes = self.instruction(at)?;
        let is_padding = matches!(self.rom.bytes()[at..], [0, 0, 0, 0, ..] | [RST_38, RST_38, ..]);
        let untouched = self.uses[at..at + bytes.len()].iter().all(|&byte| byte == ByteUse::Unknown);
        (untouched && !is_padding && flow(bytes[0]) != Flow::Lock).then_some(bytes)
    }

    fn after(&self, at: usize) -> Option<usize> {
        Some(at + self.instruction(at)?.len()).filter(|&next| next < self.uses.len())
    }

    /// Where in the file an instruction leads. In bank 0 of a larger ROM, only the symbols say which bank is meant.
    fn destination(&self, at: usize) -> Option<usize> {
        let (bank, offset) = match self.instruction(at)? {
            &[_, _, _, low, high, bank_low, bank_high] => {
                (u16::from_le_bytes([bank_low, bank_high]), u16::from_le_bytes([low, high]))
            }
            bytes => {
                let bank = self.rom.banking().map_or(1, |banking| {
                    let pointer = banking.pointer_at(at + 2).filter(|_| bytes.len() == 3);
                    pointer.map_or((at / BANK_SIZE) as u16, |pointer| pointer.bank)
                });
                (bank, target(bytes, Address::of_rom(at).offset)?)
            }
        };
        let place = Address { bank: Some(bank), offset }.in_rom()?;
        (place < self.uses.len() && (offset < 0x4000 || bank > 0)).then_some(place)
    }

    fn successors(&self, at: usize, swallowing: &BTreeSet<usize>) -> impl Iterator<Item = usize> + use<> {
        let destination = self.destination(at);
        let goes_on = match flow(self.rom.bytes()[at]) {
            Flow::Next => true,
            Flow::Jump { conditional } | Flow::Return { conditional } => conditional,
            Flow::Call => destination.is_none_or(|routine| !swallowing.contains(&routine)),
            Flow::Lock => false,
        };
        destination.into_iter().chain(self.after(at).filter(|_| goes_on))
    }

    /// Whether the bytes from a label decode to a `ret` or a jump that ends at a label or at padding, with
    /// every branch on the way aimed at a label or close by. Data almost never does.
    fn reads_as_routine(&self, label: usize, labels: &BTreeSet<usize>) -> bool {
        const LONGEST: usize = 1024;
        let mut at = label;
        while let Some(bytes) = self.untouched_instruction(at).filter(|_| at < label + LONGEST) {
            let (opcode, next) = (bytes[0], at + bytes.len());
            let plausible =
                |to: usize| labels.contains(&to) || bytes.len() < 3 && to.abs_diff(at) < 32 || to < 0x40;
            let leaves_rom =
                target(bytes, 0).is_some_and(|to| bytes.len() == 3 && (0x8000..0xC000).contains(&to));
            let is_idle =
                opcode == STOP || opcode & 0xC0 == 0x40 && opcode >> 3 & 7 == opcode & 7 && opcode != HALT;
            if is_idle
                || leaves_rom
                || !self.destination(at).is_none_or(plausible)
                || labels.range(at + 1..).next().is_some_and(|&inside| inside < next)
            {
                return false;
            }
            let ends = matches!(
                flow(opcode),
                Flow::Jump { conditional: false } | Flow::Return { conditional: false }
            );
            if ends && (labels.contains(&next) || self.untouched_instruction(next).is_none()) {
                return true;
            }
            at = next;
        }
        false
    }
}
