//! The files, macro calls and loops that the current line is inside of.

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cartwright_base::{Files, SourceFile, SourceText};
use cartwright_object::{Context, ContextKind, Origin};
use rustc_hash::FxHashMap;

use crate::MissingFiles;
use crate::assembler::Assembler;
use crate::growth::Growth;
use crate::input::{Cursor, Resume};
use crate::lexer::Token;
use crate::limits::{MOST_FRAMES, TRIAL_TURNS};
use crate::names::Name;
use crate::report::Marks;

/// A text that messages can point into.
pub struct Source {
    pub path: PathBuf,
    pub text: Rc<[u8]>,
    pub shown: OnceCell<SourceText>,
}

/// The lines of a file, a macro or a loop.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub source: u32,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    /// Left out of call chains.
    pub quiet: bool,
}

#[derive(Clone, Copy)]
pub struct Loop {
    /// From 1.
    pub turn: u32,
    /// 0 once `BREAK` has been met.
    pub turns: u32,
    pub counter: Option<Counter>,
}

#[derive(Clone, Copy)]
pub struct Counter {
    pub name: Name,
    pub value: i32,
    pub step: i32,
}

#[derive(Clone, Copy)]
pub enum FrameKind {
    File,
    Macro(Name),
    Loop(Loop),
}

pub struct Frame {
    pub kind: FrameKind,
    pub body: Body,
    /// The line of the outer frame that led here.
    pub call: Marks,
    resume: Resume,
    /// How many open conditionals belong to outer frames.
    outer_conditionals: usize,
    /// The number behind `\@`, given out on first use.
    unique: Option<u32>,
    /// Its entry in the object, made on first use.
    context: Option<u32>,
}

pub struct Arguments {
    pub text: Rc<[u8]>,
    /// Where this call's arguments start in [`Frames::argument_ranges`].
    pub first: usize,
    pub shifted: usize,
    pub growth: Growth,
}

#[derive(Clone, Copy)]
pub struct Conditional {
    pub taken: bool,
    pub seen_else: bool,
    pub opened_at: u32,
}

#[derive(Default)]
pub struct Frames {
    pub stack: Vec<Frame>,
    pub sources: Vec<Source>,
    pub macros: Vec<Body>,
    pub calls: Vec<Arguments>,
    pub argument_ranges: Vec<Range<u32>>,
    /// Kept between calls, so that reading arguments allocates nothing.
    pub spare_ranges: Vec<Range<u32>>,
    pub conditionals: Vec<Conditional>,
    /// A loop or include whose line goes on with `]]`. As in RGBDS, it starts when that line has ended.
    pub postponed: Option<(FrameKind, Body)>,
    included: FxHashMap<PathBuf, u32>,
    last_unique: u32,
}

impl Frames {
    #[inline]
    pub fn top(&self) -> &Frame {
        &self.stack[self.stack.len() - 1]
    }

    /// The innermost conditional of the current frame.
    pub fn conditional(&mut self) -> Option<&mut Conditional> {
        let outer = self.top().outer_conditionals;
        self.conditionals[outer..].last_mut()
    }

    /// The current macro call, and its arguments that have not been shifted away.
    #[inline]
    pub fn arguments(&self) -> Option<(&Arguments, &[Range<u32>])> {
        let call = self.calls.last()?;
        Some((call, &self.argument_ranges[call.first + call.shifted..]))
    }

    pub fn unique_number(&mut self) -> Option<u32> {
        let frame = self.stack.iter_mut().rfind(|frame| !matches!(frame.kind, FrameKind::File))?;
        Some(*frame.unique.get_or_insert_with(|| {
            self.last_unique += 1;
            self.last_unique
        }))
    }
}

impl Assembler<'_> {
    pub fn add_source(&mut self, file: &SourceFile) -> u32 {
        self.keep(file.bytes().len());
        let source = Source { path: file.path().into(), text: file.bytes().into(), shown: OnceCell::new() };
        self.frames.sources.push(source);
        self.frames.sources.len() as u32 - 1
    }

    pub fn enter_file(&mut self, source: u32, quiet: bool) {
        let end = self.frames.sources[source as usize].text.len() as u32;
        self.enter(FrameKind::File, Body { source, start: 0, end, line: 1, quiet });
    }

    pub fn include(&mut self, path: &Path, quiet: bool) {
        let source = match self.frames.included.get(path) {
            Some(&source) => {
                self.depend_on(self.frames.sources[source as usize].path.clone());
                source
            }
            None => {
                let Some(file) = self.find_file(self.includes, path) else { return };
                let source = self.add_source(&file);
                self.frames.included.insert(path.into(), source);
                source
            }
        };
        self.enter_file(source, quiet);
    }

    /// Looks from the working folder, then along the include paths.
    pub fn find_file(&mut self, files: &dyn Files, path: &Path) -> Option<SourceFile> {
        // Opening a file costs as much as reading a few pages.
        self.spend_text(4096);
        let folders = self.options.include_paths.iter().map(PathBuf::as_path);
        let mut unreadable = None;
        for folder in std::iter::once(Path::new("")).chain(folders) {
            let candidate = folder.join(path);
            match files.read(&candidate) {
                Ok(file) => {
                    self.depend_on(candidate);
                    return Some(file);
                }
                Err(error) => match error.kind() {
                    ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory => {}
                    _ => unreadable = unreadable.or(Some(candidate)),
                },
            }
        }
        if unreadable.is_some() || self.options.missing_files == MissingFiles::Fail {
            self.missing_file(files, unreadable.as_deref().unwrap_or(path));
        } else {
            self.depend_on(path.into());
            self.missed_a_file = true;
            if self.options.missing_files == MissingFiles::Stop {
                self.halt();
            }
        }
        None
    }

    fn depend_on(&mut self, path: PathBuf) {
        self.keep(path.as_os_str().len() + 64);
        self.dependencies.push(path);
    }

    pub fn enter(&mut self, kind: FrameKind, body: Body) {
        if self.lookahead == Some(Token::CloseFragment) {
            self.frames.postponed = Some((kind, body));
            return;
        }
        if self.frames.stack.len() > self.settings.recursion_limit {
            self.too_deep();
        }
        self.count_frame(body);
        if self.halted && !self.frames.stack.is_empty() {
            return;
        }
        let text = self.frames.sources[body.source as usize].text.clone();
        let resume = self.input.enter(Cursor::new(text, body.start as usize, body.end as usize), body.line);
        self.frames.stack.push(Frame {
            kind,
            body,
            call: self.marks,
            resume,
            outer_conditionals: self.frames.conditionals.len(),
            unique: None,
            context: None,
        });
    }

    #[inline]
    fn count_frame(&mut self, body: Body) {
        self.spend_text((body.end - body.start) as usize);
        self.spent.frames += 1;
        if self.spent.frames > MOST_FRAMES {
            self.too_many_frames();
        }
    }

    #[cold]
    pub fn too_deep(&mut self) {
        self.fatal(
            format!("this is more than {} macros, loops, includes or strings deep", self.settings.recursion_limit),
            "look for one that leads back to itself; if the depth is meant, raise the limit with `-r` or `OPT r`",
        );
    }

    /// Goes on after the last line of a frame. Returns false at the end of the main file.
    pub fn finish_frame(&mut self) -> bool {
        if let Some(&mut Conditional { opened_at, .. }) = self.frames.conditional() {
            (self.marks.start, self.marks.end) = (opened_at, opened_at + 2);
            self.fatal("this `IF` has no `ENDC`", "close it in the same file, macro or loop");
            return false;
        }
        if let FrameKind::Loop(state) = self.frames.top().kind
            && self.next_turn(state)
        {
            return true;
        }
        if self.frames.stack.len() == 1 {
            return false;
        }
        let Some(frame) = self.frames.stack.pop() else { return false };
        if let FrameKind::Macro(name) = frame.kind
            && let Some(call) = self.frames.calls.pop()
        {
            self.release(call.text.len() + (self.frames.argument_ranges.len() - call.first) * 8);
            self.frames.argument_ranges.truncate(call.first);
            self.finish_growth(name, &frame, call.growth);
        }
        if !self.halted {
            self.input.leave(frame.resume);
        }
        true
    }

    fn next_turn(&mut self, mut state: Loop) -> bool {
        if state.turn > state.turns {
            return false;
        }
        // The counter takes its next value even after the last turn.
        if let Some(counter) = &mut state.counter {
            counter.value = counter.value.wrapping_add(counter.step);
            if !self.assign_variable(counter.name, counter.value) {
                self.halt();
            }
        }
        if state.turn == state.turns || self.halted {
            return false;
        }
        let body = self.frames.top().body;
        if state.turn == TRIAL_TURNS && u64::from(state.turns) > MOST_FRAMES {
            let text = self.body_text(body).to_ascii_lowercase();
            if memchr::memmem::find(&text, b"break").is_none() {
                self.spent.frames = MOST_FRAMES;
            }
        }
        state.turn += 1;
        let last = self.frames.stack.len() - 1;
        let frame = &mut self.frames.stack[last];
        (frame.kind, frame.unique, frame.context) = (FrameKind::Loop(state), None, None);
        self.input.rewind(body.start as usize, body.line);
        self.count_frame(body);
        true
    }

    pub fn body_text(&self, body: Body) -> &[u8] {
        &self.frames.sources[body.source as usize].text[body.start as usize..body.end as usize]
    }

    /// The current line, as the object names it.
    #[inline]
    pub fn origin(&mut self) -> Origin {
        let context = self.frames.top().context.unwrap_or_else(|| self.record_contexts());
        Origin { context, line: self.marks.line }
    }

    fn record_contexts(&mut self) -> u32 {
        let stack = &self.frames.stack;
        let first = stack.iter().rposition(|frame| frame.context.is_some()).map_or(0, |index| index + 1);
        for index in first..stack.len() {
            let frame = &self.frames.stack[index];
            let outer = index.checked_sub(1).and_then(|outer| self.frames.stack[outer].context);
            let path = || self.frames.sources[frame.body.source as usize].path.to_string_lossy();
            let kind = match frame.kind {
                FrameKind::File => ContextKind::File(path().into_owned()),
                FrameKind::Macro(name) => ContextKind::Macro([&*path(), &*self.names.text(name)].join("::")),
                FrameKind::Loop(state) => match outer.map(|outer| &self.object.contexts[outer as usize].kind)
                {
                    Some(ContextKind::Loop(turns)) => ContextKind::Loop([turns, &[state.turn][..]].concat()),
                    _ => ContextKind::Loop(vec![state.turn]),
                },
            };
            let size = match &kind {
                ContextKind::File(name) | ContextKind::Macro(name) => name.len(),
                ContextKind::Loop(turns) => turns.len() * 4,
            };
            let parent = outer.map(|context| Origin { context, line: frame.call.line });
            self.object.contexts.push(Context { kind, parent, quiet: frame.body.quiet });
            self.frames.stack[index].context = Some(self.object.contexts.len() as u32 - 1);
            self.keep(size + size_of::<Context>());
        }
        self.object.contexts.len() as u32 - 1
    }
}
