//! A few seconds of input, played in a loop under the newest numbers.

use cartwright_base::Diagnostic;

use super::engine::Position;
use super::history::Clip;
use super::machine::{Cartridge, Event, Machine, SaveState};

pub struct Replay {
    clip: Clip,
    /// Where play goes on afterwards.
    pub resume: SaveState,
    /// The clip's start, with the newest cartridge in.
    start: SaveState,
    pub new_path: Vec<Position>,
    next: usize,
}

impl Replay {
    pub fn new(clip: Clip, machine: &mut Machine, cartridge: &Cartridge) -> Result<Self, Diagnostic> {
        let mut replay =
            Self { clip, resume: machine.save(), start: machine.save(), new_path: Vec::new(), next: 0 };
        replay.trace(machine, cartridge)?;
        Ok(replay)
    }

    pub fn old_path(&self) -> &[Position] {
        &self.clip.path
    }

    /// Runs the whole clip at once, so that the new path need not be waited for, and goes back to its start.
    pub fn trace(&mut self, machine: &mut Machine, cartridge: &Cartridge) -> Result<(), Diagnostic> {
        machine.load(&self.clip.start.saved)?;
        machine.insert(cartridge)?.map_or(Ok(()), |poke| machine.apply(&Event::Poke(poke)))?;
        (self.start, self.next) = (machine.save(), 0);
        self.new_path.clear();
        machine.console.set_video(false);
        let traced = self.clip.events.iter().try_for_each(|event| {
            machine.apply(event)?;
            self.new_path.extend(event.is_tick().then(|| machine.hero()));
            Ok(())
        });
        machine.console.set_video(true);
        machine.console.take_audio();
        machine.load(&self.start).and(traced)
    }

    pub fn frame(&mut self, machine: &mut Machine) -> Result<(), Diagnostic> {
        if self.next == self.clip.events.len() {
            machine.load(&self.start)?;
            self.next = 0;
        }
        for event in &self.clip.events[self.next..] {
            if let Event::Tick(buttons) = event {
                self.next += usize::from(machine.frame(*buttons)?);
                break;
            }
            machine.apply(event)?;
            self.next += 1;
        }
        Ok(())
    }
}
