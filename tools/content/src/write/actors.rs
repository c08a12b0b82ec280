//! Kinds, sprites, shapes and their palettes.

use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_gfx::MOST_PALETTES;
use cartwright_interface::layout::KindField;
use cartwright_pack::Kind as Layout;

use super::{Writer, paths};
use crate::context::all;
use crate::interface::Interface;
use crate::sprites;
use crate::tables::kinds::{Kind, Recolour, Resolved};

impl Writer<'_> {
    pub(super) fn actors(
        &mut self,
        sprites: &sprites::Compiled,
        scripts: &cartwright_script::Compiled,
        interface: &Interface,
    ) -> Result<(), Diagnostics> {
        let (game, ids) = (self.game, self.ids);
        let mut palettes = sprites.palettes.clone();
        let mut records = vec![vec![0; KindField::SIZE]; ids.kinds.values().max().map_or(0, |&id| id.into())];
        all(ids.kinds.iter().map(|(&index, &id)| {
            let kind = &game.kinds.all[index];
            let [script, event] =
                [kind.script, kind.event].map(|entry| entry.map_or(0, |entry| scripts.offset(entry)));
            self.palette(kind, sprites, &mut palettes).map(|palette| {
                let sprite = kind.sprite.map_or(0, |sprite| ids.sprites[&sprite]);
                let palette =
                    palette ^ kind.sprite.and_then(|sprite| sprites.in_shapes.get(&sprite)).unwrap_or(&0);
                let drop = kind.drop.map_or(0, |drop| ids.kinds[&drop]);
                // The hero is drawn over the others anyway.
                let is_in_front = kind.is_in_front() && index != game.hero;
                records[usize::from(id) - 1] =
                    kind.record(&Resolved { sprite, palette, drop, script, event, is_in_front });
            })
        }))?;

        let images: Vec<PathBuf> =
            ids.sprites.keys().flat_map(|&sprite| game.sprites.paths(sprite)).cloned().collect();
        self.engine_records("kinds", KindField::SIZE, records.concat(), &paths(&game.kinds.sheet));
        self.output.asset("sprites", Layout::Stream, sprites.sprites.clone(), &images);
        self.output.asset("shapes", Layout::Stream, sprites.shapes.clone(), &images);
        if self.context.colour {
            palettes.insert(0, interface.palette);
            self.output.asset("palettes", Layout::Stream, palettes.concat(), &interface.paths);
        }
        Ok(())
    }

    /// One of `[palettes]` is added to `palettes` when a kind first uses it.
    fn palette(
        &self,
        kind: &Kind,
        sprites: &sprites::Compiled,
        palettes: &mut Vec<[u8; 8]>,
    ) -> Result<u8, Diagnostic> {
        let own = kind.sprite.map(|sprite| &sprites.frames[&sprite]);
        let Some((recolour, place)) = kind.recolour.as_ref().filter(|_| self.context.colour) else {
            // An unseen actor can only show a sprite that a script gives it.
            return Ok(own.map_or(sprites.swapping_tint, |frames| frames.palette));
        };
        let refuse = |message: String, remedy| Err(Diagnostic::error(message).at(place.clone()).help(remedy));
        if own.is_some_and(|frames| frames.has_other_palettes()) {
            let message = "this kind's sprite has more than one palette, so one cannot recolour it";
            return refuse(
                message.to_owned(),
                "draw the sprite in three colours, or make a recoloured copy of it",
            );
        }
        let wanted = match *recolour {
            Recolour::LikeSprite(other) => return Ok(sprites.frames[&other].palette),
            Recolour::Palette(index) => self.game.palettes[index],
        };
        match palettes.iter().position(|palette| *palette == wanted) {
            Some(number) => Ok(number as u8),
            None if palettes.len() == MOST_PALETTES => refuse(
                format!("with this one the game has more sprite palettes than the console's {MOST_PALETTES}"),
                "name a sprite here to borrow its colours, or draw two sprites in the same colours",
            ),
            None => {
                palettes.push(wanted);
                Ok(palettes.len() as u8 - 1)
            }
        }
    }
}
