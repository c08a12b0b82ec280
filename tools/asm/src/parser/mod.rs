//! Lines and statements. Each is carried out as it is read.

mod control;
mod data;
mod directive;
mod expression;
mod function;
mod instruction;
mod text_function;

use crate::assembler::Assembler;
use crate::keyword::{Directive, Keyword};
use crate::lexer::Token;
use crate::names::Name;
use crate::symbols::Scope;
use cartwright_object::BinaryOp;

/// A syntax error has been reported, and the rest of the line is to be skipped.
pub struct SyntaxError;

pub type Parsed<T = ()> = Result<T, SyntaxError>;

impl Assembler<'_> {
    /// Runs to the end of the main file or, in a fragment literal, to its `]]`. Returns whether that was found.
    pub fn statements(&mut self, in_fragment: bool) -> bool {
        let (strings, items) = (self.strings.len(), self.items.len());
        while !self.halted {
            self.strings.truncate(strings);
            self.items.truncate(items);
            self.spent.start_line();
            if self.lookahead.is_none() {
                if let Some((kind, body)) = self.frames.postponed.take() {
                    self.enter(kind, body);
                }
                self.input.pass_empty_lines();
            }
            self.marks.line = self.input.line;
            let first = self.peek();
            self.marks.start = self.marks.token;
            match first {
                Token::Newline => self.lookahead = None,
                Token::End => {
                    self.lookahead = None;
                    if !self.finish_frame() {
                        break;
                    }
                }
                Token::CloseFragment if in_fragment => return true,
                Token::CloseFragment => {
                    self.token_error(
                        "this `]]` has no `[[`",
                        "put a space between brackets that close separately",
                    );
                    self.bump();
                }
                _ => {
                    self.marks.end = self.marks.token;
                    if self.statement(first).is_err() {
                        self.skip_statement();
                    }
                }
            }
        }
        false
    }

    fn skip_statement(&mut self) {
        self.expand_names = true;
        while !self.at_line_end() {
            self.bump();
        }
    }

    #[inline]
    fn statement(&mut self, mut token: Token) -> Parsed {
        if let Token::Binary(BinaryOp::Add | BinaryOp::Subtract) = token {
            self.token_error("a line cannot start with this sign", "if a diff left it here, remove it");
            self.bump();
            token = self.peek();
        }
        if let Token::Keyword(Keyword::Block(block)) = token {
            return self.block(block);
        }
        if let Token::Label(_) | Token::Local(_) | Token::Colon = token {
            self.label(token)?;
            token = self.peek();
            self.marks.start = self.marks.token;
        }
        match token {
            Token::Keyword(Keyword::Mnemonic(_) | Keyword::Data(_) | Keyword::Space) => {
                self.code_and_data()?
            }
            Token::Keyword(Keyword::Directive(Directive::Include)) => return self.include_line(),
            Token::Keyword(Keyword::Directive(Directive::Break)) => return self.break_line(),
            Token::Keyword(Keyword::Directive(directive)) => self.directive(directive)?,
            Token::Symbol(name) => return self.macro_call(name, false),
            Token::QuietCall(name) => return self.macro_call(name, true),
            Token::Keyword(Keyword::Block(_)) => {
                self.token_error("this word must start its line", "move the label to a line of its own");
                return Err(SyntaxError);
            }
            Token::Newline | Token::End | Token::CloseFragment => {}
            _ => return self.expected("an instruction, a directive, a label or a macro"),
        }
        self.end_line()
    }

    fn label(&mut self, token: Token) -> Parsed {
        self.bump();
        let (Token::Label(written) | Token::Local(written)) = token else {
            self.define_anonymous_label();
            return Ok(());
        };
        let is_local = token == Token::Local(written);
        let exported = self.eat(Token::DoubleColon);
        if !exported && !self.eat(Token::Colon) && !is_local {
            return self.expected("`:` or `::`");
        }
        let name = self.resolve(written);
        if self.define_label(name) {
            self.labels.scope = match is_local {
                true => Scope { local: Some(name), ..self.labels.scope },
                false => Scope { global: Some(name), local: None },
            };
            self.names[name].exported |= exported;
        }
        Ok(())
    }

    /// Instructions and data, of which a line can hold several with `::` between.
    #[inline]
    fn code_and_data(&mut self) -> Parsed {
        loop {
            let token = self.peek();
            self.marks.start = self.marks.token;
            match token {
                Token::Keyword(Keyword::Mnemonic(mnemonic)) => self.instruction(mnemonic)?,
                Token::Keyword(Keyword::Data(width)) => self.data(width)?,
                Token::Keyword(Keyword::Space) => self.space()?,
                _ => return self.expected("an instruction or data"),
            }
            if !self.eat(Token::DoubleColon) {
                return Ok(());
            }
        }
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.bump();
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: Token) -> Parsed {
        if self.eat(token) {
            return Ok(());
        }
        self.expected(match token {
            Token::Comma => "`,`",
            Token::OpenParen => "`(`",
            Token::CloseParen => "`)`",
            Token::OpenBracket => "`[`",
            Token::CloseBracket => "`]`",
            _ => "the end of the line",
        })
    }

    #[cold]
    pub fn expected<T>(&mut self, wanted: &str) -> Parsed<T> {
        let (found, remedy) = match self.peek() {
            Token::Newline | Token::End => ("the end of the line", "complete the line"),
            Token::Keyword(_) => {
                ("a keyword", "if it is meant as a name, choose another or put `#` before it")
            }
            Token::Number(_) => ("a number", ""),
            Token::String(_) | Token::Character(_) => ("a string", ""),
            Token::Symbol(_) | Token::Local(_) | Token::QuietCall(_) => ("a name", ""),
            Token::Label(_) | Token::Anonymous(_) => ("a label", ""),
            _ => ("this sign", ""),
        };
        let error = cartwright_base::Diagnostic::error(format!("expected {wanted}, found {found}"));
        let usual = "look for a missing comma, operator or bracket, or start a comment with `;`";
        self.at_token(|this| this.report(error.help(if remedy.is_empty() { usual } else { remedy })));
        Err(SyntaxError)
    }

    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        matches!(self.peek(), Token::Newline | Token::End | Token::CloseFragment)
    }

    #[inline]
    pub fn at_statement_end(&mut self) -> bool {
        self.at_line_end() || self.peek() == Token::DoubleColon
    }

    /// Takes the end of a line, but leaves a `]]` for its fragment literal.
    #[inline]
    pub fn end_line(&mut self) -> Parsed {
        match self.peek() {
            Token::Newline | Token::End => self.lookahead = None,
            Token::CloseFragment => {}
            _ => return self.expected("the end of the line"),
        }
        Ok(())
    }

    /// Items with commas between them, and perhaps one after the last.
    #[inline]
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        loop {
            self.mark_next();
            item(self)?;
            if !self.eat(Token::Comma) || self.at_statement_end() {
                return Ok(());
            }
        }
    }

    /// Makes the next token the start of what messages mark.
    #[inline]
    pub fn mark_next(&mut self) {
        self.peek();
        self.marks.start = self.marks.token;
    }

    /// Reads names as names, even those of string constants.
    #[inline]
    pub fn unexpanded<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expand_names = false;
        let result = read(self);
        self.expand_names = true;
        result
    }

    #[inline]
    pub fn plain_name(&mut self) -> Parsed<Name> {
        let Token::Symbol(name) = self.peek() else {
            return self.expected("a name without a dot or a colon");
        };
        self.bump();
        Ok(name)
    }

    /// The full name of any symbol.
    pub fn symbol_name(&mut self, may_be_anonymous: bool) -> Parsed<Name> {
        let written = match self.peek() {
            Token::Symbol(name) | Token::Label(name) | Token::Local(name) => name,
            Token::Anonymous(name) if may_be_anonymous => name,
            _ => return self.expected("a name"),
        };
        self.bump();
        Ok(self.resolve(written))
    }
}
