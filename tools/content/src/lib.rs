//! A game's assets in the layouts that the Cartwright engine reads.

mod compiled;

use cartwright_base::{Diagnostics, Files, SourceText};
use cartwright_cache::Cache;
use serde::Deserialize;

pub use compiled::{Content, SourcedAsset, TileOrigin, VramUse};

/// Every key of `cartwright.toml` but `version`, `[cartridge]` and `[build]`.
///
/// The build reports what serde refuses, with its place and the name that was probably meant. For that, each
/// table denies unknown fields, and none is `flatten` or `untagged`.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {}

/// What the build lends to [`compile`].
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The project's files. Every read is noted, so that a change to the file starts a new build.
    pub files: &'a dyn Files,
    /// The manifest's text, for turning a `toml::Spanned` into a place.
    pub manifest: &'a SourceText,
    pub cache: &'a Cache,
    /// False in a bare project, which has only its own assembly and the decoders.
    pub engine: bool,
    pub colour: bool,
    pub saves: bool,
    /// Asks for code that the data does not need yet, so that new data need not change the code.
    pub tuning: bool,
    /// The M-cycles that the slowest load may take.
    pub load_cycles: u64,
}

pub fn compile(_manifest: &Manifest, _context: &Context) -> Result<Content, Diagnostics> {
    Ok(Content::default())
}
