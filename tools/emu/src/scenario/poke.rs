//! Changing memory from a scenario, as in `poke wHealth = 3` or `poke has_key`.

use cartwright_base::Diagnostic;
use cartwright_interface::script::Access;
use cartwright_interface::state::flag_bit;

use super::condition::without_not;
use super::misleading;
use super::subject::{Present, Subject, Values};
use crate::lines::Words;
use crate::{Console, Rom};

#[derive(Clone)]
pub struct Poke {
    subject: Subject,
    values: Values,
    /// Set if it does not do what it seems to.
    pub warning: Option<Diagnostic>,
}

impl Poke {
    pub fn parse(words: Words, rom: &Rom) -> Result<Self, Diagnostic> {
        let Some((place, values)) = words.split_on("=") else {
            let (name, is_negated) = without_not(words);
            let Some(subject @ Subject::Flag(_)) = Subject::parse_alone(name, rom).transpose()? else {
                return Err(words.error("expected `=` and a value").help("write it like `poke wHealth = 3`"));
            };
            return Ok(Self { subject, values: Values::Numbers(vec![(!is_negated).into()]), warning: None });
        };
        let subject = Subject::parse_memory(place, rom)?;
        let warning = match subject {
            Subject::Game(byte) if byte.access != Access::Writable => Some(
                Diagnostic::warning(format!(
                    "the engine sets `{}`, and will not act on this change",
                    place.text
                ))
                .at(place.place())
                .help("play until it has that value, as with `wait until`"),
            ),
            _ => misleading::warning(subject, place, words, rom),
        };
        Ok(Self { subject, values: subject.parse_values(values, rom)?, warning })
    }

    pub fn apply(&self, console: &mut Console) -> Result<(), Diagnostic> {
        let numbers = self.values.read(&Present { console, returned: None });
        match self.subject {
            Subject::Memory { at, width } => {
                let bytes =
                    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(width.into()));
                console.try_poke(at, &bytes.collect::<Vec<_>>())
            }
            Subject::Game(byte) => console.try_poke(byte.at, &[byte.encode(numbers[0])]),
            Subject::Flag(id) => {
                let (at, mask) = flag_bit(id);
                let others = console.byte(at) & !mask;
                console.try_poke(at, &[if numbers[0] == 0 { others } else { others | mask }])
            }
            Subject::Register(_) | Subject::Cycles => unreachable!("`parse_memory` gives neither"),
        }
    }
}
