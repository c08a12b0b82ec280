//! Clojure data as it is printed with metadata, which readers of plain EDN refuse.

use cartwright_base::{Diagnostic, SourceText};

const DEEPEST: usize = 64;

#[derive(Debug)]
enum Body<'a> {
    /// A number, keyword or symbol, as written.
    Atom(&'a str),
    Text(String),
    /// A vector, list or set; or a map, as keys and values by turns.
    Items(Vec<Form<'a>>),
}

#[derive(Debug)]
pub(super) struct Form<'a> {
    /// The offset of its first character after any metadata.
    pub start: usize,
    pub metadata: Option<Box<Form<'a>>>,
    body: Body<'a>,
}

impl Form<'_> {
    pub fn items(&self) -> Option<&[Self]> {
        if let Body::Items(items) = &self.body { Some(items) } else { None }
    }

    /// A string's contents, or an atom without a keyword's colon.
    pub fn word(&self) -> Option<&str> {
        match &self.body {
            Body::Atom(atom) => Some(atom.trim_start_matches(':')),
            Body::Text(text) => Some(text),
            Body::Items(_) => None,
        }
    }

    pub fn is_nil(&self) -> bool {
        matches!(self.body, Body::Atom("nil"))
    }

    /// The value of a key in a map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let [_, value] = self.items()?.as_chunks().0.iter().find(|[name, _]| name.word() == Some(key))?;
        Some(value).filter(|value| !value.is_nil())
    }

    pub fn meta(&self, key: &str) -> Option<&Self> {
        self.metadata.as_ref()?.get(key)
    }
}

pub(super) fn parse(source: &SourceText) -> Result<Form<'_>, Diagnostic> {
    let mut parser = Parser { source, rest: source.as_str() };
    let form = parser.form(0)?;
    if parser.peek().is_some() { Err(parser.error("there is more text after the map")) } else { Ok(form) }
}

struct Parser<'a> {
    source: &'a SourceText,
    rest: &'a str,
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

impl<'a> Parser<'a> {
    fn offset(&self) -> usize {
        self.source.as_str().len() - self.rest.len()
    }

    fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(message)
            .at(self.source.span(self.offset()..self.offset() + 1))
            .help("the map is damaged: save it again from its editor")
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start_matches(is_blank);
        while self.rest.starts_with(';') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest.trim_start_matches(is_blank));
        }
        self.rest.chars().next()
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn form(&mut self, depth: usize) -> Result<Form<'a>, Diagnostic> {
        let first = self.peek().ok_or_else(|| self.error("the map ends too soon"))?;
        if depth > DEEPEST {
            return Err(self.error(&format!("this is nested more than {DEEPEST} deep")));
        }
        if self.skip("^") || self.skip("#^") {
            let metadata = Some(Box::new(self.form(depth + 1)?));
            return Ok(Form { metadata, ..self.form(depth + 1)? });
        }
        let start = self.offset();
        let brackets = [("[", "]"), ("{", "}"), ("(", ")"), ("#{", "}")];
        let body = if let Some((_, close)) = brackets.into_iter().find(|(open, _)| self.skip(open)) {
            let mut items = Vec::new();
            while !(self.peek().is_some() && self.skip(close)) {
                items.push(self.form(depth + 1)?);
            }
            if first == '{' && items.len() % 2 == 1 {
                return Err(self.error("a key has no value in the braces that end here"));
            }
            items.shrink_to_fit();
            Body::Items(items)
        } else if self.skip("\"") {
            Body::Text(self.string()?)
        } else {
            let length = self.rest.find(|letter| is_blank(letter) || "[]{}()\"^;".contains(letter));
            let (atom, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
            self.rest = rest;
            match atom {
                "" => return Err(self.error(&format!("this `{first}` closes nothing"))),
                // A tag, such as the name of a record's type, says nothing that is needed.
                _ if first == '#' => return self.form(depth + 1),
                _ => Body::Atom(atom),
            }
        };
        Ok(Form { start, metadata: None, body })
    }

    fn string(&mut self) -> Result<String, Diagnostic> {
        let mut text = String::new();
        let mut letters = self.rest.chars();
        loop {
            match letters.next().ok_or_else(|| self.error("this string is never closed"))? {
                '"' => break,
                '\\' => text
                    .extend(letters.next().map(|letter| if "nrt".contains(letter) { ' ' } else { letter })),
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(text)
    }
}
