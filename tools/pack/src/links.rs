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
