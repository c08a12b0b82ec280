//! The constants of `game.inc`.

use cartwright_base::Place;

use super::Writer;
use crate::ids::Directory;
use crate::lock::Numbered;

impl Writer<'_> {
    pub(super) fn constants(&mut self) {
        let (game, reach, ids, output) = (self.game, self.reach, self.ids, &mut *self.output);
        let areas = || reach.areas.iter().map(|&area| (area, &game.areas.all[area]));
        output.content.modules.extend([
            ("TOPDOWN", reach.side_view.len() < reach.areas.len()),
            ("SIDEVIEW", !reach.side_view.is_empty()),
            ("ANIMATED_TILES", areas().any(|(_, area)| area.art.is_animated())),
            ("STATUS", game.status_bar().is_some()),
            ("FILTERS", !ids.filters.is_empty()),
        ]);

        output.heading("The layouts of records.");
        output.definitions(cartwright_interface::layout::record_offsets(), None);

        output.heading("The game.");
        let (start, (x, y)) = game.start;
        output.define("HERO_KIND", ids.kinds[&game.hero]);
        output.define("START_AREA", ids.areas[&start]);
        output.define("START_X", x);
        output.define("START_Y", y);
        output.define("SPRITE_SHADES", game.sprite_shades);
        output.define("AREA_COUNT", self.lock.id_range(Numbered::Area));
        output.define("LOCK_ID", self.lock.game(self.context.manifest));
        output.define("LOCK_LENGTH", self.lock.len());

        output.heading("Its things by name.");
        for (_, _, prefix, name_list, ids) in (Directory { game, ids }).families() {
            let Some(prefix) = prefix else { continue };
            ids.iter().for_each(|(&index, &id)| {
                output.export(prefix, name_list.name(index), id, name_list.place(index))
            });
        }
        let manifest = Place::file(self.context.manifest.path());
        for (name, &id) in ids.own_flags.iter().filter(|(name, _)| !name.contains('.')) {
            output.export("FLAG", name, id, &manifest);
        }
        for (index, area) in areas() {
            for ((place, at), &(x, y)) in area.places.entries().iter().zip(&area.spots) {
                let name = format!("{}_{place}", game.areas.name_list.name(index));
                output.export("PLACE", &format!("{name}_x"), x, at);
                output.export("PLACE", &format!("{name}_y"), y, at);
            }
        }
        for (number, pose) in ids.poses.iter().enumerate() {
            output.export("POSE_ID", pose, number, &manifest);
        }
    }
}
