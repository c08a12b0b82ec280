//! What a player would do about a foe or a switch: pick a weapon that harms it, line up, and strike.

use cartwright_emu::Buttons;

use crate::arsenal::{Arsenal, Weapon};
use crate::distance::THROW;
use crate::engine::{Actor, Sight};
use crate::moves::{across, down, held, next_tool};
use crate::terrain::{CELL, Point};

/// A foe that is on guard for longer than this is not worth going for yet.
const TICKS_TO_STRIKE: u8 = 12;

#[derive(Clone, Copy)]
pub struct Fight {
    /// From the hero to the target.
    way: Point,
    half: Point,
    /// Ticks for which nothing harms it.
    guard: u8,
    /// A tool that harms it or may do so, and its button if it is in hand.
    weapon: Weapon,
    button: Option<Buttons>,
}

impl Fight {
    /// None if the actor is not one to be hit.
    pub fn new(target: &Actor, sight: &Sight, arsenal: &Arsenal) -> Option<Self> {
        if target.health == 0 && !target.awaits_hit {
            return None;
        }
        let untried = Weapon { elements: u8::MAX, damage: u8::MAX, has_fuse: false, length: Some(CELL) };
        let best = arsenal.against(target.elements);
        let in_hand = ([Buttons::A, Buttons::B].into_iter().zip(sight.tools).skip(sight.side_view.into()))
            .filter(|&(_, kind)| kind != 0)
            .map(|(button, kind)| (button, arsenal.get(kind).unwrap_or(untried)))
            .filter(|(_, weapon)| weapon.elements & target.elements != 0)
            .find(|(_, weapon)| best.is_none_or(|best| weapon.merit() >= best.merit()));
        let weapon = in_hand.map(|found| found.1).or(best).unwrap_or(untried);
        let button = in_hand.map(|found| found.0);
        let guard = if target.elements == 0 { u8::MAX } else { target.flash };
        Some(Self { way: sight.hero.way_to(target.at), half: target.half, guard, weapon, button })
    }

    pub fn is_at_a_distance(self) -> bool {
        self.weapon.length.is_none() && !self.weapon.has_fuse
    }

    /// None if the hero should just go nearer. `threat` leads from the hero to something harmful close by.
    pub fn obvious_move(self, sight: &Sight, threat: Option<Point>) -> Option<Vec<Buttons>> {
        let delay = self.guard.max(sight.cooldown);
        if delay > TICKS_TO_STRIKE {
            let back = |way: Point| down(if sight.side_view { 0 } else { -way.y }, 4);
            return threat.map(|way| held(&[(across(-way.x, 4) | back(way), 8)]));
        }
        let weapon = self.weapon;
        let Point { x, y } = self.way;
        let (face, gap, offset) = if x.abs() > y.abs() || sight.side_view {
            (across(x, 0), x.abs() - self.half.x, y.abs() - self.half.y)
        } else {
            (down(y, 0), y.abs() - self.half.y, x.abs() - self.half.x)
        };
        let is_in_range = match weapon.length {
            Some(length) => gap < length && offset < CELL / 4,
            None if weapon.has_fuse => gap < 2 * CELL && offset < CELL,
            None => gap < THROW * CELL + CELL / 2 && offset < CELL / 4,
        };
        let Some(button) = self.button else {
            return is_in_range.then(next_tool);
        };
        let flight = if weapon.length.is_some() { 0 } else { gap.max(0) as usize / 3 };
        let wait = usize::from(delay).saturating_sub(1);
        is_in_range.then(|| {
            held(&[(Buttons::NONE, wait), (face, 1), (face | button, 1), (Buttons::NONE, 6 + flight)])
        })
    }
}
