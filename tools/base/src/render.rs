//! Diagnostics as text for a terminal.

use std::io::IsTerminal;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Place, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

impl Colour {
    /// Colour on a terminal, unless `NO_COLOR` is set.
    pub fn for_stderr() -> Self {
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if std::io::stderr().is_terminal() && !refused { Self::Ansi } else { Self::Plain }
    }
}

impl Diagnostic {
    pub fn render(&self, colour: Colour) -> String {
        let details = &self.0;
        let level = match details.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let main = Group::with_title(level.primary_title(details.message.as_str()))
            .elements(details.place.iter().map(show_place))
            .elements(details.notes.iter().map(|note| Level::NOTE.message(note.as_str())))
            .elements(details.helps.iter().map(|help| Level::HELP.message(help.as_str())));
        let related = details.related.iter().map(|(message, place)| {
            Group::with_title(Level::NOTE.secondary_title(message.as_str())).element(show_place(place))
        });
        let renderer = match colour {
            Colour::Plain => Renderer::plain(),
            Colour::Ansi => Renderer::styled(),
        };
        renderer.render(&std::iter::once(main).chain(related).collect::<Vec<_>>())
    }
}

/// A span is shown with its first line only, so that the cost does not grow with the span.
fn show_place(place: &Place) -> Element<'_> {
    let Place::Span(source, range) = place else {
        return Origin::path(place.to_string()).into();
    };
    let start = source.line_start(range.start);
    let line = source.as_str()[start..].lines().next().unwrap_or_default();
    let within_line = |offset: usize| (offset - start).min(line.len());
    Snippet::source(line)
        .line_start(source.position(start).0)
        .path(source.path().to_string_lossy())
        .annotation(AnnotationKind::Primary.span(within_line(range.start)..within_line(range.end)))
        .into()
}
