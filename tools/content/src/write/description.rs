//! An area's description: what it is made of, and its objects. `docs/engine-data.md` has both of its layouts.

use cartwright_interface::EngineVersion;
use cartwright_interface::layout::{
    AREA_FALLS_BIT, AREA_HAS_ATTRIBUTES_BIT, AREA_HAS_FORM_BIT, AREA_HAS_LISTS_BIT, AREA_QUARTERS_BIT,
    AREA_SCROLLS_BIT, AREA_SIDE_VIEW_BIT, AreaField, EVENT_AT_A_PLACE_BIT, EVENT_IN_CUTSCENES_BIT, KEEP_SONG,
    MORE_FOLLOWS_BIT,
};
use cartwright_interface::limits::MOST_KINDS;
use cartwright_interface::movement::Surface;
use cartwright_interface::wide::{AREA_WIDE_OBJECTS_BIT, FIRST_WIDE_ID, ObjectExtension};
use cartwright_script::Compiled;

use super::Writer;
use super::lists::has_lists;
use super::scenery::PlacedSet;
use crate::events::{self, ObjectIndex};
use crate::game::Music;
use crate::manifest::{Camera, View};
use crate::output::AssetId;
use crate::terrain::{AreaLayout, Form};

pub struct Description {
    head: Vec<u8>,
    /// The map, the metatiles and the palettes.
    terrain: [AssetId; 3],
    /// Indices into the list of tile sets.
    pub sets: Vec<usize>,
    /// Their count, and their records.
    objects: Vec<u8>,
    /// Empty if no object needs one.
    extensions: Vec<u8>,
}

impl Description {
    pub fn narrow(&self) -> Vec<u8> {
        let sets = [self.sets.len()].into_iter().chain(self.sets.iter().copied()).map(|number| number as u8);
        self.head.iter().copied().chain(sets).chain(self.objects.iter().copied()).collect()
    }

    /// What a wide game needs comes first, and the released layout follows with no tile sets.
    pub fn wide(&self, sets: &[PlacedSet]) -> Vec<u8> {
        let mut bytes = self.terrain.map(AssetId::word).concat();
        bytes.push(self.sets.len() as u8);
        for set in self.sets.iter().map(|&set| &sets[set]) {
            bytes.extend(set.asset.word().into_iter().chain(set.place()));
        }
        bytes.extend(&self.extensions);
        let head_offset = (2 + bytes.len() as u16).to_le_bytes();
        [&head_offset[..], &bytes, &self.head, &[0], &self.objects].concat()
    }
}

impl Writer<'_> {
    pub(super) fn describe(
        &self,
        index: usize,
        layout: &AreaLayout,
        terrain: [AssetId; 3],
        sets: Vec<usize>,
        scripts: &Compiled,
    ) -> Description {
        let (area, ambience) = (&self.game.areas.all[index], &self.game.ambiences[index]);
        let (mut objects, mut extensions) = (vec![area.objects.len() as u8], Vec::new());
        for number in 0..area.objects.len() {
            let (record, extension) = self.object((index, number), scripts);
            objects.extend(record);
            extensions.extend(extension);
        }
        if extensions.iter().all(|&byte| byte == 0) {
            extensions.clear();
        }
        let ([map, metatiles, palettes], [first, count, frames]) = (terrain, layout.animated);
        // The first engine works this out as it loads the metatiles.
        let has_quarters = self.game.engine > EngineVersion::V1 && layout.has_quarters
            || area.art.surfaces().any(Surface::is_slope);
        let head = |field| match field {
            AreaField::Flags => {
                u8::from(area.section.view() == View::Side) << AREA_SIDE_VIEW_BIT
                    | u8::from(area.camera == Camera::Scroll) << AREA_SCROLLS_BIT
                    | u8::from(area.section.fall().is_some()) << AREA_FALLS_BIT
                    | u8::from(has_quarters) << AREA_QUARTERS_BIT
                    | u8::from(layout.has_attributes) << AREA_HAS_ATTRIBUTES_BIT
                    | u8::from(has_lists(area)) << AREA_HAS_LISTS_BIT
                    | u8::from(layout.form != Form::default()) << AREA_HAS_FORM_BIT
                    | u8::from(!extensions.is_empty()) << AREA_WIDE_OBJECTS_BIT
            }
            AreaField::Width => area.art.width as u8,
            AreaField::Height => area.art.height as u8,
            AreaField::Map => map.byte(),
            AreaField::Metatiles => metatiles.byte(),
            AreaField::Palettes => palettes.byte(),
            AreaField::Song => match ambience.music {
                Music::PlaysOn => KEEP_SONG,
                Music::Silence => 0,
                Music::Song(song) => self.ids.songs[&song] as u8,
            },
            AreaField::Filter => ambience.filter.map_or(0, |filter| self.ids.filters[&filter] as u8),
            AreaField::AnimatedFirst => first,
            AreaField::AnimatedCount => count,
            AreaField::AnimatedFrames => frames,
            AreaField::AnimatedTicks if count == 0 => 0,
            AreaField::AnimatedTicks => area.art.ticks,
        };
        Description {
            head: AreaField::encode(|field| head(field).into()),
            terrain,
            sets,
            objects,
            extensions,
        }
    }

    /// Its record, and its extension, which holds 0 for whatever the record can hold.
    fn object(&self, index: ObjectIndex, scripts: &Compiled) -> (Vec<u8>, Vec<u8>) {
        let object = &self.game.areas.all[index.0].objects[index.1];
        let split = |id: u16, first_wide: u16| if id < first_wide { (id as u8, 0) } else { (0, id) };
        let (kind, wide_kind) = split(self.ids.kinds[&object.kind], MOST_KINDS as u16 + 1);
        let (flag, wide_flag) =
            split(object.flag.as_ref().map_or(0, |flag| self.ids.flag(flag)), FIRST_WIDE_ID);
        let marks = u16::from(self.events.at_places.contains(&index)) << (8 + EVENT_AT_A_PLACE_BIT)
            | u16::from(self.events.in_cutscenes.contains(&index)) << (8 + EVENT_IN_CUTSCENES_BIT);
        // A script in a page needs all the bits of its word.
        let (script_marks, kind_marks) =
            if scripts.script_pages.is_empty() { (marks, 0) } else { (0, marks) };
        // A script that is the kind's event anyway need not be stored again, unless it carries a mark.
        let event = events::event(self.game, object);
        let script = (marks != 0 || event != self.game.kinds.all[object.kind].event)
            .then(|| event.map_or(0, |event| scripts.offset(event)) | script_marks);
        let mark = |follows: bool| u8::from(follows) << MORE_FOLLOWS_BIT;
        let head = [object.x, object.y | mark(script.is_some()), kind | mark(flag != 0)];
        let rest =
            (flag != 0).then_some(flag).into_iter().chain(script.into_iter().flat_map(u16::to_le_bytes));
        let extension = ObjectExtension::encode(|field| match field {
            ObjectExtension::Kind => wide_kind | kind_marks,
            ObjectExtension::Flag => wide_flag,
        });
        (head.into_iter().chain(rest).collect(), extension)
    }
}
