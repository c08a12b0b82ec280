//! Macro arguments, interpolations and string constants, which are replaced by their text as they are read.

use std::rc::Rc;

use super::{continues_name, starts_name};
use crate::assembler::Assembler;
use crate::format::Format;
use crate::input::Cursor;
use crate::names::{Name, Shape};
use crate::symbols::Value;

pub fn names_argument(byte: u8) -> bool {
    matches!(byte, b'1'..=b'9' | b'@' | b'#' | b'<')
}

fn whole(text: Rc<[u8]>) -> Cursor {
    let end = text.len();
    Cursor::new(text, 0, end)
}

impl Assembler<'_> {
    /// The next byte, after any macro argument or interpolation there has been expanded.
    #[inline]
    pub fn peek_byte(&mut self) -> Option<u8> {
        match self.input.peek() {
            Some(b'\\' | b'{') => self.expand_here(),
            other => other,
        }
    }

    #[inline]
    pub fn eat_byte(&mut self, byte: u8) -> bool {
        let found = self.peek_byte() == Some(byte);
        self.input.cursor.position += usize::from(found);
        found
    }

    #[inline(never)]
    fn expand_here(&mut self) -> Option<u8> {
        loop {
            let byte = self.input.peek()?;
            if self.input.cursor.position < self.input.cursor.literal_until {
                return Some(byte);
            }
            let site = self.input.start_offset();
            match byte {
                b'\\' if self.input.peek_second().is_some_and(names_argument) => {
                    self.input.advance();
                    // An argument was expanded when the macro was called, and is not expanded again.
                    if let Some(argument) = self.macro_argument() {
                        let length = argument.end - argument.position;
                        self.begin_expansion(argument, length, site);
                    }
                }
                b'\\' => {
                    self.input.cursor.literal_until = self.input.cursor.position + 2;
                    return Some(byte);
                }
                b'{' => {
                    self.input.advance();
                    self.interpolate_in_place(site);
                }
                _ => return Some(byte),
            }
        }
    }

    fn begin_expansion(&mut self, text: Cursor, literal: usize, site: usize) {
        if text.name.is_some() && self.input.depth() as usize > self.settings.recursion_limit + 1 {
            self.at_token(Self::too_deep);
        }
        self.spend_expansion(text.end - text.position);
        if text.position < text.end && !self.halted {
            self.input.expand(text, literal, site);
        }
    }

    pub fn expand_string_constant(&mut self, name: Name) {
        let mut text = whole(self.text_of(name).unwrap_or_default());
        text.name = Some(name);
        // RGBDS has already looked at the byte after the name, and takes the constant's first byte for that one.
        self.begin_expansion(text, 1, self.marks.token as usize);
    }

    /// After a `\` that [`names_argument`].
    pub fn macro_argument(&mut self) -> Option<Cursor> {
        let letter = self.input.peek()?;
        self.input.advance();
        let number = match letter {
            b'@' => {
                let number = self.frames.unique_number();
                if number.is_none() {
                    self.token_error("`\\@` is outside a macro or loop", "use it only inside one");
                }
                return Some(whole(format!("_u{}", number?).as_bytes().into()));
            }
            b'<' => self.nested(Self::argument_number)??,
            b'#' => 0,
            digit => i32::from(digit - b'0'),
        };
        let Some((call, ranges)) = self.frames.arguments() else {
            self.token_error(
                "this macro argument is outside a macro",
                "use it only between `MACRO` and `ENDM`",
            );
            return None;
        };
        let range = match (number, ranges) {
            (0, []) => Some(0..0),
            // Commas stand between the arguments already. A last one that is empty needs its own to count.
            (0, [first, ..]) => ranges.last().map(|last| first.start..last.end + u32::from(last.is_empty())),
            (1.., _) => ranges.get(number as usize - 1).cloned(),
            _ => ranges.len().checked_sub(number.unsigned_abs() as usize).map(|index| ranges[index].clone()),
        };
        if let Some(range) = range {
            return Some(Cursor::new(call.text.clone(), range.start as usize, range.end as usize));
        }
        let message = format!("there is no argument {number}: the macro has {} left", ranges.len());
        self.token_error(message, "pass more arguments, or test `_NARG` first");
        None
    }

    /// After `\<`.
    fn argument_number(&mut self) -> Option<i32> {
        let negative = self.eat_byte(b'-');
        let raw = !negative && self.eat_byte(b'#');
        let number = match self.peek_byte() {
            Some(b'0'..=b'9') if !raw => i32::try_from(self.digits(10)).ok(),
            Some(first) if starts_name(first) && !negative => {
                let (written, _) = self.pieced_name();
                let name = self.resolve(written);
                let value = self.constant_of(name);
                if value.is_none() {
                    self.eat_byte(b'>');
                    self.at_token(|this| this.not_a_constant(name));
                }
                Some(value?)
            }
            _ => None,
        };
        let closed = number.is_some() && self.eat_byte(b'>');
        let number = number.filter(|&number| closed && number != 0);
        if number.is_none() {
            let remedy = "write a number other than 0, or a numeric symbol, between `\\<` and `>`";
            self.token_error("this does not name a macro argument", remedy);
        }
        number.map(|number| if negative { -number } else { number })
    }

    fn interpolate_in_place(&mut self, site: usize) {
        if let Some((name, text)) = self.interpolation() {
            let mut text = whole(text);
            text.name = Some(name);
            self.begin_expansion(text, 0, site);
        }
    }

    /// After `{`.
    pub fn interpolation(&mut self) -> Option<(Name, Rc<[u8]>)> {
        self.spent.open_interpolations += 1;
        if self.spent.open_interpolations > self.settings.recursion_limit + 1 {
            self.at_token(Self::too_deep);
        }
        let start = self.spelling.len();
        let format = self.nested(|this| this.interpolated_spelling(start)).flatten();
        self.spent.open_interpolations -= 1;
        let raw = self.spelling.get(start) == Some(&b'#');
        let written = self.take_spelling(start + usize::from(raw));
        self.spelling.truncate(start);
        let format = format?;
        if let (Shape::Keyword(_), false) = (self.names.shape(written), raw) {
            let message = format!("`{}` is a keyword", self.names.text(written));
            self.token_error(message, "put `#` before it to mean the symbol of that name");
            return None;
        }
        let name = self.resolve(written);
        let mut formatted = Vec::new();
        if !self.exists(name) || matches!(self.names[name].value, Value::Referenced | Value::Macro(_)) {
            self.at_token(|this| this.not_a_constant(name));
            return None;
        } else if let Some(text) = self.text_of(name) {
            if format == Format::default() {
                return Some((name, text));
            }
            self.format_text(format, &text, &mut formatted);
        } else {
            let value = self.constant_of(name);
            if value.is_none() {
                self.at_token(|this| this.not_a_constant(name));
            }
            self.format_number(format, value.unwrap_or(0), &mut formatted);
        }
        Some((name, formatted.into()))
    }

    /// Leaves the symbol's name on the spelling stack, and returns the format before it.
    fn interpolated_spelling(&mut self, start: usize) -> Option<Format> {
        let mut format = None;
        loop {
            let site = self.input.start_offset();
            if self.input.eat(b'{') {
                self.interpolate_in_place(site);
                continue;
            }
            let Some(byte) = self.peek_byte().filter(|byte| !b"\r\n\"".contains(byte)) else {
                self.token_error("this `{` has no `}`", "close it, or write `\\{` for a brace in a string");
                return None;
            };
            self.input.advance();
            match byte {
                b'}' => return format.unwrap_or(Some(Format::default())),
                b':' if format.is_none() => {
                    let written = &self.spelling[start..];
                    let (parsed, length) = Format::parse(written);
                    let parsed = parsed.filter(|_| length == written.len());
                    if parsed.is_none() {
                        let message = format!("`{}` is not a format", String::from_utf8_lossy(written));
                        self.token_error(message, Format::REMEDY);
                    }
                    format = Some(parsed);
                    self.spelling.truncate(start);
                }
                _ if continues_name(byte) || self.allow_string(self.spelling.len()) => {
                    self.spelling.push(byte)
                }
                _ => {}
            }
        }
    }

    /// Interns what lies above `start` on the spelling stack, and removes it.
    #[inline]
    pub fn take_spelling(&mut self, start: usize) -> Name {
        self.spend_text(self.spelling.len() - start);
        let name = self.names.intern(&self.spelling[start..]);
        self.spelling.truncate(start);

        name
    }
}
