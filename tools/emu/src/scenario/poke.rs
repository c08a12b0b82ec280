//! Changing memory from a scenario, as in `poke wHealth = 3` or `poke has_key`.

use cartwright_base::Diagnostic;
use cartwright_interface::script::Access;
use cartwright_interface::state::{Reload, Variable};
use cartwright_interface::wide::flag_bit;

use super::condition::without_not;
use super::game_names::{Destination, GameNames};
use super::misleading;
use super::subject::{Present, Subject, Values};
use crate::lines::Words;
use crate::{Address, Console, GameIds, Rom};

#[derive(Clone)]
enum Change {
    Set(Subject, Values),
    /// The engine has to load the area too, which it is asked to do at this address.
    Travel(Destination, Address),
}

#[derive(Clone)]
pub struct Poke {
    change: Change,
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
            let change = Change::Set(subject, Values::Numbers(vec![(!is_negated).into()]));
            return Ok(Self { change, warning: None });
        };
        let subject = Subject::parse_memory(place, rom)?;
        if let (Subject::Game(byte), Some(game)) = (subject, GameNames::of(rom))
            && byte.is_area()
        {
            let change =
                Change::Travel(values.read(|text| game.destination(text))?, rom.locate(Reload::LABEL)?);
            return Ok(Self { change, warning: None });
        }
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
        Ok(Self { change: Change::Set(subject, subject.parse_values(values, rom)?), warning })
    }

    pub fn apply(&self, console: &mut Console) -> Result<(), Diagnostic> {
        let (subject, values) = match &self.change {
            Change::Set(subject, values) => (*subject, values),
            &Change::Travel(Destination { area, x, y }, request) => {
                for (label, bytes) in GameIds::area_bytes(area) {
                    console.try_poke(&label, &bytes)?;
                }
                for (variable, byte) in [(Variable::CheckpointX, x), (Variable::CheckpointY, y)] {
                    console.try_poke(variable.address(), &[byte])?;
                }
                return console.try_poke(request, &[Reload::Checkpoint as u8]);
            }
        };
        let numbers = values.read(&Present { console, returned: None });
        match subject {
            Subject::Memory { at, width } => {
                let bytes =
                    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(width.into()));
                console.try_poke(at, &bytes.collect::<Vec<_>>())
            }
            Subject::Game(byte) => console.try_poke(byte.at, &[byte.encode(numbers[0])]),
            Subject::Number(number) => console.try_poke(number.at, &number.encode(numbers[0])?),
            Subject::Flag(id) => {
                let (at, mask) = flag_bit(id);
                let others = console.byte(at) & !mask;
                console.try_poke(at, &[if numbers[0] == 0 { others } else { others | mask }])
            }
            Subject::Register(_) | Subject::Cycles => unreachable!("`parse_memory` gives neither"),
        }
    }
}
