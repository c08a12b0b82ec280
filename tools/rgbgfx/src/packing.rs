//! Packing the tiles' sets of colours into few palettes.
//!
//! This is the overload-and-remove heuristic for the pagination problem (Grange, Kacem and Martin), followed
//! by their decantation. Ties are broken as rgbgfx is seen to break them, since they decide the output.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::colour::Colour;

/// Sums of fractions are compared exactly up to this many sets that share a colour, and nearly so beyond.
const WHOLE: u64 = 232_792_560;

/// The sets in one palette. A set that leaves frees its place for the next.
#[derive(Default)]
struct Page(Vec<Option<usize>>);

impl Page {
    fn members(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().copied()
    }

    fn add(&mut self, set: usize) {
        match self.0.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some(set),
            None => self.0.push(Some(set)),
        }
    }

    fn remove(&mut self, set: usize) {
        self.0.iter_mut().filter(|place| **place == Some(set)).for_each(|place| *place = None);
    }
}

struct Packer<'a> {
    sets: &'a [Vec<Colour>],
    capacity: usize,
    pages: Vec<Page>,
}

/// Each set's palette. Palettes are numbered without gaps.
pub(crate) fn pack(sets: &[Vec<Colour>], capacity: usize) -> Vec<usize> {
    let mut packer = Packer { sets, capacity, pages: Vec::new() };
    packer.overload();
    packer.relieve();
    packer.decant(|_, page| vec![page.members().collect()]);
    packer.decant(Packer::components);
    packer.decant(|_, page| page.members().map(|set| vec![set]).collect());
    let mut palettes = vec![0; sets.len()];
    for (palette, page) in packer.pages.iter().enumerate() {
        page.members().for_each(|set| palettes[set] = palette);
    }
    palettes
}

impl Packer<'_> {
    /// How many colours a page would have with some more sets.
    fn volume(&self, page: &Page, extra: &[usize]) -> usize {
        let mut colours: Vec<_> =
            page.members().chain(extra.iter().copied()).flat_map(|set| &self.sets[set]).collect();
        colours.sort_unstable();
        colours.dedup();
        colours.len()
    }

    /// A set's size when each colour counts for less the more sets on the page share it.
    fn relative_size(&self, page: &Page, set: usize) -> u64 {
        let sharing =
            |colour| page.members().filter(|&other| self.sets[other].contains(colour)).count() as u64;
        self.sets[set].iter().map(|colour| WHOLE / (1 + sharing(colour))).sum()
    }

    /// The largest first, and of equals the last.
    fn in_order(&self, sets: impl DoubleEndedIterator<Item = usize>) -> Vec<usize> {
        let mut order: Vec<_> = sets.rev().collect();
        order.sort_by_key(|&set| Reverse(self.sets[set].len()));
        order
    }

    /// Each set joins the page that it shares most with, even a full one, which then evicts its worst fit.
    fn overload(&mut self) {
        let mut queue = VecDeque::from(self.in_order(0..self.sets.len()));
        let mut evicted_from = vec![Vec::new(); self.sets.len()];
        while let Some(set) = queue.pop_front() {
            let open = (0..self.pages.len()).filter(|page| !evicted_from[set].contains(page));
            let best = open.map(|page| (self.relative_size(&self.pages[page], set), page)).min();
            let Some((_, page)) = best.filter(|&(size, _)| size < WHOLE * self.sets[set].len() as u64) else {
                self.pages.push(Page(vec![Some(set)]));
                continue;
            };
            self.pages[page].add(set);
            while let Some(worst) = self.worst_fit(&self.pages[page]) {
                self.pages[page].remove(worst);
                evicted_from[worst].push(page);
                queue.push_back(worst);
            }
        }
    }

    /// `None` if the page is within its capacity, or if all its sets fit it equally well.
    fn worst_fit(&self, page: &Page) -> Option<usize> {
        if self.volume(page, &[]) <= self.capacity {
            return None;
        }
        // Twelve is a multiple of every size of set, so the cost a colour stays exact.
        let costs: Vec<_> = page
            .members()
            .map(|set| (12 * self.relative_size(page, set) / self.sets[set].len() as u64, set))
            .collect();
        let &(highest, worst) = costs.iter().min_by_key(|(cost, _)| Reverse(cost))?;
        costs.iter().any(|&(cost, _)| cost != highest).then_some(worst)
    }

    /// Empties the pages that are still too full, and gives their sets the first room that there is.
    fn relieve(&mut self) {
        let mut homeless = Vec::new();
        for page in 0..self.pages.len() {
            if self.volume(&self.pages[page], &[]) > self.capacity {
                homeless.extend(std::mem::take(&mut self.pages[page]).members());
            }
        }
        for set in self.in_order(homeless.into_iter()) {
            match self.pages.iter().position(|page| self.volume(page, &[set]) <= self.capacity) {
                Some(page) => self.pages[page].add(set),
                None => self.pages.push(Page(vec![Some(set)])),
            }
        }
    }

    /// From the last page back, moves each group of its sets to an earlier page that has room.
    fn decant(&mut self, groups: impl Fn(&Self, &Page) -> Vec<Vec<usize>>) {
        for from in (1..self.pages.len()).rev() {
            for to in 0..from {
                for group in groups(self, &self.pages[from]) {
                    if self.volume(&self.pages[to], &group) <= self.capacity {
                        for set in group {
                            self.pages[from].remove(set);
                            self.pages[to].add(set);
                        }
                    }
                }
            }
            if self.pages[from].members().next().is_none() {
                self.pages.remove(from);
            }
        }
    }

    /// A page's sets, grouped by shared colours in one sweep for each group.
    fn components(&self, page: &Page) -> Vec<Vec<usize>> {
        let (mut left, mut groups) = (page.members().collect::<Vec<_>>(), Vec::new());
        while !left.is_empty() {
            let mut group: Vec<usize> = Vec::new();
            left.retain(|&set| {
                let touches =
                    |&other: &usize| self.sets[other].iter().any(|colour| self.sets[set].contains(colour));
                let joins = group.is_empty() || group.iter().any(touches);
                group.extend(joins.then_some(set));
                !joins
            });
            groups.push(group);
        }
        groups
    }
}
