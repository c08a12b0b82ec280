//! Storing once the parts that several assets end with. This needs a ROM that is all mapped at once.

use std::collections::HashMap;

use crate::packing::Packing;
use crate::{Asset, Link};

/// An asset, and an offset in its stream.
type Spot = (usize, usize);

/// Each word that must lead to a part, with where that part now is.
#[derive(Default)]
pub(crate) struct Links(Vec<(Spot, Spot)>);

impl Links {
    /// Shortens the stored streams. An asset's parts must be in order, and fill it from the first to its end.
    pub fn share(assets: &[Asset], linked: &[(usize, Vec<Link>)], ways: &mut [Vec<Packing>]) -> Self {
        let (mut known, mut links) = (HashMap::<&[u8], Spot>::new(), Vec::new());
        for &(id, ref parts) in linked {
            let (Some(first), [stored]) = (parts.first(), &mut ways[id][..]) else { continue };
            stored.stream.truncate(first.part.start);
            for Link { word, part } in parts {
                let part = &assets[id].bytes[part.clone()];
                let spot = known.entry(part).or_insert_with(|| {
                    stored.stream.extend(part);
                    (id, stored.stream.len() - part.len())
                });
                links.push(((id, *word), *spot));
            }
        }
        Self(links)
    }

    /// Writes the distances, once the streams have these addresses.
    pub fn resolve(&self, streams: &mut [std::borrow::Cow<[u8]>], addresses: &[usize]) {
        for &((id, word), (owner, part)) in &self.0 {
            let distance = (addresses[owner] + part).wrapping_sub(addresses[id] + word + 1) as u16;
            streams[id].to_mut()[word..][..2].copy_from_slice(&distance.to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Addressing, Asset, Engine, Kind, Link, MapperRoom, Options, Packed};

    #[test]
    fn a_common_part_is_stored_once_and_every_link_leads_to_its_bytes() {
        let asset =
            |name, parts: [&str; 2]| Asset::new(name, Kind::Stream, ["1122", parts[0], parts[1]].concat());
        let assets =
            vec![asset("a", ["wave", "solo"]), asset("b", ["wave", "duet"]), asset("c", ["duet", "wave"])];
        let links = vec![Link { word: 0, part: 4..8 }, Link { word: 2, part: 8..12 }];
        let engine = Engine { linked: (0..3).map(|id| (id, links.clone())).collect(), ..Engine::default() };
        let packed =
            Packed::new(assets.clone(), &[], &Options::default(), Addressing::Flat, &engine).unwrap();
        let plan = packed.smallest(&MapperRoom::default()).unwrap();
        assert_eq!(Vec::from_iter(plan.assets.iter().map(|placed| placed.packed_size)), [12, 8, 4]);

        let rom = [vec![0; plan.banks[0].address], plan.banks[0].bytes.clone()].concat();
        for (asset, placed) in assets.iter().zip(&plan.assets) {
            for Link { word, part } in &links {
                let word = placed.address + word;
                let target = (word as u16 + 1).wrapping_add(u16::from_le_bytes([rom[word], rom[word + 1]]));
                assert_eq!(rom[target.into()..][..4], asset.bytes[part.clone()]);
            }
        }
    }
}
