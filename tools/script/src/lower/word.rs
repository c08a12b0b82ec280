//! Which values are worked out in 16 bits, and working them out so.

use cartwright_base::Diagnostic;
use cartwright_interface::script::SPEED_STEPS;
use cartwright_interface::word::NumberType;

use super::{Lowered, Lowering};
use crate::builtins::Domain;
use crate::code::{Value, WordOperator};
use crate::syntax::{Expression, Form, Infix, Name};

#[derive(Clone, Copy, Default)]
pub(super) struct Width {
    pub is_word: bool,
    /// Of a byte: whether it is signed once it is worked out beside a word.
    pub is_signed: bool,
}

impl Width {
    const WORD: Self = Self { is_word: true, is_signed: false };

    pub fn of(kind: NumberType) -> Self {
        Self { is_word: kind != NumberType::Counter, is_signed: kind == NumberType::Signed }
    }

    pub fn with(self, other: Self) -> Self {
        Self { is_word: self.is_word || other.is_word, is_signed: self.is_signed || other.is_signed }
    }

    pub fn kind(self) -> NumberType {
        match (self.is_word, self.is_signed) {
            (false, _) => NumberType::Counter,
            (true, false) => NumberType::Word,
            (true, true) => NumberType::Signed,
        }
    }
}

pub(super) fn apply(operator: WordOperator, operands: impl Into<Vec<Value>>) -> Value {
    Value::ApplyWord(operator, operands.into())
}

/// With its top bit turned over, a signed number orders as others do.
pub(super) fn flipped(value: Value) -> Value {
    match value {
        Value::Word(word) => Value::Word(word ^ 0x8000),
        Value::ApplyWord(WordOperator::Flip, mut inner) => inner.remove(0),
        _ => apply(WordOperator::Flip, [value]),
    }
}

impl Lowering<'_> {
    pub(super) fn width(&self, expression: &Expression) -> Width {
        if let Some(number) = self.fold(expression, Domain::Number) {
            return Width { is_word: !(-128.0..256.0).contains(&number), is_signed: number < 0.0 };
        }
        let all = |parts: &[Expression]| {
            parts.iter().fold(Width::default(), |all, part| all.with(self.width(part)))
        };
        match &expression.form {
            Form::Number(_) | Form::Not(_) => Width::default(),
            Form::Name(_) | Form::Index(..) => match self.kind_of(expression) {
                Some(kind) => Width::of(kind),
                None => {
                    Width { is_word: false, is_signed: self.domain_of(expression) == Some(Domain::Speed) }
                }
            },
            Form::Call(name, arguments) => match (self.function(name), name.as_str()) {
                (Some(script), _) => self.scope.signatures[script.0].result.map_or(Width::WORD, Width::of),
                (_, "word") => Width::WORD,
                (_, "signed") => Width::of(NumberType::Signed),
                (_, "max") => all(arguments).with(Width::WORD),
                (_, "saved") => all(arguments.get(1..).unwrap_or_default()),
                _ => all(arguments),
            },
            Form::Binary(infix, left, right) => match infix {
                Infix::Add | Infix::Subtract | Infix::BitAnd | Infix::BitOr => {
                    self.width(left).with(self.width(right))
                }
                Infix::Multiply | Infix::Divide | Infix::Remainder => {
                    self.width(left).with(self.width(right)).with(Width::WORD)
                }
                _ => Width::default(),
            },
        }
    }

    /// A value to be kept in a word of this kind.
    pub(super) fn word_for(&mut self, expression: &Expression, kind: NumberType) -> Lowered<Value> {
        if let Some(number) =
            self.fold(expression, Domain::Number).filter(|&number| !kind.range().contains(&(number as i64)))
        {
            let range = kind.range();
            let error = Diagnostic::error(format!("{number} cannot be stored here"))
                .at(expression.place.clone())
                .help(format!("use a whole number from {} to {}", range.start(), range.end()));
            let error = if number < 0.0 && kind == NumberType::Word {
                error.help("or declare what takes it as `signed`")
            } else {
                error
            };
            return Err(self.scope.table.cite(error, expression));
        }
        self.whole_word(expression, kind == NumberType::Signed)
    }

    /// A value that is no part of another, in 16 bits. It is signed if it has a signed part, or if `is_signed`.
    pub(super) fn whole_word(&mut self, expression: &Expression, is_signed: bool) -> Lowered<Value> {
        let value = self.word(expression, is_signed || self.width(expression).is_signed, Domain::Number)?;
        self.shallow(value, expression)
    }

    pub(super) fn word(
        &mut self,
        expression: &Expression,
        is_signed: bool,
        domain: Domain,
    ) -> Lowered<Value> {
        let place = &expression.place;
        if let Some(number) = self.fold(expression, domain) {
            self.code.constants.extend(self.scope.table.rows_in(expression));
            let scaled = if domain == Domain::Speed { number * SPEED_STEPS } else { number };
            let range = if is_signed { NumberType::Signed } else { NumberType::Word }.range();
            if scaled.fract() == 0.0 && range.contains(&(scaled as i64)) {
                return Ok(Value::Word(scaled as i64 as u16));
            }
            let help = format!("use a whole number from {} to {}", range.start(), range.end());
            let error =
                Diagnostic::error(format!("{number} does not fit this value")).at(place.clone()).help(help);
            return Err(self.scope.table.cite(error, expression));
        }
        match &expression.form {
            Form::Binary(
                infix @ (Infix::Add | Infix::Subtract | Infix::BitAnd | Infix::BitOr),
                left,
                right,
            ) => {
                let domain = self.domain_of(expression).unwrap_or(domain);
                let operator = match infix {
                    Infix::Add => WordOperator::Add,
                    Infix::Subtract => WordOperator::Subtract,
                    Infix::BitAnd => WordOperator::And,
                    _ => WordOperator::Or,
                };
                Ok(apply(
                    operator,
                    [self.word(left, is_signed, domain)?, self.word(right, is_signed, domain)?],
                ))
            }
            Form::Binary(infix @ (Infix::Multiply | Infix::Divide | Infix::Remainder), left, right) => {
                self.product(*infix, [left, right], is_signed, domain)
            }
            Form::Call(name, arguments) => self.word_function(
                &Name { text: name.clone(), place: place.clone() },
                arguments,
                is_signed,
                domain,
            ),
            Form::Name(text) => {
                let value = self.named(Name { text: text.clone(), place: place.clone() }, domain)?;
                let is_speed = self.domain_of(expression) == Some(Domain::Speed);
                Ok(if is_speed { apply(WordOperator::Extend, [value]) } else { value })
            }
            Form::Index(..) => self.indexed(expression),
            _ => self.unchecked_value(expression, Domain::Number),
        }
    }

    /// In a speed, only one of the two sides is in pixels a tick.
    fn product(
        &mut self,
        infix: Infix,
        sides: [&Expression; 2],
        is_signed: bool,
        domain: Domain,
    ) -> Lowered<Value> {
        let [left, right] = sides;
        if infix != Infix::Multiply && self.fold(right, Domain::Number) == Some(0.0) {
            let error = Diagnostic::error("this divides by zero").at(right.place.clone());
            return Err(self.scope.table.cite(error.help("divide by another number"), right));
        }
        let is_speed = |side| self.domain_of(side) == Some(Domain::Speed);
        let right_is_speed = infix == Infix::Multiply
            && !is_speed(left)
            && (is_speed(right) || (domain == Domain::Speed && self.fold(right, domain).is_some()));
        let domains = match (domain, right_is_speed) {
            (_, true) => [Domain::Number, Domain::Speed],
            (Domain::Speed, _) => [Domain::Speed, Domain::Number],
            _ => [Domain::Number; 2],
        };
        let operator = match (infix, is_signed) {
            (Infix::Multiply, _) => WordOperator::Multiply,
            (Infix::Divide, false) => WordOperator::Divide,
            (Infix::Divide, true) => WordOperator::SignedDivide,
            (_, false) => WordOperator::Remainder,
            (_, true) => WordOperator::SignedRemainder,
        };
        Ok(apply(
            operator,
            [self.word(left, is_signed, domains[0])?, self.word(right, is_signed, domains[1])?],
        ))
    }

    pub(super) fn word_function(
        &mut self,
        name: &Name,
        arguments: &[Expression],
        is_signed: bool,
        domain: Domain,
    ) -> Lowered<Value> {
        if let Some(script) = self.function(&name.text) {
            return self.result_of(script, name, arguments);
        }
        Ok(match (name.text.as_str(), arguments) {
            ("word", [value]) => self.word(value, self.width(value).is_signed, domain)?,
            ("signed", [value]) => self.word(value, true, domain)?,
            ("random", [limit]) => apply(WordOperator::Random, [self.word(limit, is_signed, domain)?]),
            (which @ ("min" | "max"), [first, second]) => {
                let operator = if which == "min" { WordOperator::Min } else { WordOperator::Max };
                let sides = [self.word(first, is_signed, domain)?, self.word(second, is_signed, domain)?];
                if is_signed { flipped(apply(operator, sides.map(flipped))) } else { apply(operator, sides) }
            }
            ("saved", [slot, value @ ..]) if value.len() < 2 => self.saved(slot, value.first())?,
            ("length", [_]) => {
                let error = Diagnostic::error("only a list, a name or a table has a length");
                return Err(error.at(name.place.clone()).help("name one, as in `length(bag)`"));
            }
            (text, _) => {
                let error = Diagnostic::error(format!(
                    "there is no function `{text}` with {} values",
                    arguments.len()
                ));
                let help = "use `random(N)`, `min(A, B)`, `max(A, B)`, or a script that ends with `return` and a value";
                return Err(error.at(name.place.clone()).help(help));
            }
        })
    }

    /// A comparison in which one side needs 16 bits.
    pub(super) fn compare_words(
        &mut self,
        infix: Infix,
        sides: [&Expression; 2],
        domain: Domain,
    ) -> Lowered<Value> {
        let is_signed = self.width(sides[0]).with(self.width(sides[1])).is_signed;
        let (left, right) =
            (self.word(sides[0], is_signed, domain)?, self.word(sides[1], is_signed, domain)?);
        let less =
            |sides: [Value; 2]| apply(WordOperator::Less, if is_signed { sides.map(flipped) } else { sides });
        let equal = |left, right| match right {
            Value::Word(0) => apply(WordOperator::Not, [left]),
            _ => apply(WordOperator::Equal, [left, right]),
        };
        Ok(match infix {
            Infix::Equal => equal(left, right),
            Infix::NotEqual => equal(left, right).negated(),
            Infix::Less => less([left, right]),
            Infix::Greater => less([right, left]),
            Infix::LessOrEqual => less([right, left]).negated(),
            _ => less([left, right]).negated(),
        })
    }

    /// A word where a byte is wanted. An amount stops at 0 and 255, and anything else takes the low byte.
    pub(super) fn narrowed(&mut self, expression: &Expression, domain: Domain) -> Lowered<Value> {
        let is_signed = self.width(expression).is_signed || domain == Domain::Speed;
        let value = self.word(expression, is_signed, domain)?;
        Ok(match (domain, is_signed) {
            (Domain::Amount, false) => apply(WordOperator::Clamp, [value]),
            (Domain::Amount, true) => apply(WordOperator::ClampSigned, [value]),
            _ => value,
        })
    }
}
