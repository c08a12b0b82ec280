//! Choosing a codec for each asset.

use crate::{Asset, Codec, Kind, Placed, codec};

pub(crate) fn choose(asset: &Asset) -> (Vec<u8>, Placed) {
    let stream = codec::store(asset.kind, &asset.bytes);
    let (cycles, unit_bits) = match asset.kind {
        Kind::Tiles => (10 * asset.bytes.len(), vec![128.0; asset.bytes.len() / 16]),
        Kind::Map { .. } => (10 * asset.bytes.len(), vec![8.0; asset.bytes.len()]),
        Kind::Bytes => (10 * asset.bytes.len(), vec![]),
        _ => (0, vec![]),
    };
    let placed = Placed {
        name: asset.name.clone(),
        constant: asset.constant(),
        kind: asset.kind,
        codec: Codec::Stored,
        address: 0,
        raw_size: asset.bytes.len(),
        packed_size: stream.len(),
        cycles: cycles as u64,
        unit_bits,
    };
    (stream, placed)
}
