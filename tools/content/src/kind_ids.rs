//! The ids of kinds.
//!
//! The first 127 kinds have ids in the lock file, as in the release. A later kind gets one there only if it has to fit a
//! byte, as a tool does, and that is also the only way in which a save can hold it. The rest are numbered afresh in each
//! build, from 256.

use std::collections::BTreeSet;

use cartwright_base::Diagnostic;
use cartwright_interface::actor::Field;
use cartwright_interface::limits::MOST_KINDS;
use cartwright_interface::wide::{FIRST_WIDE_ID, MOST_WIDE_KINDS};

use crate::game::Game;
use crate::ids::IdMap;
use crate::lock::{LOCK_FILE, Lock, Numbered};
use crate::reach::Needs;

pub fn give(game: &Game, needs: &Needs, lock: &mut Lock) -> Result<IdMap, Diagnostic> {
    let names = &game.kinds.name_list;
    if let Some(&extra) = needs.kinds.iter().nth(MOST_WIDE_KINDS) {
        let count = needs.kinds.len();
        return Err(Diagnostic::error(format!(
            "the game has {count} kinds, but the limit is {MOST_WIDE_KINDS}"
        ))
        .at(names.place(extra).clone())
        .help(format!("remove or merge {} of them", count - MOST_WIDE_KINDS)));
    }
    let is_new = |&kind: &usize| lock.known(Numbered::Kind, names.name(kind)).is_none();
    let mut new: Vec<_> = needs.kinds.iter().copied().filter(is_new).collect();
    let mut stored = BTreeSet::new();
    if !new.is_empty() && lock.count(Numbered::Kind) + new.len() > MOST_KINDS {
        stored = stored_kinds(game, needs);
        // A game's own assembly is likeliest to name these.
        let favoured: BTreeSet<_> = names.get("door").into_iter().chain(game.kept.kinds.clone()).collect();
        new.sort_by_key(|&kind| {
            (!stored.contains(&kind), names.name(kind) != "door", !favoured.contains(&kind))
        });
    }
    for kind in new {
        if lock.count(Numbered::Kind) < MOST_KINDS || stored.contains(&kind) {
            lock.id(Numbered::Kind, names.name(kind)).ok_or_else(|| too_many_stored(game, kind))?;
        }
    }
    let mut wide_ids = FIRST_WIDE_ID..;
    let id = |kind: usize| lock.known(Numbered::Kind, names.name(kind)).or_else(|| wide_ids.next());
    Ok(needs.kinds.iter().copied().zip(needs.kinds.iter().copied().filter_map(id)).collect())
}

/// Those that the engine or a script holds in a byte.
fn stored_kinds(game: &Game, needs: &Needs) -> BTreeSet<usize> {
    let scripts = || needs.scripts.iter().copied();
    let named = game.program.stored_kinds(scripts());
    let named = named.iter().filter_map(|kind| game.kinds.name_list.get(&kind.name.text));
    let is_drop_read = game.program.reads(Field::Drop, scripts());
    let drops = needs.kinds.iter().filter(|_| is_drop_read).filter_map(|&kind| game.kinds.all[kind].drop);
    named.chain(drops).chain([game.hero]).collect()
}

fn too_many_stored(game: &Game, kind: usize) -> Diagnostic {
    let (name, most) = (game.kinds.name_list.name(kind), Numbered::Kind.most());
    Diagnostic::error(format!("scripts store the kind `{name}`, but all {most} numbers for such kinds are taken"))
        .at(game.kinds.name_list.place(kind).clone())
        .note("a kind is stored if it is a tool, if a script sets or compares `drop` with it, or if it is a drop and a script reads `drop`")
        .help("use `spawn` in an event in place of `drop`")
        .help(format!("or delete `{LOCK_FILE}` to number the kinds afresh; earlier saves will no longer load"))
}
