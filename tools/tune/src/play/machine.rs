//! A console whose cartridge can be changed while it runs.

use std::sync::Arc;

use cartwright_base::Diagnostic;
use cartwright_build::Build;
use cartwright_emu::{Address, Buttons, Checks, Console, Frames, Model, Rom, Screen, Setup, State};
pub use cartwright_interface::state::CLOCK;

use super::engine::{Engine, Position, Reload, Scene};

const LONGEST_TICK: Frames = Frames(600);

/// A build, ready to run. Cloning it is cheap.
#[derive(Clone)]
pub struct Cartridge {
    pub build: Arc<Build>,
    pub rom: Rom,
}

impl Cartridge {
    pub fn new(build: Arc<Build>) -> Result<Self, Diagnostic> {
        Ok(Self { rom: Rom::new(&build.rom, &build.sym)?, build })
    }
}

/// A change to memory. Its place is kept as written, since new code moves the symbols.
#[derive(Clone)]
pub struct Poke {
    pub place: String,
    pub bytes: Vec<u8>,
}

impl Poke {
    pub fn byte(place: &str, byte: u8) -> Self {
        Self { place: place.to_owned(), bytes: vec![byte] }
    }
}

#[derive(Clone)]
pub enum Event {
    Tick(Buttons),
    Poke(Poke),
}

/// A state, with the cartridge that its addresses point into.
pub struct Saved {
    state: State,
    cartridge: Cartridge,
    shown: Scene,
}

pub struct Machine {
    pub console: Console,
    pub engine: Option<Engine>,
    /// The actors as they were when the screen was drawn, which is a frame behind memory.
    pub shown: Scene,
    cartridge: Cartridge,
    clock: Option<Address>,
}

impl Machine {
    pub fn start(cartridge: &Cartridge, model: Model) -> Result<Self, Diagnostic> {
        let mut console =
            Console::start(&cartridge.rom, Setup::new(model).checks(Checks::Collect).audio(true))?;
        let clock = cartridge.rom.locate(CLOCK).ok();
        // It powers on as noise, and the game's clearing it must not count as a tick.
        clock.map_or(Ok(()), |clock| console.try_poke(clock, &[0]))?;
        let engine = Engine::of(&cartridge.rom).ok();
        Ok(Self { console, engine, shown: Scene::default(), cartridge: cartridge.clone(), clock })
    }

    pub fn has_clock(&self) -> bool {
        self.clock.is_some()
    }

    pub fn is_free(&self) -> bool {
        self.engine.as_ref().is_none_or(|engine| engine.is_free(&self.console))
    }

    pub fn hero(&self) -> Position {
        self.engine.as_ref().map(|engine| engine.hero(&self.console)).unwrap_or_default()
    }

    /// Returns whether a tick began in it. In a ROM with no clock, one always does.
    pub fn frame(&mut self, buttons: Buttons) -> Result<bool, Diagnostic> {
        if let Some(engine) = self.engine.as_ref().filter(|_| self.console.frame() > 0) {
            self.shown = engine.scene(&self.console);
        }
        let before = self.clock.map(|clock| self.console.byte(clock));
        self.console.hold(buttons);
        self.console.try_run(Frames(1))?;
        Ok(self.clock.is_none_or(|clock| Some(self.console.byte(clock)) != before))
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), Diagnostic> {
        let buttons = match event {
            Event::Poke(poke) => return self.console.try_poke(&poke.place, &poke.bytes),
            Event::Tick(buttons) => *buttons,
        };
        for _ in 0..LONGEST_TICK.0 {
            if self.frame(buttons)? {
                return Ok(());
            }
        }
        Err(Diagnostic::error(format!("the game hangs: `{CLOCK}` stood still for {} frames", LONGEST_TICK.0)))
    }

    /// Changes to a cartridge with the same code. The poke, if any, must follow: it has the engine take the data.
    pub fn insert(&mut self, new: &Cartridge) -> Result<Option<Poke>, Diagnostic> {
        let old = &self.cartridge.build;
        if Arc::ptr_eq(old, &new.build) {
            return Ok(None);
        }
        let mut poke = None;
        if let Some(engine) = self.engine.as_ref().filter(|_| old.rom != new.build.rom) {
            self.console.try_run_to(engine.tick_start, LONGEST_TICK)?;
            let reload =
                if new.build.has_same_scenery_as(old) { Reload::Records } else { Reload::Everything };
            poke = Some(Poke::byte("wReload", self.console.byte(engine.reload).max(reload as u8)));
        }
        self.console.swap_rom(&new.rom)?;
        self.cartridge = new.clone();
        Ok(poke)
    }

    pub fn save(&self) -> Saved {
        Saved {
            state: self.console.save_state(),
            cartridge: self.cartridge.clone(),
            shown: self.shown.clone(),
        }
    }

    pub fn load(&mut self, saved: &Saved) -> Result<(), Diagnostic> {
        if !Arc::ptr_eq(&self.cartridge.build, &saved.cartridge.build) {
            self.console.swap_rom(&saved.cartridge.rom)?;
            self.cartridge = saved.cartridge.clone();
        }
        self.console.load_state(&saved.state);
        self.shown = saved.shown.clone();
        Ok(())
    }

    /// The picture that a change will lead to, with no time passing.
    pub fn foresee(&mut self, ticks: usize) -> Result<(Screen, Scene), Diagnostic> {
        let now = self.save();
        let outcome = (0..ticks).try_for_each(|_| self.apply(&Event::Tick(Buttons::NONE)));
        let seen = (self.console.screen(), self.shown.clone());
        self.load(&now)?;
        outcome.map(|()| seen)
    }
}
