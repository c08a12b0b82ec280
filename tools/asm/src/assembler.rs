//! Everything that is known while one file is assembled.

use std::path::PathBuf;

use cartwright_base::{Diagnostics, Files, SourceFile};
use cartwright_object::Object;

use crate::charmap::Charmaps;
use crate::frames::Frames;
use crate::input::Input;
use crate::lexer::Token;
use crate::limits::Spent;
use crate::names::{Name, Names};
use crate::report::{Marks, MessageCounts};
use crate::sections::Sections;
use crate::symbols::Labels;
use crate::value::Item;
use crate::{Assembly, Options, Settings, warnings};

pub struct Assembler<'a> {
    pub files: &'a dyn Files,
    pub includes: &'a dyn Files,
    pub options: &'a Options,
    pub settings: Settings,
    pub saved_settings: Vec<Settings>,

    pub input: Input,
    pub frames: Frames,
    /// The token that has been looked at and not yet taken. Looking further could expand text too early.
    pub lookahead: Option<Token>,
    /// Off where a string constant's name is wanted, not its text.
    pub expand_names: bool,
    pub marks: Marks,

    /// The strings of the current line, end to end.
    pub strings: Vec<u8>,
    /// The current line's expressions that the linker must finish, in postfix order.
    pub items: Vec<Item>,
    /// A stack of names being spelt out; an interpolation can interrupt one.
    pub spelling: Vec<u8>,

    pub names: Names,
    pub labels: Labels,
    pub charmaps: Charmaps,
    pub sections: Sections,
    pub object: Object,
    /// The symbols that link-time expressions refer to, in the order of their indices.
    pub referenced: Vec<Name>,

    pub printed: Vec<u8>,
    pub dependencies: Vec<PathBuf>,
    pub diagnostics: Diagnostics,
    pub counts: MessageCounts,
    pub spent: Spent,
    /// Set by a fatal error. The input is then empty, and nothing more is reported or printed.
    pub halted: bool,
    pub missed_a_file: bool,
}

impl<'a> Assembler<'a> {
    pub fn new(
        files: &'a dyn Files,
        includes: &'a dyn Files,
        main: SourceFile,
        options: &'a Options,
    ) -> Self {
        let mut assembler = Self {
            files,
            includes,
            options,
            settings: options.settings.clone(),
            saved_settings: Vec::new(),
            input: Input::default(),
            frames: Frames::default(),
            lookahead: None,
            expand_names: true,
            marks: Marks::default(),
            strings: Vec::new(),
            items: Vec::new(),
            spelling: Vec::new(),
            names: Names::new(),
            labels: Labels::default(),
            charmaps: Charmaps::new(),
            sections: Sections::default(),
            object: Object::default(),
            referenced: Vec::new(),
            printed: Vec::new(),
            dependencies: Vec::new(),
            diagnostics: Diagnostics::new(),
            counts: MessageCounts::default(),
            spent: Spent::default(),
            halted: false,
            missed_a_file: false,
        };
        assembler.predefine();
        let source = assembler.add_source(&main);
        assembler.enter_file(source, false);
        assembler
    }

    pub fn run(&mut self) {
        // Each one goes on top of the last, so the first to be read is entered last.
        for path in self.options.preincludes.iter().rev() {
            self.include(path, false);
        }
        self.statements(false);
    }

    pub fn finish(mut self) -> Assembly {
        if !self.missed_a_file {
            self.check_sections_at_end();
            let stacks = [
                ("C", self.charmaps.saved.len()),
                ("O", self.saved_settings.len()),
                ("S", self.sections.saved.len()),
            ];
            for (letter, _) in stacks.into_iter().filter(|&(_, depth)| depth > 0) {
                self.warn(warnings::UNMATCHED_DIRECTIVE, || format!("a `PUSH{letter}` has no `POP{letter}`"));
            }
        }
        let complete = !self.missed_a_file && !self.diagnostics.has_errors();
        let dumps = self.options.state_dumps.iter().filter(|_| complete);
        Assembly {
            state_dumps: dumps.map(|features| self.dump_state(features)).collect(),
            object: complete.then(|| self.take_object()),
            diagnostics: self.diagnostics,
            printed: self.printed,
            dependencies: self.dependencies,
        }
    }
}
