//! Expressions, by precedence climbing.

use cartwright_object::{BinaryOp, UnaryOp};

use super::{Parsed, SyntaxError};
use crate::assembler::Assembler;
use crate::keyword::{CARRY, Directive, Keyword, Pair, REGISTER_C};
use crate::lexer::Token;
use crate::names::Name;
use crate::value::{Number, Text};
use crate::warnings;

/// What an expression turns out to be. Registers are here because `HIGH(bc)`, `!nz` and `$FF00 + c` start like
/// numbers.
#[derive(Clone, Copy)]
pub enum Term {
    Number(Number),
    Text(Text),
    /// A number or a string, by what it is defined as and where it stands.
    Symbol(Name),
    Register(u8),
    Pair(Pair),
    Condition(u8),
    PlusC(Number),
}

const TIGHTEST: u8 = 8;

#[inline]
fn precedence(op: BinaryOp) -> u8 {
    use BinaryOp::*;
    match op {
        LogicalOr => 1,
        LogicalAnd => 2,
        Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual => 3,
        Add | Subtract => 4,
        And | Or | Xor => 5,
        ShiftLeft | ShiftRight | ShiftRightUnsigned => 6,
        Multiply | Divide | Modulo => 7,
        Power => TIGHTEST,
    }
}

impl Assembler<'_> {
    #[inline]
    pub fn expression(&mut self) -> Parsed<Number> {
        let term = self.term(0)?;
        self.as_number(term)
    }

    #[inline]
    pub fn constant(&mut self) -> Parsed<i32> {
        let number = self.expression()?;
        Ok(self.require_known(number))
    }

    pub fn unsigned(&mut self) -> Parsed<u32> {
        let value = self.constant()?;
        u32::try_from(value).map_err(|_| {
            self.fatal(format!("this is {value}, and cannot be negative"), "check how it is worked out");
            SyntaxError
        })
    }

    /// A number, or else a string.
    #[inline]
    pub fn number_or_text(&mut self) -> Parsed<Result<Number, Text>> {
        match self.term(0)? {
            Term::Text(text) => Ok(Err(text)),
            Term::Symbol(name) => Ok(match self.text_of(name) {
                Some(text) => Err(self.new_text(&text)),
                None => Ok(self.symbol_number(name)),
            }),
            other => self.as_number(other).map(Ok),
        }
    }

    /// An expression whose operators bind at least as tightly as `weakest`.
    #[inline]
    pub fn term(&mut self, weakest: u8) -> Parsed<Term> {
        let first = self.atom()?;
        match self.peek() {
            Token::Binary(_) | Token::Join | Token::SameText | Token::OtherText => {
                self.operations(first, weakest)
            }
            _ => Ok(first),
        }
    }

    fn inner_term(&mut self, weakest: u8) -> Parsed<Term> {
        self.nested(|this| this.term(weakest)).ok_or(SyntaxError)?
    }

    fn operations(&mut self, mut left: Term, weakest: u8) -> Parsed<Term> {
        if let (Term::Text(_) | Term::Symbol(_), Token::Join | Token::SameText | Token::OtherText) =
            (left, self.peek())
        {
            let text = self.joined(left)?;
            left = Term::Text(text);
            if let sign @ (Token::SameText | Token::OtherText) = self.peek() {
                self.bump();
                let other = self.text()?;
                let same = self.bytes(text) == self.bytes(other);
                left = Term::Number(Number::Known((same == (sign == Token::SameText)).into()));
            }
        }
        while let Token::Binary(op) = self.peek()
            && precedence(op) >= weakest
        {
            let number = self.as_number(left)?;
            self.bump();
            // Only `**` groups to the right.
            let right = match op {
                BinaryOp::Power => self.inner_term(TIGHTEST)?,
                _ => self.term(precedence(op) + 1)?,
            };
            left = match (op, right) {
                (BinaryOp::Add, Term::Register(REGISTER_C)) => Term::PlusC(number),
                _ => {
                    let right = self.as_number(right)?;
                    Term::Number(self.binary(op, number, right))
                }
            };
        }
        Ok(left)
    }

    #[inline]
    fn atom(&mut self) -> Parsed<Term> {
        let token = self.peek();
        match token {
            Token::Number(value) => {
                self.bump();
                Ok(Term::Number(Number::Known(value)))
            }
            Token::Symbol(name) | Token::Local(name) | Token::Label(name) | Token::Anonymous(name) => {
                self.bump();
                Ok(Term::Symbol(self.resolve(name)))
            }
            _ => self.nested(|this| this.rarer_atom(token)).ok_or(SyntaxError)?,
        }
    }

    fn rarer_atom(&mut self, token: Token) -> Parsed<Term> {
        let term = match token {
            Token::String(text) => Term::Text(text),
            Token::Character(text) => {
                self.bump();
                return Ok(Term::Number(Number::Known(self.single_value(text))));
            }
            Token::Keyword(Keyword::Register(register)) => Term::Register(register),
            Token::Keyword(Keyword::Pair(pair)) => Term::Pair(pair),
            Token::Keyword(Keyword::Condition(condition)) => Term::Condition(condition),
            Token::OpenParen => return self.parenthesised(Self::expression).map(Term::Number),
            Token::Binary(BinaryOp::Add) => return self.signed(None),
            Token::Binary(BinaryOp::Subtract) => return self.signed(Some(UnaryOp::Negate)),
            Token::Complement => return self.signed(Some(UnaryOp::Complement)),
            Token::Not => return self.signed(Some(UnaryOp::LogicalNot)),
            Token::Keyword(Keyword::Function(function)) => {
                self.bump();
                return self.parenthesised(|this| this.function(function));
            }
            Token::Keyword(Keyword::TextFunction(function)) => {
                self.bump();
                return self.parenthesised(|this| this.text_function(function)).map(Term::Text);
            }
            Token::Keyword(Keyword::Directive(Directive::Section)) => {
                self.bump();
                return self.parenthesised(Self::section_of).map(Term::Text);
            }
            Token::Keyword(Keyword::Directive(Directive::Def)) => {
                self.bump();
                let name = self.unexpanded(|this| this.parenthesised(|this| this.symbol_name(true)))?;
                return Ok(Term::Number(Number::Known(self.exists(name).into())));
            }
            _ => return self.expected("a value"),
        };
        self.bump();
        Ok(term)
    }

    fn parenthesised<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(Token::OpenParen)?;
        let result = inner(self)?;
        self.expect(Token::CloseParen).map(|()| result)
    }

    fn signed(&mut self, op: Option<UnaryOp>) -> Parsed<Term> {
        self.bump();
        Ok(match (op, self.term(TIGHTEST)?) {
            (Some(UnaryOp::LogicalNot), Term::Condition(condition)) => Term::Condition(condition ^ 1),
            (Some(UnaryOp::LogicalNot), Term::Register(REGISTER_C)) => Term::Condition(CARRY ^ 1),
            (_, operand) => {
                let operand = self.as_number(operand)?;
                Term::Number(op.map_or(operand, |op| self.unary(op, operand)))
            }
        })
    }

    #[inline]
    pub fn as_number(&mut self, term: Term) -> Parsed<Number> {
        let text = match term {
            Term::Number(number) => return Ok(number),
            Term::Symbol(name) => match self.text_of(name) {
                None => return Ok(self.symbol_number(name)),
                Some(text) => self.new_text(&text),
            },
            Term::Text(text) => text,
            _ => {
                let remedy = "if a symbol has that name, rename it or put `#` before it";
                self.error("expected a number, found a register or a condition", remedy);
                return Err(SyntaxError);
            }
        };
        self.warn(warnings::OBSOLETE, || "a string as a number is obsolete: write 'x' or `CHARVAL()`".into());
        Ok(Number::Known(self.single_value(text)))
    }

    fn single_value(&mut self, text: Text) -> i32 {
        self.convert(text);
        let [value] = self.charmaps.values[..] else {
            let message =
                format!("{:?} stands for {} values, not one", self.shown(text), self.charmaps.values.len());
            self.error(message, "give a single character, or map this text to one value with `CHARMAP`");
            return 0;
        };
        value
    }

    /// A string expression.
    pub fn text(&mut self) -> Parsed<Text> {
        let first = self.text_atom()?;
        self.joined(first)
    }

    fn text_atom(&mut self) -> Parsed<Term> {
        match self.peek() {
            Token::String(_) | Token::Symbol(_) | Token::Label(_) | Token::Local(_) | Token::Anonymous(_) => {
                self.atom()
            }
            Token::Keyword(Keyword::TextFunction(_) | Keyword::Directive(Directive::Section)) => self.atom(),
            _ => self.expected("a string"),
        }
    }

    /// A string, with any that `++` adds to it.
    pub fn joined(&mut self, first: Term) -> Parsed<Text> {
        let mut text = self.as_text(first);
        while self.eat(Token::Join) {
            let next = self.text_atom()?;
            let next = self.as_text(next);
            text = self.join(text, next);
        }
        Ok(text)
    }

    fn as_text(&mut self, term: Term) -> Text {
        match term {
            Term::Text(text) => return text,
            Term::Symbol(name) => {
                if let Some(text) = self.text_of(name) {
                    return self.new_text(&text);
                }
                let message = format!("`{}` is not a string constant", self.names.text(name));
                self.error(message, "put quotes around a string, or define the name with `EQUS`");
            }
            _ => self.error("expected a string", "put quotes around it"),
        }
        Text::default()
    }

    pub fn intern_text(&mut self, text: Text) -> Name {
        let start = self.spelling.len();
        self.spelling.extend_from_slice(&self.strings[text.range()]);
        self.take_spelling(start)
    }
}
