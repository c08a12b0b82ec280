//! Songs and sound effects for the Cartwright sound driver.
//!
//! The readers (`notation`, `uge`) make tracks of timed events (`model`). Only `encode` knows the driver's bytes.
//!
//! ```
//! use cartwright_audio::Song;
//! use cartwright_base::SourceFile;
//!
//! let text = "tempo 120\ninstrument lead duty=50 decay=3\npulse2: lead c4:8 e g c5";
//! let song = Song::read(&SourceFile::new("tune.song", text.as_bytes())).unwrap();
//! assert!(song.encode().unwrap().bytes.len() < 50);
//! ```

mod encode;
mod foreign;
mod model;
mod notation;
mod uge;

use cartwright_base::{Diagnostics, Place, SourceFile};
#[doc(hidden)]
pub use encode::song_resources;
pub use encode::{Encoded, Features};

use crate::model::{Channel, Track};
use crate::notation::Form;

/// The version of the format that [`Song::encode`] and [`Effect::encode_all`] write.
pub const FORMAT_VERSION: usize = 1;

#[derive(Clone, Debug)]
pub struct Song {
    place: Place,
    ticks_per_second: f64,
    /// It is a module, and the tracker's timer sets its tempo.
    has_timer: bool,
    tracks: [Track; 4],
}

/// A sound that takes one or two channels from the song for a moment. Its ticks are frames.
#[derive(Clone, Debug)]
pub struct Effect {
    place: Place,
    priority: u8,
    tracks: Vec<(Channel, Track)>,
}

impl Song {
    /// Reads a hUGETracker module if the name ends in `.uge`, and the text notation otherwise.
    pub fn read(file: &SourceFile) -> Result<Self, Diagnostics> {
        if file.extension() == "uge" {
            uge::song(file)
        } else {
            foreign::or_notation(file, notation::song, Form::Song)
        }
    }
}

impl Effect {
    pub fn read(file: &SourceFile) -> Result<Self, Diagnostics> {
        foreign::or_notation(file, notation::effect, Form::Effect)
    }
}
