//! Built-in functions whose result is a string. Each starts after its `(` and leaves the `)`.

use std::path::Path;

use memchr::memmem;

use super::{Parsed, SyntaxError};
use crate::assembler::Assembler;
use crate::charmap::character_length;
use crate::format::Format;
use crate::keyword::TextFunction;
use crate::lexer::Token;
use crate::value::Text;
use crate::warnings;

impl Assembler<'_> {
    pub fn text_function(&mut self, function: TextFunction) -> Parsed<Text> {
        use TextFunction::*;
        match function {
            Cat | Format if self.peek() == Token::CloseParen => return Ok(Text::default()),
            RevChar => return self.reverse_lookup(),
            _ => {}
        }
        let mut text = self.text()?;
        match function {
            Cat => {
                while self.eat(Token::Comma) {
                    let next = self.text()?;
                    text = self.join(text, next);
                }
            }
            // Nothing else refers to an argument's bytes, so they can change in place.
            Upper => self.strings[text.range()].make_ascii_uppercase(),
            Lower => self.strings[text.range()].make_ascii_lowercase(),
            Slice | Sub => text = self.slice(text, function == Sub)?,
            Char | CharSub => {
                let index = self.next_constant()?;
                if function == CharSub {
                    self.obsolete_function("STRCHAR");
                }
                let pieces = self.mapped_pieces(text);
                let index = self.index(index, pieces.len(), (function == CharSub).into());
                text = pieces.get(index).copied().unwrap_or_else(|| {
                    self.past_the_end(index);
                    Text::default()
                });
            }
            Replace => text = self.replace(text)?,
            Format => text = self.formatted(text)?,
            ReadFile | RevChar => {
                let most = if self.eat(Token::Comma) { self.unsigned()? as usize } else { usize::MAX };
                let path = self.shown(text).into_owned();
                let file = self.find_file(self.files, Path::new(&path));
                let bytes = file.as_ref().map_or(&[][..], |file| file.bytes());
                self.spend_text(bytes.len() / 16);
                text = self.new_text(&bytes[..bytes.len().min(most)]);
            }
        }
        Ok(text)
    }

    /// `SECTION(label)`
    pub fn section_of(&mut self) -> Parsed<Text> {
        let name = self.symbol_name(true)?;
        let Some(label) = self.label_of(name) else {
            let message = format!("`{}` is not a label in a section", self.names.text(name));
            self.fatal(message, "give a label that is defined before this line");
            return Err(SyntaxError);
        };
        let section = self.object.sections[label.section as usize].name.clone();
        Ok(self.new_text(section.as_bytes()))
    }

    /// Where each UTF-8 character starts. A broken one among the first `checked` is an error.
    pub fn characters(&mut self, mut text: Text, checked: usize) -> Vec<u32> {
        self.spend_text(text.range().len());
        let (mut starts, mut broken) = (Vec::with_capacity(text.range().len()), false);
        while text.start < text.end {
            let length = character_length(self.bytes(text));
            broken |= length.is_err() && starts.len() < checked;
            starts.push(text.start);
            text.start += length.unwrap_or_else(|length| length) as u32;
        }
        if broken {
            self.error("this string is not UTF-8", "use `BYTELEN()` and `STRBYTE()` for raw bytes");
        }
        starts
    }

    /// The pieces that the current charmap cuts a text into.
    pub fn mapped_pieces(&mut self, text: Text) -> Vec<Text> {
        let mut pieces = Vec::new();
        self.convert_pieces(text, |piece| pieces.push(piece));
        pieces
    }

    /// `STRSLICE(text, start, stop)`, or else `STRSUB(text, position, length)`.
    fn slice(&mut self, text: Text, by_length: bool) -> Parsed<Text> {
        let first = self.next_constant()?;
        let second = match self.eat(Token::Comma) {
            true if by_length => Some(self.unsigned()? as i32),
            true => Some(self.constant()?),
            false => None,
        };
        if by_length {
            self.obsolete_function("STRSLICE");
        }
        let starts = self.characters(text, 0);
        let start = self.index(first, starts.len(), by_length.into());
        let stop = match second {
            None => starts.len(),
            Some(length) if by_length => start + length as usize,
            Some(stop) => self.index(stop, starts.len(), 0),
        };
        let stop = stop.max(start);
        if stop > starts.len() {
            self.past_the_end(stop);
        }
        let offset = |index: usize| starts.get(index).copied().unwrap_or(text.end);
        if !self.bytes(text).is_ascii() {
            self.characters(text, stop);
        }
        Ok(Text { start: offset(start), end: offset(stop) })
    }

    fn replace(&mut self, text: Text) -> Parsed<Text> {
        let (old, new) = (self.next_text()?, self.next_text()?);
        if old.range().is_empty() {
            self.warn(warnings::EMPTY_STRRPL, || "an empty string cannot be replaced".into());
            return Ok(text);
        }
        let found: Vec<_> = memmem::find_iter(self.bytes(text), self.bytes(old)).collect();
        if !self.allow_string(found.len().saturating_mul(new.range().len())) {
            return Err(SyntaxError);
        }
        let (whole, mut result, mut copied) = (self.bytes(text), Vec::new(), 0);
        for start in found {
            result.extend_from_slice(&whole[copied..start]);
            result.extend_from_slice(self.bytes(new));
            copied = start + old.range().len();
        }
        result.extend_from_slice(&whole[copied..]);
        Ok(self.new_text(&result))
    }

    fn reverse_lookup(&mut self) -> Parsed<Text> {
        let mut values = vec![self.constant()?];
        while self.eat(Token::Comma) {
            values.push(self.constant()?);
        }
        self.spend_text(self.charmaps.current().size / 16);
        let found: Vec<_> =
            self.charmaps.current().entries(|it| it == values).map(|(text, _)| text).take(2).collect();
        if let [text] = &found[..] {
            return Ok(self.new_text(text));
        }
        let how_many = if found.is_empty() { "no" } else { "more than one" };
        self.error(
            format!("{how_many} charmap entry has the values {values:?}"),
            "map exactly one text to them",
        );
        Ok(Text::default())
    }

    fn formatted(&mut self, pattern: Text) -> Parsed<Text> {
        let mut arguments = Vec::new();
        while self.eat(Token::Comma) {
            let argument = self.number_or_text()?;
            let argument = argument.map(|number| self.require_known(number));
            arguments.push(argument.map_err(|text| self.bytes(text).to_vec()));
        }
        let pattern = self.bytes(pattern).split(|&byte| byte == 0).next().unwrap_or_default().to_vec();
        let (mut rest, mut out, mut wanted) = (&pattern[..], Vec::new(), 0);
        while let Some(percent) = memchr::memchr(b'%', rest) {
            out.extend_from_slice(&rest[..percent]);
            rest = &rest[percent + 1..];
            if let [] | [b'%', ..] = rest {
                out.push(b'%');
                if rest.split_off_first().is_none() {
                    self.error("this format ends with `%`", "write `%%` for a percent sign");
                }
                continue;
            }
            let (format, length) = Format::parse(rest);
            match (format, arguments.get(wanted)) {
                (None, _) => {
                    self.error(format!("format number {} is not valid", wanted + 1), Format::REMEDY);
                    out.push(b'%');
                    out.extend_from_slice(&rest[..length]);
                }
                (Some(_), None) => out.push(b'%'),
                (Some(format), Some(&Ok(value))) => self.format_number(format, value, &mut out),
                (Some(format), Some(Err(text))) => self.format_text(format, text, &mut out),
            }
            (rest, wanted) = (&rest[length..], wanted + 1);
        }
        out.extend_from_slice(rest);
        if wanted != arguments.len() {
            let message = format!("this has {wanted} formats and {} values", arguments.len());
            self.error(message, "give one value for each `%`");
        }
        Ok(self.new_text(&out))
    }
}
