//! One entry of a PO file, and how it is written.

use std::fmt;
use std::ops::Range;

/// What identifies a message: its source text and its plural.
pub(crate) type Key<'a> = (&'a str, Option<&'a str>);

/// A `msgstr`, with its bytes in the file that it was read from.
#[derive(Clone, Default)]
pub(crate) struct Form {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Entry {
    /// The translator's own lines, each as it stood after its `#`.
    pub comments: Vec<String>,
    pub notes: Vec<String>,
    pub references: Vec<String>,
    pub flags: Vec<String>,
    /// The `#|` lines, which show what a fuzzy translation was made for.
    pub previous: Vec<String>,
    pub context: Option<String>,
    pub source: String,
    pub plural: Option<String>,
    pub forms: Vec<Form>,
    pub is_obsolete: bool,
    /// The `msgid` line.
    pub span: Range<usize>,
}

impl Entry {
    pub fn key(&self) -> Key<'_> {
        (&self.source, self.plural.as_deref())
    }

    pub fn is_header(&self) -> bool {
        self.key() == ("", None) && self.context.is_none() && !self.is_obsolete
    }

    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == "fuzzy")
    }

    pub fn mark_fuzzy(&mut self) {
        if !self.is_fuzzy() {
            self.flags.insert(0, "fuzzy".into());
        }
    }

    pub fn is_started(&self) -> bool {
        self.forms.iter().any(|form| !form.text.is_empty())
    }

    /// How many forms it needs in a language with `plural_forms`.
    pub fn forms_needed(&self, plural_forms: usize) -> usize {
        if self.plural.is_some() { plural_forms } else { 1 }
    }

    pub fn is_finished(&self, plural_forms: usize) -> bool {
        !self.is_obsolete
            && !self.is_fuzzy()
            && self.forms.len() == self.forms_needed(plural_forms)
            && self.forms.iter().all(|form| !form.text.is_empty())
    }

    /// The lines of `msgid` and `msgid_plural`.
    pub fn source_lines(&self) -> Vec<String> {
        let plural = self.plural.iter().flat_map(|plural| field("msgid_plural", plural));
        field("msgid", &self.source).into_iter().chain(plural).collect()
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for comment in &self.comments {
            writeln!(f, "#{comment}")?;
        }
        for note in self.notes.iter().flat_map(|note| note.lines()) {
            writeln!(f, "#. {note}")?;
        }
        for reference in &self.references {
            // Spaces separate references, so gettext puts a path that has one between Unicode isolates.
            match reference.replace(char::is_control, " ").rsplit_once(':') {
                Some((path, line)) if path.contains(' ') => writeln!(f, "#: \u{2068}{path}\u{2069}:{line}")?,
                _ => writeln!(f, "#: {}", reference.replace(char::is_control, " "))?,
            }
        }
        if !self.flags.is_empty() {
            writeln!(f, "#, {}", self.flags.join(", "))?;
        }
        let (before_previous, before_field) = if self.is_obsolete { ("#~| ", "#~ ") } else { ("#| ", "") };
        for line in &self.previous {
            writeln!(f, "{before_previous}{line}")?;
        }
        let mut lines: Vec<_> = self.context.iter().flat_map(|context| field("msgctxt", context)).collect();
        lines.extend(self.source_lines());
        for (index, form) in self.forms.iter().enumerate() {
            let keyword = if self.plural.is_some() { format!("msgstr[{index}]") } else { "msgstr".into() };
            lines.extend(field(&keyword, &form.text));
        }
        lines.iter().try_for_each(|line| writeln!(f, "{before_field}{line}"))
    }
}

/// A keyword and its text, which takes a line of the file for each of its own.
fn field(keyword: &str, text: &str) -> Vec<String> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    if lines.len() <= 1 {
        return vec![format!("{keyword} {}", quoted(text))];
    }
    std::iter::once(format!("{keyword} \"\"")).chain(lines.into_iter().map(quoted)).collect()
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            _ if character.is_ascii_control() => quoted += &format!("\\{:03o}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
