//! Checked scripts as lists of instructions, with names not yet turned into ids.

use std::collections::BTreeSet;

use cartwright_base::Place;
pub(crate) use cartwright_interface::script::{Command, Operator};

use crate::{Entry, Name, Reference};

#[derive(Clone, Debug)]
pub(crate) enum Variable {
    Address(u8),
    Counter(Reference),
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Byte(u8),
    Id(Reference),
    Variable(Variable),
    Apply(Operator, Vec<Value>),
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Character(char),
    NewLine,
    NewPage,
    Number(Variable),
}

/// Where text is shown, which decides how it is wrapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Box,
    Bubble,
    Prompt,
    Option,
}

#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub setting: Setting,
    /// More than one where neighbouring `say` statements are joined.
    pub quotes: Vec<(Vec<Piece>, Place)>,
}

impl Text {
    /// Each with the quotation that it came from.
    pub fn pieces(&self) -> impl Iterator<Item = (&Piece, &Place)> {
        self.quotes.iter().flat_map(|(pieces, place)| pieces.iter().map(move |piece| (piece, place)))
    }

    /// `None` if it is empty.
    pub fn place(&self) -> Option<&Place> {
        self.pieces().next().map(|(_, place)| place)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub usize);

#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Value(Value),
    Variable(Variable),
    Script(Entry),
    Label(Label),
    Spot(Reference),
    Text(Text),
    Native(Name),
    /// A picture's name, or `none`.
    Picture(Name),
}

/// A jump that has a short form and a long one.
#[derive(Clone, Debug)]
pub(crate) enum Jump {
    Forward,
    ForwardUnless(Value),
    /// Back, on the next tick.
    Loop,
    /// Back, until this field has counted down to zero.
    Repeat(u8),
}

#[derive(Clone, Debug)]
pub(crate) enum Instruction {
    Command(Command, Vec<Operand>),
    Jump(Jump, Label),
    Label(Label),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    /// Its name or, if it has none, its cell or object.
    pub place: Option<Place>,
    pub instructions: Vec<Instruction>,
    pub labels: usize,
    /// Every named thing in the instructions.
    pub references: Vec<Reference>,
    /// The rows of the constants table that it uses.
    pub constants: BTreeSet<usize>,
    /// Where it says `save`.
    pub saves: Vec<Place>,
    /// Where it reads `area` other than to ask whether that is one which it names.
    pub area_reads: Vec<Place>,
}

impl Code {
    pub fn commands(&self) -> impl Iterator<Item = (Command, &[Operand])> {
        self.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Command(command, operands) => Some((*command, operands.as_slice())),
            _ => None,
        })
    }

    /// Every value and part of a value, with the command whose whole operand it is, if it is one.
    pub fn values(&self) -> Vec<(Option<Command>, &Value)> {
        let mut values = Vec::new();
        for instruction in &self.instructions {
            match instruction {
                Instruction::Command(command, operands) => {
                    values.extend(operands.iter().filter_map(|operand| match operand {
                        Operand::Value(value) => Some((Some(*command), value)),
                        _ => None,
                    }));
                }
                Instruction::Jump(Jump::ForwardUnless(condition), _) => values.push((None, condition)),
                _ => {}
            }
        }
        let mut next = 0;
        while let Some(&(_, value)) = values.get(next) {
            if let Value::Apply(_, operands) = value {
                values.extend(operands.iter().map(|operand| (None, operand)));
            }
            next += 1;
        }
        values
    }

    /// The scripts that this one calls, starts or goes to.
    pub fn scripts(&self) -> impl Iterator<Item = (Command, Entry)> {
        self.commands().filter_map(|(command, operands)| match operands {
            [Operand::Script(entry)] => Some((command, *entry)),
            _ => None,
        })
    }
}
