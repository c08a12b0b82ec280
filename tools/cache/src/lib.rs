//! Remembers the results of slow build steps by their inputs.
//!
//! ```
//! let cache = cartwright_cache::Cache::new();
//! let tiles = [0u8; 16];
//! let packed: Vec<u8> = cache.get_or_make(("pack tiles", &tiles), || vec![1, 2, 3]);
//! assert_eq!(cache.get_or_make(("pack tiles", &tiles), || -> Vec<u8> { unreachable!() }), packed);
//! ```

mod digest;
mod stored;

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use digest::Digest;

/// Results by the digest of their keys. It may be shared between threads.
///
/// A key starts with the name of the step and holds everything that the result depends on.
#[derive(Default)]
pub struct Cache(Mutex<State>);

#[derive(Default)]
struct State {
    entries: HashMap<Digest, Entry>,
    /// Counts builds, so that the entries that have gone unused for longest can be dropped.
    generation: u32,
    usage: Usage,
}

#[derive(Clone, Serialize, serde::Deserialize)]
struct Entry {
    last_used: u32,
    #[serde(with = "stored::whole_bytes")]
    bytes: Arc<[u8]>,
}

/// How a cache served one build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub reused: usize,
    pub made: usize,
}

/// What is kept besides the entries of the latest build, for when an edit is undone or a fault mended.
const MOST_STALE_BYTES: usize = 2 << 20;

impl Cache {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> T,
    ) -> T {
        let Ok(value) = self.get_or_try(key, || Ok::<_, Infallible>(make()));
        value
    }

    /// Failures are not remembered.
    pub fn get_or_try<T: Serialize + DeserializeOwned, E>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let key = Digest::of((std::any::type_name::<T>(), key));
        if let Some(value) = self.get(key).and_then(|bytes| postcard::from_bytes(&bytes).ok()) {
            return Ok(value);
        }
        let value = make()?;
        if let Ok(bytes) = postcard::to_allocvec(&value) {
            self.insert(key, bytes);
        }
        Ok(value)
    }

    pub fn get(&self, key: Digest) -> Option<Arc<[u8]>> {
        let state = &mut *self.state();
        let entry = state.entries.get_mut(&key)?;
        entry.last_used = state.generation;
        state.usage.reused += 1;
        Some(entry.bytes.clone())
    }

    pub fn insert(&self, key: Digest, bytes: impl Into<Arc<[u8]>>) {
        let state = &mut *self.state();
        state.entries.insert(key, Entry { last_used: state.generation, bytes: bytes.into() });
        state.usage.made += 1;
    }

    /// Ends a build: drops what has long gone unused, and returns the counts since the last call.
    pub fn finish_build(&self) -> Usage {
        let state = &mut *self.state();
        let age = |entry: &Entry| state.generation.wrapping_sub(entry.last_used);
        let mut stale: Vec<_> = (state.entries.iter())
            .filter(|(_, entry)| age(entry) > 0)
            .map(|(key, entry)| (age(entry), *key, size_of::<Digest>() + entry.bytes.len()))
            .collect();
        stale.sort_unstable();
        let mut kept = 0;
        for (_, key, size) in stale {
            kept += size;
            if kept > MOST_STALE_BYTES {
                state.entries.remove(&key);
            }
        }
        state.generation = state.generation.wrapping_add(1);
        std::mem::take(&mut state.usage)
    }

    /// Every change to the state is whole before the lock is released, so a panic elsewhere leaves it sound.
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
