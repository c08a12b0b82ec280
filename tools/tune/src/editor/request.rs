//! What the editor can ask: to read a part of the project, or to make one edit.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::PathBuf;

use cartwright_content::Camera;
use cartwright_content::written::Steering;
use cartwright_gfx::Rgba;
use serde::{Deserialize, Serialize};

/// A digest of each file, as it was when the page read it.
pub type Seen = BTreeMap<String, String>;
/// An object's `kind`, `name`, `width` and `height` in cells, and its properties. An empty text removes one.
pub type ObjectValues = BTreeMap<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Query {
    Contents,
    Images,
    World,
    Area(String),
    Sprite(String),
    Text(PathBuf),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Edit {
    /// With a size in cells, the image holds its tiles. Without one, the image is the whole area.
    AddArea {
        name: String,
        view: Steering,
        image: Image,
        size: Option<(u16, u16)>,
        tile_side: Option<TileSide>,
    },
    ResizeArea {
        area: String,
        size: (u16, u16),
    },
    SetArea {
        area: String,
        setting: AreaSetting,
    },
    AddTileset {
        area: String,
        image: Image,
    },
    /// Each is a column, a row and Tiled's number for a tile.
    Tiles {
        area: String,
        layer: usize,
        tiles: Vec<(u32, u32, u32)>,
    },
    /// Each is the column and row of a square of 8x8 pixels, and a kind. With none, the tile's own collision counts.
    Collision {
        area: String,
        squares: Vec<(u32, u32, Option<String>)>,
    },
    Layer {
        area: String,
        change: LayerChange,
    },
    AddObject {
        area: String,
        cell: (f64, f64),
        values: ObjectValues,
    },
    /// `by` is in cells.
    MoveObject {
        area: String,
        object: ObjectKey,
        by: (f64, f64),
    },
    SetObject {
        area: String,
        object: ObjectKey,
        values: ObjectValues,
    },
    RemoveObject {
        area: String,
        object: ObjectKey,
    },
    /// Makes a place at the cell, unless it has one.
    LinkDoor {
        area: String,
        object: ObjectKey,
        to_area: String,
        cell: (u8, u8),
    },
    AddSprite {
        name: String,
        image: Image,
        frame: Option<[NonZeroU16; 2]>,
    },
    SetSprite {
        sprite: String,
        setting: SpriteSetting,
    },
    AddText {
        kind: TextKind,
        name: String,
    },
    SetText {
        path: PathBuf,
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Image {
    /// One that [`Query::Images`] lists.
    Project(PathBuf),
    /// `png` is in Base64.
    Upload { name: String, png: String },
}

#[derive(Clone, Copy, Deserialize)]
pub enum TileSide {
    #[serde(rename = "8")]
    Quarter = 8,
    #[serde(rename = "16")]
    Cell = 16,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AreaSetting {
    View(Steering),
    Camera(Option<Camera>),
    Song(Option<String>),
    Recolour {
        from: Rgba,
        to: Option<Rgba>,
    },
    /// The game starts at this place.
    Start(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LayerChange {
    Add { name: String },
    Rename { layer: usize, name: String },
    Show { layer: usize, on: bool },
    Move { layer: usize, up: bool },
    Remove { layer: usize },
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ObjectKey {
    /// Its index among the objects of the map.
    Map(usize),
    /// Its row in the objects table, from 0.
    Row(u32),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpriteSetting {
    Frame(Option<[NonZeroU16; 2]>),
    Margin(u16),
    Spacing(u16),
    Origin([i16; 2]),
    Hitbox([u8; 2]),
    /// Left, top, right and bottom: once for all frames, or for each frame. With none, the box is removed.
    Box {
        name: String,
        edges: Vec<[i8; 4]>,
    },
    /// With no steps, the animation is removed.
    Animation {
        name: String,
        steps: Vec<Step>,
        once: bool,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub struct Step {
    pub frame: usize,
    pub mirrored: bool,
    pub ticks: NonZeroU16,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TextKind {
    Script,
    Scenario,
    Sound,
    Manifest,
}

/// Rows count from 1, as a spreadsheet shows them.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RowEdit {
    Add {
        values: BTreeMap<String, String>,
    },
    Copy {
        row: u32,
    },
    Remove {
        row: u32,
    },
    /// Gives the field a column if it has none, and every record this text.
    FillColumn {
        field: String,
        text: String,
    },
    /// Puts a block over the records from `row` down. What is left over becomes new records.
    Paste {
        row: u32,
        fields: Vec<String>,
        block: Vec<Vec<String>>,
    },
}
