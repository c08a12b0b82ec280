//! The C expression in a `Plural-Forms` header.

const MOST_BYTES: usize = 1000;
const MOST_DEPTH: usize = 32;

/// `None` for a division by zero.
type Operator = fn(u64, u64) -> Option<u64>;

/// From the loosest to the tightest. `||` and `&&` are looser still, and become choices, since they may stop early.
const OPERATORS: [&[(&str, Operator)]; 4] = [
    &[("==", |a, b| Some((a == b).into())), ("!=", |a, b| Some((a != b).into()))],
    &[
        ("<=", |a, b| Some((a <= b).into())),
        (">=", |a, b| Some((a >= b).into())),
        ("<", |a, b| Some((a < b).into())),
        (">", |a, b| Some((a > b).into())),
    ],
    &[("+", |a, b| Some(a.wrapping_add(b))), ("-", |a, b| Some(a.wrapping_sub(b)))],
    &[("*", |a, b| Some(a.wrapping_mul(b))), ("/", u64::checked_div), ("%", u64::checked_rem)],
];

pub(crate) enum Expression {
    Count,
    Number(u64),
    Binary(Operator, Box<[Expression; 2]>),
    Choice(Box<[Expression; 3]>),
}

impl Expression {
    /// An error completes the sentence "the plural rule …".
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MOST_BYTES {
            return Err(format!("is longer than {MOST_BYTES} characters"));
        }
        let mut parser = Parser { rest: text.trim(), depth: 0 };
        let expression = parser.choice()?;
        if parser.rest.is_empty() { Ok(expression) } else { Err(parser.expected("an operator")) }
    }

    /// `None` if it divides by zero.
    pub fn value(&self, count: u64) -> Option<u64> {
        match self {
            Self::Count => Some(count),
            Self::Number(number) => Some(*number),
            Self::Binary(operator, sides) => operator(sides[0].value(count)?, sides[1].value(count)?),
            Self::Choice(parts) => parts[if parts[0].value(count)? != 0 { 1 } else { 2 }].value(count),
        }
    }

    fn choose(self, if_true: Self, if_false: Self) -> Self {
        Self::Choice(Box::new([self, if_true, if_false]))
    }

    fn truth(self) -> Self {
        self.choose(Self::Number(1), Self::Number(0))
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

type Parsed = Result<Expression, String>;

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn require(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("needs {what} at its end"),
            rest => format!("needs {what} before `{rest:.12}`"),
        }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MOST_DEPTH {
            return Err(format!("nests more than {MOST_DEPTH} deep"));
        }
        self.depth += 1;
        let expression = parse(self);
        self.depth -= 1;
        expression
    }

    fn choice(&mut self) -> Parsed {
        let mut condition = self.all()?;
        while self.take("||") {
            condition = condition.choose(Expression::Number(1), self.all()?.truth());
        }
        if !self.take("?") {
            return Ok(condition);
        }
        let if_true = self.nested(Self::choice)?;
        self.require(":")?;
        Ok(condition.choose(if_true, self.nested(Self::choice)?))
    }

    fn all(&mut self) -> Parsed {
        let mut left = self.binary(0)?;
        while self.take("&&") {
            left = left.choose(self.binary(0)?.truth(), Expression::Number(0));
        }
        Ok(left)
    }

    fn binary(&mut self, level: usize) -> Parsed {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.take(token)) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed {
        if self.take("n") {
            return Ok(Expression::Count);
        }
        if self.take("!") {
            return Ok(self.nested(Self::operand)?.choose(Expression::Number(0), Expression::Number(1)));
        }
        if self.take("(") {
            let inner = self.nested(Self::choice)?;
            return self.require(")").map(|()| inner);
        }
        let digits = &self.rest[..self.rest.bytes().take_while(u8::is_ascii_digit).count()];
        let number = digits.parse().map_err(|_| self.expected("`n` or a number"))?;
        self.take(digits);
        Ok(Expression::Number(number))
    }
}
