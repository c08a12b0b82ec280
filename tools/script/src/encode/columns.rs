//! The lists of numbers in the ROM that scripts look things up in.

use std::collections::HashMap;

use cartwright_base::Diagnostic;
use cartwright_interface::mapper::LARGEST_MAPPED_ASSET;
use cartwright_interface::word::COLUMN_WORDS_BIT;

const MOST_COLUMNS: usize = 256;
const HEADER_BYTES: usize = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Column {
    Numbers(Vec<u16>),
    /// By their indices, until the texts are numbered.
    Texts(Vec<usize>),
}

impl Column {
    /// For the engine to search: pairs of a bound and the answer for the keys below it. Other keys give 0.
    pub fn of_answers(answers: impl IntoIterator<Item = (u16, u16)>) -> Self {
        let mut answers = Vec::from_iter(answers);
        answers.sort_unstable();
        let mut pairs: Vec<[u16; 2]> = Vec::new();
        for (key, answer) in answers {
            for (bound, answer) in [(key, 0), (key + 1, answer)] {
                match pairs.last_mut() {
                    Some([last, _]) if *last == bound => {}
                    Some([last, same]) if *same == answer => *last = bound,
                    _ => pairs.extend((bound > 0).then_some([bound, answer])),
                }
            }
        }
        Self::Numbers(pairs.concat())
    }
}

#[derive(Default)]
pub(super) struct Columns {
    all: Vec<Column>,
    numbers: HashMap<Column, usize>,
}

impl Columns {
    pub fn add(&mut self, column: Column) -> Result<u8, Diagnostic> {
        let number = *self.numbers.entry(column).or_insert_with_key(|column| {
            self.all.push(column.clone());
            self.all.len() - 1
        });
        u8::try_from(number).map_err(|_| {
            Diagnostic::error(format!("scripts look up more than the limit of {MOST_COLUMNS} columns, named objects, places and plurals"))
                .help("give objects and places that do the same job in different areas the same name")
        })
    }

    /// Empty if there are none.
    pub fn finish(self, text_numbers: &[u16]) -> Result<Vec<u8>, Diagnostic> {
        let (mut headers, mut entries) = (Vec::new(), Vec::new());
        for column in &self.all {
            let numbers = match column {
                Column::Numbers(numbers) => numbers.clone(),
                Column::Texts(indices) => indices.iter().map(|&index| text_numbers[index]).collect(),
            };
            let has_words = numbers.iter().any(|&number| number > u8::MAX.into());
            let offset = HEADER_BYTES * self.all.len() + entries.len();
            let length = numbers.len() as u16 | u16::from(has_words) << (8 + COLUMN_WORDS_BIT);
            headers.extend([offset as u16, length].into_iter().flat_map(u16::to_le_bytes));
            entries.extend(
                numbers
                    .iter()
                    .flat_map(|number| number.to_le_bytes().into_iter().take(1 + usize::from(has_words))),
            );
        }
        headers.extend(entries);
        if headers.len() <= LARGEST_MAPPED_ASSET {
            return Ok(headers);
        }
        let message = format!(
            "the columns that scripts read take {} bytes, but the limit is {LARGEST_MAPPED_ASSET}",
            headers.len()
        );
        Err(Diagnostic::error(message).help("remove rows, or read the longest tables from assembly"))
    }
}
