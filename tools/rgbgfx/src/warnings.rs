//! `-W` and `-w`.

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_object::{Warning, WarningFlags, WarningGroup};

pub(crate) const EMBEDDED: Warning = Warning::new("embedded", WarningGroup::Everything);
pub(crate) const TRIM_NONEMPTY: Warning = Warning::new("trim-nonempty", WarningGroup::All);
/// Accepted, though nothing is obsolete.
const OBSOLETE: Warning = Warning::new("obsolete", WarningGroup::Default);
pub(crate) const KNOWN: &[Warning] = &[EMBEDDED, OBSOLETE, TRIM_NONEMPTY];

/// What a run has found that does not stop it.
pub(crate) struct Report<'a> {
    pub flags: &'a WarningFlags,
    pub silent: bool,
    pub found: Diagnostics,
}

impl Report<'_> {
    /// A warning that has no switch of its own.
    pub fn warn(&mut self, warning: Diagnostic) {
        if !self.silent {
            self.found.push(warning);
        }
    }

    pub fn switched(&mut self, warning: Warning, message: &str, place: Place, help: &str) {
        let found = self.flags.check(warning, || message.to_owned()).filter(|_| !self.silent);
        self.found.extend(found.map(|found| found.at(place).help(help)));
    }
}
