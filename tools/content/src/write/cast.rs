//! Who shows each sprite, and in which colours.

use std::collections::{BTreeMap, BTreeSet};

use cartwright_script::Namespace;

use crate::game::Game;
use crate::reach::Reach;
use crate::sprites::{Recoloured, Source};
use crate::tables::kinds::Recolour;
use crate::vram::AreaSet;

pub struct Cast<'a> {
    /// The sprites that several actors may start with at once, each with the reason.
    pub shared: BTreeMap<usize, String>,
    /// For each sprite, the areas that show it without a kind's `palette`.
    pub in_own_colours: Vec<AreaSet>,
    pub recoloured: Vec<Recoloured<'a>>,
}

impl<'a> Cast<'a> {
    pub fn find(game: &'a Game, reach: &'a Reach) -> Self {
        let mut in_own_colours = vec![AreaSet::default(); reach.sprite_users.len()];
        reach.swapped.iter().for_each(|&sprite| in_own_colours[sprite] = reach.sprite_users[sprite].clone());
        let mut recoloured = Vec::new();
        for &index in &reach.needs.kinds {
            let (kind, users) = (&game.kinds.all[index], &reach.kind_users[index]);
            let source = match kind.recolour {
                Some((Recolour::Palette(palette), _)) => Source::Colours(game.palettes[palette]),
                Some((Recolour::LikeSprite(sprite), _)) => Source::Sprite(sprite),
                None => {
                    kind.sprite.into_iter().for_each(|sprite| in_own_colours[sprite] |= users);
                    continue;
                }
            };
            recoloured.push(Recoloured {
                kind: index,
                name: game.kinds.name_list.name(index),
                source,
                users,
            });
        }
        Self { shared: shared(game, reach), in_own_colours, recoloured }
    }
}

fn shared(game: &Game, reach: &Reach) -> BTreeMap<usize, String> {
    let (kinds, mut shared) = (&game.kinds, BTreeMap::new());
    let references = reach.needs.scripts.iter().flat_map(|&script| game.program.references(script));
    let named = references
        .filter(|reference| matches!(reference.namespace, Namespace::Kind | Namespace::Tool))
        .filter_map(|reference| kinds.name_list.get(&reference.name.text));
    let dropped = reach.needs.kinds.iter().filter_map(|&kind| kinds.all[kind].drop);
    let in_waves =
        reach.areas.iter().flat_map(|&area| &game.settings.areas[area].spawns).map(|spawn| spawn.kind);
    for kind in named
        .chain(dropped)
        .chain(in_waves)
        .chain(game.kept.kinds.iter().copied())
        .filter(|&kind| kind != game.hero)
    {
        let reason = || format!("any number of `{}` may be spawned", kinds.name_list.name(kind));
        shared.extend(kinds.all[kind].sprite.map(|sprite| (sprite, reason())));
    }
    for &area in &reach.areas {
        let actors = game.areas.all[area].objects.iter().map(|object| object.kind).chain([game.hero]);
        let mut seen = BTreeSet::new();
        for sprite in actors.filter_map(|kind| kinds.all[kind].sprite).filter(|&sprite| !seen.insert(sprite))
        {
            let reason = || format!("several actors show it in `{}`", game.areas.name_list.name(area));
            shared.entry(sprite).or_insert_with(reason);
        }
    }
    shared
}
