//! Statements to instructions: names are looked up, and control flow becomes jumps.

mod balance;
mod command;
mod depth;
mod text;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_interface::actor::Field;
use cartwright_interface::limits::MOST_OPTIONS;

pub(crate) use self::command::LOCKED;
pub(crate) use self::depth::Depths;
pub(crate) use self::value::constant;
use crate::builtins::{self, Domain};
use crate::code::{Code, Command, Instruction, Jump, Label, Operand, Piece, Setting, Value, Variable};
use crate::constants::ConstantTable;
use crate::syntax::{Block, Expression, Menu, Name, Quoted, Statement};
use crate::{Entry, Namespace, Reference};

#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    Flag,
    Counter,
    Constant(f64),
}

/// What the game's script files declare.
#[derive(Default)]
pub(crate) struct Scope {
    pub values: BTreeMap<String, Symbol>,
    pub table: ConstantTable,
    pub scripts: BTreeMap<String, Entry>,
    /// By entry, for the named scripts.
    pub depths: Vec<Depths>,
}

type Lowered<T = ()> = Result<T, Diagnostic>;

pub(crate) fn lower(scope: &Scope, body: &Block, place: Place) -> Result<Code, Diagnostics> {
    scope.depths_of(body)?;
    let code = Code { place: Some(place), ..Code::default() };
    let mut lowering = Lowering { scope, code, exits: Vec::new(), errors: Diagnostics::new() };
    lowering.block(body);
    if lowering.flows_on() {
        lowering.emit(Command::End, []);
    }
    end_early(&mut lowering.code.instructions);
    lowering.errors.into_result().map(|_| lowering.code)
}

/// A jump to the end of a script is a byte longer than ending it there.
fn end_early(instructions: &mut Vec<Instruction>) {
    let (mut ends, mut at_end) = (BTreeSet::new(), false);
    for instruction in instructions.iter_mut().rev() {
        match instruction {
            Instruction::Label(label) => ends.extend(at_end.then_some(label.0)),
            Instruction::Jump(Jump::Forward, label) if ends.contains(&label.0) => {
                (*instruction, at_end) = (Instruction::Command(Command::End, Vec::new()), true);
            }
            _ => at_end = matches!(instruction, Instruction::Command(Command::End, _)),
        }
    }
    let target = |instruction: &Instruction| match instruction {
        Instruction::Jump(_, label) => Some(label.0),
        Instruction::Command(_, operands) => match operands.last() {
            Some(Operand::Label(label)) => Some(label.0),
            _ => None,
        },
        Instruction::Label(_) => None,
    };
    let targets: BTreeSet<_> = instructions.iter().filter_map(target).collect();
    instructions.retain(
        |instruction| !matches!(instruction, Instruction::Label(label) if !targets.contains(&label.0)),
    );
}

struct Lowering<'a> {
    scope: &'a Scope,
    code: Code,
    /// Where `break` goes for each enclosing loop, made when first needed.
    exits: Vec<Option<Label>>,
    errors: Diagnostics,
}

impl Lowering<'_> {
    fn emit(&mut self, command: Command, operands: impl Into<Vec<Operand>>) {
        self.code.instructions.push(Instruction::Command(command, operands.into()));
    }

    fn label(&mut self) -> Label {
        self.code.labels += 1;
        Label(self.code.labels - 1)
    }

    fn mark(&mut self, label: impl Into<Option<Label>>) {
        self.code.instructions.extend(label.into().map(Instruction::Label));
    }

    fn jump(&mut self, jump: Jump, label: Label) {
        self.code.instructions.push(Instruction::Jump(jump, label));
    }

    /// Jumps to a label that exists only if something jumps to it, so that dead ends cost no bytes.
    fn leave(&mut self, exit: &mut Option<Label>) {
        if self.flows_on() {
            let label = *exit.get_or_insert_with(|| self.label());
            self.jump(Jump::Forward, label);
        }
    }

    fn flows_on(&self) -> bool {
        match self.code.instructions.last() {
            Some(Instruction::Command(command, _)) => !command.ends_flow(),
            Some(Instruction::Jump(Jump::Forward | Jump::Loop, _)) => false,
            _ => true,
        }
    }

    fn refer(&mut self, namespace: Namespace, name: Name) -> Reference {
        let reference = Reference { namespace, name };
        self.code.references.push(reference.clone());
        reference
    }

    /// Returns the label to mark where the script goes on if the condition is false.
    fn skip_unless(&mut self, condition: &Expression) -> Label {
        let condition = self.condition(condition);
        let condition = self.errors.absorb(condition).unwrap_or(Value::Byte(0));
        let label = self.label();
        self.jump(Jump::ForwardUnless(condition), label);
        label
    }

    fn block(&mut self, block: &Block) {
        for statement in block {
            let lowered = self.statement(statement);
            self.errors.absorb(lowered);
        }
    }

    fn statement(&mut self, statement: &Statement) -> Lowered {
        match statement {
            Statement::If(branches, otherwise) => self.branches(branches, otherwise),
            Statement::Loop(condition, body) => {
                let top = self.label();
                self.mark(top);
                let exit = condition.as_ref().map(|condition| self.skip_unless(condition));
                self.rounds(body, Jump::Loop, top, exit);
            }
            Statement::Repeat(count, body) => self.repeat(count, body)?,
            Statement::Break(place) => {
                let mut exit = self.exits.pop().ok_or_else(|| {
                    let error = Diagnostic::error("this `break` is not in a loop").at(place.clone());
                    error.help("to leave the script, write `return`")
                })?;
                self.leave(&mut exit);
                self.exits.push(exit);
            }
            Statement::WaitUntil(condition) => {
                let condition = self.condition(condition)?;
                self.emit(Command::Until, [Operand::Value(condition)]);
            }
            Statement::Assign(name, how, value) => self.assign(name, *how, value)?,
            Statement::Say(quoted) => self.say(quoted)?,
            Statement::Float(quoted) => {
                let text = self.text(quoted, Setting::Bubble)?;
                self.emit(Command::Float, [Operand::Text(text)]);
            }
            Statement::Choose(menu) => self.menu(menu)?,
            Statement::Command(name, arguments) => self.command(name, arguments)?,
        }
        Ok(())
    }

    fn branches(&mut self, branches: &[(Expression, Block)], otherwise: &Block) {
        let mut end = None;
        for (index, (condition, body)) in branches.iter().enumerate() {
            let next = self.skip_unless(condition);
            self.block(body);
            if index + 1 < branches.len() || !otherwise.is_empty() {
                self.leave(&mut end);
            }
            self.mark(next);
        }
        self.block(otherwise);
        self.mark(end);
    }

    fn rounds(&mut self, body: &Block, back: Jump, top: Label, exit: Option<Label>) {
        self.exits.push(exit);
        self.block(body);
        self.jump(back, top);
        let exit = self.exits.pop().flatten();
        self.mark(exit);
    }

    fn repeat(&mut self, count: &Expression, body: &Block) -> Lowered {
        let field = builtins::own(Field::Rounds) + self.scope.depths_of(body)?.repeats;
        let rounds = self.value(count, Domain::Amount)?;
        // A count that is worked out may be zero, which would otherwise mean 256.
        let exit = (!matches!(rounds, Value::Byte(1..))).then(|| self.label());
        self.emit(Command::Set, [Operand::Variable(Variable::Address(field)), Operand::Value(rounds)]);
        if let Some(exit) = exit {
            self.jump(Jump::ForwardUnless(Value::Variable(Variable::Address(field))), exit);
        }
        let top = self.label();
        self.mark(top);
        self.rounds(body, Jump::Repeat(field), top, exit);
        Ok(())
    }

    /// Neighbouring texts become pages of one, so that the box stays open between them.
    fn say(&mut self, quoted: &Quoted) -> Lowered {
        let text = self.text(quoted, Setting::Box)?;
        if let Some(Instruction::Command(Command::Say, operands)) = self.code.instructions.last_mut()
            && let [Operand::Text(earlier)] = operands.as_mut_slice()
        {
            earlier.quotes.push((vec![Piece::NewPage], quoted.place.clone()));
            earlier.quotes.extend(text.quotes);
        } else {
            self.emit(Command::Say, [Operand::Text(text)]);
        }
        Ok(())
    }

    fn menu(&mut self, menu: &Menu) -> Lowered {
        if !(1..=MOST_OPTIONS).contains(&menu.choices.len()) {
            let message =
                format!("this menu has {} options, but needs 1 to {MOST_OPTIONS}", menu.choices.len());
            let help = "write each option as `\"TEXT\" { ... }`; an option may open a further menu";
            return Err(Diagnostic::error(message).at(menu.place.clone()).help(help));
        }
        match &menu.prompt {
            Some(prompt) => {
                let prompt = self.text(prompt, Setting::Prompt)?;
                self.emit(Command::Prompt, [Operand::Text(prompt)]);
            }
            None => self.emit(Command::Menu, []),
        }
        let mut targets = Vec::new();
        for choice in &menu.choices {
            let text = self.text(&choice.label, Setting::Option)?;
            let hidden = choice.condition.as_ref().map(|condition| self.skip_unless(condition));
            let target = self.label();
            self.emit(Command::Option, [Operand::Text(text), Operand::Label(target)]);
            self.mark(hidden);
            targets.push((target, &choice.body));
        }
        self.emit(Command::Choose, []);
        self.block(&menu.cancelled);
        // Options that do nothing go last, where they need no jump to the end.
        targets.sort_by_key(|(_, body)| body.is_empty());
        let mut end = None;
        for (target, body) in targets {
            if !body.is_empty() {
                self.leave(&mut end);
            }
            self.mark(target);
            self.block(body);
        }
        self.mark(end);
        Ok(())
    }
}
