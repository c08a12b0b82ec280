//! The values of expressions. A number is folded as soon as it is known; the rest is kept for the linker.

use std::borrow::Cow;
use std::ops::Range;

use cartwright_object::{BinaryOp, Caution, Term, UnaryOp};

use crate::assembler::Assembler;
use crate::limits::MOST_ITEMS;
use crate::names::Name;
use crate::symbols::{Label, Value};

/// A part of the current line's strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub start: u32,
    pub end: u32,
}

impl Text {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Known(i32),
    /// A part of the current line's items. An operand's items lie right below those of the next.
    Deferred {
        start: u32,
        end: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Symbol(Name),
    BankOfSymbol(Name),
    OfSection(SectionFact, Name),
    Plain(Term<'static>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionFact {
    Bank,
    Size,
    Start,
}

impl Assembler<'_> {
    #[inline]
    pub fn bytes(&self, text: Text) -> &[u8] {
        &self.strings[text.range()]
    }

    pub fn shown(&self, text: Text) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(text))
    }

    #[inline]
    pub fn text_since(&self, start: usize) -> Text {
        Text { start: start as u32, end: self.strings.len() as u32 }
    }

    pub fn new_text(&mut self, bytes: &[u8]) -> Text {
        let start = self.strings.len();
        self.spend_text(bytes.len());
        if self.allow_string(start + bytes.len()) {
            self.strings.extend_from_slice(bytes);
        }
        self.text_since(start)
    }

    pub fn join(&mut self, left: Text, right: Text) -> Text {
        if left.end == right.start {
            return Text { start: left.start, end: right.end };
        }
        self.new_text(&[self.bytes(left), self.bytes(right)].concat())
    }

    #[inline]
    pub fn defer(&mut self, item: Item) -> Number {
        self.defer_from(self.items.len() as u32, item)
    }

    /// Ends the items from `start` on with one more.
    #[inline]
    pub fn defer_from(&mut self, start: u32, item: Item) -> Number {
        if self.items.len() >= MOST_ITEMS {
            self.past_limit("a million terms for the linker in one line");
        }
        self.items.push(item);
        Number::Deferred { start, end: self.items.len() as u32 }
    }

    /// Drops the items of an operand, and any above them.
    #[inline]
    pub fn discard(&mut self, number: Number) {
        if let Number::Deferred { start, .. } = number {
            self.items.truncate(start as usize);
        }
    }

    #[inline]
    pub fn symbol_number(&mut self, name: Name) -> Number {
        if let Some(value) = self.constant_of(name) {
            return Number::Known(value);
        }
        match self.names[name].value {
            Value::Unknown | Value::Referenced | Value::Label(_) => self.reference(name),
            Value::ProgramCounter if self.here().is_some() => {}
            _ => {
                self.not_a_constant(name);
                return Number::Known(0);
            }
        }
        self.defer(Item::Symbol(name))
    }

    /// The value of a number that cannot wait for the linker.
    #[inline]
    pub fn require_known(&mut self, number: Number) -> i32 {
        match number {
            Number::Known(value) => value,
            Number::Deferred { start, .. } => {
                self.explain_deferred(start as usize);
                self.discard(number);
                0
            }
        }
    }

    #[cold]
    fn explain_deferred(&mut self, start: usize) {
        let is_cause = |item: &&Item| !matches!(item, Item::Plain(Term::Number(_)));
        let what = match self.items[start..].iter().find(is_cause) {
            Some(&Item::Symbol(name)) => return self.not_a_constant(name),
            Some(&Item::BankOfSymbol(name)) => format!("the bank of `{}`", self.names.text(name)),
            Some(&Item::OfSection(fact, name)) => {
                format!("the {} of section \"{}\"", format!("{fact:?}").to_lowercase(), self.names.text(name))
            }
            _ => "this value".to_owned(),
        };
        self.error(format!("{what} is not known until the program is linked"), "use a constant here");
    }

    /// The label, if the number is nothing but one.
    #[inline]
    pub fn lone_label(&self, number: Number) -> Option<Label> {
        let Number::Deferred { start, end } = number else { return None };
        match self.items[start as usize..end as usize] {
            [Item::Symbol(name)] => self.label_of(name),
            _ => None,
        }
    }

    /// A label's address as far as its section's alignment settles it, and the mask of the settled bits.
    fn aligned_bits(&self, number: Number) -> Option<(i32, i32)> {
        let label = self.lone_label(number)?;
        let constraint = self.object.sections[label.section as usize].constraint();
        Some((label.offset.wrapping_add(constraint.align_offset) as i32, constraint.mask() as i32 | !0xFFFF))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Number) -> Number {
        let start = match operand {
            Number::Known(value) => return Number::Known(op.apply(value)),
            Number::Deferred { start, .. } => start,
        };
        let folded = match (op, self.aligned_bits(operand)) {
            (UnaryOp::LogicalNot, Some((address, settled))) if address & settled != 0 => 0,
            (UnaryOp::Low, Some((address, settled))) if settled & 0xFF == 0xFF => address & 0xFF,
            _ => return self.defer_from(start, Item::Plain(Term::Unary(op))),
        };
        self.discard(operand);
        Number::Known(folded)
    }

    #[inline]
    pub fn binary(&mut self, op: BinaryOp, left: Number, right: Number) -> Number {
        let (Number::Known(left), Number::Known(right)) = (left, right) else {
            return self.deferred_binary(op, left, right);
        };
        for caution in Caution::of_operation(op, left, right).into_iter().flatten() {
            self.caution(caution);
        }
        Number::Known(op.apply(left, right).unwrap_or_else(|| {
            match op {
                BinaryOp::Power => self.fatal("this exponent is negative", "use `POW()` for fractions"),
                _ => self.fatal("this divides by zero", "check the divisor with `IF` first"),
            }
            0
        }))
    }

    fn deferred_binary(&mut self, op: BinaryOp, left: Number, right: Number) -> Number {
        if let Some(value) = self.fold_partly_known(op, left, right) {
            self.discard(right);
            self.discard(left);
            return Number::Known(value);
        }
        let constant = |value| Item::Plain(Term::Number(value));
        let start = match (left, right) {
            (Number::Known(value), Number::Deferred { start, .. }) => {
                self.items.insert(start as usize, constant(value));
                start
            }
            (Number::Deferred { start, .. }, Number::Known(value)) => {
                self.items.push(constant(value));
                start
            }
            (Number::Deferred { start, .. }, _) => start,
            (Number::Known(_), Number::Known(_)) => return self.binary(op, left, right),
        };
        self.defer_from(start, Item::Plain(Term::Binary(op)))
    }

    /// The cases in which RGBDS knows a result without knowing both operands.
    fn fold_partly_known(&self, op: BinaryOp, left: Number, right: Number) -> Option<i32> {
        if op == BinaryOp::Subtract {
            let (left, right) = (self.lone_label(left)?, self.lone_label(right)?);
            return (left.section == right.section).then_some(left.offset.wrapping_sub(right.offset) as i32);
        }
        let ((Number::Known(known), other) | (other, Number::Known(known))) = (left, right) else {
            return None;
        };
        match op {
            BinaryOp::And | BinaryOp::LogicalAnd if known == 0 => Some(0),
            BinaryOp::LogicalOr if known != 0 => Some(1),
            BinaryOp::And => {
                let (address, settled) = self.aligned_bits(other)?;
                (known & !settled == 0).then_some(address & known)
            }
            _ => None,
        }
    }
}
