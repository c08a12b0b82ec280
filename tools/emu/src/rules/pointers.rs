//! Following the high bytes of pointers into switchable banks, through the registers and RAM.
//!
//! A byte stays a pointer when it is copied, stepped or has an offset added. Any other result is a plain number,
//! so a pointer that is lost only goes unchecked.

use crate::banking::{BANK_SIZE, Banking, Pointer, PointerKind, SWITCHED};
use crate::cores::trace::{Action, Step};
use crate::cores::{Core, Region, SameBoy};
use crate::hardware::{HDMA1, HDMA5};
use crate::opcodes::{Flow, HALT, JP_HL, flow};
use crate::{Register, Registers};

/// Operands, as opcodes number them. Each pair's low half follows its high half.
const H: usize = 4;
const AT_HL: usize = 6;
const A: usize = 7;
const HRAM_SIZE: usize = 0x80;

pub type Tag = Option<Pointer>;
pub type RegisterTags = [Tag; 8];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Read,
    Jump,
    Call,
    Return,
}

/// An address in the switchable bank that a step has used, and the bank that it was meant for.
#[derive(Clone, Copy)]
pub struct Use {
    pub purpose: Purpose,
    pub address: u16,
    pub pointer: Pointer,
}

#[derive(Clone)]
pub struct Pointers {
    pub registers: RegisterTags,
    /// HRAM, then WRAM.
    ram: Vec<Tag>,
    vram_dma_source: Tag,
}

impl Pointers {
    pub fn new(core: &SameBoy) -> Self {
        let ram = vec![None; HRAM_SIZE + core.memory(Region::Wram).len()];
        Self { registers: [None; 8], ram, vram_dma_source: None }
    }

    #[inline]
    fn in_ram(&mut self, region: Region, at: usize) -> Option<&mut Tag> {
        match region {
            Region::Hram => self.ram.get_mut(at),
            Region::Wram => self.ram.get_mut(HRAM_SIZE + at),
            _ => None,
        }
    }

    pub fn forget_byte(&mut self, region: Region, at: usize) {
        if let Some(tag) = self.in_ram(region, at) {
            *tag = None;
        }
    }

    pub fn forget(&mut self) {
        (self.registers, self.vram_dma_source) = ([None; 8], None);
        self.ram.fill(None);
    }

    /// Follows the step that has just run with `bank` mapped.
    #[inline]
    pub fn follow(&mut self, core: &SameBoy, rom: &[u8], banking: &Banking, bank: u16) -> Option<Use> {
        let step = core.last_step();
        let mut follower = Follower { pointers: self, core, step, rom, banking, bank, used: None };
        match step.action {
            Action::Sleep => {}
            Action::Interrupt => follower.push_return_address(PointerKind::Interrupted),
            Action::Instruction(opcode) => follower.instruction(opcode),
        }
        follower.used
    }
}

struct Follower<'a> {
    pointers: &'a mut Pointers,
    core: &'a SameBoy,
    step: &'a Step,
    rom: &'a [u8],
    banking: &'a Banking,
    bank: u16,
    used: Option<Use>,
}

impl Follower<'_> {
    #[inline]
    fn instruction(&mut self, opcode: u8) {
        let Step { before, after, .. } = self.step;
        let (target, source) = (usize::from(opcode >> 3 & 7), usize::from(opcode & 7));
        let (pair, a) = (target & 6, self.pointers.registers[A]);
        let high_page = |low: u8| 0xFF00 | u16::from(low);
        match opcode {
            HALT => {}
            // ld r, r
            0x40..=0x7F => self.copy(target, source),
            0x80..=0xBF => {
                let operand = self.operand(source);
                // `and a` and `or a` only set the flags.
                if !matches!(opcode, 0xA7 | 0xB7) {
                    self.arithmetic(target, operand);
                }
            }
            0xC6 | 0xCE | 0xD6 | 0xDE | 0xE6 | 0xEE | 0xF6 | 0xFE => {
                // A pointer that has run off its bank may be brought back to the start of another.
                self.pointers.registers[A] = a.filter(|_| points_to_bank(before.get(Register::A) as u8));
                let operand = self.immediate(1);
                self.arithmetic(target, operand);
            }
            // inc r, dec r
            ..0x40 if matches!(source, 4 | 5) => self.copy(target, target),
            // ld r, n8
            ..0x40 if source == 6 => {
                let tag = self.immediate(1);
                self.set(target, tag);
            }
            // ld rr, n16
            0x01 | 0x11 | 0x21 => {
                let tag = self.immediate(2).or_else(|| self.guess(None));
                self.set_pair(pair, tag);
            }
            // inc rr, dec rr
            0x03 | 0x0B | 0x13 | 0x1B | 0x23 | 0x2B => self.set_pair(pair, self.pointers.registers[pair]),
            // add hl, rr
            0x09 | 0x19 | 0x29 => {
                self.set_pair(H, self.pointers.registers[H].xor(self.pointers.registers[pair]));
            }
            // add hl, sp and ld hl, sp + e8
            0x39 | 0xF8 => self.set_pair(H, None),
            // Loads and stores through bc, de, hli and hld.
            0x02 | 0x0A | 0x12 | 0x1A | 0x22 | 0x2A | 0x32 | 0x3A => {
                let pair = pair.min(H);
                let (address, through) = (pair_value(before, pair), self.pointers.registers[pair]);
                if opcode & 8 == 0 {
                    self.store(address, a);
                } else {
                    self.pointers.registers[A] = self.read(address, through);
                }
                self.set(pair, through);
            }
            // Rotations of a, daa and cpl.
            0x07 | 0x0F | 0x17 | 0x1F | 0x27 | 0x2F => self.pointers.registers[A] = None,
            // ld [n16], sp
            0x08 => self.store_word(self.word(), [None; 2]),
            0xE0 => self.store(high_page(self.byte(1)), a),
            0xE2 => self.store(high_page(before.get(Register::C) as u8), a),
            0xEA => self.store(self.word(), a),
            0xF0 => self.pointers.registers[A] = self.load(high_page(self.byte(1))),
            0xF2 => self.pointers.registers[A] = self.load(high_page(before.get(Register::C) as u8)),
            0xFA => {
                let through = self.immediate(2).or_else(|| self.guess(Some(Purpose::Read)));
                self.pointers.registers[A] = self.read(self.word(), through);
            }
            // push and pop
            0xC5 | 0xD5 | 0xE5 => {
                self.store_word(
                    after.sp(),
                    [self.pointers.registers[pair + 1], self.pointers.registers[pair]],
                );
            }
            0xF5 => self.store_word(after.sp(), [None, a]),
            0xC1 | 0xD1 | 0xE1 => {
                self.pointers.registers[pair + 1] = self.load(before.sp());
                self.pointers.registers[pair] = self.load(before.sp().wrapping_add(1));
            }
            0xF1 => self.pointers.registers[A] = self.load(before.sp().wrapping_add(1)),
            0xCB => {
                let opcode = self.byte(1);
                let operand = usize::from(opcode & 7);
                self.operand(operand);
                // `bit` changes nothing.
                if opcode & 0xC0 != 0x40 {
                    self.set(operand, None);
                }
            }
            JP_HL => self.note(Purpose::Jump, after.pc(), self.pointers.registers[H]),
            0xC2 | 0xC3 | 0xCA | 0xD2 | 0xDA if after.pc() == self.word() => {
                self.go_to_operand(Purpose::Jump)
            }
            _ if before.sp() == after.sp() => {}
            _ => match flow(opcode) {
                Flow::Call => {
                    self.push_return_address(PointerKind::Return);
                    self.go_to_operand(Purpose::Call);
                }
                Flow::Return { .. } => {
                    let tag = self.load(before.sp().wrapping_add(1));
                    self.note(Purpose::Return, after.pc(), tag);
                }
                _ => {}
            },
        }
    }

    /// `operation` counts add, adc, sub, sbc, and, xor, or, cp. A sum may leave the bank on its way, as
    /// it does in `adc h` followed by `sub l`.
    #[inline]
    fn arithmetic(&mut self, operation: usize, operand: Tag) {
        let a = &mut self.pointers.registers[A];
        *a = match operation {
            0 | 1 => a.xor(operand),
            2 | 3 if operand.is_none() => *a,
            7 => *a,
            _ => None,
        };
    }

    #[inline]
    fn go_to_operand(&mut self, purpose: Purpose) {
        if SWITCHED.contains(&self.step.after.pc()) {
            let tag = self.immediate(2).or_else(|| self.guess(Some(purpose)));
            self.note(purpose, self.step.after.pc(), tag);
        }
    }

    /// The bank of the label that the instruction's 16-bit operand equals. An address that is not
    /// `used_for` anything yet must have a label in only one bank.
    #[inline]
    fn guess(&self, used_for: Option<Purpose>) -> Tag {
        // Code in a bank is full of its own addresses that have no label, such as `Table + 1`.
        let is_at_home = SWITCHED.contains(&self.step.before.pc()) && used_for != Some(Purpose::Call);
        if is_at_home || !SWITCHED.contains(&self.word()) {
            return None;
        }
        let bank = match self.banking.banks_with_label_at(self.word()) {
            &[only] => only,
            banks @ &[first, ..] if used_for.is_some() && !banks.contains(&self.bank) => first,
            _ => return None,
        };
        Some(Pointer { bank, kind: PointerKind::Guess })
    }

    #[inline]
    fn push_return_address(&mut self, kind: PointerKind) {
        let tag = SWITCHED.contains(&self.step.before.pc()).then_some(Pointer { bank: self.bank, kind });
        self.store_word(self.step.after.sp(), [None, tag]);
    }

    #[inline]
    fn note(&mut self, purpose: Purpose, address: u16, tag: Tag) {
        if let Some(pointer) = tag
            && SWITCHED.contains(&address)
        {
            self.used = Some(Use { purpose, address, pointer });
        }
    }

    #[inline]
    fn copy(&mut self, target: usize, source: usize) {
        let tag = self.operand(source);
        self.set(target, tag);
    }

    #[inline]
    fn operand(&mut self, operand: usize) -> Tag {
        match operand {
            AT_HL => self.read(pair_value(&self.step.before, H), self.pointers.registers[H]),
            _ => self.pointers.registers[operand],
        }
    }

    #[inline]
    fn set(&mut self, operand: usize, tag: Tag) {
        use Register as R;
        if operand == AT_HL {
            return self.store(self.step.before.get(Register::HL), tag);
        }
        let value = || self.step.after.get([R::B, R::C, R::D, R::E, R::H, R::L, R::F, R::A][operand]) as u8;
        self.pointers.registers[operand] = tag.filter(|_| points_to_bank(value()));
    }

    #[inline]
    fn set_pair(&mut self, pair: usize, tag: Tag) {
        self.set(pair, tag);
        self.pointers.registers[pair + 1] = None;
    }

    #[inline]
    fn read(&mut self, address: u16, through: Tag) -> Tag {
        self.note(Purpose::Read, address, through);
        self.load(address)
    }

    #[inline]
    fn immediate(&mut self, distance: u16) -> Tag {
        self.load(self.step.before.pc().wrapping_add(distance))
    }

    #[inline]
    fn load(&mut self, address: u16) -> Tag {
        match self.in_rom(address) {
            Some(at) => self.banking.pointer_at(at),
            None => *self.in_ram(address)?,
        }
    }

    #[inline]
    fn store(&mut self, address: u16, tag: Tag) {
        match address {
            HDMA1 => self.pointers.vram_dma_source = tag,
            HDMA5 => {
                if let Some(dma) = self.core.vram_dma() {
                    self.note(Purpose::Read, dma.source, self.pointers.vram_dma_source);
                }
            }
            _ => {
                let core = self.core;
                if let Some(kept) = self.in_ram(address) {
                    *kept = tag.filter(|_| points_to_bank(core.peek(address.into())));
                }
            }
        }
    }

    #[inline]
    fn store_word(&mut self, address: u16, [low, high]: [Tag; 2]) {
        self.store(address, low);
        self.store(address.wrapping_add(1), high);
    }

    #[inline]
    fn in_ram(&mut self, address: u16) -> Option<&mut Tag> {
        let (region, at) = if address >= 0xC000 { self.core.find(address.into())? } else { return None };
        self.pointers.in_ram(region, at)
    }

    #[inline]
    fn in_rom(&self, address: u16) -> Option<usize> {
        match usize::from(address) {
            at @ ..BANK_SIZE => Some(at),
            at @ ..0x8000 => Some(usize::from(self.bank) * BANK_SIZE + at - BANK_SIZE),
            _ => None,
        }
    }

    /// A byte of the instruction, which may have switched away the bank that it is in.
    #[inline]
    fn byte(&self, distance: u16) -> u8 {
        let address = self.step.before.pc().wrapping_add(distance);
        match self.in_rom(address) {
            Some(at) => self.rom.get(at).copied().unwrap_or(0xFF),
            None => self.core.peek(address.into()),
        }
    }

    #[inline]
    fn word(&self) -> u16 {
        u16::from_le_bytes([self.byte(1), self.byte(2)])
    }
}

#[inline]
fn points_to_bank(high: u8) -> bool {
    SWITCHED.contains(&(u16::from(high) << 8))
}

#[inline]
fn pair_value(registers: &Registers, pair: usize) -> u16 {
    registers.0[1 + pair / 2]
}
