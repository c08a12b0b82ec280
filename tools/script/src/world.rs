//! What scripts need to know about the rest of the game.

use cartwright_interface::EngineVersion;

use crate::{Name, Resources};

/// A family of things that scripts refer to by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Namespace {
    /// Ids are 1 to 255.
    Flag,
    /// Ids are 0 to 63.
    Counter,
    /// Ids start at 1; `none` is 0 and is never asked for. The same holds for sprites, songs and filters.
    Kind,
    /// A kind given to `tool_a` or `tool_b`, which the hero may then use in any area.
    Tool,
    Sprite,
    Song,
    Filter,
    Effect,
    /// Ids start at 0, for `idle`.
    Pose,
    Area,
    /// Written `area.place`, and looked up with [`World::spot`].
    Place,
    /// The id is the element's mask.
    Element,
}

impl Namespace {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Flag => "flag",
            Self::Counter => "counter",
            Self::Kind | Self::Tool => "kind",
            Self::Sprite => "sprite",
            Self::Song => "song",
            Self::Filter => "filter",
            Self::Effect => "sound effect",
            Self::Pose => "pose",
            Self::Area => "area",
            Self::Place => "place",
            Self::Element => "element",
        }
    }
}

/// A script's use of a named thing.
#[derive(Clone, Debug)]
pub struct Reference {
    pub namespace: Namespace,
    pub name: Name,
}

/// A cell of an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub area: u8,
    pub x: u8,
    pub y: u8,
}

/// How far a game goes beyond what one byte can number and 32 KB can hold.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Scale {
    /// Scripts and texts that outgrow one asset may be put in several.
    pub allows_pages: bool,
    pub is_banked: bool,
    /// Some flag, kind or area is numbered past the released limit.
    pub has_wide_ids: bool,
    pub has_wide_flags: bool,
    pub has_wide_areas: bool,
}

/// Names are passed in lower case.
pub trait World {
    fn id(&self, namespace: Namespace, name: &str) -> Option<u8>;

    /// Everything in a namespace, to suggest for a misspelt name.
    fn names(&self, namespace: Namespace) -> Vec<String>;

    fn spot(&self, area_dot_place: &str) -> Option<Spot>;

    /// One byte for each column that the glyph advances by, with the top pixel in bit 0. The last column is
    /// the gap before the next glyph, and is not drawn.
    fn glyph(&self, character: char) -> Option<Vec<u8>>;

    /// As [`id`](Self::id), for a game whose flags, kinds or areas may be numbered past 255.
    #[doc(hidden)]
    fn wide_id(&self, namespace: Namespace, name: &str) -> Option<u16> {
        self.id(namespace, name).map(u16::from)
    }

    /// As [`spot`](Self::spot): the area's id, and the cell.
    #[doc(hidden)]
    fn wide_spot(&self, area_dot_place: &str) -> Option<(u16, [u8; 2])> {
        self.spot(area_dot_place).map(|Spot { area, x, y }| (area.into(), [x, y]))
    }

    #[doc(hidden)]
    fn scale(&self) -> Scale {
        Scale::default()
    }

    #[doc(hidden)]
    fn resources(&self) -> &Resources {
        static NONE: std::sync::LazyLock<Resources> = std::sync::LazyLock::new(Resources::default);
        &NONE
    }

    /// The engine that will run the bytecode.
    #[doc(hidden)]
    fn engine(&self) -> EngineVersion {
        EngineVersion::LATEST
    }

    /// Whether an actor of this kind matters more to the player than a shot does.
    #[doc(hidden)]
    fn outranks_shots(&self, _kind: &str) -> bool {
        false
    }
}
