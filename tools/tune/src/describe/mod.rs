//! The compiled game as JSON for the page.

mod pictures;
mod tables;

use cartwright_base::{Colour, Diagnostic};
use cartwright_content::{AreaOutline, Outline, TERRAIN_NAMES};
use cartwright_emu::SAMPLE_RATE;
use serde_json::{Value, json};

pub use self::pictures::{area, sprite, treemap, whole_treemap};
pub use self::tables::tables;
use crate::command::Cell;
use crate::play::{Player, game_variables, labels_in_ram};

const TITLE: std::ops::Range<usize> = 0x134..0x143;

pub fn game(player: &Player) -> Value {
    let build = &player.cartridge().build;
    let outline = &build.outline;
    let areas = outline
        .areas
        .iter()
        .map(|area| json!({ "name": area.name, "id": area.wide_id, "places": area.places }));
    let models = player.cartridge().rom.models().iter().map(|model| model.name());
    json!({
        "title": String::from_utf8_lossy(&build.rom[TITLE]).trim_end_matches('\0'),
        "hasEngine": player.has_engine(),
        "sampleRate": SAMPLE_RATE,
        "models": models.collect::<Vec<_>>(),
        "used": build.budget.used,
        "free": build.budget.free,
        "borrowed": build.budget.borrowed,
        "warnings": build.warnings.iter().map(|warning| warning.render(Colour::Plain)).collect::<Vec<_>>(),
        "areas": areas.collect::<Vec<_>>(),
        "sprites": outline.sprites.iter().map(|sprite| &sprite.name).collect::<Vec<_>>(),
        "unusedSprites": outline.unused_sprites,
        "terrainNames": TERRAIN_NAMES,
        "kinds": outline.all_kinds,
        "counters": outline.counters.keys().collect::<Vec<_>>(),
        "gameVariables": game_variables().collect::<Vec<_>>(),
        "flags": outline.all_flags.keys().collect::<Vec<_>>(),
        "symbols": labels_in_ram(player.cartridge()).collect::<Vec<_>>(),
    })
}

pub fn find_area<'a>(outline: &'a Outline, name: &str) -> Result<&'a AreaOutline, Diagnostic> {
    let area = outline.areas.iter().find(|area| area.name == name);
    area.ok_or_else(|| Diagnostic::error(format!("the game has no area `{name}`")))
}

pub fn check_cell(area: &AreaOutline, (x, y): Cell) -> Result<(), Diagnostic> {
    if usize::from(x) < area.width && usize::from(y) < area.height {
        return Ok(());
    }
    Err(Diagnostic::error(format!("the cell ({x}, {y}) is outside `{}`", area.name)))
}
