//! Tokens to declarations and statements. A bad statement is skipped, so that one run finds every error.

use cartwright_base::{Diagnostic, Diagnostics, Place, SourceText};

use crate::lexer::{Kind, MOST_ERRORS, Token, tokenize};
use crate::syntax::*;

const LARGEST_FILE: usize = 1 << 20;
const DEEPEST_NESTING: usize = 32;
/// Bounds the depth of an expression's tree, which later passes walk by recursion.
const MOST_TERMS: usize = 64;

/// From the loosest binding to the tightest. `not` binds between `and` and the comparisons.
const PRECEDENCE: [&[(&str, Infix)]; 6] = [
    &[("or", Infix::Or)],
    &[("and", Infix::And)],
    &[
        ("==", Infix::Equal),
        ("!=", Infix::NotEqual),
        ("<", Infix::Less),
        ("<=", Infix::LessOrEqual),
        (">", Infix::Greater),
        (">=", Infix::GreaterOrEqual),
    ],
    &[("|", Infix::BitOr)],
    &[("&", Infix::BitAnd)],
    &[("+", Infix::Add), ("-", Infix::Subtract)],
];
const COMPARISON_LEVEL: usize = 2;

type Parsed<T> = Result<T, Diagnostic>;

pub(crate) fn parse_file(source: &SourceText) -> Result<Vec<Declaration>, Diagnostics> {
    parse(source, |parser| parser.sequence(Parser::declaration).into_iter().flatten().collect())
}

pub(crate) fn parse_statements(source: &SourceText) -> Result<Block, Diagnostics> {
    parse(source, |parser| parser.sequence(Parser::statement))
}

fn parse<'a, T>(source: &'a SourceText, rule: impl FnOnce(&mut Parser<'a>) -> T) -> Result<T, Diagnostics> {
    if source.as_str().len() > LARGEST_FILE {
        let error = Diagnostic::error("this script file is larger than the limit of 1 MiB");
        return Err(error.at(Place::file(source.path())).help("split it into several files").into());
    }
    let mut errors = Diagnostics::new();
    let tokens = tokenize(source, &mut errors);
    let mut parser = Parser { source, tokens, next: 0, depth: 0, terms: 0, errors: errors.into_result()? };
    let parsed = rule(&mut parser);
    if parser.errors.is_empty() && parser.peek().kind != Kind::End {
        let stray = Diagnostic::error("this `}` closes nothing").at(parser.here());
        parser.errors.push(stray.help("remove it, or add the `{` that it belongs to"));
    }
    parser.errors.into_result().map(|_| parsed)
}

struct Parser<'a> {
    source: &'a SourceText,
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    terms: usize,
    errors: Diagnostics,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next]
    }

    fn spelling(&self) -> &'a str {
        &self.source.as_str()[self.peek().span.clone()]
    }

    fn here(&self) -> Place {
        self.source.span(self.peek().span.clone())
    }

    fn since(&self, first: usize) -> Place {
        self.source.span(self.tokens[first].span.start..self.tokens[self.next - 1].span.end)
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let found = self.spelling().eq_ignore_ascii_case(spelling);
        self.next += usize::from(found);
        found
    }

    /// Like `eat`, for words that may also stand on the next line.
    fn eat_past_lines(&mut self, spelling: &str) -> bool {
        let start = self.next;
        self.skip_separators();
        self.eat(spelling) || {
            self.next = start;
            false
        }
    }

    fn skip_separators(&mut self) {
        while self.peek().kind == Kind::Separator {
            self.next += 1;
        }
    }

    fn at_block_end(&self) -> bool {
        self.peek().kind == Kind::End || self.spelling() == "}"
    }

    fn at_statement_end(&self) -> bool {
        self.peek().kind == Kind::Separator || self.at_block_end()
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.peek().kind {
            Kind::Separator => "the end of the statement".to_owned(),
            Kind::End => "the end of the script".to_owned(),
            _ => format!("`{}`", self.spelling()),
        };
        let error = Diagnostic::error(format!("expected {what}, but found {found}")).at(self.here());
        match self.spelling() {
            "=" => error.help("to compare two values, write `==`"),
            _ => error.help(format!("write {what} here")),
        }
    }

    fn require(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn name(&mut self, what: &str) -> Parsed<Name> {
        if self.peek().kind != Kind::Word {
            return Err(self.expected(what));
        }
        let name = Name { text: self.spelling().to_lowercase(), place: self.here() };
        self.next += 1;
        Ok(name)
    }

    fn quoted(&mut self) -> Parsed<Quoted> {
        if self.peek().kind != Kind::Text {
            return Err(self.expected("text in quotation marks"));
        }
        let spelling = self.spelling();
        let quoted = Quoted { text: spelling[1..spelling.len() - 1].to_owned(), place: self.here() };
        self.next += 1;
        Ok(quoted)
    }

    /// Items up to a `}` or the end of the file.
    fn sequence<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Vec<T> {
        let mut items = Vec::new();
        loop {
            self.skip_separators();
            if self.at_block_end() || self.errors.len() >= MOST_ERRORS {
                return items;
            }
            let parsed = item(self).and_then(|parsed| {
                let after_block = &self.source.as_str()[self.tokens[self.next - 1].span.clone()] == "}";
                if after_block || self.at_statement_end() {
                    Ok(parsed)
                } else {
                    Err(self.expected("a new line or `;`"))
                }
            });
            match parsed {
                Ok(parsed) => items.push(parsed),
                Err(error) => {
                    self.errors.push(error);
                    self.skip_statement();
                }
            }
        }
    }

    fn skip_statement(&mut self) {
        let mut open = 0;
        while self.peek().kind != Kind::End && (open > 0 || !self.at_statement_end()) {
            open += i32::from(self.spelling() == "{") - i32::from(self.spelling() == "}");
            self.next += 1;
        }
    }

    fn braced<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.depth == DEEPEST_NESTING {
            let error = Diagnostic::error(format!("blocks nest deeper than the limit of {DEEPEST_NESTING}"));
            return Err(error.at(self.here()).help("move the inner part to a script of its own"));
        }
        if !self.eat_past_lines("{") {
            return Err(self.expected("`{`"));
        }
        let opening = self.since(self.next - 1);
        self.depth += 1;
        let items = self.sequence(item);
        self.depth -= 1;
        if self.eat("}") || self.errors.len() >= MOST_ERRORS {
            Ok(items)
        } else {
            Err(Diagnostic::error("this `{` is never closed")
                .at(opening)
                .help("add a `}` where the block ends"))
        }
    }

    fn block(&mut self) -> Parsed<Block> {
        self.braced(Self::statement)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            self.skip_separators();
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn declaration(&mut self) -> Parsed<Vec<Declaration>> {
        let keyword = self.name("`script`, `flag`, `counter` or `const`")?;
        match keyword.text.as_str() {
            "flag" => self.list(|parser| parser.name("a name").map(Declaration::Flag)),
            "counter" => self.list(|parser| parser.name("a name").map(Declaration::Counter)),
            "const" => {
                let name = self.name("a name")?;
                self.require("=")?;
                Ok(vec![Declaration::Constant(name, self.expression()?)])
            }
            "script" => Ok(vec![Declaration::Script(self.name("a name")?, self.block()?)]),
            other => Err(Diagnostic::error(format!("`{other}` cannot stand outside a script"))
                .at(keyword.place.clone())
                .suggest(other, ["script", "flag", "counter", "const"])),
        }
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let name = self.name("a statement")?;
        for (symbol, how) in [("=", Assignment::Set), ("+=", Assignment::Add), ("-=", Assignment::Subtract)] {
            if self.eat(symbol) {
                return Ok(Statement::Assign(name, how, self.expression()?));
            }
        }
        Ok(match name.text.as_str() {
            "if" => self.branches()?,
            "loop" => Statement::Loop(None, self.block()?),
            "while" => Statement::Loop(Some(self.expression()?), self.block()?),
            "repeat" => Statement::Repeat(self.expression()?, self.block()?),
            "break" => Statement::Break(name.place),
            "wait" if self.eat("until") => Statement::WaitUntil(self.expression()?),
            "say" => Statement::Say(self.quoted()?),
            "float" => Statement::Float(self.quoted()?),
            "choose" => Statement::Choose(self.menu(name.place)?),
            _ if self.at_statement_end() => Statement::Command(name, Vec::new()),
            "asm" => {
                // Assembly labels are the only names whose letter case matters.
                let form = Form::Name(self.spelling().to_owned());
                let place = self.name("a label")?.place;
                Statement::Command(name, vec![Expression { form, place }])
            }
            _ => Statement::Command(name, self.list(Self::expression)?),
        })
    }

    fn branches(&mut self) -> Parsed<Statement> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if !self.eat_past_lines("else") {
                return Ok(Statement::If(branches, Vec::new()));
            }
            if !self.eat("if") {
                return Ok(Statement::If(branches, self.block()?));
            }
        }
    }

    fn menu(&mut self, place: Place) -> Parsed<Menu> {
        let prompt = if self.peek().kind == Kind::Text { Some(self.quoted()?) } else { None };
        let mut menu = Menu { place, prompt, choices: Vec::new(), cancelled: Vec::new() };
        let entries = self.braced(|parser| {
            let label = if parser.eat("else") { None } else { Some(parser.quoted()?) };
            let condition =
                if label.is_some() && parser.eat("if") { Some(parser.expression()?) } else { None };
            Ok((label, condition, parser.block()?))
        })?;
        for (label, condition, body) in entries {
            match label {
                Some(label) => menu.choices.push(Choice { label, condition, body }),
                None => menu.cancelled.extend(body),
            }
        }
        Ok(menu)
    }

    fn expression(&mut self) -> Parsed<Expression> {
        self.terms = 0;
        self.binary(0)
    }

    fn count_term(&mut self) -> Parsed<()> {
        self.terms += 1;
        if self.terms <= MOST_TERMS {
            return Ok(());
        }
        let error = Diagnostic::error(format!("this value has more than the limit of {MOST_TERMS} parts"));
        Err(error.at(self.here()).help("work it out in steps, with `a` and `b`"))
    }

    fn binary(&mut self, level: usize) -> Parsed<Expression> {
        let first = self.next;
        let Some(operators) = PRECEDENCE.get(level) else { return self.term() };
        if level == COMPARISON_LEVEL && self.eat("not") {
            self.count_term()?;
            let form = Form::Not(Box::new(self.binary(level)?));
            return Ok(Expression { form, place: self.since(first) });
        }
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, infix)) = operators.iter().find(|(spelling, _)| self.eat(spelling)) {
            let form = Form::Binary(infix, Box::new(left), Box::new(self.binary(level + 1)?));
            left = Expression { form, place: self.since(first) };
            if level == COMPARISON_LEVEL && operators.iter().any(|(spelling, _)| self.spelling() == *spelling)
            {
                let error = Diagnostic::error("comparisons cannot be chained").at(self.here());
                return Err(error.help("write two comparisons, joined by `and`"));
            }
        }
        Ok(left)
    }

    fn term(&mut self) -> Parsed<Expression> {
        self.count_term()?;
        let first = self.next;
        let form = if self.eat("(") {
            let inner = self.binary(0)?;
            self.require(")")?;
            inner.form
        } else if self.eat("-") {
            let zero = Expression { form: Form::Number(0.0), place: self.since(first) };
            Form::Binary(Infix::Subtract, Box::new(zero), Box::new(self.term()?))
        } else if self.peek().kind == Kind::Number {
            let number = self.spelling().parse().map_err(|_| self.expected("a number such as 12 or 1.25"))?;
            self.next += 1;
            Form::Number(number)
        } else {
            let name = self.name("a value")?.text;
            if self.eat("(") {
                let arguments = self.list(|parser| parser.binary(0))?;
                self.require(")")?;
                Form::Call(name, arguments)
            } else {
                Form::Name(name)
            }
        };
        Ok(Expression { form, place: self.since(first) })
    }
}
