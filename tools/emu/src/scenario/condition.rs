//! Conditions in a scenario, such as `wHeroX:2 >= 80` or `not has_key`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use cartwright_base::Diagnostic;

use super::misleading;
use super::subject::{Present, Subject, Values};
use crate::Rom;
use crate::lines::Words;

const UNEQUAL: &[Ordering] = &[Less, Greater];
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("==", &[Equal]),
    ("!=", UNEQUAL),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone)]
pub struct Condition {
    name: String,
    pub subject: Subject,
    accepted: &'static [Ordering],
    wanted: Values,
    is_negated: bool,
    /// Set if it does not test what it seems to.
    pub warning: Option<Diagnostic>,
}

/// Takes off a `not` that comes before a name, and says whether there was one.
pub(super) fn without_not(words: Words) -> (Words, bool) {
    let (first, rest) = words.first_and_rest();
    let negates =
        first.is("not") && rest.text.starts_with(|next: char| next.is_alphanumeric() || "_$[".contains(next));
    if negates { (rest, true) } else { (words, false) }
}

impl Condition {
    pub fn parse(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
        let (words, is_negated) = without_not(words);
        let Some(((left, right), accepted)) =
            OPERATORS.iter().find_map(|&(sign, accepted)| Some((words.split_on(sign)?, accepted)))
        else {
            let subject = Subject::parse_alone(words, rom).ok_or_else(|| {
                words
                    .error("expected a comparison")
                    .help("write one such as `wHealth == 3`, with `==`, `!=`, `<`, `<=`, `>` or `>=`")
            })??;
            let (name, wanted) = (words.text.to_owned(), Values::Numbers(vec![0]));
            return Ok(Self { name, subject, accepted: UNEQUAL, wanted, is_negated, warning: None });
        };
        let subject = Subject::parse(left, rom)?;
        let wanted = subject.parse_values(right, rom)?;
        if matches!(&wanted, Values::Numbers(list) if list.len() > 1)
            && accepted.contains(&Less) != accepted.contains(&Greater)
        {
            return Err(right
                .error("a list can only be compared with `==` or `!=`")
                .help("compare one value at a time"));
        }
        let warning = misleading::warning(subject, left, words, rom).or_else(|| match wanted {
            Values::Of(other) => misleading::warning(other, right, right, rom),
            Values::Numbers(_) => None,
        });
        Ok(Self { name: left.text.to_owned(), subject, accepted, wanted, is_negated, warning })
    }

    /// If it only asks that a flag be on, or be off: the flag's id, and which.
    pub fn flag(&self) -> Option<(u16, bool)> {
        let (Subject::Flag(id), Values::Numbers(wanted)) = (self.subject, &self.wanted) else { return None };
        let [when_off, when_on] = [0, 1].map(|bit: i64| self.accepts(bit.cmp(&wanted[0])));
        (when_off != when_on).then_some((id, when_on))
    }

    fn accepts(&self, order: Ordering) -> bool {
        self.accepted.contains(&order) != self.is_negated
    }

    /// What is there and what is wanted. Against a negative number, what is there counts as signed.
    fn sides(&self, present: &Present) -> (Vec<i64>, Vec<i64>) {
        let (wanted, largest) = (self.wanted.read(present), self.subject.largest());
        let read = |(index, &wanted): (usize, &i64)| match self.subject.read(present, index) {
            found if wanted < 0 && found > largest / 2 => found - largest - 1,
            found => found,
        };
        (wanted.iter().enumerate().map(read).collect(), wanted)
    }

    pub fn holds(&self, present: &Present) -> bool {
        let (found, wanted) = self.sides(present);
        self.accepts(found.cmp(&wanted))
    }

    /// Such as "`wHealth` is 2 ($02)".
    pub fn describe(&self, present: &Present) -> String {
        let (found, wanted) = self.sides(present);
        let show = |number: &i64| self.subject.show(*number, present.console.rom());
        let other = if let Values::Of(_) = self.wanted {
            format!(", and the other side is {}", show(&wanted[0]))
        } else {
            String::new()
        };
        format!("`{}` is {}{other}", self.name, found.iter().map(show).collect::<Vec<_>>().join(", "))
    }
}
