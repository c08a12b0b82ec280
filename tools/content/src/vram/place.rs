//! Finds places for tile sets, such that no two sets of one area overlap.

use std::cmp::Reverse;

use super::{AreaSet, Links, Set};

const MOST_ATTEMPTS: usize = 48;

#[cfg(test)]
pub fn overlap(a: &Set, b: &Set) -> bool {
    mask(a, a.first_pair) & mask(b, b.first_pair) != 0
}

/// A bit for each pair that the set would take.
fn mask(set: &Set, first_pair: usize) -> u128 {
    ((1 << set.pairs()) - 1) << first_pair
}

fn free_places(set: &Set, taken: u128, room: usize) -> impl Iterator<Item = usize> {
    (0..(room + 1).saturating_sub(set.pairs())).filter(move |&first| mask(set, first) & taken == 0)
}

/// The pairs that are closed to a set by these others.
fn taken<'a>(set: &Set, others: impl Iterator<Item = &'a Set>) -> u128 {
    let rivals = others.filter(|other| other.users.meets(&set.users));
    rivals.fold(0, |taken, other| taken | mask(other, other.first_pair))
}

/// Places the most widely used sets first. One that finds no room goes to the head of the queue for another
/// attempt. The error is the fullest area that is in trouble.
pub fn first_fit(sets: &mut [Set], room: usize) -> Result<(), usize> {
    let everywhere = sets.iter().fold(AreaSet::default(), |all, set| &all | &set.users);
    let mut loads = vec![0; everywhere.iter().last().map_or(0, |last| last + 1)];
    for set in &*sets {
        set.users.iter().for_each(|area| loads[area] += set.pairs());
    }
    if let Some(area) = loads.iter().position(|&load| load > room) {
        return Err(area);
    }
    let mut queue: Vec<usize> = (0..sets.len()).collect();
    queue.sort_by_key(|&index| Reverse((sets[index].users.len(), sets[index].tiles)));
    // Sets that every area uses stay at the bottom, where they split nobody's room.
    let head = sets.iter().filter(|set| set.users == everywhere).count();
    let mut troubled = AreaSet::default();
    for _ in 0..MOST_ATTEMPTS {
        let homeless = (0..queue.len()).find(|&turn| {
            let set = &sets[queue[turn]];
            let taken = taken(set, queue[..turn].iter().map(|&index| &sets[index]));
            let found = free_places(set, taken, room).next();
            found.map(|first| sets[queue[turn]].first_pair = first).is_none()
        });
        let Some(turn) = homeless else { return Ok(()) };
        troubled = sets[queue[turn]].users.clone();
        queue[head..=turn].rotate_right(1);
    }
    Err(troubled.iter().max_by_key(|&area| loads[area]).unwrap_or_default())
}

/// Moves each set to where going through a door and back unpacks the fewest tiles again.
pub fn avoid_neighbours(sets: &mut [Set], room: usize, links: &Links) {
    for index in (0..sets.len()).chain(0..sets.len()) {
        let set = &sets[index];
        if set.users.meets(&links.crowded) {
            continue;
        }
        let others = || sets[..index].iter().chain(&sets[index + 1..]);
        let mut doors_to = vec![0; links.neighbours.len()];
        set.users.iter().flat_map(|area| links.neighbours[area].iter()).for_each(|area| doors_to[area] += 1);
        let doors = |other: &Set| -> usize { other.users.iter().map(|area| doors_to[area]).sum() };
        let costs: Vec<_> = others()
            .map(|other| (mask(other, other.first_pair), doors(other) * (other.tiles + set.tiles)))
            .collect();
        let evicted = |&first: &usize| -> usize {
            costs.iter().filter(|(pairs, _)| pairs & mask(set, first) != 0).map(|(_, cost)| cost).sum()
        };
        let best = free_places(set, taken(set, others()), room).min_by_key(evicted);
        sets[index].first_pair = best.unwrap_or(sets[index].first_pair);
    }
}
