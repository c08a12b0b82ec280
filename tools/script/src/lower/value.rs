//! Expressions to values.

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::Terrain;
use cartwright_interface::actor::{DIR_MASK, Field, Trait};
use cartwright_interface::limits::SCREEN_BIAS;
use cartwright_interface::script::Access;
use cartwright_interface::script::SPEED_STEPS;

use super::balance::balanced;
use super::{Lowered, Lowering, Scope, Symbol};
use crate::Namespace;
use crate::builtins::{self, AREA, CONSTANTS, Domain, SENSES};
use crate::code::{Operator, Value, Variable};
use crate::syntax::{Expression, Form, Infix, Name};

/// The engine works values out on its own small stack.
const DEEPEST_VALUE: usize = 10;

/// The value of a `const`.
pub(crate) fn constant(scope: &Scope, expression: &Expression) -> Lowered<f64> {
    fold(scope, expression, false).ok_or_else(|| {
        let error =
            Diagnostic::error("a constant must be known when the game is built").at(expression.place.clone());
        error.help("use numbers and earlier constants, with `+` and `-`")
    })
}

/// With `named`, built-in constants are left alone, since they are not in pixels a tick.
fn fold(scope: &Scope, expression: &Expression, named: bool) -> Option<f64> {
    match &expression.form {
        Form::Number(number) => Some(*number),
        Form::Name(name) => match scope.values.get(name) {
            Some(Symbol::Constant(number)) => Some(*number),
            _ => CONSTANTS.iter().find(|known| known.0 == name && !named).map(|known| f64::from(known.1)),
        },
        Form::Binary(Infix::Add, left, right) => Some(fold(scope, left, named)? + fold(scope, right, named)?),
        Form::Binary(Infix::Subtract, left, right) => {
            Some(fold(scope, left, named)? - fold(scope, right, named)?)
        }
        _ => None,
    }
}

fn to_byte(number: f64, domain: Domain, place: &Place) -> Lowered<Value> {
    let (scale, range, help) = match domain {
        Domain::Speed => {
            (SPEED_STEPS, -127.0..=127.0, "use a multiple of 0.0625 (1/16), less than 8 either way")
        }
        Domain::Named(_) => (1.0, 0.0..=0.0, "write a name, since numbers change as the game grows"),
        Domain::Amount => (1.0, 0.0..=255.0, "use a whole number from 0 to 255"),
        _ => (1.0, -128.0..=255.0, "use a whole number from -128 to 255"),
    };
    let scaled = number * scale;
    if scaled.fract() == 0.0 && range.contains(&scaled) {
        return Ok(Value::Byte(scaled as i16 as u8));
    }
    Err(Diagnostic::error(format!("{number} cannot be stored here")).at(place.clone()).help(help))
}

pub(super) fn own_flag() -> Value {
    Value::Variable(Variable::Address(builtins::own(Field::Flag)))
}

fn apply(operator: Operator, operands: impl Into<Vec<Value>>) -> Value {
    let operands = operands.into();
    match (operator, operands.as_slice()) {
        (Operator::Or, [Value::Byte(left), Value::Byte(right)]) => Value::Byte(left | right),
        _ => Value::Apply(operator, operands),
    }
}

impl Value {
    fn is_zero_or_one(&self) -> bool {
        match self {
            Self::Apply(
                Operator::Flag | Operator::Not | Operator::Less | Operator::Equal | Operator::Saved,
                _,
            ) => true,
            Self::Apply(Operator::And, operands) => operands.iter().any(Self::is_zero_or_one),
            Self::Apply(Operator::Or, operands) => operands.iter().all(Self::is_zero_or_one),
            _ => false,
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Apply(Operator::Not, mut inner) if inner[0].is_zero_or_one() => inner.remove(0),
            other => apply(Operator::Not, [other]),
        }
    }

    fn zero_or_one(self) -> Self {
        if self.is_zero_or_one() { self } else { self.negated().negated() }
    }

    /// The shortest value that is zero exactly when this one is.
    fn as_condition(&self) -> &Self {
        match self {
            Self::Apply(Operator::Not, outer) => match &outer[0] {
                Self::Apply(Operator::Not, inner) => &inner[0],
                _ => self,
            },
            _ => self,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Self::Apply(_, operands) => 1 + operands.iter().map(Self::depth).max().unwrap_or(0),
            _ => 0,
        }
    }
}

impl Lowering<'_> {
    pub(super) fn condition(&mut self, expression: &Expression) -> Lowered<Value> {
        Ok(self.value(expression, Domain::Number)?.as_condition().clone())
    }

    pub(super) fn value(&mut self, expression: &Expression, expected: Domain) -> Lowered<Value> {
        let value = self.unchecked_value(expression, expected)?;
        let value = if value.depth() > DEEPEST_VALUE { balanced(value) } else { value };
        if value.depth() <= DEEPEST_VALUE {
            return Ok(value);
        }
        let error = Diagnostic::error(format!("this value nests deeper than the limit of {DEEPEST_VALUE}"));
        Err(error
            .at(expression.place.clone())
            .help("work it out in steps, with `a` and `b`, or with a second `if`"))
    }

    fn unchecked_value(&mut self, expression: &Expression, expected: Domain) -> Lowered<Value> {
        let place = &expression.place;
        if let Some(number) = fold(self.scope, expression, expected == Domain::Speed) {
            let table = &self.scope.table;
            self.code.constants.extend(table.rows_in(expression));
            return to_byte(number, expected, place).map_err(|error| table.cite(error, expression));
        }
        match &expression.form {
            Form::Number(number) => to_byte(*number, expected, place),
            Form::Name(text) => self.named(Name { text: text.clone(), place: place.clone() }, expected),
            Form::Not(inner) => Ok(self.unchecked_value(inner, Domain::Number)?.negated()),
            Form::Binary(infix, left, right) => self.binary(*infix, left, right, expected),
            Form::Call(name, arguments) => {
                let operator = match (name.as_str(), arguments.len()) {
                    ("random", 1) => Operator::Random,
                    ("min", 2) => Operator::Min,
                    (_, count) => {
                        let error =
                            Diagnostic::error(format!("there is no function `{name}` with {count} values"));
                        return Err(error.at(place.clone()).help("use `random(N)` or `min(A, B)`"));
                    }
                };
                let operands = arguments.iter().map(|argument| self.unchecked_value(argument, expected));
                Ok(apply(operator, operands.collect::<Lowered<Vec<_>>>()?))
            }
        }
    }

    fn binary(
        &mut self,
        infix: Infix,
        left: &Expression,
        right: &Expression,
        expected: Domain,
    ) -> Lowered<Value> {
        let implied = domain_of(left).or_else(|| domain_of(right));
        let domain = match infix {
            Infix::And | Infix::Or => Domain::Number,
            Infix::Add | Infix::Subtract | Infix::BitAnd | Infix::BitOr => implied.unwrap_or(expected),
            _ => implied.unwrap_or(Domain::Number),
        };
        let (left, right) = (self.unchecked_value(left, domain)?, self.unchecked_value(right, domain)?);
        if matches!(infix, Infix::Equal | Infix::NotEqual)
            && let (Value::Id(name), Value::Variable(_)) | (Value::Variable(_), Value::Id(name)) =
                (&left, &right)
            && name.namespace == Namespace::Area
            && [&left, &right].iter().any(|side| matches!(side, Value::Variable(Variable::Address(AREA))))
        {
            self.code.area_reads.pop();
        }
        // Velocities are signed: with the top bit turned over, they order as other bytes do.
        let less = |smaller: Value, larger: Value| {
            let ordered = |value: Value| match value {
                _ if domain != Domain::Speed => value,
                Value::Byte(byte) => Value::Byte(byte ^ 0x80),
                _ => apply(Operator::Add, [value, Value::Byte(0x80)]),
            };
            match (ordered(smaller), ordered(larger)) {
                (Value::Byte(0), larger) => larger.zero_or_one(),
                operands => apply(Operator::Less, <[Value; 2]>::from(operands)),
            }
        };
        let equal = |left: Value, right: Value| match right {
            Value::Byte(0) => left.negated(),
            _ => apply(Operator::Equal, [left, right]),
        };
        Ok(match infix {
            Infix::Or => {
                apply(Operator::Or, [left.as_condition().clone(), right.as_condition().clone()]).zero_or_one()
            }
            Infix::And => apply(Operator::And, [left.zero_or_one(), right.zero_or_one()]),
            Infix::Equal => equal(left, right),
            Infix::NotEqual => equal(left, right).negated(),
            Infix::Less => less(left, right),
            Infix::Greater => less(right, left),
            Infix::LessOrEqual => less(right, left).negated(),
            Infix::GreaterOrEqual => less(left, right).negated(),
            Infix::BitOr => apply(Operator::Or, [left, right]),
            Infix::BitAnd => apply(Operator::And, [left, right]),
            Infix::Add => apply(Operator::Add, [left, right]),
            Infix::Subtract => apply(Operator::Subtract, [left, right]),
        })
    }

    fn named(&mut self, name: Name, expected: Domain) -> Lowered<Value> {
        let bits = match expected {
            Domain::Terrain => &Terrain::NAMES[..],
            Domain::Traits => &Trait::NAMES,
            _ => &[],
        };
        if let Some(bit) = bits.iter().position(|&known| known == name.text) {
            return Ok(Value::Byte(1 << bit));
        }
        // Where a kind or the like is expected, a flag or a field of the same name is not what was meant.
        if let Domain::Named(namespace) = expected
            && !["a", "b"].contains(&name.text.as_str())
            && builtins::variable(&name.text).is_none_or(|(_, slot)| slot.domain != expected)
        {
            return Ok(Value::Id(self.refer(namespace, name)));
        }
        if let Some((address, slot)) = builtins::variable(&name.text) {
            let stored = Value::Variable(Variable::Address(address));
            self.code.area_reads.extend((address == AREA).then(|| name.place.clone()));
            return Ok(match slot.access {
                Access::OnScreen => apply(Operator::Subtract, [stored, Value::Byte(SCREEN_BIAS)]),
                // Turning is left to run past a full turn, and only what is read is brought back.
                _ if slot.name == "dir" => apply(Operator::And, [stored, Value::Byte(DIR_MASK)]),
                _ => stored,
            });
        }
        if let Some(sense) = SENSES.iter().find(|sense| sense.0 == name.text) {
            return Ok(apply(sense.1, []));
        }
        match self.scope.values.get(&name.text) {
            _ if name.text == "done" => Ok(apply(Operator::Flag, [own_flag()])),
            Some(Symbol::Flag) => Ok(apply(Operator::Flag, [Value::Id(self.refer(Namespace::Flag, name))])),
            Some(Symbol::Counter) => {
                Ok(Value::Variable(Variable::Counter(self.refer(Namespace::Counter, name))))
            }
            _ => Err(self.unknown_value(&name, bits)),
        }
    }

    pub(super) fn unknown_value(&self, name: &Name, also: &[&str]) -> Diagnostic {
        let built_in = builtins::value_names();
        let known = also.iter().copied().chain(self.scope.values.keys().chain(&built_in).map(String::as_str));
        let text = &name.text;
        let error =
            Diagnostic::error(format!("there is no value called `{text}` here")).at(name.place.clone());
        match cartwright_base::closest(text, known).filter(|meant| meant != text) {
            Some(meant) => error.help(format!("did you mean `{meant}`?")),
            None if text.contains('.') => error.help(
                "a script has its own actor's values, such as `dir`, and the hero's, such as `hero.dir`; to steer another \
                 actor, set `signal` or a flag that its script waits for",
            ),
            None => error.help(format!(
                "declare it in a script file, as `flag {text}` or `counter {text}`, or give it a row in the \
                 constants table"
            )),
        }
    }
}

/// What an expression means when that is more than a number, as `terrain` tells in `terrain & water`.
fn domain_of(expression: &Expression) -> Option<Domain> {
    match &expression.form {
        Form::Name(name) => builtins::variable(name)
            .map(|(_, slot)| slot.domain)
            .or_else(|| SENSES.iter().find(|sense| sense.0 == name).map(|sense| sense.2))
            .filter(|domain| !matches!(domain, Domain::Number | Domain::Amount)),
        Form::Binary(Infix::Add | Infix::Subtract | Infix::BitAnd | Infix::BitOr, left, right) => {
            domain_of(left).or_else(|| domain_of(right))
        }
        _ => None,
    }
}
