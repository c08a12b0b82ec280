//! What each of the hero's tools does, learnt by watching it in use.

use std::collections::BTreeMap;

use crate::engine::{Actor, Sight};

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
    pub fn merit(&self) -> impl Ord + use<> {
        (!self.has_fuse, self.damage)
    }
}

#[derive(Default)]
pub struct Arsenal(BTreeMap<u8, Weapon>);

impl Arsenal {
    pub fn watch(&mut self, sight: &Sight, actors: &[Actor]) {
        for actor in actors.iter().filter(|actor| actor.is_weapon && sight.tools.contains(&actor.kind)) {
            let weapon = self.0.entry(actor.kind).or_default();
            weapon.elements |= actor.elements;
            weapon.damage = actor.damage;
            weapon.has_fuse |= actor.elements == 0;
            if actor.is_attached {
                weapon.length.get_or_insert(actor.at.steps_to(sight.hero) + actor.half.x.min(actor.half.y));
            }
        }
    }

    /// The best that has been seen to be made of one of these.
    pub fn against(&self, elements: u8) -> Option<Weapon> {
        self.0.values().copied().filter(|weapon| weapon.elements & elements != 0).max_by_key(Weapon::merit)
    }

    /// None for a tool that has not been seen as a weapon.
    pub fn get(&self, kind: u8) -> Option<Weapon> {
        self.0.get(&kind).copied()
    }
}
