//! Scripts as they are written.

use cartwright_base::Place;

/// A name in lower case, and where it was written.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub place: Place,
}

/// The characters between quotation marks, escapes included.
#[derive(Clone, Debug)]
pub(crate) struct Quoted {
    pub text: String,
    pub place: Place,
}

pub(crate) enum Declaration {
    Flag(Name),
    Counter(Name),
    Constant(Name, Expression),
    Script(Name, Block),
}

pub(crate) type Block = Vec<Statement>;

pub(crate) enum Statement {
    /// The branches of `if` and `else if`, then `else`.
    If(Vec<(Expression, Block)>, Block),
    Loop(Option<Expression>, Block),
    Repeat(Expression, Block),
    Break(Place),
    WaitUntil(Expression),
    Assign(Name, Assignment, Expression),
    Say(Quoted),
    Float(Quoted),
    Choose(Menu),
    /// A command or a call, with its arguments.
    Command(Name, Vec<Expression>),
}

pub(crate) struct Menu {
    pub place: Place,
    pub prompt: Option<Quoted>,
    pub choices: Vec<Choice>,
    pub cancelled: Block,
}

pub(crate) struct Choice {
    pub label: Quoted,
    pub condition: Option<Expression>,
    pub body: Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Assignment {
    Set,
    Add,
    Subtract,
}

#[derive(Clone)]
pub(crate) struct Expression {
    pub form: Form,
    pub place: Place,
}

#[derive(Clone)]
pub(crate) enum Form {
    Number(f64),
    Name(String),
    Call(String, Vec<Expression>),
    Not(Box<Expression>),
    Binary(Infix, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Infix {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    BitOr,
    BitAnd,
    Add,
    Subtract,
}
