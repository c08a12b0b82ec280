//! Where each script's local variables lie.
//!
//! No script calls itself, so a script's variables can lie just after those of all that it calls. A script that may wait
//! has them in its actor's block, since another actor may run it meanwhile. Any other has them among the numbers.

use std::collections::BTreeMap;

use cartwright_base::Diagnostic;
use cartwright_interface::word::MOST_LOCALS;

use crate::Entry;
use crate::code::{Code, Command, Instruction};

#[derive(Clone, Copy, Default)]
struct Frame {
    may_wait: bool,
    /// Where its own begin.
    first: usize,
    /// How many variables it and what it calls take: in the actor's block, and among the numbers.
    in_actor: usize,
    shared: usize,
}

pub(super) enum Local {
    InActor(usize),
    Shared(usize),
}

#[derive(Default)]
pub(super) struct Frames(BTreeMap<Entry, Frame>);

impl Frames {
    pub fn plan(scripts: &[(Entry, &Code)]) -> Result<Self, Diagnostic> {
        let mut frames = Self::default();
        if scripts.iter().all(|(_, code)| code.locals == 0 && code.calls_in_menus.is_empty()) {
            return Ok(frames);
        }
        let codes: BTreeMap<_, _> = scripts.iter().copied().collect();
        for &(entry, code) in scripts {
            if frames.find(entry, &codes).in_actor > MOST_LOCALS {
                let message = format!(
                    "this script and those that it calls have more than the limit of {MOST_LOCALS} local variables"
                );
                let error =
                    Diagnostic::error(message).note("scripts that never wait or show text do not count");
                return Err(code
                    .place
                    .iter()
                    .cloned()
                    .fold(error, Diagnostic::at)
                    .help("keep some values in words"));
            }
            if let Some((_, place)) =
                code.calls_in_menus.iter().find(|(callee, _)| frames.find(*callee, &codes).may_wait)
            {
                return Err(Diagnostic::error(
                    "a condition of this menu calls a script that waits or shows text",
                )
                .at(place.clone())
                .help("call it before the menu, and keep its result in a `var`"));
            }
        }
        Ok(frames)
    }

    fn find(&mut self, entry: Entry, codes: &BTreeMap<Entry, &Code>) -> Frame {
        if let Some(&known) = self.0.get(&entry) {
            return known;
        }
        let code = codes[&entry];
        let mut frame = Frame { may_wait: code.instructions.iter().any(may_wait), ..Frame::default() };
        for (_, callee) in code.scripts().filter(|&(command, _)| command == Command::Call) {
            let inner = self.find(callee, codes);
            frame.may_wait |= inner.may_wait;
            (frame.in_actor, frame.shared) =
                (frame.in_actor.max(inner.in_actor), frame.shared.max(inner.shared));
        }
        let taken = if frame.may_wait { &mut frame.in_actor } else { &mut frame.shared };
        frame.first = std::mem::replace(taken, *taken + code.locals);
        self.0.insert(entry, frame);
        frame
    }

    pub fn local(&self, script: Entry, index: usize) -> Local {
        let frame = self.0[&script];
        if frame.may_wait { Local::InActor(frame.first + index) } else { Local::Shared(frame.first + index) }
    }

    pub fn most_in_actor(&self) -> usize {
        self.0.values().map(|frame| frame.in_actor).max().unwrap_or(0)
    }

    pub fn most_shared(&self) -> usize {
        self.0.values().map(|frame| frame.shared).max().unwrap_or(0)
    }
}

/// Whatever needs the screen waits for a new one to show.
fn may_wait(instruction: &Instruction) -> bool {
    use Command::*;
    match instruction {
        Instruction::Jump(jump, _) => matches!(jump, crate::code::Jump::Loop),
        Instruction::Command(command, _) => {
            command.shows_text()
                || matches!(command, Wait | Until | Warp | Retry | Load | Picture | Fade | Flash)
        }
        Instruction::Label(_) => false,
    }
}
