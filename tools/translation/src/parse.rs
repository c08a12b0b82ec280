//! The text of a PO file to its entries.
//!
//! `polib` keeps neither places nor obsolete entries, and `rspolib` panics on some broken files.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use cartwright_base::{Diagnostic, Place, SourceText};

use crate::entry::{Entry, Form};

const MOST_MEGABYTES: usize = 16;

/// The entries in order, without the notes and references that an update writes anew.
pub(crate) fn entries(text: &SourceText) -> Result<Vec<Entry>, Diagnostic> {
    if text.as_str().len() > MOST_MEGABYTES << 20 {
        return Err(Diagnostic::error(format!("a PO file may be at most {MOST_MEGABYTES} MB"))
            .at(Place::file(text.path()))
            .help("remove its obsolete entries, with \"Purge Deleted Translations\" in Poedit"));
    }
    let mut reader = Reader { text, done: Vec::new(), entry: Entry::default(), field: None, line: 0..0 };
    let mut start = 0;
    for line in text.as_str().split_inclusive(['\n', '\r']) {
        reader.line = start..start + line.trim_end().len();
        reader.read_line(line.trim_start_matches('\u{feff}').trim())?;
        start += line.len();
    }
    reader.end_entry()?;
    refuse_duplicates(text, &reader.done)?;
    Ok(reader.done)
}

fn refuse_duplicates(text: &SourceText, entries: &[Entry]) -> Result<(), Diagnostic> {
    let mut seen = HashMap::new();
    for entry in entries.iter().filter(|entry| !entry.is_obsolete) {
        if let Some(first) = seen.insert(entry.key(), entry) {
            return Err(Diagnostic::error("this text is in the file twice")
                .at(text.span(entry.span.clone()))
                .related("first here", text.span(first.span.clone()))
                .help("remove one of the two entries"));
        }
    }
    Ok(())
}

/// The field that a string belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Context,
    Source,
    Plural,
    Form,
}

struct Reader<'a> {
    text: &'a SourceText,
    done: Vec<Entry>,
    entry: Entry,
    field: Option<Field>,
    line: Range<usize>,
}

impl Reader<'_> {
    fn error(&self, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.text.span(self.line.clone())).help(remedy)
    }

    fn read_line(&mut self, line: &str) -> Result<(), Diagnostic> {
        match line.strip_prefix("#~") {
            Some(previous) if previous.starts_with('|') => self.read_comment(previous),
            Some(fields) => self.read_fields(fields.trim_start(), true),
            None => match line.strip_prefix('#') {
                Some(comment) => self.read_comment(comment),
                None => self.read_fields(line, false),
            },
        }
    }

    fn read_comment(&mut self, comment: &str) -> Result<(), Diagnostic> {
        self.end_entry()?;
        match comment.split_at_checked(1) {
            Some(("." | ":", _)) => {}
            Some(("|", previous)) => self.entry.previous.push(previous.trim().into()),
            Some((",", flags)) => {
                let flags = flags.split(',').map(str::trim).filter(|flag| !flag.is_empty());
                self.entry.flags.extend(flags.map(String::from));
            }
            _ => self.entry.comments.push(comment.into()),
        }
        Ok(())
    }

    fn read_fields(&mut self, mut rest: &str, is_obsolete: bool) -> Result<(), Diagnostic> {
        while !rest.is_empty() {
            if !rest.starts_with('"') {
                let (keyword, after) = rest.split_at(rest.find(['"', ' ', '\t']).unwrap_or(rest.len()));
                self.begin_field(keyword, is_obsolete)?;
                rest = after.trim_start();
            }
            if self.field.is_some() && is_obsolete != self.entry.is_obsolete {
                return Err(self.error(
                    "only part of this entry is marked obsolete",
                    "begin all of its lines with `#~`, or none",
                ));
            }
            let (string, after) = unquote(rest).map_err(|(message, remedy)| self.error(message, remedy))?;
            self.append(&string)?;
            rest = after.trim_start();
        }
        Ok(())
    }

    fn begin_field(&mut self, keyword: &str, is_obsolete: bool) -> Result<(), Diagnostic> {
        let begins_entry = keyword == "msgctxt" || (keyword == "msgid" && self.field != Some(Field::Context));
        if begins_entry {
            self.end_entry()?;
            self.entry.is_obsolete = is_obsolete;
        }
        let next_form = format!("msgstr[{}]", self.entry.forms.len());
        let is_plural = self.entry.plural.is_some();
        let field = match (keyword, self.field) {
            ("msgctxt", _) => Field::Context,
            ("msgid", _) => Field::Source,
            ("msgid_plural", Some(Field::Source)) => Field::Plural,
            ("msgstr", Some(Field::Source)) => Field::Form,
            _ if is_plural && keyword == next_form => Field::Form,
            _ => {
                let expected = match self.field {
                    _ if is_plural => &next_form,
                    Some(Field::Source) => "msgstr",
                    _ => "msgid",
                };
                let remedy = match keyword {
                    "<<<<<<<" | "=======" | ">>>>>>>" => "resolve the merge conflict",
                    _ if keyword.starts_with("msg") => {
                        "write `msgid` and `msgstr`, or `msgid`, `msgid_plural`, `msgstr[0]`, `msgstr[1]` and so on"
                    }
                    _ => "put all of a text between quotes, and write a quote within it as `\\\"`",
                };
                return Err(self.error(format!("expected `{expected}` or a text in quotes here"), remedy));
            }
        };
        match field {
            Field::Context | Field::Source => self.entry.span = self.line.clone(),
            Field::Form => self.entry.forms.push(Form { text: String::new(), span: self.line.clone() }),
            Field::Plural => {}
        }
        self.field = Some(field);
        Ok(())
    }

    fn append(&mut self, string: &str) -> Result<(), Diagnostic> {
        match (self.field, self.entry.forms.last_mut()) {
            (Some(Field::Context), _) => *self.entry.context.get_or_insert_default() += string,
            (Some(Field::Source), _) => self.entry.source += string,
            (Some(Field::Plural), _) => *self.entry.plural.get_or_insert_default() += string,
            (Some(Field::Form), Some(form)) => {
                form.text += string;
                form.span.end = self.line.end;
            }
            _ => {
                return Err(self.error(
                    "this text belongs to no `msgid` or `msgstr`",
                    "put it directly below the text that it continues",
                ));
            }
        }
        Ok(())
    }

    fn end_entry(&mut self) -> Result<(), Diagnostic> {
        match self.field.take() {
            None => {}
            Some(Field::Form) => self.done.push(mem::take(&mut self.entry)),
            Some(_) => {
                return Err(Diagnostic::error("this entry has no `msgstr`")
                    .at(self.text.span(self.entry.span.clone()))
                    .help("add its translation directly below it, or remove it"));
            }
        }
        Ok(())
    }
}

/// The string at the start of `text` and what follows it, or else a message and its remedy.
fn unquote(text: &str) -> Result<(String, &str), (&'static str, &'static str)> {
    const UNCLOSED: (&str, &str) =
        ("this text has no closing quote", "end each of its lines with `\"`, and begin the next with one");
    const BAD_ESCAPE: (&str, &str) = ("this text has an unknown escape", "write a backslash as `\\\\`");
    let mut rest = text
        .strip_prefix('"')
        .ok_or(("expected a text in quotes", "put the text between plain `\"` quotes"))?;
    // Bytes, because a numbered escape may be part of a character.
    let mut bytes = Vec::new();
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\']).ok_or(UNCLOSED)?);
        bytes.extend(plain.as_bytes());
        rest = &special[1..];
        if special.starts_with('"') {
            let not_utf8 = ("the escapes in this text are not UTF-8", "type the characters themselves");
            return Ok((String::from_utf8(bytes).map_err(|_| not_utf8)?, rest));
        }
        let (byte, length) = escape(rest).ok_or(BAD_ESCAPE)?;
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The byte that the text after a backslash stands for, and how much of that text says so.
fn escape(text: &str) -> Option<(u8, usize)> {
    let number = |start: usize, most: usize, radix: u32| {
        let end = start + text[start..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        Some((u8::from_str_radix(&text[start..end], radix).ok()?, end))
    };
    let byte = match *text.as_bytes().first()? {
        b'x' => return number(1, 2, 16),
        b'0'..=b'7' => return number(0, 3, 8),
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'a' => 0x07,
        b'b' => 0x08,
        b'v' => 0x0B,
        b'f' => 0x0C,
        byte @ (b'"' | b'\\' | b'\'' | b'?') => byte,
        _ => return None,
    };
    Some((byte, 1))
}
