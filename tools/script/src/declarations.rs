//! Gathering what a game's script files declare, and checking the names.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_interface::script::Hook;
use cartwright_interface::text::{LONGEST_NAME, MOST_LETTERS};
use cartwright_interface::word::{LONGEST_LIST, MOST_LOCALS, NumberType};

use crate::constants::{Constant, ConstantTable};
use crate::lower::{Scope, Signature, Symbol, constant};
use crate::markup::{self, Piece};
use crate::syntax::{Block, Declaration, Expression, Name, Quoted, Script, Statement};
use crate::{Entry, TableShape, builtins};

/// A counter, a word, a list or a name.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: Name,
    pub kind: NumberType,
    /// `None` unless it is a list or a name.
    pub length: Option<usize>,
    /// Whether it holds letters, which the engine reads from one piece of memory.
    pub is_name: bool,
}

#[derive(Default)]
pub(crate) struct Declarations {
    pub scope: Scope,
    pub flags: Vec<Name>,
    /// Those that are no lists.
    pub counters: Vec<Name>,
    /// With the counters.
    pub numbers: Vec<Declared>,
    /// The rows of the constants table that a `const` uses.
    pub declared_from: BTreeSet<usize>,
    taken: BTreeMap<(Sort, String), Place>,
}

/// Each has names of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    Value,
    Script,
    Speaker,
    Setting,
}

impl Declarations {
    /// Returns the scripts too, by entry.
    pub fn gather(
        declarations: Vec<Declaration>,
        constants: &[Constant],
        tables: BTreeMap<String, TableShape>,
    ) -> Result<(Self, Vec<Script>), Diagnostics> {
        let (mut all, mut scripts, mut errors) = (Self::default(), Vec::new(), Diagnostics::new());
        all.scope.table = ConstantTable::new(constants);
        all.scope.tables = tables;
        for Constant { name, value, .. } in constants {
            errors.absorb(all.add_value(name, Symbol::Constant(*value)));
        }
        for declaration in declarations {
            errors.absorb(all.add(declaration, &mut scripts));
        }
        errors.into_result().map(|_| (all, scripts))
    }

    fn add(&mut self, declaration: Declaration, scripts: &mut Vec<Script>) -> Result<(), Diagnostic> {
        match declaration {
            Declaration::Flag(name) => {
                self.flags.push(name.clone());
                self.add_value(&name, Symbol::Flag)
            }
            Declaration::Number(kind, name, length) => {
                let length = length.map(|length| self.length(&length, LONGEST_LIST, "list")).transpose()?;
                let is_counter = kind == NumberType::Counter && length.is_none();
                self.counters.extend(is_counter.then(|| name.clone()));
                self.numbers.push(Declared { name: name.clone(), kind, length, is_name: false });
                self.add_value(&name, if is_counter { Symbol::Counter } else { Symbol::Number(kind, length) })
            }
            Declaration::Name(name, length) => {
                let length = self.length(&length, LONGEST_NAME, "name")?;
                let kind = NumberType::Counter;
                self.numbers.push(Declared { name: name.clone(), kind, length: Some(length), is_name: true });
                self.add_value(&name, Symbol::Name(length))
            }
            Declaration::Letters(letters) => {
                self.claim(Sort::Setting, &Name { text: "letters".into(), place: letters.place.clone() })?;
                self.scope.letters = Some((read_letters(&letters)?, letters.place));
                Ok(())
            }
            Declaration::Speaker(name, shown, manner) => {
                self.scope.speakers.insert(name.text.clone(), (shown, manner));
                self.claim(Sort::Speaker, &name)
            }
            Declaration::Dialogue(place, manner) => {
                self.scope.usual_manner = manner;
                self.claim(Sort::Setting, &Name { text: "dialogue".into(), place })
            }
            Declaration::Constant(name, value) => {
                self.declared_from.extend(self.scope.table.derive(&name, &value));
                let value = constant(&self.scope, &value);
                self.add_value(&name, Symbol::Constant(*value.as_ref().unwrap_or(&0.0)))?;
                value.map(drop)
            }
            Declaration::Script(script) => {
                let checked = self.claim(Sort::Script, &script.name).and_then(|()| check_parameters(&script));
                self.scope.scripts.insert(script.name.text.clone(), Entry(scripts.len()));
                self.scope.signatures.push(Signature {
                    parameters: script.parameters.clone(),
                    result: returns_a_value(&script.body).then_some(script.result),
                });
                scripts.push(script);
                checked
            }
        }
    }

    fn add_value(&mut self, name: &Name, symbol: Symbol) -> Result<(), Diagnostic> {
        self.scope.values.insert(name.text.clone(), symbol);
        self.claim(Sort::Value, name)
    }

    fn length(&mut self, length: &Expression, most: usize, what: &str) -> Result<usize, Diagnostic> {
        self.declared_from.extend(self.scope.table.rows_in(length));
        let number = constant(&self.scope, length)?;
        if number.fract() == 0.0 && (1.0..=most as f64).contains(&number) {
            return Ok(number as usize);
        }
        Err(Diagnostic::error(format!("a {what} cannot have the length {number}"))
            .at(length.place.clone())
            .help(format!("use a whole number from 1 to {most}")))
    }

    fn claim(&mut self, sort: Sort, name: &Name) -> Result<(), Diagnostic> {
        let text = &name.text;
        let refuse = |why: &str| {
            let remedy = if sort == Sort::Setting { "remove one of the two" } else { "choose another name" };
            Diagnostic::error(format!("`{text}` {why}")).at(name.place.clone()).help(remedy)
        };
        let built_in = match sort {
            Sort::Script => builtins::statement_names().any(|known| known == text),
            Sort::Value => builtins::is_value(text) || builtins::OPERATOR_WORDS.contains(&text.as_str()),
            Sort::Speaker => ["top", "bottom"].contains(&text.as_str()),
            Sort::Setting => false,
        };
        if built_in {
            return Err(refuse("is already a word of the language"));
        }
        if text.contains('.') {
            return Err(refuse("has a dot in it"));
        }
        match self.taken.insert((sort, text.clone()), name.place.clone()) {
            Some(first) => Err(refuse("is declared twice").related("first declared here", first)),
            None => Ok(()),
        }
    }
}

fn returns_a_value(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Command(name, arguments) => name.text == "return" && !arguments.is_empty(),
        _ => statement.blocks().into_iter().any(returns_a_value),
    })
}

fn check_parameters(Script { name, parameters, .. }: &Script) -> Result<(), Diagnostic> {
    let (fault, remedy) = if parameters.len() > MOST_LOCALS {
        (
            format!("has more than the limit of {MOST_LOCALS} parameters"),
            "pass some through counters or words",
        )
    } else if !parameters.is_empty() && Hook::NAMES.contains(&name.text.as_str()) {
        ("is started by the engine, which gives it no values".to_owned(), "remove its parameters")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(format!("`{}` {fault}", name.text)).at(name.place.clone()).help(remedy))
}

fn read_letters(letters: &Quoted) -> Result<Vec<char>, Diagnostic> {
    let character = |piece| if let Piece::Character(letter) = piece { Some(letter) } else { None };
    let all: Option<Vec<_>> =
        markup::parse(&letters.text, &letters.place)?.into_iter().map(character).collect();
    all.filter(|all| (1..=MOST_LETTERS).contains(&all.len())).ok_or_else(|| {
        Diagnostic::error("these are not letters that a name can be spelt with")
            .at(letters.place.clone())
            .help(format!("list 1 to {MOST_LETTERS} characters, with no breaks or values among them"))
    })
}
