//! Objects whose scripts would go wrong where they stand: the engine is told of some, and the maker of the rest.

use std::collections::BTreeSet;

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::EngineVersion;
use cartwright_interface::actor::{Trait, Trigger};
use cartwright_script::{Cues, Entry, Namespace};

use crate::areas::{Area, Flag, Object, arrival, centre};
use crate::features::needs_newer_engine;
use crate::game::Game;
use crate::manifest::Camera;
use crate::reach::Reach;

/// An area's index, and the object's index in it.
pub type ObjectIndex = (usize, usize);

#[derive(Default)]
pub struct Events {
    /// Doors that the hero may arrive on. Each waits until he has stepped off it.
    pub at_places: BTreeSet<ObjectIndex>,
    /// Objects that appear while the hero is locked, however far away they are.
    pub in_cutscenes: BTreeSet<ObjectIndex>,
    pub warnings: Diagnostics,
}

impl Events {
    pub fn find(game: &Game, reach: &Reach) -> Self {
        let (mut events, mut checked) = (Self::default(), BTreeSet::new());
        let cues = game.program.cues(reach.needs.scripts.iter().copied());
        let references = reach.needs.scripts.iter().flat_map(|&script| game.program.references(script));
        let targets: BTreeSet<_> = references
            .filter(|named| named.namespace == Namespace::Place)
            .map(|place| &place.name.text)
            .collect();
        for &index in &reach.areas {
            let area = &game.areas.all[index];
            // A game may start on a door in order to go through it, so only the places that are warped to count.
            let is_target =
                |place: &str| targets.contains(&format!("{}.{place}", game.areas.name_list.name(index)));
            let arrivals: Vec<_> = area
                .places
                .names()
                .enumerate()
                .filter(|(_, name)| is_target(name))
                .map(|(place, _)| place)
                .collect();
            for (number, object) in area.objects.iter().enumerate() {
                if is_door_at(&arrivals, game, area, object) {
                    if game.engine == EngineVersion::V1 {
                        events.warnings.push(bounces(game, object));
                    } else {
                        events.at_places.insert((index, number));
                    }
                }
                if game.engine > EngineVersion::V1
                    && area.camera == Camera::Scroll
                    && gives_cue(game, object, &cues)
                {
                    events.in_cutscenes.insert((index, number));
                }
                if checked.insert((object.kind, event(game, object))) {
                    events.warnings.extend(trap(game, object));
                }
            }
        }
        events
    }
}

pub fn event(game: &Game, object: &Object) -> Option<Entry> {
    object.script.or(game.kinds.all[object.kind].event)
}

fn is_door_at(arrivals: &[usize], game: &Game, area: &Area, door: &Object) -> bool {
    let (kind, hero) = (&game.kinds.all[door.kind], &game.kinds.all[game.hero]);
    let overlaps = |&place: &usize| {
        let (hero_at, door_at) = (arrival(area, place, hero), centre([door.x, door.y], door.between));
        (0..2).all(|axis| {
            hero_at[axis].abs_diff(door_at[axis]) < usize::from(hero.half_size[axis] + kind.half_size[axis])
        })
    };
    matches!(kind.trigger(), Trigger::Touch | Trigger::Enter)
        && arrivals.iter().any(overlaps)
        && event(game, door).is_some_and(|event| game.program.warps(event))
}

fn gives_cue(game: &Game, object: &Object, cues: &Cues) -> bool {
    let kind = &game.kinds.all[object.kind];
    let flag = match object.flag {
        Some(Flag::Declared(flag)) => Some(game.flags.name(flag)),
        _ => None,
    };
    let on_appearing = event(game, object).filter(|_| kind.trigger() == Trigger::Start);
    kind.script.into_iter().chain(on_appearing).any(|script| game.program.gives_cue(script, flag, cues))
}

fn bounces(game: &Game, door: &Object) -> Diagnostic {
    Diagnostic::warning("a place lies on this door, so the hero leaves as soon as he arrives there")
        .at(door.origin.place().clone())
        .note(needs_newer_engine("a door that waits for him to step off", game))
        .help("move the place a cell away from the door")
        .help(EngineVersion::HOW_TO_MOVE_ON)
}

fn trap(game: &Game, object: &Object) -> Option<Diagnostic> {
    let kind = &game.kinds.all[object.kind];
    // The hero is pushed out of what is solid, and knocked away by what harms him.
    let stays = kind.trigger() == Trigger::Touch && !kind.has(Trait::Solid) && !kind.harms();
    event(game, object).filter(|&event| stays && game.program.repeats_text(event)).map(|_| {
        Diagnostic::warning(
            "this object's `touch` event shows its text again on every tick that the hero touches it",
        )
        .at(object.origin.place().clone())
        .help(format!(
            "give the kind `{}` the trigger `enter`, which fires once until the hero has left",
            game.kinds.name_list.name(object.kind)
        ))
    })
}
