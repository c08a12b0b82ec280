//! Meeting the goals one after another, and checking the result.

use std::path::PathBuf;

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Emulator, Rom, Setup};

use crate::goals::{Goal, Goals};
use crate::picture;
use crate::player::Player;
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
    let setup = Setup::new(rom.models()[0]);
    let mut player = start(rom, goals, &setup, options)?;
    let (mut route, mut searched) = (Route::default(), 0);
    let mut unmarked = &stored.unmarked[..];
    for goal in &goals.list {
        let marked = options
            .resume
            .legs
            .iter()
            .chain(&stored.legs)
            .filter(|leg| leg.0 == goal.name)
            .map(|leg| &leg.1[..]);
        let legs: Vec<_> = marked.chain([unmarked]).collect();
        let began = player.frames;
        let mut search = Search::new(goal, &mut player, options.seed);
        let (leg, was_stored) = match meet(goal, &mut search, &legs, options, &mut report) {
            Ok(found) => found,
            Err(error) => {
                route.legs.push((goal.name.clone(), search.nearest().0));
                return Err(Box::new(Failure { error, route, picture: Some(picture::draw(goal, &search)) }));
            }
        };
        unmarked = unmarked.strip_prefix(&leg[..]).unwrap_or_default();
        searched += usize::from(!was_stored);
        let (frames, ticks) = (player.frames - began, leg.len());
        route.legs.push((goal.name.clone(), leg));
        report(Progress::Met { goal: &goal.name, frames, ticks, was_stored, so_far: &route });
    }
    // An unchanged route has just been played from power-on.
    if route != *stored {
        report(Progress::Checking);
        if let Err(error) = check(Player::start(rom, goals.engine, setup)?, goals, &route) {
            return Err(Box::new(Failure { error, route, picture: None }));
        }
    }
    Ok(Proof { route, searched, frames: player.frames })
}

fn start(rom: &Rom, goals: &Goals, setup: &Setup, options: &Options) -> Result<Player, Diagnostic> {
    let has_mgba = || options.mgba_core.is_some() || cartwright_emu::mgba_available();
    let emulator =
        options.emulator.unwrap_or_else(|| if has_mgba() { Emulator::Mgba } else { Emulator::SameBoy });
    let setup = options.mgba_core.iter().fold(setup.clone().emulator(emulator), Setup::mgba_core);
    Player::start(rom, goals.engine, setup)
}

/// The goal's leg, and whether it is a stored one. The player is left at its end.
fn meet(
    goal: &Goal,
    search: &mut Search,
    stored: &[&[Buttons]],
    options: &Options,
    report: &mut impl FnMut(Progress),
) -> Result<(Vec<Buttons>, bool), Diagnostic> {
    let crashed = |error: Diagnostic| {
        error
            .at(goal.written_at.clone())
            .note(format!("this happened on the way to the goal `{}`", goal.name))
    };
    if let Some(leg) = search.replay(stored).map_err(crashed)? {
        return Ok((leg, true));
    }
    let (began, effort) = (search.frames(), goal.effort.unwrap_or(options.effort));
    while search.frames() - began < u64::from(effort) {
        report(Progress::Searching { goal: &goal.name, frames: search.frames() - began });
        if let Some(leg) = search.advance().map_err(crashed)? {
            return Ok((leg, false));
        }
    }
    let nearest = search.nearest().1.hero.cell();
    Err(Diagnostic::error(format!("a way to the goal `{}` was not found in {effort} frames", goal.name))
        .at(goal.written_at.clone())
        .note(format!("the best attempt ended at column {}, row {}", nearest.x, nearest.y))
        .help("if there is a way, show it with `via`, `lower` or `raise`, or give the goal more `effort`"))
}

/// Plays the route in one go, with no saved states, as any other tool will.
fn check(mut player: Player, goals: &Goals, route: &Route) -> Result<(), Diagnostic> {
    // Emulators may disagree by a tick on when something that happens during a load shows in memory.
    let mut buttons = route.buttons().chain([Buttons::NONE]);
    for goal in &goals.list {
        while !goal.is_met(player.console(), &player.sight) {
            player.tick(buttons.next().ok_or_else(|| {
                Diagnostic::error(format!(
                    "played from power-on in SameBoy, the input misses the goal `{}`",
                    goal.name
                ))
                .at(goal.written_at.clone())
                .help("look for game state that depends on load times, timers or uninitialised memory")
            })?)?;
        }
    }
    Ok(())
}
