//! The arguments of a macro call or of `OPT`, which are text and not tokens.

use std::ops::Range;

use super::string::{Keep, escaped};
use super::{Token, is_blank, run_length};
use crate::assembler::Assembler;

impl Assembler<'_> {
    /// Adds the next argument to `strings`, without the blanks around it. At the end of the line there is none,
    /// and that end becomes the lookahead.
    pub fn raw_argument(&mut self) -> Option<Range<usize>> {
        self.input.cursor.position += run_length(self.input.cursor.rest(), is_blank);
        self.marks.token = self.input.start_offset() as u32;
        let start = self.strings.len();
        let last = self.copy_argument();
        let leading = run_length(&self.strings[start..], is_blank);
        if leading > 0 {
            self.strings.drain(start..start + leading);
        }
        let trailing = self.strings[start..].iter().rev().take_while(|&&byte| is_blank(byte)).count();
        self.strings.truncate(self.strings.len() - trailing);
        if last == Some(b',') {
            self.input.advance();
        } else if self.strings.len() == start {
            self.marks.token = self.input.start_offset() as u32;
            self.lookahead = Some(last.map_or(Token::End, |newline| {
                self.input.pass_newline(newline);
                Token::Newline
            }));
            return None;
        }
        self.marks.end = self.input.end_offset() as u32;
        Some(start..self.strings.len())
    }

    /// Returns the byte that ended the argument, without taking it.
    fn copy_argument(&mut self) -> Option<u8> {
        let mut open_parens = 0usize;
        loop {
            let rest = self.input.cursor.rest();
            let plain = run_length(rest, |byte| {
                !matches!(
                    byte,
                    b'\n' | b'\r' | b'"' | b'#' | b'\''..=b')' | b',' | b'/' | b';' | b'\\' | b'{'
                )
            });
            self.strings.extend_from_slice(&rest[..plain]);
            self.input.cursor.position += plain;
            self.allow_string(self.strings.len());
            let byte = self.peek_byte()?;
            if matches!(byte, b'\n' | b'\r') || (byte == b',' && open_parens == 0) {
                return Some(byte);
            }
            self.input.advance();
            match byte {
                b';' => self.input.skip_line(),
                b'"' => self.string_literal(false, Keep::Source),
                b'\'' => self.quoted(b"'", false, Keep::Source),
                b'#' if self.eat_byte(b'"') => {
                    self.strings.push(byte);
                    self.string_literal(true, Keep::Source);
                }
                b'/' if self.eat_byte(b'*') => self.block_comment(),
                b'\\' => match self.peek_byte() {
                    Some(b' ' | b'\t' | b'\r' | b'\n') => self.line_continuation(),
                    letter => {
                        match letter.and_then(|it| escaped(it).or(b",()".contains(&it).then_some(it))) {
                            Some(value) => {
                                self.input.advance();
                                self.strings.push(value);
                            }
                            None => self.unknown_escape(letter),
                        }
                    }
                },
                _ => {
                    open_parens =
                        (open_parens + usize::from(byte == b'(')).saturating_sub(usize::from(byte == b')'));
                    self.strings.push(byte);
                }
            }
        }
    }
}
