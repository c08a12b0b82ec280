//! Areas: their descriptions, maps and metatiles, and what entering each must unpack.

use cartwright_interface::EngineVersion;
use cartwright_interface::layout::{
    AREA_FALLS_BIT, AREA_QUARTERS_BIT, AREA_SCROLLS_BIT, AREA_SIDE_VIEW_BIT, AreaField, EVENT_AT_A_PLACE_BIT,
    EVENT_IN_CUTSCENES_BIT, KEEP_SONG, MORE_FOLLOWS_BIT, NO_AREA, TILE_SET_SIZE,
};
use cartwright_pack::{CYCLES_PER_FRAME, Kind, LoadGroup};
use cartwright_script::Compiled;

use super::scenery::{PlacedSet, Scenery, short_list};
use super::{Writer, paths};
use crate::VramUse;
use crate::events::{self, ObjectIndex};
use crate::game::Music;
use crate::lock::Numbered;
use crate::manifest::{Camera, View};
use crate::output::{AssetId, Output};
use crate::terrain::{SCREEN_HEIGHT, SCREEN_WIDTH};

/// A small area is entered from next door in this fraction of the time that the slowest load may take.
const SMALL_AREA_SHARE: u64 = 4;

impl Writer<'_> {
    pub(super) fn world(&mut self, scenery: &Scenery, scripts: &Compiled) {
        let (game, reach) = (self.game, self.reach);
        let set_table = self.output.asset("tile sets", Kind::Stream, Vec::new(), &[]);
        let area_count = self.lock.count(Numbered::Area);
        let area_table =
            self.output.asset("areas", Kind::Records { size: 1 }, vec![NO_AREA; area_count], &[]);
        if self.context.saves && game.engine > EngineVersion::V1 {
            let mut entrances = vec![[0; 2]; area_count];
            for &index in &reach.areas {
                entrances[usize::from(self.ids.areas[&index])] = game.areas.all[index].entrance().into();
            }
            self.output.get(area_table).asset.bytes.extend(entrances.concat());
        }
        let sets = self.tile_sets(scenery);
        let records = sets.iter().flat_map(|set| [set.asset.byte(), set.first_pair as u8, set.pairs as u8]);
        let (kind, set_table) =
            (self.record_kind(TILE_SET_SIZE, sets.len()), &mut self.output.get(set_table).asset);
        (set_table.kind, set_table.bytes) = (kind, records.collect());

        for (position, &index) in reach.areas.iter().enumerate() {
            let (area, name, ambience) =
                (&game.areas.all[index], game.areas.name_list.name(index), &game.ambiences[index]);
            let [map, metatiles, palettes] = self.terrain(position, scenery);
            let [first, count, frames] = scenery.layout.areas[position].animated;
            // The first engine works this out as it loads the metatiles.
            let has_quarters = game.engine > EngineVersion::V1 && scenery.layout.areas[position].has_quarters;
            let head = |field| match field {
                AreaField::Flags => {
                    u8::from(area.section.view == View::Side) << AREA_SIDE_VIEW_BIT
                        | u8::from(area.section.camera == Camera::Scroll) << AREA_SCROLLS_BIT
                        | u8::from(area.section.fall().is_some()) << AREA_FALLS_BIT
                        | u8::from(has_quarters) << AREA_QUARTERS_BIT
                }
                AreaField::Width => area.art.width as u8,
                AreaField::Height => area.art.height as u8,
                AreaField::Map => map.byte(),
                AreaField::Metatiles => metatiles.byte(),
                AreaField::Palettes => palettes.byte(),
                AreaField::Song => match ambience.music {
                    Music::PlaysOn => KEEP_SONG,
                    Music::Silence => 0,
                    Music::Song(song) => self.ids.songs[&song],
                },
                AreaField::Filter => ambience.filter.map_or(0, |filter| self.ids.filters[&filter]),
                AreaField::AnimatedFirst => first,
                AreaField::AnimatedCount => count,
                AreaField::AnimatedFrames => frames,
                AreaField::AnimatedTicks if count == 0 => 0,
                AreaField::AnimatedTicks => area.art.ticks,
            };
            let own_sets: Vec<_> =
                (0..sets.len()).filter(|&set| sets[set].users.contains(position)).collect();
            let mut bytes = AreaField::encode(|field| head(field).into());
            bytes.extend(
                [own_sets.len()]
                    .iter()
                    .chain(&own_sets)
                    .chain(&[area.objects.len()])
                    .map(|&number| number as u8),
            );
            bytes.extend((0..area.objects.len()).flat_map(|number| self.object((index, number), scripts)));
            let sources = [vec![area.map_path()], paths(&game.objects)].concat();
            let description =
                self.output.shared_asset(&format!("{name}/objects"), Kind::Stream, bytes, &sources);
            self.output.get(area_table).asset.bytes[usize::from(self.ids.areas[&index])] = description.byte();

            let tiles = own_sets.iter().map(|&set| 2 * sets[set].pairs).sum();
            self.output.content.vram.push(VramUse { name: name.to_owned(), tiles });
            self.load_groups(position, &sets, [map, metatiles]);
        }
    }

    /// The map, the metatiles and the palettes.
    fn terrain(&mut self, position: usize, scenery: &Scenery) -> [AssetId; 3] {
        let (areas, reach, output) = (&self.game.areas, self.reach, &mut *self.output);
        let (area, name) = (&areas.all[reach.areas[position]], areas.name_list.name(reach.areas[position]));
        let own = &scenery.layout.areas[position];
        let cells = area.art.map.iter().map(|&cell| own.numbers[cell]).collect();
        // The engine keeps a map that is already unpacked, and with it any cells that have changed.
        let can_change = area.art.cells.iter().enumerate().any(|(own, cell)| cell.becomes != own);
        let add = if can_change { Output::unnamed_asset } else { Output::shared_asset };
        let map = add(
            output,
            &format!("{name}/map"),
            Kind::Map { width: area.art.width },
            cells,
            &[area.map_path()],
        );
        output.get(map).screen = Some((SCREEN_WIDTH, SCREEN_HEIGHT));
        let sharers =
            reach.areas.iter().zip(&scenery.layout.areas).filter(|(_, other)| other.table == own.table);
        let table_name =
            format!("metatiles/{}", short_list(sharers.map(|(&other, _)| areas.name_list.name(other))));
        let metatiles = output.shared_asset(
            &table_name,
            Kind::Bytes,
            scenery.layout.tables[own.table].clone(),
            &area.paths,
        );
        let palettes = match self.context.colour {
            true => output.shared_asset(
                &format!("{name}/palettes"),
                Kind::Stream,
                own.palettes.clone(),
                &area.paths,
            ),
            false => AssetId(0),
        };
        [map, metatiles, palettes]
    }

    fn object(&self, index: ObjectIndex, scripts: &Compiled) -> Vec<u8> {
        let object = &self.game.areas.all[index.0].objects[index.1];
        let flag = object.flag.as_ref().map(|flag| self.ids.flag(flag));
        let marks = u8::from(self.events.at_places.contains(&index)) << EVENT_AT_A_PLACE_BIT
            | u8::from(self.events.in_cutscenes.contains(&index)) << EVENT_IN_CUTSCENES_BIT;
        // A script that is the kind's event anyway need not be stored again, unless it carries a mark.
        let event = events::event(self.game, object);
        let script = (marks != 0 || event != self.game.kinds.all[object.kind].event)
            .then(|| event.map_or(0, |event| scripts.offset(event)) | u16::from(marks) << 8);
        let mark = |follows: bool| u8::from(follows) << MORE_FOLLOWS_BIT;
        let head = [
            object.x,
            object.y | mark(script.is_some()),
            self.ids.kinds[&object.kind] | mark(flag.is_some()),
        ];
        head.into_iter().chain(flag).chain(script.into_iter().flat_map(u16::to_le_bytes)).collect()
    }

    /// What every area uses is unpacked once, at power-on.
    fn load_groups(&mut self, position: usize, sets: &[PlacedSet], always: [AssetId; 2]) {
        let (reach, limit) = (self.reach, self.context.load_cycles);
        let name = |position: usize| self.game.areas.name_list.name(reach.areas[position]);
        let group = |name: String, is_there: &dyn Fn(&PlacedSet) -> bool, cycle_limit: u64| {
            let missing =
                sets.iter().filter(|set| set.users.contains(position) && !is_there(set)).map(|set| set.asset);
            LoadGroup { name, assets: missing.chain(always).map(|asset| asset.0).collect(), cycle_limit }
        };
        let is_everywhere = |set: &PlacedSet| reach.areas.len() > 1 && set.users.len() == reach.areas.len();
        let groups = &mut self.output.content.load_groups;
        groups.push(group(name(position).to_owned(), &is_everywhere, limit));
        if reach.links.small.contains(position) {
            let asked = self.game.areas.all[reach.areas[position]].section.load_frames;
            let limit =
                asked.map_or(limit / SMALL_AREA_SHARE, |frames| u64::from(frames.get()) * CYCLES_PER_FRAME);
            groups.extend(reach.entrances[position].iter().map(|from| {
                group(
                    format!("{} from {}", name(position), name(from)),
                    &|set| set.users.contains(from),
                    limit,
                )
            }));
        }
    }
}
