//! Long chains of one operator, regrouped so that the engine can work them out on its small stack.

use crate::code::{Operator, Value};

/// The same value, with each chain of `and`, `or`, `&`, `|`, `+` and `-` as a balanced tree.
pub(super) fn balanced(value: Value) -> Value {
    match value {
        Value::Apply(operator @ (Operator::And | Operator::Or), _) => {
            let mut terms = Vec::new();
            gather(operator, value, &mut terms);
            tree(operator, terms)
        }
        Value::Apply(Operator::Add | Operator::Subtract, _) => {
            let (mut added, mut taken) = (Vec::new(), Vec::new());
            gather_sum(value, &mut added, &mut taken);
            let sum = tree(Operator::Add, added);
            if taken.is_empty() {
                sum
            } else {
                Value::Apply(Operator::Subtract, vec![sum, tree(Operator::Add, taken)])
            }
        }
        Value::Apply(operator, operands) => {
            Value::Apply(operator, operands.into_iter().map(balanced).collect())
        }
        _ => value,
    }
}

fn gather(chained: Operator, value: Value, terms: &mut Vec<Value>) {
    match value {
        Value::Apply(operator, operands) if operator == chained => {
            operands.into_iter().for_each(|operand| gather(chained, operand, terms));
        }
        _ => terms.push(balanced(value)),
    }
}

fn gather_sum(value: Value, added: &mut Vec<Value>, taken: &mut Vec<Value>) {
    match value {
        Value::Apply(operator @ (Operator::Add | Operator::Subtract), operands) => {
            for (index, operand) in operands.into_iter().enumerate() {
                if index > 0 && operator == Operator::Subtract {
                    gather_sum(operand, taken, added);
                } else {
                    gather_sum(operand, added, taken);
                }
            }
        }
        _ => added.push(balanced(value)),
    }
}

/// There is at least one term.
fn tree(operator: Operator, mut terms: Vec<Value>) -> Value {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    let right = terms.split_off(terms.len() / 2);
    Value::Apply(operator, vec![tree(operator, terms), tree(operator, right)])
}
