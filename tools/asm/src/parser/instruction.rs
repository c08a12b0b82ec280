//! The SM83 instruction set.

use cartwright_object::PatchKind::{Byte, Word};
use cartwright_object::{BinaryOp, Term as LinkTerm, UnaryOp};

use super::expression::Term;
use super::{Parsed, SyntaxError};
use crate::assembler::Assembler;
use crate::keyword::{
    AT_HL, CARRY, HL_DECREMENTED, HL_INCREMENTED, Keyword, Mnemonic, Pair, REGISTER_A, REGISTER_C,
};
use crate::lexer::Token;
use crate::value::{Item, Number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    None,
    /// `b`, `c`, `d`, `e`, `h`, `l`, `[hl]` or `a`.
    Register(u8),
    Pair(Pair),
    Condition(u8),
    Number(Number),
    /// The address of a fragment literal.
    Fragment(Number),
    /// `[bc]`, `[de]`, `[hli]` or `[hld]`.
    AtPair(u8),
    At(Number),
    /// `[c]`
    AtC,
    /// `[$FF00 + c]`
    AtHighC,
    /// `sp + offset`
    StackOffset(Number),
}

const A: Operand = Operand::Register(REGISTER_A);
const ADD: u8 = 0x80;

impl Assembler<'_> {
    pub fn instruction(&mut self, mnemonic: Mnemonic) -> Parsed {
        self.bump();
        let (mut first, mut second) = (Operand::None, Operand::None);
        if !matches!(mnemonic, Mnemonic::Bare(_)) && !self.at_statement_end() {
            let is_half = matches!(self.peek(), Token::Keyword(Keyword::Function(_)));
            first = self.operand()?;
            let takes_condition = matches!(
                mnemonic,
                Mnemonic::Jump | Mnemonic::JumpRelative | Mnemonic::Call | Mnemonic::Return
            );
            // `LOW(bc)` is the register `c`, but not the carry condition.
            if is_half && takes_condition && first == Operand::Register(REGISTER_C) {
                first = Operand::Pair(Pair::Bc);
            }
            if self.eat(Token::Comma) {
                second = self.operand()?;
            }
        }
        if self.encode_instruction(mnemonic, first, second).is_none() {
            self.error("this instruction does not take these operands", forms(mnemonic, first, second));
            return Err(SyntaxError);
        }
        Ok(())
    }

    #[inline]
    pub fn operand(&mut self) -> Parsed<Operand> {
        let operand = match self.peek() {
            Token::Keyword(Keyword::Register(register)) => Operand::Register(register),
            Token::Keyword(Keyword::Condition(condition)) => Operand::Condition(condition),
            Token::Keyword(Keyword::Pair(Pair::Sp)) => return self.stack_pointer(),
            Token::Keyword(Keyword::Pair(pair)) => Operand::Pair(pair),
            Token::OpenBracket => return self.bracketed(Self::address),
            Token::OpenFragment => return self.fragment_literal().map(Operand::Fragment),
            _ => {
                return Ok(match self.term(0)? {
                    Term::Register(register) => Operand::Register(register),
                    Term::Condition(condition) => Operand::Condition(condition),
                    other => Operand::Number(self.as_number(other)?),
                });
            }
        };
        self.bump();
        Ok(operand)
    }

    fn stack_pointer(&mut self) -> Parsed<Operand> {
        self.bump();
        let Token::Binary(sign @ (BinaryOp::Add | BinaryOp::Subtract)) = self.peek() else {
            return Ok(Operand::Pair(Pair::Sp));
        };
        self.bump();
        let offset = self.expression()?;
        Ok(Operand::StackOffset(if sign == BinaryOp::Add {
            offset
        } else {
            self.unary(UnaryOp::Negate, offset)
        }))
    }

    /// What stands between square brackets.
    fn address(&mut self) -> Parsed<Operand> {
        let operand = match self.peek() {
            Token::Keyword(Keyword::Pair(Pair::Hl)) => {
                self.bump();
                match self.peek() {
                    Token::Binary(BinaryOp::Add) => Operand::AtPair(HL_INCREMENTED),
                    Token::Binary(BinaryOp::Subtract) => Operand::AtPair(HL_DECREMENTED),
                    _ => return Ok(Operand::Register(AT_HL)),
                }
            }
            Token::Keyword(Keyword::Pair(pair @ (Pair::Bc | Pair::De))) => Operand::AtPair(pair as u8),
            Token::Keyword(Keyword::SteppedHl(step)) => Operand::AtPair(step),
            Token::OpenFragment => return self.fragment_literal().map(Operand::At),
            _ => {
                return Ok(match self.term(0)? {
                    Term::Register(REGISTER_C) => Operand::AtC,
                    Term::PlusC(base) => {
                        if self.require_known(base) != 0xFF00 {
                            self.error("only $FF00 can be added to `c`", "write `ldh` with `[c]`");
                        }
                        Operand::AtHighC
                    }
                    other => Operand::At(self.as_number(other)?),
                });
            }
        };
        self.bump();
        Ok(operand)
    }

    /// `None` if there is no such instruction.
    #[inline]
    fn encode_instruction(&mut self, mnemonic: Mnemonic, first: Operand, second: Operand) -> Option<()> {
        use Mnemonic::*;
        use Operand::{None as Nothing, Register};
        let wide = |pair: Pair| (pair != Pair::Af).then_some((pair as u8) << 4);
        match (mnemonic, first, second) {
            (Load, ..) => self.load(first, second)?,
            (Jump | JumpRelative | Call, ..) => self.jump(mnemonic, first, second)?,
            (Bare(opcode), ..) => self.emit(&[opcode]),
            (Arithmetic(base), A, Register(source)) | (Arithmetic(base), Register(source), Nothing) => {
                self.emit(&[base | source]);
            }
            (Arithmetic(base), A, Operand::Number(value))
            | (Arithmetic(base), Operand::Number(value), Nothing) => {
                self.emit_with_operand(base | 0x46, Byte, value);
            }
            (Arithmetic(ADD), Operand::Pair(Pair::Hl), Operand::Pair(pair)) => {
                self.emit(&[0x09 | wide(pair)?])
            }
            (Arithmetic(ADD), Operand::Pair(Pair::Sp), Operand::Number(value)) => {
                self.emit_with_operand(0xE8, Byte, value);
            }
            (Step(down), Register(register), Nothing) => self.emit(&[0x04 | down | register << 3]),
            (Step(down), Operand::Pair(pair), Nothing) => self.emit(&[0x03 | down << 3 | wide(pair)?]),
            (Stack(opcode), Operand::Pair(pair), Nothing) if pair != Pair::Sp => {
                self.emit(&[opcode | wide(pair).unwrap_or(0x30)]);
            }
            (Return, Nothing, _) => self.emit(&[0xC9]),
            (Return, _, Nothing) => self.emit(&[0xC0 | condition(first)?]),
            (Rotate(base), Register(register), Nothing) => self.emit(&[0xCB, base | register]),
            (Bit(base), Operand::Number(bit), Register(register)) => {
                self.rom_section().inspect(|_| self.emit(&[0xCB]));
                self.emit_checked(LinkTerm::BitIndex(base | register), bit, 0);
            }
            (Restart, Operand::Number(vector), Nothing) => self.emit_checked(LinkTerm::Restart, vector, 0),
            (LoadHigh, A, Operand::AtC | Operand::AtHighC) => self.emit(&[0xF2]),
            (LoadHigh, Operand::AtC | Operand::AtHighC, A) => self.emit(&[0xE2]),
            (LoadHigh, A, Operand::At(address)) | (LoadHigh, Operand::At(address), A) => {
                self.emit(&[if let A = first { 0xF0 } else { 0xE0 }]);
                self.emit_checked(LinkTerm::HighPage, address, 1);
            }
            (LoadStepped(step), A, Register(AT_HL)) => self.load(A, Operand::AtPair(step))?,
            (LoadStepped(step), Register(AT_HL), A) => self.load(Operand::AtPair(step), A)?,
            (Complement, Nothing | A, Nothing) => self.emit(&[0x2F]),
            (Stop, Nothing, _) => self.emit(&[0x10, 0x00]),
            (Stop, Operand::Number(value), Nothing) => self.emit_with_operand(0x10, Byte, value),
            _ => return None,
        }
        Some(())
    }

    #[inline]
    fn load(&mut self, to: Operand, from: Operand) -> Option<()> {
        use Operand::{At, AtHighC, AtPair, Fragment, Register, StackOffset};
        match (to, from) {
            (Register(AT_HL), Register(AT_HL)) | (Operand::Pair(Pair::Af), _) => return None,
            (Register(to), Register(from)) => self.emit(&[0x40 | to << 3 | from]),
            (Register(to), Operand::Number(value)) => self.emit_with_operand(0x06 | to << 3, Byte, value),
            (A, At(address)) => self.emit_with_operand(0xFA, Word, address),
            (At(address), A) => self.emit_with_operand(0xEA, Word, address),
            (A, AtPair(pair)) => self.emit(&[0x0A | pair << 4]),
            (AtPair(pair), A) => self.emit(&[0x02 | pair << 4]),
            (A, AtHighC) => self.emit(&[0xF2]),
            (AtHighC, A) => self.emit(&[0xE2]),
            (Operand::Pair(pair), Operand::Number(value) | Fragment(value)) => {
                self.emit_with_operand(0x01 | (pair as u8) << 4, Word, value);
            }
            (Operand::Pair(Pair::Hl), StackOffset(offset)) => self.emit_with_operand(0xF8, Byte, offset),
            (Operand::Pair(Pair::Sp), Operand::Pair(Pair::Hl)) => self.emit(&[0xF9]),
            (At(address), Operand::Pair(Pair::Sp)) => self.emit_with_operand(0x08, Word, address),
            _ => return None,
        }
        Some(())
    }

    fn jump(&mut self, mnemonic: Mnemonic, first: Operand, second: Operand) -> Option<()> {
        let (always, conditional) = match mnemonic {
            Mnemonic::Jump => (0xC3, 0xC2),
            Mnemonic::Call => (0xCD, 0xC4),
            _ => (0x18, 0x20),
        };
        let (opcode, target) = match second {
            Operand::None => (always, first),
            _ => (conditional | condition(first)?, second),
        };
        match target {
            Operand::Pair(Pair::Hl) if opcode == 0xC3 => self.emit(&[0xE9]),
            Operand::Number(target) | Operand::Fragment(target) => match mnemonic {
                Mnemonic::JumpRelative => self.emit_relative_jump(opcode, target),
                _ => self.emit_with_operand(opcode, Word, target),
            },
            _ => return None,
        }
        Some(())
    }

    /// A byte that only some values of an operand can be turned into, now or by the linker.
    fn emit_checked(&mut self, check: LinkTerm<'static>, operand: Number, behind: u32) {
        let byte = match operand {
            Number::Deferred { start, .. } => self.defer_from(start, Item::Plain(check)),
            Number::Known(value) => Number::Known(check.encode_operand(value).unwrap_or_else(|fault| {
                self.report(fault);
                0
            })),
        };
        self.emit_number(Byte, byte, behind);
    }
}

/// A condition's bits in an opcode.
fn condition(operand: Operand) -> Option<u8> {
    match operand {
        Operand::Condition(condition) => Some(condition << 3),
        Operand::Register(REGISTER_C) => Some(CARRY << 3),
        _ => None,
    }
}

fn forms(mnemonic: Mnemonic, first: Operand, second: Operand) -> &'static str {
    use Mnemonic::*;
    use Operand::{At, AtC, AtPair, Pair as Wide};
    match (mnemonic, first, second) {
        (Load, Wide(Pair::Hl), Wide(Pair::Sp)) => "write `ld hl, sp + 0`",
        (Load, Wide(_), Wide(_)) => "copy a pair one register at a time, as in `ld h, b` and `ld l, c`",
        (Load, AtC, _) | (Load, _, AtC) => "use `ldh` with `[c]`",
        (Load, At(_) | AtPair(_), _) | (Load, _, At(_) | AtPair(_)) => {
            "only `a` goes to or from an address, `[bc]`, `[de]`, `[hli]` or `[hld]`"
        }
        (Load, ..) => "`ld` takes a destination, then a source of the same width; at most one is `[hl]`",
        (LoadHigh, ..) => "it moves between `a` and `[c]` or an address from $FF00 up",
        (LoadStepped(_), ..) => "it moves between `a` and `[hl]`",
        (Arithmetic(ADD), ..) => {
            "write `add a, ` with a register, `[hl]` or a byte; `add hl, pair`; or `add sp, byte`"
        }
        (Arithmetic(_), ..) => "it works on `a`, with an 8-bit register, `[hl]` or a byte",
        (Step(_), ..) => "it takes an 8-bit register, `[hl]`, `bc`, `de`, `hl` or `sp`",
        (Stack(_), ..) => "it takes `af`, `bc`, `de` or `hl`",
        (Rotate(_), ..) => "it takes an 8-bit register or `[hl]`",
        (Bit(_), ..) => "it takes a bit number, then an 8-bit register or `[hl]`",
        (Jump, ..) => "it takes `hl`, or an address with perhaps `z`, `nz`, `c` or `nc` before it",
        (JumpRelative | Call, ..) => "it takes an address, with perhaps `z`, `nz`, `c` or `nc` before it",
        (Return, ..) => "it takes nothing, or one of `z`, `nz`, `c` and `nc`",
        (Restart, ..) => "it takes one of $00, $08 and so on up to $38",
        (Bare(_) | Stop | Complement, ..) => "write it with nothing after it",
    }
}
