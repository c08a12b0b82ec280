//! Says why the sprites do not fit VRAM.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_interface::EngineVersion;

use crate::name_list::NameList;
use crate::vram::{Block, MOST_SET_TILES, SPRITE_PAIRS};

const ROOM: usize = 2 * (SPRITE_PAIRS.end - SPRITE_PAIRS.start);

pub struct Crowding<'a> {
    pub name_list: &'a NameList,
    /// The sheets, and the sprites of each.
    pub blocks: &'a [Block],
    pub members: &'a [Vec<usize>],
    pub areas: &'a [(String, Place)],
    /// The sprites that streaming would shrink but cannot serve, each with the reason.
    pub unstreamable: BTreeMap<usize, Obstacle<'a>>,
}

pub enum Obstacle<'a> {
    /// Several actors may show the sprite at once, for this reason.
    Shared(&'a str),
    FirstEngine,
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
            let problem = Diagnostic::error(message).at(place).help("use fewer or smaller frames");
            found.push(self.with_reasons(problem, [sheet]));
        }
        for (area, (name, place)) in self.areas.iter().enumerate() {
            let tiles: usize = self.sheets_of(area).map(|sheet| self.blocks[sheet].tiles).sum();
            if tiles > ROOM {
                found.push(
                    self.with_reasons(
                        Diagnostic::error(format!(
                            "the sprites of `{name}` take {tiles} tiles, but there is room for {ROOM}"
                        ))
                        .at(place.clone())
                        .note(self.list(area))
                        .help(format!(
                            "save {} tiles: use fewer frames, or move some kinds to another area",
                            tiles - ROOM
                        )),
                        self.sheets_of(area),
                    ),
                );
            }
        }
        found.into_result().map(drop)
    }

    /// Groups of sheets, of each of which one must shrink: a sheet that is too large, or those of a full area.
    pub fn overfull(&self) -> Vec<Vec<usize>> {
        let large = (0..self.blocks.len()).filter(|&sheet| self.blocks[sheet].tiles > MOST_SET_TILES);
        let areas = (0..self.areas.len()).map(|area| Vec::from_iter(self.sheets_of(area)));
        let full =
            areas.filter(|sheets| sheets.iter().map(|&sheet| self.blocks[sheet].tiles).sum::<usize>() > ROOM);
        large.map(|sheet| vec![sheet]).chain(full).collect()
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

    pub fn sheets_of(&self, area: usize) -> impl Iterator<Item = usize> {
        (0..self.blocks.len()).filter(move |&sheet| self.blocks[sheet].users.contains(area))
    }

    fn with_reasons(&self, problem: Diagnostic, sheets: impl IntoIterator<Item = usize>) -> Diagnostic {
        let sprites = sheets.into_iter().flat_map(|sheet| &self.members[sheet]);
        sprites.filter_map(|sprite| self.unstreamable.get_key_value(sprite)).fold(
            problem,
            |problem, (&sprite, why)| {
                let name = self.name_list.name(sprite);
                let could = format!("`{name}` could load each frame as it is shown");
                match why {
                    Obstacle::Shared(why) => {
                        problem.note(format!("{could} if one actor had it, but {why}")).help(format!(
                            "if only one shows it at a time, give `{name}` the key `stream = true`"
                        ))
                    }
                    Obstacle::FirstEngine => problem
                        .note(format!("{could}, but that needs {}", EngineVersion::V2))
                        .help(EngineVersion::HOW_TO_MOVE_ON),
                }
            },
        )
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
