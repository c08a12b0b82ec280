//! Spending bytes that would lie empty on codecs that unpack faster.

use std::collections::BinaryHeap;

use crate::LoadGroup;
use crate::choose::loaders;

/// What one way to hold an asset costs.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub bytes: usize,
    pub cycles: u64,
}

/// Changes `chosen`, which indexes each asset's `costs`, by at most `spare` bytes. The slowest group is always served
/// next, with whatever saves it the most time for each byte. A way that cannot be used has no cost.
pub(crate) fn hurry(
    costs: &[Vec<Option<Cost>>],
    chosen: &mut [usize],
    groups: &[LoadGroup],
    mut spare: usize,
) {
    let cost = |chosen: &[usize], id: usize| costs[id][chosen[id]].expect("a chosen way can be used");
    let loaders = loaders(costs.len(), groups);
    // What no group loads is unpacked once, at power-on, and gets what is left.
    let unloaded: Vec<_> = (0..costs.len()).filter(|&id| loaders[id].is_empty()).collect();
    let mut cycles: Vec<u64> =
        groups.iter().map(|group| group.assets.iter().map(|&id| cost(chosen, id).cycles).sum()).collect();
    let mut buy = |assets: &[usize], cycles: &mut [u64]| {
        let offers = assets.iter().flat_map(|&id| {
            let now = cost(chosen, id);
            costs[id].iter().enumerate().filter_map(move |(way, cost)| {
                let cost = cost.filter(|cost| cost.cycles < now.cycles && cost.bytes <= now.bytes + spare)?;
                Some((now.cycles - cost.cycles, cost.bytes.saturating_sub(now.bytes), id, way))
            })
        });
        let best = offers.max_by_key(|&(saved, bytes, ..)| saved / (bytes as u64 + 1));
        best.map(|(saved, bytes, id, way)| {
            (spare, chosen[id]) = (spare - bytes, way);
            loaders[id].iter().for_each(|&group| cycles[group] -= saved);
        })
        .is_some()
    };
    let mut slowest: BinaryHeap<_> = cycles.iter().copied().zip(0..).collect();
    while let Some((noted, group)) = slowest.pop() {
        // Another group may have sped up an asset that this one shares.
        if noted != cycles[group] || buy(&groups[group].assets, &mut cycles) {
            slowest.push((cycles[group], group));
        }
    }
    for id in unloaded {
        while buy(&[id], &mut cycles) {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowest_group_is_served_first_and_no_more_is_spent_than_is_spare() {
        let ways = |cycles| vec![Some(Cost { bytes: 10, cycles }), Some(Cost { bytes: 110, cycles: 5 })];
        let costs = [ways(1000), ways(9000), ways(4000)];
        let group = |id| LoadGroup { name: String::new(), assets: vec![id], cycle_limit: u64::MAX };
        let after = |spare| {
            let mut chosen = [0; 3];
            hurry(&costs, &mut chosen, &[0, 1, 2].map(group), spare);
            chosen
        };
        assert_eq!([99, 100, 299, 300].map(after), [[0, 0, 0], [0, 1, 0], [0, 1, 1], [1, 1, 1]]);
    }
}
