//! `DB`, `DW`, `DL`, `DS`, `INCBIN` and fragment literals.

use std::path::Path;

use cartwright_object::{Caution, PatchKind};

use super::directive::word;
use super::{Parsed, SyntaxError};
use crate::assembler::Assembler;
use crate::keyword::Directive;
use crate::lexer::Token;
use crate::value::{Number, Text};
use crate::warnings;

impl Assembler<'_> {
    pub fn data(&mut self, width: u8) -> Parsed {
        self.bump();
        if self.at_statement_end() {
            let section = self.sections.current.section;
            if section.is_some_and(|index| self.object.sections[index as usize].kind.is_rom()) {
                self.warn(warnings::EMPTY_DATA, || "this has no value, so it writes the padding byte".into());
            }
            self.reserve(width.into());
            return Ok(());
        }
        let kind = match width {
            1 => PatchKind::Byte,
            2 => PatchKind::Word,
            _ => PatchKind::Long,
        };
        self.list(|this| {
            let value = match this.peek() {
                Token::OpenFragment if kind == PatchKind::Word => Ok(this.fragment_literal()?),
                _ => this.number_or_text()?,
            };
            match value {
                Ok(number) => {
                    this.check_fits(number, kind.width() * 8);
                    this.emit_number(kind, number, 0);
                    this.discard(number);
                }
                Err(text) => this.emit_text(kind, text),
            }
            Ok(())
        })
    }

    fn emit_text(&mut self, kind: PatchKind, text: Text) {
        self.convert(text);
        let values = &self.charmaps.values;
        let start = self.strings.len();
        for value in values {
            match kind {
                PatchKind::Byte => self.strings.push(*value as u8),
                _ => self.strings.extend_from_slice(&value.to_le_bytes()[..kind.width() as usize]),
            }
        }
        if let Some(caution) = values.iter().find_map(|&value| Caution::of_storing(value, kind.width() * 8)) {
            self.caution(caution);
        }
        let strings = std::mem::take(&mut self.strings);
        self.emit(&strings[start..]);
        self.strings = strings;
        self.strings.truncate(start);
    }

    pub fn space(&mut self) -> Parsed {
        self.bump();
        let alignment =
            if self.eat(word(Directive::Align)) { Some(self.bracketed(Self::alignment)?) } else { None };
        let length = match alignment {
            Some(alignment) => self.distance_to(alignment),
            None => self.unsigned()?,
        };
        if self.eat(Token::Comma) && !(alignment.is_some() && self.at_statement_end()) {
            let (start, mut pattern) = (self.marks.start, Vec::new());
            self.list(|this| {
                let number = this.expression()?;
                this.check_fits(number, 8);
                pattern.push(number);
                Ok(())
            })?;
            self.marks.start = start;
            self.fill(length, &pattern);
        } else {
            self.reserve(length);
        }
        if let Some(alignment) = alignment {
            self.align(alignment);
        }
        Ok(())
    }

    pub fn include_binary(&mut self) -> Parsed {
        self.mark_next();
        let path = self.text().map(|text| self.shown(text).into_owned())?;
        let start = if self.eat(Token::Comma) { self.unsigned()? as usize } else { 0 };
        let length = if self.eat(Token::Comma) { Some(self.unsigned()? as usize) } else { None };
        if self.rom_section().is_none() || length == Some(0) {
            return Ok(());
        }
        let Some(file) = self.find_file(self.files, Path::new(&path)) else { return Ok(()) };
        let size = file.bytes().len();
        self.spend_text(size / 16);
        let end = length.map_or(size.max(start), |length| start + length);
        match file.bytes().get(start..end) {
            Some(bytes) => self.emit(bytes),
            None => self.error(
                format!("this reads up to byte {end} of `{path}`, which has {size}"),
                "lower the start or the length",
            ),
        }
        Ok(())
    }

    /// At `[[`. Its value is the address of what it holds.
    pub fn fragment_literal(&mut self) -> Parsed<Number> {
        self.bump();
        let (marks, depth) = (self.marks, self.frames.stack.len());
        self.start_fragment_literal();
        let name = self.fragment_literal_name();
        if self.define_label(name) {
            self.labels.scope.global = Some(name);
        }
        // Two levels, since it takes more stack than a bracket does.
        let closed = self.nested(|this| this.nested(|this| this.statements(true))) == Some(Some(true));
        if self.frames.stack.len() == depth {
            self.marks = marks;
        }
        if !closed {
            self.fatal("this `[[` has no `]]`", "close the fragment literal");
            return Err(SyntaxError);
        }
        self.bump();
        self.pop_section();
        Ok(self.symbol_number(name))
    }
}
