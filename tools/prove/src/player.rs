//! A console that is played a tick at a time, and can go back.

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Checks, Console, Rom, Setup, State};

use crate::engine::{Engine, Observation};
use crate::weapons::KnownWeapons;

pub struct Snapshot {
    state: State,
    pub seen: Observation,
}

/// The console is lent out only for reading, so nothing else in this crate can poke it.
pub struct Player {
    console: Console,
    pub engine: Engine,
    pub seen: Observation,
    pub weapons: KnownWeapons,
    /// Every frame run, also those that were taken back.
    pub frames: u64,
}

impl Player {
    /// Switches on, and lets the first tick pass: until then, memory is noise.
    pub fn start(rom: &Rom, engine: Engine, setup: Setup) -> Result<Self, Diagnostic> {
        let console = Console::start(rom, setup.checks(Checks::Off).video(false))?;
        let mut player = Self {
            console,
            engine,
            seen: Observation::default(),
            weapons: KnownWeapons::default(),
            frames: 0,
        };
        player.tick(Buttons::NONE)?;
        Ok(player)
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// Fails if the game hangs or crashes.
    pub fn tick(&mut self, buttons: Buttons) -> Result<(), Diagnostic> {
        let before = self.console.frame();
        self.console.hold(buttons);
        self.console.try_tick(self.engine.clock)?;
        self.frames += u64::from(self.console.frame() - before);
        self.seen = self.engine.observe(&self.console, &self.seen);
        Ok(())
    }

    /// Notes what the hero's tools are doing in this tick.
    pub fn learn_weapons(&mut self) {
        let tools = self.engine.actors(&self.console, |kind| self.seen.tools.contains(&kind));
        self.weapons.learn(self.seen.hero, &tools);
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.console.save_state(), seen: self.seen }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.console.load_state(&snapshot.state);
        self.seen = snapshot.seen;
    }
}
