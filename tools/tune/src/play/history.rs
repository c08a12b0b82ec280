//! Everything done since power-on, and states from the last minute of it.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use cartwright_emu::Buttons;

use super::engine::Position;
use super::machine::{Event, Machine, Saved};

const TICKS_BETWEEN_MOMENTS: usize = 10;
const MOST_MOMENTS: usize = 360;
/// A take starts this many ticks before the last button was let go, and goes on until a jump has landed.
const TAKE_LEAD: usize = 180;
const TAKE_TAIL: usize = 60;

pub struct Moment {
    pub saved: Saved,
    /// How many events, and how many ticks, came before it.
    pub events: usize,
    ticks: usize,
    is_free: bool,
}

#[derive(Default)]
pub struct History {
    pub events: Vec<Event>,
    /// Where the hero was after each tick.
    path: Vec<Position>,
    moments: VecDeque<Rc<Moment>>,
    /// Kept apart from the moments, since a table may be edited for minutes after the jump that it is to change.
    take: Option<(Rc<Moment>, usize)>,
}

/// The last few seconds in which buttons were pressed.
pub struct Take {
    pub start: Rc<Moment>,
    pub events: Vec<Event>,
    pub path: Vec<Position>,
}

impl History {
    pub fn ticks(&self) -> usize {
        self.path.len()
    }

    /// Notes an event that the machine has just been through.
    pub fn record(&mut self, event: Event, machine: &Machine) {
        let buttons = if let Event::Tick(buttons) = event { Some(buttons) } else { None };
        self.events.push(event);
        let Some(buttons) = buttons else { return };
        self.path.push(machine.hero());
        if buttons != Buttons::NONE {
            self.take = self.take_start().map(|start| (start, self.ticks())).or(self.take.take());
        }
        if self.moments.back().is_none_or(|last| self.ticks() >= last.ticks + TICKS_BETWEEN_MOMENTS) {
            self.keep_moment(machine);
        }
    }

    pub fn keep_moment(&mut self, machine: &Machine) {
        if self.moments.len() == MOST_MOMENTS {
            self.moments.pop_front();
        }
        let (events, ticks, is_free) = (self.events.len(), self.ticks(), machine.is_free());
        self.moments.push_back(Rc::new(Moment { saved: machine.save(), events, ticks, is_free }));
    }

    /// The oldest free moment within reach that is in the hero's present area, with no poke since that moved it.
    fn take_start(&self) -> Option<Rc<Moment>> {
        let stayed = |ticks: Range<usize>| {
            self.path[ticks].windows(2).all(|pair| {
                pair[0].area == pair[1].area && (pair[0].x - pair[1].x).hypot(pair[0].y - pair[1].y) <= 16.0
            })
        };
        let recent = self.moments.iter().rev().take_while(|moment| self.ticks() - moment.ticks <= TAKE_LEAD);
        let near = recent.take_while(|moment| stayed(moment.ticks.saturating_sub(1)..self.ticks()));
        near.filter(|moment| moment.is_free).last().cloned()
    }

    pub fn take(&self) -> Option<Take> {
        let (start, last_press) = self.take.clone()?;
        let end = self.ticks().min(last_press + TAKE_TAIL);
        let mut ticks = start.ticks;
        let events = self.events[start.events..].iter().take_while(|event| {
            ticks += usize::from(matches!(event, Event::Tick(_)));
            ticks <= end
        });
        Some(Take { events: events.cloned().collect(), path: self.path[start.ticks..end].to_vec(), start })
    }

    pub fn moment_before_now(&self) -> Option<Rc<Moment>> {
        self.moments.iter().rev().find(|moment| moment.ticks < self.ticks()).cloned()
    }

    pub fn last_free_moment(&self) -> Option<Rc<Moment>> {
        self.moments.iter().rev().find(|moment| moment.is_free).cloned()
    }

    /// Forgets what came after a moment, and returns those events.
    pub fn cut_at(&mut self, moment: &Moment) -> Vec<Event> {
        self.path.truncate(moment.ticks);
        self.moments.retain(|other| other.events <= moment.events);
        self.take = (self.take.take())
            .filter(|(start, _)| start.events < moment.events)
            .map(|(start, last_press)| (start, last_press.min(moment.ticks)));
        self.events.split_off(moment.events)
    }
}
