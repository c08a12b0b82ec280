//! For tools that build on each change, and go on after a failure.

use std::time::Duration;

use cartwright_content::Tables;

use super::Project;
use crate::manifest::Manifest;

/// An editor that saves in place empties the file first, and one that keeps a backup takes it away for a moment.
const LONGEST_SAVE: Duration = Duration::from_millis(150);

impl Project {
    /// The outcome of the last build, unless a file has changed since that build read it. A failure is held back
    /// for a moment, as it may come from a half-written file.
    #[doc(hidden)]
    pub fn if_current<T, E>(&self, outcome: Result<T, E>) -> Option<Result<T, E>> {
        if outcome.is_err() && !self.has_changed() {
            std::thread::sleep(LONGEST_SAVE);
        }
        (!self.has_changed()).then_some(outcome)
    }

    /// The tables with their wrong cells, unless the manifest itself is wrong. Their files count as read by the
    /// last build, which may have failed before it came to them.
    #[doc(hidden)]
    pub fn tables_as_written(&self) -> Option<Tables> {
        let manifest = Manifest::read(&self.inputs).ok()?;
        Some(Tables::as_written(&manifest.content, &self.inputs))
    }
}
