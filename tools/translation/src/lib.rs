//! Reads and updates the gettext PO files that translate a game. A file may be up to 16 MB.
//!
//! A message is known by its source text and its plural. `msgctxt` only keeps gettext's tools from seeing duplicates.
//! This crate serves Cartwright's own crates, and may change in any release.

mod catalogue;
mod entry;
mod expression;
mod header;
mod languages;
mod parse;
mod plural;
mod similar;
mod update;

pub use catalogue::Catalogue;
pub use plural::PluralRule;
pub use update::{Message, Updated, update};
