//! Built-in functions whose result is a number. Each starts after its `(` and leaves the `)`.

use std::f64::consts::TAU;

use cartwright_object::{Term as LinkTerm, UnaryOp};
use memchr::memmem;

use super::Parsed;
use super::expression::Term;
use super::instruction::Operand;
use crate::assembler::Assembler;
use crate::keyword::{Fixed, Function, Keyword, Pair, REGISTER_A};
use crate::lexer::Token;
use crate::names::Name;
use crate::symbols::Value;
use crate::value::{Item, Number, SectionFact, Text};
use crate::warnings;

impl Assembler<'_> {
    pub fn function(&mut self, function: Function) -> Parsed<Term> {
        Ok(Term::Number(match function {
            Function::Unary(op) => match (op, self.term(0)?) {
                (UnaryOp::High, Term::Pair(Pair::Af)) => return Ok(Term::Register(REGISTER_A)),
                (UnaryOp::High | UnaryOp::Low, Term::Pair(pair @ (Pair::Bc | Pair::De | Pair::Hl))) => {
                    return Ok(Term::Register(pair as u8 * 2 + u8::from(op == UnaryOp::Low)));
                }
                (_, operand) => self.as_number(operand).map(|operand| self.unary(op, operand))?,
            },
            Function::IsConst => {
                let operand = self.expression()?;
                self.discard(operand);
                Number::Known(matches!(operand, Number::Known(_)).into())
            }
            Function::Bank => match self.term(0)? {
                Term::Symbol(name) => self.bank_of(name),
                Term::Text(name) => self.of_section(SectionFact::Bank, name),
                _ => return self.expected("a label or a section's name before this"),
            },
            Function::SizeOf => self.extent(SectionFact::Size)?,
            Function::StartOf => self.extent(SectionFact::Start)?,
            Function::Fixed(function) => Number::Known(self.fixed_function(function)?),
            _ => Number::Known(self.measure_text(function)?),
        }))
    }

    fn bank_of(&mut self, name: Name) -> Number {
        let (section, item) = match self.names[name].value {
            Value::ProgramCounter if self.here().is_some() => {
                (self.sections.current.section, Item::Plain(LinkTerm::BankOfProgramCounter))
            }
            Value::Label(label) => (Some(label.section), Item::BankOfSymbol(name)),
            Value::Unknown | Value::Referenced => (None, Item::BankOfSymbol(name)),
            _ => {
                let message =
                    format!("`{}` is not a label in a section, so it has no bank", self.names.text(name));
                self.error(message, "give a label, or a section's name in quotes");
                return Number::Known(1);
            }
        };
        self.reference(name);
        match section.and_then(|index| self.object.sections[index as usize].bank) {
            Some(bank) => Number::Known(bank as i32),
            None => self.defer(item),
        }
    }

    fn extent(&mut self, fact: SectionFact) -> Parsed<Number> {
        let is_size = fact == SectionFact::Size;
        if let Token::Keyword(Keyword::Region(kind)) = self.peek() {
            self.bump();
            let term = if is_size { LinkTerm::SizeOfType(kind) } else { LinkTerm::StartOfType(kind) };
            return Ok(self.defer(Item::Plain(term)));
        }
        let is_register = matches!(
            self.peek(),
            Token::OpenBracket
                | Token::Keyword(Keyword::Register(_) | Keyword::Pair(_) | Keyword::Function(_))
        );
        if !(is_size && is_register) {
            return self.text().map(|name| self.of_section(fact, name));
        }
        match self.operand()? {
            Operand::Register(_) | Operand::AtPair(_) => Ok(Number::Known(1)),
            Operand::Pair(_) => Ok(Number::Known(2)),
            _ => self.expected("a register or a section's name before this"),
        }
    }

    fn of_section(&mut self, fact: SectionFact, name: Text) -> Number {
        let name = self.intern_text(name);
        let section = self.sections.find(name).map(|index| &self.object.sections[index as usize]);
        let known = match fact {
            SectionFact::Bank => section.and_then(|section| section.bank),
            SectionFact::Start => section.and_then(|section| section.address),
            SectionFact::Size => self.final_size(name),
        };
        known.map_or_else(|| self.defer(Item::OfSection(fact, name)), |value| Number::Known(value as i32))
    }

    pub fn next_constant(&mut self) -> Parsed<i32> {
        self.expect(Token::Comma)?;
        self.constant()
    }

    pub fn next_text(&mut self) -> Parsed<Text> {
        self.expect(Token::Comma)?;
        self.text()
    }

    fn fixed_function(&mut self, function: Fixed) -> Parsed<i32> {
        use Fixed::*;
        let first = self.constant()?;
        let second =
            if let Atan2 | Div | Mul | Mod | Pow | Log = function { self.next_constant()? } else { 0 };
        let mut precision = self.settings.precision;
        if self.eat(Token::Comma) {
            match self.constant()? {
                written @ 1..=31 => precision = written as u32,
                written => self.error(format!("{written} is not a precision"), "give a number from 1 to 31"),
            }
        }
        let one = f64::from(1u32 << precision);
        let (x, y) = (f64::from(first) / one, f64::from(second) / one);
        let result = match function {
            Round => x.round(),
            Ceil => x.ceil(),
            Floor => x.floor(),
            Sin => (x * TAU).sin(),
            Cos => (x * TAU).cos(),
            Tan => (x * TAU).tan(),
            Asin => x.asin() / TAU,
            Acos => x.acos() / TAU,
            Atan => x.atan() / TAU,
            Atan2 => x.atan2(y) / TAU,
            Div => x / y,
            Mul => x * y,
            Mod => x % y,
            Pow => x.powf(y),
            Log if y <= 0.0 => 0.0,
            Log if y == 1.0 => f64::INFINITY,
            Log => x.ln() / y.ln(),
        };
        // The cast saturates, and turns NaN into 0.
        Ok((result * one).round() as i32)
    }

    fn measure_text(&mut self, function: Function) -> Parsed<i32> {
        let text = self.text()?;
        let length = text.range().len();
        Ok(match function {
            Function::StrLen => self.characters(text, usize::MAX).len() as i32,
            Function::StrByte => {
                let index = self.next_constant()?;
                let index = self.index(index, length, 0);
                self.bytes(text)
                    .get(index)
                    .map(|&byte| byte.into())
                    .unwrap_or_else(|| self.past_the_end(index))
            }
            Function::StrCmp => {
                let other = self.next_text()?;
                let (left, right) = (self.bytes(text), self.bytes(other));
                // RGBDS passes on what `memcmp` returns, which is nearly always the difference and not its sign.
                let unequal = left.iter().zip(right).find(|(left, right)| left != right);
                unequal.map_or(length as i32 - right.len() as i32, |(&left, &right)| {
                    i32::from(left) - i32::from(right)
                })
            }
            Function::StrFind | Function::StrRFind | Function::StrIn | Function::StrRIn => {
                let wanted = self.next_text()?;
                let forwards = matches!(function, Function::StrFind | Function::StrIn);
                let find = if forwards { memmem::find } else { memmem::rfind };
                let index = find(self.bytes(text), self.bytes(wanted)).map_or(-1, |index| index as i32);
                let from_one = matches!(function, Function::StrIn | Function::StrRIn);
                if from_one {
                    self.obsolete_function(if forwards { "STRFIND" } else { "STRRFIND" });
                }
                index + i32::from(from_one)
            }
            Function::CharLen => self.mapped_pieces(text).len() as i32,
            Function::InCharmap => (!self.charmaps.current().get(self.bytes(text)).is_empty()).into(),
            Function::CharSize => self.entry_of(text).len() as i32,
            Function::CharVal => self.character_value(text)?,
            Function::CharCmp => {
                let other = self.next_text()?;
                self.convert(text);
                let values = self.charmaps.values.clone();
                self.convert(other);
                values.cmp(&self.charmaps.values) as i32
            }
            _ => length as i32,
        })
    }

    fn entry_of(&mut self, text: Text) -> Vec<i32> {
        let values = self.charmaps.current().get(self.bytes(text)).to_vec();
        if values.is_empty() {
            self.error(
                format!("{:?} is not in the charmap", self.shown(text)),
                "test with `INCHARMAP()` first",
            );
        }
        values
    }

    fn character_value(&mut self, text: Text) -> Parsed<i32> {
        let index = if self.eat(Token::Comma) { Some(self.constant()?) } else { None };
        let values = self.entry_of(text);
        Ok(match (index, &values[..]) {
            (_, []) => 0,
            (None, &[value]) => value,
            (None, _) => {
                let message = format!("{:?} has {} values", self.shown(text), values.len());
                self.error(message, "say which one with a second argument");
                0
            }
            (Some(index), _) => {
                let index = self.index(index, values.len(), 0);
                values.get(index).copied().unwrap_or_else(|| self.past_the_end(index))
            }
        })
    }

    /// From 0, for an index that counts from `first`, or back from the end if it is negative.
    pub fn index(&mut self, written: i32, length: usize, first: i64) -> usize {
        let index = i64::from(written) + if written < 0 { length as i64 } else { -first };
        if index < 0 {
            self.warn(warnings::BUILTIN_ARGS, || format!("index {written} is before the start"));
        }
        index.max(0) as usize
    }

    pub fn past_the_end(&mut self, index: usize) -> i32 {
        self.warn(warnings::BUILTIN_ARGS, || format!("index {index}, counted from 0, is past the end"));
        0
    }

    pub fn obsolete_function(&mut self, instead: &str) {
        self.warn(warnings::OBSOLETE, || {
            format!("this function is obsolete: use `{instead}`, which counts from 0")
        });
    }
}
