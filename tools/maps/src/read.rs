//! Choosing the importer for a file.

use std::collections::BTreeMap;
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Files, SourceFile};
use cartwright_gfx::Rgba;

use crate::{Map, memap, plain, tiled};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MapOptions {
    /// The kinds of collision, the first being no collision. With none listed, any name is a kind.
    pub collision_kinds: Vec<String>,
    /// Tiles to make metatiles of even if the map does not use them, by their `name` property.
    pub named_tiles: Vec<String>,
    /// For a PNG map, an image that marks what is solid.
    pub collision_image: Option<PathBuf>,
    /// The kind that each colour of the collision image stands for, if it has more than solid and empty.
    pub collision_colours: BTreeMap<Rgba, String>,
    /// Which map of a MEMAP file, if it holds several.
    pub inner_map: Option<String>,
}

/// What only the engine's areas ask of a Tiled map.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct AreaOptions {
    /// The kinds of collision that only the property `collision` names, and never a class or a ticked box.
    pub surfaces: std::ops::Range<usize>,
    /// Whether a collision shape with the outline of a slope is one.
    pub triangles: bool,
    /// Whether layers with a parallax factor are wanted as [`Map::bands`].
    pub parallax: bool,
}

/// Told how many steps of how many are done.
pub(crate) type Progress<'a> = &'a dyn Fn(usize, usize);

impl Map {
    /// Reads a Tiled map (XML or JSON), a MEMAP file or a PNG. Tilesets and images come from `files`.
    pub fn read(file: &SourceFile, files: &dyn Files, options: &MapOptions) -> Result<Self, Diagnostics> {
        Self::read_with_progress(file, files, options, &|_, _| {})
    }

    /// [`read`](Self::read), telling `progress` how many rows of how many are done.
    pub fn read_with_progress(
        file: &SourceFile,
        files: &dyn Files,
        options: &MapOptions,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Self, Diagnostics> {
        Self::import(file, files, options, &AreaOptions::default(), progress)
    }

    #[doc(hidden)]
    pub fn read_area(
        file: &SourceFile,
        files: &dyn Files,
        options: &MapOptions,
        area: &AreaOptions,
    ) -> Result<Self, Diagnostics> {
        Self::import(file, files, options, area, &|_, _| {})
    }

    fn import(
        file: &SourceFile,
        files: &dyn Files,
        options: &MapOptions,
        area: &AreaOptions,
        progress: Progress,
    ) -> Result<Self, Diagnostics> {
        let is = |signature: &[u8], extension| {
            file.bytes().starts_with(signature) || file.extension() == extension
        };
        let (is_png, is_memap) = (is(b"\x89PNG", "png"), is(b"PK\x03\x04", "memap"));
        let misplaced = |what, remedy| Err(Diagnostic::error(what).at(file.whole()).help(remedy).into());
        if options.collision_image.is_some() && !is_png {
            misplaced("only a PNG map takes a collision image", "give this map a hit layer instead")
        } else if options.inner_map.is_some() && !is_memap {
            misplaced("only a MEMAP file holds several maps", "do not name a map within this one")
        } else if is_png {
            plain::read(file, files, options, progress)
        } else if is_memap {
            memap::read(file, options, progress)
        } else {
            tiled::read(file, files, options, area, progress)
        }
    }
}
