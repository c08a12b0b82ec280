//! Values.

use cartwright_base::Diagnostic;

use super::{Parsed, Parser};
use crate::lexer::Kind;
use crate::syntax::{Expression, Form, Infix};

/// Bounds the depth of an expression's tree, which later passes walk by recursion.
const MOST_TERMS: usize = 64;

/// From the loosest binding to the tightest. `not` binds between `and` and the comparisons.
const PRECEDENCE: [&[(&str, Infix)]; 7] = [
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
    &[("*", Infix::Multiply), ("/", Infix::Divide), ("%", Infix::Remainder)],
];
const COMPARISON_LEVEL: usize = 2;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.terms = 0;
        self.binary(0)
    }

    /// What follows the `(` of a call.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        if self.eat(")") {
            return Ok(Vec::new());
        }
        let arguments = self.list(|parser| parser.binary(0))?;
        self.require(")")?;
        Ok(arguments)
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
                Form::Call(name, self.arguments()?)
            } else if self.eat("[") {
                let index = Box::new(self.binary(0)?);
                self.require("]")?;
                let field = self.spelling().strip_prefix('.').map(str::to_lowercase);
                self.next += usize::from(field.is_some());
                Form::Index(name, index, field)
            } else {
                Form::Name(name)
            }
        };
        Ok(Expression { form, place: self.since(first) })
    }
}
