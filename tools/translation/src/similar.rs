//! Finds the old text that a new one is a rewording of, in a time that does not grow with the number of old texts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// Only the start of a very long text is compared.
const MOST_CHARACTERS: usize = 1000;
/// How many entries of the index one search may read.
const MOST_VISITS: usize = 500;
const MOST_COMPARED: usize = 4;
const LEAST_PERCENT_SHARED: usize = 55;

type Trigram = [char; 3];

pub(crate) struct SimilarTexts {
    texts: Vec<Vec<Trigram>>,
    /// The texts in which each trigram occurs.
    index: HashMap<Trigram, Vec<usize>>,
}

impl SimilarTexts {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let texts: Vec<_> = texts.map(trigrams).collect();
        let mut index = HashMap::<_, Vec<_>>::new();
        for (number, text) in texts.iter().enumerate() {
            text.iter().for_each(|&trigram| index.entry(trigram).or_default().push(number));
        }
        Self { texts, index }
    }

    /// The position of the closest text, if it is close enough. Of equals, the first.
    pub fn closest(&self, text: &str) -> Option<usize> {
        let wanted = trigrams(text);
        let mut lists: Vec<_> = wanted.iter().filter_map(|trigram| self.index.get(trigram)).collect();
        // Rare trigrams say the most, so the visits go to them.
        lists.sort_by_key(|list| list.len());
        let mut votes = BTreeMap::<usize, usize>::new();
        for &number in lists.into_iter().flatten().take(MOST_VISITS) {
            *votes.entry(number).or_default() += 1;
        }
        let mut likely = Vec::from_iter(votes);
        likely.sort_by_key(|&(number, votes)| (Reverse(votes), self.texts[number].len()));
        let percent_shared = |old: &[Trigram]| {
            let shared = wanted.iter().filter(|trigram| old.binary_search(trigram).is_ok()).count();
            200 * shared / (wanted.len() + old.len())
        };
        let scored = likely.iter().take(MOST_COMPARED);
        let scored = scored.map(|&(number, _)| (percent_shared(&self.texts[number]), Reverse(number)));
        scored
            .max()
            .filter(|&(percent, _)| percent >= LEAST_PERCENT_SHARED)
            .map(|(_, Reverse(number))| number)
    }
}

/// Sorted, and each once. The spaces around the text let its first and last letters count as much as the others.
fn trigrams(text: &str) -> Vec<Trigram> {
    let letters = text.chars().take(MOST_CHARACTERS).flat_map(char::to_lowercase);
    let padded: Vec<char> = [' '; 2].into_iter().chain(letters).chain([' ']).collect();
    let mut trigrams: Vec<_> = padded.windows(3).map(|three| [three[0], three[1], three[2]]).collect();
    trigrams.sort_unstable();
    trigrams.dedup();
    trigrams
}
