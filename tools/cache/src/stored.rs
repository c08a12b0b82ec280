//! A cache as one file: a signature, the digest of the rest, then the writer's identity and the entries.

use std::sync::Mutex;

use crate::{Cache, Digest, Entry, State};

const SIGNATURE: &[u8] = b"cartwright cache 1\n";

type Body = (Digest, u32, Vec<(Digest, Entry)>);

impl Cache {
    /// `writer` identifies the program, since another one may compute other results from the same keys.
    pub fn to_bytes(&self, writer: Digest) -> Vec<u8> {
        let state = self.state();
        let entries = state.entries.iter().map(|(key, entry)| (*key, entry.clone())).collect();
        let body: Body = (writer, state.generation, entries);
        let body = postcard::to_allocvec(&body).expect("plain data can be serialised");
        [SIGNATURE, &Digest::of_bytes(&body).0, &body].concat()
    }

    /// Gives an empty cache when the bytes are damaged, or come from another writer.
    pub fn from_bytes(bytes: &[u8], reader: Digest) -> Self {
        let read = || {
            let (digest, body) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
            let intact = (Digest(*digest) == Digest::of_bytes(body)).then_some(body)?;
            let (writer, generation, entries): Body = postcard::from_bytes(intact).ok()?;
            let entries = entries.into_iter().collect();
            (writer == reader).then(|| State { entries, generation, ..State::default() })
        };
        Self(Mutex::new(read().unwrap_or_default()))
    }
}

/// Copies a run of bytes at once, where serde would visit each.
pub(crate) mod whole_bytes {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &Arc<[u8]>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytes)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<[u8]>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(Arc::from)
    }
}
