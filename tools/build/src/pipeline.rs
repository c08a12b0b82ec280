//! The one way from a project's files to its ROM: which attempts to build it are made, and which one counts.

use std::collections::HashSet;

use cartwright_base::{Diagnostic, Diagnostics, Files, Place, Severity};
use cartwright_cache::Cache;
use cartwright_interface::EngineVersion;

use crate::budget::{Budget, HeatMap};
use crate::manifest::{MANIFEST_FILE, Manifest, RomSize, Wanted};
use crate::session::{Build, Pins};
use crate::toolchain::Toolchain;

/// The code and the directory for banks take far less than half of 32 KB, so a game that needs more than this with them
/// cannot fit without.
const SURELY_BANKED: usize = RomSize::SMALLEST.bytes() * 3 / 2;

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Smallest,
    /// For a game that takes new data as it runs, with the build that is running, if any.
    Live(Option<&'a Build>),
}

pub(crate) struct Pipeline<'a> {
    pub files: &'a dyn Files,
    pub cache: &'a Cache,
    pub toolchain: &'a dyn Toolchain,
    pub purpose: Purpose<'a>,
    /// The last good build, for saying what has changed.
    pub previous: Option<&'a Budget>,
    /// The only one of the game's languages that the ROM is to have.
    pub language: Option<&'a str>,
}

pub(crate) struct Failure {
    pub diagnostics: Diagnostics,
    /// For a game that is too large, which is when its author needs these most.
    pub accounts: Option<Box<(Budget, HeatMap)>>,
    /// The game did not fit or did not link, and nothing ties it to its engine.
    pub another_engine_may_do: bool,
}

impl<Errors: Into<Diagnostics>> From<Errors> for Failure {
    fn from(errors: Errors) -> Self {
        Self { diagnostics: errors.into(), accounts: None, another_engine_may_do: false }
    }
}

/// How one attempt to build differs from another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attempt<'a> {
    /// Links what the game does not need yet, so that new data need not change the code.
    pub spare_code: bool,
    pub pins: Option<&'a Pins>,
    /// In place of the project's own.
    pub engine: Option<EngineVersion>,
    /// Keeps the engine off the restart vectors that the released engine left free.
    pub leave_vectors: bool,
    /// The most that the ROM may take, which also decides how it is addressed.
    pub size: RomSize,
    /// The ROM may be as small as that addressing allows.
    pub shrinks: bool,
    /// Its failure will not be shown, so it need not work out what to cut.
    pub is_trial: bool,
}

impl Pipeline<'_> {
    pub fn run(&self) -> Result<Build, Failure> {
        let manifest = &Manifest::read(self.files)?;
        let Purpose::Live(running) = self.purpose else { return self.smallest(manifest) };
        let pins = running.map(|build| &build.pins);
        let spare_code = pins.is_none_or(|pins| pins.spare_code);
        let roomy = Attempt { spare_code, pins, is_trial: true, ..Attempt::default() };
        // The smallest build says whether the game fits and what it needs. It also runs, if the other has no room.
        let (smallest, roomy) = rayon::join(|| self.smallest(manifest), || self.sized(manifest, roomy));
        let smallest = smallest?;
        Ok(match roomy {
            Ok(roomy) if roomy.outline.engine == smallest.outline.engine => {
                Build { budget: smallest.budget, heat_map: smallest.heat_map, ..roomy }
            }
            _ => smallest,
        })
    }

    /// The latest engine mends faults at the cost of a few bytes in some games, and has a few more labels. A game that
    /// fitted with the released engine must go on building, so that one is tried before the game is refused.
    fn smallest(&self, manifest: &Manifest) -> Result<Build, Failure> {
        self.sized(manifest, Attempt::default()).or_else(|failure| {
            let released = Attempt { engine: Some(EngineVersion::V1), is_trial: true, ..Attempt::default() };
            let may_do = failure.another_engine_may_do
                && manifest.cartridge.wanted_size() == Wanted::Exactly(RomSize::SMALLEST);
            match may_do.then(|| self.attempt(manifest, released)) {
                Some(Ok(mut build)) => {
                    build.warnings.push(built_with_released_engine(&failure));
                    Ok(build)
                }
                _ => Err(failure),
            }
        })
    }

    /// In the size that the manifest asks for. With `auto`, the last good build only says which size to try first.
    fn sized(&self, manifest: &Manifest, attempt: Attempt) -> Result<Build, Failure> {
        let exactly = |size, is_trial| self.attempt(manifest, Attempt { size, is_trial, ..attempt });
        let at_most =
            |size, is_trial| self.attempt(manifest, Attempt { size, is_trial, shrinks: true, ..attempt });
        if let Wanted::Exactly(size) = manifest.cartridge.wanted_size() {
            return exactly(size, attempt.is_trial);
        }
        // A running game cannot change its cartridge.
        if let Some(Ok(build)) = attempt.pins.map(|pins| exactly(pins.size, true)) {
            return Ok(build);
        }
        let was_flat = self.previous.is_some_and(|budget| !budget.rom_size().is_banked());
        if let Some(Ok(build)) = was_flat.then(|| exactly(RomSize::SMALLEST, true)) {
            return Ok(build);
        }
        let banked = at_most(RomSize::FOUR_MEGABYTES, true);
        let needed = match &banked {
            Ok(build) => build.budget.used,
            Err(failure) => failure.accounts.as_ref().map_or(0, |accounts| accounts.0.used),
        };
        if let Some(Ok(build)) =
            (!was_flat && needed < SURELY_BANKED).then(|| exactly(RomSize::SMALLEST, true))
        {
            return Ok(build);
        }
        match banked {
            Err(failure) if failure.accounts.is_some() => exactly(RomSize::LARGEST, attempt.is_trial),
            outcome => outcome,
        }
    }

    fn attempt(&self, manifest: &Manifest, attempt: Attempt) -> Result<Build, Failure> {
        let mut found = Diagnostics::new();
        match self.stages(manifest, attempt, &mut found) {
            Ok(build) => Ok(Build { warnings: without_repeats(found), ..build }),
            Err(failure) => Err(Failure {
                diagnostics: without_repeats(found.into_iter().chain(failure.diagnostics)),
                ..failure
            }),
        }
    }
}

fn built_with_released_engine(failure: &Failure) -> Diagnostic {
    let (old, latest) = (EngineVersion::V1, EngineVersion::LATEST);
    let message = format!("this game was built with {old}, since it does not build with {latest}");
    let errors = failure.diagnostics.iter().filter(|found| found.severity() == Severity::Error);
    let warning = Diagnostic::warning(message).at(Place::file(MANIFEST_FILE));
    (errors
        .take(1)
        .fold(warning, |warning, error| warning.note(format!("with {latest}: {}", error.message()))))
    .help(format!("mend that to get the fixes and features of {latest}"))
}

/// A fault in a shared include is found by every file that includes it, and is worth telling once.
fn without_repeats(found: impl IntoIterator<Item = Diagnostic>) -> Diagnostics {
    let mut seen = HashSet::new();
    let is_new = |diagnostic: &Diagnostic| {
        seen.insert(match diagnostic.place() {
            Some(place @ Place::Span(..)) => format!("{place}: {}", diagnostic.message()),
            _ => diagnostic.to_string(),
        })
    };
    found.into_iter().filter(is_new).collect()
}
