//! The entry with an empty `msgid`, whose lines say what holds for the whole file.

use cartwright_base::{Diagnostic, Place, SourceText};

use crate::entry::{Entry, Form};
use crate::{PluralRule, languages};

pub(crate) struct Header {
    entry: Entry,
}

impl Header {
    /// Removes the header from a file's entries. A file without one has an empty one.
    pub fn take(entries: &mut Vec<Entry>) -> Self {
        let found = entries.iter().position(Entry::is_header).map(|index| entries.remove(index));
        Self { entry: found.unwrap_or_else(|| Entry { forms: vec![Form::default()], ..Entry::default() }) }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.entry.forms[0].text.lines()
    }

    /// `None` also for what `xgettext` leaves to be filled in.
    fn get(&self, name: &str) -> Option<&str> {
        let is_blank =
            |value: &str| value.is_empty() || value.ends_with("=CHARSET") || value.contains("=INTEGER");
        self.lines().find_map(|line| value_of(line, name)).filter(|value| !is_blank(value))
    }

    fn set_if_missing(&mut self, name: &str, value: &str) {
        if self.get(name).is_none() {
            let others = self.lines().filter(|line| value_of(line, name).is_none());
            let others: String = others.flat_map(|line| [line, "\n"]).collect();
            self.entry.forms[0].text = format!("{others}{name}: {value}\n");
        }
    }

    fn place(&self, text: &SourceText, name: &str) -> Place {
        let whole = self.entry.forms[0].span.clone();
        let start = text.as_str().get(whole.clone()).and_then(|header| header.find(name));
        text.span(start.map_or(whole.clone(), |start| whole.start + start..whole.start + start + name.len()))
    }

    pub fn check_charset(&self, text: &SourceText) -> Result<(), Diagnostic> {
        let content_type = self.get("Content-Type").unwrap_or_default().to_ascii_uppercase();
        let Some((_, charset)) = content_type.split_once("CHARSET=") else { return Ok(()) };
        match charset.split(';').next().unwrap_or_default().trim_matches([' ', '"']) {
            "UTF-8" | "UTF8" | "ASCII" | "US-ASCII" => Ok(()),
            other => Err(Diagnostic::error(format!("this file's charset is {other}, but it must be UTF-8"))
                .at(self.place(text, "Content-Type"))
                .help(
                    "choose UTF-8 under Translation > Properties in Poedit, or run `msgconv --to-code=UTF-8`",
                )),
        }
    }

    pub fn plural_rule(&self, text: &SourceText) -> Result<PluralRule, Diagnostic> {
        let Some(rule) = self.get("Plural-Forms") else { return Ok(PluralRule::english()) };
        PluralRule::parse(rule).map_err(|problem| {
            let usual = self.get("Language").and_then(languages::plural_forms);
            let remedy = match usual {
                Some(rule) => format!("the usual rule for this language is `{rule}`"),
                None => format!("write it like English's, which is `{}`", languages::ENGLISH_RULE),
            };
            Diagnostic::error(format!("the plural rule {problem}"))
                .at(self.place(text, "Plural-Forms"))
                .help(remedy)
        })
    }

    /// Adds what Poedit and `msgfmt` need. Plurals that were translated without a rule keep English's.
    pub fn complete(&mut self, language: &str, has_translated_plurals: bool) {
        self.set_if_missing("Language", &languages::gettext_code(language));
        self.set_if_missing("MIME-Version", "1.0");
        self.set_if_missing("Content-Type", "text/plain; charset=UTF-8");
        self.set_if_missing("Content-Transfer-Encoding", "8bit");
        let rule = languages::plural_forms(language).filter(|_| !has_translated_plurals);
        if rule.is_none() && self.get("Plural-Forms").is_none() {
            self.entry
                .comments
                .push(" Plural-Forms is English's. Change it if this language counts differently.".into());
        }
        self.set_if_missing("Plural-Forms", rule.unwrap_or(languages::ENGLISH_RULE));
        // The translator's editor fills these in, and `msgfmt -c` warns if they are absent.
        for name in ["Project-Id-Version", "PO-Revision-Date", "Last-Translator", "Language-Team"] {
            if !self.lines().any(|line| value_of(line, name).is_some()) {
                self.set_if_missing(name, "");
            }
        }
    }

    pub fn into_entry(self) -> Entry {
        self.entry
    }
}

fn value_of<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let (key, value) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case(name).then(|| value.trim())
}
