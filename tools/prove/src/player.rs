//! A console that is played a tick at a time, and can go back.

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Checks, Console, Rom, Setup, State};

use crate::arsenal::Arsenal;
use crate::engine::{Engine, Sight};

pub struct Moment {
    state: State,
    pub sight: Sight,
}

/// The console is lent out only for reading, so nothing else in this crate can poke it.
pub struct Player {
    console: Console,
    pub engine: Engine,
    pub sight: Sight,
    pub arsenal: Arsenal,
    /// Every frame run, also those that were taken back.
    pub frames: u64,
}

impl Player {
    /// Switches on, and lets the first tick pass: until then, memory is noise.
    pub fn start(rom: &Rom, engine: Engine, setup: Setup) -> Result<Self, Diagnostic> {
        let console = Console::start(rom, setup.checks(Checks::Off).video(false))?;
        let mut player =
            Self { console, engine, sight: Sight::default(), arsenal: Arsenal::default(), frames: 0 };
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
        self.sight = self.engine.look(&self.console, &self.sight);
        self.arsenal.watch(&self.sight, &self.engine.actors(&self.console));
        Ok(())
    }

    pub fn moment(&self) -> Moment {
        Moment { state: self.console.save_state(), sight: self.sight }
    }

    pub fn go_back(&mut self, moment: &Moment) {
        self.console.load_state(&moment.state);
        self.sight = moment.sight;
    }
}
