//! The number by which the ROM knows each thing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_cache::Digest;
use cartwright_interface::EngineVersion;
use cartwright_interface::actor::Trait;
use cartwright_interface::wide::FIRST_WIDE_ID;
use cartwright_records::Names;
use cartwright_script::{Namespace, Resources, Scale, Spot, World};

use crate::areas::Flag;
use crate::features::needs_newer_engine;
use crate::fonts::glyph_columns;
use crate::game::Game;
use crate::kind_ids;
use crate::lock::{Lock, Numbered};
use crate::name_list::NameList;
use crate::numbers::Numbers;
use crate::reach::Reach;
use crate::sprites::{ENGINE_POSES, MOST_POSES};
use crate::tables::kinds::Kind;

/// By index in a name list. What is left out of the ROM has no entry.
pub type IdMap = BTreeMap<usize, u16>;

pub struct Ids {
    pub flags: IdMap,
    /// Those that only objects know, by their names in the lock file.
    pub own_flags: BTreeMap<String, u16>,
    /// Those that have one of the released ids. The others are among `numbers`.
    pub counters: IdMap,
    pub numbers: Numbers,
    pub areas: IdMap,
    pub kinds: IdMap,
    pub sprites: IdMap,
    pub songs: IdMap,
    pub effects: IdMap,
    pub filters: IdMap,
    /// In the order of their numbers.
    pub poses: Vec<String>,
    pub scale: Scale,
}

impl Ids {
    pub fn give(game: &Game, reach: &Reach, lock: &mut Lock) -> Result<Self, Diagnostics> {
        let used = reach.areas.iter().flat_map(|&area| game.areas.all[area].flags());
        let mut own: Vec<_> = (used.filter_map(|(flag, origin)| match flag {
            Flag::Own(name) => Some((name.clone(), origin.place().clone())),
            Flag::Declared(_) => None,
        }))
        .collect();
        let mut seen = BTreeSet::new();
        own.retain(|(name, _)| seen.insert(name.clone()));
        let mut flags = number(Numbered::Flag, &[game.flags.entries(), &own].concat(), game, lock)?;
        let own_flags =
            own.into_iter().map(|(name, _)| name).zip(flags.split_off(game.flags.len())).collect();
        let counters = counters(game, lock)?;
        let mut locked = |what, name_list: &NameList, used: &BTreeSet<usize>| -> Result<IdMap, Diagnostic> {
            let names: Vec<_> = used.iter().map(|&index| name_list.entries()[index].clone()).collect();
            Ok(used.iter().copied().zip(number(what, &names, game, lock)?).collect())
        };
        let needs = &reach.needs;
        let areas = locked(Numbered::Area, &game.areas.name_list, &reach.named_areas())?;
        let kinds = match game.engine {
            EngineVersion::V1 => locked(Numbered::Kind, &game.kinds.name_list, &needs.kinds)?,
            _ => kind_ids::give(game, needs, lock)?,
        };
        let numbers = Numbers::place(game, lock)?;
        if game.program.uses_slots() && game.engine > EngineVersion::V1 {
            lock.note_slots();
        }
        let scale = Scale {
            allows_pages: game.engine > EngineVersion::V1,
            is_banked: game.is_banked,
            has_wide_ids: lock.has_wide_ids() || kinds.values().any(|&id| id >= FIRST_WIDE_ID),
            has_wide_flags: lock.is_wide(Numbered::Flag),
            has_wide_areas: lock.is_wide(Numbered::Area),
        };
        Ok(Self {
            scale,
            flags: flags.into_iter().enumerate().collect(),
            own_flags,
            counters,
            numbers,
            areas,
            kinds,
            sprites: from_one(&game.sprites.name_list, &needs.sprites)?,
            songs: from_one(&game.sound.songs, &needs.songs)?,
            effects: from_one(&game.sound.effects, &needs.effects)?,
            filters: from_one(&game.filters.name_list, &needs.filters)?,
            poses: poses(game, reach)?,
        })
    }

    pub fn flag(&self, flag: &Flag) -> u16 {
        match flag {
            Flag::Declared(index) => self.flags[index],
            Flag::Own(name) => self.own_flags[name],
        }
    }
}

fn counters(game: &Game, lock: &mut Lock) -> Result<IdMap, Diagnostic> {
    if game.engine == EngineVersion::V1 {
        let newer = |problem: Diagnostic| {
            problem.note(needs_newer_engine("a higher limit", game)).help(EngineVersion::HOW_TO_MOVE_ON)
        };
        return Ok(lock
            .number(Numbered::Counter, game.counters.entries())
            .map_err(newer)?
            .into_iter()
            .enumerate()
            .collect());
    }
    let id = |(index, name)| {
        let known = lock.known(Numbered::Counter, name);
        Some((
            index,
            known.or_else(|| lock.has_room_for_counter(name).then(|| lock.id(Numbered::Counter, name))?)?,
        ))
    };
    Ok(game.counters.names().enumerate().filter_map(id).collect())
}

fn number(
    what: Numbered,
    names: &[(String, Place)],
    game: &Game,
    lock: &mut Lock,
) -> Result<Vec<u16>, Diagnostic> {
    let ids = lock.number(what, names)?;
    if game.engine > EngineVersion::V1 || !lock.is_wide(what) {
        return Ok(ids);
    }
    let last = ids.iter().zip(names).max_by_key(|&(id, _)| id).map(|(_, (_, place))| place.clone());
    let problem = last.into_iter().fold(lock.full(what, what.most_narrow(), names), Diagnostic::at);
    Err(problem.note(needs_newer_engine("a higher limit", game)).help(EngineVersion::HOW_TO_MOVE_ON))
}

/// 0 stands for none, and 255 for no change.
fn from_one(name_list: &NameList, used: &BTreeSet<usize>) -> Result<IdMap, Diagnostic> {
    const MOST: u16 = 254;
    match used.iter().nth(MOST.into()) {
        None => Ok(used.iter().copied().zip(1..=MOST).collect()),
        Some(&extra) => Err(Diagnostic::error(format!(
            "the game uses more than the limit of {MOST} {}s",
            name_list.what()
        ))
        .at(name_list.place(extra).clone())
        .help("remove or merge some")),
    }
}

/// A sprite pays for every pose up to its last, so those that most sprites have come first.
fn poses(game: &Game, reach: &Reach) -> Result<Vec<String>, Diagnostic> {
    let owners = |pose: &str, sprites: &mut dyn Iterator<Item = usize>| {
        sprites
            .filter(|&sprite| game.sprites.animations(sprite).iter().any(|animation| animation.pose == pose))
            .collect::<Vec<_>>()
    };
    let exists = |pose: &&String| !owners(pose, &mut (0..game.sprites.name_list.len())).is_empty();
    let mut own: Vec<_> = reach
        .needs
        .poses
        .iter()
        .filter(|pose| !ENGINE_POSES.contains(&pose.as_str()))
        .filter(exists)
        .cloned()
        .collect();
    own.sort_by_cached_key(|pose| Reverse(owners(pose, &mut reach.needs.sprites.iter().copied()).len()));
    let poses: Vec<_> = ENGINE_POSES.map(String::from).into_iter().chain(own).collect();
    match poses.get(MOST_POSES) {
        None => Ok(poses),
        Some(extra) => Err(Diagnostic::error(format!(
            "with `{extra}`, the game has more than the limit of {MOST_POSES} poses"
        ))
        .at(game.sprites.name_list.place(owners(extra, &mut (0..game.sprites.name_list.len()))[0]).clone())
        .help("give different sprites' poses the same name")),
    }
}

/// The game's things by name.
pub struct Directory<'a> {
    pub game: &'a Game<'a>,
    pub ids: &'a Ids,
}

impl Directory<'_> {
    /// Each with the name of its namespace in tables, and the prefix of its constants if they are exported.
    pub fn families(&self) -> [(Namespace, &'static str, Option<&'static str>, &NameList, &IdMap); 8] {
        let (game, ids) = (self.game, self.ids);
        [
            (Namespace::Flag, "flags", Some("FLAG"), &game.flags, &ids.flags),
            (Namespace::Counter, "counters", Some("COUNTER"), &game.counters, &ids.counters),
            (Namespace::Area, "areas", Some("AREA_ID"), &game.areas.name_list, &ids.areas),
            (Namespace::Kind, "kinds", Some("KIND_ID"), &game.kinds.name_list, &ids.kinds),
            (Namespace::Sprite, "sprites", Some("SPRITE_ID"), &game.sprites.name_list, &ids.sprites),
            (Namespace::Filter, "filters", Some("FILTER_ID"), &game.filters.name_list, &ids.filters),
            (Namespace::Song, "songs", None, &game.sound.songs, &ids.songs),
            (Namespace::Effect, "effects", None, &game.sound.effects, &ids.effects),
        ]
    }

    fn family(&self, wanted: Namespace) -> Option<(&NameList, &IdMap)> {
        let wanted = if wanted == Namespace::Tool { Namespace::Kind } else { wanted };
        self.families().into_iter().find(|family| family.0 == wanted).map(|family| (family.3, family.4))
    }

    /// Every answer that it can give as a [`World`], to key a cache with.
    pub fn answers(&self) -> impl Hash {
        let Game { areas, kinds, fonts, engine, .. } = self.game;
        let names = |name_list: &NameList| Digest::of(Vec::from_iter(name_list.names()));
        let families = self.families().map(|(.., name_list, ids)| (names(name_list), Digest::of(ids)));
        let spots = Vec::from_iter(areas.all.iter().map(|area| (names(&area.places), &area.spots)));
        let ranks = Vec::from_iter(kinds.all.iter().map(|kind| (is_useful(kind), kind.is_shot())));
        (
            families,
            &self.ids.poses,
            names(&kinds.elements),
            spots,
            self.ids.scale,
            engine,
            ranks,
            &fonts.plain,
        )
    }

    pub fn for_tables(&self) -> Names {
        let mut names = Names::new();
        for (_, namespace, _, name_list, ids) in self.families() {
            ids.iter().for_each(|(&index, &id)| names.define(namespace, name_list.name(index), id.into()));
        }
        names
    }
}

/// The game as its scripts are compiled against it.
pub struct ScriptWorld<'a> {
    pub directory: Directory<'a>,
    pub resources: &'a Resources,
}

impl<'a> std::ops::Deref for ScriptWorld<'a> {
    type Target = Directory<'a>;

    fn deref(&self) -> &Self::Target {
        &self.directory
    }
}

impl World for ScriptWorld<'_> {
    fn resources(&self) -> &Resources {
        self.resources
    }

    fn id(&self, namespace: Namespace, name: &str) -> Option<u8> {
        self.wide_id(namespace, name)?.try_into().ok()
    }

    fn wide_id(&self, namespace: Namespace, name: &str) -> Option<u16> {
        match namespace {
            Namespace::Pose => self.ids.poses.iter().position(|pose| pose == name).map(|pose| pose as u16),
            Namespace::Element => self.game.kinds.elements.get(name).map(|bit| 1 << bit),
            _ => self.family(namespace).and_then(|(name_list, ids)| ids.get(&name_list.get(name)?).copied()),
        }
    }

    fn names(&self, namespace: Namespace) -> Vec<String> {
        let of = |name_list: &NameList| name_list.names().map(String::from).collect();
        match namespace {
            Namespace::Pose => {
                let sprites = &self.game.sprites;
                let own = (0..sprites.name_list.len())
                    .flat_map(|sprite| sprites.animations(sprite))
                    .map(|animation| &*animation.pose);
                BTreeSet::from_iter(own.chain(ENGINE_POSES)).into_iter().map(String::from).collect()
            }
            Namespace::Element => of(&self.game.kinds.elements),
            Namespace::Place => self.game.areas.place_names(),
            _ => self.family(namespace).map(|(name_list, _)| of(name_list)).unwrap_or_default(),
        }
    }

    fn spot(&self, area_dot_place: &str) -> Option<Spot> {
        let (area, [x, y]) = self.wide_spot(area_dot_place)?;
        Some(Spot { area: area.try_into().ok()?, x, y })
    }

    fn wide_spot(&self, area_dot_place: &str) -> Option<(u16, [u8; 2])> {
        let (area, place) = area_dot_place.split_once('.')?;
        let index = self.game.areas.name_list.get(area)?;
        let area = &self.game.areas.all[index];
        Some((*self.ids.areas.get(&index)?, area.spots[area.places.get(place)?].into()))
    }

    fn scale(&self) -> Scale {
        self.ids.scale
    }

    fn engine(&self) -> EngineVersion {
        self.game.engine
    }

    fn outranks_shots(&self, kind: &str) -> bool {
        let kinds = &self.game.kinds;
        self.game.engine > EngineVersion::V1
            && kinds.name_list.get(kind).is_some_and(|kind| is_useful(&kinds.all[kind]))
            && self.ids.kinds.keys().any(|&kind| kinds.all[kind].is_shot())
    }

    fn glyph(&self, character: char) -> Option<Vec<u8>> {
        glyph_columns(self.game.fonts.plain.as_ref()?, character)
    }
}

/// It is there to be picked up, talked to or stood on.
fn is_useful(kind: &Kind) -> bool {
    !kind.harms() && (kind.event.is_some() || kind.has(Trait::Platform))
}
