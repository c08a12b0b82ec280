//! The status table: what the bar below the screen shows.

use cartwright_base::{Diagnostic, Diagnostics};
use cartwright_interface::layout::{StatusField, StatusStyle};
use cartwright_interface::limits::MOST_AREAS;
use cartwright_interface::state::ALWAYS_ZERO;
use cartwright_interface::word::{ITEM_SIGNED_BIT, ITEM_WORD_BIT, NumberType};
use cartwright_records::{Row, Value};
use cartwright_script::{counter_address, variable_address};

use super::Sheet;
use crate::context::{Context, all};
use crate::ids::Ids;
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

/// What an item can show, besides the game's own values.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub counters: &'a NameList,
    pub ids: &'a Ids,
}

impl Values<'_> {
    /// The offset and the type of a word, of an entry such as `bag[3]`, or of a counter past the released ones.
    fn number(self, cell: &Value) -> Option<Result<(usize, NumberType), Diagnostic>> {
        let (name, index) =
            cell.text.split_once('[').map_or((&*cell.text, None), |(name, rest)| (name, Some(rest)));
        let placed = self.ids.numbers.get(&key(name))?;
        let (kind, index) = (
            placed.declared.kind,
            index.map(|rest| rest.trim().strip_suffix(']')?.trim().parse::<usize>().ok()),
        );
        let help = match (placed.declared.length, index) {
            (None, None) => return Some(Ok((placed.offset, kind))),
            (Some(length), Some(Some(index))) if index < length => {
                return Some(Ok((placed.offset + index * kind.bytes(), kind)));
            }
            (Some(length), _) => {
                format!("name one entry of the list, from `{0}[0]` to `{0}[{1}]`", key(name), length - 1)
            }
            (None, _) => format!("it is not a list, so write `{}`", key(name)),
        };
        Some(Err(Diagnostic::error(format!("the status bar cannot show `{}`", cell.text))
            .at(cell.place.clone())
            .help(help)))
    }
}

pub fn shows_numbers(sheet: &Sheet, values: Values) -> bool {
    sheet.table.rows().iter().any(|row| values.number(&row["value"]).is_some())
}

/// `area` is one byte, which cannot tell the areas of a large game apart.
pub fn check_shows_no_area(sheet: &Sheet) -> Result<(), Diagnostic> {
    let mut cells = sheet.table.rows().iter().flat_map(|row| [&row["value"], &row["limit"]]);
    let Some(cell) = cells.find(|cell| key(&cell.text) == "area") else { return Ok(()) };
    Err(Diagnostic::error(format!("`area` is not a number in a game of more than {MOST_AREAS} areas"))
        .at(cell.place.clone())
        .help("show a counter, and set that in `on_screen`"))
}

/// `icons` is how many the interface has.
pub fn encode(sheet: &Sheet, values: Values, icons: usize) -> Result<Vec<u8>, Diagnostics> {
    let rows = sheet.table.rows();
    if let Some(extra) = rows.get(MOST_ITEMS) {
        let problem = Diagnostic::error(format!("the status bar has room for {MOST_ITEMS} items"));
        return Err(problem.at(extra.place().clone()).help("remove some").into());
    }
    let items = all(rows.iter().map(|row| item(row, values, icons)))?;
    Ok(std::iter::once(items.len() as u8).chain(items.into_iter().flatten()).collect())
}

fn item(row: &Row, values: Values, icons: usize) -> Result<Vec<u8>, Diagnostic> {
    let [style, x, y, icon] = ["style", "x", "y", "icon"].map(|column| row[column].number as u8);
    let icon_tile = |count: usize| match usize::from(icon) + count {
        needed if needed <= icons => Ok(tile_number(FIRST_ICON + usize::from(icon))),
        needed => Err(Diagnostic::error(format!("this needs {needed} icons, but the interface has {icons}"))
            .at(row.place().clone())
            .help("draw them in the `interface` image, after the digits, or lower `icon`")),
    };
    let number = values.number(&row["value"]).transpose()?;
    let kind = number.map_or(NumberType::Counter, |(_, kind)| kind);
    let (limit, tile) = match &*row["style"].text {
        "number" if kind == NumberType::Signed && row["icon"].is_default => {
            return Err(Diagnostic::error("this number is signed, but has no minus sign")
                .at(row.place().clone())
                .help("draw one among the interface's icons, and write its number in the column `icon`"));
        }
        // The minus sign comes before the digits.
        "number" if kind == NumberType::Signed => (digits(&row["limit"], x + 1, kind)?, icon_tile(1)?),
        "number" => (digits(&row["limit"], x, kind)?, tile_number(FIRST_DIGIT)),
        "meter" => (address(&row["limit"], "max_health", values)?, icon_tile(3)?),
        _ => (0, icon_tile(1)?),
    };
    let usual_value = if row["style"].text == "meter" { "health" } else { NONE };
    let (style, variable) = match number.map(|(offset, _)| (offset as u16).to_le_bytes()) {
        None => (style, address(&row["value"], usual_value, values)?),
        Some([low, high]) => {
            let bits = u8::from(kind != NumberType::Counter) << ITEM_WORD_BIT
                | u8::from(kind == NumberType::Signed) << ITEM_SIGNED_BIT;
            (style | bits | (high + 1) << 4, low)
        }
    };
    Ok(StatusField::encode(|field| match field {
        StatusField::Style => style.into(),
        StatusField::Place => (y * 32 + x).into(),
        StatusField::Variable => variable.into(),
        StatusField::Limit => limit.into(),
        StatusField::Tile => tile.into(),
    }))
}

fn digits(cell: &Value, x: u8, kind: NumberType) -> Result<u8, Diagnostic> {
    let most = (BAR_WIDTH - x).min(kind.range().end().to_string().len() as u8);
    let digits = if cell.text.is_empty() { Ok(most.into()) } else { cell.text.parse::<f32>() };
    (1..=most).find(|&count| digits == Ok(count.into())).ok_or_else(|| {
        Diagnostic::error(format!("a number in column {x} cannot have `{}` digits", cell.text))
            .at(cell.place.clone())
            .help(if most == 0 { "move it to the left".to_owned() } else { format!("write 1 to {most}") })
    })
}

fn address(cell: &Value, usual: &str, values: Values) -> Result<u8, Diagnostic> {
    if values.number(cell).is_some() {
        return Err(Diagnostic::error(format!("`{}` cannot be the length of a meter", cell.text))
            .at(cell.place.clone())
            .help("use `max_health`, or one of the game's first 64 counters"));
    }
    let Values { counters, ids } = values;
    let name = if cell.text.is_empty() { usual.to_owned() } else { key(&cell.text) };
    (counters.get(&name).map(|counter| counter_address(ids.counters[&counter] as u8)))
        .or_else(|| variable_address(&name))
        .or_else(|| variable_address(&format!("hero.{name}")))
        .or((name == NONE).then_some(ALWAYS_ZERO))
        .ok_or_else(|| {
            Diagnostic::error(format!("there is no counter or value `{}`", cell.text))
                .at(cell.place.clone())
                .suggest(
                    &name,
                    counters
                        .names()
                        .chain(ids.numbers.all.iter().map(|placed| &*placed.declared.name.text))
                        .chain(GAME_VALUES),
                )
        })
}
