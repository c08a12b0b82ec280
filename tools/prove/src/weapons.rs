//! What each of the hero's tools does, learnt by watching it in use.

use std::collections::BTreeMap;

use crate::engine::Actor;
use crate::map::Point;

#[derive(Clone, Copy, Default)]
pub struct Weapon {
    /// All that it has been seen to be made of.
    pub elements: u8,
    pub damage: u8,
    /// Like a bomb, it is made of nothing until it goes off.
    pub has_fuse: bool,
    /// For one that stays in the hand, the pixels from the hero to its far end.
    pub length: Option<i32>,
}

impl Weapon {
    /// The higher the better.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.has_fuse, self.damage)
    }
}

#[derive(Default)]
pub struct KnownWeapons(BTreeMap<u16, Weapon>);

impl KnownWeapons {
    /// `tools` are actors of the kinds that the hero has in hand.
    pub fn learn(&mut self, hero: Point, tools: &[Actor]) {
        for actor in tools.iter().filter(|actor| actor.is_weapon) {
            let weapon = self.0.entry(actor.kind).or_default();
            weapon.elements |= actor.elements;
            weapon.damage = actor.damage;
            weapon.has_fuse |= actor.elements == 0;
            if actor.is_attached {
                weapon
                    .length
                    .get_or_insert(actor.at.manhattan_to(hero) + actor.half_size.x.min(actor.half_size.y));
            }
        }
    }

    /// The best that has been seen to be made of one of these.
    pub fn against(&self, elements: u8) -> Option<Weapon> {
        self.0.values().copied().filter(|weapon| weapon.elements & elements != 0).max_by_key(Weapon::rank)
    }

    /// None for a tool that has not been seen as a weapon.
    pub fn get(&self, kind: u16) -> Option<Weapon> {
        self.0.get(&kind).copied()
    }
}
