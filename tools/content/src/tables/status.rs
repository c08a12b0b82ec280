//! The status table: what the bar below the screen shows.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::layout::{StatusField, StatusStyle};
use cartwright_interface::limits::MOST_AREAS;
use cartwright_interface::state::ALWAYS_ZERO;
use cartwright_records::{Row, Value};
use cartwright_script::{counter_address, variable_address};

use super::Sheet;
use crate::context::{Context, all};
use crate::ids::IdMap;
use crate::interface::{FIRST_DIGIT, FIRST_ICON, tile_number};
use crate::manifest::Text;
use crate::name_list::{NONE, NameList, key};

const BAR_WIDTH: u8 = 20;
const MOST_ITEMS: usize = 40;
const GAME_VALUES: [&str; 6] = ["health", "max_health", "tool_a", "tool_b", "air_jumps", "signal"];

pub(super) fn fields() -> String {
    let styles = StatusStyle::NAMES.join("|");
    format!("style:enum({styles}), x:u8(0..19), y:u8(0..1)=0, value:text, icon:u8(0..19)=0, limit:text")
}

pub fn read(written: &Text, context: &Context) -> Result<Sheet, Diagnostics> {
    Sheet::read("status", written, &fields(), context)
}

/// The counters' names and their ids.
pub type Counters<'a> = (&'a NameList, &'a IdMap);

/// `icons` is how many the interface has.
/// `area` is one byte, which cannot tell the areas of a large game apart.
pub fn check_shows_no_area(sheet: &Sheet) -> Result<(), Diagnostic> {
    let mut cells = sheet.table.rows().iter().flat_map(|row| [&row["value"], &row["limit"]]);
    let Some(cell) = cells.find(|cell| key(&cell.text) == "area") else { return Ok(()) };
    Err(Diagnostic::error(format!("`area` is not a number in a game of more than {MOST_AREAS} areas"))
        .at(cell.place.clone())
        .help("show a counter, and set that in `on_screen`"))
}

pub fn encode(sheet: &Sheet, counters: Counters, icons: usize) -> Result<Vec<u8>, Diagnostics> {
    let rows = sheet.table.rows();
    if let Some(extra) = rows.get(MOST_ITEMS) {
        let problem = Diagnostic::error(format!("the status bar has room for {MOST_ITEMS} items"));
        return Err(problem.at(extra.place().clone()).help("remove some").into());
    }
    let items = all(rows.iter().map(|row| item(row, counters, icons)))?;
    Ok(std::iter::once(items.len() as u8).chain(items.into_iter().flatten()).collect())
}

fn item(row: &Row, counters: Counters, icons: usize) -> Result<Vec<u8>, Diagnostic> {
    let [style, x, y, icon] = ["style", "x", "y", "icon"].map(|column| row[column].number as u8);
    let icon_tile = |count: usize| match usize::from(icon) + count {
        needed if needed <= icons => Ok(tile_number(FIRST_ICON + usize::from(icon))),
        needed => Err(Diagnostic::error(format!("this needs {needed} icons, but the interface has {icons}"))
            .at(row.place().clone())
            .help("draw them in the `interface` image, after the digits, or lower `icon`")),
    };
    let (limit, tile) = match &*row["style"].text {
        "number" => (digits(&row["limit"], x)?, tile_number(FIRST_DIGIT)),
        "meter" => (address(&row["limit"], "max_health", counters)?, icon_tile(3)?),
        _ => (0, icon_tile(1)?),
    };
    let usual_value = if row["style"].text == "meter" { "health" } else { NONE };
    let variable = address(&row["value"], usual_value, counters)?;
    Ok(StatusField::encode(|field| match field {
        StatusField::Style => style.into(),
        StatusField::Place => (y * 32 + x).into(),
        StatusField::Variable => variable.into(),
        StatusField::Limit => limit.into(),
        StatusField::Tile => tile.into(),
    }))
}

fn digits(cell: &Value, x: u8) -> Result<u8, Diagnostic> {
    let most = (BAR_WIDTH - x).min(3);
    let digits = if cell.text.is_empty() { Ok(most.into()) } else { cell.text.parse::<f32>() };
    (1..=most).find(|&count| digits == Ok(count.into())).ok_or_else(|| {
        Diagnostic::error(format!("a number in column {x} cannot have `{}` digits", cell.text))
            .at(cell.place.clone())
            .help(format!("write 1 to {most}"))
    })
}

fn address(cell: &Value, usual: &str, (counters, ids): Counters) -> Result<u8, Diagnostic> {
    let name = if cell.text.is_empty() { usual.to_owned() } else { key(&cell.text) };
    (counters.get(&name).map(|counter| counter_address(ids[&counter] as u8)))
        .or_else(|| variable_address(&name))
        .or_else(|| variable_address(&format!("hero.{name}")))
        .or((name == NONE).then_some(ALWAYS_ZERO))
        .ok_or_else(|| {
            Diagnostic::error(format!("there is no counter or value `{}`", cell.text))
                .at(cell.place.clone())
                .suggest(&name, counters.names().chain(GAME_VALUES))
        })
}
