//! A whole check of a ROM: every model, and several contents of RAM at power-on.

use std::hash::{DefaultHasher, Hash, Hasher};

use cartwright_base::{Diagnostic, Diagnostics};
use rayon::prelude::*;

use crate::console::Fill;
use crate::{Breach, Checks, Console, Frames, Input, Model, Rom, Rule, Setup, Timing};

#[non_exhaustive]
pub struct CheckReport {
    /// One for each rule and address, however many models found it.
    pub breaches: Vec<Breach>,
    /// Why a run ended early, such as a hang.
    pub failure: Option<Diagnostic>,
    /// These two are from the first model.
    pub timing: Timing,
    pub frames: u32,
}

impl CheckReport {
    /// The ROM passes unless this has errors.
    pub fn diagnostics(&self) -> Diagnostics {
        self.breaches.iter().map(Breach::diagnostic).chain(self.failure.clone()).collect()
    }
}

struct Run {
    console: Console,
    outcome: Result<(), Diagnostic>,
    /// A hash of each frame.
    screens: Vec<u64>,
}

/// Plays an input on each model with the rules on, and on the first twice more, with RAM all zeros and
/// all ones. `after_frame` is called for every frame of all those runs, from several threads.
///
/// # Panics
/// If there is no model.
pub fn check(
    rom: &Rom,
    setup: &Setup,
    models: &[Model],
    input: &Input,
    length: Option<Frames>,
    after_frame: impl Fn() + Sync,
) -> Result<CheckReport, Diagnostic> {
    input.locate_clock(rom)?;
    let on = |model, checks, fill| Setup { model, checks, fill, video: model == models[0], ..setup.clone() };
    let mut setups: Vec<_> = models.iter().map(|&model| on(model, Checks::Collect, Fill::Noise)).collect();
    if !setup.allowed.contains(&Rule::RamNoise) {
        setups.extend([0x00, 0xFF].map(|byte| on(models[0], Checks::Off, Fill::Byte(byte))));
    }
    let play = |setup: Setup| {
        let (video, mut screens) = (setup.video, vec![]);
        let mut console = Console::start(rom, setup)?;
        let outcome = console.try_play(input, length, |console| {
            after_frame();
            if video {
                let mut hasher = DefaultHasher::new();
                console.screen().hash(&mut hasher);
                screens.push(hasher.finish());
            }
        });
        Ok(Run { console, outcome, screens })
    };
    let runs = setups.into_par_iter().map(play).collect::<Result<Vec<_>, Diagnostic>>()?;
    let (checked, refilled) = runs.split_at(models.len());

    let mut breaches: Vec<Breach> = vec![];
    for breach in checked.iter().flat_map(|run| run.console.breaches()) {
        match breaches.iter_mut().find(|known| (known.rule, known.address) == (breach.rule, breach.address)) {
            Some(known) => known.models.extend(&breach.models),
            None => breaches.push(breach.clone()),
        }
    }
    let first = &runs[0];
    let parts_at =
        |run: &Run| first.screens.iter().zip(&run.screens).position(|(ours, theirs)| ours != theirs);
    if let Some((frame, fill)) =
        refilled.iter().zip(["$00", "$FF"]).filter_map(|(run, fill)| Some((parts_at(run)?, fill))).min()
    {
        let detail = format!("the screen differs from this frame on when RAM starts as {fill}");
        // An unwritten byte that was read is the likely cause.
        let read = breaches.iter().find(|breach| breach.rule == Rule::UninitialisedRead);
        let address = read.map_or(0x100.into(), |breach| breach.address);
        breaches.push(Breach::new(Rule::RamNoise, detail, rom, address, models[0], (frame as u32, 144)));
    }
    let locked = breaches.iter().any(|breach| breach.rule == Rule::IllegalOpcode);
    let failure = runs.iter().find_map(|run| run.outcome.clone().err()).filter(|_| !locked);
    Ok(CheckReport {
        breaches,
        failure,
        timing: first.console.timing().clone(),
        frames: first.console.frame(),
    })
}
