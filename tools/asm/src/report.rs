//! Errors and warnings, with the marked source and the chain of calls that led to it.

use std::io::ErrorKind;
use std::path::Path;

use cartwright_base::{Diagnostic, Files, Place, Severity, SourceText, closest};
use cartwright_object::{Caution, Warning};

use crate::assembler::Assembler;
use crate::frames::FrameKind;
use crate::limits::MOST_MESSAGES;
use crate::warnings;

/// Offsets into the current frame's source.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// The start of what a message would be about: the statement, or the operand being read.
    pub start: u32,
    /// The end of the last token taken.
    pub end: u32,
    /// The start of the last token read.
    pub token: u32,
    /// The line on which the statement starts.
    pub line: u32,
}

/// A place to come back to in a message.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    source: u32,
    start: u32,
}

#[derive(Default)]
pub struct MessageCounts {
    errors: usize,
    warnings: usize,
    /// Looking for a near miss reads every name, so only the first messages get one.
    suggestions: usize,
}

const MOST_SUGGESTIONS: usize = 50;
const USUAL_SHOWN_CALLS: usize = 8;

impl Assembler<'_> {
    #[cold]
    pub fn error(&mut self, message: impl Into<String>, remedy: &str) {
        self.report(Diagnostic::error(message).help(remedy));
    }

    /// An error in the token that is being read, or has only been looked at.
    #[cold]
    pub fn token_error(&mut self, message: impl Into<String>, remedy: &str) {
        self.at_token(|this| this.error(message, remedy));
    }

    pub fn at_token(&mut self, report: impl FnOnce(&mut Self)) {
        let marks = self.marks;
        (self.marks.start, self.marks.end) = (marks.token, self.input.end_offset() as u32);
        report(self);
        self.marks = marks;
    }

    #[cold]
    pub fn fatal(&mut self, message: impl Into<String>, remedy: &str) {
        self.error(message, remedy);
        self.halt();
    }

    pub fn halt(&mut self) {
        self.halted = true;
        self.input.abandon();
    }

    #[cold]
    pub fn warn(&mut self, warning: Warning, message: impl FnOnce() -> String) {
        if let Some(diagnostic) = self.settings.warnings.check(warning, message) {
            self.report(diagnostic);
        }
    }

    #[cold]
    pub fn caution(&mut self, caution: Caution) {
        let warning = match caution {
            Caution::DivisionOverflow => warnings::DIV,
            Caution::NegativeShifted(_) => warnings::SHIFT,
            Caution::ShiftAmount(_) => warnings::SHIFT_AMOUNT,
            Caution::Truncated(..) => warnings::TRUNCATED,
            Caution::SignLost(..) => warnings::SIGN_LOST,
        };
        self.warn(warning, || caution.to_string());
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.halted {
            return;
        }
        let is_error = diagnostic.severity() == Severity::Error;
        let count = if is_error { &mut self.counts.errors } else { &mut self.counts.warnings };
        *count += 1;
        let count = *count;
        if count > MOST_MESSAGES {
            return;
        }
        self.keep(diagnostic.message().len());
        let mut diagnostic = self.locate(diagnostic);
        let asked_to_stop = is_error && self.options.max_errors.is_some_and(|most| count == most.get());
        if is_error && (asked_to_stop || count == MOST_MESSAGES) {
            diagnostic = diagnostic.note(format!("stopping here, at error number {count}"));
            self.halt();
        } else if count == MOST_MESSAGES {
            diagnostic = diagnostic.note(format!("this is warning number {count}; no more are shown"));
        }
        self.diagnostics.push(diagnostic);
    }

    fn locate(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let stack = &self.frames.stack;
        if diagnostic.place().is_some() || stack.is_empty() {
            return diagnostic;
        }
        let mut expanding: Vec<_> = self.input.expanding().take(USUAL_SHOWN_CALLS).collect();
        expanding.dedup();
        for name in expanding {
            diagnostic = diagnostic.note(format!("in the text of `{}`", self.names.text(name)));
        }
        // Each frame that is shown, innermost first, with where it stands.
        let mut chain = (0..stack.len())
            .rev()
            .filter(|&index| self.options.show_quiet_calls || !stack[index].body.quiet)
            .map(|index| (index, stack.get(index + 1).map_or(self.marks, |inner| inner.call)));
        let place = |index: usize, marks: Marks| self.place(stack[index].body.source, marks.start, marks.end);
        let Some((innermost, marks)) = chain.next() else { return diagnostic };
        diagnostic = diagnostic.at(place(innermost, marks));
        let chain: Vec<_> = chain.collect();
        let shown = self.options.shown_calls.map_or(USUAL_SHOWN_CALLS, |most| most.get());
        let hidden = shown / 2..chain.len().saturating_sub(shown - shown / 2);
        if !hidden.is_empty() {
            diagnostic = diagnostic.note(format!("{} calls in the middle are left out", hidden.len()));
        }
        for (_, &(index, marks)) in chain.iter().enumerate().filter(|(number, _)| !hidden.contains(number)) {
            let how = match stack[index + 1].kind {
                FrameKind::File => "included from here".to_owned(),
                FrameKind::Macro(name) => format!("in this call of `{}`", self.names.text(name)),
                FrameKind::Loop(state) => format!("in turn {} of this loop", state.turn),
            };
            diagnostic = diagnostic.related(how, place(index, marks));
        }
        diagnostic
    }

    fn place(&self, source: u32, start: u32, end: u32) -> Place {
        let source = &self.frames.sources[source as usize];
        let text = source.shown.get_or_init(|| {
            // One `?` for each byte that is not UTF-8 keeps the offsets true.
            let chunks = source.text.utf8_chunks();
            let text: String =
                chunks.map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len())).collect();
            SourceText::new(&source.path, text)
        });
        text.span(start as usize..end as usize)
    }

    #[inline]
    pub fn location(&self) -> Option<Location> {
        Some(Location { source: self.frames.stack.last()?.body.source, start: self.marks.start })
    }

    /// The word at a location.
    pub fn place_of(&self, location: Location) -> Place {
        let text = &self.frames.sources[location.source as usize].text;
        let word =
            text.iter().skip(location.start as usize).take_while(|byte| byte.is_ascii_graphic()).count();
        self.place(location.source, location.start, location.start + word as u32)
    }

    /// "Did you mean", if one of `known` is near enough.
    pub fn near_miss(&mut self, written: &str, known: impl FnOnce(&Self) -> Vec<String>) -> Option<String> {
        self.counts.suggestions += 1;
        let known = if self.counts.suggestions <= MOST_SUGGESTIONS { known(self) } else { Vec::new() };
        closest(written, known.iter().map(String::as_str)).map(|name| format!("did you mean `{name}`?"))
    }

    #[cold]
    pub fn missing_file(&mut self, files: &dyn Files, path: &Path) {
        if let Some(error) = files.read(path).err().filter(|error| error.kind() != ErrorKind::NotFound) {
            return self
                .error(format!("cannot read `{}`: {error}", path.display()), "name a file that can be read");
        }
        let remedy = self.near_miss(&path.to_string_lossy(), |this| {
            let folder = path.parent().unwrap_or(Path::new(""));
            let roots =
                std::iter::once(Path::new("")).chain(this.options.include_paths.iter().map(|it| &**it));
            let beside = roots.flat_map(|root| files.list(&root.join(folder)).unwrap_or_default());
            beside.filter_map(|other| Some(folder.join(other.file_name()?).to_str()?.to_owned())).collect()
        });
        let mut roots =
            std::iter::once(Path::new("")).chain(self.options.include_paths.iter().map(|it| &**it));
        let may_search = self.counts.suggestions <= MOST_SUGGESTIONS;
        let remedy =
            remedy.or_else(|| roots.find_map(|root| may_search.then(|| files.hint(&root.join(path)))?));
        let usual = "paths start at the working folder or an include path (`-I`), not beside this file";
        self.error(format!("there is no file `{}`", path.display()), remedy.as_deref().unwrap_or(usual));
    }
}
