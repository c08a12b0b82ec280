//! Scripts as they are written.

use cartwright_base::Place;
use cartwright_interface::word::NumberType;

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

/// A text and, if it depends on a count, its plural.
#[derive(Clone)]
pub(crate) struct Wording {
    pub text: Quoted,
    pub plural: Option<Quoted>,
}

/// What comes before a text: its speaker, portrait, font and box.
#[derive(Clone, Default)]
pub(crate) struct Manner {
    pub words: Vec<Name>,
    pub lines: Option<(f64, Place)>,
}

pub(crate) enum Declaration {
    Flag(Name),
    /// With its length, if it is a list.
    Number(NumberType, Name, Option<Expression>),
    /// One that the player spells, with its length.
    Name(Name, Expression),
    Letters(Quoted),
    Speaker(Name, Option<Quoted>, Manner),
    Dialogue(Place, Manner),
    Constant(Name, Expression),
    Script(Script),
}

pub(crate) struct Script {
    pub name: Name,
    pub parameters: Vec<(Name, NumberType)>,
    pub result: NumberType,
    pub body: Block,
}

pub(crate) type Block = Vec<Statement>;

pub(crate) enum Statement {
    /// The branches of `if` and `else if`, then `else`.
    If(Vec<(Expression, Block)>, Block),
    /// The value, the branches with the values that each is for, and `else`.
    Switch(Expression, Vec<(Vec<Expression>, Block)>, Block),
    Loop(Option<Expression>, Block),
    Repeat(Expression, Block),
    For(Each, Block),
    Break(Place),
    WaitUntil(Expression),
    /// To a name or, with an index, to an entry of a list.
    Assign(Name, Option<Expression>, Assignment, Expression),
    AssignText(Name, Quoted),
    Local(Name, Option<NumberType>, Option<Expression>),
    Say(Manner, Wording),
    Float(Wording),
    Choose(Menu),
    Spell(Name, Manner, Wording),
    Scene(Block),
    Walk(Walk),
    /// With a speed.
    Pan(Destination, Option<Expression>),
    /// A command or a call, with its arguments.
    Command(Name, Vec<Expression>),
}

/// `for NAME in RANGE`.
pub(crate) struct Each {
    pub name: Name,
    pub range: Expression,
}

pub(crate) struct Walk {
    /// `None` for the script's own.
    pub actor: Option<Name>,
    pub to: Destination,
    pub waits: bool,
}

pub(crate) enum Destination {
    Named(Name),
    Cell([Expression; 2]),
}

pub(crate) struct Menu {
    pub place: Place,
    pub prompt: Option<(Manner, Wording)>,
    pub choices: Vec<Choice>,
    pub cancelled: Block,
}

pub(crate) struct Choice {
    pub each: Option<Each>,
    pub label: Wording,
    pub condition: Option<Expression>,
    pub body: Block,
}

impl Destination {
    fn expressions(&self) -> &[Expression] {
        match self {
            Self::Named(_) => &[],
            Self::Cell(cell) => cell,
        }
    }
}

impl Statement {
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(branches, otherwise) => {
                branches.iter().map(|branch| &branch.1).chain([otherwise]).collect()
            }
            Self::Switch(_, cases, otherwise) => {
                cases.iter().map(|case| &case.1).chain([otherwise]).collect()
            }
            Self::Loop(_, body) | Self::Repeat(_, body) | Self::For(_, body) | Self::Scene(body) => {
                vec![body]
            }
            Self::Choose(menu) => {
                menu.choices.iter().map(|choice| &choice.body).chain([&menu.cancelled]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Its own, and not those in its blocks or its texts.
    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::If(branches, _) => branches.iter().map(|branch| &branch.0).collect(),
            Self::Switch(value, cases, _) => cases.iter().flat_map(|case| &case.0).chain([value]).collect(),
            Self::Loop(value, _) | Self::Local(_, _, value) => value.iter().collect(),
            Self::Repeat(value, _) | Self::WaitUntil(value) | Self::For(Each { range: value, .. }, _) => {
                vec![value]
            }
            Self::Assign(_, index, _, value) => index.iter().chain([value]).collect(),
            Self::Choose(menu) => (menu.choices.iter())
                .flat_map(|choice| choice.each.iter().map(|each| &each.range).chain(&choice.condition))
                .collect(),
            Self::Walk(walk) => walk.to.expressions().iter().collect(),
            Self::Pan(to, speed) => to.expressions().iter().chain(speed).collect(),
            Self::Command(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        }
    }
}

impl Expression {
    pub fn named(name: &Name) -> Self {
        Self { form: Form::Name(name.text.clone()), place: name.place.clone() }
    }

    pub fn joined(infix: Infix, left: Self, right: Self) -> Self {
        let place = right.place.clone();
        Self { form: Form::Binary(infix, Box::new(left), Box::new(right)), place }
    }

    /// Calls `visit` with itself and with each of its parts.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match &self.form {
            Form::Number(_) | Form::Name(_) => {}
            Form::Call(_, arguments) => arguments.iter().for_each(|argument| argument.walk(visit)),
            Form::Not(inner) | Form::Index(_, inner, _) => inner.walk(visit),
            Form::Binary(_, left, right) => [left, right].into_iter().for_each(|side| side.walk(visit)),
        }
    }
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
    /// An entry of a list or, with a field, a cell of a table.
    Index(String, Box<Expression>, Option<String>),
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
    Multiply,
    Divide,
    Remainder,
}
