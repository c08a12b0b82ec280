//! The map that every importer makes.

use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_gfx::Picture;
use cartwright_records::{Draft, Entry};

/// In pixels.
pub const METATILE_SIDE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// In metatiles.
    pub width: u32,
    /// In metatiles.
    pub height: u32,
    /// The width and the height before the map was padded to whole metatiles.
    #[doc(hidden)]
    pub pixels: (u32, u32),
    /// The one of `warnings` that tells of that padding.
    #[doc(hidden)]
    pub padding_warning: Option<Diagnostic>,
    /// Row by row, an index into `metatiles`.
    pub cells: Vec<usize>,
    /// All different, in order of first use. Those that were only asked for by name come last.
    pub metatiles: Vec<Metatile>,
    /// The metatile of each of [`MapOptions::named_tiles`](crate::MapOptions) that a tileset has.
    pub named: BTreeMap<String, usize>,
    /// Every `name` that the tilesets offer.
    pub tile_names: Vec<String>,
    /// What the numbers in [`Metatile::collision`] stand for: the kinds that were given, and then any
    /// combinations of them that the map uses, such as `solid|soft`.
    pub collision_kinds: Vec<String>,
    pub properties: Vec<Entry>,
    /// In the order of the file.
    pub objects: Vec<Object>,
    /// The editor's pixel coordinates of the top-left corner, which are 0 unless the map is infinite.
    pub origin: (i32, i32),
    pub place: Place,
    pub warnings: Diagnostics,
    #[doc(hidden)]
    pub bands: Vec<LayerBand>,
}

/// The rows of metatiles that a layer with a parallax factor draws on.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LayerBand {
    pub rows: std::ops::Range<u32>,
    /// The horizontal factor.
    pub sixteenths: i32,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metatile {
    /// 16x16, and transparent where no layer covers it. If it is animated, this is the first frame.
    pub picture: Picture,
    /// Top left, top right, bottom left and bottom right, as indices into [`Map::collision_kinds`].
    pub collision: [u8; 4],
    /// Which of those quarters are drawn in front of sprites.
    #[doc(hidden)]
    pub covers: [bool; 4],
    /// None, or at least two.
    pub frames: Vec<Frame>,
    /// Those of its tiles, with names in lower case. An upper layer overrides a lower one.
    pub properties: BTreeMap<String, String>,
    /// Its pixels in an image if it comes from one, and otherwise where the map first uses it.
    pub place: Place,
    /// Its pixels in a collision image, and otherwise where the map first uses it.
    #[doc(hidden)]
    pub collision_place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub picture: Picture,
    pub milliseconds: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub layer: String,
    /// The left edge, to the nearest pixel, however the editor anchors the object.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// 0 for a point.
    pub width: u32,
    pub height: u32,
    /// The corners of a polygon or polyline, in the map's pixels. A polygon ends where it began.
    pub points: Vec<(i32, i32)>,
    /// With those inherited from its tile and template.
    pub properties: Vec<Entry>,
    pub place: Place,
}

fn find<'a>(properties: &'a [Entry], name: &str) -> Option<&'a Entry> {
    properties.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

impl Map {
    /// The metatile at a column and row. Panics outside the map.
    pub fn at(&self, x: u32, y: u32) -> &Metatile {
        assert!(x < self.width, "column {x} is outside the map");
        &self.metatiles[self.cells[(y * self.width + x) as usize]]
    }

    pub fn property(&self, name: &str) -> Option<&Entry> {
        find(&self.properties, name)
    }
}

impl Object {
    pub fn property(&self, name: &str) -> Option<&Entry> {
        find(&self.properties, name)
    }

    /// Adds the object as a row. The fields `id`, `name`, `class` (or `type`), `layer`, `x`, `y`, `width`
    /// and `height` take the object's own values, unless it has a property of that name.
    pub fn add_to(&self, table: &mut Draft) {
        let own: [(&str, &dyn ToString); 9] = [
            ("id", &self.id),
            ("name", &self.name),
            ("class", &self.class),
            ("type", &self.class),
            ("layer", &self.layer),
            ("x", &self.x),
            ("y", &self.y),
            ("width", &self.width),
            ("height", &self.height),
        ];
        let wanted = own.into_iter().filter(|(name, _)| table.schema().position(name).is_some());
        let entries = wanted.map(|(name, value)| Entry {
            name: name.to_owned(),
            text: value.to_string(),
            place: self.place.clone(),
        });
        let entries: Vec<_> = entries.chain(self.properties.iter().cloned()).collect();
        table.push(self.place.clone(), entries);
    }
}
