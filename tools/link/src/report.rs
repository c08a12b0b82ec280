//! Messages, with the source line that an object says they are about.

use std::path::Path;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, Severity, SourceText};
use cartwright_object::{ContextKind, Object, Origin, Warning};
use rustc_hash::FxHashMap;

use crate::{LinkFailure, LinkOptions, Overflow};

/// Of errors, and of warnings.
const MOST_MESSAGES: usize = 1000;
const MOST_CALLS_SHOWN: usize = 8;
/// Ends a walk up the contexts of a damaged object, in which they can form a ring.
const DEEPEST_CONTEXT: usize = 1000;

/// An origin, with the object that it is in.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub object: usize,
    pub origin: Origin,
}

pub struct Report<'a> {
    files: &'a dyn Files,
    objects: &'a [Object],
    options: &'a LinkOptions,
    /// Each file's text and where its lines start, if it can still be read.
    sources: FxHashMap<&'a str, Option<(SourceText, Vec<usize>)>>,
    diagnostics: Diagnostics,
    errors: usize,
    warnings: usize,
    pub overflow: Option<Overflow>,
}

impl<'a> Report<'a> {
    pub fn new(files: &'a dyn Files, objects: &'a [Object], options: &'a LinkOptions) -> Self {
        let (sources, diagnostics) = (FxHashMap::default(), Diagnostics::new());
        Self { files, objects, options, sources, diagnostics, errors: 0, warnings: 0, overflow: None }
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn add(&mut self, mut diagnostic: Diagnostic, site: Option<Site>) {
        let count =
            if diagnostic.severity() == Severity::Error { &mut self.errors } else { &mut self.warnings };
        *count += 1;
        match *count {
            ..MOST_MESSAGES => {}
            MOST_MESSAGES => {
                diagnostic = diagnostic.note(format!("only the first {MOST_MESSAGES} are shown"))
            }
            _ => return,
        }
        if let Some(site) = site {
            diagnostic = self.locate(diagnostic, site);
        }
        self.diagnostics.push(diagnostic);
    }

    pub fn error(&mut self, site: Site, message: String, remedy: &str) {
        self.add(Diagnostic::error(message).help(remedy), Some(site));
    }

    pub fn warn(&mut self, warning: Warning, site: Site, message: impl FnOnce() -> String) {
        if let Some(diagnostic) = self.options.warnings.check(warning, message) {
            self.add(diagnostic, Some(site));
        }
    }

    /// An error about two places.
    pub fn conflict(&mut self, error: Diagnostic, site: Site, other: &str, other_site: Site) {
        let place = self.place(other_site);
        self.add(error.related(other, place), Some(site));
    }

    /// Fails if there has been an error.
    pub fn checkpoint(&mut self) -> Result<(), LinkFailure> {
        if self.errors == 0 {
            return Ok(());
        }
        Err(LinkFailure {
            diagnostics: std::mem::take(&mut self.diagnostics),
            overflow: self.overflow.take(),
        })
    }

    pub fn into_warnings(self) -> Diagnostics {
        self.diagnostics
    }

    /// A site, then each one that led to it.
    fn chain(&self, site: Site) -> impl Iterator<Item = Site> + use<'a> {
        let contexts = &self.objects[site.object].contexts;
        std::iter::successors(Some(site.origin), |origin| contexts[origin.context as usize].parent)
            .take(DEEPEST_CONTEXT)
            .map(move |origin| Site { origin, ..site })
    }

    fn locate(&mut self, diagnostic: Diagnostic, site: Site) -> Diagnostic {
        let contexts = &self.objects[site.object].contexts;
        let mut shown = self.chain(site).filter(|site| !contexts[site.origin.context as usize].quiet);
        let mut diagnostic = diagnostic.at(self.place(shown.next().unwrap_or(site)));
        for outer in shown.take(MOST_CALLS_SHOWN) {
            diagnostic = diagnostic.related("reached from here", self.place(outer));
        }
        diagnostic
    }

    fn place(&mut self, site: Site) -> Place {
        let contexts = &self.objects[site.object].contexts;
        let path = self.chain(site).find_map(|site| match &contexts[site.origin.context as usize].kind {
            ContextKind::File(path) => Some(path.as_str()),
            ContextKind::Macro(name) => name.split("::").next(),
            ContextKind::Loop(_) => None,
        });
        let (path, line) = (path.unwrap_or_default(), site.origin.line as usize);
        let source = self.sources.entry(path).or_insert_with(|| {
            let text = self.files.read(Path::new(path)).ok()?.text().ok()?;
            let starts =
                [0].into_iter().chain(text.as_str().match_indices('\n').map(|(at, _)| at + 1)).collect();
            Some((text, starts))
        });
        let span = source.as_ref().and_then(|(text, starts)| {
            let start = *starts.get(line.checked_sub(1)?)?;
            let whole = text.as_str()[start..].lines().next()?;
            Some(text.span(start + whole.len() - whole.trim_start().len()..start + whole.trim_end().len()))
        });
        span.unwrap_or_else(|| Place::Part(Path::new(path).into(), format!("line {line}").into()))
    }
}
