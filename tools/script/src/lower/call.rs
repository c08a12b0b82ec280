//! Calls with arguments and results. A call within a value is made before the statement that has it.

use cartwright_base::{Diagnostic, Place};
use cartwright_interface::word::NumberType;

use super::{Lowered, Lowering};
use crate::Entry;
use crate::code::{Command, Jump, Operand, Storage, Value};
use crate::syntax::{Expression, Form, Infix, Name, Statement};

/// What a statement's values may do about the scripts that they call.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Calls {
    #[default]
    None,
    /// Its result is read before anything can replace it.
    One,
    /// Each result is kept in a local variable.
    Several,
    /// They are in a text.
    Refused,
}

impl Calls {
    pub fn has_any(self) -> bool {
        self != Self::None
    }
}

/// These stay functions in a game that has a script of the same name.
pub(super) fn is_released_function(name: &str) -> bool {
    matches!(name, "random" | "min")
}

impl Lowering<'_> {
    /// The script that a value calls by this name.
    pub(super) fn function(&self, name: &str) -> Option<Entry> {
        self.scope.scripts.get(name).copied().filter(|_| !is_released_function(name))
    }

    fn count_calls(&self, expression: &Expression) -> usize {
        let mut count = 0;
        expression.walk(&mut |part| {
            count += usize::from(matches!(&part.form, Form::Call(name, _) if self.function(name).is_some()))
        });
        count
    }

    /// `and` or `or` whose right side calls a script, which runs only if the left side has not decided. `None` for any other.
    pub(super) fn in_turn(
        &mut self,
        infix: Infix,
        left: &Expression,
        right: &Expression,
    ) -> Lowered<Option<Value>> {
        if !matches!(infix, Infix::And | Infix::Or) || self.count_calls(right) == 0 {
            return Ok(None);
        }
        let (first, answer) = (self.condition(left)?, self.reserve(NumberType::Word, &left.place)?);
        self.emit(Command::Store, [Operand::Storage(answer.clone()), Operand::Word(first)]);
        let (is_false, decided) = (Value::stored(answer.clone()).negated(), self.label());
        self.jump(
            Jump::ForwardUnless(if infix == Infix::And {
                Value::stored(answer.clone())
            } else {
                is_false.clone()
            }),
            decided,
        );
        let second = self.condition(right)?;
        self.emit(Command::Store, [Operand::Storage(answer), Operand::Word(second)]);
        self.mark(decided);
        Ok(Some(is_false.negated()))
    }

    pub(super) fn calls_in(&self, statement: &Statement) -> Calls {
        let count: usize =
            statement.expressions().into_iter().map(|expression| self.count_calls(expression)).sum();
        // This one may wait for the screen before it reads its value.
        let may_wait = matches!(statement, Statement::Command(name, _) if name.text == "fade");
        match count {
            0 => Calls::None,
            1 if !may_wait => Calls::One,
            _ => Calls::Several,
        }
    }

    pub(super) fn call(&mut self, script: Entry, name: &Name, arguments: &[Expression]) -> Lowered {
        let parameters = &self.scope.signatures[script.0].parameters;
        if arguments.len() != parameters.len() {
            let wanted = match parameters.len() {
                0 => "no value".to_owned(),
                1 => "one value".to_owned(),
                count => format!("{count} values"),
            };
            let names: Vec<_> = parameters.iter().map(|(name, _)| name.text.as_str()).collect();
            let help = match names.is_empty() {
                true => "separate values with `,` and statements with `;`".to_owned(),
                false => format!("write `{}({})`", name.text, names.join(", ")),
            };
            let message = format!("`{}` takes {wanted}, but has {}", name.text, arguments.len());
            return Err(Diagnostic::error(message).at(name.place.clone()).help(help));
        }
        let values =
            arguments.iter().zip(parameters).map(|(argument, &(_, kind))| self.word_for(argument, kind));
        for (index, value) in values.collect::<Lowered<Vec<_>>>()?.into_iter().enumerate() {
            self.emit(
                Command::Store,
                [Operand::Storage(Storage::Local { script, index }), Operand::Word(value)],
            );
        }
        self.emit(Command::Call, [Operand::Script(script)]);
        Ok(())
    }

    pub(super) fn result_of(
        &mut self,
        script: Entry,
        name: &Name,
        arguments: &[Expression],
    ) -> Lowered<Value> {
        let refuse = |fault: &str, remedy: &str| {
            Err(Diagnostic::error(format!("`{}` {fault}", name.text)).at(name.place.clone()).help(remedy))
        };
        let Some(kind) = self.scope.signatures[script.0].result else {
            return refuse("gives no value", "end it with `return` and a value");
        };
        if self.calls == Calls::Refused {
            return refuse(
                "cannot be called from within a text",
                "keep its result in a `var`, and show that",
            );
        }
        self.call(script, name, arguments)?;
        if self.calls == Calls::One {
            return Ok(Value::stored(Storage::Result));
        }
        let kept = self.reserve(kind, &name.place)?;
        self.emit(
            Command::Store,
            [Operand::Storage(kept.clone()), Operand::Word(Value::stored(Storage::Result))],
        );
        Ok(Value::stored(kept))
    }

    /// Ends the script. One that gives values gives 0 if it ends without.
    pub(super) fn end(&mut self, value: Option<&Expression>) -> Lowered {
        let result = self.scope.signatures.get(self.entry.0).and_then(|signature| signature.result);
        let refuse = |place: &Place, fault: &str, remedy: &str| {
            Err(Diagnostic::error(fault).at(place.clone()).help(remedy))
        };
        let value = match (result, value) {
            (None, None) => None,
            (None, Some(value)) => {
                return refuse(&value.place, "nothing can take this value", "write `return` alone");
            }
            (Some(_), None) => Some(Value::Byte(0)),
            (Some(NumberType::Word), Some(value)) if self.width(value).is_signed => {
                let remedy = "write `signed` before the script's `{`, or return `word(...)`";
                return refuse(&value.place, "this value is signed, but the script's result is not", remedy);
            }
            (Some(kind), Some(value)) => Some(self.word_for(value, kind)?),
        };
        if let Some(value) = value {
            self.emit(Command::Store, [Operand::Storage(Storage::Result), Operand::Word(value)]);
        }
        self.emit(Command::End, []);
        Ok(())
    }
}
