//! Values that are known when the game is built.

use cartwright_base::Diagnostic;

use super::{Lowered, Scope, Symbol};
use crate::builtins::CONSTANTS;
use crate::syntax::{Expression, Form, Infix};

/// The value of a `const`.
pub(crate) fn constant(scope: &Scope, expression: &Expression) -> Lowered<f64> {
    Folding { scope, is_local: &|_| false, is_speed: false }.fold(expression).ok_or_else(|| {
        let error =
            Diagnostic::error("a constant must be known when the game is built").at(expression.place.clone());
        error.help("use numbers and earlier constants, with `+`, `-`, `*`, `/` and `%`")
    })
}

pub(super) struct Folding<'a> {
    pub scope: &'a Scope,
    pub is_local: &'a dyn Fn(&str) -> bool,
    /// Built-in constants are then left alone, since they are not in pixels a tick, and a division keeps its fraction.
    pub is_speed: bool,
}

impl Folding<'_> {
    pub fn fold(&self, expression: &Expression) -> Option<f64> {
        match &expression.form {
            Form::Number(number) => Some(*number),
            Form::Name(name) if (self.is_local)(name) => None,
            Form::Name(name) => match self.scope.values.get(name) {
                Some(Symbol::Constant(number)) => Some(*number),
                _ => CONSTANTS
                    .iter()
                    .find(|known| known.0 == name && !self.is_speed)
                    .map(|known| f64::from(known.1)),
            },
            Form::Call(name, arguments) if name == "length" && !self.scope.scripts.contains_key(name) => {
                let [Expression { form: Form::Name(list), .. }] = &arguments[..] else { return None };
                let length = match self.scope.values.get(list) {
                    Some(&Symbol::Number(_, length)) => length,
                    Some(&Symbol::Name(length)) => Some(length),
                    _ => self.scope.tables.get(list).map(|table| table.rows.len()),
                };
                length.map(|length| length as f64)
            }
            Form::Binary(infix, left, right) => {
                use Infix::*;
                let sides = matches!(infix, Add | Subtract | Multiply | Divide | Remainder);
                let (left, right) =
                    sides.then(|| self.fold(left).and_then(|left| Some((left, self.fold(right)?))))??;
                let is_whole = !self.is_speed && left.fract() == 0.0 && right.fract() == 0.0;
                match infix {
                    Add => Some(left + right),
                    Subtract => Some(left - right),
                    Multiply => Some(left * right),
                    _ if right == 0.0 => None,
                    Divide if is_whole => Some((left / right).trunc()),
                    Divide => Some(left / right),
                    _ => Some(left % right),
                }
            }
            _ => None,
        }
    }
}
