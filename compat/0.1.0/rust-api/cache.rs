use cartwright_cache::*;

fn Cache_to_bytes(this: &Cache, writer: Digest) -> Vec<u8> { Cache::to_bytes(this, writer) }
fn Cache_from_bytes(bytes: &[u8], reader: Digest) -> Cache { Cache::from_bytes(bytes, reader) }
fn Cache_new() -> Cache { Cache::new() }
fn Cache_get_or_make<T: serde::Serialize + serde::de::DeserializeOwned>(this: &Cache, key: impl std::hash::Hash, make: impl FnOnce() -> T) -> T { Cache::get_or_make(this, key, make) }
fn Cache_get_or_try<T: serde::Serialize + serde::de::DeserializeOwned, E>(this: &Cache, key: impl std::hash::Hash, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> { Cache::get_or_try(this, key, make) }
fn Cache_get(this: &Cache, key: Digest) -> Option<std::sync::Arc<[u8]>> { Cache::get(this, key) }
fn Cache_insert(this: &Cache, key: Digest, bytes: impl Into<std::sync::Arc<[u8]>>) { Cache::insert(this, key, bytes) }
fn Cache_finish_build(this: &Cache) -> Usage { Cache::finish_build(this) }
implements!(Cache: Default + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Digest_of(value: impl std::hash::Hash) -> Digest { Digest::of(value) }
fn Digest_of_bytes(bytes: &[u8]) -> Digest { Digest::of_bytes(bytes) }
implements!(Digest: Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + serde::Deserialize<'static> + serde::Serialize + std::fmt::Debug + std::fmt::Display + std::hash::Hash + std::panic::RefUnwindSafe + std::panic::UnwindSafe);

fn Usage_fields(this: &Usage) { let _: &usize = &this.reused; let _: &usize = &this.made; }
fn Usage_literal(reused: usize, made: usize) -> Usage { Usage { reused, made } }
implements!(Usage: Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::panic::RefUnwindSafe + std::panic::UnwindSafe);
