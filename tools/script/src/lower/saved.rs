//! The slot in use, and looking into the save of any slot.

use cartwright_base::Diagnostic;
use cartwright_interface::actor::Field;
use cartwright_interface::script::FIRST_HERO_FIELD;
use cartwright_interface::state::Variable as State;
use cartwright_interface::word::{NumberType, SAVE_SLOTS, STATE_SLOT, in_save};

use super::word::apply;
use super::{Lowered, Lowering, Symbol};
use crate::Namespace;
use crate::builtins::{self, AREA, Domain};
use crate::code::{Command, Lookup, Operand, Operator, Storage, Value, Variable, WordOperator};
use crate::syntax::{Assignment, Expression, Form, Name};

pub(super) const SLOT: &str = "slot";
const MOST_SAVED_NAMES: usize = 4;

impl Lowering<'_> {
    /// The engine counts slots from 0, and scripts from 1.
    pub(super) fn read_slot(&mut self) -> Value {
        self.code.uses_slots = true;
        Value::Apply(Operator::Add, vec![Value::Variable(Variable::Address(STATE_SLOT)), Value::Byte(1)])
    }

    pub(super) fn assign_slot(&mut self, how: Assignment, expression: &Expression) -> Lowered {
        if how == Assignment::Set {
            self.check_slot(expression)?;
        }
        let subtract = |left, right| Value::Apply(Operator::Subtract, vec![left, right]);
        let (command, value) = match (how, self.value(expression, Domain::Amount)?) {
            (Assignment::Set, Value::Byte(slot)) => (Command::Set, Value::Byte(slot.wrapping_sub(1))),
            (Assignment::Set, slot) => (Command::Set, subtract(slot, Value::Byte(1))),
            (Assignment::Add, step) => (Command::Add, step),
            (Assignment::Subtract, step) => (Command::Add, subtract(Value::Byte(0), step)),
        };
        self.code.uses_slots = true;
        self.emit(command, [Operand::Variable(Variable::Address(STATE_SLOT)), Operand::Value(value)]);
        Ok(())
    }

    fn check_slot(&self, slot: &Expression) -> Lowered {
        match self.fold(slot, Domain::Number) {
            Some(number) if !(1.0..=SAVE_SLOTS.into()).contains(&number) => {
                Err(Diagnostic::error(format!("there is no slot {number}"))
                    .at(slot.place.clone())
                    .help(format!("use 1 to {SAVE_SLOTS}")))
            }
            _ => Ok(()),
        }
    }

    fn slot(&mut self, slot: &Expression) -> Lowered<Value> {
        self.check_slot(slot)?;
        self.code.uses_slots = true;
        self.word(slot, self.width(slot).is_signed, Domain::Number)
    }

    /// `saved(SLOT)` and `saved(SLOT, VALUE)`.
    pub(super) fn saved(&mut self, slot: &Expression, wanted: Option<&Expression>) -> Lowered<Value> {
        let slot = self.slot(slot)?;
        let byte = |offset: Value| apply(WordOperator::Saved, [slot.clone(), offset]);
        // A save begins with its format, which is never 0.
        let Some(wanted) = wanted else {
            return Ok(apply(WordOperator::Not, [byte(Value::Byte(0))]).negated());
        };
        let refuse = || {
            Diagnostic::error("a save does not hold this")
                .at(wanted.place.clone())
                .help("name a flag, a counter, a word, an entry such as `bag[2]`, `area` or `hero.health`")
        };
        let (text, index) = match &wanted.form {
            Form::Name(text) => (text, None),
            Form::Index(text, index, None) => (text, Some(&**index)),
            _ => return Err(refuse()),
        };
        let name = Name { text: text.clone(), place: wanted.place.clone() };
        let (first, kind) = match (self.storage(&name, index)?, self.scope.values.get(text)) {
            (Some((Storage::Declared { kind, entry: None, .. }, _)), _) => (0, kind),
            (Some((Storage::Declared { kind, entry: Some((Value::Word(index), _)), .. }, _)), _) => {
                (usize::from(index) * kind.bytes(), kind)
            }
            (Some(_), _) => return Err(refuse()),
            (None, Some(Symbol::Counter)) => (0, NumberType::Counter),
            (None, Some(Symbol::Flag)) => {
                return Ok(Value::lookup(Lookup::SavedFlag {
                    slot,
                    flag: self.refer(Namespace::Flag, name),
                }));
            }
            (None, _) => {
                let address = match builtins::variable(text).ok_or_else(refuse)?.0 {
                    address if address == FIRST_HERO_FIELD + Field::Health.offset() => {
                        State::SavedHealth.offset()
                    }
                    address if address < State::SavedEnd.offset() => address,
                    _ => return Err(refuse()),
                };
                self.code.area_reads.extend((address == AREA).then_some(name.place));
                return Ok(byte(Value::Word(in_save(address) as u16)));
            }
        };
        let part =
            |part: usize| byte(Value::lookup(Lookup::InSave { name: name.clone(), byte: first + part }));
        Ok(match kind {
            NumberType::Counter => part(0),
            _ => apply(
                WordOperator::Add,
                [apply(WordOperator::Multiply, [part(1), Value::Word(0x100)]), part(0)],
            ),
        })
    }

    /// Copies a name out of a save, for the text that comes next.
    pub(super) fn saved_name(&mut self, slot: &Expression, name: &Name, length: usize) -> Lowered<Value> {
        let (slot, copy) = (self.slot(slot)?, self.saved_names);
        if copy == MOST_SAVED_NAMES {
            let error = Diagnostic::error(format!(
                "this text shows more than the limit of {MOST_SAVED_NAMES} saved names"
            ));
            return Err(error.at(name.place.clone()).help("split it in two"));
        }
        self.saved_names += 1;
        for letter in 0..length {
            let offset = Value::lookup(Lookup::InSave { name: name.clone(), byte: letter });
            let value = apply(WordOperator::Saved, [slot.clone(), offset]);
            self.emit(
                Command::Store,
                [Operand::Storage(Storage::SavedLetter { name: copy, letter }), Operand::Word(value)],
            );
        }
        Ok(Value::lookup(Lookup::Name { name: Err(copy), length }))
    }
}
