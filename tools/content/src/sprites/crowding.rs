//! Says why the sprites do not fit VRAM.

use std::cmp::Reverse;

use cartwright_base::{Diagnostic, Diagnostics, Place};

use crate::name_list::NameList;
use crate::vram::{Block, MOST_SET_TILES, SPRITE_PAIRS};

const ROOM: usize = 2 * (SPRITE_PAIRS.end - SPRITE_PAIRS.start);

pub struct Crowding<'a> {
    pub name_list: &'a NameList,
    /// The sheets, and the sprites of each.
    pub blocks: &'a [Block],
    pub members: &'a [Vec<usize>],
    pub areas: &'a [(String, Place)],
}

impl Crowding<'_> {
    pub fn check(&self) -> Result<(), Diagnostics> {
        let mut found = Diagnostics::new();
        for (sheet, block) in self.blocks.iter().enumerate().filter(|(_, block)| block.tiles > MOST_SET_TILES)
        {
            let message = format!(
                "{} takes {} tiles, but the limit is {MOST_SET_TILES}",
                self.name(sheet),
                block.tiles
            );
            let place = self.name_list.place(self.members[sheet][0]).clone();
            found.push(Diagnostic::error(message).at(place).help("use fewer or smaller frames"));
        }
        for (area, (name, place)) in self.areas.iter().enumerate() {
            let tiles: usize = self.sheets_of(area).map(|sheet| self.blocks[sheet].tiles).sum();
            if tiles > ROOM {
                found.push(
                    Diagnostic::error(format!(
                        "the sprites of `{name}` take {tiles} tiles, but there is room for {ROOM}"
                    ))
                    .at(place.clone())
                    .note(self.list(area))
                    .help(format!(
                        "save {} tiles: use fewer frames, or move some kinds to another area",
                        tiles - ROOM
                    )),
                );
            }
        }
        found.into_result().map(drop)
    }

    /// For when each area's sprites fit, but not with one place for each in all areas.
    pub fn tangled(&self, area: usize) -> Diagnostic {
        let (name, place) = &self.areas[area];
        Diagnostic::error(format!(
            "the sprites of `{name}` cannot all be given a place among the {ROOM} tiles"
        ))
        .at(place.clone())
        .note(
            "a sprite has the same place in every area, so two that meet anywhere are kept apart everywhere",
        )
        .note(self.list(area))
        .help("take a large sprite out of this area, or use fewer frames")
    }

    fn sheets_of(&self, area: usize) -> impl Iterator<Item = usize> {
        (0..self.blocks.len()).filter(move |&sheet| self.blocks[sheet].users.contains(area))
    }

    fn name(&self, sheet: usize) -> String {
        let names: Vec<_> =
            self.members[sheet].iter().map(|&sprite| format!("`{}`", self.name_list.name(sprite))).collect();
        names.join(" with ")
    }

    fn list(&self, area: usize) -> String {
        let mut sheets: Vec<_> = self.sheets_of(area).collect();
        sheets.sort_by_key(|&sheet| Reverse(self.blocks[sheet].tiles));
        let sizes: Vec<_> = sheets
            .iter()
            .map(|&sheet| format!("{} {}", self.name(sheet), self.blocks[sheet].tiles))
            .collect();
        format!("it needs {}", sizes.join(", "))
    }
}
