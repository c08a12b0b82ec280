//! What a player would do about a foe or a switch: pick a weapon that harms it, line up, and strike.

use cartwright_emu::Buttons;

use crate::assumptions::Assumptions;
use crate::engine::{Actor, Observation};
use crate::map::{CELL, Point};
use crate::moves::next_tool;
use crate::steering::{Axis, held, turn_and_press};
use crate::weapons::{KnownWeapons, Weapon};

/// If a blow cannot land for longer than this, the hero keeps away.
const LONGEST_WAIT: u8 = 12;
const RETREAT_TICKS: usize = 8;
/// A threat within this many pixels along an axis gives no direction to retreat in.
const RETREAT_SLACK: i32 = 4;
/// A blade or a shot still hits what is this many pixels to one side.
const AIM_SLACK: i32 = CELL / 4;
/// For the blow to land, once the weapon has got there.
const TICKS_TO_LAND: usize = 6;

/// A tool that has not been seen in use is taken to be the best of blades, so that it is tried.
const UNTRIED: Weapon = Weapon { elements: u8::MAX, damage: u8::MAX, has_fuse: false, length: Some(CELL) };

#[derive(Clone, Copy)]
pub struct Fight {
    /// From the hero to the target.
    offset: Point,
    half_size: Point,
    invulnerable_ticks: u8,
    /// A tool that harms it or may do so, and its button if it is in hand.
    weapon: Weapon,
    button: Option<Buttons>,
}

impl Fight {
    pub fn new(target: &Actor, seen: &Observation, weapons: &KnownWeapons, assumed: &Assumptions) -> Self {
        let best = weapons.against(target.elements);
        // From the side, the engine has no button for the first tool.
        let first = if seen.side_view { Buttons::NONE } else { assumed.controls.action };
        let in_hand = ([first, assumed.controls.tool].into_iter().zip(seen.tools))
            .filter(|&(button, kind)| button != Buttons::NONE && kind != 0)
            .map(|(button, kind)| (button, weapons.get(kind).unwrap_or(UNTRIED)))
            .filter(|(_, weapon)| weapon.elements & target.elements != 0)
            .find(|(_, weapon)| best.is_none_or(|best| weapon.rank() >= best.rank()));
        Self {
            offset: seen.hero.offset_to(target.at),
            half_size: target.half_size,
            invulnerable_ticks: if target.elements == 0 { u8::MAX } else { target.flash },
            weapon: in_hand.map(|(_, weapon)| weapon).or(best).unwrap_or(UNTRIED),
            button: in_hand.map(|(button, _)| button),
        }
    }

    pub fn is_at_a_distance(self) -> bool {
        self.weapon.length.is_none() && !self.weapon.has_fuse
    }

    /// None if the hero should just go nearer. `threat` leads from the hero to something harmful close by.
    pub fn obvious_move(
        self,
        seen: &Observation,
        threat: Option<Point>,
        assumed: &Assumptions,
    ) -> Option<Vec<Buttons>> {
        let delay = self.invulnerable_ticks.max(seen.cooldown);
        if delay > LONGEST_WAIT {
            let away = threat?.offset_to(Point::default());
            let upright = if seen.side_view { Buttons::NONE } else { Axis::Y.towards(away, RETREAT_SLACK) };
            return Some(held(&[(Axis::X.towards(away, RETREAT_SLACK) | upright, RETREAT_TICKS)]));
        }
        let ahead = if seen.side_view { Axis::X } else { Axis::longer(self.offset) };
        let to_edge = |axis: Axis| axis.length(self.offset) - axis.length(self.half_size);
        let (range, slack) = match self.weapon.length {
            Some(length) => (length, AIM_SLACK),
            None if self.weapon.has_fuse => (assumed.blast_range * CELL, CELL),
            None => (assumed.shot_range * CELL + CELL / 2, AIM_SLACK),
        };
        if to_edge(ahead) >= range || to_edge(ahead.other()) >= slack {
            return None;
        }
        let Some(button) = self.button else { return next_tool(assumed) };
        let flight = if self.weapon.length.is_some() { 0 } else { to_edge(ahead).max(0) as usize };
        Some(
            [
                // Turning takes the last tick of the delay.
                held(&[(Buttons::NONE, usize::from(delay).saturating_sub(1))]),
                turn_and_press(ahead.towards(self.offset, 0), button),
                held(&[(Buttons::NONE, TICKS_TO_LAND + flight / assumed.shot_speed)]),
            ]
            .concat(),
        )
    }
}
