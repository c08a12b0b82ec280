//! String and character literals.

use super::expand::names_argument;
use super::run_length;
use crate::assembler::Assembler;
use crate::format::escape;
use crate::value::Text;

/// What is wanted of a literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Value,
    /// Source that gives that value when it is read again, as a macro argument is.
    Source,
}

/// What `\` and this letter stand for in any literal.
pub fn escaped(letter: u8) -> Option<u8> {
    Some(match letter {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'0' => 0,
        b'\\' | b'"' | b'\'' | b'{' | b'}' => letter,
        _ => return None,
    })
}

impl Assembler<'_> {
    pub fn string_token(&mut self, raw: bool) -> Text {
        let start = self.strings.len();
        self.string_literal(raw, Keep::Value);
        self.text_since(start)
    }

    pub fn character_token(&mut self) -> Text {
        let start = self.strings.len();
        self.quoted(b"'", false, Keep::Value);
        self.text_since(start)
    }

    /// After the first quote.
    pub fn string_literal(&mut self, raw: bool, keep: Keep) {
        if !self.input.eat(b'"') {
            self.quoted(b"\"", raw, keep);
        } else if self.input.eat(b'"') {
            self.quoted(b"\"\"\"", raw, keep);
        } else if keep == Keep::Source {
            self.strings.extend(b"\"\"");
        }
    }

    /// After the opening `quotes`. Only three of them may span lines.
    pub fn quoted(&mut self, quotes: &[u8], raw: bool, keep: Keep) {
        let kept_quotes = if keep == Keep::Source { quotes } else { &[] };
        let quote = quotes[0];
        self.strings.extend_from_slice(kept_quotes);
        loop {
            let rest = self.input.cursor.rest();
            let plain =
                run_length(rest, |byte| byte != quote && !matches!(byte, b'\\' | b'{' | b'\n' | b'\r'));
            self.strings.extend_from_slice(&rest[..plain]);
            self.input.cursor.position += plain;
            self.allow_string(self.strings.len());
            let byte = match self.input.peek() {
                Some(newline @ (b'\n' | b'\r')) if quotes.len() > 1 => {
                    self.input.pass_newline(newline);
                    self.strings.push(b'\n');
                    continue;
                }
                None | Some(b'\n' | b'\r') => {
                    let remedy = format!("close it with `{}`", String::from_utf8_lossy(quotes));
                    return self.token_error("this string never ends", &remedy);
                }
                Some(byte) => byte,
            };
            self.input.advance();
            match byte {
                _ if byte == quote => {
                    let found = 1 + (1..quotes.len()).take_while(|_| self.input.eat(quote)).count();
                    if found == quotes.len() {
                        return self.strings.extend_from_slice(kept_quotes);
                    }
                    self.strings.extend_from_slice(&quotes[..found]);
                }
                b'{' if !raw => {
                    if let Some((_, text)) = self.interpolation() {
                        self.paste(&text, keep);
                    }
                }
                b'\\' if !raw => self.escape_sequence(keep),
                _ => self.strings.push(byte),
            }
        }
    }

    fn paste(&mut self, text: &[u8], keep: Keep) {
        self.spend_text(text.len());
        match keep {
            Keep::Value => self.strings.extend_from_slice(text),
            Keep::Source => escape(text, b"'", &mut self.strings),
        }
    }

    fn escape_sequence(&mut self, keep: Keep) {
        match self.input.peek() {
            Some(b' ' | b'\t' | b'\r' | b'\n') => self.line_continuation(),
            Some(letter) if names_argument(letter) => {
                if let Some(argument) = self.macro_argument() {
                    self.paste(argument.rest(), keep);
                }
            }
            letter => match (letter, letter.and_then(escaped)) {
                (Some(letter), Some(value)) => {
                    self.input.advance();
                    match keep {
                        Keep::Value => self.strings.push(value),
                        Keep::Source => self.strings.extend([b'\\', letter]),
                    }
                }
                _ => self.unknown_escape(letter),
            },
        }
    }

    #[cold]
    pub fn unknown_escape(&mut self, letter: Option<u8>) {
        self.input.cursor.position += usize::from(letter.is_some());
        self.strings.push(letter.unwrap_or(b'\\'));
        let message = format!("`\\{}` is not an escape", letter.as_slice().escape_ascii());
        self.token_error(message, "write `\\\\` for a backslash");
    }
}
