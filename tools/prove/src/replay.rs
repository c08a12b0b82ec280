//! Playing new input from power-on in SameBoy, with no saved states, as any other tool will.
//!
//! That is slower than the search, so it runs beside it and takes each leg as soon as it is settled.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};
use std::thread::{Scope, ScopedJoinHandle};

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Rom, Setup};

use crate::goals::Goals;
use crate::player::Player;

/// Dropping it abandons the replay.
pub struct Replay<'scope> {
    legs: Sender<Vec<Buttons>>,
    sent: usize,
    thread: ScopedJoinHandle<'scope, Result<(), Diagnostic>>,
    _wanted: Arc<()>,
}

impl<'scope> Replay<'scope> {
    pub fn start(scope: &'scope Scope<'scope, '_>, rom: &'scope Rom, goals: &'scope Goals) -> Self {
        let ((legs, received), wanted) = (channel(), Arc::new(()));
        let is_wanted = Arc::downgrade(&wanted);
        Self {
            legs,
            sent: 0,
            thread: scope.spawn(move || play(rom, goals, received, &is_wanted)),
            _wanted: wanted,
        }
    }

    /// Takes those of a route's first legs that it has not had yet.
    pub fn catch_up(&mut self, legs: &[(String, Vec<Buttons>)]) {
        for (_, leg) in legs.iter().skip(self.sent) {
            // A replay that has failed listens no more, and `verdict` says why.
            drop(self.legs.send(leg.clone()));
            self.sent += 1;
        }
    }

    pub fn verdict(self) -> Result<(), Diagnostic> {
        drop(self.legs);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn play(
    rom: &Rom,
    goals: &Goals,
    legs: Receiver<Vec<Buttons>>,
    is_wanted: &Weak<()>,
) -> Result<(), Diagnostic> {
    let mut player = Player::start(rom, goals.engine.clone(), Setup::new(rom.models()[0]))?;
    // Emulators may disagree by a tick on when something that happens during a load shows in memory.
    let buttons = legs.iter().flatten().chain([Buttons::NONE]);
    let mut buttons = buttons.take_while(|_| is_wanted.strong_count() > 0);
    for goal in &goals.list {
        let fails = |how: &str| {
            Diagnostic::error(format!(
                "played from power-on in SameBoy, the input {how} the goal `{}`",
                goal.name
            ))
            .at(goal.written_at.clone())
            .help("add `--resume --emulator sameboy` to search again where the emulators differ")
            .help("look for game state that depends on load times, timers or uninitialised memory")
        };
        while !goal.is_met(player.console(), &player.seen) {
            player.tick(buttons.next().ok_or_else(|| fails("misses"))?)?;
            if !goal.is_kept(player.console()) {
                return Err(fails("breaks a `keep` of"));
            }
        }
    }
    Ok(())
}
