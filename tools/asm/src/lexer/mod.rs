//! From bytes to tokens, one at a time and only when asked.

mod expand;
mod number;
mod raw;
mod skip;
mod string;

use cartwright_object::BinaryOp;

use crate::assembler::Assembler;
use crate::keyword::Keyword;
use crate::names::{Name, Shape};
use crate::symbols::Value;
use crate::value::Text;
use crate::warnings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Newline,
    /// The end of a file, a macro or a loop's turn. It is read again and again until the frame is left.
    End,
    Keyword(Keyword),
    Number(i32),
    String(Text),
    Character(Text),
    Symbol(Name),
    /// A name with a colon right after it.
    Label(Name),
    /// A name with a dot in it.
    Local(Name),
    /// `:+`, `:--` and so on.
    Anonymous(Name),
    /// A name with a question mark right after it.
    QuietCall(Name),
    Binary(BinaryOp),
    /// `+=` and its kin.
    Update(BinaryOp),
    Assign,
    Join,
    SameText,
    OtherText,
    Not,
    Complement,
    Question,
    Comma,
    Colon,
    DoubleColon,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenFragment,
    CloseFragment,
}

static IN_NAME: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'#' | b'$' | b'@');
        byte += 1;
    }
    table
};

#[inline]
pub fn continues_name(byte: u8) -> bool {
    IN_NAME[usize::from(byte)]
}

#[inline]
pub fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte == b'.'
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

#[inline]
fn run_length(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

impl Assembler<'_> {
    #[inline(always)]
    pub fn peek(&mut self) -> Token {
        match self.lookahead {
            Some(token) => token,
            None => self.look_ahead(),
        }
    }

    #[inline(never)]
    fn look_ahead(&mut self) -> Token {
        let token = self.lex();
        self.lookahead = Some(token);
        token
    }

    /// Takes the token that `peek` returned.
    #[inline]
    pub fn bump(&mut self) {
        self.lookahead = None;
        self.marks.end = self.input.end_offset() as u32;
    }

    #[inline(always)]
    fn lex(&mut self) -> Token {
        use BinaryOp::*;
        loop {
            self.input.cursor.position += run_length(self.input.cursor.rest(), is_blank);
            self.marks.token = self.input.start_offset() as u32;
            let Some(first) = self.peek_byte() else { return Token::End };
            if starts_name(first) {
                match self.name_token(false) {
                    Some(token) => return token,
                    None => continue,
                }
            }
            match first {
                b'\n' | b'\r' => {
                    self.input.pass_newline(first);
                    return Token::Newline;
                }
                b'0'..=b'9' => return Token::Number(self.number()),
                _ => self.input.advance(),
            }
            return match first {
                b' ' | b'\t' => continue,
                b';' => {
                    self.input.skip_line();
                    continue;
                }
                b',' => Token::Comma,
                b'(' => Token::OpenParen,
                b')' => Token::CloseParen,
                b'~' => Token::Complement,
                b'?' => Token::Question,
                b'@' => Token::Symbol(Name::PC),
                b'[' if self.eat_byte(b'[') => Token::OpenFragment,
                b'[' => Token::OpenBracket,
                b']' if self.eat_byte(b']') => Token::CloseFragment,
                b']' => Token::CloseBracket,
                b'$' => Token::Number(self.digits(16) as i32),
                b'%' if self.starts_digits(2) => Token::Number(self.digits(2) as i32),
                b'&' if self.starts_digits(8) => Token::Number(self.digits(8) as i32),
                b'`' => Token::Number(self.pixels()),
                b'"' => Token::String(self.string_token(false)),
                b'#' if self.eat_byte(b'"') => Token::String(self.string_token(true)),
                b'#' if self.peek_byte().is_some_and(starts_name) => {
                    self.name_token(true).unwrap_or(Token::End)
                }
                b'\'' => Token::Character(self.character_token()),
                b':' => self.colon_token(),
                b'+' if self.eat_byte(b'+') => Token::Join,
                b'+' => self.operator(Add),
                b'-' => self.operator(Subtract),
                b'*' if self.eat_byte(b'*') => Token::Binary(Power),
                b'*' => self.operator(Multiply),
                b'/' if self.eat_byte(b'*') => {
                    self.block_comment();
                    continue;
                }
                b'/' => self.operator(Divide),
                b'%' => self.operator(Modulo),
                b'^' => self.operator(Xor),
                b'&' if self.eat_byte(b'&') => Token::Binary(LogicalAnd),
                b'&' => self.operator(And),
                b'|' if self.eat_byte(b'|') => Token::Binary(LogicalOr),
                b'|' => self.operator(Or),
                b'=' if !self.eat_byte(b'=') => Token::Assign,
                b'=' if self.eat_byte(b'=') => Token::SameText,
                b'=' => Token::Binary(Equal),
                b'!' if !self.eat_byte(b'=') => Token::Not,
                b'!' if self.eat_byte(b'=') => Token::OtherText,
                b'!' => Token::Binary(NotEqual),
                b'<' if self.eat_byte(b'<') => self.operator(ShiftLeft),
                b'<' => Token::Binary(if self.eat_byte(b'=') { LessOrEqual } else { Less }),
                b'>' if !self.eat_byte(b'>') => {
                    Token::Binary(if self.eat_byte(b'=') { GreaterOrEqual } else { Greater })
                }
                b'>' if self.eat_byte(b'>') => Token::Binary(ShiftRightUnsigned),
                b'>' => self.operator(ShiftRight),
                b'\\' => {
                    self.line_continuation();
                    continue;
                }
                _ => {
                    self.stray_bytes(first);
                    continue;
                }
            };
        }
    }

    #[inline]
    fn operator(&mut self, op: BinaryOp) -> Token {
        if self.eat_byte(b'=') { Token::Update(op) } else { Token::Binary(op) }
    }

    fn colon_token(&mut self) -> Token {
        let Some(sign @ (b'+' | b'-')) = self.peek_byte() else {
            return if self.eat_byte(b':') { Token::DoubleColon } else { Token::Colon };
        };
        let mut distance = 0;
        while self.eat_byte(sign) {
            distance += 1;
        }
        Token::Anonymous(self.anonymous_label(if sign == b'+' { distance - 1 } else { -distance }))
    }

    /// Reads a name, and tells which byte follows it.
    #[inline(always)]
    fn name(&mut self) -> (Name, Option<u8>) {
        let rest = self.input.cursor.rest();
        let length = run_length(rest, continues_name);
        match rest.get(length) {
            None | Some(b'\\' | b'{') => self.pieced_name(),
            Some(&next) => {
                let name = self.names.intern(&rest[..length]);
                self.input.cursor.position += length;
                (name, Some(next))
            }
        }
    }

    /// A name that runs into or out of an expansion.
    #[inline(never)]
    fn pieced_name(&mut self) -> (Name, Option<u8>) {
        let start = self.spelling.len();
        while self.peek_byte().is_some_and(continues_name) && self.allow_string(self.spelling.len()) {
            let rest = self.input.cursor.rest();
            let length = run_length(rest, continues_name);
            self.spelling.extend_from_slice(&rest[..length]);
            self.input.cursor.position += length;
        }
        (self.take_spelling(start), self.input.peek())
    }

    /// `None` if the name was a string constant, whose text is to be read in its place.
    #[inline(always)]
    fn name_token(&mut self, raw: bool) -> Option<Token> {
        let (name, next) = self.name();
        match self.names.shape(name) {
            Shape::Keyword(keyword) if !raw => return Some(Token::Keyword(keyword)),
            Shape::Keyword(_) | Shape::Plain => {}
            Shape::AfterKeyword if !raw => {
                let message = format!("`{}` starts with a keyword", self.names.text(name));
                self.token_error(message, "put a space before the dot");
                return Some(Token::Local(name));
            }
            _ => return Some(Token::Local(name)),
        }
        if matches!(self.names[name].value, Value::Text(_) | Value::BuiltText(_)) && self.expand_names && !raw
        {
            self.expand_string_constant(name);
            return None;
        }
        Some(match next {
            _ if name == Name::GLOBAL_SCOPE || name == Name::LOCAL_SCOPE => Token::Symbol(name),
            Some(b':') => Token::Label(name),
            Some(b'?') => Token::QuietCall(name),
            _ => Token::Symbol(name),
        })
    }

    /// After `/*`.
    fn block_comment(&mut self) {
        while let Some(byte) = self.input.peek() {
            if let b'\n' | b'\r' = byte {
                self.input.pass_newline(byte);
                continue;
            }
            self.input.advance();
            if byte == b'*' && self.input.eat(b'/') {
                return;
            }
            if byte == b'/' && self.input.peek() == Some(b'*') {
                self.at_token(|this| {
                    this.warn(warnings::NESTED_COMMENT, || "this comment holds another `/*`".into());
                });
            }
        }
        self.token_error("this comment never ends", "close it with `*/`");
    }

    /// After a `\` that is not a macro argument.
    fn line_continuation(&mut self) {
        loop {
            match self.input.peek() {
                Some(b' ' | b'\t') => self.input.advance(),
                Some(b';') => self.input.skip_line(),
                Some(newline @ (b'\n' | b'\r')) => return self.input.pass_newline(newline),
                _ => {
                    let remedy = "end the line after it, or write `\\1` to `\\9`, `\\<N>`, `\\#` or `\\@`";
                    return self
                        .token_error("this `\\` neither continues a line nor names an argument", remedy);
                }
            }
        }
    }

    #[cold]
    fn stray_bytes(&mut self, first: u8) {
        let mut bytes = vec![first];
        let is_stray = |byte: &u8| !byte.is_ascii_graphic() && !b" \t\r\n".contains(byte);
        while let Some(byte) = self.input.peek().filter(is_stray) {
            bytes.push(byte);
            self.input.advance();
        }
        let resave = "save the file as UTF-8 without a byte order mark";
        match bytes[..] {
            [0xEF, 0xBB, 0xBF, ..] => {
                self.token_error("this is a byte order mark, which RGBDS refuses", resave)
            }
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                self.token_error("this file is UTF-16 text", resave);
                self.halt();
            }
            _ => {
                let shown: String = String::from_utf8_lossy(&bytes).chars().take(8).collect();
                let message = format!("`{}` has no meaning here", shown.escape_debug());
                self.token_error(message, "remove it, or put it in a string or a comment");
            }
        }
    }
}
