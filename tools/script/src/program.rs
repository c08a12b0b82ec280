//! All of a game's scripts, checked against each other.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceText};
use cartwright_interface::script::Hook;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::builtins;
use crate::code::Code;
use crate::constants::{Constant, ConstantTable};
use crate::encode::{Compiled, Linking, encode};
use crate::lower::{Depths, Scope, Symbol, constant, lower};
use crate::parser::{parse_file, parse_statements};
use crate::syntax::{Declaration, Name, Statement};
use crate::{Reference, World};

/// A script that can be run: a named one, or an object's own statements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Entry(pub(crate) usize);

#[derive(Default)]
pub struct Program {
    files: Vec<SourceText>,
    scope: Scope,
    flags: Vec<Name>,
    counters: Vec<Name>,
    code: Vec<Code>,
    inline: BTreeMap<String, Entry>,
    /// The rows of the constants table that a `const` uses.
    declared_from: BTreeSet<usize>,
}

impl Program {
    pub fn new(files: &[SourceText], constants: &[Constant]) -> Result<Self, Diagnostics> {
        let mut errors = Diagnostics::new();
        let parsed: Vec<_> = files.par_iter().map(parse_file).collect();
        let declarations: Vec<_> =
            parsed.into_iter().filter_map(|file| errors.absorb(file)).flatten().collect();
        let mut errors = errors.into_result()?;

        let mut program = Self { files: files.to_vec(), ..Self::default() };
        let (mut bodies, mut places) = (Vec::new(), Vec::new());
        let mut declared = BTreeMap::new();
        program.scope.table = ConstantTable::new(constants);
        for Constant { name, value, .. } in constants {
            errors.absorb(check_new_name(name, false, &mut declared));
            program.scope.values.insert(name.text.clone(), Symbol::Constant(*value));
        }
        for declaration in declarations {
            let (name, symbol) = match declaration {
                Declaration::Flag(name) => {
                    program.flags.push(name.clone());
                    (name, Some(Symbol::Flag))
                }
                Declaration::Counter(name) => {
                    program.counters.push(name.clone());
                    (name, Some(Symbol::Counter))
                }
                Declaration::Constant(name, value) => {
                    program.declared_from.extend(program.scope.table.derive(&name, &value));
                    let value = errors.absorb(constant(&program.scope, &value));
                    (name, Some(Symbol::Constant(value.unwrap_or_default())))
                }
                Declaration::Script(name, body) => {
                    program.scope.scripts.insert(name.text.clone(), Entry(bodies.len()));
                    bodies.push(body);
                    places.push(name.place.clone());
                    (name, None)
                }
            };
            errors.absorb(check_new_name(&name, symbol.is_none(), &mut declared));
            program.scope.values.extend(symbol.map(|symbol| (name.text, symbol)));
        }
        let mut errors = errors.into_result()?;

        program.scope.depths = Depths::of_all(&bodies, &program.scope.scripts)?;
        let bodies = bodies.into_par_iter().zip(places);
        let lowered: Vec<_> = bodies.map(|(body, place)| lower(&program.scope, &body, place)).collect();
        program.code = lowered.into_iter().map(|code| errors.absorb(code).unwrap_or_default()).collect();
        errors.into_result().map(|_| program)
    }

    /// Adds a script written in a table cell or a map: a script's name, or statements. The same text gives the
    /// same entry.
    pub fn add_inline(&mut self, text: &str, place: &Place) -> Result<Entry, Diagnostics> {
        if let Some(&entry) = self.inline.get(text) {
            return Ok(entry);
        }
        let body = parse_statements(&SourceText::new(format!("{place}, script"), text))?;
        if let [Statement::Command(name, arguments)] = body.as_slice()
            && let (Some(&entry), []) = (self.scope.scripts.get(&name.text), arguments.as_slice())
        {
            return Ok(entry);
        }
        self.code.push(lower(&self.scope, &body, place.clone())?);
        let entry = Entry(self.code.len() - 1);
        self.inline.insert(text.to_owned(), entry);
        Ok(entry)
    }

    /// All that it was made from, to key a cache with.
    #[doc(hidden)]
    pub fn sources(&self) -> impl Hash {
        let files = Vec::from_iter(self.files.iter().map(SourceText::as_str));
        let constants = self.scope.table.rows.iter().map(|row| (&row.name.text, row.value.to_bits()));
        (files, Vec::from_iter(constants), &self.inline)
    }

    pub fn flags(&self) -> &[Name] {
        &self.flags
    }

    pub fn counters(&self) -> &[Name] {
        &self.counters
    }

    /// Those given to [`new`](Self::new) that no script, inline or not, mentions.
    pub fn unused_constants(&self) -> impl Iterator<Item = &Constant> {
        let used: BTreeSet<_> =
            self.code.iter().flat_map(|code| &code.constants).chain(&self.declared_from).collect();
        let rows = self.scope.table.rows.iter().enumerate();
        rows.filter(move |(index, _)| !used.contains(index)).map(|(_, row)| row)
    }

    /// Each place where a script says `save`.
    pub fn saves(&self) -> impl Iterator<Item = &Place> {
        self.code.iter().flat_map(|code| &code.saves)
    }

    /// The scripts that the engine starts by itself, such as `on_boot`.
    pub fn hooks(&self) -> impl Iterator<Item = (&'static str, Entry)> {
        Hook::NAMES.iter().filter_map(|&hook| Some((hook, *self.scope.scripts.get(hook)?)))
    }

    /// Everything that a script refers to, itself or through other scripts.
    pub fn references(&self, entry: Entry) -> Vec<&Reference> {
        self.reached([entry]).into_iter().flat_map(|entry| &self.code[entry.0].references).collect()
    }

    /// Compiles `entries`, the hooks, and what they reach. Other scripts are left out.
    pub fn compile(
        &self,
        entries: &[Entry],
        world: &dyn World,
        linking: Linking,
    ) -> Result<Compiled, Diagnostics> {
        let hooks: Vec<_> = self.hooks().collect();
        let roots = entries.iter().copied().chain(hooks.iter().map(|hook| hook.1));
        let scripts: Vec<_> =
            self.reached(roots).into_iter().map(|entry| (entry, &self.code[entry.0])).collect();
        encode(&scripts, &hooks, world, linking)
    }

    pub(crate) fn code(&self, entry: Entry) -> &Code {
        &self.code[entry.0]
    }

    pub(crate) fn reached(&self, roots: impl IntoIterator<Item = Entry>) -> BTreeSet<Entry> {
        let mut waiting: Vec<_> = roots.into_iter().collect();
        let mut reached = BTreeSet::new();
        while let Some(entry) = waiting.pop() {
            if reached.insert(entry) {
                waiting.extend(self.code[entry.0].scripts().map(|(_, script)| script));
            }
        }
        reached
    }
}

/// Scripts and values have separate names, since a statement is never a value.
fn check_new_name(
    name: &Name,
    is_script: bool,
    declared: &mut BTreeMap<(bool, String), Place>,
) -> Result<(), Diagnostic> {
    let text = &name.text;
    let refuse = |why: &str| {
        Diagnostic::error(format!("`{text}` {why}")).at(name.place.clone()).help("choose another name")
    };
    let built_in = match is_script {
        true => builtins::statement_names().any(|known| known == text),
        false => builtins::is_value(text) || ["not", "and", "or", "until"].contains(&text.as_str()),
    };
    if built_in {
        return Err(refuse("is already a word of the language"));
    }
    if text.contains('.') {
        return Err(refuse("has a dot in it"));
    }
    match declared.insert((is_script, text.clone()), name.place.clone()) {
        Some(first) => Err(refuse("is declared twice").related("first declared here", first)),
        None => Ok(()),
    }
}
