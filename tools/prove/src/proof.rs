//! Meeting the goals one after another.

use std::path::PathBuf;

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Emulator, Rom, Setup};

use crate::goals::{Goal, Goals};
use crate::picture;
use crate::player::{Player, Snapshot};
use crate::replay::Replay;
use crate::route::Route;
use crate::search::Search;

/// Start from [`Options::default`], then set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most frames to search for a goal that names no `effort`.
    pub effort: u32,
    pub seed: u64,
    /// Legs from an unfinished run, to try before the stored ones.
    pub resume: Route,
    /// The emulator that searches. By default it is mGBA, which is faster, if that is installed.
    pub emulator: Option<Emulator>,
    pub mgba_core: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { effort: 100_000, seed: 0, resume: Route::default(), emulator: None, mgba_core: None }
    }
}

/// `frames` counts those run for that goal so far.
#[non_exhaustive]
pub enum Progress<'a> {
    Searching {
        goal: &'a str,
        frames: u64,
    },
    Met {
        goal: &'a str,
        frames: u64,
        ticks: usize,
        was_stored: bool,
        so_far: &'a Route,
    },
    /// New input is being played from power-on.
    Checking,
}

#[non_exhaustive]
pub struct Proof {
    pub route: Route,
    /// How many goals the stored input did not meet.
    pub searched: usize,
    pub frames: u64,
}

#[non_exhaustive]
pub struct Failure {
    pub error: Diagnostic,
    /// The legs that were found, and then the attempt that came nearest.
    pub route: Route,
    /// A PNG of the places reached, if a search failed.
    pub picture: Option<Vec<u8>>,
}

impl From<Diagnostic> for Box<Failure> {
    fn from(error: Diagnostic) -> Self {
        Self::new(Failure { error, route: Route::default(), picture: None })
    }
}

/// Finds input that meets every goal in turn, keeping as much of `stored` as still works.
pub fn prove(
    rom: &Rom,
    goals: &Goals,
    stored: &Route,
    options: &Options,
    mut report: impl FnMut(Progress),
) -> Result<Proof, Box<Failure>> {
    let mut prover = Prover { player: start(rom, goals, options)?, options, report: &mut report };
    std::thread::scope(|scope| {
        let mut replay = Replay::start(scope, rom, goals);
        let (mut route, mut searched) = (Route::default(), 0);
        let mut unmarked = &stored.unmarked[..];
        let mut previous: Option<Previous> = None;
        for goal in &goals.list {
            let marked = options.resume.legs.iter().chain(&stored.legs).filter(|leg| leg.0 == goal.name);
            let legs: Vec<_> = marked.map(|leg| &leg.1[..]).chain([unmarked]).collect();
            let (mut start, began) = (prover.player.snapshot(), prover.player.frames);
            let mut outcome = prover.meet(goal, &legs, options.seed);
            if let (Err(unmet), Some(previous)) = (&outcome, &previous)
                && !unmet.is_crash
            {
                // The last goal may have been met in a way that dooms this one, as with a blow on its way.
                prover.player.restore(&previous.start);
                match prover.meet(previous.goal, &[], !options.seed) {
                    Ok(earlier) => {
                        searched += usize::from(previous.was_stored);
                        route.legs.last_mut().expect("a goal came before").1 = earlier.buttons;
                        start = prover.player.snapshot();
                        outcome = prover.meet(goal, &[], !options.seed);
                    }
                    Err(unmet) if unmet.is_crash => {
                        route.legs.pop();
                        return Err(unmet.after(route));
                    }
                    Err(_) => {}
                }
            }
            let leg = match outcome {
                Ok(leg) => leg,
                Err(unmet) => return Err(unmet.after(route)),
            };
            if !stored.legs.starts_with(&route.legs) {
                replay.catch_up(&route.legs);
            }
            let Leg { buttons, was_stored } = leg;
            unmarked = unmarked.strip_prefix(&buttons[..]).unwrap_or_default();
            searched += usize::from(!was_stored);
            previous = Some(Previous { goal, start, was_stored });
            let (frames, ticks) = (prover.player.frames - began, buttons.len());
            route.legs.push((goal.name.clone(), buttons));
            (prover.report)(Progress::Met { goal: &goal.name, frames, ticks, was_stored, so_far: &route });
        }
        // An unchanged route has just been played from power-on.
        if route != *stored {
            (prover.report)(Progress::Checking);
            replay.catch_up(&route.legs);
            if let Err(error) = replay.verdict() {
                return Err(Box::new(Failure { error, route, picture: None }));
            }
        }
        Ok(Proof { route, searched, frames: prover.player.frames })
    })
}

fn start(rom: &Rom, goals: &Goals, options: &Options) -> Result<Player, Diagnostic> {
    let has_mgba = || options.mgba_core.is_some() || cartwright_emu::mgba_available();
    let emulator =
        options.emulator.unwrap_or_else(|| if has_mgba() { Emulator::Mgba } else { Emulator::SameBoy });
    let setup = Setup::new(rom.models()[0]).emulator(emulator);
    Player::start(rom, goals.engine.clone(), options.mgba_core.iter().fold(setup, Setup::mgba_core))
}

struct Leg {
    buttons: Vec<Buttons>,
    was_stored: bool,
}

struct Unmet {
    error: Diagnostic,
    is_crash: bool,
    /// The goal's name, and the attempt that came nearest.
    nearest: (String, Vec<Buttons>),
    picture: Vec<u8>,
}

impl Unmet {
    fn after(self, mut route: Route) -> Box<Failure> {
        route.legs.push(self.nearest);
        Box::new(Failure { error: self.error, route, picture: Some(self.picture) })
    }
}

/// The last goal that was met.
struct Previous<'a> {
    goal: &'a Goal,
    start: Snapshot,
    was_stored: bool,
}

struct Prover<'a> {
    player: Player,
    options: &'a Options,
    report: &'a mut dyn FnMut(Progress),
}

impl Prover<'_> {
    /// Leaves the player at the end of the leg.
    fn meet(&mut self, goal: &Goal, stored: &[&[Buttons]], seed: u64) -> Result<Leg, Box<Unmet>> {
        let effort = goal.effort.unwrap_or(self.options.effort);
        let mut search = Search::new(goal, &mut self.player, seed);
        let (error, is_crash) = match run(goal, &mut search, stored, effort, self.report) {
            Ok(Some(leg)) => return Ok(leg),
            Ok(None) => {
                let nearest = search.nearest().1.hero.cell();
                let error =
                    Diagnostic::error(format!("a way to the goal `{}` was not found in {effort} frames", goal.name))
                        .note(format!("the best attempt ended at column {}, row {}", nearest.x, nearest.y))
                        .help("if there is a way, show it with `via`, `lower` or `raise`, or give the goal more `effort`");
                (error, false)
            }
            Err(crash) => (crash.note(format!("this happened on the way to the goal `{}`", goal.name)), true),
        };
        let error = error.at(goal.written_at.clone());
        Err(Box::new(Unmet {
            error,
            is_crash,
            nearest: (goal.name.clone(), search.nearest().0),
            picture: picture::draw(goal, &search),
        }))
    }
}

/// None if the effort is spent. An error is a crash or a hang of the game.
fn run(
    goal: &Goal,
    search: &mut Search,
    stored: &[&[Buttons]],
    effort: u32,
    report: &mut dyn FnMut(Progress),
) -> Result<Option<Leg>, Diagnostic> {
    if let Some(buttons) = search.replay(stored)? {
        return Ok(Some(Leg { buttons, was_stored: true }));
    }
    let began = search.frames();
    while search.frames() - began < u64::from(effort) {
        report(Progress::Searching { goal: &goal.name, frames: search.frames() - began });
        if let Some(buttons) = search.advance()? {
            return Ok(Some(Leg { buttons, was_stored: false }));
        }
    }
    Ok(None)
}
