//! Long chains of one operator, regrouped so that the engine can work them out on its small stack.

use crate::code::{Operator, Value, WordOperator};

/// The operators of a chain, in one of the two widths.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Byte(Operator),
    Word(WordOperator),
}

impl Link {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Apply(operator, _) => Some(Self::Byte(*operator)),
            Value::ApplyWord(operator, _) => Some(Self::Word(*operator)),
            _ => None,
        }
    }

    fn apply(self, operands: Vec<Value>) -> Value {
        match self {
            Self::Byte(operator) => Value::Apply(operator, operands),
            Self::Word(operator) => Value::ApplyWord(operator, operands),
        }
    }
}

const SUMS: [[Link; 2]; 2] = [
    [Link::Byte(Operator::Add), Link::Byte(Operator::Subtract)],
    [Link::Word(WordOperator::Add), Link::Word(WordOperator::Subtract)],
];

/// The same value, with each chain of `and`, `or`, `&`, `|`, `+` and `-` as a balanced tree.
pub(super) fn balanced(value: &Value) -> Value {
    let Some(link) = Link::of(value) else { return value.clone() };
    if let Link::Byte(Operator::And | Operator::Or) | Link::Word(WordOperator::And | WordOperator::Or) = link
    {
        let mut terms = Vec::new();
        gather(link, value, &mut terms);
        return tree(link, terms);
    }
    let Some(&[add, subtract]) = SUMS.iter().find(|links| links.contains(&link)) else {
        return link.apply(value.parts().iter().map(balanced).collect());
    };
    let (mut added, mut taken) = (Vec::new(), Vec::new());
    gather_sum([add, subtract], value, &mut added, &mut taken);
    let sum = tree(add, added);
    if taken.is_empty() { sum } else { subtract.apply(vec![sum, tree(add, taken)]) }
}

fn gather(chained: Link, value: &Value, terms: &mut Vec<Value>) {
    if Link::of(value) == Some(chained) {
        value.parts().iter().for_each(|operand| gather(chained, operand, terms));
    } else {
        terms.push(balanced(value));
    }
}

fn gather_sum(links: [Link; 2], value: &Value, added: &mut Vec<Value>, taken: &mut Vec<Value>) {
    let Some(link) = Link::of(value).filter(|link| links.contains(link)) else {
        return added.push(balanced(value));
    };
    for (index, operand) in value.parts().iter().enumerate() {
        if index > 0 && link == links[1] {
            gather_sum(links, operand, taken, added);
        } else {
            gather_sum(links, operand, added, taken);
        }
    }
}

/// There is at least one term.
fn tree(link: Link, mut terms: Vec<Value>) -> Value {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    let right = terms.split_off(terms.len() / 2);
    link.apply(vec![tree(link, terms), tree(link, right)])
}
