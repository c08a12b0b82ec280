//! Sprites as tile sets, `ASSET_SPRITES`, `ASSET_SHAPES` and the sprite palettes.

mod boxes;
mod crowding;
mod frames;
mod keys;
mod marks;
mod palettes;
mod placing;
mod poses;
mod shapes;
mod sheets;
pub(crate) mod source;
mod steps;
mod streams;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use cartwright_base::{Diagnostic, Diagnostics, Place};
use cartwright_gfx::MOST_PALETTES;
use cartwright_interface::EngineVersion;
pub use frames::Frames;
pub use palettes::{AreaPalettes, Recoloured, Source};
pub use poses::{ENGINE_POSES, MOST_POSES};
use rayon::prelude::*;
pub use shapes::Object;
pub use source::{Animation, Facing, Step, half_side};
pub use streams::Streams;
pub use tables::Tables;

use self::placing::Crowded;
use self::poses::PoseTable;
use self::sheets::{Baked, Colouring, Request};
use self::source::Summary;
use self::tables::Shown;
use crate::context::{Context, Imported, all};
use crate::manifest::{self, Named};
use crate::name_list::NameList;
use crate::output::Output;
use crate::terrain::TileBytes;
use crate::vram::{AreaSet, Links};

const DEEPEST_OVERLAY: usize = 8;
/// How far from the origin an object's corner may be, mirrored or not.
const REACH: i32 = 64;
const MOST_OBJECTS: usize = 40;
const OBJECTS_PER_LINE: usize = 10;

/// Every sprite of the manifest.
pub struct Sprites<'a> {
    pub name_list: NameList,
    chains: Vec<Vec<&'a manifest::Sprite>>,
    summaries: Vec<Imported<Summary>>,
}

/// What the game asks of the sprites.
pub struct Demand<'a> {
    /// For each sprite, the areas that show it.
    pub users: &'a [AreaSet],
    /// The sprites that only lend their colours.
    pub lenders: &'a [usize],
    /// A shape leaves its palette to the actor's tint, so that more sprites can share it. These sprites all go
    /// with one tint instead, since an actor keeps its tint when its sprite changes.
    pub swapped: &'a BTreeSet<usize>,
    /// For each sprite, the game's poses by number: `None` for one that it is never asked for.
    pub poses: &'a dyn Fn(usize) -> Vec<Option<&'a str>>,
    /// The name and place of each area in the ROM.
    pub areas: &'a [(String, Place)],
    pub links: &'a Links,
    pub is_banked: bool,
    /// The first engine streams no sprite, and has one set of palettes.
    pub has_first_limits: bool,
    /// Whether the engine reads the boxes `hit` and `hurt`.
    pub has_frame_boxes: bool,
    /// The sprites that several actors may start with at once, each with the reason.
    pub shared: &'a BTreeMap<usize, String>,
    /// For each sprite, the areas that show it without a kind's `palette`.
    pub in_own_colours: &'a [AreaSet],
    pub recoloured: &'a [Recoloured<'a>],
}

pub struct Compiled {
    pub sets: Vec<SpriteSet>,
    pub tables: Tables,
    pub streams: Streams,
    /// Those of the whole game, unless it has them `by_area`.
    pub palettes: Vec<[u8; 8]>,
    pub by_area: Option<AreaPalettes>,
    /// The number of the palette that most of a sprite has.
    pub main_palettes: BTreeMap<usize, u8>,
    /// By the sprite's index in the name list.
    pub frames: BTreeMap<usize, Frames>,
    /// The palette bits that a sprite's shapes hold, and its tint must undo.
    pub in_shapes: BTreeMap<usize, u8>,
    /// The tint with which every swapped sprite shows its own colours.
    pub swapping_tint: u8,
    /// The first frame of each sprite that has it in one object, with that object's tile in VRAM.
    pub lone_objects: BTreeMap<usize, Object>,
    pub warnings: Diagnostics,
}

pub struct SpriteSet {
    pub tiles: Vec<TileBytes>,
    pub users: AreaSet,
    pub first_pair: usize,
    /// Those with the most tiles first.
    pub sprites: Vec<usize>,
}

impl<'a> Sprites<'a> {
    pub fn read(sections: &'a Named<manifest::Sprite>, context: &Context) -> Result<Self, Diagnostics> {
        let mut found = Diagnostics::new();
        let name_list = context.name_list("sprite", sections, &mut found);
        found.into_result()?;
        let sections: Vec<_> = sections.values().collect();
        let chains =
            all(sections.iter().map(|section| overlay_chain(section, &sections, &name_list, context)))?;
        let summarise = |chain: &Vec<&manifest::Sprite>| {
            context.import(chain, |files| {
                source::load(chain, files, context).map(|(sprite, summary)| (summary, sprite.warnings))
            })
        };
        let summaries = all(chains.par_iter().map(summarise).collect::<Vec<_>>())?;
        Ok(Self { name_list, chains, summaries })
    }

    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.summaries.iter().flat_map(|summary| summary.warnings.clone())
    }

    /// A warning for each pose that is not `scripted`, and is named much like one that the engine misses.
    pub fn misspelt_poses(&self, scripted: &BTreeSet<String>, context: &Context) -> Diagnostics {
        let mut found = Diagnostics::new();
        for (sprite, chain) in self.chains.iter().enumerate() {
            let (animations, mut reported) = (self.animations(sprite), BTreeSet::new());
            for animation in animations.iter().filter(|animation| !scripted.contains(&animation.pose)) {
                let pose = &animation.pose;
                let Some(meant) = poses::probably_meant(animation, animations) else { continue };
                if reported.insert(pose) {
                    let mut names = chain.iter().flat_map(|section| section.animations.keys());
                    let written = names.find(|name| source::pose_and_facing(name.get_ref()).0 == *pose);
                    let name = self.name_list.name(sprite);
                    found.push(
                        Diagnostic::warning(format!(
                            "nothing shows the pose `{pose}` of the sprite `{name}`"
                        ))
                        .at(context.place(written.unwrap_or(&chain[0].image)))
                        .help(format!("did you mean `{meant}`, which the engine shows by itself?")),
                    );
                }
            }
        }
        found
    }

    /// Writes the boxes and points that the manifest asks for.
    pub fn write_marks(&self, output: &mut Output, context: &Context) {
        for ((name, place), summary) in self.name_list.entries().iter().zip(&self.summaries) {
            summary.value.marks.write(name, place, &summary.paths, output, context);
        }
    }

    pub fn animations(&self, sprite: usize) -> &[Animation] {
        &self.summaries[sprite].value.animations
    }

    pub fn half_size(&self, sprite: usize) -> [u8; 2] {
        self.summaries[sprite].value.half_size
    }

    pub fn paths(&self, sprite: usize) -> &[PathBuf] {
        &self.summaries[sprite].paths
    }

    /// Sprite ids count those with users from 1, in the name list's order.
    pub fn compile(&self, demand: &Demand, context: &Context) -> Result<Compiled, Diagnostics> {
        let is_shown = |sprite: usize| !demand.users[sprite].is_empty();
        let wanted: Vec<_> = (0..self.name_list.len())
            .filter(|sprite| is_shown(*sprite) || demand.lenders.contains(sprite))
            .collect();
        let table = |&sprite: &usize| {
            is_shown(sprite).then(|| PoseTable::new(&self.summaries[sprite].value, &(demand.poses)(sprite)))
        };
        let tables: Vec<_> = wanted.iter().map(table).collect();
        let request = |(&sprite, table): (&usize, &Option<PoseTable>)| Request {
            frames: table.as_ref().map(PoseTable::frames).unwrap_or_default(),
            users: demand.users[sprite].clone(),
            is_streamed: self.stream_key(sprite).is_some(),
        };
        if let Some(key) =
            wanted.iter().find_map(|&sprite| self.stream_key(sprite)).filter(|_| demand.has_first_limits)
        {
            let (needed, own) = (EngineVersion::V2, EngineVersion::V1);
            let problem =
                Diagnostic::error(format!("`stream` needs {needed}, but this project is built with {own}"));
            return Err(problem.at(context.place(key)).help(EngineVersion::HOW_TO_MOVE_ON).into());
        }
        let mut requests: Vec<_> = wanted.iter().zip(&tables).map(request).collect();
        let (mut baked, colouring) = self.bake_in_fitting_colours(&wanted, &requests, demand, context)?;
        let (sets, first_tiles) = loop {
            match self.place(&baked, &wanted, &requests, demand, context) {
                Ok(placed) => break placed,
                Err(Crowded { to_stream, problems }) if to_stream.is_empty() => return Err(problems),
                Err(Crowded { to_stream, .. }) => {
                    to_stream.into_iter().for_each(|position| requests[position].is_streamed = true);
                    baked = self.bake(&wanted, &requests, colouring, context)?;
                }
            }
        };
        let frames = wanted
            .iter()
            .zip(&baked.sprites)
            .map(|(&index, sprite)| (index, Frames::new(sprite, &baked)))
            .collect();
        let by_area =
            (colouring == Colouring::Apart).then(|| self.share_palettes(&mut baked, &wanted, demand));
        let by_area = by_area.transpose()?;
        let is_streamed =
            |index: usize| wanted.binary_search(&index).is_ok_and(|at| requests[at].is_streamed);

        let swapped =
            || wanted.iter().zip(&baked.sprites).filter(|(index, _)| demand.swapped.contains(index));
        let sharers = |palette: &u8| swapped().filter(|(_, sprite)| sprite.palette == *palette).count();
        let common = swapped().map(|(_, sprite)| sprite.palette).max_by_key(sharers).unwrap_or_default();
        let in_shapes: BTreeMap<_, _> =
            swapped().map(|(&index, sprite)| (index, sprite.palette ^ common)).collect();
        let shown = wanted
            .iter()
            .zip(&tables)
            .zip(&baked.sprites)
            .filter_map(|((&index, table), sprite)| Some((index, table.as_ref()?, sprite)));
        let with_room = |(index, _, sprite): (usize, _, &'_ sheets::BakedSprite)| {
            is_streamed(index).then(|| first_tiles[sprite.sheet])
        };
        let in_rom: Vec<_> = shown.clone().map(|each| (each.0, each.2, with_room(each))).collect();
        let mut lone_objects = BTreeMap::new();
        let shown = all(shown.map(|(index, table, sprite)| {
            let stand_ins = table.poses.iter().flatten().map(|animation| &*animation.pose);
            let poses = (demand.poses)(index).into_iter().flatten().chain(stand_ins).collect();
            self.summaries[index].value.check_shown(&poses, &context.place(&self.chains[index][0].image))?;
            let shown = Shown {
                name: &self.name_list.entries()[index],
                table,
                frames: &sprite.frames,
                palette: in_shapes.get(&index).copied().unwrap_or_default(),
                first_tile: first_tiles[sprite.sheet],
                is_streamed: is_streamed(index),
                boxes: demand.has_frame_boxes.then_some(&self.summaries[index].value.boxes),
            };
            shown.boxes.iter().try_for_each(|boxes| boxes.check(shown.name))?;
            lone_objects.extend(shown.lone_object().map(|object| (index, object)));
            self.check(index, &sprite.frames, shown.size()).map(|()| shown)
        }))?;
        let encoded = if demand.is_banked { Tables::paged(&shown) } else { Tables::whole(&shown)? };
        let warnings = wanted
            .iter()
            .zip(&baked.sprites)
            .filter_map(|(&index, sprite)| self.too_wide(index, &sprite.frames));
        let warnings = warnings.collect();
        Ok(Compiled {
            sets,
            tables: encoded,
            streams: self.streams(&in_rom, &baked, demand)?,
            main_palettes: wanted
                .iter()
                .zip(&baked.sprites)
                .map(|(&index, sprite)| (index, sprite.palette))
                .collect(),
            palettes: baked.palettes,
            by_area,
            frames,
            in_shapes,
            swapping_tint: common,
            lone_objects,
            warnings,
        })
    }

    /// The key by which the manifest asks for a sprite to be streamed, if it does.
    fn stream_key(&self, sprite: usize) -> Option<&toml::Spanned<bool>> {
        self.chains[sprite][0].stream.as_ref().filter(|key| *key.get_ref())
    }

    fn bake(
        &self,
        wanted: &[usize],
        requests: &[Request],
        colouring: Colouring,
        context: &Context,
    ) -> Result<Baked, Diagnostics> {
        let digests: Vec<_> = wanted.iter().map(|&sprite| self.summaries[sprite].digest).collect();
        context.cache.get_or_try(("bake sprites", digests, requests, colouring), || {
            let load = |&sprite: &usize| {
                source::load(&self.chains[sprite], context.files, context).map(|(sprite, _)| sprite)
            };
            let sprites = all(wanted.par_iter().map(load).collect::<Vec<_>>())?;
            sheets::bake(&sprites, requests, colouring, context.cache)
        })
    }

    /// With one set of palettes if that serves the whole game, since it takes the fewest bytes.
    fn bake_in_fitting_colours(
        &self,
        wanted: &[usize],
        requests: &[Request],
        demand: &Demand,
        context: &Context,
    ) -> Result<(Baked, Colouring), Diagnostics> {
        let bake =
            |colouring| self.bake(wanted, requests, colouring, context).map(|baked| (baked, colouring));
        let usual = bake(if context.colour { Colouring::Shared } else { Colouring::Shades });
        let fits = |(baked, _): &(Baked, _)| {
            let added = demand.recoloured.iter().filter_map(|kind| match kind.source {
                Source::Colours(palette) if !baked.palettes.contains(&palette) => Some(palette),
                _ => None,
            });
            baked.palettes.len() + added.collect::<BTreeSet<_>>().len() <= MOST_PALETTES
        };
        if !context.colour || usual.as_ref().is_ok_and(fits) {
            return usual;
        }
        let apart = bake(Colouring::Apart);
        match usual {
            _ if !demand.has_first_limits => apart,
            Err(problems) if apart.is_ok() => {
                let note = format!("with {}, each area has its own eight", EngineVersion::V2);
                let explain = |problem: Diagnostic| problem.note(&note).help(EngineVersion::HOW_TO_MOVE_ON);
                Err(problems.into_iter().map(explain).collect())
            }
            usual => usual,
        }
    }

    /// Actors on a crowded line take turns, but the objects of one frame cannot.
    fn too_wide(&self, sprite: usize, frames: &BTreeMap<usize, Vec<shapes::Object>>) -> Option<Diagnostic> {
        let on_fullest_line = |objects: &[shapes::Object]| {
            let on_line =
                |line: i32| objects.iter().filter(|other| (other.y..other.y + 16).contains(&line)).count();
            objects.iter().map(|object| on_line(object.y)).max().unwrap_or(0)
        };
        let mut counts = frames.iter().map(|(frame, objects)| (frame, on_fullest_line(objects)));
        let (frame, count) = counts.find(|&(_, count)| count > OBJECTS_PER_LINE)?;
        let message = format!(
            "the sprite `{}` has {count} objects on one line in frame {frame}, but the console shows only {OBJECTS_PER_LINE}",
            self.name_list.name(sprite)
        );
        let problem = Diagnostic::warning(message).at(self.name_list.place(sprite).clone());
        Some(problem.help(
            "part of it will never show: draw it at most 80 pixels wide, or less where it has two palettes",
        ))
    }

    fn check(
        &self,
        sprite: usize,
        frames: &BTreeMap<usize, Vec<shapes::Object>>,
        bytes: usize,
    ) -> Result<(), Diagnostic> {
        let is_far = |object: &shapes::Object| {
            object.y.abs() > REACH || object.x.abs().max((8 + object.x).abs()) > REACH
        };
        let frame_names = &self.summaries[sprite].value.frame_names;
        let (fault, remedy) = if let Some((frame, _)) =
            frames.iter().find(|(_, objects)| objects.iter().any(is_far))
        {
            (
                format!("reaches more than {REACH} pixels from its origin in {}", frame_names[*frame]),
                "set `frame` to the size of one frame, move `origin`, or lower `scale`",
            )
        } else if let Some((frame, objects)) = frames.iter().find(|(_, objects)| objects.len() > MOST_OBJECTS)
        {
            (
                format!(
                    "takes {} objects in {}, but the console has {MOST_OBJECTS}",
                    objects.len(),
                    frame_names[*frame]
                ),
                "draw it smaller",
            )
        } else if bytes > steps::LARGEST_SPRITE {
            (
                format!("has {bytes} bytes of animations, but the limit is {}", steps::LARGEST_SPRITE),
                "use fewer steps (each takes 3 bytes for every 31 ticks), or split it in two",
            )
        } else {
            return Ok(());
        };
        let message = format!("the sprite `{}` {fault}", self.name_list.name(sprite));
        Err(Diagnostic::error(message).at(self.name_list.place(sprite).clone()).help(remedy))
    }
}

/// A sprite's table, that of the sprite that it is drawn over, and so on.
fn overlay_chain<'a>(
    first: &'a manifest::Sprite,
    sections: &[&'a manifest::Sprite],
    name_list: &NameList,
    context: &Context,
) -> Result<Vec<&'a manifest::Sprite>, Diagnostic> {
    let mut chain = vec![first];
    while let Some(base) = &chain[chain.len() - 1].over {
        if chain.len() == DEEPEST_OVERLAY {
            return Err(Diagnostic::error(format!(
                "sprites are drawn over each other in a circle, or more than {DEEPEST_OVERLAY} deep"
            ))
            .at(context.place(base))
            .help("remove one `over`"));
        }
        chain.push(sections[name_list.find(base.get_ref(), &context.place(base))?]);
    }
    Ok(chain)
}
