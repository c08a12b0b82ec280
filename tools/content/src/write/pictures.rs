//! The assets of the pictures that scripts show. Each picture has as many as the next, so the engine needs no table.

use cartwright_base::Diagnostics;
use cartwright_interface::layout::{ENGINE_PICTURE_PARTS, ENGINE_PICTURE_RUN_STEP, INTERFACE_PALETTE};
use cartwright_pack::{Kind, LoadGroup};

use super::Writer;
use crate::TileOrigin;
use crate::context::all;
use crate::output::AssetId;
use crate::pictures::{FullScreen, Pictures};

impl Writer<'_> {
    pub(super) fn pictures(&mut self) -> Result<(), Diagnostics> {
        let Pictures { name_list, all: pictures } = &self.game.pictures;
        let named = self.game.program.pictures(self.reach.needs.scripts.iter().copied());
        let names = named.into_iter().flat_map(|(_, names)| names);
        let shown = all(names.map(|name| name_list.find(&name.text, &name.place)))?;
        self.paging.pictures = (!shown.is_empty()).then_some(AssetId(self.output.content.assets.len()));
        for &index in &shown {
            self.picture(name_list.name(index), &pictures[index]);
        }
        let unused = (0..name_list.len()).filter(|index| !shown.contains(index));
        self.output
            .content
            .left_out
            .extend(unused.map(|index| format!("picture `{}`", name_list.name(index))));
        Ok(())
    }

    fn picture(&mut self, name: &str, picture: &FullScreen) {
        let sources = std::slice::from_ref(&picture.path);
        let length = picture.tiles.len() / ENGINE_PICTURE_PARTS;
        let mut assets = Vec::new();
        for (part, tiles) in picture.tiles.chunks(length).enumerate() {
            let name = format!("pictures/{name}/part {}", part + 1);
            let id = self.output.unnamed_asset(&name, Kind::Tiles, tiles.concat(), sources);
            let origin = |square| TileOrigin { place: picture.place_of(part * length + square), uses: 1 };
            self.output.get(id).tiles = (0..length).map(origin).collect();
            assets.push(id.0);
        }
        if self.context.colour {
            self.output.unnamed_asset(
                &format!("pictures/{name}/colours"),
                Kind::Stream,
                colours(picture),
                sources,
            );
        }
        let group =
            LoadGroup { name: format!("picture {name}"), assets, cycle_limit: self.context.load_cycles };
        self.output.content.load_groups.push(group);
    }
}

/// Every palette that a picture may have, and then its attributes as runs.
fn colours(picture: &FullScreen) -> Vec<u8> {
    const LONGEST_RUN: usize = 256 / ENGINE_PICTURE_RUN_STEP as usize;
    let mut palettes = picture.palettes.clone();
    palettes.resize(INTERFACE_PALETTE, [0; 8]);
    let runs = picture.attributes.chunk_by(|one, next| one == next).flat_map(|run| run.chunks(LONGEST_RUN));
    let runs = runs.map(|run| run[0] + ENGINE_PICTURE_RUN_STEP * (run.len() - 1) as u8);
    palettes.into_iter().flatten().chain(runs).collect()
}
