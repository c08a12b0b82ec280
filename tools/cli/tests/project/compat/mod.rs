//! What users made with release 0.1.0 goes on working. The material is frozen in `compat/0.1.0`, and every test works
//! on a copy of it. A failure here is mended in the product, never in that folder.

mod commands;
mod page;
mod projects;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;
use twox_hash::XxHash3_128;

use crate::{copy_sources, repository, sources_in};

const DIGEST: u128 = 0x6dca441c4972f8bd5bfca404c23ede9d;

fn frozen(name: &str) -> PathBuf {
    repository().join("compat/0.1.0").join(name)
}

fn frozen_text(name: &str) -> String {
    fs::read_to_string(frozen(name)).unwrap()
}

/// `layers` is frozen folders joined by `+`, each copied over those before it.
fn copy_of(layers: &str) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    layers.split('+').for_each(|layer| copy_sources(&frozen(layer), root.path()));
    root
}

/// The path of the first key of `released` that `today` lacks, or holds with another type. Keys may have been added.
fn lost_key(released: &Value, today: &Value) -> Option<String> {
    match (released, today) {
        (Value::Null, _) => None,
        (Value::Object(released), Value::Object(today)) => released.iter().find_map(|(key, value)| {
            let inner = today.get(key).map_or(Some(String::new()), |today| lost_key(value, today))?;
            Some(format!(".{key}{inner}"))
        }),
        (Value::Array(released), Value::Array(today)) => {
            let is_kept = |item: &&Value| today.iter().any(|other| lost_key(item, other).is_none());
            let lost = released.iter().find(|item| !is_kept(item))?;
            Some(format!("[]{}", today.first().and_then(|first| lost_key(lost, first)).unwrap_or_default()))
        }
        _ => (std::mem::discriminant(released) != std::mem::discriminant(today)).then(String::new),
    }
}

#[test]
fn a_key_that_is_gone_or_has_another_type_is_noticed() {
    let released = serde_json::json!({ "items": [{ "bytes": 1 }], "note": null });
    let lost_in = |today: &str| lost_key(&released, &serde_json::from_str(today).unwrap());
    assert_eq!(lost_in(r#"{ "items": [{ "bytes": 2, "new": true }], "note": "x" }"#), None);
    assert_eq!(lost_in(r#"{ "items": [{ "bytes": "2" }], "note": null }"#).unwrap(), ".items[].bytes");
    assert_eq!(lost_in(r#"{ "items": [], "note": null }"#).unwrap(), ".items[]");
    assert_eq!(lost_in(r#"{ "items": [{ "bytes": 2 }] }"#).unwrap(), ".note");
}

#[test]
fn the_frozen_files_are_as_they_were() {
    let mut listing = String::new();
    for name in sources_in(&frozen("")) {
        let name = name.to_str().unwrap().replace('\\', "/");
        listing += &format!("{name} {:x}\n", XxHash3_128::oneshot(&fs::read(frozen(&name)).unwrap()));
    }
    let digest = XxHash3_128::oneshot(listing.as_bytes());
    assert!(
        digest == DIGEST,
        "compat/0.1.0 has changed, to {digest:#x}. Put it back: `git status compat` and `git log compat` show how"
    );
}
