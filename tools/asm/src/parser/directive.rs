//! Directives that fit on one line.

use cartwright_base::Diagnostic;
use cartwright_object::{AssertionLevel, Constraint, Merge};

use super::Parsed;
use crate::assembler::Assembler;
use crate::keyword::{Directive, Function, Keyword, RL};
use crate::lexer::Token;
use crate::names::Name;
use crate::sections::Declaration;
use crate::value::Number;
use crate::{Settings, warnings};

pub const fn word(directive: Directive) -> Token {
    Token::Keyword(Keyword::Directive(directive))
}

impl Assembler<'_> {
    pub fn directive(&mut self, directive: Directive) -> Parsed {
        use Directive::*;
        if let Equ | Equs | Rb | Rw | Fragment | Fatal | Include | Break = directive {
            return self.expected("an instruction or a directive");
        }
        self.bump();
        match directive {
            Def | Redef => self.definition(directive == Redef, false)?,
            Export => self.export_line()?,
            Purge => self.purge_line()?,
            RsSet => self.unsigned().map(|value| _ = self.assign_variable(Name::RS, value as i32))?,
            RsReset => _ = self.assign_variable(Name::RS, 0),
            Section => self.declaration().map(|section| self.start_section(section))?,
            Load => self.declaration().map(|section| self.start_load(section))?,
            PushS if self.at_line_end() => self.push_section(),
            PushS => {
                let section = self.declaration()?;
                self.push_section();
                self.start_section(section);
            }
            PopS => self.pop_section(),
            EndSection => self.end_section(),
            EndL => self.end_load(),
            Union => self.start_union(),
            NextU | EndU => self.end_union_member(directive == EndU),
            Align => self.alignment().map(|alignment| self.align(alignment))?,
            IncBin => self.include_binary()?,
            Shift => self.shift()?,
            Print | PrintLn => self.print(directive == PrintLn)?,
            Fail | Warn => {
                let message = self.text().map(|text| self.shown(text).into_owned())?;
                if directive == Warn {
                    self.warn(warnings::USER, || message);
                } else {
                    self.report(Diagnostic::error(message));
                    self.halt();
                }
            }
            Assert | StaticAssert => self.assertion(directive == StaticAssert)?,
            Charmap => self.charmap_entry()?,
            NewCharmap => {
                let name = self.plain_name()?;
                let base = if self.eat(Token::Comma) { Some(self.plain_name()?) } else { None };
                self.new_charmap(name, base);
            }
            PushC if self.at_line_end() => self.push_charmap(),
            PushC | SetCharmap => {
                let name = self.plain_name()?;
                if directive == PushC {
                    self.push_charmap();
                }
                self.set_charmap(name);
            }
            PopC => self.pop_charmap(),
            Opt => {
                if self.option_list() == 0 {
                    return self.expected("an option");
                }
            }
            PushO => {
                self.keep(size_of::<Settings>() * 4);
                self.saved_settings.push(self.settings.clone());
                self.option_list();
            }
            PopO => match self.saved_settings.pop() {
                Some(settings) => {
                    self.release(size_of::<Settings>() * 4);
                    self.settings = settings;
                    self.check_depth();
                }
                None => self.error("this `POPO` has no `PUSHO`", "remove it, or push the options first"),
            },
            Equ | Equs | Rb | Rw | Fragment | Fatal | Include | Break => {}
        }
        Ok(())
    }

    fn definition(&mut self, redefine: bool, export: bool) -> Parsed {
        let name = self.unexpanded(Self::plain_name)?;
        let at_name = (self.marks.token, self.marks.end);
        let sign = self.peek();
        let unit = match sign {
            Token::Keyword(Keyword::Directive(Directive::Rb)) if !redefine => Some(1),
            Token::Keyword(Keyword::Directive(Directive::Rw)) if !redefine => Some(2),
            Token::Keyword(RL) if !redefine => Some(4),
            Token::Assign | Token::Update(_) | Token::Keyword(Keyword::Directive(Directive::Equ)) => None,
            Token::Keyword(Keyword::Directive(Directive::Equs)) if !export => {
                self.bump();
                let text = self.text()?;
                (self.marks.start, self.marks.end) = at_name;
                self.define_text(name, self.bytes(text).into(), redefine);
                return Ok(());
            }
            _ => return self.expected("`EQU`, `EQUS`, `=`, `RB`, `RW` or `RL`"),
        };
        self.bump();
        self.mark_next();
        let value = match unit {
            Some(_) if self.at_line_end() => 1,
            Some(_) => self.unsigned()? as i32,
            None => self.constant()?,
        };
        (self.marks.start, self.marks.end) = at_name;
        match (sign, unit) {
            (_, Some(unit)) => {
                let offset = self.constant_of(Name::RS).unwrap_or(0);
                self.define_constant(name, offset, false);
                self.assign_variable(Name::RS, offset.wrapping_add(value.wrapping_mul(unit)));
            }
            (Token::Assign, _) => _ = self.assign_variable(name, value),
            (Token::Update(op), _) => {
                let old = self.symbol_number(name);
                let new = self.binary(op, old, Number::Known(value));
                let new = self.require_known(new);
                self.assign_variable(name, new);
            }
            _ => self.define_constant(name, value, redefine),
        }
        if export {
            self.export(name);
        }
        Ok(())
    }

    fn export_line(&mut self) -> Parsed {
        let redefine = self.eat(word(Directive::Redef));
        if redefine || self.eat(word(Directive::Def)) {
            return self.definition(redefine, true);
        }
        self.list(|this| this.symbol_name(false).map(|name| this.export(name)))
    }

    /// Nothing goes until all is read, since a later name may interpolate an earlier one.
    fn purge_line(&mut self) -> Parsed {
        let (start, mut names) = (self.marks.start, Vec::new());
        self.unexpanded(|this| this.list(|this| this.symbol_name(false).map(|name| names.push(name))))?;
        self.marks.start = start;
        names.into_iter().for_each(|name| self.purge(name));
        Ok(())
    }

    fn declaration(&mut self) -> Parsed<Declaration> {
        let merge = match () {
            () if self.eat(word(Directive::Union)) => Merge::Union,
            () if self.eat(word(Directive::Fragment)) => Merge::Fragment,
            () => Merge::Never,
        };
        let name = self.section_name()?;
        self.expect(Token::Comma)?;
        let Token::Keyword(Keyword::Region(kind)) = self.peek() else {
            return self.expected("`ROM0`, `ROMX`, `VRAM`, `SRAM`, `WRAM0`, `WRAMX`, `OAM` or `HRAM`");
        };
        self.bump();
        let mut address = None;
        if self.peek() == Token::OpenBracket {
            address = Some(self.bracketed(Self::unsigned)?);
            if let Some(address) = address.take_if(|address| *address > 0xFFFF) {
                self.error(format!("${address:X} is not a 16-bit address"), "give the bank with `BANK[...]`");
            }
        }
        let (mut bank, mut alignment) = (None, Constraint::default());
        while self.eat(Token::Comma) {
            if self.eat(word(Directive::Align)) {
                alignment = self.bracketed(Self::alignment)?;
            } else if self.eat(Token::Keyword(Keyword::Function(Function::Bank))) {
                bank = Some(self.bracketed(Self::unsigned)?);
            } else {
                return self.expected("`BANK[...]` or `ALIGN[...]`");
            }
        }
        Ok(Declaration { name, kind, merge, bank, constraint: Constraint { address, ..alignment } })
    }

    pub fn section_name(&mut self) -> Parsed<Name> {
        let text = self.text()?;
        Ok(self.intern_text(text))
    }

    pub fn bracketed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(Token::OpenBracket)?;
        let result = inner(self)?;
        self.expect(Token::CloseBracket).map(|()| result)
    }

    pub fn alignment(&mut self) -> Parsed<Constraint> {
        let bits = self.unsigned()?;
        let offset = if self.eat(Token::Comma) { self.constant()? } else { 0 };
        if bits > 16 {
            self.error(
                format!("an address does not have {bits} bits to align"),
                "count bits: 8 means 256 bytes",
            );
        } else if offset.unsigned_abs() >= 1 << bits {
            self.error(format!("the offset {offset} is too large"), &format!("keep it below {}", 1 << bits));
        } else {
            let align_offset = offset as u32 & ((1 << bits) - 1);
            return Ok(Constraint { address: None, align_bits: bits as u8, align_offset });
        }
        Ok(Constraint::default())
    }

    fn print(&mut self, line: bool) -> Parsed {
        if !(line && self.at_line_end()) {
            self.list(|this| {
                let value = this.number_or_text()?;
                if this.peek() != Token::Comma && !this.at_line_end() {
                    return this.expected("`,` or the end of the line");
                }
                let text = match value {
                    Ok(number) => format!("${:X}", this.require_known(number)).into_bytes(),
                    Err(text) => this.bytes(text).to_vec(),
                };
                this.write_out(&text);
                Ok(())
            })?;
        }
        self.write_out(if line { b"\n" } else { b"" });
        Ok(())
    }

    fn write_out(&mut self, text: &[u8]) {
        self.keep(text.len());
        if !self.halted {
            self.printed.extend_from_slice(text);
        }
    }

    fn assertion(&mut self, is_static: bool) -> Parsed {
        let levels = [
            (Directive::Warn, AssertionLevel::Warning),
            (Directive::Fail, AssertionLevel::Error),
            (Directive::Fatal, AssertionLevel::Fatal),
        ];
        let level = match levels.into_iter().find(|&(directive, _)| self.eat(word(directive))) {
            Some((_, level)) => self.expect(Token::Comma).map(|()| level)?,
            None => AssertionLevel::Error,
        };
        self.mark_next();
        let condition = if is_static { Number::Known(self.constant()?) } else { self.expression()? };
        let end = self.marks.end;
        let message = if self.eat(Token::Comma) { self.text()? } else { Default::default() };
        self.marks.end = end;
        match condition {
            Number::Deferred { .. } => {
                self.defer_assertion(level, condition, self.shown(message).into_owned())
            }
            Number::Known(0) => {
                let colon = if message.range().is_empty() { "" } else { ": " };
                let message = format!("assertion failed{colon}{}", self.shown(message));
                match level {
                    AssertionLevel::Warning => self.warn(warnings::ASSERT, || message),
                    _ => self.report(Diagnostic::error(message)),
                }
                if level == AssertionLevel::Fatal {
                    self.halt();
                }
            }
            Number::Known(_) => {}
        }
        Ok(())
    }

    fn charmap_entry(&mut self) -> Parsed {
        let text = match self.peek() {
            Token::Character(text) => {
                self.bump();
                text
            }
            _ => self.text()?,
        };
        self.expect(Token::Comma)?;
        let (start, mut values) = (self.marks.start, Vec::new());
        self.list(|this| this.constant().map(|value| values.push(value)))?;
        self.marks.start = start;
        self.map_text(text, values);
        Ok(())
    }

    /// Applies the options on the rest of the line, and counts them.
    fn option_list(&mut self) -> usize {
        let mut count = 0;
        while let Some(range) = self.raw_argument() {
            count += 1;
            self.marks.start = self.marks.token;
            let option = String::from_utf8_lossy(&self.strings[range]);
            let mut letters = option.strip_prefix('-').unwrap_or(&option).chars();
            let letter = letters.next().unwrap_or(' ');
            if let Err(fault) = self.settings.set(letter, letters.as_str().trim_start_matches([' ', '\t'])) {
                self.report(fault);
            }
            self.check_depth();
        }
        count
    }

    fn check_depth(&mut self) {
        if self.frames.stack.len().max(self.input.depth() as usize) > self.settings.recursion_limit + 1 {
            self.too_deep();
        }
    }
}
