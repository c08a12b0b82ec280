//! Starting states for the tile model, fitted to one game's art, so that small sets need not learn from nothing.

use super::tiles::{FOLLOWS, Search};
use crate::codec::coder::{BIT, Coder, Contexts, PAGE, learn, price};

/// The contexts from [`FOLLOWS`] on, wrapping round the page: the two flags, and those of the pixels.
const PRIMED_CONTEXTS: usize = 194;
/// A context has forgotten where it started after about this many answers.
const ANSWERS_REMEMBERED: usize = 32;
/// A state keeps its likelier answer and three high bits, in a way that lets `swap` reach two in one byte.
const KEPT_BITS: u8 = 0b1110_0001;
const FIXED_BITS: u8 = 0b0000_0110;
const CHOICES: [u8; 10] = [0x80, 0x81, 0x60, 0x61, 0x40, 0x41, 0x20, 0x21, 0x00, 0x01];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Priors([u8; Self::SIZE]);

/// The first answers in each context.
struct Recorder(Vec<Vec<bool>>);

impl Coder for Recorder {
    fn code(&mut self, context: usize, _: u8, answer: bool) -> bool {
        if let Some(answers) = self.0.get_mut(context).filter(|answers| answers.len() < ANSWERS_REMEMBERED) {
            answers.push(answer);
        }
        answer
    }
}

fn context(entry: usize) -> usize {
    (FOLLOWS + entry) % PAGE
}

impl Priors {
    pub const SIZE: usize = PRIMED_CONTEXTS / 2;
    pub(super) const CYCLES: u64 = 32 + 43 * Self::SIZE as u64;

    /// The states with which these sets of tiles cost least. The second round fits the choices that the first
    /// round's states lead to.
    pub fn fit(sets: &[&[u8]]) -> Self {
        let searches: Vec<_> = sets.iter().map(|bytes| Search::new(bytes)).collect();
        Self::refit(&searches, Some(&Self::refit(&searches, None)))
    }

    fn refit(searches: &[Search], earlier: Option<&Self>) -> Self {
        let record = |search: &Search| {
            let mut recorder = Recorder(vec![Vec::new(); PAGE]);
            search.run(&mut recorder, earlier, 2 * BIT);
            recorder.0
        };
        let records: Vec<_> = searches.iter().map(record).collect();
        let best = |entry: usize| {
            let total = |choice: &u8| -> u32 {
                let replay = |answers: &[bool]| {
                    let step = |(state, sum), &answer| (learn(state, answer), sum + price(state, answer));
                    answers.iter().fold((choice | FIXED_BITS, 0), step).1
                };
                records.iter().map(|record| replay(&record[context(entry)])).sum()
            };
            CHOICES.into_iter().min_by_key(total).unwrap_or_default()
        };
        Self(std::array::from_fn(|at| best(2 * at).rotate_left(4) | best(2 * at + 1)))
    }

    /// `None` unless these bytes are a table that [`fit`](Self::fit) could give.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let priors = Self(bytes.try_into().ok()?);
        let valid = priors.choices().all(|choice| CHOICES.contains(&choice));
        valid.then_some(priors)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn choices(&self) -> impl Iterator<Item = u8> {
        self.0.iter().flat_map(|byte| [byte.rotate_left(4) & KEPT_BITS, byte & KEPT_BITS])
    }

    pub(super) fn apply(&self, contexts: &mut Contexts) {
        for (entry, choice) in self.choices().enumerate() {
            contexts[context(entry)] = choice | FIXED_BITS;
        }
    }
}
