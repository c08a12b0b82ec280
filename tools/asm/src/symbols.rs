//! What each name stands for, and the rules for defining it.

use std::io::Write;
use std::rc::Rc;

use cartwright_base::Diagnostic;
use cartwright_object::{Origin, RGBDS_VERSION};

use crate::assembler::Assembler;
use crate::frames::Body;
use crate::names::{Name, Shape};
use crate::report::Location;
use crate::{clock, warnings};

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Unknown,
    /// Used before any definition: a label further on, or an import.
    Referenced,
    Constant(i32),
    Variable(i32),
    Label(Label),
    Text(Rc<[u8]>),
    /// An index into the macro bodies.
    Macro(u32),
    ProgramCounter,
    ArgumentCount,
    BuiltText(BuiltText),
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub section: u32,
    pub offset: u32,
}

/// Predefined strings that are worked out when they are used.
#[derive(Clone, Copy, Debug)]
pub enum BuiltText {
    GlobalScope,
    LocalScope,
    ScopeLevel,
    Date,
    Time,
    LocalTimestamp,
    UtcTimestamp,
}

#[derive(Clone, Debug, Default)]
pub struct Symbol {
    pub value: Value,
    pub exported: bool,
    pub builtin: bool,
    purged: bool,
    /// Its index in the object, once a link-time expression refers to it.
    pub index: Option<u32>,
    /// Set for whatever goes into the object with a value.
    pub origin: Option<Origin>,
    /// Rises with each symbol that comes into being.
    pub age: u32,
    location: Option<Location>,
}

#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub global: Option<Name>,
    pub local: Option<Name>,
}

#[derive(Default)]
pub struct Labels {
    pub scope: Scope,

    anonymous: i64,
    fragment_literals: i64,
    symbols_made: u32,
}

impl Assembler<'_> {
    pub fn predefine(&mut self) {
        let [major, minor, patch] = RGBDS_VERSION.map(i32::from);
        let numbers = [("__RGBDS_MAJOR__", major), ("__RGBDS_MINOR__", minor), ("__RGBDS_PATCH__", patch)];
        let numbers = numbers.into_iter().chain(clock::numbers(self.options));
        let others = [
            ("@", Value::ProgramCounter),
            ("_RS", Value::Variable(0)),
            ("_NARG", Value::ArgumentCount),
            (".", Value::BuiltText(BuiltText::GlobalScope)),
            ("..", Value::BuiltText(BuiltText::LocalScope)),
            ("__SCOPE__", Value::BuiltText(BuiltText::ScopeLevel)),
            ("__DATE__", Value::BuiltText(BuiltText::Date)),
            ("__TIME__", Value::BuiltText(BuiltText::Time)),
            ("__ISO_8601_LOCAL__", Value::BuiltText(BuiltText::LocalTimestamp)),
            ("__ISO_8601_UTC__", Value::BuiltText(BuiltText::UtcTimestamp)),
            ("__RGBDS_VERSION__", Value::Text(format!("v{major}.{minor}.{patch}").as_bytes().into())),
        ];
        for (spelling, value) in numbers.map(|(name, value)| (name, Value::Constant(value))).chain(others) {
            let name = self.names.intern(spelling.as_bytes());
            self.names[name] = Symbol { value, builtin: true, ..Symbol::default() };
        }
        for (spelling, text) in &self.options.defines {
            let name = self.names.intern(spelling.as_bytes());
            self.define_text(name, text.as_bytes().into(), false);
        }
    }

    /// The full name of a label that may be written relative to the current scope.
    #[inline]
    pub fn resolve(&mut self, written: Name) -> Name {
        match self.names.shape(written) {
            Shape::Relative | Shape::Malformed => self.resolve_local(written),
            _ => written,
        }
    }

    fn resolve_local(&mut self, written: Name) -> Name {
        if let (Shape::Relative, Some(global)) = (self.names.shape(written), self.labels.scope.global) {
            let start = self.spelling.len();
            self.spelling.extend_from_slice(self.names.bytes(global));
            self.spelling.extend_from_slice(self.names.bytes(written));
            return self.take_spelling(start);
        }
        let text = self.names.text(written);
        match self.names.shape(written) {
            Shape::Relative => {
                self.fatal(
                    format!("`{text}` has no label to belong to"),
                    "put a label without a dot before it",
                );
            }
            _ => {
                self.fatal(format!("`{text}` is not a label"), "write `.name` or `Parent.name`, with one dot")
            }
        }
        written
    }

    /// What `DEF()` tells.
    pub fn exists(&self, name: Name) -> bool {
        match self.names[name].value {
            Value::Unknown => false,
            Value::ProgramCounter | Value::BuiltText(BuiltText::ScopeLevel) => self.here().is_some(),
            Value::ArgumentCount => !self.frames.calls.is_empty(),
            Value::BuiltText(BuiltText::GlobalScope) => self.labels.scope.global.is_some(),
            Value::BuiltText(BuiltText::LocalScope) => self.labels.scope.local.is_some(),
            _ => true,
        }
    }

    #[inline]
    pub fn label_of(&self, name: Name) -> Option<Label> {
        match self.names[name].value {
            Value::Label(label) => Some(label),
            Value::ProgramCounter => self.here(),
            _ => None,
        }
    }

    /// The number that a symbol is known to be.
    #[inline]
    pub fn constant_of(&self, name: Name) -> Option<i32> {
        match self.names[name].value {
            Value::Constant(value) | Value::Variable(value) => Some(value),
            Value::ArgumentCount => Some(self.frames.arguments()?.1.len() as i32),
            _ => {
                let label = self.label_of(name)?;
                Some(self.object.sections[label.section as usize].address?.wrapping_add(label.offset) as i32)
            }
        }
    }

    #[inline]
    pub fn text_of(&mut self, name: Name) -> Option<Rc<[u8]>> {
        match &self.names[name].value {
            Value::Text(text) => Some(text.clone()),
            &Value::BuiltText(built) => Some(self.build_text(name, built).as_bytes().into()),
            _ => None,
        }
    }

    fn build_text(&mut self, name: Name, built: BuiltText) -> String {
        if !self.exists(name) {
            self.at_token(|this| this.not_a_constant(name));
        }
        if let BuiltText::Date | BuiltText::Time = built {
            let message = format!("`{}` is obsolete: use `__ISO_8601_LOCAL__`", self.names.text(name));
            self.at_token(|this| this.warn(warnings::OBSOLETE, || message));
        }
        let Scope { global, local } = self.labels.scope;
        let spelt =
            |label: Option<Name>| label.map(|it| self.names.text(it).into_owned()).unwrap_or_default();
        match built {
            BuiltText::GlobalScope => spelt(global),
            BuiltText::LocalScope => spelt(local),
            BuiltText::ScopeLevel => {
                spelt(local.and(Some(Name::LOCAL_SCOPE)).or(global.and(Some(Name::GLOBAL_SCOPE))))
            }
            BuiltText::Date => clock::quoted(self.options, "%d %B %Y", true),
            BuiltText::Time => clock::quoted(self.options, "%H:%M:%S", true),
            BuiltText::LocalTimestamp => clock::quoted(self.options, "%Y-%m-%dT%H:%M:%S%z", true),
            BuiltText::UtcTimestamp => clock::quoted(self.options, "%Y-%m-%dT%H:%M:%SZ", false),
        }
    }

    /// Says why a name has no value here.
    #[cold]
    pub fn not_a_constant(&mut self, name: Name) {
        let (symbol, text) = (&self.names[name], self.names.text(name).into_owned());
        let (fault, remedy) = match symbol.value {
            Value::Unknown | Value::Referenced if symbol.purged => {
                ("has been purged", "define it again first")
            }
            Value::Unknown | Value::Referenced => {
                let remedy = self.similar_symbol(&text, |value| !matches!(value, Value::Macro(_)));
                let usual = "define it, or include the file that does, before this line";
                return self
                    .error(format!("`{text}` is not defined yet"), remedy.as_deref().unwrap_or(usual));
            }
            Value::ArgumentCount => ("has no value outside a macro", "use it only inside one"),
            Value::Macro(_) => ("is a macro, which has no value", "call it at the start of a line"),
            _ if !self.exists(name) => ("has no value here", "use it after a `SECTION` and a label"),
            Value::Text(_) | Value::BuiltText(_) => {
                ("is a string, not a number", "use a numeric symbol here")
            }
            _ => (
                "has no address until the program is linked",
                "give its section a fixed address, or subtract a label in the same section",
            ),
        };
        self.error(format!("`{text}` {fault}"), remedy);
    }

    pub fn similar_symbol(&mut self, written: &str, suits: fn(&Value) -> bool) -> Option<String> {
        self.near_miss(written, |this| {
            let defined =
                |value: &Value| !matches!(value, Value::Unknown | Value::Referenced) && suits(value);
            let names = this.names.all().filter(|&name| defined(&this.names[name].value));
            names.map(|name| this.names.text(name).into_owned()).filter(|name| name.len() > 2).collect()
        })
    }

    #[inline]
    fn set(&mut self, name: Name, value: Value) {
        let location = self.location();
        let symbol = &mut self.names[name];
        if let Value::Unknown = symbol.value {
            self.labels.symbols_made += 1;
            symbol.age = self.labels.symbols_made;
        }
        let goes_to_object = matches!((&symbol.value, &value), (Value::Referenced, _) | (_, Value::Label(_)));
        (symbol.value, symbol.location) = (value, location);
        if goes_to_object {
            self.names[name].origin = Some(self.origin());
        }
    }

    #[inline]
    pub fn reference(&mut self, name: Name) {
        if let Value::Unknown = self.names[name].value {
            self.set(name, Value::Referenced);
        }
    }

    #[cold]
    fn already_taken(&mut self, name: Name) {
        let (symbol, text) = (&self.names[name], self.names.text(name));
        let (kind, remedy) = match symbol.value {
            _ if symbol.builtin => ("built in", "choose another name"),
            Value::Referenced => ("in use as a number", "move this definition before the first use"),
            Value::Label(_) => ("a label", "rename one of them; in a macro or loop, end the name with `\\@`"),
            Value::Variable(_) => ("a variable", "change it with `=`, or `PURGE` it first"),
            Value::Text(_) => ("a string constant", "change it with `REDEF ... EQUS`, or `PURGE` it first"),
            Value::Macro(_) => ("a macro", "choose another name, or `PURGE` it first"),
            _ => ("a constant", "change it with `REDEF ... EQU`, or `PURGE` it first"),
        };
        let mut error = Diagnostic::error(format!("`{text}` is already {kind}")).help(remedy);
        if let Some(location) = symbol.location.filter(|_| !symbol.builtin) {
            error = error.related("since here", self.place_of(location));
        }
        self.report(error);
    }

    #[inline]
    pub fn define_constant(&mut self, name: Name, value: i32, redefine: bool) {
        let symbol = &self.names[name];
        match symbol.value {
            Value::Unknown | Value::Referenced => self.set(name, Value::Constant(value)),
            Value::Constant(_) if redefine && !symbol.builtin => self.set(name, Value::Constant(value)),
            _ => self.already_taken(name),
        }
    }

    #[inline]
    pub fn assign_variable(&mut self, name: Name, value: i32) -> bool {
        let free = matches!(self.names[name].value, Value::Unknown | Value::Referenced | Value::Variable(_));
        if free {
            self.set(name, Value::Variable(value))
        } else {
            self.already_taken(name)
        }
        free
    }

    pub fn define_text(&mut self, name: Name, text: Rc<[u8]>, redefine: bool) {
        let symbol = &self.names[name];
        match &symbol.value {
            Value::Unknown => {}
            Value::Text(old) if redefine && !symbol.builtin => self.release(old.len()),
            _ => return self.already_taken(name),
        }
        self.keep(text.len());
        self.set(name, Value::Text(text));
    }

    pub fn define_macro(&mut self, name: Name, body: Body) {
        let Value::Unknown = self.names[name].value else { return self.already_taken(name) };
        self.keep(size_of::<Body>());
        self.frames.macros.push(body);
        self.set(name, Value::Macro(self.frames.macros.len() as u32 - 1));
    }

    pub fn define_label(&mut self, name: Name) -> bool {
        let Some(label) = self.here() else {
            self.error(
                "this label is outside any section",
                "start one first, as in `SECTION \"Name\", ROM0`",
            );
            return false;
        };
        let free = matches!(self.names[name].value, Value::Unknown | Value::Referenced);
        if free {
            self.set(name, Value::Label(label));
            self.names[name].exported |= self.options.export_all && !self.names.bytes(name).starts_with(b"!");
        } else {
            self.already_taken(name);
        }
        free
    }

    fn numbered_name(&mut self, prefix: char, number: i64) -> Name {
        let start = self.spelling.len();
        // Writing to a vector cannot fail.
        let _ = write!(self.spelling, "{prefix}{number}");
        self.take_spelling(start)
    }

    /// The anonymous label `distance` after the next one to be defined.
    pub fn anonymous_label(&mut self, distance: i64) -> Name {
        let number = self.labels.anonymous + distance;
        if number < 0 {
            let message = format!("only {} anonymous labels come before this", self.labels.anonymous);
            self.token_error(message, "define one with `:` at the start of a line");
        }
        self.numbered_name('!', number.max(0))
    }

    pub fn define_anonymous_label(&mut self) {
        let name = self.anonymous_label(0);
        self.labels.anonymous += 1;
        self.define_label(name);
    }

    pub fn fragment_literal_name(&mut self) -> Name {
        self.labels.fragment_literals += 1;
        self.numbered_name('$', self.labels.fragment_literals - 1)
    }

    pub fn export(&mut self, name: Name) {
        if let Value::Unknown = self.names[name].value {
            let message = format!("`{}` is exported before it is defined", self.names.text(name));
            self.warn(warnings::EXPORT_UNDEFINED, || message);
            self.reference(name);
        }
        if self.names[name].origin.is_none() {
            self.names[name].origin = Some(self.origin());
        }
        self.names[name].exported = true;
    }

    pub fn purge(&mut self, name: Name) {
        let symbol = &self.names[name];
        let text = || self.names.text(name).into_owned();
        if symbol.builtin || symbol.index.is_some() {
            let why = if symbol.builtin { "is built in" } else { "is needed by the linker" };
            return self
                .error(format!("`{}` {why}, and cannot be purged", text()), "leave it out of `PURGE`");
        }
        match &symbol.value {
            Value::Unknown => return self.not_a_constant(name),
            _ if symbol.exported => {
                let text = text();
                self.warn(warnings::PURGE_EXPORTED, || format!("`{text}` is exported, and is being purged"));
            }
            Value::Label(_) | Value::Referenced => {
                let text = text();
                self.warn(warnings::PURGE_LABEL, || format!("`{text}` is a label, and is being purged"));
            }
            Value::Text(old) => self.release(old.len()),
            _ => {}
        }
        let scope = &mut self.labels.scope;
        scope.global.take_if(|global| *global == name);
        scope.local.take_if(|local| *local == name);
        self.names[name] = Symbol { purged: true, ..Symbol::default() };
    }
}
