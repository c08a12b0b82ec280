//! The game in progress: playing it, winding it back, and giving it new builds.

mod engine;
mod history;
mod machine;
mod replay;
mod scenario;
mod variables;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use cartwright_base::Diagnostic;
use cartwright_emu::{Buttons, Console, Model, Screen};

pub use self::engine::Position;
use self::engine::{Reload, Scene};
use self::history::History;
pub use self::machine::Cartridge;
use self::machine::{Event, Machine, Poke};
use self::replay::Replay;
use self::variables::Variable;

/// Sprites are drawn in one tick, copied before the next, and seen in the one after.
const TICKS_TO_SHOW: usize = 3;
/// Entering an area fades it in.
const TICKS_TO_ENTER: usize = 3;

/// How a new build got into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    Started,
    KeptState,
    Restarted,
}

pub struct Player {
    machine: Machine,
    /// The newest. After a rewind, the machine has an older one until time passes again.
    cartridge: Cartridge,
    history: History,
    /// Events to go through again, as fast as possible.
    backlog: VecDeque<Event>,
    replay: Option<Replay>,
    /// Stands in for the screen after a change to a paused game.
    foreseen: Option<(Screen, Scene)>,
}

impl Player {
    pub fn start(cartridge: Cartridge, model: Model) -> Result<Self, Diagnostic> {
        let machine = Machine::start(&cartridge, model)?;
        let history = History::default();
        Ok(Self { machine, cartridge, history, backlog: VecDeque::new(), replay: None, foreseen: None })
    }

    pub fn cartridge(&self) -> &Cartridge {
        &self.cartridge
    }

    pub fn console(&self) -> &Console {
        &self.machine.console
    }

    pub fn has_engine(&self) -> bool {
        self.machine.engine.is_some()
    }

    pub fn ticks(&self) -> usize {
        self.history.ticks()
    }

    pub fn backlog(&self) -> usize {
        self.backlog.len()
    }

    pub fn picture(&self) -> (Screen, Scene) {
        self.foreseen.clone().unwrap_or_else(|| (self.machine.console.screen(), self.machine.shown.clone()))
    }

    /// The hero's path as it was played and as it is now, during a replay.
    pub fn paths(&self) -> Option<[&[Position]; 2]> {
        self.replay.as_ref().map(|replay| [replay.old_path(), &replay.new_path])
    }

    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.machine.console.take_audio()
    }

    pub fn frame(&mut self, buttons: Buttons) -> Result<(), Diagnostic> {
        self.foreseen = None;
        if let Some(replay) = &mut self.replay {
            return replay.frame(&mut self.machine);
        }
        self.insert_newest()?;
        if self.machine.frame(buttons)? {
            self.history.record(Event::Tick(buttons), &self.machine);
        }
        Ok(())
    }

    /// Works on the backlog for about this long.
    pub fn catch_up(&mut self, time: Duration) -> Result<(), Diagnostic> {
        let began = Instant::now();
        self.foreseen = None;
        while began.elapsed() < time
            && let Some(event) = self.backlog.pop_front()
        {
            // A poke may name a symbol that the new code has lost.
            let is_poke = matches!(event, Event::Poke(_));
            if let Err(problem) = self.apply(event)
                && !is_poke
            {
                self.backlog.clear();
                return Err(problem);
            }
        }
        self.take_audio();
        Ok(())
    }

    pub fn drop_backlog(&mut self) {
        self.backlog.clear();
    }

    pub fn rewind(&mut self) -> Result<(), Diagnostic> {
        self.end_replay()?;
        let Some(moment) = self.history.moment_before_now() else { return Ok(()) };
        self.history.cut_at(&moment);
        self.backlog.clear();
        self.foreseen = None;
        self.machine.load(&moment.saved)
    }

    /// Starts from power-on, and goes through everything so far again.
    pub fn start_over(&mut self, model: Model) -> Result<(), Diagnostic> {
        let old = std::mem::replace(self, Self::start(self.cartridge.clone(), model)?);
        self.backlog = old.history.events.into_iter().chain(old.backlog).collect();
        Ok(())
    }

    pub fn take(&mut self, cartridge: Cartridge, is_paused: bool) -> Result<Arrival, Diagnostic> {
        let old = std::mem::replace(&mut self.cartridge, cartridge).build;
        let model = self.console().model();
        if !self.cartridge.build.has_same_code_as(&old) {
            return self.start_over(model).map(|()| Arrival::Restarted);
        }
        if old.rom == self.cartridge.build.rom {
            return Ok(Arrival::KeptState);
        }
        if let Some(replay) = &mut self.replay {
            return replay.trace(&mut self.machine, &self.cartridge).map(|()| Arrival::KeptState);
        }
        // New data ends running scripts, so it goes in before a cutscene or a talk, which is then played again.
        if !self.machine.is_free() {
            let Some(moment) = self.history.last_free_moment() else {
                return self.start_over(model).map(|()| Arrival::KeptState);
            };
            let again = self.history.cut_at(&moment);
            self.backlog = again.into_iter().chain(std::mem::take(&mut self.backlog)).collect();
            self.machine.load(&moment.saved)?;
        }
        self.insert_newest()?;
        self.show_change(is_paused).map(|()| Arrival::KeptState)
    }

    /// Puts the hero in a cell of an area, with all that it carries.
    pub fn enter(&mut self, area: u8, (x, y): (u8, u8)) -> Result<(), Diagnostic> {
        self.take_over()?;
        // While an area loads, the engine still reads the checkpoint.
        self.apply(Event::Tick(Buttons::NONE))?;
        let reload = Reload::Checkpoint as u8;
        let pokes = [
            ("wArea", area),
            ("wCheckpointX", x),
            ("wCheckpointY", y),
            ("wShowStatus", 1),
            ("wReload", reload),
        ];
        pokes.into_iter().try_for_each(|(place, byte)| self.apply(Event::Poke(Poke::byte(place, byte))))?;
        (0..TICKS_TO_ENTER).try_for_each(|_| self.apply(Event::Tick(Buttons::NONE)))?;
        self.history.keep_moment(&self.machine);
        self.take_audio();
        Ok(())
    }

    pub fn peek(&self, name: &str) -> Result<i64, Diagnostic> {
        Ok(Variable::named(name, &self.cartridge)?.read(self.console()))
    }

    pub fn poke(&mut self, name: &str, value: &str, is_paused: bool) -> Result<(), Diagnostic> {
        let variable = Variable::named(name, &self.cartridge)?;
        let value = self.cartridge.rom.value(value)?;
        self.take_over()?;
        self.apply(Event::Poke(variable.poke(value, self.console())?))?;
        if is_paused { self.show_change(true) } else { Ok(()) }
    }

    pub fn begin_replay(&mut self) -> Result<(), Diagnostic> {
        self.end_replay()?;
        let take = self.history.take().filter(|_| self.backlog.is_empty()).ok_or_else(|| {
            Diagnostic::error("there is nothing to replay yet").help("walk or jump first, then replay")
        })?;
        self.foreseen = None;
        self.replay = Some(Replay::new(take, &mut self.machine, &self.cartridge)?);
        Ok(())
    }

    pub fn end_replay(&mut self) -> Result<(), Diagnostic> {
        self.replay.take().map_or(Ok(()), |replay| self.machine.load(&replay.resume))
    }

    /// The text of a scenario, and whether playing it ends where the hero is now.
    pub fn scenario(&mut self, name: &str) -> Result<(String, bool), Diagnostic> {
        self.end_replay()?;
        let mut fresh = Machine::start(&self.cartridge, self.console().model())?;
        let text = scenario::record(name, &self.history.events, &mut fresh, &self.cartridge.build.outline)?;
        Ok((text, fresh.hero() == self.machine.hero()))
    }

    /// Ends whatever is playing the game in the user's stead.
    fn take_over(&mut self) -> Result<(), Diagnostic> {
        self.backlog.clear();
        self.foreseen = None;
        self.end_replay()?;
        self.insert_newest()
    }

    fn insert_newest(&mut self) -> Result<(), Diagnostic> {
        self.machine.insert(&self.cartridge)?.map_or(Ok(()), |poke| self.apply(Event::Poke(poke)))
    }

    /// Runs through the unpacking and redrawing that a console would take its time over.
    fn show_change(&mut self, is_paused: bool) -> Result<(), Diagnostic> {
        if is_paused || !self.backlog.is_empty() {
            self.foreseen = Some(self.machine.foresee(TICKS_TO_SHOW)?);
        } else {
            let held = self.history.events.iter().rfind(|event| matches!(event, Event::Tick(_))).cloned();
            let held = held.unwrap_or(Event::Tick(Buttons::NONE));
            (0..TICKS_TO_SHOW).try_for_each(|_| self.apply(held.clone()))?;
        }
        self.take_audio();
        Ok(())
    }

    fn apply(&mut self, event: Event) -> Result<(), Diagnostic> {
        self.machine.apply(&event)?;
        self.history.record(event, &self.machine);
        Ok(())
    }
}
