//! `[songs]` and `[effects]`.

use std::collections::BTreeSet;

use cartwright_base::Diagnostics;
use cartwright_records::symbol;

use crate::context::Context;
use crate::manifest::Manifest;
use crate::output::Output;
use crate::roster::Roster;

/// The engine plays the effects that have these names.
const ENGINE_EFFECTS: [&str; 5] = ["hit", "hurt", "jump", "text", "cursor"];

pub struct Sound {
    pub songs: Roster,
    pub effects: Roster,
}

impl Sound {
    pub fn read(manifest: &Manifest, context: &Context) -> Result<Self, Diagnostics> {
        let mut found = Diagnostics::new();
        let songs = context.roster("song", &manifest.songs, &mut found);
        let effects = context.roster("effect", &manifest.effects, &mut found);
        found.into_result().map(|_| Self { songs, effects })
    }

    pub fn engine_effects(&self) -> impl Iterator<Item = usize> {
        ENGINE_EFFECTS.iter().filter_map(|name| self.effects.get(name))
    }

    /// The songs and effects in use are indices into the rosters. Their ids count from 1, in that order.
    pub fn write(
        &self,
        _songs: &BTreeSet<usize>,
        effects: &BTreeSet<usize>,
        output: &mut Output,
    ) -> Result<(), Diagnostics> {
        output.content.modules.insert("SOUND", false);
        for (id, &effect) in (1..).zip(effects) {
            let name = format!("EFFECT_{}", symbol(self.effects.name(effect)));
            output.define_at(&name, id, Some(self.effects.place(effect)));
        }
        Ok(())
    }
}
