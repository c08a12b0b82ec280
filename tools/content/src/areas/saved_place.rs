//! A place in a form that the cache can hold.

use std::path::PathBuf;

use cartwright_base::{PixelRect, Place};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SavedPlace {
    File(PathBuf),
    Pixels(PathBuf, [u32; 4]),
    Part(PathBuf, String),
}

impl SavedPlace {
    /// Maps name their parts as their editors do, so a line or a cell never needs saving.
    pub fn of(place: &Place) -> Self {
        let path = place.path().to_owned();
        match place {
            Place::Pixels(_, rect) => Self::Pixels(path, [rect.x, rect.y, rect.width, rect.height]),
            Place::Part(_, description) => Self::Part(path, description.to_string()),
            _ => Self::File(path),
        }
    }

    pub fn place(&self) -> Place {
        match self {
            Self::File(path) => Place::file(path),
            &Self::Pixels(ref path, [x, y, width, height]) => {
                Place::Pixels(path.as_path().into(), PixelRect { x, y, width, height })
            }
            Self::Part(path, description) => Place::Part(path.as_path().into(), description.as_str().into()),
        }
    }
}
