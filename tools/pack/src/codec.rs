//! The codecs.

use std::fmt;

use crate::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Codec {
    /// The bytes as they are. Always available.
    Stored,
}

impl fmt::Display for Codec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stored")
    }
}

pub(crate) fn store(kind: Kind, bytes: &[u8]) -> Vec<u8> {
    match kind {
        Kind::Records { .. } | Kind::Stream | Kind::Lines => bytes.to_vec(),
        _ => [&(bytes.len() as u16).to_le_bytes(), bytes].concat(),
    }
}
