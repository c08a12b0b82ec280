//! What the command line, or a build, can choose.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::{Settings, StateFeature};

/// Build one with `..Options::default()`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order for a file that is not found from the working folder (`-I`).
    pub include_paths: Vec<PathBuf>,
    /// String constants, as name and text (`-D`).
    pub defines: Vec<(String, String)>,
    /// Read before the main file (`-P`).
    pub preincludes: Vec<PathBuf>,
    /// Exports every label (`-E`).
    pub export_all: bool,
    /// The starting values of what `OPT` can change.
    pub settings: Settings,
    pub missing_files: MissingFiles,
    /// Stops at this many errors (`-X`).
    pub max_errors: Option<NonZeroUsize>,
    /// Shows at most this many of the calls that led to a message (`-B N`).
    pub shown_calls: Option<NonZeroUsize>,
    /// Shows calls marked with `?` too (`-B all`).
    pub show_quiet_calls: bool,
    /// What the date and time symbols tell, in seconds since 1970.
    pub timestamp: i64,
    /// The symbols for local time follow the system's time zone, rather than UTC.
    pub local_time: bool,
    /// Lists of what to write out as source at the end (`-s`).
    pub state_dumps: Vec<Vec<StateFeature>>,
}

/// What happens when `INCLUDE`, `INCBIN` or `READFILE` names a file that does not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingFiles {
    #[default]
    Fail,
    /// Lists it as a dependency and stops (`-MG`).
    Stop,
    /// Lists it as a dependency and carries on (`-MC`).
    Continue,
}
