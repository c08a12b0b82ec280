//! The files through which the engine's assembly sees these declarations.

use cartwright_emit::Source;

use crate::{actor, layout, limits, sound, state, terrain};

/// Where the files appear among the engine's own. A project's folders are searched first, so the name is one that no
/// project has.
pub const INCLUDE_FOLDER: &str = "cartwright-interface";

/// Each file's name, and its lines.
///
/// A game's own assembly sees `actor.inc` and `world.inc` through `engine.inc`. A name added to those could clash with
/// one of the game's, so new constants go in `private.inc`, which only the engine's modules include.
pub fn include_files() -> Vec<(&'static str, Source)> {
    let file = |name, parts: &[fn(&mut Source)]| {
        let mut source = Source::new();
        source.comment(
            "Written from the declarations in the crate cartwright-interface, which explain these names.",
        );
        parts.iter().for_each(|part| part(source.blank()));
        (name, source)
    };
    vec![
        file("actor.inc", &[actor::define]),
        file(
            "world.inc",
            &[limits::define_screen, terrain::define, layout::define_public, state::define_reloads],
        ),
        file(
            "private.inc",
            &[actor::define_private, limits::define_tables, layout::define_private, state::define_activities],
        ),
        file("sound.inc", &[sound::define]),
        file("state.inc", &[state::reserve]),
    ]
}
